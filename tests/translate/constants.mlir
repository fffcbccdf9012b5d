// run: translate
// CHECK: @truth = global i64 1
llvm.mlir.global @truth(true) : i64
// CHECK: @unsigned = global i32 200
llvm.mlir.global @unsigned(200 : ui8) : i32
// CHECK: @negative = global i200 -5
llvm.mlir.global @negative(-5 : i8) : i200
// CHECK: @huge = global i100 36893488147419103233
llvm.mlir.global @huge(36893488147419103233 : i100) : i100
// CHECK: @quad = global fp128 0xL999999999999999A3FFB999999999999
llvm.mlir.global @quad(0.1 : f128) : f128
// CHECK: @extended = global x86_fp80 0xK3FFBCCCCCCCCCCCCCCCD
llvm.mlir.global @extended(0.1 : f80) : f80
// CHECK: @signalling = global half 0xH7C01
llvm.mlir.global @signalling(0x7C01 : f16) : f16
// CHECK: @tiny = global i8 56
llvm.mlir.global @tiny(1.0 : f8E4M3FN) : i8
// CHECK: @grid = global [2 x [2 x i16]] {{.}}[2 x i16] [i16 1, i16 2], [2 x i16] [i16 3, i16 -4]]
llvm.mlir.global @grid(dense<[[1, 2], [3, -4]]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>
// CHECK: @hex = global [2 x i16] [i16 1, i16 512]
llvm.mlir.global @hex(dense<"0x01000002"> : tensor<2xi16>) : !llvm.array<2 x i16>
// CHECK: @bits = global [2 x i1] [i1 false, i1 true]
llvm.mlir.global @bits(dense<[false, true]> : tensor<2xi1>) : !llvm.array<2 x i1>
// CHECK: @vast = global [1000000000000 x float] zeroinitializer
llvm.mlir.global @vast(dense<0.0> : tensor<1000000000000xf32>) : !llvm.array<1000000000000 x f32>
// CHECK: @complex = global [1 x { float, float }] [{ float, float } { float 1.000000e+00, float 2.000000e+00 }]
llvm.mlir.global @complex(dense<(1.0, 2.0)> : tensor<1xcomplex<f32>>) : !llvm.array<1 x struct<(f32, f32)>>
// CHECK: @mixed = global { i8, ptr, [2 x i32] } { i8 1, ptr @truth, [2 x i32] [i32 poison, i32 0] }
llvm.mlir.global @mixed([1 : i8, @truth, [#llvm.poison, #llvm.zero]]) : !llvm.struct<(i8, ptr, array<2 x i32>)>
// CHECK: @stored = global <2 x i16> <i16 7, i16 9>
llvm.mlir.global @stored(dense_resource<pair> : vector<2xi16>) : vector<2xi16>
llvm.func @splat() -> vector<[4]xi8> {
  // CHECK: ret <vscale x 4 x i8> splat (i8 3)
  %threes = llvm.mlir.constant(dense<3> : vector<[4]xi8>) : vector<[4]xi8>
  llvm.return %threes : vector<[4]xi8>
}
{-# dialect_resources: { builtin: { pair: "0x0200000007000900" } } #-}

// -----
// run: translate
// expected-error @below {{cannot make a constant of type 'double' from one of type 'f32'}}
llvm.mlir.global @other_format(0.5 : f32) : f64

// -----
// run: translate
// expected-error @below {{the integer 0 cannot have type 'ptr'}}
llvm.mlir.global @not_a_number(0 : i64) : !llvm.ptr

// -----
// run: translate
// expected-error @below {{cannot make a constant of type '[3 x i8]' from 'tensor<2xi8>'}}
llvm.mlir.global @too_few(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>

// -----
// run: translate
// expected-error @below {{too large to spell out}}
llvm.mlir.global @vast(dense<1> : tensor<1000000000000xi8>) : !llvm.array<1000000000000 x i8>

// -----
// run: translate
// expected-error @below {{uses the resource 'lost', which does not exist}}
llvm.mlir.global @lost(dense_resource<lost> : tensor<2xi8>) : !llvm.array<2 x i8>

// -----
// run: translate
!image = !llvm.target<"spirv.Image", i8, 0>
llvm.func @f() {
  // expected-error @below {{LLVM has no zero of type 'target("spirv.Image", i8, 0)'}}
  %nested = llvm.mlir.zero : !llvm.struct<(i8, array<2 x !image>)>
  llvm.return
}

// -----
// run: translate
// expected-error @below {{LLVM has no zero of type 'target("spirv.Image")'}}
llvm.mlir.global common @g() : !llvm.array<2 x target<"spirv.Image">>

// -----
// run: translate
!buffer = !llvm.target<"spirv.Buffer", !llvm.struct<"cell", (i8)>>
llvm.func @f() -> !buffer {
  %zero = llvm.mlir.zero : !buffer
  // CHECK: ret target("spirv.Buffer", %cell) zeroinitializer
  llvm.return %zero : !buffer
}

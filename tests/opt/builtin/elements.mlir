// Dense elements of every kind. Equal elements become a splat.
// run: opt --allow-unregistered-dialect
"t.dense"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>,
  b = dense<[1, 1]> : vector<2xi7>,
  c = dense<> : tensor<0x3xf32>,
  d = dense<[true, false]> : vector<2xi1>,
  e = dense<"0x0100000002000000"> : tensor<2xi32>,
  f = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>,
  g = dense<["a", "b"]> : tensor<2x!t.s>,
  h = dense<"a"> : tensor<2x!t.s>,
  i = dense<5> : tensor<i32>,
  j = dense<[]> : tensor<0xi8>,
  k = dense<[[], []]> : tensor<2x0xi8>,
  l = dense<"0x05"> : tensor<3xi1>,
  m = dense<[-1, 255]> : tensor<2xi8>,
  n = dense<1.5> : vector<[4]xf16>,
  o = dense<[1, 2]> : tensor<2xindex>,
  p = dense<[0x7F800000, 1.0]> : tensor<2xf32>,
  q = dense<[1, 2]> : memref<2xi8>,
  r = dense<[1.0, 2.0]> : tensor<2xf80>,
  s = dense<[1,2]> : tensor<2xui128>,
  t = dense<[1.0,2.0]> : tensor<2xtf32>} : () -> ()
// CHECK: "t.dense"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// CHECK: b = dense<1> : vector<2xi7>
// CHECK: c = dense<> : tensor<0x3xf32>
// CHECK: d = dense<[true, false]> : vector<2xi1>
// CHECK: e = dense<[1, 2]> : tensor<2xi32>
// CHECK: f = dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,4.000000e+00)]> : tensor<2xcomplex<f32>>
// CHECK: g = dense<["a", "b"]> : tensor<2x!t.s>
// CHECK: h = dense<"a"> : tensor<2x!t.s>
// CHECK: i = dense<5> : tensor<i32>
// CHECK: j = dense<> : tensor<0xi8>
// CHECK: k = dense<> : tensor<2x0xi8>
// CHECK: l = dense<[true, false, true]> : tensor<3xi1>
// CHECK: m = dense<-1> : tensor<2xi8>
// CHECK: n = dense<1.500000e+00> : vector<[4]xf16>
// CHECK: o = dense<[1, 2]> : tensor<2xindex>
// CHECK: p = dense<[0x7F800000, 1.000000e+00]> : tensor<2xf32>
// CHECK: q = dense<[1, 2]> : memref<2xi8>
// CHECK: r = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf80>
// CHECK: s = dense<[1, 2]> : tensor<2xui128>
// CHECK: t = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xtf32>} : () -> ()

// -----
// More than 100 elements print in hexadecimal, one-bit ones packed.
// run: opt --allow-unregistered-dialect
"t.hex"() {a = dense<[0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2]> : tensor<101xi4>,
  b = dense<[false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true, true, false, true]> : tensor<101xi1>} : () -> ()
// CHECK: "t.hex"() {a = dense<"0x0001020304050600010203040506000102030405060001020304050600010203040506000102030405060001020304050600010203040506000102030405060001020304050600010203040506000102030405060001020304050600010203040506000102"> : tensor<101xi4>
// CHECK: b = dense<"0xB66DDBB66DDBB66DDBB66DDB16"> : tensor<101xi1>} : () -> ()

// -----
// Dense arrays.
// run: opt --allow-unregistered-dialect
"t.arrays"() {a = array<i1: true, false>,
  b = array<i8: -1, 255>,
  c = array<i64>,
  d = array<f32: 1.0, -2.5>,
  e = array<f64: 0x7FF0000000000000>,
  f = array<ui8: 255>,
  g = array<bf16: 1.0>,
  h = array<ui64: 18446744073709551615>} : () -> ()
// CHECK: "t.arrays"() {a = array<i1: true, false>
// CHECK: b = array<i8: -1, -1>
// CHECK: c = array<i64>
// CHECK: d = array<f32: 1.000000e+00, -2.500000e+00>
// CHECK: e = array<f64: 0x7FF0000000000000>
// CHECK: f = array<ui8: 255>
// CHECK: g = array<bf16: 1.000000e+00>
// CHECK: h = array<ui64: 18446744073709551615>} : () -> ()

// -----
// Only the resources that are used are printed, and those of other tools are kept.
// run: opt --allow-unregistered-dialect
"t.r"() {a = dense_resource<blob> : tensor<2xi32>, b = dense_resource<missing> : tensor<1xi8>} : () -> ()
{-#
  dialect_resources: { builtin: { blob: "0x040000000100000002000000", unused: "0x0400000001" } },
  external_resources: { tool: { flag: true, text: "x", data: "0x0400000001" } }
#-}
// CHECK: "t.r"() {a = dense_resource<blob> : tensor<2xi32>, b = dense_resource<missing> : tensor<1xi8>} : () -> ()
// CHECK: {-#
// CHECK: dialect_resources: {
// CHECK: builtin: {
// CHECK: blob: "0x040000000100000002000000"
// CHECK: },
// CHECK: external_resources: {
// CHECK: tool: {
// CHECK: flag: true,
// CHECK: text: "x",
// CHECK: data: "0x0400000001"
// CHECK: #-}

// -----
// A comment among elements may hold brackets and quotes, and resources may follow a declaration.
// run: opt
// CHECK: dense<[1, 2]>
// CHECK: llvm.func @last(){{$}}
llvm.mlir.global @g(dense<[1, // it's > "0
                           2]> : tensor<2xi8>) : !llvm.array<2 x i8>
llvm.func @last()
{-# dialect_resources: {} #-}

// -----
// run: opt --allow-unregistered-dialect
// CHECK-UNCHANGED
"t.op"() {a = array<i72: -2, 1180591620717411303424>, b = array<f80: 2.500000e+00, -1.000000e+00>, c = array<ui8: 200>} : () -> ()

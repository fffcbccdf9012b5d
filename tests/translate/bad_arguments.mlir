// Arguments on which LLVM's C API crashes, or which it takes and gets wrong. More are in the
// files for their subjects.
// run: translate
llvm.func @f() {
  // expected-error @+1 {{has no overload of type 'void ()'}}
  llvm.call_intrinsic "llvm.sqrt"() : () -> ()
  llvm.return
}

// -----
// run: translate
llvm.func @f(%x: i32) {
  // expected-error @+1 {{has no overload of type 'i32 (i32)'}}
  %0 = llvm.call_intrinsic "llvm.sqrt"(%x) : (i32) -> i32
  llvm.return
}

// -----
// run: translate
llvm.func @f(%p: !llvm.ptr, %on: i1, %x: i32) {
  // expected-error @+1 {{has no overload of type 'i32 (ptr, i1, i32)'}}
  %0 = llvm.call_intrinsic "llvm.masked.load"(%p, %on, %x) : (!llvm.ptr, i1, i32) -> i32
  llvm.return
}

// -----
// run: translate
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{must be an LLVM-compatible type with a size}}
  %0 = llvm.load %p : !llvm.ptr -> !llvm.void
  llvm.return
}

// -----
// run: translate
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs the size of '!llvm.token'}}
  %0 = llvm.load %p : !llvm.ptr -> !llvm.token
  llvm.return
}

// -----
// run: translate
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{must be an LLVM-compatible type with a size}}
  %0 = llvm.load %p : !llvm.ptr -> !llvm.struct<"hidden", opaque>
  llvm.return
}

// -----
// run: translate
llvm.func @f(%n: i32) {
  // expected-error @+1 {{needs the size of '!llvm.func<void ()>'}}
  %0 = llvm.alloca %n x !llvm.func<void ()> : (i32) -> !llvm.ptr
  llvm.return
}

// -----
// run: translate
llvm.func @f() {
  // expected-error @+1 {{LLVM has no zero of type 'void ()'}}
  %0 = llvm.mlir.zero : !llvm.func<void ()>
  llvm.return
}

// -----
// run: translate
llvm.func @f(%s: !llvm.struct<(i8)>) {
  // expected-error @+1 {{position 1 is out of bounds}}
  %0 = llvm.extractvalue %s[1] : !llvm.struct<(i8)>
  llvm.return
}

// -----
// run: translate
llvm.func @f() {
  %null = llvm.mlir.zero : !llvm.ptr
  // expected-error @+1 {{index 1 is 1, which is out of bounds}}
  %0 = llvm.getelementptr %null[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----
// run: translate
// expected-error @+1 {{a vector's dimensions must be above zero}}
llvm.func @f(vector<0xi32>)

// -----
// run: translate
llvm.func @f(%v: vector<2xi8>) {
  // expected-error @+1 {{a mask that is not empty}}
  %0 = llvm.shufflevector %v, %v [] : vector<2xi8>
  llvm.return
}

// -----
// run: translate
llvm.func @f() {
  // expected-error @+1 {{a vector can have 1 to 1048576 lanes, not 2147483648}}
  %0 = llvm.mlir.constant(dense<1.0> : vector<[4]xf32>) : vector<[2147483648]xf32>
  llvm.return
}

// -----
// run: translate
// expected-error @+1 {{takes a scalable vector type and a number of fields}}
llvm.func @f(!llvm.target<"riscv.vector.tuple", i8>)

// -----
// run: translate
// expected-error @+1 {{the alignment 1099511627776 is not a power of two between 1 and 2^32}}
llvm.func @f(!llvm.ptr {llvm.align = 1099511627776})

// -----
// run: translate
// expected-error @+1 {{LLVM's integers have 1 to 8388608 bits, not 0}}
llvm.func @f(i0)

// -----
// run: translate
// expected-error @+1 {{16777215}}
llvm.func @f(i16777216)

// -----
// run: translate
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs a type for 'llvm.byval'}}
  llvm.call %p(%p) : !llvm.ptr, (!llvm.ptr {llvm.byval}) -> ()
  llvm.return
}

// -----
// run: translate
// expected-error @+1 {{a range with two different bounds}}
llvm.func @f(i32 {llvm.range = #llvm.constant_range<i32, 5, 5>})

// -----
// run: translate
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i8) : i8
  // expected-error @+1 {{the result must be narrower}}
  %0 = llvm.trunc %one : i8 to i32
  llvm.return
}

// -----
// run: translate
llvm.func @f() {
  // expected-error @+1 {{the constraints "=r,{" do not suit}}
  %0 = llvm.inline_asm "", "=r,{" : () -> i32
  llvm.return
}

// -----
// run: translate
llvm.func @f(%x: i8, %y: i32) {
  // expected-error @+1 {{must be i8}}
  %0 = "llvm.add"(%x, %y) : (i8, i32) -> i8
  llvm.return
}

// -----
// run: translate
llvm.func @g()
llvm.func @f(%x: i8) {
  // expected-error @+1 {{has 1 argument(s), but the callee takes 0}}
  llvm.call @g(%x) : (i8) -> ()
  llvm.return
}

// -----
// run: translate
llvm.func @g()
llvm.func @f() {
  // expected-error @+1 {{gives i8, but the callee returns nothing}}
  %0 = llvm.call @g() : () -> i8
  llvm.return
}

// -----
// run: translate
// expected-error @+1 {{'extern_weak' linkage is only for declarations}}
llvm.func extern_weak @f() {
  llvm.return
}

// -----
// run: translate
#file = #llvm.di_file<"a.c" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", file = #file, subprogramFlags = Definition>
llvm.func @f() {
  // expected-error @+1 {{a label that lacks a name, a file or a line}}
  llvm.intr.dbg.label #llvm.di_label<scope = #f, name = "done">
  llvm.return
} loc(fused<#f>["a.c":1:1])

// -----
// Each level of the splat is small.
// run: translate
// expected-error @+1 {{too large to spell out}}
llvm.mlir.global @g(dense<1> : tensor<100000x100000xi8>) : !llvm.array<100000 x array<100000 x i8>>

// -----
// These have a translation, though not by the obvious call.
// run: translate
// CHECK: @bits = global [2 x i1] [i1 true, i1 false]
llvm.mlir.global @bits(dense<[true, false]> : tensor<2xi1>) : !llvm.array<2 x i1>
// CHECK: @quads = global [2 x fp128] [fp128 0xL00000000000000003FFF000000000000, fp128 0xL00000000000000004000000000000000]
llvm.mlir.global @quads(dense<[1.0, 2.0]> : tensor<2xf128>) : !llvm.array<2 x f128>
#file = #llvm.di_file<"a.c" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", file = #file, subprogramFlags = Definition>
// CHECK: define i64 @f(ptr captures(none) %0, i64 %1)
llvm.func @f(%p: !llvm.ptr {llvm.nocapture}, %x: i64) -> i64 {
  // An alignment of zero is none.
  // CHECK: load i32, ptr %0, align 4
  %loaded = llvm.load %p {alignment = 0} : !llvm.ptr -> i32
  // A flag is not set on a folded constant, which other ops share.
  %address = llvm.mlir.addressof @bits : !llvm.ptr
  %number = llvm.ptrtoint %address : !llvm.ptr to i64
  %sum = llvm.add %number, %number overflow<nuw> : i64
  // CHECK: ret i64 add (i64 ptrtoint
  // A column that does not fit is unknown.
  // CHECK: !DILocation(line: 7, scope:
  llvm.return %sum : i64 loc("a.c":7:65537)
} loc(fused<#f>["a.c":1:1])

// -----
// A location with no scope is left out.
// run: translate
llvm.func @f() {
  // CHECK: ret void
  // CHECK-NOT: !dbg
  llvm.return loc("a.c":1:1)
}

// -----
// LLVM's verifier accepts the next three, but its parser does not.
// run: translate
llvm.comdat @table {
  // expected-error @+1 {{has an empty name}}
  llvm.comdat_selector @"" any
}

// -----
// run: translate
// expected-error @+1 {{LLVM has no zero of type 'target("spirv.Image")'}}
llvm.mlir.global common @image() : !llvm.target<"spirv.Image">

// -----
// run: translate
llvm.func @f(%n: i32) {
  // expected-error @+1 {{LLVM has no vectors of 'target("spirv.Event")'}}
  %0 = llvm.alloca %n x vector<4x!llvm.target<"spirv.Event">> : (i32) -> !llvm.ptr
  llvm.return
}

// -----
// run: translate
// expected-error @+1 {{which no LLVM function can have}}
llvm.mlir.ifunc weak @picked : !llvm.func<f32 (struct<"hidden", opaque>)>, !llvm.ptr @pick
llvm.func @pick() -> !llvm.ptr {
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.return %null : !llvm.ptr
}

// -----
// run: translate
// expected-error @+1 {{is computed from '@next', which is computed from itself}}
llvm.mlir.alias external @next : i8 {
  %own = llvm.mlir.addressof @next : !llvm.ptr
  %after = llvm.getelementptr %own[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return %after : !llvm.ptr
}

// -----
// run: translate
llvm.func @f() {
  // expected-error @+1 {{uses a struct with a field of 'x86_amx'}}
  %0 = llvm.mlir.zero : !llvm.struct<(x86_amx)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(x86_amx)>
  llvm.return
}

// -----
// run: translate
llvm.func @unreached() {
  llvm.return
^cycle:
  // expected-error @+1 {{needs a value of type '!llvm.label', and LLVM has none}}
  %a = llvm.freeze %a : !llvm.label
  llvm.br ^cycle
}

// -----
// run: translate
llvm.func @f(%a: i32) {
  // expected-error @+1 {{'@' needs a digit from 1 to 9 after it}}
  %0 = llvm.inline_asm "", "=r,@x" %a : (i32) -> i32
  llvm.return
}

// -----
// run: translate
llvm.func @f(%a: i32) {
  // expected-error @+1 {{'@' needs more letters after it}}
  %0 = llvm.inline_asm "", "=@3cc,r" %a : (i32) -> i32
  llvm.return
}

// -----
// run: translate
llvm.func @f(%a: i32) {
  // expected-error @+1 {{'^' needs more letters after it}}
  %0 = llvm.inline_asm "", "=r,^Y" %a : (i32) -> i32
  llvm.return
}

// -----
// run: translate
// CHECK: asm "", "={@ccz},=@3Upa,^Yz"
llvm.func @f(%a: i32) {
  %0 = llvm.inline_asm "", "={@ccz},=@3Upa,^Yz" %a : (i32) -> !llvm.struct<(i8, i32)>
  llvm.return
}

// -----
// run: translate
// expected-error @+1 {{uses a struct with an empty name in a target type}}
llvm.mlir.global @handle() : !llvm.target<"spirv.Handle", !llvm.array<2 x struct<"", (i8)>>>

// -----
// run: translate
llvm.func @f(%address: !llvm.ptr) {
  // expected-error @+1 {{needs a type other than void for 'elementtype'}}
  llvm.inline_asm operand_attrs = [{elementtype = !llvm.void}] "", "*m" %address : (!llvm.ptr) -> ()
  llvm.return
}

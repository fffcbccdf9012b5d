// A partial conversion joins old and new types with casts.
// run: opt --convert-arith-to-llvm=index-bitwidth=32
func.func @twice(%a: index) -> index {
  // CHECK: %0 = builtin.unrealized_conversion_cast %arg0 : index to i32
  // CHECK: %2 = llvm.add %0, %1 overflow<nuw> : i32
  %b = arith.addi %a, %a overflow<nuw> : index
  // CHECK-NEXT: %3 = builtin.unrealized_conversion_cast %2 : i32 to index
  // CHECK-NEXT: return %3 : index
  return %b : index
}

// -----
// A nested pipeline touches only the ops that it names, and the casts cancel out in the end.
// run: opt --pass-pipeline=builtin.module(func.func(convert-index-to-llvm),convert-func-to-llvm,reconcile-unrealized-casts)
// CHECK: index.sizeof
%outside = index.sizeof
// CHECK: llvm.func @square(%arg0: i64) -> i64 {
// CHECK-NEXT: %1 = llvm.mul %arg0, %arg0 : i64
// CHECK-NEXT: llvm.return %1 : i64
func.func @square(%a: index) -> index {
  %b = index.mul %a, %a
  return %b : index
}

// -----
// A value may be used before its op is converted, when its block comes later in the text.
// run: opt --convert-to-llvm
// CHECK-NOT: unrealized_conversion_cast
func.func @later() -> index {
  cf.br ^define
^use:
  %b = index.add %a, %a
  return %b : index
^define:
  %a = index.sizeof
  cf.br ^use
}

// -----
// An op on a vector of two dimensions is done row by row, with its flags.
// run: opt --convert-to-llvm
func.func @rows(%a: vector<2x4xf32>) -> vector<2x4xf32> {
  // CHECK: llvm.fneg %0 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : vector<4xf32>
  // CHECK: llvm.fneg %2 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : vector<4xf32>
  // CHECK: llvm.return %6 : !llvm.array<2 x vector<4xf32>>
  %b = arith.negf %a fastmath<reassoc,nnan> : vector<2x4xf32>
  return %b : vector<2x4xf32>
}

// -----
// A loop's annotation goes to the branch that closes it, and a switch keeps its wide cases.
// run: opt --convert-scf-to-cf --convert-to-llvm
func.func @loop(%n: index) {
  // CHECK: llvm.icmp "ult"
  scf.for unsigned %i = %n to %n step %n {
    // CHECK: 4294967296: ^bb
    scf.index_switch %i case 4294967296 { scf.yield } default {}
  // CHECK: llvm.br ^bb1(%{{[0-9]+}} : i64) {loop_annotation = #loop_annotation}
  } {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  return
}

// -----
// run: opt --convert-func-to-llvm=use-bare-ptr-memref-call-conv
// CHECK: llvm.func @bare(%arg0: !llvm.ptr {llvm.noalias}) -> !llvm.ptr
func.func @bare(%buffer: memref<2x3xi8> {llvm.noalias}) -> memref<2x3xi8> {
  // CHECK: llvm.call @bare(%{{[0-9]+}}) : (!llvm.ptr {llvm.noalias}) -> !llvm.ptr
  %same = call @bare(%buffer) {arg_attrs = [{llvm.noalias}]} : (memref<2x3xi8>) -> memref<2x3xi8>
  return %same : memref<2x3xi8>
}

// -----
// run: opt --convert-func-to-llvm=use-bare-ptr-memref-call-conv
// expected-error @+1 {{cannot pass memref<?xi8> as a bare pointer}}
func.func private @dynamic(memref<?xi8>)

// -----
// The IR is verified after each pass.
// run: opt --finalize-memref-to-llvm
llvm.func @malloc(i8) -> !llvm.ptr
func.func @other_malloc() {
  // expected-error @+1 {{argument #0 is i64, but the callee takes i8}}
  %buffer = memref.alloc() : memref<i8>
  return
}

// -----
// An assertion cannot split the loop's one block, so it waits for a later pass.
// run: opt --convert-cf-to-llvm
func.func @inside(%n: index, %holds: i1) {
  scf.for %i = %n to %n step %n {
    // CHECK: cf.assert
    cf.assert %holds, "oh"
  }
  return
}

// -----
// run: opt --convert-cf-to-llvm
// CHECK: @assert_msg_1("two\00")
// CHECK: @assert_msg_0("one\00")
func.func @in_order(%first: i1, %second: i1) {
  // CHECK: llvm.cond_br %arg0, ^bb2, ^bb1
  // CHECK: llvm.mlir.addressof @assert_msg_0
  cf.assert %first, "one"
  // CHECK: llvm.cond_br %arg1, ^bb4, ^bb3
  // CHECK: llvm.mlir.addressof @assert_msg_1
  cf.assert %second, "two"
  return
}

// -----
// run: opt --convert-scf-to-cf
%true = arith.constant true
// expected-error @+1 {{the region around it has room for only one block}}
scf.if %true {
}

// -----
// run: opt --convert-to-llvm
// expected-error @+1 {{index cannot be 2147483648 bits wide}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 2147483648>} {
}

// -----
// run: opt --convert-arith-to-llvm
func.func @widest(%x: i16777215) {
  // expected-error @+1 {{needs an integer of 33554430 bits}}
  %low, %high = arith.mului_extended %x, %x : i16777215
  return
}

// -----
// run: opt --convert-to-llvm
func.func @never_joined(%x: index) -> index {
  return %x : index
// CHECK: ^bb1(%0: i64):
// CHECK-NEXT: llvm.return %0 : i64
^join(%y: index):
  return %y : index
}

// -----
// run: opt --convert-func-to-llvm
func.func @stray() {
  // expected-error @+1 {{would misstate the operands of the op it becomes}}
  call @stray() {operandSegmentSizes = array<i32: 3, 0>} : () -> ()
  return
}

// -----
// run: opt --convert-func-to-llvm
func.func @stray() {
  // expected-error @+1 {{has 'op_bundle_sizes', which would misstate}}
  call @stray() {op_bundle_sizes = array<i32: 5>, op_bundle_tags = ["a"]} : () -> ()
  return
}

// -----
// run: opt --allow-unregistered-dialect --convert-scf-to-cf
"other.holder"() ({
  %true = arith.constant true
  // expected-error @+1 {{the region around it has room for only one block}}
  scf.if %true {
  }
}) : () -> ()

// -----
// run: opt --convert-cf-to-llvm
// A branch that has to stay still fits a block whose arguments another branch converts.
// CHECK: %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
// CHECK-NEXT: cf.cond_br %arg0, ^bb1(%arg1 : tensor<f32>), ^bb2(%0 : i64)
// CHECK: llvm.br ^bb2({{%[0-9]}} : i64)
func.func @two_ways_in(%go: i1, %tensor: tensor<f32>, %index: index) {
  cf.cond_br %go, ^between(%tensor : tensor<f32>), ^end(%index : index)
^between(%unused: tensor<f32>):
  cf.br ^end(%index : index)
^end(%result: index):
  return
}

// -----
// run: opt --allow-unregistered-dialect --finalize-memref-to-llvm
// CHECK-UNCHANGED
"other.holder"() ({
  memref.global @stays : memref<3xi8>
}) : () -> ()

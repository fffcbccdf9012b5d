// Arguments swap in a loop whose blocks are out of order, and each repeated edge has its own value.
// run: translate | execute
// CHECK: 6 10 20 30
llvm.mlir.global private constant @format("%d \00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @print(%number: i32) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %count = llvm.call @printf(%format, %number) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.return
}
llvm.func @gcd(%left: i32, %right: i32) -> i32 {
  %zero = llvm.mlir.zero : i32
  llvm.br ^test(%left, %right : i32, i32)
^step:
  %rest = llvm.urem %a, %b : i32
  llvm.br ^test(%b, %rest : i32, i32)
^test(%a: i32, %b: i32):
  %done = llvm.icmp "eq" %b, %zero : i32
  llvm.cond_br %done, ^exit, ^step
^exit:
  llvm.return %a : i32
}
llvm.func @print_next(%key: i32) -> i32 {
  %ten = llvm.mlir.constant(10 : i32) : i32
  %twenty = llvm.mlir.constant(20 : i32) : i32
  %thirty = llvm.mlir.constant(30 : i32) : i32
  llvm.switch %key : i32, ^join(%ten : i32) [10: ^join(%twenty : i32), 20: ^join(%thirty : i32)]
^join(%next: i32):
  llvm.call @print(%next) : (i32) -> ()
  llvm.return %next : i32
}
llvm.func @main() -> i32 {
  %left = llvm.mlir.constant(48 : i32) : i32
  %right = llvm.mlir.constant(18 : i32) : i32
  %0 = llvm.call @gcd(%left, %right) : (i32, i32) -> i32
  llvm.call @print(%0) : (i32) -> ()
  %1 = llvm.call @print_next(%0) : (i32) -> i32
  %2 = llvm.call @print_next(%1) : (i32) -> i32
  %3 = llvm.call @print_next(%2) : (i32) -> i32
  %success = llvm.mlir.zero : i32
  llvm.return %success : i32
}

// -----
// run: translate
llvm.func @wide(%key: i96, %likely: i1) {
  // CHECK: i96 -18446744073709551617, label
  llvm.switch %key : i96, ^end [-18446744073709551617: ^weighted]
^weighted:
  // CHECK: br i1 %1, label %4, label %3, !prof
  llvm.cond_br %likely weights([99, 1]), ^end, ^weighted
^end:
  llvm.return
}
// CHECK: !{!"branch_weights", i32 99, i32 1}

// -----
// A block's address may be taken before its function is built.
// run: translate
// CHECK: @target = global ptr blockaddress(@jump, %2)
llvm.mlir.global @target() : !llvm.ptr {
  %target = llvm.blockaddress <function = @jump, tag = <id = 4>> : !llvm.ptr
  llvm.return %target : !llvm.ptr
}
llvm.func @jump(%target: !llvm.ptr) {
  // CHECK: indirectbr ptr %0, [label %2]
  llvm.indirectbr %target : !llvm.ptr, [^tagged]
^tagged:
  llvm.blocktag <id = 4>
  llvm.return
}

// -----
// run: translate
llvm.func @personality(...) -> i32
llvm.func @risky() -> i8
// CHECK: define i8 @guarded() personality ptr @personality
llvm.func @guarded() -> i8 attributes {personality = @personality} {
  %any = llvm.mlir.zero : !llvm.ptr
  // CHECK: invoke i8 @risky()
  // CHECK: to label %2 unwind label %3
  %value = llvm.invoke @risky() to ^returned unwind ^thrown : () -> i8
^returned:
  llvm.return %value : i8
^thrown:
  // CHECK: landingpad { ptr, i32 }
  // CHECK: cleanup
  // CHECK: catch ptr null
  %exception = llvm.landingpad cleanup (catch %any : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  // CHECK: resume { ptr, i32 } %4
  llvm.resume %exception : !llvm.struct<(ptr, i32)>
}

// -----
// Where nothing is reached, a value may be used before it is defined.
// run: translate
llvm.func @unreached() {
  llvm.return
^first:
  // CHECK: freeze i8 poison
  %a = llvm.freeze %b : i8
  llvm.br ^second
^second:
  %b = llvm.freeze %a : i8
  llvm.br ^first
}

// -----
// run: translate
llvm.func @same_case(%key: i8) {
  // expected-error @below {{has the case -1 twice}}
  llvm.switch %key : i8, ^end [-1: ^end, -1: ^end]
^end:
  llvm.return
}

// -----
// run: translate
llvm.func @case_too_large(%key: i4) {
  // expected-error @below {{16}}
  llvm.switch %key : i4, ^end [16: ^end]
^end:
  llvm.return
}

// -----
// run: translate
llvm.func @foreign_argument() {
  llvm.unreachable
// expected-error @below {{the block argument uses the type 'tensor<2xi8>'}}
^unused(%data: tensor<2xi8>):
  llvm.unreachable
}

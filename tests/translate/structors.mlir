// Constructors run from the lowest priority up and destructors from the highest down, across ops
// and in either spelling. A function may be listed twice.
// run: translate | execute
// CHECK: <<(x)>
llvm.func @putchar(i32) -> i32
llvm.func @say(%letter: i32) {
  %ignored = llvm.call @putchar(%letter) : (i32) -> i32
  llvm.return
}
llvm.func @open_angle() {
  %letter = llvm.mlir.constant(60 : i32) : i32
  llvm.call @say(%letter) : (i32) -> ()
  llvm.return
}
llvm.func @open_round() {
  %letter = llvm.mlir.constant(40 : i32) : i32
  llvm.call @say(%letter) : (i32) -> ()
  llvm.return
}
llvm.func @close_round() {
  %letter = llvm.mlir.constant(41 : i32) : i32
  llvm.call @say(%letter) : (i32) -> ()
  llvm.return
}
llvm.func @close_angle() {
  %letter = llvm.mlir.constant(62 : i32) : i32
  llvm.call @say(%letter) : (i32) -> ()
  llvm.return
}
llvm.func @main() -> i32 {
  %letter = llvm.mlir.constant(120 : i32) : i32
  llvm.call @say(%letter) : (i32) -> ()
  %success = llvm.mlir.zero : i32
  llvm.return %success : i32
}
llvm.mlir.global_ctors {ctors = [@open_round, @open_angle], priorities = [900 : i32, 500 : i32]}
llvm.mlir.global_ctors ctors = [@open_angle], priorities = [400 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors {dtors = [@close_angle, @close_round], priorities = [400 : i32, 900 : i32]}

// -----
// The global without which a function does not run is kept.
// run: translate
// CHECK: @llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @flush, ptr null }, { i32, ptr, ptr } { i32 8, ptr @flush, ptr @buffer }]
llvm.mlir.global @buffer(0 : i8) : i8
llvm.func @flush() {
  llvm.return
}
llvm.mlir.global_dtors dtors = [@flush, @flush], priorities = [7 : i32, 8 : i32], data = [#llvm.zero, @buffer]

// -----
// run: translate
// expected-note @below {{but this has it}}
llvm.mlir.global @llvm.global_ctors(0 : i8) : i8
// expected-error @below {{needs the name '@llvm.global_ctors'}}
llvm.mlir.global_ctors {ctors = [], priorities = []}

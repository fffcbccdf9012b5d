// A program whose constructor runs before `main`. `make demo` translates and runs it.
// run: translate | execute
// CHECK: Hello from a global constructor.
// CHECK-NEXT: Hello from main.

llvm.mlir.global private constant @early("Hello from a global constructor.\00")
llvm.mlir.global private constant @late("Hello from main.\00")

llvm.func @puts(!llvm.ptr) -> i32

llvm.func internal @greet() {
  %text = llvm.mlir.addressof @early : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.mlir.global_ctors {ctors = [@greet], priorities = [101 : i32]}

llvm.func @main() -> i32 {
  %text = llvm.mlir.addressof @late : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> i32
  %success = llvm.mlir.constant(0 : i32) : i32
  llvm.return %success : i32
}

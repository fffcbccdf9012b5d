// run: translate --run
// CHECK: first
// CHECK-NEXT: second
// CHECK-NEXT: third
// CHECK-NEXT: main
// CHECK-NEXT: handler
// CHECK-NEXT: third
// CHECK-NEXT: second
// CHECK-NEXT: first
llvm.mlir.global_ctors ctors = [@second, @third, @first], priorities = [65535 : i32, 65535 : i32, 200 : i32], data = [#llvm.zero, #llvm.zero, #llvm.zero]
llvm.mlir.global_dtors dtors = [@second, @first, @third], priorities = [1000 : i32, 200 : i32, 1000 : i32], data = [#llvm.zero, #llvm.zero, #llvm.zero]

llvm.func @puts(!llvm.ptr) -> i32
llvm.func @atexit(!llvm.ptr) -> i32

llvm.mlir.global private constant @first_text("first\00")
llvm.func internal @first() {
  %text = llvm.mlir.addressof @first_text : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.mlir.global private constant @second_text("second\00")
llvm.func internal @second() {
  %text = llvm.mlir.addressof @second_text : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.mlir.global private constant @third_text("third\00")
llvm.func internal @third() {
  %text = llvm.mlir.addressof @third_text : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.mlir.global private constant @handler_text("handler\00")
llvm.func internal @handler() {
  %text = llvm.mlir.addressof @handler_text : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.mlir.global private constant @main_text("main\00")
llvm.func @main() -> i32 {
  %text = llvm.mlir.addressof @main_text : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> i32
  %handler = llvm.mlir.addressof @handler : !llvm.ptr
  %zero = llvm.call @atexit(%handler) : (!llvm.ptr) -> i32
  llvm.return %zero : i32
}

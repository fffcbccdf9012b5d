// run: translate --run
// CHECK: (7^3 + 7) / 2 = 175
llvm.mlir.global internal @input(7 : i32) : i32
llvm.mlir.global private constant @text("(7^3 + 7) / 2 = %d\n\00")
llvm.func @printf(!llvm.ptr, ...) -> i32

llvm.func @main() -> i32 {
  %address = llvm.mlir.addressof @input : !llvm.ptr
  %x = toy.peek %address : !llvm.ptr -> i32
  %cube = toy.power %x to 3 : i32
  %sum = toy.add %cube, %x : i32
  %two = toy.constant 2 : i32
  %half = toy.div %sum, %two : i32
  %text = llvm.mlir.addressof @text : !llvm.ptr
  llvm.call @printf(%text, %half) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  %success = toy.constant 0 : i32
  llvm.return %success : i32
}

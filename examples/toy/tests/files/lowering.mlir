// run: opt --convert-toy-to-arith --convert-to-llvm
// CHECK: %0 = llvm.mul %arg0, %arg0 : i32
// CHECK-NEXT: %1 = llvm.mul %0, %arg0 : i32
// CHECK-NEXT: llvm.return %1 : i32
func.func @cube(%x: i32) -> i32 {
  %cube = toy.power %x to 3 : i32
  return %cube : i32
}

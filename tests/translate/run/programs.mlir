// run: translate --run -O2 -- 0.5
// The C and math libraries, arguments, and a private `main` with no result.
// CHECK: sin(0.5) = 0.479
llvm.mlir.global private constant @format("sin(%s) = %.3f\0A\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @atof(!llvm.ptr) -> f64
llvm.func internal @main(%count: i32, %arguments: !llvm.ptr) {
  %second = llvm.getelementptr %arguments[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %text = llvm.load %second : !llvm.ptr -> !llvm.ptr
  %angle = llvm.call @atof(%text) : (!llvm.ptr) -> f64
  %sine = llvm.intr.sin(%angle) : (f64) -> f64
  %format = llvm.mlir.addressof @format : !llvm.ptr
  llvm.call @printf(%format, %text, %sine) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr, f64) -> i32
  llvm.return
}

// -----
// run: translate --run
// A thread-local variable, a weak symbol that is missing, and a constant under the host's layout.
// CHECK: 7 (nil) 16
llvm.mlir.global private constant @format("%d %p %ld\0A\00")
llvm.mlir.global internal thread_local @own(7 : i32) : i32
llvm.mlir.global internal constant @size() : i64 {
  %null = llvm.mlir.zero : !llvm.ptr
  %end = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
  %size = llvm.ptrtoint %end : !llvm.ptr to i64
  llvm.return %size : i64
}
llvm.func extern_weak @optional()
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @main() {
  %own = llvm.mlir.addressof @own : !llvm.ptr
  %seven = llvm.load %own : !llvm.ptr -> i32
  %optional = llvm.mlir.addressof @optional : !llvm.ptr
  %address = llvm.mlir.addressof @size : !llvm.ptr
  %size = llvm.load %address : !llvm.ptr -> i64
  %format = llvm.mlir.addressof @format : !llvm.ptr
  llvm.call @printf(%format, %seven, %optional, %size) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, !llvm.ptr, i64) -> i32
  llvm.return
}

// -----
// run: translate -O1
// CHECK: target triple
// CHECK: ret i32 0
llvm.func @difference(%x: i32) -> i32 {
  %0 = llvm.sub %x, %x : i32
  llvm.return %0 : i32
}

// -----
// run: translate --run
// Matrices are lowered even when nothing is optimized.
// CHECK: acbd
llvm.func @puts(!llvm.ptr) -> i32
llvm.mlir.global internal @text("abcd\00") {alignment = 4}
llvm.func @main() {
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %0 = llvm.load %text : !llvm.ptr -> vector<4xi8>
  %1 = llvm.intr.matrix.transpose %0 {rows = 2 : i32, columns = 2 : i32} : vector<4xi8> into vector<4xi8>
  llvm.store %1, %text : vector<4xi8>, !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> i32
  llvm.return
}

// run: translate
llvm.func @coroutines(%flag: i1, %near: !llvm.ptr) {
  %0 = llvm.mlir.constant(8 : i32) : i32
  %1 = llvm.alloca %0 x i64 : (i32) -> !llvm.ptr
  %2 = llvm.mlir.constant(false) : i1
  %3 = llvm.mlir.zero : !llvm.ptr
  %4 = llvm.mlir.none : !llvm.token
  // CHECK: call token @llvm.coro.id(i32 8, ptr %3, ptr null, ptr null)
  %5 = llvm.intr.coro.id %0, %1, %3, %3 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  // CHECK: call i64 @llvm.coro.size.i64()
  %6 = llvm.intr.coro.size : i64
  // CHECK: call i32 @llvm.coro.align.i32()
  %7 = llvm.intr.coro.align : i32
  // CHECK: call ptr @llvm.coro.begin(token none, ptr %1)
  %8 = llvm.intr.coro.begin %4, %near : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  // CHECK: call token @llvm.coro.save(ptr %1)
  %9 = llvm.intr.coro.save %near : (!llvm.ptr) -> !llvm.token
  // CHECK: call i8 @llvm.coro.suspend(token none, i1 %0)
  %10 = llvm.intr.coro.suspend %4, %flag : i8
  // CHECK: call void @llvm.coro.end(ptr %1, i1 %0, token none)
  %11 = llvm.intr.coro.end %near, %flag, %4 : (!llvm.ptr, i1, !llvm.token) -> i1
  // CHECK: call ptr @llvm.coro.free(token none, ptr %1)
  %12 = llvm.intr.coro.free %4, %near : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  // CHECK: call void @llvm.coro.resume(ptr %1)
  llvm.intr.coro.resume %near : !llvm.ptr
  // CHECK: call ptr @llvm.coro.promise(ptr %1, i32 8, i1 false)
  %13 = llvm.intr.coro.promise %near, %0, %2 : (!llvm.ptr, i32, i1) -> !llvm.ptr
  llvm.return
}

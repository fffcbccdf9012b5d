// run: translate
llvm.func @control(%near: !llvm.ptr, ...) {
  %0 = llvm.mlir.constant(8 : i32) : i32
  %1 = llvm.alloca %0 x i64 : (i32) -> !llvm.ptr
  // CHECK: call void @llvm.trap()
  llvm.intr.trap
  // CHECK: call void @llvm.debugtrap()
  llvm.intr.debugtrap
  // CHECK: call void @llvm.ubsantrap(i8 -56)
  llvm.intr.ubsantrap <{failureKind = -56 : i8}>
  // CHECK: call i32 @llvm.eh.typeid.for.p0(ptr %0)
  %2 = llvm.intr.eh.typeid.for %near : (!llvm.ptr) -> i32
  // CHECK: call void @llvm.va_start.p0(ptr %0)
  llvm.intr.vastart %near : !llvm.ptr
  // CHECK: call void @llvm.va_copy.p0(ptr %2, ptr %0)
  llvm.intr.vacopy %near to %1 : !llvm.ptr, !llvm.ptr
  // CHECK: call void @llvm.va_end.p0(ptr %0)
  llvm.intr.vaend %near : !llvm.ptr
  // CHECK: call ptr @llvm.stacksave.p0()
  %3 = llvm.intr.stacksave : !llvm.ptr
  // CHECK: call void @llvm.stackrestore.p0(ptr %0)
  llvm.intr.stackrestore %near : !llvm.ptr
  llvm.return
}

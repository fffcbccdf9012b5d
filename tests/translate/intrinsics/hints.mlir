// run: translate
llvm.func @hints(%flag: i1, %int: i32, %long: i64, %double: f64, %near: !llvm.ptr, %far: !llvm.ptr<3>, %floats: vector<4xf32>) {
  %0 = llvm.mlir.constant(true) : i1
  // CHECK: call void @llvm.assume(i1 %0)
  llvm.intr.assume %flag : i1
  // CHECK: call void @llvm.assume(i1 true) [ "align"(ptr %4, i64 %2), "nonnull"(ptr %4) ]
  llvm.intr.assume %0 ["align"(%near, %long : !llvm.ptr, i64), "nonnull"(%near : !llvm.ptr)] : i1
  // CHECK: call i32 @llvm.expect.i32(i32 %1, i32 %1)
  %1 = llvm.intr.expect %int, %int : i32
  // CHECK: call i64 @llvm.expect.with.probability.i64(i64 %2, i64 %2, double 2.500000e-01)
  %2 = llvm.intr.expect.with.probability %long, %long, 2.500000e-01 : i64
  // CHECK: call i1 @llvm.is.constant.v4f32(<4 x float> %6)
  %3 = "llvm.intr.is.constant"(%floats) : (vector<4xf32>) -> i1
  // CHECK: call double @llvm.ssa.copy.f64(double %3)
  %4 = llvm.intr.ssa.copy %double : f64
  // CHECK: call i64 @llvm.annotation.i64.p3(i64 %2, ptr addrspace(3) %5, ptr addrspace(3) %5, i32 %1)
  %5 = "llvm.intr.annotation"(%long, %far, %far, %int) : (i64, !llvm.ptr<3>, !llvm.ptr<3>, i32) -> i64
  // CHECK: call void @llvm.var.annotation.p0.p3(ptr %4, ptr addrspace(3) %5, ptr addrspace(3) %5, i32 %1, ptr addrspace(3) %5)
  "llvm.intr.var.annotation"(%near, %far, %far, %int, %far) : (!llvm.ptr, !llvm.ptr<3>, !llvm.ptr<3>, i32, !llvm.ptr<3>) -> ()
  // CHECK: call ptr @llvm.ptr.annotation.p0.p3(ptr %4, ptr addrspace(3) %5, ptr addrspace(3) %5, i32 %1, ptr addrspace(3) %5)
  %6 = "llvm.intr.ptr.annotation"(%near, %far, %far, %int, %far) : (!llvm.ptr, !llvm.ptr<3>, !llvm.ptr<3>, i32, !llvm.ptr<3>) -> !llvm.ptr
  llvm.return
}

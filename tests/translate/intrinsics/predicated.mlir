// run: translate
llvm.func @predicated(%int: i32, %long: i64, %float: f32, %near: !llvm.ptr, %far: !llvm.ptr<3>, %mask: vector<4xi1>, %ints: vector<4xi32>, %longs: vector<4xi64>, %floats: vector<4xf32>, %doubles: vector<4xf64>, %pointers: vector<4x!llvm.ptr>, %scalable: vector<[4]xf32>, %scalable_mask: vector<[4]xi1>) {
  // CHECK: call <4 x i32> @llvm.vp.add.v4i32(<4 x i32> %6, <4 x i32> %6, <4 x i1> %5, i32 %0)
  %0 = "llvm.intr.vp.add"(%ints, %ints, %mask, %int) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x i64> @llvm.vp.sub.v4i64(<4 x i64> %7, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %1 = "llvm.intr.vp.sub"(%longs, %longs, %mask, %int) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x i32> @llvm.vp.mul.v4i32(<4 x i32> %6, <4 x i32> %6, <4 x i1> %5, i32 %0)
  %2 = "llvm.intr.vp.mul"(%ints, %ints, %mask, %int) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x i64> @llvm.vp.sdiv.v4i64(<4 x i64> %7, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %3 = "llvm.intr.vp.sdiv"(%longs, %longs, %mask, %int) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x i32> @llvm.vp.udiv.v4i32(<4 x i32> %6, <4 x i32> %6, <4 x i1> %5, i32 %0)
  %4 = "llvm.intr.vp.udiv"(%ints, %ints, %mask, %int) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x i64> @llvm.vp.srem.v4i64(<4 x i64> %7, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %5 = "llvm.intr.vp.srem"(%longs, %longs, %mask, %int) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x i32> @llvm.vp.urem.v4i32(<4 x i32> %6, <4 x i32> %6, <4 x i1> %5, i32 %0)
  %6 = "llvm.intr.vp.urem"(%ints, %ints, %mask, %int) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x i64> @llvm.vp.shl.v4i64(<4 x i64> %7, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %7 = "llvm.intr.vp.shl"(%longs, %longs, %mask, %int) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x i32> @llvm.vp.lshr.v4i32(<4 x i32> %6, <4 x i32> %6, <4 x i1> %5, i32 %0)
  %8 = "llvm.intr.vp.lshr"(%ints, %ints, %mask, %int) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x i64> @llvm.vp.ashr.v4i64(<4 x i64> %7, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %9 = "llvm.intr.vp.ashr"(%longs, %longs, %mask, %int) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x i32> @llvm.vp.and.v4i32(<4 x i32> %6, <4 x i32> %6, <4 x i1> %5, i32 %0)
  %10 = "llvm.intr.vp.and"(%ints, %ints, %mask, %int) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x i64> @llvm.vp.or.v4i64(<4 x i64> %7, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %11 = "llvm.intr.vp.or"(%longs, %longs, %mask, %int) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x i32> @llvm.vp.xor.v4i32(<4 x i32> %6, <4 x i32> %6, <4 x i1> %5, i32 %0)
  %12 = "llvm.intr.vp.xor"(%ints, %ints, %mask, %int) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x i64> @llvm.vp.smin.v4i64(<4 x i64> %7, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %13 = "llvm.intr.vp.smin"(%longs, %longs, %mask, %int) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x i32> @llvm.vp.smax.v4i32(<4 x i32> %6, <4 x i32> %6, <4 x i1> %5, i32 %0)
  %14 = "llvm.intr.vp.smax"(%ints, %ints, %mask, %int) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x i64> @llvm.vp.umin.v4i64(<4 x i64> %7, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %15 = "llvm.intr.vp.umin"(%longs, %longs, %mask, %int) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x i32> @llvm.vp.umax.v4i32(<4 x i32> %6, <4 x i32> %6, <4 x i1> %5, i32 %0)
  %16 = "llvm.intr.vp.umax"(%ints, %ints, %mask, %int) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x float> @llvm.vp.fneg.v4f32(<4 x float> %8, <4 x i1> %5, i32 %0)
  %17 = "llvm.intr.vp.fneg"(%floats, %mask, %int) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: call <4 x float> @llvm.vp.fadd.v4f32(<4 x float> %8, <4 x float> %8, <4 x i1> %5, i32 %0)
  %18 = "llvm.intr.vp.fadd"(%floats, %floats, %mask, %int) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: call <vscale x 4 x float> @llvm.vp.fsub.nxv4f32(<vscale x 4 x float> %11, <vscale x 4 x float> %11, <vscale x 4 x i1> %12, i32 %0)
  %19 = "llvm.intr.vp.fsub"(%scalable, %scalable, %scalable_mask, %int) : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]xi1>, i32) -> vector<[4]xf32>
  // CHECK: call <4 x float> @llvm.vp.fmul.v4f32(<4 x float> %8, <4 x float> %8, <4 x i1> %5, i32 %0)
  %20 = "llvm.intr.vp.fmul"(%floats, %floats, %mask, %int) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: call <vscale x 4 x float> @llvm.vp.fdiv.nxv4f32(<vscale x 4 x float> %11, <vscale x 4 x float> %11, <vscale x 4 x i1> %12, i32 %0)
  %21 = "llvm.intr.vp.fdiv"(%scalable, %scalable, %scalable_mask, %int) : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]xi1>, i32) -> vector<[4]xf32>
  // CHECK: call <4 x float> @llvm.vp.frem.v4f32(<4 x float> %8, <4 x float> %8, <4 x i1> %5, i32 %0)
  %22 = "llvm.intr.vp.frem"(%floats, %floats, %mask, %int) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: call <4 x float> @llvm.vp.fma.v4f32(<4 x float> %8, <4 x float> %8, <4 x float> %8, <4 x i1> %5, i32 %0)
  %23 = "llvm.intr.vp.fma"(%floats, %floats, %floats, %mask, %int) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: call <4 x float> @llvm.vp.fmuladd.v4f32(<4 x float> %8, <4 x float> %8, <4 x float> %8, <4 x i1> %5, i32 %0)
  %24 = "llvm.intr.vp.fmuladd"(%floats, %floats, %floats, %mask, %int) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: call <4 x i32> @llvm.vp.trunc.v4i32.v4i64(<4 x i64> %7, <4 x i1> %5, i32 %0)
  %25 = "llvm.intr.vp.trunc"(%longs, %mask, %int) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x i64> @llvm.vp.zext.v4i64.v4i32(<4 x i32> %6, <4 x i1> %5, i32 %0)
  %26 = "llvm.intr.vp.zext"(%ints, %mask, %int) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x i64> @llvm.vp.sext.v4i64.v4i32(<4 x i32> %6, <4 x i1> %5, i32 %0)
  %27 = "llvm.intr.vp.sext"(%ints, %mask, %int) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x float> @llvm.vp.fptrunc.v4f32.v4f64(<4 x double> %9, <4 x i1> %5, i32 %0)
  %28 = "llvm.intr.vp.fptrunc"(%doubles, %mask, %int) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: call <4 x double> @llvm.vp.fpext.v4f64.v4f32(<4 x float> %8, <4 x i1> %5, i32 %0)
  %29 = "llvm.intr.vp.fpext"(%floats, %mask, %int) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
  // CHECK: call <4 x i64> @llvm.vp.fptosi.v4i64.v4f32(<4 x float> %8, <4 x i1> %5, i32 %0)
  %30 = "llvm.intr.vp.fptosi"(%floats, %mask, %int) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x i32> @llvm.vp.fptoui.v4i32.v4f64(<4 x double> %9, <4 x i1> %5, i32 %0)
  %31 = "llvm.intr.vp.fptoui"(%doubles, %mask, %int) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xi32>
  // CHECK: call <4 x float> @llvm.vp.sitofp.v4f32.v4i64(<4 x i64> %7, <4 x i1> %5, i32 %0)
  %32 = "llvm.intr.vp.sitofp"(%longs, %mask, %int) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: call <4 x double> @llvm.vp.uitofp.v4f64.v4i32(<4 x i32> %6, <4 x i1> %5, i32 %0)
  %33 = "llvm.intr.vp.uitofp"(%ints, %mask, %int) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf64>
  // CHECK: call <4 x i64> @llvm.vp.ptrtoint.v4i64.v4p0(<4 x ptr> %10, <4 x i1> %5, i32 %0)
  %34 = "llvm.intr.vp.ptrtoint"(%pointers, %mask, %int) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
  // CHECK: call <4 x ptr> @llvm.vp.inttoptr.v4p0.v4i64(<4 x i64> %7, <4 x i1> %5, i32 %0)
  %35 = "llvm.intr.vp.inttoptr"(%longs, %mask, %int) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
  // CHECK: call i64 @llvm.vp.reduce.add.v4i64(i64 %1, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %36 = "llvm.intr.vp.reduce.add"(%long, %longs, %mask, %int) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
  // CHECK: call i64 @llvm.vp.reduce.mul.v4i64(i64 %1, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %37 = "llvm.intr.vp.reduce.mul"(%long, %longs, %mask, %int) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
  // CHECK: call i64 @llvm.vp.reduce.and.v4i64(i64 %1, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %38 = "llvm.intr.vp.reduce.and"(%long, %longs, %mask, %int) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
  // CHECK: call i64 @llvm.vp.reduce.or.v4i64(i64 %1, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %39 = "llvm.intr.vp.reduce.or"(%long, %longs, %mask, %int) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
  // CHECK: call i64 @llvm.vp.reduce.xor.v4i64(i64 %1, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %40 = "llvm.intr.vp.reduce.xor"(%long, %longs, %mask, %int) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
  // CHECK: call i64 @llvm.vp.reduce.smin.v4i64(i64 %1, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %41 = "llvm.intr.vp.reduce.smin"(%long, %longs, %mask, %int) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
  // CHECK: call i64 @llvm.vp.reduce.smax.v4i64(i64 %1, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %42 = "llvm.intr.vp.reduce.smax"(%long, %longs, %mask, %int) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
  // CHECK: call i64 @llvm.vp.reduce.umin.v4i64(i64 %1, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %43 = "llvm.intr.vp.reduce.umin"(%long, %longs, %mask, %int) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
  // CHECK: call i64 @llvm.vp.reduce.umax.v4i64(i64 %1, <4 x i64> %7, <4 x i1> %5, i32 %0)
  %44 = "llvm.intr.vp.reduce.umax"(%long, %longs, %mask, %int) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
  // CHECK: call float @llvm.vp.reduce.fadd.v4f32(float %2, <4 x float> %8, <4 x i1> %5, i32 %0)
  %45 = "llvm.intr.vp.reduce.fadd"(%float, %floats, %mask, %int) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  // CHECK: call float @llvm.vp.reduce.fmul.v4f32(float %2, <4 x float> %8, <4 x i1> %5, i32 %0)
  %46 = "llvm.intr.vp.reduce.fmul"(%float, %floats, %mask, %int) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  // CHECK: call float @llvm.vp.reduce.fmin.v4f32(float %2, <4 x float> %8, <4 x i1> %5, i32 %0)
  %47 = "llvm.intr.vp.reduce.fmin"(%float, %floats, %mask, %int) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  // CHECK: call float @llvm.vp.reduce.fmax.v4f32(float %2, <4 x float> %8, <4 x i1> %5, i32 %0)
  %48 = "llvm.intr.vp.reduce.fmax"(%float, %floats, %mask, %int) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  // CHECK: call <4 x float> @llvm.vp.select.v4f32(<4 x i1> %5, <4 x float> %8, <4 x float> %8, i32 %0)
  %49 = "llvm.intr.vp.select"(%mask, %floats, %floats, %int) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
  // CHECK: call <4 x ptr> @llvm.vp.merge.v4p0(<4 x i1> %5, <4 x ptr> %10, <4 x ptr> %10, i32 %0)
  %50 = "llvm.intr.vp.merge"(%mask, %pointers, %pointers, %int) : (vector<4xi1>, vector<4x!llvm.ptr>, vector<4x!llvm.ptr>, i32) -> vector<4x!llvm.ptr>
  // CHECK: call <4 x float> @llvm.vp.load.v4f32.p3(ptr addrspace(3) %4, <4 x i1> %5, i32 %0)
  %51 = "llvm.intr.vp.load"(%far, %mask, %int) : (!llvm.ptr<3>, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: call void @llvm.vp.store.v4p0.p0(<4 x ptr> %10, ptr %3, <4 x i1> %5, i32 %0)
  "llvm.intr.vp.store"(%pointers, %near, %mask, %int) : (vector<4x!llvm.ptr>, !llvm.ptr, vector<4xi1>, i32) -> ()
  // CHECK: call <4 x float> @llvm.experimental.vp.strided.load.v4f32.p0.i64(ptr %3, i64 %1, <4 x i1> %5, i32 %0)
  %52 = "llvm.intr.experimental.vp.strided.load"(%near, %long, %mask, %int) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: call void @llvm.experimental.vp.strided.store.v4f32.p3.i32(<4 x float> %8, ptr addrspace(3) %4, i32 %0, <4 x i1> %5, i32 %0)
  "llvm.intr.experimental.vp.strided.store"(%floats, %far, %int, %mask, %int) : (vector<4xf32>, !llvm.ptr<3>, i32, vector<4xi1>, i32) -> ()
  llvm.return
}

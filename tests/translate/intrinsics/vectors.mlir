// run: translate
llvm.func @vectors(%float: f32, %double: f64, %ints: vector<4xi32>, %longs: vector<4xi64>, %floats: vector<4xf32>, %doubles: vector<4xf64>, %scalable: vector<[4]xf32>, %six: vector<6xf32>) {
  // CHECK: call i64 @llvm.vscale.i64()
  %0 = "llvm.intr.vscale"() : () -> i64
  // CHECK: call <vscale x 2 x i16> @llvm.stepvector.nxv2i16()
  %1 = llvm.intr.stepvector : vector<[2]xi16>
  // CHECK: call <vscale x 4 x float> @llvm.vector.insert.nxv4f32.v4f32(<vscale x 4 x float> %6, <4 x float> %4, i64 4)
  %2 = llvm.intr.vector.insert %floats, %scalable[4] : vector<4xf32> into vector<[4]xf32>
  // CHECK: call <2 x float> @llvm.vector.extract.v2f32.nxv4f32(<vscale x 4 x float> %6, i64 2)
  %3 = llvm.intr.vector.extract %scalable[2] : vector<2xf32> from vector<[4]xf32>
  // CHECK: call <vscale x 8 x float> @llvm.vector.interleave2.nxv8f32(<vscale x 4 x float> %6, <vscale x 4 x float> %6)
  %4 = "llvm.intr.vector.interleave2"(%scalable, %scalable) : (vector<[4]xf32>, vector<[4]xf32>) -> vector<[8]xf32>
  // CHECK: call { <3 x float>, <3 x float> } @llvm.vector.deinterleave2.v6f32(<6 x float> %7)
  %5 = "llvm.intr.vector.deinterleave2"(%six) : (vector<6xf32>) -> !llvm.struct<(vector<3xf32>, vector<3xf32>)>
  // CHECK: call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %2)
  %6 = "llvm.intr.vector.reduce.add"(%ints) : (vector<4xi32>) -> i32
  // CHECK: call i64 @llvm.vector.reduce.mul.v4i64(<4 x i64> %3)
  %7 = "llvm.intr.vector.reduce.mul"(%longs) : (vector<4xi64>) -> i64
  // CHECK: call i32 @llvm.vector.reduce.and.v4i32(<4 x i32> %2)
  %8 = "llvm.intr.vector.reduce.and"(%ints) : (vector<4xi32>) -> i32
  // CHECK: call i64 @llvm.vector.reduce.or.v4i64(<4 x i64> %3)
  %9 = "llvm.intr.vector.reduce.or"(%longs) : (vector<4xi64>) -> i64
  // CHECK: call i32 @llvm.vector.reduce.xor.v4i32(<4 x i32> %2)
  %10 = "llvm.intr.vector.reduce.xor"(%ints) : (vector<4xi32>) -> i32
  // CHECK: call i64 @llvm.vector.reduce.smin.v4i64(<4 x i64> %3)
  %11 = "llvm.intr.vector.reduce.smin"(%longs) : (vector<4xi64>) -> i64
  // CHECK: call i32 @llvm.vector.reduce.smax.v4i32(<4 x i32> %2)
  %12 = "llvm.intr.vector.reduce.smax"(%ints) : (vector<4xi32>) -> i32
  // CHECK: call i64 @llvm.vector.reduce.umin.v4i64(<4 x i64> %3)
  %13 = "llvm.intr.vector.reduce.umin"(%longs) : (vector<4xi64>) -> i64
  // CHECK: call i32 @llvm.vector.reduce.umax.v4i32(<4 x i32> %2)
  %14 = "llvm.intr.vector.reduce.umax"(%ints) : (vector<4xi32>) -> i32
  // CHECK: call nnan afn float @llvm.vector.reduce.fmin.nxv4f32(<vscale x 4 x float> %6)
  %15 = llvm.intr.vector.reduce.fmin(%scalable) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<[4]xf32>) -> f32
  // CHECK: call double @llvm.vector.reduce.fmax.v4f64(<4 x double> %5)
  %16 = llvm.intr.vector.reduce.fmax(%doubles) : (vector<4xf64>) -> f64
  // CHECK: call float @llvm.vector.reduce.fminimum.nxv4f32(<vscale x 4 x float> %6)
  %17 = llvm.intr.vector.reduce.fminimum(%scalable) : (vector<[4]xf32>) -> f32
  // CHECK: call nnan afn double @llvm.vector.reduce.fmaximum.v4f64(<4 x double> %5)
  %18 = llvm.intr.vector.reduce.fmaximum(%doubles) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf64>) -> f64
  // CHECK: call nnan afn float @llvm.vector.reduce.fadd.v4f32(float %0, <4 x float> %4)
  %19 = "llvm.intr.vector.reduce.fadd"(%float, %floats) <{fastmathFlags = #llvm.fastmath<nnan, afn>}> : (f32, vector<4xf32>) -> f32
  // CHECK: call double @llvm.vector.reduce.fmul.v4f64(double %1, <4 x double> %5)
  %20 = "llvm.intr.vector.reduce.fmul"(%double, %doubles) <{fastmathFlags = #llvm.fastmath<none>}> : (f64, vector<4xf64>) -> f64
  llvm.return
}

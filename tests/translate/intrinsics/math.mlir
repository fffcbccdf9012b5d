// run: translate
llvm.func @math(%int: i32, %long: i64, %float: f32, %double: f64, %floats: vector<4xf32>, %doubles: vector<4xf64>, %scalable: vector<[4]xf32>) {
  // CHECK: call nnan afn float @llvm.fabs.f32(float %2)
  %0 = llvm.intr.fabs(%float) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32) -> f32
  // CHECK: call <4 x double> @llvm.sqrt.v4f64(<4 x double> %5)
  %1 = llvm.intr.sqrt(%doubles) : (vector<4xf64>) -> vector<4xf64>
  // CHECK: call double @llvm.exp.f64(double %3)
  %2 = llvm.intr.exp(%double) : (f64) -> f64
  // CHECK: call nnan afn <vscale x 4 x float> @llvm.exp2.nxv4f32(<vscale x 4 x float> %6)
  %3 = llvm.intr.exp2(%scalable) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<[4]xf32>) -> vector<[4]xf32>
  // CHECK: call float @llvm.exp10.f32(float %2)
  %4 = llvm.intr.exp10(%float) : (f32) -> f32
  // CHECK: call <4 x double> @llvm.log.v4f64(<4 x double> %5)
  %5 = llvm.intr.log(%doubles) : (vector<4xf64>) -> vector<4xf64>
  // CHECK: call nnan afn double @llvm.log2.f64(double %3)
  %6 = llvm.intr.log2(%double) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f64) -> f64
  // CHECK: call <vscale x 4 x float> @llvm.log10.nxv4f32(<vscale x 4 x float> %6)
  %7 = llvm.intr.log10(%scalable) : (vector<[4]xf32>) -> vector<[4]xf32>
  // CHECK: call float @llvm.sin.f32(float %2)
  %8 = llvm.intr.sin(%float) : (f32) -> f32
  // CHECK: call nnan afn <4 x double> @llvm.cos.v4f64(<4 x double> %5)
  %9 = llvm.intr.cos(%doubles) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf64>) -> vector<4xf64>
  // CHECK: call double @llvm.tan.f64(double %3)
  %10 = llvm.intr.tan(%double) : (f64) -> f64
  // CHECK: call <vscale x 4 x float> @llvm.asin.nxv4f32(<vscale x 4 x float> %6)
  %11 = llvm.intr.asin(%scalable) : (vector<[4]xf32>) -> vector<[4]xf32>
  // CHECK: call nnan afn float @llvm.acos.f32(float %2)
  %12 = llvm.intr.acos(%float) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32) -> f32
  // CHECK: call <4 x double> @llvm.atan.v4f64(<4 x double> %5)
  %13 = llvm.intr.atan(%doubles) : (vector<4xf64>) -> vector<4xf64>
  // CHECK: call double @llvm.sinh.f64(double %3)
  %14 = llvm.intr.sinh(%double) : (f64) -> f64
  // CHECK: call nnan afn <vscale x 4 x float> @llvm.cosh.nxv4f32(<vscale x 4 x float> %6)
  %15 = llvm.intr.cosh(%scalable) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<[4]xf32>) -> vector<[4]xf32>
  // CHECK: call float @llvm.tanh.f32(float %2)
  %16 = llvm.intr.tanh(%float) : (f32) -> f32
  // CHECK: call <4 x double> @llvm.floor.v4f64(<4 x double> %5)
  %17 = llvm.intr.floor(%doubles) : (vector<4xf64>) -> vector<4xf64>
  // CHECK: call nnan afn double @llvm.ceil.f64(double %3)
  %18 = llvm.intr.ceil(%double) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f64) -> f64
  // CHECK: call <vscale x 4 x float> @llvm.trunc.nxv4f32(<vscale x 4 x float> %6)
  %19 = llvm.intr.trunc(%scalable) : (vector<[4]xf32>) -> vector<[4]xf32>
  // CHECK: call float @llvm.round.f32(float %2)
  %20 = llvm.intr.round(%float) : (f32) -> f32
  // CHECK: call nnan afn <4 x double> @llvm.roundeven.v4f64(<4 x double> %5)
  %21 = llvm.intr.roundeven(%doubles) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf64>) -> vector<4xf64>
  // CHECK: call double @llvm.rint.f64(double %3)
  %22 = llvm.intr.rint(%double) : (f64) -> f64
  // CHECK: call <vscale x 4 x float> @llvm.nearbyint.nxv4f32(<vscale x 4 x float> %6)
  %23 = llvm.intr.nearbyint(%scalable) : (vector<[4]xf32>) -> vector<[4]xf32>
  // CHECK: call nnan afn float @llvm.copysign.f32(float %2, float %2)
  %24 = llvm.intr.copysign(%float, %float) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32, f32) -> f32
  // CHECK: call <4 x double> @llvm.minnum.v4f64(<4 x double> %5, <4 x double> %5)
  %25 = llvm.intr.minnum(%doubles, %doubles) : (vector<4xf64>, vector<4xf64>) -> vector<4xf64>
  // CHECK: call float @llvm.maxnum.f32(float %2, float %2)
  %26 = llvm.intr.maxnum(%float, %float) : (f32, f32) -> f32
  // CHECK: call nnan afn <4 x double> @llvm.minimum.v4f64(<4 x double> %5, <4 x double> %5)
  %27 = llvm.intr.minimum(%doubles, %doubles) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf64>, vector<4xf64>) -> vector<4xf64>
  // CHECK: call float @llvm.maximum.f32(float %2, float %2)
  %28 = llvm.intr.maximum(%float, %float) : (f32, f32) -> f32
  // CHECK: call <4 x double> @llvm.pow.v4f64(<4 x double> %5, <4 x double> %5)
  %29 = llvm.intr.pow(%doubles, %doubles) : (vector<4xf64>, vector<4xf64>) -> vector<4xf64>
  // CHECK: call nnan afn float @llvm.atan2.f32(float %2, float %2)
  %30 = llvm.intr.atan2(%float, %float) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32, f32) -> f32
  // CHECK: call nnan afn float @llvm.fma.f32(float %2, float %2, float %2)
  %31 = llvm.intr.fma(%float, %float, %float) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32, f32, f32) -> f32
  // CHECK: call <4 x double> @llvm.fmuladd.v4f64(<4 x double> %5, <4 x double> %5, <4 x double> %5)
  %32 = llvm.intr.fmuladd(%doubles, %doubles, %doubles) : (vector<4xf64>, vector<4xf64>, vector<4xf64>) -> vector<4xf64>
  // CHECK: call nnan afn <4 x float> @llvm.powi.v4f32.i32(<4 x float> %4, i32 %0)
  %33 = llvm.intr.powi(%floats, %int) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf32>, i32) -> vector<4xf32>
  // CHECK: call double @llvm.ldexp.f64.i64(double %3, i64 %1)
  %34 = llvm.intr.ldexp(%double, %long) : (f64, i64) -> f64
  // CHECK: call <4 x i32> @llvm.lround.v4i32.v4f32(<4 x float> %4)
  %35 = llvm.intr.lround(%floats) : (vector<4xf32>) -> vector<4xi32>
  // CHECK: call i64 @llvm.llround.i64.f64(double %3)
  %36 = llvm.intr.llround(%double) : (f64) -> i64
  // CHECK: call <4 x i32> @llvm.lrint.v4i32.v4f32(<4 x float> %4)
  %37 = llvm.intr.lrint(%floats) : (vector<4xf32>) -> vector<4xi32>
  // CHECK: call i64 @llvm.llrint.i64.f64(double %3)
  %38 = llvm.intr.llrint(%double) : (f64) -> i64
  // CHECK: call <4 x i1> @llvm.is.fpclass.v4f32(<4 x float> %4, i32 519)
  %39 = "llvm.intr.is.fpclass"(%floats) <{bit = 519 : i32}> : (vector<4xf32>) -> vector<4xi1>
  // CHECK: call { double, i32 } @llvm.frexp.f64.i32(double %3)
  %40 = llvm.intr.frexp(%double) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f64) -> !llvm.struct<(f64, i32)>
  // CHECK: call nnan afn { <4 x float>, <4 x float> } @llvm.sincos.v4f32(<4 x float> %4)
  %41 = llvm.intr.sincos(%floats) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf32>) -> !llvm.struct<(vector<4xf32>, vector<4xf32>)>
  llvm.return
}

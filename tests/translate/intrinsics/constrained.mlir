// run: translate
llvm.func @constrained(%int: i32, %long: i64, %float: f32, %double: f64, %ints: vector<4xi32>, %longs: vector<4xi64>, %doubles: vector<4xf64>) {
  // CHECK: call double @llvm.experimental.constrained.fpext.f64.f32(float %2, metadata !"fpexcept.ignore") #{{[0-9]+}}
  %0 = llvm.intr.experimental.constrained.fpext %float ignore : f32 to f64
  // CHECK: call float @llvm.experimental.constrained.fptrunc.f32.f64(double %3, metadata !"round.towardzero", metadata !"fpexcept.maytrap") #{{[0-9]+}}
  %1 = llvm.intr.experimental.constrained.fptrunc %double towardzero maytrap : f64 to f32
  // CHECK: call <4 x float> @llvm.experimental.constrained.fptrunc.v4f32.v4f64(<4 x double> %6, metadata !"round.tonearest", metadata !"fpexcept.strict") #{{[0-9]+}}
  %2 = llvm.intr.experimental.constrained.fptrunc %doubles tonearest strict : vector<4xf64> to vector<4xf32>
  // CHECK: call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %0, metadata !"round.upward", metadata !"fpexcept.ignore") #{{[0-9]+}}
  %3 = llvm.intr.experimental.constrained.sitofp %int upward ignore : i32 to f32
  // CHECK: call <4 x float> @llvm.experimental.constrained.sitofp.v4f32.v4i64(<4 x i64> %5, metadata !"round.downward", metadata !"fpexcept.maytrap") #{{[0-9]+}}
  %4 = llvm.intr.experimental.constrained.sitofp %longs downward maytrap : vector<4xi64> to vector<4xf32>
  // CHECK: call double @llvm.experimental.constrained.uitofp.f64.i64(i64 %1, metadata !"round.tonearestaway", metadata !"fpexcept.strict") #{{[0-9]+}}
  %5 = llvm.intr.experimental.constrained.uitofp %long tonearestaway strict : i64 to f64
  // CHECK: call <4 x double> @llvm.experimental.constrained.uitofp.v4f64.v4i32(<4 x i32> %4, metadata !"round.dynamic", metadata !"fpexcept.strict") #{{[0-9]+}}
  %6 = llvm.intr.experimental.constrained.uitofp %ints dynamic strict : vector<4xi32> to vector<4xf64>
  llvm.return
}
// CHECK: = { strictfp }

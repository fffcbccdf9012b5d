// run: translate
llvm.func @matrices(%int: i32, %long: i64, %near: !llvm.ptr, %floats: vector<4xf32>, %six: vector<6xf32>) {
  // CHECK: call <4 x double> @llvm.matrix.column.major.load.v4f64.i64(ptr align 8 %2, i64 %1, i1 true, i32 2, i32 2)
  %0 = llvm.intr.matrix.column.major.load %near, <stride = %long> {columns = 2 : i32, isVolatile = true, rows = 2 : i32} : vector<4xf64> from !llvm.ptr stride i64
  // CHECK: call <4 x i64> @llvm.matrix.column.major.load.v4i64.i32(ptr align 4 %2, i32 %0, i1 false, i32 2, i32 2)
  %1 = llvm.intr.matrix.column.major.load %near, <stride = %int> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xi64> from !llvm.ptr stride i32
  // CHECK: call void @llvm.matrix.column.major.store.v6f32.i32(<6 x float> %4, ptr align 4 %2, i32 %0, i1 false, i32 2, i32 3)
  llvm.intr.matrix.column.major.store %six, %near, <stride = %int> {columns = 3 : i32, isVolatile = false, rows = 2 : i32} : vector<6xf32> to !llvm.ptr stride i32
  // CHECK: call <6 x float> @llvm.matrix.transpose.v6f32(<6 x float> %4, i32 2, i32 3)
  %2 = llvm.intr.matrix.transpose %six {columns = 3 : i32, rows = 2 : i32} : vector<6xf32> into vector<6xf32>
  // CHECK: call <6 x float> @llvm.matrix.multiply.v6f32.v4f32.v6f32(<4 x float> %3, <6 x float> %4, i32 2, i32 2, i32 3)
  %3 = llvm.intr.matrix.multiply %floats, %six {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 3 : i32} : (vector<4xf32>, vector<6xf32>) -> vector<6xf32>
  llvm.return
}

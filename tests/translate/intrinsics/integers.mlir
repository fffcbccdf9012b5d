// run: translate
llvm.func @integers(%int: i32, %long: i64, %ints: vector<4xi32>, %longs: vector<4xi64>) {
  // CHECK: call i32 @llvm.smin.i32(i32 %0, i32 %0)
  %0 = llvm.intr.smin(%int, %int) : (i32, i32) -> i32
  // CHECK: call <4 x i64> @llvm.smax.v4i64(<4 x i64> %3, <4 x i64> %3)
  %1 = llvm.intr.smax(%longs, %longs) : (vector<4xi64>, vector<4xi64>) -> vector<4xi64>
  // CHECK: call i32 @llvm.umin.i32(i32 %0, i32 %0)
  %2 = llvm.intr.umin(%int, %int) : (i32, i32) -> i32
  // CHECK: call <4 x i64> @llvm.umax.v4i64(<4 x i64> %3, <4 x i64> %3)
  %3 = llvm.intr.umax(%longs, %longs) : (vector<4xi64>, vector<4xi64>) -> vector<4xi64>
  // CHECK: call i32 @llvm.sadd.sat.i32(i32 %0, i32 %0)
  %4 = llvm.intr.sadd.sat(%int, %int) : (i32, i32) -> i32
  // CHECK: call <4 x i64> @llvm.uadd.sat.v4i64(<4 x i64> %3, <4 x i64> %3)
  %5 = llvm.intr.uadd.sat(%longs, %longs) : (vector<4xi64>, vector<4xi64>) -> vector<4xi64>
  // CHECK: call i32 @llvm.ssub.sat.i32(i32 %0, i32 %0)
  %6 = llvm.intr.ssub.sat(%int, %int) : (i32, i32) -> i32
  // CHECK: call <4 x i64> @llvm.usub.sat.v4i64(<4 x i64> %3, <4 x i64> %3)
  %7 = llvm.intr.usub.sat(%longs, %longs) : (vector<4xi64>, vector<4xi64>) -> vector<4xi64>
  // CHECK: call i32 @llvm.sshl.sat.i32(i32 %0, i32 %0)
  %8 = llvm.intr.sshl.sat(%int, %int) : (i32, i32) -> i32
  // CHECK: call <4 x i64> @llvm.ushl.sat.v4i64(<4 x i64> %3, <4 x i64> %3)
  %9 = llvm.intr.ushl.sat(%longs, %longs) : (vector<4xi64>, vector<4xi64>) -> vector<4xi64>
  // CHECK: call i8 @llvm.scmp.i8.i64(i64 %1, i64 %1)
  %10 = llvm.intr.scmp(%long, %long) : (i64, i64) -> i8
  // CHECK: call <4 x i32> @llvm.ucmp.v4i32.v4i64(<4 x i64> %3, <4 x i64> %3)
  %11 = llvm.intr.ucmp(%longs, %longs) : (vector<4xi64>, vector<4xi64>) -> vector<4xi32>
  // CHECK: call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %0, i32 %0)
  %12 = "llvm.intr.sadd.with.overflow"(%int, %int) : (i32, i32) -> !llvm.struct<(i32, i1)>
  // CHECK: call { <4 x i64>, <4 x i1> } @llvm.uadd.with.overflow.v4i64(<4 x i64> %3, <4 x i64> %3)
  %13 = "llvm.intr.uadd.with.overflow"(%longs, %longs) : (vector<4xi64>, vector<4xi64>) -> !llvm.struct<(vector<4xi64>, vector<4xi1>)>
  // CHECK: call { i32, i1 } @llvm.ssub.with.overflow.i32(i32 %0, i32 %0)
  %14 = "llvm.intr.ssub.with.overflow"(%int, %int) : (i32, i32) -> !llvm.struct<(i32, i1)>
  // CHECK: call { <4 x i64>, <4 x i1> } @llvm.usub.with.overflow.v4i64(<4 x i64> %3, <4 x i64> %3)
  %15 = "llvm.intr.usub.with.overflow"(%longs, %longs) : (vector<4xi64>, vector<4xi64>) -> !llvm.struct<(vector<4xi64>, vector<4xi1>)>
  // CHECK: call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %0, i32 %0)
  %16 = "llvm.intr.smul.with.overflow"(%int, %int) : (i32, i32) -> !llvm.struct<(i32, i1)>
  // CHECK: call { <4 x i64>, <4 x i1> } @llvm.umul.with.overflow.v4i64(<4 x i64> %3, <4 x i64> %3)
  %17 = "llvm.intr.umul.with.overflow"(%longs, %longs) : (vector<4xi64>, vector<4xi64>) -> !llvm.struct<(vector<4xi64>, vector<4xi1>)>
  // CHECK: call i32 @llvm.bitreverse.i32(i32 %0)
  %18 = llvm.intr.bitreverse(%int) : (i32) -> i32
  // CHECK: call <4 x i64> @llvm.bswap.v4i64(<4 x i64> %3)
  %19 = llvm.intr.bswap(%longs) : (vector<4xi64>) -> vector<4xi64>
  // CHECK: call i32 @llvm.ctpop.i32(i32 %0)
  %20 = llvm.intr.ctpop(%int) : (i32) -> i32
  // CHECK: call i32 @llvm.fshl.i32(i32 %0, i32 %0, i32 %0)
  %21 = llvm.intr.fshl(%int, %int, %int) : (i32, i32, i32) -> i32
  // CHECK: call <4 x i64> @llvm.fshr.v4i64(<4 x i64> %3, <4 x i64> %3, <4 x i64> %3)
  %22 = llvm.intr.fshr(%longs, %longs, %longs) : (vector<4xi64>, vector<4xi64>, vector<4xi64>) -> vector<4xi64>
  // CHECK: call <4 x i32> @llvm.abs.v4i32(<4 x i32> %2, i1 true)
  %23 = "llvm.intr.abs"(%ints) <{is_int_min_poison = true}> : (vector<4xi32>) -> vector<4xi32>
  // CHECK: call i32 @llvm.ctlz.i32(i32 %0, i1 false)
  %24 = "llvm.intr.ctlz"(%int) <{is_zero_poison = false}> : (i32) -> i32
  // CHECK: call <4 x i64> @llvm.cttz.v4i64(<4 x i64> %3, i1 true)
  %25 = "llvm.intr.cttz"(%longs) <{is_zero_poison = true}> : (vector<4xi64>) -> vector<4xi64>
  llvm.return
}

// A custom form never changes an op: what it cannot say is printed in the generic form, or refused.

// run: opt | opt
// CHECK: "omp.simd"(%arg0, %arg1, %arg1)
llvm.func @spare_linear_step(%variable: !llvm.ptr, %step: i32) {
  "omp.simd"(%variable, %step, %step) <{linear_var_types = [i32], operandSegmentSizes = array<i32: 0, 0, 1, 2, 0, 0, 0>}> ({
    omp.loop_nest (%i) : i32 = (%step) to (%step) step (%step) {
      omp.yield
    }
  }) : (!llvm.ptr, i32, i32) -> ()
  llvm.return
}

// run: opt --mlir-print-op-generic | opt
// CHECK-UNCHANGED
module attributes {omp.declare_target = #omp.declaretarget<capture_clause = (link)>} {
  llvm.func @tiles(%arg0: i32) {
    omp.simd {
      omp.loop_nest (%arg1, %arg2) : i32 = (%arg0, %arg0) to (%arg0, %arg0) inclusive step (%arg0, %arg0) collapse(2) tiles(4, 8) {
        omp.yield
      }
    }
    llvm.return
  }
}

// -----
// run: opt
llvm.func @chunks(%one: i32) {
  // expected-error @+1 {{has a chunk size, which its schedule does not take}}
  omp.wsloop schedule(runtime = %one : i32) {
    omp.loop_nest (%counter) : i32 = (%one) to (%one) step (%one) {
      omp.yield
    }
  }
  llvm.return
}

// -----
// run: opt
omp.private {type = private} @copy : i32
llvm.func @mistyped(%variable: !llvm.ptr) {
  // expected-error @+1 {{has an argument of type 'i64' for its copy of a '!llvm.ptr'}}
  "omp.single"(%variable) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, private_syms = [@copy]}> ({
  ^start(%copy: i64):
    omp.terminator
  }) : (!llvm.ptr) -> ()
  llvm.return
}

// -----
// run: opt
llvm.func @stepless(%one: i32, %variable: !llvm.ptr) {
  // expected-error @+1 {{needs a step for each 'linear' variable (0 and 1)}}
  "omp.simd"(%variable) <{linear_var_types = [i32], operandSegmentSizes = array<i32: 0, 0, 1, 0, 0, 0, 0>}> ({
    omp.loop_nest (%counter) : i32 = (%one) to (%one) step (%one) {
      omp.yield
    }
  }) : (!llvm.ptr) -> ()
  llvm.return
}

// run: opt
// CHECK-UNCHANGED
// Small examples of the ops that chance seldom makes valid. `specs.rs` varies their fields.
func.func @scalars(%arg0: index, %arg1: f32) {
  %0 = arith.index_cast %arg0 : index to i32
  %1 = arith.index_castui %arg0 : index to i32
  %2 = arith.cmpf olt, %arg1, %arg1 : f32
  %f = constant @scalars : (index, f32) -> ()
  return
}

// -----
// run: opt
// CHECK-UNCHANGED
memref.global "private" @table : memref<4xi32> = uninitialized
func.func @memory(%arg0: index) {
  %0 = memref.get_global @table : memref<4xi32>
  %1 = memref.load %0[%arg0] : memref<4xi32>
  memref.store %1, %0[%arg0] : memref<4xi32>
  return
}

// -----
// run: opt
// CHECK-UNCHANGED
omp.declare_reduction @sum : i32 init {
^bb0(%arg0: i32):
  omp.yield(%arg0 : i32)
} combiner {
^bb0(%arg0: i32, %arg1: i32):
  omp.yield(%arg1 : i32)
}

// -----
// run: opt
// CHECK-UNCHANGED
llvm.func @loops(%arg0: i32) {
  omp.wsloop {
    omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
      omp.yield
    }
  }
  omp.simd {
    omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
      omp.yield
    }
  }
  llvm.return
}

// -----
// run: opt
// CHECK-UNCHANGED
llvm.func @atomics(%arg0: !llvm.ptr, %arg1: !llvm.ptr) {
  omp.atomic.update %arg0 : !llvm.ptr {
  ^bb0(%arg2: i32):
    omp.yield(%arg2 : i32)
  }
  omp.atomic.capture {
    omp.atomic.update %arg0 : !llvm.ptr {
    ^bb0(%arg2: i32):
      omp.yield(%arg2 : i32)
    }
    omp.atomic.read %arg1 = %arg0 : !llvm.ptr, !llvm.ptr, i32
  }
  llvm.return
}

// -----
// run: opt
// CHECK-UNCHANGED
llvm.func @blocks() {
  omp.sections {
    omp.section {
      omp.terminator
    }
    omp.terminator
  }
  omp.single {
    omp.terminator
  }
  omp.task {
    omp.terminator
  }
  llvm.return
}

// -----
// run: opt
// CHECK: llvm.call @f() : () -> ()
// CHECK-NEXT: llvm.call @f() : () -> ()
llvm.func @f() {
  llvm.call @f() {op_bundle_tags = []} : () -> ()
  llvm.call @f() [] : () -> ()
  llvm.return
}

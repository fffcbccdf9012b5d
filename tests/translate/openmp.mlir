// run: translate --run
// A construct splits its block, and the phis after it still get their values: in a loop, and
// from a switch with repeated edges.
// CHECK: 21 40
llvm.mlir.global private constant @format("%d %d\0A\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @main() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %seven = llvm.mlir.constant(7 : i32) : i32
  %forty = llvm.mlir.constant(40 : i32) : i32
  %cell = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %zero, %cell : i32, !llvm.ptr
  llvm.br ^round(%zero : i32)
^round(%step: i32):
  omp.parallel num_threads(%seven : i32) {
    %old = llvm.atomicrmw add %cell, %step monotonic : !llvm.ptr, i32
    omp.terminator
  }
  %next = llvm.add %step, %one : i32
  omp.critical {
    omp.terminator
  }
  llvm.switch %next : i32, ^round(%next : i32) [3: ^done(%forty : i32), 4: ^done(%seven : i32)]
^done(%reason: i32):
  %total = llvm.load %cell : !llvm.ptr -> i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  llvm.call @printf(%format, %total, %reason) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32) -> i32
  llvm.return
}

// -----
// run: translate
llvm.func @allocates(%variable: !llvm.ptr) {
  // expected-error @+1 {{has the clause 'allocate', which cannot be translated}}
  omp.parallel allocate(%variable : !llvm.ptr -> %variable : !llvm.ptr) {
    omp.terminator
  }
  llvm.return
}

// -----
// run: translate
llvm.func @escapes() {
  omp.master {
    // expected-error @+1 {{cannot leave an OpenMP construct}}
    llvm.return
  }
  llvm.return
}

// -----
// run: translate
llvm.func @repeats(%condition: i1) {
  // expected-error @+1 {{the 'if' clause appears twice}}
  omp.task if(%condition) untied if(%condition) {
    omp.terminator
  }
  llvm.return
}

// -----
// run: translate
omp.private {type = private} @copy : i32
llvm.func @has_a_spare_argument(%variable: !llvm.ptr) {
  // expected-error @+1 {{needs 1 argument(s) in its region}}
  "omp.single"(%variable) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, private_syms = [@copy]}> ({
  ^start(%copy: !llvm.ptr, %spare: i32):
    omp.terminator
  }) : (!llvm.ptr) -> ()
  llvm.return
}

// -----
// run: translate
llvm.func @offloads() {
  // expected-error @+1 {{omp.target}}
  omp.target {
    omp.terminator
  }
  llvm.return
}

// -----
// run: translate
// expected-error @+1 {{is for an OpenMP device, but only host code can be translated}}
module attributes {omp.is_target_device = true} {
}

// -----
// run: translate
llvm.func @does_not_wait() {
  // expected-error @+1 {{has the clause 'nowait', which cannot be translated}}
  omp.taskwait nowait
  llvm.return
}

// -----
// run: translate
llvm.func @tiles(%one: i32) {
  omp.wsloop {
    // expected-error @+1 {{has the clause 'tiles', which cannot be translated}}
    omp.loop_nest (%counter) : i32 = (%one) to (%one) step (%one) tiles(4) {
      omp.yield
    }
  }
  llvm.return
}

// Each case is run by every thread of a team. Its first line says how much it adds to `@sum` and to
// `%shared` together, with 1, 2 and 7 threads. `constructs.rs` has the values that it may use.

// a nested team: 1 4 49
omp.parallel {
  llvm.call @add(%c1) : (i32) -> ()
  omp.terminator
}

// num_threads and proc_bind: 3 6 21
omp.parallel num_threads(%c3 : i32) proc_bind(close) {
  llvm.call @add_by_thread(%c1) : (i32) -> ()
  omp.terminator
}

// a false if: 1 2 7
omp.parallel if(%no) num_threads(%c3 : i32) {
  llvm.call @add(%c1) : (i32) -> ()
  omp.terminator
}

// copies for a team: 18 36 126
omp.parallel if(%yes) num_threads(%c2 : i32) private(@fresh %five -> %a, @copied %five -> %b : !llvm.ptr, !llvm.ptr) {
  llvm.call @add_content(%a) : (!llvm.ptr) -> ()
  llvm.call @increase(%b, %c1) : (!llvm.ptr, i32) -> ()
  omp.terminator
}

// a reduction of a team: 6 12 42
omp.parallel num_threads(%c3 : i32) reduction(@plus %shared -> %part : !llvm.ptr) {
  llvm.call @increase(%part, %c2) : (!llvm.ptr, i32) -> ()
  omp.terminator
}

// master: 1 1 1
omp.master {
  llvm.call @add(%c1) : (i32) -> ()
  llvm.call @add_by_thread(%c9) : (i32) -> ()
  omp.terminator
}

// masked: 0 9 9
omp.masked filter(%c1 : i32) {
  llvm.call @add_by_thread(%c9) : (i32) -> ()
  omp.terminator
}

// single with copies: 8 8 8
omp.single nowait private(@fresh %five -> %a, @copied %five -> %b : !llvm.ptr, !llvm.ptr) {
  llvm.call @add_content(%a) : (!llvm.ptr) -> ()
  omp.terminator
}

// copyprivate: 4 8 28
llvm.store %c0, %mine : i32, !llvm.ptr
omp.single copyprivate(%mine -> @assign : !llvm.ptr) {
  llvm.call @increase(%mine, %c4) : (!llvm.ptr, i32) -> ()
  omp.terminator
}
llvm.call @add_content(%mine) : (!llvm.ptr) -> ()

// sections: 5 5 5
omp.sections nowait {
  omp.section {
    llvm.call @add(%c1) : (i32) -> ()
    omp.terminator
  }
  omp.section {
    llvm.call @add(%c4) : (i32) -> ()
    omp.terminator
  }
  omp.terminator
}

// sections with copies: 8 13 38
omp.sections private(@copied %five -> %b : !llvm.ptr) reduction(@plus %shared -> %part : !llvm.ptr) {
  omp.section {
  ^section(%copy: !llvm.ptr, %partial: !llvm.ptr):
    llvm.call @increase(%copy, %c1) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  omp.section {
  ^section(%copy: !llvm.ptr, %partial: !llvm.ptr):
    llvm.call @increase(%partial, %c2) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  omp.terminator
}

// critical: 2 4 14
omp.critical {
  llvm.call @increase(%shared, %c2) : (!llvm.ptr, i32) -> ()
  omp.terminator
}

// a named lock: 3 6 21
omp.critical(@lock) {
  llvm.call @increase(%shared, %c3) : (!llvm.ptr, i32) -> ()
  omp.terminator
}

// barrier and flush: 4 4 4
omp.master {
  llvm.call @step(%next, %c0) : (!llvm.ptr, i32) -> ()
  llvm.call @step(%next, %c1) : (!llvm.ptr, i32) -> ()
  omp.terminator
}
omp.flush(%next : !llvm.ptr)
omp.barrier
omp.single nowait {
  llvm.call @step(%next, %c2) : (!llvm.ptr, i32) -> ()
  llvm.call @step(%next, %c3) : (!llvm.ptr, i32) -> ()
  omp.terminator
}
omp.barrier

// threadprivate: 0 1 21
omp.masked filter(%thread : i32) {
  %own = llvm.mlir.addressof @own : !llvm.ptr
  %copy = omp.threadprivate %own : !llvm.ptr -> !llvm.ptr
  llvm.store %thread, %copy : i32, !llvm.ptr
  omp.terminator
}
omp.barrier
omp.critical {
  %own = llvm.mlir.addressof @own : !llvm.ptr
  %copy = omp.threadprivate %own : !llvm.ptr -> !llvm.ptr
  llvm.call @add_content(%copy) : (!llvm.ptr) -> ()
  omp.terminator
}

// a static schedule deals out blocks: 0 26 135
omp.wsloop schedule(static) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add_by_thread(%i) : (i32) -> ()
    omp.yield
  }
}

// static chunks go round the team: 0 18 94
omp.wsloop nowait schedule(static = %c2 : i32) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add_by_thread(%i) : (i32) -> ()
    omp.yield
  }
}

// the schedule dynamic: 36 36 36
omp.wsloop schedule(dynamic) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// the schedule dynamic in chunks of 2, monotonic: 36 36 36
omp.wsloop schedule(dynamic = %c2 : i32, monotonic) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// the schedule dynamic in chunks of 4, nonmonotonic: 36 36 36
omp.wsloop schedule(dynamic = %c4 : i32, nonmonotonic) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// the schedule guided in chunks of 2: 36 36 36
omp.wsloop schedule(guided = %c2 : i32) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// the schedule guided, simd: 36 36 36
omp.wsloop schedule(guided, simd) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// the schedule runtime: 36 36 36
omp.wsloop schedule(runtime) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// the schedule runtime, monotonic, simd: 36 36 36
omp.wsloop schedule(runtime, monotonic, simd) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// the schedule auto: 36 36 36
omp.wsloop schedule(auto) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// an inclusive bound: 45 45 45
omp.wsloop order(reproducible:concurrent) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) inclusive step (%c1) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// a negative step: 24 24 24
omp.wsloop {
  omp.loop_nest (%i) : i32 = (%c9) to (%c1) step (%minus2) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// a negative step to an inclusive bound: 25 25 25
omp.wsloop schedule(dynamic) {
  omp.loop_nest (%i) : i32 = (%c9) to (%c1) inclusive step (%minus2) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// empty loops: 0 0 0
omp.wsloop {
  omp.loop_nest (%i) : i32 = (%c4) to (%c4) step (%c1) {
    llvm.call @add(%c1) : (i32) -> ()
    omp.yield
  }
}
omp.wsloop schedule(static = %c2 : i32) {
  omp.loop_nest (%i) : i32 = (%c4) to (%c3) inclusive step (%c1) {
    llvm.call @add(%c1) : (i32) -> ()
    omp.yield
  }
}
omp.wsloop schedule(guided) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%minus2) {
    llvm.call @add(%c1) : (i32) -> ()
    omp.yield
  }
}

// collapse: 36 36 36
omp.wsloop {
  omp.loop_nest (%i, %j) : i32 = (%c1, %c4) to (%c4, %c0) step (%c1, %minus2) collapse(2) {
    %product = llvm.mul %i, %j : i32
    llvm.call @add(%product) : (i32) -> ()
    omp.yield
  }
}

// a static ordered loop: 4 4 4
omp.wsloop ordered(0) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c4) step (%c1) {
    omp.ordered.region {
      llvm.call @step(%next, %i) : (!llvm.ptr, i32) -> ()
      omp.terminator
    }
    omp.yield
  }
}

// a dynamic ordered loop: 4 4 4
omp.wsloop ordered(0) schedule(dynamic) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c4) step (%c1) {
    omp.ordered.region {
      llvm.call @step(%next, %i) : (!llvm.ptr, i32) -> ()
      omp.terminator
    }
    omp.yield
  }
}

// copies for a loop: 68 73 98
omp.wsloop private(@fresh %five -> %a, @copied %five -> %b : !llvm.ptr, !llvm.ptr) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add_content(%a) : (!llvm.ptr) -> ()
    llvm.call @increase(%b, %i) : (!llvm.ptr, i32) -> ()
    omp.yield
  }
}

// a reduction by value: 36 36 36
omp.wsloop nowait reduction(@plus %shared -> %part : !llvm.ptr) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @increase(%part, %i) : (!llvm.ptr, i32) -> ()
    omp.yield
  }
}

// a reduction by reference: 136 236 736
omp.wsloop reduction(byref @plus_in_place %shared -> %part : !llvm.ptr) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @increase(%part, %i) : (!llvm.ptr, i32) -> ()
    omp.yield
  }
}

// linear: 90 90 90
omp.single {
  llvm.store %c0, %next : i32, !llvm.ptr
  omp.terminator
}
omp.wsloop linear(%next = %c2 : !llvm.ptr) schedule(dynamic) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add_content(%next) : (!llvm.ptr) -> ()
    llvm.call @increase(%next, %c2) : (!llvm.ptr, i32) -> ()
    omp.yield
  }
} {linear_var_types = [i32]}
omp.single {
  llvm.call @add_content(%next) : (!llvm.ptr) -> ()
  omp.terminator
}

// simd: 36 72 252
omp.simd aligned(%five : !llvm.ptr -> 4 : i64) nontemporal(%five : !llvm.ptr) safelen(4) simdlen(2) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add(%i) : (i32) -> ()
    omp.yield
  }
}

// simd with copies: 68 68 68
omp.single {
  omp.simd if(%no) private(@fresh %five -> %a, @copied %five -> %b : !llvm.ptr, !llvm.ptr) reduction(@plus %shared -> %part : !llvm.ptr) {
    omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
      llvm.call @add_content(%a) : (!llvm.ptr) -> ()
      llvm.call @increase(%part, %i) : (!llvm.ptr, i32) -> ()
      omp.yield
    }
  }
  omp.terminator
}

// a linear variable of simd: 108 216 756
llvm.store %c0, %mine : i32, !llvm.ptr
omp.simd linear(%mine = %c3 : !llvm.ptr) {
  omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
    llvm.call @add_content(%mine) : (!llvm.ptr) -> ()
    omp.yield
  }
} {linear_var_types = [i32]}

// a shared simd loop: 36 36 36
omp.wsloop reduction(@plus %shared -> %part : !llvm.ptr) {
  omp.simd reduction(@plus %part -> %lane : !llvm.ptr) {
    omp.loop_nest (%i) : i32 = (%c0) to (%c9) step (%c1) {
      llvm.call @increase(%lane, %i) : (!llvm.ptr, i32) -> ()
      omp.yield
    }
  } {omp.composite}
} {omp.composite}

// an atomic addition: 2 4 14
omp.atomic.update hint(uncontended) memory_order(release) %shared : !llvm.ptr {
^update(%old: i32):
  %new = llvm.add %c2, %old : i32
  omp.yield(%new : i32)
}

// an atomic update of several steps: 3 6 21
omp.atomic.update memory_order(relaxed) %shared : !llvm.ptr {
^update(%old: i32):
  %more = llvm.add %old, %c4 : i32
  %new = llvm.sub %more, %c1 : i32
  omp.yield(%new : i32)
}

// an atomic write and read: 4 8 28
omp.atomic.write %next = %c4 memory_order(seq_cst) : !llvm.ptr, i32
omp.atomic.read %mine = %next memory_order(acquire) : !llvm.ptr, !llvm.ptr, i32
llvm.call @add_content(%mine) : (!llvm.ptr) -> ()

// capturing the old value: 0 1 21
omp.barrier
omp.single {
  llvm.store %c0, %next : i32, !llvm.ptr
  omp.terminator
}
omp.atomic.capture memory_order(acq_rel) {
  omp.atomic.read %mine = %next : !llvm.ptr, !llvm.ptr, i32
  omp.atomic.update %next : !llvm.ptr {
  ^update(%old: i32):
    %new = llvm.add %old, %c1 : i32
    omp.yield(%new : i32)
  }
}
llvm.call @add_content(%mine) : (!llvm.ptr) -> ()

// capturing the new value: 1 3 28
omp.barrier
omp.single {
  llvm.store %c0, %next : i32, !llvm.ptr
  omp.terminator
}
omp.atomic.capture {
  omp.atomic.update %next : !llvm.ptr {
  ^update(%old: i32):
    %new = llvm.add %old, %c1 : i32
    omp.yield(%new : i32)
  }
  omp.atomic.read %mine = %next : !llvm.ptr, !llvm.ptr, i32
}
llvm.call @add_content(%mine) : (!llvm.ptr) -> ()

// an atomic exchange: 0 9 54
omp.barrier
omp.single {
  llvm.store %c0, %next : i32, !llvm.ptr
  omp.terminator
}
omp.atomic.capture {
  omp.atomic.read %mine = %next : !llvm.ptr, !llvm.ptr, i32
  omp.atomic.write %next = %c9 : !llvm.ptr, i32
}
llvm.call @add_content(%mine) : (!llvm.ptr) -> ()

// a task with copies: 9 18 63
omp.task mergeable priority(%c1 : i32) untied private(@fresh %five -> %a, @copied %five -> %b : !llvm.ptr, !llvm.ptr) {
  omp.taskyield
  llvm.call @add_content(%a) : (!llvm.ptr) -> ()
  llvm.call @increase(%b, %c1) : (!llvm.ptr, i32) -> ()
  omp.terminator
}

// final: 1 2 7
omp.task final(%yes) {
  %is_final = llvm.call @omp_in_final() : () -> i32
  llvm.call @add(%is_final) : (i32) -> ()
  omp.terminator
}
omp.task final(%no) {
  %is_final = llvm.call @omp_in_final() : () -> i32
  llvm.call @add(%is_final) : (i32) -> ()
  omp.terminator
}

// a task that runs at once: 4 4 4
omp.single {
  llvm.call @step(%next, %c0) : (!llvm.ptr, i32) -> ()
  omp.task if(%no) untied {
    omp.task {
      llvm.call @step(%next, %c1) : (!llvm.ptr, i32) -> ()
      omp.terminator
    }
    omp.taskwait
    llvm.call @step(%next, %c2) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  llvm.call @step(%next, %c3) : (!llvm.ptr, i32) -> ()
  omp.terminator
}

// taskgroup: 4 4 4
omp.single {
  llvm.call @step(%next, %c0) : (!llvm.ptr, i32) -> ()
  omp.taskgroup {
    omp.task {
      llvm.call @step(%next, %c1) : (!llvm.ptr, i32) -> ()
      omp.task {
        llvm.call @step(%next, %c2) : (!llvm.ptr, i32) -> ()
        omp.terminator
      }
      omp.terminator
    }
    omp.terminator
  }
  llvm.call @step(%next, %c3) : (!llvm.ptr, i32) -> ()
  omp.terminator
}

// dependences: 4 4 4
omp.single {
  omp.task depend(taskdependout -> %next : !llvm.ptr) {
    llvm.call @step(%next, %c0) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  omp.task depend(taskdependin -> %next : !llvm.ptr) {
    llvm.call @step(%next, %c1) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  omp.task if(%no) depend(taskdependinout -> %next : !llvm.ptr) {
    llvm.call @step(%next, %c2) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  omp.task depend(taskdependinoutset -> %next : !llvm.ptr) {
    llvm.call @step(%next, %c3) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  omp.terminator
}

// mutually exclusive tasks: 3 3 3
omp.single {
  omp.task depend(taskdependmutexinoutset -> %next : !llvm.ptr) {
    llvm.call @increase(%shared, %c1) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  omp.task depend(taskdependmutexinoutset -> %next : !llvm.ptr) {
    llvm.call @increase(%shared, %c2) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  omp.terminator
}

// waiting for a dependence: 4 4 4
omp.single {
  omp.task depend(taskdependout -> %next : !llvm.ptr) {
    llvm.call @step(%next, %c0) : (!llvm.ptr, i32) -> ()
    llvm.call @step(%next, %c1) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  omp.taskwait depend(taskdependin -> %next : !llvm.ptr)
  llvm.call @step(%next, %c2) : (!llvm.ptr, i32) -> ()
  llvm.call @step(%next, %c3) : (!llvm.ptr, i32) -> ()
  omp.terminator
}

// detach: 4 4 4
omp.single {
  omp.task detach(%event : !llvm.ptr) depend(taskdependout -> %next : !llvm.ptr) {
    llvm.call @step(%next, %c0) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  omp.task depend(taskdependin -> %next : !llvm.ptr) {
    llvm.call @step(%next, %c1) : (!llvm.ptr, i32) -> ()
    llvm.call @step(%next, %c2) : (!llvm.ptr, i32) -> ()
    llvm.call @step(%next, %c3) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  %handle = llvm.load %event : !llvm.ptr -> i64
  llvm.call @omp_fulfill_event(%handle) : (i64) -> ()
  omp.taskwait
  omp.terminator
}

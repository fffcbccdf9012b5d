// Ops whose parts disagree, which only the generic form or a nested op can show.

// run: opt
llvm.func @list_without_successor(%address: !llvm.ptr) {
  // expected-error @+1 {{has 0 successor(s) in 'destinations', but 1 list(s) of operands for them}}
  "llvm.indirectbr"(%address) <{indbr_operand_segments = array<i32: 0>}> : (!llvm.ptr) -> ()
}

// -----

// run: opt
llvm.func @successor_without_list(%address: !llvm.ptr) {
  // expected-error @+1 {{has 1 successor(s) in 'destinations', but 0 list(s) of operands for them}}
  "llvm.indirectbr"(%address)[^end] <{indbr_operand_segments = array<i32>}> : (!llvm.ptr) -> ()
^end:
  llvm.return
}

// -----

// run: opt
omp.private {type = private} @copy : i32
llvm.func @section_with_another_type(%variable: !llvm.ptr) {
  omp.sections private(@copy %variable -> %outer : !llvm.ptr) {
    // expected-error @+1 {{has an argument of type 'i64' for its copy of a '!llvm.ptr'}}
    omp.section {
    ^bb0(%inner: i64):
      omp.terminator
    }
    omp.terminator
  }
  llvm.return
}

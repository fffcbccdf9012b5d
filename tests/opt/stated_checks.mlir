// What the shipped specs state with `require`, `refers to`, families and defaults.

// run: opt
llvm.func @f(%value: i32) {
  // expected-error @+1 {{has operand bundles, but no tags}}
  "llvm.call_intrinsic"(%value) <{intrin = "llvm.x", op_bundle_sizes = array<i32: 1>, operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()
  llvm.return
}

// -----

// run: opt
llvm.func @f() {
  // expected-error @+1 {{needs one tag for each operand bundle (0 and 1)}}
  llvm.call_intrinsic "llvm.x"() {op_bundle_tags = ["cold"]} : () -> ()
  llvm.return
}

// -----

// run: opt
llvm.func @f() {
  llvm.return
}
// expected-error @+1 {{'missing' does not reference a valid global}}
llvm.mlir.global_ctors ctors = [@f, @f], priorities = [1 : i32, 2 : i32], data = [#llvm.zero, @missing]

// -----

// run: opt
// expected-error @+1 {{with 'appending' linkage, the type must be an array}}
llvm.mlir.global appending @g() : i32

// -----

// run: opt
llvm.func @f() {
  // expected-error @+1 {{must be directly inside a module}}
  llvm.linker_options ["-lm"]
  llvm.return
}

// -----

// run: opt
llvm.func @f(%variable: !llvm.ptr) {
  // expected-error @+1 {{'f' does not reference a valid 'omp.declare_reduction'}}
  omp.parallel reduction(@f %variable -> %copy : !llvm.ptr) {
    omp.terminator
  }
  llvm.return
}

// -----

// run: opt
llvm.func @f(%variable: !llvm.ptr) {
  // expected-error @+1 {{needs both 'depend' variables and kinds, or neither}}
  "omp.taskwait"(%variable) : (!llvm.ptr) -> ()
  llvm.return
}

// -----

// run: opt --mlir-print-op-generic
// CHECK: <{pred = #index<cmp_predicate slt>}>
// CHECK-NEXT: <{pred = #index<cmp_predicate slt>}>
func.func @f(%x: index) {
  %short = index.cmp slt(%x, %x)
  %full = index.cmp #index<cmp_predicate slt>(%x, %x)
  return
}

// -----

// run: opt --mlir-print-op-generic
// CHECK: <{locationExpr = #llvm.di_expression<>, varInfo = #di_local_variable}>
#variable = #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "/">>
llvm.func @f(%address: !llvm.ptr) {
  "llvm.intr.dbg.declare"(%address) <{varInfo = #variable}> : (!llvm.ptr) -> ()
  llvm.return
}

// Every field is printed, and an alias comes after those that it uses. A list adds no depth.
// run: opt --mlir-print-op-generic | opt
// CHECK-UNCHANGED
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "real", sizeInBits = 32, encoding = DW_ATE_float>
#di_file = #llvm.di_file<"grid.f90" in "/source">
#di_null_type = #llvm.di_null_type
#di_string_type = #llvm.di_string_type<tag = DW_TAG_string_type, name = "", stringLengthExp = <[DW_OP_push_object_address, DW_OP_plus_uconst(8)]>, encoding = DW_ATE_ASCII>
#di_compile_unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_Fortran95, file = #di_file, producer = "hand", isOptimized = false, emissionKind = Full, nameTableKind = None, splitDebugFilename = "grid.dwo">
#di_composite_type = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #di_basic_type, flags = Public, rank = <[DW_OP_lit2]>, elements = #llvm.di_subrange<count = 4 : i64, lowerBound = -1 : i64>>
#di_subroutine_type = #llvm.di_subroutine_type<callingConvention = DW_CC_program, types = #di_null_type, #di_string_type>
#di_subprogram = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #di_compile_unit, name = "grid", subprogramFlags = "Definition|MainSubprogram", type = #di_subroutine_type, retainedNodes = #di_composite_type, #di_string_type, annotations = #llvm.di_annotation<name = "key", value = "value">>
#di_label = #llvm.di_label<scope = #di_subprogram, name = "10", file = #di_file, line = 4>
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "x", arg = 1, flags = "Artificial|ObjectPointer">
module {
  llvm.func @grid(%arg0: !llvm.ptr, %arg1: i8) {
    llvm.intr.dbg.declare #di_local_variable = %arg0 : !llvm.ptr
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_LLVM_convert(8, DW_ATE_signed), DW_OP_LLVM_fragment(0, 8)]> = %arg1 : i8
    llvm.intr.dbg.label #di_label
    llvm.return
  }
}

// -----
// run: opt
// expected-error @+1 {{did you mean 'DW_TAG_member'}}
#member = #llvm.di_derived_type<tag = DW_TAG_membre>

// -----
// run: opt
// expected-error @+1 {{must be a debug-info type}}
#pointer = #llvm.di_derived_type<baseType = #llvm.di_file<"a" in "b">>

// -----
// run: opt
#subprogram = #llvm.di_subprogram<name = "again">
llvm.func @again() {
  // expected-error @+1 {{needs a location, since it could be inlined}}
  llvm.call @again() : () -> () loc(unknown)
  llvm.return
} loc(fused<#subprogram>["a.c":1:1])

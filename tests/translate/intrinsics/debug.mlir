// run: translate
// These three become records rather than calls.
#file = #llvm.di_file<"count.c" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#count = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "count", file = #file, subprogramFlags = Definition>
llvm.func @count(%slot: !llvm.ptr, %step: i32) {
  // CHECK: #dbg_declare(ptr %0,
  llvm.intr.dbg.declare #llvm.di_local_variable<scope = #count, name = "total"> = %slot : !llvm.ptr
  // CHECK-NEXT: #dbg_value(i32 %1,
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #count, name = "step"> = %step : i32
  // CHECK-NEXT: #dbg_label(
  llvm.intr.dbg.label #llvm.di_label<scope = #count, name = "done", file = #file, line = 4>
  llvm.return
} loc(fused<#count>["count.c":1:1])

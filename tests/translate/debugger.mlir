// A debugger finds lines, inlined calls, parameters, globals and the fields of a recursive type.
// run: translate | gdb break list.c:21; run; backtrace; print *node; print node->next->value; up; print head.value; print total;
// CHECK: Breakpoint 1, store (node={{.*}}) at list.c:21
// CHECK: #1 main () at list.c:12
// CHECK: $1 = {value = 7, next = 0x
// CHECK: $2 = 7
// CHECK: $3 = 7
// CHECK: $4 = 35
#file = #llvm.di_file<"list.c" in "/source">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = false, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#link = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64>
#value = #llvm.di_derived_type<tag = DW_TAG_member, name = "value", baseType = #int, sizeInBits = 32>
#next = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #link, sizeInBits = 64, offsetInBits = 64>
#list = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "list", sizeInBits = 128, elements = #value, #next>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #list, sizeInBits = 64>
#main = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "main", file = #file, line = 10, subprogramFlags = Definition, type = <types = #int>>
#store = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "store", file = #file, line = 19, subprogramFlags = Definition, type = <types = #llvm.di_null_type, #pointer>>
#head = #llvm.di_local_variable<scope = #main, name = "head", file = #file, line = 11, type = #list>
#node = #llvm.di_local_variable<scope = #store, name = "node", file = #file, line = 19, arg = 1, type = #pointer>
#total = #llvm.di_global_variable<scope = #unit, name = "total", file = #file, line = 1, type = #int, isDefined = true>
#line11 = loc("list.c":11:1)
#line20 = loc(callsite(fused<#store>["list.c":20:1] at "list.c":12:1))
#line21 = loc(callsite(fused<#store>["list.c":21:1] at "list.c":12:1))

llvm.mlir.global @total(35 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #total, expr = <>>]} : i32

llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %seven = llvm.mlir.constant(7 : i32) : i32
  %total = llvm.mlir.addressof @total : !llvm.ptr
  %head = llvm.alloca %one x !llvm.struct<(i32, ptr)> : (i32) -> !llvm.ptr loc(#line11)
  %node = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr loc(#line11)
  llvm.intr.dbg.declare #head = %head : !llvm.ptr loc(#line11)
  llvm.store %seven, %head : i32, !llvm.ptr loc(#line11)
  %next = llvm.getelementptr %head[8] : (!llvm.ptr) -> !llvm.ptr, i8 loc(#line11)
  llvm.store %head, %next : !llvm.ptr, !llvm.ptr loc(#line11)
  llvm.intr.dbg.declare #node = %node : !llvm.ptr loc(#line20)
  llvm.store %head, %node : !llvm.ptr, !llvm.ptr loc(#line20)
  llvm.store %one, %total : i32, !llvm.ptr loc(#line21)
  llvm.return %one : i32 loc("list.c":13:1)
} loc(fused<#main>["list.c":10:1])

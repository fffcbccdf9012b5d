// Fused locations keep what their parts agree on. Phis and loops have locations too.
// run: translate
#file = #llvm.di_file<"a.c" in "/source">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#outer = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "outer", file = #file, subprogramFlags = Definition>
#inner = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, name = "inner", file = #file, subprogramFlags = Definition>
#block = #llvm.di_lexical_block<scope = #outer, file = #file, line = 2>
#loop = #llvm.loop_annotation<startLoc = loc(fused<#block>["a.c":30:1]), endLoc = loc(fused<#block>["a.c":31:1])>
// CHECK: phi i32 {{.*}}, !dbg
// CHECK-NEXT: #dbg_value(i32 %3, {{.*}}, !DIExpression(DW_OP_consts, 18446744073709551615, DW_OP_plus, DW_OP_stack_value)
// CHECK-NEXT: #dbg_label(
// CHECK-NOT: #dbg_
// CHECK: !DILocation(line: 4, scope:
// CHECK: !DILocation(line: 5, column: 6, scope:
// CHECK: !DILocalVariable(name: "a\22)\0A", scope:
// CHECK: !DILocation(line: 20, column: 2, scope: {{.*}}, inlinedAt:
// CHECK: !DILocation(line: 9, column: 1, scope:
// CHECK: !DILocation(line: 30, column: 1, scope:
// CHECK: !DILocation(line: 31, column: 1, scope:
llvm.func @outer(%a: i32) {
  llvm.br ^loop(%a : i32) loc(fused["a.c":4:1, fused<#block>["a.c":4:2]])
^loop(%b: i32 loc("name"("a.c":5:6))):
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #outer, name = "a\")\n"> #llvm.di_expression<[DW_OP_consts(-1), DW_OP_plus, DW_OP_stack_value]> = %b : i32
  llvm.intr.dbg.label #llvm.di_label<scope = #outer, name = "loop", file = #file, line = 4>
  llvm.intr.dbg.label #llvm.di_label<scope = #outer, name = "nowhere"> loc(unknown)
  llvm.br ^loop(%b : i32) {loop_annotation = #loop} loc(callsite(fused<#inner>["a.c":20:2] at "a.c":9:1))
} loc(fused<#outer>["a.c":1:1])

// -----
// Fortran's nodes, a subprogram that refers to itself, and the flag that Microsoft's tools need.
// run: translate
#file = #llvm.di_file<"a.c" in "/source">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#self = #llvm.di_subprogram<recId = distinct[1]<>, isRecSelf = true>
#module = #llvm.di_module<scope = #unit, name = "grid", file = #file, line = 3, isDecl = true>
#use = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #self, entity = #module>
#main = #llvm.di_subprogram<recId = distinct[1]<>, id = distinct[2]<>, compileUnit = #unit, name = "main", subprogramFlags = "Definition|MainSubprogram", retainedNodes = #use>
#length = #llvm.di_local_variable<scope = #main, name = "length">
#string = #llvm.di_string_type<tag = DW_TAG_string_type, name = "text", stringLength = #length>
#one = #llvm.di_expression<[DW_OP_constu(1)]>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #string, rank = #one, elements = #llvm.di_generic_subrange<count = #length, lowerBound = #one, stride = #one>>
#common = #llvm.di_common_block<scope = #main, name = "shared">
#variable = #llvm.di_global_variable<scope = #common, name = "names", file = #file, line = 5, type = #array>
// CHECK: !DICommonBlock(scope: !3, declaration: null, name: "shared")
// CHECK: !3 = distinct !DISubprogram(name: "main"
// CHECK: distinct !DICompileUnit({{.*}}, globals:
// CHECK: !DIImportedEntity(tag: DW_TAG_imported_module, scope: !3,
// CHECK: !DIModule({{.*}}, line: 3, isDecl: true)
// CHECK: rank: !DIExpression(DW_OP_constu, 1)
// CHECK: !DIStringType(name: "text", stringLength:
// CHECK: !DIGenericSubrange(count:
// CHECK: !"CodeView", i32 1
module attributes {llvm.target_triple = "x86_64-pc-windows-msvc"} {
  llvm.mlir.global @names() {dbg_exprs = [#llvm.di_global_variable_expression<var = #variable>]} : i32
}

// -----
// A record cannot be about another function's variable.
// run: translate
#file = #llvm.di_file<"a.c" in "/source">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#outer = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "outer", file = #file, subprogramFlags = Definition>
#stranger = #llvm.di_local_variable<scope = #llvm.di_subprogram<name = "other">>
llvm.func @outer(%a: i32) {
  // expected-error @+1 {{has its variable in one subprogram, but its location in another}}
  llvm.intr.dbg.value #stranger = %a : i32
  llvm.return
} loc(fused<#outer>["a.c":1:1])

// -----
// Only a function can hold a lexical block.
// run: translate
#file = #llvm.di_file<"a.c" in "/source">
llvm.func @outer() {
  // expected-error @+1 {{the scope of a lexical block is no subprogram or lexical block}}
  llvm.return loc(fused<#llvm.di_lexical_block<scope = #file>>["a.c":1:1])
}

// -----
// A stand-in needs something to stand for.
// run: translate
#file = #llvm.di_file<"a.c" in "/source">
#type = #llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>
#variable = #llvm.di_global_variable<name = "g", file = #file, line = 1, type = #type>
// expected-error @+1 {{is inside nothing with that 'recId'}}
llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #variable>]} : i32

// -----
// A bound that LLVM cannot hold is not dropped.
// run: translate
#file = #llvm.di_file<"a.c" in "/source">
#type = #llvm.di_composite_type<tag = DW_TAG_array_type, elements = #llvm.di_subrange<count = "four">>
#variable = #llvm.di_global_variable<name = "g", file = #file, line = 1, type = #type>
// expected-error @+1 {{an array's bound is no 64-bit integer}}
llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #variable>]} : i32

// -----
// What only LLVM's verifier knows is reported at the function that uses the node.
// run: translate
#file = #llvm.di_file<"a.c" in "/source">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#odd = #llvm.di_basic_type<tag = DW_TAG_member, name = "odd">
#outer = #llvm.di_subprogram<compileUnit = #unit, subprogramFlags = Definition, type = <types = #odd>>
// expected-error @+1 {{invalid tag}}
llvm.func @outer() {
  llvm.return
} loc(fused<#outer>["a.c":1:1])

// -----
// The phi of a forwarding block has the location of the argument that it feeds, even if that is none.
// run: translate
#file = #llvm.di_file<"a.c" in "/source">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", file = #file, subprogramFlags = Definition>
// CHECK: phi i8 [ %2, %3 ]
// CHECK-NOT: !dbg
// CHECK: br label %4, !dbg
llvm.func @f(%c: i1, %a: i8, %b: i8) {
  llvm.cond_br %c, ^join(%a : i8), ^join(%b : i8) loc("a.c":2:1)
^join(%either: i8 loc(unknown)):
  llvm.return
} loc(fused<#f>["a.c":1:1])

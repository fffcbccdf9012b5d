// Text that would end its string and add a global stays text, wherever LLVM assembly is written
// and parsed on the way.
// run: translate
!record = !llvm.struct<"\22\0A@x = global i8 0 ; \5C", (array<2 x i8>, target<"spirv.\22\0A@x = global i8 0 ; \5C">)>
// CHECK: @"g\22\0A@x = global i8 0 ; \\" = external global i8 #0
llvm.mlir.global @"g\22\0A@x = global i8 0 ; \5C"() {target_specific_attrs = [["key", "\22\0A@x = global i8 0 ; \5C\00"]]} : i8
#file = #llvm.di_file<"\22\0A@x = global i8 0 ; \5C\00" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", file = #file, subprogramFlags = Definition,
  annotations = #llvm.di_annotation<name = "\22\0A@x = global i8 0 ; \5C", value = "\00">>
llvm.func @f(%record: !record) {
  // CHECK: extractvalue %"\22\0A@x = global i8 0 ; \\" %0, 0, 1
  %byte = llvm.extractvalue %record[0, 1] : !record
  // CHECK: call void asm "\22\0A@x = global i8 0 ; \\", "~{\22\0A@x = global i8 0 ; \\}"()
  llvm.inline_asm "\22\0A@x = global i8 0 ; \5C", "~{\22\0A@x = global i8 0 ; \5C}" : () -> ()
  llvm.return
} loc(fused<#f>["a.c":1:1])
// CHECK: attributes #0 = { "key"="\22\0A@x = global i8 0 ; \\\00" }
// CHECK: !DIFile(filename: "\22\0A@x = global i8 0 ; \\\00"
// CHECK: !{!"\22\0A@x = global i8 0 ; \\", !"\00"}

// -----
// run: translate
llvm.func @f() {
  // expected-error @+1 {{LLVM has no intrinsic called}}
  llvm.call_intrinsic "llvm.\22\0A@x = global i8 0 ; \5C"() : () -> ()
  llvm.return
}

// -----
// run: translate
// expected-error @+1 {{cannot have a NUL byte in the name}}
llvm.func @f(!llvm.struct<"a\00b", (i8)>)

// -----
// run: translate
// expected-error @+1 {{cannot have a quote or a backslash}}
module attributes {llvm.data_layout = "p1(\22\0A@x = global i8 0 ; \5C):64:64"} {
}

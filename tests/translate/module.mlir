// run: translate
// CHECK: target datalayout = "E-A5-n16:32-i64:32:64-p1:32:32:64:32"
// CHECK: target triple = "m68k-unknown-linux"
// CHECK: module asm "nop"
module attributes {
  dlti.dl_spec = #dlti.dl_spec<
    i64 = dense<[32, 64]> : vector<2xi64>, !llvm.ptr<1> = dense<[32, 32, 64]> : vector<3xi64>, index = 32,
    "dlti.endianness" = "big", "dlti.alloca_memory_space" = 5 : ui32, "dlti.legal_int_widths" = array<i32: 16, 32>>,
  llvm.target_triple = "m68k-unknown-linux", llvm.module_asm = ["nop"], llvm.ident = "a front end",
  llvm.dependent_libraries = ["m"]
} {
  llvm.func @callee()
  llvm.linker_options ["-framework", "Glue"]
  llvm.module_flags [
    #llvm.mlir.module_flag<max, "level", 2 : i32>,
    #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<to = @callee, count = 6>]>
  ]
}
// CHECK: !{!"a front end"}
// CHECK: !{!"m"}
// CHECK: !{i32 7, !"level", i32 2}
// CHECK: !{null, ptr @callee, i64 6}
// CHECK: !{i32 2, !"Debug Info Version", i32 3}
// CHECK: !{!"-framework", !"Glue"}

// -----
// run: translate
// expected-error @below {{the data layout "i64:7" is invalid}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<8> : vector<2xi64>>, llvm.data_layout = "i64:7"} {
}

// -----
// run: translate
llvm.func @kept()
// expected-error @below {{is nested in another module}}
module {
  llvm.func @not_lost()
}

// -----
// run: translate
// expected-error @below {{'func.func' op has no translation to LLVM IR}}
func.func private @not_lowered()

// -----
// run: translate
// expected-error @below {{LLVM's integers have 1 to 8388608 bits, not 8388609}}
llvm.func @too_wide(i8388609)

// -----
// run: translate
// expected-error @below {{LLVM's address spaces end at 16777215}}
llvm.func @too_far(!llvm.ptr<16777216>)

// -----
// run: translate
// expected-error @below {{contains itself}}
llvm.func @endless(!llvm.struct<"endless", (i8, struct<"endless">)>)

// -----
// run: translate
// expected-error @below {{the target type "aarch64.svcount" takes no parameters}}
llvm.func @parameterised(!llvm.target<"aarch64.svcount", 4>)

// -----
// run: translate
// expected-error @below {{which no LLVM function can have}}
llvm.func @takes_label(!llvm.label)

// -----
// run: translate
// expected-error @below {{cannot make a variable of type 'x86_amx'}}
llvm.mlir.global internal @tile() : !llvm.x86_amx

// run: translate --run
// expected-error @below {{it defines no function '@main'}}
module {
  llvm.func @main() -> i32
}

// -----
// run: translate --run
// expected-error @below {{cannot be run with the type 'void (float)'}}
llvm.func @main(%x: f32) {
  llvm.return
}

// -----
// run: translate --run
llvm.func @unused()
// expected-error @below {{neither the module nor the C library defines '@nowhere'}}
llvm.func @nowhere()
llvm.func @main() {
  llvm.call @nowhere() : () -> ()
  llvm.return
}

// -----
// run: translate --run
llvm.func @main() {
  llvm.inline_asm has_side_effects "nop", "" : () -> ()
  // expected-error @below {{has assembly that LLVM refuses}}
  llvm.inline_asm has_side_effects "frobnicate", "" : () -> ()
  llvm.return
}

// -----
// run: translate --emit=obj
// expected-error @below {{code can be generated only for the host}}
module attributes {llvm.target_triple = "avr-unknown-unknown"} {
}

// -----
// run: translate --emit=obj
// expected-error @below {{has a data layout whose pointer size or byte order is not that of}}
module attributes {llvm.data_layout = "e-p:16:16"} {
}

// -----
// run: translate --emit=obj
llvm.func @no_such_register(%x: i32) {
  // expected-error @below {{cannot be compiled by LLVM}}
  llvm.inline_asm has_side_effects "nop", "{nowhere}" %x : (i32) -> ()
  llvm.return
}

// -----
// run: translate --run
llvm.func @choose() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// expected-error @below {{LLVM's JIT has no ifuncs}}
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @choose

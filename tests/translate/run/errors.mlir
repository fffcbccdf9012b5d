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

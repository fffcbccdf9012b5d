// run: opt --allow-unregistered-dialect
// CHECK-UNCHANGED
module attributes {llvm.data_layout = "E-m:o-p:32:32-pu7(fat):160:256:256:32-i8:8:32-a:0:32-v96:128-Fn8-n8:32-ni:7:8-S64-A5"} {
}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{in "q", the letter is unknown}}
module attributes {llvm.data_layout = "e-q"} {
}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{in "", the letter is unknown}}
module attributes {llvm.data_layout = "e-"} {
}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{the alignment 24 is not a power of two}}
module attributes {llvm.data_layout = "p:64:24"} {
}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{the preferred alignment is below}}
module attributes {llvm.data_layout = "f64:64:32"} {
}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{the index cannot be wider}}
module attributes {llvm.data_layout = "p:32:32:32:64"} {
}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{i8 must be aligned to 8 bits}}
module attributes {llvm.data_layout = "i8:16"} {
}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{"0" is not a number from 1}}
module attributes {llvm.data_layout = "ni:0"} {
}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{expected an alignment}}
module attributes {llvm.data_layout = "i32"} {
}

// -----
// run: opt --allow-unregistered-dialect
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
// expected-error @+1 {{but an enclosing one has "big"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}
}

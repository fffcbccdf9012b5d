//! Translates the LLVM dialect to LLVM IR.

//! What stands for what in the dialect and in LLVM. Export and import both read it from here.

pub mod attributes;
pub mod enums;
pub mod loops;
pub mod names;
pub mod opcodes;

//! The shipped dialects. Each module holds what is generated from `opdefs/`, and its hooks.

pub mod builtin;
#[cfg(feature = "dlti")]
pub mod dlti;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "llvm")]
pub mod llvm;

use crate::definition::DialectInfo;

/// Every dialect that this build has, apart from `builtin`, which every context knows.
pub static SHIPPED: &[&DialectInfo] = &[
    #[cfg(feature = "dlti")]
    &dlti::DIALECT,
    #[cfg(feature = "func")]
    &func::DIALECT,
    #[cfg(feature = "llvm")]
    &llvm::DIALECT,
];

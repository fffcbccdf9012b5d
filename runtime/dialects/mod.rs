//! The shipped dialects. Each module holds what is generated from `opdefs/`, and its hooks.

#[cfg(feature = "arith")]
pub mod arith;
pub mod builtin;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "dlti")]
pub mod dlti;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "omp")]
pub mod omp;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(any(feature = "cf", feature = "llvm"))]
mod switch;

use crate::definition::DialectInfo;

/// Every dialect that this build has, apart from `builtin`, which every context knows.
pub static SHIPPED: &[&DialectInfo] = &[
    #[cfg(feature = "arith")]
    &arith::DIALECT,
    #[cfg(feature = "cf")]
    &cf::DIALECT,
    #[cfg(feature = "index")]
    &index::DIALECT,
    #[cfg(feature = "memref")]
    &memref::DIALECT,
    #[cfg(feature = "scf")]
    &scf::DIALECT,
    #[cfg(feature = "dlti")]
    &dlti::DIALECT,
    #[cfg(feature = "func")]
    &func::DIALECT,
    #[cfg(feature = "llvm")]
    &llvm::DIALECT,
    #[cfg(feature = "omp")]
    &omp::DIALECT,
];

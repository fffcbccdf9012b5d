//! An MLIR-compatible IR whose dialects are declared in `.ops` files.
//!
//! ```
//! use std::sync::Arc;
//! use opforge::{Context, PrintOptions, Source};
//!
//! let context = Arc::new(Context::new(opforge::dialects::SHIPPED));
//! let source = Source::new("example.mlir", "llvm.func @exit(i32)");
//! let module = opforge::parse(&context, source)?;
//! opforge::verify(&module)?;
//! let text = opforge::print_to_string(&module, PrintOptions::default());
//! assert_eq!(text, "module {\n  llvm.func @exit(i32)\n}\n");
//! # Ok::<(), opforge::Diagnostic>(())
//! ```

// Generated code names this crate as it does in a user's crate.
extern crate self as opforge;

mod attribute;
mod context;
pub mod definition;
mod diagnostic;
pub mod dialects;
pub mod driver;
mod error;
mod handle;
mod ir;
#[cfg(feature = "lowering")]
pub mod lowering;
mod parallel;
pub mod pass;
pub mod rewrite;
mod source;
#[doc(hidden)]
pub mod support;
#[cfg(feature = "testing")]
pub mod testing;
pub mod text;
mod verify;

pub use attribute::*;
pub use context::Context;
pub use definition::{Enumeration, Fields, NameResult, OpView, Trait, Verify, VerifyParameters};
pub use diagnostic::{Diagnostic, Entry, Severity};
// Generated code finds a dependency's dialects at the root of its crate.
#[doc(hidden)]
pub use dialects::*;
pub use error::{Error, Place, Result};
pub use ir::{
    Block, Builder, Module, Op, Region, Resource, ResultRange, SymbolTable, Value, ValueOwner,
};
#[doc(hidden)]
pub use parallel::Core;
pub use source::Source;
pub use text::{Parser, PrintOptions, Printer, Syntax, parse, print, print_to_string};
pub use verify::{Dominators, Verifier, verify};

/// Runs one step of a recursion whose depth the input decides, on a stack that grows as needed.
#[inline]
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, step)
}

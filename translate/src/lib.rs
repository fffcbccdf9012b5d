//! Translates opforge's LLVM dialect to LLVM IR, and back.
//!
//! ```
//! use std::sync::Arc;
//! use opforge::{Context, Source};
//! use opforge_translate::{Builders, llvm};
//!
//! let context = Arc::new(Context::new(opforge::dialects::SHIPPED));
//! let ir = opforge::parse(&context, Source::new("example.mlir", "llvm.func @exit(i32)"))?;
//!
//! let llvm_context = llvm::Context::create();
//! let module = opforge_translate::translate(&ir, &llvm_context, &Builders::new())?;
//! assert!(module.to_string().contains("declare void @exit(i32)"));
//! # Ok::<(), opforge::Diagnostic>(())
//! ```
//!
//! [`Builders`] adds the ops of another dialect, [`import`] goes the other way, and [`driver::main`] is the whole program.

#![deny(unsafe_code)]

pub mod checked;
mod correspondence;
pub mod driver;
mod export;
mod import;
pub mod llvm;
mod native;
// The program's own extra dialect. It is public only so that `main.rs` and the tests can reach it.
#[doc(hidden)]
pub mod vcix;

pub use checked::Translator;
pub use export::Builders;
pub use import::{Imported, import};
pub use inkwell;

use opforge::{Diagnostic, Module};

/// Verifies a module and translates it. The result passes LLVM's verifier, and is [`inkwell`]'s
/// to print, optimise or compile.
pub fn translate<'c>(
    ir: &Module,
    context: &'c llvm::Context,
    builders: &Builders,
) -> Result<inkwell::module::Module<'c>, Diagnostic> {
    // The builders hand LLVM what the verifier vouches for, unchecked.
    opforge::verify(ir)?;
    let module = export::translate(ir, context, builders).map_err(|error| error.locate(ir))?;
    Ok(module.into_inkwell(context))
}

//! Translates opforge's LLVM dialect to LLVM IR.
//!
//! ```
//! use std::sync::Arc;
//! use opforge::{Context, Source};
//! use opforge_translate::{Builders, llvm};
//!
//! let context = Arc::new(Context::new(opforge::dialects::SHIPPED));
//! let ir = opforge::parse(&context, Source::new("example.mlir", "llvm.func @exit(i32)"))?;
//! opforge::verify(&ir)?;
//!
//! let llvm_context = llvm::Context::create();
//! let builders = Builders::new();
//! let module = opforge_translate::translate(&ir, &llvm_context, &builders)
//!     .map_err(|error| error.locate(&ir))?;
//! assert!(module.to_string().contains("declare void @exit(i32)"));
//! # Ok::<(), opforge::Diagnostic>(())
//! ```
//!
//! [`Builders`] adds the ops of another dialect, [`native`] goes on to machine code, and
//! [`driver::main`] is the whole program.

#![deny(unsafe_code)]

mod correspondence;
pub mod driver;
mod export;
mod import;
pub mod llvm;
pub mod native;
pub mod vcix;

pub use export::{Builders, Translator, translate};
pub use import::{Imported, import};
pub use inkwell;
pub use native::Target;

//! LLVM IR as ops: its types, instructions, globals and metadata.
//!
//! The hooks of a spec are in the file of the same name.

mod aggregates;
mod calls;
mod casts;
mod constants;
mod control_flow;
mod debug_info;
mod functions;
mod globals;
mod intrinsics;
mod layout;
mod memory;
mod module;
mod parameters;
mod types;

pub use memory::GepIndex;
#[cfg(feature = "func")]
pub(super) use parameters::verify as verify_parameters;
pub use types::is_compatible;
#[cfg(feature = "lowering")]
pub(crate) use types::members;
pub(super) use types::verify_layout;

crate::include_dialect!("llvm");

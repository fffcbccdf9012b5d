//! The IR: ops, blocks, regions and values, as handles into the arenas of one [`Module`].
//!
//! Reading is `handle.what(ir)`. Changing takes `&mut Module`, so any number of threads may read
//! a module while none changes it. Arenas only grow: the handle of an erased op stays readable
//! and reports no parent. A handle from another module panics or names something else.

mod block;
mod builder;
mod edit;
mod merge;
mod module;
mod op;
mod op_fields;
mod pool;
mod symbols;

pub use block::{Block, Region, Value, ValueOwner};
pub use builder::Builder;
pub use module::{Module, Resource};
pub use op::{Op, ResultRange};
pub use symbols::SymbolTable;

pub(crate) use merge::Shift;
pub(crate) use module::{NewOp, Origin};

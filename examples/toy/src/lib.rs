//! The `toy` dialect.

mod checks;
pub mod lower;
pub mod translate;

use opforge::definition::DialectInfo;

/// What is generated from `opdefs/`. The hooks that the spec names are implemented here.
pub mod toy {
    opforge::include_dialect!("toy");
}

pub use self::toy::*;

/// The dialects that this crate's IR may use: its own, and those of opforge's features.
pub fn dialects() -> Vec<&'static DialectInfo> {
    [opforge::dialects::SHIPPED, &[&DIALECT]].concat()
}

//! What stands for what in the dialect and in LLVM. Export and import both read it from here.

pub mod attributes;
pub mod enums;
pub mod layout;
pub mod loops;
pub mod names;
pub mod opcodes;
pub mod profile;

use opforge::{Attribute, Context};

/// The parameter called `name` of an attribute that a spec declares.
pub fn parameter(context: &Context, attribute: Attribute, name: &str) -> Option<Attribute> {
    let defined = attribute.defined(context)?;
    let slot = defined
        .info()
        .parameters
        .iter()
        .position(|parameter| parameter.name == name)?;
    defined.parameters()[slot]
}

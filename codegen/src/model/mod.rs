//! The checked model of a set of specs. Every name in it is resolved and every family is
//! flattened into its members, so the Rust and documentation emitters cannot fail.

mod constraint;
mod expression;
mod format;
mod record;

use std::rc::Rc;

use crate::diagnostics::Span;
pub use constraint::*;
pub use expression::*;
pub use format::*;
pub use record::*;

#[derive(Debug, Default)]
pub struct Dialect {
    pub name: String,
    pub docs: String,
    pub verifies_attributes: bool,
    pub accepts_unknown_ops: bool,
    pub enums: Vec<Rc<Enum>>,
    pub types: Vec<Record>,
    pub attributes: Vec<Record>,
    pub families: Vec<Record>,
    pub ops: Vec<Record>,
    pub constraint_hooks: Vec<Rc<ConstraintHook>>,
    pub functions: Vec<Rc<Function>>,
    pub syntax_hooks: Vec<SyntaxHook>,
}

/// A declaration as other declarations refer to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub dialect: String,
    /// The name by which specs refer to it.
    pub name: String,
    /// The name of its Rust type or trait.
    pub rust: String,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Enum {
    pub link: Link,
    pub docs: String,
    /// The separator and whether combinations are quoted; `None` unless these are flags.
    pub flags: Option<(String, bool)>,
    pub storage: EnumStorage,
    /// What stands before and after a wrapped value, if not angle brackets.
    pub between: Option<Vec<String>>,
    pub cases: Vec<Case>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum EnumStorage {
    I32,
    I64,
    /// An attribute with this mnemonic.
    Wrapped(String),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub name: String,
    pub docs: String,
    pub spelling: String,
    pub value: u64,
    pub is_group: bool,
}

/// A hand-written function that expressions may call.
#[derive(Debug)]
pub struct Function {
    pub link: Link,
    pub docs: String,
    pub parameters: Vec<(String, ValueType)>,
    pub result: ValueType,
}

/// The hand-written parser and printer behind `custom<name>`.
#[derive(Debug)]
pub struct SyntaxHook {
    pub link: Link,
    pub span: Span,
    pub parameters: Vec<(String, SlotType)>,
}

impl SyntaxHook {
    /// Whether its parameters have the same types as these, whatever their names.
    pub fn takes(&self, parameters: &[(String, SlotType)]) -> bool {
        let own = self.parameters.iter().map(|(_, kind)| kind);
        own.eq(parameters.iter().map(|(_, kind)| kind))
    }
}

/// The kind of slot that a [`SyntaxHook`] receives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SlotType {
    Operands,
    Types,
    Attribute(ValueType),
    Regions,
    Successors,
}

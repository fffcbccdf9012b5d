//! Ops, families, types and attributes, and their fields.

use super::{Constraint, Expression, Format, Inference, Link, Literal, ValueType};
use crate::diagnostics::Span;
use crate::names::snake;

/// A position in [`Record::fields`].
pub type FieldId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Op,
    Family,
    Type,
    Attribute,
}

/// An op, family, type or attribute, with all that it inherits.
#[derive(Debug)]
pub struct Record {
    pub kind: RecordKind,
    pub link: Link,
    /// The name in IR, without the dialect.
    pub mnemonic: String,
    pub docs: String,
    pub span: Span,
    /// The name of the file that declares it.
    pub file: String,
    pub fields: Vec<Field>,
    /// The runtime's traits that it has.
    pub traits: Vec<&'static str>,
    pub memberships: Vec<Membership>,
    /// The `dispatch` family under which the dialect's enum lists this op.
    pub dispatched_as: Option<Link>,
    /// The facts that a family declares or inherits.
    pub facts: Vec<(String, String, FactKind)>,
    pub formats: Vec<Format>,
    /// How a builder works out the result types that it is not given, in order.
    pub result_inference: Vec<Inference>,
    pub requirements: Vec<(Expression, String)>,
    /// The families, and last the record itself, whose `verify` hooks run.
    pub verify_hooks: Vec<Link>,
    pub parents: Vec<String>,
    pub default_dialect: Option<String>,
    pub alias: Option<String>,
    /// The instances that `bare(...)` prints without their prefix, if not all.
    pub bare_if: Option<Constraint>,
}

impl Record {
    pub fn full_name(&self) -> String {
        format!("{}.{}", self.link.dialect, self.mnemonic)
    }

    /// The full name as IR writes it, such as `!llvm.ptr`.
    pub fn spelling(&self) -> String {
        let sigil = match self.kind {
            RecordKind::Type => "!",
            RecordKind::Attribute => "#",
            RecordKind::Op | RecordKind::Family => "",
        };
        format!("{sigil}{}", self.full_name())
    }

    /// Whether an op's handle has a setter for `field`.
    pub fn has_setter(&self, field: &Field) -> bool {
        match field.kind {
            FieldKind::Operand | FieldKind::Attribute => !field.is_sizes,
            FieldKind::Result | FieldKind::Region => false,
            // It gives way to a getter of the same name.
            FieldKind::Successor => {
                let setter = format!("set_{}", snake(&field.name));
                self.fields.iter().all(|other| snake(&other.name) != setter)
            }
        }
    }

    /// The fields of one kind, in the order of their slots.
    pub fn slots(&self, kind: FieldKind) -> Vec<&Field> {
        let mut fields: Vec<_> = self
            .fields
            .iter()
            .filter(|field| field.kind == kind)
            .collect();
        fields.sort_by_key(|field| field.slot);
        fields
    }
}

#[derive(Debug)]
pub struct Membership {
    pub family: Link,
    /// The op's field for each of the family's.
    pub fields: Vec<FieldId>,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FactKind {
    String,
    Int,
    Bool,
    Fields,
}

#[derive(Clone, Debug)]
pub enum Fact {
    String(String),
    Int(i64),
    Bool(bool),
    Fields(Vec<FieldId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Operand,
    Result,
    /// An attribute of an op, or a parameter of a type or attribute.
    Attribute,
    Region,
    Successor,
}

impl FieldKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Operand => "operand",
            Self::Result => "result",
            Self::Attribute => "attribute",
            Self::Region => "region",
            Self::Successor => "successor",
        }
    }

    pub fn has_type(self) -> bool {
        matches!(self, Self::Operand | Self::Result)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    Single,
    Optional,
    Variadic,
    /// With the attribute that holds the size of each list.
    Nested(FieldId),
}

impl Arity {
    pub fn is_list(self) -> bool {
        matches!(self, Self::Variadic | Self::Nested(_))
    }
}

#[derive(Debug)]
pub struct Field {
    pub kind: FieldKind,
    pub name: String,
    pub docs: String,
    pub span: Span,
    /// The position among the record's fields of this kind. An op's attributes are sorted by name.
    pub slot: u8,
    pub arity: Arity,
    pub constraint: Constraint,
    /// The type that an operand or result must have, with the expression's text.
    pub derived_type: Option<(Expression, String)>,
    pub default: Option<Literal>,
    pub refers_to: Option<RefersTo>,
    /// The operands that a successor receives.
    pub passes: Option<FieldId>,
    /// The name under which a result prints. Without the text, a hook decides.
    pub printed_name: Option<Option<String>>,
    pub shown: bool,
    pub filled: bool,
    pub is_identity: bool,
    /// Whether it holds the sizes of a nested operand group, and so is kept by the runtime.
    pub is_sizes: bool,
}

impl Field {
    pub fn value_type(&self) -> ValueType {
        self.constraint.value_type()
    }

    /// Whether IR can leave it out: it is optional, may be empty, or has a default.
    pub fn is_omissible(&self) -> bool {
        self.arity != Arity::Single || self.default.is_some() || self.kind == FieldKind::Region
    }

    /// Whether a builder takes a field as an argument. The rest have setters or are inferred.
    pub fn is_given_to_builder(&self) -> bool {
        match self.kind {
            FieldKind::Operand => self.arity != Arity::Optional,
            FieldKind::Attribute => {
                self.arity == Arity::Single && self.default.is_none() && !self.is_sizes
            }
            FieldKind::Successor => true,
            FieldKind::Region => self.arity != Arity::Single,
            FieldKind::Result => false,
        }
    }

    /// Whether reading it may find nothing.
    pub fn may_be_absent(&self) -> bool {
        self.arity == Arity::Optional && self.default.is_none()
    }
}

#[derive(Debug)]
pub struct RefersTo {
    /// The full name of each op that may be named, and whether it must have a body.
    pub targets: Vec<(String, bool)>,
    pub noun: String,
}

//! The checked model of a set of specs. Every name in it is resolved and every family is
//! flattened into its members, so the Rust and documentation emitters cannot fail.

mod expression;
mod format;

use std::rc::Rc;

use crate::diagnostics::Span;
pub use expression::*;
pub use format::*;

/// A position in [`Record::fields`].
pub type FieldId = usize;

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

/// A constraint, with the text by which the spec gave it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub text: String,
    pub kind: Rc<ConstraintKind>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum ConstraintKind {
    /// One of the runtime's constraints, with its argument if it takes one.
    Builtin(Builtin, Option<Constraint>),
    AnyOf(Vec<Constraint>),
    AllOf(Vec<Constraint>),
    Not(Constraint),
    Described(String, Constraint),
    Hook(Rc<ConstraintHook>),
    Type(Link),
    Attribute(Link),
    Enum(Rc<Enum>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    AnyType,
    /// With the width and the runtime's name for the signedness, where they are fixed.
    IntegerType(Option<u32>, Option<&'static str>),
    /// With the runtime's name for the format, if it is fixed.
    FloatType(Option<&'static str>),
    IndexType,
    FunctionType,
    ComplexType,
    VectorType,
    TensorType,
    MemRefType,
    Any,
    /// With the Rust type of the value, if the attribute's type is fixed.
    Integer(Option<&'static str>),
    Float,
    Typed,
    Unit,
    String,
    Dictionary,
    Location,
    Distinct,
    FlatSymbolRef,
    SymbolRef,
    Array,
    /// An array that is written without brackets, and is empty by default.
    List,
    DenseI32Array,
    DenseI64Array,
    DenseElements,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ConstraintHook {
    pub link: Link,
    pub description: String,
    pub base: Constraint,
}

/// The Rust type of an attribute's values, which also decides their syntax in a format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ValueType {
    Unit,
    Bool,
    /// `i32` and so on.
    Integer(&'static str),
    /// `f64`.
    Double,
    /// A handle of the runtime: `Attribute`, `Type`, `Name` and so on.
    Runtime(&'static str),
    Array(Box<ValueType>),
    Type(Link),
    Attribute(Link),
    Enum(Rc<Enum>),
}

impl ValueType {
    pub const ATTRIBUTE: Self = Self::Runtime("Attribute");
    pub const TYPE: Self = Self::Runtime("Type");

    pub fn is_type(&self) -> bool {
        matches!(self, Self::Type(_)) || *self == Self::TYPE
    }

    pub fn is_dense_array(&self) -> bool {
        matches!(self, Self::Runtime("DenseI32Array" | "DenseI64Array"))
    }
}

impl Constraint {
    pub fn new(text: impl Into<String>, kind: ConstraintKind) -> Self {
        Self {
            text: text.into(),
            kind: Rc::new(kind),
        }
    }

    pub fn builtin(text: &str, builtin: Builtin) -> Self {
        Self::new(text, ConstraintKind::Builtin(builtin, None))
    }

    pub fn is_list(&self) -> bool {
        matches!(*self.kind, ConstraintKind::Builtin(Builtin::List, _))
    }

    /// Whether this, or one of its alternatives, asks for a symbol reference.
    pub fn names_symbols(&self) -> bool {
        match &*self.kind {
            ConstraintKind::AnyOf(options) => options.iter().any(Self::names_symbols),
            ConstraintKind::Described(_, inner) => inner.names_symbols(),
            _ => matches!(
                self.value_type(),
                ValueType::Runtime("Symbol" | "SymbolPath")
            ),
        }
    }

    /// What each element must satisfy, if this accepts only arrays.
    pub fn element(&self) -> Option<&Self> {
        match &*self.kind {
            ConstraintKind::Builtin(Builtin::Array | Builtin::List, element) => element.as_ref(),
            ConstraintKind::AllOf(parts) => parts.iter().find_map(Self::element),
            ConstraintKind::Described(_, inner) => inner.element(),
            ConstraintKind::Hook(hook) => hook.base.element(),
            _ => None,
        }
    }

    pub fn value_type(&self) -> ValueType {
        use Builtin::*;
        match &*self.kind {
            ConstraintKind::Builtin(builtin, argument) => match builtin {
                AnyType | IntegerType(..) | FloatType(_) | IndexType | FunctionType => {
                    ValueType::TYPE
                }
                ComplexType | VectorType | TensorType | MemRefType => ValueType::TYPE,
                Float
                    if let Some(FixedType::Float("F64")) =
                        argument.as_ref().and_then(Self::only_type) =>
                {
                    ValueType::Double
                }
                Any | Integer(None) | Float | Typed | Distinct | DenseElements => {
                    ValueType::ATTRIBUTE
                }
                Integer(Some("bool")) => ValueType::Bool,
                Integer(Some(rust)) => ValueType::Integer(rust),
                Unit => ValueType::Unit,
                String => ValueType::Runtime("Name"),
                Dictionary => ValueType::Runtime("Dictionary"),
                Location => ValueType::Runtime("Location"),
                FlatSymbolRef => ValueType::Runtime("Symbol"),
                SymbolRef => ValueType::Runtime("SymbolPath"),
                DenseI32Array => ValueType::Runtime("DenseI32Array"),
                DenseI64Array => ValueType::Runtime("DenseI64Array"),
                Array | List => ValueType::Array(Box::new(
                    argument
                        .as_ref()
                        .map_or(ValueType::ATTRIBUTE, Self::value_type),
                )),
            },
            ConstraintKind::AnyOf(options) => {
                let types: Vec<_> = options.iter().map(Self::value_type).collect();
                match &types[..] {
                    [first, rest @ ..] if rest.iter().all(|other| other == first) => first.clone(),
                    _ if types.iter().all(ValueType::is_type) => ValueType::TYPE,
                    _ => ValueType::ATTRIBUTE,
                }
            }
            ConstraintKind::AllOf(parts) => parts
                .iter()
                .map(Self::value_type)
                .find(|part| *part != ValueType::ATTRIBUTE)
                .unwrap_or(ValueType::ATTRIBUTE),
            ConstraintKind::Not(_) => ValueType::ATTRIBUTE,
            ConstraintKind::Described(_, inner) => inner.value_type(),
            ConstraintKind::Hook(hook) => hook.base.value_type(),
            ConstraintKind::Type(link) => ValueType::Type(link.clone()),
            ConstraintKind::Attribute(link) => ValueType::Attribute(link.clone()),
            ConstraintKind::Enum(enumeration) => ValueType::Enum(enumeration.clone()),
        }
    }

    /// The name of the runtime's constant, or the width, of the one type that this accepts.
    pub fn only_type(&self) -> Option<FixedType> {
        match &*self.kind {
            ConstraintKind::Builtin(Builtin::IntegerType(Some(width), Some("Signless")), _) => {
                Some(FixedType::Integer(*width))
            }
            ConstraintKind::Builtin(Builtin::IndexType, _) => Some(FixedType::Index),
            ConstraintKind::Builtin(Builtin::FloatType(Some(kind)), _) => {
                Some(FixedType::Float(kind))
            }
            ConstraintKind::Described(_, inner) => inner.only_type(),
            _ => None,
        }
    }
}

/// A builtin type that can be made from nothing.
#[derive(Clone, Copy, Debug)]
pub enum FixedType {
    Integer(u32),
    Index,
    Float(&'static str),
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

/// The kind of slot that a [`SyntaxHook`] receives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SlotType {
    Operands,
    Types,
    Attribute(ValueType),
    Regions,
    Successors,
}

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

    /// Whether an op's handle has a setter for it.
    pub fn is_settable(&self) -> bool {
        !matches!(self.kind, FieldKind::Result | FieldKind::Region) && !self.is_sizes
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

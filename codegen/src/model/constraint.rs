//! Constraints, and the Rust types of the values that they accept.

use std::rc::Rc;

use super::{Enum, Link};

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

    /// The constraint that no value satisfies.
    pub fn nothing() -> Self {
        Self::new("Nothing", ConstraintKind::AnyOf(Vec::new()))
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

    /// The one type that this accepts, if that is a builtin one.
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

//! Constraints on types and attributes, as data that can be tested and described.

use std::fmt;

use super::{DefinitionInfo, EnumInfo, EnumStorage};
use crate::{Attribute, AttributeKind, Context, FloatKind, Signedness, Type, TypeKind};

/// A set of attributes or types.
#[derive(Debug)]
pub enum Constraint {
    /// Any attribute.
    Any,
    /// Any type.
    AnyType,
    /// What one of these accepts.
    AnyOf(&'static [&'static Constraint]),
    /// What all of these accept.
    AllOf(&'static [&'static Constraint]),
    /// What this refuses.
    Not(&'static Constraint),
    /// A constraint with its own wording for messages.
    Described(&'static str, &'static Constraint),
    /// What a hand-written test accepts out of another constraint, with its wording.
    Hook(
        &'static str,
        &'static Constraint,
        fn(&Context, Attribute) -> bool,
    ),
    /// Instances of a dialect's type or attribute.
    Defined(&'static DefinitionInfo),
    /// Values of an enum.
    Enum(&'static EnumInfo),
    /// Integer types, of one width and signedness where given.
    IntegerType(Option<u32>, Option<Signedness>),
    /// Float types, of one format if given.
    FloatType(Option<FloatKind>),
    /// `index`.
    IndexType,
    /// Builtin function types.
    FunctionType,
    /// Complex types with such parts.
    ComplexType(&'static Constraint),
    /// Vector types with such elements.
    VectorType(&'static Constraint),
    /// Tensor types with such elements.
    TensorType(&'static Constraint),
    /// Memref types with such elements.
    MemRefType(&'static Constraint),
    /// Integer attributes of such a type.
    Integer(&'static Constraint),
    /// Float attributes of such a type.
    Float(&'static Constraint),
    /// Attributes that have a type.
    Typed,
    /// `unit`.
    Unit,
    /// Strings.
    String,
    /// Dictionaries.
    Dictionary,
    /// Locations.
    Location,
    /// Distinct attributes.
    Distinct,
    /// Symbol references without nesting.
    FlatSymbolRef,
    /// Symbol references.
    SymbolRef,
    /// Arrays of such attributes.
    Array(&'static Constraint),
    /// Dense arrays with elements of this type.
    DenseArray(Type),
    /// Dense elements with such an element type.
    DenseElements(&'static Constraint),
}

impl Constraint {
    /// Whether `attribute` is in the set.
    pub fn accepts(&self, context: &Context, attribute: Attribute) -> bool {
        use AttributeKind as Kind;
        let inner =
            |constraint: &Constraint, ty: &Type| constraint.accepts(context, ty.attribute());
        match (self, attribute.kind(context)) {
            (Self::AnyOf(options), _) => options
                .iter()
                .any(|option| option.accepts(context, attribute)),
            (Self::AllOf(parts), _) => parts.iter().all(|part| part.accepts(context, attribute)),
            (Self::Not(refused), _) => !refused.accepts(context, attribute),
            (Self::Described(_, constraint), _) => constraint.accepts(context, attribute),
            (Self::Hook(_, base, test), _) => {
                base.accepts(context, attribute) && test(context, attribute)
            }
            (Self::Enum(info), _) => info
                .read(context, attribute)
                .is_some_and(|bits| info.contains(bits)),
            (Self::Typed, _) => attribute.ty(context).is_some(),
            (
                Self::Defined(info),
                Kind::Defined(defined) | Kind::Type(TypeKind::Defined(defined)),
            ) => std::ptr::eq(*info, defined.info()),
            (
                Self::IntegerType(width, signedness),
                Kind::Type(TypeKind::Integer(found_width, found_signedness)),
            ) => {
                width.is_none_or(|width| width == *found_width)
                    && signedness.is_none_or(|signedness| signedness == *found_signedness)
            }
            (Self::FloatType(kind), Kind::Type(TypeKind::Float(found))) => {
                kind.is_none_or(|kind| kind == *found)
            }
            (Self::ComplexType(constraint), Kind::Type(TypeKind::Complex(ty)))
            | (Self::VectorType(constraint), Kind::Type(TypeKind::Vector { element: ty, .. }))
            | (Self::TensorType(constraint), Kind::Type(TypeKind::Tensor { element: ty, .. }))
            | (Self::MemRefType(constraint), Kind::Type(TypeKind::MemRef { element: ty, .. }))
            | (Self::Integer(constraint), Kind::Integer(ty, _))
            | (Self::Float(constraint), Kind::Float(ty, _)) => inner(constraint, ty),
            (Self::FlatSymbolRef, Kind::SymbolRef(_, nested)) => nested.is_empty(),
            (Self::Array(constraint), Kind::Array(elements)) => elements
                .iter()
                .all(|&element| constraint.accepts(context, element)),
            (Self::DenseArray(element), Kind::DenseArray(found, _)) => element == found,
            (Self::DenseElements(constraint), Kind::DenseElements(elements)) => {
                inner(constraint, &elements.ty().element(context))
            }
            (Self::Any, _)
            | (Self::AnyType, Kind::Type(_))
            | (Self::IndexType, Kind::Type(TypeKind::Index))
            | (Self::FunctionType, Kind::Type(TypeKind::Function { .. }))
            | (Self::Unit, Kind::Unit)
            | (Self::String, Kind::String(_))
            | (Self::Dictionary, Kind::Dictionary(_))
            | (Self::Location, Kind::Location(_))
            | (Self::Distinct, Kind::Distinct { .. })
            | (Self::SymbolRef, Kind::SymbolRef(..)) => true,
            _ => false,
        }
    }
}

/// Words that complete "must be ...".
impl fmt::Display for Constraint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let join = |parts: &[&Self], word| {
            parts
                .iter()
                .map(|part| part.to_string())
                .collect::<Vec<_>>()
                .join(word)
        };
        let mut container = |noun: &str, content: &Self| match content {
            Self::Any | Self::AnyType => write!(out, "{noun}"),
            _ => write!(out, "{noun} whose elements are each {content}"),
        };
        let words = match self {
            Self::ComplexType(part) => return container("a complex type", part),
            Self::VectorType(element) => return container("a vector", element),
            Self::TensorType(element) => return container("a tensor", element),
            Self::MemRefType(element) => return container("a memref", element),
            Self::Array(element) => return container("an array", element),
            Self::DenseElements(element) => return container("a dense constant", element),
            Self::AnyOf(options) => return out.write_str(&join(options, " or ")),
            Self::AllOf([Self::AnyType, only]) => return only.fmt(out),
            Self::AllOf(parts) => return out.write_str(&join(parts, " and ")),
            Self::Not(refused) => return write!(out, "not {refused}"),
            Self::Defined(info)
            | Self::Enum(EnumInfo {
                storage: EnumStorage::Wrapped(info),
                ..
            }) => {
                return out.write_str(&info.spelling());
            }
            Self::Enum(EnumInfo {
                name,
                storage: EnumStorage::Integer(ty),
                ..
            }) => {
                return write!(
                    out,
                    "an i{} that is a valid {name}",
                    if *ty == Type::I32 { 32 } else { 64 }
                );
            }
            Self::IntegerType(Some(width), signedness) => {
                return write!(
                    out,
                    "{}{width}",
                    signedness.unwrap_or(Signedness::Signless).prefix()
                );
            }
            Self::Integer(ty @ Self::IntegerType(Some(_), _))
            | Self::Float(ty @ Self::FloatType(Some(_))) => {
                return write!(out, "a number of type {ty}");
            }
            Self::Described(words, _) | Self::Hook(words, ..) => words,
            Self::Any => "any attribute",
            Self::AnyType => "a type",
            Self::IntegerType(None, Some(Signedness::Signless)) => "a signless integer",
            Self::IntegerType(None, _) | Self::Integer(_) => "an integer",
            Self::FloatType(Some(kind)) => kind.keyword(),
            Self::FloatType(None) | Self::Float(_) => "a float",
            Self::IndexType => "index",
            Self::FunctionType => "a function type",
            Self::Typed => "an attribute that has a type",
            Self::Unit => "a unit attribute",
            Self::String => "a string",
            Self::Dictionary => "a dictionary",
            Self::Location => "a location",
            Self::Distinct => "a distinct attribute",
            Self::FlatSymbolRef => "a symbol reference without nesting",
            Self::SymbolRef => "a symbol reference",
            Self::DenseArray(Type::I32) => "an array<i32>",
            Self::DenseArray(_) => "an array<i64>",
        };
        out.write_str(words)
    }
}

//! Attributes: immutable, interned values. Types, names and locations are attributes too, so one
//! table, one walk and one alias mechanism serve them all.

mod defined;
mod dense;
mod float;
mod integer;
mod location;
mod tiny_float;
mod types;
mod value;

pub use defined::Defined;
pub use dense::{DenseElements, Scalar};
pub use float::{Float, FloatKind};
pub use integer::{Integer, Signedness};
pub use location::{Location, LocationKind};
pub use types::{DYNAMIC, MAX_INTEGER_WIDTH, Type, TypeKind};
pub use value::{
    ArrayOf, AttributeValue, DenseI32Array, DenseI64Array, Dictionary, Name, Symbol, SymbolPath,
    Unit,
};

use crate::Context;
use crate::handle::handle;

handle! {
    /// An interned attribute. Two are equal exactly when their handles are.
    Attribute
}

/// What an [`Attribute`] holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttributeKind {
    /// `unit`: only its presence matters.
    Unit,
    /// An integer of an integer or index type, in the range given by [`Integer::wrap`].
    Integer(Type, Integer),
    /// A float of a float type.
    Float(Type, Float),
    /// A string of any bytes.
    String(Box<[u8]>),
    /// A string with a type: `"text" : type`.
    TypedString(Name, Type),
    /// A type.
    Type(TypeKind),
    /// `[a, b]`.
    Array(Box<[Attribute]>),
    /// `{a = b}`, sorted by the bytes of its names, which are unique.
    Dictionary(Box<[(Name, Attribute)]>),
    /// `@root::@nested`.
    SymbolRef(Name, Box<[Name]>),
    /// `array<i32: 1, 2>`: the element type and the elements, floats as their bits.
    /// An element of more than 64 bits takes several words, the lowest first.
    DenseArray(Type, Box<[i64]>),
    /// `dense<[1, 2]> : tensor<2xi32>`.
    DenseElements(DenseElements),
    /// `dense<["a", "b"]> : tensor<2x!d.string>`. One string stands for a splat.
    DenseStrings(Type, Box<[Name]>),
    /// `dense_resource<key> : tensor<2xi32>`, whose bytes are in [`Module::resource`](crate::Module::resource).
    DenseResource(Type, Name),
    /// `strided<[4, 1], offset: 2>`, a memref layout. [`DYNAMIC`] stands for `?`.
    Strided {
        /// The distance between neighbours in each dimension.
        strides: Box<[i64]>,
        /// The position of the first element.
        offset: i64,
    },
    /// `distinct[0]<referenced>`, made by [`Context::distinct`].
    Distinct {
        /// What tells it from every other.
        identity: u32,
        /// Its payload.
        referenced: Attribute,
    },
    /// `loc(...)`.
    Location(LocationKind),
    /// An attribute that a spec declares.
    Defined(Defined),
    /// An attribute of an unregistered dialect: its text after the `#`, and its type if any.
    Opaque(Name, Option<Type>),
}

/// How many integers from zero up, of `i32` and of `i64`, have a handle that needs no look-up.
const SMALL_INTEGERS: usize = 129;

impl Attribute {
    const FIRST_CONSTANT: usize = Type::CONSTANTS.len();
    /// `unit`.
    pub const UNIT: Self = Self::new(Self::FIRST_CONSTANT);
    /// `false`.
    pub const FALSE: Self = Self::new(Self::FIRST_CONSTANT + 1);
    /// `true`.
    pub const TRUE: Self = Self::new(Self::FIRST_CONSTANT + 2);
    /// `[]`.
    pub const EMPTY_ARRAY: Self = Self::new(Self::FIRST_CONSTANT + 3);
    const EMPTY_DICTIONARY: Self = Self::new(Self::FIRST_CONSTANT + 4);
    const EMPTY_I32_ARRAY: Self = Self::new(Self::FIRST_CONSTANT + 5);
    const UNKNOWN_LOCATION: Self = Self::new(Self::FIRST_CONSTANT + 6);
    const FIRST_SMALL_INTEGER: usize = Self::FIRST_CONSTANT + 7;

    /// Makes an integer of type `ty`, wrapping `value` to the type's width.
    ///
    /// # Panics
    /// If `ty` is neither an integer type nor `index`.
    #[inline]
    pub fn integer(context: &Context, ty: Type, value: impl Into<Integer>) -> Self {
        let value = value.into();
        if let Some(small) = value
            .to_i64()
            .filter(|small| (0..SMALL_INTEGERS as i64).contains(small))
        {
            match ty {
                Type::I32 => return Self::new(Self::FIRST_SMALL_INTEGER + small as usize),
                Type::I64 => {
                    return Self::new(Self::FIRST_SMALL_INTEGER + SMALL_INTEGERS + small as usize);
                }
                _ => {}
            }
        }
        let (width, signedness) = ty
            .integer_layout(context)
            .expect("an integer needs an integer type");
        context.intern(AttributeKind::Integer(ty, value.wrap(width, signedness)))
    }

    /// What the attribute holds.
    #[inline]
    pub fn kind(self, context: &Context) -> &AttributeKind {
        &context.interner.entry(self).kind
    }

    /// The attribute as a `T`, if it is one.
    #[inline]
    pub fn cast<T: AttributeValue>(self, context: &Context) -> Option<T> {
        T::from_attribute(context, self)
    }

    /// The value of an integer attribute of any type.
    #[inline]
    pub fn as_integer(self, context: &Context) -> Option<&Integer> {
        match self.kind(context) {
            AttributeKind::Integer(_, value) => Some(value),
            _ => None,
        }
    }

    /// The type of an attribute that has one, such as an integer or dense elements.
    pub fn ty(self, context: &Context) -> Option<Type> {
        match self.kind(context) {
            AttributeKind::Integer(ty, _)
            | AttributeKind::Float(ty, _)
            | AttributeKind::TypedString(_, ty)
            | AttributeKind::DenseStrings(ty, _)
            | AttributeKind::DenseResource(ty, _) => Some(*ty),
            AttributeKind::DenseElements(elements) => Some(elements.ty()),
            AttributeKind::String(_) => Some(Type::NONE),
            AttributeKind::Opaque(_, ty) => Some(ty.unwrap_or(Type::NONE)),
            _ => None,
        }
    }

    /// The definition and parameters of a type or attribute that a spec declares.
    #[inline]
    pub fn defined(self, context: &Context) -> Option<&Defined> {
        match self.kind(context) {
            AttributeKind::Defined(defined) | AttributeKind::Type(TypeKind::Defined(defined)) => {
                Some(defined)
            }
            _ => None,
        }
    }

    /// The attribute's text for a message, cut short if it is long.
    pub fn display(self, context: &Context) -> String {
        crate::text::excerpt(context, self)
    }

    /// How many parts the attribute has when it is printed, with aliases for those that get one.
    pub(crate) fn expanded_size(self, context: &Context) -> u32 {
        context
            .interner
            .entry(self)
            .size
            .load(std::sync::atomic::Ordering::Relaxed)
    }

    #[inline]
    pub(crate) fn holds_alias(self, context: &Context) -> bool {
        context.interner.entry(self).holds_alias
    }
}

impl AttributeKind {
    /// Visits the attributes and types directly inside this one, in the order that they print.
    /// The body of an identified type is left out, so a walk always ends.
    pub fn for_each_child(&self, mut visit: impl FnMut(Attribute)) {
        match self {
            Self::Unit | Self::String(_) | Self::SymbolRef(..) | Self::Strided { .. } => {}
            Self::Integer(ty, _)
            | Self::Float(ty, _)
            | Self::TypedString(_, ty)
            | Self::DenseArray(ty, _)
            | Self::DenseStrings(ty, _)
            | Self::DenseResource(ty, _) => visit(ty.attribute()),
            Self::DenseElements(elements) => visit(elements.ty().attribute()),
            Self::Opaque(_, ty) => ty.iter().for_each(|ty| visit(ty.attribute())),
            Self::Type(kind) => kind.for_each_child(visit),
            Self::Array(elements) => elements.iter().copied().for_each(visit),
            Self::Dictionary(entries) => entries.iter().for_each(|&(_, value)| visit(value)),
            Self::Distinct { referenced, .. } => visit(*referenced),
            Self::Location(kind) => kind.for_each_child(visit),
            Self::Defined(defined) => defined.for_each_child(visit),
        }
    }

    /// About how many bytes it holds besides its children.
    pub(crate) fn payload_size(&self) -> usize {
        match self {
            Self::String(bytes) => bytes.len(),
            Self::DenseArray(_, words) | Self::Strided { strides: words, .. } => {
                size_of_val(&**words)
            }
            Self::DenseElements(elements) => elements.bytes().len(),
            Self::DenseStrings(_, strings) => size_of_val(&**strings),
            _ => 0,
        }
    }

    /// The stem of the alias under which the attribute prints, if it has one.
    pub(crate) fn alias_name(&self) -> Option<&'static str> {
        match self {
            Self::Location(_) => Some("loc"),
            Self::Distinct { referenced, .. } if *referenced != Attribute::UNIT => Some("distinct"),
            Self::Type(TypeKind::Tuple(elements)) if elements.len() > 16 => Some("tuple"),
            Self::Defined(defined) | Self::Type(TypeKind::Defined(defined)) => defined.info().alias,
            _ => None,
        }
    }
}

/// Fills a new context so that the constants of [`Type`] and [`Attribute`] mean what they say.
pub(crate) fn intern_constants(context: &Context) {
    for (constant, kind) in Type::CONSTANTS {
        assert_eq!(
            context.intern(AttributeKind::Type(kind)),
            constant.attribute()
        );
    }
    for (constant, kind) in [
        (Attribute::UNIT, AttributeKind::Unit),
        (Attribute::FALSE, AttributeKind::Integer(Type::I1, 0.into())),
        (Attribute::TRUE, AttributeKind::Integer(Type::I1, 1.into())),
        (Attribute::EMPTY_ARRAY, AttributeKind::Array(Box::default())),
        (
            Attribute::EMPTY_DICTIONARY,
            AttributeKind::Dictionary(Box::default()),
        ),
        (
            Attribute::EMPTY_I32_ARRAY,
            AttributeKind::DenseArray(Type::I32, Box::default()),
        ),
        (
            Attribute::UNKNOWN_LOCATION,
            AttributeKind::Location(LocationKind::Unknown),
        ),
    ] {
        assert_eq!(context.intern(kind), constant);
    }
    for ty in [Type::I32, Type::I64] {
        for value in 0..SMALL_INTEGERS as i64 {
            let interned = context.intern(AttributeKind::Integer(ty, value.into()));
            assert_eq!(interned, Attribute::integer(context, ty, value));
        }
    }
}

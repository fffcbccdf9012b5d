//! The Rust types as which accessors hand out attributes.

use std::borrow::Cow;
use std::marker::PhantomData;

use super::{Attribute, AttributeKind, Location, Type};
use crate::Context;

/// A Rust value that is stored as an attribute.
pub trait AttributeValue: Copy {
    /// Reads `attribute`, if it is of this kind.
    fn from_attribute(context: &Context, attribute: Attribute) -> Option<Self>;

    /// Interns the value.
    fn to_attribute(self, context: &Context) -> Attribute;

    /// Reads an attribute that is known to be of this kind. Handles do so without looking at it.
    #[inline]
    fn from_checked(context: &Context, attribute: Attribute) -> Self {
        Self::from_attribute(context, attribute)
            .expect("the attribute was checked when it was stored")
    }
}

/// Implements [`AttributeValue`] for a wrapper whose attribute matches a pattern.
macro_rules! wrapper {
    ($name:ident, $pattern:pat $(if $guard:expr)?) => {
        impl AttributeValue for $name {
            #[inline]
            fn from_attribute(context: &Context, attribute: Attribute) -> Option<Self> {
                matches!(attribute.kind(context), $pattern $(if $guard)?).then_some(Self(attribute))
            }

            #[inline]
            fn to_attribute(self, _: &Context) -> Attribute {
                self.0
            }

            #[inline]
            fn from_checked(_: &Context, attribute: Attribute) -> Self {
                Self(attribute)
            }
        }
    };
    ($(#[$doc:meta])* struct $name:ident, $pattern:pat $(if $guard:expr)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) Attribute);

        wrapper!($name, $pattern $(if $guard)?);
    };
}

wrapper!(Type, AttributeKind::Type(_));
wrapper!(Location, AttributeKind::Location(_));
wrapper! {
    /// An interned string of any bytes, made by [`Context::name`].
    struct Name, AttributeKind::String(_)
}
wrapper! {
    /// A reference to a symbol of the nearest symbol table: `@name`.
    struct Symbol, AttributeKind::SymbolRef(_, nested) if nested.is_empty()
}
wrapper! {
    /// A reference to a symbol that may lie in nested symbol tables: `@outer::@inner`.
    struct SymbolPath, AttributeKind::SymbolRef(..)
}
wrapper! {
    /// Named attributes, sorted by name.
    struct Dictionary, AttributeKind::Dictionary(_)
}
wrapper! {
    /// `array<i32: ...>`.
    struct DenseI32Array, AttributeKind::DenseArray(Type::I32, _)
}
wrapper! {
    /// `array<i64: ...>`.
    struct DenseI64Array, AttributeKind::DenseArray(Type::I64, _)
}

impl Name {
    /// The string's bytes.
    #[inline]
    pub fn bytes(self, context: &Context) -> &[u8] {
        match self.0.kind(context) {
            AttributeKind::String(bytes) => bytes,
            _ => panic!("the name belongs to another context"),
        }
    }

    /// The string as text, with bytes that are not UTF-8 replaced.
    pub fn text(self, context: &Context) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(context))
    }
}

impl Symbol {
    /// Refers to the symbol called `name`.
    pub fn new(context: &Context, name: Name) -> Self {
        Self(SymbolPath::new(context, name, &[]).0)
    }

    /// The symbol's name.
    #[inline]
    pub fn name(self, context: &Context) -> Name {
        SymbolPath(self.0).parts(context).0
    }
}

impl SymbolPath {
    /// Refers to the symbol `root`, or to one that is `nested` in it.
    pub fn new(context: &Context, root: Name, nested: &[Name]) -> Self {
        Self(context.intern(AttributeKind::SymbolRef(root, nested.into())))
    }

    /// The outermost name and those that follow it.
    #[inline]
    pub fn parts(self, context: &Context) -> (Name, &[Name]) {
        match self.0.kind(context) {
            AttributeKind::SymbolRef(root, nested) => (*root, nested),
            _ => panic!("the symbol belongs to another context"),
        }
    }
}

impl From<Symbol> for SymbolPath {
    fn from(symbol: Symbol) -> Self {
        Self(symbol.0)
    }
}

impl Dictionary {
    /// `{}`.
    pub const EMPTY: Self = Self(Attribute::EMPTY_DICTIONARY);

    /// Sorts and interns entries. Of several with one name, the first is kept.
    pub fn new(context: &Context, mut entries: Vec<(Name, Attribute)>) -> Self {
        entries.sort_by_key(|(name, _)| name.bytes(context));
        entries.dedup_by_key(|(name, _)| *name);
        Self(context.intern(AttributeKind::Dictionary(entries.into())))
    }

    /// The entries, sorted by name.
    #[inline]
    pub fn entries(self, context: &Context) -> &[(Name, Attribute)] {
        if self == Self::EMPTY {
            return &[];
        }
        match self.0.kind(context) {
            AttributeKind::Dictionary(entries) => entries,
            _ => panic!("the dictionary belongs to another context"),
        }
    }

    /// The attribute called `name`.
    pub fn get(self, context: &Context, name: &str) -> Option<Attribute> {
        let entries = self.entries(context);
        let position =
            entries.binary_search_by_key(&name.as_bytes(), |(name, _)| name.bytes(context));
        Some(entries[position.ok()?].1)
    }
}

macro_rules! dense_array {
    ($name:ident, $element:ty, $ty:expr, $empty:expr) => {
        impl $name {
            /// Interns an array.
            pub fn new(context: &Context, values: impl IntoIterator<Item = $element>) -> Self {
                let values: Box<[i64]> = values.into_iter().map(i64::from).collect();
                let empty = $empty.filter(|_| values.is_empty());
                Self(
                    empty.unwrap_or_else(|| context.intern(AttributeKind::DenseArray($ty, values))),
                )
            }

            /// The elements, each widened to 64 bits.
            #[inline]
            pub fn values(self, context: &Context) -> &[i64] {
                match self.0.kind(context) {
                    AttributeKind::DenseArray(_, values) => values,
                    _ => panic!("the array belongs to another context"),
                }
            }

            /// The number of elements.
            pub fn len(self, context: &Context) -> usize {
                self.values(context).len()
            }
        }
    };
}

dense_array!(
    DenseI32Array,
    i32,
    Type::I32,
    Some(Attribute::EMPTY_I32_ARRAY)
);
dense_array!(DenseI64Array, i64, Type::I64, None::<Attribute>);

/// An array attribute whose elements are all `T`.
#[derive(Debug, PartialEq, Eq, Hash, Clone, Copy)]
pub struct ArrayOf<T>(Attribute, PhantomData<T>);

impl<T: AttributeValue> ArrayOf<T> {
    /// `[]`.
    pub const EMPTY: Self = Self(Attribute::EMPTY_ARRAY, PhantomData);

    /// Interns an array.
    pub fn new(context: &Context, elements: impl IntoIterator<Item = T>) -> Self {
        let elements = elements
            .into_iter()
            .map(|element| element.to_attribute(context));
        Self(
            context.intern(AttributeKind::Array(elements.collect())),
            PhantomData,
        )
    }

    /// The elements as plain attributes.
    #[inline]
    pub fn attributes(self, context: &Context) -> &[Attribute] {
        match self.0.kind(context) {
            AttributeKind::Array(elements) => elements,
            _ => panic!("the array belongs to another context"),
        }
    }

    /// The elements.
    #[inline]
    pub fn iter(
        self,
        context: &Context,
    ) -> impl ExactSizeIterator<Item = T> + DoubleEndedIterator + Clone {
        self.attributes(context)
            .iter()
            .map(move |&element| T::from_checked(context, element))
    }

    /// The element at `index`.
    pub fn get(self, context: &Context, index: usize) -> Option<T> {
        Some(T::from_checked(
            context,
            *self.attributes(context).get(index)?,
        ))
    }

    /// The number of elements.
    pub fn len(self, context: &Context) -> usize {
        self.attributes(context).len()
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.0 == Attribute::EMPTY_ARRAY
    }
}

impl<T: AttributeValue> AttributeValue for ArrayOf<T> {
    fn from_attribute(context: &Context, attribute: Attribute) -> Option<Self> {
        let AttributeKind::Array(elements) = attribute.kind(context) else {
            return None;
        };
        let fits = elements
            .iter()
            .all(|element| element.cast::<T>(context).is_some());
        fits.then_some(Self(attribute, PhantomData))
    }

    fn to_attribute(self, _: &Context) -> Attribute {
        self.0
    }

    fn from_checked(_: &Context, attribute: Attribute) -> Self {
        Self(attribute, PhantomData)
    }
}

impl AttributeValue for Attribute {
    fn from_attribute(_: &Context, attribute: Attribute) -> Option<Self> {
        Some(attribute)
    }

    fn to_attribute(self, _: &Context) -> Attribute {
        self
    }
}

/// The value of an attribute that is only present or absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit;

impl AttributeValue for Unit {
    fn from_attribute(_: &Context, attribute: Attribute) -> Option<Self> {
        (attribute == Attribute::UNIT).then_some(Self)
    }

    fn to_attribute(self, _: &Context) -> Attribute {
        Attribute::UNIT
    }
}

impl AttributeValue for bool {
    fn from_attribute(_: &Context, attribute: Attribute) -> Option<Self> {
        matches!(attribute, Attribute::TRUE | Attribute::FALSE)
            .then_some(attribute == Attribute::TRUE)
    }

    fn to_attribute(self, _: &Context) -> Attribute {
        if self {
            Attribute::TRUE
        } else {
            Attribute::FALSE
        }
    }
}

impl AttributeValue for f64 {
    fn from_attribute(context: &Context, attribute: Attribute) -> Option<Self> {
        match attribute.kind(context) {
            AttributeKind::Float(Type::F64, value) => Some(Self::from_bits(value.bits() as u64)),
            _ => None,
        }
    }

    fn to_attribute(self, context: &Context) -> Attribute {
        let value = crate::Float::from_bits(self.to_bits().into());
        context.intern(AttributeKind::Float(Type::F64, value))
    }
}

macro_rules! integers {
    ($($rust:ty: $ty:path, $read:ident;)*) => {$(
        impl AttributeValue for $rust {
            #[inline]
            fn from_attribute(context: &Context, attribute: Attribute) -> Option<Self> {
                match attribute.kind(context) {
                    AttributeKind::Integer($ty, value) => value.$read().map(|value| value as $rust),
                    _ => None,
                }
            }

            #[inline]
            fn to_attribute(self, context: &Context) -> Attribute {
                Attribute::integer(context, $ty, self)
            }
        }
    )*};
}

integers! {
    i8: Type::I8, to_i64;
    i16: Type::I16, to_i64;
    i32: Type::I32, to_i64;
    i64: Type::I64, to_i64;
    u32: Type::UI32, to_u64;
    u64: Type::UI64, to_u64;
}

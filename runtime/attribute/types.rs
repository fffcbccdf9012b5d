//! Types: the builtin ones, and the hook for those of dialects.

use super::{Attribute, AttributeKind, AttributeValue, Defined, FloatKind, Name, Signedness};
use crate::Context;

/// The size of a dimension that is written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// The widest integer type that can be written.
pub const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// An interned type: an [`Attribute`] that is known to hold a [`TypeKind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(pub(crate) Attribute);

/// What a [`Type`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// `i32`, `si32` or `ui32`, with the width in bits.
    Integer(u32, Signedness),
    /// `index`.
    Index,
    /// `f32` and its kin.
    Float(FloatKind),
    /// `none`.
    None,
    /// `complex<f32>`.
    Complex(Type),
    /// `tuple<i32, f32>`.
    Tuple(Box<[Type]>),
    /// `(inputs) -> results`.
    Function {
        /// The argument types.
        inputs: Box<[Type]>,
        /// The result types.
        results: Box<[Type]>,
    },
    /// `vector<2x[4]xf32>`.
    Vector {
        /// The size of each dimension.
        shape: Box<[i64]>,
        /// For each dimension, whether its size is a multiple that the hardware decides.
        scalable: Box<[bool]>,
        /// The type of the elements.
        element: Type,
    },
    /// `tensor<2x?xf32>`.
    Tensor {
        /// The size of each dimension, or `None` if the rank is unknown.
        shape: Option<Box<[i64]>>,
        /// The type of the elements.
        element: Type,
        /// How the elements are encoded.
        encoding: Option<Attribute>,
    },
    /// `memref<2x?xf32>`.
    MemRef {
        /// The size of each dimension, or `None` if the rank is unknown.
        shape: Option<Box<[i64]>>,
        /// The type of the elements.
        element: Type,
        /// The layout, unless it is row-major.
        layout: Option<Attribute>,
        /// The memory space, unless it is the default.
        memory_space: Option<Attribute>,
    },
    /// A type that a spec declares.
    Defined(Defined),
    /// A type of an unregistered dialect: its text after the `!`.
    Opaque(Name),
}

macro_rules! constants {
    ($count:literal; $($index:literal $name:ident $text:literal = $kind:expr;)*) => {
        $(#[doc = concat!("`", $text, "`.")] pub const $name: Self = Self(Attribute::new($index));)*
        pub(super) const CONSTANTS: [(Type, TypeKind); $count] = [$((Self::$name, $kind)),*];
    };
}

impl Type {
    constants! { 11;
        0 I1 "i1" = TypeKind::Integer(1, Signedness::Signless);
        1 I8 "i8" = TypeKind::Integer(8, Signedness::Signless);
        2 I16 "i16" = TypeKind::Integer(16, Signedness::Signless);
        3 I32 "i32" = TypeKind::Integer(32, Signedness::Signless);
        4 I64 "i64" = TypeKind::Integer(64, Signedness::Signless);
        5 UI32 "ui32" = TypeKind::Integer(32, Signedness::Unsigned);
        6 UI64 "ui64" = TypeKind::Integer(64, Signedness::Unsigned);
        7 INDEX "index" = TypeKind::Index;
        8 F32 "f32" = TypeKind::Float(FloatKind::F32);
        9 F64 "f64" = TypeKind::Float(FloatKind::F64);
        10 NONE "none" = TypeKind::None;
    }

    /// Interns a type.
    pub fn new(context: &Context, kind: TypeKind) -> Self {
        Self(context.intern(AttributeKind::Type(kind)))
    }

    /// The signless integer type of `width` bits.
    #[inline]
    pub fn integer(context: &Context, width: u32) -> Self {
        match width {
            1 => Self::I1,
            8 => Self::I8,
            16 => Self::I16,
            32 => Self::I32,
            64 => Self::I64,
            _ => Self::new(context, TypeKind::Integer(width, Signedness::Signless)),
        }
    }

    /// A vector type with one dimension.
    pub fn vector(context: &Context, length: i64, scalable: bool, element: Type) -> Self {
        Self::new(
            context,
            TypeKind::Vector {
                shape: [length].into(),
                scalable: [scalable].into(),
                element,
            },
        )
    }

    /// A builtin function type.
    pub fn function(context: &Context, inputs: &[Type], results: &[Type]) -> Self {
        Self::new(
            context,
            TypeKind::Function {
                inputs: inputs.into(),
                results: results.into(),
            },
        )
    }

    /// What the type is.
    #[inline]
    pub fn kind(self, context: &Context) -> &TypeKind {
        match self.0.kind(context) {
            AttributeKind::Type(kind) => kind,
            _ => panic!("the type belongs to another context"),
        }
    }

    /// The type as an attribute, which costs nothing.
    #[inline]
    pub const fn attribute(self) -> Attribute {
        self.0
    }

    /// A small, dense number, for use as the key of a side table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.index()
    }

    /// The type as a dialect's `T`, if it is one.
    #[inline]
    pub fn cast<T: AttributeValue>(self, context: &Context) -> Option<T> {
        self.0.cast(context)
    }

    /// Whether the type is a dialect's `T`.
    #[inline]
    pub fn is<T: AttributeValue>(self, context: &Context) -> bool {
        self.cast::<T>(context).is_some()
    }

    /// The width of an integer or float type.
    pub fn width(self, context: &Context) -> Option<u32> {
        match self.kind(context) {
            TypeKind::Integer(width, _) => Some(*width),
            TypeKind::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// How constants of an integer type or of `index` are stored.
    #[inline]
    pub fn integer_layout(self, context: &Context) -> Option<(u32, Signedness)> {
        match self.kind(context) {
            TypeKind::Integer(width, signedness) => Some((*width, *signedness)),
            TypeKind::Index => Some((64, Signedness::Signed)),
            _ => None,
        }
    }

    /// The format of a float type.
    pub fn float_kind(self, context: &Context) -> Option<FloatKind> {
        match self.kind(context) {
            TypeKind::Float(kind) => Some(*kind),
            _ => None,
        }
    }

    /// The element type of a vector, tensor or memref. Any other type is its own element.
    pub fn element(self, context: &Context) -> Type {
        match self.kind(context) {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::MemRef { element, .. } => *element,
            _ => self,
        }
    }

    /// The type of the same shape whose [element](Self::element) is `new`.
    pub fn with_element(self, context: &Context, new: Type) -> Type {
        if self.element(context) == self {
            return new;
        }
        let mut kind = self.kind(context).clone();
        if let TypeKind::Vector { element, .. }
        | TypeKind::Tensor { element, .. }
        | TypeKind::MemRef { element, .. } = &mut kind
        {
            *element = new;
        }
        Self::new(context, kind)
    }

    /// The dimensions of a vector, or of a tensor or memref of known rank.
    pub fn shape(self, context: &Context) -> Option<&[i64]> {
        match self.kind(context) {
            TypeKind::Vector { shape, .. } => Some(shape),
            TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } => shape.as_deref(),
            _ => None,
        }
    }

    /// Whether the type is a vector with a scalable dimension.
    pub fn is_scalable(self, context: &Context) -> bool {
        matches!(self.kind(context), TypeKind::Vector { scalable, .. } if scalable.contains(&true))
    }

    /// The product of the dimensions, if they are all known and it fits.
    pub fn element_count(self, context: &Context) -> Option<u64> {
        let mut shape = self.shape(context)?.iter();
        shape.try_fold(1u64, |count, &size| {
            count.checked_mul(u64::try_from(size).ok()?)
        })
    }

    /// The inputs and results of a builtin function type.
    pub fn signature(self, context: &Context) -> Option<(&[Type], &[Type])> {
        match self.kind(context) {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// The type's text for a message, cut short if it is long.
    pub fn display(self, context: &Context) -> String {
        self.0.display(context)
    }
}

impl TypeKind {
    pub(super) fn for_each_child(&self, mut visit: impl FnMut(Attribute)) {
        match self {
            Self::Integer(..) | Self::Index | Self::Float(_) | Self::None | Self::Opaque(_) => {}
            Self::Complex(element) | Self::Vector { element, .. } => visit(element.0),
            Self::Tuple(types) => types.iter().for_each(|ty| visit(ty.0)),
            Self::Function { inputs, results } => {
                inputs.iter().chain(results).for_each(|ty| visit(ty.0));
            }
            Self::Tensor {
                element, encoding, ..
            } => [Some(element.0), *encoding]
                .into_iter()
                .flatten()
                .for_each(visit),
            Self::MemRef {
                element,
                layout,
                memory_space,
                ..
            } => {
                [Some(element.0), *layout, *memory_space]
                    .into_iter()
                    .flatten()
                    .for_each(visit);
            }
            Self::Defined(defined) => defined.for_each_child(visit),
        }
    }
}

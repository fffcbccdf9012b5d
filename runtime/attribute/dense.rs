//! Dense elements: the numbers of a vector or tensor constant, packed as bytes.

use super::{Float, Integer, Type, TypeKind};
use crate::Context;

/// One number of a [`DenseElements`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// An integer, in the range given by [`Integer::wrap`].
    Integer(Integer),
    /// A float.
    Float(Float),
}

impl Scalar {
    /// The number that is stored in `bytes` for the scalar type `ty`.
    #[inline]
    pub fn read(context: &Context, ty: Type, bytes: &[u8]) -> Self {
        match ty.integer_layout(context) {
            Some((width, signedness)) => {
                Self::Integer(Integer::from_le_bytes(bytes).wrap(width, signedness))
            }
            None => Self::Float(Float::from_bits(
                bytes
                    .iter()
                    .rfold(0, |bits, &byte| bits << 8 | u128::from(byte)),
            )),
        }
    }

    /// Appends the number as it is stored for the scalar type `ty`.
    pub fn write(&self, context: &Context, ty: Type, bytes: &mut Vec<u8>) {
        let size = DenseElements::element_size(context, ty).expect("the type is a number");
        match self {
            Self::Float(value) => bytes.extend_from_slice(&value.bits().to_le_bytes()[..size]),
            Self::Integer(value) => {
                value.write_le_bytes(size, bytes);
                let used = ty.width(context).unwrap_or(64) % 8;
                if let (Some(last), 1..) = (bytes.last_mut(), used) {
                    *last &= (1 << used) - 1;
                }
            }
        }
    }
}

/// The numbers of a vector or tensor, in row-major order.
///
/// Each takes a whole number of bytes, least significant first, with unused bits zero. A complex
/// element is two numbers. If all elements are equal, only one is stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: Type,
    bytes: Box<[u8]>,
    is_splat: bool,
}

impl DenseElements {
    /// Takes the bytes of every element of the shaped type `ty`, or of one to be repeated.
    ///
    /// # Panics
    /// If the elements of `ty` are not numbers.
    pub fn new(context: &Context, ty: Type, mut bytes: Vec<u8>) -> Self {
        let size =
            Self::element_size(context, ty.element(context)).expect("the elements are numbers");
        let is_splat = bytes.len() >= size && bytes[size..] == bytes[..bytes.len() - size];
        if is_splat {
            bytes.truncate(size);
        }
        Self {
            ty,
            bytes: bytes.into(),
            is_splat,
        }
    }

    /// The bytes that one element takes, if the type is an integer, float or complex number.
    pub fn element_size(context: &Context, element: Type) -> Option<usize> {
        match element.kind(context) {
            TypeKind::Index => Some(8),
            TypeKind::Complex(part) => Some(2 * Self::element_size(context, *part)?),
            _ => Some(element.width(context)?.div_ceil(8).max(1) as usize),
        }
    }

    /// The vector or tensor type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// Whether one stored element stands for all.
    pub fn is_splat(&self) -> bool {
        self.is_splat
    }

    /// The stored elements.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The type of each number: the element type, or the part type of a complex element.
    pub fn scalar_type(&self, context: &Context) -> Type {
        let element = self.ty.element(context);
        match element.kind(context) {
            TypeKind::Complex(part) => *part,
            _ => element,
        }
    }

    /// Every number, with a splat repeated for each element of the type.
    pub fn scalars<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = Scalar> + 'a {
        let repeats = if self.is_splat {
            self.ty.element_count(context).unwrap_or(1)
        } else {
            1
        };
        (0..repeats).flat_map(|_| self.stored_scalars(context))
    }

    /// The numbers that are stored: for a splat, those of one element.
    pub fn stored_scalars<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = Scalar> + 'a {
        let ty = self.scalar_type(context);
        let size = Self::element_size(context, ty).expect("the elements are numbers");
        self.bytes
            .chunks_exact(size)
            .map(move |bytes| Scalar::read(context, ty, bytes))
    }
}

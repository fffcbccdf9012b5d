//! Making constants, and taking them apart.

use std::mem::ManuallyDrop;

use foldhash::HashSet;
use inkwell::llvm_sys::core::*;
use opforge::{Integer, Result, bail};
use smallvec::SmallVec;

use super::carrier::Carrier;
use super::{Context, Shape, Type, Value, raw_array};

impl<'c> Type<'c> {
    /// `undef`.
    pub fn undef(self) -> Value<'c> {
        Value::new(unsafe { LLVMGetUndef(self.raw()) })
    }

    /// `poison`.
    pub fn poison(self) -> Value<'c> {
        Value::new(unsafe { LLVMGetPoison(self.raw()) })
    }

    /// The value with every bit clear, or the token `none`.
    pub fn zero(self) -> Result<Value<'c>> {
        if let Some(part) = self.part_without_zero() {
            bail!("LLVM has no zero of type '{part}'");
        }
        Ok(Value::new(unsafe { LLVMConstNull(self.raw()) }))
    }

    /// The type itself or a member at any depth, if that has no zero.
    fn part_without_zero(self) -> Option<Self> {
        let mut waiting = SmallVec::<[Self; 8]>::from_elem(self, 1);
        let mut seen = HashSet::default();
        while let Some(ty) = waiting.pop() {
            match ty.shape() {
                Shape::Array(element, _) => waiting.push(element),
                Shape::Struct(count) if seen.insert(ty) => {
                    waiting.extend((0..count).filter_map(|index| ty.member(index)));
                }
                Shape::Target if seen.insert(ty) && !ty.target_has_zero() => return Some(ty),
                Shape::Void | Shape::Function | Shape::Label | Shape::Metadata | Shape::Tile => {
                    return Some(ty);
                }
                _ => {}
            }
        }
        None
    }

    /// Whether a target type has a zero, which only LLVM's parser can tell.
    fn target_has_zero(self) -> bool {
        // The context is only borrowed.
        let context = &*ManuallyDrop::new(unsafe { Context::new(self.context()) });
        // The parser would not know a named struct, and no parameter but a vector matters.
        let (name, types, integers) = self.target_parts();
        let plain = |ty: Self| {
            if ty.lanes().is_some() {
                ty
            } else {
                Type::i8(context)
            }
        };
        Type::target(
            context,
            name,
            &Vec::from_iter(types.into_iter().map(plain)),
            &integers,
        )
        .and_then(|ty| {
            Carrier::new(context).parse_instruction(&format!("freeze {ty} zeroinitializer"))
        })
        .is_ok()
    }

    /// The integer or float whose bits are the low bits of `bits`, least significant byte first.
    ///
    /// # Panics
    /// If the type is neither.
    pub fn number_with_bits(self, bits: &[u8]) -> Value<'c> {
        let mut words = SmallVec::<[u64; 2]>::from_elem(0, bits.len().div_ceil(8).max(2));
        for (index, &byte) in bits.iter().enumerate() {
            words[index / 8] |= u64::from(byte) << (index % 8 * 8);
        }
        Value::new(match self.shape() {
            Shape::Integer(_) => unsafe {
                LLVMConstIntOfArbitraryPrecision(self.raw(), words.len() as u32, words.as_ptr())
            },
            Shape::Float(_) => unsafe { LLVMConstFPFromBits(self.raw(), words.as_ptr()) },
            _ => panic!("'{self}' is not a number"),
        })
    }

    /// An integer, wrapped to the width of this type.
    #[inline]
    pub fn integer_constant(self, value: &Integer) -> Result<Value<'c>> {
        match (self.shape(), value.to_i64()) {
            (Shape::Integer(width @ ..=64), Some(small)) => {
                let bits = small as u64 & (u64::MAX >> (64 - width));
                Ok(Value::new(unsafe { LLVMConstInt(self.raw(), bits, 0) }))
            }
            (Shape::Integer(width), _) => {
                let mut bytes = Vec::new();
                value.write_le_bytes(width.div_ceil(8) as usize, &mut bytes);
                let constant = self.number_with_bits(&bytes);
                constant.check_digits().map(|()| constant)
            }
            _ => bail!("the integer {value} cannot have type '{self}'"),
        }
    }

    /// A struct, array or vector of constants.
    ///
    /// # Panics
    /// If the type has another number of members.
    pub fn aggregate(self, members: &[Value<'c>]) -> Value<'c> {
        assert_eq!(self.member_count(), Some(members.len() as u64));
        let array = raw_array(members);
        let count = members.len();
        Value::new(match self.shape() {
            Shape::Array(element, length) => unsafe {
                LLVMConstArray2(element.raw(), array, length)
            },
            Shape::Vector { .. } => unsafe { LLVMConstVector(array, count as u32) },
            _ => unsafe { LLVMConstNamedStruct(self.raw(), array, count as u32) },
        })
    }

    /// The size in bytes of this type, if LLVM keeps arrays of it as plain bytes.
    pub fn packed_size(self) -> Option<usize> {
        match self.shape() {
            Shape::Integer(width @ (8 | 16 | 32 | 64)) | Shape::Float(width @ ..=64) => {
                Some(width as usize / 8)
            }
            _ => None,
        }
    }

    /// An array of this type, from each element's bytes with the least significant first.
    ///
    /// # Panics
    /// If the type has no [`Self::packed_size`], or that does not divide the bytes.
    pub fn packed_array(self, bytes: &[u8]) -> Value<'c> {
        let size = self
            .packed_size()
            .filter(|&size| bytes.len().is_multiple_of(size));
        let size = size.expect("the bytes are whole elements of a packed type");
        let mut native = std::borrow::Cow::Borrowed(bytes);
        if cfg!(target_endian = "big") {
            native
                .to_mut()
                .chunks_exact_mut(size)
                .for_each(<[u8]>::reverse);
        }
        Value::new(unsafe { LLVMConstDataArray(self.raw(), native.as_ptr().cast(), native.len()) })
    }
}

impl<'c> Value<'c> {
    /// An `i1`.
    pub fn bool(context: &'c Context, value: bool) -> Self {
        context.bool_type().const_int(value.into(), false).into()
    }

    /// An `i32`.
    #[inline]
    pub fn i32(context: &'c Context, value: i32) -> Self {
        Self::new(unsafe { LLVMConstInt(Type::i32(context).raw(), u64::from(value as u32), 0) })
    }

    /// An `i64`.
    pub fn i64(context: &'c Context, value: i64) -> Self {
        context.i64_type().const_int(value as u64, false).into()
    }

    /// A scalable vector with this constant in every lane.
    pub fn scalable_splat(self, context: &'c Context, lanes: u32) -> Result<Self> {
        let blank = self.ty().vector(lanes.into(), true)?.poison().raw();
        let mask = Type::i32(context).vector(lanes.into(), true)?.zero()?;
        let first =
            unsafe { LLVMConstInsertElement(blank, self.raw(), Self::i64(context, 0).raw()) };
        Ok(Self::new(unsafe {
            LLVMConstShuffleVector(first, blank, mask.raw())
        }))
    }

    /// The constants that this one is built from, unless LLVM keeps it in one piece or it is the
    /// address of a symbol.
    pub(super) fn parts(self) -> impl Iterator<Item = Self> {
        let kinds = [
            LLVMIsAConstantArray,
            LLVMIsAConstantStruct,
            LLVMIsAConstantVector,
            LLVMIsAConstantExpr,
        ];
        let has_parts = kinds
            .iter()
            .any(|test| !unsafe { test(self.raw()) }.is_null());
        let count = if has_parts {
            unsafe { LLVMGetNumOperands(self.raw()) }
        } else {
            0
        };
        (0..count as u32).map(move |index| Self::new(unsafe { LLVMGetOperand(self.raw(), index) }))
    }

    /// Whether this is an array or vector that LLVM keeps as plain bytes.
    pub(super) fn is_packed_sequence(self) -> bool {
        !unsafe { LLVMIsAConstantDataSequential(self.raw()) }.is_null()
    }

    /// A member of a constant aggregate.
    pub fn member(self, index: u32) -> Option<Self> {
        let exists = self.is_constant() && u64::from(index) < self.ty().member_count()?;
        Self::nullable(exists.then(|| unsafe { LLVMGetAggregateElement(self.raw(), index) })?)
    }
}

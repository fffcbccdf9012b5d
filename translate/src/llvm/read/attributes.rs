//! Reading the attributes of functions and calls.

use inkwell::llvm_sys::core::*;
use opforge::Integer;
use smallvec::SmallVec;

use super::{Scratch, decimal, lent_bytes};
use crate::llvm::{Attribute, AttributeKind, AttributeLoc, Global, Type, Value, attribute};

/// What may have attributes.
#[derive(Clone, Copy)]
pub enum Attributed<'c> {
    Function(Global<'c>),
    /// A `call` or an `invoke`.
    Call(Value<'c>),
}

impl<'c> Attributed<'c> {
    /// The attributes in one place, in LLVM's order.
    pub fn at(self, place: AttributeLoc) -> SmallVec<[Attribute<'c>; 4]> {
        let index = attribute::index(place);
        let count = match self {
            Self::Function(function) => unsafe {
                LLVMGetAttributeCountAtIndex(function.0.raw(), index)
            },
            Self::Call(call) => unsafe { LLVMGetCallSiteAttributeCount(call.raw(), index) },
        };
        let mut raw = SmallVec::<[_; 8]>::from_elem(std::ptr::null_mut(), count as usize);
        match self {
            _ if count == 0 => {}
            Self::Function(function) => unsafe {
                LLVMGetAttributesAtIndex(function.0.raw(), index, raw.as_mut_ptr());
            },
            Self::Call(call) => unsafe {
                LLVMGetCallSiteAttributes(call.raw(), index, raw.as_mut_ptr());
            },
        }
        raw.into_iter().map(Attribute::new).collect()
    }
}

/// What an attribute holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AttributeContent<'c> {
    Nothing,
    Integer(u64),
    Type(Type<'c>),
    /// The width of the integers, and the bounds.
    Range(u32, Integer, Integer),
    Ranges,
    /// The value of a string attribute.
    String(&'c [u8]),
}

impl<'c> Attribute<'c> {
    /// The attribute's name and value. This takes microseconds.
    ///
    /// A string attribute that is named like one of LLVM's own means nothing. Its name keeps its
    /// quotes, so that it is not taken for the other.
    pub(crate) fn read(self, scratch: &Scratch<'c>) -> (Vec<u8>, AttributeContent<'c>) {
        let raw = self.raw();
        if unsafe { LLVMIsStringAttribute(raw) } != 0 {
            let [key, value] = [LLVMGetStringAttributeKind, LLVMGetStringAttributeValue]
                .map(|get| unsafe { lent_bytes(|length| get(raw, length)) });
            let name = match AttributeKind::lookup(key) {
                Some(_) => [b"\"", key, b"\""].concat(),
                None => key.to_vec(),
            };
            return (name, AttributeContent::String(value));
        }
        let text = scratch.print_attribute(self);
        let (name, rest) = text.split_once(['(', ' ']).unwrap_or((&text, ""));
        let content = if unsafe { LLVMIsTypeAttribute(raw) } != 0 {
            AttributeContent::Type(Type::new(unsafe { LLVMGetTypeAttributeValue(raw) }))
        } else if unsafe { LLVMIsEnumAttribute(raw) } == 0 {
            range(rest).unwrap_or(AttributeContent::Ranges)
        } else {
            match unsafe { LLVMGetEnumAttributeValue(raw) } {
                0 if rest.is_empty() => AttributeContent::Nothing,
                number => AttributeContent::Integer(number),
            }
        };
        (name.into(), content)
    }
}

/// Reads the end of `range(i32 0, 5)`.
fn range<'c>(text: &str) -> Option<AttributeContent<'c>> {
    let (width, bounds) = text.strip_prefix('i')?.strip_suffix(')')?.split_once(' ')?;
    let (lower, upper) = bounds.split_once(',')?;
    Some(AttributeContent::Range(
        width.parse().ok()?,
        decimal(lower)?,
        decimal(upper)?,
    ))
}

//! Attributes of functions, calls, parameters and results.

use inkwell::llvm_sys::LLVMOpaqueAttributeRef;
use inkwell::llvm_sys::core::*;
use opforge::{Integer, Result, bail};

use super::{AttributeLoc, Context, Shape, Type, handle, unescaped_name};

handle! {
    /// An attribute with its value.
    Attribute(LLVMOpaqueAttributeRef)
}

/// What an attribute of some [`AttributeKind`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payload {
    /// Nothing.
    None,
    /// A number.
    Integer,
    /// A type.
    Type,
    /// A range of integers.
    Range,
    /// Several ranges of integers.
    Ranges,
}

/// One of the attributes that LLVM knows by name.
#[derive(Clone, Copy, Debug)]
pub struct AttributeKind {
    id: u32,
    /// What it holds.
    pub payload: Payload,
}

impl AttributeKind {
    /// Finds an attribute by its name in LLVM assembly.
    pub fn lookup(name: &[u8]) -> Option<Self> {
        let id = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
        // The C API does not tell, and makes a broken attribute from the wrong payload.
        let payload = match name {
            b"byref" | b"byval" | b"elementtype" | b"inalloca" | b"preallocated" | b"sret" => {
                Payload::Type
            }
            b"align"
            | b"alignstack"
            | b"allockind"
            | b"allocsize"
            | b"captures"
            | b"dereferenceable"
            | b"dereferenceable_or_null"
            | b"memory"
            | b"nofpclass"
            | b"uwtable"
            | b"vscale_range" => Payload::Integer,
            b"range" => Payload::Range,
            b"initializes" => Payload::Ranges,
            _ => Payload::None,
        };
        (id != 0).then_some(Self { id, payload })
    }
}

impl<'c> Attribute<'c> {
    fn id(name: &str, payload: Payload) -> u32 {
        let kind = AttributeKind::lookup(name.as_bytes()).filter(|kind| kind.payload == payload);
        kind.unwrap_or_else(|| panic!("LLVM has no attribute '{name}' with payload {payload:?}"))
            .id
    }

    /// An attribute with no value. Like the next three, it panics if LLVM has no such attribute.
    pub fn flag(context: &'c Context, name: &str) -> Self {
        Self::new(unsafe {
            LLVMCreateEnumAttribute(context.raw(), Self::id(name, Payload::None), 0)
        })
    }

    /// An attribute that holds a number.
    pub fn integer(context: &'c Context, name: &str, value: u64) -> Self {
        Self::new(unsafe {
            LLVMCreateEnumAttribute(context.raw(), Self::id(name, Payload::Integer), value)
        })
    }

    /// An attribute that holds a type.
    pub fn typed(name: &str, ty: Type<'c>) -> Result<Self> {
        if ty.shape() == Shape::Void {
            bail!("needs a type other than void for '{name}'");
        }
        Ok(Self::new(unsafe {
            LLVMCreateTypeAttribute(ty.context(), Self::id(name, Payload::Type), ty.raw())
        }))
    }

    /// An attribute that holds a range of integers of `width` bits.
    pub fn range(
        context: &'c Context,
        name: &str,
        width: u32,
        lower: &Integer,
        upper: &Integer,
    ) -> Self {
        let [lower, upper] = [lower, upper].map(|bound| {
            let mut bytes = Vec::new();
            bound.write_le_bytes(width.div_ceil(64) as usize * 8, &mut bytes);
            Vec::from_iter(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&word| u64::from_le_bytes(word)),
            )
        });
        let id = Self::id(name, Payload::Range);
        Self::new(unsafe {
            LLVMCreateConstantRangeAttribute(
                context.raw(),
                id,
                width,
                lower.as_ptr(),
                upper.as_ptr(),
            )
        })
    }

    /// An attribute such as `"target-cpu"="x86-64"`.
    pub fn string(context: &'c Context, key: &'static str, value: &[u8]) -> Self {
        Self::keyed(context, key.as_bytes(), value)
    }

    /// A string attribute whose key comes from the input.
    pub fn custom(context: &'c Context, key: &[u8], value: &[u8]) -> Result<Self> {
        Ok(Self::keyed(context, unescaped_name(key)?.as_bytes(), value))
    }

    fn keyed(context: &'c Context, key: &[u8], value: &[u8]) -> Self {
        let key_length = key.len() as u32;
        let value_length = value.len() as u32;
        Self::new(unsafe {
            LLVMCreateStringAttribute(
                context.raw(),
                key.as_ptr().cast(),
                key_length,
                value.as_ptr().cast(),
                value_length,
            )
        })
    }
}

/// The number by which the C API knows where an attribute sits.
pub(super) fn index(place: AttributeLoc) -> u32 {
    match place {
        AttributeLoc::Return => 0,
        AttributeLoc::Param(position) => position + 1,
        AttributeLoc::Function => u32::MAX,
    }
}

//! Metadata: strings, constants and tuples.

use inkwell::llvm_sys::LLVMOpaqueMetadata;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::debuginfo::{LLVMMetadataReplaceAllUsesWith, LLVMTemporaryMDNode};

use super::carrier::Carrier;
use super::{Context, Value, handle, raw_array};

handle! {
    /// A metadata node, string or constant.
    Metadata(LLVMOpaqueMetadata)
}

/// The name under which metadata is attached, such as `!tbaa`.
#[derive(Clone, Copy, Debug)]
pub struct MetadataKind(pub(super) u32);

impl MetadataKind {
    /// Interns a name, which has no `!`.
    pub fn new(context: &Context, name: &str) -> Self {
        Self(context.get_kind_id(name))
    }
}

impl<'c> Metadata<'c> {
    /// A string of any bytes.
    pub fn string(context: &'c Context, text: impl AsRef<[u8]>) -> Self {
        let text = text.as_ref();
        Self::new(unsafe {
            LLVMMDStringInContext2(context.raw(), text.as_ptr().cast(), text.len())
        })
    }

    /// A value as metadata.
    pub fn value(value: Value<'c>) -> Self {
        Self::new(unsafe { LLVMValueAsMetadata(value.raw()) })
    }

    /// The one tuple with these operands.
    pub fn tuple(context: &'c Context, operands: &[Self]) -> Self {
        Self::new(unsafe {
            LLVMMDNodeInContext2(context.raw(), raw_array(operands), operands.len())
        })
    }

    /// The one tuple with these operands, of which some may be `null`.
    pub fn sparse_tuple(context: &'c Context, operands: &[Option<Self>]) -> Self {
        Self::new(unsafe {
            LLVMMDNodeInContext2(context.raw(), raw_array(operands), operands.len())
        })
    }

    /// A new tuple that holds itself and then `rest`.
    pub fn self_referential(context: &'c Context, rest: &[Self]) -> Self {
        let stand_in =
            Self::new(unsafe { LLVMTemporaryMDNode(context.raw(), std::ptr::null_mut(), 0) });
        let node = Self::tuple(context, &[&[stand_in], rest].concat());
        unsafe { LLVMMetadataReplaceAllUsesWith(stand_in.raw(), node.raw()) };
        node
    }

    /// A new tuple that equals no other.
    pub fn distinct(context: &'c Context, operands: &[Self]) -> Self {
        let Some((first, rest)) = operands.split_first() else {
            let carrier = Carrier::new(context).parse("!node = !{!0}\n!0 = distinct !{}");
            return carrier.expect("the text is valid").named_metadata("node")[0];
        };
        // A tuple that has held itself stays distinct.
        let node = Self::self_referential(context, rest);
        unsafe { LLVMReplaceMDNodeOperandWith(node.as_value(context).raw(), 0, first.raw()) };
        node
    }

    /// The metadata as the argument of a call.
    pub fn as_value(self, context: &'c Context) -> Value<'c> {
        Value::new(unsafe { LLVMMetadataAsValue(context.raw(), self.raw()) })
    }
}

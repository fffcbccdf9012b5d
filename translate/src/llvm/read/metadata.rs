//! Reading tuples of metadata, and finding what is attached to instructions and symbols.

use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::debuginfo::LLVMMetadataKind;
use inkwell::llvm_sys::prelude::{LLVMMetadataRef, LLVMValueMetadataEntry};
use smallvec::SmallVec;

use super::lent_bytes;
use crate::llvm::{Context, Global, Metadata, Value};

unsafe extern "C" {
    /// LLVM has more kinds than the enum of llvm-sys.
    #[link_name = "LLVMGetMetadataKind"]
    fn metadata_kind(metadata: LLVMMetadataRef) -> u32;
}

/// Nodes, each with the number of the kind as which it is attached.
pub type Attachments<'c> = SmallVec<[(u32, Metadata<'c>); 4]>;

/// What a node holds in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand<'c> {
    Null,
    String(&'c [u8]),
    Constant(Value<'c>),
    Node(Metadata<'c>),
}

impl<'c> Operand<'c> {
    /// Reads what the C API hands out as an operand, or a call's argument of type `metadata`.
    pub fn of(value: Value<'c>) -> Self {
        if value.is_constant() {
            Self::Constant(value)
        } else if unsafe { LLVMIsAMDString(value.raw()) }.is_null() {
            Self::Node(Metadata::value(value))
        } else {
            Self::String(unsafe { lent_bytes(|length| LLVMGetMDString(value.raw(), length)) })
        }
    }

    pub fn string(self) -> Option<&'c [u8]> {
        if let Self::String(text) = self {
            Some(text)
        } else {
            None
        }
    }

    pub fn node(self) -> Option<Metadata<'c>> {
        if let Self::Node(node) = self {
            Some(node)
        } else {
            None
        }
    }

    /// An integer of up to 64 bits, read as unsigned.
    pub fn integer(self) -> Option<u64> {
        if let Self::Constant(value) = self {
            value.as_u64()
        } else {
            None
        }
    }
}

impl<'c> Metadata<'c> {
    pub(super) fn has_kind(self, kind: LLVMMetadataKind) -> bool {
        unsafe { metadata_kind(self.raw()) == kind as u32 }
    }

    pub(crate) fn is_location(self) -> bool {
        self.has_kind(LLVMMetadataKind::LLVMDILocationMetadataKind)
    }

    /// The operands of a node.
    pub(crate) fn read_operands(self, context: &'c Context) -> Vec<Operand<'c>> {
        let node = self.as_value(context).raw();
        if unsafe { LLVMIsAMDNode(node) }.is_null() {
            return Vec::new();
        }
        let mut raw =
            vec![std::ptr::null_mut(); unsafe { LLVMGetMDNodeNumOperands(node) } as usize];
        unsafe { LLVMGetMDNodeOperands(node, raw.as_mut_ptr()) };
        // As a value, `!{null}` turns into `!{}`.
        if raw.is_empty() && Self::value(Value::new(node)) != self {
            return vec![Operand::Null];
        }
        raw.into_iter()
            .map(|raw| Value::nullable(raw).map_or(Operand::Null, Operand::of))
            .collect()
    }
}

impl<'c> Value<'c> {
    /// What is attached to an instruction, apart from its location.
    pub(crate) fn attachments(self) -> Attachments<'c> {
        if unsafe { LLVMHasMetadata(self.raw()) } == 0 {
            return Attachments::new();
        }
        // Despite its name, the function gives the location too, as kind zero.
        let mut attachments = unsafe {
            take_entries(|count| LLVMInstructionGetAllMetadataOtherThanDebugLoc(self.raw(), count))
        };
        attachments.retain(|&mut (kind, _)| kind != 0);
        attachments
    }
}

impl<'c> Global<'c> {
    /// What is attached to a variable, a function or an ifunc.
    pub(crate) fn attachments(self) -> Attachments<'c> {
        unsafe { take_entries(|count| LLVMGlobalCopyAllMetadata(self.0.raw(), count)) }
    }
}

/// # Safety
/// `get` sets the number of the entries that it returns, which are the caller's to free.
unsafe fn take_entries<'c>(
    get: impl FnOnce(&mut usize) -> *mut LLVMValueMetadataEntry,
) -> Attachments<'c> {
    let mut count = 0;
    let entries = get(&mut count);
    let attachments = (0..count as u32)
        .map(|index| unsafe {
            (
                LLVMValueMetadataEntriesGetKind(entries, index),
                Metadata::new(LLVMValueMetadataEntriesGetMetadata(entries, index)),
            )
        })
        .collect();
    unsafe { LLVMDisposeValueMetadataEntries(entries) };
    attachments
}

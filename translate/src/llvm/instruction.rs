//! The flags, attributes and metadata of an instruction that has been built.

use inkwell::AtomicOrdering;
use inkwell::llvm_sys::core::*;

use opforge::{Result, bail};

use super::{
    Attribute, AttributeLoc, BasicBlock, Metadata, MetadataKind, TailCallKind, Value, attribute,
};

/// An alignment in bytes that LLVM can represent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alignment(u64);

impl Alignment {
    /// The largest. It is too large for the C API's setter.
    pub(super) const MAX: Self = Self(1 << 32);

    /// Checks an alignment. Zero stands for none.
    pub fn new(bytes: i64) -> Result<Option<Self>> {
        match u64::try_from(bytes) {
            Ok(0) => Ok(None),
            Ok(bytes) if bytes.is_power_of_two() && bytes <= Self::MAX.0 => Ok(Some(Self(bytes))),
            _ => bail!("the alignment {bytes} is not a power of two between 1 and 2^32"),
        }
    }

    /// The number of bytes.
    pub fn bytes(self) -> u64 {
        self.0
    }

    pub(super) fn apply_to(self, value: Value) -> Result<()> {
        let Ok(bytes) = u32::try_from(self.0) else {
            bail!("only a variable, an alloca, a load or a store can be aligned to 2^32 bytes");
        };
        unsafe { LLVMSetAlignment(value.raw(), bytes) };
        Ok(())
    }
}

/// A value that is known to be an instruction. Each setter is for the opcodes that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction<'c>(pub(super) Value<'c>);

macro_rules! flag_setters {
    ($($(#[$doc:meta])* $name:ident $function:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self, on: bool) {
            // A new instruction has every flag off.
            if on {
                unsafe { $function(self.0.raw(), 1) }
            }
        }
    )*};
}

impl<'c> Instruction<'c> {
    flag_setters! {
        /// Adds `nsw` to an `add`, `sub`, `mul`, `shl` or `trunc`, if `on`.
        add_no_signed_wrap LLVMSetNSW;
        /// Adds `nuw` to an `add`, `sub`, `mul`, `shl` or `trunc`, if `on`.
        add_no_unsigned_wrap LLVMSetNUW;
        /// Adds `exact` to a division or a right shift, if `on`.
        add_exact LLVMSetExact;
        /// Adds `disjoint` to an `or`, if `on`.
        add_disjoint LLVMSetIsDisjoint;
        /// Adds `nneg` to a `zext` or `uitofp`, if `on`.
        add_non_negative LLVMSetNNeg;
        /// Adds `volatile` to a memory access, if `on`.
        add_volatile LLVMSetVolatile;
        /// Adds `weak` to a `cmpxchg`, if `on`.
        add_weak LLVMSetWeak;
        /// Adds `cleanup` to a `landingpad`, if `on`.
        add_cleanup LLVMSetCleanup;
    }

    /// The instruction's result.
    #[inline]
    pub fn value(self) -> Value<'c> {
        self.0
    }

    /// The block that holds the instruction now.
    pub fn block(self) -> Option<BasicBlock<'c>> {
        unsafe { BasicBlock::new(LLVMGetInstructionParent(self.0.raw())) }
    }

    /// The instructions of a block, in order.
    pub fn all_in(block: BasicBlock<'c>) -> impl Iterator<Item = Self> {
        let first = Value::nullable(unsafe { LLVMGetFirstInstruction(block.as_mut_ptr()) });
        let next = |value: &Value| Value::nullable(unsafe { LLVMGetNextInstruction(value.raw()) });
        std::iter::successors(first, next).map(Self)
    }

    /// Sets fast-math flags, given as the C API's bits. They mean nothing unless floats are
    /// involved, and are then left out.
    pub fn set_fast_math(self, bits: u32) {
        if unsafe { LLVMCanValueUseFastMathFlags(self.0.raw()) } != 0 {
            unsafe { LLVMSetFastMathFlags(self.0.raw(), bits) }
        }
    }

    /// Sets the alignment of an `atomicrmw` or a `cmpxchg`.
    pub fn set_alignment(self, alignment: Alignment) -> Result<()> {
        alignment.apply_to(self.0)
    }

    /// Makes a `load` or `store` atomic.
    pub fn set_ordering(self, ordering: AtomicOrdering) {
        unsafe { LLVMSetOrdering(self.0.raw(), ordering.into()) }
    }

    /// Names the threads with which an atomic instruction synchronises.
    pub fn set_sync_scope(self, name: &[u8]) {
        let scope =
            unsafe { LLVMGetSyncScopeID(self.0.ty().context(), name.as_ptr().cast(), name.len()) };
        unsafe { LLVMSetAtomicSyncScopeID(self.0.raw(), scope) }
    }

    /// Sets the calling convention of a `call` or an `invoke`.
    pub fn set_calling_convention(self, number: u32) {
        unsafe { LLVMSetInstructionCallConv(self.0.raw(), number) }
    }

    /// Says whether a `call` may reuse its caller's frame.
    pub fn set_tail_call_kind(self, kind: TailCallKind) {
        unsafe { LLVMSetTailCallKind(self.0.raw(), kind) }
    }

    /// Adds an attribute to a `call` or an `invoke`.
    pub fn add_attribute(self, place: AttributeLoc, attribute: Attribute<'c>) {
        unsafe { LLVMAddCallSiteAttribute(self.0.raw(), attribute::index(place), attribute.raw()) }
    }

    /// Attaches a metadata node.
    pub fn set_metadata(self, kind: MetadataKind, node: Metadata<'c>) {
        let node = unsafe { LLVMMetadataAsValue(self.0.ty().context(), node.raw()) };
        unsafe { LLVMSetMetadata(self.0.raw(), kind.0, node) }
    }

    /// Adds to a `phi` the value that arrives from a block.
    pub fn add_incoming(self, value: Value<'c>, from: BasicBlock<'c>) {
        unsafe { LLVMAddIncoming(self.0.raw(), &mut value.raw(), &mut from.as_mut_ptr(), 1) }
    }

    /// Adds a case to a `switch`. Its value is an integer constant.
    pub fn add_case(self, value: Value<'c>, destination: BasicBlock<'c>) {
        unsafe { LLVMAddCase(self.0.raw(), value.raw(), destination.as_mut_ptr()) }
    }

    /// Adds a constant to the clauses of a `landingpad`.
    pub fn add_clause(self, clause: Value<'c>) {
        unsafe { LLVMAddClause(self.0.raw(), clause.raw()) }
    }
}

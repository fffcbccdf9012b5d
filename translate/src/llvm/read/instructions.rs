//! Taking apart instructions. Like the C API, each getter is only for the opcodes that have the part.

use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMBasicBlockRef;
use inkwell::{AtomicOrdering, AtomicRMWBinOp, FloatPredicate, InlineAsmDialect, IntPredicate};

use super::lent_bytes;
use super::values::{getters, truth};
use crate::llvm::{Alignment, BasicBlock, Global, TailCallKind, Type, Value};

pub(super) fn block<'c>(raw: LLVMBasicBlockRef) -> BasicBlock<'c> {
    unsafe { BasicBlock::new(raw) }.expect("LLVM returned a block")
}

impl<'c> Value<'c> {
    getters! {
        has_no_signed_wrap -> bool = LLVMGetNSW, truth;
        has_no_unsigned_wrap -> bool = LLVMGetNUW, truth;
        is_exact -> bool = LLVMGetExact, truth;
        is_disjoint -> bool = LLVMGetIsDisjoint, truth;
        is_non_negative -> bool = LLVMGetNNeg, truth;
        has_same_sign -> bool = LLVMGetICmpSameSign, truth;
        is_volatile -> bool = LLVMGetVolatile, truth;
        is_weak -> bool = LLVMGetWeak, truth;
        is_cleanup -> bool = LLVMIsCleanup, truth;
        is_atomic -> bool = LLVMIsAtomic, truth;
        integer_predicate -> IntPredicate = LLVMGetICmpPredicate, Into::into;
        float_predicate -> FloatPredicate = LLVMGetFCmpPredicate, Into::into;
        ordering -> AtomicOrdering = LLVMGetOrdering, Into::into;
        success_ordering -> AtomicOrdering = LLVMGetCmpXchgSuccessOrdering, Into::into;
        failure_ordering -> AtomicOrdering = LLVMGetCmpXchgFailureOrdering, Into::into;
        atomic_operation -> AtomicRMWBinOp = LLVMGetAtomicRMWBinOp, Into::into;
        allocated_type -> Type<'c> = LLVMGetAllocatedType, Type::new;
        /// What the base of a `getelementptr` points to.
        indexed_type -> Type<'c> = LLVMGetGEPSourceElementType, Type::new;
        no_wrap_flags -> u64 = LLVMGEPGetNoWrapFlags, Into::into;
        callee -> Self = LLVMGetCalledValue, Self::new;
        called_type -> Type<'c> = LLVMGetCalledFunctionType, Type::new;
        call_convention -> u64 = LLVMGetInstructionCallConv, Into::into;
        tail_call_kind -> TailCallKind = LLVMGetTailCallKind, Into::into;
        assembly_has_side_effects -> bool = LLVMGetInlineAsmHasSideEffects, truth;
        assembly_aligns_stack -> bool = LLVMGetInlineAsmNeedsAlignedStack, truth;
        assembly_can_unwind -> bool = LLVMGetInlineAsmCanUnwind, truth;
        assembly_dialect -> InlineAsmDialect = LLVMGetInlineAsmDialect, Into::into;
    }

    /// The fast-math flags of any instruction, as the C API's bits.
    pub(crate) fn fast_math(self) -> u32 {
        match unsafe { LLVMCanValueUseFastMathFlags(self.raw()) } {
            0 => 0,
            _ => unsafe { LLVMGetFastMathFlags(self.raw()) },
        }
    }

    /// The alignment in bytes of an `alloca` or an access. The C API's 32 bits wrap the largest.
    pub(crate) fn access_alignment(self) -> i64 {
        match unsafe { LLVMGetAlignment(self.raw()) } {
            0 => Alignment::MAX.bytes() as i64,
            bytes => bytes.into(),
        }
    }

    /// The indices of an `extractvalue` or an `insertvalue`.
    pub(crate) fn indices(self) -> &'c [u32] {
        unsafe {
            std::slice::from_raw_parts(
                LLVMGetIndices(self.raw()),
                LLVMGetNumIndices(self.raw()) as usize,
            )
        }
    }

    /// The mask of a `shufflevector` instruction, with -1 for poison.
    pub(crate) fn mask(self) -> impl Iterator<Item = i32> {
        (0..unsafe { LLVMGetNumMaskElements(self.raw()) })
            .map(move |lane| unsafe { LLVMGetMaskValue(self.raw(), lane) })
    }

    /// Where a terminator may go. The default of a `switch` comes first.
    pub(crate) fn successors(self) -> impl Iterator<Item = BasicBlock<'c>> {
        (0..unsafe { LLVMGetNumSuccessors(self.raw()) })
            .map(move |index| block(unsafe { LLVMGetSuccessor(self.raw(), index) }))
    }

    /// The values of the cases of a `switch`.
    pub(crate) fn case_values(self) -> impl Iterator<Item = Self> {
        (1..unsafe { LLVMGetNumSuccessors(self.raw()) })
            .map(move |index| Self::new(unsafe { LLVMGetSwitchCaseValue(self.raw(), index) }))
    }

    /// What a `phi` is on arrival from each block.
    pub(crate) fn incoming(self) -> impl Iterator<Item = (BasicBlock<'c>, Self)> {
        (0..unsafe { LLVMCountIncoming(self.raw()) }).map(move |index| {
            (
                block(unsafe { LLVMGetIncomingBlock(self.raw(), index) }),
                self.operand(index),
            )
        })
    }

    /// The arguments of a `call` or an `invoke`.
    pub(crate) fn arguments(self) -> impl ExactSizeIterator<Item = Self> {
        (0..unsafe { LLVMGetNumArgOperands(self.raw()) }).map(move |index| self.operand(index))
    }

    /// The tag and the operands of each bundle of a `call` or an `invoke`.
    pub(crate) fn bundles(self) -> impl ExactSizeIterator<Item = (Vec<u8>, Vec<Self>)> {
        (0..unsafe { LLVMGetNumOperandBundles(self.raw()) }).map(move |index| unsafe {
            let bundle = LLVMGetOperandBundleAtIndex(self.raw(), index);
            let tag = lent_bytes(|length| LLVMGetOperandBundleTag(bundle, length)).to_vec();
            let operands = (0..LLVMGetNumOperandBundleArgs(bundle))
                .map(|index| Self::new(LLVMGetOperandBundleArgAtIndex(bundle, index)))
                .collect();
            LLVMDisposeOperandBundle(bundle);
            (tag, operands)
        })
    }

    /// The text and the constraints of inline assembly.
    pub(crate) fn assembly_strings(self) -> [&'c [u8]; 2] {
        [LLVMGetInlineAsmAsmString, LLVMGetInlineAsmConstraintString]
            .map(|get| unsafe { lent_bytes(|length| get(self.raw(), length)) })
    }

    /// The function that holds an instruction.
    pub(crate) fn function(self) -> Global<'c> {
        Global(Self::new(unsafe {
            LLVMGetBasicBlockParent(LLVMGetInstructionParent(self.raw()))
        }))
    }

    /// Whether an instruction comes directly after another value.
    pub(crate) fn follows(self, other: Self) -> bool {
        unsafe { LLVMGetPreviousInstruction(self.raw()) == other.raw() }
    }

    /// Whether a constant `getelementptr` has an `inrange`: it then differs from one without.
    pub(crate) fn has_index_range(self) -> bool {
        let mut indices = Vec::from_iter(self.operands().skip(1).map(Self::raw));
        let plain = unsafe {
            LLVMConstGEPWithNoWrapFlags(
                self.indexed_type().raw(),
                self.operand(0).raw(),
                indices.as_mut_ptr(),
                indices.len() as u32,
                LLVMGEPGetNoWrapFlags(self.raw()),
            )
        };
        plain != self.raw()
    }

    /// The last instruction of a block of a valid function.
    pub(crate) fn terminator_of(block: BasicBlock<'c>) -> Self {
        Self::new(unsafe { LLVMGetBasicBlockTerminator(block.as_mut_ptr()) })
    }
}

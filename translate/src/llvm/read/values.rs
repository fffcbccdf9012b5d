//! Taking apart values, constants and types.

use inkwell::llvm_sys::LLVMValueKind;
use inkwell::llvm_sys::core::*;
use opforge::Integer;

use super::{decimal, lent_bytes, lent_string};
use crate::llvm::{BasicBlock, Global, Opcode, Shape, Type, Value};

unsafe extern "C" {
    /// llvm-sys declares the length as a number, where LLVM takes a pointer.
    #[link_name = "LLVMGetRawDataValues"]
    fn raw_data(
        constant: inkwell::llvm_sys::prelude::LLVMValueRef,
        length: *mut usize,
    ) -> *const std::ffi::c_char;
}

/// What sort of thing a [`Value`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind<'c> {
    /// An instruction or an argument.
    Local,
    Function(Global<'c>),
    /// A variable, an alias or an ifunc.
    OtherSymbol(Global<'c>),
    /// An integer or a float.
    Number,
    /// `null` or `zeroinitializer`.
    Zero,
    Undef,
    Poison,
    NoneToken,
    /// An array or a vector whose elements lie packed in these bytes, in the host's order.
    Data(&'c [u8]),
    /// A struct, an array or a vector whose operands are its members.
    Aggregate,
    Expression,
    BlockAddress(Global<'c>, BasicBlock<'c>),
    /// `dso_local_equivalent` of its operand.
    LocalEquivalent,
    Assembly,
    Other,
}

impl<'c> Value<'c> {
    pub(crate) fn kind(self) -> ValueKind<'c> {
        use LLVMValueKind::*;
        let raw = self.raw();
        match unsafe { LLVMGetValueKind(raw) } {
            // The C API takes the constants that it does not know for instructions.
            LLVMInstructionValueKind if self.is_constant() => {
                let text = self.to_string();
                if text
                    .split('@')
                    .next()
                    .is_some_and(|head| head.ends_with("dso_local_equivalent "))
                {
                    ValueKind::LocalEquivalent
                } else {
                    ValueKind::Other
                }
            }
            LLVMInstructionValueKind | LLVMArgumentValueKind => ValueKind::Local,
            LLVMFunctionValueKind => ValueKind::Function(Global(self)),
            LLVMGlobalVariableValueKind | LLVMGlobalAliasValueKind | LLVMGlobalIFuncValueKind => {
                ValueKind::OtherSymbol(Global(self))
            }
            LLVMConstantIntValueKind | LLVMConstantFPValueKind => ValueKind::Number,
            LLVMConstantAggregateZeroValueKind
            | LLVMConstantPointerNullValueKind
            | LLVMConstantTargetNoneValueKind => ValueKind::Zero,
            LLVMUndefValueValueKind => ValueKind::Undef,
            LLVMPoisonValueKind => ValueKind::Poison,
            LLVMConstantTokenNoneValueKind => ValueKind::NoneToken,
            LLVMConstantDataArrayValueKind | LLVMConstantDataVectorValueKind => {
                ValueKind::Data(unsafe { lent_bytes(|length| raw_data(raw, length)) })
            }
            LLVMConstantArrayValueKind
            | LLVMConstantStructValueKind
            | LLVMConstantVectorValueKind => ValueKind::Aggregate,
            LLVMConstantExprValueKind => ValueKind::Expression,
            LLVMBlockAddressValueKind => ValueKind::BlockAddress(
                Global(Self::new(unsafe { LLVMGetBlockAddressFunction(raw) })),
                super::instructions::block(unsafe { LLVMGetBlockAddressBasicBlock(raw) }),
            ),
            LLVMInlineAsmValueKind => ValueKind::Assembly,
            _ => ValueKind::Other,
        }
    }

    /// The opcode of an instruction or a constant expression.
    pub(crate) fn opcode(self) -> Opcode {
        if self.is_constant() {
            unsafe { LLVMGetConstOpcode(self.raw()) }.into()
        } else {
            unsafe { LLVMGetInstructionOpcode(self.raw()) }.into()
        }
    }

    /// One of the [operands](Self::operands).
    pub(crate) fn operand(self, index: u32) -> Self {
        Self::new(unsafe { LLVMGetOperand(self.raw(), index) })
    }

    /// The operands of an instruction or a constant.
    pub(crate) fn operands(self) -> impl ExactSizeIterator<Item = Self> {
        (0..unsafe { LLVMGetNumOperands(self.raw()) } as u32).map(move |index| self.operand(index))
    }

    /// The bits of a scalar integer or float constant, unless it is a `ppc_fp128` or too long.
    pub(crate) fn number_bits(self) -> Option<Integer> {
        let integer = match self.ty().shape() {
            Shape::Integer(_) => self,
            Shape::Float(width) => Self::new(unsafe {
                LLVMConstBitCast(self.raw(), LLVMIntTypeInContext(self.ty().context(), width))
            }),
            _ => return None,
        };
        match integer.as_u64() {
            Some(small) => Some(small.into()),
            None if integer.kind() == ValueKind::Number && integer.check_digits().is_ok() => {
                decimal(integer.to_string().split_once(' ')?.1)
            }
            None => None,
        }
    }
}

impl<'c> Type<'c> {
    /// The name of a struct that is identified by one, which may be empty.
    pub(crate) fn struct_name(self) -> Option<&'c [u8]> {
        (unsafe { LLVMIsLiteralStruct(self.raw()) } == 0)
            .then(|| unsafe { lent_string(LLVMGetStructName(self.raw())) }.unwrap_or_default())
    }

    /// Whether a struct has no padding.
    pub(crate) fn is_packed(self) -> bool {
        unsafe { LLVMIsPackedStruct(self.raw()) != 0 }
    }

    /// The name and the parameters of a target extension type.
    pub(crate) fn target_parts(self) -> (&'c [u8], Vec<Self>, Vec<u32>) {
        let raw = self.raw();
        unsafe {
            let types = (0..LLVMGetTargetExtTypeNumTypeParams(raw))
                .map(|index| Self::new(LLVMGetTargetExtTypeTypeParam(raw, index)));
            let integers = (0..LLVMGetTargetExtTypeNumIntParams(raw))
                .map(|index| LLVMGetTargetExtTypeIntParam(raw, index));
            (
                lent_string(LLVMGetTargetExtTypeName(raw)).unwrap_or_default(),
                types.collect(),
                integers.collect(),
            )
        }
    }
}

/// Declares getters of a [`Value`] that are each one call, whose result needs only converting.
macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident -> $ty:ty = $function:ident, $convert:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) fn $name(self) -> $ty {
            $convert(unsafe { $function(self.raw()) })
        }
    )*};
}
pub(super) use getters;

/// A boolean of the C API.
pub(super) fn truth(value: i32) -> bool {
    value != 0
}

//! What all values have in common.

use std::fmt;

use inkwell::llvm_sys::LLVMValue;
use inkwell::llvm_sys::core::*;
use inkwell::values::{AnyValue, AsValueRef};

use super::{Instruction, Type, handle, take_message};

handle! {
    /// Any LLVM value: an instruction's result, an argument, a constant or a global's address.
    Value(LLVMValue)
}

impl<'c> Value<'c> {
    /// The value's type.
    #[inline]
    pub fn ty(self) -> Type<'c> {
        Type::new(unsafe { LLVMTypeOf(self.raw()) })
    }

    /// Whether the value is known before the program runs.
    #[inline]
    pub fn is_constant(self) -> bool {
        unsafe { LLVMIsConstant(self.raw()) != 0 }
    }

    /// Whether the value is a constant that LLVM keeps as a formula.
    pub fn is_constant_expression(self) -> bool {
        !unsafe { LLVMIsAConstantExpr(self.raw()) }.is_null()
    }

    /// The instruction that computes the value. The builder gives none for what it could fold.
    #[inline]
    pub fn as_instruction(self) -> Option<Instruction<'c>> {
        Self::nullable(unsafe { LLVMIsAInstruction(self.raw()) }).map(Instruction)
    }

    /// The value of an integer constant of up to 64 bits, read as unsigned.
    pub fn as_u64(self) -> Option<u64> {
        let is_integer = !unsafe { LLVMIsAConstantInt(self.raw()) }.is_null();
        let fits = is_integer && matches!(self.ty().shape(), super::Shape::Integer(..=64));
        fits.then(|| unsafe { LLVMConstIntGetZExtValue(self.raw()) })
    }
}

impl<'c, T: AnyValue<'c>> From<T> for Value<'c> {
    fn from(value: T) -> Self {
        Self::new(AsValueRef::as_value_ref(&value))
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&unsafe { take_message(LLVMPrintValueToString(self.raw())) })
    }
}

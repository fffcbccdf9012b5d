//! Arithmetic, comparisons and choices.
//!
//! Flags are set only on an instruction. A constant that the builder folded needs none.

use opforge::dialects::llvm::{
    FastmathFlags, FcmpOp, FnegOp, FreezeOp, IcmpOp, IntegerOverflowFlags, OrOp, SelectOp,
    WithFastmath, WithOverflow,
};
use opforge::{Op, Result, bail};

use crate::correspondence::enums::ToLlvm;
use crate::export::Translator;
use crate::llvm::{Instruction, Opcode, Value};

impl<'a> Translator<'a> {
    pub(super) fn binary(&mut self, op: Op, opcode: Opcode) -> Result<Value<'a>> {
        let operands = op.operands(self.ir);
        let left = self.value(operands[0])?;
        let right = self.value(operands[1])?;
        Ok(self.builder.binary(opcode, left, right))
    }

    pub(super) fn wrapping_binary(&mut self, op: Op, opcode: Opcode) -> Result<Value<'a>> {
        let result = self.binary(op, opcode)?;
        result
            .as_instruction()
            .inspect(|&instruction| self.add_overflow_flags(op, instruction));
        Ok(result)
    }

    pub(super) fn exact_binary(
        &mut self,
        op: Op,
        opcode: Opcode,
        is_exact: bool,
    ) -> Result<Value<'a>> {
        let result = self.binary(op, opcode)?;
        result
            .as_instruction()
            .inspect(|instruction| instruction.add_exact(is_exact));
        Ok(result)
    }

    pub(super) fn or(&mut self, op: OrOp) -> Result<Value<'a>> {
        let result = self.binary(*op, Opcode::Or)?;
        result
            .as_instruction()
            .inspect(|instruction| instruction.add_disjoint(op.is_disjoint(self.ir)));
        Ok(result)
    }

    pub(super) fn float_binary(&mut self, op: Op, opcode: Opcode) -> Result<Value<'a>> {
        let result = self.binary(op, opcode)?;
        Ok(self.with_fast_math(op, result))
    }

    pub(super) fn fneg(&mut self, op: FnegOp) -> Result<Value<'a>> {
        let operand = self.value(op.operand(self.ir))?;
        Ok(self.with_fast_math(*op, self.builder.negate_float(operand)))
    }

    pub(super) fn icmp(&mut self, op: IcmpOp) -> Result<Value<'a>> {
        let left = self.value(op.lhs(self.ir))?;
        let right = self.value(op.rhs(self.ir))?;
        Ok(self
            .builder
            .compare_integers(op.predicate(self.ir).to_llvm(), left, right))
    }

    pub(super) fn fcmp(&mut self, op: FcmpOp) -> Result<Value<'a>> {
        let left = self.value(op.lhs(self.ir))?;
        let right = self.value(op.rhs(self.ir))?;
        Ok(self.with_fast_math(
            *op,
            self.builder
                .compare_floats(op.predicate(self.ir).to_llvm(), left, right),
        ))
    }

    pub(super) fn select(&mut self, op: SelectOp) -> Result<Value<'a>> {
        let condition = self.value(op.condition(self.ir))?;
        let if_true = self.value(op.true_value(self.ir))?;
        let if_false = self.value(op.false_value(self.ir))?;
        if condition
            .ty()
            .lanes()
            .is_some_and(|lanes| Some(lanes) != if_true.ty().lanes())
        {
            bail!(
                "cannot pick lanes of '{}' with a condition of type '{}'",
                if_true.ty(),
                condition.ty()
            );
        }
        Ok(self.with_fast_math(*op, self.builder.select(condition, if_true, if_false)))
    }

    pub(super) fn freeze(&mut self, op: FreezeOp) -> Result<Value<'a>> {
        let operand = self.value(op.val(self.ir))?;
        Ok(self.builder.freeze(operand))
    }

    pub(super) fn add_overflow_flags(&self, op: Op, instruction: Instruction<'a>) {
        if let Some(flags) = op
            .cast::<WithOverflow>(self.ir)
            .map(|op| op.overflow_flags(self.ir))
        {
            instruction.add_no_signed_wrap(flags.contains(IntegerOverflowFlags::NSW));
            instruction.add_no_unsigned_wrap(flags.contains(IntegerOverflowFlags::NUW));
        }
    }

    /// Gives the op's fast-math flags to the new value `result`.
    pub(super) fn with_fast_math(&self, op: Op, result: Value<'a>) -> Value<'a> {
        let ir = self.ir;
        // LLVM allows the flags on float casts too, where the dialect does not declare them.
        let undeclared = || {
            op.discardable_attributes(ir)
                .get(ir, "fastmathFlags")?
                .cast(ir)
        };
        let flags = op
            .cast::<WithFastmath>(ir)
            .map(|op| op.fastmath_flags(ir))
            .or_else(undeclared);
        if let Some(flags) = flags.filter(|&flags| flags != FastmathFlags::NONE)
            && let Some(instruction) = result.as_instruction()
        {
            instruction.set_fast_math(flags.to_llvm());
        }
        result
    }
}

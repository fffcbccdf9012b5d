//! Conversions between types.

use opforge::dialects::llvm::{Cast, WithNonNeg};
use opforge::{Op, Result, bail};

use crate::export::Translator;
use crate::llvm::{Opcode, Value};

impl<'a> Translator<'a> {
    pub(super) fn cast(&mut self, op: Op, opcode: Opcode) -> Result<Value<'a>> {
        let ir = self.ir;
        let cast = op.cast::<Cast>(ir).expect("the op is a cast");
        let operand = self.value(cast.arg(ir))?;
        let to = self.type_of(cast.res(ir))?;
        if operand.ty() == to {
            return Ok(operand);
        }
        if let Some(rule) = operand.ty().broken_cast_rule(opcode, to) {
            let [from, to] = [cast.arg(ir), cast.res(ir)].map(|value| value.ty(ir).display(ir));
            bail!("cannot convert '{from}' to '{to}': {rule}");
        }
        let result = self.builder.cast(opcode, operand, to);
        let Some(instruction) = result.as_instruction() else {
            return Ok(result);
        };
        match opcode {
            Opcode::Trunc => self.add_overflow_flags(op, instruction),
            Opcode::ZExt | Opcode::UIToFP => instruction
                .add_non_negative(op.cast::<WithNonNeg>(ir).is_some_and(|op| op.non_neg(ir))),
            Opcode::IntToPtr => self.attach_dereferenceable(op, instruction),
            Opcode::FPTrunc | Opcode::FPExt => return Ok(self.with_fast_math(op, result)),
            _ => {}
        }
        Ok(result)
    }
}

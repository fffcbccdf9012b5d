//! Conversions between types.

use opforge::dialects::llvm::{Cast, WithNonNeg};
use opforge::{Op, Result, bail};

use crate::export::Translator;
use crate::llvm::{Opcode, Shape, Type, Value};

impl<'a> Translator<'a> {
    pub(super) fn cast(&mut self, op: Op, opcode: Opcode) -> Result<Value<'a>> {
        let ir = self.ir;
        let cast = op.cast::<Cast>(ir).expect("the op is a cast");
        let (operand, to) = (self.value(cast.arg(ir))?, self.type_of(cast.res(ir))?);
        if operand.ty() == to {
            return Ok(operand);
        }
        if let Some(rule) = broken_rule(opcode, operand.ty(), to) {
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

/// Why LLVM has no such cast, given that the spec has checked the kinds of the two types. LLVM
/// would fold a bad cast of a constant into nonsense, which its verifier would never see.
fn broken_rule(opcode: Opcode, from: Type, to: Type) -> Option<&'static str> {
    let [from_width, to_width] = [from, to].map(|ty| match ty.scalar().shape() {
        Shape::Integer(width) | Shape::Float(width) => Some(u64::from(width)),
        Shape::Tile => Some(8192),
        _ => None,
    });
    let [from_lanes, to_lanes] = [from, to].map(|ty| ty.lanes().unwrap_or((1, false)));
    let size = |width: Option<u64>, (lanes, scalable): (u32, bool)| {
        Some((width? * u64::from(lanes), scalable))
    };
    match opcode {
        Opcode::BitCast if matches!(from.scalar().shape(), Shape::Pointer(_)) => {
            (from.scalar() != to.scalar() || from_lanes != to_lanes)
                .then_some("both must be as many pointers of one address space")
        }
        Opcode::BitCast => {
            let from_size = size(from_width, from_lanes);
            (from_size.is_none() || from_size != size(to_width, to_lanes))
                .then_some("both must have the same number of bits")
        }
        _ if from.lanes() != to.lanes() => Some("both must have the same number of lanes"),
        Opcode::Trunc | Opcode::FPTrunc if to_width >= from_width => {
            Some("the result must be narrower")
        }
        Opcode::ZExt | Opcode::SExt | Opcode::FPExt if to_width <= from_width => {
            Some("the result must be wider")
        }
        _ => None,
    }
}

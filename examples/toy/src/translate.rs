//! The LLVM instructions that each op stands for.

use opforge::{Op, Result};
use opforge_translate::Translator;
use opforge_translate::llvm::Opcode;

use crate::{AnyOp, Binary};

/// Builds any op of the dialect.
pub fn build(translator: &mut Translator, op: AnyOp) -> Result<()> {
    let ir = translator.ir;
    match op {
        AnyOp::Add(op) => binary(translator, *op, Opcode::Add)?,
        AnyOp::Mul(op) => binary(translator, *op, Opcode::Mul)?,
        AnyOp::Div(op) => binary(translator, *op, Opcode::SDiv)?,
        AnyOp::Constant(op) => {
            let ty = translator.type_of(op.res(ir))?;
            let value = translator.constant(op.value(ir), ty)?;
            translator.define(op.res(ir), value);
        }
        AnyOp::Power(op) => {
            let base = translator.value(op.base(ir))?;
            let multiply = |product, _| translator.builder.binary(Opcode::Mul, product, base);
            let power = (1..op.exponent(ir)).fold(base, multiply);
            translator.define(op.res(ir), power);
        }
        AnyOp::Peek(op) => {
            let address = translator.value(op.address(ir))?;
            let ty = translator.type_of(op.res(ir))?;
            let load = translator.builder.load(ty, address, None)?;
            translator.define(op.res(ir), load.value());
        }
    }
    Ok(())
}

fn binary(translator: &mut Translator, op: Op, opcode: Opcode) -> Result<()> {
    let ir = translator.ir;
    let op: Binary = op.cast(ir).expect("the op is in the family");
    let lhs = translator.value(op.lhs(ir))?;
    let rhs = translator.value(op.rhs(ir))?;
    translator.define(op.res(ir), translator.builder.binary(opcode, lhs, rhs));
    Ok(())
}

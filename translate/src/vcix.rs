//! The `vcix` dialect and its builder, which use only what a user's own dialect could.

use opforge::{Result, bail};

use crate::Translator;
use crate::llvm::{Shape, Value};

opforge::include_dialect!("vcix");

/// Builds any op of the dialect. Pass it to [`Builders::with`](crate::Builders::with).
pub fn build(translator: &mut Translator, op: AnyOp) -> Result<()> {
    let ir = translator.ir;
    let (any, length) = match op {
        AnyOp::Immediate(op) => (*op, op.vl(ir)),
        AnyOp::Register(op) => (*op, op.vl(ir)),
    };
    let common = any
        .cast::<Instruction>(ir)
        .expect("both ops are instructions");
    let register = translator.ty(common.opcode(ir).ty(ir).expect("the opcode is an integer"))?;
    let result = translator.type_of(common.res(ir))?;
    let (name, input) = match op {
        AnyOp::Immediate(op) => (
            "riscv.sf.vc.v.iv.se",
            translator.constant(op.imm(ir), register)?,
        ),
        AnyOp::Register(op) => {
            let input = translator.value(op.input(ir))?;
            (register_intrinsic(input), input)
        }
    };
    let length = match (length, result.lanes()) {
        (Some(length), _) => translator.value(length)?,
        (None, Some((lanes, false))) => register.integer_constant(&lanes.into())?,
        (None, _) => bail!("needs a vector length, since its result is scalable"),
    };
    let arguments = [
        translator.constant(common.opcode(ir), register)?,
        translator.value(common.vs2(ir))?,
        input,
        length,
    ];
    let callee = translator.intrinsic_callee(name.as_bytes(), result, &arguments)?;
    translator.define(
        common.res(ir),
        translator.builder.call(callee, &arguments, &[]).value(),
    );
    Ok(())
}

/// The intrinsic for an input in this kind of register.
fn register_intrinsic(input: Value) -> &'static str {
    match input.ty().shape() {
        Shape::Vector { .. } => "riscv.sf.vc.v.vv.se",
        Shape::Integer(_) => "riscv.sf.vc.v.xv.se",
        _ => "riscv.sf.vc.v.fv.se",
    }
}

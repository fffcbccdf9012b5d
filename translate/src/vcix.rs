//! The `vcix` dialect and its builder, which use only what a user's own dialect could.

use opforge::{Module, Result, Type, TypeKind, bail};

use crate::Translator;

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
        AnyOp::Register(op) => (
            register_intrinsic(ir, op.input(ir).ty(ir)),
            translator.value(op.input(ir))?,
        ),
    };
    let length = match (length, result.lanes()) {
        (Some(length), _) => translator.value(length)?,
        (None, Some((lanes, false))) => register.integer_constant(lanes)?,
        (None, _) => bail!("needs a vector length, since its result is scalable"),
    };
    let arguments = [
        translator.constant(common.opcode(ir), register)?,
        translator.value(common.vs2(ir))?,
        input,
        length,
    ];
    let output = translator.call_intrinsic(name, Some(result), &arguments)?;
    translator.define(common.res(ir), output.expect("the call was given a result"));
    Ok(())
}

/// The intrinsic for an input in this kind of register.
fn register_intrinsic(ir: &Module, input: Type) -> &'static str {
    match input.kind(ir) {
        TypeKind::Vector { .. } => "riscv.sf.vc.v.vv.se",
        TypeKind::Integer(..) => "riscv.sf.vc.v.xv.se",
        _ => "riscv.sf.vc.v.fv.se",
    }
}

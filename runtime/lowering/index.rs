//! `index` to `llvm`.

use super::arith::{converted_value, same_case};
use super::build::{self, Rounding};
use super::{Lowering, ToLlvm};
use crate::Result;
use crate::dialects::index::AnyOp;
use crate::dialects::llvm;
use crate::rewrite::Patterns;

pub(super) fn patterns() -> Patterns<ToLlvm> {
    Patterns::new().with(lower)
}

fn lower(lowering: &mut Lowering, op: AnyOp) -> Result<()> {
    let operands = lowering.all_converted(|ir| op.operands(ir))?;
    let ty = lowering.converted_result_types(*op)?[0];
    macro_rules! binary {
        ($handle:ident) => {
            llvm::$handle::create(lowering, operands[0], operands[1]).res(lowering)
        };
    }
    let result = match op {
        AnyOp::Add(_) => binary!(AddOp),
        AnyOp::Sub(_) => binary!(SubOp),
        AnyOp::Mul(_) => binary!(MulOp),
        AnyOp::Divs(_) => binary!(SdivOp),
        AnyOp::Divu(_) => binary!(UdivOp),
        AnyOp::Rems(_) => binary!(SremOp),
        AnyOp::Remu(_) => binary!(UremOp),
        AnyOp::Maxs(_) => binary!(IntrSmaxOp),
        AnyOp::Maxu(_) => binary!(IntrUmaxOp),
        AnyOp::Mins(_) => binary!(IntrSminOp),
        AnyOp::Minu(_) => binary!(IntrUminOp),
        AnyOp::Shl(_) => binary!(ShlOp),
        AnyOp::Shrs(_) => binary!(AshrOp),
        AnyOp::Shru(_) => binary!(LshrOp),
        AnyOp::And(_) => binary!(AndOp),
        AnyOp::Or(_) => binary!(OrOp),
        AnyOp::Xor(_) => binary!(XorOp),
        AnyOp::Ceildivs(_) => {
            build::rounded_quotient(lowering, operands[0], operands[1], Rounding::SignedUp)
        }
        AnyOp::Ceildivu(_) => {
            build::rounded_quotient(lowering, operands[0], operands[1], Rounding::UnsignedUp)
        }
        AnyOp::Floordivs(_) => {
            build::rounded_quotient(lowering, operands[0], operands[1], Rounding::SignedDown)
        }
        AnyOp::Casts(_) => build::resize(lowering, operands[0], ty, true),
        AnyOp::Castu(_) => build::resize(lowering, operands[0], ty, false),
        AnyOp::Cmp(op) => {
            let predicate = same_case(op.pred(lowering));
            llvm::IcmpOp::create(lowering, predicate, operands[0], operands[1]).res(lowering)
        }
        AnyOp::Sizeof(_) => {
            let width = ty.width(lowering).unwrap_or(0);
            build::constant(lowering, ty, width.into())
        }
        AnyOp::Constant(op) => {
            let value = converted_value(lowering, op.value(lowering))?;
            llvm::ConstantOp::create(lowering, value, ty).res(lowering)
        }
        AnyOp::BoolConstant(op) => {
            let value = op.value(lowering);
            build::constant(lowering, ty, value.into())
        }
    };
    lowering.replace(*op, &[result])
}

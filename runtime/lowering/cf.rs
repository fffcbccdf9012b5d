//! `cf` to `llvm`.

use super::arith::converted_value;
use super::types::pointer;
use super::{Lowering, ToLlvm, symbols};
use crate::dialects::{cf, llvm};
use crate::rewrite::Patterns;
use crate::{AttributeValue, Op, Result, Symbol, Type};

pub(super) fn patterns() -> Patterns<ToLlvm> {
    Patterns::new().with(|lowering: &mut Lowering, op: cf::AnyOp| {
        let new = match op {
            cf::AnyOp::Assert(op) => return asserts_from(lowering, op),
            cf::AnyOp::Br(op) => branch(lowering, op)?,
            cf::AnyOp::CondBr(op) => conditional_branch(lowering, op)?,
            cf::AnyOp::Switch(op) => switch(lowering, op)?,
        };
        for successor in op.successors(lowering).to_vec() {
            lowering.convert_arguments(successor)?;
        }
        lowering.replace_with_op(*op, new)
    })
}

fn branch(lowering: &mut Lowering, op: cf::BrOp) -> Result<Op> {
    let arguments = lowering.all_converted(|ir| op.dest_operands(ir))?;
    let target = op.dest(lowering);
    Ok(*llvm::BrOp::create(lowering, &arguments, target))
}

fn conditional_branch(lowering: &mut Lowering, op: cf::CondBrOp) -> Result<Op> {
    let if_true = lowering.all_converted(|ir| op.true_dest_operands(ir))?;
    let if_false = lowering.all_converted(|ir| op.false_dest_operands(ir))?;
    let condition = op.condition(lowering);
    let weights = op.branch_weights(lowering);
    let true_target = op.true_dest(lowering);
    let false_target = op.false_dest(lowering);
    Ok(*llvm::CondBrOp::create(
        lowering,
        condition,
        &if_true,
        &if_false,
        true_target,
        false_target,
    )
    .set_branch_weights(lowering, weights))
}

fn switch(lowering: &mut Lowering, op: cf::SwitchOp) -> Result<Op> {
    let key = lowering.converted(op.flag(lowering))?;
    let default = lowering.all_converted(|ir| op.default_operands(ir))?;
    let sizes: Vec<_> = op.case_operands(lowering).map(<[_]>::len).collect();
    let all = lowering.all_converted(|ir| op.operands_in(ir, cf::SwitchOp::CASE_OPERANDS))?;
    let lists: Vec<_> = sizes
        .into_iter()
        .scan(&all[..], |rest, size| rest.split_off(..size))
        .collect();
    let values = op
        .case_values(lowering)
        .map(|values| converted_value(lowering, values))
        .transpose()?;
    let fallback = op.default_destination(lowering);
    let targets = op.case_destinations(lowering).to_vec();
    Ok(
        *llvm::SwitchOp::create(lowering, key, &default, &lists, fallback, &targets)
            .set_case_values(lowering, values),
    )
}

/// Lowers an assertion and all later ones in its block. Splitting the block from its end moves
/// each op only once.
fn asserts_from(lowering: &mut Lowering, first: cf::AssertOp) -> Result<()> {
    if !lowering.can_split_block(*first) {
        return Ok(());
    }
    let rest = std::iter::successors(Some(*first), |op| op.next(lowering));
    let asserts: Vec<cf::AssertOp> = rest.filter_map(|op| op.cast(lowering)).collect();
    let messages = asserts.iter().map(|&op| message(lowering, op));
    let messages: Vec<_> = messages.collect::<Result<_>>()?;
    let mut pairs = asserts.into_iter().zip(messages).rev();
    pairs.try_for_each(|(op, message)| assert(lowering, op, message))
}

/// Adds a global that holds an assertion's message.
fn message(lowering: &mut Lowering, op: cf::AssertOp) -> Result<Symbol> {
    let text = lowering.name([op.msg(lowering).bytes(lowering), b"\0"].concat());
    let ty =
        llvm::FixedArrayType::new(lowering, text.bytes(lowering).len() as u64, Type::I8).into();
    symbols::add_unique(lowering, *op, "assert_msg", |builder, name| {
        let value = Some(text.to_attribute(builder));
        llvm::GlobalOp::create(builder, name, ty)
            .set_linkage(builder, llvm::Linkage::Private)
            .set_constant(builder, true)
            .set_value(builder, value);
    })
}

/// Prints the message with `puts` and calls `abort`, in a block of its own.
fn assert(lowering: &mut Lowering, op: cf::AssertOp, message: Symbol) -> Result<()> {
    // What follows has the assertion's location.
    lowering.move_before(*op);
    let condition = op.arg(lowering);
    let address = pointer(lowering, 0);
    let (before, after) = lowering.split_block(*op);
    let failure = lowering.create_block();
    lowering.insert_block_before(after, failure);
    lowering.move_to_end(before);
    llvm::CondBrOp::create(lowering, condition, &[], &[], after, failure);
    lowering.move_to_end(failure);
    let message = llvm::AddressOfOp::create(lowering, message, address).res(lowering);
    symbols::call_library(lowering, *op, "puts", &[message], None)?;
    symbols::call_library(lowering, *op, "abort", &[], None)?;
    llvm::UnreachableOp::create(lowering);
    lowering.replace(*op, &[])
}

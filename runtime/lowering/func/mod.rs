//! `func` to `llvm`.

mod c_interface;
mod convention;

use foldhash::HashSet;

use super::build::Values;
use super::{Lowering, ToLlvm};
use crate::dialects::func::{self, AnyOp};
use crate::dialects::llvm;
use crate::rewrite::Patterns;
use crate::{
    ArrayOf, Attribute, Block, Dictionary, Module, Name, Op, Region, Result, Symbol, Type, Value,
};
use convention::Convention;

pub(super) fn patterns() -> Patterns<ToLlvm> {
    Patterns::new().with(|lowering: &mut Lowering, op: AnyOp| match op {
        AnyOp::Func(op) => function(lowering, op),
        AnyOp::Return(op) => return_op(lowering, op),
        AnyOp::Call(op) => call(lowering, *op, Some(op.callee(lowering))),
        AnyOp::CallIndirect(op) => call(lowering, *op, None),
        AnyOp::Constant(op) => constant(lowering, op),
    })
}

fn function(lowering: &mut Lowering, op: func::FuncOp) -> Result<()> {
    let convention = Convention::of(lowering, Some(*op));
    let Some(signature) = convention.signature(lowering, op.function_type(lowering))? else {
        return Ok(());
    };
    let name = op.sym_name(lowering);
    let visibility = op.sym_visibility(lowering);
    let no_inline = op.no_inline(lowering);
    let written = op.signature(lowering);
    let counts: Vec<_> = written
        .inputs
        .types
        .iter()
        .map(|&ty| Ok(convention.passed_types(lowering, ty)?.len()))
        .collect::<Result<_>>()?;
    let arguments = parameter_attributes(lowering, written.inputs.attributes, &counts)?;
    let result = parameter_attributes(
        lowering,
        written
            .results
            .attributes
            .filter(|_| written.results.types.len() == 1),
        &[1],
    )?;
    let new = llvm::FuncOp::create(lowering, name, signature)
        .set_sym_visibility(lowering, visibility)
        .set_no_inline(lowering, no_inline)
        .set_arg_attrs(lowering, arguments)
        .set_res_attrs(lowering, result);
    inherit_attributes(lowering, op, new)?;

    let old_body = op.body(lowering);
    let body = new.body(lowering);
    while let Some(block) = old_body.entry(lowering) {
        lowering.append_block(body, block);
    }
    if let Some(entry) = body.entry(lowering) {
        lowering.move_to_start(entry);
        for old in lowering.remove_arguments(entry) {
            let ty = old.ty(lowering);
            let location = old.location(lowering);
            let passed: Values = convention
                .passed_types(lowering, ty)?
                .into_iter()
                .map(|ty| lowering.append_argument(entry, ty, location))
                .collect();
            let received = convention.receive(lowering, &passed, ty)?;
            lowering.replace_value(old, received);
        }
    }
    for block in without_predecessors(lowering, body) {
        lowering.convert_arguments(block)?;
    }
    if op.attribute(lowering, "llvm.emit_c_interface").is_some() && !convention.bare_pointers {
        c_interface::add(lowering, op, new, convention)?;
    }
    lowering.replace(*op, &[])
}

/// The blocks after the entry that have arguments, but no branch to convert those along with it.
fn without_predecessors(ir: &Module, body: Region) -> Vec<Block> {
    let later = body.blocks(ir).skip(1);
    let mut blocks: Vec<_> = later
        .filter(|block| !block.arguments(ir).is_empty())
        .collect();
    if !blocks.is_empty() {
        let reached = HashSet::from_iter(body.blocks(ir).flat_map(|block| block.successors(ir)));
        blocks.retain(|block| !reached.contains(block));
    }
    blocks
}

/// Gives `new` the attributes of `old`. One called `llvm.linkage`, or after any other field of
/// `llvm.func` with or without that prefix, fills the field.
fn inherit_attributes(lowering: &mut Lowering, old: func::FuncOp, new: llvm::FuncOp) -> Result<()> {
    use llvm::ModRefInfo::None as Untouched;
    let renamed = |&(name, value): &(Name, Attribute)| match name.bytes(lowering) {
        b"func.varargs" => None,
        b"llvm.readnone" => {
            let effects = llvm::MemoryEffectsAttr::new(
                lowering, Untouched, Untouched, Untouched, Untouched, Untouched, Untouched,
            );
            Some((lowering.name("memory_effects"), effects.into()))
        }
        text => match text
            .strip_prefix(b"llvm.")
            .filter(|field| new.info(lowering).slot_of(field).is_some())
        {
            Some(field) => Some((lowering.name(field), value)),
            None => Some((name, value)),
        },
    };
    let attributes = Dictionary::new(
        lowering,
        old.discardable_attributes(lowering)
            .entries(lowering)
            .iter()
            .filter_map(renamed)
            .collect(),
    );
    lowering.add_attributes(*new, attributes)
}

/// The attributes of each LLVM parameter, where argument `i` has become `counts[i]` of them. An
/// argument that was split has none, since they would not hold for each part.
fn parameter_attributes(
    lowering: &Lowering,
    written: Option<ArrayOf<Dictionary>>,
    counts: &[usize],
) -> Result<Option<ArrayOf<Dictionary>>> {
    let mut converted = Vec::new();
    for (dictionary, &count) in written
        .into_iter()
        .flat_map(|written| written.iter(lowering))
        .zip(counts)
    {
        let entries = dictionary
            .entries(lowering)
            .iter()
            .filter(|_| count == 1)
            .map(|&(name, value)| match value.cast::<Type>(lowering) {
                Some(ty) if name.bytes(lowering).starts_with(b"llvm.") => {
                    Ok((name, lowering.converted_type(ty)?.attribute()))
                }
                _ => Ok((name, value)),
            });
        converted.extend(std::iter::repeat_n(
            Dictionary::new(lowering, entries.collect::<Result<_>>()?),
            count,
        ));
    }
    Ok(converted
        .iter()
        .any(|&dictionary| dictionary != Dictionary::EMPTY)
        .then(|| ArrayOf::new(lowering, converted)))
}

fn return_op(lowering: &mut Lowering, op: func::ReturnOp) -> Result<()> {
    let Some(function) = op
        .parent(lowering)
        .filter(|parent| parent.is::<llvm::FuncOp>(lowering))
    else {
        return Ok(());
    };
    let value = Convention::of(lowering, Some(function)).give_results(lowering, *op)?;
    let new = llvm::ReturnOp::create(lowering).set_arg(lowering, value);
    lowering.replace_with_op(*op, *new)
}

/// The convention and signature of the function that `user` names, unless that stays a `func.func`.
fn lowered_callee(
    lowering: &Lowering,
    user: Op,
    symbol: Symbol,
) -> Result<Option<(Convention, llvm::SignatureType)>> {
    let Some(callee) = lowering
        .state
        .symbols
        .original(lowering, user, symbol)
        .and_then(|op| op.cast::<func::FuncOp>(lowering))
    else {
        return Ok(None);
    };
    let convention = Convention::of(lowering, Some(*callee));
    Ok(convention
        .signature(lowering, callee.function_type(lowering))?
        .map(|signature| (convention, signature)))
}

/// With no `callee`, the first operand is the function.
fn call(lowering: &mut Lowering, op: Op, callee: Option<Symbol>) -> Result<()> {
    let operands = op.operands(lowering).to_vec();
    let target = match callee {
        Some(symbol) => lowered_callee(lowering, op, symbol)?,
        None => {
            let convention = Convention::of(lowering, None);
            convention
                .signature(lowering, operands[0].ty(lowering))?
                .map(|signature| (convention, signature))
        }
    };
    let Some((convention, signature)) = target else {
        return Ok(());
    };
    let (mut arguments, mut counts): (Vec<Value>, _) = (Vec::new(), Vec::new());
    for operand in operands {
        let ty = operand.ty(lowering);
        let value = lowering.converted(operand)?;
        let passed = convention.pass(lowering, value, ty)?;
        counts.push(passed.len());
        arguments.extend(passed);
    }
    let written = |name| {
        op.attribute(lowering, name)
            .and_then(|attributes| attributes.cast(lowering))
    };
    let argument_attributes = parameter_attributes(
        lowering,
        written("arg_attrs"),
        &counts[usize::from(callee.is_none())..],
    )?;
    let result_attributes = parameter_attributes(
        lowering,
        written("res_attrs").filter(|_| op.results(lowering).len() == 1),
        &[1],
    )?;
    let result = signature.returned(lowering);
    let no_inline = op.attribute(lowering, "no_inline").is_some();
    let new = llvm::CallOp::create(lowering, &arguments, &[], result)
        .set_callee(lowering, callee)
        .set_var_callee_type(lowering, convention.is_variadic.then_some(signature))
        .set_no_inline(lowering, no_inline)
        .set_arg_attrs(lowering, argument_attributes)
        .set_res_attrs(lowering, result_attributes);
    lowering.copy_discardable_attributes(op, *new)?;
    let results = convention.take_results(lowering, op, new.result(lowering))?;
    lowering.replace(op, &results)
}

fn constant(lowering: &mut Lowering, op: func::ConstantOp) -> Result<()> {
    let symbol = op.value(lowering);
    let ty = lowering.converted_result_types(*op)?[0];
    if lowered_callee(lowering, *op, symbol)?.is_none() {
        return Ok(());
    }
    let new = llvm::AddressOfOp::create(lowering, symbol, ty);
    lowering.replace_with_op(*op, *new)
}

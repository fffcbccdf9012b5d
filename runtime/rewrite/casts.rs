//! Removing the casts that partial conversions leave between one another.

use super::{Patterns, Rewriter};
use crate::dialects::builtin::UnrealizedConversionCastOp as CastOp;
use crate::{Module, Op, Result, Value};

/// How many casts to look back through. Each pass adds at most two to a chain.
const MAX_CHAIN: usize = 64;

/// Removes each `unrealized_conversion_cast` in `roots` that is unused, or that gives back the
/// types which went into it or into a chain of casts before it.
pub fn reconcile_casts(ir: &mut Module, roots: &[Op]) -> Result<()> {
    if !roots
        .iter()
        .flat_map(|root| root.walk(ir))
        .any(|op| op.is::<CastOp>(ir))
    {
        return Ok(());
    }
    Patterns::new().with(undo).apply(ir, roots, ())?;
    let mut uses = vec![0u32; ir.value_capacity()];
    let mut casts = Vec::new();
    for op in roots.iter().flat_map(|root| root.walk(ir)) {
        for operand in op.operands(ir).iter() {
            uses[operand.index()] += 1;
        }
        casts.extend(op.cast::<CastOp>(ir));
    }
    while let Some(cast) = casts.pop() {
        if cast.block(ir).is_some() && cast.outputs(ir).all(|output| uses[output.index()] == 0) {
            for input in cast.inputs(ir) {
                uses[input.index()] -= 1;
                casts.extend(input.defining_op(ir).and_then(|op| op.cast::<CastOp>(ir)));
            }
            ir.erase_op(*cast);
        }
    }
    Ok(())
}

fn undo(rewriter: &mut Rewriter, cast: CastOp) -> Result<()> {
    let current_inputs = |cast: CastOp| -> Vec<Value> {
        cast.inputs(rewriter)
            .iter()
            .map(|&input| rewriter.current(input))
            .collect()
    };
    let chain = std::iter::successors(Some(current_inputs(cast)), |inputs| {
        let feeder = inputs
            .first()?
            .defining_op(rewriter)?
            .cast::<CastOp>(rewriter)?;
        (feeder != cast && feeder.outputs(rewriter).eq(inputs.iter().copied()))
            .then(|| current_inputs(feeder))
    });
    let has_output_types = |values: &Vec<Value>| {
        let is_own = |value: &Value| value.defining_op(rewriter) == Some(*cast);
        !values.iter().any(is_own)
            && values
                .iter()
                .map(|value| value.ty(rewriter))
                .eq(cast.outputs(rewriter).map(|output| output.ty(rewriter)))
    };
    match chain.take(MAX_CHAIN).find(has_output_types) {
        Some(sources) => rewriter.replace(*cast, &sources),
        None => Ok(()),
    }
}

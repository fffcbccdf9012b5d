//! What is fine as LLVM IR, but would take the code generator without end.

use foldhash::HashMap;
use opforge::dialects::llvm::{
    FixedArrayType, FuncOp, IntrMemcpyInlineOp, IntrMemsetInlineOp, StructType,
};
use opforge::{Module, Op, Result, Type, bail, with_stack};

use crate::export::at_op;

/// The code generator lists each scalar of an aggregate value, and each piece of memory that it is
/// to write inline.
const MAX_PIECES: u64 = 1 << 24;

/// Refuses an op that would become too many instructions. `ir` must have been translated, so that no
/// type contains itself.
pub(super) fn check(ir: &Module) -> Result<()> {
    let mut counts = HashMap::default();
    let functions = ir.body().ops(ir).filter(|op| op.is::<FuncOp>(ir));
    for op in functions.flat_map(|function| function.walk(ir)) {
        check_op(ir, op, &mut counts).map_err(|error| at_op(ir, op, error))?;
    }
    Ok(())
}

fn check_op(ir: &Module, op: Op, counts: &mut HashMap<Type, u64>) -> Result<()> {
    let copied = op.cast::<IntrMemcpyInlineOp>(ir).map(|copy| copy.len(ir));
    let filled = op.cast::<IntrMemsetInlineOp>(ir).map(|fill| fill.len(ir));
    let inline_length = copied.or(filled).and_then(|length| length.as_integer(ir));
    if inline_length.is_some_and(|length| length.to_u64().is_none_or(|bytes| bytes > MAX_PIECES)) {
        bail!("cannot be compiled, since it writes over {MAX_PIECES} bytes inline");
    }
    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    let arguments = blocks.flat_map(|block| block.arguments(ir)).copied();
    for value in op.results(ir).chain(arguments) {
        let ty = value.ty(ir);
        if scalar_count(ir, ty, counts) > MAX_PIECES {
            bail!(
                "cannot be compiled, since a value of type '{}' holds over {MAX_PIECES} scalars",
                ty.display(ir)
            );
        }
    }
    Ok(())
}

fn scalar_count(ir: &Module, ty: Type, known: &mut HashMap<Type, u64>) -> u64 {
    if let Some(&count) = known.get(&ty) {
        return count;
    }
    let mut count_of = |member| with_stack(|| scalar_count(ir, member, known));
    let count = if let Some(array) = ty.cast::<FixedArrayType>(ir) {
        count_of(array.element(ir)).saturating_mul(array.length(ir))
    } else if let Some(record) = ty.cast::<StructType>(ir) {
        let fields = record.fields(ir).iter(ir);
        fields.map(count_of).fold(0, u64::saturating_add)
    } else {
        1
    };
    // An empty member takes the code generator a step too.
    *known.entry(ty).or_insert(count.max(1))
}

//! What is fine as LLVM IR, but would take the code generator without end.

use foldhash::HashMap;
use opforge::dialects::llvm::{FixedArrayType, FuncOp, StructType};
use opforge::{Error, Module, Result, Type, with_stack};

use crate::export::at_op;

/// The code generator lists each scalar of an aggregate value, and no machine has room for many.
const MAX_SCALARS: u64 = 1 << 24;

/// Refuses a function with a value of too many scalars. `ir` must have been translated, so that no
/// type contains itself.
pub(super) fn check_aggregates(ir: &Module) -> Result<()> {
    let mut counts = HashMap::default();
    let functions = ir.body().ops(ir).filter(|op| op.is::<FuncOp>(ir));
    for op in functions.flat_map(|function| function.walk(ir)) {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let arguments = blocks.flat_map(|block| block.arguments(ir)).copied();
        for value in op.results(ir).chain(arguments) {
            let ty = value.ty(ir);
            if scalar_count(ir, ty, &mut counts) > MAX_SCALARS {
                let message = format!(
                    "cannot be compiled, since a value of type '{}' holds over {MAX_SCALARS} scalars",
                    ty.display(ir)
                );
                return Err(at_op(ir, op, Error::new(message)));
            }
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

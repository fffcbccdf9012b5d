//! OpenMP's constructs for threads that share memory.

mod atomics;
mod clauses;
mod constructs;
mod declarations;
mod syntax;

use std::ops::Range;

use crate::definition::Operands;
use crate::{Attribute, AttributeKind, Context, Module, Op, Type, Value};

crate::include_dialect!("omp");

/// The operands for which a construct's region has arguments, in the order of those arguments.
const COPIED_GROUPS: [&str; 4] = [
    "in_reduction_vars",
    "private_vars",
    "reduction_vars",
    "task_reduction_vars",
];

/// Each group of variables of which the region of `op` has copies, and their place among its arguments.
fn copied_groups(ir: &Module, op: Op) -> impl Iterator<Item = (Operands, Range<usize>)> {
    let groups = (0..).map(Operands).zip(op.info(ir).operands);
    groups
        .filter(|(_, info)| COPIED_GROUPS.contains(&info.name))
        .scan(0, move |end, (group, _)| {
            let start = std::mem::replace(end, *end + op.operands_in(ir, group).len());
            Some((group, start..*end))
        })
}

/// The variables of which the region of a construct has copies, one for each of its arguments.
pub fn copied_variables(ir: &Module, op: Op) -> impl Iterator<Item = Value> {
    copied_groups(ir, op)
        .flat_map(move |(group, _)| op.operands_in(ir, group))
        .copied()
}

/// Whether the reduction at `index` is by reference, according to a clause's list of that.
pub fn is_by_reference(context: &Context, list: Option<Attribute>, index: usize) -> bool {
    list.and_then(|list| bools(context, list))
        .is_some_and(|list| list.get(index).is_some_and(|&flag| flag != 0))
}

fn bools(context: &Context, array: Attribute) -> Option<&[i64]> {
    match array.kind(context) {
        AttributeKind::DenseArray(Type::I1, values) => Some(values),
        _ => None,
    }
}

impl hooks::BoolArray for Hooks {
    fn accepts(context: &Context, value: Attribute) -> bool {
        bools(context, value).is_some()
    }
}

/// Whether `address` can point to a `value`. Only a memref says what it holds.
fn may_hold(context: &Context, address: Type, value: Type) -> bool {
    address.is::<super::llvm::PointerType>(context)
        || address != value && address.element(context) == value
}

impl LoopNestOp {
    /// The lower bounds, the upper bounds and the steps.
    pub fn bounds(self, ir: &Module) -> [&[Value]; 3] {
        let ranges = self.ranges(ir);
        let depth = ranges.len() / 3;
        [0, 1, 2].map(|part| &ranges[part * depth..][..depth])
    }
}

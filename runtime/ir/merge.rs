//! Moving what another thread has parsed into a module's own arenas.

use super::module::{ArgumentData, BlockData, Definition, Extras, OpData, RegionData, ValueData};
use super::pool::{List, Pool};
use super::{Block, Module, Op, Region, Value};

/// What to add to a handle of the merged module, to get the handle of the same thing afterwards.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    ops: usize,
    blocks: usize,
    regions: usize,
    values: usize,
}

impl Shift {
    pub fn op(self, op: Op) -> Op {
        Op::new(op.index() + self.ops)
    }

    pub fn value(self, value: Value) -> Value {
        Value::new(value.index() + self.values)
    }

    fn block(self, block: Block) -> Block {
        Block::new(block.index() + self.blocks)
    }

    fn region(self, region: Region) -> Region {
        Region::new(region.index() + self.regions)
    }
}

/// Appends all of `other` to `pool`, and gives the function that finds one of its lists there.
fn append<T: Copy, Shifted: Fn(T) -> T>(
    pool: &mut Pool<T>,
    other: &Pool<T>,
    shifted: Shifted,
) -> impl Fn(List) -> List + use<T, Shifted> {
    let base = pool.add(other.0.iter().copied().map(shifted)).start;
    move |list| List {
        start: base + list.start,
        len: list.len,
    }
}

impl Module {
    /// Copies everything in `other`, and puts the ops of its block `source` at the end of `target`.
    /// Both modules must be in the middle of being parsed from one text.
    pub(crate) fn merge(&mut self, target: Block, other: &Module, source: Block) -> Shift {
        let shift = Shift {
            ops: self.ops.len(),
            blocks: self.blocks.len(),
            regions: self.regions.len(),
            values: self.values.len(),
        };
        let op = |op| shift.op(op);
        let block = |block| shift.block(block);
        let region = |region| shift.region(region);
        let value = |value| shift.value(value);
        let operands = append(&mut self.operands, &other.operands, value);
        let arguments = append(&mut self.argument_lists, &other.argument_lists, value);
        let successors = append(&mut self.successor_lists, &other.successor_lists, block);
        let regions = append(&mut self.region_lists, &other.region_lists, region);
        let segment_ends = append(&mut self.segment_ends, &other.segment_ends, |end| end);
        let first_slot = self.slots.add(other.slots.0.iter().copied()).start;
        let first_extras = self.extras.len() as u32;
        let first_argument = self.arguments.len() as u32;
        self.operand_offsets.extend(&other.operand_offsets);

        self.ops.extend(other.ops.iter().map(|data| OpData {
            parent: data.parent.map(block),
            previous: data.previous.map(op),
            next: data.next.map(op),
            operands: operands(data.operands),
            results: List {
                start: data.results.start + shift.values as u32,
                len: data.results.len,
            },
            slots: first_slot + data.slots,
            extras: if data.extras == 0 {
                0
            } else {
                first_extras + data.extras
            },
            ..*data
        }));
        self.extras.extend(other.extras.iter().map(|extras| Extras {
            successors: successors(extras.successors),
            regions: regions(extras.regions),
            segment_ends: segment_ends(extras.segment_ends),
        }));
        self.blocks
            .extend(other.blocks.iter().map(|data| BlockData {
                parent: data.parent.map(region),
                previous: data.previous.map(block),
                next: data.next.map(block),
                first: data.first.map(op),
                last: data.last.map(op),
                arguments: arguments(data.arguments),
            }));
        self.regions
            .extend(other.regions.iter().map(|data| RegionData {
                parent: data.parent.map(op),
                first: data.first.map(block),
                last: data.last.map(block),
            }));
        self.values
            .extend(other.values.iter().map(|data| ValueData {
                ty: data.ty,
                definition: match data.definition {
                    Definition::Result(owner) => Definition::Result(op(owner)),
                    Definition::Argument(index) => Definition::Argument(first_argument + index),
                    Definition::Forward => Definition::Forward,
                },
            }));
        self.arguments
            .extend(other.arguments.iter().map(|data| ArgumentData {
                block: block(data.block),
                ..*data
            }));

        source
            .ops(other)
            .for_each(|top| self.append_op(target, op(top)));
        shift
    }
}

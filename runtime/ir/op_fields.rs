//! Reading and changing the fields that an op's spec declares. Generated accessors call these.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Block, Module, Op, Region, ResultRange, Value};
use crate::definition::{Arity, Group, Operands, Regions, Results, Slot, Successors, ValueInfo};
use crate::{AttributeValue, DenseI32Array, Type};

impl Op {
    /// Where a group lies among [`Op::operands`].
    #[inline]
    pub fn operand_range(self, ir: &Module, group: Operands) -> Range<usize> {
        let data = self.data(ir);
        let index = group.index();
        // With no stored sizes, at most one group varies, so as many operands as groups is one each.
        if data.extras == 0 && data.operands.len as usize == data.info.operands.len() {
            index..index + 1
        } else {
            self.uneven_operand_range(ir, index)
        }
    }

    fn uneven_operand_range(self, ir: &Module, index: usize) -> Range<usize> {
        let data = self.data(ir);
        match ir.segment_ends.get(self.extras(ir).segment_ends) {
            [] => ValueInfo::range(data.info.operands, data.operands.len as usize, index),
            ends => {
                index
                    .checked_sub(1)
                    .map_or(0, |before| ends[before] as usize)..ends[index] as usize
            }
        }
    }

    /// The operands of a group.
    #[inline]
    pub fn operands_in(self, ir: &Module, group: Operands) -> &[Value] {
        &self.operands(ir)[self.operand_range(ir, group)]
    }

    /// The lists of a nested group.
    ///
    /// # Panics
    /// If the group is not nested.
    #[doc(hidden)]
    pub fn operand_lists_in(
        self,
        ir: &Module,
        group: Operands,
    ) -> impl ExactSizeIterator<Item = &[Value]> {
        let Arity::Nested(sizes) = self.info(ir).operands[group.index()].arity else {
            panic!("the operand group is not nested");
        };
        let sizes = self
            .get(ir, Slot::<DenseI32Array>::new(sizes))
            .map_or(&[][..], |sizes| sizes.values(ir));
        let mut rest = self.operands_in(ir, group);
        sizes
            .iter()
            .map(move |&size| rest.split_off(..size as usize).expect("the sizes add up"))
    }

    /// The results of a group.
    #[doc(hidden)]
    #[inline]
    pub fn results_in(self, ir: &Module, group: Results) -> ResultRange {
        let data = self.data(ir);
        let range = ValueInfo::range(data.info.results, data.results.len as usize, group.index());
        let first = data.results.start as usize;
        ResultRange(first + range.start..first + range.end)
    }

    /// The result of a group that holds exactly one.
    #[doc(hidden)]
    #[inline]
    pub fn result_in(self, ir: &Module, group: Results) -> Value {
        self.results_in(ir, group)
            .next()
            .expect("the result is not optional")
    }

    /// The regions of a group.
    #[doc(hidden)]
    #[inline]
    pub fn regions_in(self, ir: &Module, group: Regions) -> &[Region] {
        let all = self.regions(ir);
        &all[ValueInfo::range(self.info(ir).regions, all.len(), group.index())]
    }

    /// The successors of a group.
    #[doc(hidden)]
    #[inline]
    pub fn successors_in(self, ir: &Module, group: Successors) -> &[Block] {
        let all = self.successors(ir);
        &all[ValueInfo::range(self.info(ir).successors, all.len(), group.index())]
    }

    /// Each successor, in order, with the operands that the spec passes to its arguments.
    pub fn edges(self, ir: &Module) -> SmallVec<[(Block, &[Value]); 2]> {
        let mut edges: SmallVec<[(Block, &[Value]); 2]> = self
            .successors(ir)
            .iter()
            .map(|&block| (block, &[][..]))
            .collect();
        let info = self.info(ir);
        for (index, group) in info.successors.iter().enumerate() {
            let Some(operands) = group.passes else {
                continue;
            };
            let range = ValueInfo::range(info.successors, edges.len(), index);
            if group.arity == Arity::Single {
                edges[range.start].1 = self.operands_in(ir, operands);
            } else {
                let pairs = edges[range]
                    .iter_mut()
                    .zip(self.operand_lists_in(ir, operands));
                pairs.for_each(|(edge, values)| edge.1 = values);
            }
        }
        edges
    }

    #[inline]
    pub(crate) fn count_in(self, ir: &Module, group: Group) -> usize {
        match group {
            Group::Operands(group) => self.operand_range(ir, group).len(),
            Group::Results(group) => self.results_in(ir, group).len(),
        }
    }

    #[inline]
    pub(crate) fn type_in(self, ir: &Module, group: Group, index: usize) -> Option<Type> {
        let value = match group {
            Group::Operands(group) => *self.operands_in(ir, group).get(index)?,
            Group::Results(group) => self.results_in(ir, group).nth(index)?,
        };
        Some(value.ty(ir))
    }

    /// The attribute in a slot, without regard to any default.
    #[inline]
    pub fn get<T: AttributeValue>(self, ir: &Module, slot: Slot<T>) -> Option<T> {
        self.slots(ir)[slot.index()].map(|attribute| T::from_checked(ir, attribute))
    }

    /// The value of an attribute that is required or has a default.
    #[doc(hidden)]
    #[inline]
    pub fn required<T: AttributeValue>(self, ir: &Module, slot: Slot<T>) -> T {
        let value = self.info(ir).attributes[slot.index()].value(ir, self.slots(ir)[slot.index()]);
        T::from_checked(ir, value.expect("the attribute is required"))
    }

    /// Fills or empties a slot.
    pub fn set<T: AttributeValue>(self, ir: &mut Module, slot: Slot<T>, value: Option<T>) {
        assert!(
            slot.index() < self.slots(ir).len(),
            "the slot belongs to another op"
        );
        let position = self.data(ir).slots as usize + slot.index();
        ir.slots.0[position] = value.map(|value| value.to_attribute(ir));
    }

    /// Replaces the operands of a group.
    pub fn set_operands_in(self, ir: &mut Module, group: Operands, values: &[Value]) {
        let range = self.operand_range(ir, group);
        let old = self.operands(ir);
        let new = [&old[..range.start], values, &old[range.end..]].concat();
        let segment_ends = self.extras(ir).segment_ends.range();
        for end in ir.segment_ends.0[segment_ends]
            .iter_mut()
            .skip(group.index())
        {
            *end = *end - range.len() as u32 + values.len() as u32;
        }
        ir.ops[self.index()].operands = ir.operands.add(new);
        ir.record_uses(self, values);
    }

    /// Replaces the successors of a group. The operands that they are passed stay as they are.
    pub fn set_successors_in(self, ir: &mut Module, group: Successors, blocks: &[Block]) {
        let old = self.successors(ir);
        let range = ValueInfo::range(self.info(ir).successors, old.len(), group.index());
        let new = [&old[..range.start], blocks, &old[range.end..]].concat();
        // Entry zero is shared by every op that has no extras.
        if self.data(ir).extras == 0 {
            ir.ops[self.index()].extras = ir.extras.len() as u32;
            ir.extras.push(Default::default());
        }
        let extras = self.data(ir).extras as usize;
        ir.extras[extras].successors = ir.successor_lists.add(new);
    }

    /// Replaces the lists of a nested group.
    ///
    /// # Panics
    /// If the group is not nested.
    #[doc(hidden)]
    pub fn set_operand_lists_in(self, ir: &mut Module, group: Operands, lists: &[&[Value]]) {
        let Arity::Nested(slot) = self.info(ir).operands[group.index()].arity else {
            panic!("the operand group is not nested");
        };
        let sizes = DenseI32Array::new(ir, lists.iter().map(|list| list.len() as i32));
        self.set(ir, Slot::new(slot), Some(sizes));
        self.set_operands_in(ir, group, &lists.concat());
    }
}

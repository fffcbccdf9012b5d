//! Changing a module: moving and erasing ops and blocks, and replacing uses.

use smallvec::SmallVec;

use super::module::Definition;
use super::{Block, Module, Op, Region, Value};
use crate::definition::Slot;
use crate::{Dictionary, Location, Result};

impl Module {
    /// Moves `op` to the end of `block`.
    #[inline]
    pub fn append_op(&mut self, block: Block, op: Op) {
        self.detach_op(op);
        self.link_op(op, block, self.blocks[block.index()].last, None);
    }

    /// Moves `op` to just before `anchor`.
    ///
    /// # Panics
    /// If `anchor` is in no block, or is `op`.
    pub fn insert_op_before(&mut self, anchor: Op, op: Op) {
        self.detach_op(op);
        let block = anchor.block(self).expect("the anchor is in a block");
        self.link_op(op, block, anchor.previous(self), Some(anchor));
    }

    #[inline]
    fn link_op(&mut self, op: Op, block: Block, previous: Option<Op>, next: Option<Op>) {
        let data = &mut self.ops[op.index()];
        data.parent = Some(block);
        data.previous = previous;
        data.next = next;
        self.join_ops(block, previous, Some(op));
        self.join_ops(block, Some(op), next);
    }

    /// Makes two ops neighbours. `None` stands for an end of the block.
    #[inline]
    fn join_ops(&mut self, block: Block, first: Option<Op>, second: Option<Op>) {
        match first {
            Some(first) => self.ops[first.index()].next = second,
            None => self.blocks[block.index()].first = second,
        }
        match second {
            Some(second) => self.ops[second.index()].previous = first,
            None => self.blocks[block.index()].last = first,
        }
    }

    /// Takes `op` out of its block, so that it can be inserted elsewhere.
    #[inline]
    pub fn detach_op(&mut self, op: Op) {
        let data = &mut self.ops[op.index()];
        if let Some(block) = data.parent.take() {
            let previous = data.previous.take();
            let next = data.next.take();
            self.join_ops(block, previous, next);
        }
    }

    /// Removes `op` and all that is nested in it for good. The verifier reports any use of
    /// their results that remains.
    pub fn erase_op(&mut self, op: Op) {
        let erased: SmallVec<[Op; 1]> = op.walk(self).collect();
        for op in erased {
            self.detach_op(op);
        }
    }

    /// Moves `block` to the end of `region`.
    pub fn append_block(&mut self, region: Region, block: Block) {
        self.detach_block(block);
        self.blocks[block.index()].parent = Some(region);
        self.join_blocks(region, self.regions[region.index()].last, Some(block));
        self.join_blocks(region, Some(block), None);
    }

    /// Moves `block` to just before `anchor`.
    ///
    /// # Panics
    /// If `anchor` is in no region, or is `block`.
    pub fn insert_block_before(&mut self, anchor: Block, block: Block) {
        self.detach_block(block);
        let region = anchor.region(self).expect("the anchor is in a region");
        self.blocks[block.index()].parent = Some(region);
        self.join_blocks(region, self.blocks[anchor.index()].previous, Some(block));
        self.join_blocks(region, Some(block), Some(anchor));
    }

    /// Moves every block of `region` to just before `anchor`.
    pub fn inline_region_before(&mut self, anchor: Block, region: Region) {
        while let Some(block) = region.entry(self) {
            self.insert_block_before(anchor, block);
        }
    }

    /// Moves `op` and the ops after it into a new block that follows their old one, and returns
    /// the old and the new. The old block is left with no terminator.
    ///
    /// # Panics
    /// If `op` is not inside a region.
    pub fn split_block(&mut self, op: Op) -> (Block, Block) {
        let old = op.block(self).expect("the op is in a block");
        let new = self.create_block();
        match old.next(self) {
            Some(next) => self.insert_block_before(next, new),
            None => self.append_block(old.region(self).expect("the block is in a region"), new),
        }
        let mut moving = Some(op);
        while let Some(op) = moving {
            moving = op.next(self);
            self.append_op(new, op);
        }
        (old, new)
    }

    /// Adds an argument with the type and the location of `model` to the end of a block's list.
    pub fn append_argument_like(&mut self, block: Block, model: Value) -> Value {
        self.append_argument_from(block, model.ty(self), model.origin(self))
    }

    /// Takes all arguments off a block and returns them. The verifier reports any use of them
    /// that remains.
    pub fn remove_arguments(&mut self, block: Block) -> Vec<Value> {
        let list = std::mem::take(&mut self.blocks[block.index()].arguments);
        self.argument_lists.get(list).to_vec()
    }

    /// Takes `block` out of its region.
    pub fn detach_block(&mut self, block: Block) {
        let data = &mut self.blocks[block.index()];
        if let Some(region) = data.parent.take() {
            let previous = data.previous.take();
            let next = data.next.take();
            self.join_blocks(region, previous, next);
        }
    }

    fn join_blocks(&mut self, region: Region, first: Option<Block>, second: Option<Block>) {
        match first {
            Some(first) => self.blocks[first.index()].next = second,
            None => self.regions[region.index()].first = second,
        }
        match second {
            Some(second) => self.blocks[second.index()].previous = first,
            None => self.regions[region.index()].last = first,
        }
    }

    /// Sets an op's location.
    pub fn set_location(&mut self, op: Op, location: Location) {
        self.ops[op.index()].origin.location = Some(location);
    }

    pub(crate) fn set_argument_location(&mut self, argument: Value, location: Location) {
        if let Definition::Argument(index) = self.values[argument.index()].definition {
            self.arguments[index as usize].origin.location = Some(location);
        }
    }

    /// Replaces the attributes that an op's spec does not declare.
    pub fn set_discardable_attributes(&mut self, op: Op, attributes: Dictionary) {
        self.ops[op.index()].discardable = attributes;
    }

    /// Sets attributes by name: in their slots if the op declares them, and else as discardable.
    pub fn add_attributes(&mut self, op: Op, attributes: Dictionary) -> Result<()> {
        if attributes == Dictionary::EMPTY {
            return Ok(());
        }
        let info = op.info(self);
        let mut discardable = Vec::new();
        for (name, value) in attributes.entries(self).to_vec() {
            match info
                .slot_of(name.bytes(self))
                .filter(|_| op.is_registered(self))
            {
                Some(slot) => {
                    info.attributes[slot].check(self, info.name, value)?;
                    op.set(self, Slot::new(slot as u8), Some(value));
                }
                None => discardable.push((name, value)),
            }
        }
        discardable.extend(op.discardable_attributes(self).entries(self));
        self.set_discardable_attributes(op, Dictionary::new(self, discardable));
        Ok(())
    }

    /// Replaces the parser's stand-ins for values that were used before their definitions.
    pub(crate) fn resolve_forward_references(
        &mut self,
        definitions: &foldhash::HashMap<Value, Value>,
    ) {
        for operand in &mut self.operands.0 {
            if matches!(self.values[operand.index()].definition, Definition::Forward) {
                *operand = definitions[operand];
            }
        }
    }

    /// Replaces one operand.
    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        let range = op.data(self).operands.range();
        self.operands.0[range][index] = value;
        self.record_uses(op, &[value]);
    }

    /// The ops in a block that use `value`, each once. The first call takes time in proportion
    /// to the module; from then on, uses are tracked.
    pub fn users(&mut self, value: Value) -> Vec<Op> {
        let mut users = self.past_users(value).to_vec();
        users.sort_unstable();
        users.dedup();
        users.retain(|op| op.block(self).is_some() && op.operands(self).contains(&value));
        users
    }

    /// Makes every user of `old` use `new`.
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        for op in std::mem::take(self.past_users(old)) {
            let range = op.data(self).operands.range();
            let uses = self.operands.0[range]
                .iter_mut()
                .filter(|operand| **operand == old);
            uses.for_each(|operand| *operand = new);
            self.record_uses(op, &[new]);
        }
    }

    fn past_users(&mut self, value: Value) -> &mut SmallVec<[Op; 4]> {
        let users = self.users.get_or_insert_with(|| {
            let mut users = vec![SmallVec::new(); self.values.len()];
            for (index, data) in self.ops.iter().enumerate() {
                for operand in self.operands.get(data.operands) {
                    users[operand.index()].push(Op::new(index));
                }
            }
            users
        });
        users.resize(self.values.len(), SmallVec::new());
        &mut users[value.index()]
    }

    #[inline]
    pub(super) fn record_uses(&mut self, op: Op, values: &[Value]) {
        if self.users.is_some() {
            for &value in values.iter() {
                self.past_users(value).push(op);
            }
        }
    }
}

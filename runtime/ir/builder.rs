//! Creating ops at an insertion point.

use std::ops::{Deref, DerefMut};

use super::{Block, Module, Op, Origin, Value};
use crate::definition::OpInfo;
use crate::{Location, Type};

/// A place in a module at which generated `create` functions insert ops, in the order made.
/// It dereferences to the module.
pub struct Builder<'m> {
    ir: &'m mut Module,
    point: InsertionPoint,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum InsertionPoint {
    End(Block),
    Before(Op),
}

impl<'m> Builder<'m> {
    /// Inserts at the end of `block`, with an unknown location.
    pub fn at_end(ir: &'m mut Module, block: Block) -> Self {
        Self {
            ir,
            point: InsertionPoint::End(block),
            origin: Origin::default(),
        }
    }

    /// Inserts before `op`, with its location.
    pub fn before(ir: &'m mut Module, op: Op) -> Self {
        Self {
            origin: op.origin(ir),
            point: InsertionPoint::Before(op),
            ir,
        }
    }

    /// Goes on at the end of `block`.
    pub fn move_to_end(&mut self, block: Block) {
        self.point = InsertionPoint::End(block);
    }

    /// Goes on at the start of `block`.
    pub fn move_to_start(&mut self, block: Block) {
        self.point = block
            .first_op(self.ir)
            .map_or(InsertionPoint::End(block), InsertionPoint::Before);
    }

    /// Goes on just before `op`, with its location.
    pub fn move_before(&mut self, op: Op) {
        (self.point, self.origin) = (InsertionPoint::Before(op), op.origin(self.ir));
    }

    /// Goes on just after `op`, with its location.
    ///
    /// # Panics
    /// If `op` is in no block.
    pub fn move_after(&mut self, op: Op) {
        let end = InsertionPoint::End(op.block(self.ir).expect("the op is in a block"));
        (self.point, self.origin) = (
            op.next(self.ir).map_or(end, InsertionPoint::Before),
            op.origin(self.ir),
        );
    }

    /// Gives `location` to the ops that are created from now on.
    pub fn use_location(&mut self, location: Location) {
        self.origin.location = Some(location);
    }

    /// Inserts an op with empty regions and attribute slots. Generated code passes one slice for
    /// each operand group of `info`, and then fills the required slots.
    #[doc(hidden)]
    pub fn insert(
        &mut self,
        info: &'static OpInfo,
        operand_groups: &[&[Value]],
        result_types: &[Type],
        successors: &[Block],
        region_count: usize,
    ) -> Op {
        let op = self.ir.create_detached(
            info,
            self.origin,
            operand_groups,
            result_types,
            successors,
            region_count,
        );
        match self.point {
            InsertionPoint::End(block) => self.ir.append_op(block, op),
            InsertionPoint::Before(anchor) => self.ir.insert_op_before(anchor, op),
        }
        op
    }
}

impl Deref for Builder<'_> {
    type Target = Module;

    #[inline]
    fn deref(&self) -> &Module {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Module {
        self.ir
    }
}

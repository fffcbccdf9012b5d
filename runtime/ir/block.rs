//! Reading blocks, regions and values.

use super::module::Definition;
use super::{Module, Op, Origin};
use crate::handle::handle;
use crate::{Location, Type};

handle! {
    /// A list of ops with arguments.
    Block
}

handle! {
    /// A list of blocks that an op holds.
    Region
}

handle! {
    /// An SSA value: the result of an op or the argument of a block.
    Value
}

/// What defines a [`Value`], and the value's position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueOwner {
    /// A result of an op.
    Result(Op, usize),
    /// An argument of a block.
    Argument(Block, usize),
}

impl Block {
    /// The block's arguments.
    #[inline]
    pub fn arguments(self, ir: &Module) -> &[Value] {
        ir.argument_lists.get(ir.blocks[self.index()].arguments)
    }

    /// The block's ops, in order.
    #[inline]
    pub fn ops(self, ir: &Module) -> impl Iterator<Item = Op> + Clone {
        std::iter::successors(self.first_op(ir), |op| op.next(ir))
    }

    /// The first op.
    #[inline]
    pub fn first_op(self, ir: &Module) -> Option<Op> {
        ir.blocks[self.index()].first
    }

    /// The last op, which in most regions is a terminator.
    #[inline]
    pub fn last_op(self, ir: &Module) -> Option<Op> {
        ir.blocks[self.index()].last
    }

    /// The blocks that the last op may branch to, one for each edge.
    #[inline]
    pub fn successors(self, ir: &Module) -> &[Block] {
        self.last_op(ir).map_or(&[], |op| op.successors(ir))
    }

    /// The next block in the region.
    #[inline]
    pub fn next(self, ir: &Module) -> Option<Block> {
        ir.blocks[self.index()].next
    }

    /// The region that holds the block.
    #[inline]
    pub fn region(self, ir: &Module) -> Option<Region> {
        ir.blocks[self.index()].parent
    }

    /// The op whose region holds the block.
    #[inline]
    pub fn parent_op(self, ir: &Module) -> Option<Op> {
        self.region(ir)?.parent_op(ir)
    }
}

impl Region {
    /// The region's blocks, in order.
    #[inline]
    pub fn blocks(self, ir: &Module) -> impl Iterator<Item = Block> + Clone {
        std::iter::successors(self.entry(ir), |block| block.next(ir))
    }

    /// The first block.
    #[inline]
    pub fn entry(self, ir: &Module) -> Option<Block> {
        ir.regions[self.index()].first
    }

    /// The arguments of the first block, if there is one.
    #[inline]
    pub fn arguments(self, ir: &Module) -> &[Value] {
        self.entry(ir).map_or(&[], |entry| entry.arguments(ir))
    }

    /// Whether the region has no blocks.
    #[inline]
    pub fn is_empty(self, ir: &Module) -> bool {
        self.entry(ir).is_none()
    }

    /// The ops of all blocks, without those nested in them.
    pub fn ops(self, ir: &Module) -> impl Iterator<Item = Op> + Clone {
        self.blocks(ir).flat_map(|block| block.ops(ir))
    }

    /// The op that holds the region.
    #[inline]
    pub fn parent_op(self, ir: &Module) -> Option<Op> {
        ir.regions[self.index()].parent
    }
}

impl Value {
    /// The value's type.
    #[inline]
    pub fn ty(self, ir: &Module) -> Type {
        ir.values[self.index()].ty
    }

    /// What defines the value.
    #[inline]
    pub fn owner(self, ir: &Module) -> ValueOwner {
        match ir.values[self.index()].definition {
            Definition::Result(op) => {
                ValueOwner::Result(op, self.index() - op.data(ir).results.start as usize)
            }
            Definition::Argument(index) => {
                let argument = &ir.arguments[index as usize];
                ValueOwner::Argument(argument.block, argument.position as usize)
            }
            Definition::Forward => unreachable!("the parser resolves every forward reference"),
        }
    }

    /// The op of which the value is a result.
    #[inline]
    pub fn defining_op(self, ir: &Module) -> Option<Op> {
        match ir.values[self.index()].definition {
            Definition::Result(op) => Some(op),
            _ => None,
        }
    }

    pub(crate) fn origin(self, ir: &Module) -> Origin {
        match ir.values[self.index()].definition {
            Definition::Result(op) => op.origin(ir),
            Definition::Argument(index) => ir.arguments[index as usize].origin,
            Definition::Forward => Origin::default(),
        }
    }

    /// The location of the defining op or of the block argument.
    pub fn location(self, ir: &Module) -> Location {
        self.origin(ir).resolve(ir)
    }

    /// The `loc(...)` of the defining op or of the block argument, if it has one.
    pub fn explicit_location(self, ir: &Module) -> Option<Location> {
        self.origin(ir).location
    }
}

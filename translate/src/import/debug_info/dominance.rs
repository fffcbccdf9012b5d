//! Which blocks of a function lie on every path to which others.

use foldhash::HashMap;
use opforge::{Block, Module};

use crate::import::body::reverse_postorder;

/// The tree of dominators, found by refining a guess until it settles.
pub struct Dominators {
    /// Each block's position in reverse postorder, where its dominators come before it.
    positions: HashMap<Block, usize>,
    parents: Vec<usize>,
}

impl Dominators {
    pub fn new(ir: &Module, entry: Block) -> Self {
        let (order, _) = reverse_postorder(entry, |block| block.successors(ir).iter().copied());
        let positions: HashMap<Block, usize> = order.iter().copied().zip(0..).collect();
        let mut parents = vec![usize::MAX; order.len()];
        parents[0] = 0;
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for (from, block) in order.iter().enumerate() {
                for to in block
                    .successors(ir)
                    .iter()
                    .map(|successor| positions[successor])
                {
                    let (mut first, mut second) = (from, parents[to]);
                    while second != usize::MAX && first != second {
                        (first, second) = (first.min(second), parents[first.max(second)]);
                    }
                    is_settled &= std::mem::replace(&mut parents[to], first) == first;
                }
            }
        }
        Self { positions, parents }
    }

    /// Whether the entry reaches a block.
    pub fn knows(&self, block: Block) -> bool {
        self.positions.contains_key(&block)
    }

    /// Both blocks must be known.
    pub fn dominates(&self, upper: Block, lower: Block) -> bool {
        let (upper, mut lower) = (self.positions[&upper], self.positions[&lower]);
        while lower > upper {
            lower = self.parents[lower];
        }
        lower == upper
    }
}

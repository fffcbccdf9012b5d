//! Whether each operand is defined where its op can see it, checked during one walk in textual order.

use foldhash::HashMap;

use crate::{Block, Error, Module, Op, Place, Region, Result, Trait, ValueOwner};

const NONE: u32 = u32::MAX;

/// What is known about a region while the walk is inside it.
#[derive(Clone, Copy, Default)]
struct OpenRegion {
    /// The block that holds the op at hand, directly or not.
    block: Option<Block>,
    /// How many isolated ops enclose it.
    isolation: u32,
    is_graph: bool,
}

/// A block's subtree in the dominator tree, as a range of preorder numbers. It is empty if the
/// block is unreachable.
#[derive(Clone, Copy, Default)]
struct Subtree {
    first: u32,
    size: u32,
}

impl Subtree {
    fn dominates(self, below: Self) -> bool {
        below.size == 0 || (self.first..self.first + self.size).contains(&below.first)
    }
}

/// Which blocks of a region lie on every path to which others.
pub struct Dominators(HashMap<Block, Subtree>);

impl Dominators {
    /// Follows the paths that start at `entry`, in time that is nearly linear in what they reach.
    pub fn new(ir: &Module, entry: Block) -> Self {
        let mut subtrees = HashMap::default();
        build_tree(ir, entry, &mut subtrees, |table, block| {
            table.entry(block).or_default()
        });
        Self(subtrees)
    }

    /// Whether any path leads to a block.
    pub fn reaches(&self, block: Block) -> bool {
        self.0.contains_key(&block)
    }

    /// Whether every path to `below` goes through `above`, which may be the same block.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let [above, below] =
            [above, below].map(|block| self.0.get(&block).copied().unwrap_or_default());
        above.dominates(below)
    }
}

pub(super) struct Dominance {
    regions: Vec<OpenRegion>,
    subtrees: Vec<Subtree>,
    /// For each op, whether the walk has left it.
    is_defined: Vec<bool>,
    isolation: u32,
}

impl Dominance {
    pub fn new(ir: &Module) -> Self {
        Self {
            regions: vec![OpenRegion::default(); ir.region_capacity()],
            subtrees: vec![Subtree::default(); ir.block_capacity()],
            is_defined: vec![false; ir.op_capacity()],
            isolation: 0,
        }
    }

    /// Returns what [`Self::leave_region`] needs to go back.
    pub fn enter_region(&mut self, ir: &Module, owner: Op, region: Region) -> u32 {
        let outer = self.isolation;
        self.isolation += u32::from(owner.has_trait(ir, Trait::IsolatedFromAbove));
        let Some(entry) = region.entry(ir) else {
            return outer;
        };
        let is_graph = entry.next(ir).is_none()
            && (!owner.is_registered(ir) || owner.has_trait(ir, Trait::GraphRegions));
        self.regions[region.index()] = OpenRegion {
            block: None,
            isolation: self.isolation,
            is_graph,
        };
        match entry.next(ir) {
            None => self.subtrees[entry.index()] = Subtree { first: 0, size: 1 },
            Some(_) => build_tree(ir, entry, &mut self.subtrees, |table, block| {
                &mut table[block.index()]
            }),
        }
        outer
    }

    pub fn enter_block(&mut self, region: Region, block: Block) {
        self.regions[region.index()].block = Some(block);
    }

    pub fn leave_region(&mut self, region: Region, outer: u32) {
        self.regions[region.index()].block = None;
        self.isolation = outer;
    }

    #[inline]
    pub fn define_results(&mut self, op: Op) {
        self.is_defined[op.index()] = true;
    }

    #[inline]
    pub fn check_operands(&self, ir: &Module, op: Op) -> Result<()> {
        let own_block = op.block(ir);
        for (index, &value) in op.operands(ir).iter().enumerate() {
            let (block, is_defined) = match value.owner(ir) {
                ValueOwner::Result(definer, _) => {
                    (definer.block(ir), self.is_defined[definer.index()])
                }
                ValueOwner::Argument(block, position) => {
                    let is_kept = block.arguments(ir).get(position) == Some(&value);
                    (is_kept.then_some(block), true)
                }
            };
            if block == own_block && is_defined {
                continue;
            }
            let region = block
                .and_then(|block| block.region(ir))
                .map(|region| self.regions[region.index()])
                .unwrap_or_default();
            let fault = match (block, region.block) {
                (None, _) => "was erased",
                (_, Some(_)) if region.isolation != self.isolation => {
                    "is defined outside an op that is isolated from above"
                }
                _ if own_block.is_some_and(|own| self.subtrees[own.index()].size == 0) => continue,
                (Some(block), Some(user)) if block == user && (is_defined || region.is_graph) => {
                    continue;
                }
                (Some(block), Some(user)) if block != user && self.dominates(block, user) => {
                    continue;
                }
                _ => "does not dominate this use",
            };
            return Err(Error::new(format!("operand #{index} {fault}"))
                .at(Place::Operand(op, index))
                .note(value, "it is defined here"));
        }
        Ok(())
    }

    fn dominates(&self, above: Block, below: Block) -> bool {
        self.subtrees[above.index()].dominates(self.subtrees[below.index()])
    }
}

/// Finds immediate dominators by the semi-NCA method, and numbers the tree.
/// `subtree_of` finds the place of a block in `table`, which is empty at first.
fn build_tree<Table>(
    ir: &Module,
    entry: Block,
    table: &mut Table,
    subtree_of: impl Fn(&mut Table, Block) -> &mut Subtree,
) {
    let region = entry.region(ir);
    // Until the end, `first` holds a block's number in depth-first order.
    let mut blocks = Vec::new();
    let mut parents = Vec::new();
    let mut edges = Vec::new();
    let mut pending = vec![(entry, NONE)];
    while let Some((block, source)) = pending.pop() {
        let subtree = subtree_of(table, block);
        if subtree.size == 0 {
            *subtree = Subtree {
                first: blocks.len() as u32,
                size: 1,
            };
            let successors = block
                .successors(ir)
                .iter()
                .filter(|successor| successor.region(ir) == region);
            pending.extend(successors.map(|&successor| (successor, subtree.first)));
            blocks.push(block);
            parents.push(source);
        }
        edges.push((subtree.first, source));
    }
    let dominators = immediate_dominators(&parents, edges);
    let mut sizes = vec![1; blocks.len()];
    (1..blocks.len())
        .rev()
        .for_each(|node| sizes[dominators[node] as usize] += sizes[node]);
    // A node's dominator has a lower number, so it is placed first.
    let mut next_free = vec![1; blocks.len()];
    for (node, block) in blocks.iter().enumerate() {
        let first = if node == 0 {
            0
        } else {
            next_free[dominators[node] as usize]
        };
        if node > 0 {
            next_free[dominators[node] as usize] += sizes[node];
        }
        next_free[node] = first + 1;
        *subtree_of(table, *block) = Subtree {
            first,
            size: sizes[node],
        };
    }
}

/// Takes each node's parent in a depth-first tree and the edges as (target, source), all by
/// depth-first number.
fn immediate_dominators(parents: &[u32], mut edges: Vec<(u32, u32)>) -> Vec<u32> {
    let mut semidominators: Vec<u32> = (0..parents.len() as u32).collect();
    // A forest over the nodes that are done, with the least semidominator on the way up.
    let mut ancestors = parents.to_vec();
    let mut least = semidominators.clone();
    let mut path = Vec::new();
    edges.sort_unstable();
    for &(target, source) in edges.iter().rev().filter(|&&(target, _)| target != 0) {
        let mut node = source;
        while node > target && ancestors[node as usize] > target {
            path.push(node as usize);
            node = ancestors[node as usize];
        }
        while let Some(below) = path.pop() {
            let above = ancestors[below] as usize;
            least[below] = least[below].min(least[above]);
            ancestors[below] = ancestors[above];
        }
        let candidate = if source > target {
            least[source as usize]
        } else {
            source
        };
        semidominators[target as usize] = semidominators[target as usize].min(candidate);
        least[target as usize] = semidominators[target as usize];
    }
    let mut dominators = parents.to_vec();
    for node in 1..parents.len() {
        while dominators[node] > semidominators[node] {
            dominators[node] = dominators[dominators[node] as usize];
        }
    }
    dominators
}

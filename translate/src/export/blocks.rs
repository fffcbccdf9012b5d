//! Blocks, and the phis that their arguments become.
//!
//! A builder may split its block, so the LLVM block from which a branch leaves is not known
//! until the whole function is built. Each branch's terminator is tracked until then, and the
//! phis are wired last, from whichever block holds it.

use foldhash::{HashMap, HashSet};
use opforge::dialects::llvm::BlocktagOp;
use opforge::{Block, Error, Op, Region, Result, Symbol, bail};
use smallvec::SmallVec;

use super::Translator;
use crate::llvm::{self, BasicBlock, Instruction};

/// A value that a terminator passes to a phi.
pub(super) struct Incoming<'a> {
    phi: Instruction<'a>,
    value: llvm::Value<'a>,
    terminator: Instruction<'a>,
}

impl<'a> Translator<'a> {
    /// Builds the body of a function.
    pub(super) fn build_body(&mut self, body: Region, function: llvm::Global<'a>) -> Result<()> {
        self.declare_body(body, function);
        self.fill_blocks(body, &Vec::from_iter(function.parameters()))?;
        for Incoming {
            phi,
            value,
            terminator,
        } in self.incoming.drain(..)
        {
            let Some(block) = terminator.block() else {
                bail!("has a branch whose instruction was removed from its block");
            };
            phi.add_incoming(value, block);
        }
        Ok(())
    }

    /// Builds a region of the current op into new blocks of the current function, with
    /// `arguments` for those of its entry block, and gives that block. The builder is left in
    /// one of the new blocks. A region may be built several times.
    pub fn build_region(
        &mut self,
        region: Region,
        arguments: &[llvm::Value<'a>],
    ) -> Result<BasicBlock<'a>> {
        let (Some(function), Some(entry)) = (self.builder.function(), region.entry(self.ir)) else {
            bail!("has a region that is empty or outside any function");
        };
        self.declare_blocks(region, function);
        opforge::with_stack(|| self.fill_blocks(region, arguments))?;
        self.block(entry)
    }

    /// Builds a terminator that has successors.
    ///
    /// `build` gets a destination for each successor, and gives the instruction that goes to
    /// them. Block arguments are passed from wherever that instruction ends up.
    pub fn branch(
        &mut self,
        op: Op,
        build: impl FnOnce(&mut Self, &[BasicBlock<'a>]) -> Result<Instruction<'a>>,
    ) -> Result<Instruction<'a>> {
        let edges = op.edges(self.ir);
        let mut destinations = SmallVec::<[_; 2]>::with_capacity(edges.len());
        let mut reached = HashSet::default();
        let may_repeat = edges
            .iter()
            .filter(|(_, arguments)| !arguments.is_empty())
            .nth(1)
            .is_some();
        for &(successor, arguments) in &edges {
            // A phi has one value for each block that precedes it, so a further edge needs a
            // block of its own.
            let is_repeated = may_repeat && !arguments.is_empty() && !reached.insert(successor);
            destinations.push(match self.builder.function().filter(|_| is_repeated) {
                Some(function) => self.builder.append_block(function),
                None => self.block(successor)?,
            });
        }
        let terminator = build(self, &destinations)?;

        for (&(successor, arguments), destination) in edges.iter().zip(destinations) {
            if arguments.is_empty() {
                continue;
            }
            let target = self.block(successor)?;
            let values = self.values(arguments)?;
            if destination == target {
                self.pass(&values, terminator, target);
            } else {
                self.forward(&values, successor, terminator, destination, target);
            }
        }
        Ok(terminator)
    }

    fn pass(
        &mut self,
        values: &[llvm::Value<'a>],
        terminator: Instruction<'a>,
        target: BasicBlock<'a>,
    ) {
        let pairs = values.iter().zip(Instruction::all_in(target));
        self.incoming.extend(pairs.map(|(&value, phi)| Incoming {
            phi,
            value,
            terminator,
        }));
    }

    /// Fills the empty block `via` so that it hands on the values from `terminator` to `target`,
    /// which `successor` has become.
    fn forward(
        &mut self,
        values: &[llvm::Value<'a>],
        successor: Block,
        terminator: Instruction<'a>,
        via: BasicBlock<'a>,
        target: BasicBlock<'a>,
    ) {
        let position = self.builder.get_insert_block();
        self.builder.position_at_end(via);
        let phis = Vec::from_iter(values.iter().zip(successor.arguments(self.ir)).map(
            |(value, &argument)| {
                self.located_argument(argument, |this| this.builder.phi(value.ty()).value())
            },
        ));
        let jump = self.builder.jump(target);
        self.pass(values, terminator, via);
        self.pass(&phis, jump, target);
        if let Some(block) = position {
            self.builder.position_at_end(block);
        }
    }

    /// The address of the block of `function` that holds a `blocktag` with this number.
    pub(super) fn block_address(&mut self, function: Symbol, tag: u32) -> Result<llvm::Value<'a>> {
        let ir = self.ir;
        let (op, global) = self.symbol(function.name(ir))?;
        let tagged = self.tagged_blocks.entry(op).or_insert_with(|| {
            let tags = op
                .regions(ir)
                .iter()
                .flat_map(|body| body.ops(ir))
                .filter_map(|op| op.cast::<BlocktagOp>(ir));
            tags.filter_map(|op| Some((op.tag(ir).id(ir), op.block(ir)?)))
                .collect()
        });
        let (Some(&block), Some(_), [body]) =
            (tagged.get(&tag), global.as_function(), op.regions(ir))
        else {
            bail!(
                "refers to the block tag {tag}, which '@{}' does not have",
                function.name(ir).text(ir)
            );
        };
        self.declare_body(*body, global);
        Ok(global.block_address(self.block(block)?))
    }

    #[inline]
    fn block(&self, block: Block) -> Result<BasicBlock<'a>> {
        self.blocks[block.index()]
            .ok_or_else(|| Error::new("refers to a block outside any function"))
    }

    /// Makes a function's blocks, unless taking the address of one has done so.
    fn declare_body(&mut self, body: Region, function: llvm::Global<'a>) {
        if body
            .entry(self.ir)
            .is_some_and(|entry| self.blocks[entry.index()].is_none())
        {
            self.declare_blocks(body, function);
        }
    }

    fn declare_blocks(&mut self, region: Region, function: llvm::Global<'a>) {
        for block in region.blocks(self.ir) {
            self.blocks[block.index()] = Some(self.builder.append_block(function));
        }
    }

    fn fill_blocks(&mut self, region: Region, entry_arguments: &[llvm::Value<'a>]) -> Result<()> {
        let ir = self.ir;
        let mut blocks = region.blocks(ir);
        for (&argument, &value) in blocks
            .next()
            .iter()
            .flat_map(|entry| entry.arguments(ir))
            .zip(entry_arguments)
        {
            self.define(argument, value);
        }
        for block in blocks {
            self.builder.position_at_end(self.block(block)?);
            for &argument in block.arguments(ir) {
                let ty = self.value_type(argument.ty(ir));
                let ty = ty.map_err(|error| {
                    Error::new(format!("the block argument {}", error.message())).at(argument)
                })?;
                let phi = self.located_argument(argument, |this| this.builder.phi(ty));
                self.define(argument, phi.value());
            }
        }
        for block in definitions_first(ir, region) {
            self.builder.position_at_end(self.block(block)?);
            for op in block.ops(ir) {
                self.build_op(op)?;
            }
        }
        Ok(())
    }
}

/// A region's blocks, each after those that dominate it: in reverse postorder from the entry,
/// and then from each block that has not been reached.
pub(super) fn definitions_first(ir: &opforge::Module, region: Region) -> Vec<Block> {
    // Successors are fetched in textual order, which the cache foresees, and not during the search.
    let edges = Vec::from_iter(region.blocks(ir).map(|block| (block, block.successors(ir))));
    let mut unseen = HashMap::from_iter(edges.iter().copied());
    let mut enter = |block| Some((block, unseen.remove(&block)?.iter()));
    let mut order = Vec::with_capacity(edges.len());
    let mut path = Vec::new();
    for &(root, _) in &edges {
        let start = order.len();
        if start == edges.len() {
            break;
        }
        path.extend(enter(root));
        while let Some((block, successors)) = path.last_mut() {
            match successors.find_map(|&successor| enter(successor)) {
                Some(next) => path.push(next),
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order[start..].reverse();
    }
    order
}

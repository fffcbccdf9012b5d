//! The blocks and values of a function or an initializer. Phis become block arguments.

use foldhash::{HashMap, HashSet};
use opforge::dialects::llvm::{BlockTagAttr, BlocktagOp, ReturnOp, UnreachableOp};
use opforge::{Block, Builder, Error, Location, Region, Result, Value, with_stack};
use smallvec::SmallVec;

use super::{Importer, inexpressible};
use crate::llvm::{self, BasicBlock, Instruction, Opcode};

pub(super) type Values = SmallVec<[Value; 4]>;

/// What is known about the region that is being filled.
pub(super) struct Body<'c> {
    /// Where constants go, so that each is built once and dominates its uses.
    constants: Block,
    values: HashMap<llvm::Value<'c>, Value>,
    /// The blocks that can be reached.
    pub blocks: HashMap<BasicBlock<'c>, Block>,
    /// For each edge, what the phis at its end receive.
    edges: HashMap<(BasicBlock<'c>, BasicBlock<'c>), SmallVec<[llvm::Value<'c>; 2]>>,
}

impl Body<'_> {
    pub fn new(constants: Block, block_count: usize) -> Self {
        /// Enough for most functions, whose tables then need not grow.
        const VALUES_PER_BLOCK: usize = 8;
        let capacity = block_count * VALUES_PER_BLOCK;
        Self {
            constants,
            values: HashMap::with_capacity_and_hasher(capacity, Default::default()),
            blocks: HashMap::with_capacity_and_hasher(block_count, Default::default()),
            edges: HashMap::default(),
        }
    }
}

impl<'c> Importer<'c> {
    /// The counterpart of a constant, or of a value whose definition has been imported.
    pub(super) fn value(&mut self, value: llvm::Value<'c>) -> Result<Value> {
        if let Some(&known) = self.body.values.get(&value) {
            return Ok(known);
        }
        if !value.is_constant() {
            return Err(inexpressible(format_args!(
                "an operand of type '{}'",
                value.ty()
            )));
        }
        let resume = (self.block, self.location);
        self.block = self.body.constants;
        self.location = Location::UNKNOWN;
        let built = with_stack(|| self.build_constant(value));
        (self.block, self.location) = resume;
        built.inspect(|&built| self.define(value, built))
    }

    pub(super) fn values(
        &mut self,
        values: impl IntoIterator<Item = llvm::Value<'c>>,
    ) -> Result<Values> {
        values.into_iter().map(|value| self.value(value)).collect()
    }

    pub(super) fn define(&mut self, original: llvm::Value<'c>, value: Value) {
        self.body.values.insert(original, value);
    }

    /// What a terminator passes to one of its successors.
    pub(super) fn passed(
        &self,
        terminator: llvm::Value<'c>,
        to: BasicBlock<'c>,
    ) -> SmallVec<[llvm::Value<'c>; 2]> {
        let from = terminator.as_instruction().and_then(Instruction::block);
        from.and_then(|from| self.body.edges.get(&(from, to)))
            .cloned()
            .unwrap_or_default()
    }

    /// One of a terminator's successors, with its arguments.
    pub(super) fn edge(
        &mut self,
        terminator: llvm::Value<'c>,
        to: BasicBlock<'c>,
    ) -> Result<(Block, Values)> {
        Ok((
            self.body.blocks[&to],
            self.values(self.passed(terminator, to))?,
        ))
    }

    pub(super) fn append_block(&mut self, region: Region) -> Block {
        let block = self.ir.create_block();
        self.ir.append_block(region, block);
        block
    }

    /// Fills the region of a global or an alias.
    pub(super) fn import_initializer(
        &mut self,
        region: Region,
        constant: llvm::Value<'c>,
    ) -> Result<()> {
        self.block = self.append_block(region);
        self.body = Body::new(self.block, 0);
        let value = self.value(constant)?;
        ReturnOp::create(&mut self.builder()).set_arg(&mut self.ir, Some(value));
        Ok(())
    }

    /// Fills a function's region. Blocks that cannot be reached are left out: LLVM lets them use
    /// values in ways that MLIR does not.
    pub(super) fn import_body(&mut self, region: Region, function: llvm::Global<'c>) -> Result<()> {
        let blocks = function.blocks();
        let Some(&first) = blocks.first() else {
            return Ok(());
        };
        let (order, reachable) = reverse_postorder(first);
        for _ in order.len()..blocks.len() {
            self.drop_hint("unreachable block");
        }
        let entry = self.append_block(region);
        self.body = Body::new(entry, order.len());
        for parameter in function.parameters() {
            self.add_argument(entry, parameter, Location::UNKNOWN);
        }
        // The first block's instructions wait aside until all constants are there.
        let waiting = self.append_block(region);
        self.body.blocks.insert(first, waiting);
        for &original in blocks[1..].iter().filter(|block| reachable.contains(block)) {
            let block = self.append_block(region);
            self.body.blocks.insert(original, block);
            self.import_phis(original, block);
        }

        for &original in &order {
            self.block = self.body.blocks[&original];
            for instruction in Instruction::all_in(original).map(Instruction::value) {
                self.import_instruction(instruction)
                    .map_err(|error| with_instruction(error, instruction))?;
            }
        }
        self.import_debug_records(&order);
        while let Some(op) = waiting.first_op(&self.ir) {
            self.ir.append_op(entry, op);
        }
        self.ir.detach_block(waiting);
        self.body.blocks.insert(first, entry);
        self.finished_blocks.extend(self.body.blocks.drain());
        Ok(())
    }

    fn add_argument(&mut self, block: Block, original: llvm::Value<'c>, location: Location) {
        let ty = self.ty(original.ty());
        let argument = self.ir.append_argument(block, ty, location);
        self.define(original, argument);
    }

    fn import_phis(&mut self, original: BasicBlock<'c>, block: Block) {
        let instructions = Instruction::all_in(original).map(Instruction::value);
        for (position, phi) in instructions
            .take_while(|value| value.opcode() == Opcode::Phi)
            .enumerate()
        {
            let location = self.location_of(phi);
            self.add_argument(block, phi, location);
            for (from, value) in phi.incoming() {
                let passed = self.body.edges.entry((from, original)).or_default();
                // A phi repeats its entry for a block that has several edges to it.
                if passed.len() == position {
                    passed.push(value);
                }
            }
        }
    }

    /// Tags each block whose address is taken. `region_of` finds a function's region.
    pub(super) fn tag_blocks(&mut self, region_of: impl Fn(llvm::Global<'c>) -> Region) {
        let tagged = std::mem::take(&mut self.tagged_blocks);
        let finished = self.finished_blocks.iter().copied();
        let blocks =
            HashMap::from_iter(finished.filter(|(original, _)| tagged.contains_key(original)));
        let mut tagged = Vec::from_iter(tagged);
        tagged.sort_by_key(|&(_, (_, tag))| tag);
        for (original, (function, tag)) in tagged {
            let block = blocks.get(&original).copied().unwrap_or_else(|| {
                self.block = self.append_block(region_of(function));
                UnreachableOp::create(&mut self.builder());
                self.block
            });
            let terminator = block
                .last_op(&self.ir)
                .expect("a block ends in a terminator");
            BlocktagOp::create(
                &mut Builder::before(&mut self.ir, terminator),
                BlockTagAttr::new(self.context, tag),
            );
        }
    }
}

/// Adds an instruction's text to an error, unless an operand would take too long to print.
fn with_instruction(error: Error, instruction: llvm::Value) -> Error {
    let mut sizes = llvm::ConstantSizes::default();
    let cases = (instruction.opcode() == Opcode::Switch).then(|| instruction.case_values());
    let mut operands = instruction.operands().chain(cases.into_iter().flatten());
    if operands.all(|operand| sizes.check(operand).is_ok()) {
        Error::new(format!("{}\n{instruction}", error.message()))
    } else {
        error
    }
}

/// The blocks that `entry` reaches, each after those that dominate it, and the set of them.
pub(super) fn reverse_postorder(entry: BasicBlock) -> (Vec<BasicBlock>, HashSet<BasicBlock>) {
    let visit = |block| (block, llvm::Value::terminator_of(block).successors());
    let mut order = Vec::new();
    let mut seen = HashSet::from_iter([entry]);
    let mut path = vec![visit(entry)];
    while let Some((block, successors)) = path.last_mut() {
        match successors.find(|&successor| seen.insert(successor)) {
            Some(successor) => path.push(visit(successor)),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    (order, seen)
}

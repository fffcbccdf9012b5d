//! The walk over a module, and what holds for all ops: traits, blocks and branches.

use std::ops::ControlFlow;

use super::Verifier;
use crate::parallel::Runs;
use crate::{Block, Error, Name, Op, Place, Region, Result, Trait, bail};

impl Verifier<'_> {
    pub(super) fn op_and_regions(&mut self, op: Op) -> Result<()> {
        self.op = op;
        let outcome = self.op_itself();
        self.blame(op, outcome)?;
        if let Err(fault) = self.dominance.check_operands(self.ir, op) {
            self.late_fault
                .get_or_insert(fault.about(&op.name(self.ir)));
        }
        for &region in op.regions(self.ir) {
            crate::with_stack(|| self.region(op, region))?;
        }
        self.dominance.define_results(op);
        Ok(())
    }

    #[inline]
    pub(super) fn op_itself(&mut self) -> Result<()> {
        let ir = self.ir;
        let op = self.op;
        let info = self.op.info(self.ir);
        for &(name, value) in op.discardable_attributes(ir).entries(ir) {
            if let Some(verify) = ir
                .dialect_of(name.bytes(ir))
                .and_then(|dialect| dialect.verify_attribute)
            {
                verify(self, name, value)?;
            }
        }
        if !op.successors(ir).is_empty() {
            self.successors()?;
        }
        if !info.parents.is_empty()
            && !op
                .parent(ir)
                .is_some_and(|parent| info.parents.contains(&parent.info(ir).name))
        {
            bail!("must be directly inside '{}'", info.parents.join("' or '"));
        }
        info.traits
            .iter()
            .try_for_each(|&property| self.has(property))?;
        self.constraints()?;
        (info.verify)(self)
    }

    #[inline]
    fn has(&self, property: Trait) -> Result<()> {
        let ir = self.ir;
        let op = self.op;
        let mut entries = op.regions(ir).iter().filter_map(|region| region.entry(ir));
        match property {
            Trait::Terminator if op.next(ir).is_some() => bail!("must be the last op in its block"),
            Trait::SingleBlock if entries.any(|entry| entry.next(ir).is_some()) => {
                bail!("expects at most one block in a region")
            }
            Trait::NoRegionArguments if entries.any(|entry| !entry.arguments(ir).is_empty()) => {
                bail!("expects its regions to have no arguments")
            }
            Trait::SymbolTable if entries.count() != 1 => {
                bail!("is a symbol table, and so needs exactly one block")
            }
            Trait::Symbol => self.symbol(),
            _ => Ok(()),
        }
    }

    /// Checks that the op at hand may define a symbol where it stands.
    pub fn symbol(&self) -> Result<()> {
        let ir = self.ir;
        let op = self.op;
        if op.parent(ir).is_some_and(|parent| {
            parent.is_registered(ir) && !parent.has_trait(ir, Trait::SymbolTable)
        }) {
            bail!("is a symbol, and so must be directly inside a symbol table");
        }
        let Some(visibility) = self.op.attribute(self.ir, "sym_visibility") else {
            return Ok(());
        };
        match visibility
            .cast::<Name>(self.ir)
            .map(|name| name.bytes(self.ir))
        {
            Some(b"public" | b"private" | b"nested") => Ok(()),
            _ => bail!(
                "the visibility must be \"public\", \"private\" or \"nested\", but is {}",
                visibility.display(self.ir)
            ),
        }
    }

    fn successors(&self) -> Result<()> {
        let ir = self.ir;
        let op = self.op;
        if op.next(ir).is_some() {
            bail!("has successors, and so must be the last op in its block");
        }
        let region = op.block(ir).and_then(|block| block.region(ir));
        let passes_operands = op
            .info(ir)
            .successors
            .iter()
            .any(|group| group.passes.is_some());
        for (number, (block, values)) in op.edges(ir).into_iter().enumerate() {
            let arguments = block.arguments(ir);
            if block.region(ir) != region {
                bail!("successor #{number} is in another region");
            } else if region.and_then(|region| region.entry(ir)) == Some(block) {
                let owner = op.parent(ir).unwrap_or(op);
                return Err(Error::new(
                    "branches to the entry block of a region, which cannot have predecessors",
                )
                .at(owner)
                .note(op, "this is the branch"));
            } else if passes_operands && values.len() != arguments.len() {
                bail!(
                    "passes {} operand(s) to successor #{number}, which has {} argument(s)",
                    values.len(),
                    arguments.len()
                );
            } else if let Some((value, argument)) = values
                .iter()
                .zip(arguments)
                .find(|(value, argument)| value.ty(ir) != argument.ty(ir))
            {
                let passed = value.ty(ir).display(ir);
                let expected = argument.ty(ir).display(ir);
                let error = Error::new(format!(
                    "passes {passed} to successor #{number}, whose argument is {expected}"
                ));
                return Err(error.note(Place::Value(*argument), "this is the argument"));
            }
        }
        Ok(())
    }

    fn region(&mut self, owner: Op, region: Region) -> Result<()> {
        let ir = self.ir;
        let outer = self.dominance.enter_region(ir, owner, region);
        let is_single_block = region
            .entry(ir)
            .is_some_and(|entry| entry.next(ir).is_none());
        let needs_terminators = !is_single_block
            || (owner.is_registered(ir) && !owner.has_trait(ir, Trait::NoTerminator));
        for block in region.blocks(ir) {
            self.dominance.enter_block(region, block);
            match (owner == *ir.root()).then(|| Runs::of(ir)).flatten() {
                Some(runs) => self.body_in_parallel(&runs, region, block)?,
                None => block.ops(ir).try_for_each(|op| self.op_and_regions(op))?,
            }
            if needs_terminators {
                self.terminator(owner, block)?;
            }
        }
        self.dominance.leave_region(region, outer);
        Ok(())
    }

    /// The module's body is a graph region, so no op in it depends on the walk having seen another.
    fn body_in_parallel(
        &mut self,
        runs: &Runs<Vec<Op>>,
        region: Region,
        block: Block,
    ) -> Result<()> {
        let ir = self.ir;
        let symbols = self.symbols;
        let start = || {
            let mut verifier = Verifier::new(ir, symbols);
            verifier.dominance.enter_region(ir, *ir.root(), region);
            verifier.dominance.enter_block(region, block);
            verifier
        };
        let work = |verifier: &mut Verifier, ops: &Vec<Op>| {
            ops.iter()
                .try_for_each(|&op| verifier.op_and_regions(op))
                .map(|()| verifier.late_fault.take())
        };
        let stop = runs.for_each(start, work, |_, outcome| match outcome {
            Ok(late_fault) => {
                self.late_fault = self.late_fault.take().or(late_fault);
                ControlFlow::Continue(())
            }
            Err(fault) => ControlFlow::Break(fault),
        });
        stop.break_value().map_or(Ok(()), Err)
    }

    fn terminator(&self, owner: Op, block: Block) -> Result<()> {
        match block.last_op(self.ir) {
            None => self.blame(
                owner,
                Err(Error::new("has an empty block, which needs a terminator")),
            ),
            Some(last)
                if last.is_registered(self.ir) && !last.has_trait(self.ir, Trait::Terminator) =>
            {
                self.blame(
                    last,
                    Err(Error::new("ends its block, but is not a terminator")),
                )
            }
            Some(_) => Ok(()),
        }
    }
}

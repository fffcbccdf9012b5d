//! Control flow in the middle of a block: inlined regions, conditions and counted loops.

use inkwell::IntPredicate;
use opforge::dialects::llvm::{ResumeOp, ReturnOp};
use opforge::{Error, Op, Region, Result, bail};

use crate::export::Translator;
use crate::llvm::{BasicBlock, Builder, Global, Instruction, Opcode, Type, Value};

/// A region that is being built.
pub(super) struct OpenRegion<'a> {
    region: Region,
    /// Where its terminators go.
    exit: BasicBlock<'a>,
    /// What they yield, once one has been built.
    result: Option<Instruction<'a>>,
}

impl<'a> Translator<'a> {
    pub(super) fn current_function(&self) -> Result<Global<'a>> {
        self.builder
            .function()
            .ok_or_else(|| Error::new("cannot stand outside a function"))
    }

    pub(super) fn current_block(&self) -> Result<BasicBlock<'a>> {
        self.builder
            .get_insert_block()
            .ok_or_else(|| Error::new("cannot stand outside a function"))
    }

    pub(super) fn new_block(&self) -> Result<BasicBlock<'a>> {
        Ok(self.builder.append_block(self.current_function()?))
    }

    /// Stack memory that is allocated once, at the start of the function, wherever it is used.
    pub(super) fn temporary(&self, ty: Type<'a>) -> Result<Value<'a>> {
        let function = self.current_function()?.as_function();
        let Some(entry) = function.and_then(|function| function.get_first_basic_block()) else {
            bail!("cannot stand outside a function");
        };
        let builder = Builder::new(self.context);
        match entry.get_first_instruction() {
            Some(first) => builder.position_before(&first),
            None => builder.position_at_end(entry),
        }
        Ok(builder
            .alloca(ty, self.int(1), self.pointer_type()?, None, false)?
            .value())
    }

    /// A [`Self::temporary`] that now holds `value`.
    pub(super) fn spilled(&self, value: Value<'a>) -> Result<Value<'a>> {
        let address = self.temporary(value.ty())?;
        self.write(value, address).map(|()| address)
    }

    /// Checks that a region takes these values, which the dialect's verifier leaves open.
    pub(super) fn check_arguments(&mut self, region: Region, values: &[Value<'a>]) -> Result<()> {
        let parameters = region.arguments(self.ir);
        if parameters.len() != values.len() {
            bail!(
                "has a region with {} argument(s), but values for {}",
                parameters.len(),
                values.len()
            );
        }
        for (&parameter, value) in parameters.iter().zip(values) {
            let ty = self.type_of(parameter)?;
            if ty != value.ty() {
                bail!(
                    "has a region that takes a '{ty}', but a '{}' for it",
                    value.ty()
                );
            }
        }
        Ok(())
    }

    /// Builds a region where the builder stands, goes on after it, and gives what it yields.
    pub(super) fn inline(
        &mut self,
        region: Region,
        values: &[Value<'a>],
    ) -> Result<Option<Value<'a>>> {
        let ir = self.ir;
        if region.is_empty(ir) {
            return Ok(None);
        }
        let is_declared = region
            .parent_op(ir)
            .is_some_and(|op| op.symbol_name(ir).is_some());
        if is_declared
            && self
                .openmp
                .open_regions
                .iter()
                .any(|open| open.region == region)
        {
            bail!("uses a declaration inside that declaration itself");
        }
        if let Some(escape) = region
            .ops(ir)
            .find(|op| op.is::<ReturnOp>(ir) || op.is::<ResumeOp>(ir))
        {
            return self.about(escape, |_| bail!("cannot leave an OpenMP construct"));
        }
        self.check_arguments(region, values)?;

        let before = self.current_block()?;
        let exit = self.new_block()?;
        self.openmp.open_regions.push(OpenRegion {
            region,
            exit,
            result: None,
        });
        let entry = self.build_region(region, values)?;
        let result = self.openmp.open_regions.pop().and_then(|open| open.result);
        self.builder.position_at_end(before);
        self.builder.jump(entry);
        self.builder.position_at_end(exit);
        Ok(result.map(Instruction::value))
    }

    /// Like [`Self::inline`], for a region that must yield.
    pub(super) fn inline_for_value(
        &mut self,
        region: Region,
        values: &[Value<'a>],
    ) -> Result<Value<'a>> {
        self.inline(region, values)?
            .ok_or_else(|| Error::new("needs a value from a region that never yields one"))
    }

    /// Builds `omp.terminator` or `omp.yield`.
    pub(super) fn leave_region(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        let here = self.current_block()?;
        let values = self.values(op.operands(ir))?;
        let region = op.block(ir).and_then(|block| block.region(ir));
        let Some(open) = self
            .openmp
            .open_regions
            .last_mut()
            .filter(|open| Some(open.region) == region)
        else {
            bail!("must end the region of an OpenMP construct");
        };
        self.builder.jump(open.exit);
        if let Some(&value) = values.first() {
            self.builder.position_at_end(open.exit);
            open.result
                .get_or_insert_with(|| self.builder.phi(value.ty()))
                .add_incoming(value, here);
        }
        Ok(())
    }

    /// Builds code that runs only if `condition` holds.
    pub(super) fn when(
        &mut self,
        condition: Value<'a>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let taken = self.new_block()?;
        let after = self.new_block()?;
        self.builder.branch(condition, taken, after);
        self.builder.position_at_end(taken);
        body(self)?;
        self.builder.jump(after);
        self.builder.position_at_end(after);
        Ok(())
    }

    /// Builds a loop over unsigned `start..end` in steps of `step`, and gives its back edge.
    pub(super) fn counted(
        &mut self,
        [start, end, step]: [Value<'a>; 3],
        body: impl FnOnce(&mut Self, Value<'a>) -> Result<()>,
    ) -> Result<Instruction<'a>> {
        let before = self.current_block()?;
        let header = self.new_block()?;
        let inside = self.new_block()?;
        let after = self.new_block()?;
        self.builder.jump(header);
        self.builder.position_at_end(header);
        let counter = self.builder.phi(start.ty());
        counter.add_incoming(start, before);
        let has_more = self
            .builder
            .compare_integers(IntPredicate::ULT, counter.value(), end);
        self.builder.branch(has_more, inside, after);
        self.builder.position_at_end(inside);
        body(self, counter.value())?;
        counter.add_incoming(
            self.builder.binary(Opcode::Add, counter.value(), step),
            self.current_block()?,
        );
        let back_edge = self.builder.jump(header);
        self.builder.position_at_end(after);
        Ok(back_edge)
    }
}

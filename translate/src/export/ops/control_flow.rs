//! Branches, returns and exceptions.

use opforge::dialects::llvm::{
    BrOp, CondBrOp, IndirectbrOp, LandingpadOp, ResumeOp, ReturnOp, SwitchOp,
};
use opforge::{AttributeKind, Error, Op, Place, Result, Scalar, Signedness, bail};

use crate::export::Translator;
use crate::llvm::{BasicBlock, Instruction, Value};

impl<'a> Translator<'a> {
    /// Builds a branch, with the weights and the loop annotation that it may have.
    pub(super) fn annotated_branch(
        &mut self,
        op: Op,
        build: impl FnOnce(&mut Self, &[BasicBlock<'a>]) -> Result<Instruction<'a>>,
    ) -> Result<Value<'a>> {
        let terminator = self.branch(op, build)?;
        self.attach_branch_weights(op, terminator);
        self.attach_loop_annotation(op, terminator);
        Ok(terminator.value())
    }

    pub(super) fn br(&mut self, op: BrOp) -> Result<Value<'a>> {
        self.annotated_branch(*op, |this, destinations| {
            Ok(this.builder.jump(destinations[0]))
        })
    }

    pub(super) fn cond_br(&mut self, op: CondBrOp) -> Result<Value<'a>> {
        let condition = self.value(op.condition(self.ir))?;
        self.annotated_branch(*op, |this, destinations| {
            Ok(this
                .builder
                .branch(condition, destinations[0], destinations[1]))
        })
    }

    pub(super) fn switch(&mut self, op: SwitchOp) -> Result<Value<'a>> {
        let ir = self.ir;
        let key = self.value(op.value(ir))?;
        let key_type = op.value(ir).ty(ir);
        let cases = op.case_values(ir).and_then(|values| match values.kind(ir) {
            AttributeKind::DenseElements(values) => Some(values.scalars(ir)),
            _ => None,
        });
        self.annotated_branch(*op, |this, destinations| {
            let switch = this
                .builder
                .switch(key, destinations[0], destinations.len() - 1);
            let mut cases = cases.into_iter().flatten();
            let mut seen = foldhash::HashSet::default();
            for &destination in &destinations[1..] {
                let Some(Scalar::Integer(case)) = cases.next() else {
                    bail!("needs an integer for each case");
                };
                if !key_type
                    .width(ir)
                    .is_some_and(|width| case.fits(width, Signedness::Signless))
                {
                    bail!(
                        "has the case {case}, which does not fit '{}'",
                        key_type.display(ir)
                    );
                }
                let value = key.ty().integer_constant(&case)?;
                if !seen.insert(value) {
                    bail!("has the case {case} twice");
                }
                switch.add_case(value, destination);
            }
            Ok(switch)
        })
    }

    pub(super) fn indirectbr(&mut self, op: IndirectbrOp) -> Result<Value<'a>> {
        let address = self.value(op.addr(self.ir))?;
        self.annotated_branch(*op, |this, destinations| {
            Ok(this.builder.indirect_branch(address, destinations))
        })
    }

    pub(super) fn ret(&mut self, op: ReturnOp) -> Result<Value<'a>> {
        let value = op.arg(self.ir).map(|value| self.value(value)).transpose()?;
        Ok(self.builder.ret(value).value())
    }

    pub(super) fn landingpad(&mut self, op: LandingpadOp) -> Result<Value<'a>> {
        let ty = self.value_type(op.res(self.ir).ty(self.ir))?;
        let pad = self.builder.landing_pad(ty);
        pad.add_cleanup(op.cleanup(self.ir));
        for (index, clause) in self.values(op.clauses(self.ir))?.into_iter().enumerate() {
            if !clause.is_constant() {
                return Err(
                    Error::new("needs a constant for each clause").at(Place::Operand(*op, index))
                );
            }
            pad.add_clause(clause);
        }
        Ok(pad.value())
    }

    pub(super) fn resume(&mut self, op: ResumeOp) -> Result<Value<'a>> {
        let exception = self.value(op.value(self.ir))?;
        Ok(self.builder.resume(exception).value())
    }
}

//! The `linear` clause: variables that advance by a step with each iteration of a loop.

use inkwell::IntPredicate;
use opforge::dialects::omp::WithLinear;
use opforge::{Result, bail};

use crate::export::Translator;
use crate::llvm::{Opcode, Value};

/// A variable of a `linear` clause.
pub(super) struct Linear<'a> {
    variable: opforge::Value,
    original: Value<'a>,
    copy: Value<'a>,
    start: Value<'a>,
    step: Value<'a>,
}

impl<'a> Translator<'a> {
    /// Makes each variable of the clause stand for a copy.
    pub(super) fn start_linears(
        &mut self,
        clause: WithLinear,
        linears: &mut Vec<Linear<'a>>,
    ) -> Result<()> {
        let ir = self.ir;
        if clause.linear_vars(ir).len() != clause.linear_step_vars(ir).len() {
            bail!("needs one step for each 'linear' variable");
        }
        let types = clause
            .linear_var_types(ir)
            .into_iter()
            .flat_map(|types| types.iter(ir));
        for ((&variable, &step), ty) in clause
            .linear_vars(ir)
            .iter()
            .zip(clause.linear_step_vars(ir))
            .zip(types)
        {
            let Some(ty) = ty.cast(ir) else {
                bail!("needs types in 'linear_var_types'");
            };
            let ty = self.sized_type(ty)?;
            let original = self.address(variable)?;
            let step = self.integer_as(step, ty)?;
            let start = self.read(ty, original)?;
            let copy = self.temporary(ty)?;
            self.define(variable, copy);
            linears.push(Linear {
                variable,
                original,
                copy,
                start,
                step,
            });
        }
        Ok(())
    }

    /// Sets the copies for an iteration, builds it, and keeps what the last one leaves in them.
    pub(super) fn with_linears(
        &mut self,
        linears: &[Linear<'a>],
        number: Value<'a>,
        count: Value<'a>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        for linear in linears {
            self.write(
                self.advanced(linear.start, linear.step, number)?,
                linear.copy,
            )?;
        }
        body(self)?;
        for linear in linears.iter().rev() {
            let next = self.builder.binary(Opcode::Add, number, self.long(1));
            let is_last = self.builder.compare_integers(IntPredicate::EQ, next, count);
            self.when(is_last, |this| {
                this.write(this.read(linear.start.ty(), linear.copy)?, linear.original)
            })?;
        }
        Ok(())
    }

    /// Makes each variable stand for its original again.
    pub(super) fn end_linears(&mut self, linears: &[Linear<'a>]) {
        for linear in linears.iter().rev() {
            self.define(linear.variable, linear.original);
        }
    }
}

//! Computing the constant that the region of a global or an alias stands for.

use opforge::dialects::llvm::{PtrtointOp, ReturnOp};
use opforge::{Block, Op, Result, Trait, bail};

use super::Translator;
use crate::llvm::{self, Evaluator};

impl<'a> Translator<'a> {
    /// The constant that a block returns.
    pub(super) fn evaluate_initializer(&mut self, block: Block) -> Result<llvm::Value<'a>> {
        let ir = self.ir;
        let mut evaluator = None;
        for op in block.ops(ir) {
            match op.cast::<ReturnOp>(ir).and_then(|end| end.arg(ir)) {
                Some(result) => return self.value(result),
                None => self.evaluate_op(op, &mut evaluator)?,
            }
        }
        bail!("must end its region by returning a value")
    }

    /// Builds an op outside any function, where its results must be constants. `evaluator` is
    /// kept from one op to the next.
    pub(super) fn evaluate_op(
        &mut self,
        op: Op,
        evaluator: &mut Option<Evaluator<'a>>,
    ) -> Result<()> {
        let ir = self.ir;
        self.about(op, |this| {
            if op.has_trait(ir, Trait::Terminator) {
                bail!("cannot stand outside a function");
            }
            if evaluator.is_none() {
                *evaluator = Some(Evaluator::new(&this.module, &this.builder)?);
            }
            this.build_op(op)?;
            let made_instructions = this.builder.last_instruction().is_some();
            // The size of a type is often written as the address of the element after null.
            let may_be_size =
                op.is::<PtrtointOp>(ir) && this.value(op.operands(ir)[0])?.is_constant_expression();
            if !made_instructions && !may_be_size {
                return Ok(());
            }
            if let (Some(evaluator), [result]) =
                (evaluator.take(), &Vec::from_iter(op.results(ir))[..])
            {
                let value = this.value(*result)?;
                if op.has_trait(ir, Trait::Pure)
                    && let Some(constant) = evaluator.evaluate(&this.builder, value)
                {
                    this.constant_sizes.check(constant)?;
                    this.define(*result, constant);
                    return Ok(());
                }
            }
            bail!("is outside any function, but does not give a constant that LLVM can express")
        })
    }
}

//! Computing the constant that the region of a global or an alias stands for.

use foldhash::HashMap;
use opforge::dialects::llvm::{InsertvalueOp, PtrtointOp, ReturnOp};
use opforge::{Block, Op, Result, Trait, Value, bail};

use super::Translator;
use super::constants::listed_member_count;
use crate::llvm::{self, Evaluator};

/// A constant aggregate that can be changed in place. LLVM's are immutable, so a chain of
/// insertions into one takes quadratic time and memory.
pub(super) enum Draft<'a> {
    Finished(llvm::Value<'a>),
    Open(llvm::Type<'a>, Vec<Draft<'a>>),
}

impl<'a> Draft<'a> {
    /// Replaces the member at `path`, which exists.
    pub fn insert(&mut self, path: &[u32], member: llvm::Value<'a>) -> Result<()> {
        let mut place = self;
        for &index in path {
            place = &mut place.open()?[index as usize];
        }
        *place = Self::Finished(member);
        Ok(())
    }

    fn open(&mut self) -> Result<&mut [Self]> {
        match *self {
            Self::Open(_, ref mut members) => Ok(members),
            Self::Finished(whole) => {
                let members = (0..listed_member_count(whole.ty())?)
                    .map(|index| whole.member(index).map(Self::Finished));
                let Some(members) = members.collect() else {
                    bail!("cannot take the constant '{whole}' apart");
                };
                *self = Self::Open(whole.ty(), members);
                self.open()
            }
        }
    }

    pub fn finish(self) -> llvm::Value<'a> {
        match self {
            Self::Finished(value) => value,
            Self::Open(ty, members) => {
                ty.aggregate(&Vec::from_iter(members.into_iter().map(Self::finish)))
            }
        }
    }
}

/// For each value that is used in `block`, whether its one use is to have a member replaced.
fn chained_values(ir: &opforge::Module, block: Block) -> HashMap<Value, bool> {
    let mut chained = HashMap::default();
    for op in block.ops(ir).flat_map(|op| op.walk(ir)) {
        let container = op
            .cast::<InsertvalueOp>(ir)
            .map(|insertion| insertion.container(ir));
        for &operand in op.operands(ir) {
            chained
                .entry(operand)
                .and_modify(|only| *only = false)
                .or_insert(container == Some(operand));
        }
    }
    chained
}

impl<'a> Translator<'a> {
    /// The constant that a block returns.
    pub(super) fn evaluate_initializer(&mut self, block: Block) -> Result<llvm::Value<'a>> {
        let ir = self.ir;
        let chained = chained_values(ir, block);
        let mut drafts = HashMap::default();
        let mut evaluator = None;
        for op in block.ops(ir) {
            if let Some(result) = op.cast::<ReturnOp>(ir).and_then(|end| end.arg(ir)) {
                return self.value(result);
            }
            let Some(insertion) = op.cast::<InsertvalueOp>(ir) else {
                self.evaluate_op(op, &mut evaluator)?;
                continue;
            };
            self.about(op, |this| {
                let (container, result) = (insertion.container(ir), insertion.res(ir));
                let mut draft = match drafts.remove(&container) {
                    Some(draft) => draft,
                    None => Draft::Finished(this.value(container)?),
                };
                draft.insert(
                    &this.member_path(insertion.position(ir))?,
                    this.value(insertion.value(ir))?,
                )?;
                match chained.get(&result) {
                    Some(true) => drop(drafts.insert(result, draft)),
                    _ => this.define(result, draft.finish()),
                }
                Ok(())
            })?;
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
                    this.define(*result, constant);
                    return Ok(());
                }
            }
            bail!("is outside any function, but does not give a constant that LLVM can express")
        })
    }
}

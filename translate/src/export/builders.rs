//! Builders for ops from outside the LLVM dialect.

use opforge::{Op, OpView, Result, bail};

use crate::checked::Translator;

/// Builds an op, or gives `None` if the op is not its kind.
type AnyBuilder = Box<dyn Fn(&mut super::Translator, Op) -> Option<Result<()>>>;

/// The builders of a user's own ops.
///
/// A builder reads operands with [`Translator::value`], adds instructions with
/// [`Translator::builder`] and calls [`Translator::define`] for each result. It may add blocks,
/// and later ops go wherever it leaves the builder. A terminator uses [`Translator::branch`].
///
/// ```
/// use opforge::dialects::arith::AddiOp;
/// use opforge_translate::{Builders, llvm};
///
/// let builders = Builders::new().with(|translator, op: AddiOp| {
///     let ir = translator.ir;
///     let lhs = translator.value(op.lhs(ir))?;
///     let rhs = translator.value(op.rhs(ir))?;
///     let sum = translator.builder.binary(llvm::Opcode::Add, lhs, rhs);
///     translator.define(op.result(ir), sum);
///     Ok(())
/// });
/// ```
#[derive(Default)]
pub struct Builders(Vec<AnyBuilder>);

impl Builders {
    /// No builders beyond the LLVM dialect's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the builder for an op, for a family of ops or for a whole dialect's enum. If the
    /// result turns out invalid, a builder runs a second time to find the op at fault.
    #[must_use]
    pub fn with<View: OpView>(
        mut self,
        build: impl Fn(&mut Translator, View) -> Result<()> + 'static,
    ) -> Self {
        self.0.push(Box::new(move |translator, op| {
            let view = op.cast(translator.ir)?;
            Some(Translator::run(translator, op, |checked| {
                build(checked, view)
            }))
        }));
        self
    }

    pub(super) fn build(&self, translator: &mut super::Translator, op: Op) -> Result<()> {
        match self.0.iter().find_map(|build| build(translator, op)) {
            Some(outcome) => outcome,
            None => bail!("has no translation to LLVM IR: lower it to the LLVM dialect first"),
        }
    }
}

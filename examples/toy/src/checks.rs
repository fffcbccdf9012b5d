//! The checks that the spec leaves to hand-written code.

use opforge::{Result, Verifier, Verify, bail};

use crate::{ConstantOp, DivOp};

impl Verify for DivOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        if let Some(source) = self.rhs(ir).defining_op(ir)
            && let Some(constant) = source.cast::<ConstantOp>(ir)
            && constant.value(ir).as_integer(ir) == Some(&0.into())
        {
            bail!("divides by zero");
        }
        Ok(())
    }
}

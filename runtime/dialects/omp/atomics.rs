//! The checks of atomic accesses.

use super::declarations::yields;
use super::{
    AtomicCaptureOp, AtomicReadOp, AtomicUpdateOp, AtomicWriteOp, Hint, TerminatorOp, may_hold,
};
use crate::{Error, Module, Result, Value, Verifier, Verify, bail};

fn verify_holds(ir: &Module, address: Value, value: Value) -> Result<()> {
    let address = address.ty(ir);
    let value = value.ty(ir);
    if !may_hold(ir, address, value) {
        bail!(
            "stores a '{}' in a '{}'",
            value.display(ir),
            address.display(ir)
        );
    }
    Ok(())
}

impl Verify for AtomicReadOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        if self.x(verifier.ir()) == self.v(verifier.ir()) {
            bail!("reads a variable into itself");
        }
        Ok(())
    }
}

impl Verify for AtomicWriteOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        verify_holds(ir, self.x(ir), self.expr(ir))
    }
}

impl Verify for AtomicUpdateOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let &[old] = self.body(ir).arguments(ir) else {
            bail!("needs one argument in its region");
        };
        verify_holds(ir, self.x(ir), old)?;
        if !self
            .body(ir)
            .ops(ir)
            .last()
            .is_some_and(|last| yields(ir, last, Some(old.ty(ir))))
        {
            bail!("must yield one '{}'", old.ty(ir).display(ir));
        }
        Ok(())
    }
}

impl Verify for AtomicCaptureOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let [first, second, end] = Vec::from_iter(self.body(ir).ops(ir))[..] else {
            bail!("must hold two atomic ops and a terminator");
        };
        if !end.is::<TerminatorOp>(ir) {
            bail!("must end its region with 'omp.terminator'");
        }
        let is_pair = if first.is::<AtomicReadOp>(ir) {
            second.is::<AtomicUpdateOp>(ir) || second.is::<AtomicWriteOp>(ir)
        } else {
            first.is::<AtomicUpdateOp>(ir) && second.is::<AtomicReadOp>(ir)
        };
        if !is_pair {
            return Err(
                Error::new("must hold a read and an update, or a read and then a write").at(first),
            );
        } else if first.operands(ir).first() != second.operands(ir).first() {
            return Err(Error::new("must read the variable that it changes").at(first));
        }
        // The two have not been verified yet, so their attributes may be anything.
        let has_clause = |op: crate::Op| {
            op.attribute(ir, "memory_order").is_some()
                || op
                    .attribute(ir, "hint")
                    .is_some_and(|hint| hint.cast(ir) != Some(Hint::NONE))
        };
        if has_clause(first) || has_clause(second) {
            bail!("must have the 'hint' and 'memory_order' clauses itself, not the ops in it");
        }
        Ok(())
    }
}

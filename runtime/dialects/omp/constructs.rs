//! The checks of how constructs nest.

use super::{
    Construct, LoopNestOp, LoopWrapper, OrderedRegionOp, ParallelOp, SectionOp, SectionsOp, SimdOp,
    TerminatorOp, WsloopOp, copied_variables,
};
use crate::{Module, Op, Result, Verifier, Verify, bail};

/// Checks that an op is marked as a part of a combined construct exactly if it is one.
fn verify_composite(ir: &Module, op: Op, is_composite: bool) -> Result<()> {
    match (op.attribute(ir, "omp.composite").is_some(), is_composite) {
        (true, false) => bail!("is marked 'omp.composite', but shares its loop with no other op"),
        (false, true) => {
            bail!("shares its loop with another op, and so must be marked 'omp.composite'")
        }
        _ => Ok(()),
    }
}

impl Verify for Construct {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let op = verifier.op();
        // A section has the copies of its `sections` as arguments.
        let owner = op
            .parent(ir)
            .filter(|_| op.is::<SectionOp>(ir))
            .unwrap_or(op);
        let count = copied_variables(ir, owner).count();
        // Where clauses show the arguments, the custom form would lose any others.
        let given = self.body(ir).arguments(ir).len();
        if given < count || given > count && count > 0 && owner == op {
            bail!(
                "needs {count} argument(s) in its region, one for each private or reduced variable"
            );
        }
        let mut pairs = copied_variables(ir, owner).zip(self.body(ir).arguments(ir));
        if let Some((variable, copy)) =
            pairs.find(|(variable, copy)| variable.ty(ir) != copy.ty(ir))
        {
            bail!(
                "has an argument of type '{}' for its copy of a '{}'",
                copy.ty(ir).display(ir),
                variable.ty(ir).display(ir)
            );
        }
        Ok(())
    }
}

impl Verify for ParallelOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        verify_composite(verifier.ir(), *self, false)
    }
}

impl Verify for SectionsOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        if !self
            .body(ir)
            .ops(ir)
            .all(|op| op.is::<SectionOp>(ir) || op.is::<TerminatorOp>(ir))
        {
            bail!("may hold only 'omp.section' and 'omp.terminator'");
        }
        Ok(())
    }
}

impl Verify for LoopWrapper {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let op = verifier.op();
        let mut held = op.regions(ir)[0].ops(ir);
        let (Some(inner), None) = (held.next(), held.next()) else {
            bail!("must hold exactly one op");
        };
        let holds_wrapper = op.is::<WsloopOp>(ir) && inner.is::<SimdOp>(ir);
        if !holds_wrapper && !inner.is::<LoopNestOp>(ir) {
            bail!("cannot wrap '{}'", inner.name(ir));
        }
        let is_wrapped = op.parent(ir).is_some_and(|parent| parent.is::<Self>(ir));
        verify_composite(ir, op, holds_wrapper || is_wrapped)
    }
}

impl Verify for LoopNestOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let counters = self.body(ir).arguments(ir);
        let ranges = self.ranges(ir);
        let depth = counters.len();
        if ranges.is_empty() {
            bail!("needs at least one loop");
        } else if ranges.len() != 3 * depth {
            bail!("needs two bounds and a step for each of its {depth} counter(s)");
        }
        if ranges
            .iter()
            .zip(counters.iter().cycle())
            .any(|(bound, counter)| bound.ty(ir) != counter.ty(ir))
        {
            bail!("needs bounds and steps of the same types as their counters");
        } else if !(1..=depth as i64).contains(&self.collapse_num_loops(ir)) {
            bail!("can collapse between 1 and {depth} loop(s)");
        } else if self
            .tile_sizes(ir)
            .is_some_and(|sizes| !(1..=depth).contains(&sizes.len(ir)))
        {
            bail!("can have between 1 and {depth} tile size(s)");
        }
        Ok(())
    }
}

impl Verify for OrderedRegionOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        // Outside any loop, it belongs to a loop of the function's caller.
        let nest = self.ancestors(ir).find(|op| op.is::<LoopNestOp>(ir));
        let wrapper = nest.and_then(|nest| nest.parent(ir)?.cast::<WsloopOp>(ir));
        if wrapper.is_some_and(|wrapper| wrapper.ordered(ir) != Some(0)) {
            bail!("must be in a loop that has the clause 'ordered(0)'");
        }
        Ok(())
    }
}

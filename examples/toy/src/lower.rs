//! A pass that rewrites `toy.power` in terms of `arith`.

use opforge::Result;
use opforge::dialects::arith::MuliOp;
use opforge::pass::Pass;
use opforge::rewrite::{Patterns, Rewriter};

use crate::PowerOp;

/// `--convert-toy-to-arith`.
pub static TO_ARITH: Pass = Pass {
    name: "convert-toy-to-arith",
    summary: "Turn each toy.power into multiplications",
    options: &[],
    run: |ir, roots, _| Patterns::new().with(power).apply(ir, roots, ()),
};

fn power(rewriter: &mut Rewriter, op: PowerOp) -> Result<()> {
    let base = op.base(rewriter);
    let exponent = op.exponent(rewriter);
    let multiply = |product, _| MuliOp::create(rewriter, product, base).result(rewriter);
    let product = (1..exponent).fold(base, multiply);
    rewriter.replace(*op, &[product])
}

//! `scf` to `cf`.

use crate::dialects::scf::{self, AnyOp};
use crate::dialects::{arith, cf};
use crate::rewrite::{Patterns, Rewriter};
use crate::{AttributeKind, Block, DenseElements, Op, Region, Result, Type, Value, bail};

pub(super) fn patterns() -> Patterns {
    Patterns::new()
        .backwards()
        .with(|rewriter: &mut Rewriter, op: AnyOp| {
            if matches!(op, AnyOp::Yield(_) | AnyOp::Condition(_)) {
                return Ok(());
            }
            if !rewriter.can_split_block(*op) {
                bail!(
                    "cannot become branches, since the region around it has room for only one block"
                );
            }
            // The ops after this one go to a block whose arguments are its results.
            let (head, exit) = rewriter.split_block(*op);
            let results: Vec<_> = op
                .results(rewriter)
                .map(|result| rewriter.append_argument_like(exit, result))
                .collect();
            rewriter.move_to_end(head);
            match op {
                AnyOp::For(op) => lower_for(rewriter, op, exit)?,
                AnyOp::While(op) => lower_while(rewriter, op, exit)?,
                AnyOp::If(op) => lower_if(rewriter, op, exit)?,
                AnyOp::IndexSwitch(op) => lower_switch(rewriter, op, exit)?,
                AnyOp::ExecuteRegion(op) => {
                    let body = entry(rewriter, op.body(rewriter));
                    cf::BrOp::create(rewriter, &[], body);
                    inline(rewriter, op.body(rewriter), exit, exit)?;
                }
                AnyOp::Yield(_) | AnyOp::Condition(_) => {}
            }
            rewriter.replace(*op, &results)
        })
}

fn entry(rewriter: &Rewriter, region: Region) -> Block {
    region.entry(rewriter).expect("the op was verified")
}

/// Moves a region's blocks to just before `exit`, and makes each `yield` a branch to `target`.
/// Returns the last such branch.
fn inline(
    rewriter: &mut Rewriter,
    region: Region,
    exit: Block,
    target: Block,
) -> Result<Option<cf::BrOp>> {
    let yields: Vec<scf::YieldOp> = region
        .blocks(rewriter)
        .filter_map(|block| block.last_op(rewriter)?.cast(rewriter))
        .collect();
    let mut last = None;
    for op in yields {
        let values = op.values(rewriter).to_vec();
        rewriter.move_before(*op);
        let branch = *last.insert(cf::BrOp::create(rewriter, &values, target));
        rewriter.replace_with_op(*op, *branch)?;
    }
    rewriter.inline_region_before(exit, region);
    Ok(last)
}

/// The branch that closes a loop takes over its attributes, such as a `loop_annotation`.
fn annotate_latch(rewriter: &mut Rewriter, op: Op, latch: Option<cf::BrOp>) -> Result<()> {
    latch.map_or(Ok(()), |latch| {
        rewriter.copy_discardable_attributes(op, *latch)
    })
}

fn lower_for(rewriter: &mut Rewriter, op: scf::ForOp, exit: Block) -> Result<()> {
    let body = entry(rewriter, op.body(rewriter));
    let header = rewriter.create_block();
    rewriter.insert_block_before(exit, header);
    let first_values = [&[op.lower_bound(rewriter)], op.init_args(rewriter)].concat();
    cf::BrOp::create(rewriter, &first_values, header);

    // The header takes over the body's arguments.
    let mut carried: Vec<Value> = Vec::new();
    for old in rewriter.remove_arguments(body) {
        let new = rewriter.append_argument_like(header, old);
        rewriter.replace_value(old, new);
        carried.push(new);
    }
    let predicate = if op.unsigned_cmp(rewriter) {
        arith::CmpIPredicate::Ult
    } else {
        arith::CmpIPredicate::Slt
    };
    let counter = carried[0];
    let bound = op.upper_bound(rewriter);
    let step = op.step(rewriter);
    rewriter.move_to_end(header);
    let goes_on = arith::CmpiOp::create(rewriter, counter, bound, predicate).result(rewriter);
    cf::CondBrOp::create(rewriter, goes_on, &[], &carried[1..], body, exit);

    let latch = inline(rewriter, op.body(rewriter), exit, header)?;
    if let Some(latch) = latch {
        rewriter.move_before(*latch);
        let next = arith::AddiOp::create(rewriter, counter, step).result(rewriter);
        let values = [&[next], latch.dest_operands(rewriter)].concat();
        latch.set_operands_in(rewriter, cf::BrOp::DEST_OPERANDS, &values);
    }
    annotate_latch(rewriter, *op, latch)
}

fn lower_while(rewriter: &mut Rewriter, op: scf::WhileOp, exit: Block) -> Result<()> {
    let before = op.before(rewriter);
    let after = op.after(rewriter);
    let test = entry(rewriter, before);
    let body = entry(rewriter, after);
    let first_values = op.inits(rewriter).to_vec();
    cf::BrOp::create(rewriter, &first_values, test);
    let conditions: Vec<scf::ConditionOp> = before
        .blocks(rewriter)
        .filter_map(|block| block.last_op(rewriter)?.cast(rewriter))
        .collect();
    for condition in conditions {
        let goes_on = condition.condition(rewriter);
        let values = condition.args(rewriter).to_vec();
        rewriter.move_before(*condition);
        let branch = cf::CondBrOp::create(rewriter, goes_on, &values, &values, body, exit);
        rewriter.replace_with_op(*condition, *branch)?;
    }
    rewriter.inline_region_before(exit, before);
    let latch = inline(rewriter, after, exit, test)?;
    annotate_latch(rewriter, *op, latch)
}

fn lower_if(rewriter: &mut Rewriter, op: scf::IfOp, exit: Block) -> Result<()> {
    let condition = op.condition(rewriter);
    let regions = [op.then_region(rewriter), op.else_region(rewriter)];
    let [if_true, if_false] = regions.map(|region| region.entry(rewriter).unwrap_or(exit));
    cf::CondBrOp::create(rewriter, condition, &[], &[], if_true, if_false);
    regions
        .into_iter()
        .try_for_each(|region| inline(rewriter, region, exit, exit).map(drop))
}

fn lower_switch(rewriter: &mut Rewriter, op: scf::IndexSwitchOp, exit: Block) -> Result<()> {
    let regions = op.regions(rewriter).to_vec();
    let entries: Vec<_> = regions
        .iter()
        .map(|&region| entry(rewriter, region))
        .collect();
    let cases = op.cases(rewriter).values(rewriter);
    // All 64 bits are compared, since a case may need them.
    let values = (!cases.is_empty()).then(|| {
        let ty = Type::vector(rewriter, cases.len() as i64, false, Type::I64);
        let bytes = cases.iter().flat_map(|case| case.to_le_bytes()).collect();
        rewriter.intern(AttributeKind::DenseElements(DenseElements::new(
            rewriter, ty, bytes,
        )))
    });
    let no_operands = vec![&[][..]; cases.len()];
    let index = op.arg(rewriter);
    let key = arith::IndexCastOp::create(rewriter, index, Type::I64).out(rewriter);
    cf::SwitchOp::create(rewriter, key, &[], &no_operands, entries[0], &entries[1..])
        .set_case_values(rewriter, values);
    regions
        .into_iter()
        .try_for_each(|region| inline(rewriter, region, exit, exit).map(drop))
}

//! Tests of the specs in `opdefs/` themselves.

use opforge::definition::{DialectInfo, Slot};
use opforge::dialects::{SHIPPED, builtin, llvm, omp};
use opforge::testing::{RoundTrips, cases, check_examples, outline};
use opforge::{ArrayOf, Attribute, AttributeValue, Dictionary, Module, Op};

fn dialects() -> impl Iterator<Item = &'static DialectInfo> {
    SHIPPED.iter().copied().chain([&builtin::DIALECT])
}

/// Shows what a change to a spec does to each op. Accept it with `cargo insta review`.
#[test]
fn the_outlines_are_as_reviewed() {
    for dialect in dialects() {
        let outline = outline(env!("OUT_DIR"), dialect);
        insta::assert_snapshot!(dialect.name, outline);
    }
}

#[test]
fn the_examples_in_doc_comments_are_valid() {
    let counts = dialects().map(|dialect| check_examples(env!("OUT_DIR"), dialect, SHIPPED));
    assert!(counts.sum::<usize>() > 0);
}

/// Of the values that the custom syntax writes alike, as MLIR's does, chooses the one that it reads.
fn prepare(ir: &mut Module, op: Op) -> bool {
    for name in ["arg_attrs", "res_attrs", "op_bundle_tags"] {
        let Some(index) = op.info(ir).slot_of(name.as_bytes()) else {
            continue;
        };
        let slot = Slot::<ArrayOf<Attribute>>::new(index as u8);
        let is_blank = |item: Attribute| item.cast(ir) == Some(Dictionary::EMPTY);
        if op
            .get(ir, slot)
            .is_some_and(|items| items.iter(ir).all(is_blank))
        {
            op.set(ir, slot, None);
        }
    }
    if let Some(function) = op.cast::<llvm::FuncOp>(ir)
        && let Some(range) = function.vscale_range(ir)
    {
        let [least, most] = [range.min_range(ir), range.max_range(ir)]
            .map(|bound| bound.cast::<i32>(ir).unwrap_or(1).to_attribute(ir));
        function.set_vscale_range(ir, Some(llvm::VscaleRangeAttr::new(ir, least, most)));
    }
    if let Some(wsloop) = op.cast::<omp::WsloopOp>(ir)
        && let (None, true) | (Some(omp::ScheduleModifier::Simd), _) =
            (wsloop.schedule_mod(ir), wsloop.schedule_simd(ir))
    {
        wsloop
            .set_schedule_mod(ir, Some(omp::ScheduleModifier::None))
            .set_schedule_simd(ir, true);
    }
    !has_no_custom_form(ir, op)
}

/// As in MLIR, the verifier accepts these from the generic form, but their syntax cannot say them:
/// spare linear steps, and a call with more or fewer dictionaries than values, the odd ones empty.
fn has_no_custom_form(ir: &Module, op: Op) -> bool {
    if let Some(clause) = op.cast::<omp::WithLinear>(ir) {
        return clause.linear_vars(ir).len() < clause.linear_step_vars(ir).len();
    }
    let arguments = match (
        op.cast::<llvm::FunctionCall>(ir),
        op.cast::<llvm::CallIntrinsicOp>(ir),
    ) {
        (Some(call), _) => call
            .callee_operands(ir)
            .len()
            .saturating_sub(call.callee(ir).is_none().into()),
        (_, Some(call)) => call.args(ir).len(),
        _ => return false,
    };
    let differs = |name, count| {
        let lists = op
            .attribute(ir, name)
            .and_then(|lists| lists.cast::<ArrayOf<Attribute>>(ir));
        lists.is_some_and(|lists| lists.len(ir) != count)
    };
    differs("arg_attrs", arguments) || differs("res_attrs", op.results(ir).len())
}

/// `OPFORGE_FUZZ_SEED` chooses other instances.
#[test]
fn every_op_is_read_back_as_it_was_printed() {
    let seed = std::env::var("OPFORGE_FUZZ_SEED").map_or(1, |seed| seed.parse().unwrap());
    let test = RoundTrips::new(SHIPPED)
        .examples(cases("tests"))
        .prepare(prepare);
    let untested = dialects().flat_map(|dialect| test.check(dialect, seed));
    assert_eq!(Vec::from_iter(untested), [""; 0], "give each a file test");
}

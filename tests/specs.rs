//! Tests of the specs in `opdefs/` themselves.

use opforge::definition::DialectInfo;
use opforge::dialects::{SHIPPED, builtin};
use opforge::testing::{check_examples, outline, round_trips};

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

#[test]
fn random_ops_are_read_back_as_they_were_printed() {
    // Their hooks print an empty array or expression as they print none. `llvm.func` also verifies
    // with types that are foreign to LLVM, which its format refuses.
    const KNOWN_TO_DIFFER: [&str; 5] = [
        "func.func",
        "llvm.func",
        "llvm.intr.assume",
        "llvm.intr.dbg.declare",
        "llvm.intr.dbg.value",
    ];
    let (mut untested, mut failures) = (Vec::new(), Vec::new());
    for dialect in dialects() {
        let found = round_trips(dialect, SHIPPED, 1);
        untested.extend(found.untested);
        failures.extend(found.failures);
    }
    failures.sort();
    let (differing, reports): (Vec<_>, Vec<_>) = failures.into_iter().unzip();
    assert_eq!(differing, KNOWN_TO_DIFFER, "{}", reports.join("\n"));
    println!("untested: {untested:?}");
    let ops = dialects().flat_map(|dialect| dialect.ops).count();
    assert!(untested.len() * 4 < ops, "chance makes too few valid ops");
}

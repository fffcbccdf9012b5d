//! Tests of the specs in `opdefs/` themselves.

use opforge::definition::DialectInfo;
use opforge::dialects::{SHIPPED, builtin};
use opforge::testing::{check_examples, outline};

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

//! Tests of the specs in `opdefs/` themselves.

use opforge::definition::DialectInfo;
use opforge::dialects::{SHIPPED, builtin};
use opforge::testing::check_examples;

fn dialects() -> impl Iterator<Item = &'static DialectInfo> {
    SHIPPED.iter().copied().chain([&builtin::DIALECT])
}

#[test]
fn the_examples_in_doc_comments_are_valid() {
    let counts = dialects().map(|dialect| check_examples(env!("OUT_DIR"), dialect, SHIPPED));
    assert!(counts.sum::<usize>() > 0);
}

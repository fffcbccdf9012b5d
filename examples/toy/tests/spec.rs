//! Tests of the spec itself.

use opforge::testing::{check_examples, check_round_trips, outline};

/// Shows what a change to the spec does to each op. Accept it with `cargo insta review`.
#[test]
fn the_outline_is_as_reviewed() {
    let outline = outline(env!("OUT_DIR"), &toy::DIALECT);
    insta::assert_snapshot!("outline", outline);
}

#[test]
fn the_examples_in_doc_comments_are_valid() {
    check_examples(env!("OUT_DIR"), &toy::DIALECT, &toy::dialects());
}

/// Prints random instances of each op, and reads them back.
#[test]
fn the_formats_lose_nothing() {
    check_round_trips(&toy::DIALECT, &toy::dialects(), 1);
}

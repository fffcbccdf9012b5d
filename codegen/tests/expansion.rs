//! The Rust that specs become. The crate in `features/` compiles and runs it.

use opforge_codegen::{Output, Specs};

#[test]
fn each_feature_expands_as_recorded() {
    for output in Specs::load(&["tests/features/opdefs"]).unwrap().rust() {
        insta::assert_snapshot!(output.dialect, output.text);
    }
}

/// Counts all of the dialect: its types, attributes, enums and families too, and every comment.
#[test]
fn the_llvm_dialect_takes_at_most_100_lines_an_op() {
    let specs = Specs::load(&["../opdefs"]).unwrap();
    let of_llvm = |outputs: Vec<Output>| {
        let mut outputs = outputs.into_iter();
        outputs
            .find(|output| output.dialect == "llvm")
            .unwrap()
            .text
    };
    let outline = of_llvm(specs.outline());
    let ops = outline
        .lines()
        .filter(|line| line.starts_with("op "))
        .count();
    let lines = of_llvm(specs.rust()).lines().count();
    assert!(lines <= 100 * ops, "{lines} lines for {ops} ops");
}

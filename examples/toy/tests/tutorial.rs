//! Holds the tutorial to this crate.

use std::fs::read_to_string;

const FILES: &[&str] = &[
    "opdefs/toy.ops",
    "src/bin/toy-translate.rs",
    "src/bin/toy-opt.rs",
    "src/checks.rs",
    "src/lower.rs",
    "src/translate.rs",
    "tests/files.rs",
    "tests/files/lowering.mlir",
    "tests/files/ops.mlir",
    "tests/files/program.mlir",
];

#[test]
fn each_listing_is_part_of_a_file() {
    let tutorial = read_to_string("../../docs/tutorial.md").unwrap();
    let sources: Vec<_> = FILES
        .iter()
        .map(|path| read_to_string(path).unwrap())
        .collect();
    let listings = tutorial.split("\n```").filter_map(|part| {
        let (language, listing) = part.trim_start_matches('`').split_once('\n')?;
        matches!(language, "ops" | "rust" | "mlir").then_some(listing)
    });
    let listings: Vec<_> = listings.collect();
    assert!(listings.len() >= FILES.len());
    for listing in listings {
        assert!(
            sources.iter().any(|source| source.contains(listing)),
            "no file has:\n{listing}"
        );
    }
}

//! Tests on what a build script leaves in `OUT_DIR` beside a dialect's Rust.

use std::path::Path;
use std::sync::Arc;

use crate::definition::DialectInfo;
use crate::{Context, Source};

/// What a dialect declares, with families and fragments expanded, for a snapshot test. `out_dir`
/// is `env!("OUT_DIR")` in the crate that generates the dialect.
///
/// # Panics
///
/// If the dialect was not generated there.
pub fn outline(out_dir: &str, dialect: &DialectInfo) -> String {
    read(out_dir, dialect, "outline")
}

/// Parses and verifies each `mlir` fence in the doc comments of `dialect`, and returns how many
/// there are. They may use `others` too. `out_dir` is as for [`outline`].
///
/// # Panics
///
/// If an example is invalid. The message gives its place in the spec.
pub fn check_examples(
    out_dir: &str,
    dialect: &'static DialectInfo,
    others: &[&'static DialectInfo],
) -> usize {
    let context = Arc::new(Context::new(&[others, &[dialect]].concat()));
    let text = format!("\n{}", read(out_dir, dialect, "examples"));
    let examples: Vec<_> = text.split("\n// example at ").skip(1).collect();
    let failures = examples.iter().filter_map(|example| {
        let (place, text) = example.split_once('\n').unwrap_or((example, ""));
        let (file, line) = place.rsplit_once(':').expect("a place is FILE:LINE");
        let source =
            Source::new(file, text).starting_at_line(line.parse().expect("a line is a number"));
        let outcome = crate::parse(&context, source).and_then(|module| crate::verify(&module));
        outcome.err().map(|diagnostic| diagnostic.to_string())
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    examples.len()
}

fn read(out_dir: &str, dialect: &DialectInfo, extension: &str) -> String {
    let path = Path::new(out_dir)
        .join(dialect.name)
        .with_extension(extension);
    std::fs::read_to_string(&path)
        .unwrap_or_else(|cause| panic!("cannot read {}: {cause}", path.display()))
}

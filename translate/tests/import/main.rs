//! Tests of `--import-llvm`.

mod debug_info;
mod fidelity;
mod mutations;
mod programs;
mod refusals;

use std::process::Command;

use opforge::testing::{StepResult, pipe};

const TRANSLATE: &str = env!("CARGO_BIN_EXE_opforge-translate");

fn import(module: &str) -> StepResult {
    pipe(
        Command::new(TRANSLATE).args(["--import-llvm", "--mlir-print-debuginfo"]),
        module,
    )
}

/// Imports and exports. Export runs LLVM's verifier.
fn round_trip(module: &str) -> String {
    let imported = import(module).unwrap_or_else(|failure| panic!("{failure}"));
    pipe(&mut Command::new(TRANSLATE), &imported).unwrap_or_else(|failure| panic!("{failure}"))
}

/// Asserts that `text` has each of `parts`, in order.
#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts
        .iter()
        .fold(text, |rest, part| match rest.split_once(part) {
            Some((_, rest)) => rest,
            None => panic!("`{part}` is missing or out of order in:\n{text}"),
        });
}

/// What the library says about a module that it accepts.
fn warnings(module: &str) -> Vec<String> {
    let context = std::sync::Arc::new(opforge::Context::new(opforge::dialects::SHIPPED));
    let imported = opforge_translate::import(&context, &opforge::Source::new("input.ll", module));
    imported
        .unwrap_or_else(|failure| panic!("{failure}"))
        .warnings
}

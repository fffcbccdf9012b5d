//! Runs the file tests in `tests/translate`.

use std::process::{Command, ExitCode};

use opforge::testing::{FileTests, StepResult, pipe};

/// Compiles LLVM IR with clang, runs it with `arguments`, and gives what it prints.
fn execute(arguments: &[&str], module: &str) -> StepResult {
    let folder = tempfile::tempdir().map_err(|cause| cause.to_string())?;
    let program = folder.path().join("program");
    pipe(
        Command::new("clang-22")
            .args(["-w", "-x", "ir", "-", "-lm", "-o"])
            .arg(&program),
        module,
    )?;
    pipe(Command::new(program).args(arguments), "")
}

fn main() -> ExitCode {
    FileTests::default()
        .program("translate", env!("CARGO_BIN_EXE_opforge-translate"))
        .step("execute", execute)
        .run("../tests/translate")
}

//! Runs the file tests in `tests/translate`.

use std::path::Path;
use std::process::{Command, ExitCode};

use opforge::testing::{FileTests, StepResult, pipe};

/// Compiles LLVM IR with clang, and hands the program to `step` while it exists.
fn with_program(module: &str, step: impl FnOnce(&Path) -> StepResult) -> StepResult {
    let folder = tempfile::tempdir().map_err(|cause| cause.to_string())?;
    let program = folder.path().join("program");
    pipe(
        Command::new("clang-22")
            .args(["-w", "-x", "ir", "-", "-lm", "-o"])
            .arg(&program),
        module,
    )?;
    step(&program)
}

/// Runs LLVM IR with `arguments`, and gives what it prints.
fn execute(arguments: &[&str], module: &str) -> StepResult {
    with_program(module, |program| {
        pipe(Command::new(program).args(arguments), "")
    })
}

/// Runs LLVM IR in gdb, and gives what that prints. The arguments are commands, each ended by `;`.
fn debug(arguments: &[&str], module: &str) -> StepResult {
    let commands = arguments.join(" ");
    with_program(module, |program| {
        let mut gdb = Command::new("gdb");
        gdb.args(["-batch", "-nx", "-iex", "set debuginfod enabled off"]);
        gdb.args(
            commands
                .split_terminator(';')
                .flat_map(|command| ["-ex", command]),
        );
        pipe(gdb.arg(program), "")
    })
}

fn main() -> ExitCode {
    FileTests::default()
        .program("translate", env!("CARGO_BIN_EXE_opforge-translate"))
        .step("execute", execute)
        .step("gdb", debug)
        .run("../tests/translate")
}

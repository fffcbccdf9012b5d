//! Fortran programs that flang turns into the `omp` dialect. Each must print its `! prints:` lines.

use std::fs;
use std::path::Path;
use std::process::Command;

use opforge::testing::pipe;

use crate::{THREAD_COUNTS, TRANSLATE, with_threads};

fn run(command: &mut Command) -> String {
    pipe(command, "").unwrap_or_else(|failure| panic!("{command:?}: {failure}"))
}

fn check(name: &str, translators: &[&str]) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/openmp/{name}.f90"));
    let text = fs::read_to_string(&source).unwrap();
    let lines = text
        .lines()
        .filter_map(|line| line.trim().strip_prefix("! prints:"));
    let expected = Vec::from_iter(lines.flat_map(str::split_whitespace));
    let folder = tempfile::tempdir().unwrap();
    let command = |program: &str| {
        let mut command = Command::new(program);
        command.current_dir(folder.path());
        command
    };
    run(command("flang-22")
        .args(["-g", "-fopenmp", "-S", "-emit-llvm", "-save-temps"])
        .arg(&source));
    for translator in translators {
        run(command(translator).args([
            "--mlir-to-llvmir",
            "--allow-unregistered-dialect",
            &format!("{name}-llvmir.mlir"),
            "-o",
            "program.ll",
        ]));
        run(command("flang-22").args(["-w", "-fopenmp", "program.ll", "-o", "program"]));
        for threads in THREAD_COUNTS {
            let mut program = Command::new(folder.path().join("program"));
            let printed = run(with_threads(&mut program, threads));
            assert_eq!(
                Vec::from_iter(printed.split_whitespace()),
                expected,
                "{translator} with {threads} thread(s)"
            );
        }
    }
}

macro_rules! same_as_mlir {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name), &[TRANSLATE, "mlir-translate-22"]);
        }
    )*};
}

same_as_mlir!(atomics, copies, reductions, schedules, tasks, teams);

/// MLIR's translation of this one overflows the stack.
#[test]
fn many_tasks() {
    check("many_tasks", &[TRANSLATE]);
}

//! Fortran programs that flang turns into the `omp` dialect. Each must print its `! prints:` lines.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use opforge::testing::pipe;

use crate::{THREAD_COUNTS, TRANSLATE, with_threads};

fn run(command: &mut Command) -> String {
    pipe(command, "").unwrap_or_else(|failure| panic!("{command:?}: {failure}"))
}

/// A program that flang has turned into MLIR, in a folder of its own.
struct Program {
    name: &'static str,
    folder: tempfile::TempDir,
}

impl Program {
    fn new(name: &'static str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let program = Self { name, folder };
        // Without the last flag, the saved file has no locations, and so no debug info.
        run(program
            .command("flang-22")
            .args(["-g", "-fopenmp", "-S", "-emit-llvm", "-save-temps"])
            .args(["-mmlir", "--mlir-print-debuginfo"])
            .arg(program.source()));
        program
    }

    fn source(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/openmp/{}.f90", self.name))
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder);
        command
    }

    fn build_with(&self, translator: &str) -> PathBuf {
        run(self
            .command(translator)
            .args(["--mlir-to-llvmir", "--allow-unregistered-dialect"])
            .args([&format!("{}-llvmir.mlir", self.name), "-o", "program.ll"]));
        run(self
            .command("flang-22")
            .args(["-w", "-fopenmp", "program.ll", "-o", "program"]));
        self.folder.path().join("program")
    }
}

fn check(name: &'static str, translators: &[&str]) {
    let program = Program::new(name);
    let text = fs::read_to_string(program.source()).unwrap();
    let lines = text
        .lines()
        .filter_map(|line| line.trim().strip_prefix("! prints:"));
    let expected = Vec::from_iter(lines.flat_map(str::split_whitespace));
    for translator in translators {
        let executable = program.build_with(translator);
        for threads in THREAD_COUNTS {
            let printed = run(with_threads(&mut Command::new(&executable), threads));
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

#[test]
fn a_debugger_sees_lines_and_private_variables_in_an_outlined_region() {
    let program = Program::new("copies");
    let mut gdb = program.command("gdb");
    gdb.args(["-batch", "-nx", "-iex", "set debuginfod enabled off"]);
    for command in ["break copies.f90:10", "run", "print last", "backtrace 2"] {
        gdb.args(["-ex", command]);
    }
    let printed = run(with_threads(gdb.arg(program.build_with(TRANSLATE)), 1));
    for part in ["copies.f90:10", "$1 = 6", "omp.parallel"] {
        assert!(printed.contains(part), "`{part}` is not in:\n{printed}");
    }
}

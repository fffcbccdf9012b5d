//! Fortran programs that flang turns into the `omp` dialect. Each must print its `! prints:` lines
//! with any number of threads, and the same through `mlir-translate`.

use std::fs;
use std::path::Path;
use std::process::Command;

fn run(command: &mut Command) -> String {
    let output = command.output().expect("the program is installed");
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn check(name: &str) {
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
    for translator in [env!("CARGO_BIN_EXE_opforge-translate"), "mlir-translate-22"] {
        run(command(translator).args([
            "--mlir-to-llvmir",
            "--allow-unregistered-dialect",
            &format!("{name}-llvmir.mlir"),
            "-o",
            "program.ll",
        ]));
        run(command("flang-22").args(["-w", "-fopenmp", "program.ll", "-o", "program"]));
        for threads in ["1", "2", "7"] {
            let printed = run(Command::new(folder.path().join("program"))
                .env("OMP_NUM_THREADS", threads)
                .env("OMP_WAIT_POLICY", "passive"));
            assert_eq!(
                Vec::from_iter(printed.split_whitespace()),
                expected,
                "{translator} with {threads} thread(s)"
            );
        }
    }
}

macro_rules! programs {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name));
        }
    )*};
}

programs!(atomics, copies, schedules, tasks, teams);

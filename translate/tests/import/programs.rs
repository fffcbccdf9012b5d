//! Programs in four languages, which are imported, exported, linked and run.

use std::path::Path;
use std::process::Command;

use opforge::testing::pipe;

use crate::{assert_has, round_trip};

/// Takes a program through the round trip with and without optimisation and debug info.
/// `compiler` has the flags that make it print LLVM IR, and `linker` reads that from a file.
fn check(file: &str, compiler: &[&str], optimize: &str, linker: &[&str], expected: &str) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/import/programs")
        .join(file);
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &mut Command| {
        pipe(command.current_dir(&folder), "").unwrap_or_else(|failure| panic!("{failure}"))
    };
    for flags in [&[][..], &["-g"], &[optimize], &[optimize, "-g"]] {
        let exported = round_trip(&run(Command::new(compiler[0])
            .args(&compiler[1..])
            .args(flags)
            .arg(&source)));
        if flags.contains(&"-g") {
            assert_has(&exported, &["#dbg_", "!DILocalVariable(name: \"total\""]);
        }
        std::fs::write(folder.path().join("program.ll"), exported).unwrap();
        run(Command::new(linker[0])
            .args(["-w", "program.ll", "-o", "program"])
            .args(&linker[1..]));
        assert_eq!(
            run(&mut Command::new(folder.path().join("program"))),
            expected,
            "with {flags:?}"
        );
    }
}

#[test]
fn c() {
    check(
        "machine.c",
        &["clang-22", "-S", "-emit-llvm", "-o-"],
        "-O2",
        &["clang-22"],
        "ready\n42 10.50\n",
    );
}

#[test]
fn cpp() {
    check(
        "shapes.cpp",
        &["clang++-22", "-S", "-emit-llvm", "-o-"],
        "-O2",
        &["clang++-22"],
        "caught -1\n25 0\n",
    );
}

#[test]
fn rust() {
    let compiler = [
        "rustc",
        "--edition=2024",
        "--crate-type=lib",
        "-Cpanic=abort",
        "-Coverflow-checks=off",
        "-Cdebug-assertions=off",
        "--emit=llvm-ir",
        "-o-",
    ];
    check("tree.rs", &compiler, "-O", &["clang-22"], "-42\n");
}

#[test]
fn fortran() {
    check(
        "series.f90",
        &["flang-22", "-S", "-emit-llvm", "-o-"],
        "-O2",
        &["flang-22"],
        "sum 165\n",
    );
}

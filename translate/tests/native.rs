//! What file tests cannot see of `--emit` and `--run`: binary files, statuses and terminals.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_opforge-translate");

/// Prints its steps in order, and is a file test too.
const LIFE_CYCLE: &str = include_str!("../../tests/translate/run/life_cycle.mlir");
const LIFE_CYCLE_OUTPUT: &str = "first\nsecond\nthird\nmain\nhandler\nthird\nsecond\nfirst\n";

/// A folder that holds the file `input.mlir`.
struct Workspace(TempDir);

impl Workspace {
    fn new(input: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("input.mlir"), input).unwrap();
        Self(folder)
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Output {
        let mut command = Command::new(program);
        let outcome = command.args(arguments).current_dir(&self.0).output();
        outcome.unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"))
    }

    fn succeed(&self, program: &str, arguments: &[&str]) -> String {
        let output = self.run(program, arguments);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Checks that the translator fails with a message, and leaves no file behind.
    fn refuse(&self, flags: &[&str], message: &str) {
        let output = self.run(PROGRAM, &[&["input.mlir"], flags].concat());
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(message),
            "{output:?}"
        );
        assert_eq!(fs::read_dir(&self.0).unwrap().count(), 1);
    }

    /// Compiles the input, links it and gives what it prints.
    fn build_and_run(&self, flags: &[&str], file: &str) -> String {
        self.succeed(PROGRAM, &[&["input.mlir", "-o", file], flags].concat());
        self.succeed("clang-22", &["-w", file, "-o", "program"]);
        self.succeed(self.0.path().join("program").to_str().unwrap(), &[])
    }
}

#[test]
fn objects_link_and_run_at_every_level() {
    let workspace = Workspace::new(LIFE_CYCLE);
    for level in ["-O0", "-O1", "-O2", "-O3"] {
        assert_eq!(
            workspace.build_and_run(&["--emit=obj", level], "a.o"),
            LIFE_CYCLE_OUTPUT
        );
    }
    let object = fs::read(workspace.0.path().join("a.o")).unwrap();
    assert!(String::from_utf8_lossy(&object).contains(".init_array.200"));
}

#[test]
fn bitcode_links_and_runs() {
    let printed = Workspace::new(LIFE_CYCLE).build_and_run(&["--emit=bc"], "a.bc");
    assert_eq!(printed, LIFE_CYCLE_OUTPUT);
}

#[test]
fn the_status_of_main_is_passed_on() {
    let workspace =
        Workspace::new("llvm.func @main(%count: i32) -> i32 { llvm.return %count : i32 }");
    let output = workspace.run(
        PROGRAM,
        &["--run", "input.mlir", "--", "one", "-two", "three"],
    );
    assert_eq!(output.status.code(), Some(4), "{output:?}");
}

#[test]
fn a_call_of_exit_runs_the_destructors() {
    let exit = "%status = llvm.mlir.constant(42 : i32) : i32
        llvm.call @exit(%status) : (i32) -> ()
        llvm.return %zero";
    let input = LIFE_CYCLE.replace("llvm.return %zero", exit) + "llvm.func @exit(i32)";
    let output = Workspace::new(&input).run(PROGRAM, &["--run", "input.mlir"]);
    assert_eq!(output.status.code(), Some(42), "{output:?}");
    assert_eq!(String::from_utf8_lossy(&output.stdout), LIFE_CYCLE_OUTPUT);
}

#[test]
fn bad_assembly_leaves_no_file() {
    let workspace = Workspace::new(
        r#"llvm.func @main() {
          llvm.inline_asm has_side_effects "frobnicate", "" : () -> ()
          llvm.return
        }"#,
    );
    workspace.refuse(&["--emit=obj", "-o", "a.o"], "input.mlir:2:11: error:");
}

#[test]
fn a_fatal_error_in_the_back_end_is_reported_at_its_function() {
    let workspace = Workspace::new(
        r#"llvm.func @before() { llvm.return }
        llvm.func @thread() -> i32 {
          %0 = llvm.call_intrinsic "llvm.nvvm.read.ptx.sreg.tid.x"() : () -> i32
          llvm.return %0 : i32
        }
        llvm.func @main() { llvm.return }"#,
    );
    let message = "input.mlir:2:9: error: 'llvm.func' op cannot be compiled by LLVM: Cannot select";
    workspace.refuse(&["--emit=obj", "-o", "a.o"], message);
    workspace.refuse(&["--run", "-O2"], message);
}

#[test]
fn a_fatal_error_outside_any_function_is_reported_at_the_module() {
    let workspace = Workspace::new(
        r#"module {
          llvm.comdat @groups { llvm.comdat_selector @group largest }
          llvm.mlir.global linkonce @group(0 : i8) comdat(@groups::@group) : i8
          llvm.func @innocent() { llvm.return }
        }"#,
    );
    workspace.refuse(
        &["--emit=obj", "-o", "a.o"],
        "input.mlir:1:1: error: 'builtin.module' op cannot be compiled by LLVM: ELF COMDATs",
    );
}

#[test]
fn a_value_of_billions_of_scalars_is_not_compiled() {
    let workspace = Workspace::new(
        "llvm.func @main(%address: !llvm.ptr) {
          %0 = llvm.load %address : !llvm.ptr -> !llvm.array<65536 x array<65536 x i8>>
          llvm.return
        }",
    );
    let message =
        "input.mlir:2:16: error: 'llvm.load' op cannot be compiled, since a value of type";
    workspace.refuse(&["--emit=obj", "-o", "a.o"], message);
    workspace.refuse(&["--run"], message);
}

#[test]
fn gigabytes_are_not_written_inline() {
    let workspace = Workspace::new(
        r#"llvm.func @fill(%address: !llvm.ptr, %byte: i8) {
          "llvm.intr.memset.inline"(%address, %byte) <{isVolatile = false, len = 4294967296}> : (!llvm.ptr, i8) -> ()
          llvm.return
        }"#,
    );
    workspace.refuse(
        &["--emit=obj", "-o", "a.o"],
        "input.mlir:2:11: error: 'llvm.intr.memset.inline' op cannot be compiled, since it writes",
    );
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    let workspace = Workspace::new("");
    workspace.refuse(&["--run", "--emit=obj"], "cannot be used with");
    workspace.refuse(&["--emit=bc", "--split-input-file"], "holds one module");
    workspace.refuse(&["-O4"], "invalid value");
}

#[test]
fn binary_output_is_kept_from_a_terminal() {
    // This gives the controlling side of a new pseudo-terminal.
    let terminal = fs::File::options().write(true).open("/dev/ptmx").unwrap();
    let workspace = Workspace::new("");
    let output = Command::new(PROGRAM)
        .args(["input.mlir", "--emit=bc"])
        .current_dir(&workspace.0)
        .stdout(terminal)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("name a file with -o"));
}

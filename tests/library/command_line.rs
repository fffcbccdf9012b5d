//! How `opforge-opt` treats files, flags and failure.

use std::fs;
use std::path::Path;
use std::process::Command;

const GOOD: &str = "// Grüße\nllvm.func @f(%a: i8) {\n\tllvm.return\n}\n";
const PRINTED: &str = "module {\n  llvm.func @f(%arg0: i8) {\n    llvm.return\n  }\n}\n\n";

/// Runs the program in `folder` on a file `in.mlir` that holds `input`.
fn run_in(
    folder: &Path,
    input: impl AsRef<[u8]>,
    arguments: &[&str],
) -> (Option<i32>, String, String) {
    fs::write(folder.join("in.mlir"), input).unwrap();
    let done = Command::new(env!("CARGO_BIN_EXE_opforge-opt"))
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    (
        done.status.code(),
        String::from_utf8(done.stdout).unwrap(),
        String::from_utf8(done.stderr).unwrap(),
    )
}

fn run(input: impl AsRef<[u8]>, arguments: &[&str]) -> (Option<i32>, String, String) {
    run_in(tempfile::tempdir().unwrap().path(), input, arguments)
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for variant in [
        GOOD.to_owned(),
        GOOD.replace('\n', "\r\n"),
        format!("\u{feff}{GOOD}"),
        GOOD.trim_end().to_owned(),
    ] {
        assert_eq!(
            run(&variant, &["in.mlir"]),
            (Some(0), PRINTED.to_owned(), String::new()),
            "{variant:?}"
        );
    }
}

#[test]
fn an_error_shows_its_line_with_a_caret_under_the_operand() {
    let (status, _, message) = run(
        "llvm.func @\"é\"(%a: f32) {\r\n\t%b = llvm.add %a, %a : f32\r\n\tllvm.return\r\n}",
        &["in.mlir"],
    );
    assert_eq!(status, Some(1));
    assert_eq!(
        message,
        "in.mlir:2:16: error: 'llvm.add' op operand 'lhs' must be a signless integer or a vector of them, but is f32\n\
         \t%b = llvm.add %a, %a : f32\n\
         \t              ^\n"
    );
}

#[test]
fn an_error_on_a_long_line_shows_only_its_surroundings() {
    let (_, _, message) = run(
        format!("llvm.func @f({} oops)", "i8, ".repeat(50_000)),
        &["in.mlir"],
    );
    assert!(
        message.starts_with("in.mlir:1:200015: error: expected a type, found 'oops'\n..."),
        "{message}"
    );
    assert!(message.len() < 400);
}

#[test]
fn a_name_in_a_message_is_cut_short_and_cannot_command_the_terminal() {
    let function = format!("llvm.func @\"\\07{}\"()\n", "é".repeat(500_000));
    let (_, _, message) = run(function.repeat(2), &["in.mlir"]);
    let first_line = message.lines().next().unwrap();
    assert!(
        first_line.starts_with("in.mlir:2:1: error: redefinition of symbol named '\u{fffd}éé"),
        "{first_line}"
    );
    assert!(first_line.contains("é...é") && first_line.ends_with("é'"));
    assert!(message.len() < 2000);
}

#[test]
fn input_of_another_kind_is_named() {
    for (input, kind) in [
        (&b"ML\xEFR\x05"[..], "MLIR bytecode"),
        (b"; ModuleID = 'a'\n", "LLVM IR"),
        (b"define void @f() {", "LLVM IR"),
        (b"\xFF\xFEm\0", "UTF-16"),
    ] {
        let (status, _, message) = run(input, &["in.mlir"]);
        assert_eq!(status, Some(1));
        assert!(
            message.starts_with(&format!("in.mlir:1:1: error: the input is {kind}")),
            "{message}"
        );
    }
    let (status, _, message) = run("", &["missing.mlir"]);
    assert_eq!(status, Some(1));
    assert!(
        message.starts_with("error: cannot read missing.mlir: "),
        "{message}"
    );
}

#[test]
fn the_output_is_replaced_only_on_success() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, output) = (folder.path(), folder.path().join("out.mlir"));
    assert_eq!(
        run_in(folder, "oops", &["in.mlir", "-o", "out.mlir"]).0,
        Some(1)
    );
    assert_eq!(
        fs::read_dir(folder).unwrap().count(),
        1,
        "nothing is left behind"
    );
    assert_eq!(
        run_in(folder, GOOD, &["in.mlir", "-o", "out.mlir"]).0,
        Some(0)
    );
    assert_eq!(
        run_in(folder, "oops", &["in.mlir", "-o=out.mlir"]).0,
        Some(1)
    );
    assert_eq!(fs::read_to_string(output).unwrap(), PRINTED);
    assert_eq!(
        run_in(folder, GOOD, &["in.mlir", "-o", "in.mlir"]).0,
        Some(0)
    );
    assert_eq!(fs::read_to_string(folder.join("in.mlir")).unwrap(), PRINTED);
}

#[cfg(unix)]
#[test]
fn the_output_may_be_a_link_or_a_device() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("real"), "old").unwrap();
    std::os::unix::fs::symlink("real", folder.join("link")).unwrap();
    assert_eq!(run_in(folder, GOOD, &["in.mlir", "-o", "link"]).0, Some(0));
    assert!(folder.join("link").is_symlink());
    assert_eq!(fs::read_to_string(folder.join("real")).unwrap(), PRINTED);
    assert_eq!(
        run_in(folder, GOOD, &["in.mlir", "-o", "/dev/null"]),
        (Some(0), String::new(), String::new())
    );
}

#[test]
fn parts_of_a_split_file_are_independent_and_keep_their_line_numbers() {
    let (status, output, message) = run(
        format!("{GOOD}// -----\noops\n// -----\n{GOOD}"),
        &["-split-input-file", "in.mlir"],
    );
    assert_eq!(
        (status, output),
        (Some(1), format!("{PRINTED}// -----\n// -----\n{PRINTED}"))
    );
    assert!(
        message.starts_with("in.mlir:6:1: error: unknown op 'oops'"),
        "{message}"
    );
}

#[test]
fn verifying_diagnostics_fails_on_any_disagreement() {
    let verify = |input: &str| {
        let (status, _, message) = run(input, &["--verify-diagnostics", "in.mlir"]);
        (
            status,
            message.lines().next().unwrap_or_default().to_owned(),
        )
    };
    assert_eq!(
        verify("// expected-error-re @below {{unknown {{.*}} 'oops'}}\noops"),
        (Some(0), String::new())
    );
    assert_eq!(
        verify("// expected-error {{unknown}}\noops"),
        (
            Some(1),
            "in.mlir:2:1: error: unexpected error: unknown op 'oops'".to_owned()
        )
    );
    assert_eq!(
        verify("// expected-error {{any}}"),
        (
            Some(1),
            "in.mlir:1:1: error: expected error \"any\" was not produced".to_owned()
        )
    );
}

#[test]
fn flags_take_one_dash_or_two() {
    let (status, output, _) = run("", &["-show-dialects"]);
    assert_eq!(status, Some(0));
    assert!(
        output.starts_with("Available Dialects: arith,builtin,cf,dlti,func,"),
        "{output}"
    );
    assert_eq!(
        run("", &["--version"]).1,
        format!("opforge {}\n", env!("CARGO_PKG_VERSION"))
    );
    let (status, _, message) = run("", &["--no-such-flag"]);
    assert_eq!(status, Some(1));
    assert!(
        message.starts_with("error: unexpected argument '--no-such-flag'"),
        "{message}"
    );
}

#[test]
fn a_mistake_in_the_passes_is_named() {
    for (flag, message) in [
        (
            "--pass-pipeline=convert-to-llvm",
            "a pipeline has the form 'builtin.module(pass, ...)'",
        ),
        (
            "--pass-pipeline=builtin.module(cse)",
            "there is no pass 'cse'",
        ),
        (
            "--pass-pipeline=builtin.module(func.func(convert-to-llvm)",
            "a '(' in the pipeline is never closed",
        ),
        (
            "--convert-to-llvm=index-bitwidth=wide",
            "'index-bitwidth' needs a number, as in 'index-bitwidth=32'",
        ),
        (
            "--convert-scf-to-cf=fast",
            "the pass 'convert-scf-to-cf' has no option 'fast'; its options are []",
        ),
    ] {
        assert_eq!(
            run("", &["in.mlir", flag]),
            (Some(1), String::new(), format!("error: {message}\n"))
        );
    }
}

#[test]
fn a_switch_may_be_given_a_truth_value() {
    let printed = |flag| run(GOOD, &[flag, "in.mlir"]).1;
    assert_eq!(printed("--mlir-print-op-generic=false"), PRINTED);
    assert!(printed("-mlir-print-op-generic=1").starts_with("\"builtin.module\""));
}

#[test]
fn unannounced_errors_can_be_ignored() {
    let status = |flag| run("llvm.func", &[flag, "in.mlir"]).0;
    assert_eq!(status("--verify-diagnostics=only-expected"), Some(0));
    assert_eq!(status("--verify-diagnostics=all"), Some(1));
}

#[test]
fn the_caret_allows_for_wide_and_combining_characters() {
    let (_, _, message) = run("llvm.func @\"日本e\u{301}\"(oops)", &["in.mlir"]);
    assert!(
        message.ends_with(&format!("\n{}^\n", " ".repeat(19))),
        "{message}"
    );
}

#[test]
fn a_folder_is_named_as_one() {
    let (status, _, message) = run("", &["."]);
    assert_eq!(status, Some(1));
    assert!(
        message.starts_with("error: cannot read .: Is a directory"),
        "{message}"
    );
}

#[cfg(unix)]
#[test]
fn a_link_to_a_missing_file_is_kept_and_a_loop_of_links_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::os::unix::fs::symlink("new", folder.join("link")).unwrap();
    assert_eq!(run_in(folder, GOOD, &["in.mlir", "-o", "link"]).0, Some(0));
    assert_eq!(fs::read_to_string(folder.join("new")).unwrap(), PRINTED);
    std::os::unix::fs::symlink("loop", folder.join("loop")).unwrap();
    let (status, _, message) = run_in(folder, GOOD, &["in.mlir", "-o", "loop"]);
    assert_eq!(status, Some(1));
    assert!(
        message.starts_with("error: cannot write loop: Too many levels"),
        "{message}"
    );
}

/// Runs a shell script in a folder where `in.mlir` is large and `out.mlir` says "old".
#[cfg(unix)]
fn script_on_a_large_file(script: &str) -> (tempfile::TempDir, std::process::Output) {
    let folder = tempfile::tempdir().unwrap();
    let functions = (0..20_000).map(|number| format!("llvm.func @f{number}()\n"));
    fs::write(folder.path().join("in.mlir"), String::from_iter(functions)).unwrap();
    fs::write(folder.path().join("out.mlir"), "old").unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_opforge-opt")]);
    let done = shell.current_dir(&folder).output().unwrap();
    (folder, done)
}

/// A limit on the size of files stands in for a full disk, and its signal for a kill in mid-write.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_leaves_the_old_output_and_nothing_else() {
    for (signal, status, message) in [
        (
            "trap '' XFSZ",
            Some(1),
            "error: cannot write out.mlir: File too large",
        ),
        ("ulimit -c 0", None, ""),
    ] {
        let (folder, done) = script_on_a_large_file(&format!(
            "{signal}; ulimit -f 100; exec \"$0\" in.mlir -o out.mlir"
        ));
        assert_eq!(done.status.code(), status);
        assert!(done.stderr.starts_with(message.as_bytes()), "{done:?}");
        assert_eq!(
            fs::read_to_string(folder.path().join("out.mlir")).unwrap(),
            "old"
        );
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_quietly() {
    let (_, done) = script_on_a_large_file("\"$0\" in.mlir | head -n 1");
    assert_eq!(
        (&done.stdout[..], &done.stderr[..]),
        (&b"module {\n"[..], &b""[..])
    );
}

#[cfg(unix)]
#[test]
fn a_mapped_input_may_be_its_own_output() {
    let (_, done) = script_on_a_large_file("\"$0\" in.mlir -o in.mlir && tail -n 3 in.mlir");
    assert_eq!(done.stdout, b"  llvm.func @f19999()\n}\n\n");
}

#[test]
fn timing_lists_the_phases() {
    let (_, output, message) = run(GOOD, &["--timing", "--verify-roundtrip", "in.mlir"]);
    let phases = message
        .lines()
        .map(|line| line.split_once(" ms  ").unwrap().1);
    assert_eq!(
        Vec::from_iter(phases),
        [
            "parse",
            "verify",
            "run the passes",
            "print",
            "replace the output"
        ]
    );
    assert_eq!(output, PRINTED);
}

#[test]
fn completions_know_the_passes() {
    let (status, script, _) = run("", &["--completions", "bash"]);
    assert_eq!(status, Some(0));
    assert!(
        script.contains("--convert-to-llvm") && script.trim_end().ends_with("opforge-opt\nfi"),
        "{script}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_descriptor_is_written_to_and_not_replaced() {
    let (_, done) = script_on_a_large_file(
        "{ \"$0\" /dev/null -o /dev/stdout; echo after; } >> out.mlir; cat out.mlir",
    );
    assert_eq!(done.stdout, b"oldmodule {\n}\n\nafter\n");
}

#[test]
fn ops_inside_the_text_of_an_unknown_attribute_define_nothing() {
    let global = |body| format!("llvm.mlir.global @g() : !llvm.struct<\"s\", ({body})>\n");
    let text = format!(
        "llvm.func @f()\n\"t.op\"() {{a = #t.text<\n{}>}} : () -> ()\n{}",
        global("i8").repeat(10_000),
        global("i16")
    );
    let (status, _, message) = run(text, &["--allow-unregistered-dialect", "in.mlir"]);
    assert_eq!((status, &*message), (Some(0), ""));
}

//! Crates from `opforge-gen new`, built by Cargo as a user would build them.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Whether Cargo succeeded, and all that it printed.
fn cargo(folder: &Path, arguments: &[&str]) -> (bool, String) {
    // The workspace's own target folder already holds most dependencies.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("");
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).current_dir(folder);
    command
        .env("CARGO_TARGET_DIR", target)
        .env("CARGO_NET_OFFLINE", "true");
    let output = command
        .env("CARGO_TERM_COLOR", "never")
        .env("INSTA_UPDATE", "no")
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    (output.status.success(), printed)
}

fn succeed(folder: &Path, arguments: &[&str]) -> String {
    let (succeeded, printed) = cargo(folder, arguments);
    assert!(succeeded && !printed.contains("warning"), "{printed}");
    printed
}

fn fail(folder: &Path, arguments: &[&str], message: &str) {
    let (succeeded, printed) = cargo(folder, arguments);
    assert!(!succeeded && printed.contains(message), "{printed}");
}

fn edit(path: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(old), "{text}");
    fs::write(path, text.replacen(old, new, 1)).unwrap();
}

fn new(folder: &Path) {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    opforge_codegen::new_crate(folder, None, Some(checkout)).unwrap();
    fs::copy(checkout.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
}

/// One story, since each step builds on what the one before compiled.
#[test]
fn new_crates_pass_their_tests_import_each_other_and_rebuild_on_demand() {
    let root = tempfile::tempdir().unwrap();
    let alpha = &root.path().join("alpha");
    let beta = &root.path().join("beta");
    let alpha_spec = &alpha.join("opdefs/alpha.ops");
    let beta_spec = &beta.join("opdefs/beta.ops");

    new(alpha);
    let report = succeed(alpha, &["test", "--tests"]);
    assert!(
        report.contains("2 passed") && report.contains("3 passed"),
        "{report}"
    );
    assert!(opforge_codegen::reformat(&[alpha_spec]).unwrap().is_empty());

    // A change shows in the snapshot, and a wrong example at its line in the spec.
    edit(
        alpha_spec,
        "op mul: Binary;",
        "op mul: Binary { attr exact: Unit; }",
    );
    edit(alpha_spec, "%one, %one", "%one, %none");
    let (succeeded, report) = cargo(alpha, &["test", "--test", "spec"]);
    assert!(
        !succeeded && report.contains("+  attr exact: Unit"),
        "{report}"
    );
    assert!(report.contains("opdefs/alpha.ops:30:28: error"), "{report}");

    new(beta);
    edit(
        &beta.join("Cargo.toml"),
        "[dependencies]",
        "[dependencies]\nalpha = { path = \"../alpha\" }",
    );
    edit(
        &beta.join("src/lib.rs"),
        "&[&DIALECT]",
        "&[&DIALECT, &alpha::DIALECT]",
    );
    let spec = "dialect beta;
        import alpha;
        import func;
        import \"../common.ops\";
        op max: Binary;
        op size { operand of: Buffer; result res: Size; parent func.func; format $of attr-dict `:` type($of); }";
    fs::write(beta_spec, spec).unwrap();
    fs::write(beta.join("common.ops"), "constraint Size = I32;").unwrap();
    let input = "func.func @f(%b: !alpha.buffer<4 x i8>) {
          %0 = beta.size %b : <4 x i8>
          %1 = alpha.add %0, %0 : i32
          %2 = beta.max %0, %1 : i32
          return
        }";
    fs::write(beta.join("input.mlir"), input).unwrap();
    let run = &["run", "--", "input.mlir"];
    assert!(succeed(beta, run).contains("%2 = beta.max %0, %1 : i32"));
    // Outside a build, the same imports are found by asking Cargo.
    let specs = opforge_codegen::Specs::load(&[beta_spec]).unwrap();
    assert!(
        specs
            .rust_of_op("max")
            .unwrap()
            .contains("::alpha::alpha::")
    );

    fs::write(beta.join("notes.txt"), "not a spec").unwrap();
    assert!(!succeed(beta, run).contains("Compiling"));
    edit(&beta.join("common.ops"), "I32", "I64");
    fail(beta, run, "i64");
    edit(&beta.join("common.ops"), "I64", "I32");
    edit(alpha_spec, "$lhs `,` $rhs", "$lhs `and` $rhs");
    edit(&beta.join("input.mlir"), "%0, %0", "%0 and %0");
    fail(beta, run, "input.mlir:4:27: error: expected 'and'");

    edit(beta_spec, "import func;", "import llvm;");
    fail(
        beta,
        &["build"],
        "`opforge` is built without the dialect `llvm`",
    );
}

/// The benchmark's dialect needs no hand-written code, and prints what its input says.
#[test]
fn the_benchmark_s_dialect_builds_in_a_new_crate() {
    let root = tempfile::tempdir().unwrap();
    let folder = &root.path().join("gamma");
    let bench = Path::new(env!("CARGO_MANIFEST_DIR")).join("../bench/dialect");
    new(folder);
    let spec = fs::read_to_string(bench.join("toy.ops")).unwrap();
    fs::write(
        folder.join("opdefs/gamma.ops"),
        spec.replace("toy", "gamma"),
    )
    .unwrap();
    let input = Command::new(bench.join("input.sh"))
        .arg("100")
        .output()
        .unwrap()
        .stdout;
    fs::write(
        folder.join("input.mlir"),
        String::from_utf8(input).unwrap().replace("toy", "gamma"),
    )
    .unwrap();
    let printed = succeed(folder, &["run", "--", "input.mlir"]);
    for line in [
        "%20 = gamma.add %19, %9 flags<inbounds|nuw> : i32",
        "gamma.ctors ctors = [@f0, @f0], priorities = [1, 2]",
        "gamma.cond_br %arg0, ^bb1(%95 : i32), ^bb2(%94 : i32)",
    ] {
        assert!(printed.contains(line), "{printed}");
    }
}

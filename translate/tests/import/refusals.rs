//! Input that is invalid, or that the dialect cannot express.

use std::process::Command;

use opforge::testing::pipe;

use crate::{TRANSLATE, assert_has, import};

#[track_caller]
fn assert_refused(module: &str, parts: &[&str]) {
    let failure = import(module).expect_err("the module is refused");
    assert_has(&failure, &[&["exit status: 1"], parts].concat());
}

#[test]
fn an_error_names_the_function_and_the_instruction() {
    assert_refused(
        r#"define void @jump() {
          callbr void asm "", "!i"() to label %a [label %a]
        a:
          ret void
        }"#,
        &[
            "error: in @jump: the LLVM dialect cannot express 'callbr'",
            "callbr void asm",
        ],
    );
}

#[test]
fn what_changes_the_meaning_is_never_dropped() {
    assert_refused(
        "declare cc77 void @a()\ndeclare cc300 void @f()",
        &["in @f", "cc300"],
    );
    assert_refused("declare void @f(ptr swiftself)", &["in @f", "'swiftself'"]);
    assert_refused("declare void @f() prefix i32 1", &["in @f", "prefix"]);
    assert_refused(
        "target triple = \"x86_64-pc-windows-msvc\"\n@v = dllexport global i8 0",
        &["in @v", "dllexport"],
    );
    assert_refused(
        "declare void @f()\n@v = global ptr no_cfi @f",
        &["in @v", "no_cfi"],
    );
}

#[test]
fn invalid_assembly_is_an_error() {
    assert_refused("define void @f() {\n  ret i33", &["<stdin>:2:", "error:"]);
    // With this flag, LLVM's parser would verify the module itself, and abort.
    assert_refused(
        r#"define i32 @f() {
          %a = add i32 %a, 1
          ret i32 %a
        }
        !llvm.module.flags = !{!0}
        !0 = !{i32 2, !"Debug Info Version", i32 3}"#,
        &["LLVM's verifier refuses the input", "%a = add"],
    );
}

#[test]
fn bitcode_is_read_unless_it_is_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.bc"), folder.path().join("out.mlir"));
    pipe(
        Command::new("llvm-as-22").arg("-o").arg(&input),
        "@answer = dso_local global i32 42",
    )
    .unwrap();
    let run = || {
        pipe(
            Command::new(TRANSLATE)
                .arg("--import-llvm")
                .arg(&input)
                .arg("-o")
                .arg(&output),
            "",
        )
    };
    run().unwrap();
    let bitcode = std::fs::read(&input).unwrap();
    for length in [4, 40, bitcode.len() / 8 * 4, bitcode.len() - 3] {
        std::fs::write(&input, &bitcode[..length]).unwrap();
        assert_has(&run().unwrap_err(), &["exit status: 1", "error:"]);
    }
    assert_has(
        &std::fs::read_to_string(&output).unwrap(),
        &["@answer(42 : i32)", "dso_local"],
    );
}

//! Input that is invalid, or that the dialect cannot express.

use std::process::Command;

use opforge::definition::DialectInfo;
use opforge::testing::pipe;

use crate::{TRANSLATE, assert_has, import, warnings};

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
    assert_refused(
        "declare !kcfi_type !{i32 7} void @f()",
        &["in @f", "'!kcfi_type'"],
    );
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
fn a_call_is_refused_if_it_needs_an_attribute_that_nothing_else_implies() {
    let module = |caller: &str, callee: &str, call: &str| {
        format!(
            "declare double @sin(double) {callee}
            define double @f(double %x) {caller} {{
              %y = call double @sin(double %x) {call}
              ret double %y
            }}"
        )
    };
    for name in ["nobuiltin", "strictfp", "returns_twice"] {
        let message = format!("in @f: the LLVM dialect cannot express '{name}' on this call");
        assert_refused(&module("strictfp", "", name), &[&message, "%y = call"]);
    }
    for (caller, callee, name) in [
        ("\"no-builtins\"", "", "nobuiltin"),
        ("\"no-builtin-sin\"", "", "nobuiltin"),
        ("", "nobuiltin", "nobuiltin"),
        ("", "returns_twice", "returns_twice"),
    ] {
        let dropped = format!("'{name}' on a call (1)");
        assert_has(&warnings(&module(caller, callee, name))[0], &[&dropped]);
    }
}

#[test]
fn the_library_takes_no_bitcode() {
    let context = std::sync::Arc::new(opforge::Context::new(opforge::dialects::SHIPPED));
    let source = opforge::Source::new("in.bc", b"BC\xC0\xDE");
    assert_eq!(
        opforge_translate::import(&context, &source).err().unwrap(),
        "in.bc: error: expected LLVM assembly, not bitcode"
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

/// A large module is imported while it is verified.
#[test]
fn a_large_module_is_judged_like_a_small_one() {
    let padding = format!("; {}\n", "-".repeat(1 << 18));
    let invalid = "define void @f() {
          br label %next
        next:
          %a = phi i32 [ 0, %0 ]
          %b = add i32 %a, 1
          %late = phi i32 [ 0, %0 ]
          ret void
        }";
    for module in [invalid, "declare cc300 void @f()", "declare void @f()"] {
        assert_eq!(import(&format!("{padding}{module}")), import(module));
    }
    assert_refused(invalid, &["LLVM's verifier refuses the input", "%late"]);
}

#[test]
fn bitcode_is_read_unless_it_is_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("in.bc");
    let output = folder.path().join("out.mlir");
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

#[test]
fn what_only_the_dialect_forbids_is_refused_at_its_symbol() {
    assert_refused(
        "define void @fine() { ret void }
        define void @wide(ptr %p) {
          %old = atomicrmw add ptr %p, i128 1 monotonic
          ret void
        }",
        &["error: in @wide: the LLVM dialect cannot express the input: 'llvm.atomicrmw' op"],
    );
    assert_refused(
        "define <2 x ptr> @f(ptr %p) {
          %fields = getelementptr {i8, i8}, ptr %p, i32 0, <2 x i32> splat (i32 1)
          ret <2 x ptr> %fields
        }",
        &["in @f", "whose only vector picks a field", "%fields = "],
    );
}

#[test]
fn an_integer_that_export_could_not_print_is_refused() {
    let long = format!("u0x8{}", "0".repeat((1 << 14) - 1));
    for module in [
        format!("@f = global [1 x i70000] [i70000 {long}]"),
        format!("define i70000 @f() {{ ret i70000 {long} }}"),
        format!(
            "define void @f() {{ switch i70000 0, label %a [i70000 {long}, label %a] a: ret void }}"
        ),
    ] {
        assert_refused(&module, &["in @f", "over 65536 significant bits"]);
    }
}

#[test]
fn a_name_cannot_hide_the_properties_of_later_symbols() {
    assert_refused(
        "declare void @f() gc \"a\\0A@b\"\ndeclare void @g() align 64",
        &[
            "<stdin>: error: the name of a garbage collector",
            "a line break",
        ],
    );
}

/// What the library says about a module that it refuses.
fn library_error(dialects: &[&'static DialectInfo], module: &str) -> String {
    let context = std::sync::Arc::new(opforge::Context::new(dialects));
    let outcome = opforge_translate::import(&context, &opforge::Source::new("in.ll", module));
    outcome.err().expect("the module is refused")
}

#[test]
fn the_library_needs_the_dialects() {
    assert_eq!(
        library_error(&[], ""),
        "in.ll: error: importing needs the dialect 'llvm'"
    );
}

#[test]
fn text_that_breaks_llvm_is_an_error_in_the_program_and_the_library() {
    for (module, message) in [
        (
            "!llvm.module.flags = !{!0}\n!0 = !{!0}",
            "error: each module flag needs a behaviour, a string and a value",
        ),
        (
            "define void @f(ptr %p) {
              store i8 0, ptr %p, !noalias !{null}
              ret void
            }",
            "error: LLVM cannot read the input: it crashed",
        ),
        (
            "define void @f(ptr %p, <vscale x 2 x i32> %v) {
              cmpxchg ptr %p, <vscale x 2 x i32> %v, <vscale x 2 x i32> %v seq_cst seq_cst
              ret void
            }",
            "error: LLVM cannot read the input: Cannot implicitly convert a scalable size",
        ),
    ] {
        assert_refused(module, &[message]);
        assert_has(
            &library_error(opforge::dialects::SHIPPED, module),
            &["in.ll: ", message],
        );
    }
}

#[test]
fn a_long_error_is_cut_short() {
    let long_line = format!("@g = global [1 x i8] c\"{}\"", "a".repeat(100_000));
    let faults = (0..1000).map(|number| format!("%v{number} = add i8 %v{number}, 1\n"));
    let many_faults = format!(
        "define void @f() {{\n{}ret void }}",
        String::from_iter(faults)
    );
    for module in [long_line, many_faults] {
        let failure = import(&module).unwrap_err();
        assert_has(&failure, &["exit status: 1", "<stdin>:", "error: ", "…"]);
        assert!(failure.len() < 2000, "{failure}");
    }
}

//! Runs lowered programs: beside MLIR's lowering of them, and from C.

mod program;

use std::process::Command;
use std::sync::Arc;

use opforge::pass::Pipeline;
use opforge::testing::pipe;
use opforge::{Context, Source, dialects};

const ALL_AT_ONCE: &str =
    "builtin.module(convert-scf-to-cf, convert-to-llvm, reconcile-unrealized-casts)";
const ONE_BY_ONE: &str = "builtin.module(func.func(convert-arith-to-llvm, convert-scf-to-cf, convert-index-to-llvm), \
    finalize-memref-to-llvm, convert-func-to-llvm, convert-arith-to-llvm, convert-cf-to-llvm, reconcile-unrealized-casts)";

/// The LLVM IR that our passes and our translator make of `text`.
fn lowered(text: &str, pipeline: &str) -> String {
    let context = Arc::new(Context::new(dialects::SHIPPED));
    let mut ir = opforge::parse(&context, Source::new("program.mlir", text))
        .unwrap_or_else(|fault| panic!("{fault}"));
    opforge::verify(&ir).unwrap_or_else(|fault| panic!("{fault}"));
    let outcome = Pipeline::parse(pipeline, opforge::lowering::PASSES)
        .unwrap()
        .run(&mut ir);
    outcome.unwrap_or_else(|fault| panic!("{}", fault.locate(&ir)));
    let text = opforge::print_to_string(&ir, Default::default());
    pipe(
        &mut Command::new(env!("CARGO_BIN_EXE_opforge-translate")),
        &text,
    )
    .unwrap()
}

fn lowered_by_mlir(text: &str) -> String {
    let text = pipe(
        Command::new("mlir-opt-22").arg(format!("--pass-pipeline={ALL_AT_ONCE}")),
        text,
    )
    .unwrap();
    pipe(
        Command::new("mlir-translate-22").arg("--mlir-to-llvmir"),
        &text,
    )
    .unwrap()
}

/// Links LLVM IR with C files, and returns what the program prints.
fn run(module: &str, c_files: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("program");
    pipe(
        Command::new("clang-22")
            .args(c_files)
            .args(["-w", "-x", "ir", "-", "-lm", "-o"])
            .arg(&program),
        module,
    )
    .unwrap();
    pipe(&mut Command::new(program), "").unwrap()
}

#[test]
fn random_programs_print_what_they_do_through_mlir() {
    let mut all_text = String::new();
    for seed in 0..6 {
        let text = program::generate(seed);
        let expected = run(&lowered_by_mlir(&text), &[]);
        let printed = run(
            &lowered(&text, [ALL_AT_ONCE, ONE_BY_ONE][seed as usize % 2]),
            &[],
        );
        let difference = expected
            .lines()
            .zip(printed.lines())
            .find(|(expected, printed)| expected != printed);
        assert_eq!(
            difference, None,
            "with seed {seed}, in the program:\n{text}"
        );
        assert_eq!(expected.lines().count(), printed.lines().count());
        assert!(expected.lines().count() > 500);
        all_text += &text;
    }
    let lowered_dialects = [
        &dialects::arith::DIALECT,
        &dialects::cf::DIALECT,
        &dialects::func::DIALECT,
        &dialects::index::DIALECT,
        &dialects::memref::DIALECT,
        &dialects::scf::DIALECT,
    ];
    let words: std::collections::HashSet<_> = all_text.split([' ', '(', '\n']).collect();
    let missed: Vec<_> = lowered_dialects
        .iter()
        .flat_map(|dialect| dialect.ops)
        .map(|op| op.name)
        .filter(|name| !words.contains(name))
        .collect();
    assert_eq!(
        missed,
        ["arith.scaling_extf", "arith.scaling_truncf"],
        "only ops that no pass lowers are left out"
    );
}

#[test]
fn c_passes_and_receives_memrefs() {
    let module = lowered(include_str!("interface.mlir"), ALL_AT_ONCE);
    assert_eq!(
        run(&module, &["tests/lowering/caller.c"]),
        "reported 3 columns\nsum 24, first column 2 10\n"
    );
}

/// `malloc` aligns to 16 bytes, so the bare pointer is the one that it gave.
#[test]
fn an_aligned_buffer_is_freed_through_a_bare_pointer() {
    let text = "func.func @make() -> memref<4xf32> {
          %buffer = memref.alloc() {alignment = 16} : memref<4xf32>
          return %buffer : memref<4xf32>
        }
        func.func @main() -> i32 {
          %buffer = call @make() : () -> memref<4xf32>
          memref.dealloc %buffer : memref<4xf32>
          %status = arith.constant 0 : i32
          return %status : i32
        }";
    let pipeline = "builtin.module(convert-to-llvm{use-bare-ptr-memref-call-conv})";
    assert_eq!(run(&lowered(text, pipeline), &[]), "");
}

//! Checks that every op of MLIR's LLVM dialect is declared here, and translated by a file test.
//!
//! The names come from MLIR's installed headers, which Debian has in `libmlir-22-dev`.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use opforge::testing::pipe;
use opforge::{Context, Source};

fn upstream_names() -> BTreeSet<String> {
    let headers = pipe(Command::new("llvm-config-22").arg("--includedir"), "").unwrap();
    let mut names = BTreeSet::new();
    for file in ["LLVMOps.h.inc", "LLVMIntrinsicOps.h.inc"] {
        let path = Path::new(headers.trim())
            .join("mlir/Dialect/LLVMIR")
            .join(file);
        let text = std::fs::read_to_string(&path).unwrap_or_else(|cause| {
            panic!(
                "cannot read {}: {cause}. Is libmlir-22-dev installed?",
                path.display()
            )
        });
        // Each op's class has a `getOperationName` that returns a literal.
        let bodies = text.split("StringLiteral getOperationName() {").skip(1);
        names.extend(bodies.filter_map(|body| Some(body.split('"').nth(1)?.to_owned())));
    }
    assert_eq!(names.len(), 284, "the headers are not those of MLIR 22");
    names
}

fn context() -> Arc<Context> {
    let dialects = [
        opforge::dialects::SHIPPED,
        &[&opforge_translate::vcix::DIALECT],
    ]
    .concat();
    let mut context = Context::new(&dialects);
    context.allow_unregistered_dialects = true;
    Arc::new(context)
}

/// The ops in the cases that the translator must accept as they stand.
fn translated_names() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for entry in walkdir::WalkDir::new("../tests/translate") {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|extension| extension != "mlir") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let cases = text.split("\n// -----\n").filter(|case| {
            case.contains("// run: translate") && !case.contains("// expected-error")
        });
        for case in cases {
            let source = Source::new(path.to_string_lossy(), case);
            let ir = opforge::parse(&context(), source).unwrap_or_else(|error| panic!("{error}"));
            names.extend(ir.root().walk(&ir).map(|op| op.name(&ir).into_owned()));
        }
    }
    names
}

#[test]
fn every_op_is_declared() {
    let context = context();
    let mut missing = upstream_names();
    missing.retain(|name| context.op_info(name.as_bytes()).is_none());
    assert!(missing.is_empty(), "no spec declares {missing:?}");
}

#[test]
fn every_op_is_translated() {
    let untested = &upstream_names() - &translated_names();
    assert!(untested.is_empty(), "no file test translates {untested:?}");
}

//! Whether time and memory grow faster than the input.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use opforge::dialects::llvm::{AddOp, FuncOp, ReturnOp, SignatureType};
use opforge::{Builder, Context, Location, Module, Type};

use crate::measure::{self, Cost, ours};
use crate::shapes::{Kind, SHAPES};

/// The label, program and arguments of each step. A step may read what an earlier one wrote.
fn steps(kind: Kind) -> Vec<(&'static str, &'static str, String)> {
    let step = |label, tool, arguments: &str| (label, tool, arguments.to_owned());
    match kind {
        Kind::Llvm => vec![
            step("opt", "opt", "--mlir-print-debuginfo shape -o out"),
            step("translate", "translate", "shape -o shape.ll"),
            step("--emit=bc", "translate", "--emit=bc shape -o out"),
            step("--emit=obj", "translate", "--emit=obj shape -o out"),
            step(
                "import",
                "translate",
                "--import-llvm --mlir-print-debuginfo shape.ll -o out",
            ),
        ],
        Kind::Structured => Vec::from_iter(
            [
                "--convert-scf-to-cf",
                "--finalize-memref-to-llvm",
                "--convert-index-to-llvm",
                "--convert-arith-to-llvm",
                "--convert-func-to-llvm",
                "--convert-cf-to-llvm",
                "--reconcile-unrealized-casts",
            ]
            .map(|pass| step(pass, "opt", &format!("{pass} shape -o shape"))),
        ),
        Kind::Spec => vec![
            step("check", "gen", "check shape.ops"),
            step("expand", "gen", "expand shape.ops"),
            step("doc", "gen", "doc shape.ops"),
            step("fmt", "gen", "fmt shape.ops"),
        ],
    }
}

/// Prints a table: each step's cost at the full size, and how many times that of a tenth it is.
pub fn run(only: &str, scale: usize) -> Result<()> {
    println!("| shape | step | seconds | MiB | growth of time | growth of memory |");
    println!("|{}", " --- |".repeat(6));
    for shape in SHAPES.iter().filter(|shape| shape.name.contains(only)) {
        let size = shape.size * scale;
        let steps = steps(shape.kind);
        let costs = |size| -> Result<Vec<Cost>> {
            let file = if shape.kind == Kind::Spec {
                "shape.ops"
            } else {
                "shape"
            };
            std::fs::write(file, (shape.text)(size))?;
            let costs = steps.iter().map(|(_, tool, arguments)| {
                measure::run(ours(&format!("opforge-{tool}"))?, arguments)
            });
            costs.collect()
        };
        let small = costs(size / 10)?;
        let large = costs(size)?;
        for (((label, ..), small), large) in steps.iter().zip(small).zip(large) {
            println!(
                "| {size} {} | {label} | {:.2} | {:.0} | {:.0}x | {:.0}x |",
                shape.name,
                large.wall_seconds,
                large.peak_mebibytes,
                large.wall_seconds / small.wall_seconds,
                large.peak_mebibytes / small.peak_mebibytes,
            );
        }
    }
    if "ops from builders".contains(only) {
        let size = 1_000_000 * scale;
        let small = seconds_to_build(size / 10)?;
        let large = seconds_to_build(size)?;
        println!(
            "| {size} ops from builders | create and verify | {large:.2} | | {:.0}x | |",
            large / small
        );
    }
    Ok(())
}

fn seconds_to_build(count: usize) -> Result<f64> {
    let start = Instant::now();
    let mut ir = Module::new(Arc::new(Context::new(opforge::dialects::SHIPPED)));
    let body = ir.body();
    let entry = ir.create_block();
    let argument = ir.append_argument(entry, Type::I32, Location::UNKNOWN);
    let name = ir.name("f");
    let signature = SignatureType::of(&ir, None, [Type::I32], false);
    let builder = &mut Builder::at_end(&mut ir, body);
    let region = FuncOp::create(builder, name, signature).body(builder);
    builder.append_block(region, entry);
    builder.move_to_end(entry);
    (0..count).fold(argument, |sum, _| {
        AddOp::create(builder, sum, argument).res(builder)
    });
    ReturnOp::create(builder);
    opforge::verify(&ir)?;
    Ok(start.elapsed().as_secs_f64())
}

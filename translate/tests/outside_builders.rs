//! Builders for ops from outside the LLVM dialect, above all those that split their block.

use std::sync::Arc;

use opforge::{Context, Module, Op, OpView, Result, Source};
use opforge_translate::inkwell::IntPredicate;
use opforge_translate::llvm::{self, Opcode};
use opforge_translate::{Builders, Translator};

/// Any op called `test.something`. A dialect with a spec would have generated handles.
#[derive(Clone, Copy)]
struct TestOp(Op);

impl OpView for TestOp {
    fn from_op(ir: &Module, op: Op) -> Option<Self> {
        op.name(ir).starts_with("test.").then_some(Self(op))
    }
}

/// `test.check` goes on in a new block if its operand is not zero, and gives twice that operand.
fn check(translator: &mut Translator, op: Op) -> Result<()> {
    let value = translator.value(op.operands(translator.ir)[0])?;
    let builder = &translator.builder;
    let function = builder.function().expect("the op is in a function");
    let (failure, rest) = (
        builder.append_block(function),
        builder.append_block(function),
    );
    builder.branch(
        builder.compare_integers(IntPredicate::EQ, value, value.ty().zero()?),
        failure,
        rest,
    );
    builder.position_at_end(failure);
    builder.unreachable();
    builder.position_at_end(rest);
    let twice = builder.binary(Opcode::Add, value, value);
    op.results(translator.ir)
        .for_each(|result| translator.define(result, twice));
    Ok(())
}

/// `test.run` runs its region in place, with its operands as the region's arguments.
fn run(translator: &mut Translator, op: Op) -> Result<()> {
    let ir = translator.ir;
    let before = translator
        .builder
        .get_insert_block()
        .expect("the op is in a block");
    let arguments = translator.values(op.operands(ir))?;
    let entry = translator.build_region(op.regions(ir)[0], &arguments)?;
    let last = translator
        .builder
        .get_insert_block()
        .expect("the region has a block");
    translator.builder.position_at_end(before);
    translator.builder.jump(entry);
    translator.builder.position_at_end(last);
    Ok(())
}

fn translate(text: &str) -> std::result::Result<String, String> {
    let builders = Builders::new().with(|translator, TestOp(op)| match &*op.name(translator.ir) {
        "test.check" => check(translator, op),
        "test.run" => run(translator, op),
        "test.stop_early" => {
            translator.builder.unreachable();
            Ok(())
        }
        _ => Ok(()),
    });
    let mut context = Context::new(opforge::dialects::SHIPPED);
    context.allow_unregistered_dialects = true;
    let ir = opforge::parse(&Arc::new(context), Source::new("input.mlir", text)).unwrap();
    opforge::verify(&ir).unwrap();
    let context = llvm::Context::create();
    let module = opforge_translate::translate(&ir, &context, &builders);
    module
        .map(|module| module.to_string())
        .map_err(|error| error.locate(&ir).to_string())
}

#[test]
fn phis_name_the_block_in_which_a_branch_ends_up() {
    let text = translate(
        r#"llvm.func @grow(%start: i32, %limit: i32) -> i32 {
          llvm.br ^loop(%start : i32)
        ^loop(%size: i32):
          %next = "test.check"(%size) : (i32) -> i32
          %small = llvm.icmp "ult" %next, %limit : i32
          llvm.cond_br %small, ^loop(%next : i32), ^done(%size : i32)
        ^done(%last: i32):
          llvm.return %last : i32
        }"#,
    )
    .unwrap();
    // The loop starts in block 3, and its branch stands in block 9.
    assert!(
        text.contains("%4 = phi i32 [ %0, %2 ], [ %10, %9 ]"),
        "{text}"
    );
    assert!(text.contains("%7 = phi i32 [ %4, %9 ]"), "{text}");
}

#[test]
fn repeated_edges_leave_from_the_split_block() {
    let text = translate(
        r#"llvm.func @pick(%key: i32) -> i32 {
          %twice = "test.check"(%key) : (i32) -> i32
          llvm.switch %key : i32, ^join(%key : i32) [1: ^join(%twice : i32)]
        ^join(%picked: i32):
          llvm.return %picked : i32
        }"#,
    )
    .unwrap();
    assert!(
        text.contains("%4 = phi i32 [ %0, %6 ], [ %9, %8 ]"),
        "{text}"
    );
    assert!(text.contains("%9 = phi i32 [ %7, %6 ]"), "{text}");
}

#[test]
fn a_region_is_built_in_place() {
    let text = translate(
        r#"llvm.func @store(%at: !llvm.ptr, %value: i8) -> i8 {
          "test.run"(%value) ({
          ^entry(%inner: i8):
            llvm.br ^next(%inner : i8)
          ^next(%passed: i8):
            llvm.store %passed, %at : i8, !llvm.ptr
            "test.end"() : () -> ()
          }) : (i8) -> ()
          llvm.br ^exit(%value : i8)
        ^exit(%result: i8):
          llvm.return %result : i8
        }"#,
    )
    .unwrap();
    assert!(text.contains("%4 = phi i8 [ %1, %6 ]"), "{text}");
    assert!(text.contains("store i8 %7, ptr %0"), "{text}");
}

#[test]
fn an_op_without_a_builder_is_an_error() {
    let error =
        translate("llvm.func @f() {\n\"other.op\"() : () -> ()\nllvm.return\n}").unwrap_err();
    assert!(
        error.starts_with("input.mlir:2:1: error: 'other.op' op has no translation"),
        "{error}"
    );
}

#[test]
fn a_builder_that_makes_invalid_ir_is_an_error() {
    let error = translate("llvm.func @f() {\n\"test.stop_early\"() : () -> ()\nllvm.return\n}")
        .unwrap_err();
    assert!(
        error.contains("is refused by LLVM's verifier: Terminator found in the middle"),
        "{error}"
    );
}

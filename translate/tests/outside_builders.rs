//! Builders for ops from outside the LLVM dialect, above all those that split their block.

use std::sync::Arc;

use opforge::{Context, Module, Op, OpView, Result, Source, Symbol};
use opforge_translate::checked::Value;
use opforge_translate::llvm::{self, FloatPredicate, IntPredicate, Opcode};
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
    let failure = builder.append_block()?;
    let rest = builder.append_block()?;
    let is_zero = builder.compare_integers(IntPredicate::EQ, value, value.ty().zero()?);
    builder.branch(is_zero, failure, rest);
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
    let before = translator.builder.block();
    let arguments = translator.values(op.operands(ir))?;
    let entry = translator.build_region(op.regions(ir)[0], &arguments)?;
    let last = translator.builder.block();
    translator.builder.position_at_end(before);
    translator.builder.jump(entry);
    translator.builder.position_at_end(last);
    Ok(())
}

fn translate(text: &str) -> std::result::Result<String, String> {
    translate_with(text, |translator, op| match &*op.name(translator.ir) {
        "test.check" => check(translator, op),
        "test.run" => run(translator, op),
        "test.stop_early" => {
            translator.builder.unreachable();
            Ok(())
        }
        _ => Ok(()),
    })
}

fn translate_with(
    text: &str,
    build: impl Fn(&mut Translator, Op) -> Result<()> + 'static,
) -> std::result::Result<String, String> {
    let builders = Builders::new().with(move |translator, TestOp(op)| build(translator, op));
    let mut context = Context::new(opforge::dialects::SHIPPED);
    context.allow_unregistered_dialects = true;
    let ir = opforge::parse(&Arc::new(context), Source::new("input.mlir", text)).unwrap();
    let context = llvm::Context::create();
    let module = opforge_translate::translate(&ir, &context, &builders);
    module
        .map(|module| module.to_string())
        .map_err(|error| error.to_string())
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

/// Builds a value from a pointer, an `i32`, an `f32` and a struct of one `i32`.
type Formula = for<'a> fn(&mut Translator<'_, 'a>, [Value<'a>; 4]) -> Result<Value<'a>>;

/// Translates an op on line 2 whose `i32` result `formula` builds.
fn translate_formula(formula: Formula) -> std::result::Result<String, String> {
    let text = r#"llvm.func @f(%p: !llvm.ptr, %n: i32, %x: f32, %s: !llvm.struct<(i32)>) -> i32 {
%r = "test.op"(%p, %n, %x, %s) : (!llvm.ptr, i32, f32, !llvm.struct<(i32)>) -> i32
llvm.return %r : i32
}"#;
    translate_with(text, move |translator, op| {
        let ir = translator.ir;
        let operands = translator.values(op.operands(ir))?.try_into().unwrap();
        let value = formula(translator, operands)?;
        op.results(ir)
            .for_each(|result| translator.define(result, value));
        Ok(())
    })
}

#[test]
fn each_instruction_is_built() {
    let text = translate_formula(|translator, [p, n, x, s]| {
        let builder = &translator.builder;
        let address = builder.element_address(n.ty(), p, n);
        let loaded = builder.load(n.ty(), address, Some(2))?.volatile().value();
        builder.store(x, p, None)?;
        let is_less = builder.compare_floats(FloatPredicate::OLT, x, x.ty().zero()?);
        let picked = builder.select(is_less, loaded, builder.cast(Opcode::FPToSI, x, n.ty()));
        let record = builder.insert_value(s, picked, 0)?;
        let before = builder.block();
        let after = builder.append_block()?;
        builder.jump(after);
        builder.position_at_end(after);
        let member = builder.extract_value(builder.phi(&[(record, before)]), 0)?;
        let count = translator
            .call_intrinsic("ctpop", Some(n.ty()), &[member])?
            .unwrap();
        let own = Symbol::new(translator.ir, translator.ir.name("f"));
        Ok(translator.call(own, &[p, count, x, s])?.unwrap())
    });
    let expected = "  %5 = getelementptr i32, ptr %0, i32 %1
  %6 = load volatile i32, ptr %5, align 2
  store float %2, ptr %0, align 4
  %7 = fcmp olt float %2, 0.000000e+00
  %8 = fptosi float %2 to i32
  %9 = select i1 %7, i32 %6, i32 %8
  %10 = insertvalue { i32 } %3, i32 %9, 0
  br label %11";
    let rest = "  %12 = phi { i32 } [ %10, %4 ]
  %13 = extractvalue { i32 } %12, 0
  %14 = call i32 @llvm.ctpop.i32(i32 %13)
  %15 = call i32 @f(ptr %0, i32 %14, float %2, { i32 } %3)
  ret i32 %15";
    let text = text.unwrap();
    assert!(text.contains(expected) && text.contains(rest), "{text}");
}

#[test]
fn a_mistake_in_a_builder_is_an_error_at_its_op() {
    let mistakes: [(Formula, &str); 13] = [
        (
            |t, [_, n, x, _]| Ok(t.builder.binary(Opcode::Add, n, x)),
            "applies 'add' to (i32, float)",
        ),
        (
            |t, [_, n, ..]| Ok(t.builder.binary(Opcode::Load, n, n)),
            "applies 'load' to (i32, i32)",
        ),
        (
            |t, [p, n, ..]| Ok(t.builder.cast(Opcode::Trunc, p, n.ty())),
            "applies 'trunc to i32' to (ptr)",
        ),
        (
            |t, [.., s]| Ok(t.builder.compare_integers(IntPredicate::EQ, s, s)),
            "applies 'icmp' to",
        ),
        (
            |t, [_, n, ..]| Ok(t.builder.compare_floats(FloatPredicate::OEQ, n, n)),
            "applies 'fcmp' to",
        ),
        (
            |t, [_, n, ..]| Ok(t.builder.select(n, n, n)),
            "applies 'select' to (i32, i32, i32)",
        ),
        (
            |t, [_, n, ..]| Ok(t.builder.element_address(n.ty(), n, n)),
            "applies 'getelementptr' to",
        ),
        (
            |t, [.., s]| t.builder.extract_value(s, 1),
            "asks for member 1 of a '{ i32 }'",
        ),
        (
            |t, [.., x, s]| t.builder.insert_value(s, x, 0),
            "applies 'insertvalue' to ({ i32 }, float)",
        ),
        (
            |t, [_, n, ..]| Ok(t.builder.load(n.ty(), n, None)?.value()),
            "applies 'load' to (i32)",
        ),
        (|t, _| Ok(t.builder.phi(&[])), "applies 'phi' to ()"),
        (
            |t, [p, ..]| {
                t.call(Symbol::new(t.ir, t.ir.name("f")), &[p])
                    .map(Option::unwrap)
            },
            "applies 'call i32 (ptr, i32,",
        ),
        (
            |_, [p, ..]| Ok(p),
            "gives a 'ptr' for a value of type 'i32'",
        ),
    ];
    for (formula, message) in mistakes {
        let error = translate_formula(formula).unwrap_err();
        let expected = format!("input.mlir:2:6: error: 'test.op' op has a builder that {message}");
        assert!(error.starts_with(&expected), "{error}");
    }
}

#[test]
fn a_result_must_be_defined() {
    let error = translate("%0 = \"test.nothing\"() : () -> i8").unwrap_err();
    let expected =
        "input.mlir:1:6: error: 'test.nothing' op has a builder that does not define each";
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn outside_a_function_there_are_no_blocks() {
    let text = "%0 = llvm.mlir.zero : i8\n%1 = \"test.check\"(%0) : (i8) -> i8";
    let error = translate(text).unwrap_err();
    let expected = "input.mlir:2:6: error: 'test.check' op is outside any function";
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn a_terminator_goes_to_its_successors_but_cannot_fill_them() {
    let text = "llvm.func @f() {\n\"test.go\"()[^next] : () -> ()\n^next:\nllvm.return\n}";
    let go = |trespasses: bool| {
        translate_with(text, move |translator, _| {
            translator.branch(|builder, successors| {
                if trespasses {
                    builder.position_at_end(successors[0]);
                }
                builder.jump(successors[0])
            })
        })
    };
    assert!(go(false).unwrap().contains("br label %1"));
    let error = go(true).unwrap_err();
    let expected = "input.mlir:2:1: error: 'test.go' op has a builder that adds to a block";
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn a_module_is_verified_first() {
    let error = translate("llvm.func @f() -> i8 {\nllvm.return\n}").unwrap_err();
    let expected = "input.mlir:2:1: error: 'llvm.return' op has 0 operand(s)";
    assert!(error.starts_with(expected), "{error}");
}

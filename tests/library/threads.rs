//! A module that is large enough for threads gives the same text and the same error as with one.

use std::fmt::Write;
use std::sync::Arc;

use opforge::{Context, PrintOptions, Source};

/// A thousand functions, each with a line that `edit` gives.
fn functions(edit: impl Fn(usize) -> &'static str) -> String {
    let mut text = String::new();
    for number in 0..1_000 {
        let ops = "  llvm.add %a, %a : i8\n".repeat(20);
        writeln!(
            text,
            "llvm.func @f{number}(%a: i8) {{\n{ops}  {}\n  llvm.return\n}}",
            edit(number)
        )
        .unwrap();
    }
    text += "{-# dialect_resources: { builtin: { late: \"0x0100000001\", early: \"0x0100000002\" } } #-}";
    text
}

fn outcome(edit: impl Fn(usize) -> &'static str) -> String {
    outcome_of(&functions(edit))
}

/// The printed text or the error, after checking that threads make no difference to it.
fn outcome_of(text: &str) -> String {
    let [alone, together] = [false, true].map(|allow_threads| {
        let mut context = Context::new(opforge::dialects::SHIPPED);
        context.allow_threads = allow_threads;
        context.allow_unregistered_dialects = true;
        let mut options = PrintOptions::default();
        options.locations = text.contains("loc(");
        opforge::parse(&Arc::new(context), Source::new("test.mlir", text))
            .and_then(|module| opforge::verify(&module).map(|()| module))
            .map_or_else(
                |fault| fault.to_string(),
                |module| opforge::print_to_string(&module, options),
            )
    });
    assert!(alone == together, "threads changed the outcome");
    alone
}

#[test]
fn distinct_attributes_and_resources_keep_their_order() {
    let printed = outcome(|number| match number {
        100 => {
            "\"t.op\"() {a = distinct[9]<>, b = dense_resource<early> : tensor<1xi8>} : () -> ()"
        }
        500 => "\"t.op\"() {a = distinct[5]<>} : () -> ()",
        900 => "\"t.op\"() {a = distinct[9]<>, c = dense_resource<late> : tensor<1xi8>} : () -> ()",
        _ => "",
    });
    assert!(printed.contains("{a = distinct[1]<>}") && printed.contains("{a = distinct[0]<>, c"));
    assert!(printed.contains("early: \"0x0100000002\",\n      late:"));
}

#[test]
fn the_first_fault_is_reported() {
    let faults = |number| match number {
        10 => "%b = llvm.add %b, %b : i8",
        300 | 990 => "llvm.zext %a : i8 to i8",
        _ => "",
    };
    assert!(outcome(faults).starts_with("test.mlir:7222:3: error: 'llvm.zext' op"));
    assert!(
        outcome(|number| faults(number % 100))
            .starts_with("test.mlir:262:17: error: 'llvm.add' op operand #0 does not dominate")
    );
}

#[test]
fn the_first_mistake_in_the_text_is_reported() {
    let mistakes = |number| if number % 400 == 399 { "llvm.oops" } else { "" };
    assert!(outcome(mistakes).starts_with("test.mlir:9598:3: error: unknown op 'llvm.oops'"));
}

#[test]
fn a_clash_is_blamed_on_the_later_place() {
    for (early, late, complaint) in [
        (
            "llvm.mlir.undef : !llvm.struct<\"s\", (i8)>",
            "llvm.mlir.undef : !llvm.struct<\"s\", (i16)>",
            "test.mlir:4822:21: error: this name already identifies a type with another body",
        ),
        (
            "\"t.op\"() {a = distinct[0]<1>} : () -> ()",
            "\"t.op\"() {a = distinct[0]<2>} : () -> ()",
            "test.mlir:4822:17: error: distinct[0] already refers to 1",
        ),
    ] {
        let fault = outcome(|number| match number {
            110 => early,
            200.. => late,
            _ => "",
        });
        assert!(fault.starts_with(complaint), "{fault}");
    }
}

#[test]
fn indentation_may_mislead() {
    let text = functions(|_| "llvm.br ^next(%a : i8)\n^next(%b: i8):");
    let printed = outcome_of(&text);
    assert!(printed.contains("llvm.func @f999("));
    for layout in [
        text.replace("\n  ", "\n"),
        text.replace("\n  llvm.return", "\nllvm.return"),
        text.replace('\n', "\r\n"),
    ] {
        assert!(outcome_of(&layout) == printed);
    }
}

#[test]
fn values_and_aliases_reach_from_one_piece_to_another() {
    let text = functions(|number| match number % 100 {
        1 => {
            "llvm.br ^define\n^use:\n  llvm.sub %late, %late : i8 loc(#place)\n  llvm.return\n^define:\n  %late = llvm.mul %a, %a : i8\n  llvm.br ^use\n^last(%c: i8 loc(#place)):"
        }
        _ => "",
    });
    let insert = |text: String, before: usize, line: &str| {
        let function = format!("llvm.func @f{before}(");
        text.replace(&function, &format!("{line}\n{function}"))
    };
    let text = insert(text, 950, "#place = loc(\"here\":1:2)");
    let text = insert(text, 600, "\"t.use\"(%top) : (i8) -> ()");
    let printed = outcome_of(&insert(text, 800, "%top = \"t.define\"() : () -> i8"));
    assert!(
        printed.contains("\"t.use\"(%0)") && printed.contains("loc(\"here\":1:2)"),
        "{printed:.300}"
    );
}

#[test]
fn a_space_after_a_type_means_the_same_everywhere() {
    let fault = outcome(|number| match number {
        0 => "llvm.mlir.zero : !llvm.ptr",
        900 => "llvm.mlir.zero : !llvm.ptr <1>",
        _ => "",
    });
    assert!(
        fault.starts_with("test.mlir:21622:30: error: expected an op, found '<'"),
        "{fault}"
    );
}

//! A module that is large enough for threads gives the same text and the same error as with one.

use std::fmt::Write;
use std::sync::Arc;

use opforge::{Context, PrintOptions, Source};

/// The printed text or the error, after checking that threads make no difference to it.
fn outcome(edit: impl Fn(usize) -> &'static str) -> String {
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
    let [alone, together] = [false, true].map(|allow_threads| {
        let mut context = Context::new(opforge::dialects::SHIPPED);
        (context.allow_threads, context.allow_unregistered_dialects) = (allow_threads, true);
        let module = opforge::parse(&Arc::new(context), Source::new("test.mlir", &*text)).unwrap();
        opforge::verify(&module).map_or_else(
            |fault| fault.to_string(),
            |()| opforge::print_to_string(&module, PrintOptions::default()),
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

//! Tests of the runtime that an input file cannot express.

mod command_line;
mod dominance;
mod editing;
mod limits;
mod threads;
mod type_converter;

use std::sync::Arc;

use opforge::{Context, Diagnostic, Module, PrintOptions, Source};

fn context() -> Arc<Context> {
    let mut context = Context::new(opforge::dialects::SHIPPED);
    context.allow_unregistered_dialects = true;
    Arc::new(context)
}

/// Parses and verifies.
fn read(text: &str) -> Result<Module, Diagnostic> {
    let module = opforge::parse(&context(), Source::new("test.mlir", text))?;
    opforge::verify(&module).map(|()| module)
}

fn text_of(module: &Module) -> String {
    opforge::print_to_string(module, PrintOptions::default())
}

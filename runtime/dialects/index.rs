//! Arithmetic on `index`, whose width the target decides.

use crate::definition::Slot;
use crate::{Attribute, Fields, Module, NameResult, Parser, Printer, Result, Type};

crate::include_dialect!("index");

impl NameResult for ConstantOp {
    fn name(self, ir: &Module) -> String {
        self.value(ir)
            .as_integer(ir)
            .map(|value| format!("idx{value}"))
            .unwrap_or_default()
    }
}

impl NameResult for BoolConstantOp {
    fn name(self, ir: &Module) -> String {
        self.value(ir).to_string()
    }
}

impl hooks::IndexValue for Hooks {
    fn parse(parser: &mut Parser, slot: Slot<Attribute>) -> Result<()> {
        let value = parser.integer_of(Type::INDEX)?;
        parser.set(
            slot,
            Attribute::integer(parser.context(), Type::INDEX, value),
        );
        Ok(())
    }

    fn print(printer: &mut Printer, slot: Slot<Attribute>) {
        printer.separated(printer.get(slot), Printer::attribute_without_type);
    }
}

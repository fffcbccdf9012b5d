//! Branches between blocks, with values of any type.

use super::switch::Cases;
use crate::definition::{Group, Operands, Slot, Successors};
use crate::{Attribute, Parser, Printer, Result, Signedness, Verifier, Verify};

crate::include_dialect!("cf");

const CASES: Cases = Cases {
    key: SwitchOp::FLAG,
    values: SwitchOp::CASE_VALUES,
    targets: SwitchOp::CASE_DESTINATIONS,
    operands: SwitchOp::CASE_OPERANDS,
};

impl hooks::Cases for Hooks {
    fn parse(
        parser: &mut Parser,
        _: Slot<Attribute>,
        _: Successors,
        _: Operands,
        _: Group,
    ) -> Result<()> {
        if parser.eat(",") {
            CASES.parse(parser)?;
        }
        Ok(())
    }

    fn print(printer: &mut Printer, _: Slot<Attribute>, _: Successors, _: Operands, _: Group) {
        if printer.has_successors(CASES.targets) {
            printer.text(",");
            CASES.print(printer, Signedness::Unsigned);
            printer.newline();
        }
    }
}

impl Verify for SwitchOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        CASES.verify(verifier)
    }
}

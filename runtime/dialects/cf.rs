//! Branches between blocks, with values of any type.

use super::switch::Cases;
use crate::definition::{Group, Operands, Slot, Successors};
use crate::{Attribute, Parser, Printer, Result, Signedness, Verifier, Verify};

crate::include_dialect!("cf");

impl hooks::Cases for Hooks {
    fn parse(
        parser: &mut Parser,
        key: Group,
        values: Slot<Attribute>,
        targets: Successors,
        operands: Operands,
        _: Group,
    ) -> Result<()> {
        if parser.eat(",") {
            Cases {
                key,
                values,
                targets,
                operands,
            }
            .parse(parser)
        } else {
            Ok(())
        }
    }

    fn print(
        printer: &mut Printer,
        key: Group,
        values: Slot<Attribute>,
        targets: Successors,
        operands: Operands,
        _: Group,
    ) {
        if printer.has_successors(targets) {
            printer.text(",");
            Cases {
                key,
                values,
                targets,
                operands,
            }
            .print(printer, Signedness::Unsigned);
            printer.newline();
        }
    }
}

impl Verify for SwitchOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        Cases {
            key: Self::FLAG.into(),
            values: Self::CASE_VALUES,
            targets: Self::CASE_DESTINATIONS,
            operands: Self::CASE_OPERANDS,
        }
        .verify(verifier)
    }
}

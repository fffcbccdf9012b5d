//! Switches, indirect branches, returns and exceptions.

use super::{
    AddressOfOp, BitcastOp, BlockaddressOp, BlocktagOp, FixedArrayType, FuncOp, Hooks,
    LandingpadOp, ReturnOp, SwitchOp, ZeroOp, hooks,
};
use crate::definition::{Group, Operands, Slot, Successors};
use crate::dialects::switch::Cases;
use crate::{
    Attribute, Error, Module, Op, Parser, Place, Printer, Result, Signedness, Verifier, Verify,
    bail,
};

const CASES: Cases = Cases {
    key: SwitchOp::VALUE,
    values: SwitchOp::CASE_VALUES,
    targets: SwitchOp::CASE_DESTINATIONS,
    operands: SwitchOp::CASE_OPERANDS,
};

impl hooks::SwitchCases for Hooks {
    fn parse(
        parser: &mut Parser,
        _: Slot<Attribute>,
        _: Successors,
        _: Operands,
        _: Group,
    ) -> Result<()> {
        if !parser.at("]") {
            CASES.parse(parser)?;
        }
        Ok(())
    }

    fn print(printer: &mut Printer, _: Slot<Attribute>, _: Successors, _: Operands, _: Group) {
        // Cases print as signed, even those of one bit.
        CASES.print(printer, Signedness::Signed);
        printer.newline();
    }
}

impl Verify for SwitchOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        CASES.verify(verifier)
    }
}

impl hooks::Destinations for Hooks {
    fn parse(parser: &mut Parser, targets: Successors, operands: Operands, _: Group) -> Result<()> {
        if parser.at("]") {
            return Ok(());
        }
        parser.separated(|parser| {
            parser.successor(targets)?;
            parser.typed_operand_list(operands)
        })
    }

    fn print(printer: &mut Printer, targets: Successors, operands: Operands, _: Group) {
        let ir = printer.ir();
        let op = printer.op();
        let targets = op.successors_in(ir, targets);
        for (index, (&target, arguments)) in targets
            .iter()
            .zip(op.operand_lists_in(ir, operands))
            .enumerate()
        {
            printer.text(if index > 0 { "," } else { "" });
            printer.newline();
            printer.successor(target);
            printer.typed_operand_list(arguments);
        }
        if !targets.is_empty() {
            printer.newline();
        }
    }
}

fn enclosing_function(ir: &Module, op: Op) -> Option<FuncOp> {
    op.ancestors(ir).find_map(|ancestor| ancestor.cast(ir))
}

impl Verify for ReturnOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let Some(function) = enclosing_function(ir, *self) else {
            return Ok(());
        };
        let result = function.function_type(ir).returned(ir);
        verifier
            .has_types(Self::ARG, result.as_slice(), "what the function returns")
            .map_err(|error| error.note(*function, "this is the function"))
    }
}

impl hooks::Clauses for Hooks {
    fn parse(parser: &mut Parser, clauses: Operands, types: Group) -> Result<()> {
        while parser.eat("(") {
            if !parser.eat_keyword("catch") && !parser.eat_keyword("filter") {
                return Err(parser.expected("'catch' or 'filter'"));
            }
            parser.operand(clauses)?;
            parser.expect(":")?;
            parser.member_type(types)?;
            parser.expect(")")?;
        }
        Ok(())
    }

    fn print(printer: &mut Printer, clauses: Operands, _: Group) {
        let ir = printer.ir();
        for &clause in printer.op().operands_in(ir, clauses) {
            printer.text(if clause.ty(ir).is::<FixedArrayType>(ir) {
                "(filter "
            } else {
                "(catch "
            });
            printer.operand(clause);
            printer.text(" : ");
            printer.ty(clause.ty(ir));
            printer.text(") ");
        }
    }
}

impl Verify for LandingpadOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        if enclosing_function(ir, *self).is_some_and(|function| function.personality(ir).is_none())
        {
            bail!("must be in a function that has a personality");
        }
        for (index, clause) in self
            .clauses(ir)
            .iter()
            .enumerate()
            .filter(|(_, clause)| !clause.ty(ir).is::<FixedArrayType>(ir))
        {
            let is_constant =
                clause
                    .defining_op(ir)
                    .is_some_and(|op| match op.cast::<BitcastOp>(ir) {
                        Some(cast) => cast
                            .arg(ir)
                            .defining_op(ir)
                            .is_some_and(|source| source.is::<AddressOfOp>(ir)),
                        None => op.is::<AddressOfOp>(ir) || op.is::<ZeroOp>(ir),
                    });
            if !is_constant {
                return Err(Error::new(format!(
                    "clause #{index} must be null or the address of a global"
                ))
                .at(Place::Operand(*self, index)));
            }
        }
        Ok(())
    }
}

impl Verify for BlockaddressOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let address = self.block_addr(verifier.ir());
        let name = || address.function(ir).name(ir).text(ir);
        let Some(function) = verifier
            .lookup(address.function(ir))
            .and_then(|op| op.cast::<FuncOp>(ir))
        else {
            bail!("'{}' does not reference a valid LLVM function", name());
        };
        let tags = verifier.summary(*function, || {
            let tagged = function.walk(ir).filter_map(|op| op.cast::<BlocktagOp>(ir));
            foldhash::HashSet::from_iter(tagged.map(|tagged| tagged.tag(ir)))
        });
        if !tags.contains(&address.tag(ir)) {
            bail!(
                "'{}' has no block with the tag {}",
                name(),
                address.tag(ir).id(ir)
            );
        }
        Ok(())
    }
}

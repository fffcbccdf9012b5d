//! The syntax of debug-info expressions, and how locations carry scopes.

use super::{
    DiExpressionAttr, DiExpressionElemAttr, DiSubprogramAttr, DwarfEncoding, DwarfOperation,
    FuncOp, Hooks, hooks,
};
use crate::definition::Slot;
use crate::{
    ArrayOf, Context, Enumeration, Error, Fields, Location, LocationKind, Module, Op, Parser,
    Printer, Result, Syntax, bail,
};

impl hooks::ExpressionOperations for Hooks {
    fn parse(parser: &mut Parser, slot: Slot<ArrayOf<DiExpressionElemAttr>>) -> Result<()> {
        if parser.at("[") {
            let operations = parser.delimited("[", "]", parse_operation)?;
            parser.set(slot, ArrayOf::new(parser.context(), operations));
        }
        Ok(())
    }

    fn print(printer: &mut Printer, slot: Slot<ArrayOf<DiExpressionElemAttr>>) {
        if let Some(operations) = printer.get(slot).filter(|list| !list.is_empty()) {
            printer.text("[");
            printer.separated(operations.iter(printer.context()), print_operation);
            printer.text("]");
        }
    }
}

fn parse_operation(parser: &mut Parser) -> Result<DiExpressionElemAttr> {
    let opcode = DwarfOperation::parse(parser)?;
    let argument = |parser: &mut Parser| {
        if opcode == DwarfOperation::DwOpLlvmConvert && !parser.at_integer() {
            return Ok(DwarfEncoding::parse(parser)?.bits());
        }
        // A signed argument is stored as its two's complement.
        if parser.at("-") {
            parser.integer::<i64>().map(|negative| negative as u64)
        } else {
            parser.integer()
        }
    };
    let mut arguments = Vec::new();
    if parser.at("(") {
        let start = parser.position();
        arguments.extend(parser.delimited("(", ")", argument)?);
        if arguments.is_empty() {
            return Err(Error::new("expected an argument between the parentheses").at(start));
        }
    }
    let context = parser.context();
    let arguments = ArrayOf::new(context, arguments);
    Ok(DiExpressionElemAttr::new(context, opcode, arguments))
}

fn print_operation(printer: &mut Printer, operation: DiExpressionElemAttr) {
    let context = printer.context();
    let opcode = operation.opcode(context);
    let arguments = operation.arguments(context);
    opcode.print(printer);
    if arguments.is_empty() {
        return;
    }
    let is_conversion = opcode == DwarfOperation::DwOpLlvmConvert && arguments.len(context) == 2;
    printer.text("(");
    printer.separated(
        arguments.iter(context).enumerate(),
        |printer, (index, argument)| match DwarfEncoding::from_bits(argument) {
            Some(encoding) if is_conversion && index == 1 => encoding.print(printer),
            _ => printer.number(argument),
        },
    );
    printer.text(")");
}

impl hooks::EmptyExpression for Hooks {
    fn call(context: &Context) -> Result<DiExpressionAttr> {
        Ok(DiExpressionAttr::new(context, ArrayOf::EMPTY))
    }
}

impl DiSubprogramAttr {
    /// The first subprogram with which a location, or one inside it, is fused.
    pub fn of_location(context: &Context, location: Location) -> Option<Self> {
        let mut next = Some(location);
        let mut pending = Vec::new();
        let mut seen = foldhash::HashSet::default();
        while let Some(location) = next {
            match location.kind(context) {
                LocationKind::Unknown | LocationKind::File { .. } => {}
                LocationKind::Fused {
                    metadata: Some(metadata),
                    ..
                } if metadata.cast::<Self>(context).is_some() => return metadata.cast(context),
                _ if !seen.insert(location) => {}
                LocationKind::Named(_, child) => pending.push(*child),
                LocationKind::CallSite { callee, caller } => pending.extend([*caller, *callee]),
                LocationKind::Fused { locations, .. } => pending.extend(locations.iter().rev()),
            }
            next = pending.pop();
        }
        None
    }
}

impl FuncOp {
    /// The function in the source that this one stands for.
    pub fn subprogram(self, ir: &Module) -> Option<DiSubprogramAttr> {
        DiSubprogramAttr::of_location(ir, self.explicit_location(ir)?)
    }
}

/// Inlining gives each copied op the call's location as its call site, so there has to be one.
pub(super) fn verify_call_location(ir: &Module, call: Op, callee: Op) -> Result<()> {
    if call.explicit_location(ir) != Some(Location::UNKNOWN) {
        return Ok(());
    }
    let is_described =
        |function: FuncOp| !function.body(ir).is_empty(ir) && function.subprogram(ir).is_some();
    let caller = call.ancestors(ir).find_map(|op| op.cast(ir));
    if caller.is_some_and(is_described) && callee.cast(ir).is_some_and(is_described) {
        bail!("needs a location, since it could be inlined and both functions have a subprogram");
    }
    Ok(())
}

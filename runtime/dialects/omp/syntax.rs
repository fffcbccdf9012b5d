//! The syntax that a format cannot state, most of which names the arguments of a region.

use super::{
    Hooks, LoopNestOp, ScheduleModifier, TERMINATOR_OP_INFO, copied_groups, hooks, is_by_reference,
};
use crate::definition::{Group, Operands, Regions, Slot};
use crate::{
    ArrayOf, Attribute, AttributeKind, DenseI64Array, Fields, Parser, Printer, Result, SymbolPath,
    Syntax, Type, Unit,
};

type Symbols = Slot<ArrayOf<SymbolPath>>;

/// Reads `@declaration %variable -> %copy, ... : types`. `prefix` reads what may precede an item.
fn parse_copies(
    parser: &mut Parser,
    values: Operands,
    types: Group,
    symbols: Symbols,
    mut prefix: impl FnMut(&mut Parser),
) -> Result<()> {
    let mut declarations = Vec::new();
    parser.separated(|parser| {
        prefix(parser);
        declarations.push(SymbolPath::parse(parser)?);
        parser.operand(values)?;
        parser.expect("->")?;
        parser.entry_argument()
    })?;
    parser.set(symbols, ArrayOf::new(parser.context(), declarations));
    parser.expect(":")?;
    parser.type_list(types)?;
    let types = parser.types_of(types);
    let count = parser.count(values);
    if types.len() != count {
        return Err(parser.error(format!("expected {count} type(s), one for each variable")));
    }
    parser.type_latest_entry_arguments(&types);
    Ok(())
}

fn print_copies(
    printer: &mut Printer,
    values: Operands,
    symbols: Symbols,
    by_reference: Option<Attribute>,
) {
    let ir = printer.ir();
    let op = printer.op();
    let place = copied_groups(ir, op).find(|(group, _)| *group == values);
    let copies = place.and_then(|(_, range)| op.regions(ir)[0].arguments(ir).get(range));
    let variables = op.operands_in(ir, values);
    let symbols = printer.get(symbols).unwrap_or(ArrayOf::EMPTY).iter(ir);
    let items = symbols.zip(variables.iter().zip(copies.unwrap_or_default()));
    printer.separated(
        items.enumerate(),
        |printer, (index, (symbol, (&variable, &copy)))| {
            if is_by_reference(ir, by_reference, index) {
                printer.text("byref ");
            }
            symbol.print(printer);
            printer.text(" ");
            printer.operand(variable);
            printer.text(" -> ");
            printer.operand(copy);
        },
    );
    printer.text(" : ");
    printer.value_types(variables);
    printer.entry_arguments_shown();
}

impl hooks::Privatized for Hooks {
    fn parse(parser: &mut Parser, values: Operands, types: Group, symbols: Symbols) -> Result<()> {
        parse_copies(parser, values, types, symbols, |_| ())
    }

    fn print(printer: &mut Printer, values: Operands, _: Group, symbols: Symbols) {
        print_copies(printer, values, symbols, None);
    }
}

impl hooks::Reduced for Hooks {
    fn parse(
        parser: &mut Parser,
        values: Operands,
        types: Group,
        by_reference: Slot<Attribute>,
        symbols: Symbols,
    ) -> Result<()> {
        let mut flags = Vec::new();
        parse_copies(parser, values, types, symbols, |parser| {
            flags.push(parser.eat_keyword("byref").into());
        })?;
        let flags = AttributeKind::DenseArray(Type::I1, flags.into());
        parser.set(by_reference, parser.context().intern(flags));
        Ok(())
    }

    fn print(
        printer: &mut Printer,
        values: Operands,
        _: Group,
        by_reference: Slot<Attribute>,
        symbols: Symbols,
    ) {
        print_copies(printer, values, symbols, printer.get(by_reference));
    }
}

/// Unlike `each(...)`, which would give way to the generic form, this omits spare steps as MLIR does.
impl hooks::Linear for Hooks {
    /// Reads `%variable = %step : type, ...`.
    fn parse(parser: &mut Parser, values: Operands, types: Group, steps: Operands) -> Result<()> {
        parser.separated(|parser| {
            parser.operand(values)?;
            parser.expect("=")?;
            parser.operand(steps)?;
            parser.expect(":")?;
            parser.member_type(types)
        })
    }

    fn print(printer: &mut Printer, values: Operands, _: Group, steps: Operands) {
        let ir = printer.ir();
        let op = printer.op();
        let pairs = op
            .operands_in(ir, values)
            .iter()
            .zip(op.operands_in(ir, steps));
        printer.separated(pairs, |printer, (&value, &step)| {
            printer.operand(value);
            printer.text(" = ");
            printer.operand(step);
            printer.text(" : ");
            printer.ty(value.ty(ir));
        });
    }
}

impl hooks::ScheduleModifiers for Hooks {
    /// Reads `, modifier, simd`, either part of it, or nothing.
    fn parse(
        parser: &mut Parser,
        modifier: Slot<ScheduleModifier>,
        simd: Slot<Unit>,
    ) -> Result<()> {
        if !parser.eat(",") {
            return Ok(());
        }
        let first = ScheduleModifier::parse(parser)?;
        if first == ScheduleModifier::Simd {
            parser.set(modifier, ScheduleModifier::None);
        } else {
            parser.set(modifier, first);
            if !parser.eat(",") {
                return Ok(());
            }
            parser.expect_keyword("simd")?;
        }
        parser.set(simd, Unit);
        Ok(())
    }

    fn print(printer: &mut Printer, modifier: Slot<ScheduleModifier>, simd: Slot<Unit>) {
        if let Some(modifier) = printer.get(modifier) {
            printer.text(", ");
            modifier.print(printer);
        }
        if printer.has(simd) {
            printer.text(", simd");
        }
    }
}

impl hooks::Ranges for Hooks {
    /// Reads `(%counters) : type = (%lower) to (%upper) inclusive step (%steps)`.
    fn parse(
        parser: &mut Parser,
        ranges: Operands,
        types: Group,
        inclusive: Slot<Unit>,
        _: Regions,
    ) -> Result<()> {
        let depth = parser.delimited("(", ")", Parser::entry_argument)?.len();
        parser.expect(":")?;
        let ty = parser.ty()?;
        let list = |parser: &mut Parser| {
            if parser
                .delimited("(", ")", |parser| parser.operand(ranges))?
                .len()
                != depth
            {
                return Err(parser.error(format!("expected {depth} value(s), one for each loop")));
            }
            Ok(())
        };
        parser.expect("=")?;
        list(parser)?;
        parser.expect_keyword("to")?;
        list(parser)?;
        if parser.eat_keyword("inclusive") {
            parser.set(inclusive, Unit);
        }
        parser.expect_keyword("step")?;
        list(parser)?;
        parser.infer_type(types, ty);
        parser.type_entry_arguments(&vec![ty; depth])
    }

    fn print(printer: &mut Printer, _: Operands, _: Group, inclusive: Slot<Unit>, _: Regions) {
        let ir = printer.ir();
        let op: LoopNestOp = printer.op().cast(ir).expect("no other op has ranges");
        let counters = op.body(ir).arguments(ir);
        let [lower, upper, steps] = op.bounds(ir);
        printer.text("(");
        printer.operand_list(counters);
        printer.text(") : ");
        printer.value_types(counters.get(..1).unwrap_or_default());
        let before_steps = if printer.has(inclusive) {
            " inclusive step ("
        } else {
            " step ("
        };
        for (before, values) in [(" = (", lower), (" to (", upper), (before_steps, steps)] {
            printer.text(before);
            printer.operand_list(values);
            printer.text(")");
        }
        printer.entry_arguments_shown();
    }
}

impl hooks::Sizes for Hooks {
    /// Reads `4, 8`.
    fn parse(parser: &mut Parser, slot: Slot<DenseI64Array>) -> Result<()> {
        let mut sizes = Vec::new();
        parser.separated(|parser| parser.integer().map(|size| sizes.push(size)))?;
        parser.set(slot, DenseI64Array::new(parser.context(), sizes));
        Ok(())
    }

    fn print(printer: &mut Printer, slot: Slot<DenseI64Array>) {
        let ir = printer.ir();
        let sizes = printer.get(slot).map_or(&[][..], |sizes| sizes.values(ir));
        printer.separated(sizes, |printer, &size| printer.number(size));
    }
}

impl hooks::ImplicitlyEnded for Hooks {
    fn parse(parser: &mut Parser, region: Regions) -> Result<()> {
        parser.region_ending_in(region, &TERMINATOR_OP_INFO)
    }

    fn print(printer: &mut Printer, region: Regions) {
        let region = printer.op().regions_in(printer.ir(), region)[0];
        printer.region_ending_in(region, &TERMINATOR_OP_INFO);
    }
}

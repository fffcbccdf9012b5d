//! The lists inside clauses, whose items each give a part of several fields.

use super::{
    Dependence, Hooks, LoopNestOp, ScheduleModifier, TERMINATOR_OP_INFO, arguments, copied_groups,
    hooks, is_by_reference,
};
use crate::definition::{Group, Operands, Regions, Slot};
use crate::{
    ArrayOf, Attribute, AttributeKind, AttributeValue, DenseI64Array, Fields, Parser, Printer,
    Result, SymbolPath, Syntax, Type, Unit, Value,
};

type Symbols = Slot<ArrayOf<SymbolPath>>;

fn parse_type(parser: &mut Parser, types: Group) -> Result<()> {
    parser.expect(":")?;
    let ty = parser.ty()?;
    parser.push_type(types, ty);
    Ok(())
}

/// Reads `%value : type`.
fn parse_typed(parser: &mut Parser, values: Operands, types: Group) -> Result<()> {
    parser.operand(values)?;
    parse_type(parser, types)
}

fn print_type(printer: &mut Printer, value: Value) {
    printer.text(" : ");
    printer.value_types(&[value]);
}

fn print_typed(printer: &mut Printer, value: Value) {
    printer.operand(value);
    print_type(printer, value);
}

/// Reads a list, and stores in `slot` what `item` gives for each of its items.
fn parse_list<T: AttributeValue>(
    parser: &mut Parser,
    slot: Slot<ArrayOf<T>>,
    mut item: impl FnMut(&mut Parser) -> Result<T>,
) -> Result<()> {
    let mut items = Vec::new();
    parser.separated(|parser| item(parser).map(|item| items.push(item)))?;
    parser.set(slot, ArrayOf::new(parser.context(), items));
    Ok(())
}

/// Prints an item for each operand of a group and its element of `slot`.
fn print_list<T: AttributeValue>(
    printer: &mut Printer,
    values: Operands,
    slot: Slot<ArrayOf<T>>,
    mut item: impl FnMut(&mut Printer, Value, T),
) {
    let ir = printer.ir();
    let elements = printer.get(slot).into_iter().flat_map(|list| list.iter(ir));
    let items = printer.op().operands_in(ir, values).iter().zip(elements);
    printer.separated(items, |printer, (&value, element)| {
        item(printer, value, element)
    });
}

fn print_pairs(
    printer: &mut Printer,
    groups: [Operands; 2],
    mut item: impl FnMut(&mut Printer, Value, Value),
) {
    let [first, second] = groups.map(|group| printer.op().operands_in(printer.ir(), group));
    printer.separated(first.iter().zip(second), |printer, (&first, &second)| {
        item(printer, first, second)
    });
}

/// Reads `@declaration %variable -> %copy, ... : types`. `prefix` reads what may precede an item.
fn parse_copies(
    parser: &mut Parser,
    values: Operands,
    types: Group,
    symbols: Symbols,
    mut prefix: impl FnMut(&mut Parser),
) -> Result<()> {
    let mut count = 0;
    parse_list(parser, symbols, |parser| {
        prefix(parser);
        let symbol = SymbolPath::parse(parser)?;
        parser.operand(values)?;
        parser.expect("->")?;
        count += 1;
        parser.entry_argument().map(|()| symbol)
    })?;
    parser.expect(":")?;
    parser.type_list(types)?;
    let types = parser.types_of(types);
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
    let (ir, op) = (printer.ir(), printer.op());
    let place = copied_groups(ir, op).find(|(group, _)| group.index() == values.index());
    let copies = place.and_then(|(_, range)| arguments(ir, op.regions(ir)[0]).get(range));
    let mut copies = copies.unwrap_or_default().iter().enumerate();
    print_list(printer, values, symbols, |printer, value, symbol| {
        if let Some((index, &copy)) = copies.next() {
            if is_by_reference(ir, by_reference, index) {
                printer.text("byref ");
            }
            symbol.print(printer);
            printer.text(" ");
            printer.operand(value);
            printer.text(" -> ");
            printer.operand(copy);
        }
    });
    printer.text(" : ");
    printer.value_types(op.operands_in(ir, values));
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
            flags.push(parser.eat_keyword("byref").into())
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

impl hooks::Allocations for Hooks {
    /// Reads `%allocator : type -> %variable : type, ...`.
    fn parse(
        parser: &mut Parser,
        values: Operands,
        types: Group,
        allocators: Operands,
        allocator_types: Group,
    ) -> Result<()> {
        parser.separated(|parser| {
            parse_typed(parser, allocators, allocator_types)?;
            parser.expect("->")?;
            parse_typed(parser, values, types)
        })
    }

    fn print(printer: &mut Printer, values: Operands, _: Group, allocators: Operands, _: Group) {
        print_pairs(
            printer,
            [allocators, values],
            |printer, allocator, value| {
                print_typed(printer, allocator);
                printer.text(" -> ");
                print_typed(printer, value);
            },
        );
    }
}

impl hooks::Linear for Hooks {
    /// Reads `%variable = %step : type, ...`.
    fn parse(parser: &mut Parser, values: Operands, types: Group, steps: Operands) -> Result<()> {
        parser.separated(|parser| {
            parser.operand(values)?;
            parser.expect("=")?;
            parser.operand(steps)?;
            parse_type(parser, types)
        })
    }

    fn print(printer: &mut Printer, values: Operands, _: Group, steps: Operands) {
        print_pairs(printer, [values, steps], |printer, value, step| {
            printer.operand(value);
            printer.text(" = ");
            printer.operand(step);
            print_type(printer, value);
        });
    }
}

impl hooks::Copied for Hooks {
    /// Reads `%variable -> @function : type, ...`.
    fn parse(
        parser: &mut Parser,
        values: Operands,
        types: Group,
        functions: Symbols,
    ) -> Result<()> {
        parse_list(parser, functions, |parser| {
            parser.operand(values)?;
            parser.expect("->")?;
            let function = SymbolPath::parse(parser)?;
            parse_type(parser, types).map(|()| function)
        })
    }

    fn print(printer: &mut Printer, values: Operands, _: Group, functions: Symbols) {
        print_list(printer, values, functions, |printer, value, function| {
            printer.operand(value);
            printer.text(" -> ");
            function.print(printer);
            print_type(printer, value);
        });
    }
}

impl hooks::Aligned for Hooks {
    /// Reads `%pointer : type -> bytes, ...`.
    fn parse(
        parser: &mut Parser,
        values: Operands,
        types: Group,
        alignments: Slot<ArrayOf<i64>>,
    ) -> Result<()> {
        parse_list(parser, alignments, |parser| {
            parse_typed(parser, values, types)?;
            parser.expect("->")?;
            parser.attribute_of("an i64")
        })
    }

    fn print(printer: &mut Printer, values: Operands, _: Group, alignments: Slot<ArrayOf<i64>>) {
        print_list(printer, values, alignments, |printer, value, bytes| {
            print_typed(printer, value);
            printer.text(" -> ");
            printer.attribute(bytes.to_attribute(printer.context()));
        });
    }
}

impl hooks::Dependences for Hooks {
    /// Reads `kind -> %variable : type, ...`.
    fn parse(
        parser: &mut Parser,
        values: Operands,
        types: Group,
        kinds: Slot<ArrayOf<Dependence>>,
    ) -> Result<()> {
        parse_list(parser, kinds, |parser| {
            let kind = Dependence::parse(parser)?;
            parser.expect("->")?;
            parse_typed(parser, values, types).map(|()| kind)
        })
    }

    fn print(printer: &mut Printer, values: Operands, _: Group, kinds: Slot<ArrayOf<Dependence>>) {
        print_list(printer, values, kinds, |printer, value, kind| {
            kind.print(printer);
            printer.text(" -> ");
            print_typed(printer, value);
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
        let (counters, [lower, upper, steps]) = (arguments(ir, op.body(ir)), op.bounds(ir));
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
        printer.separated(sizes, |printer, size| printer.text(&size.to_string()));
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

//! Loops and conditions whose bodies are regions.

use crate::definition::{Group, Operands, Regions, Slot};
use crate::{
    DenseI64Array, Error, Fields, Module, Op, Parser, Printer, Region, Result, Type, Value,
    Verifier, Verify, bail,
};

crate::include_dialect!("scf");

fn types(ir: &Module, values: impl IntoIterator<Item = Value>) -> Vec<Type> {
    values.into_iter().map(|value| value.ty(ir)).collect()
}

/// The one region of a group of the op that is being printed.
fn printed_region(printer: &Printer, group: Regions) -> Region {
    printer.op().regions_in(printer.ir(), group)[0]
}

impl hooks::Yielding for Hooks {
    fn parse(parser: &mut Parser, region: Regions) -> Result<()> {
        parser.region_ending_in(region, &YIELD_OP_INFO)
    }

    fn print(printer: &mut Printer, region: Regions) {
        printer.region_ending_in(printed_region(printer, region), &YIELD_OP_INFO);
    }
}

impl hooks::Counter for Hooks {
    fn parse(parser: &mut Parser, _: Regions) -> Result<()> {
        parser.entry_argument()
    }

    fn print(printer: &mut Printer, body: Regions) {
        printer.operand_list(
            printed_region(printer, body)
                .arguments(printer.ir())
                .get(..1)
                .unwrap_or_default(),
        );
        printer.entry_arguments_shown();
    }
}

impl hooks::Assignments for Hooks {
    /// Reads `%argument = %first_value, ...`.
    fn parse(parser: &mut Parser, values: Operands, _: Regions) -> Result<()> {
        if parser.at(")") {
            return Ok(());
        }
        parser.separated(|parser| {
            parser.entry_argument()?;
            parser.expect("=")?;
            parser.operand(values)
        })
    }

    fn print(printer: &mut Printer, values: Operands, region: Regions) {
        let values = printer.op().operands_in(printer.ir(), values);
        let arguments = printed_region(printer, region).arguments(printer.ir());
        printer.separated(
            arguments[arguments.len().saturating_sub(values.len())..]
                .iter()
                .zip(values),
            |printer, (&argument, &value)| {
                printer.operand(argument);
                printer.text(" = ");
                printer.operand(value);
            },
        );
        printer.entry_arguments_shown();
    }
}

impl hooks::Results for Hooks {
    /// Reads `-> type`, `-> (types)` or nothing.
    fn parse(parser: &mut Parser, results: Group) -> Result<()> {
        if parser.eat("->") {
            let types = parser.result_types()?;
            parser.push_types(results, &types);
        }
        Ok(())
    }

    fn print(printer: &mut Printer, results: Group) {
        if printer.count(results) > 0 {
            printer.result_types(&printer.types_of(results));
        }
    }
}

impl hooks::ResultsInParentheses for Hooks {
    fn parse(parser: &mut Parser, results: Group) -> Result<()> {
        <Self as hooks::Results>::parse(parser, results)
    }

    fn print(printer: &mut Printer, results: Group) {
        if printer.count(results) > 0 {
            printer.text(" -> (");
            printer.types(results);
            printer.text(")");
        }
    }
}

impl hooks::LoopTypes for Hooks {
    fn parse(parser: &mut Parser, results: Group, counter: Group) -> Result<()> {
        <Self as hooks::Results>::parse(parser, results)?;
        let counter_type = if parser.eat(":") {
            parser.ty()?
        } else {
            Type::INDEX
        };
        parser.push_type(counter, counter_type);
        parser.type_entry_arguments(&[&[counter_type], &parser.types_of(results)[..]].concat())
    }

    fn print(printer: &mut Printer, results: Group, counter: Group) {
        <Self as hooks::ResultsInParentheses>::print(printer, results);
        if printer.type_of(counter) != Some(Type::INDEX) {
            printer.text("  : ");
            printer.types(counter);
        }
    }
}

impl hooks::WhileType for Hooks {
    fn parse(parser: &mut Parser, inputs: Group, results: Group) -> Result<()> {
        parser.functional_type(inputs, results)?;
        parser.type_entry_arguments(&parser.types_of(inputs))
    }

    fn print(printer: &mut Printer, inputs: Group, results: Group) {
        printer.functional_type(inputs, results);
    }
}

impl hooks::Cases for Hooks {
    fn parse(parser: &mut Parser, slot: Slot<DenseI64Array>, regions: Regions) -> Result<()> {
        let mut values = Vec::new();
        while parser.eat_keyword("case") {
            values.push(parser.integer()?);
            parser.regions(regions)?;
        }
        parser.set(slot, DenseI64Array::new(parser.context(), values));
        Ok(())
    }

    fn print(printer: &mut Printer, values: Slot<DenseI64Array>, regions: Regions) {
        let ir = printer.ir();
        for (&value, &region) in printer
            .get(values)
            .map_or(&[][..], |values| values.values(ir))
            .iter()
            .zip(printer.op().regions_in(ir, regions))
        {
            printer.newline();
            printer.text("case ");
            printer.number(value);
            printer.text(" ");
            printer.region(region);
        }
    }
}

/// Checks that the values which flow from `source` have the types that `target` takes.
fn verify_flow(
    ir: &Module,
    source: &str,
    given: &[Value],
    target: &str,
    taken: &[Type],
) -> Result<()> {
    let given = types(ir, given.iter().copied());
    if given != taken {
        let list = |types: &[Type]| {
            types
                .iter()
                .map(|ty| ty.display(ir))
                .collect::<Vec<_>>()
                .join(", ")
        };
        bail!(
            "{source} ({}) must match {target} ({})",
            list(&given),
            list(taken)
        );
    }
    Ok(())
}

/// Checks that a region's one block ends in a `T`.
fn terminator<T: crate::OpView>(ir: &Module, region: Region, name: &str) -> Result<T> {
    let last = region.entry(ir).and_then(|block| block.last_op(ir));
    last.and_then(|last| last.cast(ir)).ok_or_else(|| {
        last.into_iter().fold(
            Error::new(format!(
                "expects a region with one block that ends in '{name}'"
            )),
            |error, last| error.note(last, "it ends here"),
        )
    })
}

fn verify_yield(ir: &Module, op: YieldOp, target: &str, taken: &[Type]) -> Result<()> {
    verify_flow(ir, "the yielded values", op.values(ir), target, taken)
        .map_err(|error| error.note(*op, "they are yielded here"))
}

/// Checks that a region ends by yielding the results of `op`.
fn verify_yields_results(ir: &Module, op: Op, region: Region) -> Result<()> {
    verify_yield(
        ir,
        terminator(ir, region, "scf.yield")?,
        "the results",
        &types(ir, op.results(ir)),
    )
}

impl Verify for ForOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let first_values = [&[self.lower_bound(ir)], self.init_args(ir)].concat();
        let taken = types(ir, self.body(ir).arguments(ir).iter().copied());
        verify_flow(
            ir,
            "the lower bound and first values",
            &first_values,
            "the body's arguments",
            &taken,
        )?;
        verify_yields_results(ir, *self, self.body(ir))
    }
}

impl Verify for IfOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        verify_yields_results(ir, *self, self.then_region(ir))?;
        if self.else_region(ir).is_empty(ir) {
            Ok(())
        } else {
            verify_yields_results(ir, *self, self.else_region(ir))
        }
    }
}

impl Verify for WhileOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let condition: ConditionOp = terminator(ir, self.before(ir), "scf.condition")?;
        let again: YieldOp = terminator(ir, self.after(ir), "scf.yield")?;
        let [before, after] = [self.before(ir), self.after(ir)]
            .map(|region| types(ir, region.arguments(ir).iter().copied()));
        verify_flow(
            ir,
            "the first values",
            self.inits(ir),
            "the first region's arguments",
            &before,
        )?;
        verify_flow(
            ir,
            "the values of 'scf.condition'",
            condition.args(ir),
            "the second region's arguments",
            &after,
        )?;
        verify_flow(
            ir,
            "the values of 'scf.condition'",
            condition.args(ir),
            "the results",
            &types(ir, self.results(ir)),
        )?;
        verify_yield(ir, again, "the first region's arguments", &before)
    }
}

impl Verify for ExecuteRegionOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let results = verifier.types_of(Self::OUTPUTS);
        let mut yields = self
            .body(ir)
            .blocks(ir)
            .filter_map(|block| block.last_op(ir)?.cast(ir));
        yields.try_for_each(|op| verify_yield(ir, op, "the results", &results))
    }
}

impl Verify for IndexSwitchOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let mut seen = foldhash::HashSet::default();
        if let Some(value) = self
            .cases(ir)
            .values(ir)
            .iter()
            .find(|&&value| !seen.insert(value))
        {
            bail!("has two cases for {value}");
        }
        self.regions(ir)
            .iter()
            .try_for_each(|&region| verify_yields_results(ir, *self, region))
    }
}

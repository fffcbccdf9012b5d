//! Ops, regions and blocks.

use super::dictionaries::Entries;
use super::{Frame, Printer};
use crate::context::Spelling;
use crate::definition::OpInfo;
use crate::parallel::Runs;
use crate::text::TypeList;
use crate::{Block, Dictionary, Name, Op, Region, Value};

const INDENT: usize = 2;

impl Printer<'_> {
    pub(super) fn operation(&mut self, op: Op) {
        let ir = self.ir();
        let location = self.options.locations.then(|| op.location(ir));
        if let (Some(collector), Some(location)) = (&mut self.collector, location) {
            collector.visit(ir, location.attribute(), true);
        }
        if self
            .collector
            .as_ref()
            .is_some_and(|collector| self.has_nothing_to_collect(collector, op))
        {
            return;
        }
        self.result_names(op);
        let info = op.info(ir);
        let outer = std::mem::replace(
            &mut self.frame,
            Frame {
                op: Some(op),
                owner: info.name,
                slots: op.slots(ir),
                infos: info.attributes,
            },
        );
        let start = self.out.len();
        let short_name = Spelling(self.default_dialect.as_bytes())
            .starts(info.name.as_bytes())
            .then(|| &info.name[self.default_dialect.len()..])
            .and_then(|rest| rest.strip_prefix('.'));
        self.text(
            short_name
                .filter(|name| !name.contains('.'))
                .unwrap_or(info.name),
        );
        if self.options.generic || !(info.print)(self) {
            self.out.truncate(start);
            self.generic_operation(op);
        }
        if let Some(location) = location.filter(|_| self.collector.is_none()) {
            self.text(" loc(");
            self.location(location);
            self.text(")");
        }
        self.frame = outer;
    }

    fn generic_operation(&mut self, op: Op) {
        let ir = self.ir();
        let (name, mut entries, opaque_properties) = match *op.slots(ir) {
            [Some(name), properties] if !op.is_registered(ir) => {
                (Name(name).bytes(ir), Entries::new(), properties)
            }
            _ => (op.info(ir).name.as_bytes(), self.properties(), None),
        };
        if self.collector.is_some() {
            // Aliases are numbered as if the regions came first, then the types, then all attributes.
            for &region in op.regions(ir).iter() {
                self.blocks(region, true, None);
            }
            self.functional_type(TypeList::Operands, TypeList::Results);
            self.add_discardable(&mut entries);
            return entries
                .iter()
                .map(|&(_, value)| value)
                .chain(opaque_properties)
                .for_each(|value| self.attribute(value));
        }
        self.string(name);
        self.text("(");
        self.all_operands();
        self.text(")");
        if !op.successors(ir).is_empty() {
            self.text("[");
            self.separated(op.successors(ir), |printer, &block| {
                printer.successor(block);
            });
            self.text("]");
        }
        self.dictionary(" <{", &entries, "}>");
        if let Some(properties) = opaque_properties {
            self.text(" <");
            self.attribute(properties);
            self.text(">");
        }
        if !op.regions(ir).is_empty() {
            self.text(" (");
            self.separated(op.regions(ir), |printer, &region| {
                printer.blocks(region, true, None);
            });
            self.text(")");
        }
        self.spaced_dictionary(op.discardable_attributes(ir));
        self.text(" : ");
        self.functional_type(TypeList::Operands, TypeList::Results);
    }

    /// Says that the format has shown the arguments of the next region, which then needs no label.
    pub fn entry_arguments_shown(&mut self) {
        self.entry_arguments_are_shown = true;
    }

    /// Prints a region without its terminator, if that is one that [`Parser::region_ending_in`]
    /// would put back: an op with no operands or attributes.
    ///
    /// [`Parser::region_ending_in`]: crate::Parser::region_ending_in
    pub fn region_ending_in(&mut self, region: Region, terminator: &OpInfo) {
        let ir = self.ir();
        let is_implied = |op: &Op| {
            std::ptr::eq(op.info(ir), terminator)
                && op.operands(ir).is_empty()
                && op.discardable_attributes(ir) == Dictionary::EMPTY
        };
        self.blocks(
            region,
            false,
            region
                .entry(ir)
                .and_then(|block| block.last_op(ir))
                .filter(is_implied),
        );
    }

    /// Prints a region.
    pub fn region(&mut self, region: Region) {
        self.blocks(region, false, None);
    }

    /// `labels_empty_entry` tells an empty block from no block, which the generic form must.
    fn blocks(&mut self, region: Region, labels_empty_entry: bool, omitted: Option<Op>) {
        let ir = self.ir();
        let arguments_are_shown = std::mem::take(&mut self.entry_arguments_are_shown);
        let inner_dialect = self.op().info(ir).default_dialect;
        let outer_dialect = std::mem::replace(&mut self.default_dialect, inner_dialect);
        let edges = self.edges_by_target(region);
        let mut remaining = &edges[..];
        self.text("{");
        for block in region.blocks(ir) {
            let count = remaining
                .iter()
                .take_while(|&&(target, _)| target == self.block_number(block))
                .count();
            let incoming = remaining.split_off(..count).unwrap_or_default();
            let is_entry = region.entry(ir) == Some(block);
            if !is_entry
                || (!arguments_are_shown && !block.arguments(ir).is_empty())
                || (labels_empty_entry && block.first_op(ir).is_none())
            {
                self.block_label(block, is_entry, incoming);
            }
            self.indent += INDENT;
            let is_top = self.collector.is_none() && self.op() == *ir.root();
            match is_top.then(|| Runs::of(ir)).flatten() {
                Some(runs) => self.operations_in_parallel(&runs),
                None => self.operations(block.ops(ir).filter(|&op| Some(op) != omitted)),
            }
            self.indent -= INDENT;
        }
        self.newline();
        self.text("}");
        self.default_dialect = outer_dialect;
    }

    /// Prints each op on a line of its own.
    pub(super) fn operations(&mut self, ops: impl Iterator<Item = Op>) {
        crate::with_stack(|| {
            for op in ops {
                self.flush_if_full();
                if self.failure.is_some() {
                    break;
                }
                self.newline();
                self.operation(op);
            }
        });
    }

    /// The numbers of the target and the source of each edge in a region, sorted.
    fn edges_by_target(&self, region: Region) -> Vec<(u32, u32)> {
        let ir = self.ir();
        let mut edges = Vec::new();
        for source in region.blocks(ir).take_while(|_| self.collector.is_none()) {
            let edge = |&target| (self.block_number(target), self.block_number(source));
            edges.extend(source.successors(ir).iter().map(edge));
        }
        edges.sort_unstable();
        edges
    }

    fn block_label(&mut self, block: Block, is_entry: bool, incoming: &[(u32, u32)]) {
        let arguments = block.arguments(self.ir());
        self.newline();
        self.successor(block);
        if !arguments.is_empty() {
            self.text("(");
            self.separated(arguments, |printer, &argument| {
                printer.block_argument(argument, Dictionary::EMPTY);
            });
            self.text(")");
        }
        match incoming.len() {
            0 if is_entry => self.text(":"),
            0 => self.text(":  // no predecessors"),
            1 => self.text(":  // pred: "),
            count => {
                self.text(":  // ");
                self.number(count as u64);
                self.text(" preds: ");
            }
        }
        self.separated(incoming, |printer, &(_, source)| {
            printer.text("^bb");
            printer.number(source);
        });
    }

    pub(super) fn block_argument(&mut self, argument: Value, attributes: Dictionary) {
        let ir = self.ir();
        self.operand(argument);
        self.text(": ");
        self.ty(argument.ty(ir));
        self.spaced_dictionary(attributes);
        match (
            self.options.locations.then(|| argument.location(ir)),
            &mut self.collector,
        ) {
            (None, _) => {}
            (Some(location), Some(collector)) => {
                collector.visit(ir, location.attribute(), false);
            }
            (Some(location), None) => {
                self.text(" loc(");
                self.location_body(location);
                self.text(")");
            }
        }
    }
}

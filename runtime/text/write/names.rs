//! The printed names of values and blocks.

use foldhash::HashSet;

use super::Printer;
use crate::{Block, Module, Op, Region, Value};

#[derive(Clone, Copy, Default)]
enum ValueName {
    /// A value that is in no block of the module, or a later result of an op.
    #[default]
    None,
    /// `%3`.
    Number(u32),
    /// `%arg3`.
    Argument(u32),
    /// `%3#1` or `%name`, by its position in [`Names::groups`].
    Grouped(u32),
}

#[derive(Default)]
pub(super) struct Names {
    values: Vec<ValueName>,
    groups: Vec<ResultGroup>,
    blocks: Vec<u32>,
}

/// Consecutive results of an op that share a name.
struct ResultGroup {
    /// Without the `%`.
    name: String,
    first: Value,
    count: usize,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    values: u32,
    arguments: u32,
    conflicts: u32,
}

impl Names {
    /// A region's own values are numbered before those of the regions in it. Sibling regions
    /// reuse numbers, except in the generic form.
    pub fn new(ir: &Module, generic: bool) -> Self {
        let mut names = Self {
            values: vec![ValueName::None; ir.value_capacity()],
            groups: Vec::new(),
            blocks: vec![0; ir.block_capacity()],
        };
        let mut counters = Counters::default();
        let mut taken = TakenNames::default();
        let mut pending = vec![(ir.root().body(ir), counters, 0)];
        while let Some((region, inherited, outer_names)) = pending.pop() {
            counters = if generic { counters } else { inherited };
            taken.truncate(outer_names);
            let nested = names.number(ir, region, &mut counters, (!generic).then_some(&mut taken));
            pending.extend(
                nested
                    .into_iter()
                    .map(|region| (region, counters, taken.order.len())),
            );
        }
        names
    }

    /// While aliases are being collected, nothing has a name yet.
    #[inline]
    fn of(&self, value: Value) -> ValueName {
        self.values.get(value.index()).copied().unwrap_or_default()
    }

    /// Names what `region` itself defines, and returns the regions in it.
    fn number(
        &mut self,
        ir: &Module,
        region: Region,
        counters: &mut Counters,
        mut taken: Option<&mut TakenNames>,
    ) -> Vec<Region> {
        let next = |counter: &mut u32| std::mem::replace(counter, *counter + 1);
        let mut nested = Vec::new();
        for (number, block) in region.blocks(ir).enumerate() {
            self.blocks[block.index()] = number as u32;
            for argument in block.arguments(ir) {
                self.values[argument.index()] = match number {
                    0 => ValueName::Argument(next(&mut counters.arguments)),
                    _ => ValueName::Number(next(&mut counters.values)),
                };
            }
            for op in block.ops(ir) {
                nested.extend(op.regions(ir));
                let mut results = op.results(ir);
                match (op.info(ir).result_names, &mut taken, results.len()) {
                    (.., 0) => {}
                    (names @ [_, ..], Some(taken), _) => {
                        for (index, name) in names.iter().enumerate() {
                            let count = if index + 1 < names.len() {
                                1
                            } else {
                                usize::MAX
                            };
                            self.group(
                                taken.unique(&name(ir, op), &mut counters.conflicts),
                                results.by_ref().take(count),
                            );
                        }
                    }
                    (.., 1) => results.for_each(|only| {
                        self.values[only.index()] = ValueName::Number(next(&mut counters.values));
                    }),
                    _ => self.group(next(&mut counters.values).to_string(), results),
                }
            }
        }
        nested
    }

    fn group(&mut self, name: String, results: impl ExactSizeIterator<Item = Value>) {
        let count = results.len();
        let mut results = results.peekable();
        let Some(&first) = results.peek() else { return };
        results.for_each(|result| {
            self.values[result.index()] = ValueName::Grouped(self.groups.len() as u32);
        });
        self.groups.push(ResultGroup { name, first, count });
    }
}

/// The names in the regions that enclose the one being numbered.
#[derive(Default)]
struct TakenNames {
    order: Vec<String>,
    set: HashSet<String>,
}

impl TakenNames {
    fn unique(&mut self, stem: &str, conflicts: &mut u32) -> String {
        let mut name = stem.to_owned();
        while !self.set.insert(name.clone()) {
            name = format!("{stem}_{conflicts}");
            *conflicts += 1;
        }
        self.order.push(name.clone());
        name
    }

    fn truncate(&mut self, length: usize) {
        for name in self.order.drain(length..) {
            self.set.remove(&name);
        }
    }
}

impl Printer<'_> {
    /// Prints the name of a value.
    #[inline]
    pub fn operand(&mut self, value: Value) {
        match self.names.of(value) {
            ValueName::Number(number) => {
                self.text("%");
                self.number(number);
            }
            ValueName::Argument(number) => {
                self.text("%arg");
                self.number(number);
            }
            ValueName::Grouped(group) => {
                self.group_name(group, "#", |group| value.index() - group.first.index());
            }
            ValueName::None => self.text("<<UNKNOWN SSA VALUE>>"),
        }
    }

    /// Prints what stands before an op's name, if it has results.
    #[inline]
    pub(super) fn result_names(&mut self, op: Op) {
        let mut results = op.results(self.ir());
        while let Some(result) = results.next() {
            match self.names.of(result) {
                ValueName::Grouped(group) => {
                    self.group_name(group, ":", |group| group.count);
                    results
                        .by_ref()
                        .take(self.names.groups[group as usize].count - 1)
                        .for_each(drop);
                }
                _ => self.operand(result),
            }
            self.text(if results.len() > 0 { ", " } else { " = " });
        }
    }

    /// Prints a group's name and, if it has several results, `separator` and a number.
    fn group_name(
        &mut self,
        group: u32,
        separator: &str,
        number: impl FnOnce(&ResultGroup) -> usize,
    ) {
        let group = &self.names.groups[group as usize];
        self.out.push(b'%');
        self.out.extend_from_slice(group.name.as_bytes());
        if let Some(number) = (group.count > 1).then(|| number(group)) {
            self.text(separator);
            self.number(number as u64);
        }
    }

    /// Prints the name of a block.
    #[inline]
    pub fn successor(&mut self, block: Block) {
        self.text("^bb");
        self.number(self.block_number(block));
    }

    #[inline]
    pub(super) fn block_number(&self, block: Block) -> u32 {
        self.names.blocks.get(block.index()).copied().unwrap_or(0)
    }
}

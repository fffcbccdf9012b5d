//! The printed names of values and blocks.

use foldhash::{HashMap, HashSet};

use super::Printer;
use crate::{Block, Module, Region, Value, ValueOwner};

#[derive(Clone, Copy, Default)]
enum ValueName {
    /// A value that is in no block of the module, or a later result of an op.
    #[default]
    None,
    /// `%3`.
    Number(u32),
    /// `%arg3`.
    Argument(u32),
    /// `%3#1`, or `%name`: see [`Names::special`].
    Special,
}

#[derive(Default)]
pub(super) struct Names {
    values: Vec<ValueName>,
    /// The name, without its `%`, of the first result of each op that has several or is named.
    special: HashMap<Value, String>,
    blocks: Vec<u32>,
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
            special: HashMap::default(),
            blocks: vec![0; ir.block_capacity()],
        };
        let (mut counters, mut taken) = (Counters::default(), TakenNames::default());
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
                let Some(first) = results.next() else {
                    continue;
                };
                let text = match (op.info(ir).result_name, &mut taken) {
                    (Some(stem), Some(taken)) => taken.unique(stem, &mut counters.conflicts),
                    _ if results.len() > 0 => next(&mut counters.values).to_string(),
                    _ => {
                        self.values[first.index()] = ValueName::Number(next(&mut counters.values));
                        continue;
                    }
                };
                self.special.insert(first, text);
                op.results(ir)
                    .for_each(|result| self.values[result.index()] = ValueName::Special);
            }
        }
        nested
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
        match self.names.values[value.index()] {
            ValueName::Number(number) => {
                self.text("%");
                self.number(number);
            }
            ValueName::Argument(number) => {
                self.text("%arg");
                self.number(number);
            }
            ValueName::Special => self.special_value(value, "#"),
            ValueName::None => self.text("<<UNKNOWN SSA VALUE>>"),
        }
    }

    /// Prints what stands before the `=` of the op whose first result is `first`.
    #[inline]
    pub(super) fn result_names(&mut self, first: Value) {
        match self.names.values[first.index()] {
            ValueName::Special => self.special_value(first, ":"),
            _ => self.operand(first),
        }
    }

    /// Where an op has several results, `#` is followed by the value's position and `:` by their number.
    fn special_value(&mut self, value: Value, separator: &str) {
        let ValueOwner::Result(op, position) = value.owner(self.ir()) else {
            return;
        };
        let count = op.results(self.ir()).len();
        self.out.push(b'%');
        self.out.extend_from_slice(
            self.names.special[&Value::new(value.index() - position)].as_bytes(),
        );
        if count > 1 {
            self.text(separator);
            self.number(if separator == "#" { position } else { count } as u32);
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
        self.names.blocks[block.index()]
    }
}

//! The property that whatever a format prints, it reads back as the same op.

use std::sync::Arc;

use super::samples::Sampler;
use crate::definition::{Arity, Constraint, DialectInfo, OpInfo, Operands, Slot, ValueInfo};
use crate::dialects::builtin::UNREALIZED_CONVERSION_CAST_OP_INFO;
use crate::{
    Attribute, Block, Builder, Context, Dictionary, Location, Module, Op, PrintOptions, Source,
    Type, Value, print_to_string,
};

/// How many valid instances of each op are wanted, and how many random ones may be tried for them.
const INSTANCES: usize = 24;
const ATTEMPTS: usize = 240;

/// Makes random valid instances of each op of `dialect` that has a format, with optional fields
/// present and absent and variadic ones empty and not. Each is printed and read back. Their types
/// and attributes may be from `others` too. The same `seed` gives the same instances.
///
/// Returns the ops of which chance made no valid instance, and which are therefore untested: those
/// that need a certain parent or symbol, or whose fields must agree in intricate ways.
///
/// # Panics
///
/// If an op is not read back as it was. The message shows it in both forms.
pub fn check_round_trips(
    dialect: &'static DialectInfo,
    others: &[&'static DialectInfo],
    seed: u64,
) -> Vec<&'static str> {
    let RoundTrips { untested, failures } = round_trips(dialect, others, seed);
    let reports: Vec<_> = failures.into_iter().map(|(_, report)| report).collect();
    assert!(
        reports.is_empty(),
        "with seed {seed}:\n{}",
        reports.join("\n")
    );
    untested
}

/// What [`round_trips`] found.
#[derive(Debug)]
pub struct RoundTrips {
    /// The ops of which no valid instance was made.
    pub untested: Vec<&'static str>,
    /// The ops that were not read back as they were, each with the first such instance.
    pub failures: Vec<(&'static str, String)>,
}

/// Like [`check_round_trips`], for a dialect in which some ops are known to differ.
pub fn round_trips(
    dialect: &'static DialectInfo,
    others: &[&'static DialectInfo],
    seed: u64,
) -> RoundTrips {
    let context = Arc::new(Context::new(&[others, &[dialect]].concat()));
    let mut sampler = Sampler::new(&context, seed);
    let (mut untested, mut failures) = (Vec::new(), Vec::new());
    for &info in dialect.ops.iter().filter(|info| !info.parsers.is_empty()) {
        let instances = (0..ATTEMPTS).filter_map(|_| {
            let mut ir = Module::new(context.clone());
            let maker = Maker {
                sampler: &mut sampler,
                ir: &mut ir,
                types: Vec::new(),
            };
            let op = maker.op(info)?;
            crate::verify::own_fault(&ir, op).ok().map(|()| ir)
        });
        let mut instances = instances.take(INSTANCES).peekable();
        untested.extend(instances.peek().is_none().then_some(info.name));
        let report = instances.find_map(|ir| round_trip(ir).err());
        failures.extend(report.map(|report| (info.name, report)));
    }
    RoundTrips { untested, failures }
}

fn round_trip(ir: Module) -> Result<(), String> {
    let text = print_to_string(&ir, PrintOptions::default());
    let read = crate::parse(ir.shared_context(), Source::new("printed", &*text));
    let made = meaning(ir);
    match read.map(meaning) {
        Ok(read) if read == made => Ok(()),
        Ok(read) => Err(format!(
            "{made}is printed as\n{text}which is read as\n{read}"
        )),
        Err(error) => Err(format!(
            "{made}is printed as\n{text}which cannot be read:\n{error}"
        )),
    }
}

/// The generic form, in which a slot that holds its default is the same as an empty one.
fn meaning(mut ir: Module) -> String {
    for op in ir.root().walk(&ir).collect::<Vec<_>>() {
        for (index, info) in op.info(&ir).attributes.iter().enumerate() {
            if op.slots(&ir)[index].is_some_and(|value| info.is_default(&ir, value)) {
                op.set::<Attribute>(&mut ir, Slot::new(index as u8), None);
            }
        }
    }
    let options = PrintOptions {
        generic: true,
        ..PrintOptions::default()
    };
    print_to_string(&ir, options)
}

/// Puts one random op into an empty module.
struct Maker<'m, 'c> {
    sampler: &'m mut Sampler<'c>,
    ir: &'m mut Module,
    /// The types so far, which later fields mostly reuse, since many ops need types to be equal.
    types: Vec<Type>,
}

impl Maker<'_, '_> {
    fn op(mut self, info: &'static OpInfo) -> Option<Op> {
        let (body, rarity) = (self.ir.body(), 1 << self.sampler.random.u32(..5));
        let slots = self.sampler.slots(info.attributes, rarity, 0)?;
        self.types
            .extend(slots.iter().flatten().filter_map(|value| value.ty(self.ir)));
        let operands = info.operands.iter().map(|group| self.operand_lists(group));
        let operands: Vec<_> = operands.collect::<Option<_>>()?;
        let results = info.results.iter().map(|group| self.types_for(group));
        let results = results.collect::<Option<Vec<_>>>()?.concat();
        let mut successors = Vec::new();
        for group in info.successors {
            let passed = match group.passes {
                Some(Operands(index)) => operands[usize::from(index)].clone(),
                None => vec![Vec::new(); self.count(group.arity)],
            };
            successors.extend(passed.iter().map(|values| self.successor(values)));
        }
        let regions = info
            .regions
            .iter()
            .map(|group| self.count(group.arity))
            .sum();

        let flat: Vec<_> = operands.iter().map(|lists| lists.concat()).collect();
        let op = Builder::at_end(self.ir, body).insert(
            info,
            &slices(&flat),
            &results,
            &successors,
            regions,
        );
        for (index, value) in slots.into_iter().enumerate() {
            op.set(self.ir, Slot::new(index as u8), value);
        }
        for (index, (group, lists)) in info.operands.iter().zip(&operands).enumerate() {
            if let Arity::Nested(_) = group.arity {
                op.set_operand_lists_in(self.ir, Operands(index as u8), &slices(lists));
            }
        }
        self.surround(op)?;
        Some(op)
    }

    /// Adds what a greedy parser could trip over: a dictionary, region bodies and a next op.
    fn surround(&mut self, op: Op) -> Option<()> {
        if self.sampler.random.bool() {
            let entry = (
                self.ir.name("note"),
                self.sampler.value(&Constraint::Any, 0)?,
            );
            let attributes = Dictionary::new(self.ir, vec![entry]);
            self.ir.set_discardable_attributes(op, attributes);
        }
        for region in op.regions(self.ir).to_vec() {
            if self.sampler.random.bool() {
                let block = self.ir.create_block();
                self.ir.append_block(region, block);
                self.define(block, Type::I1);
            }
        }
        if !op.has_trait(self.ir, crate::Trait::Terminator) {
            self.define(self.ir.body(), Type::I1);
        }
        Some(())
    }

    fn count(&mut self, arity: Arity) -> usize {
        self.sampler.random.usize(match arity {
            Arity::Single => 1..2,
            Arity::Optional => 0..2,
            Arity::Variadic | Arity::Nested(_) => 0..3,
        })
    }

    fn types_for(&mut self, group: &ValueInfo) -> Option<Vec<Type>> {
        (0..self.count(group.arity))
            .map(|_| self.ty(group.constraint))
            .collect()
    }

    fn ty(&mut self, constraint: &Constraint) -> Option<Type> {
        let fits = |ty: &&Type| constraint.accepts(self.ir, ty.attribute());
        let ty = match self.types.iter().rfind(fits) {
            Some(&known) if self.sampler.random.usize(..4) > 0 => known,
            _ => self.sampler.value(constraint, 0)?.cast(self.ir)?,
        };
        self.types.push(ty);
        Some(ty)
    }

    /// The lists of a nested group, or the one list of any other.
    fn operand_lists(&mut self, group: &ValueInfo) -> Option<Vec<Vec<Value>>> {
        let lists = match group.arity {
            Arity::Nested(_) => self.count(group.arity),
            _ => 1,
        };
        let list = |_| {
            let types = self.types_for(group)?.into_iter();
            Some(types.map(|ty| self.define(self.ir.body(), ty)).collect())
        };
        (0..lists).map(list).collect()
    }

    /// Ends `block` with an op that makes a value.
    fn define(&mut self, block: Block, ty: Type) -> Value {
        let info = &UNREALIZED_CONVERSION_CAST_OP_INFO;
        let op = Builder::at_end(self.ir, block).insert(info, &[&[]], &[ty], &[], 0);
        op.results(self.ir).next().expect("the op has one result")
    }

    /// A new block that can be passed `values`.
    fn successor(&mut self, values: &[Value]) -> Block {
        let (block, region) = (self.ir.create_block(), self.ir.root().regions(self.ir)[0]);
        self.ir.append_block(region, block);
        for value in values {
            self.ir
                .append_argument(block, value.ty(self.ir), Location::UNKNOWN);
        }
        block
    }
}

fn slices(lists: &[Vec<Value>]) -> Vec<&[Value]> {
    lists.iter().map(Vec::as_slice).collect()
}

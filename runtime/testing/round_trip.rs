//! The property that whatever a format prints, it reads back as the same op.

use std::hash::BuildHasher;
use std::sync::Arc;

use super::random_ops::Maker;
use super::samples::Sampler;
use crate::definition::{DialectInfo, OpInfo, Slot};
use crate::{Attribute, Context, Module, Op, PrintOptions, Source, Trait, print_to_string};

/// How many valid instances of each op are wanted, and how many random ones may be tried for them.
const INSTANCES: usize = 24;
const ATTEMPTS: usize = 240;

/// How many examples of an op are varied. The shortest are taken.
const EXAMPLES: usize = 3;

/// Makes random valid instances of each op of `dialect` that has a format, with optional fields
/// present and absent and variadic ones empty and not. Each is printed and read back. Their types
/// and attributes may be from `others` too. The same `seed` gives the same instances.
///
/// Returns the ops of which chance made no valid instance, and which are therefore untested: those
/// that need a certain parent or symbol, or whose fields must agree in intricate ways.
/// [`RoundTrips::examples`] reaches those.
///
/// # Panics
///
/// If an op is not read back as it was. The message shows it in both forms.
pub fn check_round_trips(
    dialect: &'static DialectInfo,
    others: &[&'static DialectInfo],
    seed: u64,
) -> Vec<&'static str> {
    RoundTrips::new(&[others, &[dialect]].concat()).check(dialect, seed)
}

/// [`check_round_trips`], for dialects that need more than chance.
pub struct RoundTrips {
    context: Arc<Context>,
    /// The text of each valid example and what it reads as, shortest first.
    examples: Vec<(String, Module)>,
    prepare: fn(&mut Module, Op) -> bool,
}

impl RoundTrips {
    /// Tests ops of `dialects`, with types and attributes from any of them.
    pub fn new(dialects: &[&'static DialectInfo]) -> Self {
        Self {
            context: Arc::new(Context::new(dialects)),
            examples: Vec::new(),
            prepare: |_, _| true,
        }
    }

    /// Adds modules in which to find the ops that chance seldom makes valid. Such an op is changed
    /// there a field at a time, and is tested whenever the module stays valid. Texts that are not
    /// valid IR are skipped, so the cases of a folder of file tests will do.
    #[must_use]
    pub fn examples(mut self, texts: impl IntoIterator<Item = String>) -> Self {
        for text in texts {
            let valid = self.read(&text).filter(|ir| crate::verify(ir).is_ok());
            self.examples.extend(valid.map(|ir| (text, ir)));
        }
        self.examples.sort_by_key(|(_, ir)| ir.op_capacity());
        self
    }

    /// Passes each random op to `prepare` first, and drops it if that returns `false`. Where a
    /// hook prints two values alike on purpose, such as an empty list and none, `prepare` should
    /// choose the one that is read back.
    #[must_use]
    pub fn prepare(self, prepare: fn(&mut Module, Op) -> bool) -> Self {
        Self { prepare, ..self }
    }

    /// Tests the ops of `dialect`, and returns those of which there was no valid instance.
    ///
    /// # Panics
    ///
    /// If an op is not read back as it was. The message shows it in both forms.
    pub fn check(&self, dialect: &DialectInfo, seed: u64) -> Vec<&'static str> {
        let mut untested = Vec::new();
        let mut reports = Vec::new();
        let mut sampler = Sampler::new(&self.context);
        for &info in dialect.ops.iter().filter(|info| !info.parsers.is_empty()) {
            // With a stream of its own, an op's instances do not change when another op does.
            let stream = foldhash::quality::FixedState::with_seed(seed).hash_one(info.name);
            sampler.random.seed(stream);
            let mut instances = self.random_instances(info, &mut sampler);
            if instances.len() < INSTANCES {
                instances.extend(self.varied_examples(info, &mut sampler));
            }
            untested.extend(instances.is_empty().then_some(info.name));
            let report = instances.into_iter().find_map(|ir| round_trip(ir).err());
            reports.extend(report.map(|report| format!("'{}' in\n{report}", info.name)));
        }
        assert!(
            reports.is_empty(),
            "with seed {seed}:\n{}",
            reports.join("\n")
        );
        untested
    }

    fn random_instances(&self, info: &'static OpInfo, sampler: &mut Sampler) -> Vec<Module> {
        let instances = (0..ATTEMPTS).filter_map(|_| {
            let mut ir = Module::new(self.context.clone());
            let op = Maker::new(sampler, &mut ir).op(info)?;
            ((self.prepare)(&mut ir, op) && crate::verify::own_fault(&ir, op).is_ok()).then_some(ir)
        });
        instances.take(INSTANCES).collect()
    }

    fn varied_examples(&self, info: &'static OpInfo, sampler: &mut Sampler) -> Vec<Module> {
        let examples = self.examples.iter();
        let mut instances = Vec::new();
        for (text, _) in examples
            .filter(|(_, ir)| !find(ir, info).is_empty())
            .take(EXAMPLES)
        {
            instances.extend(self.read(text));
            // Changes that keep the module valid add up.
            let mut text = text.clone();
            let variations = (0..ATTEMPTS / EXAMPLES).filter_map(|_| {
                let mut ir = self.read(&text)?;
                let op = sampler.random.choice(find(&ir, info))?;
                Maker::new(sampler, &mut ir).vary(op)?;
                ((self.prepare)(&mut ir, op) && crate::verify(&ir).is_ok()).then(|| {
                    text = generic_form(&ir);
                    ir
                })
            });
            instances.extend(variations.take(INSTANCES / 2));
        }
        instances
    }

    fn read(&self, text: &str) -> Option<Module> {
        crate::parse(&self.context, Source::new("example", text)).ok()
    }
}

fn find(ir: &Module, info: &OpInfo) -> Vec<Op> {
    let ops = ir.root().walk(ir);
    ops.filter(|op| std::ptr::eq(op.info(ir), info)).collect()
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

/// The generic form, in which a slot that holds its default is the same as an empty one. Where
/// `{}` is read as an empty block, as in MLIR, a region with no block is the same as that.
fn meaning(mut ir: Module) -> String {
    for op in ir.root().walk(&ir).collect::<Vec<_>>() {
        for (index, info) in op.info(&ir).attributes.iter().enumerate() {
            if op.slots(&ir)[index].is_some_and(|value| info.is_default(&ir, value)) {
                op.set::<Attribute>(&mut ir, Slot::new(index as u8), None);
            }
        }
        if op.has_trait(&ir, Trait::SingleBlock) && op.has_trait(&ir, Trait::NoTerminator) {
            for region in op.regions(&ir).to_vec() {
                if region.is_empty(&ir) {
                    let block = ir.create_block();
                    ir.append_block(region, block);
                }
            }
        }
    }
    generic_form(&ir)
}

fn generic_form(ir: &Module) -> String {
    let options = PrintOptions {
        generic: true,
        ..PrintOptions::default()
    };
    print_to_string(ir, options)
}

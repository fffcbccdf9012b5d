//! What must hold for any input, beside that nothing panics, crashes or hangs.

use std::cell::Cell;
use std::panic::{catch_unwind, set_hook};
use std::sync::{Arc, Once};

use inkwell::memory_buffer::MemoryBuffer;
use opforge::definition::Slot;
use opforge::dialects::llvm::VscaleRangeAttr;
use opforge::dialects::omp::WithLinear;
use opforge::pass::Pipeline;
use opforge::{
    ArrayOf, Attribute, AttributeKind, AttributeValue, Context, Diagnostic, Dictionary, Module,
    PrintOptions, Source, Type, print_to_string,
};
use opforge_translate::{Builders, llvm, vcix};

/// With a digit after it, the first line of an input: which passes it gets.
pub const WAY: &str = "// Lowered in way ";

/// An op on a vast vector is lowered to so many that checking them all would look like a hang.
const MAX_LOWERED_OPS: usize = 100_000;

/// Checks an input, and says whether it went all the way without being refused.
pub type Target = fn(&str) -> Result<bool, Fault>;

/// A property that does not hold.
pub struct Fault {
    /// Much the same for inputs that fail for one reason.
    pub kind: String,
    pub details: String,
}

impl Fault {
    pub fn new(kind: impl Into<String>, details: impl ToString) -> Self {
        Self {
            kind: kind.into(),
            details: details.to_string(),
        }
    }

    /// A fault that an error message shows. The names, types and numbers in it do not count.
    fn shown_by(what: &str, details: impl ToString) -> Self {
        let details = details.to_string();
        let message = details
            .split_once("error: ")
            .map_or(&*details, |split| split.1);
        let words = message.lines().next().unwrap_or_default().split(' ');
        let words = words.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()));
        let words = Vec::from_iter(words.take(6)).join(" ");
        Self::new(format!("{what}: {words}"), details)
    }
}

/// Runs a target, and turns a panic into a fault.
pub fn run(target: Target, text: &str) -> Result<bool, Fault> {
    thread_local!(static PANIC: Cell<Option<Fault>> = const { Cell::new(None) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        set_hook(Box::new(|panic| {
            let place = panic.location().map(ToString::to_string);
            let kind = format!("panic at {}", place.unwrap_or_default());
            PANIC.set(Some(Fault::new(kind, panic)));
        }));
    });
    catch_unwind(|| target(text))
        .unwrap_or_else(|_| Err(PANIC.take().unwrap_or(Fault::new("panic on a thread", ""))))
}

/// Parses and verifies.
pub fn read(text: &str) -> Result<Module, Diagnostic> {
    let mut context = Context::new(&[opforge::dialects::SHIPPED, &[&vcix::DIALECT]].concat());
    context.allow_unregistered_dialects = true;
    let ir = opforge::parse(&Arc::new(context), Source::new("input.mlir", text))?;
    opforge::verify(&ir).map(|()| ir)
}

/// The generic form of a module.
pub fn generic(ir: &Module) -> String {
    print_to_string(ir, form(true, false))
}

fn form(generic: bool, locations: bool) -> PrintOptions {
    let mut options = PrintOptions::default();
    options.generic = generic;
    options.locations = locations;
    options
}

/// An error has a place, and what is valid reads back from each form in which it is printed.
pub fn read_and_print(text: &str) -> Result<bool, Fault> {
    let ir = match read(text) {
        Ok(ir) => ir,
        Err(error) => return refusal(&error),
    };
    for (generic, locations) in [(false, false), (true, false), (false, true)] {
        reads_back(&ir, form(generic, locations))?;
    }
    Ok(true)
}

/// Passes give valid IR that reads back, and LLVM's parser and verifier accept its translation.
pub fn lower_and_translate(text: &str) -> Result<bool, Fault> {
    let Ok(mut ir) = read(text) else {
        return Ok(false);
    };
    let before = ir.op_capacity();
    if let Err(error) = pipeline_for(text).run(&mut ir) {
        let error = error.locate(&ir);
        // What the input itself says about LLVM, or about a function that lowered code calls, may
        // prove wrong only now.
        let mentions = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
        let report = error.to_string();
        let is_excused = mentions(
            text,
            &[
                "llvm.",
                "_inline",
                "optimize_none",
                "op_bundle",
                "dense_resource",
            ],
        ) || mentions(&report, &["malloc", "free", "puts", "abort", "memrefCopy"]);
        return if report.contains("this is so after the pass") && !is_excused {
            Err(Fault::shown_by("a pass gives invalid IR", error))
        } else {
            refusal(&error)
        };
    }
    if ir.op_capacity() > MAX_LOWERED_OPS {
        return Ok(false);
    } else if ir.op_capacity() > before {
        reads_back(&ir, PrintOptions::default())?;
    }
    let context = llvm::Context::create();
    let builders = Builders::new().with(vcix::build);
    let assembly = match opforge_translate::translate(&ir, &context, &builders) {
        Ok(module) => module.to_string(),
        Err(error) => return refusal(&error),
    };
    let context = llvm::Context::create();
    let buffer = MemoryBuffer::create_from_memory_range_copy(assembly.as_bytes(), "output.ll");
    context
        .create_module_from_ir(buffer)
        .and_then(|module| module.verify())
        .map_err(|report| Fault::shown_by("LLVM refuses the output", report.to_string_lossy()))?;
    Ok(true)
}

/// One of the ways to lower a module, by the number in the comment that starts each mutant.
fn pipeline_for(text: &str) -> Pipeline {
    const WAYS: [&str; 4] = [
        "convert-scf-to-cf, convert-to-llvm",
        "convert-scf-to-cf, convert-to-llvm{index-bitwidth=32 use-bare-ptr-memref-call-conv}",
        "convert-scf-to-cf, convert-func-to-llvm, convert-cf-to-llvm, convert-index-to-llvm, \
         convert-arith-to-llvm, finalize-memref-to-llvm",
        "finalize-memref-to-llvm, convert-arith-to-llvm, convert-index-to-llvm, \
         convert-scf-to-cf, convert-cf-to-llvm, convert-arith-to-llvm, convert-func-to-llvm",
    ];
    let number = text
        .strip_prefix(WAY)
        .and_then(|rest| rest.get(..1)?.parse().ok());
    let passes = WAYS[number.unwrap_or(0) % WAYS.len()];
    let pipeline = format!("builtin.module({passes}, reconcile-unrealized-casts)");
    Pipeline::parse(&pipeline, opforge::lowering::PASSES).unwrap()
}

fn refusal(error: &Diagnostic) -> Result<bool, Fault> {
    match error.entries[0].position {
        Some(_) => Ok(false),
        None => Err(Fault::shown_by("an error has no place", error)),
    }
}

fn reads_back(ir: &Module, options: PrintOptions) -> Result<(), Fault> {
    // As in MLIR, this verifies, though the custom form has only pairs.
    let is_unpaired = |op: WithLinear| op.linear_vars(ir).len() != op.linear_step_vars(ir).len();
    if !options.generic
        && ir
            .root()
            .walk(ir)
            .filter_map(|op| op.cast(ir))
            .any(is_unpaired)
    {
        return Ok(());
    }
    let reread =
        |text: &str| read(text).map_err(|error| Fault::shown_by("unreadable output", error));
    let printed = print_to_string(ir, options);
    let again = reread(&printed)?;
    same_lines(&printed, &print_to_string(&again, options))?;
    same_lines(&meaning(reread(&generic(ir))?), &meaning(again))
}

/// The generic form without what says nothing.
fn meaning(mut ir: Module) -> String {
    for op in Vec::from_iter(ir.root().walk(&ir)) {
        for (index, info) in (0..).zip(op.info(&ir).attributes) {
            let slot = Slot::<Attribute>::new(index);
            let value = op.get(&ir, slot).and_then(|value| essence(&ir, value));
            let default = info.default.map(|default| default(&ir));
            op.set(&mut ir, slot, value.filter(|_| value != default));
        }
    }
    generic(&ir)
}

/// Drops what custom forms do not show, in MLIR either: empty dictionaries that end a list, a list of
/// flags of which none is set, and the type of a range's bounds.
fn essence(ir: &Module, value: Attribute) -> Option<Attribute> {
    if let Some(list) = value.cast::<ArrayOf<Dictionary>>(ir) {
        let mut list = Vec::from_iter(list.iter(ir));
        while list.pop_if(|last| *last == Dictionary::EMPTY).is_some() {}
        (!list.is_empty()).then(|| ArrayOf::new(ir, list).to_attribute(ir))
    } else if let AttributeKind::DenseArray(Type::I1, flags) = value.kind(ir) {
        flags.iter().any(|&flag| flag != 0).then_some(value)
    } else if let Some(range) = value.cast::<VscaleRangeAttr>(ir) {
        let bounds = [range.min_range(ir), range.max_range(ir)].into_iter();
        let numbers = bounds.filter_map(|bound| bound.as_integer(ir)?.to_i64());
        Some(ArrayOf::new(ir, numbers).to_attribute(ir))
    } else {
        Some(value)
    }
}

fn same_lines(first: &str, second: &str) -> Result<(), Fault> {
    let ended = |text| str::lines(text).chain(["(the end)"]);
    match ended(first)
        .zip(ended(second))
        .find(|(one, other)| one != other)
    {
        None => Ok(()),
        Some((one, other)) => {
            let subject = one.split([' ', '(', '<']).find(|word| word.contains('.'));
            Err(Fault::new(
                format!("changed by printing: {}", subject.unwrap_or_default()),
                format!("{one}\n{other}"),
            ))
        }
    }
}

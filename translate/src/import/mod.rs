//! From LLVM IR to the LLVM dialect.
//!
//! Nothing is lost silently. What the dialect cannot express is an error if the program's meaning
//! depends on it, and is otherwise counted for one warning.

mod attributes;
mod body;
mod calls;
mod command;
mod constants;
mod debug_info;
mod functions;
mod globals;
mod input;
mod instructions;
mod intrinsics;
mod layout;
mod metadata;
mod module;
mod types;

pub(crate) use command::Options;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use opforge::definition::Slot;
use opforge::{
    Attribute, AttributeValue, Block, Builder, Context, Location, Module, Op, Source, Type,
};
use smallvec::SmallVec;

use crate::correspondence::enums::ToLlvm;
use crate::llvm::read::{Heading, Scratch};
use crate::llvm::{self, BasicBlock};
use input::Input;

/// What [`import`] gives.
#[non_exhaustive]
pub struct Imported {
    /// The module, which has been verified.
    pub module: Module,
    /// Messages about hints that the dialect has no place for, ready to show.
    pub warnings: Vec<String>,
}

/// Turns LLVM assembly into a module of the `llvm` and `dlti` dialects, which `context`
/// must have. The error is ready to show.
///
/// LLVM's parser and verifier crash or never finish on some malformed text, so they first run in a
/// forked process. Bitcode is refused, since a damaged file can get past both. Only the
/// [driver](crate::driver), which may end the process, takes it.
pub fn import(context: &Arc<Context>, source: &Source) -> Result<Imported, String> {
    /// Keeps one import from forking while another holds a lock in LLVM's parser.
    static PARSING: Mutex<()> = Mutex::new(());

    let name = source.name();
    if is_bitcode(source) {
        return Err(format!(
            "{name}: error: expected LLVM assembly, not bitcode"
        ));
    }
    let outcome = stacker::grow(llvm::STACK_SIZE, || {
        let llvm_context = llvm::Context::create();
        let parsing = PARSING.lock();
        let verify = || {
            // Another thread may have held a lock of the caller's context at the fork.
            let own_context = Arc::new(Context::new(context.dialects()));
            let input = Input::parse(&llvm_context, source)?;
            let fault = input.verify()?;
            // The verifier skips labels, so whether reading one crashes shows only on trying.
            let text = String::from_utf8_lossy(source.text());
            if text.contains("dbg_label") || text.contains("dbg.label") {
                drop(input.convert(&own_context));
            }
            Ok(fault.unwrap_or_default())
        };
        let debug_info_fault = llvm::read::rehearse(source.text().len(), verify)
            .map_err(|cause| format!("{name}: error: {cause}"))??;
        let mut input = Input::parse(&llvm_context, source)?;
        drop(parsing);
        if !debug_info_fault.is_empty() {
            input.drop_debug_info(&debug_info_fault);
        }
        input.check(input.convert(context)?)
    });
    outcome.map_err(|error| input::abridged(&error))
}

/// Whether the input starts like bitcode, or like the wrapper that some targets put around it.
fn is_bitcode(source: &Source) -> bool {
    let starts: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];
    starts.iter().any(|start| source.text().starts_with(start))
}

/// The state of one import.
struct Importer<'c> {
    context: &'c Context,
    llvm: &'c llvm::Context,
    source: Rc<llvm::Module<'c>>,
    may_mark_allocas: bool,
    scratch: Scratch<'c>,
    ir: Module,
    /// Where the next op goes, and its location.
    block: Block,
    location: Location,
    /// The function or the initializer that is being imported.
    body: body::Body<'c>,
    types: HashMap<llvm::Type<'c>, Type>,
    /// How many structs have been given a name that they lacked.
    invented_struct_names: u32,
    invented_symbol_names: HashMap<llvm::Global<'c>, opforge::Name>,
    next_symbol_number: u32,
    headings: HashMap<llvm::Global<'c>, Heading<'c>>,
    /// The block that holds the comdat selectors, and the names of those.
    comdats: Option<(Block, foldhash::HashSet<opforge::Name>)>,
    /// The blocks of the functions that are done.
    finished_blocks: Vec<(BasicBlock<'c>, Block)>,
    /// The blocks whose addresses are taken, with their functions and tags.
    tagged_blocks: HashMap<BasicBlock<'c>, (llvm::Global<'c>, u32)>,
    repeated: Repeated<'c>,
    intrinsics: intrinsics::Intrinsics<'c>,
    attributes: attributes::Attributes<'c>,
    metadata: metadata::Known<'c>,
    debug_info: debug_info::DebugInfo<'c>,
    /// How often each kind of hint has been left out.
    dropped: BTreeMap<String, usize>,
}

/// The attributes that op after op needs, which are found here faster than they are made again.
#[derive(Default)]
struct Repeated<'c> {
    symbols: HashMap<llvm::Value<'c>, opforge::Symbol>,
    numbers: HashMap<llvm::Value<'c>, Attribute>,
    alignments: HashMap<i64, Attribute>,
    indices: HashMap<SmallVec<[i32; 4]>, opforge::DenseI32Array>,
    /// Only those from which nothing was dropped.
    dictionaries: HashMap<SmallVec<[llvm::Attribute<'c>; 4]>, opforge::Dictionary>,
}

impl<'c> Importer<'c> {
    fn new(context: &'c Arc<Context>, input: &Input<'c>) -> Self {
        let mut ir = Module::new(context.clone());
        // The dialect takes about twice the text that LLVM does.
        ir.reserve_for_text(2 * input.size);
        Self {
            context,
            llvm: input.llvm,
            source: input.module.clone(),
            may_mark_allocas: input.may_mark_allocas,
            scratch: Scratch::new(input.llvm),
            block: ir.body(),
            location: Location::UNKNOWN,
            body: body::Body::new(ir.body(), 0),
            ir,
            types: HashMap::default(),
            invented_struct_names: 0,
            invented_symbol_names: HashMap::default(),
            next_symbol_number: 0,
            headings: HashMap::default(),
            comdats: None,
            finished_blocks: Vec::new(),
            repeated: Repeated::default(),
            tagged_blocks: HashMap::default(),
            intrinsics: intrinsics::Intrinsics::new(),
            attributes: Default::default(),
            metadata: Default::default(),
            debug_info: Default::default(),
            dropped: BTreeMap::new(),
        }
    }

    fn builder(&mut self) -> Builder<'_> {
        let mut builder = Builder::at_end(&mut self.ir, self.block);
        builder.use_location(self.location);
        builder
    }

    /// Sets an attribute that ops of several kinds declare, and says whether this one does.
    fn set(&mut self, op: Op, field: &str, value: impl AttributeValue) -> bool {
        let slot = op.info(&self.ir).slot_of(field.as_bytes());
        slot.inspect(|&slot| op.set(&mut self.ir, Slot::new(slot as u8), Some(value)))
            .is_some()
    }

    /// Adds an attribute that the op's spec does not declare.
    fn set_discardable(&mut self, op: Op, name: &str, value: impl AttributeValue) {
        let context = self.context;
        let mut entries = op
            .discardable_attributes(&self.ir)
            .entries(context)
            .to_vec();
        entries.push((context.name(name), value.to_attribute(context)));
        self.ir
            .set_discardable_attributes(op, opforge::Dictionary::new(context, entries));
    }

    /// Counts a hint that is left out.
    fn drop_hint(&mut self, what: &str) {
        match self.dropped.get_mut(what) {
            Some(count) => *count += 1,
            None => _ = self.dropped.insert(what.to_owned(), 1),
        }
    }

    /// An instance of the attribute called `name`, from those of its parameters that it declares.
    fn instantiate(&self, name: &str, parameters: &[(&str, Attribute)]) -> Option<Attribute> {
        let info = self.context.attribute_info(name.as_bytes())?;
        let mut slots = Vec::with_capacity(info.parameters.len());
        for declared in info.parameters {
            let value = parameters
                .iter()
                .find(|(name, _)| *name == declared.name)
                .map(|&(_, value)| value);
            let fits = value.map_or(!declared.required || declared.default.is_some(), |value| {
                declared.constraint.accepts(self.context, value)
            });
            slots.push(fits.then_some(value)?);
        }
        Some(info.instantiate(self.context, &slots))
    }
}

/// The dialect's case for one of LLVM's.
fn counterpart<Ours: ToLlvm<Llvm: std::fmt::Debug + Copy>>(
    value: Ours::Llvm,
) -> opforge::Result<Ours> {
    Ours::from_llvm(value).ok_or_else(|| inexpressible(format_args!("'{value:?}'")))
}

/// The error for something that matters, and that the dialect lacks.
fn inexpressible(what: impl std::fmt::Display) -> opforge::Error {
    opforge::Error::new(format!("the LLVM dialect cannot express {what}"))
}

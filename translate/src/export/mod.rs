//! From verified IR to an LLVM module.
//!
//! [`module`] has the order of the steps: every symbol is declared, then initializers and
//! function bodies are built op by op ([`ops`]), and then LLVM's verifier runs ([`verify`]).
//! The IR's own verifier accepts what MLIR's does, so all that only LLVM forbids is refused here.

mod attributes;
mod blocks;
mod builders;
mod constants;
mod debug_info;
mod functions;
mod globals;
mod initializers;
mod insertions;
mod layout;
mod metadata;
mod module;
mod openmp;
mod ops;
mod side_table;
mod types;
mod verify;

pub use builders::Builders;

use std::rc::Rc;

use foldhash::HashMap;
use opforge::{
    AttributeValue, Block, Dictionary, Error, Module, Name, Op, Place, Result, Symbol, Value, bail,
};
use smallvec::SmallVec;

use crate::llvm;
use side_table::SideTable;

/// Translates a module that has passed [`opforge::verify`]. The result passes LLVM's verifier.
pub fn translate<'a>(
    ir: &'a Module,
    context: &'a llvm::Context,
    builders: &'a Builders,
) -> Result<llvm::Module<'a>> {
    let module = build(ir, context, builders)?;
    check(ir, builders, &module).map(|()| module)
}

/// The first half of [`translate`]: the result may yet fail LLVM's verifier.
pub(crate) fn build<'a>(
    ir: &'a Module,
    context: &'a llvm::Context,
    builders: &'a Builders,
) -> Result<llvm::Module<'a>> {
    stacker::maybe_grow(llvm::STACK_SIZE, llvm::STACK_SIZE, || {
        let mut translator = Translator::new(ir, context, builders);
        translator.build_module().map(|()| translator.module)
    })
}

/// The second half: runs LLVM's verifier on what `ir` has become, and blames any fault on an op.
pub(crate) fn check(ir: &Module, builders: &Builders, module: &llvm::Module) -> Result<()> {
    stacker::maybe_grow(llvm::STACK_SIZE, llvm::STACK_SIZE, || {
        let Err(report) = module.verify() else {
            return Ok(());
        };
        // Only a failure needs to know which op made each instruction, so only it pays for that.
        // A context of its own gives the second attempt's structs the same names.
        let context = llvm::Context::create();
        let mut translator = Translator::new(ir, &context, builders);
        translator.origins = Some(HashMap::default());
        translator.build_module()?;
        Err(translator.explain(&report.to_string_lossy()))
    })
}

/// A short list of LLVM values.
type Values<'a> = SmallVec<[llvm::Value<'a>; 8]>;

/// One translation in progress: what a builder reads the op from, and builds into.
pub struct Translator<'a> {
    /// The IR that is being translated.
    pub ir: &'a Module,
    /// The context of all LLVM types and constants.
    pub context: &'a llvm::Context,
    /// The module that is being built.
    pub module: llvm::Module<'a>,
    /// Positioned where the current op's instructions go. Later ops follow wherever an op's
    /// builder leaves it.
    pub builder: llvm::Builder<'a>,
    builders: &'a Builders,

    values: Vec<Option<llvm::Value<'a>>>,
    insertions: insertions::Insertions<'a>,
    constant_sizes: llvm::ConstantSizes<'a>,
    /// Whether any type is so wide that folding could give an integer that is too long.
    has_wide_integers: bool,
    blocks: Vec<Option<llvm::BasicBlock<'a>>>,
    /// The phi entries that wait for the end of the current function.
    incoming: Vec<blocks::Incoming<'a>>,
    symbols: SideTable<(Op, llvm::Global<'a>)>,
    comdats: HashMap<Name, (Op, llvm::Comdat<'a>)>,

    types: SideTable<types::Conversion<'a>>,
    metadata: SideTable<llvm::Metadata<'a>>,
    debug_info: debug_info::DebugInfo<'a>,
    openmp: openmp::OpenMp<'a>,
    parameter_attributes: HashMap<Dictionary, Rc<[llvm::Attribute<'a>]>>,
    call_patterns: HashMap<ops::CallKey<'a>, llvm::CallPattern<'a>>,
    intrinsics: HashMap<ops::IntrinsicKey<'a>, llvm::Callee<'a>>,
    local_equivalents: HashMap<Symbol, llvm::Value<'a>>,
    /// For each function whose blocks have had an address taken, its blocks by tag.
    tagged_blocks: HashMap<Op, HashMap<u32, Block>>,
    /// The op behind each instruction, if that is being recorded.
    origins: Option<HashMap<llvm::Instruction<'a>, Op>>,
}

impl<'a> Translator<'a> {
    fn new(ir: &'a Module, context: &'a llvm::Context, builders: &'a Builders) -> Self {
        Self {
            ir,
            context,
            module: llvm::Module::new(context, "LLVMDialectModule"),
            builder: llvm::Builder::new(context),
            builders,
            values: vec![None; ir.value_capacity()],
            insertions: Default::default(),
            constant_sizes: Default::default(),
            has_wide_integers: false,
            blocks: vec![None; ir.block_capacity()],
            incoming: Vec::new(),
            symbols: SideTable::default(),
            comdats: HashMap::default(),
            types: SideTable::default(),
            metadata: SideTable::default(),
            debug_info: Default::default(),
            openmp: Default::default(),
            parameter_attributes: HashMap::default(),
            call_patterns: HashMap::default(),
            intrinsics: HashMap::default(),
            local_equivalents: HashMap::default(),
            tagged_blocks: HashMap::default(),
            origins: None,
        }
    }

    /// What an operand has become.
    #[inline]
    pub fn value(&mut self, value: Value) -> Result<llvm::Value<'a>> {
        match self.values[value.index()] {
            Some(known) => Ok(known),
            None => self.missing_value(value),
        }
    }

    #[cold]
    fn missing_value(&mut self, value: Value) -> Result<llvm::Value<'a>> {
        if let Some(constant) = self.insertions.make(value)? {
            self.constant_sizes.check(constant)?;
            self.define(value, constant);
            return Ok(constant);
        }
        // A use may precede its definition where it is never reached, and in the module's block.
        if value
            .defining_op(self.ir)
            .is_some_and(|op| op.block(self.ir) == Some(self.ir.body()))
        {
            return Err(
                Error::new("uses a value before it is defined").note(value, "it is defined here")
            );
        }
        Ok(self.value_type(value.ty(self.ir))?.poison())
    }

    /// What several operands have become.
    pub fn values(&mut self, values: &[Value]) -> Result<Values<'a>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// Says what a result or a block argument has become.
    #[inline]
    pub fn define(&mut self, value: Value, translated: impl Into<llvm::Value<'a>>) {
        self.values[value.index()] = Some(translated.into());
    }

    /// The variable, function, alias or ifunc that a symbol has become.
    pub fn global(&self, symbol: Symbol) -> Result<llvm::Global<'a>> {
        Ok(self.symbol(symbol.name(self.ir))?.1)
    }

    fn symbol(&self, name: Name) -> Result<(Op, llvm::Global<'a>)> {
        match self.symbols.get(name.to_attribute(self.ir).index()) {
            Some(found) => Ok(found),
            None => bail!(
                "refers to '@{}', which is no global, function, alias or ifunc",
                name.text(self.ir)
            ),
        }
    }

    /// Runs a step that translates `op`, and reports at `op` any error that is not about another.
    #[inline]
    fn about<T>(&mut self, op: Op, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        step(self).map_err(|error| match error.place() {
            None => at_op(self.ir, op, error),
            Some(Place::Operand(owner, _) | Place::Attribute(owner, _)) if owner == op => {
                error.about(&op.name(self.ir))
            }
            Some(_) => error,
        })
    }
}

/// Gives an error the name and the place of `op`.
pub(crate) fn at_op(ir: &Module, op: Op, error: Error) -> Error {
    error.about(&op.name(ir)).at(op)
}

/// Gives an error the place of one of an op's attributes.
fn in_attribute(op: Op, name: &'static str) -> impl Fn(Error) -> Error {
    move |error| error.at(Place::Attribute(op, name))
}

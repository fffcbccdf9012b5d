//! From LLVM IR to machine code: optimising, writing an object file, and running a program.
//!
//! Some failures of LLVM's back end cannot be returned: see [`llvm::exit_on_fatal_error`] and
//! [`Target::stand_by`].

mod blame;
mod limits;
mod startup;
mod structors;

use opforge::dialects::dlti::LayoutSpecAttr;
use opforge::dialects::llvm::IfuncOp;
use opforge::{AttributeValue, Dictionary, Error, Module, Name, Result};

use crate::Builders;
use crate::correspondence::names::discardable::{DATA_LAYOUT, TRIPLE};
use crate::export::at_op;
use crate::llvm::{self, Machine, Optimization, Program};
use blame::{at_module, back_end_error, fatal_function};

/// The machine that a module is compiled for, which is the host or a variant of it.
///
/// Each method takes the IR that was settled, in order to locate errors, and its translation.
#[derive(Debug)]
pub struct Target {
    triple: String,
    machine: Machine,
}

impl Target {
    /// Finds the target that `ir` names, or else the host, and gives `ir` the triple and the
    /// layout that it lacks. This precedes translation, where the layout decides the default
    /// alignments and the offsets in constants.
    pub fn settle(ir: &mut Module, level: Optimization) -> Result<Self> {
        let root = *ir.root();
        let attributes = root.discardable_attributes(ir);
        // An empty string stands for none, and the translator refuses what is no string.
        let is_set = |key| {
            let is_empty = |name: Name| name.bytes(ir).is_empty();
            attributes
                .get(ir, key)
                .filter(|value| !value.cast(ir).is_some_and(is_empty))
        };
        let triple = match is_set(TRIPLE).and_then(|value| value.cast::<Name>(ir)) {
            Some(named) => llvm::normalize_triple(named.bytes(ir)),
            None => Ok(llvm::host_triple()),
        };
        let triple = triple.map_err(at_module(ir))?;
        let machine = Machine::new(&triple, level).map_err(at_module(ir))?;

        let mut entries = attributes.entries(ir).to_vec();
        let has_spec = entries
            .iter()
            .any(|(_, value)| value.cast::<LayoutSpecAttr>(ir).is_some());
        let defaults = [(TRIPLE, triple.clone()), (DATA_LAYOUT, machine.layout())];
        for (key, text) in defaults {
            if is_set(key).is_none() && !(key == DATA_LAYOUT && has_spec) {
                entries.retain(|&(name, _)| name != ir.name(key));
                entries.push((ir.name(key), ir.name(&text).to_attribute(ir)));
            }
        }
        let attributes = Dictionary::new(ir, entries);
        ir.set_discardable_attributes(root, attributes);
        Ok(Self { triple, machine })
    }

    /// Runs LLVM's standard pipeline for the level.
    pub fn optimize(&self, ir: &Module, module: &llvm::Module) -> Result<()> {
        self.adopt_layout(module).map_err(at_module(ir))?;
        self.machine.optimize(module).map_err(back_end_error(ir))
    }

    /// While the result lives, a fatal error of the back end is reported at the function that
    /// causes it. This is for a program's `main` to call, while no other thread runs.
    pub fn stand_by(&self, ir: &Module, builders: &Builders) -> Option<llvm::Standby> {
        llvm::Standby::start(|reason| {
            let op = fatal_function(self, ir, builders).unwrap_or(*ir.root());
            let error = Error::new(format!("cannot be compiled by LLVM: {reason}"));
            at_op(ir, op, error).locate(ir).to_string()
        })
    }

    /// Optimises the module, and gives the bytes of a position-independent object file.
    pub fn object(&self, ir: &Module, module: llvm::Module) -> Result<Vec<u8>> {
        limits::check(ir)?;
        self.optimize(ir, &module)?;
        // Other formats than ELF have one place for constructors, which LLVM knows.
        if system(&self.triple) == Some("linux") {
            structors::move_to_sections(&module).map_err(at_module(ir))?;
        }
        self.machine.object(module).map_err(back_end_error(ir))
    }

    /// Optimises the module and compiles it into this process, ready to run its `main`.
    pub fn load(&self, ir: &Module, module: llvm::Module) -> Result<Program> {
        let host = llvm::host_triple();
        let processor = |triple: &str| triple.split('-').next().map(str::to_owned);
        if processor(&self.triple) != processor(&host) || system(&self.triple) != system(&host) {
            let message = format!("is for \"{}\", and cannot run on \"{host}\"", self.triple);
            return Err(at_module(ir)(Error::new(message)));
        }
        if let Some(ifunc) = ir.body().ops(ir).find(|op| op.is::<IfuncOp>(ir)) {
            let message =
                "cannot be run, since LLVM's JIT has no ifuncs: link an object file instead";
            return Err(at_op(ir, ifunc, Error::new(message)));
        }
        limits::check(ir)?;
        startup::prepare_main(ir, &module)?;
        self.optimize(ir, &module)?;
        let entry = startup::add_entry(&module).map_err(at_module(ir))?;
        Program::load(module, &entry).map_err(back_end_error(ir))
    }

    /// The code generator knows only its own layout. As in clang, that replaces the module's,
    /// which is often an older or shorter spelling of it.
    fn adopt_layout(&self, module: &llvm::Module) -> Result<()> {
        let declared = module.pointer_size_and_byte_order();
        let layout = self.machine.layout();
        module.set_layout(layout.as_bytes())?;
        if declared != module.pointer_size_and_byte_order() {
            opforge::bail!(
                "has a data layout whose pointer size or byte order is not that of \"{}\"",
                self.triple
            );
        }
        Ok(())
    }
}

/// The bytes of a `.bc` file, for any target. `module` is the translation of `ir`.
pub fn bitcode(ir: &Module, module: &llvm::Module) -> Result<Vec<u8>> {
    module.bitcode().map_err(back_end_error(ir))
}

/// The operating system of a normalised triple.
fn system(triple: &str) -> Option<&str> {
    triple.split('-').nth(2)
}

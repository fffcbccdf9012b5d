//! The steps from the text or bitcode of a module to its verified counterpart. Each error is ready to show.

use std::rc::Rc;
use std::sync::Arc;

use opforge::{Context, Location, Module, Source};

use super::{Imported, Importer};
use crate::llvm::read::{ALLOCA_MARKS, Operand};
use crate::llvm::{self, Metadata};

/// A module that LLVM has parsed.
pub struct Input<'c> {
    name: String,
    pub llvm: &'c llvm::Context,
    pub module: Rc<llvm::Module<'c>>,
    /// How many bytes it was read from.
    pub size: usize,
    /// Whether an `alloca` may have one of the marks that are slow to look for.
    pub may_mark_allocas: bool,
    warnings: Vec<String>,
}

impl<'c> Input<'c> {
    pub fn parse(context: &'c llvm::Context, source: &Source) -> Result<Self, String> {
        let name = source.name();
        let text = source.text();
        let module = llvm::Module::parse(context, name, text)
            .map_err(|report| report.trim_end().to_owned())?;
        let mut warnings = Vec::new();
        // LLVM crashes on looking a flag up among malformed ones, and its verifier looks before it checks.
        let is_flag =
            |node: Metadata| matches!(node.read_operands(context)[..], [_, Operand::String(_), _]);
        if !module
            .named_metadata(llvm::MODULE_FLAGS)
            .into_iter()
            .all(is_flag)
        {
            return Err(format!(
                "{name}: error: each module flag needs a behaviour, a string and a value"
            ));
        }
        let version = module.get_debug_metadata_version();
        if version != inkwell::debug_info::debug_metadata_version() && module.strip_debug_info() {
            warnings.push(format!(
                "{name}: warning: dropped the debug info, whose version is {version}"
            ));
        }
        Ok(Self {
            name: name.to_owned(),
            llvm: context,
            module: Rc::new(module),
            size: text.len(),
            // Bitcode is never UTF-8.
            may_mark_allocas: str::from_utf8(text).map_or(true, |text| {
                ALLOCA_MARKS.iter().any(|mark| text.contains(mark))
            }),
            warnings,
        })
    }

    /// Runs LLVM's verifier. If only the debug info is invalid, it is stripped, and the reason is given.
    pub fn verify(&self) -> Result<Option<String>, String> {
        let Self { name, module, .. } = self;
        let verify = || {
            let outcome = module.verify();
            outcome.map_err(|report| report.to_string_lossy().trim_end().to_owned())
        };
        let Err(report) = verify() else {
            return Ok(None);
        };
        module.strip_debug_info();
        verify().map_err(|report| {
            format!("{name}: error: LLVM's verifier refuses the input: {report}")
        })?;
        Ok(Some(report.lines().next().unwrap_or_default().to_owned()))
    }

    /// As in LLVM's tools, bad debug info costs only itself and a warning.
    pub fn drop_debug_info(&mut self, reason: &str) {
        self.module.strip_debug_info();
        let name = &self.name;
        self.warnings.push(format!(
            "{name}: warning: dropped the debug info, which is invalid: {reason}"
        ));
    }

    /// Builds the ops for a module that is valid.
    pub fn convert(&self, context: &'c Arc<Context>) -> Result<Imported, String> {
        let name = &self.name;
        let mut warnings = self.warnings.clone();
        if let Some(missing) = ["llvm", "dlti"]
            .iter()
            .find(|dialect| context.dialect(dialect.as_bytes()).is_none())
        {
            return Err(format!(
                "{name}: error: importing needs the dialect '{missing}'"
            ));
        }
        let mut importer = Importer::new(context, self);
        importer
            .import_module()
            .map_err(|error| format!("{name}: error: {}", error.message()))?;
        let counts = importer.dropped.iter();
        let counts = Vec::from_iter(counts.map(|(what, count)| format!("{what} ({count})")));
        if !counts.is_empty() {
            warnings.push(format!(
                "{name}: warning: dropped what the LLVM dialect has no place for: {}",
                counts.join(", ")
            ));
        }
        Ok(Imported {
            module: importer.ir,
            warnings,
        })
    }

    /// Verifies what [`Self::convert`] gave, since the dialect forbids some things that LLVM allows.
    pub fn check(&self, imported: Imported) -> Result<Imported, String> {
        let Err(diagnostic) = opforge::verify(&imported.module) else {
            return Ok(imported);
        };
        let place = faulty_symbol(imported.module).map(|name| format!("in @{name}: "));
        Err(format!(
            "{}: error: {}the LLVM dialect cannot express the input: {}",
            self.name,
            place.unwrap_or_default(),
            diagnostic.entries[0].message
        ))
    }
}

/// The start of an error. LLVM quotes lines of any length, and its verifier lists every fault.
pub fn abridged(error: &str) -> String {
    const MOST_LINES: usize = 20;
    const MOST_CHARACTERS: usize = 500;
    let shorten = |line: &str| match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    };
    let mut lines = Vec::from_iter(error.lines().take(MOST_LINES).map(shorten));
    lines.extend(error.lines().nth(MOST_LINES).map(|_| "…".to_owned()));
    lines.join("\n")
}

/// The symbol in which the verifier finds a fault. It tells only a location, so each op gets its
/// symbol's name for one.
fn faulty_symbol(mut ir: Module) -> Option<String> {
    for op in Vec::from_iter(ir.root().walk(&ir)) {
        let name = std::iter::once(op)
            .chain(op.ancestors(&ir))
            .find_map(|outer| outer.symbol_name(&ir));
        ir.set_location(
            op,
            name.map_or(Location::UNKNOWN, |name| Location::file(&ir, name, 1, 1)),
        );
    }
    let (name, ..) = opforge::verify(&ir).err()?.entries[0].position.clone()?;
    Some(name)
}

//! The steps from the text or bitcode of a module to its verified counterpart. Each error is ready to show.

use std::rc::Rc;
use std::sync::Arc;

use opforge::{Context, Source};

use super::{Imported, Importer};
use crate::llvm::{self, read::ALLOCA_MARKS};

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
        let (name, text) = (source.name(), source.text());
        let module = llvm::Module::parse(context, name, text)
            .map_err(|report| report.trim_end().to_owned())?;
        let mut warnings = Vec::new();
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

    /// Runs LLVM's verifier. As in LLVM's tools, bad debug info costs only itself and a warning.
    pub fn verify(&mut self) -> Result<(), String> {
        let Self { name, module, .. } = &*self;
        let verify = || {
            let outcome = module.verify();
            outcome.map_err(|report| report.to_string_lossy().trim_end().to_owned())
        };
        if let Err(report) = verify() {
            module.strip_debug_info();
            verify().map_err(|report| {
                format!("{name}: error: LLVM's verifier refuses the input: {report}")
            })?;
            let reason = report.lines().next().unwrap_or_default();
            self.warnings.push(format!(
                "{name}: warning: dropped the debug info, which is invalid: {reason}"
            ));
        }
        Ok(())
    }

    /// Builds the ops for a module that is valid.
    pub fn convert(&self, context: &'c Arc<Context>) -> Result<Imported, String> {
        let (name, mut warnings) = (&self.name, self.warnings.clone());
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
        opforge::verify(&imported.module).map_err(|diagnostic| {
            format!(
                "{}: error: the LLVM dialect cannot express the input: {}",
                self.name, diagnostic.entries[0].message
            )
        })?;
        Ok(imported)
    }
}

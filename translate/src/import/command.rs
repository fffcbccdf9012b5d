//! `opforge-translate --import-llvm`.

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use opforge::definition::DialectInfo;
use opforge::driver::InputOutput;
use opforge::{PrintOptions, Source};

use super::Imported;
use super::input::Input;
use crate::llvm;

/// The options of the direction from LLVM to MLIR.
#[derive(clap::Args)]
#[group(id = "import")]
pub struct Options {
    /// Translate LLVM assembly or bitcode to MLIR
    #[arg(long, conflicts_with_all = ["mlir_to_llvmir", "emit", "level", "run", "verify_diagnostics"])]
    pub import_llvm: bool,

    /// With --import-llvm, print each op's location, which holds its debug info
    #[arg(long)]
    mlir_print_debuginfo: bool,

    /// With --import-llvm, print every op in the generic form
    #[arg(long)]
    mlir_print_op_generic: bool,

    /// With --import-llvm, print attributes where they are used, with no aliases
    #[arg(long)]
    mlir_print_local_scope: bool,
}

impl Options {
    /// Imports the input and prints it. Little is freed, since the process is about to end.
    pub fn run(&self, files: &InputOutput, dialects: &[&'static DialectInfo]) -> ExitCode {
        let Some(sources) = files.sources() else {
            return ExitCode::FAILURE;
        };
        let mut printing = PrintOptions::default();
        printing.generic = self.mlir_print_op_generic;
        printing.locations = self.mlir_print_debuginfo;
        printing.local_scope = self.mlir_print_local_scope;
        // All is read before the output is opened, so that a crash leaves no file behind.
        let outcomes = sources
            .into_iter()
            .map(|source| import(source, files, dialects))
            .collect();
        files.write_each(outcomes, |outcome, output| match outcome {
            Ok(Imported { module, warnings }) => {
                warnings.iter().for_each(|warning| eprintln!("{warning}"));
                let module = ManuallyDrop::new(module);
                files
                    .phase("print", || opforge::print(&module, printing, output))
                    .map(|()| true)
            }
            Err(message) => {
                eprintln!("{message}");
                Ok(false)
            }
        })
    }
}

fn import(
    source: Source,
    files: &InputOutput,
    dialects: &[&'static DialectInfo],
) -> Result<Imported, String> {
    let llvm_context = &*Box::leak(Box::new(llvm::Context::create()));
    let context = &*Box::leak(Box::new(files.context(dialects)));
    stacker::grow(llvm::STACK_SIZE, || {
        let mut input = ManuallyDrop::new(files.phase("parse LLVM IR", || {
            llvm::exit_on_unreadable_input(|| Input::parse(llvm_context, &source))
        })?);
        drop(source);
        files.phase("verify LLVM IR", || {
            llvm::exit_on_unreadable_input(|| input.verify())
        })?;
        let imported = files.phase("build", || input.convert(context, llvm_context))?;
        files.phase("verify", || input.check(imported))
    })
}

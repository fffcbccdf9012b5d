//! `opforge-translate --import-llvm`.

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use opforge::definition::DialectInfo;
use opforge::driver::InputOutput;
use opforge::{PrintOptions, Source};

use super::input::{Input, abridged};
use super::{Imported, is_bitcode};
use crate::llvm;

/// Below this many bytes, importing while LLVM's verifier runs costs more than it saves.
const MIN_SIZE_TO_OVERLAP: usize = 1 << 18;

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
        // The verifier passes some damaged metadata, on which LLVM's printer fails during the import.
        let convert = |input: &Input<'static>| {
            let context = &*Box::leak(Box::new(files.context(dialects)));
            let imported = files.phase("build", || input.convert(context))?;
            files.phase("verify", || input.check(imported))
        };
        stacker::grow(llvm::STACK_SIZE, || {
            let parse = |source| files.phase("parse LLVM IR", || parse(source));
            let inputs = Vec::from_iter(sources.into_iter().map(parse));
            if let [Ok(input)] = &inputs[..]
                && input.size >= MIN_SIZE_TO_OVERLAP
                && files.context(&[]).allow_threads
                && let Some(status) = input.module.speculate(input.size, |verdict| {
                    let outcome = llvm::with_time_to_read(input.size, || convert(input));
                    files.phase("wait for LLVM's verifier", || verdict.wait());
                    self.write(files, vec![outcome])
                })
            {
                return status;
            }
            // All is read before the output is opened, so that a crash leaves no file behind.
            let outcomes = inputs.into_iter().map(|input| {
                let mut input = input?;
                let verify = || llvm::exit_on_unreadable_input(input.size, || input.verify());
                if let Some(reason) = files.phase("verify LLVM IR", verify)? {
                    input.drop_debug_info(&reason);
                }
                llvm::exit_on_unreadable_input(input.size, || convert(&input))
            });
            self.write(files, outcomes.collect())
        })
    }

    fn write(&self, files: &InputOutput, outcomes: Vec<Result<Imported, String>>) -> ExitCode {
        let mut printing = PrintOptions::default();
        printing.generic = self.mlir_print_op_generic;
        printing.locations = self.mlir_print_debuginfo;
        printing.local_scope = self.mlir_print_local_scope;
        files.write_each(outcomes, |outcome, output| match outcome {
            Ok(Imported { module, warnings }) => {
                for warning in warnings.iter() {
                    eprintln!("{warning}");
                }
                let module = ManuallyDrop::new(module);
                files
                    .phase("print", || opforge::print(&module, printing, output))
                    .map(|()| true)
            }
            Err(message) => {
                eprintln!("{}", abridged(&message));
                Ok(false)
            }
        })
    }
}

/// Takes the source, so that its memory is free for what comes after.
fn parse(source: Source) -> Result<ManuallyDrop<Input<'static>>, String> {
    let context = &*Box::leak(Box::new(llvm::Context::create()));
    let size = source.text().len();
    let parse = || llvm::exit_on_unreadable_input(size, || Input::parse(context, &source));
    let input = if is_bitcode(&source) {
        llvm::read::with_memory_for_bitcode(size, parse)
    } else {
        parse()
    };
    input.map(ManuallyDrop::new)
}

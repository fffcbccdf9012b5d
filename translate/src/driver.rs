//! The command line of `opforge-translate`, for any set of dialects.

use std::process::ExitCode;

use opforge::definition::DialectInfo;
use opforge::driver::{InputOutput, parse_arguments};

use crate::{Builders, llvm, translate};

/// Translates MLIR's LLVM dialect to LLVM IR.
#[derive(clap::Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    files: InputOutput,

    /// Translate from MLIR to LLVM IR, which is the default
    #[arg(long)]
    mlir_to_llvmir: bool,
}

/// Runs the program on the process's arguments. It reads `dialects`, and translates the LLVM
/// dialect and the ops that `builders` has.
///
/// What LLVM allocates is not freed, since that takes a good part of the time to build it and
/// the process is about to end.
pub fn main(dialects: &[&'static DialectInfo], builders: &Builders) -> ExitCode {
    let arguments = parse_arguments::<Arguments>();
    arguments.files.run(dialects, |ir, output| {
        let context = Box::leak(Box::new(llvm::Context::create()));
        let module = std::mem::ManuallyDrop::new(translate(ir, context, builders)?);
        Ok(module.write_text(output)?)
    })
}

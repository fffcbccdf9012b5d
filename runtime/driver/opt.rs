//! The program that reads, verifies and prints IR.

use std::process::ExitCode;

use super::{InputOutput, parse_arguments};
use crate::definition::DialectInfo;
use crate::{Context, PrintOptions};

/// Reads, verifies and prints MLIR. Long options take one dash or two.
#[derive(clap::Parser)]
#[command(version, args_override_self = true)]
struct Options {
    #[command(flatten)]
    files: InputOutput,
    /// Print every op in the generic form.
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Print each op's location.
    #[arg(long)]
    mlir_print_debuginfo: bool,
    /// Print attributes where they are used, with no aliases.
    #[arg(long)]
    mlir_print_local_scope: bool,
    /// List the registered dialects, and stop.
    #[arg(long)]
    show_dialects: bool,
}

/// The whole of an `opt` program for the given dialects: call it from `main`.
pub fn opt_main(dialects: &[&'static DialectInfo]) -> ExitCode {
    let options: Options = parse_arguments();
    if options.show_dialects {
        let mut names: Vec<_> = Context::new(dialects)
            .dialects()
            .iter()
            .map(|dialect| dialect.name)
            .collect();
        names.sort_unstable();
        println!("Available Dialects: {}", names.join(","));
        return ExitCode::SUCCESS;
    }
    let printing = PrintOptions {
        generic: options.mlir_print_op_generic,
        locations: options.mlir_print_debuginfo,
        local_scope: options.mlir_print_local_scope,
    };
    options.files.run(dialects, |module, output| {
        crate::print(module, printing, output)?;
        if !printing.local_scope {
            writeln!(output)?;
        }
        Ok(())
    })
}

//! The program that reads, verifies and prints IR.

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches};

use super::InputOutput;
use super::arguments::{exit_with, match_arguments};
use crate::definition::DialectInfo;
use crate::pass::{Pass, Pipeline};
use crate::{Context, Error, Module, PrintOptions, Source};

const EXAMPLES: &str = "Examples of arguments:
  in.mlir -o out.mlir                              Check a file, and print it in the usual form
  --mlir-print-op-generic in.mlir                  Show every field of every op
  --split-input-file --verify-diagnostics t.mlir   Check the errors that a test expects";

/// Reads and verifies MLIR, runs passes on it, and prints it. Long options take one dash or two.
#[derive(clap::Parser)]
#[command(version, args_override_self = true, after_help = EXAMPLES)]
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
    /// Verify after each pass, which is always done.
    #[arg(long)]
    verify_each: bool,
    /// Check that the module reads back the same from its custom and its generic form.
    #[arg(long)]
    verify_roundtrip: bool,
    /// List the registered dialects, and stop.
    #[arg(long)]
    show_dialects: bool,
    /// Run these passes, as in 'builtin.module(first{option=1}, func.func(second))'.
    #[arg(short, long, value_name = "PIPELINE")]
    pass_pipeline: Option<String>,
}

/// The whole of an `opt` program for the given dialects: call it from `main`.
pub fn opt_main(dialects: &[&'static DialectInfo]) -> ExitCode {
    opt_main_with_passes(dialects, &[])
}

/// Like [`opt_main`], with a flag for each of `passes`.
pub fn opt_main_with_passes(
    dialects: &[&'static DialectInfo],
    passes: &[&'static Pass],
) -> ExitCode {
    let matches = match_arguments(Options::command().args(passes.iter().map(|pass| flag(pass))));
    let options = Options::from_arg_matches(&matches).unwrap_or_else(|error| exit_with(&error));
    let pipeline = match pipeline(&matches, options.pass_pipeline.as_deref(), passes) {
        Ok(pipeline) => pipeline,
        Err(mistake) => {
            eprintln!("error: {mistake}");
            return ExitCode::FAILURE;
        }
    };
    if options.show_dialects {
        let mut names: Vec<_> = Context::new(dialects)
            .dialects()
            .iter()
            .map(|dialect| dialect.name)
            .collect();
        names.sort_unstable();
        let listed = writeln!(std::io::stdout(), "Available Dialects: {}", names.join(","));
        return listed.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let printing = PrintOptions {
        generic: options.mlir_print_op_generic,
        locations: options.mlir_print_debuginfo,
        local_scope: options.mlir_print_local_scope,
    };
    options.files.run(dialects, |module, output| {
        options
            .files
            .phase("run the passes", || pipeline.run(module))?;
        if options.verify_roundtrip {
            check_round_trip(module, || options.files.context(dialects))?;
        }
        options
            .files
            .phase("print", || crate::print(module, printing, output))?;
        if !printing.local_scope {
            writeln!(output)?;
        }
        Ok(())
    })
}

fn check_round_trip(module: &Module, context: impl Fn() -> Arc<Context>) -> crate::Result<()> {
    let text = |module: &Module, generic| {
        crate::print_to_string(
            module,
            PrintOptions {
                generic,
                locations: false,
                local_scope: false,
            },
        )
    };
    let expected = text(module, true);
    for (form, printed) in [
        ("custom", text(module, false)),
        ("generic", expected.clone()),
    ] {
        let fault = match crate::parse(&context(), Source::new("<printed>", printed)) {
            Ok(reread) if text(&reread, true) == expected => continue,
            Ok(_) => "reads back as another".to_owned(),
            Err(diagnostic) => format!("cannot be read back: {diagnostic}"),
        };
        return Err(Error::new(format!("the {form} form of the module {fault}")).at(*module.root()));
    }
    Ok(())
}

fn flag(pass: &Pass) -> Arg {
    Arg::new(pass.name)
        .long(pass.name)
        .help(pass.summary)
        .help_heading("Passes")
        .value_name("OPTIONS")
        .action(ArgAction::Append)
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("")
        .conflicts_with("pass_pipeline")
}

/// The passes that were asked for: by a pipeline, or by their flags in the order given.
fn pipeline(
    matches: &ArgMatches,
    text: Option<&str>,
    passes: &[&'static Pass],
) -> Result<Pipeline, String> {
    let mut given = Vec::new();
    for &pass in passes {
        let uses = matches
            .indices_of(pass.name)
            .into_iter()
            .flatten()
            .zip(matches.get_many::<String>(pass.name).into_iter().flatten());
        given.extend(uses.map(|(position, options)| (position, pass, options)));
    }
    given.sort_by_key(|&(position, ..)| position);
    let mut pipeline = Pipeline::parse(text.unwrap_or_default(), passes)?;
    given
        .into_iter()
        .try_for_each(|(_, pass, options)| pipeline.push(pass, options))?;
    Ok(pipeline)
}

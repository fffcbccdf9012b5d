//! `opforge-gen`: checks specs, and shows what is generated from them.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use opforge_codegen::{Output, Specs};

/// Checks .ops specs, and generates Rust and reference pages from them.
#[derive(Parser)]
#[command(name = "opforge-gen", version)]
enum Command {
    /// Report every mistake in the specs.
    Check(Input),
    /// Print the Rust that a build script would generate.
    Expand(Generate),
    /// Print a Markdown reference.
    Doc(Generate),
}

#[derive(Args)]
struct Input {
    /// Spec files, or folders of them.
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

#[derive(Args)]
struct Generate {
    #[command(flatten)]
    input: Input,
    /// Write a file for each dialect into this folder, instead of printing.
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

type Failure = Box<dyn std::error::Error>;

impl Generate {
    fn run(&self, extension: &str, generate: fn(&Specs) -> Vec<Output>) -> Result<(), Failure> {
        let outputs = generate(&Specs::load(&self.input.paths)?);
        if let Some(folder) = &self.output {
            return Ok(opforge_codegen::write_files(folder, extension, outputs)?);
        }
        let texts: Vec<_> = outputs.into_iter().map(|output| output.text).collect();
        match std::io::stdout().write_all(texts.join("\n").as_bytes()) {
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
                Err(format!("error: cannot write the output: {cause}").into())
            }
            _ => Ok(()),
        }
    }
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(input) => Specs::load(&input.paths).map(drop).map_err(Failure::from),
        Command::Expand(options) => options.run("rs", Specs::rust),
        Command::Doc(options) => options.run("md", Specs::markdown),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

//! `opforge-gen`: starts a dialect, checks and formats its specs, and shows what they generate.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser};
use opforge_codegen::{Output, Specs, write_files};

const EXAMPLES: &str = "Examples:
  opforge-gen new toy && cd toy && cargo test
  opforge-gen expand --op add
  opforge-gen doc -o target/reference
  opforge-gen fmt --check
  opforge-gen completions bash > ~/.local/share/bash-completion/completions/opforge-gen";

/// Checks .ops specs, and generates Rust and reference pages from them.
#[derive(Parser)]
#[command(name = "opforge-gen", version, after_help = EXAMPLES)]
enum Command {
    /// Start a crate with a small dialect, its opt program and tests.
    #[command(
        after_help = "Examples:\n  opforge-gen new toy\n  opforge-gen new my-compiler --name toy"
    )]
    New {
        /// Where to put it. The folder must be missing or empty.
        folder: PathBuf,
        /// The name of the crate and its dialect, if not the folder's.
        #[arg(long)]
        name: Option<String>,
        /// Depend on this checkout of opforge. The default is the one that this program was built
        /// from, if it is still there, and otherwise the registry's version.
        #[arg(long, value_name = "FOLDER")]
        checkout: Option<PathBuf>,
    },
    /// Report every mistake in the specs.
    #[command(after_help = "Examples:\n  opforge-gen check\n  opforge-gen check toy.ops shared/")]
    Check(Input),
    /// Print the Rust that a build script would generate.
    #[command(
        after_help = "Examples:\n  opforge-gen expand --op add\n  opforge-gen expand --json toy.ops"
    )]
    Expand {
        #[command(flatten)]
        input: Input,
        /// Print the Rust of this op alone.
        #[arg(long, value_name = "NAME", group = "view")]
        op: Option<String>,
        /// Print what each declaration comes to, as a snapshot test keeps it.
        #[arg(long, group = "view")]
        outline: bool,
        /// Print the checked model as JSON.
        #[arg(long, group = "view")]
        json: bool,
        /// Write DIALECT.rs into this folder, instead of printing.
        #[arg(short, long, value_name = "FOLDER", group = "view")]
        output: Option<PathBuf>,
    },
    /// Print a reference in Markdown, or write one in Markdown and HTML.
    #[command(
        after_help = "Examples:\n  opforge-gen doc > reference.md\n  opforge-gen doc -o target/reference"
    )]
    Doc {
        #[command(flatten)]
        input: Input,
        /// Write the pages into this folder. The front page is index.html.
        #[arg(short, long, value_name = "FOLDER")]
        output: Option<PathBuf>,
    },
    /// Put specs in the standard layout.
    #[command(after_help = "Examples:\n  opforge-gen fmt\n  opforge-gen fmt --check opdefs")]
    Fmt {
        #[command(flatten)]
        input: Input,
        /// Write nothing. Print a diff, and fail, if a file would change.
        #[arg(long)]
        check: bool,
    },
    /// Print a script that lets a shell complete this program's arguments.
    #[command(
        after_help = "Examples:\n  opforge-gen completions fish > ~/.config/fish/completions/opforge-gen.fish"
    )]
    Completions {
        /// The shell that will read the script.
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
struct Input {
    /// Spec files, or folders of them.
    #[arg(default_value = "opdefs")]
    paths: Vec<PathBuf>,
}

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // The stream takes the colour out again unless it is a terminal's.
            _ = writeln!(anstream::stderr(), "{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Outcome {
    match command {
        Command::New {
            folder,
            name,
            checkout,
        } => {
            let checkout = checkout.as_deref().or(own_checkout());
            opforge_codegen::new_crate(&folder, name.as_deref(), checkout)?;
            print(&format!(
                "Created {}. Run `cargo test` there, then edit the spec in opdefs/.\n",
                folder.display()
            ))
        }
        Command::Check(input) => Ok(Specs::load(&input.paths).map(drop)?),
        Command::Expand {
            input,
            op,
            outline,
            json,
            output,
        } => {
            let specs = Specs::load(&input.paths)?;
            match (op, output) {
                (Some(name), _) => print(&specs.rust_of_op(&name)?),
                (_, Some(folder)) => Ok(write_files(&folder, "rs", specs.rust())?),
                _ if json => print(&specs.json()),
                _ if outline => print_each(specs.outline()),
                _ => print_each(specs.rust()),
            }
        }
        Command::Doc { input, output } => {
            let specs = Specs::load(&input.paths)?;
            match output {
                Some(folder) => Ok(specs.write_reference(&folder)?),
                None => print_each(specs.markdown()),
            }
        }
        Command::Fmt { input, check } => {
            let changes = opforge_codegen::reformat(&input.paths)?;
            if !check || changes.is_empty() {
                return Ok(changes.iter().try_for_each(|change| change.write())?);
            }
            changes
                .iter()
                .try_for_each(|change| print(&change.diff()))?;
            Err("error: the layout is not the standard one: run `opforge-gen fmt`".into())
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "opforge-gen", &mut script);
            print(&String::from_utf8(script)?)
        }
    }
}

/// The checkout that this program was built from. A registry's package has none around it.
fn own_checkout() -> Option<&'static Path> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
    root.join("codegen/Cargo.toml").is_file().then_some(root)
}

fn print_each(outputs: Vec<Output>) -> Outcome {
    let texts: Vec<_> = outputs.into_iter().map(|output| output.text).collect();
    print(&texts.join("\n"))
}

/// Prints to a reader who may stop early.
fn print(text: &str) -> Outcome {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(format!("error: cannot write the output: {cause}").into())
        }
        _ => Ok(()),
    }
}

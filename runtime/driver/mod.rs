//! What command-line programs over IR share, and the whole of an `opt` program.

mod expectations;
mod opt;
mod output;

pub use opt::{opt_main, opt_main_with_passes};

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use crate::definition::DialectInfo;
use crate::{Context, Diagnostic, Error, Module, Source};
use output::Output;

const SPLIT_MARKER: &str = "// -----";

/// Parses the command line. As in LLVM's tools, a long option may have one dash or two. A
/// mistake ends the process with status 1.
pub fn parse_arguments<T: clap::Parser>() -> T {
    T::from_arg_matches(&match_arguments(T::command())).unwrap_or_else(|error| exit_with(&error))
}

fn match_arguments(command: clap::Command) -> clap::ArgMatches {
    let arguments = std::env::args_os().filter_map(|argument| respelt(&command, argument));
    let arguments: Vec<_> = arguments.collect();
    command
        .try_get_matches_from(arguments)
        .unwrap_or_else(|error| exit_with(&error))
}

/// Turns LLVM's spellings into clap's: `-name` for `--name`, and `--switch=true` or `=false`.
fn respelt(command: &clap::Command, argument: OsString) -> Option<OsString> {
    let Some(text) = argument.to_str().and_then(|text| text.strip_prefix('-')) else {
        return Some(argument);
    };
    let text = text.strip_prefix('-').unwrap_or(text);
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let option = (command.get_arguments()).find(|option| option.get_long() == Some(name));
    let is_switch = option.is_some_and(|option| !option.get_action().takes_values());
    match value {
        "false" | "0" if is_switch => None,
        "true" | "1" if is_switch => Some(format!("--{name}").into()),
        _ if option.is_some() || matches!(name, "help" | "version") => {
            Some(format!("--{text}").into())
        }
        _ => Some(argument),
    }
}

fn exit_with(error: &clap::Error) -> ! {
    // There is nowhere left to report a failure to print.
    let _ = error.print();
    std::process::exit(error.use_stderr().into())
}

/// Why a program's action on a module failed.
#[derive(Debug)]
pub enum Failure {
    /// Something is wrong with the IR.
    Ir(Error),
    /// The output could not be written.
    Io(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Ir(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Which errors `--verify-diagnostics` looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum VerifiedDiagnostics {
    /// Every error must be announced.
    All,
    /// Errors that no comment announces are ignored.
    OnlyExpected,
}

/// The options that say what to read and where to write.
#[derive(Clone, Debug, clap::Args)]
pub struct InputOutput {
    /// The file to read, or - for standard input.
    #[arg(default_value = "-")]
    pub input: PathBuf,
    /// The file to write, or - for standard output. It is replaced only on success.
    #[arg(short, long = "o", value_name = "FILE", default_value = "-")]
    pub output: PathBuf,
    /// Treat the parts between marker lines as separate inputs.
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true, default_missing_value = SPLIT_MARKER)]
    pub split_input_file: Option<String>,
    /// Succeed if the errors are exactly those that `expected-error` comments announce.
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    pub verify_diagnostics: Option<VerifiedDiagnostics>,
    /// Accept ops, types and attributes of unknown dialects.
    #[arg(long)]
    pub allow_unregistered_dialect: bool,
    /// Use one thread.
    #[arg(long)]
    pub mlir_disable_threading: bool,
}

impl InputOutput {
    /// Reads and verifies the input, runs `action` on the module, and reports any error.
    ///
    /// The last module is not freed, since the process is about to end.
    pub fn run(
        &self,
        dialects: &[&'static DialectInfo],
        mut action: impl FnMut(&mut Module, &mut dyn Write) -> Result<(), Failure>,
    ) -> ExitCode {
        let Some(sources) = self.sources() else {
            return ExitCode::FAILURE;
        };
        let mut last = None;
        let status = self.write_each(sources, |source, output| {
            last = None;
            self.process(source, dialects, &mut last, &mut action, output)
        });
        std::mem::forget(last);
        status
    }

    /// Reads the input, in parts if it is to be split. A failure has been reported.
    pub fn sources(&self) -> Option<Vec<Source>> {
        let text = self
            .read()
            .map_err(|cause| cannot("read", &self.input, cause));
        Some(self.parts(text.ok()?))
    }

    /// Has `write` make the output for each part and say whether it succeeded. The output file
    /// is replaced only if all did.
    pub fn write_each<Part>(
        &self,
        parts: Vec<Part>,
        mut write: impl FnMut(Part, &mut dyn Write) -> io::Result<bool>,
    ) -> ExitCode {
        let outcome = Output::open(&self.output).and_then(|mut output| {
            let mut succeeded = true;
            for (index, part) in parts.into_iter().enumerate() {
                if index > 0 {
                    writeln!(output, "{SPLIT_MARKER}")?;
                }
                succeeded &= write(part, &mut output)?;
            }
            if succeeded {
                output.commit().map(|()| ExitCode::SUCCESS)
            } else {
                Ok(ExitCode::FAILURE)
            }
        });
        match outcome {
            Ok(status) => status,
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => ExitCode::FAILURE,
            Err(cause) => cannot("write", &self.output, cause),
        }
    }

    fn read(&self) -> io::Result<Vec<u8>> {
        if self.input != Path::new("-") {
            return std::fs::read(&self.input);
        }
        let mut text = Vec::new();
        io::stdin().read_to_end(&mut text).map(|_| text)
    }

    fn parts(&self, text: Vec<u8>) -> Vec<Source> {
        let name = if self.input == Path::new("-") {
            "<stdin>".into()
        } else {
            self.input.to_string_lossy()
        };
        let Some(marker) = self
            .split_input_file
            .as_ref()
            .filter(|marker| !marker.is_empty())
        else {
            return vec![Source::new(name, text)];
        };
        let mut parts = vec![(1, Vec::new())];
        for (index, line) in text.split_inclusive(|&byte| byte == b'\n').enumerate() {
            let is_marker = line
                .trim_ascii_start()
                .strip_prefix(marker.as_bytes())
                .is_some_and(|rest| !rest.starts_with(b"-"));
            match parts.last_mut() {
                Some((_, part)) if !is_marker => part.extend_from_slice(line),
                _ => parts.push((index + 2, Vec::new())),
            }
        }
        parts
            .into_iter()
            .map(|(line, part)| Source::new(&*name, part).starting_at_line(line))
            .collect()
    }

    /// Returns whether the part counts as a success, and leaves its module in `kept`.
    fn process(
        &self,
        source: Source,
        dialects: &[&'static DialectInfo],
        kept: &mut Option<Module>,
        action: &mut impl FnMut(&mut Module, &mut dyn Write) -> Result<(), Failure>,
        output: &mut dyn Write,
    ) -> io::Result<bool> {
        let expectations = self
            .verify_diagnostics
            .map(|which| (expectations::Expectations::of(&source), which));
        let mut context = Context::new(dialects);
        context.allow_unregistered_dialects = self.allow_unregistered_dialect;
        context.allow_threads = !self.mlir_disable_threading;
        let diagnostic: Option<Diagnostic> = match crate::parse(&Arc::new(context), source) {
            Err(diagnostic) => Some(diagnostic),
            Ok(module) => {
                let module = kept.insert(module);
                match crate::verify(module).map(|()| action(module, output)) {
                    Ok(Ok(())) => None,
                    Ok(Err(Failure::Io(cause))) => return Err(cause),
                    Ok(Err(Failure::Ir(error))) => Some(error.locate(module)),
                    Err(diagnostic) => Some(diagnostic),
                }
            }
        };
        let complaints = match expectations {
            Some((expectations, which)) => expectations.compare(diagnostic.as_ref(), which),
            None => diagnostic.iter().map(Diagnostic::to_string).collect(),
        };
        complaints
            .iter()
            .for_each(|complaint| eprintln!("{complaint}"));
        Ok(complaints.is_empty())
    }
}

fn cannot(verb: &str, path: &Path, cause: io::Error) -> ExitCode {
    eprintln!("error: cannot {verb} {}: {cause}", path.display());
    ExitCode::FAILURE
}

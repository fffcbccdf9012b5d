//! What command-line programs over IR share, and the whole of an `opt` program.

mod arguments;
mod expectations;
mod input;
mod opt;
mod output;

pub use arguments::parse_arguments;
pub use opt::{opt_main, opt_main_with_passes};

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use crate::definition::DialectInfo;
use crate::{Context, Diagnostic, Error, Module, Source};
use output::Output;

const SPLIT_MARKER: &str = "// -----";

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
    /// Print the wall time of each phase on standard error.
    #[arg(long, alias = "mlir-timing")]
    pub timing: bool,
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

    /// Runs one phase of the program, and reports its time if that was asked for.
    pub fn phase<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = work();
        if self.timing {
            report(format_args!(
                "{:9.1} ms  {name}",
                start.elapsed().as_secs_f64() * 1e3
            ));
        }
        outcome
    }

    /// A context for `dialects`, with the settings that the options ask for.
    #[doc(hidden)]
    pub fn context(&self, dialects: &[&'static DialectInfo]) -> Arc<Context> {
        let mut context = Context::new(dialects);
        context.allow_unregistered_dialects = self.allow_unregistered_dialect;
        context.allow_threads = !self.mlir_disable_threading;
        Arc::new(context)
    }

    /// Reads the input, in parts if it is to be split. A failure has been reported.
    #[doc(hidden)]
    pub fn sources(&self) -> Option<Vec<Source>> {
        let source = input::read(&self.input).map_err(|cause| cannot("read", &self.input, cause));
        let source = source.ok()?;
        Some(match self.split_input_file.as_deref() {
            None | Some("") => vec![source],
            Some(marker) => input::split(&source, marker),
        })
    }

    /// Has `write` make the output for each part and say whether it succeeded. The output file
    /// is replaced only if all did.
    #[doc(hidden)]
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
                self.phase("replace the output", || output.commit())
                    .map(|()| ExitCode::SUCCESS)
            } else {
                Ok(ExitCode::FAILURE)
            }
        });
        match outcome {
            Ok(status) => status,
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => ExitCode::FAILURE,
            Err(cause) => match cause.downcast::<Diagnostic>() {
                Ok(diagnostic) => {
                    report(format_args!("{diagnostic:#}"));
                    ExitCode::FAILURE
                }
                Err(cause) => cannot("write", &self.output, cause),
            },
        }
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
        let parsed = self.phase("parse", || {
            crate::text::parse_in_any_context(&self.context(dialects), &Arc::new(source))
        });
        let diagnostic: Option<Diagnostic> = match parsed {
            Err(diagnostic) => Some(diagnostic),
            Ok(module) => {
                let module = kept.insert(module);
                let verified = self.phase("verify", || crate::verify(module));
                match verified.map(|()| action(module, output)) {
                    Ok(Ok(())) => None,
                    Ok(Err(Failure::Io(cause))) => Some(cause.downcast()?),
                    Ok(Err(Failure::Ir(error))) => Some(error.locate(module)),
                    Err(diagnostic) => Some(diagnostic),
                }
            }
        };
        let complaints = match expectations {
            Some((expectations, which)) => expectations.compare(diagnostic.as_ref(), which),
            None => diagnostic
                .iter()
                .map(|diagnostic| format!("{diagnostic:#}"))
                .collect(),
        };
        complaints.iter().for_each(report);
        Ok(complaints.is_empty())
    }
}

/// Ends the process with `status`, and leaves it to the system to free memory. The exit handlers
/// of mimalloc and LLVM would take a good part of a short run to do so.
#[doc(hidden)]
pub fn exit(status: ExitCode) -> ExitCode {
    if status == ExitCode::SUCCESS && io::stdout().flush().is_ok() {
        // SAFETY: it takes no pointer, and nothing is left to write.
        unsafe { libc::_exit(0) }
    }
    status
}

/// Prints a line on standard error, in colour only if that is a terminal.
fn report(message: impl std::fmt::Display) {
    // There is nowhere left to report a failure to print.
    let _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}

fn cannot(verb: &str, path: &Path, cause: io::Error) -> ExitCode {
    report(format_args!(
        "error: cannot {verb} {}: {cause}",
        path.display()
    ));
    ExitCode::FAILURE
}

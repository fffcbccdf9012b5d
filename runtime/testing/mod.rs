//! Tests that are IR files with their expectations in comments.
//!
//! ```text
//! // run: opt --mlir-print-op-generic | opt
//! // CHECK: llvm.func @exit(i32)
//! llvm.func @exit(i32)
//! ```
//!
//! Lines of `// -----` separate a file's cases. Each is piped through the steps of its `run:` line,
//! and must assert one of these about the last:
//!
//! | comment | meaning |
//! | --- | --- |
//! | `// CHECK: text` | the output has the text, after what the check before it found |
//! | `// CHECK-NEXT: text`, `// CHECK-SAME: text` | the same, on the next or the same line |
//! | `// CHECK-NOT: text` | the text is not between what the checks around it find |
//! | `// CHECK-UNCHANGED` | the output has the case's own lines, apart from comments and indentation |
//! | `// expected-error @+1 {{text}}` | the step fails with this message, on that line |
//!
//! In a `CHECK`, `{{...}}` is a regular expression and any run of spaces matches any other.

mod checks;
mod generated;
mod random_ops;
mod round_trip;
mod samples;

pub use generated::{check_examples, outline};
pub use round_trip::{RoundTrips, check_round_trips};

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};

const SEPARATOR: &str = "\n// -----\n";

/// What a step makes of its input, or why it could not.
pub type StepResult = Result<String, String>;

type Step = Box<dyn Fn(&[&str], &str) -> StepResult + Send + Sync>;

/// The steps that `run:` lines may name.
#[derive(Default)]
pub struct FileTests {
    steps: Vec<(&'static str, Step)>,
}

impl FileTests {
    /// Adds a step that runs a program on standard input.
    #[must_use]
    pub fn program(self, name: &'static str, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        self.step(name, move |flags, input| {
            pipe(Command::new(&path).args(flags), input)
        })
    }

    /// Adds a step that is a function of its flags and its input.
    #[must_use]
    pub fn step(
        mut self,
        name: &'static str,
        step: impl Fn(&[&str], &str) -> StepResult + Send + Sync + 'static,
    ) -> Self {
        self.steps.push((name, Box::new(step)));
        self
    }

    /// Runs each case of each `.mlir` file under `folder`. Call it from the `main` of a test
    /// that has `harness = false`.
    pub fn run(self, folder: impl AsRef<Path>) -> ExitCode {
        let tests = Arc::new(self);
        let mut trials = Vec::new();
        for (path, text) in files(folder.as_ref()) {
            let mut line = 1;
            for case in text.split(SEPARATOR) {
                let name = format!(
                    "{}:{line}",
                    path.strip_prefix(&folder).unwrap_or(&path).display()
                );
                // Blank lines keep the numbers in messages the same as in the file.
                let tests = tests.clone();
                let padded = "\n".repeat(line - 1) + case + "\n";
                trials.push(Trial::test(name, move || Ok(tests.case(&padded)?)));
                line += case.matches('\n').count() + 2;
            }
        }
        libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
    }

    fn case(&self, text: &str) -> Result<(), String> {
        let pipeline = text
            .lines()
            .find_map(|line| line.trim().strip_prefix("// run:"))
            .ok_or("the case has no `// run:` line")?;
        let expects_error = text.contains("// expected-error");
        let mut steps = pipeline.split('|').peekable();
        let mut output = text.to_owned();
        while let Some(step) = steps.next() {
            let mut words: Vec<_> = step.split_whitespace().collect();
            words.extend(
                (expects_error && steps.peek().is_none()).then_some("--verify-diagnostics"),
            );
            let found = self
                .steps
                .iter()
                .find(|(name, _)| words.first() == Some(name));
            let (name, run) = found.ok_or_else(|| format!("there is no step `{}`", step.trim()))?;
            output = run(&words[1..], &output)
                .map_err(|failure| format!("`{name}` failed: {failure}"))?;
        }
        match checks::run(text, &output) {
            Ok(0) if !expects_error => Err("the case asserts nothing".to_owned()),
            Ok(_) => Ok(()),
            Err(miss) => Err(format!("{miss}\n\nThe output was:\n{output}")),
        }
    }
}

/// The text of each case of each `.mlir` file under `folder`.
///
/// # Panics
///
/// If a file cannot be read.
pub fn cases(folder: impl AsRef<Path>) -> Vec<String> {
    let of_file = |(_, text): (_, String)| Vec::from_iter(text.split(SEPARATOR).map(str::to_owned));
    files(folder.as_ref()).flat_map(of_file).collect()
}

/// The path and text of each `.mlir` file under `folder`.
fn files(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> {
    let entries = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter();
    let paths = entries.map(|entry| entry.expect("the test folder is readable").into_path());
    let tests = paths.filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "mlir")
    });
    tests.map(|path| {
        let text = std::fs::read_to_string(&path).expect("a test file is UTF-8");
        (path, text.replace("\r\n", "\n"))
    })
}

/// Runs a command on `input`. It gives its output if it succeeds, and otherwise its messages.
pub fn pipe(command: &mut Command, input: &str) -> StepResult {
    let program = command.get_program().display().to_string();
    let cannot_run = |cause: std::io::Error| format!("cannot run {program}: {cause}");
    let mut file = tempfile::tempfile().map_err(cannot_run)?;
    file.write_all(input.as_bytes())
        .and_then(|()| std::io::Seek::rewind(&mut file))
        .map_err(cannot_run)?;
    let finished = command
        .stdin(Stdio::from(file))
        .output()
        .map_err(cannot_run)?;
    if finished.status.success() {
        Ok(String::from_utf8_lossy(&finished.stdout).into_owned())
    } else {
        Err(format!(
            "{}\n{}",
            finished.status,
            String::from_utf8_lossy(&finished.stderr)
        ))
    }
}

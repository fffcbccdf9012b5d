//! Running a program, and what that costs.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// What one run took.
#[derive(Clone, Copy)]
pub struct Cost {
    pub wall_seconds: f64,
    /// To the hundredth.
    pub cpu_seconds: f64,
    pub peak_mebibytes: f64,
}

/// The path of one of our programs.
pub fn ours(name: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name))
}

/// Runs a program with `arguments`, which are split at spaces. It must succeed.
pub fn run(program: impl AsRef<OsStr>, arguments: &str) -> Result<Cost> {
    // A child of ours would start with our own peak memory, so a small program is its parent.
    let mut command = Command::new("/usr/bin/time");
    command
        .args(["--format", "%U %S %M"])
        .arg(&program)
        .args(arguments.split_whitespace());
    let start = Instant::now();
    let done = command
        .stdout(Stdio::null())
        .output()
        .context("GNU time is needed")?;
    let wall_seconds = start.elapsed().as_secs_f64();
    let report = String::from_utf8_lossy(&done.stderr);
    ensure!(
        done.status.success(),
        "{} {arguments} failed:\n{report:.600}",
        program.as_ref().display()
    );
    let figures = report
        .lines()
        .last()
        .unwrap_or_default()
        .split(' ')
        .map(str::parse);
    let figures: Vec<f64> = figures.collect::<Result<_, _>>()?;
    Ok(Cost {
        wall_seconds,
        cpu_seconds: figures[0] + figures[1],
        peak_mebibytes: figures[2] / 1024.0,
    })
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

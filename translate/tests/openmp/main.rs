//! Runs OpenMP programs with several numbers of threads.

mod constructs;
mod fortran;

use std::process::Command;

const TRANSLATE: &str = env!("CARGO_BIN_EXE_opforge-translate");
const THREAD_COUNTS: [i32; 3] = [1, 2, 7];

/// Idle threads sleep, since there may be more of them than cores.
fn with_threads(command: &mut Command, count: i32) -> &mut Command {
    command
        .env("OMP_NUM_THREADS", count.to_string())
        .env("OMP_WAIT_POLICY", "passive")
}

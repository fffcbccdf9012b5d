//! Mutates the project's own IR files, and checks the properties in [`targets`] on each mutant.
//! `tests/README.md` has the environment variables for a long run.
//!
//! The inputs run in a worker process, which saves each before it starts on it. If a signal ends
//! the worker, that input is reported and a new worker takes over.

mod mutate;
mod seeds;
mod targets;
mod tokens;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use mutate::Mutator;
use targets::{Fault, Target};

/// How many inputs a target gets when no time is given.
const QUICK_INPUTS: u64 = 2500;

/// An input that takes more processor time than this counts as a hang.
const HANG_SECONDS: libc::time_t = 20;

/// The address space of a worker. LLVM's stack alone reserves half a gibibyte.
const MEMORY_BYTES: libc::rlim_t = 6 << 30;

/// Set for a worker, to the number of inputs that it has to skip because others have run them.
const WORKER: &str = "OPFORGE_FUZZ_WORKER";

#[test]
fn reading_and_printing() {
    fuzz("reading_and_printing", targets::read_and_print);
}

#[test]
fn lowering_and_translating() {
    fuzz("lowering_and_translating", targets::lower_and_translate);
}

fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    Some(
        text.parse()
            .unwrap_or_else(|_| panic!("{name} is no number")),
    )
}

/// `name` is that of the calling test, which the worker runs too.
fn fuzz(name: &str, target: Target) {
    let seed = setting("OPFORGE_FUZZ_SEED").unwrap_or(0);
    let run = Run {
        folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{seed}")),
        seed,
        time: setting("OPFORGE_FUZZ_SECONDS").map(Duration::from_secs),
        start: Instant::now(),
    };
    match setting(WORKER) {
        Some(done) => run.work(target, done),
        None => run.supervise(name),
    }
}

struct Run {
    /// Holds the current input, and a file for each fault.
    folder: PathBuf,
    seed: u64,
    time: Option<Duration>,
    start: Instant,
}

impl Run {
    fn is_over(&self, inputs: u64) -> bool {
        match self.time {
            Some(time) => self.start.elapsed() >= time,
            None => inputs >= QUICK_INPUTS,
        }
    }

    fn supervise(&self, name: &str) {
        fs::remove_dir_all(&self.folder).ok();
        fs::create_dir_all(self.folder.join("faults")).unwrap();
        let mut inputs = 0;
        while !self.is_over(inputs) {
            let mut worker = Command::new(std::env::current_exe().unwrap());
            worker.args(["--exact", name, "--nocapture"]);
            worker.env(WORKER, inputs.to_string());
            if let Some(time) = self.time {
                let left = time.saturating_sub(self.start.elapsed()).as_secs() + 1;
                worker.env("OPFORGE_FUZZ_SECONDS", left.to_string());
            }
            let output = worker.output().unwrap();
            let messages = String::from_utf8_lossy(&output.stderr);
            let current = fs::read_to_string(self.folder.join("current.mlir")).unwrap_or_default();
            let count = current.split(' ').nth(2).and_then(|n| n.parse().ok());
            let count = count.filter(|&count| count > inputs);
            inputs = count.unwrap_or_else(|| panic!("the worker did not start:\n{messages}"));
            if !output.status.success() {
                let kind = format!("input {inputs} ended in {}", output.status);
                let last_words = messages.lines().last().unwrap_or_default();
                self.report(&Fault::new(kind, last_words), &current);
            }
        }
        let faults = fs::read_dir(self.folder.join("faults")).unwrap();
        let faults = Vec::from_iter(faults.map(|entry| entry.unwrap().path()));
        println!("{name}: {inputs} inputs, {} faults", faults.len());
        assert!(faults.is_empty(), "these inputs fail: {faults:#?}");
    }

    fn work(&self, target: Target, mut inputs: u64) {
        let random = fastrand::Rng::with_seed(self.seed.rotate_left(32) ^ inputs);
        let mut mutator = Mutator::new(seeds::load(), random);
        let current = File::create(self.folder.join("current.mlir")).unwrap();
        let mut known = BTreeMap::new();
        limit_memory();
        while !self.is_over(inputs) {
            inputs += 1;
            let attempt = |text: &str| {
                let saved = format!("// Input {inputs} of its run.\n{text}");
                current.write_all_at(saved.as_bytes(), 0).unwrap();
                current.set_len(saved.len() as u64).unwrap();
                restart_watchdog();
                targets::run(target, text)
            };
            let mutant = mutator.mutant();
            let text = format!("{}{}\n{mutant}", targets::WAY, inputs % 8);
            match attempt(&text) {
                Ok(true) => mutator.keep(mutant),
                Ok(false) => {}
                Err(fault) => {
                    let shortest = known.entry(fault.kind.clone()).or_insert(usize::MAX);
                    if text.len() < *shortest {
                        let (fault, text) = shrink(fault, text, attempt);
                        *shortest = text.len();
                        self.report(&fault, &text);
                    }
                }
            }
        }
    }

    /// Writes the file for a kind of fault.
    fn report(&self, fault: &Fault, text: &str) {
        let name = fault
            .kind
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let path = format!("faults/{name:.150}.mlir");
        let comment = format!("{}\n{}", fault.kind, fault.details).replace('\n', "\n// ");
        fs::write(self.folder.join(path), format!("{text}\n// {comment}\n")).unwrap();
    }
}

/// Drops ever shorter runs of lines, as long as the same kind of fault remains.
fn shrink(
    mut fault: Fault,
    text: String,
    attempt: impl Fn(&str) -> Result<bool, Fault>,
) -> (Fault, String) {
    let mut lines = Vec::from_iter(text.lines());
    for length in [64, 16, 8, 5, 4, 3, 2, 1, 2, 1] {
        for end in (length..=lines.len()).rev() {
            let Some(after) = lines.get(end..) else {
                continue;
            };
            let rest = [&lines[..end - length], after].concat();
            match attempt(&rest.join("\n")) {
                Err(again) if again.kind == fault.kind => (fault, lines) = (again, rest),
                _ => {}
            }
        }
    }
    (fault, lines.join("\n"))
}

fn limit_memory() {
    let limit = libc::rlimit {
        rlim_cur: MEMORY_BYTES,
        rlim_max: MEMORY_BYTES,
    };
    // SAFETY: the call only reads `limit`. It fails if a lower limit is in force, which will do.
    unsafe { libc::setrlimit(libc::RLIMIT_AS, &limit) };
}

/// Has `SIGPROF` end the process after [`HANG_SECONDS`] of its own time, however busy the machine.
fn restart_watchdog() {
    let seconds = |tv_sec| libc::timeval { tv_sec, tv_usec: 0 };
    let timer = libc::itimerval {
        it_interval: seconds(0),
        it_value: seconds(HANG_SECONDS),
    };
    // SAFETY: the call only reads `timer`.
    unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, std::ptr::null_mut()) };
}

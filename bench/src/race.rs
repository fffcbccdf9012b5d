//! Our programs and MLIR's, in turns, on real programs.

use anyhow::{Result, ensure};

use crate::measure::{self, Cost, median, ours};

/// Something that both do.
struct Job {
    title: &'static str,
    /// `opt` or `translate`.
    tool: &'static str,
    flags: &'static str,
    input: &'static str,
    /// Checks the file `ours` against the file `theirs`.
    check: fn() -> Result<()>,
    /// The arguments with which `opt-22` does the part of the job that is inside libLLVM.
    llvm_alone: Option<&'static str>,
}

const JOBS: [Job; 3] = [
    Job {
        title: "Translating",
        tool: "translate",
        flags: "--mlir-to-llvmir",
        input: "mlir",
        check: || {
            ensure!(
                instructions("ours")? == instructions("theirs")?,
                "the instructions differ"
            );
            measure::run("opt-22", "-disable-output ours").map(drop)
        },
        llvm_alone: Some("-S -o alone NAME.bc"),
    },
    Job {
        title: "Parsing, verifying and printing",
        tool: "opt",
        flags: "",
        input: "mlir",
        check: || {
            ensure!(
                std::fs::read("ours")? == std::fs::read("theirs")?,
                "the outputs differ"
            );
            Ok(())
        },
        llvm_alone: None,
    },
    Job {
        title: "Importing",
        tool: "translate",
        flags: "--import-llvm",
        input: "ll",
        check: || measure::run("mlir-translate-22", "--mlir-to-llvmir ours").map(drop),
        llvm_alone: Some("-disable-output NAME.ll"),
    },
];

/// The first word of each instruction in a file of LLVM IR, such as `load`, sorted. Two
/// translations may differ in the order of blocks and phi entries, and in how far they fold constants.
fn instructions(path: &str) -> Result<Vec<String>> {
    let text = std::fs::read_to_string(path)?;
    let lines = text.lines().filter_map(|line| line.strip_prefix("  "));
    let is_word = |word: &&str| word.starts_with(|first: char| first.is_ascii_lowercase());
    let words = lines.filter_map(|line| line.split(' ').find(is_word));
    let mut words = Vec::from_iter(words.map(str::to_owned));
    words.sort_unstable();
    Ok(words)
}

/// Prints a table for each job.
pub fn run(rounds: usize) -> Result<()> {
    let names = crate::sources::prepare()?;
    for job in &JOBS {
        println!("\n{}\n", job.title);
        println!(
            "| input | MB | MLIR, ms | opforge, ms | libLLVM alone, ms | speed | CPU time | memory |"
        );
        println!("|{}", " --- |".repeat(8));
        for name in &names {
            println!("{}", job.row(name, rounds)?);
        }
    }
    Ok(())
}

impl Job {
    fn row(&self, name: &str, rounds: usize) -> Result<String> {
        let Self {
            tool, flags, input, ..
        } = self;
        let arguments = format!("{flags} {name}.{input} -o");
        let round = |_| {
            let theirs = measure::run(format!("mlir-{tool}-22"), &format!("{arguments} theirs"))?;
            let ours = measure::run(
                ours(&format!("opforge-{tool}"))?,
                &format!("{arguments} ours"),
            )?;
            Ok((theirs, ours))
        };
        let costs = (0..rounds).map(round).collect::<Result<Vec<_>>>()?;
        (self.check)()?;
        let ratio = |figure: fn(&Cost) -> f64| {
            let ratio = median(
                costs
                    .iter()
                    .map(|(theirs, ours)| figure(theirs) / figure(ours)),
            );
            if ratio.is_finite() {
                format!("{ratio:.1}x")
            } else {
                String::new()
            }
        };
        Ok(format!(
            "| {name} | {:.1} | {:.0} | {:.0} | {} | {} | {} | {} |",
            std::fs::metadata(format!("{name}.{input}"))?.len() as f64 / 1e6,
            1e3 * median(costs.iter().map(|(theirs, _)| theirs.wall_seconds)),
            1e3 * median(costs.iter().map(|(_, ours)| ours.wall_seconds)),
            self.llvm_milliseconds(name, rounds)?,
            ratio(|cost| cost.wall_seconds),
            ratio(|cost| cost.cpu_seconds),
            ratio(|cost| cost.peak_mebibytes),
        ))
    }

    /// What `opt-22` takes on this input, beyond what it takes on the smallest.
    fn llvm_milliseconds(&self, name: &str, rounds: usize) -> Result<String> {
        let Some(arguments) = self.llvm_alone.filter(|_| name != "small") else {
            return Ok(String::new());
        };
        let cost = |name| measure::run("opt-22", &arguments.replace("NAME", name));
        let differences =
            (0..rounds).map(|_| Ok(cost(name)?.wall_seconds - cost("small")?.wall_seconds));
        Ok(format!(
            "{:.0}",
            1e3 * median(differences.collect::<Result<Vec<_>>>()?.into_iter())
        ))
    }
}

//! The benchmarks that `docs/performance.md` reports. `make bench` builds and runs them.

mod measure;
mod race;
mod scaling;
mod shapes;
mod sources;

use std::path::Path;

use clap::Parser;

/// Times the release programs, which must be beside this one.
#[derive(Parser)]
enum Benchmark {
    /// Lua and SQLite, beside MLIR 22.
    Programs {
        /// How many times each program runs on each input.
        #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
        rounds: u16,
    },
    /// Inputs of unusual shape, each at two sizes, through every interface.
    Shapes {
        /// Run only the shapes whose names contain this.
        #[arg(default_value = "")]
        only: String,
        /// Multiply the sizes by this.
        #[arg(long, default_value_t = 1)]
        scale: usize,
    },
}

/// The project's folder.
fn project() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn main() -> anyhow::Result<()> {
    let benchmark = Benchmark::parse();
    let folder = measure::ours("../bench")?;
    std::fs::create_dir_all(&folder)?;
    std::env::set_current_dir(folder)?;
    match benchmark {
        Benchmark::Programs { rounds } => race::run(rounds.into()),
        Benchmark::Shapes { only, scale } => scaling::run(&only, scale),
    }
}

//! `opforge-opt`: reads, verifies, lowers and prints the shipped dialects.

use opforge::driver::{exit, opt_main_with_passes};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    exit(opt_main_with_passes(
        opforge::dialects::SHIPPED,
        opforge::lowering::PASSES,
    ))
}

//! `opforge-opt`: reads, verifies, lowers and prints the shipped dialects.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    opforge::driver::opt_main_with_passes(opforge::dialects::SHIPPED, opforge::lowering::PASSES)
}

//! `opforge-opt`: reads, verifies and prints the shipped dialects.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    opforge::driver::opt_main(opforge::dialects::SHIPPED)
}

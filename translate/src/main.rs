//! `opforge-translate`: turns MLIR's LLVM dialect into LLVM IR.

use std::process::ExitCode;

use opforge_translate::Builders;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    opforge_translate::driver::main(opforge::dialects::SHIPPED, &Builders::new())
}

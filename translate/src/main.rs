//! `opforge-translate`: turns MLIR's LLVM dialect into LLVM IR.

use std::process::ExitCode;

use opforge_translate::{Builders, vcix};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let dialects = [opforge::dialects::SHIPPED, &[&vcix::DIALECT]].concat();
    opforge::driver::exit(opforge_translate::driver::main(
        &dialects,
        &Builders::new().with(vcix::build),
    ))
}

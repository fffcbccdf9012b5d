//! Generates the dialects that only the translator knows, and links LLVM.

mod llvm;
mod startup;

fn main() {
    opforge_codegen::build("opdefs");
    match llvm::link() {
        Ok(()) => startup::shorten(),
        Err(lack) => {
            println!("cargo::error={lack}");
            println!(
                "cargo::error=On Debian and Ubuntu: apt-get install llvm-22-dev libpolly-22-dev libzstd-dev zlib1g-dev"
            );
            println!(
                "cargo::error=If LLVM 22 is installed elsewhere, set {} to the folder that has bin/llvm-config.",
                llvm::PREFIX_VARIABLE
            );
        }
    }
}

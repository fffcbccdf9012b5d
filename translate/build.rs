//! Generates the dialects that only the translator knows, and tunes the program's start-up.

fn main() {
    opforge_codegen::build("opdefs");
    // LLVM has hundreds of static constructors. Unless the linker keeps them together, running
    // them pages in most of the program, which takes longer than translating a small file.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,keep-text-section-prefix");
    }
}

//! Translates the `toy` and `llvm` dialects to LLVM IR.

fn main() -> std::process::ExitCode {
    let builders = opforge_translate::Builders::new().with(toy::translate::build);
    opforge_translate::driver::main(&toy::dialects(), &builders)
}

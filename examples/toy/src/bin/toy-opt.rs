//! Reads, verifies, lowers and prints IR that uses the `toy` dialect.

fn main() -> std::process::ExitCode {
    let passes = [opforge::lowering::PASSES, &[&toy::lower::TO_ARITH]].concat();
    opforge::driver::opt_main_with_passes(&toy::dialects(), &passes)
}

//! Reads, verifies and prints IR that uses the `toy` dialect.

fn main() -> std::process::ExitCode {
    opforge::driver::opt_main(&toy::dialects())
}

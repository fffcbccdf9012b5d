//! The `opt` program of the feature specs.

fn main() -> std::process::ExitCode {
    opforge::driver::opt_main(opforge_feature_tests::DIALECTS)
}

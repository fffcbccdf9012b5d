//! Runs each case of each `.mlir` file in `tests/files`.

fn main() -> std::process::ExitCode {
    opforge::testing::FileTests::default()
        .program("opt", env!("CARGO_BIN_EXE_opforge-feature-tests"))
        .run("tests/files")
}

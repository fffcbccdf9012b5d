//! Runs the file tests in `tests/opt`.

fn main() -> std::process::ExitCode {
    opforge::testing::FileTests::default()
        .program("opt", env!("CARGO_BIN_EXE_opforge-opt"))
        .run("tests/opt")
}

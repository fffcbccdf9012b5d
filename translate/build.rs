//! Generates the dialects that only the translator knows.

fn main() {
    opforge_codegen::build("opdefs");
}

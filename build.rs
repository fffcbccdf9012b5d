//! Generates the shipped dialects, exactly as a user's crate generates its own.

fn main() {
    opforge_codegen::build("opdefs");
}

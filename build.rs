//! Generates the shipped dialects, exactly as a user's crate generates its own.

fn main() {
    let has_feature =
        |name: &str| std::env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some();
    opforge_codegen::build_selected("opdefs", |dialect| {
        dialect == "builtin" || has_feature(dialect)
    });
}

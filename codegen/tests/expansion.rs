//! The Rust that specs become. The crate in `features/` compiles and runs it.

use opforge_codegen::Specs;

#[test]
fn each_feature_expands_as_recorded() {
    for output in Specs::load(&["tests/features/opdefs"]).unwrap().rust() {
        insta::assert_snapshot!(output.dialect, output.text);
    }
}

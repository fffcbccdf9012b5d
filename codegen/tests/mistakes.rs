//! What the checker says about each kind of mistake. A snapshot holds each message and its place.

use std::fs;

use opforge_codegen::Specs;

/// The report on a dialect with these declarations, which must be faulty.
fn report(declarations: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("demo.ops");
    fs::write(&path, format!("dialect demo;\n{declarations}\n")).unwrap();
    let error = Specs::load(&[&path]).err().expect("the spec is refused");
    error
        .to_string()
        .replace(path.to_str().unwrap(), "demo.ops")
}

/// Each file of `mistakes/` holds mistakes of one kind, all of which one run must report.
#[test]
fn every_mistake_is_reported_at_its_place() {
    insta::glob!("mistakes/*.ops", |path| {
        insta::assert_snapshot!(report(&fs::read_to_string(path).unwrap()));
    });
}

fn chain(length: usize, link: impl Fn(usize, usize) -> String) -> String {
    (0..length)
        .map(|index| link(index, index + 1) + "\n")
        .collect()
}

#[test]
fn long_chains_of_definitions_do_not_overflow_the_stack() {
    let constraints = chain(300, |this, next| format!("constraint C{this} = C{next};"));
    let families = chain(60, |this, next| format!("family F{this}: F{next};"));
    let fragments = chain(300, |this, next| format!("syntax s{this} = s{next};"));
    for spec in [
        constraints + "constraint C300 = I32;",
        families + "family F60;",
        fragments + "syntax s300 = attr-dict; op a { format s0; }",
    ] {
        let expected = "error: definitions build on each other more than 32 deep\n --> demo.ops:2:";
        assert!(report(&spec).starts_with(expected), "{}", report(&spec));
    }
}

#[test]
fn definitions_that_double_at_each_step_are_cut_short() {
    let constraints = chain(30, |this, next| {
        format!("constraint C{this} = C{next} | C{next};")
    });
    let report = report(&(constraints + "constraint C30 = I32;"));
    let expected = "error: this expands to more than 10000 parts\n --> demo.ops:2:12";
    assert!(report.starts_with(expected), "{report}");
}

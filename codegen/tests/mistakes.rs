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

#[test]
fn an_argument_that_doubles_but_is_never_used_costs_nothing() {
    let constraints = chain(30, |this, next| {
        format!("constraint C{this}<T> = C{next}<T | T>;")
    });
    let report =
        report(&(constraints + "constraint C30<T> = I32;\nop a { attr b: C0<I8> = true; }"));
    assert_eq!(report.matches("error:").count(), 1, "{report}");
    assert!(report.contains("demo.ops:33:25"), "{report}");
}

#[test]
fn nesting_is_limited_across_definitions_too() {
    let negations = "!".repeat(60);
    let constraints = chain(30, |this, next| {
        format!("constraint C{this} = {negations}C{next};")
    });
    let report = report(&(constraints + "constraint C30 = I32;"));
    let expected =
        "error: this expands to a constraint that is nested more than 128 deep\n --> demo.ops:2:12";
    assert!(report.starts_with(expected), "{report}");
}

#[test]
fn nested_calls_are_checked_once_each() {
    let open = "contains(pick(".repeat(30);
    let close = "), low)".repeat(30);
    let report = report(&format!(
        "flags F: u32 {{ low = bit 0 }} function pick(a: Bool) -> F;\nop a {{ require {open}true{close} && missing else \"no\"; }}"
    ));
    assert!(
        report.starts_with("error: there is no field `missing`\n --> demo.ops:3:654"),
        "{report}"
    );
}

#[test]
fn directives_that_are_never_closed_are_not_read_again_as_groups() {
    let report = report(&format!("op a {{ format {}; }}", "type(".repeat(60)));
    assert!(
        report.starts_with("error: expected") && report.contains("demo.ops:2:315"),
        "{report}"
    );
}

#[test]
fn endless_formats_and_enums_are_refused() {
    let format = report(&format!(
        "op a {{ format {} attr-dict; }}",
        "`x`\n".repeat(10_001)
    ));
    assert!(
        format.starts_with("error: this expands to more than 10000 parts\n"),
        "{format}"
    );
    assert!(format.contains("demo.ops:10000:1"), "{format}");
    let cases = chain(10_001, |this, _| format!("c{this},"));
    let cases = report(&format!("enum E: u32 {{ {cases} }}"));
    assert!(
        cases.starts_with("error: an enum has at most 10000 cases\n")
            && cases.contains("demo.ops:10002:1"),
        "{cases}"
    );
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let report = report(&chain(250, |this, _| format!("op a{this}: Missing;")));
    assert_eq!(
        report
            .matches("error: unknown family or trait `Missing`")
            .count(),
        200
    );
    assert!(
        report.ends_with("error: there are 50 more mistakes"),
        "{report}"
    );
}

/// A checker that compared each op with every other would not get through this either.
#[test]
fn ops_are_counted_in_two_bytes() {
    let report = report(&chain((1 << 16) + 1, |this, _| format!("op a{this};")));
    assert!(
        report.starts_with("error: a dialect has at most 65536 ops\n")
            && report.contains("demo.ops:65538:4"),
        "{report}"
    );
}

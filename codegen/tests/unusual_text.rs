//! Specs that are odd in their encoding, their size or their words.

use std::fs;

use opforge_codegen::{Error, Output, Specs};

/// Loads the first of `files`, from a folder whose name is not ASCII either.
fn load(files: &[(&str, &str)]) -> Result<Specs, String> {
    let folder = tempfile::Builder::new().prefix("спец é").tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let prefix = format!("{}/", folder.path().display());
    Specs::load(&[folder.path().join(files[0].0)])
        .map_err(|error: Error| error.to_string().replace(&prefix, ""))
}

fn text(outputs: Vec<Output>) -> String {
    outputs.into_iter().map(|output| output.text).collect()
}

/// All that is made of a spec, or the report on it.
fn outcome(spec: &str) -> Result<String, String> {
    let specs = load(&[("demo.ops", spec)])?;
    Ok(text(specs.rust()) + &text(specs.markdown()) + &specs.json())
}

const SPEC: &str = "dialect demo; // Ünïcödé

/// 二つの整数の和。
op add {
    /// Слагаемое.
    operand lhs: I32;
    result res: type(lhs);
    format $lhs
        attr-dict;
    require len(lhs) == 1 else \"πρέπει\";
}
";

#[test]
fn byte_order_marks_line_ends_and_tabs_change_nothing() {
    let faulty = SPEC.replace("I32", "Nonsense");
    let broken = SPEC.replace("I32;", "I32");
    assert!(outcome(SPEC).unwrap().contains("/// 二つの整数の和。"));
    for clean in [SPEC, &faulty, &broken] {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        for variant in [&windows, clean.trim_end()] {
            assert_eq!(outcome(variant), outcome(clean));
        }
    }
    assert_eq!(outcome(&SPEC.replace("    ", "\t")), outcome(SPEC));
}

#[test]
fn the_caret_allows_for_tabs_and_wide_characters() {
    let report = outcome("\u{feff}dialect demo;\r\n\tconstraint C \"整数é\" = Nope;").unwrap_err();
    let expected = "error: unknown constraint `Nope`
 --> demo.ops:2:23
  |
2 |     constraint C \"整数é\" = Nope;
  |                            ^^^^";
    assert!(report.starts_with(expected), "{report}");
}

#[test]
fn a_mistake_on_a_megabyte_line_gets_a_short_excerpt() {
    let long = "x".repeat(1 << 20);
    for (line, message, column) in [
        (
            format!("constraint C \"{long}\" = Nope; // {long}"),
            "unknown constraint `Nope`",
            long.len() + 19,
        ),
        (
            format!("op a: {long};"),
            "unknown family or trait `xxxxx",
            7,
        ),
        (format!("op {long} ?"), "expected ", long.len() + 5),
    ] {
        let report = outcome(&format!("dialect demo;\n{line}")).unwrap_err();
        assert!(report.len() < 1000, "{} bytes", report.len());
        assert!(report.starts_with(&format!("error: {message}")), "{report}");
        assert!(
            report.contains(&format!("demo.ops:2:{column}\n")),
            "{report}"
        );
    }
}

#[test]
fn a_dialect_s_name_must_fit_in_a_file_s() {
    assert!(outcome(&format!("dialect {};", "x".repeat(64))).is_ok());
    let report = outcome(&format!("dialect {};", "x".repeat(65))).unwrap_err();
    let expected = "error: a dialect's name has at most 64 characters\n --> demo.ops:1:9";
    assert!(report.starts_with(expected), "{report}");
}

#[test]
fn hostile_strings_stay_text_in_rust() {
    let spec = |words: &str, docs: &str| {
        let spec = format!(
            "/// {docs}\ndialect demo;\nenum E: u32 {{ a \"{words}\" }}\nconstraint C \"{words}\" = I8;\n\
             family F {{ fact f: String = \"{words}\"; }}\n/// {docs}\nop a: F {{\n/// {docs}\n\
             attr b: String = \"{words}\"; attr c: C; require c > 0 else \"{words}\"; }}"
        );
        text(load(&[("demo.ops", &spec)]).unwrap().rust())
    };
    let attack = "*/ }} \0 \r fn injected() {} /* \u{202e}";
    let hostile = spec(&format!("\\\"); {attack} \\\\"), attack);
    assert!(!hostile.contains(['\r', '\u{202e}']));
    assert_eq!(
        code_of(hostile.parse().unwrap()),
        code_of(spec("plain", "Plain.").parse().unwrap())
    );
}

/// The names in some Rust, which text can only change by breaking out of its string or comment.
fn code_of(tokens: proc_macro2::TokenStream) -> Vec<String> {
    let names = tokens.into_iter().flat_map(|token| match token {
        proc_macro2::TokenTree::Group(group) => code_of(group.stream()),
        proc_macro2::TokenTree::Ident(name) => vec![name.to_string()],
        _ => Vec::new(),
    });
    names.collect()
}

#[test]
fn files_may_import_each_other() {
    let first = (
        "first.ops",
        "dialect demo; import \"ещё.ops\"; constraint A = I8; op a { attr x: B; }",
    );
    let second = |body| format!("import \"first.ops\"; import \"ещё.ops\"; constraint B = {body};");
    let specs = load(&[first, ("ещё.ops", &second("A | I16"))]).unwrap();
    assert!(text(specs.outline()).contains("attr x: B"));

    let report = load(&[first, ("ещё.ops", &second("A | B"))]).err().unwrap();
    assert!(
        report.starts_with("error: `B` is defined in terms of itself\n --> ещё.ops:1:58"),
        "{report}"
    );
}

#[test]
fn an_imported_hook_is_the_importer_s_unless_its_own_dialect_uses_it_alike() {
    let library = "dialect library;
        enum Side: u32 { left }
        family Used { attr side: Side; format custom<used>($side) attr-dict; }
        family Generic<T> { attr value: T; format custom<generic>($value) attr-dict; }
        syntax unused = custom<unused>($value);
        op a: Used;
        op b: Generic<I32>;";
    let user = "dialect user;
        import \"library.ops\";
        op a: Used;
        op b: Generic<I8>;
        op c { attr value: I32; format unused attr-dict; }";
    let specs = load(&[("user.ops", user), ("library.ops", library)]).unwrap();
    let rust = text(specs.rust());
    assert!(rust.contains("dialects::library::hooks::Used>::parse"));
    assert!(!rust.contains("pub trait Used"));
    for own in ["Generic", "Unused"] {
        assert!(rust.contains(&format!("pub trait {own} ")));
        assert!(rust.contains(&format!("<Hooks as hooks::{own}>::parse")));
    }
}

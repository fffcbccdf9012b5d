//! Input that is deep or long. These run on a test thread's small stack.

use std::fmt::Write;

use opforge::text::MAX_NESTING;

use super::{read, text_of};

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let attribute = |open: &str, middle: &str, close: &str, depth| {
        format!(
            "\"t.op\"() {{a = {}{middle}{}}} : () -> ()",
            open.repeat(depth),
            close.repeat(depth)
        )
    };
    let shapes: [&dyn Fn(usize) -> String; 4] = [
        &|depth| attribute("[", "1", "]", depth),
        &|depth| attribute("tuple<", "i1", ">", depth),
        &|depth| {
            format!(
                "\"t.op\"() : () -> () loc({}unknown{})",
                "\"n\"(".repeat(depth),
                ")".repeat(depth)
            )
        },
        &|depth| "module {".repeat(depth) + &"}".repeat(depth),
    ];
    for shape in shapes {
        let printed = text_of(&read(&shape(MAX_NESTING - 10)).unwrap());
        assert_eq!(text_of(&read(&printed).unwrap()), printed);
        let fault = read(&shape(MAX_NESTING + 10))
            .err()
            .unwrap()
            .entries
            .remove(0);
        assert_eq!(
            fault.message,
            format!("the text is nested more than {MAX_NESTING} levels deep")
        );
        assert!(matches!(fault.position, Some((_, 1, column)) if column > MAX_NESTING));
    }
}

#[test]
fn a_chain_of_aliases_has_no_limit() {
    let mut text = "#a0 = #llvm.tbaa_root<id = \"root\">\n".to_owned();
    for link in 1..20_000 {
        writeln!(
            text,
            "#a{link} = #llvm.tbaa_type_desc<id = \"t\", members = {{<#a{}, 0>}}>",
            link - 1
        )
        .unwrap();
    }
    let printed = text_of(&read(&(text + "\"t.op\"() {a = #a19999} : () -> ()")).unwrap());
    assert!(printed.contains("\"t.op\"() {a = #tbaa_type_desc19998}"));
}

/// The first line of the error for `text`, from a program that has 1 GiB and ten CPU seconds.
#[cfg(target_os = "linux")]
fn capped_refusal(text: &str, flags: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.mlir"), text).unwrap();
    let script = format!(
        "ulimit -d 1048576; ulimit -t 10; exec \"$0\" --allow-unregistered-dialect {flags} in.mlir -o out"
    );
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_opforge-opt")]);
    let done = shell.current_dir(&folder).output().unwrap();
    assert_eq!(done.status.code(), Some(1), "{done:?}");
    assert!(!folder.path().join("out").exists());
    String::from_utf8_lossy(&done.stderr)
        .lines()
        .next()
        .unwrap()
        .to_owned()
}

/// Aliases up to `{sigil}a80`, each of which is `template` with the one before it for `@`.
#[cfg(target_os = "linux")]
fn doubling(sigil: char, first: &str, template: &str) -> String {
    let link = |link: usize| {
        let value = template.replace('@', &format!("{sigil}a{}", link - 1));
        format!(
            "{sigil}a{link} = {}\n",
            value.replace('N', &link.to_string())
        )
    };
    format!(
        "{sigil}a0 = {first}\n{}",
        String::from_iter((1..=80).map(link))
    )
}

#[cfg(target_os = "linux")]
#[test]
fn aliases_that_double_are_refused() {
    for (sigil, first, template, link) in [
        ('#', "unit", "[@, @]", 24),
        ('#', "unit", "{a = @, b = @}", 24),
        ('#', &format!("\"{}\"", "x".repeat(1 << 20)), "[@, @]", 8),
        ('!', "i1", "(@) -> (@)", 24),
        ('!', "i1", "!llvm.struct<(@, @)>", 23),
        ('!', "i1", "!llvm.struct<\"sN\", (@, @)>", 23),
    ] {
        assert_eq!(
            capped_refusal(&doubling(sigil, first, template), ""),
            format!(
                "in.mlir:{}:1: error: '{sigil}a{link}' has more than 16777216 parts once the aliases in it are written out",
                link + 1
            )
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn locations_that_double_are_refused_only_where_they_get_no_aliases() {
    let text = doubling(
        '#',
        &format!("loc(\"{}\":1:1)", "f".repeat(1_000)),
        "loc(callsite(@ at @))",
    ) + "\"t.op\"() {a = #a80} : () -> ()";
    assert!(text_of(&read(&text).unwrap()).contains("{a = #loc80}"));
    let refusal = capped_refusal(&text, "--mlir-print-local-scope");
    assert_eq!(
        refusal,
        "in.mlir:82:1: error: this would print as a line of more than 64 MiB"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn attributes_that_are_each_within_the_limit_cannot_add_up_to_an_endless_line() {
    let long = format!("!long = !llvm.struct<\"{}\", ()>\n", "x".repeat(10_000));
    let results = format!("{long}\"t.op\"() : () -> ({}i1)", "!long, ".repeat(200_000));
    assert!(
        capped_refusal(&results, "")
            .starts_with("in.mlir:2:1: error: this would print as a line of more than 7")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_short_list_of_very_wide_elements_is_refused() {
    let numbers = "1, 2, ".repeat(5_000);
    for list in [
        format!("dense<[{numbers}3]> : tensor<10001xi16777208>"),
        format!("array<i16777208: {numbers}3>"),
        format!("[{}unit]", "array<i16777208: -1>, ".repeat(5_000)),
    ] {
        let refusal = capped_refusal(&format!("#a = {list}"), "");
        assert!(refusal.starts_with("in.mlir:1:"), "{refusal}");
        assert!(
            refusal.ends_with(
                "error: elements of more than 32 bytes take over 64 MiB more than their text"
            ),
            "{refusal}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn fused_locations_that_copy_one_another_are_refused() {
    let parts = String::from_iter((1..5_000).map(|line| format!("\"a\":{line}:1, ")));
    let copies = "#many,\n".repeat(100_000);
    let text = format!("#many = loc(fused[{parts}\"b\"])\n#all = loc(fused[{copies}\"c\"])");
    assert_eq!(
        capped_refusal(&text, ""),
        "in.mlir:3362:6: error: the parts of fused locations take over 64 MiB more than their text"
    );
}

#[test]
fn a_huge_splat_is_never_expanded() {
    let splat = "dense<7> : tensor<1000000000x1000000000xi8>";
    assert!(
        text_of(&read(&format!("\"t.op\"() {{a = {splat}}} : () -> ()")).unwrap()).contains(splat)
    );
}

#[test]
fn a_very_long_decimal_keeps_every_digit() {
    let digits = "1234500".repeat(3_000);
    let printed =
        text_of(&read(&format!("\"t.op\"() {{a = {digits} : i80000}} : () -> ()")).unwrap());
    assert!(printed.contains(&format!("a = {digits} : i80000")));
}

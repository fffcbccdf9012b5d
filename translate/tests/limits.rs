//! Short input that stands for something huge, and chains that are long. Each runs under a cap on
//! memory and processor time that is far above what it needs, and far below what expanding needs.

use std::process::Command;

use opforge::testing::pipe;

const DEBUG_INFO: &str = r#"#file = #llvm.di_file<"a.c" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#s0 = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", file = #file, subprogramFlags = Definition>
#l0 = loc(fused<#s0>["a.c":1:1])
"#;

fn translate(text: &str) -> Result<String, String> {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 4000000; ulimit -t 60; exec "$0""#]);
    pipe(command.arg(env!("CARGO_BIN_EXE_opforge-translate")), text)
}

/// `length` copies of a line, in which `NEW` counts from 1 and `OLD` is one less.
fn chain(length: usize, link: &str) -> String {
    let line = |old: usize| {
        link.replace("OLD", &old.to_string())
            .replace("NEW", &(old + 1).to_string())
    };
    (0..length).map(|old| line(old) + "\n").collect()
}

/// Checks that the translator stops at the line which holds `culprit`, with status 1.
#[track_caller]
fn refuses(text: &str, culprit: &str, message: &str) {
    let report = translate(text).expect_err("the input is refused");
    let (status, error) = report.split_once("\n<stdin>:").expect(&report);
    let line = error.split(':').next().unwrap().parse::<usize>().unwrap();
    assert_eq!(status, "exit status: 1");
    assert!(
        text.lines().nth(line - 1).unwrap().contains(culprit),
        "{report}"
    );
    assert!(error.contains(message), "{report}");
}

fn located(aliases: &str, location: &str) -> String {
    format!("{DEBUG_INFO}{aliases}llvm.func @f() {{\nllvm.return loc({location})\n}} loc(#l0)")
}

#[test]
fn types_that_double_or_nest() {
    let declaration =
        |length, link| format!("!t0 = i8\n{}llvm.func @f(!t{length})", chain(length, link));
    // The reader has a limit too, which is a little higher.
    let doubled = declaration(22, "!tNEW = !llvm.struct<(!tOLD, !tOLD)>");
    refuses(&doubled, "@f", "spells out more than 4194304 others");
    let deep = declaration(200_000, "!tNEW = !llvm.array<1 x !tOLD>");
    refuses(&deep, "@f", "nested more than 2000 deep");
    // A named struct is printed once.
    let named = declaration(20, r#"!tNEW = !llvm.struct<"sNEW", (!tOLD, !tOLD)>"#);
    assert!(
        translate(&named)
            .unwrap()
            .contains("%s20 = type { %s19, %s19 }")
    );
}

#[test]
fn constants_that_double() {
    let types = chain(20, "!tNEW = !llvm.array<2 x !tOLD>");
    let start =
        format!("!t0 = !llvm.array<65536 x i8>\n#v0 = dense<1> : tensor<65536xi8>\n{types}");
    let values = chain(20, "#vNEW = [#vOLD, #vOLD]");
    let listed = format!("{start}{values}llvm.mlir.global @g(#v20) : !t20");
    refuses(&listed, "@g", "too large to spell out");

    let function = |first: &str, rest: String| {
        format!("{start}llvm.func @f() {{\n{first}\n{rest}llvm.return\n}}")
    };
    let insertions = "%blankNEW = llvm.mlir.poison : !tNEW
        %halfNEW = llvm.insertvalue %vOLD, %blankNEW[0] : !tNEW
        %vNEW = llvm.insertvalue %vOLD, %halfNEW[1] : !tNEW";
    let inserted = function("%v0 = llvm.mlir.constant(#v0) : !t0", chain(20, insertions));
    refuses(&inserted, "llvm.insertvalue", "too large to spell out");

    let address = "%f = llvm.mlir.addressof @f : !llvm.ptr
        %v0 = llvm.ptrtoint %f : !llvm.ptr to i64";
    let summed = function(address, chain(60, "%vNEW = llvm.add %vOLD, %vOLD : i64"));
    refuses(&summed, "llvm.add", "too large to spell out");
}

#[test]
fn locations_that_double() {
    let calls = chain(60, "#lNEW = loc(callsite(#lOLD at #lOLD))");
    refuses(
        &located(&calls, "#l60"),
        "return",
        "inlined through more than 20000 calls",
    );
    let fusion =
        r#"#lNEW = loc(fused<#s0>[callsite(#lOLD at "a.c":1:1), callsite(#lOLD at "a.c":2:1)])"#;
    refuses(
        &located(&chain(60, fusion), "#l60"),
        "return",
        "expands to more than 262144 parts",
    );
}

#[test]
fn long_chains_of_debug_info() {
    let scopes = chain(
        20_001,
        "#sNEW = #llvm.di_lexical_block<scope = #sOLD, line = NEW>",
    );
    let in_scope = |depth| located(&scopes, &format!(r#"fused<#s{depth}>["a.c":1:1]"#));
    assert!(
        translate(&in_scope(20_000))
            .unwrap()
            .contains("line: 20000")
    );
    refuses(&in_scope(20_001), "return", "nested more than 20000 deep");

    let pointers = |length| {
        let link = "#tNEW = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #tOLD>";
        format!(
            r#"{DEBUG_INFO}#t0 = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">
            {}#g = #llvm.di_global_variable<scope = #unit, name = "g", file = #file, line = 1, type = #t{length}>
            module {{
              llvm.mlir.global @g() {{dbg_exprs = [#llvm.di_global_variable_expression<var = #g>]}} : i8
            }}"#,
            chain(length, link)
        )
    };
    let output = translate(&pointers(50_000)).unwrap();
    assert_eq!(output.matches("DW_TAG_pointer_type").count(), 50_000);
    refuses(
        &pointers(131_072),
        "module",
        "a chain of more than 131072 nodes",
    );
}

/// Each path takes a copy of the struct's definition, until there have been too many.
#[test]
fn many_paths_through_a_large_struct_end_up_in_single_steps() {
    let fields = Vec::from_iter((2..1502).map(|length| format!("array<{length} x i8>")));
    let swaps = "%byteNEW = llvm.extractvalue %vOLD[OLD, 0] : !t
        %vNEW = llvm.insertvalue %byteNEW, %vOLD[OLD, 1] : !t";
    let text = format!(
        "!t = !llvm.struct<\"s\", ({})>\nllvm.func @f(%v0: !t) {{\n{}llvm.return\n}}",
        fields.join(", "),
        chain(1500, swaps)
    );
    let output = translate(&text).unwrap();
    assert!(output.contains("%3 = insertvalue %s %0, i8 %2, 0, 1"));
    let last = Vec::from_iter(
        output
            .lines()
            .filter(|line| line.contains("value"))
            .rev()
            .take(2),
    );
    assert!(
        last[0].contains("insertvalue %s") && last[0].ends_with(", 1499"),
        "{last:?}"
    );
    assert!(
        last[1].contains("insertvalue [1501 x i8]") && last[1].ends_with(", 1"),
        "{last:?}"
    );
}

#[test]
fn many_functions_take_one_large_struct() {
    let fields = Vec::from_iter((1..=30_000).map(|length| format!("array<{length} x i8>")));
    let functions = chain(30_000, "llvm.func @fNEW(!t)");
    let text = format!(
        "!t = !llvm.struct<\"s\", ({})>\n{functions}",
        fields.join(", ")
    );
    assert!(
        translate(&text)
            .unwrap()
            .contains("declare void @f30000(%s)")
    );
}

#[test]
fn integers_with_many_digits() {
    let message = "an integer of over 65536 significant bits";
    // Its sign takes one bit more than the limit.
    let long = format!("0x8{}", "0".repeat((1 << 14) - 1));
    let function =
        |body: &str| format!("llvm.func @f(%key: i70000) {{\n{body}\n^end: llvm.return\n}}");
    for (culprit, text) in [
        (
            "@g",
            format!("llvm.mlir.global @g({long} : i70000) : i70000"),
        ),
        (
            "@g",
            format!(
                "llvm.mlir.global @g(dense<[1, {long}]> : tensor<2xi70000>) : !llvm.array<2 x i70000>"
            ),
        ),
        (
            "@f",
            format!(
                "llvm.func @f(i70000 {{llvm.range = #llvm.constant_range<i70000, 0, {long}>}})"
            ),
        ),
        (
            "switch",
            function(&format!("llvm.switch %key : i70000, ^end [{long}: ^end]")),
        ),
        (
            "llvm.shl",
            function(
                "%one = llvm.mlir.constant(1 : i8000000) : i8000000
            %far = llvm.mlir.constant(7999998 : i8000000) : i8000000
            %huge = llvm.shl %one, %far : i8000000
            llvm.br ^end",
            ),
        ),
    ] {
        refuses(&text, culprit, message);
    }
    let short = translate("llvm.mlir.global @g(-1 : i8000000) : i8000000");
    assert!(short.unwrap().contains("@g = global i8000000 -1"));
}

#[test]
fn many_variables_with_attributes() {
    let line = r#"llvm.mlir.global @gNEW() {target_specific_attrs = ["near"]} : !llvm.struct<"sNEW", (i8)>"#;
    let translated = translate(&chain(20_000, line)).unwrap();
    assert!(translated.contains("@g20000 = external global %s20000 #0"));
}

//! Debug info through the round trip.

use std::process::Command;

use opforge::testing::pipe;

use crate::{TRANSLATE, assert_has, import, round_trip, warnings};

/// A module whose function `@f` has `body`, in which `!5` is a variable of type `!6`, and `!4` a location.
fn module(body: &str, nodes: &str) -> String {
    format!(
        r#"define void @f(i32 %x, i1 %c) !dbg !3 {{
          {body}
          ret void
        }}
        !llvm.module.flags = !{{!0}}
        !llvm.dbg.cu = !{{!1}}
        !0 = !{{i32 2, !"Debug Info Version", i32 3}}
        !1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
        !2 = !DIFile(filename: "a, \22b\22.c", directory: "/")
        !3 = distinct !DISubprogram(name: "f", file: !2, line: 3, unit: !1, spFlags: DISPFlagDefinition)
        !4 = !DILocation(line: 4, column: 9, scope: !3)
        !5 = !DILocalVariable(name: "v", scope: !3, type: !6)
        {nodes}"#
    )
}

const INTEGER: &str = r#"!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)"#;
const RECORD: &str = "#dbg_value(i32 %x, !5, !DIExpression(), !4)";

#[test]
fn records_stay_where_they_take_effect() {
    let body = "#dbg_value(i32 1, !5, !DIExpression(), !4)
        %y = add i32 %x, 1, !dbg !4
        #dbg_label(!7, !4)
        #dbg_value(i32 %x, !5, !DIExpression(DW_OP_plus_uconst, 2, DW_OP_stack_value), !4)";
    let nodes = format!("{INTEGER}\n!7 = !DILabel(scope: !3, name: \"again\", file: !2, line: 5)");
    let exported = round_trip(&module(body, &nodes));
    assert_has(
        &exported,
        &[
            "#dbg_value(i32 1",
            "add i32",
            "#dbg_label",
            "#dbg_value(i32 %0",
            "plus_uconst, 2",
        ],
    );
    assert_has(
        &exported,
        &[r#"filename: "a, \22b\22.c""#, "line: 4, column: 9"],
    );
}

#[test]
fn a_value_that_is_not_computed_yet_is_unknown() {
    let body = "br i1 %c, label %a, label %b
        a: %y = add i32 %x, 1
        br label %b
        b: #dbg_value(i32 %y, !5, !DIExpression(), !4)";
    assert_has(
        &round_trip(&module(body, INTEGER)),
        &["#dbg_value(i32 poison"],
    );
}

#[test]
fn a_recursive_type_stays_one_type() {
    let nodes = r#"!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "list", elements: !{!7, !9})
        !7 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !6, baseType: !8)
        !8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
        !9 = !DIDerivedType(tag: DW_TAG_variable, name: "shared", scope: !6, baseType: !8, flags: DIFlagStaticMember)"#;
    let exported = round_trip(&module(RECORD, nodes));
    let counts = ["\"list\"", "\"next\"", "\"shared\""].map(|name| exported.matches(name).count());
    assert_eq!(counts, [1, 1, 0]);
    assert_has(&warnings(&module(RECORD, nodes))[0], &["static member (1)"]);
}

#[test]
fn invalid_debug_info_costs_only_itself() {
    let invalid = module(
        RECORD,
        "!6 = !DIDerivedType(tag: DW_TAG_label, baseType: null)",
    );
    assert_eq!(
        warnings(&invalid),
        ["input.ll: warning: dropped the debug info, which is invalid: invalid tag"]
    );
}

#[test]
fn types_on_one_cycle_stay_single_wherever_it_is_entered() {
    let nodes = r#"!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "tree", elements: !{!7})
        !7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8)
        !8 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "forest", elements: !{!9, !7})
        !9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6)
        !10 = !DILocalVariable(name: "w", scope: !3, type: !8)"#;
    let body = format!("{RECORD}\n#dbg_value(i32 %x, !10, !DIExpression(), !4)");
    let imported = import(&module(&body, nodes)).unwrap();
    // Either variable's type is complete without the other.
    let (before, _) = imported.split_once("llvm.intr.dbg.value").unwrap();
    let first_record = imported[before.len()..].lines().next().unwrap();
    for text in [imported.clone(), imported.replacen(first_record, "", 1)] {
        for translator in [TRANSLATE, "mlir-translate-22"] {
            let exported = pipe(Command::new(translator).arg("--mlir-to-llvmir"), &text).unwrap();
            let counts = ["\"tree\"", "\"forest\""].map(|name| exported.matches(name).count());
            if text == imported {
                assert_eq!(counts, [1, 1], "{exported}");
            } else {
                assert!(!counts.contains(&0), "{exported}");
            }
        }
    }
}

#[test]
fn declarations_that_follow_their_address_keep_their_order() {
    let body = "%cell = alloca i32
        #dbg_declare(ptr %cell, !5, !DIExpression(), !4)
        #dbg_declare(ptr %cell, !7, !DIExpression(DW_OP_deref), !4)";
    let nodes = format!("{INTEGER}\n!7 = !DILocalVariable(name: \"w\", scope: !3)");
    let exported = round_trip(&module(body, &nodes));
    assert_has(&exported, &["!DIExpression()", "DW_OP_deref"]);
}

#[test]
fn a_record_about_an_empty_list_is_dropped() {
    let body = "#dbg_value(!DIArgList(), !5, !DIExpression(), !4)";
    assert_has(&warnings(&module(body, INTEGER))[0], &["debug record (1)"]);
}

#[test]
fn types_that_all_point_to_each_other_are_not_written_once_for_each_path() {
    let numbers = 6..30;
    let pointers = numbers.clone().map(|number| format!("!{}", number + 100));
    let pointers = Vec::from_iter(pointers).join(", ");
    let nodes = String::from_iter(numbers.clone().map(|number| {
        format!(
            "!{number} = distinct !DICompositeType(tag: DW_TAG_structure_type, elements: !{{{pointers}}})
            !{} = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{number})\n",
            number + 100
        )
    }));
    let exported = round_trip(&module(RECORD, &nodes));
    let counts = ["elements:", "FwdDecl"].map(|part| exported.matches(part).count());
    assert_eq!(counts, [numbers.len(), 0]);
    assert_has(
        &warnings(&module(RECORD, &nodes))[0],
        &["members of a repeated type"],
    );
}

#[test]
fn what_export_would_refuse_is_dropped() {
    let label = "#dbg_label(!7, !4)";
    for (body, nodes) in [
        (
            label,
            r#"!6 = !DIBasicType()
            !7 = !DILabel(scope: !3, name: "l", file: !2, line: 0)"#,
        ),
        (
            label,
            r#"!6 = !DIBasicType()
            !7 = !DILabel(scope: !2, name: "l", file: !2, line: 1)"#,
        ),
        (
            RECORD,
            "!6 = !DICompositeType(tag: DW_TAG_array_type, flags: DIFlagVector, elements: !{!DISubrange()}, baseType: !DIBasicType())",
        ),
        (
            "#dbg_value(i32 %x, !5, !DIExpression(), !7)",
            "!6 = !DIBasicType()\n!7 = distinct !DILocation(scope: !3, inlinedAt: !7)",
        ),
    ] {
        let module = module(body, nodes);
        assert_has(
            &warnings(&module)[0],
            &["dropped what the LLVM dialect has no place for"],
        );
        let exported = round_trip(&module);
        let is_kept = |part| exported.contains(part);
        assert!(
            !["#dbg_label", "DIFlagVector", "inlinedAt"]
                .into_iter()
                .any(is_kept),
            "{exported}"
        );
    }
}

#[test]
fn a_block_whose_file_is_none_has_no_file() {
    let nodes = format!("{INTEGER}\n!7 = distinct !DILexicalBlock(scope: !3, file: !6, line: 8)");
    let body = "%y = add i32 %x, 1, !dbg !DILocation(line: 9, scope: !7)";
    assert_has(&import(&module(body, &nodes)).unwrap(), &[r#"loc("":9:0)"#]);
}

#[test]
fn a_cycle_that_llvm_would_follow_for_ever_is_an_error() {
    let nodes = format!("{INTEGER}\n!7 = distinct !DILocation(scope: !3, inlinedAt: !7)");
    let failure = import(&module("%y = add i32 %x, 1, !dbg !7", &nodes)).unwrap_err();
    assert_has(
        &failure,
        &[
            "exit status: 1",
            "error: LLVM cannot read the input: it does not finish",
        ],
    );
}

#[test]
fn a_crash_of_llvm_after_its_verifier_is_an_error() {
    // The verifier skips the label, and the printer spells a location out where it is used.
    let nodes = r#"!6 = !DIBasicType()
        !7 = distinct !DILocation(scope: !3, inlinedAt: !7)
        !8 = !DILabel(scope: !3, name: "l", file: !7, line: 1)"#;
    let module = module("#dbg_label(!8, !4)", nodes);
    // A large module is imported in a child process.
    for padding in [String::new(), format!("; {}\n", "-".repeat(1 << 18))] {
        let failure = import(&(padding + &module)).unwrap_err();
        assert_has(
            &failure,
            &["exit status: 1", "error: LLVM cannot read the input: "],
        );
    }
    let context = std::sync::Arc::new(opforge::Context::new(opforge::dialects::SHIPPED));
    let outcome = opforge_translate::import(&context, &opforge::Source::new("in.ll", module));
    assert_has(
        &outcome.err().expect("the module is refused"),
        &["in.ll: error: LLVM cannot read the input: "],
    );
}

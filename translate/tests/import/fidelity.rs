//! Modules that come back from the round trip as they went in.

use std::process::Command;

use opforge::testing::pipe;

use crate::{assert_has, import, round_trip, warnings};

/// Asserts that every line of a module, which is written as LLVM prints it, survives.
#[track_caller]
fn assert_survives(module: &str) {
    let exported = round_trip(module);
    for line in module
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
    {
        assert_has(&exported, &[line]);
    }
}

#[test]
fn instructions_keep_their_flags() {
    assert_survives(
        r#"define i32 @f(i32 %0, ptr %1, float %2) {
          %4 = add nuw i32 %0, 1
          %5 = ashr exact i32 %4, 2
          %6 = or disjoint i32 %5, 64
          %7 = zext nneg i32 %6 to i128
          %8 = mul nsw i128 %7, -170141183460469231731687303715884105727
          %9 = getelementptr nusw i8, ptr %1, i64 3
          %10 = getelementptr nuw { i8, [4 x i16] }, ptr %9, i32 0, i32 1, i32 %0
          %11 = getelementptr inbounds i8, ptr %10, i32 1073741824
          %12 = fmul nnan arcp float %2, 0x7FF4000000000000
          %13 = fpext ninf float %12 to double
          %14 = load atomic volatile i32, ptr %11 syncscope("a b") acquire, align 8
          %15 = cmpxchg weak ptr %1, i32 1, i32 2 acq_rel monotonic, align 4
          %16 = atomicrmw usub_sat ptr %1, i32 1 seq_cst, align 4
          %17 = alloca inalloca i64, align 4294967296
          fence syncscope("singlethread") release
          ret i32 %14
        }"#,
    );
}

#[test]
fn symbols_keep_their_properties() {
    assert_survives(
        r#"$"a group" = comdat largest
        @counter = weak_odr dso_local thread_local global i32 7, section "hot", comdat($"a group"), align 16
        @device = addrspace(3) externally_initialized global [2 x x86_fp80] [x86_fp80 0xK3FFF8000000000000001, x86_fp80 0xK00000000000000000000]
        @table = private unnamed_addr constant { ptr, <2 x ptr> } { ptr dso_local_equivalent @start, <2 x ptr> <ptr @start, ptr null> }
        @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 5, ptr @start, ptr @table }]
        @other = hidden alias i8, getelementptr (i8, ptr @table, i64 8)
        @chosen = ifunc void (), ptr @choose
        declare align 64 ptr @allocate(i64 range(i64 1, -5), ptr captures(none))
        define internal fastcc void @start() {
          ret void
        }
        define ptr @choose() {
          ret ptr @start
        }"#,
    );
}

#[test]
fn calls_keep_their_bundles_and_types() {
    assert_survives(
        r#"declare void @g(i32)
        define void @f(ptr %0) {
          call void @g(i32 signext 1) [ "deopt"(ptr %0) ]
          %2 = tail call i64 @g()
          call void asm sideeffect "", "=*m"(ptr elementtype(i32) %0)
          ret void
        }"#,
    );
}

#[test]
fn an_intrinsic_gets_its_own_op_if_it_has_one() {
    let module = "define i32 @f(i32 %x) {
        %a = call i32 @llvm.ctlz.i32(i32 %x, i1 true)
        %b = call i32 @llvm.smul.fix.i32(i32 %a, i32 %x, i32 2)
        ret i32 %b
    }";
    let parts = [
        "llvm.intr.ctlz",
        "is_zero_poison = true",
        "llvm.call_intrinsic \"llvm.smul.fix.i32\"",
    ];
    assert_has(&import(module).unwrap(), &parts);
}

#[test]
fn the_result_of_an_invoke_reaches_a_phi() {
    let exported = round_trip(
        "declare i32 @g()
        define i32 @f() personality ptr @g {
          %r = invoke i32 @g() to label %done unwind label %pad
        pad:
          %e = landingpad { ptr, i32 } catch ptr null
          br label %done
        done:
          %v = phi i32 [ %r, %0 ], [ -1, %pad ]
          ret i32 %v
        }",
    );
    assert_has(&exported, &["%1 = invoke i32 @g()", "phi i32", "[ %1, "]);
}

#[test]
fn a_block_that_is_never_reached_keeps_its_address() {
    let module = "@target = global ptr blockaddress(@f, %dead)
        define void @f() {
          ret void
        dead:
          %x = add i32 %x, 1
          ret void
        }";
    assert_has(
        &round_trip(module),
        &["blockaddress(@f, %1)", "unreachable"],
    );
}

#[test]
fn a_layout_that_dlti_cannot_hold_stays_a_string() {
    assert_survives(r#"target datalayout = "e-v256:32-ni:7""#);
}

#[test]
fn hints_become_metadata_again() {
    let exported = round_trip(
        r#"define void @f(ptr %p, i1 %c) {
          br label %loop
        loop:
          store i32 0, ptr %p, !tbaa !0, !noalias !3, !llvm.access.group !6
          br i1 %c, label %loop, label %end, !llvm.loop !7, !prof !10
        end:
          ret void
        }
        !0 = !{!1, !1, i64 0}
        !1 = !{!"int", !2, i64 0}
        !2 = !{!"root"}
        !3 = !{!4}
        !4 = distinct !{!4, !5, !"scope"}
        !5 = distinct !{!5}
        !6 = distinct !{}
        !7 = distinct !{!7, !8, !9}
        !8 = !{!"llvm.loop.unroll.count", i32 4}
        !9 = !{!"llvm.loop.parallel_accesses", !6}
        !10 = !{!"branch_weights", i32 9, i32 1}"#,
    );
    for part in [
        "!\"int\"",
        "!\"scope\"}",
        "unroll.count\", i32 4",
        "parallel_accesses",
        "i32 9, i32 1",
    ] {
        assert_has(&exported, &[part]);
    }
}

#[test]
fn dropped_hints_share_one_warning() {
    let module = "define i1 @f(ptr %p) {
        %a = load i8, ptr %p, !range !{i8 0, i8 2}
        %b = load i8, ptr %p, !range !{i8 0, i8 3}
        %c = icmp samesign ult i8 %a, %b
        ret i1 %c
    }";
    let expected = "input.ll: warning: dropped what the LLVM dialect has no place for: !range (2), samesign (1)";
    assert_eq!(warnings(module), [expected]);
}

#[test]
fn dead_code_and_index_ranges_are_counted_as_dropped() {
    let module = "@table = external global [4 x ptr]
        define ptr @f() {
          ret ptr getelementptr inrange(0, 8) (ptr, ptr @table, i64 1)
        dead:
          ret ptr null
        }
        @plain = global ptr getelementptr inbounds (ptr, ptr @table, i64 2)";
    assert_has(
        &warnings(module)[0],
        &[": inrange (1), unreachable block (1)"],
    );
}

#[test]
fn long_chains_need_no_deep_stack() {
    let blocks =
        String::from_iter((0..20_000).map(|index| format!("b{index}: br label %b{}\n", index + 1)));
    let module = format!("define void @f() {{\n{blocks}b20000: ret void\n}}");
    assert_eq!(import(&module).unwrap().matches("llvm.br ").count(), 20_000);
}

/// Export folds what has only constant operands, so the generator's module is compared with the
/// result by what they store and where they branch, and the result must be a fixed point.
#[test]
fn random_modules_survive() {
    for seed in 0..12 {
        let original = pipe(
            Command::new("llvm-stress-22").args(["-size=150", &format!("-seed={seed}")]),
            "",
        )
        .unwrap();
        let exported = round_trip(&original);
        for opcode in ["= load ", "  store ", "  br ", "= alloca "] {
            assert_eq!(
                exported.matches(opcode).count(),
                original.matches(opcode).count(),
                "`{opcode}`, seed {seed}"
            );
        }
        let function = |module: &str| {
            module
                .split_once("define ")
                .map(|(_, rest)| rest.to_owned())
        };
        assert_eq!(
            function(&round_trip(&exported)),
            function(&exported),
            "seed {seed}"
        );
    }
}

#[test]
fn the_last_part_of_a_layout_counts() {
    let exported = round_trip(r#"target datalayout = "e-i64:32-E-i64:128""#);
    assert_has(&exported, &[r#"datalayout = "E-i64:128-p0"#]);
}

#[test]
fn an_intrinsic_keeps_its_calling_convention() {
    assert_survives(
        "define void @f() {
          call anyregcc void (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.void(i64 1, i32 15, ptr null, i32 0)
          ret void
        }",
    );
}

#[test]
fn a_list_of_constructors_keeps_its_section() {
    assert_survives(
        r#"@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @f, ptr null }], section "s"
        define void @f() {
          ret void
        }"#,
    );
}

#[test]
fn attributes_that_mean_nothing_are_dropped_and_counted() {
    let module = r#"declare inreg void @f() "noreturn"
        define void @g() {
          call inreg void @f() "nounwind"
          %a = call fastcc noundef i8 asm "", "=r"()
          ret void
        }"#;
    assert_has(
        &warnings(module)[0],
        &[
            r#"'\"noreturn\"' on a symbol (1)"#,
            r#"'\"nounwind\"' on a call (1)"#,
            "'inreg' on a parameter or a result (2)",
            "'noundef' on the result of inline assembly (1)",
            "calling convention of inline assembly (1)",
        ],
    );
    let exported = round_trip(module);
    assert!(!exported.contains("attributes #"), "{exported}");
}

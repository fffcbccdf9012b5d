//! Runs the cases of `constructs.mlir`, which cover each construct and clause.

use std::process::Command;

use opforge::testing::pipe;

use crate::{THREAD_COUNTS, TRANSLATE, with_threads};

/// How often [`function`] has each thread run its case.
const RUNS: i32 = 4;

/// What the phis of a thread add up to in [`function`], if each gets the right values.
const PHI_TOTAL: i32 = 9 + 2 + 4;

/// A function that prints what a case adds, and the total of its phis. The case stands before a
/// branch with arguments, in a loop, and before a switch with repeated edges.
fn function(number: usize, case: &str) -> String {
    let constants = [0, 1, 2, 3, 4, 5, 9]
        .map(|value| format!("%c{value} = llvm.mlir.constant({value} : i32) : i32"))
        .join("\n");
    let cells = [("shared", 0), ("next", 0), ("five", 5), ("phis", 0)]
        .map(|(name, value)| {
            format!(
                "%{name} = llvm.alloca %c1 x i32 : (i32) -> !llvm.ptr
                llvm.store %c{value}, %{name} : i32, !llvm.ptr"
            )
        })
        .join("\n");
    format!(
        "llvm.func @case{number}(%yes: i1, %no: i1) {{
          {constants}
          {cells}
          %minus2 = llvm.mlir.constant(-2 : i32) : i32
          %sum = llvm.mlir.addressof @sum : !llvm.ptr
          llvm.store %c0, %sum : i32, !llvm.ptr
          omp.parallel {{
            %mine = llvm.alloca %c1 x i32 : (i32) -> !llvm.ptr
            %event = llvm.alloca %c1 x i64 : (i32) -> !llvm.ptr
            %thread = llvm.call @omp_get_thread_num() : () -> i32
            {case}
            llvm.cond_br %no, ^round(%c1, %c1 : i32, i32), ^round(%c0, %c9 : i32, i32)
          ^round(%done: i32, %carried: i32):
            %count = llvm.add %done, %c1 : i32
            %again = llvm.icmp \"ne\" %count, %c2 : i32
            %so_far = llvm.add %carried, %count : i32
            {case}
            llvm.cond_br %again, ^round(%count, %carried : i32, i32), ^choose(%so_far : i32)
          ^choose(%looped: i32):
            {case}
            llvm.switch %count : i32, ^end(%c0 : i32) [1: ^end(%c3 : i32), 2: ^end(%c4 : i32)]
          ^end(%chosen: i32):
            %all = llvm.add %looped, %chosen : i32
            %earlier = llvm.atomicrmw add %phis, %all seq_cst : !llvm.ptr, i32
            omp.terminator
          }}
          llvm.call @add_content(%shared) : (!llvm.ptr) -> ()
          %added = llvm.load %sum : !llvm.ptr -> i32
          %passed = llvm.load %phis : !llvm.ptr -> i32
          %format = llvm.mlir.addressof @format : !llvm.ptr
          llvm.call @printf(%format, %added, %passed) vararg(!llvm.func<i32 (ptr, ...)>)
              : (!llvm.ptr, i32, i32) -> i32
          llvm.return
        }}\n"
    )
}

#[test]
fn each_case_adds_what_it_says() {
    let cases = Vec::from_iter(include_str!("constructs.mlir").split("\n\n").skip(1));
    let mut functions = String::new();
    let mut calls = String::new();
    for (number, case) in cases.iter().enumerate() {
        functions += &function(number, case);
        calls += &format!("llvm.call @case{number}(%yes, %no) : (i1, i1) -> ()\n");
    }
    let module = format!(
        "{}{functions}
        llvm.func @main() {{
          %yes = llvm.mlir.constant(true) : i1
          %no = llvm.mlir.constant(false) : i1
          {calls}
          llvm.return
        }}",
        include_str!("prelude.mlir")
    );
    for (column, threads) in THREAD_COUNTS.into_iter().enumerate() {
        let mut command = Command::new(TRANSLATE);
        with_threads(command.arg("--run"), threads).env("OMP_MAX_ACTIVE_LEVELS", "2");
        let printed = pipe(&mut command, &module).unwrap_or_else(|failure| panic!("{failure}"));
        assert_eq!(printed.lines().count(), cases.len());
        for (case, line) in cases.iter().zip(printed.lines()) {
            let (name, amounts) = case.lines().next().unwrap().rsplit_once(": ").unwrap();
            let amount: i32 = amounts.split(' ').nth(column).unwrap().parse().unwrap();
            let expected = format!("{} {}", RUNS * amount, threads * PHI_TOTAL);
            assert_eq!(line, expected, "{name}, with {threads} thread(s)");
        }
    }
}

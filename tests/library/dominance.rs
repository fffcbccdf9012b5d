//! The verifier's dominator tree against the definition of dominance, on random graphs.

use std::fmt::Write;

/// Whether `target` can be reached from the entry without entering `removed`.
fn is_reachable(edges: &[Vec<usize>], target: usize, removed: Option<usize>) -> bool {
    let mut seen = vec![false; edges.len()];
    let mut pending = vec![0];
    while let Some(block) = pending.pop() {
        if Some(block) != removed && !std::mem::replace(&mut seen[block], true) {
            pending.extend(&edges[block]);
        }
    }
    seen[target]
}

#[test]
fn a_use_is_accepted_exactly_when_its_definition_dominates_it() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut verdicts = [0; 2];
    for _ in 0..2_000 {
        let count = random.usize(2..14);
        let edges: Vec<Vec<_>> = (0..count)
            .map(|_| {
                (0..random.usize(1..3))
                    .map(|_| random.usize(1..count))
                    .collect()
            })
            .collect();
        let definer = random.usize(..count);
        let user = random.usize(..count);
        let mut text = "llvm.func @f() {\n".to_owned();
        for (block, successors) in edges.iter().enumerate() {
            let definition = if block == definer {
                "%v = llvm.mlir.undef : i8"
            } else {
                ""
            };
            let using = if block == user {
                "llvm.freeze %v : i8"
            } else {
                ""
            };
            let successors: Vec<_> = successors
                .iter()
                .map(|successor| format!("^b{successor}"))
                .collect();
            writeln!(
                text,
                "^b{block}: {definition} {using} \"t.branch\"()[{}] : () -> ()",
                successors.join(", ")
            )
            .unwrap();
        }
        let dominates = !is_reachable(&edges, user, Some(definer));
        let fault = super::read(&(text.clone() + "}"))
            .err()
            .map(|fault| fault.entries[0].message.clone());
        assert_eq!(
            fault.as_deref(),
            (!dominates).then_some("'llvm.freeze' op operand #0 does not dominate this use"),
            "{text}"
        );
        verdicts[usize::from(dominates)] += 1;
    }
    assert!(
        verdicts.iter().all(|&count| count > 200),
        "both outcomes are exercised: {verdicts:?}"
    );
}

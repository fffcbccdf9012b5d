//! A compiler's output with single words exchanged. Each variant is refused, or comes back valid.

use std::process::Command;

use opforge::testing::pipe;

use crate::{TRANSLATE, assert_has, import};

const VARIANTS: usize = 150;

/// Words of one class can often stand for each other, so that many variants get past LLVM's parser.
fn class(word: &str) -> Option<u8> {
    match word.as_bytes() {
        [b'!', b'0'..=b'9', ..] => Some(b'!'),
        [b'0'..=b'9', ..] => Some(b'0'),
        [b'i', b'0'..=b'9', ..] => Some(b'i'),
        [sigil @ (b'%' | b'@' | b'#' | b'D'), ..] => Some(*sigil),
        _ => None,
    }
}

#[test]
fn a_variant_is_refused_or_exports_again() {
    let source = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/import/programs/machine.c"
    );
    let flags = ["-O1", "-g", "-S", "-emit-llvm", "-o", "-", source];
    let original = pipe(Command::new("clang-22").args(flags), "").unwrap();
    let words = Vec::from_iter(
        original
            .split([' ', ',', '(', ')', '{', '}', '\n'])
            .filter(|word| class(word).is_some()),
    );

    let mut random = fastrand::Rng::with_seed(1);
    let mut imported = 0;
    for _ in 0..VARIANTS {
        let old = *random.choice(&words).unwrap();
        let alike = Vec::from_iter(words.iter().filter(|word| class(word) == class(old)));
        let new = random.choice(alike).unwrap();
        let start = old.as_ptr().addr() - original.as_ptr().addr();
        let mut variant = original.clone();
        variant.replace_range(start..start + old.len(), new);
        match import(&variant) {
            Ok(module) => {
                imported += 1;
                let exported = pipe(&mut Command::new(TRANSLATE), &module);
                exported.unwrap_or_else(|failure| panic!("{failure}\n{variant}"));
            }
            Err(failure) => assert_has(&failure, &["exit status: 1", "error: "]),
        }
    }
    assert!(
        imported > VARIANTS / 4,
        "only {imported} variants reached the importer"
    );
}

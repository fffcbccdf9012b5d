//! Source text as the key of a table.

use std::hash::{Hash, Hasher};

/// Bytes that are compared in line. Most are a few words long, and for those a call of `memcmp`
/// costs more than the rest of a look-up.
#[derive(Clone, Copy, Eq)]
pub(crate) struct Spelling<'a>(pub &'a [u8]);

impl Spelling<'_> {
    /// Whether `text` starts with this.
    #[inline]
    pub fn starts(self, text: &[u8]) -> bool {
        text.get(..self.0.len())
            .is_some_and(|start| self == Spelling(start))
    }
}

impl PartialEq for Spelling<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        /// Compares the two ends, which overlap unless they are exactly the halves.
        #[inline]
        fn same_ends<const SIZE: usize>(left: &[u8], right: &[u8]) -> bool {
            (left.first_chunk::<SIZE>() == right.first_chunk())
                & (left.last_chunk::<SIZE>() == right.last_chunk())
        }
        let left = self.0;
        let right = other.0;
        left.len() == right.len()
            && match left.len() {
                0 => true,
                2..4 => same_ends::<2>(left, right),
                4..8 => same_ends::<4>(left, right),
                8..=16 => same_ends::<8>(left, right),
                17..=32 => same_ends::<16>(left, right),
                _ => left == right,
            }
    }
}

impl Hash for Spelling<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.0);
    }
}

#[test]
fn any_one_byte_tells_spellings_apart() {
    for length in 0..40 {
        let text = vec![b'a'; length];
        assert!(Spelling(&text) == Spelling(&text.clone()));
        for place in 0..length {
            let mut other = text.clone();
            other[place] = b'b';
            assert!(Spelling(&text) != Spelling(&other));
            assert!(Spelling(&text) != Spelling(&text[..place]));
        }
    }
}

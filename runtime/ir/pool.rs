//! Lists that share one allocation, so that an op needs none of its own.

use std::ops::Range;

/// A list in a [`Pool`].
#[derive(Clone, Copy, Default)]
pub(crate) struct List {
    pub start: u32,
    pub len: u32,
}

impl List {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// Lists laid end to end. One that is replaced is left behind, not reused.
pub(crate) struct Pool<T>(pub Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Pool<T> {
    #[inline]
    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> List {
        let start = self.0.len();
        self.0.extend(items);
        let end = u32::try_from(self.0.len()).expect("too many entities for a 32-bit handle");
        List {
            start: start as u32,
            len: end - start as u32,
        }
    }

    /// Appends to `list`, first moving it to the end of the pool if it is not there.
    pub fn push(&mut self, list: &mut List, item: T) {
        if list.range().end != self.0.len() {
            let start = self.add([]).start;
            self.0.extend_from_within(list.range());
            list.start = start;
        }
        list.len += self.add([item]).len;
    }

    #[inline]
    pub fn get(&self, list: List) -> &[T] {
        &self.0[list.range()]
    }
}

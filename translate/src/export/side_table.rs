//! A map from small, dense numbers.

/// Entries by the index of an interned attribute. It grows, since translating interns more.
pub(super) struct SideTable<T>(Vec<Option<T>>);

impl<T> Default for SideTable<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> SideTable<T> {
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        *self.0.get(index)?
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(entry) = self.0.get_mut(index) {
            *entry = None;
        }
    }

    pub fn set(&mut self, index: usize, value: T) {
        if index >= self.0.len() {
            self.0.resize(index + 1, None);
        }
        self.0[index] = Some(value);
    }
}

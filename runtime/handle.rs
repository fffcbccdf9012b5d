//! The 32-bit handles by which the IR refers to its parts.

/// Declares a typed index. It is stored plus one, so that an `Option` of it is 32 bits too.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(std::num::NonZeroU32);

        impl $name {
            #[inline]
            pub(crate) const fn new(index: usize) -> Self {
                assert!(index < u32::MAX as usize, "too many entities for a 32-bit handle");
                Self(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }

            /// A small, dense number, for use as the key of a side table.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(formatter, "{}({})", stringify!($name), self.index())
            }
        }
    };
}

pub(crate) use handle;

//! Typed positions of an op's fields. Generated code has one constant of these types per field.

use std::marker::PhantomData;

use crate::Attribute;

/// A position among an op's fields of one kind.
#[doc(hidden)]
pub trait SlotIndex: Copy {
    /// The slot at `index`.
    fn at(index: u8) -> Self;
}

macro_rules! groups {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub u8);

        impl $name {
            /// The group at `index`.
            pub const fn new(index: u8) -> Self {
                Self(index)
            }

            #[inline]
            pub(crate) fn index(self) -> usize {
                self.0.into()
            }
        }

        impl SlotIndex for $name {
            #[inline]
            fn at(index: u8) -> Self {
                Self(index)
            }
        }
    )*};
}

groups! {
    /// The position of an operand group.
    Operands
    /// The position of a result group.
    Results
    /// The position of a region group.
    Regions
    /// The position of a successor group.
    Successors
}

/// The position of an attribute or parameter whose values are `T`.
#[derive(Clone, Copy, Debug)]
pub struct Slot<T>(u8, PhantomData<T>);

impl<T> Slot<T> {
    /// The slot at `index`.
    pub const fn new(index: u8) -> Self {
        Self(index, PhantomData)
    }

    /// The position in [`OpInfo::attributes`](super::OpInfo::attributes) or among the parameters.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The same slot, read as a plain attribute.
    pub const fn untyped(self) -> Slot<Attribute> {
        Slot::new(self.0)
    }
}

impl<T: Copy> SlotIndex for Slot<T> {
    #[inline]
    fn at(index: u8) -> Self {
        Self::new(index)
    }
}

/// A group whose members have types: what `type(...)` takes in a spec.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Operands.
    Operands(Operands),
    /// Results.
    Results(Results),
}

impl From<Operands> for Group {
    #[inline]
    fn from(group: Operands) -> Self {
        Self::Operands(group)
    }
}

impl From<Results> for Group {
    #[inline]
    fn from(group: Results) -> Self {
        Self::Results(group)
    }
}

/// A field that a `Fields` fact names, by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// An operand group, for [`Operands`].
    Operand(u8),
    /// A result group, for [`Results`].
    Result(u8),
    /// An attribute, for [`Slot`].
    Attribute(u8),
}

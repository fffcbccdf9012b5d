//! LLVM's objects, with only those methods that cannot go wrong.

use std::fmt;

use opforge::{Integer, Result};

use crate::llvm;

/// An instruction's result, an argument or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value<'a>(pub(super) llvm::Value<'a>);

impl<'a> Value<'a> {
    /// The value's type.
    pub fn ty(self) -> Type<'a> {
        Type(self.0.ty())
    }
}

pub(super) fn unwrapped<'a>(values: &[Value<'a>]) -> Vec<llvm::Value<'a>> {
    values.iter().map(|value| value.0).collect()
}

/// A type that values can have. It is shown as LLVM spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type<'a>(pub(super) llvm::Type<'a>);

impl<'a> Type<'a> {
    /// For a vector, its number of lanes and whether that scales.
    pub fn lanes(self) -> Option<(u32, bool)> {
        self.0.lanes()
    }

    /// The value with every bit clear.
    pub fn zero(self) -> Result<Value<'a>> {
        self.0.zero().map(Value)
    }

    /// `poison`.
    pub fn poison(self) -> Value<'a> {
        Value(self.0.poison())
    }

    /// An integer, wrapped to the width of this type.
    pub fn integer_constant(self, value: impl Into<Integer>) -> Result<Value<'a>> {
        self.0.integer_constant(&value.into()).map(Value)
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A basic block of the function that is being built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block<'a> {
    pub(super) inner: llvm::BasicBlock<'a>,
    /// Whether the builder may add to it. Any other block is filled by the translator.
    pub(super) is_open: bool,
}

impl<'a> Block<'a> {
    pub(super) fn open(inner: llvm::BasicBlock<'a>) -> Self {
        Self {
            inner,
            is_open: true,
        }
    }

    pub(super) fn closed(inner: llvm::BasicBlock<'a>) -> Self {
        Self {
            inner,
            is_open: false,
        }
    }
}

/// A `load` that has been built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load<'a>(pub(super) llvm::Instruction<'a>);

impl<'a> Load<'a> {
    /// What it reads.
    pub fn value(self) -> Value<'a> {
        Value(self.0.value())
    }

    /// Makes it `volatile`.
    #[must_use]
    pub fn volatile(self) -> Self {
        self.0.add_volatile(true);
        self
    }
}

/// An instruction that ends a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminator<'a>(pub(super) llvm::Instruction<'a>);

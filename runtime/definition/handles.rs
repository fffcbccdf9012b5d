//! What the typed handles of generated code have in common.

use super::{Fact, FamilyInfo, Field, Membership, SlotIndex};
use crate::{Context, Module, Op, Result, Verifier};

/// A typed view of some ops: one op's handle, a family's, or a dialect's dispatch enum.
pub trait OpView: Copy {
    /// Views `op`, if it is one of those.
    fn from_op(ir: &Module, op: Op) -> Option<Self>;
}

/// The hook behind `verify;` in an op or a family. It runs after every check in the spec passed.
pub trait Verify {
    /// Checks the op. An error without a place is reported at the op.
    fn verify(self, verifier: &mut Verifier) -> Result<()>;
}

/// The hook behind `verify;` in a type or attribute. It runs whenever one is read.
pub trait VerifyParameters {
    /// Checks the parameters.
    fn verify(self, context: &Context) -> Result<()>;
}

/// The hook behind `named hook` on a result.
pub trait NameResult {
    /// The name under which the result prints: an identifier, which may also hold `-`.
    fn name(self, ir: &Module) -> String;
}

/// An op seen through one of its families.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// The op.
    pub op: Op,
    membership: &'static Membership,
}

macro_rules! fact_readers {
    ($($reader:ident: $variant:ident -> $ty:ty;)*) => {$(
        /// The family's fact number `index`.
        #[inline]
        pub fn $reader(self, index: usize) -> $ty {
            match self.membership.2[index] {
                Fact::$variant(value) => value,
                other => unreachable!("the generator gave this fact another kind: {other:?}"),
            }
        }
    )*};
}

impl Member {
    /// Views `op` as a member of `family`, if it is one.
    #[inline]
    pub fn new(ir: &Module, op: Op, family: &'static FamilyInfo) -> Option<Self> {
        let membership = op
            .info(ir)
            .families
            .iter()
            .find(|membership| std::ptr::eq(membership.0, family))?;
        Some(Self { op, membership })
    }

    /// Where the op keeps the family's field number `field`.
    #[inline]
    pub fn slot<S: SlotIndex>(self, field: usize) -> S {
        S::at(self.membership.1[field])
    }

    fact_readers! {
        string_fact: String -> &'static str;
        int_fact: Int -> i64;
        bool_fact: Bool -> bool;
        fields_fact: Fields -> &'static [Field];
    }
}

/// Includes the Rust that `build.rs` generated for the dialect `$name`.
#[macro_export]
macro_rules! include_dialect {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

/// Makes `$handle(Op)` the view of the op that `$info` describes.
#[doc(hidden)]
#[macro_export]
macro_rules! op_handle {
    ($handle:ident, $info:ident) => {
        impl $crate::OpView for $handle {
            #[inline]
            fn from_op(ir: &$crate::Module, op: $crate::Op) -> ::core::option::Option<Self> {
                ::core::ptr::eq(op.info(ir), &$info).then_some(Self(op))
            }
        }

        impl ::core::ops::Deref for $handle {
            type Target = $crate::Op;

            #[inline]
            fn deref(&self) -> &$crate::Op {
                &self.0
            }
        }
    };
}

/// Makes `$handle(Member)` the view of the members of the family `$info`.
#[doc(hidden)]
#[macro_export]
macro_rules! family_handle {
    ($handle:ident, $info:ident) => {
        impl $crate::OpView for $handle {
            #[inline]
            fn from_op(ir: &$crate::Module, op: $crate::Op) -> ::core::option::Option<Self> {
                $crate::definition::Member::new(ir, op, &$info).map(Self)
            }
        }

        impl ::core::ops::Deref for $handle {
            type Target = $crate::Op;

            #[inline]
            fn deref(&self) -> &$crate::Op {
                &self.0.op
            }
        }
    };
}

/// Lets a dialect's enum of ops stand for the op in whichever variant it is.
#[doc(hidden)]
#[macro_export]
macro_rules! dispatch_enum {
    ($name:ident: $($variant:ident),*) => {
        impl ::core::ops::Deref for $name {
            type Target = $crate::Op;

            #[inline]
            fn deref(&self) -> &$crate::Op {
                match self {
                    $(Self::$variant(op) => op,)*
                }
            }
        }
    };
}

/// Makes `$handle($inner)` the view of the type or attribute that `$info` describes.
#[doc(hidden)]
#[macro_export]
macro_rules! definition_handle {
    ($handle:ident, $inner:ty, $info:ident) => {
        impl $crate::AttributeValue for $handle {
            #[inline]
            fn from_attribute(
                context: &$crate::Context,
                attribute: $crate::Attribute,
            ) -> ::core::option::Option<Self> {
                ::core::ptr::eq(attribute.defined(context)?.info(), &$info)
                    .then(|| Self::from_checked(context, attribute))
            }

            #[inline]
            fn to_attribute(self, context: &$crate::Context) -> $crate::Attribute {
                $crate::AttributeValue::to_attribute(self.0, context)
            }

            #[inline]
            fn from_checked(context: &$crate::Context, attribute: $crate::Attribute) -> Self {
                Self($crate::AttributeValue::from_checked(context, attribute))
            }
        }

        impl $crate::Syntax for $handle {
            fn starts(parser: &mut $crate::Parser) -> bool {
                parser.at_instance(&$info)
            }

            fn parse(parser: &mut $crate::Parser) -> $crate::Result<Self> {
                let instance = parser.instance(&$info)?;
                Ok($crate::AttributeValue::from_checked(
                    $crate::Fields::context(parser),
                    instance,
                ))
            }

            fn print(self, printer: &mut $crate::Printer) {
                printer.instance($crate::AttributeValue::to_attribute(
                    self,
                    $crate::Fields::context(printer),
                ));
            }
        }

        impl ::core::ops::Deref for $handle {
            type Target = $inner;

            #[inline]
            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        impl ::core::convert::From<$handle> for $inner {
            fn from(handle: $handle) -> Self {
                handle.0
            }
        }
    };
}

//! Enums and bit flags: how their values are stored and spelt.

use super::{AttributeInfo, Constraint, DefinitionInfo, Slot};
use crate::{Attribute, AttributeKind, Context, Fields, Parser, Printer, Result, Type};

/// What a spec says about an enum or a set of flags.
#[derive(Debug)]
pub struct EnumInfo {
    /// The name in the spec.
    pub name: &'static str,
    /// The spelling and value of each case. Flags list them in the order in which they print:
    /// groups first, so that a group is preferred to its bits.
    pub cases: &'static [(&'static str, u64)],
    /// How several flags are joined; `None` for an enum.
    pub flags: Option<FlagStyle>,
    /// The attribute in which an op holds a value.
    pub storage: EnumStorage,
}

/// How a combination of flags is written.
#[derive(Debug)]
pub struct FlagStyle {
    /// What stands between two flags: `|` or a comma, with any spaces.
    pub separator: &'static str,
    /// Whether a combination that has no name of its own is written in quotes.
    pub quoted: bool,
}

/// The attribute that holds an enum's value.
#[derive(Debug)]
pub enum EnumStorage {
    /// An integer of this type.
    Integer(Type),
    /// A dialect's attribute, such as `#llvm.linkage<internal>`, whose one parameter is an `i64`.
    Wrapped(&'static DefinitionInfo),
}

/// A generated enum or set of flags.
pub trait Enumeration: Copy {
    /// Its description.
    const INFO: &'static EnumInfo;

    /// The value for a number, if there is one.
    fn from_bits(bits: u64) -> Option<Self>;

    /// The number that the spec gives the value.
    fn bits(self) -> u64;
}

impl DefinitionInfo {
    /// Describes the attribute `#name<value>`, in which the values of `E` are stored.
    #[doc(hidden)]
    pub const fn wrapping<E: Enumeration>(name: &'static str) -> Self {
        fn parse<E: Enumeration>(parser: &mut Parser) -> Result<()> {
            E::INFO.parse_between(parser, "<", ">")
        }
        fn print<E: Enumeration>(printer: &mut Printer) -> bool {
            E::INFO.print_between(printer, "<", ">")
        }
        const PARAMETERS: &[AttributeInfo] = &[AttributeInfo::required("value", &Constraint::Any)];
        Self {
            name,
            parameters: PARAMETERS,
            parsers: &[parse::<E>],
            print: print::<E>,
            ..Self::EMPTY
        }
    }
}

/// The one parameter of an attribute that wraps an enum.
const WRAPPED: Slot<i64> = Slot::new(0);

impl EnumInfo {
    /// Reads the body of the attribute that wraps a value.
    #[doc(hidden)]
    pub fn parse_between(&self, parser: &mut Parser, before: &str, after: &str) -> Result<()> {
        fn tokens(text: &str) -> impl Iterator<Item = &str> {
            let pieces = text.split_inclusive(|character: char| !character.is_alphanumeric());
            pieces.map(str::trim).filter(|token| !token.is_empty())
        }
        tokens(before).try_for_each(|token| parser.expect(token))?;
        let bits = parser.cases(self)?;
        parser.set(WRAPPED, bits as i64);
        tokens(after).try_for_each(|token| parser.expect(token))
    }

    /// Prints the body of the attribute that wraps a value, and says that it could.
    #[doc(hidden)]
    pub fn print_between(&self, printer: &mut Printer, before: &str, after: &str) -> bool {
        printer.text(before);
        printer.cases(self, printer.get(WRAPPED).unwrap_or_default() as u64);
        printer.text(after);
        true
    }

    /// Whether a number is a case, or a combination of flags.
    #[inline]
    pub fn contains(&self, bits: u64) -> bool {
        match self.flags {
            Some(_) => {
                self.cases
                    .iter()
                    .fold(bits, |rest, &(_, case)| rest & !case)
                    == 0
            }
            None => self.cases.iter().any(|&(_, case)| case == bits),
        }
    }

    /// The value of the case that is spelt `word`.
    #[inline]
    pub fn case(&self, word: &[u8]) -> Option<u64> {
        self.cases
            .iter()
            .find(|(spelling, _)| spelling.as_bytes() == word)
            .map(|&(_, bits)| bits)
    }

    /// The cases that spell a value: one for an enum, the fewest for flags.
    pub fn spellings(&self, bits: u64) -> impl Iterator<Item = &'static str> {
        let exact = self.flags.is_none() || bits == 0;
        let mut rest = Some(bits);
        self.cases.iter().filter_map(move |&(spelling, case)| {
            let left = rest?;
            let taken = if exact {
                case == left
            } else {
                case != 0 && left & case == case
            };
            taken.then(|| {
                rest = Some(left & !case).filter(|&left| left != 0);
                spelling
            })
        })
    }

    /// The text of a value, without quotes.
    pub fn text(&self, bits: u64) -> String {
        let separator = self.flags.as_ref().map_or("", |style| style.separator);
        self.spellings(bits).collect::<Vec<_>>().join(separator)
    }

    /// The number in `attribute`, if it is stored as this enum's values are.
    #[inline]
    pub fn read(&self, context: &Context, attribute: Attribute) -> Option<u64> {
        let (stored, ty) = match self.storage {
            EnumStorage::Integer(ty) => (attribute, ty),
            EnumStorage::Wrapped(info) => {
                let defined = attribute
                    .defined(context)
                    .filter(|defined| std::ptr::eq(defined.info(), info))?;
                (defined.parameters()[0]?, Type::I64)
            }
        };
        match stored.kind(context) {
            AttributeKind::Integer(found, value) if *found == ty => {
                let bits = value.to_i64()? as u64;
                Some(if ty == Type::I32 {
                    bits & u64::from(u32::MAX)
                } else {
                    bits
                })
            }
            _ => None,
        }
    }

    /// The value inside an attribute that holds only this enum, as `#llvm.overflow<nsw>` does, or
    /// else the attribute itself. Other tools write that form where MLIR writes a number.
    pub(crate) fn unwrapped(&self, context: &Context, attribute: Attribute) -> Attribute {
        if let Some(defined) = attribute.defined(context)
            && let ([parameter], &[Some(value)]) = (defined.info().parameters, defined.parameters())
            && matches!(parameter.constraint, Constraint::Enum(inner) if inner.name == self.name)
        {
            return value;
        }
        attribute
    }

    /// Stores a number.
    #[inline]
    pub fn write(&self, context: &Context, bits: u64) -> Attribute {
        match self.storage {
            EnumStorage::Integer(ty) => Attribute::integer(context, ty, bits),
            EnumStorage::Wrapped(info) => info.instantiate(
                context,
                &[Some(Attribute::integer(context, Type::I64, bits))],
            ),
        }
    }
}

/// Lets the [`Enumeration`] `$name` be stored, read and printed.
#[doc(hidden)]
#[macro_export]
macro_rules! enum_value {
    ($name:ident) => {
        impl $crate::AttributeValue for $name {
            #[inline]
            fn from_attribute(
                context: &$crate::Context,
                attribute: $crate::Attribute,
            ) -> ::core::option::Option<Self> {
                <Self as $crate::Enumeration>::from_bits(
                    <Self as $crate::Enumeration>::INFO.read(context, attribute)?,
                )
            }

            #[inline]
            fn to_attribute(self, context: &$crate::Context) -> $crate::Attribute {
                <Self as $crate::Enumeration>::INFO.write(context, $crate::Enumeration::bits(self))
            }
        }

        impl $crate::Syntax for $name {
            #[inline]
            fn starts(parser: &mut $crate::Parser) -> bool {
                parser.at_case(<Self as $crate::Enumeration>::INFO)
            }

            fn parse(parser: &mut $crate::Parser) -> $crate::Result<Self> {
                let bits = parser.cases(<Self as $crate::Enumeration>::INFO)?;
                Ok(<Self as $crate::Enumeration>::from_bits(bits)
                    .expect("only declared cases are read"))
            }

            fn print(self, printer: &mut $crate::Printer) {
                printer.cases(
                    <Self as $crate::Enumeration>::INFO,
                    $crate::Enumeration::bits(self),
                );
            }
        }

        impl ::core::fmt::Display for $name {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.write_str(
                    &<Self as $crate::Enumeration>::INFO.text($crate::Enumeration::bits(*self)),
                )
            }
        }
    };
}

/// Makes the enum `$name` the one that `$info` describes.
#[doc(hidden)]
#[macro_export]
macro_rules! cases_value {
    ($name:ident, $info:ident: $($case:ident),*) => {
        $crate::enum_value!($name);

        impl $crate::Enumeration for $name {
            const INFO: &'static $crate::definition::EnumInfo = &$info;

            fn from_bits(bits: u64) -> ::core::option::Option<Self> {
                $(if bits == Self::$case as u64 {
                    return ::core::option::Option::Some(Self::$case);
                })*
                ::core::option::Option::None
            }

            #[inline]
            fn bits(self) -> u64 {
                self as u64
            }
        }
    };
}

/// Makes `$name(u64)` the set of flags that `$info` describes.
#[doc(hidden)]
#[macro_export]
macro_rules! flags_value {
    ($name:ident, $info:ident) => {
        $crate::enum_value!($name);

        impl $name {
            /// Whether every flag of `other` is set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl $crate::Enumeration for $name {
            const INFO: &'static $crate::definition::EnumInfo = &$info;

            #[inline]
            fn from_bits(bits: u64) -> ::core::option::Option<Self> {
                $info.contains(bits).then_some(Self(bits))
            }

            #[inline]
            fn bits(self) -> u64 {
                self.0
            }
        }

        impl ::core::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
    };
}

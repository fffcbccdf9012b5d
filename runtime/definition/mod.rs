//! The tables in which generated code describes a dialect, and the traits that it implements.
//!
//! Hooks take the positions of fields, such as [`Slot`] and [`Operands`]. Code that treats all ops
//! alike reads the tables, starting from [`DialectInfo`]. Only generated code makes them.

pub(crate) mod accessors;
mod constraint;
mod debug;
mod enumeration;
mod fields;
mod handles;
mod slot;

pub use constraint::Constraint;
pub use enumeration::{EnumInfo, EnumStorage, Enumeration, FlagStyle};
pub use fields::{Fields, Parameters};
pub use handles::{Member, NameResult, OpView, Verify, VerifyParameters};
pub use slot::{Field, Group, Operands, Regions, Results, Slot, SlotIndex, Successors};

use std::ops::Range;

use crate::{Attribute, Context, Module, Name, Op, Parser, Printer, Result, Verifier};

/// Reads one assembly format.
#[doc(hidden)]
pub type ParseFn = fn(&mut Parser) -> Result<()>;

/// Prints with the first format that can express the op or attribute, and says if there was one.
#[doc(hidden)]
pub type PrintFn = fn(&mut Printer) -> bool;

/// Checks a discardable attribute that is named after a dialect, on whichever op carries it.
#[doc(hidden)]
pub type VerifyAttributeFn = fn(&mut Verifier, Name, Attribute) -> Result<()>;

/// Everything that one dialect declares.
#[derive(Debug)]
pub struct DialectInfo {
    /// The prefix of its names.
    pub name: &'static str,
    /// Its ops.
    pub ops: &'static [&'static OpInfo],
    /// Its types.
    pub types: &'static [&'static DefinitionInfo],
    /// Its attributes.
    pub attributes: &'static [&'static DefinitionInfo],
    /// The hook behind `verify attributes`.
    #[doc(hidden)]
    pub verify_attribute: Option<VerifyAttributeFn>,
    /// Whether ops that it does not declare are read as unregistered ones.
    pub accepts_unknown_ops: bool,
}

impl DialectInfo {
    /// Where an op stands in [`Self::ops`], if it is of this dialect.
    #[doc(hidden)]
    #[inline]
    pub fn position_of(&self, op: &OpInfo) -> Option<usize> {
        let index = usize::from(op.index);
        std::ptr::eq(*self.ops.get(index)?, op).then_some(index)
    }
}

/// What a spec says about an op.
pub struct OpInfo {
    /// The full name, such as `llvm.add`.
    pub name: &'static str,
    /// The traits that the runtime acts on.
    pub traits: &'static [Trait],
    /// The operand groups, in order.
    pub operands: &'static [ValueInfo],
    /// The result groups, in order. At most one is not [`Arity::Single`].
    pub results: &'static [ValueInfo],
    /// The attribute slots, sorted by name.
    pub attributes: &'static [AttributeInfo],
    /// The region groups, in order. At most one is not [`Arity::Single`].
    pub regions: &'static [ValueInfo],
    /// The successor groups, in order. At most one is not [`Arity::Single`].
    pub successors: &'static [ValueInfo],
    /// The families and declared traits that the op belongs to.
    pub families: &'static [Membership],
    /// The ops that may hold this one directly; empty if any may.
    pub parents: &'static [&'static str],
    /// The dialect whose prefix ops in this one's regions may omit.
    pub default_dialect: &'static str,
    /// The names of the first results, which otherwise print as a number. The last name also
    /// covers any results after it.
    #[doc(hidden)]
    pub result_names: &'static [fn(&Module, Op) -> String],
    /// A parser for each format. With none, the op has only the generic form.
    #[doc(hidden)]
    pub parsers: &'static [ParseFn],
    /// The printer.
    #[doc(hidden)]
    pub print: PrintFn,
    /// The checks that the tables do not state.
    #[doc(hidden)]
    pub verify: fn(&mut Verifier) -> Result<()>,
    /// The position in [`DialectInfo::ops`].
    #[doc(hidden)]
    pub index: u16,
}

impl OpInfo {
    /// An op with no fields and no format, from which generated tables take what they omit.
    #[doc(hidden)]
    pub const EMPTY: Self = Self {
        name: "",
        traits: &[],
        operands: &[],
        results: &[],
        attributes: &[],
        regions: &[],
        successors: &[],
        families: &[],
        parents: &[],
        default_dialect: "",
        result_names: &[],
        parsers: &[],
        print: |_| false,
        verify: |_| Ok(()),
        index: 0,
    };

    /// Whether the op has a trait.
    #[inline]
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// Finds the slot of the attribute called `name`.
    #[inline]
    pub fn slot_of(&self, name: &[u8]) -> Option<usize> {
        self.attributes
            .iter()
            .position(|attribute| attribute.name.as_bytes() == name)
    }

    /// Whether the size of each operand group must be stored, because several can vary.
    #[inline]
    pub(crate) fn has_operand_segments(&self) -> bool {
        self.operands
            .iter()
            .filter(|group| group.arity != Arity::Single)
            .count()
            > 1
    }
}

impl std::fmt::Debug for OpInfo {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

/// Stands for every op of an unknown dialect. Its two slots hold the name and the properties.
pub(crate) static UNREGISTERED: OpInfo = OpInfo {
    attributes: &[
        AttributeInfo::optional("name", &Constraint::String),
        AttributeInfo::optional("properties", &Constraint::Any),
    ],
    ..OpInfo::EMPTY
};

/// A property of an op that the runtime acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// It has no side effects.
    Pure,
    /// It ends a block.
    Terminator,
    /// Its regions use no value from outside.
    IsolatedFromAbove,
    /// It defines the symbol in its `sym_name` attribute.
    Symbol,
    /// The symbols directly in its region have unique names, by which nested ops refer to them.
    SymbolTable,
    /// Each of its regions has at most one block.
    SingleBlock,
    /// The only block of a region needs no terminator.
    NoTerminator,
    /// The entry blocks of its regions have no arguments.
    NoRegionArguments,
    /// In its regions, a value may be used before it is defined.
    GraphRegions,
    /// Its symbol references resolve even inside an unknown op, which might be a symbol table.
    RefersPastUnknownOps,
}

/// How many values, regions or successors a group holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// One.
    Single,
    /// None or one: `?`.
    Optional,
    /// Any number: `*`.
    Variadic,
    /// Any number of lists: `**`. The attribute in this slot has the length of each.
    Nested(u8),
}

/// A group of operands, results, regions or successors.
#[derive(Debug)]
pub struct ValueInfo {
    /// The name in the spec.
    pub name: &'static str,
    /// How many it holds.
    pub arity: Arity,
    /// What the type of each operand or result must satisfy.
    pub constraint: &'static Constraint,
    /// For successors, the operand group that is passed to their block arguments.
    pub passes: Option<Operands>,
}

impl ValueInfo {
    /// Describes operands or results.
    #[doc(hidden)]
    pub const fn new(name: &'static str, arity: Arity, constraint: &'static Constraint) -> Self {
        Self {
            name,
            arity,
            constraint,
            passes: None,
        }
    }

    /// Describes one operand or result.
    #[doc(hidden)]
    pub const fn single(name: &'static str, constraint: &'static Constraint) -> Self {
        Self::new(name, Arity::Single, constraint)
    }

    /// Describes regions or successors.
    #[doc(hidden)]
    pub const fn blocks(name: &'static str, arity: Arity, passes: Option<Operands>) -> Self {
        Self {
            passes,
            ..Self::new(name, arity, &Constraint::Any)
        }
    }

    /// Where group `index` lies among `total` items, if at most one of `groups` varies in size.
    #[inline]
    pub(crate) fn range(groups: &[Self], total: usize, index: usize) -> Range<usize> {
        match groups.iter().position(|group| group.arity != Arity::Single) {
            Some(varying) if varying <= index => {
                let end = total + index + 1 - groups.len();
                if varying == index {
                    index..end
                } else {
                    end - 1..end
                }
            }
            _ => index..index + 1,
        }
    }
}

/// An attribute of an op, or a parameter of a type or attribute.
#[derive(Debug)]
pub struct AttributeInfo {
    /// The name in the spec and in the generic form.
    pub name: &'static str,
    /// What the value must satisfy.
    pub constraint: &'static Constraint,
    /// Whether the op logically has it, so that the generic form prints a default.
    pub required: bool,
    /// The value that an empty slot stands for.
    pub default: Option<fn(&Context) -> Attribute>,
    /// Whether `attr-dict` prints it even when it has its default value.
    pub shown: bool,
}

impl AttributeInfo {
    /// Describes an attribute that must be given, unless it has a default.
    #[doc(hidden)]
    pub const fn required(name: &'static str, constraint: &'static Constraint) -> Self {
        Self {
            name,
            constraint,
            required: true,
            default: None,
            shown: false,
        }
    }

    /// Describes an attribute that may be absent.
    #[doc(hidden)]
    pub const fn optional(name: &'static str, constraint: &'static Constraint) -> Self {
        Self {
            required: false,
            ..Self::required(name, constraint)
        }
    }

    /// Gives the attribute a default.
    #[doc(hidden)]
    pub const fn or(self, default: fn(&Context) -> Attribute) -> Self {
        Self {
            default: Some(default),
            ..self
        }
    }

    /// Sets [`Self::shown`].
    #[doc(hidden)]
    pub const fn shown(self) -> Self {
        Self {
            shown: true,
            ..self
        }
    }

    /// Checks a value of this attribute of the op, type or attribute called `owner`.
    #[inline]
    pub(crate) fn check(&self, context: &Context, owner: &str, value: Attribute) -> Result<()> {
        if !self.constraint.accepts(context, value) {
            crate::bail!(
                "'{}' of '{owner}' must be {}, but is {}",
                self.name,
                self.constraint,
                value.display(context)
            );
        }
        Ok(())
    }

    /// Whether a parameter is a `List`: an array that is empty unless it is given.
    pub(crate) fn is_list(&self) -> bool {
        matches!(self.constraint, Constraint::Array(_)) && self.default.is_some()
    }

    #[inline]
    pub(crate) fn is_default(&self, context: &Context, value: Attribute) -> bool {
        self.default
            .is_some_and(|default| default(context) == value)
    }

    /// What a slot that holds `stored` stands for.
    #[inline]
    pub(crate) fn value(&self, context: &Context, stored: Option<Attribute>) -> Option<Attribute> {
        stored.or_else(|| self.default.map(|default| default(context)))
    }
}

/// What a spec says about a type or an attribute.
pub struct DefinitionInfo {
    /// The full name without its sigil, such as `llvm.ptr`.
    pub name: &'static str,
    /// Whether it is a type.
    pub is_type: bool,
    /// The parameters, in the spec's order.
    pub parameters: &'static [AttributeInfo],
    /// The slot of the parameter that, when present, alone identifies an instance.
    pub identity: Option<usize>,
    /// The stem of the aliases under which instances print.
    pub alias: Option<&'static str>,
    /// The instances that `bare(...)` prints without their dialect's prefix.
    #[doc(hidden)]
    pub bare_if: &'static Constraint,
    /// A parser for each format.
    #[doc(hidden)]
    pub parsers: &'static [ParseFn],
    /// The printer.
    #[doc(hidden)]
    pub print: PrintFn,
    /// The checks that the tables do not state.
    #[doc(hidden)]
    pub verify: fn(&Parameters) -> Result<()>,
}

impl DefinitionInfo {
    /// An attribute with no parameters, from which generated tables take what they omit.
    #[doc(hidden)]
    pub const EMPTY: Self = Self {
        name: "",
        is_type: false,
        parameters: &[],
        identity: None,
        alias: None,
        bare_if: &Constraint::Any,
        parsers: &[],
        print: |_| true,
        verify: |_| Ok(()),
    };

    /// The name as it is written, such as `!llvm.ptr`.
    pub fn spelling(&self) -> String {
        format!("{}{}", if self.is_type { '!' } else { '#' }, self.name)
    }

    /// The dialect and the name within it.
    pub fn split_name(&self) -> (&'static str, &'static str) {
        self.name.split_once('.').unwrap_or(("", self.name))
    }
}

impl std::fmt::Debug for DefinitionInfo {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.spelling())
    }
}

/// The identity of a family or declared trait.
#[derive(Debug)]
pub struct FamilyInfo {
    /// The name in the spec.
    pub name: &'static str,
}

impl FamilyInfo {
    /// Describes the family called `name`.
    #[doc(hidden)]
    pub const fn new(name: &'static str) -> Self {
        Self { name }
    }
}

/// How one op belongs to one family.
#[derive(Debug)]
pub struct Membership(
    /// The family.
    pub &'static FamilyInfo,
    /// For each of the family's fields, its slot in the op.
    pub &'static [u8],
    /// The op's value for each of the family's facts.
    pub &'static [Fact],
);

/// A constant that a spec states about an op, for hand-written code to read.
#[derive(Clone, Copy, Debug)]
pub enum Fact {
    /// A `String` fact.
    String(&'static str),
    /// An `Int` fact.
    Int(i64),
    /// A `Bool` fact.
    Bool(bool),
    /// A `Fields` fact.
    Fields(&'static [Field]),
}

//! MLIR's text format. [`Parser`] and [`Printer`] are what generated formats and `custom<>`
//! hooks are written against.

mod read;
mod syntax;
mod write;

pub use read::{MAX_NESTING, Parser, parse};
pub use syntax::{StructEntry, Syntax};
pub use write::{PrintOptions, Printer, print, print_to_string};

pub(crate) use read::parse_in_any_context;
pub(crate) use write::excerpt;

use smallvec::SmallVec;

use crate::definition::{Group, Operands, Results};
use crate::{ArrayOf, Context, Dictionary, Type};

/// The generic form's name for the size of each operand group.
const SEGMENT_SIZES: &str = "operandSegmentSizes";

/// Whose types a `type(...)` or one side of a `functional-type(...)` stands for.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum TypeList {
    /// One group's.
    Group(Group),
    /// Every operand's.
    Operands,
    /// Every result's.
    Results,
}

impl From<Group> for TypeList {
    #[inline]
    fn from(group: Group) -> Self {
        Self::Group(group)
    }
}

impl From<Operands> for TypeList {
    #[inline]
    fn from(group: Operands) -> Self {
        Self::Group(group.into())
    }
}

impl From<Results> for TypeList {
    #[inline]
    fn from(group: Results) -> Self {
        Self::Group(group.into())
    }
}

/// The arguments or the results of a function or a call: types that may each have attributes.
#[derive(Clone, Debug, Default)]
pub struct AttributedTypes {
    /// The types.
    pub types: SmallVec<[Type; 8]>,
    /// A dictionary for each type, unless all would be empty.
    pub attributes: Option<ArrayOf<Dictionary>>,
}

impl AttributedTypes {
    /// Collects types that have the given attributes.
    pub fn new(
        types: impl IntoIterator<Item = Type>,
        attributes: Option<ArrayOf<Dictionary>>,
    ) -> Self {
        Self {
            types: types.into_iter().collect(),
            attributes,
        }
    }

    fn attributes_of(&self, context: &Context, index: usize) -> Dictionary {
        self.attributes
            .and_then(|all| all.get(context, index))
            .unwrap_or(Dictionary::EMPTY)
    }
}

/// The signature of a function or a call, as it is written.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// The arguments.
    pub inputs: AttributedTypes,
    /// Whether `...` follows them.
    pub is_variadic: bool,
    /// The results.
    pub results: AttributedTypes,
}

const fn is_identifier_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

#[inline]
fn is_identifier_part(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte < 128 {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

fn is_identifier(text: &[u8]) -> bool {
    text.first()
        .is_some_and(|&first| is_identifier_start(first))
        && text.iter().all(|&byte| is_identifier_part(byte))
}

/// Whether what follows a dialect's name can be written `.name<...>` rather than `<name ...>`.
fn has_pretty_form(body: &[u8]) -> bool {
    let name = body
        .iter()
        .take_while(|&&byte| byte != b'$' && is_identifier_part(byte))
        .count();
    body.first().is_some_and(u8::is_ascii_alphabetic)
        && (name == body.len() || (body[name] == b'<' && body.ends_with(b">")))
}

//! Assembly formats.

use std::collections::BTreeSet;

use super::{FieldId, Inference, Link};
use crate::names::is_keyword;

#[derive(Debug)]
pub struct Format {
    pub elements: Vec<Element>,
    /// How the types that the format omits are worked out, in order.
    pub inference: Vec<Inference>,
    /// The `where` equations, which must hold for the format to print.
    pub equations: Vec<Inference>,
    /// What must hold of the optional fields for the format to print.
    pub clauses: Vec<Clause>,
    /// The fields of each [`Element::Each`], which must be equally long for the format to print.
    pub zipped: Vec<Vec<FieldId>>,
    /// The attributes that the format itself prints, and `attr-dict` therefore does not.
    pub printed_attributes: Vec<FieldId>,
}

/// Holds if one of these fields is present, for `true`, or absent, for `false`.
pub type Clause = Vec<(FieldId, bool)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    /// A keyword or punctuation.
    Literal(String),
    /// `` for no space, ` ` for one, or `\n`.
    Whitespace(Whitespace),
    /// Operands, regions or successors.
    Group(FieldId),
    Attribute(FieldId, Style),
    /// The types of these groups, one after another.
    Types(Vec<FieldId>),
    /// Every operand.
    Operands(Vec<FieldId>),
    FunctionalType(Vec<FieldId>, Vec<FieldId>),
    AttributeDictionary {
        with_keyword: bool,
    },
    /// All declared attributes, in the `<{...}>` of the generic form.
    Properties(Vec<FieldId>),
    /// `name = value` pairs in any order.
    Struct(Vec<FieldId>),
    Custom(Link, Vec<Argument>),
    Optional {
        then: Vec<Element>,
        otherwise: Vec<Element>,
        /// `then` prints if one of these is present.
        anchors: Vec<FieldId>,
        /// Whether its leading comma could also start what comes after it.
        looks_past_comma: bool,
    },
    /// Optional groups that each start with a keyword of their own, and are read in any order.
    AnyOrder(Vec<Element>),
    /// One item or more, with commas between them. An item is made of fixed text and members.
    Each(Vec<Element>),
    /// What one item of an [`Element::Each`] holds of a field.
    Member(FieldId, Part),
}

impl Element {
    /// The fields that the element prints, apart from those in a nested optional group.
    pub fn fields(&self) -> Vec<FieldId> {
        match self {
            Self::Group(id) | Self::Attribute(id, _) | Self::Member(id, _) => vec![*id],
            Self::Each(item) => {
                let fields: BTreeSet<_> = item.iter().flat_map(Self::fields).collect();
                fields.into_iter().collect()
            }
            Self::Types(ids) | Self::Operands(ids) | Self::Properties(ids) | Self::Struct(ids) => {
                ids.clone()
            }
            Self::FunctionalType(inputs, results) => [&inputs[..], results].concat(),
            Self::Custom(_, arguments) => arguments
                .iter()
                .filter(|argument| argument.binds)
                .map(|argument| argument.field)
                .collect(),
            Self::Literal(_)
            | Self::Whitespace(_)
            | Self::AttributeDictionary { .. }
            | Self::Optional { .. }
            | Self::AnyOrder(_) => Vec::new(),
        }
    }

    /// The first of `elements` that is more than white space, and those after it.
    pub fn split_first(elements: &[Self]) -> Option<(&Self, &[Self])> {
        let is_text = |element: &Self| !matches!(element, Self::Whitespace(_));
        elements[elements.iter().position(is_text)?..].split_first()
    }

    /// The keyword and the rest of an optional group that can be a clause of `any-order`.
    pub fn as_clause(&self) -> Option<(&str, &[Element])> {
        let Self::Optional {
            then, otherwise, ..
        } = self
        else {
            return None;
        };
        match (&then[..], &otherwise[..]) {
            ([Self::Literal(keyword), rest @ ..], []) if is_keyword(keyword) => {
                Some((keyword, rest))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whitespace {
    None,
    Space,
    Newline,
}

/// How a format writes an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The shortest form for its kind.
    Plain,
    Qualified,
    Quoted,
    Symbol,
    Bare,
    Integers,
}

/// What an [`Element::Member`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Operand,
    /// The type of an operand or result.
    Type,
    /// An element of an array, which is [`Style::Plain`] or [`Style::Qualified`].
    Element(Style),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Argument {
    pub field: FieldId,
    /// Whether the hook gets the group's types rather than its values.
    pub is_type: bool,
    /// Whether the hook reads and prints the field, rather than only looking at it.
    pub binds: bool,
}

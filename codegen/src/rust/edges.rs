//! How the text of an element starts and ends, which decides whether two may touch.

use crate::model::{
    Constraint, Element, EnumStorage, FieldId, FieldKind, Part, Record, Style, ValueType,
};
use crate::names::is_keyword;

/// What may stand at one end of some text. Each can run into more than the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    /// Punctuation, white space, or whatever a hook prints.
    Closed,
    Number,
    Word,
    /// At the end, the name of a declared type or attribute; at the start, the `<` of its body.
    Name,
}

impl Edge {
    /// Whether text that ends so and text that starts with `next` would be read as one token.
    pub fn runs_into(self, next: Self) -> bool {
        next != Self::Closed && next <= self
    }
}

/// The start and the end of an element's text.
pub fn edges(record: &Record, element: &Element) -> (Edge, Edge) {
    let constraint = |id: FieldId| &record.fields[id].constraint;
    match *element {
        Element::Literal(ref text) if is_keyword(text) => (Edge::Word, Edge::Word),
        // A dot continues both a word and a number.
        Element::Literal(ref text) if text == "..." => (Edge::Number, Edge::Closed),
        Element::Literal(ref text) if text == "<" => (Edge::Name, Edge::Closed),
        Element::Group(id) if record.fields[id].kind == FieldKind::Region => {
            (Edge::Closed, Edge::Closed)
        }
        Element::Group(_)
        | Element::Operands(_)
        | Element::Member(_, Part::Operand)
        | Element::FunctionalType(..) => (Edge::Closed, Edge::Word),
        Element::Types(ref ids) if let [id] = ids[..] => of_value(constraint(id), Style::Plain),
        Element::Member(id, Part::Type) => of_value(constraint(id), Style::Plain),
        Element::Types(_) | Element::Struct(_) => (Edge::Word, Edge::Word),
        Element::Attribute(id, style) => of_value(constraint(id), style),
        Element::Member(id, Part::Element(style)) => of_element(constraint(id), style),
        _ => (Edge::Closed, Edge::Closed),
    }
}

fn of_element(array: &Constraint, style: Style) -> (Edge, Edge) {
    array
        .element()
        .map_or((Edge::Word, Edge::Word), |element| of_value(element, style))
}

fn of_value(constraint: &Constraint, style: Style) -> (Edge, Edge) {
    if constraint.is_list() && style != Style::Qualified {
        return of_element(constraint, style);
    }
    match (style, constraint.value_type()) {
        (Style::Quoted | Style::Integers, _) => (Edge::Closed, Edge::Closed),
        (Style::Bare, _) => (Edge::Word, Edge::Word),
        (_, ValueType::Type(_) | ValueType::Attribute(_)) => (Edge::Closed, Edge::Name),
        (Style::Symbol, _) | (_, ValueType::Runtime("Symbol" | "SymbolPath")) => {
            (Edge::Closed, Edge::Word)
        }
        (_, ValueType::Array(_) | ValueType::Runtime("Name" | "Dictionary")) => {
            (Edge::Closed, Edge::Closed)
        }
        (Style::Plain, value_type) if value_type.is_dense_array() => (Edge::Closed, Edge::Closed),
        (Style::Plain, ValueType::Integer(_) | ValueType::Double) => (Edge::Number, Edge::Number),
        (Style::Qualified, ValueType::Enum(enumeration))
            if matches!(enumeration.storage, EnumStorage::Wrapped(_)) =>
        {
            (Edge::Closed, Edge::Closed)
        }
        _ => (Edge::Word, Edge::Word),
    }
}

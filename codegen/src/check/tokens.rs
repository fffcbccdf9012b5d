//! The tokens with which the text of a field can start, and those that make the parser read it.

use crate::model::{Builtin, Constraint, ConstraintKind, Enum, Style, ValueType};
use crate::names::{is_keyword, is_type_keyword};

/// A token of IR, or a class of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A keyword, punctuation, or a string with its quotes.
    Exact(String),
    Value,
    Block,
    Symbol,
    String,
    Number,
    Type,
    /// An attribute that starts with `#` or with a keyword of its own.
    Attribute,
    /// Any bare word.
    Word,
    /// The name of the next op, bare or in quotes.
    OpName,
    /// What a `custom<>` hook prints, of which the spec says nothing.
    Unknown,
}

const ATTRIBUTE_KEYWORDS: &[&str] = &[
    "true",
    "false",
    "unit",
    "dense",
    "dense_resource",
    "array",
    "loc",
    "distinct",
    "strided",
    "sparse",
    "affine_map",
    "affine_set",
];

impl Token {
    pub fn exact(text: &str) -> Self {
        Self::Exact(text.to_owned())
    }

    /// A piece of text that is both this token and `other`, if there is one.
    pub fn overlap<'t>(&'t self, other: &'t Self) -> Option<&'t str> {
        let narrower = [(self, other), (other, self)]
            .into_iter()
            .find(|(wide, narrow)| wide.includes(narrow));
        narrower.map(|(_, narrow)| narrow.example())
    }

    fn includes(&self, narrow: &Self) -> bool {
        match (self, narrow) {
            (Self::Unknown, _) => false,
            (Self::Word, Self::Type | Self::Attribute | Self::OpName) => true,
            (Self::Word, Self::Exact(text)) => is_keyword(text),
            (Self::OpName, Self::String) => true,
            (Self::String, Self::Exact(text)) => text.starts_with('"'),
            (Self::Number, Self::Exact(text)) => text == "-",
            (Self::Type, Self::Exact(text)) => is_type_keyword(text),
            (Self::Attribute, Self::Exact(text)) => ATTRIBUTE_KEYWORDS.contains(&&**text),
            _ => self == narrow,
        }
    }

    pub fn example(&self) -> &str {
        match self {
            Self::Exact(text) => text,
            Self::Value => "%0",
            Self::Block => "^bb1",
            Self::Symbol => "@name",
            Self::String => "\"text\"",
            Self::Number => "1",
            Self::Type => "i32",
            Self::Attribute => "unit",
            Self::Word => "name",
            Self::OpName => "next.op",
            Self::Unknown => "...",
        }
    }
}

/// What is known of the text of one operand, type, attribute or the like.
#[derive(Clone, Default)]
pub struct Item {
    /// What the printer can start it with.
    pub printed: Vec<Token>,
    /// What the parser takes for its start, where it has to decide.
    pub recognized: Vec<Token>,
    /// What the parser takes for more of it once it could have ended: a token, and maybe a second.
    pub extended_by: Vec<(Token, Option<Token>)>,
}

impl Item {
    pub fn starting_with(tokens: impl IntoIterator<Item = Token>) -> Self {
        let printed: Vec<_> = tokens.into_iter().collect();
        Self {
            recognized: printed.clone(),
            printed,
            extended_by: Vec::new(),
        }
    }

    /// Lets a comma and another such item follow.
    pub fn repeated(mut self) -> Self {
        let more = self.recognized.iter().cloned();
        self.extended_by
            .extend(more.map(|next| (Token::exact(","), Some(next))));
        self
    }

    pub fn of_type(constraint: &Constraint) -> Self {
        let mut item = Self::starting_with([Token::Type, Token::exact("(")]);
        if !may_accept(constraint, &|kind| is_builtin(kind, Builtin::FunctionType)) {
            item.printed.pop();
        }
        if may_accept(constraint, &|kind| matches!(kind, ConstraintKind::Type(_))) {
            item.extended_by.push((Token::exact("<"), None));
        }
        item
    }

    /// An attribute, or one element of a `List`.
    pub fn of_attribute(constraint: &Constraint, style: Style) -> Self {
        if let ConstraintKind::Builtin(Builtin::List, Some(element)) = &*constraint.kind
            && style != Style::Qualified
        {
            return Self::of_attribute(element, style).repeated();
        }
        let exact =
            |texts: &[&str]| Self::starting_with(texts.iter().map(|text| Token::exact(text)));
        match (style, constraint.value_type()) {
            (Style::Symbol, _) => Self::starting_with([Token::Symbol]),
            (Style::Integers, _) => Self {
                printed: vec![Token::exact("[")],
                extended_by: Vec::new(),
                ..Self::in_full(constraint)
            },
            (Style::Qualified, _) => Self::in_full(constraint),
            (_, ValueType::Enum(enumeration)) => Self::of_enum(&enumeration, style),
            (_, ValueType::Unit) => exact(&["unit"]),
            (_, ValueType::Bool) => exact(&["true", "false"]),
            (_, ValueType::Integer(_) | ValueType::Double) => Self::starting_with([Token::Number]),
            (_, ValueType::Type(_)) => Self::starting_with([Token::exact("<"), Token::Type]),
            (_, ValueType::Attribute(_)) => {
                Self::starting_with([Token::exact("<"), Token::Attribute])
            }
            (_, ValueType::Runtime("Type")) => Self::of_type(constraint),
            (_, ValueType::Runtime("Name")) => Self::starting_with([Token::String]),
            (_, ValueType::Runtime("Symbol" | "SymbolPath")) => {
                Self::starting_with([Token::Symbol])
            }
            (_, ValueType::Runtime("Dictionary")) => exact(&["{"]),
            (_, ValueType::Runtime("Location")) => Self::starting_with([Token::Attribute]),
            (_, ValueType::Array(_) | ValueType::Runtime("DenseI32Array" | "DenseI64Array")) => {
                exact(&["["])
            }
            (_, ValueType::Runtime(_)) => Self::in_full(constraint),
        }
    }

    /// An attribute as it is written in a dictionary.
    fn in_full(constraint: &Constraint) -> Self {
        let mut item = Self::starting_with(
            [Token::Number, Token::Attribute, Token::String]
                .into_iter()
                .chain([Token::Symbol, Token::Type])
                .chain(["[", "{", "("].map(Token::exact)),
        );
        if !may_accept(constraint, &|kind| is_builtin(kind, Builtin::Dictionary)) {
            item.printed.retain(|token| *token != Token::exact("{"));
        }
        // A string may have a type of its own.
        if may_accept(constraint, &|kind| is_builtin(kind, Builtin::String)) {
            item.extended_by.push((Token::exact(":"), None));
        }
        if may_accept(constraint, &|kind| {
            matches!(kind, ConstraintKind::Type(_) | ConstraintKind::Attribute(_))
        }) {
            item.extended_by.push((Token::exact("<"), None));
        }
        item
    }

    fn of_enum(enumeration: &Enum, style: Style) -> Self {
        let mut item = Self::default();
        for case in &enumeration.cases {
            let quoted = Token::Exact(format!("\"{}\"", case.spelling));
            let bare = is_keyword(&case.spelling).then(|| Token::exact(&case.spelling));
            let printed = bare.clone().filter(|_| style != Style::Quoted);
            item.printed.push(printed.unwrap_or_else(|| quoted.clone()));
            item.recognized.extend(bare.into_iter().chain([quoted]));
        }
        match enumeration.flags.as_ref().map(|flags| flags.0.trim()) {
            Some(",") => return item.repeated(),
            Some(separator) => item.extended_by.push((Token::exact(separator), None)),
            None => {}
        }
        item
    }
}

fn is_builtin(kind: &ConstraintKind, wanted: Builtin) -> bool {
    matches!(kind, ConstraintKind::Builtin(builtin, _) if *builtin == wanted)
}

/// Whether `constraint` may accept a value of a kind that `is_wanted` picks out.
fn may_accept(constraint: &Constraint, is_wanted: &dyn Fn(&ConstraintKind) -> bool) -> bool {
    let nested = |part| may_accept(part, is_wanted);
    match &*constraint.kind {
        ConstraintKind::AnyOf(parts) => parts.iter().any(nested),
        ConstraintKind::AllOf(parts) => parts.iter().all(nested),
        ConstraintKind::Described(_, inner) => nested(inner),
        // What a hook refuses is as unknown as what a `custom<>` prints.
        ConstraintKind::Hook(_) => false,
        ConstraintKind::Not(_) | ConstraintKind::Builtin(Builtin::Any | Builtin::AnyType, _) => {
            true
        }
        kind => is_wanted(kind),
    }
}

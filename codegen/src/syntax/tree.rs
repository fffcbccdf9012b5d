//! The syntax tree of an `.ops` file: what was written, with no name resolved.

use crate::diagnostics::Span;

/// A name or a string, with its place.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Item {
    pub docs: String,
    pub kind: ItemKind,
}

#[derive(Debug)]
pub enum ItemKind {
    Dialect(Word),
    ImportPath(Word),
    ImportDialect(Word),
    VerifyAttributes,
    AcceptUnknownOps,
    Enum(Enum),
    Constraint(ConstraintDefinition),
    Function(Function),
    Fragment(Word, Vec<Element>),
    Record(Record),
}

#[derive(Debug)]
pub struct Enum {
    pub name: Word,
    pub is_flags: bool,
    pub is_32_bits: bool,
    /// The mnemonic of the attribute that holds a value.
    pub wrapper: Option<Word>,
    /// What stands before and after the value in that attribute, if not angle brackets.
    pub between: Option<Vec<Word>>,
    pub separator: Option<Word>,
    pub quoted: bool,
    pub cases: Vec<Case>,
}

#[derive(Debug)]
pub struct Case {
    pub docs: String,
    pub name: Word,
    pub spelling: Option<Word>,
    pub is_group: bool,
    pub value: CaseValue,
}

#[derive(Debug)]
pub enum CaseValue {
    /// One more than the case before.
    Next,
    Number(Word),
    Bit(Word),
    Union(Vec<Word>),
}

#[derive(Debug)]
pub struct ConstraintDefinition {
    pub name: Word,
    pub generics: Vec<Word>,
    pub description: Option<Word>,
    /// Whether a hook narrows `body` further.
    pub is_hook: bool,
    pub body: Constraint,
}

#[derive(Debug)]
pub enum Constraint {
    Reference(Reference),
    AnyOf(Vec<Constraint>),
    AllOf(Vec<Constraint>),
    Not(Box<Constraint>),
}

impl Constraint {
    /// The place of the first name in the constraint.
    pub fn span(&self) -> Span {
        match self {
            Self::Reference(reference) => reference.name.span,
            Self::AnyOf(parts) | Self::AllOf(parts) => parts[0].span(),
            Self::Not(inner) => inner.span(),
        }
    }
}

/// `Name` or `Name<Arguments>`.
#[derive(Debug)]
pub struct Reference {
    pub name: Word,
    pub arguments: Vec<Constraint>,
}

#[derive(Debug)]
pub struct Function {
    pub name: Word,
    pub parameters: Vec<(Word, Constraint)>,
    pub result: Constraint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Op,
    Family { dispatch: bool },
    Type,
    Attribute,
}

/// Anything with fields: an op, a family or trait, a type or an attribute.
#[derive(Debug)]
pub struct Record {
    pub kind: RecordKind,
    pub name: Word,
    pub generics: Vec<Word>,
    pub rename: Option<Word>,
    pub parents: Vec<Reference>,
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub struct Member {
    pub docs: String,
    pub span: Span,
    pub kind: MemberKind,
}

#[derive(Debug)]
pub enum MemberKind {
    Field(Box<Field>),
    Format(Format),
    Require(Expression, Word),
    Verify,
    Fact {
        name: Word,
        kind: Option<Word>,
        value: Option<Expression>,
    },
    Parent(Vec<Word>),
    DefaultDialect(Word),
    Alias(Option<Word>),
    /// With the instances that are exempt.
    Qualified(Option<Constraint>),
}

#[derive(Debug)]
pub struct Field {
    /// `operand`, `result`, `attr`, `param`, `region` or `successor`.
    pub keyword: Word,
    pub name: Word,
    pub constraint: Option<Constraint>,
    /// `?`, `*` or `**`.
    pub arity: Option<Word>,
    /// The type of an operand or result, or the default of an attribute.
    pub value: Option<Expression>,
    pub sized_by: Option<Word>,
    /// `named "text"`, or without the text `named hook`.
    pub named: Option<Option<Word>>,
    pub refers_to: Option<RefersTo>,
    pub modifiers: Vec<Word>,
    /// The operands that a successor receives.
    pub passes: Option<Word>,
}

#[derive(Debug)]
pub struct RefersTo {
    /// Each op that may be named, and whether it must have a body.
    pub targets: Vec<(Word, bool)>,
    pub noun: Option<Word>,
}

#[derive(Debug)]
pub struct Format {
    pub elements: Vec<Element>,
    pub equations: Vec<(Word, Expression)>,
}

#[derive(Debug)]
pub struct Expression {
    pub span: Span,
    pub kind: ExpressionKind,
}

#[derive(Debug)]
pub enum ExpressionKind {
    Name(String),
    Integer(String),
    String(String),
    List(Vec<Word>),
    Call(Word, Vec<Expression>),
    Not(Box<Expression>),
    Any(Vec<Expression>),
    All(Vec<Expression>),
    Compare(Box<Expression>, String, Box<Expression>),
    Is(Box<Expression>, Constraint),
}

#[derive(Debug)]
pub struct Element {
    pub span: Span,
    pub is_anchor: bool,
    pub kind: ElementKind,
}

#[derive(Debug)]
pub enum ElementKind {
    Literal(String),
    Variable(String),
    /// `attr-dict`, `operands`, the name of a fragment, and so on.
    Word(String),
    Directive(Word, Vec<Element>),
    Custom(Word, Vec<Element>),
    Each(Vec<Element>),
    Optional(Vec<Element>, Vec<Element>),
}

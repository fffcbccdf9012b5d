//! The expressions of requirements, derived types and defaults.

use std::rc::Rc;

use super::{Constraint, Enum, FieldId, FixedType, Function, ValueType};

#[derive(Clone, Debug)]
pub enum Literal {
    Integer(i128),
    Bool(bool),
    String(String),
    /// A case, by its position.
    Case(Rc<Enum>, usize),
    EmptyArray,
    /// What a function with no parameters gives. Only a default can be this.
    Computed(Rc<Function>),
}

#[derive(Clone, Debug)]
pub enum Expression {
    Literal(Literal),
    Fixed(FixedType),
    /// The value of an attribute.
    Value(FieldId),
    /// The type of a single or optional operand or result.
    TypeOf(FieldId),
    /// The types of a group.
    TypesOf(FieldId),
    /// The type of a typed attribute.
    TypeOfValue(FieldId),
    Present(FieldId),
    /// The number of members of a group, of elements of an array, or of blocks of a region.
    Length(FieldId),
    SuccessorCount,
    Builtin(BuiltinFunction, Vec<Expression>),
    Call(Rc<Function>, Vec<Expression>),
    /// An integer or a dialect's type, widened to `i128` or to `Type`.
    Widen(ValueType, Box<Expression>),
    /// An `i128` as the argument of a function, whose type may be too small for it.
    Narrow(Box<Expression>),
    Not(Box<Expression>),
    Any(Vec<Expression>),
    All(Vec<Expression>),
    /// With whether a message can show the two sides.
    Compare(Box<Expression>, String, Box<Expression>, Shown),
    Is(Box<Expression>, Constraint),
}

/// How the sides of a comparison appear in a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Numbers,
    Types,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinFunction {
    Element,
    WithElement,
    Width,
    SameShape,
    Inputs,
    Outputs,
    Contains,
    Nonzero,
}

impl Expression {
    /// Visits the expression and all that is in it.
    pub fn walk(&self, visit: &mut impl FnMut(&Expression)) {
        visit(self);
        match self {
            Self::Builtin(_, parts)
            | Self::Call(_, parts)
            | Self::Any(parts)
            | Self::All(parts) => {
                for part in parts.iter() {
                    part.walk(visit);
                }
            }
            Self::Widen(_, inner) | Self::Narrow(inner) | Self::Not(inner) | Self::Is(inner, _) => {
                inner.walk(visit);
            }
            Self::Compare(left, _, right, _) => {
                for side in [left, right].iter() {
                    side.walk(visit);
                }
            }
            _ => {}
        }
    }

    /// Whether it gives a list of types rather than one.
    pub fn is_type_list(&self) -> bool {
        matches!(
            self,
            Self::TypesOf(_) | Self::Builtin(BuiltinFunction::Inputs | BuiltinFunction::Outputs, _)
        )
    }
}

/// Gives a group the types that an expression computes.
#[derive(Clone, Debug)]
pub struct Inference {
    pub field: FieldId,
    pub value: Expression,
}

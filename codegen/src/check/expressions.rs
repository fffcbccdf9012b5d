//! The expressions of `require`, of derived types and of defaults.

use super::Checker;
use super::constraints::{Generics, Position};
use crate::diagnostics::Span;
use crate::model::{Arity, Expression, Field, FieldId, FieldKind, Literal, Shown, ValueType};
use crate::syntax::tree::{self, ExpressionKind};

/// What an expression gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Any integer, computed as `i128`.
    Number,
    TypeList,
    Value(ValueType),
}

pub const BOOL: Kind = Kind::Value(ValueType::Bool);
pub const TYPE: Kind = Kind::Value(ValueType::TYPE);

impl Kind {
    fn describe(&self) -> String {
        match self {
            Self::Number => "an integer".to_owned(),
            Self::TypeList => "a list of types".to_owned(),
            Self::Value(value_type) => describe(value_type),
        }
    }
}

fn describe(value_type: &ValueType) -> String {
    match value_type {
        ValueType::Integer(_) => "an integer".to_owned(),
        ValueType::Bool => "a condition".to_owned(),
        ValueType::Double => "a float".to_owned(),
        ValueType::Unit => "a unit attribute".to_owned(),
        ValueType::Array(element) => match **element {
            ValueType::Integer(rust) => format!("an array of {rust}"),
            _ => format!("an array in which each is {}", describe(element)),
        },
        ValueType::Runtime("Type") => "a type".to_owned(),
        ValueType::Runtime("Name") => "a string".to_owned(),
        ValueType::Runtime(name) => format!("a value of kind `{name}`"),
        ValueType::Type(link) | ValueType::Attribute(link) => format!("a `{}`", link.name),
        ValueType::Enum(enumeration) => format!("a `{}`", enumeration.link.name),
    }
}

/// What the names in an expression can mean.
#[derive(Clone, Copy)]
pub struct Environment<'e, 'a> {
    pub fields: &'e [Field],
    pub generics: &'e Generics<'a>,
    /// Whether the expression runs on a whole op, rather than while one is being read or built.
    pub op_is_complete: bool,
}

pub type Typed = Option<(Expression, Kind)>;

impl<'a> Checker<'a> {
    pub(super) fn field_named(
        &mut self,
        fields: &[Field],
        name: &str,
        span: Span,
    ) -> Option<FieldId> {
        let found = fields.iter().position(|field| field.name == name);
        if found.is_none() {
            self.diagnostics
                .error(span, format!("there is no field `{name}`"))
                .suggest(name, fields.iter().map(|field| &field.name));
        }
        found
    }

    /// Checks an attribute's default: a constant, or a call of a function with no parameters.
    pub(super) fn default(
        &mut self,
        source: &'a tree::Expression,
        wanted: &ValueType,
    ) -> Option<Literal> {
        let ExpressionKind::Call(name, arguments) = &source.kind else {
            return self.literal(source, wanted);
        };
        let function = self.function_named(name, &[])?;
        if !arguments.is_empty() || !function.parameters.is_empty() || function.result != *wanted {
            let message = format!(
                "the function behind this default must take nothing, and give {}",
                describe(wanted)
            );
            self.diagnostics.error(source.span, message);
            return None;
        }
        Some(Literal::Computed(function))
    }

    /// Checks a constant of a given Rust type.
    pub(super) fn literal(
        &mut self,
        source: &tree::Expression,
        wanted: &ValueType,
    ) -> Option<Literal> {
        match (&source.kind, wanted) {
            (ExpressionKind::Integer(text), ValueType::Integer(rust)) => {
                let bits: u32 = rust[1..].parse().unwrap_or(64);
                let range = if rust.starts_with('u') {
                    0..=(1 << bits) - 1
                } else {
                    -(1 << (bits - 1))..=(1 << (bits - 1)) - 1
                };
                return Some(Literal::Integer(self.integer(text, source.span, range)));
            }
            (ExpressionKind::Name(name), ValueType::Bool) if name == "true" || name == "false" => {
                return Some(Literal::Bool(name == "true"));
            }
            (ExpressionKind::String(text), ValueType::Runtime("Name")) => {
                return Some(Literal::String(text.clone()));
            }
            (ExpressionKind::List(names), ValueType::Array(_)) if names.is_empty() => {
                return Some(Literal::EmptyArray);
            }
            (ExpressionKind::Name(name), ValueType::Enum(enumeration)) => {
                match enumeration.cases.iter().position(|case| case.name == *name) {
                    Some(case) => return Some(Literal::Case(enumeration.clone(), case)),
                    None => self
                        .diagnostics
                        .error(
                            source.span,
                            format!("`{}` has no case `{name}`", enumeration.link.name),
                        )
                        .suggest(name, enumeration.cases.iter().map(|case| &case.name)),
                }
            }
            _ => self
                .diagnostics
                .error(source.span, format!("expected {} here", describe(wanted))),
        };
        None
    }

    pub(super) fn condition(
        &mut self,
        source: &'a tree::Expression,
        environment: Environment<'_, 'a>,
    ) -> Option<Expression> {
        self.expression_of(source, &BOOL, environment)
    }

    /// Checks the expression that gives the type, or the types, of `field`.
    pub(super) fn type_expression(
        &mut self,
        source: &'a tree::Expression,
        field: &Field,
        environment: Environment<'_, 'a>,
    ) -> Option<Expression> {
        let (expression, kind) = self.expression(source, environment)?;
        let wanted = if kind == Kind::TypeList && field.arity == Arity::Variadic {
            &Kind::TypeList
        } else {
            &TYPE
        };
        self.expect(source.span, expression, &kind, wanted)
    }

    pub(super) fn expression_of(
        &mut self,
        source: &'a tree::Expression,
        wanted: &Kind,
        environment: Environment<'_, 'a>,
    ) -> Option<Expression> {
        match (&source.kind, wanted) {
            (ExpressionKind::Name(name), Kind::Value(wanted @ ValueType::Enum(_)))
                if environment
                    .fields
                    .iter()
                    .all(|field| field.name != *name || field.value_type() != *wanted) =>
            {
                self.literal(source, wanted).map(Expression::Literal)
            }
            (ExpressionKind::Integer(_) | ExpressionKind::String(_), Kind::Value(wanted)) => {
                self.literal(source, wanted).map(Expression::Literal)
            }
            _ => {
                let (expression, kind) = self.expression(source, environment)?;
                self.expect(source.span, expression, &kind, wanted)
            }
        }
    }

    fn expect(
        &mut self,
        span: Span,
        expression: Expression,
        found: &Kind,
        wanted: &Kind,
    ) -> Option<Expression> {
        match found {
            _ if found == wanted => Some(expression),
            Kind::Number if let Kind::Value(narrow @ ValueType::Integer(_)) = wanted => {
                Some(match expression {
                    Expression::Widen(own, inner) if own == *narrow => *inner,
                    wide => Expression::Narrow(Box::new(wide)),
                })
            }
            Kind::Value(narrow @ ValueType::Type(_)) if *wanted == TYPE => {
                Some(Expression::Widen(narrow.clone(), Box::new(expression)))
            }
            _ => {
                self.diagnostics.error(
                    span,
                    format!(
                        "expected {}, but this is {}",
                        wanted.describe(),
                        found.describe()
                    ),
                );
                None
            }
        }
    }

    pub(super) fn expression(
        &mut self,
        source: &'a tree::Expression,
        environment: Environment<'_, 'a>,
    ) -> Typed {
        let mut conditions = |parts: &'a [tree::Expression]| {
            let checked: Vec<_> = parts
                .iter()
                .map(|part| self.condition(part, environment))
                .collect();
            checked.into_iter().collect::<Option<Vec<_>>>()
        };
        Some(match &source.kind {
            ExpressionKind::Any(parts) => (Expression::Any(conditions(parts)?), BOOL),
            ExpressionKind::All(parts) => (Expression::All(conditions(parts)?), BOOL),
            ExpressionKind::Not(inner) => (
                Expression::Not(Box::new(self.condition(inner, environment)?)),
                BOOL,
            ),
            ExpressionKind::Integer(text) => {
                let value = self.integer(text, source.span, i64::MIN.into()..=u64::MAX.into());
                (Expression::Literal(Literal::Integer(value)), Kind::Number)
            }
            ExpressionKind::Name(name) => return self.name(name, source.span, environment),
            ExpressionKind::Call(name, arguments) => {
                return self.call(name, arguments, environment);
            }
            ExpressionKind::Compare(left, operator, right) => {
                let (left, kind) = self.expression(left, environment)?;
                let right = self.expression_of(right, &kind, environment)?;
                let is_ordered = match &kind {
                    Kind::Value(ValueType::Enum(found)) => found.flags.is_none(),
                    other => *other == Kind::Number,
                };
                if !is_ordered && !matches!(&**operator, "==" | "!=") {
                    self.diagnostics
                        .error(source.span, format!("{} has no order", kind.describe()));
                }
                let shown = match kind {
                    Kind::Number => Shown::Numbers,
                    kind if kind == TYPE => Shown::Types,
                    _ => Shown::Not,
                };
                (
                    Expression::Compare(Box::new(left), operator.clone(), Box::new(right), shown),
                    BOOL,
                )
            }
            ExpressionKind::Is(subject, constraint) => {
                let (checked, Kind::Value(value_type)) = self.expression(subject, environment)?
                else {
                    self.diagnostics
                        .error(subject.span, "`is` tests a type or an attribute");
                    return None;
                };
                let position = if value_type.is_type() {
                    Position::Type
                } else {
                    Position::Attribute
                };
                (
                    Expression::Is(
                        Box::new(checked),
                        self.constraint(constraint, environment.generics, position),
                    ),
                    BOOL,
                )
            }
            ExpressionKind::String(_) | ExpressionKind::List(_) => {
                self.diagnostics.error(
                    source.span,
                    "a constant of this kind can only be compared with a field",
                );
                return None;
            }
        })
    }

    fn name(&mut self, name: &str, span: Span, environment: Environment<'_, 'a>) -> Typed {
        if let Ok(value) = name.parse() {
            return Some((Expression::Literal(Literal::Bool(value)), BOOL));
        }
        if let Some(fixed) = super::constraints::fixed_type(name) {
            return Some((Expression::Fixed(fixed), TYPE));
        }
        let id = self.field_named(environment.fields, name, span)?;
        let field = &environment.fields[id];
        match (field.kind, field.value_type()) {
            (FieldKind::Attribute, ValueType::Unit) => Some((Expression::Present(id), BOOL)),
            (FieldKind::Attribute, value_type) => Some(widen(Expression::Value(id), value_type)),
            (kind, _) => {
                self.diagnostics
                    .error(
                        span,
                        format!("the {} `{name}` has no value in a spec", kind.noun()),
                    )
                    .help(format!(
                        "use `type({name})`, `len({name})` or `present({name})`"
                    ));
                None
            }
        }
    }
}

/// Makes integers of every width comparable.
pub fn widen(expression: Expression, value_type: ValueType) -> (Expression, Kind) {
    match value_type {
        ValueType::Integer(_) => (
            Expression::Widen(value_type, Box::new(expression)),
            Kind::Number,
        ),
        _ => (expression, Kind::Value(value_type)),
    }
}

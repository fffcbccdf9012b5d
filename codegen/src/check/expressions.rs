//! The expressions of `require`, of derived types and of defaults.

use std::rc::Rc;

use super::Checker;
use super::constraints::{Generics, Position};
use super::scope::{Declaration, Sort};
use crate::diagnostics::Span;
use crate::model::{
    Arity, BuiltinFunction, Expression, Field, FieldId, FieldKind, Function, Literal, Shown,
    ValueType,
};
use crate::syntax::tree::{self, ExpressionKind, ItemKind, Word};

/// What an expression gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Any integer, computed as `i128`.
    Number,
    TypeList,
    Value(ValueType),
}

const BOOL: Kind = Kind::Value(ValueType::Bool);
const TYPE: Kind = Kind::Value(ValueType::TYPE);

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

const BUILTIN_FUNCTIONS: &[&str] = &[
    "type",
    "types",
    "len",
    "present",
    "successor_count",
    "element",
    "with_element",
    "width",
    "same_shape",
    "inputs",
    "outputs",
    "contains",
    "nonzero",
];

type Typed = Option<(Expression, Kind)>;

impl<'a> Checker<'a> {
    pub(super) fn function(
        &mut self,
        source: &'a tree::Function,
        declaration: &Declaration,
    ) -> Rc<Function> {
        self.check_parameter_collisions(
            source
                .parameters
                .iter()
                .map(|(name, _)| (&*name.text, name.span)),
        );
        let parameters = source
            .parameters
            .iter()
            .map(|(name, kind)| (name.text.clone(), self.value_type(kind)))
            .collect();
        let (link, docs) = (declaration.link.clone(), declaration.item.docs.clone());
        Rc::new(Function {
            link,
            docs,
            parameters,
            result: self.value_type(&source.result),
        })
    }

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

    /// Finds a declared function. A suggestion may also be one of `builtin`.
    fn function_named(&mut self, name: &Word, builtin: &[&str]) -> Option<Rc<Function>> {
        if let Some(declaration) = self.scopes.find(Sort::Function, name)
            && let ItemKind::Function(source) = &declaration.item.kind
        {
            return Some(self.function(source, &declaration));
        }
        self.unknown(Sort::Function, "function", name, builtin);
        None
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
                    None => (self.diagnostics.error(
                        source.span,
                        format!("`{}` has no case `{name}`", enumeration.link.name),
                    ))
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

    fn expression_of(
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

    fn expression(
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
                let is_ordered = matches!(&kind, Kind::Number)
                    || matches!(&kind, Kind::Value(ValueType::Enum(found)) if found.flags.is_none());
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
                (self.diagnostics.error(
                    span,
                    format!("the {} `{name}` has no value in a spec", kind.noun()),
                ))
                .help(format!(
                    "use `type({name})`, `len({name})` or `present({name})`"
                ));
                None
            }
        }
    }

    fn call(
        &mut self,
        name: &'a Word,
        arguments: &'a [tree::Expression],
        environment: Environment<'_, 'a>,
    ) -> Typed {
        let (function, parameters, result) = match &*name.text {
            "type" | "types" | "len" | "present" => {
                return self.field_query(name, arguments, environment);
            }
            "successor_count" if !environment.op_is_complete => {
                let message = "only a `require` of an op can count successors";
                self.diagnostics.error(name.span, message);
                return None;
            }
            "successor_count" => {
                self.arguments(name, arguments, &[], environment)?;
                return Some((Expression::SuccessorCount, Kind::Number));
            }
            "element" => (BuiltinFunction::Element, vec![TYPE], TYPE),
            "with_element" => (BuiltinFunction::WithElement, vec![TYPE, TYPE], TYPE),
            "width" => (BuiltinFunction::Width, vec![TYPE], Kind::Number),
            "nonzero" => (
                BuiltinFunction::Nonzero,
                vec![Kind::Value(ValueType::Runtime("DenseI32Array"))],
                Kind::Number,
            ),
            "same_shape" => (BuiltinFunction::SameShape, vec![TYPE, TYPE], BOOL),
            "inputs" => (BuiltinFunction::Inputs, vec![TYPE], Kind::TypeList),
            "outputs" => (BuiltinFunction::Outputs, vec![TYPE], Kind::TypeList),
            "contains" => return self.contains(name, arguments, environment),
            _ => {
                let function = self.function_named(name, BUILTIN_FUNCTIONS)?;
                let parameters: Vec<_> = function
                    .parameters
                    .iter()
                    .map(|(_, kind)| Kind::Value(kind.clone()))
                    .collect();
                let arguments = self.arguments(name, arguments, &parameters, environment)?;
                let result = function.result.clone();
                return Some(widen(Expression::Call(function, arguments), result));
            }
        };
        Some((
            Expression::Builtin(
                function,
                self.arguments(name, arguments, &parameters, environment)?,
            ),
            result,
        ))
    }

    /// Checks `contains(flags, flag)`, in which the first argument decides the kind of the second.
    fn contains(
        &mut self,
        name: &Word,
        arguments: &'a [tree::Expression],
        environment: Environment<'_, 'a>,
    ) -> Typed {
        if let [flags, flag] = arguments
            && let (flags, kind) = self.expression(flags, environment)?
            && matches!(&kind, Kind::Value(ValueType::Enum(found)) if found.flags.is_some())
        {
            let arguments = vec![flags, self.expression_of(flag, &kind, environment)?];
            return Some((
                Expression::Builtin(BuiltinFunction::Contains, arguments),
                BOOL,
            ));
        }
        self.diagnostics.error(
            name.span,
            "`contains` takes a field that holds flags, and a flag",
        );
        None
    }

    fn arguments(
        &mut self,
        function: &Word,
        arguments: &'a [tree::Expression],
        parameters: &[Kind],
        environment: Environment<'_, 'a>,
    ) -> Option<Vec<Expression>> {
        if arguments.len() != parameters.len() {
            let message = format!(
                "`{}` takes {} argument(s), not {}",
                function.text,
                parameters.len(),
                arguments.len()
            );
            self.diagnostics.error(function.span, message);
            return None;
        }
        arguments
            .iter()
            .zip(parameters)
            .map(|(argument, wanted)| self.expression_of(argument, wanted, environment))
            .collect()
    }

    /// Checks `type(x)`, `types(x)`, `len(x)` or `present(x)`.
    fn field_query(
        &mut self,
        query: &Word,
        arguments: &[tree::Expression],
        environment: Environment,
    ) -> Typed {
        let [
            tree::Expression {
                kind: ExpressionKind::Name(name),
                span,
            },
        ] = arguments
        else {
            self.diagnostics.error(
                query.span,
                format!("`{}` takes the name of one field", query.text),
            );
            return None;
        };
        let id = self.field_named(environment.fields, name, *span)?;
        let field = &environment.fields[id];
        let (value_type, is_attribute) = (field.value_type(), field.kind == FieldKind::Attribute);
        let is_countable = match field.kind {
            FieldKind::Attribute => {
                matches!(value_type, ValueType::Array(_)) || value_type.is_dense_array()
            }
            FieldKind::Operand => true,
            _ => environment.op_is_complete,
        };
        Some(match &*query.text {
            "type" if field.kind.has_type() && !field.arity.is_list() => {
                (Expression::TypeOf(id), TYPE)
            }
            "type" if is_attribute && value_type == ValueType::ATTRIBUTE => {
                (Expression::TypeOfValue(id), TYPE)
            }
            "types" if field.kind.has_type() => (Expression::TypesOf(id), Kind::TypeList),
            "len" if is_countable => (Expression::Length(id), Kind::Number),
            "present" if is_attribute || is_countable => (Expression::Present(id), BOOL),
            _ => {
                let message = format!(
                    "`{}` does not apply to the {} `{name}` here",
                    query.text,
                    field.kind.noun()
                );
                let mistake = self.diagnostics.error(*span, message);
                if query.text == "type" && field.kind.has_type() {
                    mistake.help(format!("`types({name})` gives the type of each"));
                }
                return None;
            }
        })
    }
}

/// Makes integers of every width comparable.
fn widen(expression: Expression, value_type: ValueType) -> (Expression, Kind) {
    match value_type {
        ValueType::Integer(_) => (
            Expression::Widen(value_type, Box::new(expression)),
            Kind::Number,
        ),
        _ => (expression, Kind::Value(value_type)),
    }
}

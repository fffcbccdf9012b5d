//! Functions: those that a spec declares, those that are built in, and calls of both.

use super::Checker;
use super::expressions::{BOOL, Environment, Kind, TYPE, Typed, widen};
use super::scope::{Declaration, Sort};
use crate::model::{BuiltinFunction, Expression, FieldKind, Function, ValueType};
use crate::syntax::tree::{self, ExpressionKind, ItemKind, Word};
use std::rc::Rc;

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
        let link = declaration.link.clone();
        let docs = declaration.item.docs.clone();
        Rc::new(Function {
            link,
            docs,
            parameters,
            result: self.value_type(&source.result),
        })
    }

    /// Finds a declared function. A suggestion may also be one of `builtin`.
    pub(super) fn function_named(&mut self, name: &Word, builtin: &[&str]) -> Option<Rc<Function>> {
        if let Some(declaration) = self.scopes.find(Sort::Function, name)
            && let ItemKind::Function(source) = &declaration.item.kind
        {
            return Some(self.function(source, &declaration));
        }
        self.unknown(Sort::Function, "function", name, builtin);
        None
    }

    pub(super) fn call(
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
        let value_type = field.value_type();
        let is_attribute = field.kind == FieldKind::Attribute;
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

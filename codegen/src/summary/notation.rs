//! Pieces of the model, written as a spec would write them.

use crate::model::{
    Argument, Element, Expression, Fact, FieldId, FixedType, Format, Literal, Part, Record, Style,
    Whitespace,
};
use crate::names::snake;
use crate::syntax::tree::{Constraint, ConstraintDefinition, Function};

fn joined<T>(items: &[T], separator: &str, text: impl FnMut(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(separator)
}

pub fn format(record: &Record, format: &Format) -> String {
    let elements = elements(record, &format.elements, &[]);
    let equations = joined(&format.equations, ", ", |equation| {
        let name = &record.fields[equation.field].name;
        format!("type({name}) = {}", expression(record, &equation.value))
    });
    if equations.is_empty() {
        elements
    } else {
        format!("{elements} where {equations}")
    }
}

/// Marks the first of `sequence` that prints one of `anchors`.
fn elements(record: &Record, sequence: &[Element], anchors: &[FieldId]) -> String {
    let mut anchors = anchors;
    joined(sequence, " ", |part| {
        let text = element(record, part);
        if !part.fields().iter().any(|field| anchors.contains(field)) {
            return text;
        }
        anchors = &[];
        text + "^"
    })
}

fn element(record: &Record, element: &Element) -> String {
    let variable = |id: &FieldId| format!("${}", record.fields[*id].name);
    let variables = |ids: &[FieldId]| joined(ids, ", ", variable);
    let group = |ids: &[FieldId]| match ids {
        [only] => variable(only),
        _ => format!("[{}]", variables(ids)),
    };
    let argument = |argument: &Argument| match (argument.binds, argument.is_type) {
        (true, false) => variable(&argument.field),
        (true, true) => format!("type({})", variable(&argument.field)),
        (false, false) => format!("ref({})", variable(&argument.field)),
        (false, true) => format!("ref(type({}))", variable(&argument.field)),
    };
    match element {
        Element::Literal(text) => format!("`{text}`"),
        Element::Whitespace(Whitespace::None) => "``".to_owned(),
        Element::Whitespace(Whitespace::Space) => "` `".to_owned(),
        Element::Whitespace(Whitespace::Newline) => "`\\n`".to_owned(),
        Element::Group(id) | Element::Attribute(id, Style::Plain) => variable(id),
        Element::Attribute(id, style) => {
            format!("{}({})", snake(&format!("{style:?}")), variable(id))
        }
        Element::Operands(_) => "operands".to_owned(),
        Element::Types(ids) => format!("type({})", variables(ids)),
        Element::FunctionalType(inputs, results) => {
            format!("functional-type({}, {})", group(inputs), group(results))
        }
        Element::AttributeDictionary {
            with_keyword: false,
        } => "attr-dict".to_owned(),
        Element::AttributeDictionary { with_keyword: true } => "attr-dict-with-keyword".to_owned(),
        Element::AnyOrder(clauses) => format!(
            "any-order({})",
            joined(clauses, ", ", |clause| self::element(record, clause))
        ),
        Element::Each(item) => format!("each({})", elements(record, item, &[])),
        Element::Member(id, Part::Operand) => variable(id),
        Element::Member(id, Part::Type) => format!("type({})", variable(id)),
        Element::Member(id, Part::Element(style)) => {
            self::element(record, &Element::Attribute(*id, *style))
        }
        Element::Properties(_) => "prop-dict".to_owned(),
        Element::Struct(ids) => format!("struct({})", variables(ids)),
        Element::Custom(hook, arguments) => {
            format!(
                "custom<{}>({})",
                hook.name,
                joined(arguments, ", ", argument)
            )
        }
        Element::Optional {
            then,
            otherwise,
            anchors,
            ..
        } => {
            let then = elements(record, then, anchors);
            if otherwise.is_empty() {
                format!("({then})?")
            } else {
                format!("({then}) : ({})?", elements(record, otherwise, &[]))
            }
        }
    }
}

pub fn expression(record: &Record, whole: &Expression) -> String {
    let name = |id: &FieldId| &record.fields[*id].name;
    let call = |function: &str, arguments: &[Expression]| {
        format!(
            "{function}({})",
            joined(arguments, ", ", |part| expression(record, part))
        )
    };
    let operand = |part: &Expression| {
        if precedence(part) <= precedence(whole) {
            format!("({})", expression(record, part))
        } else {
            expression(record, part)
        }
    };
    match whole {
        Expression::Literal(value) => literal(value),
        Expression::Fixed(FixedType::Integer(width)) => format!("I{width}"),
        Expression::Fixed(FixedType::Index) => "Index".to_owned(),
        Expression::Fixed(FixedType::Float(kind)) => kind.to_string(),
        Expression::Value(id) => name(id).clone(),
        Expression::TypeOf(id) | Expression::TypeOfValue(id) => format!("type({})", name(id)),
        Expression::TypesOf(id) => format!("types({})", name(id)),
        Expression::Present(id) => format!("present({})", name(id)),
        Expression::Length(id) => format!("len({})", name(id)),
        Expression::SuccessorCount => "successor_count()".to_owned(),
        Expression::Builtin(function, arguments) => {
            call(&snake(&format!("{function:?}")), arguments)
        }
        Expression::Call(function, arguments) => call(&function.link.name, arguments),
        Expression::Widen(_, inner) | Expression::Narrow(inner) => expression(record, inner),
        Expression::Not(inner) => format!("!{}", operand(inner)),
        Expression::Any(parts) => joined(parts, " || ", operand),
        Expression::All(parts) => joined(parts, " && ", operand),
        Expression::Compare(left, operator, right, _) => {
            format!("{} {operator} {}", operand(left), operand(right))
        }
        Expression::Is(subject, constraint) if is_compound(&constraint.text) => {
            format!("{} is ({})", operand(subject), constraint.text)
        }
        Expression::Is(subject, constraint) => {
            format!("{} is {}", operand(subject), constraint.text)
        }
    }
}

fn precedence(expression: &Expression) -> u8 {
    match expression {
        Expression::Any(_) => 0,
        Expression::All(_) => 1,
        Expression::Compare(..) | Expression::Is(..) => 2,
        Expression::Not(_) => 3,
        _ => 4,
    }
}

pub fn literal(literal: &Literal) -> String {
    match literal {
        Literal::Integer(value) => value.to_string(),
        Literal::Bool(value) => value.to_string(),
        Literal::String(text) => format!("{text:?}"),
        Literal::Case(enumeration, case) => enumeration.cases[*case].name.clone(),
        Literal::EmptyArray => "[]".to_owned(),
        Literal::Computed(function) => format!("{}()", function.link.name),
    }
}

pub fn fact(record: &Record, fact: &Fact) -> String {
    match fact {
        Fact::String(text) => format!("{text:?}"),
        Fact::Int(value) => value.to_string(),
        Fact::Bool(value) => value.to_string(),
        Fact::Fields(ids) => format!(
            "[{}]",
            joined(ids, ", ", |id| record.fields[*id].name.clone())
        ),
    }
}

/// Whether a constraint's text has an operator outside all brackets.
pub fn is_compound(constraint: &str) -> bool {
    let mut depth = 0;
    constraint.chars().any(|character| {
        depth += i32::from("<(".contains(character)) - i32::from(">)".contains(character));
        depth == 0 && "|&".contains(character)
    })
}

pub fn constraint_definition(definition: &ConstraintDefinition) -> String {
    let generics = definition.generics.iter().map(|name| name.text.clone());
    let head = applied(&definition.name.text, generics);
    let body = constraint(&definition.body);
    if definition.is_hook {
        format!("{head} = hook({body})")
    } else {
        format!("{head} = {body}")
    }
}

pub fn signature(function: &Function) -> String {
    let parameters = joined(&function.parameters, ", ", |(name, kind)| {
        format!("{}: {}", name.text, constraint(kind))
    });
    format!(
        "{}({parameters}) -> {}",
        function.name.text,
        constraint(&function.result)
    )
}

fn constraint(whole: &Constraint) -> String {
    let operand = |part: &Constraint| match part {
        Constraint::AnyOf(_) | Constraint::AllOf(_) => format!("({})", constraint(part)),
        _ => constraint(part),
    };
    match whole {
        Constraint::Reference(reference) => applied(
            &reference.name.text,
            reference.arguments.iter().map(constraint),
        ),
        Constraint::AnyOf(parts) => joined(parts, " | ", operand),
        Constraint::AllOf(parts) => joined(parts, " & ", operand),
        Constraint::Not(inner) => format!("!{}", operand(inner)),
    }
}

fn applied(name: &str, arguments: impl Iterator<Item = String>) -> String {
    match arguments.collect::<Vec<_>>().join(", ") {
        arguments if arguments.is_empty() => name.to_owned(),
        arguments => format!("{name}<{arguments}>"),
    }
}

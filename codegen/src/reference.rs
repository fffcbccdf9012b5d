//! The checked model to reference pages.

use askama::Template;

use crate::model::{
    Arity, Dialect, Element, Field, FieldId, FieldKind, Literal, Record, RecordKind, Style,
};

#[derive(Template)]
#[template(path = "dialect.md", escape = "none")]
struct Page<'a> {
    dialect: &'a Dialect,
    sections: [(&'static str, &'a [Record]); 3],
}

/// The Markdown reference of a dialect.
pub fn markdown(dialect: &Dialect) -> String {
    let sections = [
        ("Ops", &dialect.ops[..]),
        ("Types", &dialect.types[..]),
        ("Attributes", &dialect.attributes[..]),
    ];
    Page { dialect, sections }
        .render()
        .expect("writing to a string succeeds")
        + "\n"
}

/// Text for one cell of a table.
fn cell(text: &str) -> String {
    text.replace('|', "\\|").replace('\n', " ")
}

impl Record {
    fn title(&self) -> String {
        let sigil = match self.kind {
            RecordKind::Type => "!",
            RecordKind::Attribute => "#",
            RecordKind::Op | RecordKind::Family => "",
        };
        format!("{sigil}{}", self.full_name())
    }

    fn classes(&self) -> String {
        let families = self
            .memberships
            .iter()
            .map(|membership| &*membership.family.name);
        self.traits
            .iter()
            .copied()
            .chain(families)
            .map(|name| format!("`{name}`"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// A format with its fragments and shorthands expanded.
    fn syntax(&self, elements: &[Element]) -> String {
        let variables = |ids: &[FieldId]| {
            ids.iter()
                .map(|&id| format!("${}", self.fields[id].name))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let parts = elements.iter().filter_map(|element| {
            Some(match element {
                Element::Whitespace(_) => return None,
                Element::Literal(text) => format!("`{text}`"),
                Element::Group(id) | Element::Attribute(id, Style::Plain) => variables(&[*id]),
                Element::Attribute(id, style) => format!(
                    "{}({})",
                    format!("{style:?}").to_lowercase(),
                    variables(&[*id])
                ),
                Element::Operands(ids) => variables(ids),
                Element::Types(ids) => format!("type({})", variables(ids)),
                Element::FunctionalType(inputs, results) => format!(
                    "functional-type([{}], [{}])",
                    variables(inputs),
                    variables(results)
                ),
                Element::AttributeDictionary { with_keyword } => format!(
                    "attr-dict{}",
                    if *with_keyword { "-with-keyword" } else { "" }
                ),
                Element::Properties(_) => "prop-dict".to_owned(),
                Element::Struct(ids) => format!("struct({})", variables(ids)),
                Element::Custom(hook, _) => format!("custom<{}>", hook.name),
                Element::Optional {
                    then, otherwise, ..
                } if otherwise.is_empty() => format!("({})?", self.syntax(then)),
                Element::Optional {
                    then, otherwise, ..
                } => format!("({}) : ({})?", self.syntax(then), self.syntax(otherwise)),
            })
        });
        parts.collect::<Vec<_>>().join(" ")
    }

    fn noun_of(&self, field: &Field) -> &'static str {
        if self.kind == RecordKind::Op {
            field.kind.noun()
        } else {
            "parameter"
        }
    }
}

impl Field {
    /// What the field may hold, much as the spec says it.
    fn summary(&self) -> String {
        let mut parts = Vec::new();
        match self.arity {
            Arity::Single => {}
            Arity::Optional => parts.push("optional".to_owned()),
            Arity::Variadic => parts.push("any number".to_owned()),
            Arity::Nested(_) => parts.push("any number of lists".to_owned()),
        }
        if !matches!(self.kind, FieldKind::Region | FieldKind::Successor)
            && (self.derived_type.is_none() || self.constraint.text != "Any")
        {
            parts.insert(0, format!("`{}`", self.constraint.text));
        }
        parts.extend(
            self.derived_type
                .iter()
                .map(|(_, text)| format!("`{text}`")),
        );
        parts.extend(self.default.iter().map(|default| match default {
            Literal::Integer(value) => format!("default `{value}`"),
            Literal::Bool(value) => format!("default `{value}`"),
            Literal::String(text) => format!("default `{text:?}`"),
            Literal::Case(enumeration, case) => {
                format!("default `{}`", enumeration.cases[*case].name)
            }
            Literal::EmptyArray => "default empty".to_owned(),
        }));
        parts.extend(
            self.refers_to
                .iter()
                .map(|reference| format!("names a {}", reference.noun)),
        );
        cell(&parts.join(", "))
    }
}

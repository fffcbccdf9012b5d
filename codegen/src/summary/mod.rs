//! A checked dialect as a reader sees it: plain data, in the spec's own notation. The outline,
//! the JSON and the reference pages are all views of it.

// Without the reference pages, nothing reads doc comments.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod notation;
mod outline;

use std::collections::BTreeSet;

use crate::load::Files;
use crate::model::{
    self, Arity, ConstraintKind, EnumStorage, FieldKind, Link, Record, RecordKind, ValueType,
};
use crate::syntax::tree::{Item, ItemKind};

#[cfg_attr(feature = "cli", derive(serde::Serialize))]
pub struct Summary {
    pub name: String,
    pub docs: String,
    pub imports: BTreeSet<String>,
    /// What else the spec says of the dialect as a whole.
    pub properties: Vec<&'static str>,
    /// In order of kind, and then of name.
    pub entries: Vec<Entry>,
}

/// One declaration.
#[derive(Default)]
#[cfg_attr(feature = "cli", derive(serde::Serialize))]
pub struct Entry {
    /// The keyword that declares it.
    pub kind: &'static str,
    /// Its name in IR, or in specs if it has none there.
    pub name: String,
    /// The name by which specs refer to it.
    pub spec_name: String,
    /// The name of its Rust type or trait, if it has one.
    pub rust: Option<String>,
    pub docs: String,
    pub traits: Vec<&'static str>,
    /// Every family that it belongs to, directly or not.
    pub families: Vec<String>,
    pub fields: Vec<Field>,
    pub cases: Vec<Case>,
    /// With fragments and shorthands expanded.
    pub formats: Vec<String>,
    pub requirements: Vec<Requirement>,
    /// Whatever else the spec says, such as `parent func.func`.
    pub properties: Vec<String>,
}

#[cfg_attr(feature = "cli", derive(serde::Serialize))]
pub struct Field {
    /// The keyword that declares it.
    pub kind: &'static str,
    pub name: String,
    pub docs: String,
    pub constraint: Option<String>,
    /// Nothing, `?`, `*` or `**`.
    pub arity: &'static str,
    /// The type of an operand or result, or the default of an attribute.
    pub value: Option<String>,
    pub modifiers: Vec<String>,
}

#[cfg_attr(feature = "cli", derive(serde::Serialize))]
pub struct Case {
    pub name: String,
    pub docs: String,
    pub spelling: String,
    pub value: u64,
}

#[cfg_attr(feature = "cli", derive(serde::Serialize))]
pub struct Requirement {
    pub condition: String,
    pub message: String,
}

impl Summary {
    pub fn new(dialect: &model::Dialect, files: &Files) -> Self {
        let own_files = || files.of_dialect(&dialect.name);
        let records = [
            &dialect.ops,
            &dialect.types,
            &dialect.attributes,
            &dialect.families,
        ];
        let mut entries: Vec<_> = records.into_iter().flatten().map(record).collect();
        entries.extend(dialect.enums.iter().map(|checked| enumeration(checked)));
        let items = own_files().flat_map(|file| &files.items[file]);
        entries.extend(items.filter_map(expanded_away));
        // Moving a declaration within the specs is no change worth a review.
        entries.sort_by_cached_key(|entry| {
            (
                KINDS.iter().position(|kind| *kind == entry.kind),
                entry.name.clone(),
            )
        });
        let imports = own_files().flat_map(|file| files.imported_names(file));
        let properties = [
            dialect.accepts_unknown_ops.then_some("accept unknown ops"),
            dialect.verifies_attributes.then_some("verify attributes"),
        ];
        Self {
            properties: properties.into_iter().flatten().collect(),
            name: dialect.name.clone(),
            docs: dialect.docs.clone(),
            imports: imports.map(|name| name.text).collect(),
            entries,
        }
    }
}

/// The kinds of entry, in the order of a summary.
const KINDS: [&str; 8] = [
    "op",
    "type",
    "attribute",
    "enum",
    "flags",
    "family",
    "constraint",
    "function",
];

fn record(record: &Record) -> Entry {
    let (kind, name) = match record.kind {
        RecordKind::Op => ("op", record.full_name()),
        RecordKind::Type => ("type", record.spelling()),
        RecordKind::Attribute => ("attribute", record.spelling()),
        RecordKind::Family => ("family", record.link.name.clone()),
    };
    let families = record
        .memberships
        .iter()
        .map(|membership| &membership.family);
    let requirements = record
        .requirements
        .iter()
        .map(|(condition, message)| Requirement {
            condition: notation::expression(record, condition),
            message: message.clone(),
        });
    Entry {
        kind,
        name,
        spec_name: record.link.name.clone(),
        rust: Some(record.link.rust.clone()),
        docs: record.docs.clone(),
        traits: record.traits.clone(),
        families: families
            .filter(|family| **family != record.link)
            .map(|family| name_within(record, family))
            .collect(),
        fields: record
            .fields
            .iter()
            .filter(|field| !field.is_sizes)
            .map(|checked| field(record, checked))
            .collect(),
        formats: record
            .formats
            .iter()
            .map(|format| notation::format(record, format))
            .collect(),
        requirements: requirements.collect(),
        properties: properties(record),
        cases: Vec::new(),
    }
}

/// How the spec of `record` would refer to `link`.
fn name_within(record: &Record, link: &Link) -> String {
    if link.dialect == record.link.dialect {
        link.name.clone()
    } else {
        format!("{}::{}", link.dialect, link.name)
    }
}

fn properties(record: &Record) -> Vec<String> {
    let mut properties = Vec::new();
    if !record.parents.is_empty() {
        properties.push(format!("parent {}", record.parents.join(" | ")));
    }
    properties.extend(
        record
            .default_dialect
            .iter()
            .map(|name| format!("default_dialect {name}")),
    );
    properties.extend(record.alias.iter().map(|stem| format!("alias {stem:?}")));
    properties.extend(record.bare_if.iter().map(|exempt| match &*exempt.kind {
        ConstraintKind::AnyOf(options) if options.is_empty() => "qualified".to_owned(),
        _ => format!("qualified unless {}", exempt.text),
    }));
    properties.extend(
        record
            .facts
            .iter()
            .map(|(name, _, kind)| format!("fact {name}: {kind:?}")),
    );
    for membership in record
        .memberships
        .iter()
        .filter(|membership| !membership.facts.is_empty())
    {
        let family = name_within(record, &membership.family);
        let facts = membership.facts.iter();
        let facts: Vec<_> = facts.map(|fact| notation::fact(record, fact)).collect();
        properties.push(format!("facts of {family}: {}", facts.join(", ")));
    }
    properties.extend(record.verify_hooks.iter().map(|owner| {
        if *owner == record.link {
            "verified by a hook".to_owned()
        } else {
            format!("verified by the hook of {}", name_within(record, owner))
        }
    }));
    properties
}

fn field(record: &Record, field: &model::Field) -> Field {
    let name_of = |id: usize| &record.fields[id].name;
    let mut modifiers = Vec::new();
    let arity = match field.arity {
        Arity::Single => "",
        Arity::Optional if field.value_type() == ValueType::Unit => "",
        Arity::Optional => "?",
        Arity::Variadic => "*",
        Arity::Nested(sizes) => {
            modifiers.push(format!("sized by {}", name_of(sizes)));
            "**"
        }
    };
    modifiers.extend(field.refers_to.iter().map(|reference| {
        let targets = reference
            .targets
            .iter()
            .map(|(op, needs_body)| match needs_body {
                true => format!("defined {op}"),
                false => op.clone(),
            });
        format!("refers to {}", targets.collect::<Vec<_>>().join(" | "))
    }));
    modifiers.extend(
        field
            .passes
            .map(|operands| format!("receives {}", name_of(operands))),
    );
    modifiers.extend(field.printed_name.iter().map(|name| match name {
        Some(text) => format!("named {text:?}"),
        None => "named hook".to_owned(),
    }));
    let words = [
        (field.shown, "shown"),
        (field.filled, "filled"),
        (field.is_identity, "identity"),
    ];
    modifiers.extend(
        words
            .iter()
            .filter(|(is_set, _)| *is_set)
            .map(|(_, word)| word.to_string()),
    );

    let derived_type = field.derived_type.as_ref().map(|(_, text)| text.clone());
    let is_unconstrained = matches!(field.kind, FieldKind::Region | FieldKind::Successor)
        || (derived_type.is_some() && !field.arity.is_list() && field.constraint.text == "Any");
    Field {
        kind: match (field.kind, record.kind) {
            (FieldKind::Attribute, RecordKind::Type | RecordKind::Attribute) => "param",
            (FieldKind::Attribute, _) => "attr",
            (kind, _) => kind.noun(),
        },
        name: field.name.clone(),
        docs: field.docs.clone(),
        constraint: (!is_unconstrained).then(|| field.constraint.text.clone()),
        arity,
        value: derived_type.or_else(|| field.default.as_ref().map(notation::literal)),
        modifiers,
    }
}

fn enumeration(enumeration: &model::Enum) -> Entry {
    let mut properties = vec![match &enumeration.storage {
        EnumStorage::I32 => "stored as u32".to_owned(),
        EnumStorage::I64 => "stored as u64".to_owned(),
        EnumStorage::Wrapped(mnemonic) => {
            format!("stored as #{}.{mnemonic}", enumeration.link.dialect)
        }
    }];
    if let Some([before, after]) = enumeration.between.as_deref() {
        properties.push(format!("between {before:?} {after:?}"));
    }
    if let Some((separator, is_quoted)) = &enumeration.flags {
        properties.push(format!("separator {separator:?}"));
        properties.extend(is_quoted.then(|| "quoted".to_owned()));
    }
    let cases = enumeration.cases.iter().map(|case| Case {
        name: case.name.clone(),
        docs: case.docs.clone(),
        spelling: case.spelling.clone(),
        value: case.value,
    });
    Entry {
        kind: if enumeration.flags.is_some() {
            "flags"
        } else {
            "enum"
        },
        name: enumeration.link.name.clone(),
        spec_name: enumeration.link.name.clone(),
        rust: Some(enumeration.link.rust.clone()),
        docs: enumeration.docs.clone(),
        cases: cases.collect(),
        properties,
        ..Entry::default()
    }
}

/// A constraint or a function. The model keeps only what these mean, so their text comes from
/// the syntax tree.
fn expanded_away(item: &Item) -> Option<Entry> {
    let (kind, name, properties) = match &item.kind {
        ItemKind::Constraint(definition) => {
            let mut properties = vec![notation::constraint_definition(definition)];
            let description = definition.description.iter();
            properties.extend(description.map(|words| format!("described as {:?}", words.text)));
            ("constraint", &definition.name, properties)
        }
        ItemKind::Function(function) => (
            "function",
            &function.name,
            vec![notation::signature(function)],
        ),
        _ => return None,
    };
    Some(Entry {
        kind,
        name: name.text.clone(),
        spec_name: name.text.clone(),
        docs: item.docs.clone(),
        properties,
        ..Entry::default()
    })
}

impl Field {
    /// What follows the field's name in a spec, such as `I64? = 0`.
    pub fn holds(&self) -> String {
        let mut parts = match (&self.constraint, &self.value) {
            (Some(constraint), _)
                if !self.arity.is_empty() && notation::is_compound(constraint) =>
            {
                vec![format!("({constraint}){}", self.arity)]
            }
            (Some(text), _) | (None, Some(text)) => vec![format!("{text}{}", self.arity)],
            (None, None) => Vec::from_iter((!self.arity.is_empty()).then(|| self.arity.to_owned())),
        };
        if let (Some(_), Some(value)) = (&self.constraint, &self.value) {
            parts.push(format!("= {value}"));
        }
        parts.extend_from_slice(&self.modifiers);
        parts.join(" ")
    }
}

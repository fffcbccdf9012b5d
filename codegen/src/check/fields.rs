//! The fields of a record: operands, results, attributes, parameters, regions and successors.

use super::Checker;
use super::constraints::{Position, anything};
use super::expressions::Environment;
use super::inheritance::{Layer, members};
use crate::model::{
    Arity, Builtin, Constraint, Field, FieldKind, Literal, Record, RecordKind, RefersTo, ValueType,
};
use crate::names::is_keyword;
use crate::syntax::tree::{self, MemberKind, Word};

/// Slots are numbered by one byte.
const MAX_FIELDS: usize = 255;

fn sources<'l, 'a>(
    layers: &'l [Layer<'a>],
) -> impl Iterator<Item = (&'a tree::Field, &'a str, &'l Layer<'a>)> {
    members(layers).filter_map(|(member, layer)| match &member.kind {
        MemberKind::Field(field) => Some((&**field, &*member.docs, layer)),
        _ => None,
    })
}

/// The names of the fields that `layers` give a record, in the order of [`Record::fields`].
pub fn field_names<'a>(layers: &[Layer<'a>]) -> impl Iterator<Item = &'a Word> {
    sources(layers)
        .flat_map(|(field, ..)| [Some(&field.name), field.sized_by.as_ref()])
        .flatten()
}

fn plain_field(kind: FieldKind, name: &Word, docs: &str, constraint: Constraint) -> Field {
    Field {
        kind,
        name: name.text.clone(),
        docs: docs.to_owned(),
        span: name.span,
        slot: 0,
        arity: Arity::Single,
        constraint,
        derived_type: None,
        default: None,
        refers_to: None,
        passes: None,
        printed_name: None,
        shown: false,
        filled: false,
        is_identity: false,
        is_sizes: false,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn add_fields(&mut self, record: &mut Record, layers: &[Layer<'a>]) {
        let mut declared = Vec::new();
        for (source, docs, layer) in sources(layers) {
            declared.push((record.fields.len(), source, layer));
            let field = self.field(record, source, docs, layer);
            record.fields.push(field);
            if let Some(name) = &source.sized_by {
                let docs = format!("The length of each list in `{}`.", source.name.text);
                let constraint = Constraint::builtin("DenseI32Array", Builtin::DenseI32Array);
                record.fields.push(Field {
                    is_sizes: true,
                    ..plain_field(FieldKind::Attribute, name, &docs, constraint)
                });
            }
        }
        self.assign_slots(record);
        self.check_modifiers_agree(record);
        if record.kind == RecordKind::Family {
            return;
        }
        // These refer to other fields, and so wait until all are known.
        for (id, source, layer) in declared {
            if let Some(value) = source
                .value
                .as_ref()
                .filter(|_| record.fields[id].kind.has_type())
            {
                let environment = Environment {
                    fields: &record.fields,
                    generics: &layer.generics,
                    op_is_complete: false,
                };
                let derived = self.type_expression(value, &record.fields[id], environment);
                record.fields[id].derived_type =
                    derived.map(|expression| (expression, self.text(value.span)));
            }
            if let Some(name) = &source.passes {
                record.fields[id].passes = self.passed_operands(&record.fields, id, name);
            }
        }
    }

    fn field(
        &mut self,
        record: &Record,
        source: &'a tree::Field,
        docs: &str,
        layer: &Layer<'a>,
    ) -> Field {
        let keyword = &*source.keyword.text;
        let is_op = matches!(record.kind, RecordKind::Op | RecordKind::Family);
        let kind = match keyword {
            "operand" => FieldKind::Operand,
            "result" => FieldKind::Result,
            "region" => FieldKind::Region,
            "successor" => FieldKind::Successor,
            _ => FieldKind::Attribute,
        };
        if is_op == (keyword == "param") {
            let message = if is_op {
                "an op has an `attr`, not a `param`"
            } else {
                "a type or attribute has only `param` fields"
            };
            self.diagnostics.error(source.keyword.span, message);
        }
        let position = if kind == FieldKind::Attribute {
            Position::Attribute
        } else {
            Position::Type
        };
        let constraint = source
            .constraint
            .as_ref()
            .map(|constraint| self.constraint(constraint, &layer.generics, position));
        let mut field = plain_field(
            kind,
            &source.name,
            docs,
            constraint.unwrap_or_else(|| anything(position)),
        );
        field.arity = self.arity(source, kind, record.fields.len() + 1);
        if kind == FieldKind::Attribute {
            let is_generic = source.constraint.as_ref().is_some_and(|constraint| {
                layer.generics.contains_key(&*self.text(constraint.span()))
            });
            if !(is_generic && record.kind == RecordKind::Family) {
                field.default = source
                    .value
                    .as_ref()
                    .and_then(|value| self.default(value, &field.value_type()));
            }
            if field.value_type() == ValueType::Unit {
                field.arity = Arity::Optional;
            } else if field.constraint.is_list() {
                field.arity = Arity::Optional;
                field.default = Some(Literal::EmptyArray);
            }
        }
        self.add_modifiers(&mut field, source, record.kind);
        field
    }

    fn arity(&mut self, source: &tree::Field, kind: FieldKind, sizes: usize) -> Arity {
        let written = source.arity.as_ref();
        let mistake = match (written.map(|arity| &*arity.text), kind, &source.sized_by) {
            (None, _, None) => return Arity::Single,
            (Some("?"), FieldKind::Operand | FieldKind::Result | FieldKind::Attribute, None) => {
                return Arity::Optional;
            }
            (Some("**"), FieldKind::Operand, Some(_)) => return Arity::Nested(sizes),
            (Some("**"), ..) | (_, _, Some(_)) => {
                "`**` and `sized by name` go together, on an operand"
            }
            (Some("*"), FieldKind::Attribute, _) => {
                "an attribute holds one value: use `Array<...>` for several"
            }
            (Some("*"), ..) => return Arity::Variadic,
            _ => "regions and successors are single or `*`",
        };
        self.diagnostics
            .error(written.unwrap_or(&source.name).span, mistake);
        Arity::Single
    }

    fn add_modifiers(&mut self, field: &mut Field, source: &tree::Field, owner: RecordKind) {
        let is_op_attribute = source.keyword.text == "attr";
        for modifier in &source.modifiers {
            let (flag, is_allowed, place) = match &*modifier.text {
                "shown" => (
                    &mut field.shown,
                    is_op_attribute && field.default.is_some(),
                    "an `attr` with a default",
                ),
                "filled" => (
                    &mut field.filled,
                    is_op_attribute && field.default.is_some(),
                    "an `attr` with a default",
                ),
                _ => {
                    let is_name = field.constraint.value_type() == ValueType::Runtime("Name");
                    (
                        &mut field.is_identity,
                        owner == RecordKind::Type && is_name,
                        "a `String` parameter of a type",
                    )
                }
            };
            *flag = is_allowed;
            if !is_allowed {
                self.diagnostics.error(
                    modifier.span,
                    format!("`{}` belongs on {place}", modifier.text),
                );
            }
        }
        if let Some(name) = &source.named {
            if field.kind != FieldKind::Result
                || name.as_ref().is_some_and(|name| !is_keyword(&name.text))
            {
                self.diagnostics.error(
                    name.as_ref().unwrap_or(&source.name).span,
                    "`named` belongs on a result, and takes an identifier",
                );
            }
            field.printed_name = Some(name.as_ref().map(|name| name.text.clone()));
        }
        if let Some(reference) = &source.refers_to {
            let held = field.constraint.element().unwrap_or(&field.constraint);
            if !is_op_attribute || !held.names_symbols() {
                self.diagnostics.error(
                    source.name.span,
                    "`refers to` belongs on an `attr` that holds symbol references",
                );
            }
            let targets: Vec<_> = reference
                .targets
                .iter()
                .map(|(name, defined)| (self.op_name(name), *defined))
                .collect();
            let names = || {
                targets
                    .iter()
                    .map(|(name, _)| format!("'{name}'"))
                    .collect::<Vec<_>>()
                    .join(" or ")
            };
            field.refers_to = Some(RefersTo {
                noun: reference
                    .noun
                    .as_ref()
                    .map_or_else(names, |noun| noun.text.clone()),
                targets,
            });
        }
    }

    /// Checks the modifiers whose meaning depends on the fields before them.
    fn check_modifiers_agree(&mut self, record: &Record) {
        let results = record.slots(FieldKind::Result);
        for pair in results.windows(2) {
            if pair[0].printed_name.is_none() && pair[1].printed_name.is_some() {
                self.diagnostics
                    .error(pair[1].span, "only the leading results can be `named`")
                    .related(pair[0].span, "this one is not");
            }
        }
        let mut identities = record.fields.iter().filter(|field| field.is_identity);
        if let (Some(first), Some(second)) = (identities.next(), identities.next()) {
            self.diagnostics
                .error(second.span, "only one parameter can be the `identity`")
                .related(first.span, "this one is already");
        }
    }

    fn passed_operands(
        &mut self,
        fields: &[Field],
        successor: usize,
        name: &Word,
    ) -> Option<usize> {
        let id = self.field_named(fields, &name.text, name.span)?;
        let fits = matches!(
            (
                fields[successor].kind,
                fields[successor].arity,
                fields[id].arity,
            ),
            (FieldKind::Successor, Arity::Single, Arity::Variadic)
                | (FieldKind::Successor, Arity::Variadic, Arity::Nested(_))
        );
        if !fits || fields[id].kind != FieldKind::Operand {
            self.diagnostics.error(
                name.span,
                "a successor takes a `*` operand, and a `*` successor a `**` operand",
            );
            return None;
        }
        Some(id)
    }

    fn assign_slots(&mut self, record: &mut Record) {
        if record.fields.len() > MAX_FIELDS {
            self.diagnostics.error(
                record.span,
                format!("`{}` has more than {MAX_FIELDS} fields", record.mnemonic),
            );
        }
        for kind in [
            FieldKind::Operand,
            FieldKind::Result,
            FieldKind::Attribute,
            FieldKind::Region,
            FieldKind::Successor,
        ] {
            let mut fields: Vec<_> = record
                .fields
                .iter_mut()
                .filter(|field| field.kind == kind)
                .collect();
            let mut varying = fields.iter().filter(|field| field.arity != Arity::Single);
            if let (
                FieldKind::Result | FieldKind::Region | FieldKind::Successor,
                Some(first),
                Some(second),
            ) = (kind, varying.next(), varying.next())
            {
                self.diagnostics
                    .error(
                        second.span,
                        format!("only one {} of an op can vary in number", kind.noun()),
                    )
                    .related(first.span, "this one does already");
            }
            if kind == FieldKind::Attribute && record.kind == RecordKind::Op {
                fields.sort_by(|left, right| left.name.cmp(&right.name));
            }
            fields
                .into_iter()
                .enumerate()
                .for_each(|(slot, field)| field.slot = slot as u8);
        }
    }
}

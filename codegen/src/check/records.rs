//! Ops, families, types and attributes: the order of their checks, and their simpler members.

use super::Checker;
use super::constraints::Position;
use super::expressions::Environment;
use super::inheritance::{Layer, Lineage, members};
use super::scope::Declaration;
use crate::model::{Constraint, Membership, Record, RecordKind, ValueType};
use crate::names::is_keyword;
use crate::syntax::tree::{self, Member, MemberKind};

impl<'a> Checker<'a> {
    pub(super) fn record(&mut self, source: &'a tree::Record, declaration: &Declaration) -> Record {
        let kind = match source.kind {
            tree::RecordKind::Op => RecordKind::Op,
            tree::RecordKind::Family { .. } => RecordKind::Family,
            tree::RecordKind::Type => RecordKind::Type,
            tree::RecordKind::Attribute => RecordKind::Attribute,
        };
        self.check_header(source, kind);
        let Lineage { layers, traits } = self.lineage(source, &declaration.link);
        let facts = self.declared_facts(&layers);
        let path = &self.files.sources[source.name.span.file].path;
        let mut record = Record {
            kind,
            link: declaration.link.clone(),
            mnemonic: source.name.text.clone(),
            docs: declaration.item.docs.clone(),
            span: source.name.span,
            file: path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            fields: Vec::new(),
            traits,
            memberships: Vec::new(),
            dispatched_as: None,
            facts: facts
                .iter()
                .map(|&(member, name, kind)| (name.text.clone(), member.docs.clone(), kind))
                .collect(),
            formats: Vec::new(),
            result_inference: Vec::new(),
            requirements: Vec::new(),
            verify_hooks: Vec::new(),
            parents: Vec::new(),
            default_dialect: None,
            alias: None,
            bare_if: None,
        };
        let mistakes_before = self.diagnostics.count();
        self.add_fields(&mut record, &layers);
        self.check_member_collisions(&record, facts.iter().map(|&(_, name, _)| name));
        // A family's formats and expressions may name fields that only its members have.
        if kind == RecordKind::Family {
            return record;
        }
        let fields_are_sound = self.diagnostics.count() == mistakes_before;
        members(&layers).for_each(|(member, layer)| self.add_member(&mut record, member, layer));
        self.add_memberships(&mut record, &layers);
        self.add_formats(&mut record, &layers, fields_are_sound);
        record.result_inference = super::inference::for_builder(&record.fields);
        let has_name = record.fields.iter().any(|field| {
            field.name == "sym_name" && field.value_type() == ValueType::Runtime("Name")
        });
        if record.traits.contains(&"Symbol") && !has_name {
            self.diagnostics
                .error(record.span, "a `Symbol` needs a name")
                .help("add `attr sym_name: String;`");
        }
        record
    }

    fn check_header(&mut self, source: &tree::Record, kind: RecordKind) {
        if let Some(generic) = source
            .generics
            .first()
            .filter(|_| kind != RecordKind::Family)
        {
            self.diagnostics
                .error(generic.span, "only families and constraints take arguments");
        }
        if let Some(parent) = source
            .parents
            .first()
            .filter(|_| matches!(kind, RecordKind::Type | RecordKind::Attribute))
        {
            self.diagnostics
                .error(parent.name.span, "only ops and families have families");
        }
        if kind == RecordKind::Family && (source.rename.is_some() || source.name.text.contains('.'))
        {
            self.diagnostics.error(
                source.name.span,
                "a family has one name, with no `.` and no `as`",
            );
        }
    }

    fn add_member(&mut self, record: &mut Record, member: &'a Member, layer: &Layer<'a>) {
        let is_op = record.kind == RecordKind::Op;
        match &member.kind {
            MemberKind::Field(_) | MemberKind::Format(_) => {}
            MemberKind::Require(condition, message) => {
                let environment = Environment {
                    fields: &record.fields,
                    generics: &layer.generics,
                    op_is_complete: is_op,
                };
                let checked = self.condition(condition, environment);
                record
                    .requirements
                    .extend(checked.map(|condition| (condition, message.text.clone())));
            }
            MemberKind::Verify if layer.link.dialect.is_empty() => {
                self.diagnostics
                    .error(member.span, "a family with a hook must belong to a dialect");
            }
            MemberKind::Verify => record.verify_hooks.push(layer.link.clone()),
            MemberKind::Fact { name, .. } if is_op => {
                if record
                    .facts
                    .iter()
                    .all(|(declared, ..)| *declared != name.text)
                {
                    self.diagnostics
                        .error(
                            name.span,
                            format!("no family of this op declares the fact `{}`", name.text),
                        )
                        .suggest(&name.text, record.facts.iter().map(|(name, ..)| name));
                }
            }
            MemberKind::Parent(names) if is_op => {
                record.parents = names.iter().map(|name| self.op_name(name)).collect();
            }
            MemberKind::DefaultDialect(name) if is_op => {
                record.default_dialect = Some(name.text.clone());
            }
            MemberKind::Alias(stem) if !is_op => {
                let stem = stem.as_ref().map_or_else(
                    || record.mnemonic.replace('.', "_"),
                    |stem| stem.text.clone(),
                );
                if !is_keyword(&stem) || stem.contains('.') {
                    self.diagnostics
                        .error(member.span, "an alias is made of letters, digits and `_`");
                }
                record.alias = Some(stem);
            }
            MemberKind::Qualified(exempt) if record.kind == RecordKind::Type => {
                record.bare_if = Some(match exempt {
                    Some(exempt) => self.constraint(exempt, &layer.generics, Position::Type),
                    None => Constraint::nothing(),
                });
            }
            _ => {
                let owner = if is_op {
                    "an op"
                } else {
                    "this kind of declaration"
                };
                self.diagnostics
                    .error(member.span, format!("this has no meaning in {owner}"));
            }
        }
    }

    fn add_memberships(&mut self, record: &mut Record, layers: &[Layer<'a>]) {
        for family in layers[..layers.len() - 1]
            .iter()
            .filter(|family| !family.link.dialect.is_empty())
        {
            let lineage = self.lineage(family.source, &family.link).layers;
            let names = super::fields::field_names(&lineage);
            let fields = names
                .filter_map(|name| {
                    record
                        .fields
                        .iter()
                        .position(|field| field.name == name.text)
                })
                .collect();
            let declared = self.declared_facts(&lineage);
            let facts = declared
                .into_iter()
                .filter_map(|(_, name, kind)| self.fact(record, layers, name, kind))
                .collect();
            record.memberships.push(Membership {
                family: family.link.clone(),
                fields,
                facts,
            });
            if family.source.kind == (tree::RecordKind::Family { dispatch: true }) {
                record.dispatched_as = Some(family.link.clone());
            }
        }
    }
}

//! Ops, families, types and attributes: inheritance, facts, and what is not a field or a format.

use super::Checker;
use super::constraints::{Generics, Position};
use super::expressions::Environment;
use super::scope::{Declaration, Sort};
use crate::model::{
    Constraint, ConstraintKind, Fact, FactKind, FieldKind, Link, Literal, Membership, Record,
    RecordKind, ValueType,
};
use crate::syntax::tree::{self, ExpressionKind, ItemKind, Member, MemberKind, Word};

/// The traits that the runtime acts on, under the names of its `Trait`.
const TRAITS: &[&str] = &[
    "Pure",
    "Terminator",
    "IsolatedFromAbove",
    "Symbol",
    "SymbolTable",
    "SingleBlock",
    "NoTerminator",
    "NoRegionArguments",
    "GraphRegions",
    "RefersPastUnknownOps",
];

/// A record or one of the families that it inherits from.
pub struct Layer<'a> {
    pub source: &'a tree::Record,
    pub generics: Generics<'a>,
    link: Link,
}

impl Layer<'_> {
    /// The text of what each generic parameter stands for.
    fn arguments(&self) -> Vec<Option<String>> {
        let parameters = self.source.generics.iter();
        parameters
            .map(|name| Some(self.generics[&*name.text].as_ref()?.text()))
            .collect()
    }
}

/// A record's families, each once and after its own families, and last the record itself.
#[derive(Default)]
struct Lineage<'a> {
    layers: Vec<Layer<'a>>,
    traits: Vec<&'static str>,
}

pub fn members<'l, 'a>(
    layers: &'l [Layer<'a>],
) -> impl Iterator<Item = (&'a Member, &'l Layer<'a>)> {
    layers.iter().flat_map(|layer| {
        layer
            .source
            .members
            .iter()
            .map(move |member| (member, layer))
    })
}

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
            facts: self
                .declared_facts(&layers)
                .into_iter()
                .map(|(member, name, kind)| (name.text.clone(), member.docs.clone(), kind))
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
        let facts = self.declared_facts(&layers);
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

    fn lineage(&mut self, source: &'a tree::Record, link: &Link) -> Lineage<'a> {
        let mut lineage = Lineage::default();
        let generics = source
            .generics
            .iter()
            .map(|name| (&*name.text, None))
            .collect();
        let layer = Layer {
            source,
            generics,
            link: link.clone(),
        };
        // Other checks may be expanding this very family, which is no cycle.
        let outer = std::mem::take(&mut self.expanding);
        self.guard_cycle(source.name.span, source.name.span, |checker| {
            checker.inherit(layer, &mut lineage)
        });
        self.expanding = outer;
        lineage
    }

    fn inherit(&mut self, layer: Layer<'a>, lineage: &mut Lineage<'a>) {
        for parent in &layer.source.parents {
            let Some(declaration) = self.scopes.find(Sort::Family, &parent.name) else {
                self.add_trait(parent, lineage);
                continue;
            };
            let ItemKind::Record(source) = &declaration.item.kind else {
                unreachable!("only a record declares a family");
            };
            let inherited = Layer {
                source,
                generics: self.bind(parent, &source.generics, &layer.generics),
                link: declaration.link,
            };
            match (lineage.layers.iter()).find(|known| std::ptr::eq(known.source, source)) {
                Some(known) if known.arguments() != inherited.arguments() => {
                    let message = format!(
                        "`{}` is inherited twice, with different arguments",
                        parent.name.text
                    );
                    self.diagnostics.error(parent.name.span, message);
                }
                Some(_) => {}
                None => {
                    self.guard_cycle(source.name.span, parent.name.span, |checker| {
                        checker.inherit(inherited, lineage)
                    });
                }
            }
        }
        lineage.layers.push(layer);
    }

    fn add_trait(&mut self, parent: &'a tree::Reference, lineage: &mut Lineage<'a>) {
        let Some(name) = TRAITS.iter().find(|&&name| name == parent.name.text) else {
            return self.unknown(Sort::Family, "family or trait", &parent.name, TRAITS);
        };
        self.refuse_arguments(parent);
        if !lineage.traits.contains(name) {
            lineage.traits.push(name);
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
                    (self.diagnostics.error(
                        name.span,
                        format!("no family of this op declares the fact `{}`", name.text),
                    ))
                    .suggest(&name.text, record.facts.iter().map(|(name, ..)| name));
                }
            }
            MemberKind::Parent(names) if is_op => {
                record.parents = names.iter().map(|name| self.op_name(name)).collect()
            }
            MemberKind::DefaultDialect(name) if is_op => {
                record.default_dialect = Some(name.text.clone())
            }
            MemberKind::Alias(stem) if !is_op => {
                let stem = stem.as_ref().map_or_else(
                    || record.mnemonic.replace('.', "_"),
                    |stem| stem.text.clone(),
                );
                if !super::formats::is_keyword(&stem) || stem.contains('.') {
                    self.diagnostics
                        .error(member.span, "an alias is made of letters, digits and `_`");
                }
                record.alias = Some(stem);
            }
            MemberKind::Qualified(exempt) if record.kind == RecordKind::Type => {
                record.bare_if = Some(match exempt {
                    Some(exempt) => self.constraint(exempt, &layer.generics, Position::Type),
                    None => Constraint::new("Nothing", ConstraintKind::AnyOf(Vec::new())),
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

    /// The facts that the families among `layers` declare.
    fn declared_facts(&mut self, layers: &[Layer<'a>]) -> Vec<(&'a Member, &'a Word, FactKind)> {
        const KINDS: [(&str, FactKind); 4] = [
            ("String", FactKind::String),
            ("Int", FactKind::Int),
            ("Bool", FactKind::Bool),
            ("Fields", FactKind::Fields),
        ];
        let mut facts = Vec::new();
        for (member, layer) in members(layers) {
            let MemberKind::Fact {
                name,
                kind: Some(kind),
                ..
            } = &member.kind
            else {
                continue;
            };
            match KINDS.iter().find(|(known, _)| *known == kind.text) {
                _ if layer.source.kind == tree::RecordKind::Op => {
                    self.diagnostics.error(
                        kind.span,
                        "a family declares a fact, and an op only gives its value",
                    );
                }
                Some(&(_, kind)) => facts.push((member, name, kind)),
                None => {
                    self.diagnostics
                        .error(kind.span, "a fact is a `String`, `Int`, `Bool` or `Fields`");
                }
            }
        }
        facts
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

    /// The last value that any layer gives a fact.
    fn fact(
        &mut self,
        record: &Record,
        layers: &[Layer<'a>],
        fact: &Word,
        kind: FactKind,
    ) -> Option<Fact> {
        let values = members(layers).filter_map(|(member, _)| match &member.kind {
            MemberKind::Fact { name, value, .. } if name.text == fact.text => value.as_ref(),
            _ => None,
        });
        let Some(value) = values.last() else {
            (self.diagnostics.error(
                record.span,
                format!(
                    "`{}` does not give the fact `{}`",
                    record.mnemonic, fact.text
                ),
            ))
            .related(fact.span, "declared here, with no default");
            return None;
        };
        let wanted = match (kind, &value.kind) {
            (FactKind::String, _) => ValueType::Runtime("Name"),
            (FactKind::Int, _) => ValueType::Integer("i64"),
            (FactKind::Bool, _) => ValueType::Bool,
            (FactKind::Fields, ExpressionKind::List(names)) => {
                let fields = names.iter().map(|name| {
                    let id = self.field_named(&record.fields, &name.text, name.span)?;
                    if matches!(
                        record.fields[id].kind,
                        FieldKind::Region | FieldKind::Successor
                    ) {
                        self.diagnostics.error(
                            name.span,
                            "a fact lists operands, results and attributes only",
                        );
                    }
                    Some(id)
                });
                return fields.collect::<Option<_>>().map(Fact::Fields);
            }
            (FactKind::Fields, _) => {
                self.diagnostics.error(
                    value.span,
                    "expected a list of fields, such as `[lhs, rhs]`",
                );
                return None;
            }
        };
        match self.literal(value, &wanted)? {
            Literal::String(text) => Some(Fact::String(text)),
            Literal::Integer(number) => Some(Fact::Int(number as i64)),
            Literal::Bool(truth) => Some(Fact::Bool(truth)),
            Literal::Case(..) | Literal::EmptyArray | Literal::Computed(_) => None,
        }
    }
}

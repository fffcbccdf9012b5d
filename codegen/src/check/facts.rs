//! Facts: the constants that a family declares, and that its ops give values.

use super::Checker;
use super::inheritance::{Layer, members};
use crate::model::{Fact, FactKind, FieldKind, Literal, Record, ValueType};
use crate::syntax::tree::{self, ExpressionKind, Member, MemberKind, Word};

impl<'a> Checker<'a> {
    /// The facts that the families among `layers` declare.
    pub(super) fn declared_facts(
        &mut self,
        layers: &[Layer<'a>],
    ) -> Vec<(&'a Member, &'a Word, FactKind)> {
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

    /// The last value that any layer gives a fact.
    pub(super) fn fact(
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
            self.diagnostics
                .error(
                    record.span,
                    format!(
                        "`{}` does not give the fact `{}`",
                        record.mnemonic, fact.text
                    ),
                )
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

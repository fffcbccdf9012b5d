//! Names that differ in a spec but would be the same in Rust or in IR.

use std::collections::HashMap;

use super::Checker;
use super::scope::{Sort, declared};
use crate::diagnostics::Span;
use crate::model::{FieldKind, Record, RecordKind};
use crate::names::{camel, shouty, snake};
use crate::syntax::tree::{self, Item, ItemKind};

impl Checker<'_> {
    /// Reports each name that repeats an earlier one, or one of `reserved`.
    fn check_unique(
        &mut self,
        names: impl IntoIterator<Item = (String, Span)>,
        reserved: &[&str],
        space: &str,
    ) {
        let mut seen: HashMap<String, Span> = HashMap::new();
        for (name, span) in names {
            if reserved.contains(&&*name) {
                self.diagnostics
                    .error(
                        span,
                        format!("generated code already uses the name `{name}`"),
                    )
                    .help("choose another name");
            } else if let Some(first) = seen
                .insert(name.clone(), span)
                .filter(|&first| first != span)
            {
                let (written, other) = (self.text(span), self.text(first));
                let message = match written == other {
                    true => format!("`{written}` is declared twice"),
                    false => format!("`{written}` and `{other}` would both be `{name}` in {space}"),
                };
                self.diagnostics
                    .error(span, message)
                    .related(first, "first declared here");
            }
        }
    }

    pub(super) fn check_case_collisions(&mut self, source: &tree::Enum) {
        let convert = if source.is_flags { shouty } else { camel };
        let reserved: &[&str] = if source.is_flags { &["INFO"] } else { &[] };
        self.check_unique(
            source
                .cases
                .iter()
                .map(|case| (convert(&case.name.text), case.name.span)),
            reserved,
            "Rust",
        );
    }

    pub(super) fn check_member_collisions(&mut self, record: &Record) {
        let getters = record
            .fields
            .iter()
            .map(|field| (snake(&field.name), field.span));
        let settable = record
            .fields
            .iter()
            .filter(|field| matches!(field.kind, FieldKind::Operand | FieldKind::Attribute));
        let setters = settable.map(|field| (format!("set_{}", snake(&field.name)), field.span));
        let facts = record
            .facts
            .iter()
            .filter(|_| record.kind == RecordKind::Family)
            .map(|(name, ..)| (snake(name), record.span));
        let constructor = if record.kind == RecordKind::Op {
            "create"
        } else {
            "new"
        };
        self.check_unique(
            getters.chain(facts),
            &[constructor, "operand_segment_sizes"],
            "Rust",
        );
        let getters = record
            .fields
            .iter()
            .filter(|field| snake(&field.name).starts_with("set_"));
        let clashes: Vec<_> = getters
            .map(|field| (snake(&field.name), field.span))
            .collect();
        let relevant: Vec<_> = setters
            .filter(|(setter, _)| clashes.iter().any(|(getter, _)| getter == setter))
            .collect();
        self.check_unique(relevant.into_iter().chain(clashes), &[], "Rust");
    }

    pub(super) fn check_item_collisions(&mut self, items: &[&Item]) {
        let (mut types, mut hooks, mut mnemonics) = (Vec::new(), Vec::new(), Vec::new());
        for (sort, declaration) in items.iter().filter_map(|item| declared(item, "")) {
            let (rust, span) = (declaration.link.rust, declaration.name.span);
            match &declaration.item.kind {
                ItemKind::Constraint(constraint) if !constraint.is_hook => {}
                ItemKind::Constraint(_) | ItemKind::Function(_) => hooks.push((rust, span)),
                _ if sort == Sort::Fragment => {}
                // Each also has a static, whose name loses the difference between cases.
                _ => types.push((shouty(&rust), span)),
            }
            match &declaration.item.kind {
                ItemKind::Enum(tree::Enum {
                    wrapper: Some(name),
                    ..
                }) => mnemonics.push((format!("#{}", name.text), name.span)),
                ItemKind::Record(record) if record.kind == tree::RecordKind::Attribute => {
                    mnemonics.push((format!("#{}", record.name.text), span))
                }
                ItemKind::Record(record) if record.kind == tree::RecordKind::Type => {
                    mnemonics.push((format!("!{}", record.name.text), span))
                }
                _ => {}
            }
        }
        hooks.extend(
            self.dialect
                .syntax_hooks
                .iter()
                .map(|hook| (hook.link.rust.clone(), hook.span)),
        );
        self.check_unique(
            types,
            &[
                "ANY_OP", "POSITION", "DIALECT", "HOOKS", "OPTION", "RESULT", "SOME", "NONE", "OK",
                "ERR",
            ],
            "Rust",
        );
        self.check_unique(hooks, &["VerifyAttribute"], "Rust");
        self.check_unique(mnemonics, &[], "IR");
    }
}

//! Names that differ in a spec but would be the same in Rust or in IR.

use std::collections::{HashMap, HashSet};

use super::Checker;
use super::scope::{Sort, declared};
use crate::diagnostics::Span;
use crate::model::{Dialect, Record, RecordKind};
use crate::names::{camel, shouty, snake};
use crate::syntax::tree::{self, Item, ItemKind, Word};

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
                let written = self.text(span);
                let other = self.text(first);
                let message = if written == other {
                    format!("`{written}` is declared twice")
                } else {
                    format!("`{written}` and `{other}` would both be `{name}` in {space}")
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

    /// Checks the parameters of a function or of a `custom<>` hook.
    pub(super) fn check_parameter_collisions<'n>(
        &mut self,
        names: impl Iterator<Item = (&'n str, Span)>,
    ) {
        self.check_unique(names.map(|(name, span)| (snake(name), span)), &[], "Rust");
    }

    pub(super) fn check_member_collisions<'w>(
        &mut self,
        record: &Record,
        facts: impl Iterator<Item = &'w Word>,
    ) {
        // Such a field's getter and its slot's constant would have one name.
        for field in record
            .fields
            .iter()
            .filter(|field| snake(&field.name) == shouty(&field.name))
        {
            self.diagnostics
                .error(field.span, "a field's name needs a letter");
        }
        let getters = record
            .fields
            .iter()
            .map(|field| (snake(&field.name), field.span));
        let facts = facts
            .filter(|_| record.kind == RecordKind::Family)
            .map(|name| (snake(&name.text), name.span));
        // Two setters collide only if their getters do, which is reported once.
        let mut seen = HashSet::new();
        let setters = record
            .fields
            .iter()
            .filter(|field| record.has_setter(field))
            .map(|field| (format!("set_{}", snake(&field.name)), field.span))
            .filter(|(setter, _)| seen.insert(setter.clone()));
        let constructor = match record.kind {
            RecordKind::Op => "create",
            _ => "new",
        };
        self.check_unique(
            setters.chain(getters).chain(facts),
            &[constructor, "operand_segment_sizes"],
            "Rust",
        );
    }

    pub(super) fn check_item_collisions(&mut self, items: &[&Item]) {
        let mut types = Vec::new();
        let mut hooks = Vec::new();
        let mut mnemonics = Vec::new();
        for (sort, declaration) in items.iter().filter_map(|item| declared(item, "")) {
            let rust = declaration.link.rust;
            let span = declaration.name.span;
            let is_verbatim =
                matches!(declaration.item.kind, ItemKind::Enum(_)) || sort == Sort::Family;
            // This keeps them apart from Rust's own types, and from generated modules and statics.
            if is_verbatim
                && (!rust.starts_with(|first: char| first.is_ascii_uppercase())
                    || rust.contains('_'))
            {
                self.diagnostics
                    .error(
                        span,
                        format!(
                            "`{rust}` names a Rust type, so it starts with a capital and has no `_`"
                        ),
                    )
                    .help(format!("call it `{}`", camel(&rust)));
            }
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
                    mnemonics.push((format!("#{}", record.name.text), span));
                }
                ItemKind::Record(record) if record.kind == tree::RecordKind::Type => {
                    mnemonics.push((format!("!{}", record.name.text), span));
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
                "ANY_OP",
                "POSITION",
                "DIALECT",
                "HOOKS",
                "OPTION",
                "RESULT",
                "SOME",
                "NONE",
                "OK",
                "ERR",
                "VEC",
                "EXACT_SIZE_ITERATOR",
            ],
            "Rust",
        );
        self.check_unique(hooks, &["VerifyAttribute"], "Rust");
        self.check_unique(mnemonics, &[], "IR");
        self.check_variant_collisions();
    }

    /// An op and a `dispatch` family are both variants of the dialect's `AnyOp`.
    fn check_variant_collisions(&mut self) {
        let Dialect { ops, families, .. } = &self.dialect;
        let dispatched: HashSet<_> = ops.iter().flat_map(|op| &op.dispatched_as).collect();
        let variants: HashMap<_, _> = ops
            .iter()
            .filter(|op| op.dispatched_as.is_none())
            .filter_map(|op| Some((op.link.rust.strip_suffix("Op")?, op)))
            .collect();
        for family in families
            .iter()
            .filter(|family| dispatched.contains(&family.link))
        {
            let name = &family.link.rust;
            if let Some(op) = variants.get(&**name) {
                self.diagnostics
                    .error(
                        op.span,
                        format!(
                            "`{}` and `{name}` would both be `AnyOp::{name}` in Rust",
                            op.mnemonic
                        ),
                    )
                    .related(family.span, "the family is declared here")
                    .help("rename the op's Rust type with `as`");
            }
        }
    }
}

//! Syntax trees to the checked [model](crate::model). Checking goes on after a mistake, with a
//! harmless stand-in for what was wrong, so that one run reports them all.

mod ambiguity;
mod calls;
mod collisions;
mod constraints;
mod coverage;
mod enums;
mod expressions;
mod facts;
mod fields;
mod formats;
mod inference;
mod inheritance;
mod records;
mod scope;
mod tokens;

use std::collections::HashMap;
use std::rc::Rc;

use crate::diagnostics::{Diagnostics, Error, Span};
use crate::load::Files;
use crate::model::{self, ConstraintKind, Dialect, RecordKind, SlotType, SyntaxHook};
use crate::syntax::tree::ItemKind;
use constraints::{Generics, Position};
use scope::Scopes;

const MAX_DEPTH: usize = 32;
const MAX_STEPS: usize = 10_000;
/// Ops are numbered by two bytes.
const MAX_OPS: usize = 1 << 16;

/// Checks every loaded file, and returns the dialects of those that were asked for.
pub fn check(files: &Files) -> Result<Vec<Dialect>, Error> {
    let mut checker = Checker::new(files);
    checker.imported_hooks = Some(HashMap::new());
    let mut dialects = Vec::new();
    for index in 0..checker.scopes.namespaces.len() {
        let namespace = &checker.scopes.namespaces[index];
        // A dependency's own build has checked its dialects.
        if namespace
            .dialect
            .is_some_and(|name| files.crates.contains_key(name))
        {
            continue;
        }
        let is_wanted = namespace.dialect.is_some() && namespace.files[0] < files.requested;
        let dialect = checker.namespace(index);
        dialects.extend(is_wanted.then_some(dialect));
    }
    checker
        .diagnostics
        .into_result(&files.sources)
        .map(|()| dialects)
}

struct Checker<'a> {
    files: &'a Files,
    scopes: Scopes<'a>,
    diagnostics: Diagnostics,
    /// Checked enums, by the place of their names.
    enums: HashMap<Span, Rc<model::Enum>>,
    /// The constraints, families and fragments that are being expanded, to find cycles.
    expanding: Vec<Span>,
    /// How many names have been expanded for the declaration at hand.
    steps: usize,
    /// How many constraints are open around the one at hand.
    nesting: usize,
    /// Where each of the dialect's `custom<>` hooks is in its list.
    syntax_hooks: HashMap<model::Link, usize>,
    /// The `custom<>` hooks of each other dialect that has been asked about. The checker that
    /// finds them has `None` here, so that dialects which import each other do not ask for ever.
    imported_hooks: Option<HashMap<String, Vec<SyntaxHook>>>,
    /// The dialect that is being checked.
    dialect: Dialect,
}

impl<'a> Checker<'a> {
    fn new(files: &'a Files) -> Self {
        let mut diagnostics = Diagnostics::default();
        Self {
            files,
            scopes: Scopes::new(files, &mut diagnostics),
            diagnostics,
            enums: HashMap::new(),
            expanding: Vec::new(),
            steps: 0,
            nesting: 0,
            syntax_hooks: HashMap::new(),
            imported_hooks: None,
            dialect: Dialect::default(),
        }
    }

    /// Whether the dialect of `link` has a trait for that `custom<>` hook with these parameters.
    /// It has one only if it uses the hook itself, since only a use gives the parameters' types.
    fn offers_hook(&mut self, link: &model::Link, parameters: &[(String, SlotType)]) -> bool {
        let Some(imported) = &mut self.imported_hooks else {
            return true;
        };
        let hooks = imported.entry(link.dialect.clone()).or_insert_with(|| {
            let mut namespaces = self.scopes.namespaces.iter();
            let index = namespaces.position(|other| other.dialect == Some(&link.dialect));
            let index = index.expect("the hook is named in a file of the dialect");
            Checker::new(self.files).namespace(index).syntax_hooks
        });
        hooks
            .iter()
            .any(|hook| hook.link == *link && hook.takes(parameters))
    }

    fn namespace(&mut self, index: usize) -> Dialect {
        let files = self.files;
        let namespace = &self.scopes.namespaces[index];
        let name = namespace.dialect.unwrap_or_default();
        let items: Vec<_> = namespace
            .files
            .iter()
            .flat_map(|&file| &files.items[file])
            .collect();
        self.dialect.name = name.to_owned();
        for item in &items {
            self.steps = 0;
            match (
                &item.kind,
                scope::declared(item, name).map(|(_, declaration)| declaration),
            ) {
                (ItemKind::Dialect(_), _) if self.dialect.docs.is_empty() => {
                    self.dialect.docs.clone_from(&item.docs);
                }
                (ItemKind::AcceptUnknownOps, _) => self.dialect.accepts_unknown_ops = true,
                (ItemKind::VerifyAttributes, _) => self.dialect.verifies_attributes = true,
                (ItemKind::Enum(enumeration), Some(declaration)) => {
                    let checked = self.enumeration(enumeration, &declaration);
                    self.dialect.enums.push(checked);
                }
                (ItemKind::Constraint(definition), Some(declaration)) if definition.is_hook => {
                    let checked = self.named_constraint(
                        definition,
                        &declaration,
                        Generics::new(),
                        Position::Attribute,
                    );
                    if let ConstraintKind::Hook(hook) = &*checked.kind {
                        self.dialect.constraint_hooks.push(hook.clone());
                    }
                }
                (ItemKind::Constraint(definition), _) => self.check_names_in(definition),
                (ItemKind::Function(function), Some(declaration)) => {
                    let checked = self.function(function, &declaration);
                    self.dialect.functions.push(checked);
                }
                (ItemKind::Record(record), Some(declaration)) => {
                    let checked = self.record(record, &declaration);
                    match checked.kind {
                        RecordKind::Op => self.dialect.ops.push(checked),
                        RecordKind::Family => self.dialect.families.push(checked),
                        RecordKind::Type => self.dialect.types.push(checked),
                        RecordKind::Attribute => self.dialect.attributes.push(checked),
                    }
                }
                _ => {}
            }
        }
        if let Some(op) = self.dialect.ops.get(MAX_OPS) {
            let message = format!("a dialect has at most {MAX_OPS} ops");
            self.diagnostics.error(op.span, message);
        }
        self.check_item_collisions(&items);
        self.syntax_hooks.clear();
        std::mem::take(&mut self.dialect)
    }

    /// Runs `expand` on the declaration whose name is at `declared`, unless that is where `used` is.
    fn guard_cycle<T>(
        &mut self,
        declared: Span,
        used: Span,
        expand: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if self.expanding.contains(&declared) {
            let message = format!("`{}` is defined in terms of itself", self.text(declared));
            self.diagnostics
                .error(used, message)
                .related(declared, "declared here");
            return None;
        }
        if self.expanding.len() == MAX_DEPTH {
            let message = format!("definitions build on each other more than {MAX_DEPTH} deep");
            self.diagnostics.error(self.expanding[0], message);
            return None;
        }
        self.take_step(used)?;
        self.expanding.push(declared);
        let expanded = expand(self);
        self.expanding.pop();
        Some(expanded)
    }

    /// Counts one expansion of the name at `used`. A few lines that each use the last one twice
    /// would otherwise take for ever.
    fn take_step(&mut self, used: Span) -> Option<()> {
        self.steps += 1;
        if self.steps == MAX_STEPS {
            let outermost = self.expanding.first().copied().unwrap_or(used);
            self.diagnostics.error(
                outermost,
                format!("this expands to more than {MAX_STEPS} parts"),
            );
        }
        (self.steps < MAX_STEPS).then_some(())
    }

    /// The source text at `span`, on one line.
    fn text(&self, span: Span) -> String {
        self.files.sources[span.file].text[span.start..span.end]
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The value of an integer token, which must lie in `range`.
    fn integer(&mut self, text: &str, span: Span, range: std::ops::RangeInclusive<i128>) -> i128 {
        let parsed = if text.contains("0x") {
            i128::from_str_radix(&text.replacen("0x", "", 1), 16)
        } else {
            text.parse()
        };
        parsed
            .ok()
            .filter(|value| range.contains(value))
            .unwrap_or_else(|| {
                self.diagnostics.error(
                    span,
                    format!(
                        "{text} is not between {} and {}",
                        range.start(),
                        range.end()
                    ),
                );
                0
            })
    }
}

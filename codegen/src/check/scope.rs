//! Which declarations exist, and which of them a name in a given file can mean.

use std::collections::HashMap;

use super::Checker;
use crate::diagnostics::{Diagnostics, FileId};
use crate::load::{Files, PRELUDE};
use crate::model::Link;
use crate::names::camel;
use crate::syntax::tree::{Item, ItemKind, RecordKind, Word};

/// A dialect's name is part of the names of files.
const MAX_DIALECT_NAME: usize = 64;

/// Names of different sorts do not clash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    /// Constraints, enums, types and attributes.
    Constraint,
    Family,
    Function,
    Fragment,
    Op,
}

#[derive(Clone)]
pub struct Declaration<'a> {
    pub item: &'a Item,
    pub name: &'a Word,
    pub link: Link,
}

/// The files of one dialect, or one file that has no `dialect` line.
#[derive(Default)]
pub struct Namespace<'a> {
    pub dialect: Option<&'a str>,
    pub files: Vec<FileId>,
    imports: Vec<usize>,
    declarations: HashMap<(Sort, String), Declaration<'a>>,
}

pub struct Scopes<'a> {
    pub namespaces: Vec<Namespace<'a>>,
    /// The namespace of each file.
    of_file: Vec<usize>,
}

/// The name, sort and Rust name of an item that declares something.
pub fn declared<'a>(item: &'a Item, dialect: &str) -> Option<(Sort, Declaration<'a>)> {
    let plain = |name: &'a Word| (name, name.text.clone(), name.text.clone());
    let (sort, (name, spec_name, rust)) = match &item.kind {
        ItemKind::Enum(enumeration) => (Sort::Constraint, plain(&enumeration.name)),
        ItemKind::Constraint(constraint) => (Sort::Constraint, plain(&constraint.name)),
        ItemKind::Function(function) => (
            Sort::Function,
            (
                &function.name,
                function.name.text.clone(),
                camel(&function.name.text),
            ),
        ),
        ItemKind::Fragment(name, _) => (Sort::Fragment, plain(name)),
        ItemKind::Record(record) => {
            let stem = record
                .rename
                .as_ref()
                .map_or_else(|| camel(&record.name.text), |name| name.text.clone());
            match record.kind {
                RecordKind::Family { .. } => (Sort::Family, plain(&record.name)),
                RecordKind::Op => (
                    Sort::Op,
                    (&record.name, record.name.text.clone(), format!("{stem}Op")),
                ),
                RecordKind::Type => (
                    Sort::Constraint,
                    (&record.name, stem.clone(), format!("{stem}Type")),
                ),
                RecordKind::Attribute => (
                    Sort::Constraint,
                    (&record.name, stem.clone(), format!("{stem}Attr")),
                ),
            }
        }
        _ => return None,
    };
    Some((
        sort,
        Declaration {
            item,
            name,
            link: Link {
                dialect: dialect.to_owned(),
                name: spec_name,
                rust,
            },
        },
    ))
}

impl<'a> Scopes<'a> {
    pub fn new(files: &'a Files, diagnostics: &mut Diagnostics) -> Self {
        let mut scopes = Self {
            namespaces: Vec::new(),
            of_file: Vec::new(),
        };
        for (file, items) in files.items.iter().enumerate() {
            scopes.add_file(file, items, diagnostics);
        }
        for (file, items) in files.items.iter().enumerate() {
            let mut imports: Vec<_> = files.imports[file]
                .iter()
                .map(|&imported| scopes.of_file[imported])
                .collect();
            for item in items {
                let ItemKind::ImportDialect(name) = &item.kind else {
                    continue;
                };
                match scopes.dialect(&name.text) {
                    Some(namespace) => imports.push(namespace),
                    None => {
                        diagnostics
                            .error(
                                name.span,
                                format!("no dialect `{}` is among the specs", name.text),
                            )
                            .help(
                                "depend on a crate that has it and a `links` key, \
                             or import its folder by path",
                            )
                            .suggest(
                                &name.text,
                                scopes
                                    .namespaces
                                    .iter()
                                    .filter_map(|namespace| namespace.dialect),
                            );
                    }
                }
            }
            scopes.namespaces[scopes.of_file[file]]
                .imports
                .extend(imports);
        }
        scopes
    }

    fn dialect(&self, name: &str) -> Option<usize> {
        self.namespaces
            .iter()
            .position(|namespace| namespace.dialect == Some(name))
    }

    pub fn dialect_of(&self, file: FileId) -> Option<&'a str> {
        self.namespaces[self.of_file[file]].dialect
    }

    fn add_file(&mut self, file: FileId, items: &'a [Item], diagnostics: &mut Diagnostics) {
        let mut dialect_lines = items.iter().filter_map(|item| match &item.kind {
            ItemKind::Dialect(name) => Some(name),
            _ => None,
        });
        let first = dialect_lines.next();
        if let (Some(first), Some(second)) = (first, dialect_lines.next()) {
            diagnostics
                .error(second.span, "a file belongs to one dialect")
                .related(first.span, "it is named here");
        }
        if let Some(name) = first.filter(|name| name.text.len() > MAX_DIALECT_NAME) {
            let message = format!("a dialect's name has at most {MAX_DIALECT_NAME} characters");
            diagnostics.error(name.span, message);
        }
        let dialect = first.map(|name| name.text.as_str());
        let index = dialect
            .and_then(|name| self.dialect(name))
            .unwrap_or_else(|| {
                self.namespaces.push(Namespace {
                    dialect,
                    ..Namespace::default()
                });
                self.namespaces.len() - 1
            });
        self.of_file.push(index);
        let namespace = &mut self.namespaces[index];
        namespace.files.push(file);
        for (sort, declaration) in items
            .iter()
            .filter_map(|item| declared(item, dialect.unwrap_or_default()))
        {
            let span = declaration.name.span;
            let name = declaration.link.name.clone();
            let needs_no_rust = match &declaration.item.kind {
                ItemKind::Constraint(constraint) => !constraint.is_hook,
                _ => matches!(sort, Sort::Fragment | Sort::Family),
            };
            if dialect.is_none() && !needs_no_rust {
                diagnostics
                    .error(span, format!("`{name}` belongs to no dialect"))
                    .help("start the file with `dialect name;`");
            }
            if let Some(first) = namespace
                .declarations
                .insert((sort, name.clone()), declaration)
            {
                diagnostics
                    .error(span, format!("`{name}` is declared twice"))
                    .related(first.name.span, "first declared here");
            }
        }
    }

    /// The namespaces that a file sees, those that win first.
    fn visible(&self, file: FileId) -> impl Iterator<Item = &Namespace<'a>> {
        let own = self.of_file[file];
        let imports = self.namespaces[own].imports.iter().copied();
        [own]
            .into_iter()
            .chain(imports)
            .chain([self.of_file[PRELUDE]])
            .map(|index| &self.namespaces[index])
    }

    /// Resolves `Name` or `dialect::Name` as seen from where it is written.
    pub fn find(&self, sort: Sort, name: &Word) -> Option<Declaration<'a>> {
        let (dialect, text) = name
            .text
            .split_once("::")
            .map_or((None, &*name.text), |(dialect, text)| (Some(dialect), text));
        let mut namespaces = self
            .visible(name.span.file)
            .filter(|namespace| dialect.is_none() || namespace.dialect == dialect);
        namespaces
            .find_map(|namespace| namespace.declarations.get(&(sort, text.to_owned())))
            .cloned()
    }

    pub fn names(&self, sort: Sort, file: FileId) -> Vec<String> {
        let keys = self
            .visible(file)
            .flat_map(|namespace| namespace.declarations.keys());
        keys.filter(|(found, _)| *found == sort)
            .map(|(_, name)| name.clone())
            .collect()
    }
}

impl Checker<'_> {
    /// Reports that `name` means nothing, and offers a visible name or one of `builtin`.
    pub(super) fn unknown(&mut self, sort: Sort, noun: &str, name: &Word, builtin: &[&str]) {
        // Each search is as slow as the dialect is large, so a flood of mistakes goes without.
        let mut candidates = if self.diagnostics.is_flooded() {
            Vec::new()
        } else {
            self.scopes.names(sort, name.span.file)
        };
        candidates.extend(builtin.iter().map(|&name| name.to_owned()));
        self.diagnostics
            .error(name.span, format!("unknown {noun} `{}`", name.text))
            .suggest(&name.text, candidates);
    }

    /// The full name of the op that `name` means, which may be given with or without its dialect.
    pub(super) fn op_name(&mut self, name: &Word) -> String {
        let qualified = Word {
            text: name.text.replacen('.', "::", 1),
            span: name.span,
        };
        match self
            .scopes
            .find(Sort::Op, name)
            .or_else(|| self.scopes.find(Sort::Op, &qualified))
        {
            Some(op) => format!("{}.{}", op.link.dialect, op.link.name),
            None if name.text == "builtin.module" => name.text.clone(),
            None => {
                self.unknown(Sort::Op, "op", name, &[]);
                String::new()
            }
        }
    }
}

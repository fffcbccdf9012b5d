//! Links from the names in a piece of spec to their entries.

use std::collections::HashMap;

use super::prose;
use crate::summary::{Entry, Summary};

/// A dialect among all that are being documented.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub dialect: &'a Summary,
    pub index: &'a Index<'a>,
}

/// The entries of all dialects, for look-ups.
pub struct Index<'a> {
    dialects: &'a [Summary],
    /// By their dialect's name, and their own in specs.
    entries: HashMap<(&'a str, &'a str), Vec<&'a Entry>>,
    /// The ops of a family, by their dialect's name and the family's.
    members: HashMap<(&'a str, &'a str), Vec<&'a Entry>>,
}

impl<'a> Index<'a> {
    pub fn new(dialects: &'a [Summary]) -> Self {
        let (mut entries, mut members) = <(HashMap<_, Vec<_>>, HashMap<_, Vec<_>>)>::default();
        for Summary {
            name, entries: own, ..
        } in dialects
        {
            for entry in own {
                entries
                    .entry((&**name, &*entry.spec_name))
                    .or_default()
                    .push(entry);
                for family in entry.families.iter().filter(|_| entry.kind == "op") {
                    members.entry((&**name, &**family)).or_default().push(entry);
                }
            }
        }
        Self {
            dialects,
            entries,
            members,
        }
    }
}

/// A run of text, and the entry that it names, if any.
pub struct Piece<'a> {
    pub text: String,
    target: Option<(&'a Summary, &'a Entry)>,
}

impl Piece<'_> {
    pub fn html_link(&self) -> Option<String> {
        let (dialect, entry) = self.target?;
        Some(format!("{}#{}", dialect.html_file(), entry.anchor()))
    }
}

impl<'a> Scope<'a> {
    /// Splits text in a spec's notation into the names that have entries, and the rest.
    pub fn pieces(&self, mut text: &str) -> Vec<Piece<'a>> {
        let is_in_name = |next: char| next.is_ascii_alphanumeric() || "_.:$".contains(next);
        let mut pieces = Vec::new();
        while let Some(first) = text.chars().next() {
            let length = match first {
                '"' | '`' => text[1..].find(first).map(|end| end + 2),
                _ if is_in_name(first) => text.find(|next| !is_in_name(next)),
                _ => Some(first.len_utf8()),
            };
            let word;
            (word, text) = text.split_at(length.unwrap_or(text.len()));
            let is_call = text.starts_with('(');
            // A family may share its name with a constraint, and a field with an op or a function.
            let target = self.find(word, |entry| match entry.kind {
                "op" | "family" => false,
                kind => is_call == (kind == "function"),
            });
            let target = target.or_else(|| self.op(word));
            pieces.push(Piece {
                text: word.to_owned(),
                target,
            });
        }
        pieces
    }

    /// An entry's traits and families.
    pub fn classes(&self, entry: &Entry) -> Vec<Piece<'a>> {
        let piece = |name: &str| Piece {
            text: name.to_owned(),
            target: self.find(name, |entry| entry.kind == "family"),
        };
        entry.classes().into_iter().map(piece).collect()
    }

    /// The ops of the dialect that belong to `family`.
    pub fn members(&self, family: &Entry) -> Vec<Piece<'a>> {
        let members = self
            .index
            .members
            .get(&(&*self.dialect.name, &*family.name));
        let members = members
            .filter(|_| family.kind == "family")
            .into_iter()
            .flatten();
        let piece = |op: &'a Entry| Piece {
            text: op.name.clone(),
            target: Some((self.dialect, op)),
        };
        members.copied().map(piece).collect()
    }

    /// A doc comment as HTML, in which a code span that is an entry's name links to it.
    pub fn prose(&self, docs: &str) -> String {
        prose::html(docs, |code| {
            let target = self
                .op(code)
                .or_else(|| self.find(code, |entry| entry.kind != "op"));
            Piece {
                text: String::new(),
                target,
            }
            .html_link()
        })
    }

    /// Spec text as a Markdown code span, which links to the first entry that it names.
    pub fn markdown(&self, text: &str) -> String {
        let target = self.pieces(text).iter().find_map(|piece| piece.target);
        self.markdown_list(&[Piece {
            text: text.to_owned(),
            target,
        }])
    }

    pub fn markdown_list(&self, pieces: &[Piece]) -> String {
        let spans = pieces.iter().map(|piece| {
            let span = prose::code_span(&piece.text);
            let Some((dialect, entry)) = piece.target else {
                return span;
            };
            let file = if dialect.name == self.dialect.name {
                String::new()
            } else {
                format!("{}.md", dialect.name)
            };
            // GitHub's anchor for the entry's heading.
            let name = entry.name.to_lowercase().replace(['.', '!', '#'], "");
            format!("[{span}]({file}#{}-{name})", entry.kind)
        });
        spans.collect::<Vec<_>>().join(", ")
    }

    /// Looks `Name` or `dialect::Name` up in the dialect itself, and then in those that it imports.
    fn find(
        &self,
        name: &str,
        accepts: impl Fn(&Entry) -> bool,
    ) -> Option<(&'a Summary, &'a Entry)> {
        let (owner, name) = name
            .split_once("::")
            .map_or((None, name), |(owner, name)| (Some(owner), name));
        let imported = self
            .index
            .dialects
            .iter()
            .filter(|other| self.dialect.imports.contains(&other.name));
        let candidates: Vec<_> = match owner {
            Some(owner) => self
                .index
                .dialects
                .iter()
                .filter(|dialect| dialect.name == owner)
                .collect(),
            None => [self.dialect].into_iter().chain(imported).collect(),
        };
        candidates.into_iter().find_map(|dialect| {
            let mut named = self.index.entries.get(&(&*dialect.name, name))?.iter();
            Some((dialect, *named.find(|entry| accepts(entry))?))
        })
    }

    fn op(&self, full_name: &str) -> Option<(&'a Summary, &'a Entry)> {
        let (dialect, mnemonic) = full_name.split_once('.')?;
        self.find(&format!("{dialect}::{mnemonic}"), |entry| {
            entry.kind == "op"
        })
    }
}

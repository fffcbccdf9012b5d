//! Errors that have been given their files, lines and columns, and how they are shown.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::ir::Origin;
use crate::source::{find_entry, printable};
use crate::{Module, Place, Source};

/// How many bytes are shown of each end of a long message.
const MESSAGE_REACH: usize = 600;

/// Whether an [`Entry`] is the error or a remark on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The fault.
    Error,
    /// A related place.
    Note,
}

impl Severity {
    /// The word that starts a message.
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Note => "note",
        }
    }
}

/// One message of a [`Diagnostic`].
#[derive(Clone, Debug)]
pub struct Entry {
    /// Whether it is the error or a note.
    pub severity: Severity,
    /// The file, line and column, counting from one.
    pub position: Option<(String, usize, usize)>,
    /// What it says.
    pub message: String,
    /// The source line, and a caret under it.
    excerpt: Option<String>,
}

impl Entry {
    fn new(ir: &Module, place: Option<Place>, severity: Severity, message: String) -> Self {
        let in_source = ir
            .source()
            .and_then(|source| Some((source, place?.offset(ir, source)?)));
        let position = match in_source {
            Some((source, offset)) => {
                let (line, column) = source.line_and_column(offset);
                Some((source.name().to_owned(), line, column))
            }
            None => place
                .and_then(|place| place.origin(ir).location?.first_file(ir))
                .map(|(file, line, column)| {
                    (file.text(ir).into_owned(), line as usize, column as usize)
                }),
        };
        Self {
            severity,
            position,
            message,
            excerpt: in_source.map(|(source, offset)| source.excerpt(offset)),
        }
    }
}

/// An error that is ready to show: `file:line:col: error: what`, the line, a caret and any notes.
/// `{:#}` adds colour.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The error, then its notes.
    pub entries: Vec<Entry>,
}

impl Diagnostic {
    pub(crate) fn new(
        ir: &Module,
        place: Option<Place>,
        message: String,
        notes: Vec<(Place, String)>,
    ) -> Self {
        let mut entries = vec![Entry::new(ir, place, Severity::Error, message)];
        // An op that a front end made is reported where it stands in the IR, and then where it came from.
        let origin = place
            .map(|place| place.origin(ir))
            .filter(|origin| origin.offset().is_some());
        if let Some((file, line, column)) =
            origin.and_then(|origin| origin.location?.first_file(ir))
            && line > 0
        {
            let message = format!("its location is {}:{line}:{column}", file.text(ir));
            entries.push(Entry {
                severity: Severity::Note,
                message,
                excerpt: None,
                ..entries[0].clone()
            });
        }
        entries.extend(
            notes
                .into_iter()
                .map(|(place, note)| Entry::new(ir, Some(place), Severity::Note, note)),
        );
        Self { entries }
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (index, entry) in self.entries.iter().enumerate() {
            if index > 0 {
                out.write_char('\n')?;
            }
            if let Some((file, line, column)) = &entry.position {
                write!(out, "{file}:{line}:{column}: ")?;
            }
            let style = match entry.severity {
                _ if !out.alternate() => Style::new(),
                Severity::Error => AnsiColor::Red.on_default().bold(),
                Severity::Note => AnsiColor::Cyan.on_default().bold(),
            };
            write!(
                out,
                "{style}{}:{style:#} {}",
                entry.severity.word(),
                abridged(&entry.message)
            )?;
            if let Some(excerpt) = &entry.excerpt {
                write!(out, "\n{excerpt}")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

/// A message as it is shown. It may quote the input, so it can be of any length and hold anything.
fn abridged(message: &str) -> String {
    if message.len() <= 2 * MESSAGE_REACH {
        return printable(message.as_bytes());
    }
    let start = &message[..message.floor_char_boundary(MESSAGE_REACH)];
    let end = &message[message.ceil_char_boundary(message.len() - MESSAGE_REACH)..];
    printable(format!("{start}...{end}").as_bytes())
}

impl Place {
    fn origin(self, ir: &Module) -> Origin {
        match self {
            Self::Offset(offset) => Origin::new(None, Some(offset)),
            Self::Op(op) | Self::Operand(op, _) | Self::Attribute(op, _) => op.origin(ir),
            Self::Value(value) => value.origin(ir),
        }
    }

    fn offset(self, ir: &Module, source: &Source) -> Option<usize> {
        let start = self.origin(ir).offset()?;
        let exact = match self {
            Self::Operand(op, index) => op.operand_offset(ir, index),
            Self::Attribute(_, name) => find_entry(source.text(), start, name),
            _ => None,
        };
        Some(exact.unwrap_or(start))
    }
}

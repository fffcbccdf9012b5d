//! Errors in IR, and how they are shown.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::ir::Origin;
use crate::source::{find_entry, printable};
use crate::{Module, Op, Source, Value};

/// How many bytes are shown of each end of a long message.
const MESSAGE_REACH: usize = 600;

/// The result of reading, verifying or translating IR.
pub type Result<T> = std::result::Result<T, Error>;

/// What an error or a note points at.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// A byte offset in the source.
    Offset(usize),
    /// An op.
    Op(Op),
    /// An op's operand, by its position among all operands.
    Operand(Op, usize),
    /// An op's attribute, by name.
    Attribute(Op, &'static str),
    /// The definition of a value.
    Value(Value),
}

impl From<usize> for Place {
    fn from(offset: usize) -> Self {
        Self::Offset(offset)
    }
}

impl From<Op> for Place {
    fn from(op: Op) -> Self {
        Self::Op(op)
    }
}

impl From<Value> for Place {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

/// A fault in IR. Its places are handles, so [`Error::locate`] needs the module to show it.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    message: String,
    place: Option<Place>,
    notes: Vec<(Place, String)>,
}

/// Returns an [`Error`] with a formatted message and no place.
#[macro_export]
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)))
    };
}

impl Error {
    /// Makes an error with no place. Whoever called the failing hook gives it one.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            place: None,
            notes: Vec::new(),
        }))
    }

    /// Gives the error a place, unless it has one.
    #[must_use]
    pub fn at(mut self, place: impl Into<Place>) -> Self {
        self.0.place.get_or_insert(place.into());
        self
    }

    /// Adds a remark about another place.
    #[must_use]
    pub fn note(mut self, place: impl Into<Place>, message: impl Into<String>) -> Self {
        self.0.notes.push((place.into(), message.into()));
        self
    }

    /// Starts the message with the name of the op that it is about.
    #[must_use]
    pub fn about(mut self, op_name: &str) -> Self {
        self.0.message.insert_str(0, &format!("'{op_name}' op "));
        self
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// Resolves the error's places in the module that it arose in.
    pub fn locate(self, ir: &Module) -> Diagnostic {
        let Details {
            message,
            place,
            notes,
        } = *self.0;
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
        Diagnostic { entries }
    }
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

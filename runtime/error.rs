//! Errors in IR, whose places are still handles.

use crate::{Diagnostic, Module, Op, Value};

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
        Diagnostic::new(ir, self.0.place, self.0.message, self.0.notes)
    }
}

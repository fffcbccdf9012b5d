//! IR to text, byte for byte as MLIR prints it.

mod aliases;
mod attributes;
mod definitions;
mod dictionaries;
mod elements;
mod fields;
mod groups;
mod locations;
mod names;
mod ops;
mod resources;
mod signatures;
mod threads;
mod types;

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::definition::AttributeInfo;
use crate::{Attribute, Context, Module, Name, Op};
use aliases::{Aliases, Collector};
use names::Names;

/// How much text is gathered before it is handed to the writer.
const FLUSH_SIZE: usize = 1 << 16;

/// How long a line may be, in bytes, on top of [`LINE_GROWTH`] for each byte that attributes take.
const LINE_LIMIT: usize = 64 << 20;
const LINE_GROWTH: usize = 8;

/// How much text a helping thread may hold. Beyond it, the thread that can write prints the run.
const MAX_HELD_SIZE: usize = 1 << 24;

/// How much of an attribute's text a message shows.
const EXCERPT_SIZE: usize = 200;

/// How to print a module.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Use the generic form for every op.
    pub generic: bool,
    /// Print each op's location.
    pub locations: bool,
    /// Print every attribute where it is used, with no aliases.
    pub local_scope: bool,
}

/// Writes a module, which should have been [verified](crate::verify). The writer need not be buffered.
///
/// A line that is out of all proportion to the module, because its attributes repeat one another,
/// gives an error that holds a [`Diagnostic`](crate::Diagnostic).
pub fn print(ir: &Module, options: PrintOptions, writer: &mut dyn Write) -> io::Result<()> {
    let mut printer = Printer::new(ir, options);
    printer.ir = Some(ir);
    printer.limit = LINE_LIMIT + LINE_GROWTH * ir.interner.stored_bytes();
    let (names, aliases) = crate::parallel::both(
        ir,
        || Names::new(ir, options.generic),
        || (!options.local_scope).then(|| printer.collect_aliases(*ir.root())),
    );
    printer.names = Arc::new(names);
    printer.aliases = Arc::new(aliases.unwrap_or_default());
    printer.writer = Some(writer);
    printer.alias_definitions(false);
    printer.operation(*ir.root());
    printer.text("\n");
    printer.alias_definitions(true);
    printer.resources();
    printer.flush();
    printer.failure.map_or(Ok(()), Err)
}

/// The text of a module. Bytes of an unregistered dialect's text that are not UTF-8 are replaced.
/// If [`print()`] would fail, the text ends with the reason.
pub fn print_to_string(ir: &Module, options: PrintOptions) -> String {
    let mut bytes = Vec::new();
    if let Err(failure) = print(ir, options, &mut bytes) {
        bytes.extend(format!("<<{failure}>>").bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(crate) fn excerpt(context: &Context, attribute: Attribute) -> String {
    let mut printer = Printer::new(context, PrintOptions::default());
    printer.limit = EXCERPT_SIZE;
    printer.attribute_body(attribute, false);
    let ellipsis = if printer.out.len() > EXCERPT_SIZE {
        "..."
    } else {
        ""
    };
    printer.out.truncate(EXCERPT_SIZE);
    format!("{}{ellipsis}", String::from_utf8_lossy(&printer.out))
}

/// Prints the fields of the op, type or attribute at hand.
pub struct Printer<'a> {
    context: &'a Context,
    ir: Option<&'a Module>,
    options: PrintOptions,

    out: Vec<u8>,
    writer: Option<&'a mut dyn Write>,
    failure: Option<io::Error>,
    /// Attributes stop printing once `out` is this long.
    limit: usize,
    indent: usize,

    frame: Frame<'a>,
    default_dialect: &'static str,
    /// Whether a signature has shown the arguments of the next region.
    entry_arguments_are_shown: bool,

    names: Arc<Names>,
    aliases: Arc<Aliases>,
    /// While set, attributes are visited rather than printed, to find the order of their aliases.
    collector: Option<Collector>,
    distinct_numbers: HashMap<u32, usize>,
    /// The resources that have been mentioned, in that order.
    resource_keys: Vec<Name>,
    /// The identified types whose bodies are being printed.
    open_types: HashSet<Attribute>,
    /// How many attributes are being printed inside one another.
    depth: usize,
    /// For each attribute that was printed before, its text in `known_text`.
    known: Vec<Range<u32>>,
    known_text: Vec<u8>,
}

/// The op, type or attribute at hand.
#[derive(Clone, Copy, Default)]
struct Frame<'a> {
    /// The innermost op, even while one of its attributes is at hand.
    op: Option<Op>,
    /// The full name of the op, type or attribute.
    owner: &'static str,
    slots: &'a [Option<Attribute>],
    infos: &'static [AttributeInfo],
}

impl<'a> Printer<'a> {
    fn new(context: &'a Context, options: PrintOptions) -> Self {
        Self {
            context,
            ir: None,
            options,
            out: Vec::new(),
            writer: None,
            failure: None,
            limit: usize::MAX,
            indent: 0,
            frame: Frame::default(),
            default_dialect: "builtin",
            entry_arguments_are_shown: false,
            names: Arc::default(),
            aliases: Arc::default(),
            collector: None,
            distinct_numbers: HashMap::default(),
            resource_keys: Vec::new(),
            open_types: HashSet::default(),
            depth: 0,
            known: Vec::new(),
            known_text: Vec::new(),
        }
    }

    /// The module that is being printed.
    ///
    /// # Panics
    /// In the hook of a type or attribute, which may be printed on its own.
    #[inline]
    pub fn ir(&self) -> &'a Module {
        self.ir.expect("an op is being printed")
    }

    /// The op that is being printed.
    ///
    /// # Panics
    /// As [`Self::ir`] does.
    #[inline]
    pub fn op(&self) -> Op {
        self.frame.op.expect("an op is being printed")
    }

    /// Prints text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Prints an integer in decimal.
    #[inline]
    pub fn number(&mut self, number: impl Into<i128>) {
        let number = number.into();
        match u32::try_from(number) {
            Ok(small @ ..100_000_000) => self.short_number(small),
            _ => self.text(itoa::Buffer::new().format(number)),
        }
    }

    /// Prints up to eight digits with one copy of a fixed size, which needs no call of `memcpy`.
    #[inline]
    fn short_number(&mut self, mut number: u32) {
        let mut digits = 0u64;
        let mut end = self.out.len();
        loop {
            digits = digits << 8 | u64::from(b'0' + (number % 10) as u8);
            end += 1;
            number /= 10;
            if number == 0 {
                break;
            }
        }
        self.out.extend_from_slice(&digits.to_le_bytes());
        self.out.truncate(end);
    }

    /// Prints bytes as a string in quotes.
    pub fn string(&mut self, bytes: &[u8]) {
        self.out.push(b'"');
        for &byte in bytes {
            match byte {
                b'\\' => self.text("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte),
                _ => {
                    self.out.push(b'\\');
                    self.hex(&[byte]);
                }
            }
        }
        self.out.push(b'"');
    }

    fn hex(&mut self, bytes: &[u8]) {
        let start = self.out.len();
        self.out.resize(start + 2 * bytes.len(), 0);
        const_hex::encode_to_slice_upper(bytes, &mut self.out[start..]).expect("there is room");
    }

    /// Prints an identifier as it is, and anything else as a string.
    #[inline]
    fn word(&mut self, bytes: &[u8]) {
        if super::is_identifier(bytes) {
            self.out.extend_from_slice(bytes);
        } else {
            self.string(bytes);
        }
    }

    /// Prints `@name`.
    pub fn symbol_name(&mut self, name: Name) {
        self.text("@");
        self.word(name.bytes(self.context));
    }

    /// Starts a new line at the indentation of the op at hand.
    #[inline]
    pub fn newline(&mut self) {
        let end = self.out.len() + 1 + self.indent;
        self.out.extend_from_slice(b"\n       ");
        self.out.resize(end, b' ');
    }

    /// Prints items with a comma and a space between them.
    #[inline]
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut item: impl FnMut(&mut Self, T),
    ) {
        for (index, value) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            item(self, value);
        }
    }

    /// Hands the text so far to the writer, if there is enough. Only called between lines.
    #[inline]
    fn flush_if_full(&mut self) {
        // With no writer, the text is either unwanted or to be taken whole.
        if self.out.len() >= FLUSH_SIZE && (self.writer.is_some() || self.collector.is_some()) {
            self.flush();
        } else if self.out.len() > MAX_HELD_SIZE {
            self.failure = Some(io::ErrorKind::OutOfMemory.into());
        }
    }

    fn flush(&mut self) {
        if let (Some(writer), None) = (&mut self.writer, &self.failure) {
            self.failure = writer.write_all(&self.out).err();
        }
        self.out.clear();
    }
}

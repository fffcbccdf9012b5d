//! The text that a module is read from, and positions in it.

use std::sync::OnceLock;

use memmap2::Mmap;
use unicode_width::UnicodeWidthStr;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// How many bytes of a long line an error shows on each side of its place.
const EXCERPT_REACH: usize = 100;

/// A named piece of IR text. It need not be UTF-8.
#[derive(Debug)]
pub struct Source {
    name: String,
    bytes: Bytes,
    first_line: usize,
    line_starts: OnceLock<Vec<u32>>,
}

#[derive(Debug)]
enum Bytes {
    Owned(Vec<u8>),
    Mapped(Mmap),
}

impl Source {
    /// Takes `text`, which messages and locations will call `name`.
    pub fn new(name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        Self::of_bytes(name.into(), Bytes::Owned(text.into()))
    }

    /// Takes a file that is mapped for reading.
    pub(crate) fn mapped(name: String, file: Mmap) -> Self {
        Self::of_bytes(name, Bytes::Mapped(file))
    }

    fn of_bytes(name: String, bytes: Bytes) -> Self {
        Self {
            name,
            bytes,
            first_line: 1,
            line_starts: OnceLock::new(),
        }
    }

    /// Gives back the memory of a mapped file. What a message needs of it is fetched again.
    pub(crate) fn release(&self) {
        #[cfg(unix)]
        if let Bytes::Mapped(file) = &self.bytes {
            // SAFETY: the pages were never written, so they come back as they were.
            drop(unsafe { file.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) });
        }
    }

    /// Numbers the lines from `line`, for text that was cut out of a larger file.
    #[must_use]
    pub fn starting_at_line(self, line: usize) -> Self {
        Self {
            first_line: line,
            ..self
        }
    }

    /// The name of the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, without any byte order mark.
    pub fn text(&self) -> &[u8] {
        let bytes = match &self.bytes {
            Bytes::Owned(bytes) => &bytes[..],
            Bytes::Mapped(file) => file,
        };
        bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
    }

    /// The line and the column in bytes of an offset, both counting from one.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let after_newlines =
                memchr::memchr_iter(b'\n', self.text()).map(|newline| newline as u32 + 1);
            std::iter::once(0).chain(after_newlines).collect()
        });
        let line = starts.partition_point(|&start| start as usize <= offset) - 1;
        (self.first_line + line, offset - starts[line] as usize + 1)
    }

    /// The line around an offset, and under it a caret.
    pub(crate) fn excerpt(&self, offset: usize) -> String {
        let (before, after) = self.text().split_at(offset.min(self.text().len()));
        let before = &before[memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1)..];
        let after = &after[..memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
        let ellipsis = |part: &[u8]| {
            if part.len() > EXCERPT_REACH {
                "..."
            } else {
                ""
            }
        };
        let lead = ellipsis(before).to_owned()
            + &printable(&before[before.len().saturating_sub(EXCERPT_REACH)..]);
        let padding =
            Vec::from_iter(lead.split('\t').map(|part| " ".repeat(part.width()))).join("\t");
        format!(
            "{lead}{}{}\n{padding}^",
            printable(&after[..after.len().min(EXCERPT_REACH)]),
            ellipsis(after)
        )
    }
}

/// Text with a mark in place of whatever a terminal would obey rather than show.
pub(crate) fn printable(bytes: &[u8]) -> String {
    let is_command = |character: char| character.is_control() && !matches!(character, '\t' | '\n');
    String::from_utf8_lossy(bytes).replace(is_command, "\u{fffd}")
}

/// Finds `name` as a key of a dictionary, in the rest of the line from `start`.
pub(crate) fn find_entry(text: &[u8], start: usize, name: &str) -> Option<usize> {
    let rest = text.get(start..)?;
    let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
    let is_key = |&at: &usize| {
        matches!(line[..at].trim_ascii_end().last(), Some(b'{' | b','))
            && matches!(
                line[at + name.len()..].trim_ascii_start().first(),
                Some(b'=' | b',' | b'}')
            )
    };
    memchr::memmem::find_iter(line, name)
        .find(is_key)
        .map(|at| start + at)
}

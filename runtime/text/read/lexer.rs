//! Tokens: punctuation, identifiers and strings.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{Parser, shown};
use crate::text::{is_identifier_part, is_identifier_start};
use crate::{Error, Name, Result};

/// A place to come back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    position: usize,
    token_end: usize,
}

impl<'a> Parser<'a> {
    /// The byte offset of the next token.
    #[inline]
    pub fn position(&self) -> usize {
        self.position
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at(self.position)
    }

    /// The error for something that is missing. If the line has ended, it points at that end.
    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        let gap = self
            .text
            .get(self.token_end..self.position)
            .unwrap_or_default();
        let belongs_before = self.token_end > 0 && (gap.contains(&b'\n') || self.rest().is_empty());
        Error::new(self.expectation(what)).at(
            if belongs_before && (self.peek().is_ascii_graphic() || self.rest().is_empty()) {
                self.token_end
            } else {
                self.position
            },
        )
    }

    /// The error for a token that is not what must come next.
    #[cold]
    pub(super) fn unexpected(&self, what: &str) -> Error {
        self.error(self.expectation(what))
    }

    fn expectation(&self, what: &str) -> String {
        let found = match self.rest()[..self.rest().len().min(4)]
            .utf8_chunks()
            .next()
            .and_then(|chunk| chunk.valid().chars().next())
        {
            _ if self.rest().is_empty() => "the end of the input".to_owned(),
            _ if !self.peek_identifier().is_empty() => {
                format!("'{}'", shown(self.peek_identifier()))
            }
            Some(character) if character.is_ascii_graphic() => format!("'{character}'"),
            Some(character) => format!("the character U+{:04X}", u32::from(character)),
            None => format!("the byte 0x{:02X}, which is not UTF-8", self.peek()),
        };
        format!("expected {what}, found {found}")
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    /// The next byte, or zero at the end.
    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.byte_at(0)
    }

    #[inline]
    pub(super) fn byte_at(&self, distance: usize) -> u8 {
        self.text
            .get(self.position + distance)
            .copied()
            .unwrap_or(0)
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark {
            position: self.position,
            token_end: self.token_end,
        }
    }

    #[inline]
    pub(super) fn rewind(&mut self, mark: Mark) {
        self.position = mark.position;
        self.token_end = mark.token_end;
    }

    /// Consumes a token of `length` bytes, and the spaces and comments after it.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        self.token_end = self.position + length;
        // Nearly every token is followed at once by the next, or by one space.
        match self.text.get(self.token_end..self.token_end + 2) {
            Some(&[first, second])
                if !may_be_skipped(if first == b' ' { second } else { first }) =>
            {
                self.position = self.token_end + usize::from(first == b' ');
            }
            _ => self.skip_spaces_and_comments(),
        }
    }

    fn skip_spaces_and_comments(&mut self) {
        let mut position = self.token_end;
        loop {
            match self.text.get(position) {
                Some(b' ' | b'\n' | b'\t' | b'\r') => position += 1,
                Some(b'/') if self.text.get(position + 1) == Some(&b'/') => {
                    position = self.end_of_line(position);
                }
                _ => break,
            }
        }
        self.position = position;
    }

    fn end_of_line(&self, from: usize) -> usize {
        memchr::memchr2(b'\n', b'\r', &self.text[from..])
            .map_or(self.text.len(), |length| from + length)
    }

    /// Consumes and returns the next `length` bytes.
    #[inline]
    pub(super) fn take(&mut self, length: usize) -> &'a [u8] {
        let token = &self.rest()[..length];
        self.advance(length);
        token
    }

    /// How far from the position the run of bytes that starts at `from` and passes `test` ends.
    #[inline]
    pub(super) fn run_end(&self, from: usize, test: impl Fn(u8) -> bool) -> usize {
        let rest = self.rest();
        let mut end = from;
        while end < rest.len() && test(rest[end]) {
            end += 1;
        }
        end
    }

    /// Whether some punctuation comes next.
    #[inline(always)]
    pub fn at(&self, punctuation: &str) -> bool {
        self.rest().starts_with(punctuation.as_bytes())
            && match punctuation {
                // These also start the tokens `->` and `{-#`.
                "-" => self.byte_at(1) != b'>',
                "{" => self.byte_at(1) != b'-' || self.byte_at(2) != b'#',
                _ => true,
            }
    }

    /// Consumes some punctuation if it comes next.
    #[inline(always)]
    pub fn eat(&mut self, punctuation: &str) -> bool {
        let found = self.at(punctuation);
        if found {
            self.advance(punctuation.len());
        }
        found
    }

    /// Consumes some punctuation.
    #[inline(always)]
    pub fn expect(&mut self, punctuation: &str) -> Result<()> {
        if self.eat(punctuation) {
            Ok(())
        } else {
            Err(self.expected_token(punctuation))
        }
    }

    #[cold]
    fn expected_token(&self, token: &str) -> Error {
        self.expected(&format!("'{token}'"))
    }

    /// Whether a keyword comes next.
    #[inline(always)]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.at(keyword) && !is_identifier_part(self.byte_at(keyword.len()))
    }

    /// Consumes a keyword if it comes next.
    #[inline(always)]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.at_keyword(keyword) && self.eat(keyword)
    }

    /// Consumes a keyword.
    #[inline]
    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) {
            Ok(())
        } else {
            Err(self.expected_token(keyword))
        }
    }

    /// Runs `read`, and then goes back to where it began.
    pub fn look_ahead<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.mark();
        let outcome = read(self);
        self.rewind(start);
        outcome
    }

    /// Consumes a comma if one comes next and `follows` accepts what is after it.
    #[inline]
    pub fn eat_comma_before(&mut self, follows: impl FnOnce(&mut Self) -> bool) -> bool {
        let start = self.mark();
        let found = self.eat(",") && follows(self);
        if !found {
            self.rewind(start);
        }
        found
    }

    /// Reads one item, and one more after each comma.
    #[inline]
    pub fn separated(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        loop {
            item(self)?;
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// Reads any number of items, separated by commas, between two brackets.
    #[inline]
    pub fn delimited<T>(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<SmallVec<[T; 8]>> {
        let mut items = SmallVec::new();
        self.expect(open)?;
        if !self.eat(close) {
            self.separated(|parser| item(parser).map(|item| items.push(item)))?;
            if !self.eat(close) {
                return Err(self.expected(&format!("',' or '{close}'")));
            }
        }
        Ok(items)
    }

    /// The identifier that comes next, or nothing.
    #[inline]
    pub(super) fn peek_identifier(&self) -> &'a [u8] {
        if is_identifier_start(self.peek()) {
            &self.rest()[..self.run_end(1, is_identifier_part)]
        } else {
            &[]
        }
    }

    /// The `%name`, `^name`, `#name` or `!name` that comes next, with its sigil.
    #[inline]
    pub(super) fn peek_prefixed(&self) -> Result<&'a [u8]> {
        let length = match self.byte_at(1) {
            b'0'..=b'9' => self.run_end(2, |byte| byte.is_ascii_digit()),
            _ => self.run_end(1, |byte| is_identifier_part(byte) || byte == b'-'),
        };
        if length == 1 {
            return Err(self.error(format!(
                "expected a name after '{}'",
                char::from(self.peek())
            )));
        }
        Ok(&self.rest()[..length])
    }

    /// Reads an identifier or a string.
    pub(super) fn word(&mut self, what: &str) -> Result<Cow<'a, [u8]>> {
        match self.peek_identifier().len() {
            0 if self.at("\"") => self.string(),
            0 => Err(self.expected(what)),
            length => Ok(self.take(length).into()),
        }
    }

    /// Reads a string and resolves its escapes.
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        if !self.at("\"") {
            return Err(self.expected("a string"));
        }
        let rest = self.rest();
        let mut from = 1;
        let mut unescaped = Vec::new();
        loop {
            let stop = memchr::memchr3(b'"', b'\\', b'\n', &rest[from..])
                .map_or(rest.len(), |length| from + length);
            match rest.get(stop) {
                Some(b'"') if from == 1 => return Ok(self.take(stop + 1)[1..stop].into()),
                Some(b'"' | b'\\') => unescaped.extend_from_slice(&rest[from..stop]),
                _ => return Err(self.error("the string has no closing '\"' on this line")),
            }
            let (byte, length) = match rest[stop..] {
                [b'"', ..] => break self.advance(stop + 1),
                [_, literal @ (b'"' | b'\\'), ..] => (Some(literal), 2),
                [_, b'n', ..] => (Some(b'\n'), 2),
                [_, b't', ..] => (Some(b'\t'), 2),
                [_, high, low, ..] => (hex_byte(high, low), 3),
                _ => (None, 0),
            };
            unescaped.push(byte.ok_or_else(|| {
                Error::new("unknown escape in a string").at(self.position + stop)
            })?);
            from = stop + length;
        }
        Ok(unescaped.into())
    }

    /// Reads a string and interns it.
    pub fn name(&mut self) -> Result<Name> {
        Ok(self.context.name(self.string()?))
    }

    /// Reads `@name` or `@"name"`.
    pub fn symbol_name(&mut self) -> Result<Name> {
        if !self.at("@") || !(is_identifier_start(self.byte_at(1)) || self.byte_at(1) == b'"') {
            return Err(self.expected("a symbol such as '@name'"));
        }
        self.position += 1;
        Ok(self.context.name(self.word("a symbol")?))
    }

    /// Consumes the brackets that open here and all between them, and returns that text.
    /// In a dialect's own syntax, `//` may mean something other than a comment.
    pub(super) fn balanced(&mut self, has_comments: bool) -> Result<&'a [u8]> {
        let start = self.position;
        let mut closers = Vec::new();
        loop {
            self.position += self.run_end(0, |byte| {
                !matches!(
                    byte,
                    b'<' | b'>' | b'[' | b']' | b'(' | b')' | b'{' | b'}' | b'"' | b'-' | b'/'
                )
            });
            match self.peek() {
                b'"' => {
                    self.string()?;
                    continue;
                }
                b'-' => self.position += usize::from(self.byte_at(1) == b'>'),
                b'/' if has_comments && self.byte_at(1) == b'/' => {
                    self.advance(0);
                    continue;
                }
                b'/' => {}
                b'(' => closers.push(b')'),
                opener @ (b'<' | b'[' | b'{') => closers.push(opener + 2),
                _ if self.rest().is_empty() => {
                    return Err(Error::new("this bracket is never closed").at(start));
                }
                closer if closers.pop() != Some(closer) => {
                    return Err(self.error(format!("unbalanced '{}'", char::from(closer))));
                }
                _ if closers.is_empty() => {
                    self.advance(1);
                    return Ok(&self.text[start..self.token_end]);
                }
                _ => {}
            }
            self.position += 1;
        }
    }

    /// Reads a string of the form `"0x0A1B"` as bytes.
    pub(super) fn hex_string(&mut self) -> Result<Vec<u8>> {
        let offset = self.position;
        let text = self.string()?;
        let bytes = text
            .starts_with(b"0x")
            .then(|| const_hex::decode(text).ok())
            .flatten();
        bytes.ok_or_else(|| {
            Error::new("expected a string of '0x' and pairs of hexadecimal digits").at(offset)
        })
    }
}

#[inline]
fn may_be_skipped(byte: u8) -> bool {
    byte <= b' ' || byte == b'/'
}

#[inline]
fn hex_byte(high: u8, low: u8) -> Option<u8> {
    Some((char::from(high).to_digit(16)? << 4 | char::from(low).to_digit(16)?) as u8)
}

//! A rough cut of IR text into the pieces that mutations exchange. It accepts any text.

use std::ops::Range;

/// What a piece is. A mutation mostly puts a piece in the place of another of its class.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// A value, symbol, block or attribute, with the character that it starts with.
    Sigil(u8),
    Number,
    Text,
    /// The name of an op, with its dialect.
    Op(String),
    /// A whole type, with its parameters.
    Type,
    /// A keyword, with the token before it.
    Word(String),
    /// Brackets and all between them, with the token before them and the opening one.
    Group(String),
    /// What follows `name =`, with that name.
    Entry(String),
    Punctuation,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub class: Class,
    pub range: Range<usize>,
}

/// Every token, and every type, group and entry that spans several.
pub fn pieces(text: &str) -> Vec<Piece> {
    let tokens = tokens(text);
    let mut pieces = Vec::new();
    let spelling = |index: usize| tokens.get(index).map_or("", |range| &text[range.clone()]);
    let ends = group_ends(tokens.len(), spelling);
    // Where a token ends, together with the parameters that follow it.
    let extent = |index: usize| match spelling(index + 1) {
        "<" => tokens[ends[index + 1]].end,
        _ => tokens[ends[index]].end,
    };
    for (index, range) in tokens.iter().enumerate() {
        let before = |distance| spelling(index.wrapping_sub(distance));
        let whole = range.start..extent(index);
        if before(1) == "=" && !before(2).starts_with('%') {
            let class = Class::Entry(before(2).into());
            let range = whole.clone();
            pieces.push(Piece { class, range });
        }
        let class = classify(spelling(index), before(1), spelling(index + 1));
        let range = match class {
            Class::Type | Class::Group(_) => whole,
            _ => range.clone(),
        };
        pieces.push(Piece { class, range });
    }
    pieces
}

fn classify(token: &str, before: &str, after: &str) -> Class {
    let context = if before.starts_with(['%', '@', '^', '"']) {
        &before[..1]
    } else {
        before
    };
    let name = token.trim_matches('"');
    let width = token.trim_start_matches(['s', 'u', 'i', 'b', 'f']);
    match token.as_bytes()[0] {
        sigil @ (b'%' | b'@' | b'^' | b'#') => Class::Sigil(sigil),
        b'0'..=b'9' => Class::Number,
        b'-' if token != "->" => Class::Number,
        b'(' | b'[' | b'{' | b'<' => Class::Group(format!("{context}{token}")),
        b'!' => Class::Type,
        b'"' if after != "(" => Class::Text,
        _ if let Some((dialect, _)) = name.split_once('.') => Class::Op(dialect.into()),
        _ if width.len() < token.len() && width.starts_with(|c: char| c.is_ascii_digit()) => {
            Class::Type
        }
        _ if ["index", "vector", "memref", "tensor", "complex"].contains(&token) => Class::Type,
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => Class::Word(context.into()),
        _ => Class::Punctuation,
    }
}

/// For a token that opens a group, the one that closes it; for any other, itself.
fn group_ends<'t>(count: usize, spelling: impl Fn(usize) -> &'t str) -> Vec<usize> {
    let mut ends = Vec::from_iter(0..count);
    let mut open = Vec::new();
    for index in 0..count {
        match spelling(index) {
            "(" | "[" | "{" | "<" => open.push(index),
            ")" | "]" | "}" | ">" => open.pop().into_iter().for_each(|start| ends[start] = index),
            _ => {}
        }
    }
    ends
}

fn tokens(text: &str) -> Vec<Range<usize>> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || "_.$".contains(c);
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start + first.len_utf8()..];
        let span = |keep: &dyn Fn(char) -> bool| rest.find(|c| !keep(c)).unwrap_or(rest.len());
        let more = match first {
            '"' => rest.find('"').map_or(0, |end| end + 1),
            '-' if rest.starts_with('>') => 1,
            '0' if rest.starts_with('x') => span(&is_word),
            // In `4x8xi32`, the sizes and the element type are tokens of their own.
            '0'..='9' | '-' => span(&|c| c.is_ascii_digit() || c == '.'),
            'x' if text[..start].ends_with(|c: char| c.is_ascii_digit() || "?*]".contains(c)) => 0,
            _ if is_word(first) || "%@^#!".contains(first) => span(&is_word),
            _ => 0,
        };
        let end = start + first.len_utf8() + more;
        tokens.extend((!first.is_whitespace()).then_some(start..end));
        start = end;
    }
    tokens
}

/// The items of a list that commas separate, where an item may have brackets with commas inside.
pub fn list_items(list: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    for range in tokens(list) {
        match &list[range.clone()] {
            "(" | "[" | "{" | "<" => depth += 1,
            ")" | "]" | "}" | ">" => depth -= 1,
            "," if depth == 0 => {
                items.push(list[start..range.start].trim());
                start = range.end;
            }
            _ => {}
        }
    }
    items.extend(Some(list[start..].trim()).filter(|last| !last.is_empty()));
    items
}

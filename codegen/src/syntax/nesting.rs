//! The limit on nesting, which keeps the parser and every later walk within the stack.

pub const LIMIT: usize = 64;

/// The offset of the first bracket or negation that is inside [`LIMIT`] others.
pub fn first_excess(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'(' | b'<' | b'!' if open.len() == LIMIT => return Some(offset),
            b'(' | b'<' | b'!' => open.push(byte),
            b')' => while open.pop().is_some_and(|opener| opener != b'(') {},
            b'>' | b'&' | b'|' | b',' => {
                while open.pop_if(|opener| *opener == b'!').is_some() {}
                open.pop_if(|opener| (*opener, byte) == (b'<', b'>'));
            }
            b';' => open.clear(),
            b'/' => _ = bytes.find(|(_, next)| *next == b'\n'),
            b'`' => _ = bytes.find(|(_, next)| *next == b'`'),
            b'"' => {
                while bytes.find(|(_, next)| matches!(next, b'"' | b'\\'))?.1 == b'\\' {
                    bytes.next();
                }
            }
            _ => {}
        }
    }
    None
}

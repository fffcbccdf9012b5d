//! Reading a module that someone else made: parsing it, and taking it apart.
//!
//! Where the C API has no getter, LLVM is made to print the object, as cheaply as it can be.

mod attributes;
mod debug_info;
mod instructions;
mod metadata;
mod outline;
mod parse;
mod rehearsal;
mod scratch;
mod speculation;
mod symbols;
mod values;

pub use attributes::{AttributeContent, Attributed};
pub use debug_info::{DebugField, DebugNode, DebugRecord, Records};
pub use metadata::Operand;
pub use outline::Heading;
pub use parse::with_memory_for_bitcode;
pub use rehearsal::rehearse;
pub use scratch::{ALLOCA_MARKS, Scratch};
pub use values::ValueKind;

use std::ffi::{CStr, c_char};

/// The bytes that LLVM lends through a pointer and a length.
///
/// # Safety
/// `get` sets the length of what it returns, which is null or lives for `'c`.
unsafe fn lent_bytes<'c, Length: Default + TryInto<usize>>(
    get: impl FnOnce(&mut Length) -> *const c_char,
) -> &'c [u8] {
    let mut length = Length::default();
    let start = get(&mut length);
    match length.try_into() {
        Ok(length) if !start.is_null() => unsafe {
            std::slice::from_raw_parts(start.cast(), length)
        },
        _ => &[],
    }
}

/// The bytes of a C string that LLVM lends, unless there are none.
///
/// # Safety
/// `start` is null, or a string that lives for `'c`.
unsafe fn lent_string<'c>(start: *const c_char) -> Option<&'c [u8]> {
    let text = (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_bytes());
    text.filter(|text| !text.is_empty())
}

/// Splits LLVM assembly at each `separator` that is in neither quotes nor parentheses.
fn split_outside(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let mut depth = 0;
    text.split(move |character| {
        match character {
            '"' => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth -= 1,
            _ => {}
        }
        character == separator && !is_quoted && depth == 0
    })
}

/// The bytes that a name or a string in LLVM assembly stands for.
fn unquoted(literal: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut rest = literal.trim_matches('"');
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let code = escape
            .get(..2)
            .and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(code.unwrap_or(b'\\'));
        rest = escape
            .get(if code.is_some() { 2 } else { 1 }..)
            .unwrap_or_default();
    }
    bytes.extend(rest.bytes());
    bytes
}

/// A decimal integer of any size.
fn decimal(text: &str) -> Option<opforge::Integer> {
    Some(text.trim().parse::<num_bigint::BigInt>().ok()?.into())
}

//! How a spec's names are written in Rust and in IR. The checker and the emitters share these rules.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};

/// The name of a type, trait or variant.
pub fn camel(name: &str) -> String {
    name.to_upper_camel_case()
}

/// The name of a method or a variable.
pub fn snake(name: &str) -> String {
    name.to_snake_case()
}

/// The name of a constant or a static.
pub fn shouty(name: &str) -> String {
    name.to_shouty_snake_case()
}

/// Makes an identifier of any of the names above, even if it is a keyword or starts with a digit.
pub fn ident(name: &str) -> Ident {
    let span = Span::call_site();
    match name {
        "" | "_" | "self" | "Self" | "super" | "crate" => Ident::new(&format!("{name}__"), span),
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => {
            Ident::new(&format!("_{name}"), span)
        }
        "gen" => Ident::new_raw(name, span),
        // Asking the parser is slow, and only a word of small letters can be a keyword.
        _ if !name.bytes().all(|byte| byte.is_ascii_lowercase()) => Ident::new(name, span),
        _ => syn::parse_str(name).unwrap_or_else(|_| Ident::new_raw(name, span)),
    }
}

/// Whether IR can have `text` as a bare word.
pub fn is_keyword(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || "_$.".contains(character))
}

const TYPE_KEYWORDS: &[&str] = &[
    "index", "none", "vector", "tensor", "memref", "complex", "tuple", "bf16", "tf32",
];

/// Whether IR may take `word` for the start of a builtin type.
pub fn is_type_keyword(word: &str) -> bool {
    let has_width = |prefix| {
        word.strip_prefix(prefix)
            .is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
    };
    TYPE_KEYWORDS.contains(&word) || ["i", "si", "ui", "f"].into_iter().any(has_width)
}

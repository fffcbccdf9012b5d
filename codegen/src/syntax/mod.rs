//! Text to syntax tree. Nothing outside this module sees pest.

#[cfg(feature = "cli")]
mod layout;
mod lower;
mod nesting;
pub mod tree;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pairs;

use crate::diagnostics::{Diagnostic, FileId, Span};

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
struct Grammar;

/// Parses one file, or gives the first syntax error of each declaration that has one.
pub fn parse(file: FileId, text: &str) -> Result<Vec<tree::Item>, Vec<Diagnostic>> {
    pairs(file, text).map(|pairs| lower::file(file, pairs))
}

/// One file in the standard layout.
#[cfg(feature = "cli")]
pub fn lay_out(file: FileId, text: &str) -> Result<String, Vec<Diagnostic>> {
    Ok(pairs(file, text)?.map(layout::lay_out).collect())
}

fn pairs(file: FileId, text: &str) -> Result<Pairs<'_, Rule>, Vec<Diagnostic>> {
    if let Some(start) = nesting::first_excess(text) {
        let span = Span {
            file,
            start,
            end: start + 1,
        };
        let mut mistake = Diagnostic::new(
            span,
            format!("this is nested more than {} deep", nesting::LIMIT),
        );
        mistake.help("give a part of it a name of its own");
        return Err(vec![mistake]);
    }
    Grammar::parse(Rule::file, text).map_err(|first| {
        let mut mistakes = Vec::new();
        let mut next = Some(first);
        let mut base = 0;
        while let Some(error) = next {
            let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
            let start = base + offset;
            // A guess at a declaration that fails on its first word was a wrong guess.
            if offset > 0 || base == 0 {
                let end = start + text[start..].chars().next().map_or(0, char::len_utf8);
                let message = match error.variant {
                    ErrorVariant::ParsingError { positives, .. } => expectation(&positives),
                    ErrorVariant::CustomError { message } => message,
                };
                mistakes.push(Diagnostic::new(Span { file, start, end }, message));
            }
            next = next_declaration(text, start).and_then(|found| {
                base = found;
                Grammar::parse(Rule::file, &text[base..]).err()
            });
        }
        mistakes
    })
}

/// Where to go on after an error: at the next line that starts with a word and is not indented.
fn next_declaration(text: &str, error: usize) -> Option<usize> {
    let mut pairs = text.as_bytes()[error..].windows(2);
    Some(error + 1 + pairs.position(|pair| matches!(pair, [b'\n', b'a'..=b'z']))?)
}

/// Says what could have come next.
fn expectation(rules: &[Rule]) -> String {
    let mut options: Vec<String> = Vec::new();
    for option in rules.iter().filter_map(|&rule| describe(rule)) {
        if !options.contains(&option) {
            options.push(option);
        }
    }
    match options.split_last() {
        None => "unexpected text".to_owned(),
        Some((only, [])) => format!("expected {only}"),
        Some((last, others)) => format!("expected {} or {last}", others.join(", ")),
    }
}

fn describe(rule: Rule) -> Option<String> {
    let words = match rule {
        Rule::EOI | Rule::docs | Rule::doc_line | Rule::anchor | Rule::generics => return None,
        Rule::file | Rule::item => "a declaration such as `op`, `type` or `enum`",
        Rule::record_kind => "`op`, `family`, `trait`, `interface`, `type`, `attribute`",
        Rule::enum_kind => "`enum`, `flags`",
        Rule::member => "a member such as `operand`, `attr` or `format`",
        Rule::field_kind => "`operand`, `result`, `attr`, `param`",
        Rule::blocks_kind => "`region`, `successor`",
        Rule::name | Rule::dotted_name | Rule::union | Rule::function_parameter | Rule::target => {
            "a name"
        }
        Rule::constraint
        | Rule::all_of
        | Rule::reference
        | Rule::qualified_name
        | Rule::complement => "a constraint",
        Rule::expression
        | Rule::conjunction
        | Rule::comparison
        | Rule::negation
        | Rule::call
        | Rule::list => "an expression",
        Rule::element | Rule::elements | Rule::each | Rule::arguments => "a format element",
        Rule::case => "a case",
        Rule::integer => "an integer",
        Rule::string => "a string",
        Rule::representation => "`u32`, `u64`",
        Rule::arity => "`?`, `*`",
        Rule::comparator => "a comparison",
        Rule::modifier | Rule::sized_by | Rule::named | Rule::refers_to => "a modifier",
        Rule::keyword_sized_by | Rule::keyword_named | Rule::keyword_refers_to => "a modifier",
        Rule::semicolon => "`;`",
        Rule::colon => "`:`",
        Rule::comma => "`,`",
        Rule::equals => "`=`",
        Rule::open_brace => "`{`",
        Rule::close_brace => "`}`",
        Rule::open_paren => "`(`",
        Rule::close_paren => "`)`",
        Rule::open_angle => "`<`",
        Rule::close_angle => "`>`",
        Rule::close_bracket => "`]`",
        Rule::question_mark => "`?`",
        keyword => {
            return Some(format!(
                "`{}`",
                format!("{keyword:?}").trim_start_matches("keyword_")
            ));
        }
    };
    Some(words.to_owned())
}

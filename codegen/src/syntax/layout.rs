//! The standard layout of a spec. Only white space changes, and where a long statement breaks
//! is left to its author.

use pest::iterators::Pair;

use super::Rule;

const INDENT: &str = "    ";

struct Token<'a> {
    text: &'a str,
    /// The rule that is this token, if it has one.
    rule: Option<Rule>,
    /// The rule that it is a part of.
    owner: Rule,
    /// How many line ends come before it.
    line_ends: usize,
    /// Whether `owner` takes several lines.
    is_in_block: bool,
}

impl Token<'_> {
    fn is_comment(&self) -> bool {
        self.text.starts_with("//")
    }

    fn is(&self, rule: Rule) -> bool {
        self.rule == Some(rule)
    }

    /// Whether what follows starts a declaration, a member or a case.
    fn ends_statement(&self) -> bool {
        use Rule::*;
        matches!(
            self.rule,
            Some(semicolon | open_brace | close_brace | doc_line)
        ) || (self.is(comma) && self.owner == enumeration)
    }

    /// Whether it is a brace whose content is on lines of its own. Only an enum may be on one line.
    fn is_block_brace(&self) -> bool {
        (self.is(Rule::open_brace) || self.is(Rule::close_brace))
            && (self.owner != Rule::enumeration || self.is_in_block)
    }

    fn clings_left(&self) -> bool {
        use Rule::*;
        match self.text {
            // These three have parentheses that group. All others have those of a call.
            "(" => !matches!(self.owner, optional | all_of | comparison),
            ":" => self.owner != optional,
            "<" | ">" => !self.is(comparator),
            text => matches!(text, ";" | "," | ")" | "]" | "^" | "?") || self.is(arity),
        }
    }

    fn clings_right(&self) -> bool {
        matches!(self.text, "(" | "[" | "!" | "#")
            || (self.text == "<" && !self.is(Rule::comparator))
            || self.is(Rule::directive_name)
    }
}

/// Lays out the pair of a whole file.
pub fn lay_out(file: Pair<Rule>) -> String {
    let mut scanner = Scanner::default();
    scanner.pair(file, Rule::file, false);
    let tokens = scanner.tokens;

    let mut output = String::new();
    let mut depth = 0;
    let mut is_in_statement = false;
    let is_code = |token: &Token| !token.is_comment() || token.is(Rule::doc_line);
    let mut code_ahead = tokens.iter().filter(|token| is_code(token)).peekable();
    for (index, token) in tokens.iter().enumerate() {
        depth -= usize::from(token.is(Rule::close_brace));
        if let Some(previous) = index.checked_sub(1).map(|index| &tokens[index]) {
            match line_ends_between(previous, token) {
                0 if is_spaced(previous, token) => output.push(' '),
                0 => {}
                line_ends => {
                    let code = code_ahead.peek();
                    let continues =
                        is_in_statement && code.is_some_and(|code| !code.is(Rule::close_brace));
                    output += &"\n".repeat(line_ends);
                    output += &INDENT.repeat(depth + usize::from(continues));
                }
            }
        }
        if token.text.starts_with(['"', '`', '/']) {
            output += token.text;
        } else {
            output += &token.text.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        depth += usize::from(token.is(Rule::open_brace));
        if is_code(token) {
            code_ahead.next();
            is_in_statement = !token.ends_statement();
        }
    }
    if !output.is_empty() {
        output.push('\n');
    }
    output
}

fn line_ends_between(previous: &Token, token: &Token) -> usize {
    let opens = previous.is(Rule::open_brace);
    let closes = token.is(Rule::close_brace);
    let (least, most) = match () {
        () if opens && closes => (0, 0),
        () if closes && token.is_block_brace() => (1, 1),
        () if previous.is_comment() => (1, 2),
        () if token.is_comment() && !token.is(Rule::doc_line) => (0, if opens { 1 } else { 2 }),
        () if opens && previous.is_block_brace() => (1, 1),
        () if token.is(Rule::doc_line)
            || previous.is(Rule::semicolon)
            || previous.is(Rule::close_brace) =>
        {
            (1, 2)
        }
        () if previous.ends_statement() => (0, 2),
        () if matches!(token.text, ";" | "," | "{") => (0, 0),
        () => (0, 1),
    };
    token.line_ends.clamp(least, most)
}

fn is_spaced(previous: &Token, token: &Token) -> bool {
    let is_empty_body = previous.is(Rule::open_brace) && token.is(Rule::close_brace);
    token.is_comment() || !(is_empty_body || previous.clings_right() || token.clings_left())
}

/// Finds every token, including the comments and fixed text for which pest makes no pair.
#[derive(Default)]
struct Scanner<'a> {
    tokens: Vec<Token<'a>>,
    line_ends: usize,
}

impl<'a> Scanner<'a> {
    fn pair(&mut self, pair: Pair<'a, Rule>, owner: Rule, is_in_block: bool) {
        let rule = pair.as_rule();
        let text = pair.as_str();
        let start = pair.as_span().start();
        let children = pair.into_inner();
        // `alias` is the one rule that can have text but no children without being a token.
        let is_blank = text.trim().is_empty()
            || (text.trim_start().starts_with("//") && rule != Rule::doc_line);
        if children.is_empty() && !is_blank && rule != Rule::alias {
            return self.push(text.trim_end(), Some(rule), owner, is_in_block);
        }
        let mut position = 0;
        let is_block = text.contains('\n');
        for child in children {
            let span = child.as_span();
            self.gap(&text[position..span.start() - start], rule);
            self.pair(child, rule, is_block);
            position = span.end() - start;
        }
        self.gap(&text[position..], rule);
    }

    fn gap(&mut self, mut text: &'a str, owner: Rule) {
        while let Some(first) = text.chars().next() {
            let end_of =
                |is_part: fn(char) -> bool| text.find(|next| !is_part(next)).unwrap_or(text.len());
            let length = match first {
                '/' => end_of(|next| next != '\n'),
                '|' | '&' => end_of(|next| matches!(next, '|' | '&')),
                '-' if text.starts_with("->") => 2,
                _ => end_of(|next| next.is_alphanumeric() || next == '_').max(first.len_utf8()),
            };
            let token;
            (token, text) = text.split_at(length);
            self.line_ends += usize::from(first == '\n');
            if !first.is_whitespace() {
                self.push(token.trim_end(), None, owner, false);
            }
        }
    }

    fn push(&mut self, text: &'a str, rule: Option<Rule>, owner: Rule, is_in_block: bool) {
        let line_ends = std::mem::take(&mut self.line_ends);
        self.tokens.push(Token {
            text,
            rule,
            owner,
            line_ends,
            is_in_block,
        });
    }
}

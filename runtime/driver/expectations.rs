//! `--verify-diagnostics`: comments such as `// expected-error @+1 {{words}}` that announce errors.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::VerifiedDiagnostics;
use crate::{Diagnostic, Entry, Severity, Source};

static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"expected-(error|note|warning|remark)(-re)? *(?:@([+-][0-9]+|above|below|unknown))? *\{\{(.*)\}\}\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

struct Expectation {
    severity: String,
    /// The line that the message must point at, if any will not do.
    line: Option<usize>,
    comment_line: usize,
    words: String,
    /// Whether parts of `words` in double braces are regular expressions.
    has_patterns: bool,
}

pub(super) struct Expectations {
    file: String,
    all: Vec<Expectation>,
}

impl Expectations {
    pub fn of(source: &Source) -> Self {
        let text = String::from_utf8_lossy(source.text());
        let (first_line, _) = source.line_and_column(0);
        let comments: Vec<_> = text.lines().map(|line| COMMENT.captures(line)).collect();
        let expectations = comments.iter().enumerate().filter_map(|(index, comment)| {
            let comment = comment.as_ref()?;
            let line = match comment.get(3).map(|designator| designator.as_str()) {
                None => Some(index),
                Some("unknown") => None,
                Some("above") => comments[..index]
                    .iter()
                    .rposition(Option::is_none)
                    .or(Some(index)),
                Some("below") => (index..comments.len())
                    .find(|&line| comments[line].is_none())
                    .or(Some(index)),
                Some(offset) => {
                    Some(index.saturating_add_signed(offset.parse().unwrap_or(isize::MAX)))
                }
            };
            Some(Expectation {
                severity: comment[1].to_owned(),
                line: line.map(|line| line.saturating_add(first_line)),
                comment_line: first_line + index,
                words: comment[4].to_owned(),
                has_patterns: comment.get(2).is_some(),
            })
        });
        Self {
            file: source.name().to_owned(),
            all: expectations.collect(),
        }
    }

    /// Lists each error that was not announced and each announcement that did not come true.
    /// Notes need no announcement.
    pub fn compare(
        mut self,
        diagnostic: Option<&Diagnostic>,
        which: VerifiedDiagnostics,
    ) -> Vec<String> {
        let mut complaints = Vec::new();
        for entry in diagnostic.iter().flat_map(|diagnostic| &diagnostic.entries) {
            match self
                .all
                .iter()
                .position(|expectation| expectation.is_met_by(entry))
            {
                Some(met) => drop(self.all.remove(met)),
                None if entry.severity == Severity::Error && which == VerifiedDiagnostics::All => {
                    let mut unexpected = entry.clone();
                    unexpected.message.insert_str(0, "unexpected error: ");
                    complaints.push(
                        Diagnostic {
                            entries: vec![unexpected],
                        }
                        .to_string(),
                    );
                }
                None => {}
            }
        }
        complaints.extend(self.all.iter().map(
            |Expectation {
                 comment_line,
                 severity,
                 words,
                 ..
             }| {
                format!(
                    "{}:{comment_line}:1: error: expected {severity} \"{words}\" was not produced",
                    self.file
                )
            },
        ));
        complaints
    }
}

impl Expectation {
    fn is_met_by(&self, entry: &Entry) -> bool {
        let line = entry.position.as_ref().map(|&(_, line, _)| line);
        self.severity == entry.severity.word()
            && (self.line.is_none() || self.line == line)
            && self.matches(&entry.message)
    }

    fn matches(&self, message: &str) -> bool {
        if !self.has_patterns {
            return message.contains(&self.words);
        }
        let piece = |piece: &str| match piece.split_once("{{") {
            Some((plain, pattern)) => format!("{}(?:{pattern})", regex_lite::escape(plain)),
            None => regex_lite::escape(piece),
        };
        Regex::new(&self.words.split("}}").map(piece).collect::<String>())
            .is_ok_and(|pattern| pattern.is_match(message))
    }
}

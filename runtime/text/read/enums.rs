//! The cases of enums, and combinations of flags.

use super::{Parser, shown, suggestion};
use crate::definition::EnumInfo;
use crate::{Error, Result};

impl Parser<'_> {
    /// Whether a case of an enum comes next.
    #[doc(hidden)]
    #[inline]
    pub fn at_case(&mut self, info: &EnumInfo) -> bool {
        if !self.at("\"") {
            return !self.peek_identifier().is_empty()
                && info.case(self.peek_identifier()).is_some();
        }
        self.look_ahead(|parser| parser.cases(info).is_ok())
    }

    /// Reads a case of an enum or a combination of flags, bare or in quotes.
    #[doc(hidden)]
    pub fn cases(&mut self, info: &EnumInfo) -> Result<u64> {
        let separator = info.flags.as_ref().map(|style| style.separator.trim());
        let mut bits = 0;
        loop {
            let start = self.position;
            if self.peek_identifier().is_empty() && !self.at("\"") {
                return Err(self.expected(&format!("a value of {}", info.name)));
            }
            let word = self.word("a keyword")?;
            for case in word
                .split(|&byte| separator.is_some_and(|separator| separator.as_bytes() == [byte]))
            {
                // `""` is no flag at all, for which a set need not have a case.
                let none = (word.is_empty() && separator.is_some()).then_some(0);
                bits |= info
                    .case(case.trim_ascii())
                    .or(none)
                    .ok_or_else(|| unknown_case(info, case).at(start))?;
            }
            let continues = match separator {
                Some(",") => self.eat_comma_before(|parser| {
                    info.case(parser.peek_identifier()).is_some() || !parser.at_entry_or_symbol()
                }),
                Some(separator) => self.eat(separator),
                None => false,
            };
            if !continues {
                return Ok(bits);
            }
        }
    }

    /// Whether what comes next is anything but a lone identifier, and so cannot be a misspelt flag.
    fn at_entry_or_symbol(&self) -> bool {
        let after = self.rest()[self.peek_identifier().len()..].trim_ascii_start();
        self.peek_identifier().is_empty() || !matches!(after.first(), Some(b',' | b'>'))
    }
}

#[cold]
fn unknown_case(info: &EnumInfo, written: &[u8]) -> Error {
    let spellings = || {
        info.cases
            .iter()
            .map(|&(spelling, _)| spelling)
            .filter(|spelling| !spelling.is_empty())
    };
    let hint = match info.cases.len() {
        ..=24 => format!(
            "; expected one of {}",
            spellings().collect::<Vec<_>>().join(", ")
        ),
        _ => suggestion(written, spellings()),
    };
    Error::new(format!(
        "'{}' is not a value of {}{hint}",
        shown(written),
        info.name
    ))
}

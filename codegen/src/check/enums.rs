//! Enums and bit flags.

use std::rc::Rc;

use super::Checker;
use super::scope::Declaration;
use crate::model::{Case, Enum, EnumStorage};
use crate::syntax::tree::{self, CaseValue, Word};

/// Each case is compared with all before it, here and when IR is read.
const MAX_CASES: usize = 10_000;

impl Checker<'_> {
    pub(super) fn enumeration(
        &mut self,
        source: &tree::Enum,
        declaration: &Declaration,
    ) -> Rc<Enum> {
        if let Some(checked) = self.enums.get(&source.name.span) {
            return checked.clone();
        }
        if source.cases.is_empty() {
            self.diagnostics.error(
                source.name.span,
                format!("`{}` has no cases", source.name.text),
            );
        }
        let mut cases: Vec<Case> = Vec::new();
        if let Some(excess) = source.cases.get(MAX_CASES) {
            let message = format!("an enum has at most {MAX_CASES} cases");
            self.diagnostics.error(excess.name.span, message);
        }
        for case in source.cases.iter().take(MAX_CASES) {
            let value = self.case_value(source, case, &cases);
            let spelling = case.spelling.as_ref().unwrap_or(&case.name).text.clone();
            for (earlier, earlier_source) in cases.iter().zip(&source.cases) {
                let overlaps = source.is_flags
                    && !case.is_group
                    && !earlier.is_group
                    && earlier.value & value != 0;
                let clash = match () {
                    () if earlier.name == case.name.text => continue,
                    () if earlier.spelling == spelling => "is spelt like",
                    () if overlaps => "shares a bit with",
                    () if earlier.value == value && !case.is_group => "has the same value as",
                    () => continue,
                };
                let message = format!("`{}` {clash} `{}`", case.name.text, earlier.name);
                self.diagnostics
                    .error(case.name.span, message)
                    .related(earlier_source.name.span, "declared here");
                break;
            }
            cases.push(Case {
                name: case.name.text.clone(),
                docs: case.docs.clone(),
                spelling,
                value,
                is_group: case.is_group,
            });
        }
        if let Some(separator) = source
            .separator
            .as_ref()
            .filter(|word| !source.is_flags || !matches!(word.text.trim(), "|" | ","))
        {
            self.diagnostics.error(
                separator.span,
                "only flags have a separator, and it is `|` or `,` with any spaces",
            );
        }
        if source.quoted && !source.is_flags {
            self.diagnostics
                .error(source.name.span, "only flags can be `quoted`")
                .help("in a format, `quoted($name)` puts any case in quotes");
        }
        self.check_case_collisions(source);
        let separator = source
            .separator
            .as_ref()
            .map_or("|", |separator| &separator.text);
        if let Some([before, after]) = source.between.as_deref() {
            self.check_surroundings(before, after, separator.trim());
        }
        self.check_spellings(source, &cases, separator.trim());
        let checked = Rc::new(Enum {
            link: declaration.link.clone(),
            docs: declaration.item.docs.clone(),
            flags: source
                .is_flags
                .then(|| (separator.to_owned(), source.quoted)),
            storage: match &source.wrapper {
                Some(mnemonic) => EnumStorage::Wrapped(mnemonic.text.clone()),
                None if source.is_32_bits => EnumStorage::I32,
                None => EnumStorage::I64,
            },
            between: source
                .between
                .as_ref()
                .map(|words| words.iter().map(|word| word.text.clone()).collect()),
            cases,
        });
        self.enums.insert(source.name.span, checked.clone());
        checked
    }

    /// The parser splits flags at their separator, trims each case, and takes `""` for no flags.
    fn check_spellings(&mut self, source: &tree::Enum, cases: &[Case], separator: &str) {
        for (case, written) in cases.iter().zip(&source.cases) {
            let Some(Word { text, span }) = &written.spelling else {
                continue;
            };
            let mistake = if text.trim_ascii() != text {
                "a spelling cannot start or end with a space".to_owned()
            } else if source.is_flags && matches!(separator, "|" | ",") && text.contains(separator)
            {
                format!("a flag's spelling cannot hold the separator `{separator}`")
            } else if source.is_flags && text.is_empty() && case.value != 0 {
                "the empty spelling stands for no flags, so its value must be 0".to_owned()
            } else {
                continue;
            };
            self.diagnostics.error(*span, mistake);
        }
    }

    /// What `between` prints must be read back apart from the attribute's name and from the case.
    fn check_surroundings(&mut self, before: &Word, after: &Word, separator: &str) {
        let is_word = |next: char| next.is_ascii_alphanumeric();
        let is_known = |next: char| is_word(next) || " ()[]{}<>=,:".contains(next);
        let runs_on = before.text.is_empty() || before.text.ends_with(is_word);
        let continues = separator == "," && after.text.trim_start().starts_with(',');
        for (Word { text, span }, runs_on) in [(before, runs_on), (after, continues)] {
            if runs_on || text.starts_with(is_word) || !text.chars().all(is_known) {
                self.diagnostics
                    .error(*span, "this text could not be read back")
                    .help(
                        "use words, spaces and `()[]{}<>=,:`, \
                         with a space or punctuation next to the name and the case, but no separator",
                    );
            }
        }
    }

    fn case_value(&mut self, source: &tree::Enum, case: &tree::Case, earlier: &[Case]) -> u64 {
        let bits = if source.is_32_bits { 32 } else { 64 };
        let values = 0..=(1 << bits) - 1;
        let mistake = match (&case.value, source.is_flags, case.is_group) {
            (CaseValue::Number(number), _, false) => {
                return self.integer(&number.text, number.span, values) as u64;
            }
            (CaseValue::Bit(number), true, false) => {
                return 1 << self.integer(&number.text, number.span, 0..=bits - 1);
            }
            (CaseValue::Next, false, false) => {
                let next = earlier.last().map_or(0, |case| i128::from(case.value) + 1);
                return self.integer(&next.to_string(), case.name.span, values) as u64;
            }
            (CaseValue::Union(members), true, true) => {
                return members.iter().fold(0, |value, member| {
                    let found = earlier.iter().find(|case| case.name == member.text);
                    if found.is_none() {
                        self.diagnostics
                            .error(
                                member.span,
                                format!("no flag `{}` is declared before this group", member.text),
                            )
                            .suggest(&member.text, earlier.iter().map(|case| &case.name));
                    }
                    value | found.map_or(0, |case| case.value)
                });
            }
            (_, true, _) => "a flag is `name = bit 3`, `name = 0` or `group name = a | b`",
            (_, false, _) => "an enum's case is `name` or `name = 3`; bits and groups need `flags`",
        };
        self.diagnostics.error(case.name.span, mistake);
        u64::MAX - earlier.len() as u64
    }
}

//! Passes, and running them in a row.

mod pipeline;

pub use pipeline::Pipeline;

use crate::{Module, Op, Result};

/// A change to IR that has a name. An `opt` program has a flag for each.
#[derive(Debug)]
pub struct Pass {
    /// The name of the flag, without dashes in front.
    pub name: &'static str,
    /// One sentence for `--help`.
    pub summary: &'static str,
    /// The options that it takes.
    pub options: &'static [PassOption],
    /// Changes what is inside the given ops, each of which is isolated from above.
    pub run: fn(&mut Module, &[Op], &Options) -> Result<()>,
}

/// An option of a pass, with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassOption {
    /// `name`, `name=true` or `name=false`.
    Flag(&'static str),
    /// `name=4`.
    Number(&'static str),
}

impl PassOption {
    fn name(self) -> &'static str {
        let (Self::Flag(name) | Self::Number(name)) = self;
        name
    }
}

/// The options that a pass was given.
#[derive(Clone, Debug, Default)]
pub struct Options(Vec<(PassOption, u32)>);

impl Options {
    /// Reads `name=value` pairs, separated by spaces.
    fn parse(pass: &Pass, text: &str) -> std::result::Result<Self, String> {
        let entries = text.split_whitespace().map(|entry| {
            let (name, value) = entry.split_once('=').unwrap_or((entry, "true"));
            let Some(&option) = pass.options.iter().find(|option| option.name() == name) else {
                let known: Vec<_> = pass.options.iter().map(|option| option.name()).collect();
                return Err(format!(
                    "the pass '{}' has no option '{name}'; its options are [{}]",
                    pass.name,
                    known.join(", ")
                ));
            };
            match (option, value) {
                (PassOption::Flag(_), "true" | "1") => Ok((option, 1)),
                (PassOption::Flag(_), "false" | "0") => Ok((option, 0)),
                (PassOption::Flag(_), _) => {
                    Err(format!("'{name}' is true or false, not '{value}'"))
                }
                (PassOption::Number(_), _) => Ok((
                    option,
                    value
                        .parse()
                        .map_err(|_| format!("'{name}' needs a number, as in '{name}=32'"))?,
                )),
            }
        });
        entries.collect::<std::result::Result<_, _>>().map(Self)
    }

    /// The value of a [`PassOption::Number`], if it was given.
    pub fn number(&self, option: PassOption) -> Option<u32> {
        self.0
            .iter()
            .rfind(|(given, _)| *given == option)
            .map(|&(_, value)| value)
    }

    /// Whether a [`PassOption::Flag`] was set.
    pub fn flag(&self, option: PassOption) -> bool {
        self.number(option) == Some(1)
    }
}

//! A summary as text for a snapshot: a fact to a line, and nothing that does not change behaviour.

use std::fmt::{Display, Formatter, Result};

use super::{Entry, Summary};

impl Display for Summary {
    fn fmt(&self, out: &mut Formatter) -> Result {
        writeln!(out, "dialect {}", self.name)?;
        for name in &self.imports {
            writeln!(out, "import {name}")?;
        }
        for property in &self.properties {
            writeln!(out, "{property}")?;
        }
        self.entries
            .iter()
            .try_for_each(|entry| write!(out, "\n{entry}"))
    }
}

impl Display for Entry {
    fn fmt(&self, out: &mut Formatter) -> Result {
        write!(out, "{} {}", self.kind, self.name)?;
        if let Some(rust) = self.rust.as_ref().filter(|rust| **rust != self.name) {
            write!(out, " as {rust}")?;
        }
        let classes = self.classes();
        if !classes.is_empty() {
            write!(out, ": {}", classes.join(", "))?;
        }
        writeln!(out)?;
        for field in &self.fields {
            match field.holds() {
                holds if holds.is_empty() => writeln!(out, "  {} {}", field.kind, field.name)?,
                holds => writeln!(out, "  {} {}: {holds}", field.kind, field.name)?,
            }
        }
        for case in &self.cases {
            if case.spelling == case.name {
                writeln!(out, "  {} = {}", case.name, case.value)?;
            } else {
                writeln!(out, "  {} {:?} = {}", case.name, case.spelling, case.value)?;
            }
        }
        for format in &self.formats {
            writeln!(out, "  format {format}")?;
        }
        for requirement in &self.requirements {
            writeln!(
                out,
                "  require {} else {:?}",
                requirement.condition, requirement.message
            )?;
        }
        self.properties
            .iter()
            .try_for_each(|property| writeln!(out, "  {property}"))
    }
}

impl Entry {
    /// Its traits, and then its families.
    pub fn classes(&self) -> Vec<&str> {
        let families = self.families.iter().map(String::as_str);
        self.traits.iter().copied().chain(families).collect()
    }
}

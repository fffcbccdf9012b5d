//! Printing a module's top-level ops on several threads, to the same text as on one.

use std::ops::ControlFlow;

use super::{FLUSH_SIZE, Printer};
use crate::Op;
use crate::parallel::Runs;

impl Printer<'_> {
    pub(super) fn operations_in_parallel(&mut self, runs: &Runs<Vec<Op>>) {
        let ir = self.ir();
        let options = self.options;
        let indent = self.indent;
        let default_dialect = self.default_dialect;
        let names = self.names.clone();
        let aliases = self.aliases.clone();
        let numbered = self.distinct_numbers.clone();
        let limit = self.limit;
        let start = || Printer {
            limit,
            ir: Some(ir),
            indent,
            default_dialect,
            names: names.clone(),
            aliases: aliases.clone(),
            distinct_numbers: numbered.clone(),
            ..Printer::new(ir, options)
        };
        let work = |printer: &mut Printer, ops: &Vec<Op>| {
            printer.out.reserve(2 * FLUSH_SIZE);
            printer.operations(ops.iter().copied());
            let printed = (
                std::mem::take(&mut printer.out),
                std::mem::take(&mut printer.resource_keys),
            );
            // The number of a distinct attribute that no alias has shown depends on all before it.
            // Once a thread has guessed one, its remembered text may hold the guess.
            let has_guessed = printer.distinct_numbers.len() != numbered.len();
            (printer.failure.take().is_none() && !has_guessed).then_some(printed)
        };
        let _: ControlFlow<()> = runs.for_each(start, work, |ops, printed| {
            match printed {
                Some((text, resource_keys)) => {
                    self.flush();
                    self.out = text;
                    self.resource_keys.extend(resource_keys);
                }
                None => self.operations(ops.iter().copied()),
            }
            if self.failure.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
    }
}

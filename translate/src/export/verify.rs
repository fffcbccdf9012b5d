//! Finding the op that LLVM's verifier complains about.
//!
//! The verifier gives only text: a sentence, and then the instructions or symbols at fault.

use opforge::dialects::llvm::{FuncOp, ModuleFlagsOp};
use opforge::{Error, Op};

use super::{Translator, at_op};
use crate::llvm::{self, Instruction};

impl<'a> Translator<'a> {
    /// Turns the verifier's report on a module like this one into an error at an op.
    pub(super) fn explain(&self, report: &str) -> Error {
        let mut lines = report.lines();
        let complaint = lines
            .next()
            .unwrap_or_default()
            .trim_end_matches(['!', '.']);
        let subjects =
            Vec::from_iter(lines.take_while(|line| !line.starts_with(char::is_uppercase)));

        let op = self
            .find_culprit(complaint, &subjects)
            .unwrap_or(*self.ir.root());
        let mut message = format!("is refused by LLVM's verifier: {complaint}");
        message.extend(
            subjects
                .first()
                .map(|subject| format!(", in `{}`", subject.trim())),
        );
        at_op(self.ir, op, Error::new(message))
    }

    fn find_culprit(&self, complaint: &str, subjects: &[&str]) -> Option<Op> {
        let ir = self.ir;
        // Functions are verified before all else, in order.
        let mut definitions = ir
            .body()
            .ops(ir)
            .filter_map(|op| op.cast::<FuncOp>(ir))
            .filter(|op| !op.body(ir).is_empty(ir));
        let invalid = definitions.find_map(|op| {
            self.symbol(op.sym_name(ir))
                .ok()
                .filter(|(_, function)| !function.is_valid_function())
        });
        let instruction =
            invalid.and_then(|(_, function)| self.find_instruction(function, complaint, subjects));
        let symbol = || {
            subjects
                .iter()
                .filter(|line| !line.starts_with(' '))
                .find_map(|line| self.find_symbol(line))
        };
        let flags = || {
            ir.body()
                .ops(ir)
                .find(|op| op.is::<ModuleFlagsOp>(ir) && complaint.contains("flag"))
        };
        instruction
            .or_else(symbol)
            .or(invalid.map(|(op, _)| op))
            .or_else(flags)
    }

    /// The op behind the instruction of `function` that a complaint is about.
    fn find_instruction(
        &self,
        function: llvm::Global<'a>,
        complaint: &str,
        subjects: &[&str],
    ) -> Option<Op> {
        // Printing instructions one by one would number the whole function for each.
        let text = function.address().to_string();
        let lines = text.lines().filter_map(instruction_text);
        let instructions = function
            .as_function()?
            .get_basic_block_iter()
            .flat_map(Instruction::all_in);
        let listing = Vec::from_iter(lines.zip(instructions));
        let shown = subjects.iter().find_map(|subject| {
            let subject = instruction_text(subject)?;
            listing.iter().find(|(line, _)| *line == subject)
        });
        // Some complaints about a call of an intrinsic only name the callee.
        let words = subjects
            .iter()
            .chain([&complaint])
            .flat_map(|text| text.split([' ', '@']));
        let mut names = words.filter(|word| word.contains(['.', '_']));
        let only_call = |name: &str| {
            let callee = format!("@llvm.{}", name.trim_start_matches("llvm."));
            let mut calls = listing.iter().filter(|(line, _)| line.contains(&callee));
            calls.next().filter(|_| calls.next().is_none())
        };
        let (_, instruction) = shown.or_else(|| names.find_map(only_call))?;
        self.origins.as_ref()?.get(instruction).copied()
    }

    /// The op of the symbol that a line such as `ptr @name` mentions.
    fn find_symbol(&self, line: &str) -> Option<Op> {
        let (_, rest) = line.split_once('@')?;
        let name = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => rest.split([' ', '(', ',']).next(),
        };
        Some(self.symbol(self.ir.name(name?)).ok()?.0)
    }
}

/// The part of a line that starts an instruction, up to the attribute groups and metadata, whose
/// numbers depend on how much is printed.
fn instruction_text(line: &str) -> Option<&str> {
    let text = line
        .strip_prefix("  ")
        .filter(|text| !text.starts_with([' ', ']']))?;
    text.split(['#', '!']).next()
}

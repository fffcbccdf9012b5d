//! The signatures of functions and calls, whose types may have attributes.

use super::Printer;
use crate::text::{AttributedTypes, Signature};
use crate::{Dictionary, Region};

impl Printer<'_> {
    /// Prints a function's signature. If `body` has blocks, this names its arguments.
    pub fn function_signature(&mut self, signature: &Signature, body: Region) {
        let ir = self.ir();
        let inputs = &signature.inputs;
        let arguments = body.arguments(ir);
        self.text("(");
        self.separated(0..inputs.types.len(), |printer, index| {
            match arguments.get(index) {
                Some(&argument) => {
                    printer.block_argument(argument, inputs.attributes_of(ir, index));
                }
                None => printer.attributed_type(inputs, index),
            }
        });
        if signature.is_variadic {
            self.text(if inputs.types.is_empty() {
                "..."
            } else {
                ", ..."
            });
        }
        self.text(")");
        if !signature.results.types.is_empty() {
            self.attributed_results(&signature.results);
        }
        self.entry_arguments_are_shown = !body.is_empty(ir);
    }

    /// Prints a call's signature.
    pub fn call_signature(&mut self, signature: &Signature) {
        self.text("(");
        self.separated(0..signature.inputs.types.len(), |printer, index| {
            printer.attributed_type(&signature.inputs, index);
        });
        self.text(")");
        self.attributed_results(&signature.results);
    }

    fn attributed_results(&mut self, results: &AttributedTypes) {
        let is_plain = matches!(results.types[..], [only] if only.signature(self.context).is_none())
            && results.attributes_of(self.context, 0) == Dictionary::EMPTY;
        self.text(if is_plain { " -> " } else { " -> (" });
        self.separated(0..results.types.len(), |printer, index| {
            printer.attributed_type(results, index);
        });
        self.text(if is_plain { "" } else { ")" });
    }

    fn attributed_type(&mut self, list: &AttributedTypes, index: usize) {
        self.ty(list.types[index]);
        self.spaced_dictionary(list.attributes_of(self.context, index));
    }
}

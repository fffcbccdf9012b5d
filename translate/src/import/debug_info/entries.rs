//! Types that lie on one cycle, and are each used from outside it.
//!
//! What holds a reference to an outer type cannot be used on its own, so [`cycles`](super::cycles)
//! converts it once more, and export would make a node of each result. Instead, a node that is met
//! within itself can be written out in full again, under the same `recId`. Every attribute then
//! stands on its own, and each node needs only one. Export takes the inner definition for a
//! reference, provided that it meets the nodes in the order in which they were converted. In any
//! other order it makes copies, which are no less true.

use foldhash::HashSet;
use opforge::Attribute;

use super::cycles::Cycles;
use crate::correspondence::names::{attachment, list};
use crate::import::Importer;
use crate::import::body::reverse_postorder;
use crate::llvm::read::DebugRecord;
use crate::llvm::{self, Instruction, Metadata};

/// How a node is written where it is met within itself.
#[derive(Default)]
pub enum Recursion<'c> {
    /// As a reference.
    #[default]
    Referred,
    /// As a definition, which is converted with these results.
    Repeated(Cycles<'c>),
    /// As a reference, in such a definition.
    InRepetition,
}

impl<'c> Importer<'c> {
    /// Converts a module's nodes ahead of their uses, so that no distinct type needs a copy.
    pub(in crate::import) fn convert_debug_info(
        &mut self,
        variables: &[llvm::Global<'c>],
        functions: &[llvm::Global<'c>],
    ) {
        if self.source.named_metadata(list::COMPILE_UNITS).is_empty() {
            return;
        }
        let entries = self.entries_in_export_order(variables, functions);
        let copies_a_type = entries.iter().any(|&entry| {
            self.debug_node(entry);
            self.debug_info.has_copied_a_type
        });
        if copies_a_type {
            self.debug_info.cycles = Cycles::default();
            self.debug_info.recursion = Recursion::Repeated(Cycles::default());
            for entry in entries {
                self.debug_node(entry);
            }
        }
    }

    /// The definition that stands for a node within itself, if it is to be repeated there.
    pub(super) fn repetition(&mut self, node: Metadata<'c>) -> Option<Option<Attribute>> {
        let info = &mut self.debug_info;
        let Recursion::Repeated(inner) = &mut info.recursion else {
            return None;
        };
        let outer = std::mem::replace(&mut info.cycles, std::mem::take(inner));
        info.recursion = Recursion::InRepetition;
        let definition = self.debug_node(node);
        let info = &mut self.debug_info;
        info.recursion = Recursion::Repeated(std::mem::replace(&mut info.cycles, outer));
        Some(definition)
    }

    /// The nodes that symbols and instructions lead to.
    fn entries_in_export_order(
        &mut self,
        variables: &[llvm::Global<'c>],
        functions: &[llvm::Global<'c>],
    ) -> Vec<Metadata<'c>> {
        let mut entries = Vec::new();
        let mut locations = HashSet::default();
        for symbol in functions.iter().chain(variables) {
            let attachments = symbol.attachments().into_iter();
            let debug =
                attachments.filter(|&(kind, _)| &*self.kind_name(kind) == attachment::DEBUG);
            entries.extend(debug.map(|(_, node)| node));
        }
        for &function in functions {
            self.list_nodes_of_body(function, &mut locations, &mut entries);
        }
        entries
    }

    /// Appends the scopes, variables and labels of a function, apart from the scopes of `seen`.
    fn list_nodes_of_body(
        &mut self,
        function: llvm::Global<'c>,
        seen: &mut HashSet<Metadata<'c>>,
        nodes: &mut Vec<Metadata<'c>>,
    ) {
        let Some(&entry) = function.blocks().first() else {
            return;
        };
        let mut list_scopes = |mut location: Option<Metadata<'c>>, nodes: &mut Vec<_>| {
            let start = nodes.len();
            while let Some(new) = location.filter(|&location| seen.insert(location))
                && let Some(parts) = new.debug_location()
            {
                nodes.push(parts.scope);
                location = parts.inlined_at;
            }
            nodes[start..].reverse();
        };
        for block in reverse_postorder(entry).0 {
            for instruction in Instruction::all_in(block).map(Instruction::value) {
                for (record, location) in self.records_before(instruction).iter() {
                    list_scopes(Some(*location), nodes);
                    if let DebugRecord::Label(node) | DebugRecord::Variable { variable: node, .. } =
                        record
                    {
                        nodes.push(*node);
                    }
                }
                list_scopes(instruction.debug_location(), nodes);
            }
        }
    }
}

//! Debug info: locations, the records that describe variables, and the nodes that both lead to.

mod cycles;
mod entries;
mod nodes;
mod records;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use opforge::dialects::llvm::DiSubprogramAttr;
use opforge::{ArrayOf, Attribute, Location, LocationKind, Op, with_stack};

use super::Importer;
use crate::llvm::read::{DebugNode, Records};
use crate::llvm::{self, Metadata};

/// What has been read and converted so far.
#[derive(Default)]
pub(super) struct DebugInfo<'c> {
    read: HashMap<Metadata<'c>, Option<Rc<DebugNode<'c>>>>,
    cycles: cycles::Cycles<'c>,
    recursion: entries::Recursion<'c>,
    /// Whether a distinct type has several attributes, which export would make into several types.
    has_copied_a_type: bool,
    /// The fields whose values have been dropped. A node may be converted several times.
    dropped_fields: HashSet<(Metadata<'c>, &'static str)>,
    /// What tells a distinct node from its twins.
    identities: HashMap<Metadata<'c>, Attribute>,
    /// The names by which recursive nodes refer to themselves.
    recursion_identities: HashMap<Metadata<'c>, Attribute>,
    locations: HashMap<Metadata<'c>, Location>,
    /// The records before each instruction, once its function has been read.
    records: Records<'c>,
    /// The records of the function that is being imported.
    pending: Vec<records::Pending<'c>>,
}

impl<'c> Importer<'c> {
    pub(super) fn location_of(&mut self, instruction: llvm::Value<'c>) -> Location {
        instruction
            .debug_location()
            .map_or(Location::UNKNOWN, |node| self.debug_location(node))
    }

    /// A place in a file fused with its scope, within the call that it was inlined at.
    pub(super) fn debug_location(&mut self, node: Metadata<'c>) -> Location {
        if let Some(&known) = self.debug_info.locations.get(&node) {
            return known;
        }
        let context = self.context;
        // Distinct locations can be inlined at each other, which this cuts short.
        self.debug_info.locations.insert(node, Location::UNKNOWN);
        let converted = node.debug_location().and_then(|location| {
            let place = Location::file(
                context,
                context.name(location.scope.scope_file_name()),
                location.line,
                location.column,
            );
            let callee = Location::fused(context, Some(self.debug_node(location.scope)?), &[place]);
            Some(location.inlined_at.map_or(callee, |call| {
                let caller = with_stack(|| self.debug_location(call));
                Location::new(context, LocationKind::CallSite { callee, caller })
            }))
        });
        let converted = converted.unwrap_or(Location::UNKNOWN);
        self.debug_info.locations.insert(node, converted);
        converted
    }

    /// Imports a `!dbg` of a function or a variable.
    pub(super) fn import_symbol_debug_info(
        &mut self,
        symbol: llvm::Global<'c>,
        op: Op,
        node: Metadata<'c>,
    ) -> Option<()> {
        let context = self.context;
        let converted = self.debug_node(node)?;
        if let Some(subprogram) = converted.cast::<DiSubprogramAttr>(context) {
            let name = Location::new(
                context,
                LocationKind::Named(self.symbol_name(symbol), Location::UNKNOWN),
            );
            let place = Location::file(
                context,
                context.name(node.scope_file_name()),
                subprogram.line(context),
                0,
            );
            self.ir.set_location(
                op,
                Location::fused(context, Some(converted), &[name, place]),
            );
            return Some(());
        }
        let earlier = op
            .attribute(&self.ir, "dbg_exprs")
            .and_then(|list| list.cast::<ArrayOf<Attribute>>(context));
        let all = earlier
            .iter()
            .flat_map(|list| list.iter(context))
            .chain([converted]);
        self.set(op, "dbg_exprs", ArrayOf::new(context, all))
            .then_some(())
    }

    /// Whether a node describes a static member of a class. The dialect has no flag to say so, and
    /// without it the member is invalid, or taken for a field.
    fn is_static_member(&mut self, node: Metadata<'c>) -> bool {
        self.read_debug_node(node).is_some_and(|read| {
            read.kind == "DIDerivedType" && read.has_word("flags", "DIFlagStaticMember")
        })
    }
}

//! From `#dbg_value` and its kin to ops. Each stays where it is, since that is when it takes effect.

use opforge::dialects::llvm::{
    DbgDeclareOp, DbgLabelOp, DbgValueOp, DiLabelAttr, DiSubprogramAttr, LandingpadOp, PointerType,
};
use opforge::{Attribute, Block, Builder, Context, Dominators, Location, Op, Value, ValueOwner};

use crate::correspondence::parameter;
use crate::import::Importer;
use crate::llvm::read::{DebugRecord, ValueKind};
use crate::llvm::{self, BasicBlock, Metadata};

/// A record that waits for the end of its function, since it may mention a value that comes later.
pub struct Pending<'c> {
    record: DebugRecord<'c>,
    location: Metadata<'c>,
    /// The instruction before which it stands, and the op for that.
    instruction: llvm::Value<'c>,
    anchor: Op,
}

impl<'c> Importer<'c> {
    /// The records before an instruction that have not been noted yet, each with its location.
    pub(super) fn records_before(
        &mut self,
        instruction: llvm::Value<'c>,
    ) -> &[(DebugRecord<'c>, Metadata<'c>)] {
        let records = &mut self.debug_info.records;
        if !instruction.has_debug_records() {
            return &[];
        } else if !records.contains_key(&instruction) {
            records.extend(instruction.function().debug_records());
        }
        records.entry(instruction).or_default()
    }

    /// Notes the records before an instruction that became the op `anchor`.
    pub(in crate::import) fn note_debug_records(
        &mut self,
        instruction: llvm::Value<'c>,
        anchor: Op,
    ) {
        if self.records_before(instruction).is_empty() {
            return;
        }
        let info = &mut self.debug_info;
        let records = info.records.remove(&instruction).into_iter().flatten();
        info.pending
            .extend(records.map(|(record, location)| Pending {
                record,
                location,
                instruction,
                anchor,
            }));
    }

    /// Builds the records of a function. `order` has its blocks in reverse postorder.
    pub(in crate::import) fn import_debug_records(&mut self, order: &[BasicBlock<'c>]) {
        let pending = std::mem::take(&mut self.debug_info.pending);
        if pending.is_empty() {
            return;
        }
        let dominators = Dominators::new(&self.ir, self.body.blocks[&order[0]]);
        for record in pending {
            if self.import_debug_record(record, &dominators).is_none() {
                self.drop_hint("debug record");
            }
        }
    }

    fn import_debug_record(&mut self, pending: Pending<'c>, dominators: &Dominators) -> Option<()> {
        let context = self.context;
        let mut anchor = pending.anchor;
        let location = Some(self.debug_location(pending.location))
            .filter(|&known| known != Location::UNKNOWN)?;
        // Nothing may come before a landing pad.
        if anchor.is::<LandingpadOp>(&self.ir) {
            anchor = anchor.next(&self.ir)?;
        }
        let op = match pending.record {
            DebugRecord::Other => return None,
            DebugRecord::Label(label) => {
                let label = self.debug_node(label)?.cast::<DiLabelAttr>(context)?;
                // LLVM's verifier does not look at the label of a record.
                let here = self.debug_node(pending.location.debug_location()?.scope)?;
                (subprogram_id(context, label.scope(context))? == subprogram_id(context, here)?)
                    .then_some(())?;
                *DbgLabelOp::create(&mut Builder::before(&mut self.ir, anchor), label)
            }
            DebugRecord::Variable {
                is_declaration,
                value: original,
                variable,
                expression,
            } => {
                let variable = self.debug_node(variable)?.cast(context)?;
                let expression = self.debug_expression(&expression)?;
                let mut value = self.value(original).ok()?;
                // A declaration holds for its whole scope, so it can stand by its address.
                let after_definition = value.defining_op(&self.ir).and_then(|op| op.next(&self.ir));
                let place = after_definition.filter(|_| {
                    is_declaration
                        && original.kind() == ValueKind::Local
                        && !pending.instruction.follows(original)
                });
                let is_placed = place.inspect(|&place| anchor = place).is_some();
                if original.kind() == ValueKind::Local
                    && !is_placed
                    && !self.is_available(value, anchor, dominators)
                {
                    value = self.value(original.ty().poison()).ok()?;
                }
                let is_address = value.ty(&self.ir).is::<PointerType>(context);
                let builder = &mut Builder::before(&mut self.ir, anchor);
                let op = if is_declaration {
                    *is_address.then(|| DbgDeclareOp::create(builder, variable, value))?
                } else {
                    *DbgValueOp::create(builder, variable, value)
                };
                if !expression.operations(context).is_empty() {
                    self.set(op, "locationExpr", expression);
                }
                op
            }
        };
        self.ir.set_location(op, location);
        Some(())
    }

    /// Whether an op before `anchor` may use a value. LLVM does not ask that of a record.
    fn is_available(&self, value: Value, anchor: Op, dominators: &Dominators) -> bool {
        let here: Option<Block> = anchor.block(&self.ir);
        let there = match value.owner(&self.ir) {
            // The parameters lie in a block of their own for now.
            ValueOwner::Argument(block, _) if !dominators.reaches(block) => return true,
            ValueOwner::Argument(block, _) => Some(block),
            // The ops of a block were made in order.
            ValueOwner::Result(op, _) if op.block(&self.ir) == here => {
                return op.index() < anchor.index();
            }
            ValueOwner::Result(op, _) => op.block(&self.ir),
        };
        there
            .zip(here)
            .is_some_and(|(there, here)| dominators.dominates(there, here))
    }
}

/// What identifies the definition that a scope is, or is in.
fn subprogram_id(context: &Context, scope: Attribute) -> Option<Attribute> {
    let mut outwards =
        std::iter::successors(Some(scope), |&inner| parameter(context, inner, "scope"));
    outwards
        .find_map(|scope| scope.cast::<DiSubprogramAttr>(context))?
        .id(context)
}

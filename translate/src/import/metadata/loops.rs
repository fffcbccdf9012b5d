//! From `!llvm.loop` to loop annotations.

use opforge::{ArrayOf, Attribute, AttributeValue, LocationKind};

use super::Role;
use crate::correspondence::loops::{Form, GROUPS, PARALLEL_ACCESSES};
use crate::import::Importer;
use crate::llvm::Metadata;
use crate::llvm::read::Operand;

impl<'c> Importer<'c> {
    /// Gives nothing if any hint is unknown, since that one may qualify the others.
    pub(super) fn loop_annotation(&mut self, node: Metadata<'c>) -> Option<Attribute> {
        let context = self.context;
        self.attribute_for(Role::Loop, node, |this, operands| {
            let hints = operands.strip_prefix(&[Operand::Node(node)])?;
            let mut parameters = vec![Vec::new(); GROUPS.len()];
            let mut ends = ["startLoc", "endLoc"].into_iter();
            for hint in hints {
                let hint = hint.node()?;
                if hint.is_location() {
                    let location = this.debug_location(hint);
                    let is_plain = matches!(location.kind(context), LocationKind::Fused { .. });
                    parameters[0].extend(
                        ends.next()
                            .filter(|_| is_plain)
                            .map(|end| (end, location.attribute())),
                    );
                    continue;
                }
                let operands = hint.read_operands(this.llvm);
                let (name, values) = operands.split_first()?;
                let (group, field, value) = this.loop_hint(name.string()?, values)?;
                match value {
                    Some(value) => parameters[group].push((field, value)),
                    None => this.drop_hint(&format!("!{}", name.string()?.escape_ascii())),
                }
            }
            let (own, grouped) = parameters.split_first_mut()?;
            for (group, parameters) in GROUPS[1..]
                .iter()
                .zip(grouped)
                .filter(|(_, parameters)| !parameters.is_empty())
            {
                own.push((group.field, this.instantiate(group.attribute, parameters)?));
            }
            (!own.is_empty()).then_some(())?;
            own.push((
                "parallelAccesses",
                ArrayOf::<Attribute>::EMPTY.to_attribute(context),
            ));
            this.instantiate(GROUPS[0].attribute, own)
        })
    }

    /// The group and the parameter of a known hint, and its value if that is well formed.
    fn loop_hint(
        &mut self,
        name: &[u8],
        values: &[Operand<'c>],
    ) -> Option<(usize, &'static str, Option<Attribute>)> {
        let context = self.context;
        if name == PARALLEL_ACCESSES.as_bytes() {
            let groups = values
                .iter()
                .map(|group| self.access_groups(group.node()?))
                .collect::<Option<Vec<_>>>();
            return Some((
                0,
                "parallelAccesses",
                groups.map(|groups| ArrayOf::new(context, groups.concat()).to_attribute(context)),
            ));
        }
        let (group, &(_, field, form)) = GROUPS.iter().enumerate().find_map(|(index, group)| {
            Some((
                index,
                group
                    .hints
                    .iter()
                    .find(|(known, ..)| known.as_bytes() == name)?,
            ))
        })?;
        let truth = |value: &Operand, wanted| {
            value
                .integer()
                .map(|number| ((number != 0) == wanted).to_attribute(context))
        };
        let value = match (form, values) {
            // LLVM's passes write a true hint with no value.
            (Form::Present | Form::Truth, []) => Some(Attribute::TRUE),
            (Form::Denied | Form::Negation, []) => Some(Attribute::FALSE),
            (Form::Truth | Form::NumberedTruth, [value]) => truth(value, true),
            (Form::Negation, [value]) => truth(value, false),
            (Form::Number, [value]) => value
                .integer()
                .map(|number| (number as i32).to_attribute(context)),
            (Form::Followup, &[Operand::Node(followup)]) => self.loop_annotation(followup),
            _ => None,
        };
        Some((group, field, value))
    }
}

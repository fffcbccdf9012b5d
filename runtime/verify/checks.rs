//! The checks that a spec asks for.

use super::Verifier;
use crate::definition::{Arity, Group, Operands, Regions, Results, Slot, ValueInfo};
use crate::text::Signature;
use crate::{
    AttributeKind, Error, Fields, Op, OpView, Place, Region, Result, SymbolPath, Type, Verify, bail,
};

impl Verifier<'_> {
    /// Checks each operand, result and attribute against its constraint.
    #[inline]
    pub(super) fn constraints(&mut self) -> Result<()> {
        let ir = self.ir;
        let op = self.op;
        let info = self.op.info(self.ir);
        for (attribute, &value) in info.attributes.iter().zip(op.slots(ir)) {
            if let Some(value) = value.filter(|&value| !self.accepts(attribute.constraint, value)) {
                let message = format!(
                    "attribute '{}' must be {}, but is {}",
                    attribute.name,
                    attribute.constraint,
                    value.display(ir)
                );
                return Err(Error::new(message).at(self.attribute_place(attribute.name)));
            }
        }
        for (index, group) in info.operands.iter().enumerate() {
            for (member, value) in op.operands_in(ir, Operands(index as u8)).iter().enumerate() {
                if !self.accepts(group.constraint, value.ty(ir).attribute()) {
                    return Err(self.mismatch(
                        Operands(index as u8).into(),
                        member,
                        &group.constraint.to_string(),
                    ));
                }
            }
        }
        for (index, group) in info.results.iter().enumerate() {
            for (member, value) in op.results_in(ir, Results(index as u8)).enumerate() {
                if !self.accepts(group.constraint, value.ty(ir).attribute()) {
                    return Err(self.mismatch(
                        Results(index as u8).into(),
                        member,
                        &group.constraint.to_string(),
                    ));
                }
            }
        }
        Ok(())
    }

    fn group_info(&self, group: Group) -> (&'static str, &'static ValueInfo) {
        let info = self.op.info(self.ir);
        match group {
            Group::Operands(group) => ("operand", &info.operands[group.index()]),
            Group::Results(group) => ("result", &info.results[group.index()]),
        }
    }

    /// The error for a member of a group whose type is not what `wanted` describes.
    #[cold]
    pub fn mismatch(&self, group: Group, member: usize, wanted: &str) -> Error {
        let (noun, info) = self.group_info(group);
        let number = if matches!(info.arity, Arity::Single | Arity::Optional) {
            String::new()
        } else {
            format!(" #{member}")
        };
        let found = self
            .type_at(group, member)
            .map(|ty| ty.display(self.ir))
            .unwrap_or_default();
        Error::new(format!(
            "{noun} '{}'{number} must be {wanted}, but is {found}",
            info.name
        ))
        .at(match group {
            Group::Operands(group) => Place::Operand(
                self.op,
                self.op.operand_range(self.ir, group).start + member,
            ),
            Group::Results(_) => Place::Op(self.op),
        })
    }

    /// Checks that every member of `target` has the type of `source`, if that is present.
    #[doc(hidden)]
    #[inline]
    pub fn same_type(&self, target: impl Into<Group>, source: impl Into<Group>) -> Result<()> {
        let target = target.into();
        let source = source.into();
        let Some(ty) = self.type_of(source) else {
            return Ok(());
        };
        self.all_have_type(target, ty, || {
            format!("the type of '{}'", self.group_info(source).1.name)
        })
    }

    /// Checks that every member of a group has the type `ty`, which the spec gives as `rule`.
    #[inline]
    pub fn has_type(&self, group: impl Into<Group>, ty: Type, rule: &str) -> Result<()> {
        self.all_have_type(group.into(), ty, || rule.to_owned())
    }

    #[inline]
    fn all_have_type(&self, group: Group, ty: Type, reason: impl FnOnce() -> String) -> Result<()> {
        match (0..self.count(group)).find(|&member| self.type_at(group, member) != Some(ty)) {
            Some(member) => Err(self.mismatch(
                group,
                member,
                &format!("{} ({})", ty.display(self.ir), reason()),
            )),
            None => Ok(()),
        }
    }

    /// Checks that the members of a group have exactly these types, which `rule` accounts for.
    pub fn has_types(&self, group: impl Into<Group>, types: &[Type], rule: &str) -> Result<()> {
        let group = group.into();
        if self.count(group) != types.len() {
            bail!(
                "has {} {}(s), but must have {} ({rule})",
                self.count(group),
                self.group_info(group).0,
                types.len()
            );
        }
        match types
            .iter()
            .enumerate()
            .find(|&(member, &ty)| self.type_at(group, member) != Some(ty))
        {
            Some((member, ty)) => {
                Err(self.mismatch(group, member, &format!("{} ({rule})", ty.display(self.ir))))
            }
            None => Ok(()),
        }
    }

    /// What `len(...)` gives for regions: the blocks of a single one, or else how many there are.
    #[doc(hidden)]
    pub fn region_length(&self, group: Regions) -> usize {
        let regions = self.op.regions_in(self.ir, group);
        match self.op.info(self.ir).regions[group.index()].arity {
            Arity::Single => regions[0].blocks(self.ir).count(),
            _ => regions.len(),
        }
    }

    /// Checks that each symbol in a slot names one of `targets`: ops, by name, each with whether
    /// it must have a body.
    #[doc(hidden)]
    pub fn refers_to<T>(&self, slot: Slot<T>, targets: &[(&str, bool)], noun: &str) -> Result<()> {
        let ir = self.ir;
        let (value, info) = self.stored(slot.index());
        let references = match value.map(|value| value.kind(ir)) {
            Some(AttributeKind::Array(elements)) => elements,
            _ => value.as_slice(),
        };
        for symbol in references
            .iter()
            .filter_map(|reference| reference.cast::<SymbolPath>(ir))
        {
            let found = self.lookup(symbol);
            let with_rule = |op: Op| {
                let (_, needs_body) = targets.iter().find(|(name, _)| *name == op.info(ir).name)?;
                Some((op, needs_body))
            };
            let fault = match found.and_then(with_rule) {
                None => format!("does not reference a valid {noun}"),
                Some((op, true)) if op.regions(ir).iter().all(|region| region.is_empty(ir)) => {
                    "does not have a definition".to_owned()
                }
                Some(_) => continue,
            };
            let (root, nested) = symbol.parts(ir);
            let path = [root]
                .iter()
                .chain(nested)
                .map(|name| name.text(ir))
                .collect::<Vec<_>>()
                .join("::");
            let error = Error::new(format!("'{path}' {fault}")).at(self.attribute_place(info.name));
            return Err(match found {
                Some(op) => error.note(op, "this is what it names"),
                None => error,
            });
        }
        Ok(())
    }

    /// Runs the `verify` hook of `T`: the op's own handle, or that of one of its families.
    #[doc(hidden)]
    #[inline]
    pub fn run_hook<T: OpView + Verify>(&mut self) -> Result<()> {
        self.op
            .cast::<T>(self.ir)
            .expect("the op is of its own kind")
            .verify(self)
    }

    /// Checks what all functions have in common: that the body's arguments are the signature's, and
    /// that argument and result attributes are complete and belong to dialects.
    pub fn function(&mut self, signature: &Signature, body: Region) -> Result<()> {
        let ir = self.ir;
        let Signature {
            inputs, results, ..
        } = signature;
        for (noun, list) in [("argument", inputs), ("result", results)] {
            let Some(dictionaries) = list.attributes else {
                continue;
            };
            if dictionaries.len(ir) != list.types.len() {
                bail!(
                    "has {} {noun}(s), but attributes for {}",
                    list.types.len(),
                    dictionaries.len(ir)
                );
            }
            for (name, _) in dictionaries
                .iter(ir)
                .flat_map(|dictionary| dictionary.entries(ir))
            {
                if !name.bytes(ir).contains(&b'.') {
                    bail!(
                        "the {noun} attribute '{}' needs a dialect's prefix",
                        name.text(ir)
                    );
                }
            }
        }
        let Some(arguments) = body.entry(ir).map(|entry| entry.arguments(ir)) else {
            return Ok(());
        };
        if arguments.len() != inputs.types.len() {
            bail!(
                "the entry block has {} argument(s), but the signature has {}",
                arguments.len(),
                inputs.types.len()
            );
        }
        match arguments
            .iter()
            .zip(&inputs.types)
            .enumerate()
            .find(|(_, (argument, ty))| argument.ty(ir) != **ty)
        {
            Some((index, (argument, ty))) => {
                bail!(
                    "argument #{index} of the entry block is {}, but the signature says {}",
                    argument.ty(ir).display(ir),
                    ty.display(ir)
                )
            }
            None => Ok(()),
        }
    }
}

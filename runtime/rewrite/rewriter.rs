//! What a pattern changes the IR through.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::ConvertType;
use crate::definition::{Arity, Successors};
use crate::dialects::builtin::UnrealizedConversionCastOp as CastOp;
use crate::{
    Block, Builder, Dictionary, Error, Module, Op, Result, Trait, Type, Value, ValueOwner,
};

/// A [`Builder`] that also replaces ops and converts types.
///
/// A replacement is only recorded, and all are carried out in one sweep at the end, so that no
/// use lists are needed. Until then an op's operands may be values that have been replaced.
/// [`Self::converted`] gives the current one, but a new op may use either.
pub struct Rewriter<'m, State = ()> {
    builder: Builder<'m>,
    /// What the patterns share.
    pub state: State,
    /// By [`Value::index`].
    replacements: Vec<Cell<Option<Value>>>,
    /// The casts of values that were needed before their own ops had been converted.
    early_casts: Vec<CastOp>,
}

impl<'m, State: ConvertType> Rewriter<'m, State> {
    pub(super) fn new(ir: &'m mut Module, state: State) -> Self {
        let body = ir.body();
        let replacements = vec![Cell::new(None); ir.value_capacity()];
        Self {
            builder: Builder::at_end(ir, body),
            state,
            replacements,
            early_casts: Vec::new(),
        }
    }

    pub(super) fn can_convert(&self, op: Op) -> Result<bool> {
        for value in op.operands(self).iter().copied().chain(op.results(self)) {
            if self.state.convert_type(self, value.ty(self))?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What a type becomes. It is an error if there is no such type, which is never so for the
    /// operands and results of the op at hand.
    pub fn converted_type(&self, ty: Type) -> Result<Type> {
        self.state
            .convert_type(self, ty)?
            .ok_or_else(|| Error::new(format!("cannot convert the type {}", ty.display(self))))
    }

    /// What the type of each of an op's results becomes.
    pub fn converted_result_types(&self, op: Op) -> Result<SmallVec<[Type; 4]>> {
        op.results(self)
            .map(|result| self.converted_type(result.ty(self)))
            .collect()
    }

    /// The end of the chain of replacements that starts at `value`.
    pub(super) fn current(&self, mut value: Value) -> Value {
        let replacement = |value: Value| self.replacements.get(value.index())?.get();
        while let Some(newer) = replacement(value) {
            // Halving a chain on each visit keeps many visits from taking quadratic time.
            let newest = replacement(newer).unwrap_or(newer);
            self.replacements[value.index()].set(Some(newest));
            value = newest;
        }
        value
    }

    /// The value, in its converted type, that stands for `value`.
    pub fn converted(&mut self, value: Value) -> Result<Value> {
        let wanted = self.converted_type(value.ty(self))?;
        let current = self.current(value);
        if current.ty(self) == wanted {
            return Ok(current);
        }
        // An earlier pass may have left a cast from the very type that is wanted.
        if let Some(cast) = current
            .defining_op(self)
            .and_then(|op| op.cast::<CastOp>(self))
            && let (&[input], 1) = (cast.inputs(self), cast.outputs(self).len())
            && input.ty(self) == wanted
        {
            return Ok(input);
        }
        let cast = CastOp::create(self, &[current], &[wanted]);
        self.early_casts.push(cast);
        Ok(only_output(self, cast))
    }

    /// [`Self::converted`] for each of some values, which `values` picks out of the IR.
    pub fn all_converted(
        &mut self,
        values: impl FnOnce(&Module) -> &[Value],
    ) -> Result<SmallVec<[Value; 4]>> {
        SmallVec::<[Value; 4]>::from_slice(values(self))
            .into_iter()
            .map(|value| self.converted(value))
            .collect()
    }

    /// Makes every use of `old` a use of `new`, whose type may differ.
    pub fn replace_value(&mut self, old: Value, new: Value) {
        if self.current(new) != old {
            self.replacements.resize(
                self.replacements.len().max(old.index() + 1),
                Cell::new(None),
            );
            self.replacements[old.index()].set(Some(new));
        }
    }

    /// Erases `op`, whose results `values` take over. If the rewriter is before that op, it must
    /// be moved before it inserts again.
    pub fn replace(&mut self, op: Op, values: &[Value]) -> Result<()> {
        if values.len() != op.results(self).len() {
            crate::bail!(
                "has {} result(s), but a pattern replaced them with {}",
                op.results(self).len(),
                values.len()
            );
        }
        op.results(self)
            .zip(values)
            .for_each(|(old, &new)| self.replace_value(old, new));
        self.erase_op(op);
        Ok(())
    }

    /// Erases `old`, whose results and discardable attributes `new` takes over.
    pub fn replace_with_op(&mut self, old: Op, new: Op) -> Result<()> {
        self.copy_discardable_attributes(old, new)?;
        self.replace(old, &new.results(self).collect::<SmallVec<[_; 4]>>())
    }

    /// Adds the discardable attributes of `from` to `to`, which may declare some of them. It
    /// is an error if one says how the operands of `to` are grouped.
    pub fn copy_discardable_attributes(&mut self, from: Op, to: Op) -> Result<()> {
        let attributes = from.discardable_attributes(self);
        if attributes != Dictionary::EMPTY {
            let info = to.info(self);
            let list_sizes = info.operands.iter().filter_map(|group| match group.arity {
                Arity::Nested(slot) => Some(info.attributes[usize::from(slot)].name),
                _ => None,
            });
            let group_sizes = ["operandSegmentSizes", "operand_segment_sizes"];
            let mut sizes = list_sizes.chain(
                group_sizes
                    .into_iter()
                    .filter(|_| info.has_operand_segments()),
            );
            if let Some(name) = sizes.find(|name| attributes.get(self, name).is_some()) {
                crate::bail!(
                    "has '{name}', which would misstate the operands of the op it becomes"
                );
            }
        }
        self.add_attributes(to, attributes)
    }

    /// Gives a block's arguments their converted types, if they do not have them yet.
    pub fn convert_arguments(&mut self, block: Block) -> Result<()> {
        let old = SmallVec::<[Value; 4]>::from_slice(block.arguments(self));
        let types: SmallVec<[Type; 4]> = old
            .iter()
            .map(|argument| self.converted_type(argument.ty(self)))
            .collect::<Result<_>>()?;
        if old
            .iter()
            .zip(&types)
            .any(|(argument, &ty)| argument.ty(self) != ty)
        {
            self.remove_arguments(block);
            for (old, ty) in old.into_iter().zip(types) {
                let origin = old.origin(self);
                let new = self.append_argument_from(block, ty, origin);
                self.replace_value(old, new);
            }
        }
        Ok(())
    }

    /// Whether the region around `op` may have further blocks, which splitting its own adds.
    pub fn can_split_block(&self, op: Op) -> bool {
        // Only a region's one block may go without a terminator.
        let may_terminate =
            |last: Op| !last.is_registered(self) || last.has_trait(self, Trait::Terminator);
        let last = op.block(self).and_then(|block| block.last_op(self));
        last.is_some_and(may_terminate)
            && op
                .parent(self)
                .is_some_and(|parent| !parent.has_trait(self, Trait::SingleBlock))
    }

    /// Carries out the replacements.
    pub(super) fn finish(mut self, roots: &[Op]) {
        for cast in std::mem::take(&mut self.early_casts) {
            let input = self.current(cast.inputs(&self)[0]);
            let output = only_output(&self, cast);
            if input.ty(&self) == output.ty(&self) {
                self.replace_value(output, input);
                self.erase_op(*cast);
            }
        }
        for op in roots
            .iter()
            .flat_map(|root| root.walk(&self))
            .collect::<Vec<_>>()
        {
            for index in 0..op.operands(&self).len() {
                let old = op.operands(&self)[index];
                if self.current(old) != old {
                    let new = self.in_old_type(old);
                    self.set_operand(op, index, new);
                }
            }
            self.cast_passed_operands(op);
        }
    }

    /// A branch that was left as it is may go to a block whose arguments another has converted.
    fn cast_passed_operands(&mut self, op: Op) {
        for (index, group) in (0..).zip(op.info(self).successors) {
            let Some(passed) = group.passes else {
                continue;
            };
            let targets = op.successors_in(self, Successors(index));
            let arguments = targets.iter().flat_map(|target| target.arguments(self));
            let wanted = op
                .operand_range(self, passed)
                .zip(arguments.map(|argument| argument.ty(self)));
            let misfits =
                wanted.filter(|&(position, ty)| op.operands(self)[position].ty(self) != ty);
            for (position, ty) in Vec::from_iter(misfits) {
                let value = op.operands(self)[position];
                self.move_before(op);
                let cast = CastOp::create(self, &[value], &[ty]);
                let output = only_output(self, cast);
                self.set_operand(op, position, output);
            }
        }
    }

    /// What has replaced `old`, cast back to its type if that has changed.
    fn in_old_type(&mut self, old: Value) -> Value {
        let new = self.current(old);
        let ty = old.ty(self);
        if new.ty(self) == ty {
            return new;
        }
        match new.owner(self) {
            ValueOwner::Result(op, _) => self.move_after(op),
            ValueOwner::Argument(block, _) => self.move_to_start(block),
        }
        let cast = CastOp::create(self, &[new], &[ty]);
        let output = only_output(self, cast);
        // Other users of `old` find the cast from now on.
        self.replacements[old.index()].set(Some(output));
        output
    }
}

fn only_output(ir: &Module, cast: CastOp) -> Value {
    cast.outputs(ir)
        .next()
        .expect("the cast was made with one output")
}

impl<'m, State> Deref for Rewriter<'m, State> {
    type Target = Builder<'m>;

    fn deref(&self) -> &Builder<'m> {
        &self.builder
    }
}

impl<State> DerefMut for Rewriter<'_, State> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

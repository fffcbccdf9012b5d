//! Random ops, and random changes to an op.

use super::samples::Sampler;
use crate::definition::{Arity, Constraint, OpInfo, Operands, Slot, ValueInfo};
use crate::dialects::builtin::UnrealizedConversionCastOp;
use crate::{Block, Builder, Dictionary, Location, Module, Op, Type, Value};

/// Makes or changes one op. The outcome need not be valid.
pub(super) struct Maker<'m, 'c> {
    sampler: &'m mut Sampler<'c>,
    ir: &'m mut Module,
    /// The types so far, which later fields mostly reuse, since many ops need types to be equal.
    types: Vec<Type>,
    /// The op before which new operands are defined, if not at the end of the module.
    user: Option<Op>,
}

impl<'m, 'c> Maker<'m, 'c> {
    pub fn new(sampler: &'m mut Sampler<'c>, ir: &'m mut Module) -> Self {
        Self {
            sampler,
            ir,
            types: Vec::new(),
            user: None,
        }
    }

    /// Draws one attribute or operand group of `op` afresh, or else its discardable attributes.
    pub fn vary(mut self, op: Op) -> Option<()> {
        let info = op.info(self.ir);
        let values = op
            .operands(self.ir)
            .iter()
            .copied()
            .chain(op.results(self.ir));
        self.types = values.map(|value| value.ty(self.ir)).collect();
        self.user = Some(op);
        let index = self
            .sampler
            .random
            .usize(..=info.attributes.len() + info.operands.len());
        let Some(index) = index.checked_sub(info.attributes.len()) else {
            let sizes = Arity::Nested(index as u8);
            let is_free = info.operands.iter().all(|group| group.arity != sizes);
            let drawn = self.sampler.slots(&info.attributes[index..=index], 2, 0)?;
            return is_free.then(|| op.set(self.ir, Slot::new(index as u8), drawn[0]));
        };
        let Some(group) = info.operands.get(index) else {
            return self.annotate(op);
        };
        let lists = self.operand_lists(group)?;
        let slot = Operands(index as u8);
        match group.arity {
            Arity::Nested(_) => op.set_operand_lists_in(self.ir, slot, &slices(&lists)),
            _ => op.set_operands_in(self.ir, slot, &lists[0]),
        }
        Some(())
    }

    /// Puts an op into the module, which is empty.
    pub fn op(mut self, info: &'static OpInfo) -> Option<Op> {
        let body = self.ir.body();
        let rarity = 1 << self.sampler.random.u32(..5);
        let slots = self.sampler.slots(info.attributes, rarity, 0)?;
        self.types
            .extend(slots.iter().flatten().filter_map(|value| value.ty(self.ir)));
        let operands = info.operands.iter().map(|group| self.operand_lists(group));
        let operands: Vec<_> = operands.collect::<Option<_>>()?;
        let results = info.results.iter().map(|group| self.types_for(group));
        let results = results.collect::<Option<Vec<_>>>()?.concat();
        let mut successors = Vec::new();
        for group in info.successors {
            let passed = match group.passes {
                Some(Operands(index)) => operands[usize::from(index)].clone(),
                None => vec![Vec::new(); self.count(group.arity)],
            };
            successors.extend(passed.iter().map(|values| self.successor(values)));
        }
        let regions = info
            .regions
            .iter()
            .map(|group| self.count(group.arity))
            .sum();

        let flat: Vec<_> = operands.iter().map(|lists| lists.concat()).collect();
        let op = Builder::at_end(self.ir, body).insert(
            info,
            &slices(&flat),
            &results,
            &successors,
            regions,
        );
        for (index, value) in slots.into_iter().enumerate() {
            op.set(self.ir, Slot::new(index as u8), value);
        }
        for (index, (group, lists)) in info.operands.iter().zip(&operands).enumerate() {
            if let Arity::Nested(_) = group.arity {
                op.set_operand_lists_in(self.ir, Operands(index as u8), &slices(lists));
            }
        }
        self.surround(op)?;
        Some(op)
    }

    /// Adds what a greedy parser could trip over: a dictionary, region bodies and a next op.
    fn surround(&mut self, op: Op) -> Option<()> {
        if self.sampler.random.bool() {
            self.annotate(op)?;
        }
        for region in op.regions(self.ir).to_vec() {
            if self.sampler.random.bool() {
                let block = self.ir.create_block();
                self.ir.append_block(region, block);
                self.define(block, Type::I1);
            }
        }
        if !op.has_trait(self.ir, crate::Trait::Terminator) {
            self.define(self.ir.body(), Type::I1);
        }
        Some(())
    }

    fn annotate(&mut self, op: Op) -> Option<()> {
        let entry = (
            self.ir.name("note"),
            self.sampler.value(&Constraint::Any, 0)?,
        );
        let attributes = Dictionary::new(self.ir, vec![entry]);
        self.ir.set_discardable_attributes(op, attributes);
        Some(())
    }

    fn count(&mut self, arity: Arity) -> usize {
        self.sampler.random.usize(match arity {
            Arity::Single => 1..2,
            Arity::Optional => 0..2,
            Arity::Variadic | Arity::Nested(_) => 0..3,
        })
    }

    fn types_for(&mut self, group: &ValueInfo) -> Option<Vec<Type>> {
        (0..self.count(group.arity))
            .map(|_| self.ty(group.constraint))
            .collect()
    }

    fn ty(&mut self, constraint: &Constraint) -> Option<Type> {
        let fits = |ty: &&Type| constraint.accepts(self.ir, ty.attribute());
        let ty = match self.types.iter().rfind(fits) {
            Some(&known) if self.sampler.random.usize(..4) > 0 => known,
            _ => self.sampler.value(constraint, 0)?.cast(self.ir)?,
        };
        self.types.push(ty);
        Some(ty)
    }

    /// The lists of a nested group, or the one list of any other.
    fn operand_lists(&mut self, group: &ValueInfo) -> Option<Vec<Vec<Value>>> {
        let lists = match group.arity {
            Arity::Nested(_) => self.count(group.arity),
            _ => 1,
        };
        let list = |_| {
            let types = self.types_for(group)?.into_iter();
            Some(types.map(|ty| self.define(self.ir.body(), ty)).collect())
        };
        (0..lists).map(list).collect()
    }

    /// Makes a value, just before [`Self::user`] or else at the end of `block`.
    fn define(&mut self, block: Block, ty: Type) -> Value {
        let mut builder = match self.user {
            Some(user) => Builder::before(self.ir, user),
            None => Builder::at_end(self.ir, block),
        };
        let op = UnrealizedConversionCastOp::create(&mut builder, &[], &[ty]);
        op.results(self.ir).next().expect("the op has one result")
    }

    /// A new block that can be passed `values`.
    fn successor(&mut self, values: &[Value]) -> Block {
        let block = self.ir.create_block();
        let region = self.ir.root().regions(self.ir)[0];
        self.ir.append_block(region, block);
        for value in values {
            self.ir
                .append_argument(block, value.ty(self.ir), Location::UNKNOWN);
        }
        block
    }
}

fn slices(lists: &[Vec<Value>]) -> Vec<&[Value]> {
    lists.iter().map(Vec::as_slice).collect()
}

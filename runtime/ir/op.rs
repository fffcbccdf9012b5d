//! Reading any op, without knowing its spec.

use std::borrow::Cow;

use super::module::{Extras, OpData};
use super::{Block, Module, Origin, Region, Value};
use crate::definition::{OpInfo, Trait, UNREGISTERED};
use crate::handle::handle;
use crate::{Attribute, AttributeValue, Dictionary, Location, Name, OpView};

handle! {
    /// An op of any dialect. [`Op::cast`] gives the typed handle that its spec generates.
    Op
}

/// The results of an op, or some of them.
#[derive(Clone, Debug)]
pub struct ResultRange(pub(super) std::ops::Range<usize>);

impl Iterator for ResultRange {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        self.0.next().map(Value::new)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Value> {
        self.0.nth(skipped).map(Value::new)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for ResultRange {}

impl Op {
    #[inline]
    pub(super) fn data(self, ir: &Module) -> &OpData {
        &ir.ops[self.index()]
    }

    #[inline]
    pub(super) fn extras(self, ir: &Module) -> &Extras {
        &ir.extras[self.data(ir).extras as usize]
    }

    /// Views the op as a particular op, as a member of a family, or as a dialect's enum.
    #[inline]
    pub fn cast<T: OpView>(self, ir: &Module) -> Option<T> {
        T::from_op(ir, self)
    }

    /// Whether [`Self::cast`] would succeed.
    #[inline]
    pub fn is<T: OpView>(self, ir: &Module) -> bool {
        self.cast::<T>(ir).is_some()
    }

    /// What the spec says about the op. For an unregistered op it says nothing.
    #[inline]
    pub fn info(self, ir: &Module) -> &'static OpInfo {
        self.data(ir).info
    }

    /// Whether a spec declares the op.
    #[inline]
    pub fn is_registered(self, ir: &Module) -> bool {
        !std::ptr::eq(self.info(ir), &UNREGISTERED)
    }

    /// Whether the op is known to have a trait.
    #[inline]
    pub fn has_trait(self, ir: &Module, wanted: Trait) -> bool {
        self.info(ir).has(wanted)
    }

    /// The full name, such as `llvm.add`.
    pub fn name(self, ir: &Module) -> Cow<'_, str> {
        match self.slots(ir) {
            [Some(name), _] if !self.is_registered(ir) => Name(*name).text(ir),
            _ => self.info(ir).name.into(),
        }
    }

    #[inline]
    pub(crate) fn origin(self, ir: &Module) -> Origin {
        self.data(ir).origin
    }

    /// The op's `loc(...)`, or else its line and column in the source.
    pub fn location(self, ir: &Module) -> Location {
        self.origin(ir).resolve(ir)
    }

    /// The op's `loc(...)`, if it has one. This is cheaper than [`Self::location`].
    #[inline]
    pub fn explicit_location(self, ir: &Module) -> Option<Location> {
        self.origin(ir).location
    }

    /// The block that holds the op.
    #[inline]
    pub fn block(self, ir: &Module) -> Option<Block> {
        self.data(ir).parent
    }

    /// The op whose region holds this one.
    #[inline]
    pub fn parent(self, ir: &Module) -> Option<Op> {
        self.block(ir)?.parent_op(ir)
    }

    /// The ops around this one, innermost first.
    pub fn ancestors(self, ir: &Module) -> impl Iterator<Item = Op> {
        std::iter::successors(self.parent(ir), |op| op.parent(ir))
    }

    /// The next op in the block.
    #[inline]
    pub fn next(self, ir: &Module) -> Option<Op> {
        self.data(ir).next
    }

    /// The previous op in the block.
    pub fn previous(self, ir: &Module) -> Option<Op> {
        self.data(ir).previous
    }

    /// All operands.
    #[inline]
    pub fn operands(self, ir: &Module) -> &[Value] {
        ir.operands.get(self.data(ir).operands)
    }

    /// Where an operand was written in the source.
    pub(crate) fn operand_offset(self, ir: &Module, index: usize) -> Option<usize> {
        let position = self.data(ir).operands.range().nth(index)?;
        ir.operand_offsets
            .get(position)
            .map(|&offset| offset as usize)
    }

    /// All results.
    #[inline]
    pub fn results(self, ir: &Module) -> ResultRange {
        ResultRange(self.data(ir).results.range())
    }

    /// All successors.
    #[inline]
    pub fn successors(self, ir: &Module) -> &[Block] {
        ir.successor_lists.get(self.extras(ir).successors)
    }

    /// All regions.
    #[inline]
    pub fn regions(self, ir: &Module) -> &[Region] {
        ir.region_lists.get(self.extras(ir).regions)
    }

    /// The declared attributes, in the order of [`OpInfo::attributes`]. An empty slot stands for
    /// the default, if there is one.
    #[inline]
    pub fn slots(self, ir: &Module) -> &[Option<Attribute>] {
        let data = self.data(ir);
        &ir.slots.0[data.slots as usize..][..data.info.attributes.len()]
    }

    /// The attributes that the spec does not declare.
    #[inline]
    pub fn discardable_attributes(self, ir: &Module) -> Dictionary {
        self.data(ir).discardable
    }

    /// Finds an attribute by name, declared or not. Typed accessors are faster.
    pub fn attribute(self, ir: &Module, name: &str) -> Option<Attribute> {
        let info = self.info(ir);
        match info
            .slot_of(name.as_bytes())
            .filter(|_| self.is_registered(ir))
        {
            Some(slot) => info.attributes[slot].value(ir, self.slots(ir)[slot]),
            None => self.discardable_attributes(ir).get(ir, name),
        }
    }

    /// The name of the symbol that the op defines.
    pub fn symbol_name(self, ir: &Module) -> Option<Name> {
        Name::from_attribute(ir, self.attribute(ir, "sym_name")?)
    }

    /// This op and all that are nested in it, each before its regions' ops, in textual order.
    pub fn walk(self, ir: &Module) -> impl Iterator<Item = Op> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let op = pending.pop()?;
            pending.extend(op.next(ir).filter(|_| op != self));
            let first_nested = pending.len();
            let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
            pending.extend(blocks.filter_map(|block| block.first_op(ir)));
            pending[first_nested..].reverse();
            Some(op)
        })
    }
}

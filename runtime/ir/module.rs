//! The arenas, and the creation of what lives in them.

use std::sync::Arc;

use smallvec::SmallVec;

use super::pool::{List, Pool};
use super::{Block, Op, Region, Value};
use crate::definition::OpInfo;
use crate::dialects::builtin::{MODULE_OP_INFO, ModuleOp};
use crate::{Attribute, Context, Dictionary, Location, Name, Source, Type};

/// Where an op or a block argument came from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    /// The location that was written in `loc(...)` or given to a builder.
    pub location: Option<Location>,
    /// The byte offset in [`Module::source`] plus one, or zero. Line and column are worked out
    /// only when someone asks.
    offset: u32,
}

impl Origin {
    pub fn new(location: Option<Location>, offset: Option<usize>) -> Self {
        Self {
            location,
            offset: offset.map_or(0, |offset| offset as u32 + 1),
        }
    }

    pub fn offset(self) -> Option<usize> {
        (self.offset as usize).checked_sub(1)
    }

    pub fn resolve(self, ir: &Module) -> Location {
        match (self.location, self.offset(), &ir.source) {
            (Some(location), ..) => location,
            (None, Some(offset), Some(source)) => {
                let (line, column) = source.line_and_column(offset);
                Location::file(ir, ir.name(source.name()), line as u32, column as u32)
            }
            _ => Location::UNKNOWN,
        }
    }
}

pub(super) struct OpData {
    pub info: &'static OpInfo,
    pub origin: Origin,
    pub parent: Option<Block>,
    pub previous: Option<Op>,
    pub next: Option<Op>,
    pub operands: List,
    /// Consecutive entries of [`Module::values`].
    pub results: List,
    /// Where the attribute slots start in [`Module::slots`]. The info has their number.
    pub slots: u32,
    pub discardable: Dictionary,
    /// An index into [`Module::extras`]. Entry zero is empty, and most ops share it.
    pub extras: u32,
}

const _: () = assert!(size_of::<OpData>() <= 56, "growing every op is a decision");

/// The parts of an op that most ops lack.
#[derive(Clone, Copy, Default)]
pub(super) struct Extras {
    pub successors: List,
    pub regions: List,
    /// Where each operand group ends, if several can vary in size.
    pub segment_ends: List,
}

#[derive(Default)]
pub(super) struct BlockData {
    pub parent: Option<Region>,
    pub previous: Option<Block>,
    pub next: Option<Block>,
    pub first: Option<Op>,
    pub last: Option<Op>,
    pub arguments: List,
}

#[derive(Default)]
pub(super) struct RegionData {
    pub parent: Option<Op>,
    pub first: Option<Block>,
    pub last: Option<Block>,
}

pub(super) struct ValueData {
    pub ty: Type,
    pub definition: Definition,
}

#[derive(Clone, Copy)]
pub(super) enum Definition {
    Result(Op),
    /// An index into [`Module::arguments`].
    Argument(u32),
    /// A stand-in that the parser uses until it meets the definition. No finished op uses one.
    Forward,
}

pub(super) struct ArgumentData {
    pub block: Block,
    pub position: u32,
    pub origin: Origin,
}

/// The bytes behind a `dense_resource` attribute.
#[derive(Clone, Debug)]
pub struct Resource {
    /// The alignment that the bytes ask for.
    pub alignment: u32,
    /// The elements, packed as in [`DenseElements`](crate::DenseElements).
    pub bytes: Vec<u8>,
}

/// The parts of an op that is about to be created. They agree with `info`.
pub(crate) struct NewOp<'a> {
    pub info: &'static OpInfo,
    pub origin: Origin,
    pub operands: &'a [Value],
    /// Where each operand was written; empty if the op was not parsed.
    pub operand_offsets: &'a [u32],
    /// Where each operand group ends.
    pub segment_ends: &'a [u32],
    pub result_types: &'a [Type],
    pub slots: &'a [Option<Attribute>],
    pub discardable: Dictionary,
    pub successors: &'a [Block],
    pub regions: &'a [Region],
}

/// A top-level `builtin.module` and everything in it. It dereferences to its [`Context`].
pub struct Module {
    context: Arc<Context>,
    pub(crate) source: Option<Arc<Source>>,
    pub(crate) root: Option<Op>,
    pub(crate) resources: foldhash::HashMap<Name, Resource>,
    /// What other tools left under `external_resources`, kept only to be printed again.
    pub(crate) external_resources: Vec<(Name, Vec<(Name, Attribute)>)>,
    pub(super) ops: Vec<OpData>,
    pub(super) extras: Vec<Extras>,
    pub(super) blocks: Vec<BlockData>,
    pub(super) regions: Vec<RegionData>,
    pub(super) values: Vec<ValueData>,
    pub(super) arguments: Vec<ArgumentData>,
    pub(super) operands: Pool<Value>,
    /// Where each of the first entries of `operands` was written in the source.
    pub(super) operand_offsets: Vec<u32>,
    pub(super) slots: Pool<Option<Attribute>>,
    pub(super) segment_ends: Pool<u32>,
    pub(super) argument_lists: Pool<Value>,
    pub(super) successor_lists: Pool<Block>,
    pub(super) region_lists: Pool<Region>,
    /// For each value, the ops that have used it. Reading, printing and translating never need
    /// this, so it is built by the first rewrite that does.
    pub(super) users: Option<Vec<SmallVec<[Op; 4]>>>,
}

impl Module {
    /// Makes a module with an empty body.
    pub fn new(context: Arc<Context>) -> Self {
        let mut module = Self::without_root(context);
        let body = module.create_block();
        module.wrap_in_root(body, Origin::default());
        module
    }

    pub(crate) fn without_root(context: Arc<Context>) -> Self {
        Self {
            context,
            source: None,
            root: None,
            resources: Default::default(),
            external_resources: Vec::new(),
            ops: Vec::new(),
            extras: vec![Extras::default()],
            blocks: Vec::new(),
            regions: Vec::new(),
            values: Vec::new(),
            arguments: Vec::new(),
            operands: Pool::default(),
            operand_offsets: Vec::new(),
            slots: Pool::default(),
            segment_ends: Pool::default(),
            argument_lists: Pool::default(),
            successor_lists: Pool::default(),
            region_lists: Pool::default(),
            users: None,
        }
    }

    /// Makes room for what `bytes` of text usually hold, so that the arenas are not copied as
    /// they grow. Room that stays unused is never touched, and so takes no memory.
    #[doc(hidden)]
    pub fn reserve_for_text(&mut self, bytes: usize) {
        let ops = (bytes / 40).min(1 << 22);
        self.ops.reserve(ops);
        self.values.reserve(ops);
        self.operands.0.reserve(2 * ops);
        self.operand_offsets.reserve(2 * ops);
        self.slots.0.reserve(8 * ops);
        self.blocks.reserve(ops / 4);
        self.extras.reserve(ops / 3);
        self.successor_lists.0.reserve(ops / 3);
        self.segment_ends.0.reserve(ops / 2);
    }

    pub(crate) fn wrap_in_root(&mut self, body: Block, origin: Origin) {
        let root = self.create_detached(&MODULE_OP_INFO, origin, &[], &[], &[], 1);
        self.append_block(root.regions(self)[0], body);
        self.root = Some(root);
    }

    /// The context that holds the module's types and attributes.
    pub fn shared_context(&self) -> &Arc<Context> {
        &self.context
    }

    /// The text that the module was read from.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_deref()
    }

    /// The top-level op.
    pub fn root(&self) -> ModuleOp {
        self.root
            .and_then(|root| root.cast(self))
            .expect("a finished module has a root")
    }

    /// The block of the top-level op.
    pub fn body(&self) -> Block {
        self.root()
            .body(self)
            .entry(self)
            .expect("a module has one block")
    }

    /// The bytes behind `dense_resource<key>`.
    pub fn resource(&self, key: Name) -> Option<&Resource> {
        self.resources.get(&key)
    }

    /// One more than the largest [`Op::index`]: the size of a side table.
    pub fn op_capacity(&self) -> usize {
        self.ops.len()
    }

    /// One more than the largest [`Block::index`].
    pub fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    /// One more than the largest [`Region::index`].
    pub fn region_capacity(&self) -> usize {
        self.regions.len()
    }

    /// One more than the largest [`Value::index`].
    pub fn value_capacity(&self) -> usize {
        self.values.len()
    }

    /// Makes a block that is in no region yet.
    pub fn create_block(&mut self) -> Block {
        self.blocks.push(BlockData::default());
        Block::new(self.blocks.len() - 1)
    }

    pub(crate) fn create_region(&mut self) -> Region {
        self.regions.push(RegionData::default());
        Region::new(self.regions.len() - 1)
    }

    /// Adds an argument to the end of a block's list.
    pub fn append_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        self.append_argument_from(block, ty, Origin::new(Some(location), None))
    }

    pub(crate) fn append_argument_from(&mut self, block: Block, ty: Type, origin: Origin) -> Value {
        let value = self.create_value(ty, Definition::Argument(self.arguments.len() as u32));
        let list = &mut self.blocks[block.index()].arguments;
        self.arguments.push(ArgumentData {
            block,
            position: list.len,
            origin,
        });
        self.argument_lists.push(list, value);
        value
    }

    pub(crate) fn create_forward_reference(&mut self, ty: Type) -> Value {
        self.create_value(ty, Definition::Forward)
    }

    fn create_value(&mut self, ty: Type, definition: Definition) -> Value {
        self.values.push(ValueData { ty, definition });
        Value::new(self.values.len() - 1)
    }

    /// Makes an op that is in no block yet, with empty attribute slots and empty regions.
    pub(crate) fn create_detached(
        &mut self,
        info: &'static OpInfo,
        origin: Origin,
        operand_groups: &[&[Value]],
        result_types: &[Type],
        successors: &[Block],
        region_count: usize,
    ) -> Op {
        let mut operands = SmallVec::<[Value; 8]>::new();
        let mut segment_ends = SmallVec::<[u32; 8]>::new();
        for group in operand_groups {
            operands.extend_from_slice(group);
            segment_ends.push(operands.len() as u32);
        }
        let regions: SmallVec<[Region; 2]> =
            (0..region_count).map(|_| self.create_region()).collect();
        let slots = SmallVec::<[_; 16]>::from_elem(None, info.attributes.len());
        self.create_op(&NewOp {
            info,
            origin,
            operands: &operands,
            operand_offsets: &[],
            segment_ends: &segment_ends,
            result_types,
            slots: &slots,
            discardable: Dictionary::EMPTY,
            successors,
            regions: &regions,
        })
    }

    #[inline]
    pub(crate) fn create_op(&mut self, new: &NewOp) -> Op {
        let op = Op::new(self.ops.len());
        let results = List {
            start: self.values.len() as u32,
            len: new.result_types.len() as u32,
        };
        for &ty in new.result_types {
            self.create_value(ty, Definition::Result(op));
        }
        let segment_ends = if new.info.has_operand_segments() {
            new.segment_ends
        } else {
            &[]
        };
        let mut extras = 0;
        if !(new.successors.is_empty() && new.regions.is_empty() && segment_ends.is_empty()) {
            extras = self.extras.len() as u32;
            self.extras.push(Extras {
                successors: self.successor_lists.add(new.successors.iter().copied()),
                regions: self.region_lists.add(new.regions.iter().copied()),
                segment_ends: self.segment_ends.add(segment_ends.iter().copied()),
            });
            for region in new.regions {
                self.regions[region.index()].parent = Some(op);
            }
        }
        self.operand_offsets.extend_from_slice(new.operand_offsets);
        self.ops.push(OpData {
            info: new.info,
            origin: new.origin,
            parent: None,
            previous: None,
            next: None,
            operands: self.operands.add(new.operands.iter().copied()),
            results,
            slots: self.slots.add(new.slots.iter().copied()).start,
            discardable: new.discardable,
            extras,
        });
        self.record_uses(op, new.operands);
        op
    }
}

impl std::ops::Deref for Module {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.context
    }
}

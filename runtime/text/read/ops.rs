//! Ops: their results, their names, and turning what a format has read into an op.

use super::locations::Located;
use super::regions::EntryArgument;
use super::scope::Use;
use super::{Parser, shown, suggestion};
use crate::definition::{Arity, Group, OpInfo, Slot, UNREGISTERED, ValueInfo};
use crate::ir::{NewOp, Origin};
use crate::{
    Block, DenseI32Array, Dictionary, Error, Op, Region, Result, ResultRange, Type, Value,
};

/// What has been read of one operand or result group.
#[derive(Default)]
pub(super) struct GroupState<'a> {
    pub uses: Vec<Use<'a>>,
    pub types: Vec<Type>,
    /// Where each finished list of a nested group ends among `uses`.
    pub list_ends: Vec<usize>,
}

/// What has been read of the op at hand. Its buffers are reused from op to op.
pub(super) struct OpState<'a> {
    pub info: &'static OpInfo,
    /// Where the op's name is.
    pub start: usize,
    /// The operand groups, then the result groups, then spare ones.
    pub groups: Vec<GroupState<'a>>,
    /// Each with the position of its group.
    pub successors: Vec<(usize, (&'a [u8], usize))>,
    pub regions: Vec<(usize, Region)>,
    pub discardable: Dictionary,
    /// The arguments that a signature has named for the next region.
    pub entry_arguments: Vec<EntryArgument<'a>>,
    pub has_read_region: bool,
    pub flat: FlatParts,
}

/// The op's parts in the order in which it stores them.
#[derive(Default)]
pub(super) struct FlatParts {
    pub operands: Vec<Value>,
    pub operand_offsets: Vec<u32>,
    pub segment_ends: Vec<u32>,
    pub result_types: Vec<Type>,
    successors: Vec<Block>,
    regions: Vec<Region>,
}

impl Default for OpState<'_> {
    fn default() -> Self {
        Self {
            info: &UNREGISTERED,
            start: 0,
            groups: Vec::new(),
            successors: Vec::new(),
            regions: Vec::new(),
            discardable: Dictionary::EMPTY,
            entry_arguments: Vec::new(),
            has_read_region: false,
            flat: FlatParts::default(),
        }
    }
}

impl<'a> OpState<'a> {
    #[inline]
    fn reset(&mut self, info: &'static OpInfo) {
        let count = info.operands.len() + info.results.len();
        if self.groups.len() < count {
            self.groups.resize_with(count, GroupState::default);
        }
        for group in &mut self.groups[..count] {
            group.uses.clear();
            group.types.clear();
            group.list_ends.clear();
        }
        self.successors.clear();
        self.regions.clear();
        self.flat.operands.clear();
        self.flat.operand_offsets.clear();
        self.flat.segment_ends.clear();
        self.flat.result_types.clear();
        self.flat.successors.clear();
        self.flat.regions.clear();
        self.entry_arguments.clear();
        self.info = info;
        self.discardable = Dictionary::EMPTY;
        self.has_read_region = false;
    }

    #[inline]
    fn position(&self, group: Group) -> usize {
        match group {
            Group::Operands(group) => group.index(),
            Group::Results(group) => self.info.operands.len() + group.index(),
        }
    }

    #[inline]
    pub fn group(&self, group: Group) -> &GroupState<'a> {
        &self.groups[self.position(group)]
    }

    #[inline]
    pub fn group_mut(&mut self, group: Group) -> &mut GroupState<'a> {
        let position = self.position(group);
        &mut self.groups[position]
    }
}

/// Checks that a group holds as many members as its spec allows.
#[inline]
pub(super) fn check_arity(op: &OpInfo, group: &ValueInfo, noun: &str, count: usize) -> Result<()> {
    let wanted = match (group.arity, count) {
        (Arity::Single, 0 | 2..) => "one",
        (Arity::Optional, 2..) => "at most one",
        _ => return Ok(()),
    };
    Err(Error::new(format!(
        "expects {wanted} {noun} for '{}', but has {count}",
        group.name
    ))
    .about(op.name))
}

impl<'a> Parser<'a> {
    /// Reads an op onto the end of `block`.
    pub(super) fn operation(&mut self, block: Block) -> Result<()> {
        let start = self.mark();
        let offset = self.position;
        if self.peek() == b'%' {
            let name = self.value_name()?;
            // One name for one result is by far the commonest, and needs no list.
            if self.eat("=") {
                let result = self.named_operation(block, 1, offset)?.next();
                return self.define(name, offset, result.expect("the counts agree"), 1);
            }
            self.rewind(start);
            return self.operation_with_names(block);
        }
        self.named_operation(block, 0, offset).map(drop)
    }

    fn operation_with_names(&mut self, block: Block) -> Result<()> {
        let mut names = Vec::new();
        self.separated(|parser| {
            let offset = parser.position;
            let name = parser.value_name()?;
            let count = if parser.eat(":") {
                parser.integer()?
            } else {
                1
            };
            names.push((name, offset, count));
            if count == 0 {
                Err(Error::new("a name must stand for at least one result").at(offset))
            } else {
                Ok(())
            }
        })?;
        self.expect("=")?;
        let named = names.iter().map(|&(.., count)| u64::from(count)).sum();
        let mut results = self.named_operation(block, named, names[0].1)?;
        for (name, offset, count) in names {
            let first = results.clone().next().expect("the counts agree");
            results.nth(count as usize - 1);
            self.define(name, offset, first, count)?;
        }
        Ok(())
    }

    /// Reads what follows the names, which start at `offset` and stand for `named` results.
    fn named_operation(&mut self, block: Block, named: u64, offset: usize) -> Result<ResultRange> {
        let start = self.position;
        let op = if self.peek() == b'"' {
            self.generic_operation()
        } else {
            self.custom_operation()
        }
        .map_err(|error| error.at(start))?;
        self.ir.append_op(block, op);
        let results = op.results(&self.ir);
        if named != 0 && named != results.len() as u64 {
            return Err(Error::new(format!(
                "the op has {} result(s), but {named} are named",
                results.len()
            ))
            .at(offset));
        }
        Ok(results)
    }

    /// Runs `read` for an op of kind `info` whose name is at `start`, and then creates the op.
    #[inline]
    pub(super) fn build(
        &mut self,
        info: &'static OpInfo,
        start: usize,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Op> {
        self.op.reset(info);
        self.op.start = start;
        self.in_frame(info.name, info.attributes, |parser| {
            read(parser)?;
            let location = parser.trailing_location()?;
            for index in 0..parser.op.successors.len() {
                let block = parser.refer_to_block(parser.op.successors[index].1);
                parser.op.flat.successors.push(block);
            }
            let flat = &mut parser.op.flat;
            flat.regions
                .extend(parser.op.regions.iter().map(|&(_, region)| region));
            let op = parser.ir.create_op(&NewOp {
                info,
                origin: Origin::new(location.known(), Some(start)),
                operands: &flat.operands,
                operand_offsets: &flat.operand_offsets,
                segment_ends: &flat.segment_ends,
                result_types: &flat.result_types,
                slots: &parser.slots[parser.frame.start..],
                discardable: parser.op.discardable,
                successors: &flat.successors,
                regions: &flat.regions,
            });
            parser.defer_location(Located::Op(op), location);
            Ok(op)
        })
    }

    #[inline]
    fn custom_operation(&mut self) -> Result<Op> {
        let start = self.position;
        let name = self.peek_identifier();
        let info = match self.context.op_info(name) {
            Some(info) => info,
            None => self.op_in_default_dialect(name)?,
        };
        if info.parsers.is_empty() {
            return Err(self.error(format!(
                "'{0}' has no custom form: write \"{0}\"(...)",
                info.name
            )));
        }
        self.advance(name.len());
        self.build(info, start, |parser| {
            parser.first_that_reads(info.parsers, |parser| {
                // Reading a region defines names, which cannot be undone.
                let can_retry = !parser.op.has_read_region;
                parser.op.reset(info);
                can_retry
            })?;
            parser.flatten_groups()
        })
    }

    fn op_in_default_dialect(&self, name: &[u8]) -> Result<&'static OpInfo> {
        if name.is_empty() {
            return Err(self.unexpected("an op"));
        }
        let prefixed = [self.default_dialect.as_bytes(), b".", name].concat();
        self.context
            .op_info(&prefixed)
            .filter(|_| !name.contains(&b'.'))
            .ok_or_else(|| self.unknown_op(name).at(self.position))
    }

    pub(super) fn unknown_op(&self, name: &[u8]) -> Error {
        let dialect = self.context.dialect_of(name);
        let known = self
            .context
            .dialects()
            .iter()
            .flat_map(|dialect| dialect.ops)
            .map(|info| info.name);
        let hint = if dialect.is_none() && name.contains(&b'.') {
            ": its dialect is not registered, so it needs the generic form and \
             --allow-unregistered-dialect"
                .to_owned()
        } else {
            suggestion(name, known)
        };
        Error::new(format!("unknown op '{}'{hint}", shown(name)))
    }

    /// Checks what a format has read, resolves the operands, and lays the groups end to end.
    #[inline]
    fn flatten_groups(&mut self) -> Result<()> {
        let info = self.op.info;
        for (index, group) in info.operands.iter().enumerate() {
            if let Arity::Nested(sizes) = group.arity {
                let ends = &self.op.groups[index].list_ends;
                let starts = std::iter::once(&0).chain(ends);
                let sizes_array = DenseI32Array::new(
                    self.context,
                    ends.iter()
                        .zip(starts)
                        .map(|(end, start)| (end - start) as i32),
                );
                self.set(Slot::new(sizes), sizes_array);
            }
        }
        self.check_required_slots()?;
        for (index, group) in info.operands.iter().enumerate() {
            let count = self.op.groups[index].uses.len();
            let types = self.op.groups[index].types.len();
            if count != types {
                return Err(Error::new(format!(
                    "has {count} operand(s) for '{}', but {types} type(s)",
                    group.name
                ))
                .about(info.name));
            }
            check_arity(info, group, "operand", count)?;
            for member in 0..count {
                let state = &self.op.groups[index];
                self.push_operand(state.uses[member], state.types[member])?;
            }
            self.op
                .flat
                .segment_ends
                .push(self.op.flat.operands.len() as u32);
        }
        for (group, state) in info
            .results
            .iter()
            .zip(&self.op.groups[info.operands.len()..])
        {
            check_arity(info, group, "result", state.types.len())?;
            for &ty in &state.types {
                self.op.flat.result_types.push(ty);
            }
        }
        for (index, group) in info.regions.iter().enumerate() {
            if group.arity == Arity::Single
                && self.op.regions.iter().all(|&(owner, _)| owner != index)
            {
                self.op.regions.push((index, self.ir.create_region()));
            }
        }
        for (index, group) in info.successors.iter().enumerate() {
            let successors = self.op.successors.iter();
            let count = successors.filter(|&&(owner, _)| owner == index).count();
            check_arity(info, group, "successor", count)?;
        }
        self.op.regions.sort_by_key(|&(owner, _)| owner);
        self.op.successors.sort_by_key(|&(owner, _)| owner);
        Ok(())
    }

    #[inline]
    pub(super) fn push_operand(&mut self, used: Use<'a>, ty: Type) -> Result<()> {
        let value = self.resolve(used, ty)?;
        self.op.flat.operands.push(value);
        self.op.flat.operand_offsets.push(used.offset);
        Ok(())
    }
}

//! The names of values and blocks.

use foldhash::HashMap;

use super::{Parser, shown};
use crate::context::Spelling;
use crate::{Block, Error, Result, Type, Value};

/// Numbers below this are looked up in a table rather than hashed.
const MAX_TABLE_NUMBER: u32 = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ValueName<'a> {
    Number(u32),
    /// With its `%`.
    Text(&'a [u8]),
}

impl std::fmt::Display for ValueName<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => write!(formatter, "%{number}"),
            Self::Text(text) => formatter.write_str(&shown(text)),
        }
    }
}

/// `%name` or `%name#index`, before its type is known.
#[derive(Clone, Copy)]
pub(super) struct Use<'a> {
    name: ValueName<'a>,
    index: u32,
    pub offset: u32,
}

/// A name for `count` consecutive values.
#[derive(Clone, Copy)]
struct Definition {
    first: Value,
    count: u32,
    offset: u32,
}

struct BlockEntry {
    block: Block,
    /// Where it was first named.
    offset: usize,
    is_defined: bool,
}

struct RegionScope<'a> {
    /// How many names were defined before the region began.
    outer_names: usize,
    blocks: HashMap<Spelling<'a>, BlockEntry>,
}

#[derive(Default)]
pub(super) struct Scope<'a> {
    numbered: Vec<Option<Definition>>,
    named: HashMap<Spelling<'a>, Definition>,
    /// Every name in scope, so that leaving a region can forget its own.
    defined: Vec<ValueName<'a>>,
    regions: Vec<RegionScope<'a>>,
    /// The stand-in for each value that has been used but not defined, and its first use.
    awaited: HashMap<(ValueName<'a>, u32), (Value, u32)>,
    /// The value that each stand-in turned out to be.
    resolved: HashMap<Value, Value>,
}

impl<'a> Scope<'a> {
    pub fn region_depth(&self) -> usize {
        self.regions.len()
    }

    #[inline]
    fn find(&self, name: ValueName<'a>) -> Option<Definition> {
        match name {
            ValueName::Number(number) => *self.numbered.get(number as usize)?,
            ValueName::Text(text) => self.named.get(&Spelling(text)).copied(),
        }
    }

    /// Whether no value is in scope or awaited, and the innermost region has named no block.
    pub fn is_empty(&self) -> bool {
        self.defined.is_empty()
            && self.awaited.is_empty()
            && self
                .regions
                .last()
                .is_none_or(|region| region.blocks.is_empty())
    }

    /// Forgets everything, even in the middle of a region.
    pub fn clear(&mut self) {
        self.forget_names(0);
        self.regions.clear();
        self.awaited.clear();
        self.resolved.clear();
    }

    fn forget_names(&mut self, kept: usize) {
        for name in self.defined.drain(kept..) {
            match name {
                ValueName::Number(number) => self.numbered[number as usize] = None,
                ValueName::Text(text) => drop(self.named.remove(&Spelling(text))),
            }
        }
    }

    pub fn enter_region(&mut self) {
        self.regions.push(RegionScope {
            outer_names: self.defined.len(),
            blocks: HashMap::default(),
        });
    }

    pub fn leave_region(&mut self) -> Result<()> {
        let region = self.regions.pop().expect("a region was entered");
        self.forget_names(region.outer_names);
        match region
            .blocks
            .iter()
            .filter(|(_, entry)| !entry.is_defined)
            .min_by_key(|(_, entry)| entry.offset)
        {
            Some((name, entry)) => Err(Error::new(format!(
                "the block '{}' is not defined in this region",
                shown(name.0)
            ))
            .at(entry.offset)),
            None => Ok(()),
        }
    }
}

impl<'a> Parser<'a> {
    /// Reads `%name`.
    #[inline(always)]
    pub(super) fn value_name(&mut self) -> Result<ValueName<'a>> {
        if self.peek() != b'%' {
            return Err(self.expected("a value such as '%0'"));
        }
        let mut number = 0;
        let mut length = 1;
        while let (digit @ b'0'..=b'9', ..MAX_TABLE_NUMBER) = (self.byte_at(length), number) {
            number = number * 10 + u32::from(digit - b'0');
            length += 1;
        }
        // A leading zero makes another name.
        if number < MAX_TABLE_NUMBER && (length == 2 || matches!(self.byte_at(1), b'1'..=b'9')) {
            self.advance(length);
            return Ok(ValueName::Number(number));
        }
        Ok(ValueName::Text(self.take(self.peek_prefixed()?.len())))
    }

    #[inline(always)]
    pub(super) fn value_use(&mut self) -> Result<Use<'a>> {
        let offset = self.position as u32;
        let name = self.value_name()?;
        let index = if self.peek() == b'#' && self.byte_at(1).is_ascii_digit() && self.eat("#") {
            self.integer()?
        } else {
            0
        };
        Ok(Use {
            name,
            index,
            offset,
        })
    }

    /// Finds the value of a use, or makes a stand-in if it is not defined yet.
    #[inline]
    pub(super) fn resolve(&mut self, used: Use<'a>, ty: Type) -> Result<Value> {
        match self.scope.find(used.name) {
            Some(Definition { first, .. }) if used.index == 0 && first.ty(&self.ir) == ty => {
                Ok(first)
            }
            _ => self.resolve_other(used, ty),
        }
    }

    #[inline(never)]
    fn resolve_other(&mut self, used: Use<'a>, ty: Type) -> Result<Value> {
        let (value, first_offset) = match self.scope.find(used.name) {
            Some(definition) if used.index < definition.count => (
                Value::new(definition.first.index() + used.index as usize),
                definition.offset,
            ),
            Some(definition) => {
                let message = format!(
                    "'{}' names {} value(s), so there is no #{}",
                    used.name, definition.count, used.index
                );
                return Err(Error::new(message).at(used.offset as usize));
            }
            None => *self
                .scope
                .awaited
                .entry((used.name, used.index))
                .or_insert_with(|| (self.ir.create_forward_reference(ty), used.offset)),
        };
        if value.ty(&self.ir) != ty {
            let used_as = ty.display(self.context);
            let known = value.ty(&self.ir).display(self.context);
            let error = Error::new(format!(
                "'{}' is used as {used_as}, but has the type {known}",
                used.name
            ));
            return Err(error
                .at(used.offset as usize)
                .note(first_offset as usize, "it first appears here"));
        }
        Ok(value)
    }

    /// Names `count` values, starting with `first`.
    #[inline]
    pub(super) fn define(
        &mut self,
        name: ValueName<'a>,
        offset: usize,
        first: Value,
        count: u32,
    ) -> Result<()> {
        let definition = Definition {
            first,
            count,
            offset: offset as u32,
        };
        let earlier = match name {
            ValueName::Number(number) => {
                if self.scope.numbered.len() <= number as usize {
                    self.scope.numbered.resize(number as usize + 1, None);
                }
                self.scope.numbered[number as usize].replace(definition)
            }
            ValueName::Text(text) => self.scope.named.insert(Spelling(text), definition),
        };
        if let Some(earlier) = earlier {
            return Err(Error::new(format!("redefinition of '{name}'"))
                .at(offset)
                .note(earlier.offset as usize, "it is first defined here"));
        }
        self.scope.defined.push(name);
        if self.scope.awaited.is_empty() {
            Ok(())
        } else {
            self.settle_earlier_uses(name, definition)
        }
    }

    fn settle_earlier_uses(&mut self, name: ValueName<'a>, definition: Definition) -> Result<()> {
        for index in 0..definition.count {
            let Some((stand_in, use_offset)) = self.scope.awaited.remove(&(name, index)) else {
                continue;
            };
            let value = Value::new(definition.first.index() + index as usize);
            if stand_in.ty(&self.ir) != value.ty(&self.ir) {
                let defined = value.ty(&self.ir).display(self.context);
                let used = stand_in.ty(&self.ir).display(self.context);
                let error = Error::new(format!(
                    "'{name}' is defined as {defined}, but was used as {used}"
                ));
                return Err(error
                    .at(definition.offset as usize)
                    .note(use_offset as usize, "it is used here"));
            }
            self.scope.resolved.insert(stand_in, value);
        }
        Ok(())
    }

    /// Replaces every stand-in, at the end of the file.
    pub(super) fn resolve_forward_references(&mut self) -> Result<()> {
        if let Some(((name, _), (_, offset))) = self
            .scope
            .awaited
            .iter()
            .min_by_key(|(_, (_, offset))| offset)
        {
            return Err(
                Error::new(format!("the value '{name}' is not defined")).at(*offset as usize)
            );
        }
        if !self.scope.resolved.is_empty() {
            self.ir.resolve_forward_references(&self.scope.resolved);
        }
        Ok(())
    }

    /// Reads `^name`, and returns it with its offset.
    #[inline]
    pub(super) fn block_name(&mut self) -> Result<(&'a [u8], usize)> {
        if self.peek() != b'^' {
            return Err(self.expected("a block such as '^bb1'"));
        }
        let offset = self.position;
        Ok((self.take(self.peek_prefixed()?.len()), offset))
    }

    fn block_entry(&mut self, (name, offset): (&'a [u8], usize)) -> &mut BlockEntry {
        let blocks = &mut self
            .scope
            .regions
            .last_mut()
            .expect("the file is a region")
            .blocks;
        blocks.entry(Spelling(name)).or_insert_with(|| BlockEntry {
            block: self.ir.create_block(),
            offset,
            is_defined: false,
        })
    }

    pub(super) fn refer_to_block(&mut self, name: (&'a [u8], usize)) -> Block {
        self.block_entry(name).block
    }

    pub(super) fn define_block(&mut self, name: (&'a [u8], usize)) -> Result<Block> {
        let entry = self.block_entry(name);
        if std::mem::replace(&mut entry.is_defined, true) {
            return Err(
                Error::new(format!("redefinition of the block '{}'", shown(name.0))).at(name.1),
            );
        }
        Ok(entry.block)
    }
}

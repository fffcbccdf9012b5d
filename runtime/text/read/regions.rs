//! Regions, blocks, and the signatures that name a region's arguments.

use smallvec::SmallVec;

use super::Parser;
use super::locations::{Located, TrailingLocation};
use super::scope::ValueName;
use crate::definition::{Arity, OpInfo, Regions};
use crate::ir::Origin;
use crate::text::{AttributedTypes, Signature};
use crate::{ArrayOf, Block, Dictionary, Error, Region, Result, Trait, Type};

pub(super) struct EntryArgument<'a> {
    name: ValueName<'a>,
    offset: usize,
    ty: Type,
    location: TrailingLocation<'a>,
}

impl<'a> Parser<'a> {
    /// Reads `$name` for regions.
    pub fn regions(&mut self, group: Regions) -> Result<()> {
        let info = self.op.info;
        let is_single = info.regions[group.index()].arity == Arity::Single;
        let mut has_next = is_single || self.at("{");
        while has_next {
            let region = self.custom_region(group)?;
            // An empty block that needs no terminator prints as `{}`.
            if region.is_empty(&self.ir)
                && info.has(Trait::SingleBlock)
                && info.has(Trait::NoTerminator)
            {
                let block = self.ir.create_block();
                self.ir.append_block(region, block);
            }
            has_next = !is_single && self.eat_comma_before(|parser| parser.at("{"));
        }
        Ok(())
    }

    /// Only the custom form changes the default dialect. A generic op's regions inherit it.
    fn custom_region(&mut self, group: Regions) -> Result<Region> {
        let outer_dialect =
            std::mem::replace(&mut self.default_dialect, self.op.info.default_dialect);
        let region = self.region(group.index());
        self.default_dialect = outer_dialect;
        region
    }

    /// Reads one region onto the end of a group. If it has no terminator, it gets `terminator`,
    /// which must be an op that needs no fields.
    pub fn region_ending_in(&mut self, group: Regions, terminator: &'static OpInfo) -> Result<()> {
        let region = self.custom_region(group)?;
        let block = region.blocks(&self.ir).last().unwrap_or_else(|| {
            let block = self.ir.create_block();
            self.ir.append_block(region, block);
            block
        });
        if !block
            .last_op(&self.ir)
            .is_some_and(|last| last.has_trait(&self.ir, Trait::Terminator))
        {
            let no_operands = vec![&[][..]; terminator.operands.len()];
            let op = self.ir.create_detached(
                terminator,
                Origin::new(None, Some(self.op.start)),
                &no_operands,
                &[],
                &[],
                0,
            );
            self.ir.append_op(block, op);
        }
        Ok(())
    }

    /// Reads `%name`, as an argument of the op's next region. [`Self::type_entry_arguments`] must
    /// follow.
    pub fn entry_argument(&mut self) -> Result<()> {
        let offset = self.position;
        let name = self.value_name()?;
        self.op.entry_arguments.push(EntryArgument {
            name,
            offset,
            ty: Type::NONE,
            location: TrailingLocation::Known(None),
        });
        Ok(())
    }

    /// Gives the arguments that [`Self::entry_argument`] has read their types.
    pub fn type_entry_arguments(&mut self, types: &[Type]) -> Result<()> {
        if types.len() != self.op.entry_arguments.len() {
            crate::bail!(
                "the region has {} argument(s), but there are types for {}",
                self.op.entry_arguments.len(),
                types.len()
            );
        }
        self.type_latest_entry_arguments(types);
        Ok(())
    }

    /// Gives types to as many of the arguments that were read last, for an op with several lists.
    pub fn type_latest_entry_arguments(&mut self, types: &[Type]) {
        let latest = self.op.entry_arguments.iter_mut().rev();
        latest
            .zip(types.iter().rev())
            .for_each(|(argument, &ty)| argument.ty = ty);
    }

    pub(super) fn region(&mut self, group: usize) -> Result<Region> {
        let region = self.ir.create_region();
        self.expect("{")?;
        let arguments = std::mem::take(&mut self.op.entry_arguments);
        self.op.has_read_region = true;
        self.op.regions.push((group, region));
        let outer_op = std::mem::take(&mut self.op);

        self.scope.enter_region();
        let outcome = self.nested(|parser| parser.blocks(region, arguments));
        self.op = outer_op;
        outcome?;
        self.scope.leave_region()?;
        Ok(region)
    }

    fn blocks(&mut self, region: Region, entry_arguments: Vec<EntryArgument<'a>>) -> Result<()> {
        if self.at("^") && !entry_arguments.is_empty() {
            return Err(
                self.error("the entry block has no label when the signature names its arguments")
            );
        }
        if !entry_arguments.is_empty() || !matches!(self.peek(), b'^' | b'}') {
            let entry = self.ir.create_block();
            entry_arguments
                .into_iter()
                .try_for_each(|argument| self.add_argument(entry, argument))?;
            self.block_body(region, entry)?;
        }
        while !self.eat("}") {
            let name = self.block_name()?;
            let block = self.define_block(name)?;
            if self.at("(") {
                self.delimited("(", ")", |parser| {
                    let offset = parser.position;
                    let name = parser.value_name()?;
                    parser.expect(":")?;
                    let argument = EntryArgument {
                        name,
                        offset,
                        ty: parser.ty()?,
                        location: parser.trailing_location()?,
                    };
                    parser.add_argument(block, argument)
                })?;
            }
            self.expect(":")?;
            self.block_body(region, block)?;
        }
        Ok(())
    }

    fn block_body(&mut self, region: Region, block: Block) -> Result<()> {
        self.ir.append_block(region, block);
        if self.depth == 1 && self.default_dialect == "builtin" {
            self.operations_in_parallel(block)?;
        }
        while !matches!(self.peek(), b'^' | b'}') {
            if self.rest().is_empty() {
                return Err(self.expected("an op or '}'"));
            }
            self.operation(block)?;
        }
        Ok(())
    }

    fn add_argument(&mut self, block: Block, argument: EntryArgument<'a>) -> Result<()> {
        let origin = Origin::new(argument.location.known(), Some(argument.offset));
        let value = self.ir.append_argument_from(block, argument.ty, origin);
        self.defer_location(Located::Argument(value), argument.location);
        self.define(argument.name, argument.offset, value, 1)
    }

    /// Reads `(%a: i32 {attributes}, ...) -> (i32 {attributes})`. The names, if there are any,
    /// become the arguments of the op's next region.
    pub fn function_signature(&mut self) -> Result<Signature> {
        let mut named = Vec::new();
        let mut inputs = SmallVec::<[_; 8]>::new();
        let mut is_variadic = false;
        self.delimited("(", ")", |parser| {
            let offset = parser.position;
            if is_variadic {
                return Err(parser.error("'...' must be the last argument"));
            } else if parser.eat("...") {
                is_variadic = true;
                return Ok(());
            } else if !inputs.is_empty() && parser.at("%") == named.is_empty() {
                return Err(parser.error("either every argument has a name, or none has"));
            }
            let name = parser.at("%").then(|| parser.value_name()).transpose()?;
            if name.is_some() {
                parser.expect(":")?;
            }
            let (ty, attributes) = parser.attributed_type()?;
            let location = parser.trailing_location()?;
            inputs.push((ty, attributes));
            named.extend(name.map(|name| EntryArgument {
                name,
                offset,
                ty,
                location,
            }));
            Ok(())
        })?;
        self.op.entry_arguments = named;
        let results = if self.eat("->") {
            self.attributed_results()?
        } else {
            AttributedTypes::default()
        };
        Ok(Signature {
            inputs: self.attributed_types(&inputs),
            is_variadic,
            results,
        })
    }

    /// Reads `(i32 {attributes}) -> (i32 {attributes})`.
    pub fn call_signature(&mut self) -> Result<Signature> {
        if self.at("!") {
            let start = self.position;
            let alias = self.ty()?;
            let (inputs, results) = alias
                .signature(self.context)
                .ok_or_else(|| Error::new("expected a function type").at(start))?;
            let [inputs, results] =
                [inputs, results].map(|types| AttributedTypes::new(types.iter().copied(), None));
            return Ok(Signature {
                inputs,
                is_variadic: false,
                results,
            });
        }
        let inputs = self.delimited("(", ")", Self::attributed_type)?;
        self.expect("->")?;
        Ok(Signature {
            inputs: self.attributed_types(&inputs),
            is_variadic: false,
            results: self.attributed_results()?,
        })
    }

    fn attributed_type(&mut self) -> Result<(Type, Dictionary)> {
        Ok((
            self.ty()?,
            if self.at("{") {
                self.dictionary()?
            } else {
                Dictionary::EMPTY
            },
        ))
    }

    fn attributed_results(&mut self) -> Result<AttributedTypes> {
        if !self.at("(") {
            return Ok(AttributedTypes::new([self.ty()?], None));
        }
        let results = self.delimited("(", ")", Self::attributed_type)?;
        Ok(self.attributed_types(&results))
    }

    fn attributed_types(&self, pairs: &[(Type, Dictionary)]) -> AttributedTypes {
        let dictionaries = pairs.iter().map(|&(_, attributes)| attributes);
        let has_attributes = dictionaries
            .clone()
            .any(|attributes| attributes != Dictionary::EMPTY);
        AttributedTypes::new(
            pairs.iter().map(|&(ty, _)| ty),
            has_attributes.then(|| ArrayOf::new(self.context, dictionaries)),
        )
    }
}

//! The generic form: `"name"(operands)[successors] <{properties}> (regions) {attributes} : type`.

use super::groups::check_total;
use super::ops::check_arity;
use super::{Parser, shown, suggestion};
use crate::definition::{Arity, Slot, UNREGISTERED, ValueInfo};
use crate::text::SEGMENT_SIZES;
use crate::{Attribute, DenseI32Array, Dictionary, Error, Fields, Op, Result};

impl Parser<'_> {
    pub(super) fn generic_operation(&mut self) -> Result<Op> {
        let context = self.context;
        let start = self.position;
        let name = self.string()?;
        let info = match context.op_info(&name) {
            Some(info) => info,
            None if name.is_empty() || name.contains(&0) => {
                return Err(Error::new(
                    "the name of an op cannot be empty or hold a NUL",
                ));
            }
            None if context
                .dialect_of(&name)
                .map_or(context.allow_unregistered_dialects, |dialect| {
                    dialect.accepts_unknown_ops
                }) =>
            {
                &UNREGISTERED
            }
            None => return Err(self.unknown_op(&name)),
        };
        let is_registered = !std::ptr::eq(info, &UNREGISTERED);
        self.build(info, start, |parser| {
            let uses = parser.delimited("(", ")", Self::value_use)?;
            if parser.at("[") {
                parser.op.successors = parser
                    .delimited("[", "]", |parser| Ok((0, parser.block_name()?)))?
                    .into_vec();
            }
            let mut segment_sizes = None;
            if parser.eat("<") {
                if is_registered {
                    segment_sizes = parser.properties()?;
                } else {
                    parser.value(Slot::<Attribute>::new(1))?;
                }
                parser.expect(">")?;
            }
            if parser.at("(") {
                parser.delimited("(", ")", |parser| parser.region(0))?;
            }
            match (parser.at("{"), is_registered) {
                (true, true) => {
                    segment_sizes = parser
                        .declared_and_discardable_attributes()?
                        .or(segment_sizes);
                }
                (true, false) => parser.op.discardable = parser.dictionary()?,
                (false, _) => {}
            }
            parser.expect(":")?;
            let type_start = parser.position;
            let ty = parser.ty()?;
            let (inputs, results) = ty
                .signature(context)
                .ok_or_else(|| Error::new("expected a function type").at(type_start))?;
            if inputs.len() != uses.len() {
                return Err(Error::new(format!(
                    "the op has {} operand(s), but {} type(s)",
                    uses.len(),
                    inputs.len()
                ))
                .at(type_start));
            }
            uses.iter()
                .zip(inputs)
                .try_for_each(|(&used, &ty)| parser.push_operand(used, ty))?;
            parser.op.flat.result_types.extend_from_slice(results);
            if is_registered {
                parser.check_required_slots()?;
                return parser.check_shape(segment_sizes);
            }
            parser.set(Slot::new(0), context.name(name));
            Ok(())
        })
    }

    /// Reads `prop-dict`.
    #[doc(hidden)]
    pub fn property_dictionary(&mut self) -> Result<()> {
        if self.eat("<") {
            self.properties()?;
            self.expect(">")?;
        }
        Ok(())
    }

    /// Reads the dictionary in `<...>` into the slots. Returns the sizes of the operand groups.
    fn properties(&mut self) -> Result<Option<Attribute>> {
        let context = self.context;
        let start = self.position;
        let info = self.op.info;
        let mut segment_sizes = None;
        for &(name, value) in self
            .attribute_of::<Dictionary>("a dictionary of properties")?
            .entries(context)
        {
            let name = name.bytes(context);
            match info.slot_of(name) {
                Some(slot) => self.store_entry(slot, value, start)?,
                None if self.is_segment_sizes(name) => segment_sizes = Some(value),
                None => {
                    let hint =
                        suggestion(name, info.attributes.iter().map(|attribute| attribute.name));
                    return Err(
                        Error::new(format!("has no property '{}'{hint}", shown(name)))
                            .about(info.name)
                            .at(start),
                    );
                }
            }
        }
        Ok(segment_sizes)
    }

    /// Checks the numbers of operands, results, regions and successors against the spec.
    fn check_shape(&mut self, segment_sizes: Option<Attribute>) -> Result<()> {
        let info = self.op.info;
        let operand_count = self.op.flat.operands.len();
        let about = |error: Error| error.about(info.name);
        check_total(info.results, self.op.flat.result_types.len(), "result").map_err(about)?;
        check_total(info.regions, self.op.regions.len(), "region").map_err(about)?;
        check_total(info.successors, self.op.successors.len(), "successor").map_err(about)?;
        let sizes: Vec<usize> = if info.has_operand_segments() {
            let sizes = segment_sizes.map(|sizes| {
                sizes.cast(self.context).ok_or_else(|| {
                    about(Error::new(format!(
                        "'{SEGMENT_SIZES}' must be an array<i32>, but is {}",
                        sizes.display(self.context)
                    )))
                })
            });
            let sizes = self
                .sizes_adding_up(sizes.transpose()?, operand_count, SEGMENT_SIZES)
                .map_err(about)?;
            if !sizes.is_empty() && sizes.len() != info.operands.len() {
                return Err(about(Error::new(format!(
                    "'{SEGMENT_SIZES}' needs {} elements, not {}",
                    info.operands.len(),
                    sizes.len()
                ))));
            }
            (0..info.operands.len())
                .map(|index| sizes.get(index).map_or(0, |&size| size as usize))
                .collect()
        } else {
            check_total(info.operands, operand_count, "operand").map_err(about)?;
            (0..info.operands.len())
                .map(|index| ValueInfo::range(info.operands, operand_count, index).len())
                .collect()
        };
        let mut end = 0;
        for (group, size) in info.operands.iter().zip(sizes) {
            check_arity(info, group, "operand", size)?;
            if let Arity::Nested(slot) = group.arity {
                self.sizes_adding_up(
                    self.get(Slot::new(slot)),
                    size,
                    info.attributes[usize::from(slot)].name,
                )
                .map_err(about)?;
            }
            end += size as u32;
            self.op.flat.segment_ends.push(end);
        }
        Ok(())
    }

    fn sizes_adding_up(
        &self,
        sizes: Option<DenseI32Array>,
        total: usize,
        name: &str,
    ) -> Result<&[i64]> {
        let sizes = sizes.map_or(&[][..], |sizes| sizes.values(self.context));
        if sizes.iter().any(|&size| size < 0) || sizes.iter().sum::<i64>() != total as i64 {
            return Err(Error::new(format!(
                "'{name}' must be an array<i32> of sizes that add up to {total}, but is {sizes:?}"
            )));
        }
        Ok(sizes)
    }
}

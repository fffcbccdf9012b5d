//! LLVM attributes of functions, calls, variables, parameters and results.

use std::rc::Rc;

use opforge::dialects::llvm::{
    Behaviour, ConstantRangeAttr, MemoryEffectsAttr, ParameterAttributes,
};
use opforge::{ArrayOf, Attribute, Dictionary, Error, Name, Op, Result, Type, bail};

use super::{Translator, in_attribute};
use crate::correspondence::attributes::{
    BEHAVIOUR_FLAGS, PARAMETER_ATTRIBUTES, pack_memory_effects,
};
use crate::correspondence::names;
use crate::llvm::{self, Alignment, AttributeKind, AttributeLoc, Payload, Shape};

impl<'a> Translator<'a> {
    /// Adds the promises that a function or a call makes.
    pub(super) fn add_behaviour(&self, op: Op, add: impl Fn(AttributeLoc, llvm::Attribute<'a>)) {
        let ir = self.ir;
        let Some(op) = op.cast::<Behaviour>(ir) else {
            return;
        };
        let flags = BEHAVIOUR_FLAGS
            .iter()
            .filter(|(_, field)| op.attribute(ir, field).is_some())
            .map(|(name, _)| llvm::Attribute::flag(self.context, name));
        let memory = op
            .memory_effects(ir)
            .map(|effects| self.memory_attribute(effects));
        flags
            .chain(memory)
            .for_each(|attribute| add(AttributeLoc::Function, attribute));
    }

    fn memory_attribute(&self, effects: MemoryEffectsAttr) -> llvm::Attribute<'a> {
        llvm::Attribute::integer(
            self.context,
            names::attribute::MEMORY,
            pack_memory_effects(self.ir, effects),
        )
    }

    /// Adds an op's `arg_attrs` and `res_attrs`. `positions` has LLVM's position for each argument.
    pub(super) fn add_parameter_attributes(
        &mut self,
        op: Op,
        mut positions: impl Iterator<Item = u32>,
        add: impl Fn(AttributeLoc, llvm::Attribute<'a>),
    ) -> Result<()> {
        let ir = self.ir;
        let Some(holder) = op.cast::<ParameterAttributes>(ir) else {
            return Ok(());
        };
        let mut add_all = |place: Option<AttributeLoc>, dictionary: Dictionary, what: &str| {
            if dictionary == Dictionary::EMPTY {
                return Ok(());
            }
            let Some(place) = place else {
                bail!("has attributes for {what} that it does not have");
            };
            for &attribute in self.parameter_dictionary(dictionary)?.iter() {
                add(place, attribute);
            }
            Ok(())
        };
        for dictionary in holder.arg_attrs(ir).iter().flat_map(|list| list.iter(ir)) {
            add_all(
                positions.next().map(AttributeLoc::Param),
                dictionary,
                "an argument",
            )?;
        }
        for (index, dictionary) in holder
            .res_attrs(ir)
            .iter()
            .flat_map(|list| list.iter(ir))
            .enumerate()
        {
            add_all(
                (index == 0).then_some(AttributeLoc::Return),
                dictionary,
                "a result",
            )?;
        }
        Ok(())
    }

    fn parameter_dictionary(
        &mut self,
        dictionary: Dictionary,
    ) -> Result<Rc<[llvm::Attribute<'a>]>> {
        if let Some(known) = self.parameter_attributes.get(&dictionary) {
            return Ok(known.clone());
        }
        let ir = self.ir;
        let mut attributes = Vec::new();
        for &(key, value) in dictionary.entries(ir) {
            match key.text(ir).strip_prefix("llvm.") {
                Some(names::attribute::NO_CAPTURE) => attributes.push(llvm::Attribute::integer(
                    self.context,
                    names::attribute::CAPTURES,
                    0,
                )),
                Some(name) if PARAMETER_ATTRIBUTES.contains(&name) => {
                    attributes.extend(self.parameter_attribute(name, value)?);
                }
                _ => {}
            }
        }
        Ok(self
            .parameter_attributes
            .entry(dictionary)
            .or_insert(attributes.into())
            .clone())
    }

    fn parameter_attribute(
        &mut self,
        name: &str,
        value: Attribute,
    ) -> Result<Option<llvm::Attribute<'a>>> {
        let ir = self.ir;
        let wrong = |wanted: &str| {
            Error::new(format!(
                "needs {wanted} for 'llvm.{name}', not {}",
                value.display(ir)
            ))
        };
        match AttributeKind::lookup(name.as_bytes()).map(|kind| kind.payload) {
            Some(Payload::Integer) => {
                let number = value
                    .as_integer(ir)
                    .and_then(|number| number.to_i64())
                    .ok_or_else(|| wrong("an integer"))?;
                self.integer_attribute(name, number as u64)
            }
            Some(Payload::Type) => {
                let ty = self.ty(value.cast::<Type>(ir).ok_or_else(|| wrong("a type"))?)?;
                llvm::Attribute::typed(name, ty).map(Some)
            }
            Some(Payload::Range) => {
                let range = value
                    .cast::<ConstantRangeAttr>(ir)
                    .ok_or_else(|| wrong("a range"))?;
                let lower = range.lower(ir);
                let upper = range.upper(ir);
                let shape = lower
                    .ty(ir)
                    .map(|ty| self.ty(ty))
                    .transpose()?
                    .map(llvm::Type::shape);
                match (shape, lower.as_integer(ir), upper.as_integer(ir)) {
                    // Equal bounds are ambiguous, but for LLVM's spelling of the empty range.
                    (Some(Shape::Integer(width)), Some(lower), Some(upper))
                        if lower != upper || lower.to_i64() == Some(0) =>
                    {
                        // The bounds are printed like constants, and have the same limit.
                        let ty = llvm::Type::integer(self.context, width)?;
                        ty.integer_constant(lower).and(ty.integer_constant(upper))?;
                        Ok(Some(llvm::Attribute::range(
                            self.context,
                            name,
                            width,
                            lower,
                            upper,
                        )))
                    }
                    _ => Err(wrong("a range with two different bounds")),
                }
            }
            _ if value == Attribute::UNIT => Ok(Some(llvm::Attribute::flag(self.context, name))),
            _ => Err(wrong("no value")),
        }
    }

    /// An attribute that holds a number, unless zero means that it is absent.
    fn integer_attribute(&self, name: &str, number: u64) -> Result<Option<llvm::Attribute<'a>>> {
        let is_present = match name {
            "align" | "alignstack" => Alignment::new(number as i64)?.is_some(),
            "dereferenceable" | "dereferenceable_or_null" | "uwtable" => number != 0,
            _ => true,
        };
        Ok(is_present.then(|| llvm::Attribute::integer(self.context, name, number)))
    }

    /// The attributes in a list such as `passthrough`: each a name, or a name and a value.
    pub(super) fn listed_attributes(
        &self,
        op: Op,
        field: &'static str,
        list: Option<ArrayOf<Attribute>>,
    ) -> Result<Vec<llvm::Attribute<'a>>> {
        let ir = self.ir;
        let convert = |entry: Attribute| {
            if let Some(key) = entry.cast::<Name>(ir) {
                return self.named_attribute(key.bytes(ir), b"");
            }
            match entry
                .cast::<ArrayOf<Name>>(ir)
                .map(|pair| Vec::from_iter(pair.iter(ir)))
                .as_deref()
            {
                Some([key, value]) => self.named_attribute(key.bytes(ir), value.bytes(ir)),
                _ => bail!(
                    "needs a string or an array of two strings in '{field}', not {}",
                    entry.display(ir)
                ),
            }
        };
        let attributes = list
            .iter()
            .flat_map(|list| list.iter(ir))
            .filter_map(|entry| convert(entry).transpose());
        attributes
            .collect::<Result<_>>()
            .map_err(in_attribute(op, field))
    }

    /// One of LLVM's own attributes if `key` names one, and otherwise a string attribute. As in
    /// MLIR, a value that should be a number but is none makes a string attribute too.
    fn named_attribute(&self, key: &[u8], value: &[u8]) -> Result<Option<llvm::Attribute<'a>>> {
        let Some(kind) = AttributeKind::lookup(key) else {
            return llvm::Attribute::custom(self.context, key, value).map(Some);
        };
        let name = String::from_utf8_lossy(key);
        let text = String::from_utf8_lossy(value);
        match kind.payload {
            Payload::None if text.is_empty() => {
                Ok(Some(llvm::Attribute::flag(self.context, &name)))
            }
            Payload::None => {
                bail!("gives the value \"{text}\" to the LLVM attribute '{name}', which takes none")
            }
            Payload::Integer if text.is_empty() => {
                bail!("gives no value to the LLVM attribute '{name}', which takes a number")
            }
            Payload::Integer => match parse_number(&text) {
                Some(number) => self.integer_attribute(&name, number),
                None => llvm::Attribute::custom(self.context, key, value).map(Some),
            },
            _ => bail!(
                "lists the LLVM attribute '{name}', whose value cannot be written as a string"
            ),
        }
    }
}

/// Reads a number with one of C's prefixes for its base.
fn parse_number(text: &str) -> Option<u64> {
    let prefixes = [
        ("0x", 16),
        ("0X", 16),
        ("0b", 2),
        ("0o", 8),
        ("0", 8),
        ("", 10),
    ];
    let (digits, base) = prefixes.iter().find_map(|&(prefix, base)| {
        Some((
            text.strip_prefix(prefix).filter(|rest| !rest.is_empty())?,
            base,
        ))
    })?;
    u64::from_str_radix(digits, base)
        .ok()
        .or_else(|| Some(i64::from_str_radix(digits, base).ok()? as u64))
}

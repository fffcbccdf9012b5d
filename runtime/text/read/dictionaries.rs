//! An op's attribute dictionary, whose entries fill its slots or else are discardable.

use super::Parser;
use crate::definition::Constraint;
use crate::source::find_entry;
use crate::text::SEGMENT_SIZES;
use crate::{Attribute, Dictionary, Error, Fields, Result};

impl Parser<'_> {
    /// Reads `attr-dict`.
    #[doc(hidden)]
    #[inline]
    pub fn attribute_dictionary(&mut self) -> Result<()> {
        if self.at("{") {
            self.declared_and_discardable_attributes().map(drop)
        } else {
            Ok(())
        }
    }

    /// Reads `attr-dict-with-keyword`.
    #[doc(hidden)]
    pub fn keyword_dictionary(&mut self) -> Result<()> {
        if self.eat_keyword("attributes") {
            self.declared_and_discardable_attributes().map(drop)
        } else {
            Ok(())
        }
    }

    /// Reads a dictionary, putting declared attributes in their slots. Returns the sizes of the
    /// operand groups if it has them.
    pub(super) fn declared_and_discardable_attributes(&mut self) -> Result<Option<Attribute>> {
        let context = self.context;
        let start = self.position;
        let dictionary = self.dictionary()?;
        let mut discardable = Vec::new();
        let mut segment_sizes = None;
        for &(name, value) in dictionary.entries(context) {
            match self.op.info.slot_of(name.bytes(context)) {
                Some(slot) => self.store_entry(slot, value, start)?,
                None if self.is_segment_sizes(name.bytes(context)) => segment_sizes = Some(value),
                None => discardable.push((name, value)),
            }
        }
        self.op.discardable = match discardable.len() {
            0 => Dictionary::EMPTY,
            all if all == dictionary.entries(context).len() => dictionary,
            _ => Dictionary::new(context, discardable),
        };
        Ok(segment_sizes)
    }

    pub(super) fn is_segment_sizes(&self, name: &[u8]) -> bool {
        (name == SEGMENT_SIZES.as_bytes() || name == b"operand_segment_sizes")
            && self.op.info.has_operand_segments()
    }

    /// Fills a slot from the dictionary that starts at `start`.
    #[inline]
    pub(super) fn store_entry(
        &mut self,
        slot: usize,
        value: Attribute,
        start: usize,
    ) -> Result<()> {
        let (earlier, info) = self.stored(slot);
        let value = match info.constraint {
            Constraint::Enum(enumeration) => enumeration.unwrapped(self.context, value),
            _ => value,
        };
        let outcome = match earlier {
            Some(earlier) if earlier != value => Err(Error::new(format!(
                "'{}' is given twice, with different values",
                info.name
            ))),
            _ => self.store(slot, value),
        };
        // A dictionary after a region is far from its op, which is then the more useful place.
        outcome.map_err(|error| {
            if self.op.has_read_region {
                error
            } else {
                error.at(find_entry(self.text, start, info.name).unwrap_or(start))
            }
        })
    }
}

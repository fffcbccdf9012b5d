//! The dictionaries of an op: its properties, and the attributes that its format has no place for.

use smallvec::SmallVec;

use super::Printer;
use crate::definition::Operands;
use crate::text::SEGMENT_SIZES;
use crate::{Attribute, DenseI32Array, Dictionary, Fields};

pub(super) type Entries<'a> = SmallVec<[(&'a [u8], Attribute); 8]>;

impl<'a> Printer<'a> {
    /// Prints `attr-dict`: the attributes that are not in the slots `printed` and do not have
    /// their default values.
    #[doc(hidden)]
    #[inline]
    pub fn attribute_dictionary(&mut self, printed: &[usize]) {
        self.remaining_attributes(" {", printed);
    }

    /// Prints `attr-dict-with-keyword`.
    #[doc(hidden)]
    pub fn keyword_dictionary(&mut self, printed: &[usize]) {
        self.remaining_attributes(" attributes {", printed);
    }

    /// Prints `prop-dict`.
    #[doc(hidden)]
    pub fn property_dictionary(&mut self) {
        self.dictionary(" <{", &self.properties(), "}>");
    }

    fn remaining_attributes(&mut self, opening: &str, printed: &[usize]) {
        let context = self.context;
        let mut entries = Entries::new();
        for (slot, (&stored, info)) in self.frame.slots.iter().zip(self.frame.infos).enumerate() {
            if (stored.is_some() || info.shown)
                && !printed.contains(&slot)
                && let Some(value) = info.value(context, stored)
                && (info.shown || !info.is_default(context, value))
            {
                entries.push((info.name.as_bytes(), value));
            }
        }
        self.add_discardable(&mut entries);
        self.dictionary(opening, &entries, "}");
    }

    /// The declared attributes as the generic form shows them.
    pub(super) fn properties(&self) -> Entries<'a> {
        let ir = self.ir();
        let op = self.op();
        let slots = self.frame.slots.iter().zip(self.frame.infos);
        let values = slots.filter_map(|(&stored, info)| {
            Some((
                info.name.as_bytes(),
                if info.required {
                    info.value(ir, stored)
                } else {
                    stored
                }?,
            ))
        });
        let mut entries: Entries = values.collect();
        if op.info(ir).has_operand_segments() {
            let sizes = (0..op.info(ir).operands.len())
                .map(|group| self.count(Operands(group as u8)) as i32);
            entries.push((SEGMENT_SIZES.as_bytes(), DenseI32Array::new(ir, sizes).0));
            entries.sort_unstable();
        }
        entries
    }

    #[inline]
    pub(super) fn add_discardable(&self, entries: &mut Entries<'a>) {
        let context = self.context;
        let discardable = self.op().discardable_attributes(self.ir());
        if discardable != Dictionary::EMPTY {
            entries.extend(
                discardable
                    .entries(context)
                    .iter()
                    .map(|&(name, value)| (name.bytes(context), value)),
            );
            entries.sort_unstable();
        }
    }

    #[inline]
    pub(super) fn dictionary(
        &mut self,
        opening: &str,
        entries: &[(&[u8], Attribute)],
        closing: &str,
    ) {
        if !entries.is_empty() {
            self.text(opening);
            self.separated(entries, |printer, &(name, value)| {
                printer.word(name);
                printer.assigned(value);
            });
            self.text(closing);
        }
    }

    pub(super) fn spaced_dictionary(&mut self, dictionary: Dictionary) {
        if dictionary == Dictionary::EMPTY {
            return;
        }
        self.text(" ");
        self.attribute(dictionary.0);
    }
}

//! The steps of a format that print attribute slots.

use super::{Frame, Printer};
use crate::definition::{AttributeInfo, EnumInfo, Group, Slot};
use crate::text::{StructEntry, is_identifier};
use crate::{
    ArrayOf, Attribute, AttributeKind, AttributeValue, Context, Fields, Name, Syntax, Type,
};

impl<'a> Fields<'a> for Printer<'a> {
    #[inline]
    fn context(&self) -> &'a Context {
        self.context
    }

    #[inline]
    fn stored(&self, index: usize) -> (Option<Attribute>, &'static AttributeInfo) {
        (self.frame.slots[index], &self.frame.infos[index])
    }

    #[inline]
    fn count(&self, group: impl Into<Group>) -> usize {
        self.op().count_in(self.ir(), group.into())
    }

    #[inline]
    fn type_at(&self, group: impl Into<Group>, index: usize) -> Option<Type> {
        self.op().type_in(self.ir(), group.into(), index)
    }
}

impl<'a> Printer<'a> {
    /// Prints `$name`.
    #[inline]
    pub fn value<T: Syntax>(&mut self, slot: Slot<T>) {
        if let Some(value) = self.get(slot) {
            value.print(self);
        }
    }

    /// Prints `quoted($name)`.
    #[doc(hidden)]
    #[inline]
    pub fn quoted<T: Syntax>(&mut self, slot: Slot<T>) {
        let start = self.out.len();
        self.value(slot);
        if self.out.get(start) != Some(&b'"') {
            self.out.insert(start, b'"');
            self.out.push(b'"');
        }
    }

    /// Prints `qualified($name)`.
    pub fn qualified<T>(&mut self, slot: Slot<T>) {
        self.value(slot.untyped());
    }

    /// Prints `symbol($name)`.
    pub fn symbol(&mut self, slot: Slot<Name>) {
        if let Some(name) = self.get(slot) {
            self.symbol_name(name);
        }
    }

    /// Prints `bare($name)` for one type.
    #[doc(hidden)]
    pub fn bare(&mut self, slot: Slot<Type>) {
        self.separated(self.get(slot), Self::bare_type);
    }

    /// Prints `bare($name)` for a list of types.
    #[doc(hidden)]
    pub fn bare_list(&mut self, slot: Slot<ArrayOf<Type>>) {
        self.separated(
            self.get(slot).unwrap_or(ArrayOf::EMPTY).iter(self.context),
            Self::bare_type,
        );
    }

    /// Prints `$name` for a `List`.
    pub fn list<T: Syntax>(&mut self, slot: Slot<ArrayOf<T>>) {
        self.elements(self.get(slot).unwrap_or(ArrayOf::EMPTY));
    }

    pub(in crate::text) fn elements<T: Syntax>(&mut self, list: ArrayOf<T>) {
        self.separated(list.iter(self.context), |printer, element| {
            element.print(printer);
        });
    }

    /// The number of elements of an array, unless it is absent.
    #[doc(hidden)]
    pub fn array_length<T: AttributeValue>(&self, slot: Slot<ArrayOf<T>>) -> Option<usize> {
        let array = self.get(slot).filter(|_| self.has(slot))?;
        Some(array.len(self.context))
    }

    /// Prints `$name` in `each(...)`.
    #[doc(hidden)]
    pub fn array_element<T: Syntax>(&mut self, slot: Slot<ArrayOf<T>>, index: usize) {
        if let Some(element) = self
            .get(slot)
            .and_then(|array| array.get(self.context, index))
        {
            element.print(self);
        }
    }

    /// Prints `qualified($name)` in `each(...)`.
    #[doc(hidden)]
    pub fn qualified_element<T>(&mut self, slot: Slot<ArrayOf<T>>, index: usize) {
        self.array_element::<Attribute>(Slot::new(slot.index() as u8), index);
    }

    /// Prints `integers($name)`.
    #[doc(hidden)]
    pub fn integers<T>(&mut self, slot: Slot<T>) {
        if let Some(AttributeKind::DenseArray(_, values)) = self
            .get(slot.untyped())
            .map(|array| array.kind(self.context))
        {
            self.text("[");
            self.separated(values, |printer, &value| printer.number(value));
            self.text("]");
        }
    }

    /// Prints `struct(...)`, leaving out what is absent or has its default value.
    #[doc(hidden)]
    pub fn entries(&mut self, entries: &[StructEntry]) {
        let context = self.context;
        let Frame { slots, infos, .. } = self.frame;
        let present = entries.iter().filter_map(|entry| {
            let value = slots[entry.slot]?;
            (!infos[entry.slot].is_default(context, value)).then_some((entry, value))
        });
        self.separated(present, |printer, (entry, value)| {
            printer.text(infos[entry.slot].name);
            printer.text(" = ");
            (entry.print)(printer, value);
        });
    }

    /// Prints a case of an enum, or a combination of flags.
    #[doc(hidden)]
    pub fn cases(&mut self, info: &EnumInfo, bits: u64) {
        let quotes_combinations = info.flags.as_ref().is_some_and(|style| style.quoted);
        let is_quoted = (quotes_combinations && info.spellings(bits).nth(1).is_some())
            || info
                .spellings(bits)
                .any(|spelling| !is_identifier(spelling.as_bytes()))
            || (bits == 0 && info.spellings(0).next().is_none());
        if is_quoted {
            return self.string(info.text(bits).as_bytes());
        }
        for (index, spelling) in info.spellings(bits).enumerate() {
            if let (1.., Some(style)) = (index, &info.flags) {
                self.text(style.separator);
            }
            self.text(spelling);
        }
    }
}

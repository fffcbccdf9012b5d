//! The steps of a format that fill attribute slots.

use smallvec::SmallVec;

use super::{Parser, shown, suggestion};
use crate::context::Spelling;
use crate::definition::{AttributeInfo, Constraint, Group, Slot};
use crate::text::StructEntry;
use crate::{
    ArrayOf, Attribute, AttributeKind, AttributeValue, Context, Error, Fields, Name, Result,
    Scalar, Syntax, Type,
};

impl<'a> Fields<'a> for Parser<'a> {
    #[inline]
    fn context(&self) -> &'a Context {
        self.context
    }

    #[inline]
    fn stored(&self, index: usize) -> (Option<Attribute>, &'static AttributeInfo) {
        (
            self.slots[self.frame.start + index],
            &self.frame.infos[index],
        )
    }

    fn count(&self, group: impl Into<Group>) -> usize {
        match group.into() {
            group @ Group::Operands(_) => self.op.group(group).uses.len(),
            group @ Group::Results(_) => self.op.group(group).types.len(),
        }
    }

    #[inline]
    fn type_at(&self, group: impl Into<Group>, index: usize) -> Option<Type> {
        self.op.group(group.into()).types.get(index).copied()
    }
}

impl Parser<'_> {
    /// Fills a slot. The verifier checks the value against the field's constraint.
    #[inline]
    pub fn set<T: AttributeValue>(&mut self, slot: Slot<T>, value: T) {
        self.set_optional(slot, Some(value));
    }

    /// Fills or empties a slot.
    #[inline]
    pub fn set_optional<T: AttributeValue>(&mut self, slot: Slot<T>, value: Option<T>) {
        self.slots[self.frame.start + slot.index()] =
            value.map(|value| value.to_attribute(self.context));
    }

    /// Stores a slot's default if it is still empty.
    #[doc(hidden)]
    pub fn fill<T: AttributeValue>(&mut self, slot: Slot<T>) {
        self.set_optional(slot, self.get(slot));
    }

    /// Fills a slot with a value, if its constraint accepts it.
    #[inline]
    pub(super) fn store(&mut self, index: usize, value: Attribute) -> Result<()> {
        let info = &self.frame.infos[index];
        if !self.accepted.test(self.context, info.constraint, value) {
            info.check(self.context, self.frame.owner, value)?;
        }
        self.slots[self.frame.start + index] = Some(value);
        Ok(())
    }

    #[inline]
    fn read_into<T: AttributeValue>(
        &mut self,
        slot: usize,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<()> {
        let start = self.position;
        let value = read(self)?;
        self.store(slot, value.to_attribute(self.context))
            .map_err(|error| error.at(start))
    }

    #[inline]
    pub(super) fn check_required_slots(&self) -> Result<()> {
        let mut slots = self.frame.infos.iter().zip(&self.slots[self.frame.start..]);
        match slots.find(|(info, value)| value.is_none() && info.required && info.default.is_none())
        {
            Some((info, _)) => Err(Error::new(format!(
                "'{}' requires '{}'",
                self.frame.owner, info.name
            ))),
            None => Ok(()),
        }
    }

    /// Whether a value for `slot` comes next.
    #[doc(hidden)]
    #[inline]
    pub fn at_value<T: Syntax>(&mut self, _: Slot<T>) -> bool {
        T::starts(self)
    }

    /// Reads `$name`.
    #[inline]
    pub fn value<T: Syntax>(&mut self, slot: Slot<T>) -> Result<()> {
        self.read_into(slot.index(), T::parse)
    }

    /// Reads `quoted($name)`. The quotes are optional.
    #[doc(hidden)]
    #[inline]
    pub fn quoted<T: Syntax>(&mut self, slot: Slot<T>) -> Result<()> {
        self.value(slot)
    }

    /// Reads `qualified($name)`. The short form is accepted too, where it starts with `<`.
    pub fn qualified<T: Syntax>(&mut self, slot: Slot<T>) -> Result<()> {
        if self.at("<") {
            self.value(slot)
        } else {
            self.read_into(slot.index(), Self::attribute)
        }
    }

    /// Reads `symbol($name)`.
    pub fn symbol(&mut self, slot: Slot<Name>) -> Result<()> {
        self.read_into(slot.index(), Self::symbol_name)
    }

    /// Reads `bare($name)` for one type.
    #[doc(hidden)]
    pub fn bare(&mut self, slot: Slot<Type>) -> Result<()> {
        self.read_into(slot.index(), Self::bare_type)
    }

    /// Reads `bare($name)` for a list of types.
    #[doc(hidden)]
    pub fn bare_list(&mut self, slot: Slot<ArrayOf<Type>>) -> Result<()> {
        self.read_into(slot.index(), |parser| {
            parser.elements(|parser| parser.at_bare_type(), Self::bare_type)
        })
    }

    /// Whether an element for `slot` comes next.
    #[doc(hidden)]
    pub fn at_list<T: Syntax>(&mut self, _: Slot<ArrayOf<T>>) -> bool {
        T::starts(self)
    }

    /// Reads `$name` for a `List`.
    pub fn list<T: Syntax>(&mut self, slot: Slot<ArrayOf<T>>) -> Result<()> {
        self.read_into(slot.index(), |parser| parser.elements(T::starts, T::parse))
    }

    /// Reads `$name` in `each(...)`.
    #[doc(hidden)]
    pub fn array_element<T: Syntax>(&mut self, _: Slot<ArrayOf<T>>) -> Result<Attribute> {
        Ok(T::parse(self)?.to_attribute(self.context))
    }

    /// Fills a slot with what `each(...)` has read, if its constraint accepts that.
    #[doc(hidden)]
    pub fn set_elements<T>(&mut self, slot: Slot<T>, elements: Vec<Attribute>) -> Result<()> {
        let array = self.context.intern(AttributeKind::Array(elements.into()));
        self.store(slot.index(), array)
    }

    /// Reads elements for as long as one follows the comma.
    pub(in crate::text) fn elements<T: AttributeValue>(
        &mut self,
        starts: impl Fn(&mut Self) -> bool,
        element: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<ArrayOf<T>> {
        let mut elements = SmallVec::<[T; 8]>::new();
        let mut has_next = starts(self);
        while has_next {
            elements.push(element(self)?);
            has_next = self.eat_comma_before(&starts);
        }
        Ok(ArrayOf::new(self.context, elements))
    }

    /// Reads `integers($name)`: any attribute that lists integers, into a dense array.
    #[doc(hidden)]
    pub fn integers<T: Copy>(&mut self, slot: Slot<T>) -> Result<()> {
        let context = self.context;
        let start = self.position;
        let written = self.attribute()?;
        let is_narrow = matches!(
            self.frame.infos[slot.index()].constraint,
            Constraint::DenseArray(Type::I32)
        );
        let values: Option<Box<[i64]>> = match written.kind(context) {
            AttributeKind::Array(elements) => elements
                .iter()
                .map(|element| element.as_integer(context)?.to_i64())
                .collect(),
            // A splat may stand for more elements than could ever be stored.
            AttributeKind::DenseElements(elements)
                if elements.ty().element_count(context) <= Some(self.text.len() as u64) =>
            {
                elements
                    .scalars(context)
                    .map(|scalar| {
                        if let Scalar::Integer(value) = scalar {
                            value.to_i64()
                        } else {
                            None
                        }
                    })
                    .collect()
            }
            _ => None,
        };
        let values = values.filter(|values| {
            !is_narrow || values.iter().all(|&value| i32::try_from(value).is_ok())
        });
        let values = values.ok_or_else(|| {
            Error::new(format!(
                "expected a list of integers, found {}",
                written.display(context)
            ))
            .at(start)
        })?;
        self.store(
            slot.index(),
            context.intern(AttributeKind::DenseArray(
                if is_narrow { Type::I32 } else { Type::I64 },
                values,
            )),
        )
    }

    /// Reads `struct(...)`: `name = value` pairs in any order.
    #[doc(hidden)]
    pub fn entries(&mut self, entries: &[StructEntry]) -> Result<()> {
        let infos = self.frame.infos;
        let mut has_next = !self.peek_identifier().is_empty();
        while has_next {
            let start = self.position;
            let key = self.take(self.peek_identifier().len());
            let Some(entry) = entries
                .iter()
                .find(|entry| Spelling(infos[entry.slot].name.as_bytes()) == Spelling(key))
            else {
                let hint = suggestion(key, entries.iter().map(|entry| infos[entry.slot].name));
                return Err(Error::new(format!(
                    "'{}' has no parameter '{}'{hint}",
                    self.frame.owner,
                    shown(key)
                ))
                .at(start));
            };
            if self.stored(entry.slot).0.is_some() {
                return Err(Error::new(format!("'{}' is given twice", shown(key))).at(start));
            }
            self.expect("=")?;
            self.read_into(entry.slot, entry.parse)?;
            has_next = self.eat_comma_before(|parser| !parser.peek_identifier().is_empty());
        }
        Ok(())
    }
}

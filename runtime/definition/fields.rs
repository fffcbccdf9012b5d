//! One way to read fields, for generated expressions that run while parsing, printing and verifying.

use smallvec::SmallVec;

use super::{AttributeInfo, Group, Slot};
use crate::{Attribute, AttributeValue, Context, Result, Type, VerifyParameters};

/// The fields of the op, type or attribute at hand.
pub trait Fields<'a> {
    /// The context that the fields live in.
    fn context(&self) -> &'a Context;

    /// The content of an attribute slot, and its description.
    #[doc(hidden)]
    fn stored(&self, index: usize) -> (Option<Attribute>, &'static AttributeInfo);

    /// The number of members of a group.
    fn count(&self, group: impl Into<Group>) -> usize;

    /// The type of a group's member at `index`.
    fn type_at(&self, group: impl Into<Group>, index: usize) -> Option<Type>;

    /// The type of a group's first member.
    #[inline]
    fn type_of(&self, group: impl Into<Group>) -> Option<Type> {
        self.type_at(group, 0)
    }

    /// The types of all of a group's members.
    fn types_of(&self, group: impl Into<Group>) -> SmallVec<[Type; 4]> {
        let group = group.into();
        (0..)
            .map_while(|index| self.type_at(group, index))
            .collect()
    }

    /// The value of an attribute, or its default.
    #[inline]
    fn get<T: AttributeValue>(&self, slot: Slot<T>) -> Option<T> {
        let (stored, info) = self.stored(slot.index());
        Some(T::from_checked(
            self.context(),
            info.value(self.context(), stored)?,
        ))
    }

    /// Whether an attribute is present and differs from its default.
    #[inline]
    fn has<T>(&self, slot: Slot<T>) -> bool {
        let (stored, info) = self.stored(slot.index());
        stored.is_some_and(|value| !info.is_default(self.context(), value))
    }
}

/// The parameters of a type or attribute.
pub struct Parameters<'a> {
    context: &'a Context,
    instance: Attribute,
    values: &'a [Option<Attribute>],
    infos: &'static [AttributeInfo],
}

impl<'a> Parameters<'a> {
    /// The parameters of `instance`.
    ///
    /// # Panics
    /// If no spec declares `instance`.
    #[inline]
    pub fn of(context: &'a Context, instance: impl AttributeValue) -> Self {
        let instance = instance.to_attribute(context);
        let defined = instance
            .defined(context)
            .expect("the handle was checked when it was made");
        Self {
            context,
            instance,
            values: defined.parameters(),
            infos: defined.info().parameters,
        }
    }

    /// Checks an instance that was built by hand, as the parser checks one that it reads.
    pub fn check(&self) -> Result<()> {
        let info = self
            .instance
            .defined(self.context)
            .expect("a spec declares the instance")
            .info();
        for (parameter, value) in self.infos.iter().zip(self.values) {
            value
                .iter()
                .try_for_each(|&value| parameter.check(self.context, info.name, value))?;
        }
        (info.verify)(self)
    }

    /// Runs the `verify` hook of `T`, which is the instance's own handle.
    #[doc(hidden)]
    pub fn run_hook<T: AttributeValue + VerifyParameters>(&self) -> Result<()> {
        T::from_checked(self.context, self.instance).verify(self.context)
    }

    /// The value of a parameter that is required or has a default.
    ///
    /// # Panics
    /// If the parameter is absent, which a required one is only in an identified type that has
    /// no body yet.
    #[doc(hidden)]
    #[inline]
    pub fn required<T: AttributeValue>(&self, slot: Slot<T>) -> T {
        self.get(slot).expect("the parameter is required")
    }
}

impl<'a> Fields<'a> for Parameters<'a> {
    #[inline]
    fn context(&self) -> &'a Context {
        self.context
    }

    #[inline]
    fn stored(&self, index: usize) -> (Option<Attribute>, &'static AttributeInfo) {
        (self.values[index], &self.infos[index])
    }

    fn count(&self, _: impl Into<Group>) -> usize {
        0
    }

    fn type_at(&self, _: impl Into<Group>, _: usize) -> Option<Type> {
        None
    }
}

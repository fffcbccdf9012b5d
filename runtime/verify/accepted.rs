//! A small cache of which constraint has accepted which attribute.

use crate::definition::Constraint;
use crate::{Attribute, Context};

const SLOTS: usize = 2048;

pub(crate) struct Accepted(Box<[Option<(&'static Constraint, Attribute)>; SLOTS]>);

impl Default for Accepted {
    fn default() -> Self {
        Self(Box::new([None; SLOTS]))
    }
}

impl Accepted {
    /// Whether `constraint` accepts `attribute`.
    #[inline]
    pub fn test(
        &mut self,
        context: &Context,
        constraint: &'static Constraint,
        attribute: Attribute,
    ) -> bool {
        let number = std::ptr::from_ref(constraint).addr() / size_of::<Constraint>();
        let slot = &mut self.0[(number.wrapping_mul(97) + attribute.index()) % SLOTS];
        if slot.is_some_and(|(known, accepted)| {
            std::ptr::eq(known, constraint) && accepted == attribute
        }) {
            return true;
        }
        let accepts = constraint.accepts(context, attribute);
        *slot = accepts.then_some((constraint, attribute));
        accepts
    }
}

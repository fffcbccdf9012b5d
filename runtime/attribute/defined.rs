//! The storage of types and attributes that a spec declares.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{Attribute, AttributeKind, Name, TypeKind};
use crate::Context;
use crate::definition::DefinitionInfo;

type Parameters = Box<[Option<Attribute>]>;

/// An instance of a declared type or attribute: one slot for each parameter.
#[derive(Clone, Debug)]
pub struct Defined {
    info: &'static DefinitionInfo,
    /// The parameters that decide equality. For an identified type, only its name is present.
    key: Parameters,
    /// All the parameters of an identified type, set once. They may refer back to the type.
    body: Option<Box<OnceLock<Parameters>>>,
}

impl Defined {
    /// The declaration that this is an instance of.
    #[inline]
    pub fn info(&self) -> &'static DefinitionInfo {
        self.info
    }

    /// The parameters, in the spec's order. One that has its default value is `None`.
    #[inline]
    pub fn parameters(&self) -> &[Option<Attribute>] {
        self.body
            .as_ref()
            .and_then(|body| body.get())
            .unwrap_or(&self.key)
    }

    /// Whether the name alone identifies this type, so that it may be recursive.
    pub fn is_identified(&self) -> bool {
        self.body.is_some()
    }

    /// Whether an identified type has been given its body.
    pub fn has_body(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.get().is_some())
    }

    pub(super) fn for_each_child(&self, visit: impl FnMut(Attribute)) {
        self.key.iter().flatten().copied().for_each(visit);
    }
}

impl PartialEq for Defined {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.info, other.info) && self.key == other.key
    }
}

impl Eq for Defined {}

impl Hash for Defined {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.info, state);
        self.key.hash(state);
    }
}

impl DefinitionInfo {
    /// Interns an instance without checking its parameters.
    ///
    /// An identified type takes these parameters as its body unless it has one already.
    pub fn instantiate(
        &'static self,
        context: &Context,
        parameters: &[Option<Attribute>],
    ) -> Attribute {
        self.instantiate_or_clash(context, parameters)
            .unwrap_or_else(|existing| existing)
    }

    /// Like [`Self::instantiate`], but fails with the existing type if its body is different.
    #[doc(hidden)]
    pub fn instantiate_or_clash(
        &'static self,
        context: &Context,
        parameters: &[Option<Attribute>],
    ) -> Result<Attribute, Attribute> {
        let key: Parameters = parameters
            .iter()
            .zip(self.parameters)
            .map(|(value, info)| value.filter(|&value| !info.is_default(context, value)))
            .collect();
        let Some(name) = self.identity.and_then(|slot| key[slot]) else {
            return Ok(self.intern(context, key, None));
        };
        let instance = self.identified(context, Name(name));
        let body = instance
            .defined(context)
            .and_then(|defined| defined.body.as_ref());
        let body = body.expect("an identified type has a place for its body");
        let first_body = || {
            context.interner.measure_body(instance, &key);
            key.clone()
        };
        if *body.get_or_init(first_body) == key {
            Ok(instance)
        } else {
            Err(instance)
        }
    }

    /// Refers to an identified type by name, whether or not it has a body yet.
    ///
    /// # Panics
    /// If the spec marks no parameter as `identity`.
    pub fn identified(&'static self, context: &Context, name: Name) -> Attribute {
        let mut key = vec![None; self.parameters.len()];
        key[self.identity.expect("the type has an identity parameter")] = Some(name.0);
        self.intern(context, key.into(), Some(Box::default()))
    }

    fn intern(
        &'static self,
        context: &Context,
        key: Parameters,
        body: Option<Box<OnceLock<Parameters>>>,
    ) -> Attribute {
        let defined = Defined {
            info: self,
            key,
            body,
        };
        context.intern(if self.is_type {
            AttributeKind::Type(TypeKind::Defined(defined))
        } else {
            AttributeKind::Defined(defined)
        })
    }
}

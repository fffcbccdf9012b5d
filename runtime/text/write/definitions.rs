//! The types and attributes that specs declare.

use super::{Frame, Printer};
use crate::text::has_pretty_form;
use crate::{Attribute, AttributeValue, Defined, Name, Syntax, Type};

impl<'a> Printer<'a> {
    /// Prints a type, without its prefix if it is of the dialect at hand.
    pub fn bare_type(&mut self, ty: Type) {
        match ty
            .attribute()
            .defined(self.context)
            .map(|defined| (defined.info(), defined.info().split_name()))
        {
            Some((info, (dialect, name)))
                if self.frame.owner.split('.').next() == Some(dialect)
                    && info.bare_if.accepts(self.context, ty.attribute())
                    && info.alias.is_none()
                    && self.collector.is_none() =>
            {
                self.text(name);
                self.nested(|printer| printer.instance_body(ty.attribute()));
            }
            _ => self.ty(ty),
        }
    }

    /// Prints an instance of a declared type or attribute as its alias, or else as just what
    /// follows its name, or else in full.
    #[doc(hidden)]
    pub fn instance(&mut self, instance: Attribute) {
        let start = self.out.len();
        if self.collector.is_none() && !self.alias(instance) {
            self.nested(|printer| printer.instance_body(instance));
        }
        if !matches!(self.out.get(start), Some(b'<' | b'#' | b'!')) {
            self.out.truncate(start);
            self.attribute(instance);
        }
    }

    fn defined(&self, instance: Attribute) -> &'a Defined {
        instance
            .defined(self.context)
            .expect("a spec declares the attribute")
    }

    pub(super) fn dialect_symbol(&mut self, sigil: &str, instance: Attribute) {
        let (dialect, name) = self.defined(instance).info().split_name();
        self.text(sigil);
        self.text(dialect);
        let dot = self.out.len();
        self.text(".");
        self.text(name);
        self.instance_body(instance);
        if !has_pretty_form(&self.out[dot + 1..]) && self.out.len() <= self.limit {
            self.out[dot] = b'<';
            // A `-` would make an arrow of the bracket.
            self.text(if self.out.ends_with(b"-") { " >" } else { ">" });
        }
    }

    fn instance_body(&mut self, instance: Attribute) {
        let defined = self.defined(instance);
        let info = defined.info();
        let slots = defined.parameters();
        let name = info.identity.and_then(|slot| slots[slot]);
        if let Some(name) = name
            && !self.open_types.insert(instance)
        {
            self.text("<");
            Name::from_checked(self.context, name).print(self);
            return self.text(">");
        }
        let inner = Frame {
            op: self.frame.op,
            owner: info.name,
            slots,
            infos: info.parameters,
        };
        let outer = std::mem::replace(&mut self.frame, inner);
        if !(info.print)(self) {
            self.text("<<NO FORMAT FITS>>");
        }
        self.frame = outer;
        if name.is_some() {
            self.open_types.remove(&instance);
        }
    }
}

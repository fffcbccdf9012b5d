//! Builtin attributes, apart from elements and locations.

use super::Printer;
use crate::{
    Attribute, AttributeKind, Dictionary, Error, Integer, Location, Module, Name, Scalar, Type,
};

/// The longest text that is kept for an attribute's next appearance.
const MAX_KNOWN_TEXT: usize = 1 << 14;

impl Printer<'_> {
    /// Prints an attribute, or its alias.
    #[inline]
    pub fn attribute(&mut self, attribute: Attribute) {
        if let Some(collector) = &mut self.collector {
            collector.visit(self.context, attribute, false);
        } else if self.depth > 0 || self.out.len() > self.limit {
            self.nested_attribute(attribute, false);
        } else if let Some(known) = self
            .known
            .get(attribute.index())
            .filter(|known| !known.is_empty())
        {
            let text = &self.known_text[known.start as usize..];
            let length = known.len();
            match text.first_chunk::<16>() {
                // A copy of a fixed size needs no call of `memcpy`.
                Some(chunk) if length <= chunk.len() => {
                    self.out.extend_from_slice(chunk);
                    self.out.truncate(self.out.len() - chunk.len() + length);
                }
                _ => self.out.extend_from_slice(&text[..length]),
            }
        } else {
            self.new_attribute(attribute);
        }
    }

    /// Prints an attribute for the first time and keeps its text, since modules repeat a few
    /// long types thousands of times.
    fn new_attribute(&mut self, attribute: Attribute) {
        let start = self.out.len();
        self.nested_attribute(attribute, false);
        let text = &self.out[start..];
        let known_start = self.known_text.len();
        if self.failure.is_none()
            && text.len() <= MAX_KNOWN_TEXT
            && known_start + text.len() <= u32::MAX as usize
        {
            self.known
                .resize(self.known.len().max(attribute.index() + 1), 0..0);
            self.known[attribute.index()] = known_start as u32..(known_start + text.len()) as u32;
            self.known_text.extend_from_slice(text);
        }
    }

    /// `may_omit_type` drops the `: i64` or `: f64` that a number has by default.
    pub(super) fn nested_attribute(&mut self, attribute: Attribute, may_omit_type: bool) {
        if !self.alias(attribute) {
            self.attribute_body(attribute, may_omit_type);
        }
    }

    /// Prints what is inside an attribute, if there is room.
    pub(super) fn nested(&mut self, print: impl FnOnce(&mut Self)) {
        if self.has_room() {
            self.depth += 1;
            if self.depth < 8 {
                print(self);
            } else {
                crate::with_stack(|| print(self));
            }
            self.depth -= 1;
        }
    }

    /// Whether there is room for more. An excerpt just stops when there is none, and a module fails.
    #[inline]
    fn has_room(&mut self) -> bool {
        let has_room = self.out.len() <= self.limit;
        if let (false, Some(ir), None) = (has_room, self.ir, &self.failure) {
            self.refuse_line(ir);
        }
        has_room
    }

    #[cold]
    fn refuse_line(&mut self, ir: &Module) {
        let error = Error::new(format!(
            "this would print as a line of more than {} MiB",
            self.limit >> 20
        ));
        let diagnostic = error.at(self.frame.op.unwrap_or(*ir.root())).locate(ir);
        self.failure = Some(std::io::Error::other(diagnostic));
    }

    pub(super) fn attribute_body(&mut self, attribute: Attribute, may_omit_type: bool) {
        self.nested(|printer| {
            let is_default_typed = printer.attribute_value(attribute);
            let ty = attribute.ty(printer.context).filter(|&ty| {
                ty != Type::NONE && !matches!(attribute, Attribute::TRUE | Attribute::FALSE)
            });
            if let Some(ty) = ty.filter(|_| !(may_omit_type && is_default_typed)) {
                printer.text(" : ");
                printer.ty(ty);
            }
        });
    }

    /// Prints an attribute without the `: type` that the format implies.
    pub fn attribute_without_type(&mut self, attribute: Attribute) {
        match self.collector {
            Some(_) => self.attribute(attribute),
            None => self.nested(|printer| {
                printer.attribute_value(attribute);
            }),
        }
    }

    /// Prints all of an attribute but its type, and says if that text would have it by default.
    fn attribute_value(&mut self, attribute: Attribute) -> bool {
        let context = self.context;
        match attribute.kind(context) {
            AttributeKind::Unit => self.text("unit"),
            AttributeKind::Integer(Type::I1, _) => self.text(if attribute == Attribute::TRUE {
                "true"
            } else {
                "false"
            }),
            AttributeKind::Integer(ty, value) => {
                self.integer(value);
                return *ty == Type::I64;
            }
            AttributeKind::Float(ty, value) => {
                let start = self.out.len();
                self.scalar(&Scalar::Float(*value), *ty);
                return *ty == Type::F64 && !self.out[start..].starts_with(b"0x");
            }
            AttributeKind::String(bytes) => self.string(bytes),
            AttributeKind::TypedString(text, _) => self.string(text.bytes(context)),
            AttributeKind::Type(kind) => self.type_body(attribute, kind),
            AttributeKind::Array(elements) => {
                self.text("[");
                self.separated(elements, |printer, &element| {
                    printer.nested_attribute(element, true);
                });
                self.text("]");
            }
            AttributeKind::Dictionary(_) => {
                self.text("{");
                self.separated(
                    Dictionary(attribute).entries(context),
                    |printer, &(name, value)| printer.named(name, value),
                );
                self.text("}");
            }
            AttributeKind::SymbolRef(root, nested) => {
                self.symbol_name(*root);
                for &name in nested {
                    self.text("::");
                    self.symbol_name(name);
                }
            }
            AttributeKind::DenseArray(element, values) => self.dense_array(*element, values),
            AttributeKind::DenseElements(elements) => self.dense_elements(elements),
            AttributeKind::DenseStrings(ty, strings) => self.dense_strings(*ty, strings),
            AttributeKind::DenseResource(_, key) => {
                self.text("dense_resource<");
                self.word(key.bytes(context));
                self.text(">");
                self.resource_keys.push(*key);
            }
            AttributeKind::Strided { strides, offset } => {
                self.text("strided<[");
                self.separated(strides, |printer, &stride| printer.size(stride));
                self.text("]");
                if *offset != 0 {
                    self.text(", offset: ");
                    self.size(*offset);
                }
                self.text(">");
            }
            AttributeKind::Distinct {
                identity,
                referenced,
            } => {
                let next = self.distinct_numbers.len();
                let number = *self.distinct_numbers.entry(*identity).or_insert(next);
                self.text("distinct[");
                self.number(number as u64);
                self.text("]<");
                if *referenced != Attribute::UNIT {
                    self.attribute(*referenced);
                }
                self.text(">");
            }
            AttributeKind::Location(_) => {
                self.text("loc(");
                self.location_body(Location(attribute));
                self.text(")");
            }
            AttributeKind::Defined(_) => self.dialect_symbol("#", attribute),
            AttributeKind::Opaque(text, _) => {
                self.text("#");
                self.out.extend_from_slice(text.bytes(context));
            }
        }
        false
    }

    pub(super) fn named(&mut self, name: Name, value: Attribute) {
        self.word(name.bytes(self.context));
        self.assigned(value);
    }

    /// Prints what follows a name in a dictionary.
    #[inline]
    pub(super) fn assigned(&mut self, value: Attribute) {
        if value != Attribute::UNIT {
            self.text(" = ");
            self.attribute(value);
        }
    }

    /// Prints an integer of any size.
    pub fn integer(&mut self, value: &Integer) {
        match value.to_i64() {
            Some(small) => self.number(small),
            None => self.text(&value.to_string()),
        }
    }
}

//! Attributes that hold many numbers: `dense` and `array`.

use smallvec::SmallVec;

use super::Printer;
use crate::{DenseElements, Name, Scalar, Type, TypeKind};

/// Dense elements print in hexadecimal when there are more than this many.
const MAX_DECIMAL_ELEMENTS: u64 = 100;

impl Printer<'_> {
    pub(super) fn scalar(&mut self, value: &Scalar, ty: Type) {
        match (value, ty.kind(self.context)) {
            (Scalar::Integer(bit), TypeKind::Integer(1, _)) => {
                self.text(if bit.to_i64() == Some(0) {
                    "false"
                } else {
                    "true"
                });
            }
            (Scalar::Integer(value), _) => self.integer(value),
            (Scalar::Float(value), TypeKind::Float(kind)) => self.text(&value.literal(*kind)),
            (Scalar::Float(_), _) => unreachable!("a float has a float type"),
        }
    }

    pub(super) fn dense_array(&mut self, element: Type, values: &[i64]) {
        self.text("array<");
        self.ty(element);
        self.text(if values.is_empty() { "" } else { ": " });
        let width = element.width(self.context).unwrap_or(64);
        self.separated(
            values.chunks(width.div_ceil(64) as usize),
            |printer, words| {
                let bytes: SmallVec<[u8; 16]> =
                    words.iter().flat_map(|word| word.to_le_bytes()).collect();
                printer.scalar(&Scalar::read(printer.context, element, &bytes), element);
            },
        );
        self.text(">");
    }

    pub(super) fn dense_elements(&mut self, elements: &DenseElements) {
        let context = self.context;
        let ty = elements.ty();
        let scalar_type = elements.scalar_type(self.context);
        let is_complex = scalar_type != ty.element(context);
        if !elements.is_splat() && ty.element_count(context) > Some(MAX_DECIMAL_ELEMENTS) {
            self.text("dense<\"0x");
            if scalar_type.width(context) == Some(1) && !is_complex {
                let pack = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit);
                self.hex(&elements.bytes().chunks(8).map(pack).collect::<Vec<_>>());
            } else {
                self.hex(elements.bytes());
            }
            return self.text("\">");
        }
        let mut scalars = elements.stored_scalars(context);
        let mut next = |printer: &mut Self, after: &str| {
            if let Some(scalar) = scalars.next() {
                printer.scalar(&scalar, scalar_type);
            }
            printer.text(after);
        };
        self.shaped_literal(ty, elements.is_splat(), |printer| {
            if is_complex {
                printer.text("(");
                next(printer, ",");
            }
            next(printer, if is_complex { ")" } else { "" });
        });
    }

    pub(super) fn dense_strings(&mut self, ty: Type, strings: &[Name]) {
        let mut remaining = strings.iter();
        self.shaped_literal(ty, strings.len() == 1, |printer| {
            if let Some(text) = remaining.next() {
                printer.string(text.bytes(printer.context));
            }
        });
    }

    /// Prints `dense<...>` with one element for a splat, or else lists nested as `ty` is shaped.
    fn shaped_literal(&mut self, ty: Type, is_splat: bool, mut element: impl FnMut(&mut Self)) {
        let shape = if is_splat {
            &[]
        } else {
            ty.shape(self.context).unwrap_or_default()
        };
        let count = if is_splat {
            1
        } else {
            ty.element_count(self.context).unwrap_or(0)
        };
        // How many lists start at an element: one for each trailing dimension that it is first in.
        let lists_starting = |index: u64| {
            let sizes = shape.iter().rev().scan(1, |size: &mut u64, &dimension| {
                *size *= dimension as u64;
                Some(*size)
            });
            sizes.take_while(|&size| index.is_multiple_of(size)).count()
        };
        self.text("dense<");
        self.separated(0..count, |printer, index| {
            printer.text(&"[".repeat(lists_starting(index)));
            element(printer);
            printer.text(&"]".repeat(lists_starting(index + 1)));
        });
        self.text(">");
    }
}

//! Builtin types.

use super::Printer;
use crate::{Attribute, DYNAMIC, Type, TypeKind};

impl Printer<'_> {
    /// Prints a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        self.attribute(ty.attribute());
    }

    /// Prints types with commas between them.
    #[inline]
    pub fn type_list(&mut self, types: impl IntoIterator<Item = Type>) {
        self.separated(types, Self::ty);
    }

    /// Prints `(inputs) -> results`.
    #[inline]
    pub fn function_type(&mut self, inputs: impl IntoIterator<Item = Type>, results: &[Type]) {
        self.text("(");
        self.type_list(inputs);
        self.text(")");
        self.result_types(results);
    }

    /// Prints an arrow and then one type, or any other number of them in parentheses.
    #[inline]
    pub fn result_types(&mut self, results: &[Type]) {
        self.text(" -> ");
        match results {
            [only] if only.signature(self.context).is_none() => self.ty(*only),
            _ => {
                self.text("(");
                self.type_list(results.iter().copied());
                self.text(")");
            }
        }
    }

    pub(super) fn type_body(&mut self, ty: Attribute, kind: &TypeKind) {
        match kind {
            TypeKind::Integer(width, signedness) => {
                self.text(signedness.prefix());
                self.number(*width);
            }
            TypeKind::Index => self.text("index"),
            TypeKind::None => self.text("none"),
            TypeKind::Float(kind) => self.text(kind.keyword()),
            TypeKind::Function { inputs, results } => {
                self.function_type(inputs.iter().copied(), results);
            }
            TypeKind::Defined(_) => self.dialect_symbol("!", ty),
            TypeKind::Opaque(text) => {
                self.text("!");
                self.out.extend_from_slice(text.bytes(self.context));
            }
            TypeKind::Tuple(elements) => {
                self.text("tuple<");
                self.type_list(elements.iter().copied());
                self.text(">");
            }
            TypeKind::Complex(part) => self.shaped("complex<", Some(&[]), &[], *part, &[]),
            TypeKind::Vector {
                shape,
                scalable,
                element,
            } => self.shaped("vector<", Some(shape), scalable, *element, &[]),
            TypeKind::Tensor {
                shape,
                element,
                encoding,
            } => self.shaped(
                "tensor<",
                shape.as_deref(),
                &[],
                *element,
                &[(*encoding, false)],
            ),
            TypeKind::MemRef {
                shape,
                element,
                layout,
                memory_space,
            } => {
                self.shaped(
                    "memref<",
                    shape.as_deref(),
                    &[],
                    *element,
                    &[(*layout, true), (*memory_space, true)],
                );
            }
        }
    }

    /// Each of `extras` comes with whether it may omit a default type.
    fn shaped(
        &mut self,
        opening: &str,
        shape: Option<&[i64]>,
        scalable: &[bool],
        element: Type,
        extras: &[(Option<Attribute>, bool)],
    ) {
        self.text(opening);
        if shape.is_none() {
            self.text("*x");
        }
        for (index, &size) in shape.unwrap_or_default().iter().enumerate() {
            let is_scalable = scalable.get(index) == Some(&true);
            self.text(if is_scalable { "[" } else { "" });
            self.size(size);
            self.text(if is_scalable { "]x" } else { "x" });
        }
        self.ty(element);
        for &(extra, may_omit_type) in extras {
            if let Some(extra) = extra {
                self.text(", ");
                self.nested_attribute(extra, may_omit_type);
            }
        }
        self.text(">");
    }

    pub(super) fn size(&mut self, size: i64) {
        if size == DYNAMIC {
            self.text("?");
        } else {
            self.number(size);
        }
    }
}

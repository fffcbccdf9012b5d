//! What each field becomes: its names and types in Rust, and its row in the description of its owner.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Emitter, number};
use crate::model::{Arity, Field, FieldKind, Literal, Record, ValueType};
use crate::names::{ident, shouty, snake};

/// The constant that names a field's slot.
pub fn slot(field: &Field) -> TokenStream {
    let name = ident(&shouty(&field.name));
    quote!(Self::#name)
}

/// The name of a local or a parameter that holds a field, clear of those that generated code uses.
pub fn variable(name: &str) -> Ident {
    let name = snake(name);
    let is_taken = matches!(
        &*name,
        "builder"
            | "context"
            | "holds"
            | "op"
            | "operands"
            | "parser"
            | "printer"
            | "verifier"
            | "parameters"
    ) || name.starts_with("type_of_");
    ident(&if is_taken { format!("{name}_") } else { name })
}

/// The type that holds as many of `item` as `arity` allows.
pub fn with_arity(item: TokenStream, arity: Arity) -> TokenStream {
    match arity {
        Arity::Single => item,
        Arity::Optional => quote!(Option<#item>),
        Arity::Variadic => quote!(&[#item]),
        Arity::Nested(_) => quote!(&[&[#item]]),
    }
}

impl Emitter<'_> {
    pub(super) fn slot_type(&self, field: &Field) -> TokenStream {
        match field.kind {
            FieldKind::Operand => quote!(rt::Operands),
            FieldKind::Result => quote!(rt::Results),
            FieldKind::Region => quote!(rt::Regions),
            FieldKind::Successor => quote!(rt::Successors),
            FieldKind::Attribute => {
                let value_type = self.value_type(&field.value_type());
                quote!(rt::Slot<#value_type>)
            }
        }
    }

    /// The type as which an attribute is handed out and taken.
    pub(super) fn attribute_type(&self, field: &Field) -> TokenStream {
        let value_type = self.value_type(&field.value_type());
        match field.value_type() {
            ValueType::Unit => quote!(bool),
            _ if field.may_be_absent() => quote!(Option<#value_type>),
            _ => value_type,
        }
    }

    /// Turns `value`, of [`Self::attribute_type`], into the `Option` that a slot holds.
    pub(super) fn stored_value(field: &Field, value: &Ident) -> TokenStream {
        match field.value_type() {
            ValueType::Unit => quote!(#value.then_some(rt::Unit)),
            _ if field.may_be_absent() => quote!(#value),
            _ => quote!(Some(#value)),
        }
    }

    /// The rows that describe a record's fields of one kind.
    pub(super) fn field_table(&mut self, record: &Record, kind: FieldKind) -> Vec<TokenStream> {
        record
            .slots(kind)
            .into_iter()
            .map(|field| self.field_row(record, field))
            .collect()
    }

    fn field_row(&mut self, record: &Record, field: &Field) -> TokenStream {
        let name = &field.name;
        let arity = match field.arity {
            Arity::Nested(sizes) => {
                let sizes = number(record.fields[sizes].slot);
                quote!(rt::Arity::Nested(#sizes))
            }
            simple => {
                let simple = ident(&format!("{simple:?}"));
                quote!(rt::Arity::#simple)
            }
        };
        match field.kind {
            FieldKind::Operand | FieldKind::Result => {
                let constraint = self.constraint(&field.constraint);
                match field.arity {
                    Arity::Single => quote!(rt::ValueInfo::single(#name, #constraint)),
                    _ => quote!(rt::ValueInfo::new(#name, #arity, #constraint)),
                }
            }
            FieldKind::Region | FieldKind::Successor => {
                let passes = field
                    .passes
                    .map(|operands| number(record.fields[operands].slot));
                let passes =
                    passes.map_or_else(|| quote!(None), |slot| quote!(Some(rt::Operands(#slot))));
                quote!(rt::ValueInfo::blocks(#name, #arity, #passes))
            }
            FieldKind::Attribute => {
                let constraint = self.constraint(&field.constraint);
                let presence = ident(if field.arity == Arity::Single {
                    "required"
                } else {
                    "optional"
                });
                let default = field.default.as_ref().map(|default| {
                    let value = self.literal(default, &quote!(context));
                    let value_type = self.value_type(&field.value_type());
                    let needs_type = matches!(default, Literal::Integer(_) | Literal::EmptyArray);
                    let value_type = needs_type.then(|| quote!(::<#value_type>));
                    quote!(.or(|context| rt::store #value_type (context, #value)))
                });
                let shown = field.shown.then(|| quote!(.shown()));
                quote!(rt::AttributeInfo::#presence(#name, #constraint) #default #shown)
            }
        }
    }
}

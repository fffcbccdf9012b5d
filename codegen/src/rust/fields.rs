//! What each field becomes: a slot constant, accessors and a row of a table.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Emitter, docs, docs_or, number};
use crate::model::{Arity, Field, FieldKind, Record, ValueType};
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
        "builder" | "context" | "holds" | "op" | "parser" | "printer" | "verifier" | "parameters"
    ) || name.starts_with("type_of_");
    ident(&if is_taken { format!("{name}_") } else { name })
}

pub fn getter_docs(field: &Field) -> TokenStream {
    docs_or(
        &field.docs,
        format!("The {} `{}`.", field.kind.noun(), field.name),
    )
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

    pub(super) fn slot_constant(&self, field: &Field) -> TokenStream {
        let (name, slot_type, index) = (
            ident(&shouty(&field.name)),
            self.slot_type(field),
            number(field.slot),
        );
        let value = if field.kind == FieldKind::Attribute {
            quote!(rt::Slot::new(#index))
        } else {
            quote!(#slot_type(#index))
        };
        quote!(pub(crate) const #name: #slot_type = #value;)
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

    /// The getter of a field of the op `op`, which keeps it in `slot`.
    pub(super) fn getter(
        &self,
        field: &Field,
        op: &TokenStream,
        slot: &TokenStream,
    ) -> TokenStream {
        use {Arity::*, FieldKind::*};
        let (result, body) = match (field.kind, field.arity) {
            (Operand, Single) => (quote!(rt::Value), quote!(#op.operands_in(ir, #slot)[0])),
            (Operand, Optional) => (
                quote!(Option<rt::Value>),
                quote!(#op.operands_in(ir, #slot).first().copied()),
            ),
            (Operand, Variadic) => (quote!(&[rt::Value]), quote!(#op.operands_in(ir, #slot))),
            (Operand, Nested(_)) => (
                quote!(impl ExactSizeIterator<Item = &[rt::Value]>),
                quote!(#op.operand_lists_in(ir, #slot)),
            ),
            (Result, Single) => (quote!(rt::Value), quote!(#op.result_in(ir, #slot))),
            (Result, Optional) => (
                quote!(Option<rt::Value>),
                quote!(#op.results_in(ir, #slot).next()),
            ),
            (Result, _) => (quote!(rt::ResultRange), quote!(#op.results_in(ir, #slot))),
            (Region, Single) => (quote!(rt::Region), quote!(#op.regions_in(ir, #slot)[0])),
            (Region, _) => (quote!(&[rt::Region]), quote!(#op.regions_in(ir, #slot))),
            (Successor, Single) => (quote!(rt::Block), quote!(#op.successors_in(ir, #slot)[0])),
            (Successor, _) => (quote!(&[rt::Block]), quote!(#op.successors_in(ir, #slot))),
            (Attribute, _) if field.is_sizes => return quote!(),
            (Attribute, arity) => {
                let body = match &field.default {
                    _ if field.value_type() == ValueType::Unit => {
                        quote!(#op.get::<rt::Unit>(ir, #slot).is_some())
                    }
                    Some(default) => {
                        let default = self.literal(default, &quote!(ir));
                        quote!(#op.get(ir, #slot).unwrap_or(#default))
                    }
                    None if arity == Optional => quote!(#op.get(ir, #slot)),
                    None => quote!(#op.required(ir, #slot)),
                };
                (self.attribute_type(field), body)
            }
        };
        let (docs, name) = (getter_docs(field), ident(&snake(&field.name)));
        quote! {
            #docs
            pub fn #name(self, ir: &rt::Module) -> #result {
                #body
            }
        }
    }

    /// A builder takes what an op must have, so all that is optional has a setter.
    pub(super) fn setter(&self, field: &Field) -> TokenStream {
        let (op, slot) = (quote!(self.0), slot(field));
        let (value_type, statement) = match (field.kind, field.arity) {
            (FieldKind::Operand, Arity::Optional) => (
                quote!(Option<rt::Value>),
                quote!(#op.set_operands_in(ir, #slot, value.as_slice())),
            ),
            (FieldKind::Attribute, _) if field.is_omissible() => {
                let stored = Self::stored_value(field, &ident("value"));
                (
                    self.attribute_type(field),
                    quote!(#op.set(ir, #slot, #stored)),
                )
            }
            _ => return quote!(),
        };
        let (docs, name) = (
            docs(&format!("Sets `{}`.", field.name)),
            ident(&format!("set_{}", snake(&field.name))),
        );
        quote! {
            #docs
            pub fn #name(self, ir: &mut rt::Module, value: #value_type) -> Self {
                #statement;
                self
            }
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
                quote!(rt::ValueInfo::new(#name, #arity, #constraint))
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
                    let (value, value_type) = (
                        self.literal(default, &quote!(context)),
                        self.value_type(&field.value_type()),
                    );
                    quote!(.or(|context| rt::store::<#value_type>(context, #value)))
                });
                let shown = field.shown.then(|| quote!(.shown()));
                quote!(rt::AttributeInfo::#presence(#name, #constraint) #default #shown)
            }
        }
    }
}

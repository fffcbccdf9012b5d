//! An op's `create` function.

use proc_macro2::TokenStream;
use quote::quote;

use super::expressions::{Reader, is_fallible, type_variable};
use super::fields::{slot, variable, with_arity};
use super::{Emitter, number};
use crate::model::{Arity, Field, FieldKind, Record};

/// Joins the single items and the lists of some groups into one slice.
fn joined(fields: &[&Field], name: impl Fn(&Field) -> proc_macro2::Ident) -> TokenStream {
    let names = fields.iter().map(|field| name(field));
    if fields.iter().all(|field| field.arity == Arity::Single) {
        return quote!(&[#(#names),*]);
    }
    let parts: Vec<_> = fields
        .iter()
        .zip(names)
        .map(|(field, name)| match field.arity {
            Arity::Single => quote!(&[#name][..]),
            Arity::Optional => quote!(#name.as_slice()),
            _ => quote!(&#name[..]),
        })
        .collect();
    if let [only] = &parts[..] {
        only.clone()
    } else {
        quote!(&[#(#parts),*].concat())
    }
}

impl Emitter<'_> {
    pub(super) fn builder(&mut self, record: &Record) -> TokenStream {
        let is_inferred = |id| record.result_inference.iter().any(|step| step.field == id);
        let given = record
            .fields
            .iter()
            .filter(|field| field.is_given_to_builder());
        let open_results = record
            .fields
            .iter()
            .enumerate()
            .filter(|&(id, field)| field.kind == FieldKind::Result && !is_inferred(id));
        let parameters: Vec<_> = given
            .chain(open_results.map(|(_, field)| field))
            .map(|field| self.parameter(field))
            .collect();
        let inference = record.result_inference.iter().map(|step| {
            let name = type_variable(&record.fields[step.field]);
            let value = self.expression(record, &step.value, Reader::Builder);
            quote!(let #name = #value;)
        });
        let inference: Vec<_> = inference.collect();

        let (preparation, insert) = self.insertion(record);
        let stores = record
            .fields
            .iter()
            .filter(|field| field.is_given_to_builder())
            .filter_map(|field| {
                let slot = slot(field);
                let name = variable(&field.name);
                match (field.kind, field.arity) {
                    (FieldKind::Attribute, _) => Some(quote!(op.set(builder, #slot, Some(#name));)),
                    (_, Arity::Nested(_)) => {
                        Some(quote!(op.set_operand_lists_in(builder, #slot, #name);))
                    }
                    _ => None,
                }
            });
        let stores: Vec<_> = stores.collect();
        let (body, created) = if stores.is_empty() {
            (quote!(), quote!(Self(#insert)))
        } else {
            (quote!(let op = #insert; #(#stores)*), quote!(Self(op)))
        };
        let (result, created) = if record
            .result_inference
            .iter()
            .any(|step| is_fallible(&step.value))
        {
            (quote!(rt::Result<Self>), quote!(Ok(#created)))
        } else {
            (quote!(Self), created)
        };
        quote! {
            /// Inserts the op. To give an optional field, call its setter.
            pub fn create(builder: &mut rt::Builder, #(#parameters),*) -> #result {
                #(#inference)*
                #preparation
                #body
                #created
            }
        }
    }

    /// The call that makes the op, and any statement that must come before it.
    fn insertion(&self, record: &Record) -> (TokenStream, TokenStream) {
        let info = self.info(&record.link);
        let [operands, results, successors, regions] = [
            FieldKind::Operand,
            FieldKind::Result,
            FieldKind::Successor,
            FieldKind::Region,
        ]
        .map(|kind| record.slots(kind));
        let results = joined(&results, type_variable);
        let name = |field: &Field| variable(&field.name);
        let is_single = |field: &&Field| field.arity == Arity::Single;
        if operands.iter().all(is_single) && successors.is_empty() && regions.is_empty() {
            let is_long = operands.len() > 2;
            let names = operands.into_iter().map(name);
            let list = quote!([#(#names),*]);
            let (preparation, list) = if is_long {
                (quote!(let operands = #list;), quote!(operands))
            } else {
                (quote!(), list)
            };
            return (
                preparation,
                quote!(rt::insert(builder, &#info, #list, #results)),
            );
        }
        let groups = operands
            .into_iter()
            .map(|field| match (field.arity, name(field)) {
                (Arity::Single, name) => quote!(&[#name]),
                (Arity::Variadic, name) => quote!(#name),
                _ => quote!(&[]),
            });
        let successors = joined(&successors, name);
        let (single, counted): (Vec<_>, Vec<_>) = regions.into_iter().partition(is_single);
        let single = number(single.len());
        let counted = counted.into_iter().map(name);
        (
            quote!(let operands: &[&[rt::Value]] = &[#(#groups),*];),
            quote!(builder.insert(&#info, operands, #results, #successors, #single #(+ #counted)*)),
        )
    }

    fn parameter(&self, field: &Field) -> TokenStream {
        let (name, item) = match field.kind {
            FieldKind::Operand => (variable(&field.name), quote!(rt::Value)),
            FieldKind::Result => (type_variable(field), quote!(rt::Type)),
            FieldKind::Successor => (variable(&field.name), quote!(rt::Block)),
            FieldKind::Attribute => (variable(&field.name), self.attribute_type(field)),
            FieldKind::Region => {
                let count = variable(&field.name);
                return quote!(#count: usize);
            }
        };
        let parameter_type = with_arity(item, field.arity);
        quote!(#name: #parameter_type)
    }
}

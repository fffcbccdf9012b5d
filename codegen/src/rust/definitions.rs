//! Types and attributes.

use proc_macro2::TokenStream;
use quote::quote;

use super::fields::{getter_docs, slot, variable};
use super::{Emitter, list_entry, number, record_docs};
use crate::model::{FieldKind, Record, RecordKind, ValueType};
use crate::names::{ident, snake};

impl Emitter<'_> {
    pub(super) fn definition(&mut self, record: &Record) -> TokenStream {
        let (handle, info, name) = (
            self.handle(&record.link),
            self.info(&record.link),
            record.full_name(),
        );
        let is_type = record.kind == RecordKind::Type;
        let (inner, sigil) = if is_type {
            (quote!(rt::Type), '!')
        } else {
            (quote!(rt::Attribute), '#')
        };
        let docs = record_docs(record, &format!("{sigil}{name}"));
        let constants: Vec<_> = record
            .fields
            .iter()
            .map(|field| self.slot_constant(field))
            .collect();
        let (constructor, getters) = (self.constructor(record), self.parameter_getters(record));
        let (parsers, parser_paths) = self.parsers(record);
        let printer = (!record.formats.is_empty()).then(|| self.printer(record));
        let mut checks = self.requirements(record, "parameters");
        checks.extend(
            record
                .verify_hooks
                .iter()
                .map(|_| quote!(parameters.run_hook::<Self>()?;)),
        );
        let verifier = (!checks.is_empty()).then(|| quote!(fn __verify(parameters: &rt::Parameters) -> rt::Result<()> { #(#checks)* Ok(()) }));

        let mut entries = vec![list_entry(
            "parameters",
            self.field_table(record, FieldKind::Attribute),
        )];
        let identity = record
            .fields
            .iter()
            .position(|field| field.is_identity)
            .map(number);
        entries.extend(identity.map(|slot| quote!(identity: Some(#slot),)));
        entries.extend(
            record
                .alias
                .as_ref()
                .map(|stem| quote!(alias: Some(#stem),)),
        );
        let bare_if = record
            .bare_if
            .as_ref()
            .map(|constraint| self.constraint(constraint));
        entries.extend(bare_if.map(|constraint| quote!(bare_if: #constraint,)));
        entries.push(list_entry("parsers", parser_paths));
        entries.extend(printer.is_some().then(|| quote!(print: #handle::__print,)));
        entries.extend(
            verifier
                .is_some()
                .then(|| quote!(verify: #handle::__verify,)),
        );
        quote! {
            #docs
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct #handle(#inner);
            rt::definition_handle!(#handle, #inner, #info);
            impl #handle {
                #(#constants)*
                #constructor
                #getters
                #parsers
                #printer
                #verifier
            }
            #[doc(hidden)]
            pub static #info: rt::DefinitionInfo = rt::DefinitionInfo {
                name: #name,
                is_type: #is_type,
                #(#entries)*
                ..rt::DefinitionInfo::EMPTY
            };
        }
    }

    fn constructor(&self, record: &Record) -> TokenStream {
        let info = self.info(&record.link);
        let names: Vec<_> = record
            .fields
            .iter()
            .map(|field| variable(&field.name))
            .collect();
        let types = record.fields.iter().map(|field| self.attribute_type(field));
        let stored = record
            .fields
            .iter()
            .zip(&names)
            .map(|(field, name)| Self::stored_value(field, name));
        quote! {
            /// Interns an instance.
            pub fn new(context: &rt::Context, #(#names: #types),*) -> Self {
                rt::instantiate(context, &#info, &[#(rt::parameter(context, #stored)),*])
            }
        }
    }

    fn parameter_getters(&self, record: &Record) -> TokenStream {
        let getters = record.fields.iter().map(|field| {
            let (docs, name, result, slot) = (getter_docs(field), ident(&snake(&field.name)), self.attribute_type(field), slot(field));
            let method = match field.value_type() {
                ValueType::Unit => quote!(has),
                _ if field.may_be_absent() => quote!(get),
                _ => quote!(required),
            };
            quote!(#docs pub fn #name(self, context: &rt::Context) -> #result { rt::Parameters::of(context, self).#method(#slot) })
        });
        getters.collect()
    }
}

//! Types and attributes.

use proc_macro2::TokenStream;
use quote::quote;

use super::fields::variable;
use super::tables::Table;
use super::{Emitter, format, number, record_docs};
use crate::model::{Constraint, FieldKind, Record, RecordKind};
use crate::names::is_type_keyword;

impl Emitter<'_> {
    pub(super) fn definition(&mut self, record: &Record) -> String {
        let handle = self.handle(&record.link);
        let info = self.info(&record.link);
        let name = record.full_name();
        let is_type = record.kind == RecordKind::Type;
        let inner = if is_type {
            quote!(rt::Type)
        } else {
            quote!(rt::Attribute)
        };
        let docs = record_docs(record, &record.spelling());
        let verifier = self.definition_verifier(record);

        let mut table = Table::default();
        table.add_list("parameters", self.field_table(record, FieldKind::Attribute));
        let identity = record.fields.iter().position(|field| field.is_identity);
        table.add(
            "identity",
            identity.map(number).map(|slot| quote!(Some(#slot))),
        );
        table.add(
            "alias",
            record.alias.as_ref().map(|stem| quote!(Some(#stem))),
        );
        // Without its prefix, a type that is named like a builtin one would be read as that.
        let never = (is_type && is_type_keyword(&record.mnemonic)).then(Constraint::nothing);
        let bare_if = never.as_ref().or(record.bare_if.as_ref());
        table.add(
            "bare_if",
            bare_if.map(|constraint| self.constraint(constraint)),
        );
        self.add_behavior(&mut table, record, verifier);

        let constructor = self.constructor(record);
        let items = &table.items;
        let entries = table.entries();
        let declaration = quote! {
            #docs
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct #handle(#inner);
            rt::definition_handle!(#handle, #inner, #info);
        };
        let implementation = quote! {
            impl #handle {
                #constructor
                #items
            }
            #[doc(hidden)]
            pub static #info: rt::DefinitionInfo = rt::DefinitionInfo {
                name: #name,
                is_type: #is_type,
                #entries
                ..rt::DefinitionInfo::EMPTY
            };
        };
        format(declaration) + &self.accessor_table(record) + &format(implementation)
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
                let parameters = [#(rt::parameter(context, #stored)),*];
                rt::instantiate(context, &#info, &parameters)
            }
        }
    }
}

//! A family's handle, and how each op belongs to it.

use super::dispatch::variant;
use super::{Emitter, docs_or, format, number, record_docs};
use crate::model::{Fact, FactKind, Membership, Record};
use crate::names::{ident, shouty, snake};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn membership(&mut self, record: &Record, membership: &Membership) -> TokenStream {
        let slots = membership
            .fields
            .iter()
            .map(|&id| number(record.fields[id].slot));
        let facts = membership.facts.iter().map(|fact| match fact {
            Fact::String(text) => quote!(rt::Fact::String(#text)),
            Fact::Int(value) => quote!(rt::Fact::Int(#value)),
            Fact::Bool(value) => quote!(rt::Fact::Bool(#value)),
            Fact::Fields(ids) => {
                let fields = ids.iter().map(|&id| {
                    let kind = ident(&format!("{:?}", record.fields[id].kind));
                    let slot = number(record.fields[id].slot);
                    quote!(rt::Field::#kind(#slot))
                });
                quote!(rt::Fact::Fields(&[#(#fields),*]))
            }
        });
        let family = self.info(&membership.family);
        let mut facts = quote!(&[#(#facts),*]);
        // An op repeats its facts for each family that inherits them, and most keep the defaults.
        if !membership.facts.is_empty() {
            let name = self.facts.name_of(&facts.to_string()).unwrap_or_else(|| {
                let name = shouty(&format!("like {}", variant(&record.link)));
                self.facts.add(facts.to_string(), name, facts)
            });
            facts = quote!(facts::#name);
        }
        quote!(rt::Membership(&#family, &[#(#slots),*], #facts))
    }

    pub(super) fn family(&self, record: &Record) -> String {
        let handle = self.handle(&record.link);
        let info = self.info(&record.link);
        let name = &record.link.name;
        let docs = record_docs(record, &format!("family {name}"));
        let facts = record
            .facts
            .iter()
            .enumerate()
            .map(|(index, (name, docs, kind))| {
                let (result, reader) = match kind {
                    FactKind::String => (quote!(&'static str), quote!(string_fact)),
                    FactKind::Int => (quote!(i64), quote!(int_fact)),
                    FactKind::Bool => (quote!(bool), quote!(bool_fact)),
                    FactKind::Fields => (quote!(&'static [rt::Field]), quote!(fields_fact)),
                };
                let docs = docs_or(docs, format!("The fact `{name}`."));
                let name = ident(&snake(name));
                let index = number(index);
                quote!(#docs pub fn #name(self) -> #result { self.0.#reader(#index) })
            });
        let methods: TokenStream = self
            .nested_accessors(record)
            .into_iter()
            .chain(facts.flatten())
            .collect();
        let methods = (!methods.is_empty()).then(|| quote!(impl #handle { #methods }));
        let declaration = quote! {
            #docs
            #[derive(Clone, Copy, Debug)]
            pub struct #handle(rt::Member);
            rt::family_handle!(#handle, #info);
        };
        let implementation = quote! {
            #methods
            #[doc(hidden)]
            pub static #info: rt::FamilyInfo = rt::FamilyInfo::new(#name);
        };
        format(declaration) + &self.accessor_table(record) + &format(implementation)
    }
}

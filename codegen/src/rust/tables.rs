//! The static that describes an op, a type or an attribute, and the functions that it points to.
//! What an earlier declaration has already is not written again, so the members of a family share
//! one parser, printer and verifier.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::formats::struct_constants;
use crate::model::Record;
use crate::names::{ident, shouty};

#[derive(Default)]
pub struct Table {
    /// The fields of the static that differ from the runtime's `EMPTY`.
    entries: Vec<(&'static str, TokenStream)>,
    /// What they need in the handle's `impl`.
    pub items: TokenStream,
}

/// What has been written so far.
#[derive(Default)]
pub struct Shared {
    /// By the text of some functions and of the constants that they name, the handle that has them.
    functions: HashMap<String, TokenStream>,
    /// By families and keys, the static of the first such op and the text of its values.
    models: HashMap<String, (TokenStream, Vec<String>)>,
}

impl Table {
    pub fn add(&mut self, key: &'static str, value: Option<TokenStream>) {
        self.entries.extend(value.map(|value| (key, value)));
    }

    pub fn add_list(&mut self, key: &'static str, items: impl IntoIterator<Item = TokenStream>) {
        let items = Vec::from_iter(items);
        self.add(key, (!items.is_empty()).then(|| quote!(&[#(#items),*])));
    }

    /// The `key: value,` pairs.
    pub fn entries(&self) -> TokenStream {
        let pairs = self.entries.iter().map(|(key, value)| {
            let key = ident(key);
            quote!(#key: #value,)
        });
        pairs.collect()
    }
}

impl Emitter<'_> {
    /// Adds a record's parsers and printer, and its verifier if it has one.
    pub(super) fn add_behavior(
        &mut self,
        table: &mut Table,
        record: &Record,
        verifier: Option<TokenStream>,
    ) {
        if !record.formats.is_empty() {
            table.items.extend(struct_constants(record));
            let (parsers, names) = self.parsers(record);
            let owner = self.owner_of(parsers, record, table);
            table.add_list("parsers", names.iter().map(|name| quote!(#owner::#name)));
            let printer = self.printer(record);
            let owner = self.owner_of(printer, record, table);
            table.add("print", Some(quote!(#owner::__print)));
        }
        let owner = verifier.map(|verifier| self.owner_of(verifier, record, table));
        table.add("verify", owner.map(|owner| quote!(#owner::__verify)));
    }

    /// The handle on which to find `functions`. They are added to `table` if they are new.
    fn owner_of(
        &mut self,
        functions: TokenStream,
        record: &Record,
        table: &mut Table,
    ) -> TokenStream {
        let mut meaning = format!("{functions} {}", struct_constants(record));
        for field in &record.fields {
            let constant = ident(&shouty(&field.name)).to_string();
            if meaning.contains(&constant) {
                meaning += &format!("{constant}: {} = {};", self.slot_type(field), field.slot);
            }
        }
        let handle = self.handle(&record.link);
        let owner = self.shared.functions.entry(meaning).or_insert_with(|| {
            table.items.extend(functions);
            handle
        });
        owner.clone()
    }

    /// Drops the entries that the first op of the same families has too, and returns the static
    /// from which to take all that `table` then lacks.
    pub(super) fn base_of(&mut self, record: &Record, table: &mut Table) -> TokenStream {
        let families = record
            .memberships
            .iter()
            .map(|membership| &*membership.family.rust);
        let keys = table.entries.iter().map(|&(key, _)| key);
        let kind = Vec::from_iter(families.chain(keys)).join(" ");
        let Some((model, values)) = self.shared.models.get(&kind) else {
            let values = table.entries.iter().map(|(_, value)| value.to_string());
            let model = (self.info(&record.link), values.collect());
            self.shared.models.insert(kind, model);
            return quote!(rt::OpInfo::EMPTY);
        };
        let mut values = values.iter();
        let count = table.entries.len();
        table
            .entries
            .retain(|(_, value)| values.next() != Some(&value.to_string()));
        if table.entries.len() < count {
            model.clone()
        } else {
            quote!(rt::OpInfo::EMPTY)
        }
    }
}

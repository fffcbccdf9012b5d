//! Values that many declarations use, each written once in a module of named statics.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::names::ident;

/// One static for each distinct `Key`.
pub struct Statics<Key> {
    names: HashMap<Key, String>,
    values: BTreeMap<String, TokenStream>,
    /// How many names have been tried for each stem.
    tried: HashMap<String, usize>,
}

impl<Key: Hash + Eq> Statics<Key> {
    pub fn new() -> Self {
        Self {
            names: HashMap::new(),
            values: BTreeMap::new(),
            tried: HashMap::new(),
        }
    }

    pub fn name_of(&self, key: &Key) -> Option<Ident> {
        self.names.get(key).map(|name| ident(name))
    }

    /// Adds a static called `stem`, or that and a number if the name is taken.
    pub fn add(&mut self, key: Key, stem: String, value: TokenStream) -> Ident {
        let tried = self.tried.entry(stem.clone()).or_insert(1);
        let mut name = stem.clone();
        while self.values.contains_key(&name) {
            *tried += 1;
            name = format!("{stem}_{tried}");
        }
        self.values.insert(name.clone(), value);
        self.names.insert(key, name.clone());
        ident(&name)
    }

    /// The module that holds them all, or nothing if there are none.
    pub fn module(&self, name: &str, static_type: TokenStream) -> TokenStream {
        if self.values.is_empty() {
            return quote!();
        }
        let statics = self.values.iter().map(|(name, value)| {
            let name = ident(name);
            quote!(pub static #name: #static_type = #value;)
        });
        let name = ident(name);
        quote! {
            mod #name {
                use super::*;
                #(#statics)*
            }
        }
    }
}

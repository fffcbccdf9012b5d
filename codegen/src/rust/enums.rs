//! Enums and bit flags.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, docs_or, number};
use crate::model::{Case, Enum, EnumStorage, Link};
use crate::names::{camel, ident, shouty};

/// The static for the attribute that holds an enum's values.
pub fn wrapper_info(link: &Link) -> TokenStream {
    let name = ident(&format!("{}_WRAPPER", shouty(&link.rust)));
    quote!(#name)
}

fn case_docs(case: &Case) -> TokenStream {
    let fallback = if case.spelling.is_empty() {
        "Not written.".to_owned()
    } else {
        format!("`{}`.", case.spelling)
    };
    docs_or(&case.docs, fallback)
}

impl Emitter<'_> {
    pub(super) fn enumeration(&self, enumeration: &Enum) -> TokenStream {
        let handle = self.handle(&enumeration.link);
        let info = self.info(&enumeration.link);
        let name = &enumeration.link.name;
        let docs = docs_or(&enumeration.docs, format!("The values of `{name}`."));
        let declaration = match enumeration.flags {
            Some(_) => flags(enumeration, &handle, &info),
            None => plain(enumeration, &handle, &info),
        };
        // The runtime prints the first case that fits, so the largest groups come first.
        let mut cases: Vec<_> = enumeration.cases.iter().collect();
        cases.sort_by_key(|case| {
            std::cmp::Reverse(if case.is_group {
                case.value.count_ones()
            } else {
                0
            })
        });
        let (spellings, values): (Vec<_>, Vec<_>) = cases
            .iter()
            .map(|case| (&case.spelling, number(case.value)))
            .unzip();
        let style = match &enumeration.flags {
            Some((separator, quoted)) => {
                quote!(Some(rt::FlagStyle { separator: #separator, quoted: #quoted }))
            }
            None => quote!(None),
        };
        let wrapper_info = wrapper_info(&enumeration.link);
        let (storage, wrapper) = match &enumeration.storage {
            EnumStorage::I32 => (quote!(Integer(rt::Type::I32)), quote!()),
            EnumStorage::I64 => (quote!(Integer(rt::Type::I64)), quote!()),
            EnumStorage::Wrapped(mnemonic) => {
                let full_name = format!("{}.{mnemonic}", self.dialect.name);
                let mut definition = quote!(rt::DefinitionInfo::wrapping::<#handle>(#full_name));
                if let Some(between) = &enumeration.between {
                    definition = quote!(rt::DefinitionInfo {
                        parsers: &[|parser| #info.parse_between(parser, #(#between),*)],
                        print: |printer| #info.print_between(printer, #(#between),*),
                        ..#definition
                    });
                }
                let wrapper = quote!(static #wrapper_info: rt::DefinitionInfo = #definition;);
                (quote!(Wrapped(&#wrapper_info)), wrapper)
            }
        };
        quote! {
            #docs
            #declaration
            #[doc(hidden)]
            pub static #info: rt::EnumInfo = rt::EnumInfo {
                name: #name,
                cases: &[#((#spellings, #values)),*],
                flags: #style,
                storage: rt::EnumStorage::#storage,
            };
            #wrapper
        }
    }
}

fn plain(enumeration: &Enum, handle: &TokenStream, info: &TokenStream) -> TokenStream {
    let cases = &enumeration.cases;
    let names: Vec<_> = cases.iter().map(|case| ident(&camel(&case.name))).collect();
    let values: Vec<_> = cases.iter().map(|case| number(case.value)).collect();
    let docs = cases.iter().map(case_docs);
    quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u64)]
        pub enum #handle {
            #(#docs #names = #values),*
        }
        rt::cases_value!(#handle, #info: #(#names),*);
    }
}

fn flags(enumeration: &Enum, handle: &TokenStream, info: &TokenStream) -> TokenStream {
    let constants = enumeration.cases.iter().map(|case| {
        let docs = case_docs(case);
        let name = ident(&shouty(&case.name));
        let value = number(case.value);
        quote!(#docs pub const #name: Self = Self(#value);)
    });
    quote! {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct #handle(u64);
        rt::flags_value!(#handle, #info);
        impl #handle {
            #(#constants)*
        }
    }
}

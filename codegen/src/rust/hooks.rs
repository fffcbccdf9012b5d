//! A trait for each piece of hand-written code that a spec names. One trait per hook lets a
//! dialect spread them over files as it likes, and lets rustc name the one that is missing.

use proc_macro2::TokenStream;
use quote::quote;

use super::fields::variable;
use super::{Emitter, docs, docs_or};
use crate::model::{SlotType, ValueType};
use crate::names::ident;

impl Emitter<'_> {
    pub(super) fn hooks(&self) -> TokenStream {
        let syntax = self.dialect.syntax_hooks.iter().map(|hook| {
            let name = ident(&hook.link.rust);
            let docs = docs(&format!("The syntax of `custom<{}>`.", hook.link.name));
            let parameters = hook.parameters.iter().map(|(name, slot)| {
                let name = variable(name);
                let slot = self.hook_slot(slot);
                quote!(#name: #slot)
            });
            let parameters: Vec<_> = parameters.collect();
            quote! {
                #docs
                pub trait #name {
                    /// Reads the syntax into the given fields.
                    fn parse(parser: &mut rt::Parser, #(#parameters),*) -> rt::Result<()>;
                    /// Prints the given fields.
                    fn print(printer: &mut rt::Printer, #(#parameters),*);
                }
            }
        });
        let constraints = self.dialect.constraint_hooks.iter().map(|hook| {
            let name = ident(&hook.link.rust);
            let value = self.hook_value(&hook.base.value_type());
            let docs = docs(&format!(
                "The constraint `{}`: {}.",
                hook.link.name, hook.description
            ));
            quote! {
                #docs
                pub trait #name {
                    /// Whether `value` satisfies the constraint.
                    fn accepts(context: &rt::Context, value: #value) -> bool;
                }
            }
        });
        let functions = self.dialect.functions.iter().map(|function| {
            let name = ident(&function.link.rust);
            let result = self.hook_value(&function.result);
            let docs = docs_or(
                &function.docs,
                format!("The function `{}`.", function.link.name),
            );
            let (names, types): (Vec<_>, Vec<_>) = function
                .parameters
                .iter()
                .map(|(name, kind)| (variable(name), self.hook_value(kind)))
                .unzip();
            quote! {
                #docs
                pub trait #name {
                    /// Computes the result. The arguments may not have been verified yet.
                    fn call(context: &rt::Context, #(#names: #types),*) -> rt::Result<#result>;
                }
            }
        });
        let attributes = self.dialect.verifies_attributes.then(|| {
            quote! {
                /// The check behind `verify attributes`.
                pub trait VerifyAttribute {
                    /// Checks a discardable attribute whose name starts with the dialect's, on any op.
                    fn verify(
                        verifier: &mut rt::Verifier,
                        name: rt::Name,
                        value: rt::Attribute
                    ) -> rt::Result<()>;
                }
            }
        });
        let traits: TokenStream = syntax
            .chain(constraints)
            .chain(functions)
            .chain(attributes)
            .collect();
        if traits.is_empty() {
            return traits;
        }
        quote! {
            /// The type for which the dialect implements each trait in [`hooks`].
            pub struct Hooks;
            /// The hand-written code that the specs name.
            pub mod hooks {
                use super::*;
                #traits
            }
        }
    }

    /// A hook's trait may have the name of one of the dialect's types, and hide it.
    fn hook_value(&self, value_type: &ValueType) -> TokenStream {
        self.value_type_via(&quote!(super::), value_type)
    }

    fn hook_slot(&self, slot: &SlotType) -> TokenStream {
        match slot {
            SlotType::Operands => quote!(rt::Operands),
            SlotType::Types => quote!(rt::Group),
            SlotType::Regions => quote!(rt::Regions),
            SlotType::Successors => quote!(rt::Successors),
            SlotType::Attribute(value_type) => {
                let value_type = self.hook_value(value_type);
                quote!(rt::Slot<#value_type>)
            }
        }
    }
}

//! One static for each distinct constraint of a dialect.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, number};
use crate::model::{Builtin, Constraint, ConstraintKind};
use crate::names::{ident, shouty};

impl Emitter<'_> {
    /// A reference to the static for `constraint`, which is named after its text.
    pub(super) fn constraint(&mut self, constraint: &Constraint) -> TokenStream {
        let name = self
            .constraints
            .name_of(&constraint.kind)
            .unwrap_or_else(|| {
                let value = self.constraint_value(&constraint.kind);
                let mut name = shouty(
                    &constraint
                        .text
                        .replace('|', " or ")
                        .replace('&', " and ")
                        .replace('!', " not "),
                );
                if constraint.value_type().is_type() && !name.ends_with("TYPE") {
                    name += "_TYPE";
                }
                // The statics that describe declarations are in scope too.
                if name.ends_with("_INFO") {
                    name += "_VALUE";
                }
                self.constraints.add(constraint.kind.clone(), name, value)
            });
        quote!(&is::#name)
    }

    fn constraint_value(&mut self, kind: &ConstraintKind) -> TokenStream {
        let mut all = |parts: &[Constraint]| {
            parts
                .iter()
                .map(|part| self.constraint(part))
                .collect::<Vec<_>>()
        };
        let variant = match kind {
            ConstraintKind::AnyOf(parts) => {
                let parts = all(parts);
                quote!(AnyOf(&[#(#parts),*]))
            }
            ConstraintKind::AllOf(parts) => {
                let parts = all(parts);
                quote!(AllOf(&[#(#parts),*]))
            }
            ConstraintKind::Not(inner) => {
                let inner = self.constraint(inner);
                quote!(Not(#inner))
            }
            ConstraintKind::Described(words, inner) => {
                let inner = self.constraint(inner);
                quote!(Described(#words, #inner))
            }
            ConstraintKind::Hook(hook) => {
                let words = &hook.description;
                let base = self.constraint(&hook.base);
                let hook = self.hook(&hook.link);
                let value = quote!(rt::AttributeValue::from_checked(context, value));
                quote!(Hook(#words, #base, |context, value| #hook::accepts(context, #value)))
            }
            ConstraintKind::Type(link) | ConstraintKind::Attribute(link) => {
                let info = self.info(link);
                quote!(Defined(&#info))
            }
            ConstraintKind::Enum(enumeration) => {
                let info = self.info(&enumeration.link);
                quote!(Enum(&#info))
            }
            ConstraintKind::Builtin(builtin, argument) => {
                let argument = argument.as_ref().map(|argument| self.constraint(argument));
                builtin_variant(*builtin, argument)
            }
        };
        quote!(rt::Constraint::#variant)
    }
}

fn builtin_variant(builtin: Builtin, argument: Option<TokenStream>) -> TokenStream {
    let optional = |value: Option<TokenStream>| {
        value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
    };
    match builtin {
        Builtin::IntegerType(width, signedness) => {
            let signedness = optional(
                signedness
                    .map(ident)
                    .map(|name| quote!(rt::Signedness::#name)),
            );
            let width = optional(width.map(number));
            quote!(IntegerType(#width, #signedness))
        }
        Builtin::FloatType(kind) => {
            let kind = optional(kind.map(ident).map(|name| quote!(rt::FloatKind::#name)));
            quote!(FloatType(#kind))
        }
        Builtin::Integer(_) => quote!(Integer(#argument)),
        Builtin::List => quote!(Array(#argument)),
        Builtin::DenseI32Array => quote!(DenseArray(rt::Type::I32)),
        Builtin::DenseI64Array => quote!(DenseArray(rt::Type::I64)),
        // The rest have the same name in the runtime.
        same => {
            let name = ident(&format!("{same:?}"));
            argument.map_or_else(|| quote!(#name), |argument| quote!(#name(#argument)))
        }
    }
}

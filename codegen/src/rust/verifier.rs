//! The checks that the tables do not state.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::expressions::{Reader, context};
use super::fields::slot;
use crate::model::{Expression, Record, Shown};

impl Emitter<'_> {
    /// The function that checks an op, if it needs one.
    pub(super) fn op_verifier(&mut self, record: &Record) -> Option<TokenStream> {
        let mut checks = Vec::new();
        for field in &record.fields {
            if field.passes.is_some() && field.arity.is_list() {
                let slot = slot(field);
                checks.push(quote!(rt::require_list_for_each_successor(verifier, #slot)?;));
            }
        }
        for field in &record.fields {
            let Some((derived, text)) = &field.derived_type else {
                continue;
            };
            let target = slot(field);
            checks.push(if let Expression::TypeOf(source) = derived {
                let source = slot(&record.fields[*source]);
                quote!(verifier.same_type(#target, #source)?;)
            } else {
                let value = self.expression(record, derived, Reader::Fields("verifier"));
                let check = if derived.is_type_list() {
                    quote!(verifier.has_types(#target, &#value, #text)?;)
                } else {
                    quote!(verifier.has_type(#target, #value, #text)?;)
                };
                Self::with_fields(record, derived, "verifier", check)
            });
        }
        checks.extend(self.requirements(record, "verifier"));
        for field in &record.fields {
            let Some(reference) = &field.refers_to else {
                continue;
            };
            let slot = slot(field);
            let noun = &reference.noun;
            let targets = reference
                .targets
                .iter()
                .map(|(name, needs_body)| quote!((#name, #needs_body)));
            checks.push(quote!(verifier.refers_to(#slot, &[#(#targets),*], #noun)?;));
        }
        checks.extend(
            record
                .verify_hooks
                .iter()
                .map(|owner| self.handle(owner))
                .map(|owner| quote!(verifier.run_hook::<#owner>()?;)),
        );
        verify_function(quote!(verifier: &mut rt::Verifier), &checks)
    }

    /// The function that checks a type or an attribute, if it needs one.
    pub(super) fn definition_verifier(&mut self, record: &Record) -> Option<TokenStream> {
        let mut checks = self.requirements(record, "parameters");
        for owner in &record.verify_hooks {
            let owner = self.handle(owner);
            checks.push(quote!(parameters.run_hook::<#owner>()?;));
        }
        verify_function(quote!(parameters: &rt::Parameters), &checks)
    }

    /// The statements that enforce each `require`.
    fn requirements(&mut self, record: &Record, reader: &'static str) -> Vec<TokenStream> {
        let statements = record.requirements.iter().map(|(condition, message)| {
            let check = self.requirement(record, condition, message, Reader::Fields(reader));
            Self::with_fields(record, condition, reader, check)
        });
        statements.collect()
    }

    /// A comparison of numbers or of types shows its two sides after the message.
    fn requirement(
        &mut self,
        record: &Record,
        condition: &Expression,
        message: &str,
        reader: Reader,
    ) -> TokenStream {
        let mut emit = |expression| self.expression(record, expression, reader);
        match condition {
            Expression::Compare(left, operator, right, Shown::Numbers) => {
                let left = emit(left);
                let test = comparison(operator);
                let right = emit(right);
                quote!(rt::require_numbers(#left, i128::#test, #right, #message)?;)
            }
            Expression::Compare(left, operator, right, Shown::Types) => {
                let left = emit(left);
                let test = comparison(operator);
                let right = emit(right);
                let context = context(reader);
                quote!(rt::require_types(#context, #left, rt::Type::#test, #right, #message)?;)
            }
            _ => {
                let condition = emit(condition);
                quote!(rt::require(#condition, #message)?;)
            }
        }
    }
}

fn verify_function(parameter: TokenStream, checks: &[TokenStream]) -> Option<TokenStream> {
    (!checks.is_empty()).then(|| {
        quote! {
            fn __verify(#parameter) -> rt::Result<()> {
                #(#checks)*
                Ok(())
            }
        }
    })
}

/// The method behind an operator.
fn comparison(operator: &str) -> TokenStream {
    match operator {
        "==" => quote!(eq),
        "!=" => quote!(ne),
        "<" => quote!(lt),
        "<=" => quote!(le),
        ">" => quote!(gt),
        _ => quote!(ge),
    }
}

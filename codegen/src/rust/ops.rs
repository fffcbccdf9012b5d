//! Ops, families, and the enum of all of a dialect's ops.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::expressions::Reader;
use super::fields::slot;
use super::tables::Table;
use super::{Emitter, docs, docs_or, format, number, record_docs};
use crate::model::{Expression, Fact, FactKind, FieldKind, Link, Membership, Record};
use crate::names::{ident, shouty, snake};

/// An op's name in the dialect's enums.
fn variant(link: &Link) -> Ident {
    ident(link.rust.strip_suffix("Op").unwrap_or(&link.rust))
}

impl Emitter<'_> {
    pub(super) fn op(&mut self, record: &Record) -> String {
        let (handle, info, name) = (
            self.handle(&record.link),
            self.info(&record.link),
            record.full_name(),
        );
        let mut table = self.op_table(record);
        let base = self.base_of(record, &mut table);
        let (docs, variant) = (record_docs(record, &name), variant(&record.link));
        let (builder, nested) = (self.builder(record), self.nested_accessors(record));
        let (items, entries) = (&table.items, table.entries());
        let declaration = quote! {
            #docs
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct #handle(rt::Op);
            rt::op_handle!(#handle, #info);
        };
        let implementation = quote! {
            impl #handle {
                #builder
                #nested
                #items
            }
            #[doc(hidden)]
            pub static #info: rt::OpInfo = rt::OpInfo {
                name: #name,
                index: Position::#variant as u16,
                #entries
                ..#base
            };
        };
        format(declaration) + &self.accessor_table(record) + &format(implementation)
    }

    fn op_table(&mut self, record: &Record) -> Table {
        let (handle, mut table) = (self.handle(&record.link), Table::default());
        let traits = record.traits.iter().map(|name| ident(name));
        table.add_list("traits", traits.map(|name| quote!(rt::Trait::#name)));
        for (key, kind) in [
            ("operands", FieldKind::Operand),
            ("results", FieldKind::Result),
            ("attributes", FieldKind::Attribute),
            ("regions", FieldKind::Region),
            ("successors", FieldKind::Successor),
        ] {
            table.add_list(key, self.field_table(record, kind));
        }
        let memberships = record.memberships.iter();
        table.add_list(
            "families",
            memberships.map(|membership| self.membership(record, membership)),
        );
        table.add_list("parents", record.parents.iter().map(|name| quote!(#name)));
        let default_dialect = record.default_dialect.as_ref();
        table.add("default_dialect", default_dialect.map(|name| quote!(#name)));
        let results = record.slots(FieldKind::Result).into_iter();
        let names = results.map_while(|field| match field.printed_name.as_ref()? {
            Some(text) => Some(quote!(|_, _| #text.into())),
            None => Some(quote!(|ir, op| rt::NameResult::name(#handle(op), ir))),
        });
        table.add_list("result_names", names);
        let verifier = self.verifier(record);
        self.add_behavior(&mut table, record, verifier);
        table
    }

    fn membership(&mut self, record: &Record, membership: &Membership) -> TokenStream {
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
                    let (kind, slot) = (
                        ident(&format!("{:?}", record.fields[id].kind)),
                        number(record.fields[id].slot),
                    );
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

    /// The checks that the tables do not state, if there are any.
    fn verifier(&mut self, record: &Record) -> Option<TokenStream> {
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
                let check = match derived.is_type_list() {
                    true => quote!(verifier.has_types(#target, &#value, #text)?;),
                    false => quote!(verifier.has_type(#target, #value, #text)?;),
                };
                Self::with_fields(record, derived, "verifier", check)
            });
        }
        checks.extend(self.requirements(record, "verifier"));
        for field in &record.fields {
            let Some(reference) = &field.refers_to else {
                continue;
            };
            let (slot, noun) = (slot(field), &reference.noun);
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
        (!checks.is_empty()).then(|| quote!(fn __verify(verifier: &mut rt::Verifier) -> rt::Result<()> { #(#checks)* Ok(()) }))
    }

    pub(super) fn family(&self, record: &Record) -> String {
        let (handle, info, name) = (
            self.handle(&record.link),
            self.info(&record.link),
            &record.link.name,
        );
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
                let (docs, name, index) = (
                    docs_or(docs, format!("The fact `{name}`.")),
                    ident(&snake(name)),
                    number(index),
                );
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

    pub(super) fn dispatch(&self) -> TokenStream {
        let ops = &self.dialect.ops;
        if ops.is_empty() {
            return quote!();
        }
        let case = |op: &Record| {
            op.dispatched_as
                .as_ref()
                .map_or_else(|| variant(&op.link), |family| ident(&family.rust))
        };
        let mut seen = std::collections::HashSet::new();
        let distinct: Vec<_> = ops.iter().filter(|op| seen.insert(case(op))).collect();
        let distinct_cases = distinct.iter().map(|op| case(op));
        let variants = distinct.iter().map(|op| {
            let description = op.dispatched_as.as_ref().map_or_else(
                || format!("`{}`.", op.full_name()),
                |family| format!("Any `{}`.", family.name),
            );
            let (docs, case, handle) = (
                docs(&description),
                case(op),
                self.handle(op.dispatched_as.as_ref().unwrap_or(&op.link)),
            );
            quote!(#docs #case(#handle))
        });
        let (cases, positions) = (ops.iter().map(case), ops.iter().map(|op| variant(&op.link)));
        quote! {
            /// Any op of the dialect. A `match` with no wildcard stops compiling when the spec gains an op.
            #[derive(Clone, Copy, Debug)]
            pub enum AnyOp {
                #(#variants),*
            }
            rt::dispatch_enum!(AnyOp: #(#distinct_cases),*);
            impl rt::OpView for AnyOp {
                fn from_op(ir: &rt::Module, op: rt::Op) -> Option<Self> {
                    static VIEWS: &[fn(&rt::Module, rt::Op) -> Option<AnyOp>] = &[#(|ir, op| op.cast(ir).map(AnyOp::#cases)),*];
                    VIEWS[DIALECT.position_of(op.info(ir))?](ir, op)
                }
            }
            enum Position {
                #(#positions),*
            }
        }
    }
}

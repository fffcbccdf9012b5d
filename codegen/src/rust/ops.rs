//! An op's handle, and the static that describes it.

use quote::quote;

use super::dispatch::variant;
use super::tables::Table;
use super::{Emitter, format, record_docs};
use crate::model::{FieldKind, Record};
use crate::names::ident;

impl Emitter<'_> {
    pub(super) fn op(&mut self, record: &Record) -> String {
        let handle = self.handle(&record.link);
        let info = self.info(&record.link);
        let name = record.full_name();
        let mut table = self.op_table(record);
        let base = self.base_of(record, &mut table);
        let docs = record_docs(record, &name);
        let variant = variant(&record.link);
        let builder = self.builder(record);
        let nested = self.nested_accessors(record);
        let items = &table.items;
        let entries = table.entries();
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
        let handle = self.handle(&record.link);
        let mut table = Table::default();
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
        let verifier = self.op_verifier(record);
        self.add_behavior(&mut table, record, verifier);
        table
    }
}

//! The table of a handle's fields, of which a macro of the runtime makes slots and accessors.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, doc_lines, docs, number};
use crate::model::{Arity, Field, FieldKind, Literal, Record, RecordKind};
use crate::names::{ident, shouty, snake};

/// A longer row goes on in a second line.
const MAX_WIDTH: usize = 100;

/// A nested group is read as an iterator and set from slices, and its sizes are the runtime's to keep.
fn fits_table(field: &Field) -> bool {
    !field.is_sizes && !matches!(field.arity, Arity::Nested(_))
}

fn getter_docs(field: &Field) -> String {
    match &*field.docs {
        "" => format!("The {} `{}`.", field.kind.noun(), field.name),
        docs => docs.to_owned(),
    }
}

/// A type or a path as text. None of those in a table needs a space.
fn compact(tokens: &TokenStream) -> String {
    tokens.to_string().replace(' ', "")
}

impl Emitter<'_> {
    /// The table, as text: the formatter knows no layout for a macro's input.
    pub(super) fn accessor_table(&self, record: &Record) -> String {
        let mut rows = String::new();
        let fields = record.fields.iter().enumerate();
        for (id, field) in fields.filter(|(_, field)| fits_table(field)) {
            for line in doc_lines(&getter_docs(field)) {
                _ = writeln!(rows, "    ///{line}");
            }
            let slot_type = compact(&self.slot_type(field));
            let slot = match record.kind {
                RecordKind::Family => format!("    {slot_type} = {id}"),
                _ => format!(
                    "    {}: {slot_type} = {}",
                    ident(&shouty(&field.name)),
                    field.slot
                ),
            };
            let accessors = self.accessors(record, field);
            let is_long = slot.len() + 1 + accessors.len() > MAX_WIDTH;
            let gap = if is_long { "\n        " } else { " " };
            _ = writeln!(rows, "{slot}{gap}{accessors}");
        }
        if rows.is_empty() {
            return rows;
        }
        let owner = match record.kind {
            RecordKind::Op => "op",
            RecordKind::Family => "family",
            RecordKind::Type | RecordKind::Attribute => "definition",
        };
        let handle = self.handle(&record.link);
        format!("rt::{owner}_fields! {{\n    impl {handle};\n{rows}}}\n")
    }

    /// The part of a row that follows the slot.
    fn accessors(&self, record: &Record, field: &Field) -> String {
        let name = snake(&field.name);
        let mut text = format!("=> {}", ident(&name));
        if record.kind == RecordKind::Op && record.has_setter(field) {
            _ = write!(text, ", set_{name}");
        }
        _ = write!(text, ": {}", compact(&self.accessed_type(field)));
        // A default that needs the context is left to the op's table.
        if let (RecordKind::Op | RecordKind::Family, Some(default)) = (record.kind, &field.default)
            && !matches!(default, Literal::String(_) | Literal::Computed(_))
        {
            _ = write!(text, " = {}", compact(&self.literal(default, &quote!())));
        }
        text + ";"
    }

    fn accessed_type(&self, field: &Field) -> TokenStream {
        let item = match field.kind {
            FieldKind::Attribute => return self.attribute_type(field),
            FieldKind::Result if field.arity.is_list() => return quote!(rt::ResultRange),
            FieldKind::Operand | FieldKind::Result => quote!(rt::Value),
            FieldKind::Region => quote!(rt::Region),
            FieldKind::Successor => quote!(rt::Block),
        };
        super::fields::with_arity(item, field.arity)
    }

    /// The slots and accessors that are not in the table of an op or a family.
    pub(super) fn nested_accessors(&self, record: &Record) -> TokenStream {
        let mut items = TokenStream::new();
        let fields = record.fields.iter().enumerate();
        for (id, field) in fields.filter(|(_, field)| !fits_table(field)) {
            items.extend(match record.kind {
                RecordKind::Family if field.is_sizes => quote!(),
                RecordKind::Family => {
                    let id = number(id);
                    lists_getter(field, quote!(self.0.op), quote!(self.0.slot(#id)))
                }
                _ => self.nested_field_of_op(field),
            });
        }
        items
    }

    fn nested_field_of_op(&self, field: &Field) -> TokenStream {
        let slot = ident(&shouty(&field.name));
        let slot_type = self.slot_type(field);
        let index = number(field.slot);
        let constant = quote!(pub(crate) const #slot: #slot_type = <#slot_type>::new(#index););
        if field.is_sizes {
            return constant;
        }
        let name = snake(&field.name);
        let getter = lists_getter(field, quote!(self.0), quote!(Self::#slot));
        let setter = ident(&format!("set_{name}"));
        let docs = docs(&format!("Sets `{name}`, and returns the op."));
        quote! {
            #constant
            #getter
            #docs
            pub fn #setter(self, ir: &mut rt::Module, lists: &[&[rt::Value]]) -> Self {
                self.0.set_operand_lists_in(ir, Self::#slot, lists);
                self
            }
        }
    }
}

fn lists_getter(field: &Field, op: TokenStream, slot: TokenStream) -> TokenStream {
    let docs = docs(&getter_docs(field));
    let name = ident(&snake(&field.name));
    quote! {
        #docs
        pub fn #name(self, ir: &rt::Module) -> impl ExactSizeIterator<Item = &[rt::Value]> {
            #op.operand_lists_in(ir, #slot)
        }
    }
}

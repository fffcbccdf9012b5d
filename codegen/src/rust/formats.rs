//! What the parser and the printer of a format have in common.

use super::fields::slot;
use crate::model::{Argument, Element, FieldId, FieldKind, Record, Style};
use crate::names::ident;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The method by which both `Parser` and `Printer` handle an attribute.
pub fn attribute_method(record: &Record, id: FieldId, style: Style) -> &'static str {
    match (style, record.fields[id].constraint.is_list()) {
        (Style::Plain, false) => "value",
        (Style::Plain, true) => "list",
        (Style::Bare, false) => "bare",
        (Style::Bare, true) => "bare_list",
        (Style::Qualified, _) => "qualified",
        (Style::Quoted, _) => "quoted",
        (Style::Symbol, _) => "symbol",
        (Style::Integers, _) => "integers",
    }
}

/// The method by which both `Parser` and `Printer` handle operands, regions or successors.
pub fn group_method(record: &Record, id: FieldId) -> Ident {
    ident(&format!("{}s", record.fields[id].kind.noun()))
}

/// The runtime's `TypeList` for one group, or for all of `otherwise`'s kind.
pub fn type_list(record: &Record, ids: &[FieldId], otherwise: FieldKind) -> TokenStream {
    match (
        ids,
        ids.first().map_or(otherwise, |&id| record.fields[id].kind),
    ) {
        ([only], _) => slot(&record.fields[*only]),
        (_, FieldKind::Operand) => quote!(rt::TypeList::Operands),
        _ => quote!(rt::TypeList::Results),
    }
}

pub fn hook_arguments(record: &Record, arguments: &[Argument]) -> Vec<TokenStream> {
    let argument = |argument: &Argument| match slot(&record.fields[argument.field]) {
        slot if argument.is_type => quote!(#slot.into()),
        slot => slot,
    };
    arguments.iter().map(argument).collect()
}

/// The fields of each distinct `struct(...)` in a record's formats.
fn structs(record: &Record) -> Vec<&[FieldId]> {
    fn collect<'r>(elements: &'r [Element], found: &mut Vec<&'r [FieldId]>) {
        for element in elements {
            match element {
                Element::Struct(ids) if !found.contains(&&ids[..]) => found.push(ids),
                Element::AnyOrder(clauses) => collect(clauses, found),
                Element::Optional {
                    then, otherwise, ..
                } => {
                    collect(then, found);
                    collect(otherwise, found);
                }
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    for format in record.formats.iter() {
        collect(&format.elements, &mut found);
    }
    found
}

/// The name of the item at `index` among several of a kind.
pub fn numbered(stem: &str, index: usize) -> Ident {
    match index {
        0 => ident(stem),
        _ => ident(&format!("{stem}_{}", index + 1)),
    }
}

/// The constants that tell both the parser and the printer what each `struct(...)` holds.
pub fn struct_constants(record: &Record) -> TokenStream {
    let constants = structs(record).into_iter().enumerate().map(|(index, ids)| {
        let entries = ids.iter().map(|&id| match slot(&record.fields[id]) {
            slot if record.fields[id].constraint.is_list() => quote!(#slot.list_entry()),
            slot => quote!(#slot.entry()),
        });
        let name = numbered("__ENTRIES", index);
        quote!(const #name: &[rt::StructEntry] = &[#(#entries),*];)
    });
    constants.collect()
}

/// The one of [`struct_constants`] that holds `ids`.
pub fn struct_entries(record: &Record, ids: &[FieldId]) -> TokenStream {
    let index = structs(record).iter().position(|&known| known == ids);
    let name = numbered(
        "__ENTRIES",
        index.expect("a format of the record has the struct"),
    );
    quote!(Self::#name)
}

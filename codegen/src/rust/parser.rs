//! A function for each format that reads it.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use super::expressions::Reader;
use super::fields::{slot, variable};
use super::formats::{
    attribute_method, group_method, hook_arguments, numbered, struct_entries, type_list,
};
use crate::model::{
    Arity, Element, Expression, FieldKind, Format, Inference, Part, Record, RecordKind, Style,
    ValueType,
};
use crate::names::{ident, is_keyword};

/// The order in which formats are tried: the spec's, except that a format goes before one that is
/// only its beginning, which would succeed and leave the rest unread.
fn reading_order(formats: &[Format]) -> Vec<usize> {
    let mut order: Vec<usize> = Vec::new();
    for (index, format) in formats.iter().enumerate() {
        let is_beginning = |&earlier: &usize| {
            let beginning = &formats[earlier].elements;
            beginning.len() < format.elements.len() && format.elements.starts_with(beginning)
        };
        order.insert(order.iter().position(is_beginning).unwrap_or(index), index);
    }
    order
}

/// The test for whether `element` comes next.
fn starts(record: &Record, element: &Element) -> TokenStream {
    match element {
        Element::Literal(text) if is_keyword(text) => {
            quote!(parser.at_keyword(#text))
        }
        Element::Literal(text) => quote!(parser.at(#text)),
        Element::Operands(_) | Element::Member(_, Part::Operand) => quote!(parser.at("%")),
        Element::Member(id, Part::Element(Style::Plain)) => {
            let slot = slot(&record.fields[*id]);
            quote!(parser.at_list(#slot))
        }
        Element::Member(_, Part::Element(_)) => quote!(parser.at_attribute()),
        Element::Each(item) => {
            let (first, _) = Element::split_first(item).expect("an item has a field");
            starts(record, first)
        }
        Element::Group(id) => match record.fields[*id].kind {
            FieldKind::Region => quote!(parser.at("{")),
            FieldKind::Successor => quote!(parser.at("^")),
            _ if matches!(record.fields[*id].arity, Arity::Nested(_)) => quote!(parser.at("(")),
            _ => quote!(parser.at("%")),
        },
        Element::Types(ids)
            if let [id] = ids[..]
                && matches!(record.fields[id].arity, Arity::Nested(_)) =>
        {
            quote!(parser.at("("))
        }
        Element::Types(_) | Element::FunctionalType(..) | Element::Member(_, Part::Type) => {
            quote!(parser.at_type())
        }
        Element::Attribute(id, style) => match (
            attribute_method(record, *id, *style),
            slot(&record.fields[*id]),
        ) {
            ("value" | "quoted", slot) => quote!(parser.at_value(#slot)),
            ("list", slot) => quote!(parser.at_list(#slot)),
            ("bare" | "bare_list", _) => quote!(parser.at_bare_type()),
            ("symbol", _) => quote!(parser.at("@")),
            _ => quote!(parser.at_attribute()),
        },
        _ => quote!(true),
    }
}

impl Emitter<'_> {
    /// The functions that read each format, and their names in the order in which to try them.
    pub(super) fn parsers(&mut self, record: &Record) -> (TokenStream, Vec<Ident>) {
        let name = |index| numbered("__parse", index);
        let functions = record.formats.iter().enumerate().map(|(index, format)| {
            let name = name(index);
            let body = self.parse_format(record, format);
            quote!(fn #name(parser: &mut rt::Parser) -> rt::Result<()> { #body Ok(()) })
        });
        let names = reading_order(&record.formats).into_iter().map(name);
        (functions.collect(), names.collect())
    }

    fn parse_format(&mut self, record: &Record, format: &Format) -> TokenStream {
        let elements = self.parse_elements(record, &format.elements, true);
        let filled = record.fields.iter().filter(|field| field.filled).map(slot);
        let inference: Vec<_> = format
            .inference
            .iter()
            .map(|step| self.infer(record, step))
            .collect();
        quote!(#elements #(parser.fill(#filled);)* #(#inference)*)
    }

    fn infer(&mut self, record: &Record, step: &Inference) -> TokenStream {
        let target = slot(&record.fields[step.field]);
        if let Expression::TypeOf(source) = step.value {
            let source = slot(&record.fields[source]);
            return quote!(parser.copy_type(#source, #target););
        }
        let value = self.expression(record, &step.value, Reader::Fields("parser"));
        let statement = if step.value.is_type_list() {
            quote!(parser.push_types(#target, &#value);)
        } else {
            quote!(parser.infer_type(#target, #value);)
        };
        Self::with_fields(record, &step.value, "parser", statement)
    }

    fn parse_elements(
        &self,
        record: &Record,
        elements: &[Element],
        is_top_level: bool,
    ) -> TokenStream {
        let statement = |element| self.parse_element(record, element, is_top_level);
        elements.iter().map(statement).collect()
    }

    /// The elements of each array are gathered in a local, so that it is interned once.
    fn parse_each(&self, record: &Record, item: &[Element]) -> TokenStream {
        let arrays = item
            .iter()
            .flat_map(Element::fields)
            .map(|id| &record.fields[id]);
        let (slots, locals): (Vec<_>, Vec<_>) = arrays
            .filter(|field| field.kind == FieldKind::Attribute)
            .map(|field| (slot(field), variable(&field.name)))
            .unzip();
        let item = self.parse_elements(record, item, false);
        quote! {
            #(let mut #locals = Vec::new();)*
            parser.separated(|parser| { #item Ok(()) })?;
            #(parser.set_elements(#slots, #locals)?;)*
        }
    }

    fn parse_element(&self, record: &Record, element: &Element, is_top_level: bool) -> TokenStream {
        match element {
            Element::Whitespace(_) => quote!(),
            Element::Literal(text) if is_keyword(text) => {
                quote!(parser.expect_keyword(#text)?;)
            }
            Element::Literal(text) => quote!(parser.expect(#text)?;),
            Element::Group(id) => {
                let method = group_method(record, *id);
                let slot = slot(&record.fields[*id]);
                quote!(parser.#method(#slot)?;)
            }
            Element::Attribute(id, style) => {
                let field = &record.fields[*id];
                let method = ident(attribute_method(record, *id, *style));
                let slot = slot(field);
                match field.value_type() {
                    ValueType::Unit => quote!(parser.set(#slot, rt::Unit);),
                    // An op's keyword that has a default always prints, but need not be written.
                    ValueType::Enum(_)
                        if is_top_level
                            && field.default.is_some()
                            && record.kind == RecordKind::Op =>
                    {
                        let starts = starts(record, element);
                        quote!(if #starts { parser.#method(#slot)?; })
                    }
                    _ => quote!(parser.#method(#slot)?;),
                }
            }
            Element::Operands(_) => quote!(parser.all_operands()?;),
            Element::Types(ids) => {
                let list = type_list(record, ids, FieldKind::Operand);
                if ids.is_empty() {
                    quote!()
                } else {
                    quote!(parser.types(#list)?;)
                }
            }
            Element::FunctionalType(inputs, results) => {
                let inputs = type_list(record, inputs, FieldKind::Operand);
                let results = type_list(record, results, FieldKind::Result);
                quote!(parser.functional_type(#inputs, #results)?;)
            }
            Element::AttributeDictionary {
                with_keyword: false,
            } => quote!(parser.attribute_dictionary()?;),
            Element::AttributeDictionary { with_keyword: true } => {
                quote!(parser.keyword_dictionary()?;)
            }
            Element::Properties(_) => quote!(parser.property_dictionary()?;),
            Element::AnyOrder(clauses) => {
                let (keywords, bodies): (Vec<_>, Vec<_>) = clauses
                    .iter()
                    .filter_map(Element::as_clause)
                    .map(|(keyword, rest)| (keyword, self.parse_elements(record, rest, false)))
                    .unzip();
                quote! {
                    parser.any_order(&[#((#keywords, |parser| { #bodies Ok(()) })),*])?;
                }
            }
            Element::Each(item) => self.parse_each(record, item),
            Element::Member(id, part) => {
                let field = &record.fields[*id];
                let slot = slot(field);
                let elements = variable(&field.name);
                match part {
                    Part::Operand => quote!(parser.operand(#slot)?;),
                    Part::Type => quote!(parser.member_type(#slot)?;),
                    Part::Element(Style::Plain) => {
                        quote!(#elements.push(parser.array_element(#slot)?);)
                    }
                    Part::Element(_) => quote!(#elements.push(parser.attribute()?);),
                }
            }
            Element::Struct(ids) => {
                let entries = struct_entries(record, ids);
                quote!(parser.entries(#entries)?;)
            }
            Element::Custom(hook, arguments) => {
                let hook = self.hook(hook);
                let arguments = hook_arguments(record, arguments);
                quote!(#hook::parse(parser, #(#arguments),*)?;)
            }
            Element::Optional {
                then,
                otherwise,
                looks_past_comma,
                ..
            } => {
                let (first, rest) = Element::split_first(then).expect("a group has its anchor");
                let (test, taken) = match (first, Element::split_first(rest)) {
                    // The comma may belong to what follows the group, so look past it.
                    (_, Some((second, _))) if *looks_past_comma => {
                        let second = starts(record, second);
                        (quote!(parser.eat_comma_before(|parser| #second)), rest)
                    }
                    (Element::Literal(text), _) if is_keyword(text) => {
                        (quote!(parser.eat_keyword(#text)), rest)
                    }
                    (Element::Literal(text), _) => (quote!(parser.eat(#text)), rest),
                    _ => (starts(record, first), &then[..]),
                };
                let then = self.parse_elements(record, taken, false);
                let otherwise = self.parse_elements(record, otherwise, false);
                if otherwise.is_empty() {
                    quote!(if #test { #then })
                } else {
                    quote!(if #test { #then } else { #otherwise })
                }
            }
        }
    }
}

//! The function that prints with the first format that can express an op, type or attribute.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::edges::{Edge, edges};
use super::expressions::Reader;
use super::fields::slot;
use super::formats::{attribute_method, group_method, hook_arguments, struct_entries, type_list};
use crate::model::{
    Clause, Element, FieldId, FieldKind, Format, Part, Record, Style, ValueType, Whitespace,
};
use crate::names::{ident, is_keyword};

/// What was printed last, which decides whether a space comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    /// An opening bracket or explicit whitespace: no space.
    Glue,
    /// Like other punctuation, except that it would make an arrow of a `>`.
    Minus,
    Punctuation,
    Word,
}

impl After {
    /// Brackets hug a word, as in `f(x)`, and closing brackets and commas hug anything.
    fn spaces(self, literal: &str) -> bool {
        match self {
            Self::Glue => false,
            Self::Minus if literal == ">" => true,
            Self::Minus | Self::Punctuation => !matches!(literal, ">" | ")" | "}" | "]" | ","),
            Self::Word => !matches!(literal, "<" | ">" | "(" | ")" | "{" | "}" | "[" | "]" | ","),
        }
    }
}

/// The statements so far. Neighbouring pieces of fixed text become one call.
struct Output {
    statements: TokenStream,
    text: String,
    after: After,
    /// The most that the text so far may end in, whichever optional groups print.
    end: Edge,
}

impl Output {
    fn new(after: After, end: Edge) -> Self {
        Self {
            statements: TokenStream::new(),
            text: String::new(),
            after,
            end,
        }
    }

    fn push(&mut self, statement: TokenStream) {
        let text = std::mem::take(&mut self.text);
        if !text.is_empty() {
            self.statements.extend(quote!(printer.text(#text);));
        }
        self.statements.extend(statement);
    }

    /// Starts an element, with a space if one is wanted or if it could not be read without.
    fn separate(&mut self, is_wanted: bool, (start, end): (Edge, Edge)) {
        if is_wanted || self.end.runs_into(start) {
            self.text.push(' ');
        }
        self.end = end;
    }

    fn push_word(&mut self, edges: (Edge, Edge), statement: TokenStream) {
        self.separate(self.after != After::Glue, edges);
        self.push(statement);
        self.after = After::Word;
    }

    fn finish(mut self) -> TokenStream {
        self.push(TokenStream::new());
        self.statements
    }
}

fn presence(record: &Record, id: FieldId) -> TokenStream {
    let slot = slot(&record.fields[id]);
    match record.fields[id].kind {
        FieldKind::Attribute => quote!(printer.has(#slot)),
        FieldKind::Region => quote!(printer.has_regions(#slot)),
        FieldKind::Successor => quote!(printer.has_successors(#slot)),
        FieldKind::Operand | FieldKind::Result => quote!(printer.has_members(#slot)),
    }
}

/// How many members or elements a field of an `each(...)` has, unless it is absent.
fn length(record: &Record, id: FieldId) -> TokenStream {
    let slot = slot(&record.fields[id]);
    match record.fields[id].kind {
        FieldKind::Attribute => quote!(printer.array_length(#slot)),
        _ => quote!(printer.group_length(#slot)),
    }
}

impl Emitter<'_> {
    pub(super) fn printer(&mut self, record: &Record) -> TokenStream {
        let mut body = TokenStream::new();
        let mut ending = quote!(false);
        for (index, format) in record.formats.iter().enumerate() {
            let shadows = |earlier: &Format| {
                let is_implied = |clause| format.clauses.contains(clause);
                earlier.equations.is_empty()
                    && earlier.zipped.is_empty()
                    && earlier.clauses.iter().all(is_implied)
            };
            // An older spelling is only ever read.
            if record.formats[..index].iter().any(shadows) {
                continue;
            }
            let mut output = Output::new(After::Word, Edge::Word);
            self.print_elements(record, format, &format.elements, &mut output);
            let statements = output.finish();
            let conditions = self.conditions(record, format);
            if conditions.is_empty() {
                ending = quote!(#statements true);
                break;
            }
            body.extend(quote!(if #(#conditions)&&* { #statements return true; }));
        }
        quote!(fn __print(printer: &mut rt::Printer) -> bool { #body #ending })
    }

    /// What must hold for a format to lose nothing.
    fn conditions(&mut self, record: &Record, format: &Format) -> Vec<TokenStream> {
        let clause = |clause: &Clause| {
            let options = clause.iter().map(|&(id, wanted)| {
                let negation = (!wanted).then(|| quote!(!));
                let present = presence(record, id);
                quote!(#negation #present)
            });
            match clause.len() {
                1 => quote!(#(#options)*),
                _ => quote!((#(#options)||*)),
            }
        };
        let mut conditions: Vec<_> = format.clauses.iter().map(clause).collect();
        for fields in &format.zipped {
            let lengths = fields.iter().map(|&id| length(record, id));
            conditions.push(quote!(rt::can_zip(&[#(#lengths),*])));
        }
        for equation in &format.equations {
            let slot = slot(&record.fields[equation.field]);
            let value = self.expression(record, &equation.value, Reader::Fields("printer"));
            let test = Self::with_fields(
                record,
                &equation.value,
                "printer",
                quote!(holds |= printer.type_of(#slot) == Some(#value);),
            );
            conditions.push(quote!(rt::holds(|| { let mut holds = false; #test Ok(holds) })));
        }
        conditions
    }

    fn print_elements(
        &self,
        record: &Record,
        format: &Format,
        elements: &[Element],
        output: &mut Output,
    ) {
        for element in elements {
            match element {
                Element::Whitespace(whitespace) => {
                    match whitespace {
                        Whitespace::None => {}
                        Whitespace::Space => output.text.push(' '),
                        Whitespace::Newline => output.push(quote!(printer.newline();)),
                    }
                    output.after = After::Glue;
                    if *whitespace != Whitespace::None {
                        output.end = Edge::Closed;
                    }
                }
                Element::Literal(text) => {
                    output.separate(output.after.spaces(text), edges(record, element));
                    output.text.push_str(text);
                    output.after = match &**text {
                        "<" | "(" | "{" | "[" => After::Glue,
                        "-" => After::Minus,
                        _ if is_keyword(text) => After::Word,
                        _ => After::Punctuation,
                    };
                }
                Element::Attribute(id, _) if record.fields[*id].value_type() == ValueType::Unit => {
                }
                Element::AnyOrder(clauses) => self.print_elements(record, format, clauses, output),
                Element::Each(item) => {
                    let mut body = Output::new(After::Glue, Edge::Closed);
                    self.print_elements(record, format, item, &mut body);
                    let after = body.after;
                    let (first, _) = Element::split_first(item).expect("an item has a field");
                    let edges = (edges(record, first).0, body.end);
                    let length = length(record, element.fields()[0]);
                    let body = body.finish();
                    output.push_word(
                        edges,
                        quote! {
                            printer.separated(0..#length.unwrap_or(0), |printer, index| { #body });
                        },
                    );
                    output.after = after;
                }
                Element::Properties(_) => {
                    output.push(quote!(printer.property_dictionary();));
                    output.after = After::Word;
                }
                Element::AttributeDictionary { with_keyword } => {
                    let method = ident(if *with_keyword {
                        "keyword_dictionary"
                    } else {
                        "attribute_dictionary"
                    });
                    let printed = format
                        .printed_attributes
                        .iter()
                        .map(|&id| slot(&record.fields[id]));
                    output.push(quote!(printer.#method(&[#(#printed.index()),*]);));
                    output.after = After::Word;
                }
                Element::Optional {
                    then,
                    otherwise,
                    anchors,
                    ..
                } => {
                    let mut taken = Output::new(output.after, output.end);
                    let mut skipped = Output::new(output.after, output.end);
                    self.print_elements(record, format, then, &mut taken);
                    self.print_elements(record, format, otherwise, &mut skipped);
                    output.after = taken.after;
                    output.end = taken.end.max(skipped.end);
                    let anchors = anchors.iter().map(|&id| presence(record, id));
                    let then = taken.finish();
                    let otherwise = skipped.finish();
                    let otherwise = (!otherwise.is_empty()).then(|| quote!(else { #otherwise }));
                    output.push(quote!(if #(#anchors)||* { #then } #otherwise));
                }
                _ => output.push_word(edges(record, element), self.print_word(record, element)),
            }
        }
    }

    fn print_word(&self, record: &Record, element: &Element) -> TokenStream {
        match element {
            Element::Group(id) => {
                let method = group_method(record, *id);
                let slot = slot(&record.fields[*id]);
                quote!(printer.#method(#slot);)
            }
            Element::Attribute(id, style) => {
                let method = ident(attribute_method(record, *id, *style));
                let slot = slot(&record.fields[*id]);
                quote!(printer.#method(#slot);)
            }
            Element::Member(id, part) => {
                let slot = slot(&record.fields[*id]);
                match part {
                    Part::Operand => quote!(printer.member(#slot, index);),
                    Part::Type => quote!(printer.member_type(#slot, index);),
                    Part::Element(Style::Plain) => quote!(printer.array_element(#slot, index);),
                    Part::Element(_) => quote!(printer.qualified_element(#slot, index);),
                }
            }
            Element::Operands(_) => quote!(printer.all_operands();),
            Element::Types(ids) if !ids.is_empty() => {
                let list = type_list(record, ids, FieldKind::Operand);
                quote!(printer.types(#list);)
            }
            Element::FunctionalType(inputs, results) => {
                let inputs = type_list(record, inputs, FieldKind::Operand);
                let results = type_list(record, results, FieldKind::Result);
                quote!(printer.functional_type(#inputs, #results);)
            }
            Element::Struct(ids) => {
                let entries = struct_entries(record, ids);
                quote!(printer.entries(#entries);)
            }
            Element::Custom(hook, arguments) => {
                let hook = self.hook(hook);
                let arguments = hook_arguments(record, arguments);
                quote!(#hook::print(printer, #(#arguments),*);)
            }
            _ => quote!(),
        }
    }
}

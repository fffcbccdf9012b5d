//! Assembly formats: resolving their elements, and checking that each says enough to rebuild the op.

mod directives;
mod each;

use super::Checker;
use super::expressions::Environment;
use super::inheritance::Layer;
use super::scope::Sort;
use crate::diagnostics::Span;
use crate::model::{
    Arity, Clause, Element, Field, FieldId, FieldKind, Format, Inference, Record, RecordKind,
    Style, ValueType, Whitespace,
};
use crate::names::is_keyword;
use crate::syntax::tree::{self, ElementKind, ItemKind, MemberKind, Word};

const PUNCTUATION: &[&str] = &[
    "->", "...", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "-", "*", "|",
];
const WORDS: &[&str] = &[
    "attr-dict",
    "attr-dict-with-keyword",
    "prop-dict",
    "operands",
];

impl<'a> Checker<'a> {
    /// Checks the formats of the last layer that has any.
    pub(super) fn add_formats(
        &mut self,
        record: &mut Record,
        layers: &[Layer<'a>],
        fields_are_sound: bool,
    ) {
        let formats = |layer: &Layer<'a>| {
            layer
                .source
                .members
                .iter()
                .filter_map(|member| match &member.kind {
                    MemberKind::Format(format) => Some((format, member.span)),
                    _ => None,
                })
        };
        let Some(layer) = layers.iter().rfind(|layer| formats(layer).next().is_some()) else {
            if record.kind != RecordKind::Op && !record.fields.is_empty() {
                self.diagnostics
                    .error(
                        record.span,
                        format!("`{}` has parameters but no format", record.mnemonic),
                    )
                    .help("add format `<` struct(params) `>`;");
            }
            return;
        };
        let mistakes_at_first = self.diagnostics.count();
        for (source, span) in formats(layer) {
            let mistakes_before = self.diagnostics.count();
            let mut resolver = Resolver {
                checker: self,
                record,
                values: vec![None; record.fields.len()],
                types: vec![None; record.fields.len()],
                dictionary: None,
                clauses: Vec::new(),
                zipped: Vec::new(),
                depth: 0,
                anchors: Vec::new(),
            };
            let elements = resolver.sequence(&source.elements);
            let equations = resolver.equations(source, layer);
            // What is missing after another mistake is most likely its echo.
            let is_sound = fields_are_sound
                && resolver.checker.steps < super::MAX_STEPS
                && resolver.checker.diagnostics.count() == mistakes_before;
            let mut format = resolver.finish(elements, equations, is_sound.then_some(span));
            if is_sound {
                self.check_ambiguity(record, &mut format.elements, span);
            }
            record.formats.push(format);
        }
        if record.kind != RecordKind::Op
            && fields_are_sound
            && self.diagnostics.count() == mistakes_at_first
        {
            self.check_coverage(record);
        }
    }
}

/// The state of checking one format.
struct Resolver<'r, 'a> {
    checker: &'r mut Checker<'a>,
    record: &'r Record,
    /// Where each field's values are given.
    values: Vec<Option<Span>>,
    /// Where each field's types are given.
    types: Vec<Option<Span>>,
    dictionary: Option<Span>,
    clauses: Vec<Clause>,
    zipped: Vec<Vec<FieldId>>,
    /// How many optional groups are open.
    depth: usize,
    /// The elements marked `^` in the innermost open group.
    anchors: Vec<(Element, Span)>,
}

impl<'r, 'a> Resolver<'r, 'a> {
    fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Option<T> {
        self.checker.diagnostics.error(span, message);
        None
    }

    fn field(&self, id: FieldId) -> &'r Field {
        &self.record.fields[id]
    }

    fn all(&self, kind: FieldKind) -> Vec<FieldId> {
        (0..self.record.fields.len())
            .filter(|&id| self.field(id).kind == kind)
            .collect()
    }

    fn sequence(&mut self, sources: &'a [tree::Element]) -> Vec<Element> {
        let mut elements = Vec::new();
        for source in sources {
            let resolved = self.element(source).unwrap_or_default();
            match &resolved[..] {
                _ if !source.is_anchor => {}
                [only] if self.depth > 0 => self.anchors.push((only.clone(), source.span)),
                [] => {}
                _ => drop(
                    self.fail::<()>(source.span, "`^` marks one field inside an optional group"),
                ),
            }
            elements.extend(resolved);
        }
        elements
    }

    fn element(&mut self, source: &'a tree::Element) -> Option<Vec<Element>> {
        let span = source.span;
        self.checker.take_step(span)?;
        let element = match &source.kind {
            ElementKind::Literal(text) => match &**text {
                "" => Element::Whitespace(Whitespace::None),
                " " => Element::Whitespace(Whitespace::Space),
                "\\n" => Element::Whitespace(Whitespace::Newline),
                _ if is_keyword(text) || PUNCTUATION.contains(&&**text) => {
                    Element::Literal(text.clone())
                }
                _ => {
                    return self.fail(span, "a literal is one keyword or one piece of punctuation");
                }
            },
            ElementKind::Variable(_) => {
                let id = self.variable(source)?;
                match self.field(id).kind {
                    FieldKind::Attribute => self.attribute(id, Style::Plain, span),
                    FieldKind::Result => {
                        return self.fail(
                            span,
                            "a format gives only the type of a result: use `type(...)`",
                        );
                    }
                    _ => Element::Group(self.bind(id, false, span)),
                }
            }
            ElementKind::Word(word)
                if WORDS.contains(&&**word) && self.record.kind != RecordKind::Op =>
            {
                return self.fail(span, format!("only an op has `{word}`"));
            }
            ElementKind::Word(word) if word == "operands" => {
                Element::Operands(self.groups(source, false)?)
            }
            ElementKind::Word(word) if word == "prop-dict" => {
                if self.depth > 0 {
                    return self.fail(span, "`prop-dict` cannot be in an optional group");
                }
                let attributes = self.all(FieldKind::Attribute).into_iter();
                Element::Properties(attributes.map(|id| self.bind(id, false, span)).collect())
            }
            ElementKind::Word(word) if WORDS.contains(&&**word) => {
                if self.depth > 0 || self.dictionary.replace(span).is_some() {
                    return self.fail(
                        span,
                        "a format has `attr-dict` once, outside optional groups",
                    );
                }
                Element::AttributeDictionary {
                    with_keyword: word != "attr-dict",
                }
            }
            ElementKind::Word(word) => {
                return self.fragment(&Word {
                    text: word.clone(),
                    span,
                });
            }
            ElementKind::Directive(name, arguments) => return self.directive(name, arguments),
            ElementKind::Custom(name, arguments) => self.custom(name, arguments)?,
            ElementKind::Each(item) => self.each(item, span)?,
            ElementKind::Optional(then, otherwise) => self.optional(then, otherwise, span)?,
        };
        Some(vec![element])
    }

    fn variable(&mut self, source: &tree::Element) -> Option<FieldId> {
        match &source.kind {
            ElementKind::Variable(name) => {
                self.checker
                    .field_named(&self.record.fields, name, source.span)
            }
            _ => self.fail(source.span, "expected a field, written `$name`"),
        }
    }

    /// Records that the format gives a field's values or types at `span`.
    fn bind(&mut self, id: FieldId, is_type: bool, span: Span) -> FieldId {
        let places = if is_type {
            &mut self.types
        } else {
            &mut self.values
        };
        if let Some(first) = places[id].replace(span) {
            let what = if is_type { "the type of " } else { "" };
            let message = format!(
                "{what}`{}` appears twice in this format",
                self.field(id).name
            );
            self.checker
                .diagnostics
                .error(span, message)
                .related(first, "it first appears here");
        }
        id
    }

    fn attribute(&mut self, id: FieldId, style: Style, span: Span) -> Element {
        let field = self.field(id);
        if field.is_sizes {
            self.fail::<()>(span, "the sizes of a nested group follow from its operands");
        } else if self.depth == 0 && field.may_be_absent() {
            self.clauses.push(vec![(id, true)]);
        }
        if style == Style::Plain {
            self.check_list_commas(id, span);
        }
        Element::Attribute(self.bind(id, false, span), style)
    }

    /// Refuses a `List` in its short form if an element would take the comma after it for its own.
    fn check_list_commas(&mut self, id: FieldId, span: Span) {
        let field = self.field(id);
        if field.constraint.is_list()
            && let ValueType::Array(element) = field.value_type()
            && let ValueType::Enum(enumeration) = *element
            && enumeration
                .flags
                .as_ref()
                .is_some_and(|(separator, _)| separator.trim() == ",")
        {
            let message = format!(
                "the format is ambiguous: a comma could join flags or elements of `${}`",
                field.name
            );
            self.checker
                .diagnostics
                .error(span, message)
                .help("join the flags with `|`, or use `Array`");
        }
    }

    /// Resolves `$name`, `operands` or `results`.
    fn groups(&mut self, source: &tree::Element, is_type: bool) -> Option<Vec<FieldId>> {
        let ids = match &source.kind {
            ElementKind::Word(word) if word == "operands" => self.all(FieldKind::Operand),
            ElementKind::Word(word) if word == "results" => self.all(FieldKind::Result),
            _ => vec![self.variable(source)?],
        };
        let varying = ids
            .iter()
            .filter(|&&id| self.field(id).arity != Arity::Single)
            .count();
        let is_nested = |&id: &FieldId| matches!(self.field(id).arity, Arity::Nested(_));
        if ids.iter().any(|&id| !self.field(id).kind.has_type()) {
            return self.fail(source.span, "only operands and results have types");
        } else if !is_type && (varying > 1 || ids.iter().any(is_nested)) {
            return self.fail(
                source.span,
                "one list cannot say where each variadic operand ends: name them one by one",
            );
        }
        Some(
            ids.into_iter()
                .map(|id| self.bind(id, is_type, source.span))
                .collect(),
        )
    }

    /// Resolves the argument of `type(...)`, or one side of `functional-type(...)`.
    fn typed_groups(&mut self, source: &tree::Element) -> Option<Vec<FieldId>> {
        let ids = self.groups(source, true)?;
        if ids.len() > 1
            && ids
                .iter()
                .any(|&id| self.field(id).kind == FieldKind::Operand && self.values[id].is_none())
        {
            return self.fail(
                source.span,
                "the operands must come before the list of all their types",
            );
        }
        Some(ids)
    }

    fn fragment(&mut self, name: &Word) -> Option<Vec<Element>> {
        let Some(ItemKind::Fragment(declared, sources)) = self
            .checker
            .scopes
            .find(Sort::Fragment, name)
            .map(|found| &found.item.kind)
        else {
            self.checker.unknown(Sort::Fragment, "syntax", name, WORDS);
            return None;
        };
        self.checker.guard_cycle(declared.span, name.span, |_| ())?;
        self.checker.expanding.push(declared.span);
        let elements = self.sequence(sources);
        self.checker.expanding.pop();
        Some(elements)
    }

    fn optional(
        &mut self,
        then: &'a [tree::Element],
        otherwise: &'a [tree::Element],
        span: Span,
    ) -> Option<Element> {
        let outer = std::mem::take(&mut self.anchors);
        let mistakes_before = self.checker.diagnostics.count();
        self.depth += 1;
        let then = self.sequence(then);
        let marked = std::mem::take(&mut self.anchors);
        let otherwise = self.sequence(otherwise);
        self.depth -= 1;
        self.anchors = outer;
        if self.checker.diagnostics.count() > mistakes_before {
            return None;
        }
        let [(anchor, anchor_span)] = &marked[..] else {
            return self.fail(
                span,
                "an optional group needs one `^`, on the field whose presence decides if it prints",
            );
        };
        let anchors: Vec<_> = anchor
            .fields()
            .into_iter()
            .filter(|&id| self.field(id).is_omissible())
            .collect();
        if anchors.is_empty() {
            return self.fail(
                *anchor_span,
                "this is always present, so it cannot decide whether a group prints",
            );
        }
        let is_unit = |id: FieldId| self.field(id).value_type() == ValueType::Unit;
        match Element::split_first(&then).map(|(first, _)| first) {
            Some(
                Element::Literal(_)
                | Element::Group(_)
                | Element::Types(_)
                | Element::Operands(_)
                | Element::Each(_),
            ) => {}
            Some(Element::Attribute(id, _)) if !is_unit(*id) => {}
            _ => {
                return self.fail(
                    span,
                    "an optional group must start with a literal, a field with syntax, or a type",
                );
            }
        }
        for id in then.iter().chain(&otherwise).flat_map(Element::fields) {
            if !self.field(id).is_omissible() {
                let message = format!(
                    "`{}` is always present, so it cannot be inside an optional group",
                    self.field(id).name
                );
                self.fail::<()>(span, message);
            }
        }
        Some(Element::Optional {
            then,
            otherwise,
            anchors,
            looks_past_comma: false,
        })
    }

    fn equations(&mut self, source: &'a tree::Format, layer: &Layer<'a>) -> Vec<Inference> {
        let environment = Environment {
            fields: &self.record.fields,
            generics: &layer.generics,
            op_is_complete: false,
        };
        let mut equation = |(name, value): &'a (Word, tree::Expression)| {
            let field = self
                .checker
                .field_named(environment.fields, &name.text, name.span)?;
            if !self.field(field).kind.has_type()
                || self.field(field).arity != Arity::Single
                || self.types[field].is_some()
            {
                return self.fail(
                    name.span,
                    "`where` gives the type of a single operand or result that the format omits",
                );
            }
            Some(Inference {
                field,
                value: self.checker.type_expression(
                    value,
                    &environment.fields[field],
                    environment,
                )?,
            })
        };
        source.equations.iter().filter_map(&mut equation).collect()
    }

    /// Checks that nothing is missing, reporting at `span` if there is one.
    fn finish(
        self,
        elements: Vec<Element>,
        equations: Vec<Inference>,
        span: Option<Span>,
    ) -> Format {
        let fields = &self.record.fields;
        let is_op = self.record.kind == RecordKind::Op;
        let mut report = |message: String, help: String| {
            if let Some(span) = span {
                self.checker
                    .diagnostics
                    .error(span, message)
                    .related(self.record.span, "in this declaration")
                    .help(help);
            }
        };
        if is_op && self.dictionary.is_none() {
            report(
                "the format has no `attr-dict`".into(),
                "add it where other attributes should print".into(),
            );
        }
        let mut clauses = self.clauses;
        super::coverage::add_group_clauses(fields, &elements, &mut clauses);
        let mut known: Vec<_> = fields
            .iter()
            .enumerate()
            .map(|(id, field)| !field.kind.has_type() || self.types[id].is_some())
            .collect();
        for (id, field) in fields
            .iter()
            .enumerate()
            .filter(|&(id, _)| self.values[id].is_none())
        {
            match field.kind {
                FieldKind::Result => {}
                FieldKind::Attribute if is_op => {}
                FieldKind::Attribute if field.is_omissible() => clauses.push(vec![(id, false)]),
                kind => {
                    known[id] = true;
                    report(
                        format!("the format leaves out the {} `{}`", kind.noun(), field.name),
                        format!("add `${}`", field.name),
                    );
                }
            }
        }
        let inference = super::inference::solve(fields, &equations, &mut known);
        for (field, _) in fields.iter().zip(known).filter(|(_, known)| !known) {
            let name = &field.name;
            report(
                format!("the type of `{name}` is neither in the format nor implied"),
                format!("add `type(${name})`, or declare it as `{name}: type(other)`"),
            );
        }
        let printed_attributes = (0..fields.len())
            .filter(|&id| {
                fields[id].kind == FieldKind::Attribute
                    && (self.values[id].is_some() || fields[id].is_sizes)
            })
            .collect();
        Format {
            elements,
            inference,
            equations,
            clauses,
            zipped: self.zipped,
            printed_attributes,
        }
    }
}

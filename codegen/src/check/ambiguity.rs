//! Checks that the parser, which never goes back, takes each turn in a format as the printer did.
//!
//! The parser decides by the next token, or by the one after a comma. A format is walked from its
//! end, with the set of ways in which the rest can start. It is ambiguous where one of those would
//! also make the parser read something that the printer left out.

use super::Checker;
use super::tokens::{Item, Token};
use crate::diagnostics::Span;
use crate::model::{
    Arity, Element, FieldId, FieldKind, Literal, Part, Record, RecordKind, Style, ValueType,
};

/// How much of the text before an ambiguity its message shows.
const MAX_EXAMPLE: usize = 120;

/// How some text can start.
#[derive(Clone, PartialEq)]
struct Start {
    first: Token,
    /// The token after a comma.
    second: Option<Token>,
    /// What prints it, in the words of a message.
    source: String,
}

/// How an element other than an optional group is read.
struct Shape {
    item: Item,
    may_be_empty: bool,
    name: String,
}

struct Walk<'r> {
    record: &'r Record,
    /// The operands whose number is known when their types are read.
    counted: Vec<FieldId>,
    /// A message and its help for each ambiguity.
    found: Vec<(String, String)>,
}

impl Checker<'_> {
    /// Reports each ambiguity at `span`, and marks the groups that must look past their comma.
    pub(super) fn check_ambiguity(
        &mut self,
        record: &Record,
        elements: &mut [Element],
        span: Span,
    ) {
        let mut walk = Walk {
            record,
            counted: Vec::new(),
            found: Vec::new(),
        };
        walk.find_counted(elements, &mut Vec::new());
        walk.sequence(elements, &record.spelling(), &[], surroundings(record));
        for (message, help) in walk.found {
            self.diagnostics.error(span, message).help(help);
        }
    }
}

/// What can follow the whole of a format.
fn surroundings(record: &Record) -> Vec<Start> {
    let next_op = [
        (Token::Value, "the next op"),
        (Token::OpName, "the next op"),
    ];
    let block_end = [
        (Token::Block, "the next block"),
        (Token::exact("}"), "the end of the region"),
        (Token::exact("loc"), "the op's location"),
    ];
    let tokens = match record.kind {
        RecordKind::Op if record.traits.contains(&"Terminator") => block_end.to_vec(),
        RecordKind::Op => [&next_op[..], &block_end].concat(),
        _ => Vec::new(),
    };
    let start = |(first, source): (Token, &str)| Start {
        first,
        second: None,
        source: source.to_owned(),
    };
    tokens.into_iter().map(start).collect()
}

fn merge(starts: &mut Vec<Start>, more: Vec<Start>) {
    for start in more {
        if !starts.contains(&start) {
            starts.push(start);
        }
    }
}

/// The text at which `start` satisfies a test for `first` and then `second`, if it can.
fn satisfying(start: &Start, (first, second): &(Token, Option<Token>)) -> Option<String> {
    let first = first.overlap(&start.first)?;
    match second {
        None => Some(first.to_owned()),
        Some(second) => Some(format!(
            "{first} {}",
            second.overlap(start.second.as_ref()?)?
        )),
    }
}

fn joined(before: &str, text: &str) -> String {
    let space = if text.starts_with(',') { "" } else { " " };
    // Each element keeps an example, so whole ones would make a long format take quadratic time.
    match before.len().checked_sub(MAX_EXAMPLE) {
        Some(excess @ 1..) => format!(
            "...{}{space}{text}",
            &before[before.ceil_char_boundary(excess)..]
        ),
        _ => format!("{before}{space}{text}"),
    }
}

impl Walk<'_> {
    fn find_counted(&mut self, elements: &[Element], read: &mut Vec<FieldId>) {
        for element in elements {
            match element {
                Element::Optional {
                    then, otherwise, ..
                } => [then, otherwise]
                    .into_iter()
                    .for_each(|branch| self.find_counted(branch, read)),
                Element::AnyOrder(clauses) => self.find_counted(clauses, read),
                Element::Types(ids) => self
                    .counted
                    .extend(ids.iter().filter(|id| read.contains(id))),
                _ => read.extend(element.fields()),
            }
        }
    }

    /// The ways in which `elements` and then `rest` can start. `before` is an example of the text
    /// up to here, and `present` holds the anchors that are known to have something to print.
    fn sequence(
        &mut self,
        elements: &mut [Element],
        before: &str,
        present: &[FieldId],
        mut rest: Vec<Start>,
    ) -> Vec<Start> {
        let mut examples = vec![before.to_owned()];
        for element in &*elements {
            let last = &examples[examples.len() - 1];
            examples.push(match self.shape(element, present) {
                Some(shape) if !shape.may_be_empty => joined(last, shape.item.printed[0].example()),
                _ => last.clone(),
            });
        }
        for (element, before) in elements.iter_mut().zip(&examples).rev() {
            if let Element::Each(item) = element {
                rest = self.each(item, before, rest);
                continue;
            }
            rest = match self.shape(element, present) {
                Some(shape) => self.leaf(shape, before, rest),
                None => self.group(element, before, present, rest),
            };
        }
        rest
    }

    fn leaf(&mut self, shape: Shape, before: &str, rest: Vec<Start>) -> Vec<Start> {
        let Shape { item, name, .. } = &shape;
        let after = joined(before, item.printed[0].example());
        self.refuse(&item.extended_by, &rest, &after, &format!("more of {name}"));
        let mut starts = Vec::new();
        for first in &item.printed {
            let start = |next: Option<&Start>| Start {
                first: first.clone(),
                second: next.map(|next| next.first.clone()),
                source: next.map_or(name, |next| &next.source).clone(),
            };
            merge(
                &mut starts,
                if *first == Token::exact(",") && !rest.is_empty() {
                    rest.iter().map(Some).map(start).collect()
                } else {
                    vec![start(None)]
                },
            );
        }
        if shape.may_be_empty {
            let tests: Vec<_> = item
                .recognized
                .iter()
                .map(|first| (first.clone(), None))
                .collect();
            self.refuse(&tests, &rest, before, name);
            merge(&mut starts, rest);
        }
        starts
    }

    /// Like [`Self::leaf`], for `each(item)`, which takes any comma for the start of another item.
    fn each(&mut self, item: &mut [Element], before: &str, mut rest: Vec<Start>) -> Vec<Start> {
        let comma = Token::exact(",");
        let shapes: Vec<_> = item
            .iter()
            .filter_map(|part| self.shape(part, &[]))
            .collect();
        let after = shapes.iter().fold(before.to_owned(), |text, shape| {
            joined(&text, shape.item.printed[0].example())
        });
        self.refuse(&[(comma.clone(), None)], &rest, &after, "more of `each`");
        rest.extend(shapes[0].item.printed.iter().map(|first| Start {
            first: comma.clone(),
            second: Some(first.clone()),
            source: "the next item".to_owned(),
        }));
        self.sequence(item, before, &[], rest)
    }

    /// Like [`Self::leaf`], for an optional group or an element that has no text.
    fn group(
        &mut self,
        element: &mut Element,
        before: &str,
        present: &[FieldId],
        rest: Vec<Start>,
    ) -> Vec<Start> {
        if let Element::AnyOrder(clauses) = element {
            return self.sequence(clauses, before, present, rest);
        }
        let Element::Optional {
            then,
            otherwise,
            anchors,
            looks_past_comma,
        } = element
        else {
            return rest;
        };
        let name = format!("the group of `${}`", self.record.fields[anchors[0]].name);
        let known = [present, if anchors.len() == 1 { anchors } else { &[] }].concat();
        let mut taken = self.sequence(then, before, &known, rest.clone());
        let skipped = self.sequence(otherwise, before, present, rest);

        let comma = Token::exact(",");
        let mut leading = then
            .iter()
            .filter(|element| !matches!(element, Element::Whitespace(_)))
            .map(|element| self.recognized(element));
        let firsts = leading.next().flatten().unwrap_or_default();
        let starts_with_comma =
            matches!(Element::split_first(then), Some((Element::Literal(text), _)) if text == ",");
        let seconds = leading
            .next()
            .flatten()
            .filter(|_| starts_with_comma && skipped.iter().any(|start| start.first == comma));
        *looks_past_comma = seconds.is_some();
        let tests: Vec<_> = match seconds {
            Some(seconds) => seconds
                .into_iter()
                .map(|second| (comma.clone(), Some(second)))
                .collect(),
            None => firsts.into_iter().map(|first| (first, None)).collect(),
        };
        self.refuse(&tests, &skipped, before, &name);
        let is_missed = |start: &Start| tests.iter().all(|test| satisfying(start, test).is_none());
        if taken.iter().any(is_missed) {
            self.found.push((
                format!("{name} is recognized by a field that may be absent"),
                "start the group with a keyword, or with the field that is marked `^`".to_owned(),
            ));
        }
        for start in taken.iter_mut() {
            start.source.clone_from(&name);
        }
        merge(&mut taken, skipped);
        taken
    }

    /// Reports the first of `rest` that passes one of the tests by which the parser reads `name`.
    fn refuse(
        &mut self,
        tests: &[(Token, Option<Token>)],
        rest: &[Start],
        before: &str,
        name: &str,
    ) {
        let mut pairs = rest
            .iter()
            .flat_map(|start| tests.iter().map(move |test| (start, test)));
        if let Some((text, source)) =
            pairs.find_map(|(start, test)| Some((satisfying(start, test)?, &start.source)))
        {
            self.found.push((
                format!(
                    "the format is ambiguous: in `{}`, \
                     the last `{text}` could be {name} or start {source}",
                    joined(before, &text)
                ),
                "tell them apart with a keyword or with brackets".to_owned(),
            ));
        }
    }

    /// The tokens by which the parser can tell that `element` comes next, if it has such a test.
    fn recognized(&self, element: &Element) -> Option<Vec<Token>> {
        match element {
            Element::Custom(..) | Element::Struct(_) => None,
            _ => Some(self.shape(element, &[])?.item.recognized),
        }
    }

    fn shape(&self, element: &Element, present: &[FieldId]) -> Option<Shape> {
        let fields = &self.record.fields;
        let ids = element.fields();
        let only = |token| Item::starting_with([token]);
        let may_be_empty = ids.iter().all(|id| {
            let field = &fields[*id];
            !present.contains(id)
                && match (element, field.kind) {
                    (Element::Struct(_), _) => field.is_omissible(),
                    (_, FieldKind::Attribute) => field.constraint.is_list(),
                    _ => field.arity != Arity::Single,
                }
        });
        let variable = || format!("`${}`", fields[ids[0]].name);
        let (item, may_be_empty, name) = match element {
            Element::Whitespace(_) | Element::Optional { .. } | Element::AnyOrder(_) => {
                return None;
            }
            Element::Types(_) | Element::Operands(_) if ids.is_empty() => return None,
            Element::Attribute(id, _) if fields[*id].value_type() == ValueType::Unit => {
                return None;
            }
            Element::Literal(text) => (
                only(Token::exact(text)),
                false,
                format!("the literal `{text}`"),
            ),
            Element::Attribute(id, style) => {
                let mut item = Item::of_attribute(&fields[*id].constraint, *style);
                // An anchor prints only when it differs from its default.
                if let Some(Literal::Case(enumeration, case)) = &fields[*id].default
                    && present.contains(id)
                    && enumeration.flags.is_none()
                    && *style != Style::Qualified
                    && item.printed.len() > 1
                {
                    item.printed.remove(*case);
                }
                (item, may_be_empty, variable())
            }
            Element::Group(id) => {
                let item = only(match fields[*id].kind {
                    FieldKind::Region => Token::exact("{"),
                    FieldKind::Successor => Token::Block,
                    _ => Token::Value,
                });
                (listed(item, fields[*id].arity), may_be_empty, variable())
            }
            Element::Operands(_) => (
                only(Token::Value).repeated(),
                may_be_empty,
                "`operands`".to_owned(),
            ),
            Element::Types(_) => {
                let first = &fields[ids[0]];
                let last = &fields[ids[ids.len() - 1]];
                let item = Item::of_type(&last.constraint);
                let item = match first.arity {
                    _ if ids.len() > 1 => item.repeated(),
                    Arity::Variadic if self.counted.contains(&ids[0]) => item,
                    arity => listed(item, arity),
                };
                (item, may_be_empty, format!("the type of {}", variable()))
            }
            Element::FunctionalType(..) => {
                let mut item = only(Token::exact("("));
                item.extended_by.push((Token::exact("<"), None));
                (item, false, "`functional-type`".to_owned())
            }
            Element::AttributeDictionary { with_keyword } => {
                let first = if *with_keyword { "attributes" } else { "{" };
                (only(Token::exact(first)), true, "`attr-dict`".to_owned())
            }
            Element::Properties(_) => (only(Token::exact("<")), true, "`prop-dict`".to_owned()),
            Element::Struct(_) => {
                let mut item = only(Token::Word).repeated();
                if !ids.is_empty() {
                    item.printed = ids
                        .iter()
                        .map(|&id| Token::exact(&fields[id].name))
                        .collect();
                }
                (item, may_be_empty, "`struct`".to_owned())
            }
            Element::Each(item) => return self.shape(Element::split_first(item)?.0, present),
            Element::Member(id, part) => {
                let constraint = &fields[*id].constraint;
                match part {
                    Part::Operand => (only(Token::Value), false, variable()),
                    Part::Type => {
                        let name = format!("the type of {}", variable());
                        (Item::of_type(constraint), false, name)
                    }
                    Part::Element(style) => {
                        let item = Item::of_attribute(constraint.element()?, *style);
                        (item, false, variable())
                    }
                }
            }
            Element::Custom(hook, _) => (
                only(Token::Unknown),
                false,
                format!("`custom<{}>`", hook.name),
            ),
        };
        Some(Shape {
            item,
            may_be_empty,
            name,
        })
    }
}

/// The text of a group, given that of one member.
fn listed(member: Item, arity: Arity) -> Item {
    match arity {
        Arity::Single | Arity::Optional => member,
        Arity::Variadic => member.repeated(),
        Arity::Nested(_) => Item::starting_with([Token::exact("(")]).repeated(),
    }
}

//! Pest's pairs to the syntax tree. The grammar guarantees each shape that is assumed here.

use pest::iterators::{Pair, Pairs};

use super::Rule;
use super::tree::*;
use crate::diagnostics::{FileId, Span};

#[derive(Clone)]
struct Node<'a> {
    file: FileId,
    pair: Pair<'a, Rule>,
}

impl<'a> Node<'a> {
    fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    fn text(&self) -> &str {
        self.pair.as_str().trim_end()
    }

    fn span(&self) -> Span {
        let start = self.pair.as_span().start();
        Span {
            file: self.file,
            start,
            end: start + self.text().len(),
        }
    }

    /// The children that carry meaning: all but fixed keywords and punctuation.
    fn children(&self) -> impl Iterator<Item = Node<'a>> {
        let nodes = self.pair.clone().into_inner().map(|pair| Node {
            file: self.file,
            pair,
        });
        nodes.filter(|node| {
            use Rule::*;
            !matches!(node.rule(), comma | open_paren | close_paren | keyword_is)
        })
    }

    fn all(&self, rule: Rule) -> impl Iterator<Item = Node<'a>> {
        self.children().filter(move |node| node.rule() == rule)
    }

    fn find(&self, rule: Rule) -> Option<Self> {
        self.all(rule).next()
    }

    fn one(&self, rule: Rule) -> Self {
        self.find(rule).expect("the grammar requires this child")
    }

    fn nth(&self, index: usize) -> Self {
        self.children()
            .nth(index)
            .expect("the grammar requires this child")
    }

    fn word(&self) -> Word {
        let text = match self.rule() {
            Rule::string => unescape(self.text()),
            _ => self.text().to_owned(),
        };
        Word {
            text,
            span: self.span(),
        }
    }

    fn word_of(&self, rule: Rule) -> Option<Word> {
        self.find(rule).map(|node| node.word())
    }

    fn words(&self, rule: Rule) -> Vec<Word> {
        self.all(rule).map(|node| node.word()).collect()
    }

    fn name(&self) -> Word {
        self.one(Rule::name).word()
    }

    fn docs(&self) -> String {
        let line = |node: Self| {
            node.text()[3..]
                .strip_prefix(' ')
                .unwrap_or(&node.text()[3..])
                .to_owned()
        };
        self.one(Rule::docs)
            .children()
            .map(line)
            .collect::<Vec<_>>()
            .join("\n")
    }
}

fn unescape(quoted: &str) -> String {
    let mut characters = quoted[1..quoted.len() - 1].chars();
    std::iter::from_fn(|| {
        characters.next().and_then(|first| {
            if first == '\\' {
                characters.next()
            } else {
                Some(first)
            }
        })
    })
    .collect()
}

pub fn file(file: FileId, pairs: Pairs<Rule>) -> Vec<Item> {
    let items = pairs
        .flat_map(Pair::into_inner)
        .filter(|pair| pair.as_rule() == Rule::item);
    items.map(|pair| item(&Node { file, pair })).collect()
}

fn item(item: &Node) -> Item {
    let node = item.nth(1);
    let kind = match node.rule() {
        Rule::dialect => ItemKind::Dialect(node.name()),
        Rule::import => node.word_of(Rule::string).map_or_else(
            || ItemKind::ImportDialect(node.name()),
            ItemKind::ImportPath,
        ),
        Rule::verify_attributes => ItemKind::VerifyAttributes,
        Rule::open_dialect => ItemKind::AcceptUnknownOps,
        Rule::enumeration => ItemKind::Enum(Enum {
            name: node.name(),
            is_flags: node.one(Rule::enum_kind).text() == "flags",
            is_32_bits: node
                .find(Rule::representation)
                .is_some_and(|node| node.text() == "u32"),
            wrapper: node.word_of(Rule::dotted_name),
            between: node
                .find(Rule::between)
                .map(|node| node.words(Rule::string)),
            separator: node.word_of(Rule::string),
            quoted: node.find(Rule::quoted).is_some(),
            cases: node.all(Rule::case).map(|node| case(&node)).collect(),
        }),
        Rule::constraint_definition => ItemKind::Constraint(ConstraintDefinition {
            name: node.name(),
            generics: node.one(Rule::generics).words(Rule::name),
            description: node.word_of(Rule::string),
            is_hook: node.find(Rule::hook).is_some(),
            body: constraint(&node.find(Rule::hook).unwrap_or(node).one(Rule::constraint)),
        }),
        Rule::function => ItemKind::Function(Function {
            name: node.name(),
            parameters: node
                .all(Rule::function_parameter)
                .map(|node| (node.name(), constraint(&node.one(Rule::constraint))))
                .collect(),
            result: constraint(&node.one(Rule::constraint)),
        }),
        Rule::fragment => ItemKind::Fragment(node.name(), elements(&node.one(Rule::elements))),
        _ => ItemKind::Record(record(&node)),
    };
    Item {
        docs: item.docs(),
        kind,
    }
}

fn case(node: &Node) -> Case {
    let value = node.children().find_map(|value| match value.rule() {
        Rule::bit => Some(CaseValue::Bit(value.one(Rule::integer).word())),
        Rule::integer => Some(CaseValue::Number(value.word())),
        Rule::union => Some(CaseValue::Union(value.words(Rule::name))),
        _ => None,
    });
    Case {
        docs: node.docs(),
        name: node.name(),
        spelling: node.word_of(Rule::string),
        is_group: node.find(Rule::group).is_some(),
        value: value.unwrap_or(CaseValue::Next),
    }
}

fn record(node: &Node) -> Record {
    let kind = match node.one(Rule::record_kind).text() {
        "op" => RecordKind::Op,
        "type" => RecordKind::Type,
        "attribute" => RecordKind::Attribute,
        family => RecordKind::Family {
            dispatch: family.starts_with("dispatch"),
        },
    };
    Record {
        kind,
        name: node.one(Rule::dotted_name).word(),
        generics: node.one(Rule::generics).words(Rule::name),
        rename: node.word_of(Rule::name),
        parents: node
            .all(Rule::reference)
            .map(|node| reference(&node))
            .collect(),
        members: node.all(Rule::member).map(|node| member(&node)).collect(),
    }
}

fn member(member: &Node) -> Member {
    let node = member.nth(1);
    let value = || node.find(Rule::expression).map(|node| expression(&node));
    let kind = match node.rule() {
        Rule::field | Rule::blocks => MemberKind::Field(Box::new(field(&node))),
        Rule::format => MemberKind::Format(Format {
            elements: elements(&node.one(Rule::elements)),
            equations: node
                .all(Rule::equation)
                .map(|node| (node.name(), expression(&node.one(Rule::expression))))
                .collect(),
        }),
        Rule::require => MemberKind::Require(
            expression(&node.one(Rule::expression)),
            node.one(Rule::string).word(),
        ),
        Rule::verify => MemberKind::Verify,
        Rule::fact => MemberKind::Fact {
            name: node.name(),
            kind: node.words(Rule::name).into_iter().nth(1),
            value: value(),
        },
        Rule::parent => MemberKind::Parent(node.words(Rule::dotted_name)),
        Rule::default_dialect => MemberKind::DefaultDialect(node.name()),
        Rule::alias => MemberKind::Alias(node.word_of(Rule::string)),
        _ => MemberKind::Qualified(node.find(Rule::constraint).map(|node| constraint(&node))),
    };
    Member {
        docs: member.docs(),
        span: node.span(),
        kind,
    }
}

fn field(node: &Node) -> Field {
    Field {
        keyword: node.nth(0).word(),
        name: node.name(),
        constraint: node.find(Rule::constraint).map(|node| constraint(&node)),
        arity: node.word_of(Rule::arity),
        value: node
            .find(Rule::call)
            .or_else(|| node.find(Rule::expression))
            .map(|node| expression(&node)),
        sized_by: node.find(Rule::sized_by).map(|node| node.name()),
        named: node
            .find(Rule::named)
            .map(|node| node.word_of(Rule::string)),
        refers_to: node.find(Rule::refers_to).map(|node| RefersTo {
            targets: node
                .all(Rule::target)
                .map(|target| {
                    (
                        target.one(Rule::dotted_name).word(),
                        target.find(Rule::defined).is_some(),
                    )
                })
                .collect(),
            noun: node.word_of(Rule::string),
        }),
        modifiers: node.words(Rule::modifier),
        passes: node.words(Rule::name).into_iter().nth(1),
    }
}

fn constraint(node: &Node) -> Constraint {
    let parts = || node.children().map(|node| constraint(&node)).collect();
    match node.rule() {
        Rule::reference => Constraint::Reference(reference(node)),
        Rule::complement => Constraint::Not(Box::new(constraint(&node.nth(0)))),
        _ if node.children().count() == 1 => constraint(&node.nth(0)),
        Rule::all_of => Constraint::AllOf(parts()),
        _ => Constraint::AnyOf(parts()),
    }
}

fn reference(node: &Node) -> Reference {
    let arguments = node
        .all(Rule::constraint)
        .map(|node| constraint(&node))
        .collect();
    Reference {
        name: node.one(Rule::qualified_name).word(),
        arguments,
    }
}

fn expression(node: &Node) -> Expression {
    let operand = |index| Box::new(expression(&node.nth(index)));
    let parts = || node.children().map(|node| expression(&node)).collect();
    let kind = match node.rule() {
        Rule::name => ExpressionKind::Name(node.word().text),
        Rule::integer => ExpressionKind::Integer(node.word().text),
        Rule::string => ExpressionKind::String(node.word().text),
        Rule::list => ExpressionKind::List(node.words(Rule::name)),
        Rule::call => ExpressionKind::Call(
            node.name(),
            node.all(Rule::expression)
                .map(|node| expression(&node))
                .collect(),
        ),
        Rule::negation => ExpressionKind::Not(operand(0)),
        _ if node.children().count() == 1 => return expression(&node.nth(0)),
        Rule::expression => ExpressionKind::Any(parts()),
        Rule::conjunction => ExpressionKind::All(parts()),
        _ => match node.word_of(Rule::comparator) {
            Some(comparator) => ExpressionKind::Compare(operand(0), comparator.text, operand(2)),
            None => ExpressionKind::Is(operand(0), constraint(&node.nth(1))),
        },
    };
    Expression {
        span: node.span(),
        kind,
    }
}

fn elements(node: &Node) -> Vec<Element> {
    node.all(Rule::element).map(|node| element(&node)).collect()
}

fn element(element: &Node) -> Element {
    let node = element.nth(0);
    let arguments = || elements(&node.one(Rule::arguments));
    let kind = match node.rule() {
        Rule::literal => ElementKind::Literal(node.text().trim_matches('`').to_owned()),
        Rule::variable => ElementKind::Variable(node.text()[1..].to_owned()),
        Rule::word => ElementKind::Word(node.word().text),
        Rule::custom => ElementKind::Custom(node.name(), arguments()),
        Rule::each => ElementKind::Each(elements(&node.one(Rule::elements))),
        Rule::directive => {
            let mut name = node.nth(0).word();
            name.text.pop();
            name.span.end -= 1;
            ElementKind::Directive(name, arguments())
        }
        _ => {
            let mut branches = node.all(Rule::elements).map(|node| elements(&node));
            ElementKind::Optional(
                branches.next().unwrap_or_default(),
                branches.next().unwrap_or_default(),
            )
        }
    };
    Element {
        span: node.span(),
        is_anchor: element.find(Rule::anchor).is_some(),
        kind,
    }
}

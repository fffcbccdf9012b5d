//! The elements of a format that take arguments.

use super::Resolver;
use crate::check::Checker;
use crate::model::{
    Argument, Arity, Element, FieldId, FieldKind, Link, SlotType, Style, SyntaxHook, ValueType,
};
use crate::names::camel;
use crate::syntax::tree::{self, ElementKind, Word};

const DIRECTIVES: &[&str] = &[
    "type",
    "functional-type",
    "target",
    "struct",
    "qualified",
    "quoted",
    "symbol",
    "bare",
    "integers",
    "any-order",
];

impl<'a> Resolver<'_, 'a> {
    pub(super) fn directive(
        &mut self,
        name: &Word,
        arguments: &'a [tree::Element],
    ) -> Option<Vec<Element>> {
        let element = match (&*name.text, arguments) {
            ("type", [groups]) => Element::Types(self.typed_groups(groups)?),
            ("functional-type", [inputs, results]) => {
                let inputs = self.side_of_function(inputs, FieldKind::Operand)?;
                Element::FunctionalType(inputs, self.side_of_function(results, FieldKind::Result)?)
            }
            ("target", [successor]) => return self.target(successor),
            ("any-order", [_, ..]) => self.any_order(arguments)?,
            ("struct", [_, ..]) => {
                let ids = match &arguments[0].kind {
                    ElementKind::Word(word) if word == "params" && arguments.len() == 1 => {
                        self.all(FieldKind::Attribute)
                    }
                    _ => arguments
                        .iter()
                        .map(|argument| self.variable(argument))
                        .collect::<Option<_>>()?,
                };
                if ids
                    .iter()
                    .any(|&id| self.field(id).kind != FieldKind::Attribute)
                {
                    return self.fail(name.span, "`struct` takes attributes or parameters");
                }
                for &id in &ids {
                    self.check_list_commas(id, name.span);
                }
                Element::Struct(
                    ids.into_iter()
                        .map(|id| self.bind(id, false, name.span))
                        .collect(),
                )
            }
            ("qualified" | "quoted" | "symbol" | "bare" | "integers", [argument]) => {
                let id = self.variable(argument)?;
                let field = self.field(id);
                let value_type = self.field(id).value_type();
                let is_type_list = field.constraint.is_list()
                    && value_type == ValueType::Array(Box::new(ValueType::TYPE));
                let (style, fits, wanted) = match &*name.text {
                    "qualified" => (
                        Style::Qualified,
                        value_type != ValueType::Unit,
                        "an attribute",
                    ),
                    "quoted" => (
                        Style::Quoted,
                        matches!(value_type, ValueType::Enum(_)),
                        "an enum",
                    ),
                    "symbol" => (
                        Style::Symbol,
                        value_type == ValueType::Runtime("Name"),
                        "a `String`",
                    ),
                    "bare" => (
                        Style::Bare,
                        value_type == ValueType::TYPE || is_type_list,
                        "a `Type` or a `List` of them",
                    ),
                    _ => (
                        Style::Integers,
                        value_type.is_dense_array(),
                        "a dense array",
                    ),
                };
                if !fits || field.kind != FieldKind::Attribute {
                    return self.fail(argument.span, format!("`{}` takes {wanted}", name.text));
                }
                self.attribute(id, style, argument.span)
            }
            (known, _) if DIRECTIVES.contains(&known) => {
                return self.fail(
                    name.span,
                    format!("`{known}` has the wrong number of arguments"),
                );
            }
            (unknown, _) => {
                self.checker
                    .diagnostics
                    .error(name.span, format!("unknown directive `{unknown}`"))
                    .suggest(unknown, DIRECTIVES.iter().chain(&["each"]));
                return None;
            }
        };
        Some(vec![element])
    }

    /// Generated code takes a side with no fields for all those of its `usual` kind.
    fn side_of_function(
        &mut self,
        source: &tree::Element,
        usual: FieldKind,
    ) -> Option<Vec<FieldId>> {
        let ids = self.typed_groups(source)?;
        if ids.is_empty() && !self.all(usual).is_empty() {
            return self.fail(source.span, "the op has none of these");
        }
        Some(ids)
    }

    fn any_order(&mut self, sources: &'a [tree::Element]) -> Option<Element> {
        let mut clauses: Vec<Element> = Vec::new();
        for source in sources {
            for clause in self.sequence(std::slice::from_ref(source)) {
                let Some((keyword, _)) = clause.as_clause() else {
                    let message = "a clause is an optional group that starts with a keyword \
                                   and has no `:` part";
                    return self.fail(source.span, message);
                };
                if clauses
                    .iter()
                    .filter_map(Element::as_clause)
                    .any(|(other, _)| other == keyword)
                {
                    return self.fail(source.span, format!("two clauses start with `{keyword}`"));
                }
                clauses.push(clause);
            }
        }
        Some(Element::AnyOrder(clauses))
    }

    /// Expands `target($dest)` to the successor and, if there are any, its operands and their types.
    fn target(&mut self, source: &tree::Element) -> Option<Vec<Element>> {
        let id = self.variable(source)?;
        let Some(operands) = self
            .field(id)
            .passes
            .filter(|_| self.field(id).arity == Arity::Single)
        else {
            return self.fail(
                source.span,
                "`target` takes a single successor that is declared with its operands",
            );
        };
        let literal = |text: &str| Element::Literal(text.to_owned());
        let values = Element::Group(self.bind(operands, false, source.span));
        let types = Element::Types(vec![self.bind(operands, true, source.span)]);
        let then = vec![literal("("), values, literal(":"), types, literal(")")];
        Some(vec![
            Element::Group(self.bind(id, false, source.span)),
            Element::Optional {
                then,
                otherwise: Vec::new(),
                anchors: vec![operands],
                looks_past_comma: false,
            },
        ])
    }

    pub(super) fn custom(&mut self, name: &Word, sources: &[tree::Element]) -> Option<Element> {
        let arguments: Vec<_> = sources
            .iter()
            .map(|source| self.argument(source, true))
            .collect::<Option<_>>()?;
        let parameter = |argument: &Argument| {
            let field = self.field(argument.field);
            match field.kind {
                _ if argument.is_type => (format!("{}_types", field.name), SlotType::Types),
                FieldKind::Attribute => {
                    (field.name.clone(), SlotType::Attribute(field.value_type()))
                }
                FieldKind::Region => (field.name.clone(), SlotType::Regions),
                FieldKind::Successor => (field.name.clone(), SlotType::Successors),
                FieldKind::Operand | FieldKind::Result => (field.name.clone(), SlotType::Operands),
            }
        };
        let parameters: Vec<_> = arguments.iter().map(parameter).collect();
        let names = parameters.iter().zip(sources);
        self.checker
            .check_parameter_collisions(names.map(|((name, _), source)| (&**name, source.span)));
        // The hook belongs to the dialect in whose file it is named, if that has it.
        let user = &self.record.link.dialect;
        let dialect = self.checker.scopes.dialect_of(name.span.file);
        let mut link = Link {
            dialect: dialect.unwrap_or(user).to_owned(),
            name: name.text.clone(),
            rust: camel(&name.text),
        };
        if link.dialect != *user && !self.checker.offers_hook(&link, &parameters) {
            link.dialect.clone_from(user);
        }
        let Checker {
            dialect,
            diagnostics,
            syntax_hooks,
            ..
        } = &mut *self.checker;
        match syntax_hooks
            .get(&link)
            .map(|&index| &dialect.syntax_hooks[index])
        {
            Some(first) if !first.takes(&parameters) => {
                diagnostics
                    .error(
                        name.span,
                        format!(
                            "`{}` is used with two different lists of arguments",
                            name.text
                        ),
                    )
                    .related(first.span, "the other use");
            }
            None if link.dialect == dialect.name => {
                syntax_hooks.insert(link.clone(), dialect.syntax_hooks.len());
                dialect.syntax_hooks.push(SyntaxHook {
                    link: link.clone(),
                    span: name.span,
                    parameters,
                });
            }
            _ => {}
        }
        Some(Element::Custom(link, arguments))
    }

    fn argument(&mut self, source: &tree::Element, binds: bool) -> Option<Argument> {
        let (variable, is_type) = match &source.kind {
            ElementKind::Directive(name, inner) => match (&*name.text, &inner[..]) {
                ("ref", [inner]) => return self.argument(inner, false),
                ("type", [inner]) => (inner, true),
                _ => {
                    return self.fail(
                        source.span,
                        "a hook takes `$name`, `type($name)` or `ref(...)` of one of those",
                    );
                }
            },
            _ => (source, false),
        };
        let field = self.variable(variable)?;
        let kind = self.field(field).kind;
        if is_type && !kind.has_type() || !is_type && kind == FieldKind::Result {
            return self.fail(
                source.span,
                "only operands and results have types, and results have nothing else",
            );
        }
        if binds {
            self.bind(field, is_type, source.span);
        }
        Some(Argument {
            field,
            is_type,
            binds,
        })
    }
}

//! Constraints. A name such as `I32` or `Float` means a type where a type is expected, and
//! otherwise an attribute of that type.

use std::collections::HashMap;
use std::rc::Rc;

use super::Checker;
use super::scope::{Declaration, Sort};
use crate::model::{Builtin, Constraint, ConstraintHook, ConstraintKind, FixedType, ValueType};
use crate::syntax::tree::{self, ConstraintDefinition, ItemKind, RecordKind, Reference, Word};

/// What a constraint is applied to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Type,
    Attribute,
}

/// The arguments of a generic constraint or family. Each is resolved where it is used, since its
/// meaning depends on the [`Position`]. `None` stands for any argument.
pub type Generics<'a> = HashMap<&'a str, Option<Rc<Argument<'a>>>>;

pub struct Argument<'a>(&'a tree::Constraint, Rc<Generics<'a>>);

impl Argument<'_> {
    pub fn text(&self) -> String {
        text_of(self.0, &self.1)
    }
}

const BUILTIN_NAMES: &[&str] = &[
    "Any",
    "Integer",
    "SignlessInteger",
    "SignedInteger",
    "UnsignedInteger",
    "I1",
    "I8",
    "I16",
    "I32",
    "I64",
    "U32",
    "U64",
    "Float",
    "BF16",
    "F16",
    "F32",
    "F64",
    "F80",
    "F128",
    "Index",
    "Function",
    "Complex",
    "Vector",
    "Tensor",
    "MemRef",
    "Type",
    "Typed",
    "Unit",
    "Bool",
    "String",
    "Dictionary",
    "Location",
    "Distinct",
    "FlatSymbolRef",
    "SymbolRef",
    "Array",
    "List",
    "DenseI32Array",
    "DenseI64Array",
    "DenseElements",
];

/// The builtin constraint on types with this name.
fn builtin_type(name: &str) -> Option<Builtin> {
    let width = |prefix| {
        name.strip_prefix(prefix)?
            .parse::<u32>()
            .ok()
            .filter(|&width| width < 1 << 24)
    };
    Some(match name {
        "Any" | "Type" => Builtin::AnyType,
        "Integer" => Builtin::IntegerType(None, None),
        "SignlessInteger" => Builtin::IntegerType(None, Some("Signless")),
        "SignedInteger" => Builtin::IntegerType(None, Some("Signed")),
        "UnsignedInteger" => Builtin::IntegerType(None, Some("Unsigned")),
        "Bool" => Builtin::IntegerType(Some(1), Some("Signless")),
        "Float" => Builtin::FloatType(None),
        "Index" => Builtin::IndexType,
        "Function" => Builtin::FunctionType,
        "Complex" => Builtin::ComplexType,
        "Vector" => Builtin::VectorType,
        "Tensor" => Builtin::TensorType,
        "MemRef" => Builtin::MemRefType,
        _ if width('I').is_some() => Builtin::IntegerType(width('I'), Some("Signless")),
        _ if width('U').is_some() => Builtin::IntegerType(width('U'), Some("Unsigned")),
        _ => Builtin::FloatType(Some(
            ["BF16", "F16", "F32", "F64", "F80", "F128"]
                .into_iter()
                .find(|&kind| kind == name)?,
        )),
    })
}

/// The builtin constraint on attributes with this name, unless it is also the name of a type.
fn builtin_attribute(name: &str) -> Option<Builtin> {
    Some(match name {
        "Typed" => Builtin::Typed,
        "Unit" => Builtin::Unit,
        "String" => Builtin::String,
        "Dictionary" => Builtin::Dictionary,
        "Location" => Builtin::Location,
        "Distinct" => Builtin::Distinct,
        "FlatSymbolRef" => Builtin::FlatSymbolRef,
        "SymbolRef" => Builtin::SymbolRef,
        "Array" => Builtin::Array,
        "List" => Builtin::List,
        "DenseI32Array" => Builtin::DenseI32Array,
        "DenseI64Array" => Builtin::DenseI64Array,
        "DenseElements" => Builtin::DenseElements,
        _ => return None,
    })
}

/// The one type that a builtin name such as `I32` stands for.
pub fn fixed_type(name: &str) -> Option<FixedType> {
    Constraint::builtin(name, builtin_type(name)?).only_type()
}

pub fn anything(position: Position) -> Constraint {
    Constraint::builtin(
        "Any",
        if position == Position::Type {
            Builtin::AnyType
        } else {
            Builtin::Any
        },
    )
}

/// How much of a constraint's text is kept. An argument that is passed on twice at each step
/// doubles the text, even if nothing ever expands it.
const MAX_TEXT: usize = 500;

/// How deep a constraint may nest once it is expanded, which bounds every walk over it.
const MAX_NESTING: usize = 128;

/// The text of a constraint, with generic parameters replaced by their arguments.
fn text_of(source: &tree::Constraint, generics: &Generics) -> String {
    let mut text = String::new();
    if write_text(&mut text, source, generics).is_none() {
        text += "...";
    }
    text
}

/// Stops, with `None`, once the text is too long.
fn write_text(text: &mut String, source: &tree::Constraint, generics: &Generics) -> Option<()> {
    use tree::Constraint::{AllOf, AnyOf, Not};
    if text.len() > MAX_TEXT {
        return None;
    }
    let (parts, separator) = match source {
        AnyOf(parts) => (&parts[..], " | "),
        AllOf(parts) => (&parts[..], " & "),
        Not(inner) => {
            text.push('!');
            (std::slice::from_ref(&**inner), "")
        }
        tree::Constraint::Reference(Reference { name, arguments }) => {
            if let Some(Some(argument)) = generics.get(&*name.text) {
                return write_text(text, argument.0, &argument.1);
            }
            text.push_str(&name.text);
            text.extend((!arguments.is_empty()).then_some('<'));
            (&arguments[..], ", ")
        }
    };
    for (index, part) in parts.iter().enumerate() {
        let is_grouped = matches!((source, part), (AllOf(_) | Not(_), AnyOf(_) | AllOf(_)));
        text.extend((index > 0).then_some(separator));
        text.extend(is_grouped.then_some('('));
        write_text(text, part, generics)?;
        text.extend(is_grouped.then_some(')'));
    }
    let has_arguments = matches!(source, tree::Constraint::Reference(_)) && !parts.is_empty();
    text.extend(has_arguments.then_some('>'));
    Some(())
}

impl<'a> Checker<'a> {
    pub(super) fn constraint(
        &mut self,
        source: &'a tree::Constraint,
        generics: &Generics<'a>,
        position: Position,
    ) -> Constraint {
        if self.take_step(source.span()).is_none() {
            return anything(position);
        } else if self.nesting == MAX_NESTING {
            let outermost = self.expanding.first().copied().unwrap_or(source.span());
            let message =
                format!("this expands to a constraint that is nested more than {MAX_NESTING} deep");
            self.diagnostics.error(outermost, message);
            return anything(position);
        }
        self.nesting += 1;
        let mut all = |parts: &'a [tree::Constraint]| {
            parts
                .iter()
                .map(|part| self.constraint(part, generics, position))
                .collect()
        };
        let kind = match source {
            tree::Constraint::AnyOf(parts) => Rc::new(ConstraintKind::AnyOf(all(parts))),
            tree::Constraint::AllOf(parts) => Rc::new(ConstraintKind::AllOf(all(parts))),
            tree::Constraint::Not(inner) => Rc::new(ConstraintKind::Not(
                self.constraint(inner, generics, position),
            )),
            tree::Constraint::Reference(reference) => {
                self.reference(reference, generics, position)
                    .unwrap_or_else(|| anything(position))
                    .kind
            }
        };
        self.nesting -= 1;
        if self.take_step(source.span()).is_none() {
            return anything(position);
        }
        Constraint {
            text: text_of(source, generics),
            kind,
        }
    }

    fn reference(
        &mut self,
        reference: &'a Reference,
        generics: &Generics<'a>,
        position: Position,
    ) -> Option<Constraint> {
        let name = &reference.name;
        if let Some(argument) = generics.get(&*name.text) {
            self.refuse_arguments(reference);
            return argument
                .as_ref()
                .map(|argument| self.constraint(argument.0, &argument.1, position));
        }
        let Some(declaration) = self.scopes.find(Sort::Constraint, name) else {
            return self.builtin(reference, generics, position);
        };
        let kind = match &declaration.item.kind {
            ItemKind::Constraint(definition) => {
                let bound = self.bind(reference, &definition.generics, generics);
                return self.guard_cycle(definition.name.span, name.span, |checker| {
                    checker.named_constraint(definition, &declaration, bound, position)
                });
            }
            ItemKind::Record(record) if record.kind == RecordKind::Type => {
                ConstraintKind::Type(declaration.link)
            }
            _ if position == Position::Type => return self.not_a_type(name),
            ItemKind::Enum(enumeration) => {
                ConstraintKind::Enum(self.enumeration(enumeration, &declaration))
            }
            _ => ConstraintKind::Attribute(declaration.link),
        };
        self.refuse_arguments(reference);
        Some(Constraint::new("", kind))
    }

    fn not_a_type(&mut self, name: &Word) -> Option<Constraint> {
        self.diagnostics.error(
            name.span,
            format!(
                "`{}` describes attributes, but a type is needed here",
                name.text
            ),
        );
        None
    }

    /// Reports any arguments of `reference`, which names something that takes none.
    pub(super) fn refuse_arguments(&mut self, reference: &'a Reference) {
        self.bind(reference, &[], &Generics::new());
    }

    /// Pairs the arguments of `reference` with `parameters`.
    pub(super) fn bind(
        &mut self,
        reference: &'a Reference,
        parameters: &'a [Word],
        outer: &Generics<'a>,
    ) -> Generics<'a> {
        let wanted = parameters.len();
        let given = reference.arguments.len();
        if wanted != given {
            let message = format!(
                "`{}` takes {wanted} argument(s) in `<>`, not {given}",
                reference.name.text
            );
            self.diagnostics.error(reference.name.span, message);
        }
        let outer = Rc::new(outer.clone());
        let argument = |index| {
            reference
                .arguments
                .get(index)
                .map(|argument| Rc::new(Argument(argument, outer.clone())))
        };
        parameters
            .iter()
            .enumerate()
            .map(|(index, parameter)| (&*parameter.text, argument(index)))
            .collect()
    }

    pub(super) fn named_constraint(
        &mut self,
        definition: &'a ConstraintDefinition,
        declaration: &Declaration,
        generics: Generics<'a>,
        position: Position,
    ) -> Constraint {
        let description = definition
            .description
            .as_ref()
            .map(|words| words.text.clone());
        if !definition.is_hook {
            let body = self.constraint(&definition.body, &generics, position);
            return description.map_or(body.clone(), |words| {
                Constraint::new("", ConstraintKind::Described(words, body))
            });
        }
        if description.is_none() || !definition.generics.is_empty() {
            self.diagnostics
                .error(
                    definition.name.span,
                    "a hook needs words for messages, and takes no arguments",
                )
                .help(format!(
                    "write `constraint {} \"a ...\" = hook(Type);`",
                    definition.name.text
                ));
        }
        let base = self.constraint(&definition.body, &generics, Position::Attribute);
        if position == Position::Type && !base.value_type().is_type() {
            self.not_a_type(&definition.name);
        }
        let hook = ConstraintHook {
            link: declaration.link.clone(),
            description: description.unwrap_or_default(),
            base,
        };
        Constraint::new("", ConstraintKind::Hook(Rc::new(hook)))
    }

    /// Finds the mistakes in a constraint even if nothing uses it.
    pub(super) fn check_names_in(&mut self, definition: &'a ConstraintDefinition) {
        let generics = definition
            .generics
            .iter()
            .map(|name| (&*name.text, None))
            .collect();
        let span = definition.name.span;
        self.guard_cycle(span, span, |checker| {
            checker.constraint(&definition.body, &generics, Position::Attribute)
        });
    }

    fn builtin(
        &mut self,
        reference: &'a Reference,
        generics: &Generics<'a>,
        position: Position,
    ) -> Option<Constraint> {
        use Builtin::*;
        let name = &reference.name;
        let builtin = match (builtin_type(&name.text), builtin_attribute(&name.text)) {
            (Some(builtin), _) => builtin,
            (_, Some(_)) if position == Position::Type => return self.not_a_type(name),
            (_, Some(builtin)) => builtin,
            (None, None) => {
                self.unknown(Sort::Constraint, "constraint", name, BUILTIN_NAMES);
                return None;
            }
        };
        let argument_position = match builtin {
            AnyType if name.text == "Any" => None,
            AnyType | ComplexType | VectorType | TensorType | MemRefType | DenseElements => {
                Some(Position::Type)
            }
            Array | List => Some(Position::Attribute),
            _ => None,
        };
        let argument = match (&reference.arguments[..], argument_position) {
            ([], _) => argument_position.map(anything),
            ([only], Some(position)) => Some(self.constraint(only, generics, position)),
            _ => {
                let most = if argument_position.is_some() {
                    "at most one argument"
                } else {
                    "no arguments"
                };
                self.diagnostics
                    .error(name.span, format!("`{}` takes {most}", name.text));
                return None;
            }
        };
        let number = |attribute| {
            ConstraintKind::Builtin(attribute, Some(Constraint::builtin(&name.text, builtin)))
        };
        let kind = match (builtin, position) {
            (AnyType, _) if name.text == "Any" => return Some(anything(position)),
            (AnyType, _) if reference.arguments.is_empty() => {
                ConstraintKind::Builtin(AnyType, None)
            }
            // Starting with `Type` keeps a lone dialect type from becoming the field's Rust type.
            (AnyType, _) => ConstraintKind::AllOf(
                [Constraint::builtin("Type", AnyType)]
                    .into_iter()
                    .chain(argument)
                    .collect(),
            ),
            (IntegerType(None, None), Position::Attribute) => {
                ConstraintKind::Builtin(Integer(None), Some(anything(Position::Type)))
            }
            (IntegerType(..) | IndexType, Position::Attribute) => {
                let rust = ["i8", "i16", "i32", "i64", "u32", "u64"]
                    .into_iter()
                    .find(|rust| rust.eq_ignore_ascii_case(&name.text));
                number(Integer(
                    if matches!(builtin, IntegerType(Some(1), Some("Signless"))) {
                        Some("bool")
                    } else {
                        rust
                    },
                ))
            }
            (FloatType(_), Position::Attribute) => number(Float),
            _ => ConstraintKind::Builtin(builtin, argument),
        };
        Some(Constraint::new("", kind))
    }

    pub(super) fn value_type(&mut self, source: &'a tree::Constraint) -> ValueType {
        self.constraint(source, &Generics::new(), Position::Attribute)
            .value_type()
    }
}

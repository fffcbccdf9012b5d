//! A spec's expressions as Rust.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::fields::{slot, variable};
use super::{Emitter, number};
use crate::model::{
    Arity, BuiltinFunction, Expression, Field, FieldKind, FixedType, Literal, Record, ValueType,
};
use crate::names::{ident, snake};

/// Where an expression finds the fields.
#[derive(Clone, Copy)]
pub enum Reader {
    /// In the variable of this name, which implements the runtime's `Fields`.
    Fields(&'static str),
    /// In the arguments and locals of a `create` function.
    Builder,
}

/// The local that holds the type, or the types, of a field.
pub fn type_variable(field: &Field) -> Ident {
    ident(&format!("type_of_{}", snake(&field.name)))
}

/// Whether evaluating an expression can fail with a message.
pub fn is_fallible(expression: &Expression) -> bool {
    let mut fallible = false;
    expression.walk(&mut |part| {
        fallible |= matches!(part, Expression::Call(..) | Expression::TypeOfValue(_));
    });
    fallible
}

impl Emitter<'_> {
    /// Runs `statements` with the fields that `expression` reads in scope, unless one is absent.
    pub(super) fn with_fields(
        record: &Record,
        expression: &Expression,
        reader: &str,
        statements: TokenStream,
    ) -> TokenStream {
        let reader = ident(reader);
        let mut bindings: Vec<(Ident, TokenStream)> = Vec::new();
        expression.walk(&mut |part| {
            let (Expression::TypeOf(id)
            | Expression::Value(id)
            | Expression::TypeOfValue(id)
            | Expression::Length(id)) = *part
            else {
                return;
            };
            let field = &record.fields[id];
            let slot = slot(&record.fields[id]);
            let binding = match part {
                Expression::TypeOf(_) => (type_variable(field), quote!(#reader.type_of(#slot))),
                _ if field.kind == FieldKind::Attribute => {
                    (variable(&field.name), quote!(#reader.get(#slot)))
                }
                _ => return,
            };
            if bindings.iter().all(|(name, _)| *name != binding.0) {
                bindings.push(binding);
            }
        });
        let (names, values): (Vec<_>, Vec<_>) = bindings.into_iter().unzip();
        match (&names[..], &values[..]) {
            ([], _) => statements,
            ([name], [value]) => quote!(if let Some(#name) = #value { #statements }),
            _ => quote!(if let (#(Some(#names)),*) = (#(#values),*) { #statements }),
        }
    }

    pub(super) fn expression(
        &mut self,
        record: &Record,
        expression: &Expression,
        reader: Reader,
    ) -> TokenStream {
        let context = context(reader);
        let mut all = |parts: &[Expression]| {
            parts
                .iter()
                .map(|part| self.operand(record, part, reader))
                .collect::<Vec<_>>()
        };
        match expression {
            Expression::Literal(Literal::Integer(value)) => number(*value),
            Expression::Literal(literal) => self.literal(literal, &context),
            Expression::Fixed(FixedType::Index) => quote!(rt::Type::INDEX),
            Expression::Fixed(FixedType::Integer(width @ (1 | 8 | 16 | 32 | 64))) => {
                let name = ident(&format!("I{width}"));
                quote!(rt::Type::#name)
            }
            Expression::Fixed(FixedType::Integer(width)) => {
                quote!(rt::Type::integer(#context, #width))
            }
            Expression::Fixed(FixedType::Float(kind)) => {
                let kind = ident(kind);
                quote!(rt::Type::new(#context, rt::TypeKind::Float(rt::FloatKind::#kind)))
            }
            Expression::Value(id)
            | Expression::TypeOf(id)
            | Expression::TypesOf(id)
            | Expression::TypeOfValue(id)
            | Expression::Present(id)
            | Expression::Length(id) => field_query(expression, &record.fields[*id], reader),
            Expression::SuccessorCount => {
                quote!((verifier.op().successors(verifier.ir()).len() as i128))
            }
            Expression::Builtin(function, arguments) => {
                let arguments = all(arguments);
                let first = &arguments[0];
                let last = &arguments[arguments.len() - 1];
                match function {
                    BuiltinFunction::Element => quote!(#first.element(#context)),
                    BuiltinFunction::WithElement => quote!(#first.with_element(#context, #last)),
                    BuiltinFunction::Contains => quote!(#first.contains(#last)),
                    BuiltinFunction::Nonzero => quote!(rt::nonzero(#context, #first)),
                    BuiltinFunction::Width => quote!(rt::width(#context, #first)),
                    BuiltinFunction::SameShape => quote!(rt::same_shape(#context, #first, #last)),
                    BuiltinFunction::Inputs => quote!(rt::inputs(#context, #first)),
                    BuiltinFunction::Outputs => quote!(rt::outputs(#context, #first)),
                }
            }
            Expression::Call(function, arguments) => {
                let arguments = all(arguments);
                let hook = self.hook(&function.link);
                quote!(#hook::call(#context, #(#arguments),*)?)
            }
            Expression::Widen(narrow, inner) => {
                let inner = self.expression(record, inner, reader);
                if matches!(narrow, ValueType::Integer(_)) {
                    quote!(i128::from(#inner))
                } else {
                    quote!(rt::Type::from(#inner))
                }
            }
            Expression::Narrow(inner) => {
                let inner = self.expression(record, inner, reader);
                quote!(rt::narrow(#inner)?)
            }
            Expression::Not(inner) => {
                let inner = self.operand(record, inner, reader);
                quote!(!#inner)
            }
            Expression::Any(parts) => {
                let parts = all(parts);
                quote!(#(#parts)||*)
            }
            Expression::All(parts) => {
                let parts = all(parts);
                quote!(#(#parts)&&*)
            }
            Expression::Compare(left, operator, right, _) => {
                let left = match **left {
                    // With its suffix, or two constants would be compared as `i32`.
                    Expression::Literal(Literal::Integer(value)) => quote!(#value),
                    _ => self.operand(record, left, reader),
                };
                let right = self.operand(record, right, reader);
                let operator: TokenStream =
                    operator.parse().expect("a comparator is a Rust operator");
                quote!(#left #operator #right)
            }
            Expression::Is(subject, constraint) => {
                let subject = self.expression(record, subject, reader);
                let constraint = self.constraint(constraint);
                quote!(rt::satisfies(#context, #subject, #constraint))
            }
        }
    }

    /// An expression that is part of another, in parentheses if it has an operator.
    fn operand(&mut self, record: &Record, expression: &Expression, reader: Reader) -> TokenStream {
        let emitted = self.expression(record, expression, reader);
        match expression {
            Expression::Any(_) | Expression::All(_) | Expression::Compare(..) => quote!((#emitted)),
            _ => emitted,
        }
    }
}

pub fn context(reader: Reader) -> TokenStream {
    match reader {
        Reader::Fields(name) => {
            let name = ident(name);
            quote!(#name.context())
        }
        Reader::Builder => quote!(builder),
    }
}

fn field_query(query: &Expression, field: &Field, reader: Reader) -> TokenStream {
    let value = variable(&field.name);
    let types = type_variable(field);
    let slot = slot(field);
    let context = context(reader);
    let fields = match reader {
        Reader::Fields(name) => Some(ident(name)),
        Reader::Builder => None,
    };
    // A builder's arguments as a slice of values.
    let values = match field.arity {
        Arity::Single => quote!([#value]),
        Arity::Optional => quote!(Vec::<rt::Value>::new()),
        Arity::Variadic => quote!(#value),
        Arity::Nested(_) => quote!(#value.concat()),
    };
    let count = match (field.kind, &fields) {
        (FieldKind::Attribute, _) => quote!(#value.len(#context)),
        (FieldKind::Region, _) => quote!(verifier.region_length(#slot)),
        (FieldKind::Successor, _) => {
            quote!(verifier.op().successors_in(verifier.ir(), #slot).len())
        }
        (_, Some(fields)) => quote!(#fields.count(#slot)),
        (_, None) => quote!(#values.len()),
    };
    match (query, field.kind, fields) {
        (Expression::TypeOf(_), FieldKind::Operand, None) => quote!(#value.ty(builder)),
        (Expression::TypeOf(_), ..) => quote!(#types),
        (Expression::TypesOf(_), _, Some(fields)) => quote!(#fields.types_of(#slot)),
        (Expression::TypesOf(_), FieldKind::Operand, None) => {
            quote!(rt::types_of(builder, &#values))
        }
        (Expression::TypesOf(_), _, None) if field.arity == Arity::Single => {
            quote!(rt::TypeVec::from_slice(&[#types]))
        }
        (Expression::TypesOf(_), _, None) => quote!(rt::TypeVec::from_iter(#types.iter().copied())),
        (Expression::TypeOfValue(_), ..) => quote!(rt::type_of_value(#context, #value)?),
        (Expression::Length(_), ..) => quote!((#count as i128)),
        (Expression::Present(_), FieldKind::Attribute, Some(fields)) => quote!(#fields.has(#slot)),
        (Expression::Present(_), FieldKind::Attribute, None) => quote!(true),
        (Expression::Present(_), ..) => quote!((#count > 0)),
        _ => quote!(#value),
    }
}

//! Working out, from the types that are given, those that are not.

use crate::model::{Arity, Expression, Field, FieldId, FieldKind, Inference};

/// Orders the steps that give types to the groups not yet `known`, marking each as it is found.
/// `equations` are tried before what the fields themselves say.
pub fn solve(fields: &[Field], equations: &[Inference], known: &mut [bool]) -> Vec<Inference> {
    let mut rules = equations.to_vec();
    for (id, field) in fields.iter().enumerate() {
        if let Some((value, _)) = &field.derived_type {
            rules.push(Inference {
                field: id,
                value: value.clone(),
            });
            // An equality holds in both directions.
            if let (Expression::TypeOf(other), Arity::Single) = (value, field.arity) {
                rules.push(Inference {
                    field: *other,
                    value: Expression::TypeOf(id),
                });
            }
        }
        if let Some(fixed) = field
            .constraint
            .only_type()
            .filter(|_| field.kind.has_type())
        {
            rules.push(Inference {
                field: id,
                value: Expression::Fixed(fixed),
            });
        }
    }
    let mut steps = Vec::new();
    while let Some(rule) = rules
        .iter()
        .find(|rule| !known[rule.field] && is_usable(fields, rule, known))
    {
        known[rule.field] = true;
        steps.push(rule.clone());
    }
    steps
}

fn is_usable(fields: &[Field], rule: &Inference, known: &[bool]) -> bool {
    let target = &fields[rule.field];
    // One type cannot say how many results there are.
    let mut usable = target.kind == FieldKind::Operand
        || target.arity == Arity::Single
        || rule.value.is_type_list();
    rule.value.walk(&mut |part| match *part {
        Expression::TypeOf(id) => usable &= known[id] && fields[id].arity == Arity::Single,
        Expression::TypesOf(id) => usable &= known[id],
        Expression::Value(id)
        | Expression::TypeOfValue(id)
        | Expression::Length(id)
        | Expression::Present(id) => {
            usable &= known[id] && !fields[id].may_be_absent();
        }
        _ => {}
    });
    usable
}

/// The steps by which a builder finds the result types that follow from its arguments.
pub fn for_builder(fields: &[Field]) -> Vec<Inference> {
    let mut known: Vec<bool> = fields.iter().map(Field::is_given_to_builder).collect();
    let mut steps = Vec::new();
    loop {
        steps.extend(
            solve(fields, &[], &mut known)
                .into_iter()
                .filter(|step| fields[step.field].kind == FieldKind::Result),
        );
        // The first result that is still open becomes an argument, which may settle others.
        match (0..fields.len())
            .find(|&id: &FieldId| fields[id].kind == FieldKind::Result && !known[id])
        {
            Some(open) => known[open] = true,
            None => return steps,
        }
    }
}

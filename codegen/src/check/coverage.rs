//! Which ops, types and attributes a format can express, by which of their fields are present.

use std::collections::BTreeSet;

use super::Checker;
use crate::model::{Clause, Element, Expression, Field, FieldId, Record};

/// Each combination of this many optional parameters is tried. Any more are taken to be absent.
const MOST_PARAMETERS: usize = 16;

/// Adds what must hold for the optional groups among `elements` to lose and invent nothing.
pub fn add_group_clauses(fields: &[Field], elements: &[Element], clauses: &mut Vec<Clause>) {
    for element in elements {
        if let Element::AnyOrder(groups) = element {
            add_group_clauses(fields, groups, clauses);
        }
        let Element::Optional {
            then,
            otherwise,
            anchors,
            ..
        } = element
        else {
            continue;
        };
        let if_skipped = |consequence| -> Clause {
            let anchors = anchors.iter().map(|&anchor| (anchor, true));
            anchors.chain([consequence]).collect()
        };
        let if_taken = |consequence| {
            anchors
                .iter()
                .map(move |&anchor| vec![(anchor, false), consequence])
        };
        let others = |ids: BTreeSet<FieldId>| ids.into_iter().filter(|id| !anchors.contains(id));
        clauses.extend(others(held(then)).map(|id| if_skipped((id, false))));
        clauses.extend(others(demanded(fields, then)).flat_map(|id| if_taken((id, true))));
        // This counts an anchor too, whose types may be in one branch and its values in the other.
        clauses.extend(
            held(otherwise)
                .into_iter()
                .flat_map(|id| if_taken((id, false))),
        );
        clauses.extend(
            demanded(fields, otherwise)
                .into_iter()
                .map(|id| if_skipped((id, true))),
        );
        add_group_clauses(fields, then, clauses);
        add_group_clauses(fields, otherwise, clauses);
    }
}

/// The fields that are printed among `elements`, at any depth.
fn held(elements: &[Element]) -> BTreeSet<FieldId> {
    let of = |element: &Element| match element {
        Element::Optional {
            then, otherwise, ..
        } => &held(then) | &held(otherwise),
        Element::AnyOrder(groups) => held(groups),
        _ => element.fields().into_iter().collect(),
    };
    elements.iter().flat_map(of).collect()
}

/// The optional attributes and the lists that reading `elements` always gives a value.
fn demanded(fields: &[Field], elements: &[Element]) -> BTreeSet<FieldId> {
    let of = |element: &Element| match *element {
        Element::Attribute(id, _) if fields[id].may_be_absent() => Some(id),
        Element::Each(_) => element.fields().first().copied(),
        _ => None,
    };
    elements.iter().filter_map(of).collect()
}

/// The value of a condition, if the presence of fields settles it.
fn evaluate(condition: &Expression, is_present: &dyn Fn(FieldId) -> bool) -> Option<bool> {
    let (parts, decisive) = match condition {
        Expression::Present(id) => return Some(is_present(*id)),
        Expression::Not(inner) => return evaluate(inner, is_present).map(|value| !value),
        Expression::Any(parts) => (parts, true),
        Expression::All(parts) => (parts, false),
        _ => return None,
    };
    let values: Vec<_> = parts
        .iter()
        .map(|part| evaluate(part, is_present))
        .collect();
    if values.contains(&Some(decisive)) {
        Some(decisive)
    } else {
        (!values.contains(&None)).then_some(!decisive)
    }
}

impl Checker<'_> {
    /// A type or attribute has no generic form to fall back on, so its formats must cover all that
    /// its requirements allow. What a `verify` hook allows cannot be known.
    pub(super) fn check_coverage(&mut self, record: &Record) {
        if record.formats.is_empty() || !record.verify_hooks.is_empty() {
            return;
        }
        let clauses = record.formats.iter().flat_map(|format| &format.clauses);
        let mut deciding: BTreeSet<_> = clauses.flatten().map(|&(id, _)| id).collect();
        for (condition, _) in &record.requirements {
            condition.walk(&mut |part| match *part {
                Expression::Present(id) if record.fields[id].is_omissible() => {
                    deciding.insert(id);
                }
                _ => {}
            });
        }
        let deciding: Vec<_> = deciding.into_iter().take(MOST_PARAMETERS).collect();
        for combination in 0..1u32 << deciding.len() {
            let is_present = |id: FieldId| match deciding.iter().position(|&other| other == id) {
                Some(bit) => combination >> bit & 1 == 1,
                None => !record.fields[id].is_omissible(),
            };
            let holds =
                |clause: &Clause| clause.iter().any(|&(id, wanted)| is_present(id) == wanted);
            let is_refused = record
                .requirements
                .iter()
                .any(|(condition, _)| evaluate(condition, &is_present) == Some(false));
            if is_refused
                || record
                    .formats
                    .iter()
                    .any(|format| format.clauses.iter().all(holds))
            {
                continue;
            }
            let states = deciding.iter().map(|&id| {
                let state = if is_present(id) { "with" } else { "without" };
                format!("{state} `{}`", record.fields[id].name)
            });
            let states = states.collect::<Vec<_>>().join(" and ");
            self.diagnostics
                .error(
                    record.span,
                    format!("no format can print `{}` {states}", record.mnemonic),
                )
                .help(
                    "use an optional group or another format, or rule the case out with `require`",
                );
            return;
        }
    }
}

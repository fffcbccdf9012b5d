//! Aliases: which attributes get one, in which order, and under which name.
//!
//! An alias is defined after those that it uses. Among equals, the order is by name, and then by
//! where the attribute is first printed.

use foldhash::HashMap;

use super::Printer;
use crate::{Attribute, AttributeKind, Context, Op};

#[derive(Default)]
pub(super) struct Aliases {
    /// In the order of their definitions, each with whether it is defined after the ops.
    definitions: Vec<(Attribute, bool)>,
    /// The number after each alias's stem. Zero is not printed.
    suffixes: ByAttribute,
}

#[derive(Default)]
pub(super) struct Collector {
    /// In the order in which they were first met.
    visits: Vec<Visit>,
    positions: ByAttribute,
}

/// A number for some attributes. With debug info nearly all have one, so this is a plain table.
#[derive(Default)]
struct ByAttribute(Vec<Option<u32>>);

impl ByAttribute {
    #[inline]
    fn get(&self, attribute: Attribute) -> Option<u32> {
        *self.0.get(attribute.index())?
    }

    fn entry(&mut self, attribute: Attribute) -> &mut Option<u32> {
        self.0.resize(self.0.len().max(attribute.index() + 1), None);
        &mut self.0[attribute.index()]
    }
}

struct Visit {
    attribute: Attribute,
    /// How many levels there are from here down to the deepest alias.
    depth: u32,
    /// Whether it is used only in the locations after ops, which may refer ahead.
    is_deferred: bool,
}

impl Collector {
    /// Records `attribute` and all in it that holds an alias, and returns its depth.
    pub fn visit(&mut self, context: &Context, attribute: Attribute, is_deferred: bool) -> u32 {
        if !attribute.holds_alias(context) {
            return 0;
        }
        let position = *self
            .positions
            .entry(attribute)
            .get_or_insert(self.visits.len() as u32) as usize;
        match self.visits.get_mut(position) {
            None => self.visits.push(Visit {
                attribute,
                depth: 1,
                is_deferred,
            }),
            Some(visit) if visit.is_deferred && !is_deferred => visit.is_deferred = false,
            Some(visit) => return visit.depth,
        }
        let mut deepest = 0;
        crate::with_stack(|| {
            for_each_printed_child(context, attribute, |child| {
                deepest = deepest.max(self.visit(context, child, is_deferred));
            });
        });
        self.visits[position].depth = deepest + 1;
        deepest + 1
    }

    #[inline]
    fn would_learn_from(&self, context: &Context, attribute: Attribute) -> bool {
        attribute.holds_alias(context)
            && self
                .positions
                .get(attribute)
                .is_none_or(|position| self.visits[position as usize].is_deferred)
    }

    fn into_aliases(self, context: &Context) -> Aliases {
        let mut named: Vec<_> = self
            .visits
            .into_iter()
            .filter_map(|visit| Some((visit.attribute.kind(context).alias_name()?, visit)))
            .collect();
        named.sort_by_key(|(stem, visit)| (visit.depth, sigil(context, visit.attribute), *stem));
        let mut aliases = Aliases::default();
        let mut counts = HashMap::<&str, u32>::default();
        for (stem, visit) in named {
            let count = counts.entry(stem).or_default();
            *aliases.suffixes.entry(visit.attribute) = Some(*count);
            aliases
                .definitions
                .push((visit.attribute, visit.is_deferred));
            *count += 1;
        }
        aliases
    }
}

/// A `List` parameter is stored as an array, but is no level of its own.
fn for_each_printed_child(context: &Context, parent: Attribute, mut visit: impl FnMut(Attribute)) {
    let Some(defined) = parent
        .defined(context)
        .filter(|defined| !defined.is_identified())
    else {
        return parent.kind(context).for_each_child(visit);
    };
    for (value, info) in defined.parameters().iter().zip(defined.info().parameters) {
        match *value {
            Some(list) if info.is_list() => list.kind(context).for_each_child(&mut visit),
            Some(value) => visit(value),
            None => {}
        }
    }
}

fn sigil(context: &Context, attribute: Attribute) -> &'static str {
    if matches!(attribute.kind(context), AttributeKind::Type(_)) {
        "!"
    } else {
        "#"
    }
}

impl Printer<'_> {
    /// Goes through the motions of printing `root`, since only an op's format knows the order in
    /// which its attributes appear.
    pub(super) fn collect_aliases(&mut self, root: Op) -> Aliases {
        self.collector = Some(Collector::default());
        self.operation(root);
        self.out.clear();
        self.collector
            .take()
            .unwrap_or_default()
            .into_aliases(self.context)
    }

    /// Whether the collector can skip an op, which is so for nearly all.
    pub(super) fn has_nothing_to_collect(&self, collector: &Collector, op: Op) -> bool {
        let ir = self.ir();
        let is_new = |attribute| collector.would_learn_from(ir, attribute);
        let mut values = op.operands(ir).iter().copied().chain(op.results(ir));
        let has_news = !op.regions(ir).is_empty()
            || op.slots(ir).iter().any(|slot| slot.is_some_and(is_new))
            || is_new(op.discardable_attributes(ir).0)
            || (ir.interner.has_aliased_type()
                && values.any(|value| is_new(value.ty(ir).attribute())));
        !has_news
    }

    /// Prints the alias of `attribute`, if it has one.
    #[inline]
    pub(super) fn alias(&mut self, attribute: Attribute) -> bool {
        let Some(stem) = attribute.kind(self.context).alias_name() else {
            return false;
        };
        let Some(suffix) = self.aliases.suffixes.get(attribute) else {
            return false;
        };
        self.text(sigil(self.context, attribute));
        self.text(stem);
        if stem.ends_with(|last: char| last.is_ascii_digit()) {
            self.text("_");
        }
        if suffix > 0 {
            self.number(suffix);
        }
        true
    }

    pub(super) fn alias_definitions(&mut self, deferred: bool) {
        for index in 0..self.aliases.definitions.len() {
            let (attribute, is_deferred) = self.aliases.definitions[index];
            if is_deferred == deferred {
                self.alias(attribute);
                self.text(" = ");
                self.attribute_body(attribute, false);
                self.text("\n");
                self.flush_if_full();
            }
        }
    }
}

//! The families and traits that a record inherits, in the order in which their members count.

use super::Checker;
use super::constraints::Generics;
use super::scope::Sort;
use crate::model::Link;
use crate::syntax::tree::{self, ItemKind, Member};

/// The traits that the runtime acts on, under the names of its `Trait`.
const TRAITS: &[&str] = &[
    "Pure",
    "Terminator",
    "IsolatedFromAbove",
    "Symbol",
    "SymbolTable",
    "SingleBlock",
    "NoTerminator",
    "NoRegionArguments",
    "GraphRegions",
    "RefersPastUnknownOps",
];

/// A record or one of the families that it inherits from.
pub struct Layer<'a> {
    pub source: &'a tree::Record,
    pub generics: Generics<'a>,
    pub link: Link,
}

impl Layer<'_> {
    /// The text of what each generic parameter stands for.
    fn arguments(&self) -> Vec<Option<String>> {
        let parameters = self.source.generics.iter();
        parameters
            .map(|name| Some(self.generics[&*name.text].as_ref()?.text()))
            .collect()
    }
}

/// A record's families, each once and after its own families, and last the record itself.
#[derive(Default)]
pub struct Lineage<'a> {
    pub layers: Vec<Layer<'a>>,
    pub traits: Vec<&'static str>,
}

pub fn members<'l, 'a>(
    layers: &'l [Layer<'a>],
) -> impl Iterator<Item = (&'a Member, &'l Layer<'a>)> {
    layers.iter().flat_map(|layer| {
        layer
            .source
            .members
            .iter()
            .map(move |member| (member, layer))
    })
}

impl<'a> Checker<'a> {
    pub(super) fn lineage(&mut self, source: &'a tree::Record, link: &Link) -> Lineage<'a> {
        let mut lineage = Lineage::default();
        let generics = source
            .generics
            .iter()
            .map(|name| (&*name.text, None))
            .collect();
        let layer = Layer {
            source,
            generics,
            link: link.clone(),
        };
        // Other checks may be expanding this very family, which is no cycle.
        let outer = std::mem::take(&mut self.expanding);
        self.guard_cycle(source.name.span, source.name.span, |checker| {
            checker.inherit(layer, &mut lineage);
        });
        self.expanding = outer;
        lineage
    }

    fn inherit(&mut self, layer: Layer<'a>, lineage: &mut Lineage<'a>) {
        for parent in &layer.source.parents {
            let Some(declaration) = self.scopes.find(Sort::Family, &parent.name) else {
                self.add_trait(parent, lineage);
                continue;
            };
            let ItemKind::Record(source) = &declaration.item.kind else {
                unreachable!("only a record declares a family");
            };
            let inherited = Layer {
                source,
                generics: self.bind(parent, &source.generics, &layer.generics),
                link: declaration.link,
            };
            match lineage
                .layers
                .iter()
                .find(|known| std::ptr::eq(known.source, source))
            {
                Some(known) if known.arguments() != inherited.arguments() => {
                    let message = format!(
                        "`{}` is inherited twice, with different arguments",
                        parent.name.text
                    );
                    self.diagnostics.error(parent.name.span, message);
                }
                Some(_) => {}
                None => {
                    self.guard_cycle(source.name.span, parent.name.span, |checker| {
                        checker.inherit(inherited, lineage);
                    });
                }
            }
        }
        lineage.layers.push(layer);
    }

    fn add_trait(&mut self, parent: &'a tree::Reference, lineage: &mut Lineage<'a>) {
        let Some(name) = TRAITS.iter().find(|&&name| name == parent.name.text) else {
            return self.unknown(Sort::Family, "family or trait", &parent.name, TRAITS);
        };
        self.refuse_arguments(parent);
        if !lineage.traits.contains(name) {
            lineage.traits.push(name);
        }
    }
}

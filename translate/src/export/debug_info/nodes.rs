//! From `#llvm.di_*` attributes to nodes: what all kinds share.
//!
//! Attributes cannot form cycles. One that is part of a cycle has a `recId`, and inside it a
//! stand-in with the same `recId` closes the cycle.

use foldhash::HashMap;
use opforge::dialects::llvm::*;
use opforge::{ArrayOf, Attribute, AttributeValue, Module, Result, bail, with_stack};

use super::assembly::{Assembly, Field, Node};
use crate::export::side_table::SideTable;

/// The nodes that have been written so far.
pub(super) struct Nodes<'a> {
    pub ir: &'a Module,
    pub assembly: Assembly<'a>,
    by_attribute: SideTable<Node>,
    /// The recursive nodes that are being written, by `recId`, and whether each is a subprogram.
    open: HashMap<Attribute, (Node, bool)>,
    /// The subprograms that have an `id`.
    pub subprograms: HashMap<Attribute, Node>,
    pub blocks: HashMap<Node, LexicalBlock>,
    /// The compile units, in the order in which they were met.
    pub units: Vec<Unit>,
    pub unit_positions: HashMap<DiCompileUnitAttr, usize>,
}

/// How deeply lexical blocks, and inlined calls, may nest. LLVM's verifier walks outwards from
/// each location, which in a longer chain would take minutes.
pub(super) const MAX_DEPTH: u32 = 20_000;

pub(super) struct LexicalBlock {
    /// The scope that it is in.
    pub parent: Node,
    pub subprogram: Node,
    /// How many blocks it is in.
    pub depth: u32,
}

pub(super) struct Unit {
    pub node: Node,
    /// The promise of a tuple of `globals`.
    pub list: Node,
    pub globals: Vec<Option<Node>>,
}

/// Whether an attribute is a subprogram or a lexical block.
pub(super) fn is_local_scope(ir: &Module, scope: Attribute) -> bool {
    scope.cast::<DiSubprogramAttr>(ir).is_some()
        || scope.cast::<DiLexicalBlockAttr>(ir).is_some()
        || scope.cast::<DiLexicalBlockFileAttr>(ir).is_some()
}

impl<'a> Nodes<'a> {
    pub fn new(ir: &'a Module) -> Self {
        Self {
            ir,
            assembly: Assembly::new(ir),
            by_attribute: SideTable::default(),
            open: HashMap::default(),
            subprograms: HashMap::default(),
            blocks: HashMap::default(),
            units: Vec::new(),
            unit_positions: HashMap::default(),
        }
    }

    /// The node for an attribute. It is written once, so that a distinct node keeps its identity.
    pub fn node(&mut self, attribute: impl AttributeValue) -> Result<Node> {
        let ir = self.ir;
        let attribute = attribute.to_attribute(ir);
        if let Some(known) = self.by_attribute.get(attribute.index()) {
            return Ok(known);
        }
        let subprogram = attribute.cast::<DiSubprogramAttr>(ir);
        let (cycle, is_stand_in) = match (subprogram, attribute.cast::<DiCompositeTypeAttr>(ir)) {
            (Some(subprogram), _) => (subprogram.rec_id(ir), subprogram.is_rec_self(ir)),
            (_, Some(composite)) => (composite.rec_id(ir), composite.is_rec_self(ir)),
            _ => (None, false),
        };
        let node = match cycle {
            None => with_stack(|| self.write(attribute))?,
            Some(id) => match self.open.get(&id) {
                Some(&(promise, kind)) if kind == subprogram.is_some() => return Ok(promise),
                Some(_) => bail!("has a type and a subprogram with one 'recId' in its debug info"),
                None if is_stand_in => bail!(
                    "has debug info in which {} is inside nothing with that 'recId'",
                    attribute.display(ir)
                ),
                None => {
                    let promise = self.assembly.promise();
                    self.open.insert(id, (promise, subprogram.is_some()));
                    let node = with_stack(|| self.write(attribute))?;
                    self.open.remove(&id);
                    self.assembly.keep(promise, node);
                    node
                }
            },
        };
        self.by_attribute.set(attribute.index(), node);
        Ok(node)
    }

    /// The node for an attribute whose handle will be needed.
    pub fn exported(&mut self, attribute: impl AttributeValue) -> Result<Node> {
        let node = self.node(attribute)?;
        Ok(self.assembly.export(node))
    }

    /// A field that refers to another node, or is `null`.
    pub fn reference(&mut self, to: Option<impl AttributeValue>) -> Result<Field<'static>> {
        Ok(Field::Node(self.nullable(to)?))
    }

    /// The operands of a tuple.
    pub fn list(&mut self, list: ArrayOf<Attribute>) -> Result<Vec<Option<Node>>> {
        let elements = list.attributes(self.ir).iter();
        elements.map(|&node| self.nullable(Some(node))).collect()
    }

    /// The scope of something that only a function can hold. LLVM takes that on trust.
    pub fn local_scope(&mut self, scope: Attribute, owner: &str) -> Result<Node> {
        if !is_local_scope(self.ir, scope) {
            bail!(
                "has debug info in which the scope of {owner} is no subprogram or lexical block, but {}",
                scope.display(self.ir)
            );
        }
        self.node(scope)
    }

    /// The scope that a lexical block is in.
    pub fn parent_of(&self, scope: Node) -> Option<Node> {
        Some(self.assembly.resolve(self.blocks.get(&scope)?.parent))
    }

    /// The subprogram that a local scope is, or is in.
    pub fn subprogram_of(&self, scope: Node) -> Node {
        let subprogram = self
            .blocks
            .get(&scope)
            .map_or(scope, |block| block.subprogram);
        self.assembly.resolve(subprogram)
    }

    fn nullable(&mut self, attribute: Option<impl AttributeValue>) -> Result<Option<Node>> {
        let ir = self.ir;
        attribute
            .map(|attribute| attribute.to_attribute(ir))
            .filter(|attribute| attribute.cast::<DiNullTypeAttr>(ir).is_none())
            .map(|attribute| self.node(attribute))
            .transpose()
    }

    fn write(&mut self, attribute: Attribute) -> Result<Node> {
        let ir = self.ir;
        macro_rules! first_that_takes_it {
            ($($writer:ident),*) => {$(
                if let Some(attribute) = attribute.cast(ir) {
                    return self.$writer(attribute);
                }
            )*};
        }
        first_that_takes_it!(
            local_variable,
            derived_type,
            lexical_block,
            subprogram,
            subroutine_type,
            composite_type,
            basic_type,
            string_type,
            subrange,
            generic_subrange,
            file,
            compile_unit,
            lexical_block_file,
            namespace,
            module,
            common_block,
            imported_entity,
            annotation,
            expression,
            global_variable,
            global_variable_expression,
            label
        );
        bail!("has {} where debug info is due", attribute.display(ir))
    }
}

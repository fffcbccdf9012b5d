//! Finding all the debug info that a module uses, before any of its code is built.
//!
//! Ops are visited in the order in which MLIR translates them. That decides the order of the
//! compile units, and which copy of a recursive type the parts that copies share belong to.

use foldhash::{HashMap, HashSet};
use opforge::dialects::llvm::{
    DbgLabelOp, FuncOp, GlobalOp, LoopAnnotationAttr, LoopLatch, VariableRecord,
};
use opforge::{Attribute, AttributeValue, Location, LocationKind, Module, Op, Region, Result};
use opforge::{bail, with_stack};

use super::assembly::{Field, Node};
use super::nodes::{Nodes, is_local_scope};
use super::positions::{Position, PositionId, Positions};
use crate::export::at_op;
use crate::export::blocks::definitions_first;
use crate::export::openmp::is_outlined;
use crate::export::side_table::SideTable;

/// Which op needs which node.
#[derive(Default)]
pub(super) struct Uses {
    /// The subprogram of each function, and the variables of each global.
    pub symbols: Vec<(Op, Node)>,
    /// For each op whose region becomes a function, the position at which that starts.
    pub outlined: HashMap<Op, PositionId>,
    /// By op.
    pub positions: SideTable<PositionId>,
    /// By block argument.
    pub arguments: SideTable<PositionId>,
    /// By op: the variable or label of a record that is kept, and a variable's expression.
    pub records: SideTable<(Node, Option<Node>)>,
    /// The places at which loops start and end.
    pub loop_bounds: HashMap<Location, PositionId>,
}

pub(super) struct Survey<'a> {
    pub nodes: Nodes<'a>,
    pub positions: Positions,
    pub uses: Uses,
    seen_in_loops: HashSet<Attribute>,
}

impl<'a> Survey<'a> {
    pub fn of(ir: &'a Module) -> Result<Self> {
        let mut survey = Self {
            nodes: Nodes::new(ir),
            positions: Positions::default(),
            uses: Uses::default(),
            seen_in_loops: HashSet::default(),
        };
        let mut functions = Vec::new();
        for op in ir.body().ops(ir).filter_map(|op| op.cast::<FuncOp>(ir)) {
            let subprogram = op.subprogram(ir).map(|node| survey.nodes.exported(node));
            let subprogram = subprogram.transpose().map_err(blame(ir, *op))?;
            survey
                .uses
                .symbols
                .extend(subprogram.map(|node| (*op, node)));
            functions.push((op.body(ir), subprogram));
        }
        for op in ir.body().ops(ir).filter_map(|op| op.cast::<GlobalOp>(ir)) {
            for variable in op.dbg_exprs(ir).iter().flat_map(|list| list.iter(ir)) {
                let node = survey
                    .nodes
                    .listed_global(variable)
                    .map_err(blame(ir, *op))?;
                survey.uses.symbols.push((*op, node));
            }
        }
        if !ir.has_location_metadata() {
            return Ok(survey);
        }
        for (body, subprogram) in functions {
            // Ordering blocks takes time, which code without debug info should not pay.
            if subprogram.is_some() || body.ops(ir).any(|op| may_name_a_scope(ir, op)) {
                survey.region(body, subprogram, None)?;
            }
        }
        Ok(survey)
    }

    /// `outlined` is the start of the function that the region will be in, if that is not its own.
    fn region(
        &mut self,
        region: Region,
        subprogram: Option<Node>,
        outlined: Option<PositionId>,
    ) -> Result<()> {
        let ir = self.nodes.ir;
        for block in definitions_first(ir, region) {
            // The entry block's arguments become no instructions.
            for &argument in block
                .arguments(ir)
                .iter()
                .filter(|_| region.entry(ir) != Some(block))
            {
                let location = subprogram.map_or(argument.explicit_location(ir), |_| {
                    Some(argument.location(ir))
                });
                if let Some(location) = location
                    && let Some(position) = self
                        .positions
                        .of(&mut self.nodes, location, subprogram, outlined)
                        .map_err(|error| error.at(argument))?
                {
                    self.uses.arguments.set(argument.index(), position);
                }
            }
            for op in block.ops(ir) {
                self.op(op, subprogram, outlined).map_err(blame(ir, op))?;
                for &inner in op.regions(ir) {
                    let outlined = self.outline(op).map_err(blame(ir, op))?.or(outlined);
                    with_stack(|| self.region(inner, subprogram, outlined))?;
                }
            }
        }
        Ok(())
    }

    /// Gives an outlined region an artificial subprogram. The region's ops count as inlined into
    /// that, so that they keep their scopes and their variables.
    fn outline(&mut self, op: Op) -> Result<Option<PositionId>> {
        let ir = self.nodes.ir;
        let nodes = &mut self.nodes;
        let host = || {
            op.ancestors(ir)
                .find_map(|outer| outer.cast::<FuncOp>(ir))?
                .subprogram(ir)
        };
        let Some(host) = is_outlined(ir, op).then(host).flatten() else {
            return Ok(None);
        };
        let place = self.uses.positions.get(op.index());
        let line = place.map_or(host.line(ir), |place| self.positions.get(place).line);
        // Local to its unit, and a definition.
        let flags = Field::Number(4 | 8);
        let fields = [
            ("name", Field::Text(Some(ir.name(&*op.name(ir))))),
            ("file", nodes.reference(host.file(ir))?),
            ("line", Field::Number(line.into())),
            ("type", nodes.reference(host.r#type(ir))?),
            ("unit", nodes.reference(host.compile_unit(ir))?),
        ];
        let scope = nodes
            .assembly
            .node("distinct !DISubprogram", &[("spFlags", flags)], &fields);
        let start = self.positions.intern(Position {
            line,
            column: 0,
            scope,
            inlined_at: None,
        });
        self.uses.outlined.insert(op, start);
        Ok(Some(start))
    }

    fn op(&mut self, op: Op, subprogram: Option<Node>, outlined: Option<PositionId>) -> Result<()> {
        let ir = self.nodes.ir;
        let location = subprogram.map_or(op.explicit_location(ir), |_| Some(op.location(ir)));
        if let Some(location) = location
            && let Some(position) =
                self.positions
                    .of(&mut self.nodes, location, subprogram, outlined)?
        {
            self.uses.positions.set(op.index(), position);
            self.record(op, position)?;
        }
        // The bounds of a loop would name the subprogram that the region came from.
        loop_annotation(ir, op)
            .filter(|_| outlined.is_none())
            .map_or(Ok(()), |annotation| self.loop_part(annotation))
    }

    fn record(&mut self, op: Op, position: PositionId) -> Result<()> {
        let ir = self.nodes.ir;
        let nodes = &mut self.nodes;
        let (noun, scope, record) = if let Some(op) = op.cast::<VariableRecord>(ir) {
            let variable = op.var_info(ir);
            let expression = op.location_expr(ir);
            let record = (nodes.exported(variable)?, Some(nodes.exported(expression)?));
            ("variable", variable.scope(ir), record)
        } else if let Some(op) = op.cast::<DbgLabelOp>(ir) {
            let label = op.label(ir);
            ("label", label.scope(ir), (nodes.exported(label)?, None))
        } else {
            return Ok(());
        };
        let scope = nodes.node(scope)?;
        let here = self.positions.get(position).scope;
        if nodes.subprogram_of(scope) != nodes.subprogram_of(here) {
            bail!("has its {noun} in one subprogram, but its location in another");
        }
        self.uses.records.set(op.index(), record);
        Ok(())
    }

    /// Finds the bounds of a loop, and of the loops that will follow from it.
    fn loop_part(&mut self, part: Attribute) -> Result<()> {
        let ir = self.nodes.ir;
        let Some(defined) = part.defined(ir).filter(|_| self.seen_in_loops.insert(part)) else {
            return Ok(());
        };
        if let Some(annotation) = part.cast::<LoopAnnotationAttr>(ir) {
            for bound in [annotation.start_loc(ir), annotation.end_loc(ir)]
                .into_iter()
                .flatten()
            {
                if let &LocationKind::Fused { metadata, .. } = bound.kind(ir)
                    && metadata.is_some_and(|scope| is_local_scope(ir, scope))
                    && let Some(position) = self.positions.of(&mut self.nodes, bound, None, None)?
                {
                    self.uses.loop_bounds.insert(bound, position);
                }
            }
        }
        let mut parts = defined.parameters().iter().flatten();
        parts.try_for_each(|&inner| with_stack(|| self.loop_part(inner)))
    }
}

fn loop_annotation(ir: &Module, op: Op) -> Option<Attribute> {
    let annotation = op.cast::<LoopLatch>(ir)?.loop_annotation(ir)?;
    Some(annotation.to_attribute(ir))
}

fn may_name_a_scope(ir: &Module, op: Op) -> bool {
    let is_compound = |location: Location| {
        !matches!(
            location.kind(ir),
            LocationKind::Unknown | LocationKind::File { .. }
        )
    };
    op.explicit_location(ir).is_some_and(is_compound)
        || !op.regions(ir).is_empty()
        || loop_annotation(ir, op).is_some_and(|annotation| may_have_bounds(ir, annotation, 2))
}

/// Whether a loop's annotation has a place, or is too deep to tell in that many levels.
fn may_have_bounds(ir: &Module, annotation: Attribute, levels: u8) -> bool {
    let parts = annotation
        .defined(ir)
        .map_or(&[][..], |defined| defined.parameters());
    parts.iter().flatten().any(|&part| {
        levels == 0 || part.cast::<Location>(ir).is_some() || may_have_bounds(ir, part, levels - 1)
    })
}

fn blame(ir: &Module, op: Op) -> impl Fn(opforge::Error) -> opforge::Error {
    move |error| at_op(ir, op, error)
}

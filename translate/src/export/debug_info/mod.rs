//! From `#llvm.di_*` attributes and locations to LLVM's debug info.
//!
//! A [`survey`] of the module writes each node that it uses ([`nodes`]) into one text
//! ([`assembly`]), and works out each op's line and scope ([`positions`]). Once LLVM has parsed
//! that text, building an op only looks up handles.

mod assembly;
mod nodes;
mod positions;
mod scopes;
mod survey;
mod types;
mod variables;

use opforge::dialects::llvm::{LoopAnnotationAttr, ModFlagBehavior};
use opforge::{Error, Op, Result, Value};

use super::{Translator, at_op};
use crate::correspondence::names;
use crate::llvm::{self, DebugRecord, Metadata, MetadataKind};
use assembly::Handles;
use positions::PositionId;
use survey::{Survey, Uses};

/// The debug info that LLVM has made, and the ops that are waiting for it.
#[derive(Default)]
pub(super) struct DebugInfo<'a> {
    uses: Uses,
    handles: Handles<'a>,
    /// The `DILocation` for each position.
    locations: Vec<Metadata<'a>>,
    /// The scope of each.
    scopes: Vec<Metadata<'a>>,
    /// The one that the builder has.
    current: Option<Metadata<'a>>,
}

impl<'a> Translator<'a> {
    /// Makes all nodes, and attaches those of functions and globals, which have been declared.
    pub(super) fn make_debug_info(&mut self) -> Result<()> {
        let ir = self.ir;
        let context = self.context;
        let Survey {
            mut nodes,
            positions,
            uses,
            ..
        } = Survey::of(ir)?;
        let units = nodes.close_units();
        for position in &positions.all {
            nodes.assembly.export(position.scope);
        }
        let handles = nodes.assembly.parse(context).map_err(|error| {
            let message = format!("has debug info that LLVM refuses: {}", error.message());
            at_op(ir, *ir.root(), Error::new(message))
        })?;

        for unit in units {
            self.module
                .append_metadata(names::list::COMPILE_UNITS, handles.get(unit));
        }
        let kind = MetadataKind::new(context, names::attachment::DEBUG);
        for &(op, node) in &uses.symbols {
            let name = op
                .symbol_name(ir)
                .expect("the op is a function or a global");
            self.symbol(name)?.1.add_metadata(kind, handles.get(node));
        }
        let scopes = positions
            .all
            .iter()
            .map(|position| handles.get(position.scope))
            .collect();
        let mut locations = Vec::with_capacity(positions.all.len());
        for position in positions.all {
            let line = position.line;
            let column = position.column.into();
            let scope = handles.get(position.scope);
            let call = position.inlined_at.map(|call| locations[call.index()]);
            locations.push(Metadata::location(context, line, column, scope, call));
        }
        self.debug_info = DebugInfo {
            uses,
            handles,
            locations,
            scopes,
            current: None,
        };
        Ok(())
    }

    /// Runs a step whose instructions have the location of `op`.
    #[inline]
    pub(super) fn located<T>(&mut self, op: Op, step: impl FnOnce(&mut Self) -> T) -> T {
        self.at(self.debug_info.uses.positions.get(op.index()), step)
    }

    /// Runs a step whose instructions have the location of a block argument.
    pub(super) fn located_argument<T>(
        &mut self,
        argument: Value,
        step: impl FnOnce(&mut Self) -> T,
    ) -> T {
        // A phi without a location of its own does not take that of the op at hand.
        let outer = self.debug_info.current;
        self.set_location(None);
        let outcome = self.at(self.debug_info.uses.arguments.get(argument.index()), step);
        self.set_location(outer);
        outcome
    }

    #[inline]
    fn at<T>(&mut self, position: Option<PositionId>, step: impl FnOnce(&mut Self) -> T) -> T {
        let info = &self.debug_info;
        let outer = info.current;
        let own = position.map(|id| info.locations[id.index()]);
        // The regions of an OpenMP declaration take the place of the construct that uses them.
        self.set_location(own.or(outer));
        let outcome = step(self);
        self.set_location(outer);
        outcome
    }

    /// Runs a step that fills the function into which the region of `op` is outlined.
    pub(super) fn in_outlined<T>(
        &mut self,
        op: Op,
        function: llvm::Global<'a>,
        step: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let info = &self.debug_info;
        let outer = info.current;
        let start = info.uses.outlined.get(&op).map(|id| id.index());
        if let Some(start) = start {
            function.add_metadata(
                MetadataKind::new(self.context, names::attachment::DEBUG),
                info.scopes[start],
            );
        }
        self.set_location(start.map(|start| info.locations[start]));
        let outcome = step(self);
        self.set_location(outer);
        outcome
    }

    #[inline]
    fn set_location(&mut self, location: Option<Metadata<'a>>) {
        if std::mem::replace(&mut self.debug_info.current, location) != location {
            self.builder.set_location(location);
        }
    }

    /// Builds `dbg.declare` or `dbg.value`, whichever `kind` makes.
    pub(super) fn variable_record(
        &mut self,
        op: Op,
        value: Value,
        kind: fn(llvm::Value<'a>, Metadata<'a>) -> DebugRecord<'a>,
    ) -> Result<()> {
        if let Some((_, Some(expression))) = self.debug_info.uses.records.get(op.index()) {
            let record = kind(self.value(value)?, self.debug_info.handles.get(expression));
            self.debug_record(op, record);
        }
        Ok(())
    }

    /// Appends the record of `op`, unless it has no location: LLVM has no such records.
    pub(super) fn debug_record(&self, op: Op, record: DebugRecord<'a>) {
        let info = &self.debug_info;
        if let (Some((subject, _)), Some(location), Some(block)) = (
            info.uses.records.get(op.index()),
            info.current,
            self.builder.get_insert_block(),
        ) {
            self.module
                .append_debug_record(block, record, info.handles.get(subject), location);
        }
    }

    /// The locations of a loop's start and end, as far as they have a scope.
    pub(super) fn loop_bounds(&self, annotation: LoopAnnotationAttr) -> Vec<Metadata<'a>> {
        let ir = self.ir;
        let info = &self.debug_info;
        [annotation.start_loc(ir), annotation.end_loc(ir)]
            .into_iter()
            .filter_map(|bound| Some(info.locations[info.uses.loop_bounds.get(&bound?)?.index()]))
            .collect()
    }

    /// Microsoft's debuggers read CodeView, but LLVM writes DWARF unless a flag asks otherwise.
    pub(super) fn choose_debug_format(&self) {
        let triple = self.module.get_triple();
        let mut parts = triple.as_str().to_bytes().split(|&byte| byte == b'-');
        let is_windows = |part: &[u8]| part.starts_with(b"windows") || part.starts_with(b"win32");
        if parts.nth(2).is_some_and(is_windows)
            && parts.next().is_some_and(|part| part.starts_with(b"msvc"))
            && !self.module.has_flag("CodeView")
        {
            self.add_module_flag(ModFlagBehavior::Warning, b"CodeView", self.metadata_i32(1));
        }
    }
}

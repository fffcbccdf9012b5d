//! The nodes for variables, labels and expressions.

use opforge::dialects::llvm::*;
use opforge::{Enumeration, Result, bail};

use super::assembly::Field::{self, Expression, Number, Text, Truth};
use super::assembly::Node;
use super::nodes::Nodes;

impl Nodes<'_> {
    pub(super) fn expression(&mut self, expression: DiExpressionAttr) -> Result<Node> {
        Ok(self.assembly.standalone(Expression(Some(expression))))
    }

    pub(super) fn local_variable(&mut self, variable: DiLocalVariableAttr) -> Result<Node> {
        let ir = self.ir;
        let Ok(position) = u16::try_from(variable.arg(ir)) else {
            bail!(
                "has debug info for parameter {}, but LLVM counts only up to 65535",
                variable.arg(ir)
            );
        };
        let scope = self.local_scope(variable.scope(ir), "a local variable")?;
        let optional = [
            ("name", Text(variable.name(ir))),
            ("arg", Number(position.into())),
            ("file", self.reference(variable.file(ir))?),
            ("line", Number(variable.line(ir).into())),
            ("type", self.reference(variable.r#type(ir))?),
            ("flags", Number(variable.flags(ir).bits())),
            ("align", Number(variable.align_in_bits(ir).into())),
        ];
        let required = [("scope", Field::Node(Some(scope)))];
        Ok(self.assembly.node("!DILocalVariable", &required, &optional))
    }

    pub(super) fn label(&mut self, label: DiLabelAttr) -> Result<Node> {
        let ir = self.ir;
        let scope = self.local_scope(label.scope(ir), "a label")?;
        // LLVM's printer leaves out what is empty, and its parser then demands it.
        let has_name = label
            .name(ir)
            .is_some_and(|name| !name.bytes(ir).is_empty());
        if !has_name || label.file(ir).is_none() || label.line(ir) == 0 {
            bail!(
                "has debug info for a label that lacks a name, a file or a line, which LLVM needs"
            );
        }
        let required = [
            ("scope", Field::Node(Some(scope))),
            ("name", Text(label.name(ir))),
            ("file", self.reference(label.file(ir))?),
            ("line", Number(label.line(ir).into())),
        ];
        Ok(self.assembly.node("!DILabel", &required, &[]))
    }

    pub(super) fn global_variable(&mut self, variable: DiGlobalVariableAttr) -> Result<Node> {
        let ir = self.ir;
        let optional = [
            ("scope", self.reference(variable.scope(ir))?),
            ("name", Text(variable.name(ir))),
            ("linkageName", Text(variable.linkage_name(ir))),
            ("file", self.reference(Some(variable.file(ir)))?),
            ("line", Number(variable.line(ir).into())),
            ("type", self.reference(Some(variable.r#type(ir)))?),
            ("isLocal", Truth(variable.is_local_to_unit(ir))),
            ("align", Number(variable.align_in_bits(ir).into())),
        ];
        let required = [("isDefinition", Truth(variable.is_defined(ir)))];
        Ok(self
            .assembly
            .node("distinct !DIGlobalVariable", &required, &optional))
    }

    pub(super) fn global_variable_expression(
        &mut self,
        pair: DiGlobalVariableExpressionAttr,
    ) -> Result<Node> {
        let ir = self.ir;
        let required = [
            ("var", self.reference(Some(pair.var(ir)))?),
            ("expr", Expression(Some(self.or_empty(pair.expr(ir))))),
        ];
        Ok(self
            .assembly
            .node("!DIGlobalVariableExpression", &required, &[]))
    }

    /// The expression that leaves a value as it is stands in for a missing one.
    pub(super) fn or_empty(&self, expression: Option<DiExpressionAttr>) -> DiExpressionAttr {
        expression.unwrap_or_else(|| DiExpressionAttr::new(self.ir, opforge::ArrayOf::EMPTY))
    }

    /// Writes what a global holds, and lists it in its compile unit, where a debugger looks.
    pub(super) fn listed_global(&mut self, pair: DiGlobalVariableExpressionAttr) -> Result<Node> {
        let node = self.exported(pair)?;
        let unit = self.unit_of(pair.var(self.ir));
        if let Some(&position) = unit.and_then(|unit| self.unit_positions.get(&unit)) {
            self.units[position].globals.push(Some(node));
        }
        Ok(node)
    }

    /// As in MLIR, this finds the unit through one module, subprogram or common block at most.
    fn unit_of(&self, variable: DiGlobalVariableAttr) -> Option<DiCompileUnitAttr> {
        let ir = self.ir;
        let scope = variable.scope(ir)?;
        if let Some(module) = scope.cast::<DiModuleAttr>(ir) {
            return module.scope(ir)?.cast(ir);
        }
        let common_block = scope.cast::<DiCommonBlockAttr>(ir);
        match common_block
            .map_or(scope, |block| block.scope(ir))
            .cast::<DiSubprogramAttr>(ir)
        {
            Some(subprogram) => subprogram.compile_unit(ir),
            None => scope.cast(ir),
        }
    }

    /// Ends each compile unit's list of globals, and gives the units.
    pub(super) fn close_units(&mut self) -> Vec<Node> {
        for unit in self.units.iter().filter(|unit| !unit.globals.is_empty()) {
            let list = self.assembly.standalone(Field::Tuple(&unit.globals));
            self.assembly.keep(unit.list, list);
        }
        self.units.iter().map(|unit| unit.node).collect()
    }
}

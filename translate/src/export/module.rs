//! The steps in which a module is translated, and what it says about itself.

use foldhash::HashMap;
use opforge::dialects::builtin::ModuleOp;
use opforge::dialects::dlti::LayoutSpecAttr;
use opforge::dialects::llvm::{
    AliasOp, ComdatOp, DependentLibrariesAttr, FuncOp, GlobalCtorsOp, GlobalDtorsOp, GlobalOp,
    IfuncOp, LinkerOptionsOp, ModuleFlagsOp,
};
use opforge::{ArrayOf, AttributeValue, Error, Name, OpView, Place, Result, bail};

use super::ops::is_module_level;
use super::{Translator, in_attribute, layout};
use crate::correspondence::names::{discardable, list, variable};
use crate::llvm::{self, Metadata};

impl<'a> Translator<'a> {
    pub(super) fn build_module(&mut self) -> Result<()> {
        let root = *self.ir.root();
        // The layout decides default alignments and address spaces, so it comes first.
        self.about(root, Self::describe_module)?;
        self.for_each(|_, _: ModuleOp| -> Result<()> {
            bail!("is nested in another module, which LLVM IR cannot express")
        })?;

        self.prepare_openmp()?;
        self.for_each::<ComdatOp>(Self::declare_comdats)?;
        self.declare_variables()?;
        self.for_each::<FuncOp>(Self::declare_function)?;
        self.for_each::<AliasOp>(Self::declare_alias)?;
        self.for_each::<IfuncOp>(Self::declare_ifunc)?;
        self.make_debug_info()?;

        let mut is_finished = HashMap::default();
        self.for_each(|this, alias| this.refuse_alias_cycle(alias, &mut is_finished))?;
        self.for_each::<AliasOp>(Self::define_alias)?;
        self.for_each::<GlobalOp>(Self::define_variable)?;
        self.define_structors::<GlobalCtorsOp>(variable::CONSTRUCTORS, |op, ir| op.ctors(ir))?;
        self.define_structors::<GlobalDtorsOp>(variable::DESTRUCTORS, |op, ir| op.dtors(ir))?;
        self.for_each::<ModuleFlagsOp>(Self::add_module_flags)?;
        self.for_each::<LinkerOptionsOp>(Self::add_linker_options)?;
        self.evaluate_other_ops()?;
        self.for_each::<FuncOp>(Self::define_function)?;

        self.add_debug_info_version();
        self.choose_debug_format();
        Ok(())
    }

    /// Runs a step on each op of one kind in the module's own block.
    pub(super) fn for_each<View: OpView>(
        &mut self,
        mut step: impl FnMut(&mut Self, View) -> Result<()>,
    ) -> Result<()> {
        let ir = self.ir;
        ir.body().ops(ir).try_for_each(|op| {
            op.cast(ir)
                .map_or(Ok(()), |view| self.about(op, |this| step(this, view)))
        })
    }

    /// Ops that none of the other steps know are constants, a user's own, or mistakes.
    fn evaluate_other_ops(&mut self) -> Result<()> {
        let ir = self.ir;
        let mut evaluator = None;
        let mut others = ir
            .body()
            .ops(ir)
            .filter(|&op| !op.cast(ir).is_some_and(is_module_level))
            .filter(|&op| !op.cast(ir).is_some_and(super::openmp::is_declaration));
        others.try_for_each(|op| self.evaluate_op(op, &mut evaluator))
    }

    fn describe_module(&mut self) -> Result<()> {
        let ir = self.ir;
        let root = *self.ir.root();
        let attributes = root.discardable_attributes(ir);
        if let Some(layout) = self.module_attribute::<Name>(discardable::DATA_LAYOUT, "a string")? {
            // An address space may have a name.
            llvm::unescaped_name(layout.bytes(ir))
                .and_then(|layout| self.module.set_layout(layout.as_bytes()))
                .map_err(in_attribute(root, discardable::DATA_LAYOUT))?;
        } else if let Some(spec) = attributes
            .entries(ir)
            .iter()
            .find_map(|(_, value)| value.cast::<LayoutSpecAttr>(ir))
        {
            let outcome = layout::layout_string(ir, spec)
                .and_then(|layout| self.module.set_layout(layout.as_bytes()));
            outcome.map_err(in_attribute(root, discardable::LAYOUT_SPEC))?;
        }
        if let Some(triple) = self.module_attribute::<Name>(discardable::TRIPLE, "a string")? {
            self.module.set_target(triple.bytes(ir))?;
        }
        let assembly =
            self.module_attribute::<ArrayOf<Name>>(discardable::ASSEMBLY, "an array of strings")?;
        for line in assembly.iter().flat_map(|lines| lines.iter(ir)) {
            self.module.append_assembly(line.bytes(ir));
        }
        for key in list::NOTES {
            if let Some(text) = self.module_attribute::<Name>(key, "a string")? {
                self.append_strings(key, [text]);
            }
        }
        let key = discardable::LIBRARIES;
        let libraries = match attributes
            .get(ir, key)
            .and_then(|value| value.cast::<DependentLibrariesAttr>(ir))
        {
            Some(listed) => Some(listed.libraries(ir)),
            None => self.module_attribute::<ArrayOf<Name>>(key, "an array of strings")?,
        };
        for library in libraries.iter().flat_map(|libraries| libraries.iter(ir)) {
            self.append_strings(list::LIBRARIES, [library]);
        }
        Ok(())
    }

    fn module_attribute<T: AttributeValue>(
        &self,
        name: &'static str,
        kind: &str,
    ) -> Result<Option<T>> {
        let ir = self.ir;
        let root = *self.ir.root();
        let read = root.discardable_attributes(ir).get(ir, name).map(|value| {
            let message = || format!("needs {kind} for '{name}', not {}", value.display(ir));
            value
                .cast(ir)
                .ok_or_else(|| Error::new(message()).at(Place::Attribute(root, name)))
        });
        read.transpose()
    }

    fn add_linker_options(&mut self, op: LinkerOptionsOp) -> Result<()> {
        self.append_strings(list::LINKER_OPTIONS, op.options(self.ir).iter(self.ir));
        Ok(())
    }

    /// Adds one tuple of strings to a named list of metadata.
    fn append_strings(&self, list: &'static str, strings: impl IntoIterator<Item = Name>) {
        let strings = Vec::from_iter(strings.into_iter().map(|text| self.metadata_string(text)));
        self.module
            .append_metadata(list, Metadata::tuple(self.context, &strings));
    }
}

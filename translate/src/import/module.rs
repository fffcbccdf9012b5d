//! The steps in which a module is imported, and what it says about itself.

use foldhash::HashMap;
use opforge::dialects::llvm::LinkerOptionsOp;
use opforge::{ArrayOf, Error, Location, Name, Result};

use super::Importer;
use crate::correspondence::names::{discardable, list};
use crate::llvm::{self, Metadata};

impl<'c> Importer<'c> {
    pub(super) fn import_module(&mut self) -> Result<()> {
        let symbols = self.source.symbols();
        self.headings = self.source.headings()?;

        self.describe_module();

        let [variables, aliases, mut ifuncs, functions] = symbols;
        // Their order means nothing, and this is the one that MLIR's importer gives.
        ifuncs.reverse();
        let (intrinsics, functions): (Vec<_>, Vec<_>) = functions
            .into_iter()
            .partition(|function| function.intrinsic_name().is_some());
        self.convert_debug_info(&variables, &functions);
        self.for_each(&variables, Self::import_variable)?;
        self.for_each(&aliases, Self::import_alias)?;
        self.for_each(&ifuncs, Self::import_ifunc)?;
        let mut regions = HashMap::default();
        self.for_each(&functions, |this, function| {
            regions.insert(function, this.import_function(function)?.body(&this.ir));
            Ok(())
        })?;
        self.for_each(&intrinsics, |this, intrinsic| {
            if this.intrinsics.referenced.contains(&intrinsic.address()) {
                this.import_function(intrinsic).map(drop)
            } else {
                Ok(())
            }
        })?;
        self.tag_blocks(|function| regions[&function]);
        Ok(())
    }

    /// Runs a step on each symbol at the end of the module, and names the symbol in any error.
    fn for_each(
        &mut self,
        symbols: &[llvm::Global<'c>],
        mut step: impl FnMut(&mut Self, llvm::Global<'c>) -> Result<()>,
    ) -> Result<()> {
        symbols.iter().try_for_each(|&symbol| {
            self.block = self.ir.body();
            self.location = Location::UNKNOWN;
            step(self, symbol).map_err(|error| {
                Error::new(format!(
                    "in @{}: {}",
                    self.symbol_name(symbol).text(self.context),
                    error.message()
                ))
            })
        })
    }

    fn describe_module(&mut self) {
        let context = self.context;
        let root = *self.ir.root();
        self.import_layout();
        if let Some(triple) = self.source.triple() {
            self.set_discardable(root, discardable::TRIPLE, context.name(triple));
        }
        let assembly = self
            .source
            .assembly()
            .split(|&byte| byte == b'\n')
            .filter(|line| !line.is_empty());
        let assembly = ArrayOf::new(context, assembly.map(|line| context.name(line)));
        if !assembly.is_empty() {
            self.set_discardable(root, discardable::ASSEMBLY, assembly);
        }
        for name in self.source.metadata_names() {
            let name = name.escape_ascii().to_string();
            if self
                .import_named_metadata(&name, &self.source.named_metadata(&name))
                .is_none()
            {
                self.drop_hint(&format!("!{name}"));
            }
        }
    }

    /// Gives nothing if the dialect has no place for the list.
    fn import_named_metadata(&mut self, name: &str, nodes: &[Metadata<'c>]) -> Option<()> {
        let context = self.context;
        let root = *self.ir.root();
        match (name, nodes) {
            // Export lists the compile units that functions and variables lead to.
            (list::COMPILE_UNITS, _) => {}
            (list::MODULE_FLAGS, _) => self.import_module_flags(nodes),
            (_, &[only]) if list::NOTES.contains(&name) => {
                let text = *self.strings(only)?.first()?;
                self.set_discardable(root, name, text);
            }
            (list::LINKER_OPTIONS, _) => {
                for &node in nodes {
                    let options = ArrayOf::new(context, self.strings(node)?);
                    LinkerOptionsOp::create(&mut self.builder(), options);
                }
            }
            (list::LIBRARIES, _) => {
                let libraries = nodes
                    .iter()
                    .map(|&node| self.strings(node))
                    .collect::<Option<Vec<_>>>()?;
                self.set_discardable(
                    root,
                    discardable::LIBRARIES,
                    ArrayOf::new(context, libraries.concat()),
                );
            }
            _ => return None,
        }
        Some(())
    }

    /// The operands of a tuple, if all are strings.
    pub(super) fn strings(&self, node: Metadata<'c>) -> Option<Vec<Name>> {
        let operands = node.read_operands(self.llvm).into_iter();
        operands
            .map(|operand| Some(self.context.name(operand.string()?)))
            .collect()
    }
}

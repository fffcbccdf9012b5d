//! Finding ops by their symbol names.

use foldhash::HashMap;

use super::{Module, Op};
use crate::definition::Trait;
use crate::{Error, Name, Result, SymbolPath};

/// The symbols of every symbol table in a module, as they were when this was made.
pub struct SymbolTable {
    symbols: HashMap<(Op, Name), Op>,
}

impl SymbolTable {
    /// Indexes the module. It fails at the second definition of a name in one table.
    pub fn new(ir: &Module) -> Result<Self> {
        let (table, redefinition) = Self::index(ir);
        redefinition.map_or(Ok(table), Err)
    }

    /// Indexes the module, keeping the first definition of each name.
    pub(crate) fn index(ir: &Module) -> (Self, Option<Error>) {
        let mut symbols = HashMap::default();
        let mut redefinition = None;
        let holders =
            (0..ir.region_capacity()).filter_map(|index| super::Region::new(index).parent_op(ir));
        for table in holders.filter(|op| op.has_trait(ir, Trait::SymbolTable)) {
            for op in table.regions(ir).iter().flat_map(|region| region.ops(ir)) {
                let Some(name) = op.symbol_name(ir) else {
                    continue;
                };
                let first = *symbols.entry((table, name)).or_insert(op);
                if first != op && redefinition.is_none() {
                    let error =
                        Error::new(format!("redefinition of symbol named '{}'", name.text(ir)));
                    redefinition = Some(error.at(op).note(first, "the first definition is here"));
                }
            }
        }
        (Self { symbols }, redefinition)
    }

    /// The op called `name` directly in the symbol table `table`.
    pub fn get(&self, table: Op, name: Name) -> Option<Op> {
        self.symbols.get(&(table, name)).copied()
    }

    /// The op that `symbol` names in the nearest symbol table around `user`.
    pub fn lookup(&self, ir: &Module, user: Op, symbol: impl Into<SymbolPath>) -> Option<Op> {
        // An unknown op with one region might be a symbol table, so nothing is found beyond it.
        let is_wary = !user.has_trait(ir, Trait::RefersPastUnknownOps);
        let might_be_table = |op: &Op| {
            op.has_trait(ir, Trait::SymbolTable)
                || (is_wary && !op.is_registered(ir) && op.regions(ir).len() == 1)
        };
        let table = user.ancestors(ir).find(might_be_table)?;
        let (root, nested) = symbol.into().parts(ir);
        [root]
            .iter()
            .chain(nested)
            .try_fold(table, |table, &name| self.get(table, name))
    }
}

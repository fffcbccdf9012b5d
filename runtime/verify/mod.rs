//! The verifier. Once it accepts a module:
//!
//! - every operand, result and attribute satisfies its spec, and so does every `require` and hook;
//! - every block ends in a terminator where it must, and only there;
//! - branches stay in their region, skip its entry, and pass values of the right types;
//! - every value dominates its uses in reachable blocks, and none crosses into an isolated op;
//! - symbols are unique in their tables, and every declared reference resolves.
//!
//! It does not check what only LLVM forbids, nor a type or attribute that was built by hand with
//! parameters that its spec refuses.

mod accepted;
mod checks;
mod dominance;
mod structure;

pub(crate) use accepted::Accepted;

use std::any::{Any, TypeId};

use foldhash::HashMap;

use crate::definition::{AttributeInfo, Constraint, Group};
use crate::{
    Attribute, Context, Diagnostic, Error, Fields, Module, Op, OpView, Place, Result, SymbolPath,
    SymbolTable, Type,
};
use dominance::Dominance;
pub use dominance::Dominators;

/// Checks a module, and reports its first fault.
pub fn verify(ir: &Module) -> std::result::Result<(), Diagnostic> {
    first_fault(ir).map_err(|error| error.locate(ir))
}

pub(crate) fn first_fault(ir: &Module) -> Result<()> {
    let (symbols, redefinition) = SymbolTable::index(ir);
    let mut verifier = Verifier {
        late_fault: redefinition,
        ..Verifier::new(ir, &symbols)
    };
    let outcome = verifier.op_and_regions(*ir.root());
    outcome.and(verifier.late_fault.map_or(Ok(()), Err))
}

/// Checks one op, but not its regions, the other ops, or whether its operands dominate it.
#[cfg(feature = "testing")]
pub(crate) fn own_fault(ir: &Module, op: Op) -> Result<()> {
    let (symbols, _) = SymbolTable::index(ir);
    let mut verifier = Verifier::new(ir, &symbols);
    verifier.op = op;
    verifier.op_itself()
}

/// Checks the op at hand. Generated checks and `verify` hooks are written against it.
pub struct Verifier<'a> {
    ir: &'a Module,
    op: Op,
    symbols: &'a SymbolTable,
    dominance: Dominance,
    /// The first fault in how ops relate. It is reported only if each op is sound in itself,
    /// since it is often the echo of such a fault.
    late_fault: Option<Error>,
    summaries: HashMap<(TypeId, Op), Box<dyn Any + Send>>,
    accepted: Accepted,
}

impl<'a> Verifier<'a> {
    fn new(ir: &'a Module, symbols: &'a SymbolTable) -> Self {
        Self {
            ir,
            op: *ir.root(),
            symbols,
            dominance: Dominance::new(ir),
            late_fault: None,
            summaries: HashMap::default(),
            accepted: Accepted::default(),
        }
    }

    /// The module.
    #[inline]
    pub fn ir(&self) -> &'a Module {
        self.ir
    }

    /// The op at hand.
    #[inline]
    pub fn op(&self) -> Op {
        self.op
    }

    /// The op that a symbol names, as seen from the op at hand. It may not be verified yet.
    pub fn lookup(&self, symbol: impl Into<SymbolPath>) -> Option<Op> {
        self.symbols.lookup(self.ir, self.op, symbol)
    }

    /// The op that a symbol names, where the spec's `refers to` has checked that it is a `T`.
    ///
    /// # Panics
    /// If the symbol names no `T`.
    pub fn referenced<T: OpView>(&self, symbol: impl Into<SymbolPath>) -> T {
        self.lookup(symbol)
            .and_then(|op| op.cast(self.ir))
            .expect("the spec checks what the symbol refers to")
    }

    /// What `compute` finds out about `op`, worked out once for each type `T`. It keeps the many
    /// users of a symbol from each walking its body.
    pub fn summary<T: Any + Send>(&mut self, op: Op, compute: impl FnOnce() -> T) -> &T {
        self.summaries
            .entry((TypeId::of::<T>(), op))
            .or_insert_with(|| Box::new(compute()))
            .downcast_ref()
            .expect("the key has the type")
    }

    /// The place of an attribute of the op at hand, for an error.
    pub fn attribute_place(&self, name: &'static str) -> Place {
        Place::Attribute(self.op, name)
    }

    #[inline]
    fn accepts(&mut self, constraint: &'static Constraint, attribute: Attribute) -> bool {
        self.accepted.test(self.ir, constraint, attribute)
    }

    /// Gives an error the op's name, and its place unless it has a better one.
    fn blame(&self, op: Op, outcome: Result<()>) -> Result<()> {
        outcome.map_err(|error| error.about(&op.name(self.ir)).at(op))
    }
}

impl<'a> Fields<'a> for Verifier<'a> {
    #[inline]
    fn context(&self) -> &'a Context {
        self.ir
    }

    #[inline]
    fn stored(&self, index: usize) -> (Option<Attribute>, &'static AttributeInfo) {
        (
            self.op.slots(self.ir)[index],
            &self.op.info(self.ir).attributes[index],
        )
    }

    #[inline]
    fn count(&self, group: impl Into<Group>) -> usize {
        self.op.count_in(self.ir, group.into())
    }

    #[inline]
    fn type_at(&self, group: impl Into<Group>, index: usize) -> Option<Type> {
        self.op.type_in(self.ir, group.into(), index)
    }
}

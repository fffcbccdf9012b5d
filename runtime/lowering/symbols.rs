//! The functions and globals that lowered code needs, declared where they are missing.

use foldhash::{HashMap, HashSet};

use super::{Lowering, build};
use crate::dialects::llvm::{FuncOp, SignatureType};
use crate::{Builder, Error, Module, Name, Op, Result, Symbol, SymbolTable, Trait, Type, Value};

pub(super) struct Symbols {
    /// The symbols as they were before the pass. Ops stay readable once they are replaced.
    original: SymbolTable,
    /// The names that the pass has added, each with its table.
    added: HashSet<(Op, Name)>,
    /// How many names have been tried for each stem.
    tried: HashMap<&'static str, usize>,
}

impl Symbols {
    pub fn new(ir: &Module) -> Result<Self> {
        Ok(Self {
            original: SymbolTable::new(ir)?,
            added: HashSet::default(),
            tried: HashMap::default(),
        })
    }

    pub fn original(&self, ir: &Module, user: Op, symbol: Symbol) -> Option<Op> {
        self.original.lookup(ir, user, symbol)
    }
}

/// Runs `create` at the start of the symbol table around `user`, unless `name` is there already.
fn add_if_missing(
    lowering: &mut Lowering,
    user: Op,
    name: Name,
    create: impl FnOnce(&mut Builder),
) -> Result<bool> {
    let top = std::iter::once(user)
        .chain(user.ancestors(lowering))
        .find(|op| {
            op.parent(lowering)
                .is_some_and(|parent| parent.has_trait(lowering, Trait::SymbolTable))
        });
    let (table, block) = top
        .and_then(|top| top.parent(lowering).zip(top.block(lowering)))
        .ok_or_else(|| Error::new("is in no symbol table"))?;
    let is_missing = lowering.state.symbols.original.get(table, name).is_none()
        && lowering.state.symbols.added.insert((table, name));
    if is_missing {
        let mut builder = Builder::before(lowering, user);
        builder.move_to_start(block);
        create(&mut builder);
    }
    Ok(is_missing)
}

/// Calls a function of the C library or of MLIR's runtime on behalf of `user`.
pub(super) fn call_library(
    lowering: &mut Lowering,
    user: Op,
    name: &str,
    arguments: &[Value],
    result: Option<Type>,
) -> Result<Option<Value>> {
    let name = lowering.name(name);
    let signature = SignatureType::of(
        lowering,
        result,
        arguments.iter().map(|argument| argument.ty(lowering)),
        false,
    );
    add_if_missing(lowering, user, name, |builder| {
        FuncOp::create(builder, name, signature);
    })?;
    let callee = Symbol::new(lowering, name);
    Ok(build::call(lowering, callee, arguments, result).result(lowering))
}

/// Heap memory from `malloc`.
pub(super) fn allocate(lowering: &mut Lowering, user: Op, bytes: Value) -> Result<Value> {
    let address = super::types::pointer(lowering, 0);
    Ok(
        call_library(lowering, user, "malloc", &[bytes], Some(address))?
            .expect("the call was given a result"),
    )
}

pub(super) fn free(lowering: &mut Lowering, user: Op, address: Value) -> Result<()> {
    let address = build::in_address_space(lowering, address, 0);
    call_library(lowering, user, "free", &[address], None).map(drop)
}

/// Adds a symbol whose name is `stem` with a number that makes it new.
pub(super) fn add_unique(
    lowering: &mut Lowering,
    user: Op,
    stem: &'static str,
    create: impl Fn(&mut Builder, Name),
) -> Result<Symbol> {
    loop {
        let number = *lowering
            .state
            .symbols
            .tried
            .entry(stem)
            .and_modify(|count| *count += 1)
            .or_default();
        let name = lowering.name(format!("{stem}_{number}"));
        if add_if_missing(lowering, user, name, |builder| create(builder, name))? {
            return Ok(Symbol::new(lowering, name));
        }
    }
}

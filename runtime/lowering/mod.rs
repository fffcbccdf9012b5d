//! Lowering `scf`, `func`, `arith`, `cf`, `index` and `memref` to `llvm`, with MLIR's calling
//! convention. An op on a type that LLVM lacks, such as a tensor, is left as it is.
//!
//! A dialect lowers its own ops by applying [`Patterns`] with a [`ToLlvm`] as their state.

mod arith;
mod build;
mod cf;
mod func;
mod index;
mod memref;
mod scf;
mod structs;
mod symbols;
mod types;

pub use memref::Descriptor;
pub use types::TypeConverter;

use crate::dialects::dlti::LayoutSpecAttr;
use crate::pass::{Options, Pass, PassOption};
use crate::rewrite::{ConvertType, Patterns, Rewriter, reconcile_casts};
use crate::{Context, Error, MAX_INTEGER_WIDTH, Module, Op, Result, Type};

/// The width of `index` in bits. Zero, the default, takes it from the data layout.
pub const INDEX_BITWIDTH: PassOption = PassOption::Number("index-bitwidth");

/// Passes a memref of static shape as one pointer.
pub const BARE_POINTERS: PassOption = PassOption::Flag("use-bare-ptr-memref-call-conv");

macro_rules! to_llvm {
    ($name:literal, $summary:literal, $options:expr, $patterns:expr) => {
        &Pass {
            name: $name,
            summary: $summary,
            options: $options,
            run: |ir, roots, options| {
                ToLlvm::new(ir, options).and_then(|state| $patterns.apply(ir, roots, state))
            },
        }
    };
}

/// The shipped passes.
pub static PASSES: &[&Pass] = &[
    &Pass {
        name: "convert-scf-to-cf",
        summary: "Turn scf's loops and conditions into branches",
        options: &[],
        run: |ir, roots, _| scf::patterns().apply(ir, roots, ()),
    },
    to_llvm!(
        "convert-func-to-llvm",
        "Lower func to llvm",
        &[INDEX_BITWIDTH, BARE_POINTERS],
        func::patterns()
    ),
    to_llvm!(
        "convert-arith-to-llvm",
        "Lower arith to llvm",
        &[INDEX_BITWIDTH],
        arith::patterns()
    ),
    to_llvm!(
        "convert-cf-to-llvm",
        "Lower cf to llvm",
        &[INDEX_BITWIDTH],
        cf::patterns()
    ),
    to_llvm!(
        "convert-index-to-llvm",
        "Lower index to llvm",
        &[INDEX_BITWIDTH],
        index::patterns()
    ),
    to_llvm!(
        "finalize-memref-to-llvm",
        "Lower memref to llvm",
        &[INDEX_BITWIDTH],
        memref::patterns()
    ),
    to_llvm!(
        "convert-to-llvm",
        "Lower func, arith, cf, index and memref to llvm",
        &[INDEX_BITWIDTH, BARE_POINTERS],
        patterns()
    ),
    &Pass {
        name: "reconcile-unrealized-casts",
        summary: "Remove the casts between partial conversions that cancel out",
        options: &[],
        run: |ir, roots, _| reconcile_casts(ir, roots),
    },
];

/// The patterns of `--convert-to-llvm`, to which a dialect can add its own.
pub fn patterns() -> Patterns<ToLlvm> {
    arith::patterns()
        .and(memref::patterns())
        .and(cf::patterns())
        .and(func::patterns())
        .and(index::patterns())
}

/// The rewriter of a pattern that lowers to `llvm`.
pub type Lowering<'m> = Rewriter<'m, ToLlvm>;

/// What the patterns that lower to `llvm` share.
pub struct ToLlvm {
    /// The types. Add rules for a dialect's own.
    pub types: TypeConverter,
    bare_pointers: bool,
    symbols: symbols::Symbols,
}

impl ToLlvm {
    /// Prepares to lower `ir`, heeding [`INDEX_BITWIDTH`] and [`BARE_POINTERS`].
    pub fn new(ir: &Module, options: &Options) -> Result<Self> {
        let given = options
            .number(INDEX_BITWIDTH)
            .filter(|&width| width > 0)
            .map(i64::from);
        let width = given
            .or_else(|| index_width_in_layout(ir, *ir.root()))
            .unwrap_or(64);
        let Some(width) = u32::try_from(width)
            .ok()
            .filter(|width| (1..=MAX_INTEGER_WIDTH).contains(width))
        else {
            return Err(Error::new(format!("index cannot be {width} bits wide")).at(*ir.root()));
        };
        Ok(Self {
            types: TypeConverter::new(ir, width),
            bare_pointers: options.flag(BARE_POINTERS),
            symbols: symbols::Symbols::new(ir)?,
        })
    }
}

fn index_width_in_layout(ir: &Module, module: Op) -> Option<i64> {
    let layout: LayoutSpecAttr = module.attribute(ir, "dlti.dl_spec")?.cast(ir)?;
    let entry = layout
        .entries(ir)
        .iter(ir)
        .find(|entry| entry.key(ir) == Type::INDEX.attribute())?;
    entry.value(ir).as_integer(ir)?.to_i64()
}

impl ConvertType for ToLlvm {
    #[inline]
    fn convert_type(&self, context: &Context, ty: Type) -> Result<Option<Type>> {
        self.types.convert(context, ty)
    }
}

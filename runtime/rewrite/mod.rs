//! Rewriting ops by pattern, with or without a change of types.
//!
//! ```
//! use opforge::dialects::arith::{AddiOp, MuliOp};
//! use opforge::rewrite::{Patterns, Rewriter};
//! # let context = std::sync::Arc::new(opforge::Context::new(opforge::dialects::SHIPPED));
//! # let text = "func.func @f(%a: i8) -> i8 { %b = arith.addi %a, %a : i8  return %b : i8 }";
//! # let mut ir = opforge::parse(&context, opforge::Source::new("example.mlir", text))?;
//!
//! let patterns = Patterns::new().with(|rewriter: &mut Rewriter, sum: AddiOp| {
//!     let (lhs, rhs) = (sum.lhs(rewriter), sum.rhs(rewriter));
//!     let product = MuliOp::create(rewriter, lhs, rhs);
//!     rewriter.replace_with_op(*sum, *product)
//! });
//! let root = *ir.root();
//! patterns.apply(&mut ir, &[root], ()).map_err(|error| error.locate(&ir))?;
//! assert!(opforge::print_to_string(&ir, Default::default()).contains("arith.muli %arg0, %arg0"));
//! # Ok::<(), opforge::Diagnostic>(())
//! ```

mod casts;
mod rewriter;

pub use casts::reconcile_casts;
pub use rewriter::Rewriter;

use crate::{Context, Module, Op, OpView, Result, Type};

/// Says what each type becomes. `()` leaves every type as it is.
pub trait ConvertType {
    /// The new type, or `None` if there is none. Ops that touch such a type are left alone.
    fn convert_type(&self, context: &Context, ty: Type) -> Result<Option<Type>>;
}

impl ConvertType for () {
    fn convert_type(&self, _: &Context, ty: Type) -> Result<Option<Type>> {
        Ok(Some(ty))
    }
}

/// Runs if the op is of its kind.
type Pattern<State> = Box<dyn Fn(&mut Rewriter<State>, Op) -> Result<()>>;

/// A set of rewrites, each for one op, one family or one dialect. `State` is what they share.
pub struct Patterns<State = ()> {
    patterns: Vec<Pattern<State>>,
    is_backwards: bool,
}

impl<State> Default for Patterns<State> {
    fn default() -> Self {
        Self {
            patterns: Vec::new(),
            is_backwards: false,
        }
    }
}

impl<State: ConvertType> Patterns<State> {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rewrite for the ops that are a `View`. It starts with the rewriter just before the
    /// op, and may leave the op in place, in which case later patterns get their turn.
    #[must_use]
    pub fn with<View: OpView>(
        mut self,
        rewrite: impl Fn(&mut Rewriter<State>, View) -> Result<()> + 'static,
    ) -> Self {
        self.patterns
            .push(Box::new(move |rewriter, op| match op.cast(rewriter) {
                Some(view) if rewriter.can_convert(op)? => {
                    rewriter.move_before(op);
                    rewrite(rewriter, view)
                }
                _ => Ok(()),
            }));
        self
    }

    /// Adds the rewrites of another set.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.patterns.extend(other.patterns);
        self
    }

    /// Visits the last op of a block first, though still each op before those inside it. Patterns
    /// that split blocks and inline regions then move each op and each block only once.
    #[must_use]
    pub fn backwards(self) -> Self {
        Self {
            is_backwards: true,
            ..self
        }
    }

    /// Offers each op in `roots`, at any depth and in textual order, to the patterns once. Ops
    /// that a pattern creates are not offered.
    ///
    /// Where an op that remains uses a value whose type has changed, or a new op uses one whose
    /// type has not, an `unrealized_conversion_cast` joins them. After an error the module is
    /// fit only for showing that error.
    pub fn apply(&self, ir: &mut Module, roots: &[Op], state: State) -> Result<()> {
        let ops: Vec<_> = if self.is_backwards {
            roots
                .iter()
                .flat_map(|&root| walk_backwards(ir, root).skip(1))
                .collect()
        } else {
            roots
                .iter()
                .flat_map(|root| root.walk(ir).skip(1))
                .collect()
        };
        let mut rewriter = Rewriter::new(ir, state);
        for op in ops {
            for pattern in &self.patterns {
                if op.block(&rewriter).is_some() {
                    pattern(&mut rewriter, op)
                        .map_err(|error| error.about(&op.name(&rewriter)).at(op))?;
                }
            }
        }
        rewriter.finish(roots);
        Ok(())
    }
}

/// Like [`Op::walk`], with the ops of each op's regions from last to first.
fn walk_backwards(ir: &Module, root: Op) -> impl Iterator<Item = Op> {
    let mut pending = vec![root];
    std::iter::from_fn(move || {
        let op = pending.pop()?;
        pending.extend(op.regions(ir).iter().flat_map(|region| region.ops(ir)));
        Some(op)
    })
}

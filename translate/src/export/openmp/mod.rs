//! The `omp` dialect, as calls of LLVM's OpenMP runtime.
//!
//! The constructs share four pieces: calls of the [`runtime`], the control [`flow`] around an
//! inlined region, [`outlining`] a region into a function, and the private copies of [`data`].

mod atomics;
mod data;
mod flow;
mod linear;
mod loops;
mod outlining;
mod runtime;
mod sharing;
mod tasks;
mod teams;

use foldhash::HashMap;
use opforge::dialects::llvm::FuncOp;
use opforge::dialects::omp::{AnyOp, WithAllocate};
use opforge::{Attribute, Name, Op, Result, bail};

use super::Translator;
use crate::llvm::Value;

/// What the constructs of a module share.
#[derive(Default)]
pub(super) struct OpenMp<'a> {
    /// The privatizers, reductions and locks.
    declarations: HashMap<Name, Op>,
    /// The regions that are being built, innermost last.
    open_regions: Vec<flow::OpenRegion<'a>>,
    /// The `ident_t` that every call of the runtime takes.
    identity: Option<Value<'a>>,
    /// For each thread-private global, the runtime's table of its copies.
    caches: HashMap<Value<'a>, Value<'a>>,
    outlined_count: usize,
}

/// Whether the op is built only where a construct refers to it.
pub(super) fn is_declaration(op: AnyOp) -> bool {
    matches!(
        op,
        AnyOp::Private(_) | AnyOp::DeclareReduction(_) | AnyOp::CriticalDeclare(_)
    )
}

/// Whether the op's region becomes a function.
pub(super) fn is_outlined(ir: &opforge::Module, op: Op) -> bool {
    matches!(op.cast(ir), Some(AnyOp::Parallel(_) | AnyOp::Task(_)))
}

/// Refuses a clause if the op has it.
fn refuse(clause: &str, is_present: bool) -> Result<()> {
    if is_present {
        bail!("has the clause '{clause}', which cannot be translated");
    }
    Ok(())
}

impl<'a> Translator<'a> {
    /// Refuses a module that is meant for a device, and notes the declarations of any other.
    pub(super) fn prepare_openmp(&mut self) -> Result<()> {
        let ir = self.ir;
        let root = *self.ir.root();
        let is_set = |key| root.attribute(ir, key) == Some(Attribute::TRUE);
        if is_set("omp.is_target_device") || is_set("omp.is_gpu") {
            return self.about(root, |_| {
                bail!("is for an OpenMP device, but only host code can be translated")
            });
        }
        let declarations = ir
            .body()
            .ops(ir)
            .filter(|op| op.cast(ir).is_some_and(is_declaration));
        self.openmp.declarations = declarations
            .filter_map(|op| Some((op.symbol_name(ir)?, op)))
            .collect();
        Ok(())
    }

    /// The match has no wildcard, so an op that is added to the spec needs a line here.
    pub(super) fn build_openmp_op(&mut self, any: Op, op: AnyOp) -> Result<()> {
        let ir = self.ir;
        if self.openmp.open_regions.is_empty()
            && !any.ancestors(ir).any(|outer| outer.is::<FuncOp>(ir))
        {
            bail!("cannot stand outside a function");
        }
        let allocated = any.cast::<WithAllocate>(ir).map(|op| op.allocate_vars(ir));
        refuse(
            "allocate",
            allocated.is_some_and(|variables| !variables.is_empty()),
        )?;
        match op {
            AnyOp::Parallel(op) => self.parallel(op),
            AnyOp::Master(op) => self.masked(op.body(ir), None),
            AnyOp::Masked(op) => self.masked(op.body(ir), op.filtered_thread_id(ir)),
            AnyOp::Single(op) => self.single(op),
            AnyOp::Sections(op) => self.sections(op),
            AnyOp::Wsloop(_) | AnyOp::Simd(_) => self.wrapped_loop(any),
            AnyOp::Threadprivate(op) => self.threadprivate(op),

            AnyOp::Barrier(_) => self.barrier(),
            AnyOp::Flush(_) => self.flush(),
            AnyOp::Critical(op) => self.critical(op),
            AnyOp::OrderedRegion(op) => {
                refuse("par_level_simd", op.par_level_simd(ir))?;
                self.bracketed("ordered", op.body(ir))
            }
            AnyOp::AtomicRead(op) => self.atomic_read(op),
            AnyOp::AtomicWrite(op) => self.atomic_write(op),
            AnyOp::AtomicUpdate(op) => self.atomic_update(op, op.memory_order(ir)).map(drop),
            AnyOp::AtomicCapture(op) => self.atomic_capture(op),

            AnyOp::Task(op) => self.task(op),
            AnyOp::Taskgroup(op) => {
                refuse("task_reduction", !op.task_reduction_vars(ir).is_empty())?;
                self.bracketed("taskgroup", op.body(ir))
            }
            AnyOp::Taskwait(op) => self.taskwait(op),
            AnyOp::Taskyield(_) => self.tell("omp_taskyield", &[self.int(0)]),

            AnyOp::Terminator(_) | AnyOp::Yield(_) => self.leave_region(any),
            AnyOp::LoopNest(_) | AnyOp::Section(_) => {
                bail!("is translated only as a part of the op around it")
            }
            AnyOp::Private(_) | AnyOp::DeclareReduction(_) | AnyOp::CriticalDeclare(_) => {
                bail!("must stand directly in the module")
            }
        }
    }
}

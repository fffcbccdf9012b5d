//! Working on the parts of a module on all cores, with the results in their order.

mod placement;

pub use placement::Core;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, mpsc};
use std::thread::{Scope, ScopedJoinHandle};

use crate::{Context, Module, Op};

/// Below this many ops, starting threads costs more than it saves.
const MIN_OPS: usize = 5_000;

/// About how many ops a run holds, nested ones included. Short runs even out the load, and keep
/// what is made from them in the cache.
const OPS_IN_A_RUN: usize = 1_000;

/// Asking takes several reads of the system's files.
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// Starts a thread, unless the system has none to spare.
fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    let core = Core::current();
    let helper = std::thread::Builder::new().spawn_scoped(scope, move || {
        core.leave();
        work()
    });
    std::thread::yield_now();
    helper.ok()
}

/// Does two jobs on a module, at the same time if that pays.
pub(crate) fn both<First: Send, Second>(
    ir: &Module,
    first: impl Fn() -> First + Sync,
    second: impl FnOnce() -> Second,
) -> (First, Second) {
    std::thread::scope(|scope| {
        let pays = ir.allow_threads && ir.op_capacity() >= MIN_OPS;
        let helper = pays.then(|| spawn(scope, &first)).flatten();
        let second = second();
        let first = match helper {
            Some(helper) => helper.join().unwrap_or_else(|panic| resume_unwind(panic)),
            _ => first(),
        };
        (first, second)
    })
}

/// Parts of a job, which threads take one at a time.
pub(crate) struct Runs<Run> {
    runs: Vec<Run>,
    threads: usize,
}

impl Runs<Vec<Op>> {
    /// Cuts up the ops in a module's body. `None` if one thread is better, or is all that the
    /// context allows.
    pub fn of(ir: &Module) -> Option<Self> {
        if ir.op_capacity() < MIN_OPS {
            return None;
        }
        let ops: Vec<_> = ir.root().body(ir).entry(ir)?.ops(ir).collect();
        let length = (ops.len() * OPS_IN_A_RUN).div_ceil(ir.op_capacity());
        Self::new(ir, ops.chunks(length.max(1)).map(<[Op]>::to_vec))
    }
}

impl<Run: Sync> Runs<Run> {
    /// `None` if there is no more than one run, or one thread.
    pub fn new(context: &Context, runs: impl Iterator<Item = Run>) -> Option<Self> {
        let runs: Vec<_> = context.allow_threads.then(|| runs.collect())?;
        let threads = (runs.len() > 1).then(|| *CORES)?.min(runs.len());
        (threads > 1).then_some(Self { runs, threads })
    }

    /// Calls `work` on each run, with a state that `start` makes for each thread. Gives the runs
    /// and their results to `finish` on this thread, in order, until it breaks.
    ///
    /// This thread works too whenever it has nothing to finish.
    pub fn for_each<State, T: Send, Stop>(
        &self,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Run) -> T + Sync,
        mut finish: impl FnMut(&Run, T) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let next = AtomicUsize::new(0);
        let work_on_next = |state: &mut State| {
            let index = next.fetch_add(1, Ordering::Relaxed);
            Some((index, work(state, self.runs.get(index)?)))
        };
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(16 * self.threads);
            for _ in 1..self.threads {
                let sender = sender.clone();
                let start = &start;
                let work_on_next = &work_on_next;
                let help = move || {
                    let mut state = start();
                    // Sending fails once `finish` has had enough.
                    std::iter::from_fn(|| work_on_next(&mut state))
                        .try_for_each(|result| sender.send(result).ok())
                };
                spawn(scope, help);
            }
            drop(sender);
            let mut state = start();
            let mut early = BTreeMap::new();
            let mut due = 0;
            while let Some((index, result)) = receiver
                .try_recv()
                .ok()
                .or_else(|| work_on_next(&mut state))
                .or_else(|| receiver.recv().ok())
            {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    finish(&self.runs[due], result)?;
                    due += 1;
                }
            }
            ControlFlow::Continue(())
        })
    }
}

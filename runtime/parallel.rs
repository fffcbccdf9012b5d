//! Working on a module's top-level ops on all cores, with the results in their order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use crate::{Module, Op};

/// Below this many ops, starting threads costs more than it saves.
const MIN_OPS: usize = 20_000;

/// How many runs the ops are cut into. More even out the load, and hold less text at a time.
const RUNS: usize = 256;

/// The ops in a module's body, cut into runs that threads take one at a time.
pub(crate) struct Runs {
    ops: Vec<Op>,
    threads: usize,
}

impl Runs {
    /// `None` if one thread is better, or is all that the context allows.
    pub fn of(ir: &Module) -> Option<Self> {
        if !ir.allow_threads || ir.op_capacity() < MIN_OPS {
            return None;
        }
        let ops: Vec<_> = ir.root().body(ir).entry(ir)?.ops(ir).collect();
        let threads = std::thread::available_parallelism()
            .map_or(1, usize::from)
            .min(ops.len());
        (threads > 1).then_some(Self { ops, threads })
    }

    /// Calls `work` on each run, with a state that `start` makes for each thread. Gives the runs
    /// and their results to `finish` on this thread, in order, until it breaks.
    pub fn for_each<State, T: Send, Stop>(
        &self,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &[Op]) -> T + Sync,
        mut finish: impl FnMut(&[Op], T) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let runs: Vec<_> = self.ops.chunks(self.ops.len().div_ceil(RUNS)).collect();
        let next = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(self.threads);
            for _ in 0..self.threads {
                let (sender, runs, next, start, work) =
                    (sender.clone(), &runs, &next, &start, &work);
                scope.spawn(move || {
                    let mut state = start();
                    let mut indices =
                        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                            .take_while(|&index| index < runs.len());
                    // Sending fails once `finish` has had enough.
                    indices
                        .try_for_each(|index| sender.send((index, work(&mut state, runs[index]))))
                        .ok();
                });
            }
            drop(sender);
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (index, result) in receiver {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    finish(runs[due], result)?;
                    due += 1;
                }
            }
            ControlFlow::Continue(())
        })
    }
}

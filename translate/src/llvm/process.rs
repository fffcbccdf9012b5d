//! Child processes, in which LLVM works on a copy of a module, or may die without harm.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Forks, and returns what `fork` does. A lock that another thread holds stays held in the child.
pub(super) fn fork_to_another_core() -> libc::pid_t {
    let core = opforge::Core::current();
    let child = unsafe { libc::fork() };
    match child {
        0 => core.leave(),
        _ => std::thread::yield_now(),
    }
    child
}

/// Starts a copy of this process that runs `work`, which says whether it succeeded, and then ends.
pub(super) fn in_child(work: impl FnOnce() -> bool) -> Option<libc::pid_t> {
    let process = fork_to_another_core();
    if process == 0 {
        // The child must never return into its caller's code.
        let has_succeeded = catch_unwind(AssertUnwindSafe(work)).unwrap_or(false);
        unsafe { libc::_exit((!has_succeeded).into()) }
    }
    (process > 0).then_some(process)
}

/// Waits for a child to end, and says whether it succeeded.
pub(super) fn succeeds(process: libc::pid_t) -> bool {
    let mut status = 0;
    unsafe { libc::waitpid(process, &mut status, 0) == process && status == 0 }
}

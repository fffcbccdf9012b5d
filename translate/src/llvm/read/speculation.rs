//! Starting on a module before LLVM's verifier has passed it.
//!
//! Both fill caches in the module, and an invalid one can make the work crash or never end. The
//! work therefore gets a copy by `fork`, and a process that can be killed.

use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::sync::{Arc, Once};

use crate::llvm::process::fork_to_another_core;
use crate::llvm::{Module, exit_on_unreadable_input};

/// The verifier's answer, which comes only if the module is valid.
pub struct Verdict {
    pipe: io::PipeReader,
    received: Once,
}

impl Verdict {
    /// Returns once the module is known to be valid. Nothing may be written before.
    pub fn wait(&self) {
        self.received.call_once(|| {
            if (&self.pipe).read_exact(&mut [0]).is_err() {
                unsafe { libc::_exit(1) }
            }
        });
    }
}

impl Module<'_> {
    /// Runs the rest of the program in a child process while this one verifies, and gives its
    /// status. Gives nothing if the module is invalid, or if there can be no child.
    ///
    /// `size` is that of the input. This is for a program's `main` to call, while no other thread runs.
    pub(crate) fn speculate(
        &self,
        size: usize,
        rest: impl FnOnce(&Verdict) -> ExitCode,
    ) -> Option<ExitCode> {
        let (pipe, mut writer) = io::pipe().ok()?;
        // If the caller ignores this signal, the child's status would be thrown away.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        let child = fork_to_another_core();
        if child < 0 {
            return None;
        } else if child == 0 {
            drop(writer);
            #[cfg(target_os = "linux")]
            unsafe {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL)
            };
            let received = Once::new();
            let verdict = Arc::new(Verdict { pipe, received });
            let for_panics = verdict.clone();
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                for_panics.wait();
                report(panic);
            }));
            let status = opforge::driver::exit(rest(&verdict));
            std::process::exit((status != ExitCode::SUCCESS).into());
        }

        let is_valid = exit_on_unreadable_input(size, || self.verify().is_ok())
            && writer.write_all(&[1]).is_ok();
        if !is_valid {
            unsafe { libc::kill(child, libc::SIGKILL) };
        }
        let mut status = 0;
        let has_ended = unsafe { libc::waitpid(child, &mut status, 0) } == child;
        if is_valid && libc::WIFSIGNALED(status) {
            // A crash of the child is reported like one of this process.
            exit_on_unreadable_input(size, || unsafe { libc::raise(libc::WTERMSIG(status)) });
        }
        is_valid.then(|| ExitCode::from(u8::from(!has_ended || status != 0)))
    }
}

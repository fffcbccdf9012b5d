//! A process that stands by while LLVM's back end runs, to explain a fatal error.
//!
//! After such an error the process itself is fit only to exit. A copy that was forked beforehand
//! is still sound, and can try the input again piece by piece.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::sync::atomic::{AtomicI32, Ordering};

use super::exit_on_fatal_error;
use super::process::{in_child, succeeds};

/// The process that stands by, or zero, and the pipe to it. A signal handler reads them.
static PROCESS: AtomicI32 = AtomicI32::new(0);
static PIPE: AtomicI32 = AtomicI32::new(-1);

/// Until this is dropped, the errors that [`exit_on_fatal_error`] catches go to the copy.
pub struct Standby(());

impl Standby {
    /// `explain` will turn LLVM's reason into the message to print. If the system has no process to
    /// spare, the reason is printed as it is.
    ///
    /// This is for a program's `main` to call, while no other thread runs.
    pub fn start(explain: impl FnOnce(&str) -> String) -> Option<Self> {
        let (mut reader, writer) = io::pipe().ok()?;
        let pipe = writer.as_raw_fd();
        let process = in_child(|| {
            // The reason ends when the parent closes its end, so this copy must not hold it open.
            unsafe { libc::close(pipe) };
            let mut reason = Vec::new();
            reader.read_to_end(&mut reason).is_ok_and(|size| size > 0)
                && writeln!(
                    io::stderr(),
                    "{}",
                    explain(&String::from_utf8_lossy(&reason))
                )
                .is_ok()
        })?;
        PIPE.store(writer.into_raw_fd(), Ordering::Relaxed);
        PROCESS.store(process, Ordering::Relaxed);
        Some(Self(()))
    }
}

impl Drop for Standby {
    fn drop(&mut self) {
        hand_over(b"");
    }
}

/// Ends the standby, and says whether it has printed a message for `reason`. This uses only what is
/// safe in a signal handler.
pub(super) fn hand_over(reason: &[u8]) -> bool {
    let process = PROCESS.swap(0, Ordering::Relaxed);
    if process == 0 {
        return false;
    }
    let pipe = PIPE.load(Ordering::Relaxed);
    unsafe {
        libc::write(pipe, reason.as_ptr().cast(), reason.len());
        libc::close(pipe);
    }
    succeeds(process)
}

/// Whether `work` comes to a fatal error or a crash. It runs in a child process, whose messages are
/// dropped. No other thread may be running.
pub fn is_fatal(work: impl FnOnce()) -> bool {
    let process = in_child(|| {
        if let Ok(nowhere) = File::create("/dev/null") {
            unsafe { libc::dup2(nowhere.as_raw_fd(), libc::STDERR_FILENO) };
        }
        exit_on_fatal_error(work);
        true
    });
    process.is_some_and(|process| !succeeds(process))
}

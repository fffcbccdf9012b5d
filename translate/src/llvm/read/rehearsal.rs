//! Trying LLVM's reader on an input in a child process, for a caller whose own must not end.

use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;

use crate::llvm::failures::{exit_on_unreadable_input, seconds_to_read};
use crate::llvm::process::{in_child, succeeds};

/// What the child writes before its answer, which tells that from what LLVM writes.
const SUCCESS: &str = "\0success\0";
const FAILURE: &str = "\0failure\0";

/// Runs `work` on an input of `size` bytes in a copy of this process, and gives its answer. The
/// outer error says why there is none.
pub fn rehearse(
    size: usize,
    work: impl FnOnce() -> Result<String, String>,
) -> io::Result<Result<String, String>> {
    let (mut reader, mut writer) = io::pipe()?;
    let child = in_child(|| {
        unsafe {
            libc::dup2(writer.as_raw_fd(), libc::STDERR_FILENO);
            // A lock that another thread held stays held here, and waiting takes no processor time.
            libc::signal(libc::SIGALRM, libc::SIG_DFL);
            libc::alarm(20 * seconds_to_read(size));
        }
        let written = match exit_on_unreadable_input(size, work) {
            Ok(answer) => write!(writer, "{SUCCESS}{answer}"),
            Err(answer) => write!(writer, "{FAILURE}{answer}"),
        };
        written.is_ok()
    });
    let child = child.ok_or_else(io::Error::last_os_error)?;

    drop(writer);
    let mut report = Vec::new();
    let outcome = reader.read_to_end(&mut report);
    succeeds(child);
    outcome?;
    let report = String::from_utf8_lossy(&report);

    if let Some((_, answer)) = report.split_once(FAILURE) {
        return Ok(Err(answer.to_owned()));
    } else if let Some((_, answer)) = report.split_once(SUCCESS) {
        return Ok(Ok(answer.to_owned()));
    }
    let last_words = report
        .lines()
        .last()
        .and_then(|line| line.strip_prefix("error: "));
    Err(io::Error::other(
        last_words.unwrap_or("LLVM's reader gave no answer"),
    ))
}

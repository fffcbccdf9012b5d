//! Writing a module as LLVM assembly.

mod verified;

use std::ffi::CString;
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::time::Duration;

use inkwell::llvm_sys::core::LLVMPrintModuleToFile;
use inkwell::llvm_sys::prelude::LLVMModuleRef;

use super::{Module, STACK_SIZE, take_message};

/// How much text the pipe is asked to hold: what LLVM prints in about ten milliseconds.
const PIPE_SIZE: usize = 1 << 20;

/// A module that is lent to another thread while its own waits.
struct Lent(LLVMModuleRef);

// SAFETY: an LLVM context is not tied to a thread, and only one uses it at a time.
unsafe impl Send for Lent {}

impl Lent {
    /// Prints into a pipe and closes it. This fails if the system has no `/dev/fd`.
    fn print(self, pipe: io::PipeWriter) -> bool {
        let path =
            CString::new(format!("/dev/fd/{}", pipe.as_raw_fd())).expect("the path has no NUL");
        let mut message = std::ptr::null_mut();
        let failed = unsafe { LLVMPrintModuleToFile(self.0, path.as_ptr(), &mut message) } != 0;
        if failed {
            unsafe { take_message(message) };
        }
        !failed
    }
}

/// Copies all that comes through a pipe, and says how much that was.
fn drain(pipe: &mut io::PipeReader, output: &mut dyn Write) -> io::Result<usize> {
    let mut buffer = vec![0; 1 << 17];
    let mut total = 0;
    loop {
        let length = pipe.read(&mut buffer)?;
        if length == 0 {
            return Ok(total);
        }
        output.write_all(&buffer[..length])?;
        total += length;
        // LLVM writes a page at a time, and would have to wake a waiting reader for each.
        if total > buffer.len() && length < buffer.len() {
            std::thread::sleep(Duration::from_micros(500));
        }
    }
}

impl Module<'_> {
    /// Writes the module's text as LLVM prints it.
    ///
    /// The C API prints only to a path, or to a string that it copies several times. The path
    /// here is a pipe's, so the text is never all in memory.
    pub fn write_text(&self, output: &mut dyn Write) -> io::Result<()> {
        let (mut reader, writer) = io::pipe()?;
        // A refusal costs only speed.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::fcntl(
                reader.as_raw_fd(),
                libc::F_SETPIPE_SZ,
                PIPE_SIZE as libc::c_int,
            )
        };
        let module = Lent(self.as_mut_ptr());
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
            let printer = thread.spawn_scoped(scope, move || module.print(writer))?;
            let copied = drain(&mut reader, output);
            // LLVM aborts if it cannot write, so it is heard out even when `output` has failed.
            io::copy(&mut reader, &mut io::sink())?;
            match (copied?, printer.join().unwrap_or(false)) {
                (_, true) => Ok(()),
                (0, false) => output.write_all(self.print_to_string().to_bytes()),
                (_, false) => Err(io::Error::other("LLVM could not print the whole module")),
            }
        })
    }
}

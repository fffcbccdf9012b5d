//! Verifying a module while it is printed.
//!
//! LLVM's verifier fills caches in the module, so it cannot share one with the printer's thread.
//! It gets a copy by `fork` instead, which costs little since it changes few pages.

use std::io::{self, Write};

use crate::llvm::process::in_child;
use crate::llvm::{Module, STACK_SIZE};

/// A writer that holds text back until a child process has found the module valid.
struct Gate<'a> {
    output: &'a mut dyn Write,
    child: libc::pid_t,
    is_valid: Option<bool>,
    held: Vec<u8>,
}

impl Gate<'_> {
    /// Asks for the child's verdict with `waitpid` and these options, and acts on it.
    fn settle(&mut self, options: libc::c_int) -> io::Result<()> {
        let mut status = 0;
        if self.is_valid.is_none() {
            let ended = unsafe { libc::waitpid(self.child, &mut status, options) };
            self.is_valid = (ended != 0).then_some(ended == self.child && status == 0);
        }
        match self.is_valid {
            Some(true) => self.output.write_all(&std::mem::take(&mut self.held)),
            _ => Ok(()),
        }
    }
}

impl Write for Gate<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.settle(libc::WNOHANG)?;
        match self.is_valid {
            Some(true) => self.output.write_all(text)?,
            Some(false) => {}
            None => self.held.extend_from_slice(text),
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl Module<'_> {
    /// Writes the module's text if it passes LLVM's verifier, which runs meanwhile. Returns false,
    /// having written nothing, if it does not or if the system gave no verdict.
    ///
    /// This is for a program's `main` to call, while no other thread runs.
    pub(crate) fn write_text_if_valid(&self, output: &mut dyn Write) -> io::Result<bool> {
        let verify = || stacker::grow(STACK_SIZE, || self.verify().is_ok());
        let Some(child) = in_child(verify) else {
            return Ok(false);
        };
        let mut gate = Gate {
            output,
            child,
            is_valid: None,
            held: Vec::new(),
        };
        let written = self.write_text(&mut gate);
        written
            .and(gate.settle(0))
            .map(|()| gate.is_valid == Some(true))
    }
}

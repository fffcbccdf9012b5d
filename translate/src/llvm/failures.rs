//! The four ways in which LLVM fails: it returns an error, it reports a diagnostic
//! and carries on, it declares a fatal error, or it crashes.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int, c_void};

use inkwell::llvm_sys::LLVMDiagnosticSeverity;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::error::{LLVMDisposeErrorMessage, LLVMErrorRef, LLVMGetErrorMessage};
use inkwell::llvm_sys::error_handling::{LLVMInstallFatalErrorHandler, LLVMResetFatalErrorHandler};
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use opforge::{Error, Result};

use super::{Context, standby, take_message};

/// Frees what a function of the C API returned, which is null if it succeeded.
pub(super) unsafe fn take_error(error: LLVMErrorRef) -> Result<()> {
    if error.is_null() {
        return Ok(());
    }
    unsafe {
        let message = LLVMGetErrorMessage(error);
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeErrorMessage(message);
        Err(Error::new(text))
    }
}

/// The first error that a callback has been told of. Later ones tend to be its echoes.
#[derive(Default)]
pub(super) struct FirstError(RefCell<Option<Error>>);

impl FirstError {
    /// The pointer that LLVM is to hand to the callback.
    pub fn as_argument(&self) -> *mut c_void {
        std::ptr::from_ref(self).cast_mut().cast()
    }

    /// # Safety
    /// `argument` comes from [`Self::as_argument`] of a value that still exists.
    pub unsafe fn record(argument: *mut c_void, error: Error) {
        let first = unsafe { &*argument.cast::<Self>() };
        first.0.borrow_mut().get_or_insert(error);
    }

    /// The recorded error if there is one, and otherwise `outcome`.
    pub fn or<T>(&self, outcome: Result<T>) -> Result<T> {
        self.0.take().map_or(outcome, Err)
    }
}

/// Runs `work`, and fails if LLVM reports an error in the meantime. Left to itself, LLVM would
/// end the process.
pub(super) fn collect_errors<T>(context: &Context, work: impl FnOnce() -> Result<T>) -> Result<T> {
    extern "C" fn record(diagnostic: LLVMDiagnosticInfoRef, first: *mut c_void) {
        unsafe {
            if LLVMGetDiagInfoSeverity(diagnostic) == LLVMDiagnosticSeverity::LLVMDSError {
                let message = take_message(LLVMGetDiagInfoDescription(diagnostic));
                FirstError::record(first, Error::new(message.trim_end()));
            }
        }
    }

    let first = FirstError::default();
    let context = context.raw();
    unsafe {
        let handler = LLVMContextGetDiagnosticHandler(context);
        let argument = LLVMContextGetDiagnosticContext(context);
        LLVMContextSetDiagnosticHandler(context, Some(record), first.as_argument());
        let outcome = work();
        LLVMContextSetDiagnosticHandler(context, handler, argument);
        first.or(outcome)
    }
}

/// Runs `work`. If LLVM declares a fatal error or crashes in the meantime, as its back end does
/// on much that the processor lacks, this prints a message and ends the process with status 1.
///
/// LLVM cannot be unwound, so there is no returning an error. The handlers belong to the whole
/// process, so this is for a program's `main` to call, and not for a library.
pub fn exit_on_fatal_error<T>(work: impl FnOnce() -> T) -> T {
    guard::<false, T>(work)
}

/// Like [`exit_on_fatal_error`], for LLVM's reader and verifier on an input of `size` bytes. They
/// trust it in many places, and may also go round a cycle in it for ever, so their time is limited.
pub fn exit_on_unreadable_input<T>(size: usize, work: impl FnOnce() -> T) -> T {
    guard::<true, T>(|| with_time_to_read(size, work))
}

/// Runs `work`, and has `SIGPROF` sent if it computes for longer than reading `size` bytes can take.
pub fn with_time_to_read<T>(size: usize, work: impl FnOnce() -> T) -> T {
    limit_processor_time(seconds_to_read(size));
    let outcome = work();
    limit_processor_time(0);
    outcome
}

/// Far more than valid input of `size` bytes needs, which is read at many megabytes a second.
pub(super) fn seconds_to_read(size: usize) -> u32 {
    const LEAST: u32 = 5;
    const BYTES_A_SECOND: usize = 50_000;
    LEAST + (size / BYTES_A_SECOND) as u32
}

/// Zero lifts the limit.
fn limit_processor_time(seconds: u32) {
    let mut timer: libc::itimerval = unsafe { std::mem::zeroed() };
    timer.it_value.tv_sec = seconds.into();
    unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, std::ptr::null_mut()) };
}

/// A handler takes no argument of its own, so there is a copy of each for either kind of work.
fn guard<const IS_READING: bool, T>(work: impl FnOnce() -> T) -> T {
    const CRASHES: [c_int; 6] = [
        libc::SIGABRT,
        libc::SIGBUS,
        libc::SIGFPE,
        libc::SIGILL,
        libc::SIGSEGV,
        libc::SIGTRAP,
    ];

    /// Uses only what is safe in a signal handler.
    fn exit(is_reading: bool, reason: &[u8]) -> ! {
        let failure: &[u8] = if is_reading {
            b"error: LLVM cannot read the input: "
        } else {
            b"error: LLVM cannot compile this module: "
        };
        if !standby::hand_over(reason) {
            for part in [failure, reason, b"\n"] {
                unsafe { libc::write(libc::STDERR_FILENO, part.as_ptr().cast(), part.len()) };
            }
        }
        unsafe { libc::_exit(1) }
    }

    extern "C" fn fatal<const IS_READING: bool>(reason: *const c_char) {
        exit(
            IS_READING,
            unsafe { CStr::from_ptr(reason) }
                .to_bytes()
                .trim_ascii_end(),
        )
    }

    extern "C" fn crashed<const IS_READING: bool>(signal: c_int) {
        let reason: &[u8] = match IS_READING {
            true if signal == libc::SIGPROF => {
                b"it does not finish, most likely on a cycle in the metadata or a huge number"
            }
            true => b"it crashed, most likely on malformed metadata or a damaged file",
            false => b"it crashed, most likely on a type or an intrinsic that the target lacks",
        };
        exit(IS_READING, reason)
    }

    let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
    action.sa_sigaction = crashed::<IS_READING> as extern "C" fn(c_int) as usize;
    // The crash may be an overflow of the ordinary stack.
    action.sa_flags = libc::SA_ONSTACK;
    let replace = |signal, mut action: libc::sigaction| {
        unsafe { libc::sigaction(signal, &{ action }, &mut action) };
        (signal, action)
    };
    let signals = CRASHES
        .into_iter()
        .chain(IS_READING.then_some(libc::SIGPROF));
    let previous = Vec::from_iter(signals.map(|signal| replace(signal, action)));
    unsafe { LLVMInstallFatalErrorHandler(Some(fatal::<IS_READING>)) };
    let outcome = work();
    unsafe { LLVMResetFatalErrorHandler() };
    for (signal, action) in previous {
        replace(signal, action);
    }
    outcome
}

//! Parsing LLVM assembly or bitcode without letting LLVM end the process.

use std::ffi::CString;
use std::sync::Once;

use inkwell::llvm_sys::support::LLVMParseCommandLineOptions;

use crate::llvm::{Context, Module};

impl<'c> Module<'c> {
    /// Parses assembly or bitcode, and does not verify it. The error is LLVM's own report.
    pub(crate) fn parse(context: &'c Context, name: &str, input: &[u8]) -> Result<Self, String> {
        // Otherwise the parser verifies a module that has debug info, and aborts if it is invalid.
        static NO_UPGRADE: Once = Once::new();
        NO_UPGRADE.call_once(|| {
            let options = [
                c"opforge".as_ptr(),
                c"-disable-auto-upgrade-debug-info".as_ptr(),
            ];
            unsafe { LLVMParseCommandLineOptions(2, options.as_ptr(), c"".as_ptr()) };
        });

        Self::parse_plainly(context, &CString::new(name).unwrap_or_default(), input)
    }
}

/// Runs `work` with no more memory than bitcode of this size can need. A damaged file may ask for
/// all that there is, and LLVM would fill it. The limit is the whole process's.
pub fn with_memory_for_bitcode<T>(size: usize, work: impl FnOnce() -> T) -> T {
    /// Room for LLVM's stack and for what the allocator reserves.
    const BASE: libc::rlim_t = 3 << 30;
    const MOST_GROWTH: libc::rlim_t = 1000;
    let mut original: libc::rlimit = unsafe { std::mem::zeroed() };
    if unsafe { libc::getrlimit(libc::RLIMIT_DATA, &mut original) } != 0 {
        return work();
    }
    let rlim_cur = original
        .rlim_cur
        .min(BASE + MOST_GROWTH * size as libc::rlim_t);
    unsafe {
        libc::setrlimit(
            libc::RLIMIT_DATA,
            &libc::rlimit {
                rlim_cur,
                ..original
            },
        )
    };
    let outcome = work();
    unsafe { libc::setrlimit(libc::RLIMIT_DATA, &original) };
    outcome
}

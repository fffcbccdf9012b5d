//! Compiling a module into this process, and calling it.

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::ptr::null_mut;

use inkwell::llvm_sys::error::LLVMErrorRef;
use inkwell::llvm_sys::orc2::lljit::*;
use inkwell::llvm_sys::orc2::*;
use opforge::Result;

use super::failures::{FirstError, collect_errors, take_error};
use super::{Module, c_string, machine};

type Entry = unsafe extern "C" fn(c_int, *mut *mut c_char, *mut *mut c_char) -> c_int;

unsafe extern "C" {
    static mut environ: *mut *mut c_char;
    fn __cxa_atexit(
        handler: extern "C" fn(*mut c_void),
        data: *mut c_void,
        owner: *mut c_void,
    ) -> c_int;
    fn __cxa_finalize(owner: *mut c_void);
}

/// The addresses of the C library's `__cxa_atexit` and `__cxa_finalize`. The first cannot be
/// had by name, since the JIT hides it behind a version whose handlers never run.
pub fn exit_handler_functions() -> [usize; 2] {
    [
        __cxa_atexit as *const () as usize,
        __cxa_finalize as *const () as usize,
    ]
}

/// Loads the C++ library into this process if there is one, and LLVM's OpenMP runtime if the module
/// calls it.
fn load_libraries(module: &Module) -> Result<()> {
    let is_used = module.get_functions().any(|function| {
        let name = function.get_name().to_bytes();
        function.count_basic_blocks() == 0
            && (name.starts_with(b"__kmpc_") || name.starts_with(b"omp_"))
    });
    let loads = |name: &CStr| {
        !unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_NOW | libc::RTLD_GLOBAL) }.is_null()
    };
    loads(c"libstdc++.so.6");
    if is_used
        && ![c"libomp.so.5", c"libomp.so", c"libomp.dylib"]
            .into_iter()
            .any(loads)
    {
        opforge::bail!("needs LLVM's OpenMP runtime, but libomp is not installed");
    }
    Ok(())
}

/// A program that has been compiled and linked into this process.
///
/// Its memory is never freed: the C library, or a thread, may point into it after it has run.
#[derive(Debug)]
pub struct Program(Entry);

impl Program {
    /// Compiles a module for the host, and links it to the libraries that this process has
    /// loaded. The function called `entry` must have the full signature of C's `main`.
    pub(crate) fn load(module: Module, entry: &CStr) -> Result<Self> {
        extern "C" fn record(first: *mut c_void, error: LLVMErrorRef) {
            if let Err(error) = unsafe { take_error(error) } {
                unsafe { FirstError::record(first, error) }
            }
        }

        machine::initialize();
        load_libraries(&module)?;
        let mut jit = null_mut();
        let mut address = 0;
        unsafe { take_error(LLVMOrcCreateLLJIT(&mut jit, null_mut())) }?;
        // A look-up says only that it failed, and the session is told why.
        let first: &FirstError = Box::leak(Box::default());
        let outcome = collect_errors(module.context, || unsafe {
            let session = LLVMOrcLLJITGetExecutionSession(jit);
            LLVMOrcExecutionSessionSetErrorReporter(session, record, first.as_argument());
            // The JIT takes a context only to lock it and keep it alive. It has no threads, and
            // frees the module before this function returns, so an empty one does.
            let lock = LLVMOrcCreateNewThreadSafeContext();
            let module = std::mem::ManuallyDrop::new(module);
            let module = LLVMOrcCreateNewThreadSafeModule(module.as_mut_ptr(), lock);
            LLVMOrcDisposeThreadSafeContext(lock);
            let library = LLVMOrcLLJITGetMainJITDylib(jit);
            take_error(LLVMOrcLLJITAddLLVMIRModule(jit, library, module))?;
            first.or(take_error(LLVMOrcLLJITLookup(
                jit,
                &mut address,
                entry.as_ptr(),
            )))
        });
        if let Err(error) = outcome {
            // The first failure is the one worth reporting.
            let _ = unsafe { take_error(LLVMOrcDisposeLLJIT(jit)) };
            return Err(error);
        }
        Ok(Self(unsafe {
            std::mem::transmute::<usize, Entry>(address as usize)
        }))
    }

    /// Runs the constructors, `main`, the exit handlers and the destructors, and gives `main`'s
    /// status. The first of `arguments` is the program's name.
    ///
    /// The program is native code in this process: if it exits or crashes, so does the caller.
    pub fn run(self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<i32> {
        let strings = arguments
            .into_iter()
            .map(|text| c_string(text.as_ref().as_bytes()));
        let strings = strings.collect::<Result<Vec<_>>>()?;
        let count = strings.len() as c_int;
        // A C program may keep its arguments for as long as the process lives.
        let list = Vec::from_iter(
            strings
                .into_iter()
                .map(CString::into_raw)
                .chain([null_mut()]),
        );
        unsafe {
            // Rust ignores the signal by which a C program learns that its reader has gone.
            let on_broken_pipe = libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            let status = self.0(count, list.leak().as_mut_ptr(), environ);
            libc::fflush(null_mut());
            libc::signal(libc::SIGPIPE, on_broken_pipe);
            Ok(status)
        }
    }
}

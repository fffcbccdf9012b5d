//! LLVM's optimiser and its code generator for the host's processor.

use std::ptr::null_mut;
use std::sync::Once;

use inkwell::llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMMemoryBufferRef;
use inkwell::llvm_sys::target::*;
use inkwell::llvm_sys::target_machine::*;
use inkwell::llvm_sys::transforms::pass_builder::*;
use inkwell::targets::{InitializationConfig, Target};
use opforge::{Error, Result, bail};

use super::deferred;
use super::failures::{collect_errors, take_error};
use super::{Module, c_string, take_message};

/// How hard LLVM works to make code fast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Optimization {
    /// `-O0`: only what the code generator depends on, such as splitting coroutines.
    #[default]
    None = 0,
    /// `-O1`.
    Less = 1,
    /// `-O2`.
    Default = 2,
    /// `-O3`.
    Aggressive = 3,
}

impl Optimization {
    fn for_code_generator(self) -> LLVMCodeGenOptLevel {
        match self {
            Self::None => LLVMCodeGenOptLevel::LLVMCodeGenLevelNone,
            Self::Less => LLVMCodeGenOptLevel::LLVMCodeGenLevelLess,
            Self::Default => LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault,
            Self::Aggressive => LLVMCodeGenOptLevel::LLVMCodeGenLevelAggressive,
        }
    }
}

/// The triple of the machine that this program runs on.
pub fn host_triple() -> String {
    unsafe { take_message(LLVMGetDefaultTargetTriple()) }
}

/// A triple with its parts in the order `processor-vendor-system-environment`.
pub fn normalize_triple(triple: &[u8]) -> Result<String> {
    Ok(unsafe { take_message(LLVMNormalizeTargetTriple(c_string(triple)?.as_ptr())) })
}

/// Registers the host's back end. Only the programs that need it pay for that.
pub(super) fn initialize() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        deferred::construct();
        let parts = InitializationConfig {
            disassembler: false,
            ..InitializationConfig::default()
        };
        // `initialize_native` needs C wrappers that llvm-sys leaves out, for good, if its first
        // build came before LLVM was installed.
        #[cfg(target_arch = "x86_64")]
        Target::initialize_x86(&parts);
        #[cfg(target_arch = "aarch64")]
        Target::initialize_aarch64(&parts);
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        drop(Target::initialize_native(&parts));
    });
}

/// Generates position-independent code for the baseline processor of a triple. A function may
/// ask for more with its `target_cpu` and `target_features`.
#[derive(Debug)]
pub struct Machine {
    raw: LLVMTargetMachineRef,
    level: Optimization,
}

impl Machine {
    /// Fails unless the triple's processor is of the host's family.
    pub fn new(triple: &str, level: Optimization) -> Result<Self> {
        initialize();
        let name = c_string(triple.as_bytes())?;
        let mut target = null_mut();
        let mut message = null_mut();
        if unsafe { LLVMGetTargetFromTriple(name.as_ptr(), &mut target, &mut message) } != 0 {
            unsafe { LLVMDisposeMessage(message) };
            bail!(
                "is for \"{triple}\", but code can be generated only for the host, \"{}\"",
                host_triple()
            );
        }
        let raw = unsafe {
            LLVMCreateTargetMachine(
                target,
                name.as_ptr(),
                c"".as_ptr(),
                c"".as_ptr(),
                level.for_code_generator(),
                LLVMRelocMode::LLVMRelocPIC,
                LLVMCodeModel::LLVMCodeModelDefault,
            )
        };
        Ok(Self { raw, level })
    }

    /// The data layout of the code that it generates.
    pub fn layout(&self) -> String {
        unsafe {
            let layout = LLVMCreateTargetDataLayout(self.raw);
            let text = take_message(LLVMCopyStringRepOfTargetData(layout));
            LLVMDisposeTargetData(layout);
            text
        }
    }

    /// Runs the standard pipeline of its level on a module that has its layout.
    pub fn optimize(&self, module: &Module) -> Result<()> {
        // No code generator knows the matrix intrinsics, and the standard pipeline leaves them.
        let level = self.level as u8;
        let passes = format!("function(lower-matrix-intrinsics),default<O{level}>");
        let passes = c_string(passes.as_bytes())?;
        let vectorize = matches!(self.level, Optimization::Default | Optimization::Aggressive);
        collect_errors(module.context, || unsafe {
            let options = LLVMCreatePassBuilderOptions();
            LLVMPassBuilderOptionsSetSLPVectorization(options, vectorize.into());
            let error = LLVMRunPasses(module.as_mut_ptr(), passes.as_ptr(), self.raw, options);
            LLVMDisposePassBuilderOptions(options);
            take_error(error)
        })
    }

    /// The bytes of an object file. Generating code alters the module, so it is used up.
    pub fn object(&self, module: Module) -> Result<Vec<u8>> {
        collect_errors(module.context, || unsafe {
            let mut message = null_mut();
            let mut buffer = null_mut();
            match LLVMTargetMachineEmitToMemoryBuffer(
                self.raw,
                module.as_mut_ptr(),
                LLVMCodeGenFileType::LLVMObjectFile,
                &mut message,
                &mut buffer,
            ) {
                0 => Ok(take_buffer(buffer)),
                _ => Err(Error::new(take_message(message))),
            }
        })
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        unsafe { LLVMDisposeTargetMachine(self.raw) }
    }
}

impl Module<'_> {
    /// The module as the bytes of a `.bc` file. It can fail, since LLVM looks for symbols in the
    /// module's own assembly.
    pub fn bitcode(&self) -> Result<Vec<u8>> {
        deferred::construct();
        collect_errors(self.context, || unsafe {
            Ok(take_buffer(LLVMWriteBitcodeToMemoryBuffer(
                self.as_mut_ptr(),
            )))
        })
    }

    /// The bytes in a pointer, and whether the byte order is big-endian, under the data layout.
    pub fn pointer_size_and_byte_order(&self) -> (u32, bool) {
        unsafe {
            let layout = LLVMGetModuleDataLayout(self.as_mut_ptr());
            let is_big_endian = LLVMByteOrder(layout) == LLVMByteOrdering::LLVMBigEndian;
            (LLVMPointerSize(layout), is_big_endian)
        }
    }
}

/// Copies and frees a buffer that LLVM allocated.
unsafe fn take_buffer(buffer: LLVMMemoryBufferRef) -> Vec<u8> {
    unsafe {
        let start = LLVMGetBufferStart(buffer);
        let size = LLVMGetBufferSize(buffer);
        let bytes = std::slice::from_raw_parts(start.cast(), size).to_vec();
        LLVMDisposeMemoryBuffer(buffer);
        bytes
    }
}

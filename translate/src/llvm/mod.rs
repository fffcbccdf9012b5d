//! The names from LLVM that a user of this crate needs.

// The rest is private to the crate: what inkwell lacks, as wrappers over LLVM's C API. No other
// module may use `unsafe`.
//
// Contexts, modules, blocks and enums are inkwell's. Its values and types are enums that panic
// on tokens and target types, so `Value` and `Type` here are untyped handles, which convert
// from inkwell's.
//
// Safety:
// Every `unsafe` block is one use of the C API, and rests on the same facts: a handle is not
// null, its lifetime keeps its context alive, and slices outlive the call. As in inkwell, a
// handle must not be used once its module is dropped, and operands must suit their instruction:
// LLVM has no assertions, so the translator checks types before it builds. Other crates
// cannot be held to that, so they get `crate::checked` instead.

#![allow(unsafe_code)]

mod attribute;
mod builder;
mod call;
mod carrier;
mod cast;
mod constant;
mod debug_info;
mod deferred;
mod failures;
mod fold;
mod global;
mod instruction;
mod intrinsic;
mod jit;
mod machine;
mod metadata;
mod module;
mod print;
mod process;
pub(crate) mod read;
mod size;
mod standby;
mod template;
mod types;
mod value;
mod variables;

pub(crate) use attribute::{Attribute, AttributeKind, Payload};
pub(crate) use builder::Builder;
pub(crate) use call::{Bundle, CallPattern, Callee};
pub(crate) use carrier::quoted;
pub(crate) use debug_info::DebugRecord;
pub(crate) use failures::{exit_on_fatal_error, exit_on_unreadable_input, with_time_to_read};
pub(crate) use fold::Evaluator;
pub(crate) use global::{Comdat, Global};
pub(crate) use inkwell::attributes::AttributeLoc;
pub(crate) use inkwell::basic_block::BasicBlock;
pub use inkwell::context::Context;
pub(crate) use inkwell::llvm_sys::LLVMTailCallKind as TailCallKind;
pub use inkwell::values::InstructionOpcode as Opcode;
pub use inkwell::{FloatPredicate, IntPredicate};
pub(crate) use instruction::{Alignment, Instruction};
pub(crate) use jit::Program;
pub(crate) use jit::exit_handler_functions;
pub(crate) use machine::{Machine, Optimization, host_triple, normalize_triple};
pub(crate) use metadata::{Metadata, MetadataKind};
pub(crate) use module::{DEBUG_VERSION_FLAG, MODULE_FLAGS, Module};
pub(crate) use size::{ConstantSizes, MAX_MEMBERS, MAX_SIGNIFICANT_BITS};
pub(crate) use standby::{Standby, is_fatal};
pub(crate) use types::{Shape, Type};
pub(crate) use value::Value;
pub(crate) use variables::VariableDeclaration;

use std::ffi::{CStr, CString, c_char};

use inkwell::llvm_sys::core::LLVMDisposeMessage;
use opforge::{Error, Result, bail};

/// The stack that LLVM is given. It walks constants and metadata by recursion, and those may be
/// chains as long as the input. Only the part that is used takes memory.
pub(crate) const STACK_SIZE: usize = 512 << 20;

/// The name of a value that has none.
const UNNAMED: *const c_char = c"".as_ptr();

/// Declares a `Copy` handle that has the layout of the C API's pointer.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($pointee:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name<'c>(std::ptr::NonNull<$pointee>, std::marker::PhantomData<&'c ()>);

        impl $name<'_> {
            #[inline]
            pub(super) fn nullable(raw: *mut $pointee) -> Option<Self> {
                Some(Self(std::ptr::NonNull::new(raw)?, std::marker::PhantomData))
            }

            #[inline]
            pub(super) fn new(raw: *mut $pointee) -> Self {
                Self::nullable(raw).expect("LLVM returned an object")
            }

            #[inline]
            pub(super) fn raw(self) -> *mut $pointee {
                self.0.as_ptr()
            }
        }
    };
}

use handle;

/// A slice of handles as the array that the C API takes. LLVM never writes to one.
fn raw_array<Handle, Raw>(handles: &[Handle]) -> *mut *mut Raw {
    const { assert!(size_of::<Handle>() == size_of::<*mut Raw>()) };
    handles.as_ptr().cast_mut().cast()
}

/// A name for those parts of LLVM that would cut it short at a NUL.
pub(crate) fn c_string(text: &[u8]) -> Result<CString> {
    CString::new(text).map_err(|_| {
        let shown = text.escape_ascii();
        Error::new(format!(
            "LLVM cannot have a NUL byte in the name \"{shown}\""
        ))
    })
}

/// A name for those parts of LLVM that print it between quotes without escaping it.
pub(crate) fn unescaped_name(text: &[u8]) -> Result<CString> {
    if text.iter().any(|byte| b"\"\\".contains(byte)) {
        let shown = text.escape_ascii();
        bail!("LLVM cannot have a quote or a backslash in the name \"{shown}\"");
    }
    c_string(text)
}

/// Copies and frees a string that LLVM allocated.
///
/// # Safety
/// `message` comes from a function whose result is freed by `LLVMDisposeMessage`.
unsafe fn take_message(message: *mut c_char) -> String {
    let text = unsafe { CStr::from_ptr(message) }
        .to_string_lossy()
        .into_owned();
    unsafe { LLVMDisposeMessage(message) };
    text
}

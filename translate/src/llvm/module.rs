//! A module's symbols and settings.

use std::ffi::CStr;

use inkwell::comdat::ComdatSelectionKind;
use inkwell::llvm_sys::comdat::{LLVMGetOrInsertComdat, LLVMSetComdatSelectionKind};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::ir_reader::LLVMParseIRInContext2;
use inkwell::llvm_sys::target::{LLVMABIAlignmentOfType, LLVMGetModuleDataLayout};
use opforge::{Error, Result};

use super::carrier::{Carrier, quoted};
use super::{
    Comdat, Context, Global, Metadata, Type, Value, c_string, take_message, unescaped_name,
};

/// The list of metadata that holds a module's flags.
pub const MODULE_FLAGS: &str = "llvm.module.flags";

/// The key of the flag without which LLVM discards a module's debug info.
pub const DEBUG_VERSION_FLAG: &str = "Debug Info Version";

/// An LLVM module. It dereferences to inkwell's.
#[derive(Debug)]
pub struct Module<'c> {
    pub(super) context: &'c Context,
    pub(super) inner: inkwell::module::Module<'c>,
}

impl<'c> Module<'c> {
    /// Makes an empty module.
    pub fn new(context: &'c Context, name: &str) -> Self {
        Self {
            context,
            inner: context.create_module(name),
        }
    }

    /// Runs LLVM's parser on assembly or bitcode. The error is its report.
    pub(super) fn parse_plainly(
        context: &'c Context,
        name: &CStr,
        input: &[u8],
    ) -> std::result::Result<Self, String> {
        let mut module = std::ptr::null_mut();
        let mut message = std::ptr::null_mut();
        unsafe {
            // The copy ends in the NUL that the parser relies on.
            let buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(
                input.as_ptr().cast(),
                input.len(),
                name.as_ptr(),
            );
            let failed =
                LLVMParseIRInContext2(context.raw(), buffer, &mut module, &mut message) != 0;
            LLVMDisposeMemoryBuffer(buffer);
            if failed {
                return Err(take_message(message));
            }
            Ok(Self {
                context,
                inner: inkwell::module::Module::new(module),
            })
        }
    }

    /// The context that the module lives in.
    pub fn context(&self) -> &'c Context {
        self.context
    }

    /// Gives the module to code that uses inkwell alone, for as long as its `context` lives.
    pub fn into_inkwell(self, context: &Context) -> inkwell::module::Module<'_> {
        assert!(context == self.context, "the module lives in the context");
        // Only the lifetime changes, and the module borrows nothing else.
        unsafe {
            std::mem::transmute::<inkwell::module::Module<'c>, inkwell::module::Module<'_>>(
                self.inner,
            )
        }
    }

    /// Sets the data layout. LLVM's setter aborts on a malformed one, so its parser reads it first.
    pub fn set_layout(&self, layout: &[u8]) -> Result<()> {
        Carrier::new(self.context)
            .parse(&format!("target datalayout = {}", quoted(layout)))
            .map_err(|error| {
                Error::new(format!(
                    "the data layout \"{}\" is invalid: {}",
                    layout.escape_ascii(),
                    error.message()
                ))
            })?;
        let layout = c_string(layout)?;
        unsafe { LLVMSetDataLayout(self.as_mut_ptr(), layout.as_ptr()) };
        Ok(())
    }

    /// The alignment that the data layout demands of a type that has a size.
    pub fn abi_alignment(&self, ty: Type<'c>) -> u32 {
        unsafe { LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(self.as_mut_ptr()), ty.raw()) }
    }

    /// Sets the target triple.
    pub fn set_target(&self, triple: &[u8]) -> Result<()> {
        let triple = unescaped_name(triple)?;
        unsafe { LLVMSetTarget(self.as_mut_ptr(), triple.as_ptr()) };
        Ok(())
    }

    /// Adds a line to the module's own assembly.
    pub fn append_assembly(&self, line: &[u8]) {
        unsafe { LLVMAppendModuleInlineAsm(self.as_mut_ptr(), line.as_ptr().cast(), line.len()) }
    }

    /// Adds a node to a named list such as `!llvm.ident`.
    pub fn append_metadata(&self, name: &'static str, node: Metadata<'c>) {
        let name = c_string(name.as_bytes()).expect("the name has no NUL");
        unsafe {
            LLVMAddNamedMetadataOperand(
                self.as_mut_ptr(),
                name.as_ptr(),
                node.as_value(self.context).raw(),
            );
        }
    }

    /// The nodes of a named list.
    pub fn named_metadata(&self, name: &str) -> Vec<Metadata<'c>> {
        let Ok(name) = c_string(name.as_bytes()) else {
            return Vec::new();
        };
        let count = unsafe { LLVMGetNamedMetadataNumOperands(self.as_mut_ptr(), name.as_ptr()) };
        let mut nodes = vec![std::ptr::null_mut(); count as usize];
        unsafe {
            LLVMGetNamedMetadataOperands(self.as_mut_ptr(), name.as_ptr(), nodes.as_mut_ptr());
        };
        nodes
            .into_iter()
            .map(|node| Metadata::value(Value::new(node)))
            .collect()
    }

    /// Whether the module has a flag with this key.
    pub fn has_flag(&self, key: &str) -> bool {
        !unsafe { LLVMGetModuleFlag(self.as_mut_ptr(), key.as_ptr().cast(), key.len()) }.is_null()
    }

    /// Declares a comdat.
    pub fn add_comdat(&self, name: &[u8], kind: ComdatSelectionKind) -> Result<Comdat<'c>> {
        let name = c_string(name)?;
        let comdat =
            Comdat::new(unsafe { LLVMGetOrInsertComdat(self.as_mut_ptr(), name.as_ptr()) });
        unsafe { LLVMSetComdatSelectionKind(comdat.raw(), kind.into()) };
        Ok(comdat)
    }

    /// Declares a function. One that is named after an intrinsic gets that one's attributes.
    pub fn declare_function(&self, name: &[u8], signature: Type<'c>) -> Result<Global<'c>> {
        let name = c_string(name)?;
        Ok(Global(Value::new(unsafe {
            LLVMAddFunction(self.as_mut_ptr(), name.as_ptr(), signature.raw())
        })))
    }

    /// Declares a variable, by default in the address space that the layout gives to variables.
    pub fn add_variable(
        &self,
        name: &[u8],
        ty: Type<'c>,
        address_space: Option<u32>,
    ) -> Result<Global<'c>> {
        let name = c_string(name)?;
        Ok(Global(Value::new(match address_space {
            Some(space) => unsafe {
                LLVMAddGlobalInAddressSpace(self.as_mut_ptr(), ty.raw(), name.as_ptr(), space)
            },
            None => unsafe { LLVMAddGlobal(self.as_mut_ptr(), ty.raw(), name.as_ptr()) },
        })))
    }

    /// Declares an alias. It stands for itself until it is given an aliasee, so that nothing
    /// that is folded in the meantime sees through it.
    pub fn add_alias(&self, name: &[u8], ty: Type<'c>, address_space: u32) -> Result<Global<'c>> {
        let name = c_string(name)?;
        let unset = Type::pointer(self.context, address_space)?.poison();
        let alias = unsafe {
            LLVMAddAlias2(
                self.as_mut_ptr(),
                ty.raw(),
                address_space,
                unset.raw(),
                name.as_ptr(),
            )
        };
        let alias = Global(Value::new(alias));
        alias.set_aliasee(alias.address());
        Ok(alias)
    }

    /// Declares an ifunc.
    pub fn add_ifunc(
        &self,
        name: &[u8],
        ty: Type<'c>,
        address_space: u32,
        resolver: Value<'c>,
    ) -> Result<Global<'c>> {
        let name = c_string(name)?;
        Ok(Global(Value::new(unsafe {
            LLVMAddGlobalIFunc(
                self.as_mut_ptr(),
                name.as_ptr(),
                name.count_bytes(),
                ty.raw(),
                address_space,
                resolver.raw(),
            )
        })))
    }

    /// Finds a variable.
    pub fn variable(&self, name: &[u8]) -> Option<Global<'c>> {
        Value::nullable(unsafe {
            LLVMGetNamedGlobalWithLength(self.as_mut_ptr(), name.as_ptr().cast(), name.len())
        })
        .map(Global)
    }

    /// Removes a variable that nothing uses, and gives its initializer.
    pub fn remove_variable(&self, name: &[u8]) -> Option<Value<'c>> {
        let variable = self.variable(name)?.address().raw();
        unsafe {
            if !LLVMGetFirstUse(variable).is_null() {
                return None;
            }
            let initializer = Value::nullable(LLVMGetInitializer(variable));
            LLVMDeleteGlobal(variable);
            initializer
        }
    }

    /// Finds a function.
    pub fn function(&self, name: &[u8]) -> Option<Global<'c>> {
        Value::nullable(unsafe {
            LLVMGetNamedFunctionWithLength(self.as_mut_ptr(), name.as_ptr().cast(), name.len())
        })
        .map(Global)
    }

    /// Whether a symbol of any kind has this name.
    pub fn has_symbol(&self, name: &[u8]) -> bool {
        let indirect = [LLVMGetNamedGlobalAlias, LLVMGetNamedGlobalIFunc];
        self.variable(name)
            .or_else(|| self.function(name))
            .is_some()
            || indirect.iter().any(|find| {
                !unsafe { find(self.as_mut_ptr(), name.as_ptr().cast(), name.len()) }.is_null()
            })
    }

    /// A name that starts with `stem`, and that no symbol has.
    pub fn unused_name(&self, stem: &str) -> String {
        let mut name = stem.to_owned();
        while self.has_symbol(name.as_bytes()) {
            name.push('_');
        }
        name
    }
}

impl<'c> std::ops::Deref for Module<'c> {
    type Target = inkwell::module::Module<'c>;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

//! Listing a module's symbols and settings, and taking the symbols apart.

use inkwell::GlobalVisibility;
use inkwell::comdat::ComdatSelectionKind;
use inkwell::llvm_sys::comdat::{LLVMGetComdat, LLVMGetComdatSelectionKind};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMModuleRef, LLVMValueRef};
use inkwell::llvm_sys::{LLVMDLLStorageClass, LLVMThreadLocalMode};
use inkwell::module::Linkage;
use inkwell::values::UnnamedAddress;

use super::values::{getters, truth};
use super::{lent_bytes, lent_string};
use crate::llvm::{BasicBlock, Comdat, Global, Module, Value};

impl<'c> Module<'c> {
    fn list(
        &self,
        first: unsafe extern "C" fn(LLVMModuleRef) -> LLVMValueRef,
        next: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef,
    ) -> Vec<Global<'c>> {
        let first = Value::nullable(unsafe { first(self.as_mut_ptr()) });
        std::iter::successors(first, |symbol| {
            Value::nullable(unsafe { next(symbol.raw()) })
        })
        .map(Global)
        .collect()
    }

    /// The variables, the aliases, the ifuncs and the functions, which is how they are printed.
    pub(crate) fn symbols(&self) -> [Vec<Global<'c>>; 4] {
        [
            self.list(LLVMGetFirstGlobal, LLVMGetNextGlobal),
            self.list(LLVMGetFirstGlobalAlias, LLVMGetNextGlobalAlias),
            self.list(LLVMGetFirstGlobalIFunc, LLVMGetNextGlobalIFunc),
            self.list(LLVMGetFirstFunction, LLVMGetNextFunction),
        ]
    }

    pub(crate) fn layout_text(&self) -> &'c [u8] {
        unsafe { lent_string(LLVMGetDataLayoutStr(self.as_mut_ptr())) }.unwrap_or_default()
    }

    pub(crate) fn triple(&self) -> Option<&'c [u8]> {
        unsafe { lent_string(LLVMGetTarget(self.as_mut_ptr())) }
    }

    /// The module's own assembly.
    pub(crate) fn assembly(&self) -> &'c [u8] {
        unsafe { lent_bytes(|length| LLVMGetModuleInlineAsm(self.as_mut_ptr(), length)) }
    }

    /// The names of the lists of metadata.
    pub(crate) fn metadata_names(&self) -> Vec<&'c [u8]> {
        let mut names = Vec::new();
        let mut list = unsafe { LLVMGetFirstNamedMetadata(self.as_mut_ptr()) };
        while !list.is_null() {
            names.push(unsafe { lent_bytes(|length| LLVMGetNamedMetadataName(list, length)) });
            list = unsafe { LLVMGetNextNamedMetadata(list) };
        }
        names
    }
}

/// Each getter is for the kinds of symbol that have the part.
impl<'c> Global<'c> {
    fn raw(self) -> LLVMValueRef {
        self.0.raw()
    }

    getters! {
        linkage -> Linkage = LLVMGetLinkage, Into::into;
        visibility -> GlobalVisibility = LLVMGetVisibility, Into::into;
        unnamed_address -> UnnamedAddress = LLVMGetUnnamedAddress, Into::into;
        is_declaration -> bool = LLVMIsDeclaration, truth;
        is_read_only -> bool = LLVMIsGlobalConstant, truth;
        is_thread_local -> bool = LLVMIsThreadLocal, truth;
        is_externally_initialized -> bool = LLVMIsExternallyInitialized, truth;
        has_prefix -> bool = LLVMHasPrefixData, truth;
        has_prologue -> bool = LLVMHasPrologueData, truth;
        initializer -> Option<Value<'c>> = LLVMGetInitializer, Value::nullable;
        aliasee -> Value<'c> = LLVMAliasGetAliasee, Value::new;
        resolver -> Value<'c> = LLVMGetGlobalIFuncResolver, Value::new;
        calling_convention -> u64 = LLVMGetFunctionCallConv, Into::into;
    }

    pub(crate) fn name(self) -> &'c [u8] {
        unsafe { lent_bytes(|length| LLVMGetValueName2(self.raw(), length)) }
    }

    /// One of the parameters that a function has.
    pub(crate) fn parameter(self, position: u32) -> Value<'c> {
        Value::new(unsafe { LLVMGetParam(self.raw(), position) })
    }

    pub(crate) fn section(self) -> Option<&'c [u8]> {
        unsafe { lent_string(LLVMGetSection(self.raw())) }
    }

    pub(crate) fn garbage_collector(self) -> Option<&'c [u8]> {
        unsafe { lent_string(LLVMGetGC(self.raw())) }
    }

    pub(crate) fn personality(self) -> Option<Value<'c>> {
        truth(unsafe { LLVMHasPersonalityFn(self.raw()) })
            .then(|| Value::new(unsafe { LLVMGetPersonalityFn(self.raw()) }))
    }

    pub(crate) fn comdat_kind(self) -> Option<ComdatSelectionKind> {
        let comdat = Comdat::nullable(unsafe { LLVMGetComdat(self.raw()) })?;
        Some(unsafe { LLVMGetComdatSelectionKind(comdat.raw()) }.into())
    }

    /// Whether the symbol is `dllimport` or `dllexport`.
    pub(crate) fn has_dll_storage(self) -> bool {
        unsafe {
            LLVMGetDLLStorageClass(self.raw()) != LLVMDLLStorageClass::LLVMDefaultStorageClass
        }
    }

    /// Whether a thread-local symbol allows a faster way to find it than the general one.
    pub(crate) fn has_thread_local_model(self) -> bool {
        self.is_thread_local()
            && unsafe { LLVMGetThreadLocalMode(self.raw()) }
                != LLVMThreadLocalMode::LLVMGeneralDynamicTLSModel
    }

    /// The name of the intrinsic that any symbol declares, without its type suffixes.
    pub(crate) fn intrinsic_name(self) -> Option<&'c [u8]> {
        let id = unsafe { LLVMGetIntrinsicID(self.raw()) };
        (id != 0).then(|| unsafe { lent_bytes(|length| LLVMIntrinsicGetName(id, length)) })
    }

    /// The blocks of a function, the entry first.
    pub(crate) fn blocks(self) -> Vec<BasicBlock<'c>> {
        self.as_function()
            .map(|function| function.get_basic_blocks())
            .unwrap_or_default()
    }
}

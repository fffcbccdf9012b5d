//! The properties of variables, functions, aliases and ifuncs.

use inkwell::GlobalVisibility;
use inkwell::llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyFunction};
use inkwell::llvm_sys::comdat::{LLVMGetComdat, LLVMSetComdat};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::{LLVMComdat, LLVMThreadLocalMode};
use inkwell::module::Linkage;
use inkwell::values::{FunctionValue, UnnamedAddress};
use opforge::Result;

use super::carrier::Carrier;
use super::{
    Alignment, Attribute, AttributeLoc, BasicBlock, Context, Metadata, MetadataKind, Type, Value,
    attribute, c_string, handle, unescaped_name,
};

handle! {
    /// A group of sections that the linker keeps or drops together.
    Comdat(LLVMComdat)
}

/// A variable, function, alias or ifunc. Each method is for the kinds that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Global<'c>(pub(super) Value<'c>);

impl<'c> Global<'c> {
    /// The symbol's address.
    #[inline]
    pub fn address(self) -> Value<'c> {
        self.0
    }

    /// The type of what lies at the address.
    #[inline]
    pub fn content_type(self) -> Type<'c> {
        Type::new(unsafe { LLVMGlobalGetValueType(self.0.raw()) })
    }

    /// The function for use with inkwell, if this is one.
    pub fn as_function(self) -> Option<FunctionValue<'c>> {
        unsafe { FunctionValue::new(LLVMIsAFunction(self.0.raw())) }
    }

    /// Whether the module's object file defines the symbol.
    pub fn is_defined_here(self) -> bool {
        unsafe {
            LLVMIsDeclaration(self.0.raw()) == 0
                && Linkage::from(LLVMGetLinkage(self.0.raw())) != Linkage::AvailableExternally
        }
    }

    /// The comdat of a variable or a function, if it has one.
    pub fn comdat(self) -> Option<Comdat<'c>> {
        let object = Value::nullable(unsafe { LLVMIsAGlobalObject(self.0.raw()) })?;
        Comdat::nullable(unsafe { LLVMGetComdat(object.raw()) })
    }

    /// Makes all that refers to the symbol refer to a constant address instead.
    pub fn replace_uses(self, address: Value<'c>) -> Result<()> {
        if self.0.ty() != address.ty() {
            opforge::bail!(
                "cannot replace a '{}' with a '{}'",
                self.0.ty(),
                address.ty()
            );
        }
        unsafe { LLVMReplaceAllUsesWith(self.0.raw(), address.raw()) };
        Ok(())
    }

    /// Marks a symbol that still has external linkage as `dso_local`.
    pub fn set_dso_local(self) {
        // The C API has no setter, but hiding a symbol sets the bit and nothing clears it.
        self.set_visibility(GlobalVisibility::Hidden);
        self.set_visibility(GlobalVisibility::Default);
    }

    /// Sets the linkage.
    pub fn set_linkage(self, linkage: Linkage) {
        unsafe { LLVMSetLinkage(self.0.raw(), linkage.into()) }
    }

    /// Sets the visibility.
    pub fn set_visibility(self, visibility: GlobalVisibility) {
        unsafe { LLVMSetVisibility(self.0.raw(), visibility.into()) }
    }

    /// Says where the address does not matter.
    pub fn set_unnamed_address(self, scope: UnnamedAddress) {
        unsafe { LLVMSetUnnamedAddress(self.0.raw(), scope.into()) }
    }

    /// Says whether each thread has its own copy of a variable or alias.
    pub fn set_thread_local(self, on: bool) {
        let mode = if on {
            LLVMThreadLocalMode::LLVMGeneralDynamicTLSModel
        } else {
            LLVMThreadLocalMode::LLVMNotThreadLocal
        };
        unsafe { LLVMSetThreadLocalMode(self.0.raw(), mode) }
    }

    /// Puts a variable or function in a section.
    pub fn set_section(self, name: &[u8]) -> Result<()> {
        let name = c_string(name)?;
        unsafe { LLVMSetSection(self.0.raw(), name.as_ptr()) };
        Ok(())
    }

    /// Puts a variable or function in a comdat.
    pub fn set_comdat(self, comdat: Comdat<'c>) {
        unsafe { LLVMSetComdat(self.0.raw(), comdat.raw()) }
    }

    /// Aligns a variable or function.
    pub fn set_alignment(self, alignment: Alignment) -> Result<()> {
        alignment.apply_to(self.0)
    }

    /// Attaches a metadata node to a variable or function, beside any others of its kind.
    pub fn add_metadata(self, kind: MetadataKind, node: Metadata<'c>) {
        unsafe { LLVMGlobalAddMetadata(self.0.raw(), kind.0, node.raw()) }
    }

    /// Defines a variable with a constant, or makes it a declaration.
    pub fn set_initializer(self, value: Option<Value<'c>>) {
        unsafe { LLVMSetInitializer(self.0.raw(), value.map_or(std::ptr::null_mut(), Value::raw)) }
    }

    /// Says whether a variable never changes.
    pub fn set_constant(self, on: bool) {
        unsafe { LLVMSetGlobalConstant(self.0.raw(), on.into()) }
    }

    /// Says whether something outside the module may write a variable before the program starts.
    pub fn set_externally_initialized(self, on: bool) {
        unsafe { LLVMSetExternallyInitialized(self.0.raw(), on.into()) }
    }

    /// Points an alias at a constant address.
    pub fn set_aliasee(self, address: Value<'c>) {
        unsafe { LLVMAliasSetAliasee(self.0.raw(), address.raw()) }
    }

    /// Sets a function's calling convention.
    pub fn set_calling_convention(self, number: u32) {
        unsafe { LLVMSetFunctionCallConv(self.0.raw(), number) }
    }

    /// Names a function's garbage collector.
    pub fn set_garbage_collector(self, name: &[u8]) -> Result<()> {
        let name = unescaped_name(name)?;
        unsafe { LLVMSetGC(self.0.raw(), name.as_ptr()) };
        Ok(())
    }

    /// Sets the constant address of a function's personality routine.
    pub fn set_personality(self, routine: Value<'c>) {
        unsafe { LLVMSetPersonalityFn(self.0.raw(), routine.raw()) }
    }

    /// Adds an attribute to a function.
    pub fn add_attribute(self, place: AttributeLoc, attribute: Attribute<'c>) {
        unsafe { LLVMAddAttributeAtIndex(self.0.raw(), attribute::index(place), attribute.raw()) }
    }

    /// A function's parameters.
    pub fn parameters(self) -> impl Iterator<Item = Value<'c>> {
        let count = unsafe { LLVMCountParams(self.0.raw()) };
        (0..count).map(move |index| Value::new(unsafe { LLVMGetParam(self.0.raw(), index) }))
    }

    /// The address of one of a function's blocks.
    pub fn block_address(self, block: BasicBlock<'c>) -> Value<'c> {
        Value::new(unsafe { LLVMBlockAddress(self.0.raw(), block.as_mut_ptr()) })
    }

    /// Whether LLVM's verifier accepts a function's body.
    pub fn is_valid_function(self) -> bool {
        unsafe {
            LLVMVerifyFunction(
                self.0.raw(),
                LLVMVerifierFailureAction::LLVMReturnStatusAction,
            ) == 0
        }
    }

    /// `dso_local_equivalent` of a function or an alias. Call it once for each.
    pub fn local_equivalent(self, context: &'c Context) -> Result<Value<'c>> {
        let space = self.0.ty().address_space();
        let carrier = Carrier::new(context).parse(&format!(
            "declare void @stand_in() addrspace({space})\n\
             @holder = global ptr addrspace({space}) dso_local_equivalent @stand_in"
        ))?;
        let (stand_in, holder) = carrier
            .function(b"stand_in")
            .zip(carrier.variable(b"holder"))
            .expect("the text has both");
        if self.as_function().is_some() {
            unsafe { LLVMReplaceAllUsesWith(stand_in.0.raw(), self.0.raw()) };
            return Ok(Value::new(unsafe { LLVMGetInitializer(holder.0.raw()) }));
        }
        // Replacing uses would look through the alias. The context goes on filing the constant
        // under the stand-in, so the carrier is left for the context to free.
        let equivalent = Value::new(unsafe { LLVMGetInitializer(holder.0.raw()) });
        holder.set_initializer(None);
        unsafe { LLVMSetOperand(equivalent.raw(), 0, self.0.raw()) };
        std::mem::forget(carrier);
        Ok(equivalent)
    }
}

impl<'c> Value<'c> {
    /// The symbol whose address this is, if any.
    pub fn as_global(self) -> Option<Global<'c>> {
        Self::nullable(unsafe { LLVMIsAGlobalValue(self.raw()) }).map(Global)
    }
}

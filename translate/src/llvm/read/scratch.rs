//! A tiny module in which things are printed. In their own, LLVM would number all of it each time.

use inkwell::llvm_sys::core::*;

use super::{split_outside, unquoted};
use crate::llvm::{Attribute, AttributeLoc, Context, Global, Module, Type, Value};

/// The number of the scope that takes in all threads, which has no name.
const SYSTEM_SCOPE: u32 = 1;

/// The keywords of an `alloca` for which the C API has no getter.
pub const ALLOCA_MARKS: [&str; 2] = ["inalloca", "swifterror"];

/// The module, and a builder that stands in its one function.
pub struct Scratch<'c> {
    builder: inkwell::builder::Builder<'c>,
    module: Module<'c>,
}

impl<'c> Scratch<'c> {
    pub fn new(context: &'c Context) -> Self {
        let module = Module::new(context, "");
        let builder = context.create_builder();
        let function =
            module.add_function("scratch", context.void_type().fn_type(&[], false), None);
        builder.position_at_end(context.append_basic_block(function, "entry"));
        Self { builder, module }
    }

    pub(super) fn print_attribute(&self, attribute: Attribute<'c>) -> String {
        let context = self.module.context;
        let signature = Type::void(context).function(&[Type::i8(context)], false);
        let holder = Global(Value::new(unsafe {
            LLVMAddFunction(
                self.module.as_mut_ptr(),
                c"holder".as_ptr(),
                signature.raw(),
            )
        }));
        holder.add_attribute(AttributeLoc::Param(0), attribute);
        let text = holder.address().to_string();
        unsafe { LLVMDeleteFunction(holder.address().raw()) };
        let inside = text
            .split_once("(i8 ")
            .and_then(|(_, rest)| rest.trim_end().strip_suffix(')'));
        inside.unwrap_or_default().to_owned()
    }

    /// Prints an instruction without its operands and metadata, which lead back to its module.
    fn print_instruction(&self, instruction: Value<'c>) -> String {
        let copy = Value::new(unsafe { LLVMInstructionClone(instruction.raw()) });
        for (index, operand) in (0..).zip(instruction.operands()) {
            unsafe { LLVMSetOperand(copy.raw(), index, operand.ty().poison().raw()) };
        }
        // Kind zero is the location.
        for kind in instruction
            .attachments()
            .iter()
            .map(|&(kind, _)| kind)
            .chain([0])
        {
            unsafe { LLVMSetMetadata(copy.raw(), kind, std::ptr::null_mut()) };
        }
        unsafe { LLVMInsertIntoBuilder(self.builder.as_mut_ptr(), copy.raw()) };
        let text = copy.to_string();
        unsafe { LLVMInstructionEraseFromParent(copy.raw()) };
        text
    }

    /// Whether an `alloca` has each of [`ALLOCA_MARKS`].
    pub fn alloca_marks(&self, alloca: Value<'c>) -> [bool; 2] {
        let text = self.print_instruction(alloca);
        ALLOCA_MARKS.map(|mark| split_outside(&text, ' ').any(|word| word == mark))
    }

    /// The name of the threads with which an atomic instruction synchronises, unless that is all.
    pub fn sync_scope(&self, instruction: Value<'c>) -> Option<Vec<u8>> {
        if unsafe { LLVMGetAtomicSyncScopeID(instruction.raw()) } == SYSTEM_SCOPE {
            return None;
        }
        let text = self.print_instruction(instruction);
        split_outside(&text, ' ').find_map(|word| {
            word.strip_prefix("syncscope(")?
                .strip_suffix(')')
                .map(unquoted)
        })
    }

    /// The name under which metadata of a kind is attached.
    pub fn metadata_kind_name(&self, kind: u32) -> String {
        let empty =
            crate::llvm::Metadata::tuple(self.module.context, &[]).as_value(self.module.context);
        let holder = Value::new(unsafe { LLVMBuildUnreachable(self.builder.as_mut_ptr()) });
        unsafe { LLVMSetMetadata(holder.raw(), kind, empty.raw()) };
        let text = holder.to_string();
        unsafe { LLVMInstructionEraseFromParent(holder.raw()) };
        text.split('!').nth(1).unwrap_or_default().trim().to_owned()
    }
}

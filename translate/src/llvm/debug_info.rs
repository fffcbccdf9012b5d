//! Debug locations and records, and reading debug-info nodes from assembly.

use inkwell::llvm_sys::core::LLVMSetCurrentDebugLocation2;
use inkwell::llvm_sys::debuginfo::*;
use inkwell::llvm_sys::prelude::*;
use opforge::Result;

use super::carrier::Carrier;
use super::{BasicBlock, Builder, Context, Metadata, Module, Value};

/// What a debug record tells a debugger.
pub enum DebugRecord<'c> {
    /// `#dbg_declare`: the address of a variable, and an expression.
    Declare(Value<'c>, Metadata<'c>),
    /// `#dbg_value`: the value of a variable, and an expression.
    Value(Value<'c>, Metadata<'c>),
    /// `#dbg_label`.
    Label,
}

impl<'c> Metadata<'c> {
    /// Parses numbered nodes, and gives those that the text lists in `!nodes`.
    pub fn parse_nodes(context: &'c Context, text: &str) -> Result<Vec<Self>> {
        Ok(Carrier::new(context).parse(text)?.named_metadata("nodes"))
    }

    /// A `DILocation`. `scope` is a subprogram or a lexical block.
    pub fn location(
        context: &'c Context,
        line: u32,
        column: u32,
        scope: Self,
        inlined_at: Option<Self>,
    ) -> Self {
        let scope = scope.raw();
        let inlined_at = raw_or_null(inlined_at);
        Self::new(unsafe {
            LLVMDIBuilderCreateDebugLocation(context.raw(), line, column, scope, inlined_at)
        })
    }
}

impl<'c> Builder<'c> {
    /// Sets the `DILocation` of the instructions that are built from now on.
    pub fn set_location(&self, location: Option<Metadata<'c>>) {
        unsafe { LLVMSetCurrentDebugLocation2(self.raw(), raw_or_null(location)) }
    }
}

impl<'c> Module<'c> {
    /// Adds a record about `subject`, a local variable or a label, to the end of a block.
    pub fn append_debug_record(
        &self,
        block: BasicBlock<'c>,
        record: DebugRecord<'c>,
        subject: Metadata<'c>,
        location: Metadata<'c>,
    ) {
        let block = block.as_mut_ptr();
        let subject = subject.raw();
        let location = location.raw();
        unsafe {
            // Its nodes are complete already, so the builder has nothing to finalize.
            let builder: LLVMDIBuilderRef = LLVMCreateDIBuilder(self.as_mut_ptr());
            let about_variable = |insert: InsertRecord, value: Value, expression: Metadata| {
                insert(
                    builder,
                    value.raw(),
                    subject,
                    expression.raw(),
                    location,
                    block,
                );
            };
            match record {
                DebugRecord::Declare(address, expression) => {
                    about_variable(LLVMDIBuilderInsertDeclareRecordAtEnd, address, expression);
                }
                DebugRecord::Value(value, expression) => {
                    about_variable(LLVMDIBuilderInsertDbgValueRecordAtEnd, value, expression);
                }
                DebugRecord::Label => {
                    LLVMDIBuilderInsertLabelAtEnd(builder, subject, location, block);
                }
            }
            LLVMDisposeDIBuilder(builder);
        }
    }
}

type InsertRecord = unsafe extern "C" fn(
    LLVMDIBuilderRef,
    LLVMValueRef,
    LLVMMetadataRef,
    LLVMMetadataRef,
    LLVMMetadataRef,
    LLVMBasicBlockRef,
) -> LLVMDbgRecordRef;

fn raw_or_null(node: Option<Metadata>) -> LLVMMetadataRef {
    node.map_or(std::ptr::null_mut(), Metadata::raw)
}

//! Reading debug info. The C API has getters for few fields, so nodes are printed: without a
//! module, LLVM names each field and shows another node as its address.

use inkwell::llvm_sys::LLVMDbgRecordKind;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::debuginfo::*;
use inkwell::llvm_sys::prelude::LLVMDbgRecordRef;

use super::{split_outside, unquoted};
use crate::llvm::{Context, Metadata, Value, take_message};

/// A node such as `distinct !DISubprogram(name: "f")`.
pub struct DebugNode<'c> {
    /// What follows the `!`.
    pub kind: String,
    pub is_distinct: bool,
    /// The fields that do not have their default values.
    pub fields: Vec<(String, DebugField<'c>)>,
}

/// The value of a field of a [`DebugNode`].
pub enum DebugField<'c> {
    Node(Metadata<'c>),
    String(Vec<u8>),
    /// The operations and numbers of a `!DIExpression`.
    Expression(Vec<String>),
    /// A number, a keyword, or flags.
    Word(String),
}

impl<'c> DebugNode<'c> {
    pub fn field(&self, name: &str) -> Option<&DebugField<'c>> {
        self.fields
            .iter()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value)
    }
}

impl DebugField<'_> {
    /// Reads text that LLVM has just printed, so that an address in it is a node's.
    fn read(text: &str) -> Option<Self> {
        Some(if let Some(address) = text.strip_prefix("<0x") {
            let address = usize::from_str_radix(address.strip_suffix('>')?, 16).ok()?;
            Self::Node(Metadata::nullable(std::ptr::with_exposed_provenance_mut(
                address,
            ))?)
        } else if let Some(list) = text.strip_prefix("!DIExpression(") {
            let words = list
                .strip_suffix(')')?
                .split(", ")
                .filter(|word| !word.is_empty());
            Self::Expression(words.map(str::to_owned).collect())
        } else if text.starts_with('"') {
            Self::String(unquoted(text))
        } else {
            Self::Word(Some(text).filter(|&word| word != "null")?.to_owned())
        })
    }
}

/// The parts of a `!DILocation`.
pub struct DebugLocation<'c> {
    pub line: u32,
    pub column: u32,
    pub scope: Metadata<'c>,
    pub inlined_at: Option<Metadata<'c>>,
}

impl<'c> Metadata<'c> {
    /// Gives nothing for a tuple, a string or a constant.
    pub(crate) fn debug_node(self, context: &'c Context) -> Option<DebugNode<'c>> {
        if self.has_kind(LLVMMetadataKind::LLVMMDTupleMetadataKind) {
            return None;
        }
        let text = self.as_value(context).to_string();
        let (head, fields) = text.strip_suffix(')')?.split_once('(')?;
        let (before, kind) = head
            .split_once('!')
            .filter(|(_, kind)| kind.starts_with("DI"))?;
        let fields = split_outside(fields, ',').filter_map(|field| {
            let (name, value) = field.trim_start().split_once(": ")?;
            Some((name.to_owned(), DebugField::read(value)?))
        });
        Some(DebugNode {
            kind: kind.to_owned(),
            is_distinct: before.ends_with("distinct "),
            fields: fields.collect(),
        })
    }

    pub(crate) fn debug_location(self) -> Option<DebugLocation<'c>> {
        let raw = self.raw();
        self.is_location().then(|| unsafe {
            DebugLocation {
                line: LLVMDILocationGetLine(raw),
                column: LLVMDILocationGetColumn(raw),
                scope: Self::new(LLVMDILocationGetScope(raw)),
                inlined_at: Self::nullable(LLVMDILocationGetInlinedAt(raw)),
            }
        })
    }

    /// The name of the file of a scope.
    pub(crate) fn scope_file_name(self) -> &'c [u8] {
        match Self::nullable(unsafe { LLVMDIScopeGetFile(self.raw()) }) {
            Some(file) => unsafe {
                super::lent_bytes(|length| LLVMDIFileGetFilename(file.raw(), length))
            },
            None => &[],
        }
    }
}

/// A `#dbg_` line before an instruction.
pub enum DebugRecord<'c> {
    Label(Metadata<'c>),
    Variable {
        /// Whether `value` is the variable's address for good, rather than its present value.
        is_declaration: bool,
        value: Value<'c>,
        variable: Metadata<'c>,
        expression: Vec<String>,
    },
    /// One about several values, or none.
    Other,
}

impl<'c> Value<'c> {
    /// An instruction's `!dbg`.
    pub(crate) fn debug_location(self) -> Option<Metadata<'c>> {
        Metadata::nullable(unsafe { LLVMInstructionGetDebugLoc(self.raw()) })
    }

    /// The records before an instruction, each with its location.
    pub(crate) fn debug_records(
        self,
        context: &'c Context,
    ) -> Vec<(DebugRecord<'c>, Metadata<'c>)> {
        let (mut records, mut record) = (Vec::new(), unsafe { LLVMGetFirstDbgRecord(self.raw()) });
        while !record.is_null() {
            let read = unsafe { self.read_record(context, record) }.unwrap_or(DebugRecord::Other);
            records.extend(
                Metadata::nullable(unsafe { LLVMDbgRecordGetDebugLoc(record) })
                    .map(|location| (read, location)),
            );
            record = unsafe { LLVMGetNextDbgRecord(record) };
        }
        records
    }

    /// # Safety
    /// The record stands before this instruction.
    unsafe fn read_record(
        self,
        context: &'c Context,
        record: LLVMDbgRecordRef,
    ) -> Option<DebugRecord<'c>> {
        // With its block out of the function, a record prints addresses and numbers nothing.
        let print = || unsafe {
            let block = LLVMGetInstructionParent(self.raw());
            let (function, next) = (LLVMGetBasicBlockParent(block), LLVMGetNextBasicBlock(block));
            LLVMRemoveBasicBlockFromParent(block);
            let text = take_message(LLVMPrintDbgRecordToString(record));
            LLVMAppendExistingBasicBlock(function, block);
            if !next.is_null() {
                LLVMMoveBasicBlockBefore(block, next);
            }
            text
        };
        let kind = unsafe { LLVMDbgRecordGetKind(record) };
        if matches!(kind, LLVMDbgRecordKind::LLVMDbgRecordLabel) {
            return match DebugField::read(print().split(['(', ',']).nth(1)?)? {
                DebugField::Node(label) => Some(DebugRecord::Label(label)),
                _ => None,
            };
        }
        let expression = Metadata::nullable(unsafe { LLVMDbgVariableRecordGetExpression(record) })?;
        let DebugField::Expression(expression) =
            DebugField::read(&expression.as_value(context).to_string())?
        else {
            return None;
        };
        // An expression that starts with a constant may go with an empty list of values.
        let is_constant = expression
            .first()
            .is_some_and(|first| first.starts_with("DW_OP_const"));
        if expression.iter().any(|word| word == "DW_OP_LLVM_arg")
            || is_constant && print().contains("!DIArgList(")
        {
            return None;
        }
        Some(DebugRecord::Variable {
            is_declaration: matches!(kind, LLVMDbgRecordKind::LLVMDbgRecordDeclare),
            value: Value::nullable(unsafe { LLVMDbgVariableRecordGetValue(record, 0) })?,
            variable: Metadata::nullable(unsafe { LLVMDbgVariableRecordGetVariable(record) })?,
            expression,
        })
    }
}

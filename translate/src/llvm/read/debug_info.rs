//! Reading debug info. The C API has getters for few fields, so nodes are printed: without a
//! module, LLVM names each field and shows another node as its address.

use foldhash::HashMap;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::debuginfo::*;
use inkwell::llvm_sys::prelude::LLVMDbgRecordRef;

use super::outline::without_bodies;
use super::{split_outside, unquoted};
use crate::llvm::{Context, Global, Instruction, Metadata, Value, take_message};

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

impl DebugNode<'_> {
    /// Whether a field is this keyword, or flags that include it.
    pub fn has_word(&self, name: &str, word: &str) -> bool {
        self.fields.iter().any(|(key, value)| {
            key == name
                && matches!(value, DebugField::Word(words) if words.split(" | ").any(|own| own == word))
        })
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
    /// Gives nothing for a tuple, a location, a string or a constant.
    pub(crate) fn debug_node(self, context: &'c Context) -> Option<DebugNode<'c>> {
        if self.has_kind(LLVMMetadataKind::LLVMMDTupleMetadataKind) || self.is_location() {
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

    /// Whether this is a location whose chain of inlined calls ends. LLVM's verifier does not ask
    /// that of a record's, and its printer would follow a cycle for ever.
    fn is_finite_location(self) -> bool {
        let calls =
            || std::iter::successors(Some(self), |location| location.debug_location()?.inlined_at);
        self.is_location()
            && !calls()
                .zip(calls().skip(1).step_by(2))
                .any(|(slow, fast)| slow == fast)
    }

    /// The name of the file of a scope.
    pub(crate) fn scope_file_name(self) -> &'c [u8] {
        // LLVM's verifier lets any node pass for the file of a lexical block.
        let file = Self::nullable(unsafe { LLVMDIScopeGetFile(self.raw()) });
        match file.filter(|file| file.has_kind(LLVMMetadataKind::LLVMDIFileMetadataKind)) {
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

    pub(crate) fn has_debug_records(self) -> bool {
        !unsafe { LLVMGetFirstDbgRecord(self.raw()) }.is_null()
    }

    fn read_records(self) -> Vec<(DebugRecord<'c>, Metadata<'c>)> {
        let mut records = Vec::new();
        let mut record = unsafe { LLVMGetFirstDbgRecord(self.raw()) };
        while !record.is_null() {
            if let Some(location) = Metadata::nullable(unsafe { LLVMDbgRecordGetDebugLoc(record) })
            {
                let read = location
                    .is_finite_location()
                    .then(|| unsafe { DebugRecord::read(record) });
                records.push((read.flatten().unwrap_or(DebugRecord::Other), location));
            }
            record = unsafe { LLVMGetNextDbgRecord(record) };
        }
        records
    }
}

/// The records before some instructions, each with its location.
pub type Records<'c> = HashMap<Value<'c>, Vec<(DebugRecord<'c>, Metadata<'c>)>>;

impl<'c> Global<'c> {
    /// All records of a function.
    pub(crate) fn debug_records(self) -> Records<'c> {
        // To print a record, LLVM would number the whole module, unless its block is out of the
        // function and the parameter that it mentions has a name.
        let unnamed = self
            .parameters()
            .filter(|parameter| Self(*parameter).name().is_empty());
        let unnamed = Vec::from_iter(unnamed);
        let rename = |name: &str| {
            for parameter in &unnamed {
                unsafe { LLVMSetValueName2(parameter.raw(), name.as_ptr().cast(), name.len()) };
            }
        };
        without_bodies(&[self], |blocks| {
            rename("parameter");
            let instructions = blocks[0]
                .iter()
                .flat_map(|&block| Instruction::all_in(block));
            let records = instructions
                .map(Instruction::value)
                .filter(|instruction| instruction.has_debug_records())
                .map(|instruction| (instruction, instruction.read_records()))
                .collect();
            rename("");
            records
        })
    }
}

impl DebugRecord<'_> {
    /// # Safety
    /// The record belongs to a module that LLVM has verified.
    unsafe fn read(record: LLVMDbgRecordRef) -> Option<Self> {
        let text = unsafe { take_message(LLVMPrintDbgRecordToString(record)) };
        let (keyword, operands) = text.trim_start().split_once('(')?;
        let mut operands = split_outside(operands, ',').map(str::trim_start);
        let first = operands.next()?;
        let is_declaration = match (keyword, DebugField::read(first)) {
            ("#dbg_label", Some(DebugField::Node(label))) => return Some(Self::Label(label)),
            // The getter of a value would crash on an empty list.
            _ if first.starts_with("!DIArgList(") => return None,
            ("#dbg_declare", _) => true,
            ("#dbg_value" | "#dbg_assign", _) => false,
            _ => return None,
        };
        let expression = operands.find(|operand| operand.starts_with("!DIExpression("))?;
        let DebugField::Expression(expression) = DebugField::read(expression)? else {
            return None;
        };
        if expression.iter().any(|word| word == "DW_OP_LLVM_arg") {
            return None;
        }
        Some(Self::Variable {
            is_declaration,
            value: Value::nullable(unsafe { LLVMDbgVariableRecordGetValue(record, 0) })?,
            variable: Metadata::nullable(unsafe { LLVMDbgVariableRecordGetVariable(record) })?,
            expression,
        })
    }
}

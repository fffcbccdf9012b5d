//! Instructions that the C API cannot build. Each is parsed once, and then copied.

use std::cell::{Cell, RefCell};
use std::collections::hash_map::Entry;

use foldhash::HashMap;
use inkwell::llvm_sys::core::{LLVMInstructionClone, LLVMSetOperand};
use opforge::Result;
use smallvec::SmallVec;

use super::carrier::Carrier;
use super::{Alignment, Context, Instruction, Module, Type, Value};

/// All of an instruction but its operands.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Template<'c> {
    /// `extractvalue` with several indices.
    Extract(Type<'c>, SmallVec<[u32; 4]>),
    /// `insertvalue` with several indices: the types of the aggregate and of its member.
    Insert(Type<'c>, Type<'c>, SmallVec<[u32; 4]>),
    Alloca {
        element: Type<'c>,
        pointer: Type<'c>,
        alignment: u64,
        inalloca: bool,
    },
    MostAlignedLoad(Type<'c>),
    MostAlignedStore,
}

impl<'c> Template<'c> {
    fn text(&self, carrier: &mut Carrier<'c>) -> String {
        let indices =
            |path: &[u32]| String::from_iter(path.iter().map(|index| format!(", {index}")));
        let most = Alignment::MAX.bytes();
        match *self {
            Self::Extract(aggregate, ref path) => format!(
                "extractvalue {} poison{}",
                carrier.spell(aggregate),
                indices(path)
            ),
            Self::Insert(aggregate, member, ref path) => {
                format!(
                    "insertvalue {} poison, {} poison{}",
                    carrier.spell(aggregate),
                    carrier.spell(member),
                    indices(path)
                )
            }
            Self::Alloca {
                element,
                pointer,
                alignment,
                inalloca,
            } => {
                let keyword = if inalloca { "inalloca" } else { "" };
                let space = pointer.address_space();
                format!(
                    "alloca {keyword} {}, align {alignment}, addrspace({space})",
                    carrier.spell(element)
                )
            }
            Self::MostAlignedLoad(ty) => {
                format!("load {}, ptr poison, align {most}", carrier.spell(ty))
            }
            Self::MostAlignedStore => format!("store i8 poison, ptr poison, align {most}"),
        }
    }
}

/// The templates that have been parsed, each with the module that holds it.
#[derive(Default)]
pub(super) struct Templates<'c> {
    parsed: RefCell<HashMap<Template<'c>, (Module<'c>, Instruction<'c>)>>,
    /// The bytes of all their texts.
    size: Cell<usize>,
}

impl<'c> Templates<'c> {
    /// Whether so much has been parsed that a longer way round is better. Each template repeats
    /// its types, so those for all paths through a large struct would take quadratic time.
    pub fn are_spent(&self) -> bool {
        self.size.get() > 8 << 20
    }

    /// Makes an instruction that is in no block yet. `operands` has all that it takes.
    pub fn instantiate(
        &self,
        context: &'c Context,
        template: Template<'c>,
        operands: &[Value<'c>],
    ) -> Result<Instruction<'c>> {
        let original = match self.parsed.borrow_mut().entry(template) {
            Entry::Occupied(entry) => entry.get().1,
            Entry::Vacant(entry) => {
                let mut carrier = Carrier::new(context);
                let text = entry.key().text(&mut carrier);
                self.size
                    .update(|size| size + text.len() + carrier.definitions_size());
                entry.insert(carrier.parse_instruction(&text)?).1
            }
        };
        let copy = Value::new(unsafe { LLVMInstructionClone(original.0.raw()) });
        for (index, operand) in operands.iter().enumerate() {
            unsafe { LLVMSetOperand(copy.raw(), index as u32, operand.raw()) };
        }
        Ok(Instruction(copy))
    }
}

//! Building calls, and what they go to and carry.

use inkwell::InlineAsmDialect;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::debuginfo::LLVMInstructionSetDebugLoc;
use inkwell::llvm_sys::prelude::LLVMOperandBundleRef;
use opforge::{Error, Result, bail};

use super::builder::instruction;
use super::carrier::{Carrier, quoted};
use super::{BasicBlock, Builder, Context, Global, Instruction, Type, UNNAMED, Value, raw_array};

/// What a call goes to.
#[derive(Clone, Copy, Debug)]
pub struct Callee<'c> {
    /// The function type with which it is called.
    pub signature: Type<'c>,
    /// A pointer to code, or inline assembly.
    pub address: Value<'c>,
}

impl<'c> Callee<'c> {
    /// A function, called with its own signature.
    pub fn function(function: Global<'c>) -> Self {
        Self {
            signature: function.content_type(),
            address: function.address(),
        }
    }

    /// Inline assembly. LLVM checks constraints against a signature only in its parser.
    pub fn assembly(
        context: &'c Context,
        signature: Type<'c>,
        [text, constraints]: [&[u8]; 2],
        [has_side_effects, aligns_stack]: [bool; 2],
        dialect: InlineAsmDialect,
    ) -> Result<Self> {
        let callee = format!("asm \"\", {}", quoted(constraints));
        constraints
            .split(|&byte| byte == b',')
            .try_for_each(check_code_lengths)
            .and_then(|()| Carrier::new(context).parse_call(signature, &callee))
            .map_err(|error| {
                let constraints = constraints.escape_ascii();
                Error::new(format!(
                    "the constraints \"{constraints}\" do not suit '{signature}': {}",
                    error.message()
                ))
            })?;
        let address = Value::new(unsafe {
            LLVMGetInlineAsm(
                signature.raw(),
                text.as_ptr().cast(),
                text.len(),
                constraints.as_ptr().cast(),
                constraints.len(),
                has_side_effects.into(),
                aligns_stack.into(),
                dialect.into(),
                0,
            )
        });
        Ok(Self { signature, address })
    }
}

/// Checks the codes of several letters in one constraint: `^` announces two, and `@` as many as the
/// digit after it says. LLVM takes them without looking whether they are there.
fn check_code_lengths(mut constraint: &[u8]) -> Result<()> {
    while let [first, rest @ ..] = constraint {
        let skipped = match (first, rest) {
            (b'{', _) => rest.iter().position(|&byte| byte == b'}').unwrap_or(0),
            (b'^', _) => 2,
            (b'@', [digit @ b'1'..=b'9', ..]) => 1 + usize::from(digit - b'0'),
            (b'@', _) => bail!("'@' needs a digit from 1 to 9 after it"),
            _ => 0,
        };
        let Some(after) = rest.get(skipped..) else {
            bail!("'{}' needs more letters after it", char::from(*first));
        };
        constraint = after;
    }
    Ok(())
}

/// A tagged list of extra operands for a call.
#[repr(transparent)]
pub struct Bundle(LLVMOperandBundleRef);

impl Bundle {
    /// Makes a bundle.
    pub fn new(tag: &[u8], operands: &[Value]) -> Self {
        Self(unsafe {
            LLVMCreateOperandBundle(
                tag.as_ptr().cast(),
                tag.len(),
                raw_array(operands),
                operands.len() as u32,
            )
        })
    }
}

impl Drop for Bundle {
    fn drop(&mut self) {
        unsafe { LLVMDisposeOperandBundle(self.0) }
    }
}

/// A call that is in no block and uses nothing, kept for its signature and its attributes.
///
/// The C API adds attributes one at a time, and LLVM hashes the whole list for each. A copy of a
/// call gets its list at no cost.
pub struct CallPattern<'c>(Value<'c>);

impl<'c> CallPattern<'c> {
    /// Copies a call that has no bundles.
    pub fn of(call: Instruction<'c>) -> Self {
        unsafe {
            let copy = LLVMInstructionClone(call.0.raw());
            let nothing = LLVMGetPoison(LLVMInt1TypeInContext(call.0.ty().context()));
            for position in 0..LLVMGetNumOperands(copy) as u32 {
                LLVMSetOperand(copy, position, nothing);
            }
            LLVMInstructionSetDebugLoc(copy, std::ptr::null_mut());
            Self(Value::new(copy))
        }
    }
}

impl Drop for CallPattern<'_> {
    fn drop(&mut self) {
        unsafe { LLVMDeleteInstruction(self.0.raw()) }
    }
}

impl<'c> Builder<'c> {
    /// A `call` like `pattern`, which must have as many arguments.
    pub fn call_like(
        &self,
        pattern: &CallPattern<'c>,
        address: Value<'c>,
        arguments: &[Value<'c>],
    ) -> Instruction<'c> {
        unsafe {
            let call = LLVMInstructionClone(pattern.0.raw());
            assert_eq!(LLVMGetNumArgOperands(call) as usize, arguments.len());
            // The callee is the last operand.
            for (position, operand) in (0..).zip(arguments.iter().chain([&address])) {
                LLVMSetOperand(call, position, operand.raw());
            }
            LLVMInsertIntoBuilder(self.raw(), call);
            instruction(call)
        }
    }

    /// `call`.
    pub fn call(
        &self,
        callee: Callee<'c>,
        arguments: &[Value<'c>],
        bundles: &[Bundle],
    ) -> Instruction<'c> {
        instruction(unsafe {
            LLVMBuildCallWithOperandBundles(
                self.raw(),
                callee.signature.raw(),
                callee.address.raw(),
                raw_array(arguments),
                arguments.len() as u32,
                raw_array(bundles),
                bundles.len() as u32,
                UNNAMED,
            )
        })
    }

    /// `invoke`.
    pub fn invoke(
        &self,
        callee: Callee<'c>,
        arguments: &[Value<'c>],
        bundles: &[Bundle],
        normal: BasicBlock<'c>,
        unwind: BasicBlock<'c>,
    ) -> Instruction<'c> {
        instruction(unsafe {
            LLVMBuildInvokeWithOperandBundles(
                self.raw(),
                callee.signature.raw(),
                callee.address.raw(),
                raw_array(arguments),
                arguments.len() as u32,
                normal.as_mut_ptr(),
                unwind.as_mut_ptr(),
                raw_array(bundles),
                bundles.len() as u32,
                UNNAMED,
            )
        })
    }
}

//! How large constants are once they are written out.
//!
//! LLVM shares equal constants but prints each use in full, so a few lines that use a constant
//! twice, and then use the result twice, stand for more text than any disk holds.

use foldhash::HashMap;
use inkwell::llvm_sys::core::*;
use opforge::{Error, Result, bail, with_stack};

use super::{Shape, Type, UNNAMED, Value};

/// The most members that a constant may spell out, at all levels together.
pub const MAX_MEMBERS: u64 = 1 << 26;

/// Plain numbers are cheap, and the input may list many: this many count as one member.
const NUMBERS_IN_A_MEMBER: u64 = 64;

/// LLVM walks constants by recursion, on a stack that does not grow.
const MAX_DEPTH: u32 = 1 << 18;

/// The most bits that an integer may need with its sign. LLVM prints one in quadratic time.
pub const MAX_SIGNIFICANT_BITS: u32 = 1 << 16;

impl Value<'_> {
    /// Refuses an integer constant that needs more than [`MAX_SIGNIFICANT_BITS`].
    pub fn check_digits(self) -> Result<()> {
        let is_wide =
            matches!(self.ty().shape(), Shape::Integer(width) if width > MAX_SIGNIFICANT_BITS);
        if !is_wide || unsafe { LLVMIsAConstantInt(self.raw()) }.is_null() {
            return Ok(());
        }
        // Only a builder can extend a constant. It folds these two, and so needs no position.
        let restored = unsafe {
            let context = self.ty().context();
            let builder = LLVMCreateBuilderInContext(context);
            let low = LLVMConstTrunc(
                self.raw(),
                LLVMIntTypeInContext(context, MAX_SIGNIFICANT_BITS),
            );
            let restored = LLVMBuildSExt(builder, low, self.ty().raw(), UNNAMED);
            LLVMDisposeBuilder(builder);
            restored
        };
        if restored != self.raw() {
            bail!(
                "has an integer of over {MAX_SIGNIFICANT_BITS} significant bits, which is too long to spell out"
            );
        }
        Ok(())
    }
}

impl Type<'_> {
    /// The number of members of an aggregate type, if a constant can list them all.
    pub fn listed_member_count(self) -> Result<u32> {
        match self.member_count() {
            Some(count @ ..=MAX_MEMBERS) => Ok(count as u32),
            Some(_) => Err(self.too_large()),
            None => bail!("needs a list of members for '{self}', which is no aggregate"),
        }
    }

    /// The error for a constant of this type that has more than [`MAX_MEMBERS`].
    pub fn too_large(self) -> Error {
        Error::new(format!(
            "needs a constant of type '{self}', which is too large to spell out"
        ))
    }
}

/// For each constant that has been checked, its members and how deeply they nest.
#[derive(Default)]
pub struct ConstantSizes<'c>(HashMap<Value<'c>, (u64, u32)>);

impl<'c> ConstantSizes<'c> {
    /// Refuses a constant that is too large to write out.
    pub fn check(&mut self, constant: Value<'c>) -> Result<()> {
        match self.measure(constant)? {
            (members, _) if members > MAX_MEMBERS => {
                bail!(
                    "makes a constant of over {MAX_MEMBERS} members, which is too large to spell out"
                )
            }
            (_, depth) if depth > MAX_DEPTH => {
                bail!("makes a constant that is nested more than {MAX_DEPTH} deep")
            }
            _ => Ok(()),
        }
    }

    fn measure(&mut self, constant: Value<'c>) -> Result<(u64, u32)> {
        let mut parts = constant.parts().peekable();
        if parts.peek().is_none() {
            constant.check_digits()?;
            let numbers = constant
                .is_packed_sequence()
                .then(|| constant.ty().member_count());
            return Ok((1 + numbers.flatten().unwrap_or(0) / NUMBERS_IN_A_MEMBER, 0));
        }
        if let Some(&known) = self.0.get(&constant) {
            return Ok(known);
        }
        let mut members = 0u64;
        let mut depth = 0;
        for part in parts {
            let (more, below) = with_stack(|| self.measure(part))?;
            members = members.saturating_add(more);
            depth = depth.max(below + 1);
        }
        self.0.insert(constant, (members, depth));
        Ok((members, depth))
    }
}

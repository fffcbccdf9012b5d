//! Building instructions from untyped values.

use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};
use inkwell::{AtomicOrdering, AtomicRMWBinOp, FloatPredicate, IntPredicate};
use opforge::Result;

use super::template::{Template, Templates};
use super::{
    Alignment, BasicBlock, Context, Global, Instruction, Opcode, Type, UNNAMED, Value, raw_array,
};

/// Appends instructions to a block. It dereferences to inkwell's builder, whose position it shares.
///
/// A method that returns a [`Value`] may fold constants, or give back an operand unchanged.
pub struct Builder<'c> {
    context: &'c Context,
    inner: inkwell::builder::Builder<'c>,
    templates: Templates<'c>,
}

pub(super) fn instruction<'c>(raw: LLVMValueRef) -> Instruction<'c> {
    Instruction(Value::new(raw))
}

impl<'c> Builder<'c> {
    /// Makes a builder with no position.
    pub fn new(context: &'c Context) -> Self {
        Self {
            context,
            inner: context.create_builder(),
            templates: Templates::default(),
        }
    }

    #[inline]
    pub(super) fn raw(&self) -> LLVMBuilderRef {
        self.inner.as_mut_ptr()
    }

    /// The last instruction of the block that is being built.
    pub fn last_instruction(&self) -> Option<Instruction<'c>> {
        let block = self.get_insert_block()?;
        Value::nullable(unsafe { LLVMGetLastInstruction(block.as_mut_ptr()) }).map(Instruction)
    }

    /// Adds an empty block after all others of a function.
    pub fn append_block(&self, function: Global<'c>) -> BasicBlock<'c> {
        let block = unsafe {
            LLVMAppendBasicBlockInContext(self.context.raw(), function.address().raw(), UNNAMED)
        };
        unsafe { BasicBlock::new(block) }.expect("LLVM returned a block")
    }

    /// The function that is being built.
    pub fn function(&self) -> Option<Global<'c>> {
        Some(Global(self.get_insert_block()?.get_parent()?.into()))
    }

    fn instantiate(
        &self,
        template: Template<'c>,
        operands: &[Value<'c>],
    ) -> Result<Instruction<'c>> {
        let copy = self
            .templates
            .instantiate(self.context, template, operands)?;
        unsafe { LLVMInsertIntoBuilder(self.raw(), copy.0.raw()) };
        Ok(copy)
    }

    /// Any arithmetic or bitwise instruction on two values of one type.
    #[inline]
    pub fn binary(&self, opcode: Opcode, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        Value::new(unsafe {
            LLVMBuildBinOp(self.raw(), opcode.into(), left.raw(), right.raw(), UNNAMED)
        })
    }

    /// Any conversion.
    #[inline]
    pub fn cast(&self, opcode: Opcode, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
        Value::new(unsafe {
            LLVMBuildCast(self.raw(), opcode.into(), value.raw(), ty.raw(), UNNAMED)
        })
    }

    /// `fneg`.
    pub fn negate_float(&self, value: Value<'c>) -> Value<'c> {
        Value::new(unsafe { LLVMBuildFNeg(self.raw(), value.raw(), UNNAMED) })
    }

    /// `icmp`.
    pub fn compare_integers(
        &self,
        predicate: IntPredicate,
        left: Value<'c>,
        right: Value<'c>,
    ) -> Value<'c> {
        Value::new(unsafe {
            LLVMBuildICmp(
                self.raw(),
                predicate.into(),
                left.raw(),
                right.raw(),
                UNNAMED,
            )
        })
    }

    /// `fcmp`.
    pub fn compare_floats(
        &self,
        predicate: FloatPredicate,
        left: Value<'c>,
        right: Value<'c>,
    ) -> Value<'c> {
        Value::new(unsafe {
            LLVMBuildFCmp(
                self.raw(),
                predicate.into(),
                left.raw(),
                right.raw(),
                UNNAMED,
            )
        })
    }

    /// `select`.
    pub fn select(
        &self,
        condition: Value<'c>,
        if_true: Value<'c>,
        if_false: Value<'c>,
    ) -> Value<'c> {
        Value::new(unsafe {
            LLVMBuildSelect(
                self.raw(),
                condition.raw(),
                if_true.raw(),
                if_false.raw(),
                UNNAMED,
            )
        })
    }

    /// `freeze`.
    pub fn freeze(&self, value: Value<'c>) -> Value<'c> {
        Value::new(unsafe { LLVMBuildFreeze(self.raw(), value.raw(), UNNAMED) })
    }

    /// A `phi` with no incoming values yet.
    pub fn phi(&self, ty: Type<'c>) -> Instruction<'c> {
        instruction(unsafe { LLVMBuildPhi(self.raw(), ty.raw(), UNNAMED) })
    }

    /// `extractvalue`, along a path that exists.
    pub fn extract_value(&self, aggregate: Value<'c>, path: &[u32]) -> Result<Value<'c>> {
        if let Some(folded) = path
            .iter()
            .try_fold(aggregate, |value, &index| value.member(index))
        {
            return Ok(folded);
        }
        Ok(match *path {
            [index] => Value::new(unsafe {
                LLVMBuildExtractValue(self.raw(), aggregate.raw(), index, UNNAMED)
            }),
            [_, _, ..] if self.templates.are_spent() => {
                let step = |outer, &index| self.extract_value(outer, &[index]);
                path.iter().try_fold(aggregate, step)?
            }
            _ => {
                self.instantiate(Template::Extract(aggregate.ty(), path.into()), &[aggregate])?
                    .0
            }
        })
    }

    /// `insertvalue`, along a path that exists. Constants fold only if the path has one step.
    pub fn insert_value(
        &self,
        aggregate: Value<'c>,
        member: Value<'c>,
        path: &[u32],
    ) -> Result<Value<'c>> {
        Ok(match *path {
            [] => member,
            [index] => Value::new(unsafe {
                LLVMBuildInsertValue(self.raw(), aggregate.raw(), member.raw(), index, UNNAMED)
            }),
            [first, ref rest @ ..] if self.templates.are_spent() => {
                let inner = self.extract_value(aggregate, &[first])?;
                self.insert_value(aggregate, self.insert_value(inner, member, rest)?, &[first])?
            }
            _ => {
                self.instantiate(
                    Template::Insert(aggregate.ty(), member.ty(), path.into()),
                    &[aggregate, member],
                )?
                .0
            }
        })
    }

    /// `extractelement`.
    pub fn extract_element(&self, vector: Value<'c>, lane: Value<'c>) -> Value<'c> {
        Value::new(unsafe {
            LLVMBuildExtractElement(self.raw(), vector.raw(), lane.raw(), UNNAMED)
        })
    }

    /// `insertelement`.
    pub fn insert_element(
        &self,
        vector: Value<'c>,
        element: Value<'c>,
        lane: Value<'c>,
    ) -> Value<'c> {
        Value::new(unsafe {
            LLVMBuildInsertElement(self.raw(), vector.raw(), element.raw(), lane.raw(), UNNAMED)
        })
    }

    /// `shufflevector`, whose mask is a constant vector of `i32`.
    pub fn shuffle(&self, first: Value<'c>, second: Value<'c>, mask: Value<'c>) -> Value<'c> {
        Value::new(unsafe {
            LLVMBuildShuffleVector(self.raw(), first.raw(), second.raw(), mask.raw(), UNNAMED)
        })
    }

    /// `getelementptr`, with the C API's bits for `inbounds`, `nusw` and `nuw`.
    #[inline]
    pub fn element_address(
        &self,
        element: Type<'c>,
        base: Value<'c>,
        indices: &[Value<'c>],
        flags: u32,
    ) -> Value<'c> {
        let array = raw_array(indices);
        let count = indices.len() as u32;
        Value::new(unsafe {
            LLVMBuildGEPWithNoWrapFlags(
                self.raw(),
                element.raw(),
                base.raw(),
                array,
                count,
                UNNAMED,
                flags,
            )
        })
    }

    /// `alloca` of a sized type, whose result has the type `pointer`.
    pub fn alloca(
        &self,
        element: Type<'c>,
        count: Value<'c>,
        pointer: Type<'c>,
        alignment: Option<Alignment>,
        inalloca: bool,
    ) -> Result<Instruction<'c>> {
        let plain = instruction(unsafe {
            LLVMBuildArrayAlloca(self.raw(), element.raw(), count.raw(), UNNAMED)
        });
        if plain.0.ty() == pointer && !inalloca && alignment != Some(Alignment::MAX) {
            return Self::aligned(plain, alignment);
        }
        let alignment = alignment.map_or_else(
            || unsafe { LLVMGetAlignment(plain.0.raw()) }.into(),
            Alignment::bytes,
        );
        unsafe { LLVMInstructionEraseFromParent(plain.0.raw()) };
        self.instantiate(
            Template::Alloca {
                element,
                pointer,
                alignment,
                inalloca,
            },
            &[count],
        )
    }

    /// `load` of a sized type.
    #[inline]
    pub fn load(
        &self,
        ty: Type<'c>,
        address: Value<'c>,
        alignment: Option<Alignment>,
    ) -> Result<Instruction<'c>> {
        if alignment == Some(Alignment::MAX) {
            return self.instantiate(Template::MostAlignedLoad(ty), &[address]);
        }
        Self::aligned(
            instruction(unsafe { LLVMBuildLoad2(self.raw(), ty.raw(), address.raw(), UNNAMED) }),
            alignment,
        )
    }

    /// `store` of a sized type.
    #[inline]
    pub fn store(
        &self,
        value: Value<'c>,
        address: Value<'c>,
        alignment: Option<Alignment>,
    ) -> Result<Instruction<'c>> {
        if alignment == Some(Alignment::MAX) {
            return self.instantiate(Template::MostAlignedStore, &[value, address]);
        }
        Self::aligned(
            instruction(unsafe { LLVMBuildStore(self.raw(), value.raw(), address.raw()) }),
            alignment,
        )
    }

    #[inline]
    fn aligned(access: Instruction<'c>, alignment: Option<Alignment>) -> Result<Instruction<'c>> {
        alignment
            .map_or(Ok(()), |alignment| alignment.apply_to(access.0))
            .map(|()| access)
    }

    /// `atomicrmw`.
    pub fn atomic_update(
        &self,
        operation: AtomicRMWBinOp,
        address: Value<'c>,
        value: Value<'c>,
        ordering: AtomicOrdering,
    ) -> Instruction<'c> {
        instruction(unsafe {
            LLVMBuildAtomicRMW(
                self.raw(),
                operation.into(),
                address.raw(),
                value.raw(),
                ordering.into(),
                0,
            )
        })
    }

    /// `cmpxchg`, with its orderings for success and for failure.
    pub fn compare_exchange(
        &self,
        address: Value<'c>,
        expected: Value<'c>,
        new: Value<'c>,
        orderings: [AtomicOrdering; 2],
    ) -> Instruction<'c> {
        let [success, failure] = orderings.map(Into::into);
        instruction(unsafe {
            LLVMBuildAtomicCmpXchg(
                self.raw(),
                address.raw(),
                expected.raw(),
                new.raw(),
                success,
                failure,
                0,
            )
        })
    }

    /// `fence`.
    pub fn fence(&self, ordering: AtomicOrdering) -> Instruction<'c> {
        instruction(unsafe { LLVMBuildFence(self.raw(), ordering.into(), 0, UNNAMED) })
    }

    /// `va_arg`.
    pub fn next_argument(&self, list: Value<'c>, ty: Type<'c>) -> Value<'c> {
        Value::new(unsafe { LLVMBuildVAArg(self.raw(), list.raw(), ty.raw(), UNNAMED) })
    }

    /// A `landingpad` with no clauses yet.
    pub fn landing_pad(&self, ty: Type<'c>) -> Instruction<'c> {
        instruction(unsafe {
            LLVMBuildLandingPad(self.raw(), ty.raw(), std::ptr::null_mut(), 0, UNNAMED)
        })
    }

    /// `resume`.
    pub fn resume(&self, exception: Value<'c>) -> Instruction<'c> {
        instruction(unsafe { LLVMBuildResume(self.raw(), exception.raw()) })
    }

    /// `ret`.
    pub fn ret(&self, value: Option<Value<'c>>) -> Instruction<'c> {
        instruction(match value {
            Some(value) => unsafe { LLVMBuildRet(self.raw(), value.raw()) },
            None => unsafe { LLVMBuildRetVoid(self.raw()) },
        })
    }

    /// `unreachable`.
    pub fn unreachable(&self) -> Instruction<'c> {
        instruction(unsafe { LLVMBuildUnreachable(self.raw()) })
    }

    /// `br` to one block.
    pub fn jump(&self, destination: BasicBlock<'c>) -> Instruction<'c> {
        instruction(unsafe { LLVMBuildBr(self.raw(), destination.as_mut_ptr()) })
    }

    /// `br` to one of two blocks.
    pub fn branch(
        &self,
        condition: Value<'c>,
        if_true: BasicBlock<'c>,
        if_false: BasicBlock<'c>,
    ) -> Instruction<'c> {
        instruction(unsafe {
            LLVMBuildCondBr(
                self.raw(),
                condition.raw(),
                if_true.as_mut_ptr(),
                if_false.as_mut_ptr(),
            )
        })
    }

    /// A `switch` with room for `case_count` cases, but none yet.
    pub fn switch(
        &self,
        key: Value<'c>,
        default: BasicBlock<'c>,
        case_count: usize,
    ) -> Instruction<'c> {
        instruction(unsafe {
            LLVMBuildSwitch(
                self.raw(),
                key.raw(),
                default.as_mut_ptr(),
                case_count as u32,
            )
        })
    }

    /// `indirectbr`.
    pub fn indirect_branch(
        &self,
        address: Value<'c>,
        destinations: &[BasicBlock<'c>],
    ) -> Instruction<'c> {
        let branch =
            unsafe { LLVMBuildIndirectBr(self.raw(), address.raw(), destinations.len() as u32) };
        for destination in destinations {
            unsafe { LLVMAddDestination(branch, destination.as_mut_ptr()) };
        }
        instruction(branch)
    }
}

impl<'c> std::ops::Deref for Builder<'c> {
    type Target = inkwell::builder::Builder<'c>;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

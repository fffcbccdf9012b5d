//! From instructions, and the constant expressions that resemble them, to ops.

use opforge::dialects::llvm::*;
use opforge::{
    Attribute, AttributeValue, Block, DenseI32Array, DenseI64Array, Enumeration, Op, Result, Type,
    TypeKind, Value,
};
use smallvec::SmallVec;

use super::body::Values;
use super::{Importer, counterpart, inexpressible};
use crate::correspondence::opcodes::{create_binary, create_cast};
use crate::llvm::{self, Opcode, Shape};

/// The indices that a `getelementptr` can hold without an operand. MLIR gives them 29 bits.
const INLINE_INDICES: std::ops::Range<i32> = -(1 << 28)..1 << 28;

impl<'c> Importer<'c> {
    pub(super) fn import_instruction(&mut self, instruction: llvm::Value<'c>) -> Result<()> {
        self.location = self.location_of(instruction);
        let op = match instruction.opcode() {
            Opcode::Phi => None,
            Opcode::Call => Some(self.call(instruction)?),
            Opcode::Invoke => Some(self.invoke(instruction)?),
            Opcode::Br | Opcode::Switch | Opcode::IndirectBr => Some(self.branch(instruction)?),
            Opcode::Load
            | Opcode::Store
            | Opcode::AtomicRMW
            | Opcode::AtomicCmpXchg
            | Opcode::Fence => Some(self.access(instruction)?),
            _ => Some(self.build_operation(instruction)?),
        };
        if let Some(result) = op.and_then(|op| op.results(&self.ir).next()) {
            self.define(instruction, result);
        }
        if let Some(op) = op {
            self.note_debug_records(instruction, op);
        }
        self.import_fast_math(instruction, op)?;
        self.import_attachments(instruction, op);
        Ok(())
    }

    fn operands<const COUNT: usize>(&mut self, user: llvm::Value<'c>) -> Result<[Value; COUNT]> {
        let values = self.values(user.operands().take(COUNT))?;
        Ok(std::array::from_fn(|index| values[index]))
    }

    /// Builds the op for a constant expression, or for an instruction that has no other builder.
    pub(super) fn build_operation(&mut self, user: llvm::Value<'c>) -> Result<Op> {
        let context = self.context;
        let ty = self.ty(user.ty());
        let position =
            || DenseI64Array::new(context, user.indices().iter().map(|&index| index.into()));
        Ok(match user.opcode() {
            Opcode::GetElementPtr => self.element_address(user, ty)?,
            Opcode::Alloca => self.alloca(user, ty)?,
            Opcode::ICmp => {
                let [left, right] = self.operands(user)?;
                if user.has_same_sign() {
                    self.drop_hint("samesign");
                }
                *IcmpOp::create(
                    &mut self.builder(),
                    counterpart(user.integer_predicate())?,
                    left,
                    right,
                )
            }
            Opcode::FCmp => {
                let [left, right] = self.operands(user)?;
                *FcmpOp::create(
                    &mut self.builder(),
                    counterpart(user.float_predicate())?,
                    left,
                    right,
                )
            }
            Opcode::FNeg => {
                let [operand] = self.operands(user)?;
                *FnegOp::create(&mut self.builder(), operand)
            }
            Opcode::Freeze => {
                let [operand] = self.operands(user)?;
                *FreezeOp::create(&mut self.builder(), operand)
            }
            Opcode::Select => {
                let [condition, if_true, if_false] = self.operands(user)?;
                *SelectOp::create(&mut self.builder(), condition, if_true, if_false)
            }
            Opcode::ExtractValue => {
                let [container] = self.operands(user)?;
                *ExtractvalueOp::create(&mut self.builder(), container, position())?
            }
            Opcode::InsertValue => {
                let [container, member] = self.operands(user)?;
                *InsertvalueOp::create(&mut self.builder(), container, member, position())
            }
            Opcode::ExtractElement => {
                let [vector, lane] = self.operands(user)?;
                *ExtractelementOp::create(&mut self.builder(), vector, lane)
            }
            Opcode::InsertElement => {
                let [vector, element, lane] = self.operands(user)?;
                *InsertelementOp::create(&mut self.builder(), vector, element, lane)
            }
            Opcode::ShuffleVector => {
                let [first, second] = self.operands(user)?;
                // LLVM folds every constant shuffle but the one that fills a scalable vector.
                let mask = match user.ty().lanes().filter(|_| user.is_constant()) {
                    Some((lanes, _)) => DenseI32Array::new(context, (0..lanes).map(|_| 0)),
                    None => DenseI32Array::new(context, user.mask()),
                };
                *ShufflevectorOp::create(&mut self.builder(), first, second, mask)?
            }
            Opcode::VAArg => {
                let [list] = self.operands(user)?;
                *VaArgOp::create(&mut self.builder(), list, ty)
            }
            Opcode::LandingPad => {
                let clauses = self.values(user.operands())?;
                *LandingpadOp::create(&mut self.builder(), &clauses, ty)
                    .set_cleanup(&mut self.ir, user.is_cleanup())
            }
            Opcode::Resume => {
                let [exception] = self.operands(user)?;
                *ResumeOp::create(&mut self.builder(), exception)
            }
            Opcode::Return => {
                let value = self.values(user.operands())?.pop();
                *ReturnOp::create(&mut self.builder()).set_arg(&mut self.ir, value)
            }
            Opcode::Unreachable => *UnreachableOp::create(&mut self.builder()),
            opcode @ (Opcode::CallBr
            | Opcode::CatchSwitch
            | Opcode::CatchPad
            | Opcode::CatchRet
            | Opcode::CleanupPad
            | Opcode::CleanupRet) => return Err(unknown(opcode)),
            _ => self.arithmetic(user, ty)?,
        })
    }

    /// Builds a binary op or a cast.
    fn arithmetic(&mut self, user: llvm::Value<'c>, ty: Type) -> Result<Op> {
        let opcode = user.opcode();
        let op = match self.values(user.operands())?[..] {
            [operand] => create_cast(&mut self.builder(), opcode, operand, ty),
            [left, right] => create_binary(&mut self.builder(), opcode, left, right),
            _ => None,
        };
        let op = op.ok_or_else(|| unknown(opcode))?;
        let flag = match opcode {
            Opcode::UDiv | Opcode::SDiv | Opcode::LShr | Opcode::AShr if user.is_exact() => {
                "isExact"
            }
            Opcode::Or if user.is_disjoint() => "isDisjoint",
            Opcode::ZExt | Opcode::UIToFP if user.is_non_negative() => "nonNeg",
            _ if op.is::<WithOverflow>(&self.ir) => {
                let flag = |is_set, flag| {
                    if is_set {
                        flag
                    } else {
                        IntegerOverflowFlags::NONE
                    }
                };
                let flags = flag(user.has_no_signed_wrap(), IntegerOverflowFlags::NSW)
                    | flag(user.has_no_unsigned_wrap(), IntegerOverflowFlags::NUW);
                self.set(op, "overflowFlags", flags);
                return Ok(op);
            }
            _ => return Ok(op),
        };
        self.set(op, flag, Attribute::UNIT);
        Ok(op)
    }

    fn import_fast_math(&mut self, instruction: llvm::Value<'c>, op: Option<Op>) -> Result<()> {
        let bits @ 1.. = instruction.fast_math() else {
            return Ok(());
        };
        let flags: FastmathFlags = counterpart(bits)?;
        match op {
            Some(op) if self.set(op, "fastmathFlags", flags) => {}
            Some(op) if op.is::<Cast>(&self.ir) => self.set_discardable(op, "fastmathFlags", flags),
            _ => self.drop_hint("fast-math flags of a phi or a call"),
        }
        Ok(())
    }

    fn alloca(&mut self, alloca: llvm::Value<'c>, ty: Type) -> Result<Op> {
        let [is_inalloca, is_swift_error] = if self.may_mark_allocas {
            self.scratch.alloca_marks(alloca)
        } else {
            [false; 2]
        };
        if is_swift_error {
            return Err(inexpressible("'swifterror'"));
        }
        let [count] = self.operands(alloca)?;
        let element = self.ty(alloca.allocated_type());
        Ok(*AllocaOp::create(&mut self.builder(), count, ty)
            .set_elem_type(&mut self.ir, Some(element))
            .set_alignment(&mut self.ir, alloca.access_alignment())
            .set_inalloca(&mut self.ir, is_inalloca))
    }

    fn element_address(&mut self, user: llvm::Value<'c>, ty: Type) -> Result<Op> {
        let [base] = self.operands(user)?;
        let element = self.ty(user.indexed_type());
        if user.is_constant() && user.has_index_range() {
            self.drop_hint("inrange");
        }
        let mut dynamic = Values::new();
        let mut indices = SmallVec::<[i32; 4]>::new();
        let mut has_lane_fields = false;
        // The first index steps over whole elements, as in an array.
        let mut container = user.indexed_type().array(0);
        for mut index in user.operands().skip(1) {
            // A vector of indices into a struct has the same in every lane.
            if matches!(container.shape(), Shape::Struct(_))
                && let Some(field) = index.member(0)
            {
                index = field;
                has_lane_fields = true;
            }
            // An inline index is exported as an `i32`, so one of another type stays an operand.
            let inline = index.as_u64().map(|index| index as i32).filter(|inline| {
                index.ty().shape() == Shape::Integer(32) && INLINE_INDICES.contains(inline)
            });
            if inline.is_none() {
                dynamic.push(self.value(index)?);
            }
            indices.push(inline.unwrap_or(i32::MIN));
            container = container
                .member(inline.unwrap_or(0) as u32)
                .unwrap_or(container);
        }
        let is_vector = |value: &Value| {
            matches!(
                value.ty(&self.ir).kind(self.context),
                TypeKind::Vector { .. }
            )
        };
        if has_lane_fields && !is_vector(&base) && !dynamic.iter().any(is_vector) {
            return Err(inexpressible(
                "a 'getelementptr' whose only vector picks a field",
            ));
        }
        let indices = *self
            .repeated
            .indices
            .entry(indices)
            .or_insert_with_key(|indices| {
                DenseI32Array::new(self.context, indices.iter().copied())
            });
        // The spec gives the flags LLVM's own bits.
        let flags = GEPNoWrapFlags::from_bits(user.no_wrap_flags())
            .ok_or_else(|| inexpressible("these flags"))?;
        Ok(
            *GetelementptrOp::create(&mut self.builder(), base, &dynamic, indices, ty)
                .set_elem_type(&mut self.ir, Some(element))
                .set_no_wrap_flags(&mut self.ir, flags),
        )
    }

    /// Builds an access to memory, or a fence.
    fn access(&mut self, access: llvm::Value<'c>) -> Result<Op> {
        let ordering = || counterpart(access.ordering());
        let op = match access.opcode() {
            Opcode::Load => {
                let [address] = self.operands(access)?;
                let ty = self.ty(access.ty());
                *LoadOp::create(&mut self.builder(), address, ty)
                    .set_ordering(&mut self.ir, ordering()?)
            }
            Opcode::Store => {
                let [value, address] = self.operands(access)?;
                *StoreOp::create(&mut self.builder(), value, address)
                    .set_ordering(&mut self.ir, ordering()?)
            }
            Opcode::AtomicRMW => {
                let [address, value] = self.operands(access)?;
                *AtomicrmwOp::create(
                    &mut self.builder(),
                    counterpart(access.atomic_operation())?,
                    address,
                    value,
                    ordering()?,
                )
            }
            Opcode::AtomicCmpXchg => {
                let [address, expected, new] = self.operands(access)?;
                let success = counterpart(access.success_ordering())?;
                let failure = counterpart(access.failure_ordering())?;
                *CmpxchgOp::create(
                    &mut self.builder(),
                    address,
                    expected,
                    new,
                    success,
                    failure,
                )?
                .set_weak(&mut self.ir, access.is_weak())
            }
            _ => *FenceOp::create(&mut self.builder(), ordering()?),
        };
        if access.is_atomic()
            && let Some(scope) = self.scratch.sync_scope(access)
        {
            self.set(op, "syncscope", self.context.name(scope));
        }
        if op.is::<MemoryAccess>(&self.ir) {
            let alignment = *self
                .repeated
                .alignments
                .entry(access.access_alignment())
                .or_insert_with_key(|bytes| bytes.to_attribute(self.context));
            self.set(op, "alignment", alignment);
            if access.is_volatile() {
                self.set(op, "volatile_", Attribute::UNIT);
            }
        }
        Ok(op)
    }

    fn branch(&mut self, branch: llvm::Value<'c>) -> Result<Op> {
        let edges = branch
            .successors()
            .map(|successor| self.edge(branch, successor));
        let edges = edges.collect::<Result<SmallVec<[_; 2]>>>()?;
        let blocks = SmallVec::<[Block; 2]>::from_iter(edges.iter().map(|&(block, _)| block));
        let passed =
            SmallVec::<[&[Value]; 2]>::from_iter(edges.iter().map(|(_, values)| &values[..]));
        if branch.opcode() == Opcode::Br && blocks.len() == 1 {
            return Ok(*BrOp::create(&mut self.builder(), passed[0], blocks[0]));
        }
        let [key] = self.operands(branch)?;
        Ok(match branch.opcode() {
            Opcode::Br => *CondBrOp::create(
                &mut self.builder(),
                key,
                passed[0],
                passed[1],
                blocks[0],
                blocks[1],
            ),
            Opcode::IndirectBr => *IndirectbrOp::create(&mut self.builder(), key, &passed, &blocks),
            _ => {
                branch
                    .case_values()
                    .try_for_each(llvm::Value::check_digits)?;
                let cases = self
                    .packed_numbers(branch.case_values())
                    .filter(|bytes| !bytes.is_empty())
                    .map(|bytes| {
                        self.dense(
                            Type::vector(
                                self.context,
                                blocks.len() as i64 - 1,
                                false,
                                key.ty(&self.ir),
                            ),
                            bytes,
                        )
                    });
                *SwitchOp::create(
                    &mut self.builder(),
                    key,
                    passed[0],
                    &passed[1..],
                    blocks[0],
                    &blocks[1..],
                )
                .set_case_values(&mut self.ir, cases)
            }
        })
    }
}

fn unknown(opcode: Opcode) -> opforge::Error {
    inexpressible(format!("'{opcode:?}'").to_lowercase())
}

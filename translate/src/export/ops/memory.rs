//! Addresses, and access to memory.

use opforge::dialects::llvm::{
    AllocaOp, AtomicOrdering, AtomicrmwOp, CmpxchgOp, FenceOp, GepIndex, GetelementptrOp, LoadOp,
    MemoryAccess, PlainAccess, StoreOp, VaArgOp,
};
use opforge::{Enumeration, Op, Result, bail};

use crate::correspondence::enums::ToLlvm;
use crate::correspondence::names;
use crate::export::{Translator, Values, in_attribute};
use crate::llvm::{Alignment, Instruction, Shape, Type, Value};

impl<'a> Translator<'a> {
    pub(super) fn alloca(&mut self, op: AllocaOp) -> Result<Value<'a>> {
        let ir = self.ir;
        let element = self.sized_type(op.element_type(ir))?;
        let pointer = self.type_of(op.res(ir))?;
        Self::check_variable_type(element)?;
        let count = self.value(op.array_size(ir))?;
        let alignment = Alignment::new(op.alignment(ir)).map_err(in_attribute(*op, "alignment"))?;
        Ok(self
            .builder
            .alloca(element, count, pointer, alignment, op.inalloca(ir))?
            .value())
    }

    pub(super) fn getelementptr(&mut self, op: GetelementptrOp) -> Result<Value<'a>> {
        let ir = self.ir;
        let base = self.value(op.base(ir))?;
        let element = self.sized_type(op.element_type(ir))?;
        let mut indices = Values::new();
        let mut lanes = base.ty().lanes();
        let mut indexed = element;
        for index in op.indices(ir) {
            let mut index = match index {
                GepIndex::Constant(index) => Value::i32(self.context, index),
                GepIndex::Dynamic(index) => {
                    let index = self.value(index)?;
                    if let Some(own) = index.ty().lanes()
                        && *lanes.get_or_insert(own) != own
                    {
                        bail!("has vector operands with different numbers of lanes");
                    }
                    index
                }
            };
            // The first index steps over whole elements, and each later one goes into a member.
            if !indices.is_empty() {
                (index, indexed) = self.step_into(indexed, index)?;
            }
            indices.push(index);
        }
        let computed = lanes.map_or(Ok(base.ty()), |(lanes, scalable)| {
            base.ty().scalar().vector(lanes.into(), scalable)
        })?;
        let declared = self.type_of(op.res(ir))?;
        if computed != declared {
            bail!("computes a '{computed}' from its operands, not a '{declared}'");
        }
        // The spec gives the flags LLVM's own bits.
        Ok(self.builder.element_address(
            element,
            base,
            &indices,
            op.no_wrap_flags(ir).bits() as u32,
        ))
    }

    /// An index into `container` as LLVM wants it, and the type of the member there.
    fn step_into(&self, container: Type<'a>, index: Value<'a>) -> Result<(Value<'a>, Type<'a>)> {
        match container.shape() {
            Shape::Array(element, _) | Shape::Vector { element, .. } => Ok((index, element)),
            Shape::Struct(count) => {
                let field = index.as_u64().and_then(|field| u32::try_from(field).ok());
                match field.and_then(|field| Some((field, container.member(field)?))) {
                    Some((field, ty)) => Ok((Value::i32(self.context, field as i32), ty)),
                    None => {
                        bail!("needs a constant below {count} to pick a field of '{container}'")
                    }
                }
            }
            _ => bail!("has an index into '{container}', which has no members"),
        }
    }

    pub(super) fn load(&mut self, op: LoadOp) -> Result<Value<'a>> {
        let ir = self.ir;
        let address = self.value(op.addr(ir))?;
        let ty = self.sized_type(op.res(ir).ty(ir))?;
        let load = self.builder.load(ty, address, self.alignment(*op)?)?;
        if op.invariant(ir) {
            self.attach_tuple(load, names::attachment::INVARIANT_LOAD, &[]);
        }
        self.attach_dereferenceable(*op, load);
        Ok(self.finish_plain_access(*op, load))
    }

    pub(super) fn store(&mut self, op: StoreOp) -> Result<Value<'a>> {
        let ir = self.ir;
        self.sized_type(op.value(ir).ty(ir))?;
        let value = self.value(op.value(ir))?;
        let address = self.value(op.addr(ir))?;
        let store = self.builder.store(value, address, self.alignment(*op)?)?;
        Ok(self.finish_plain_access(*op, store))
    }

    pub(super) fn atomicrmw(&mut self, op: AtomicrmwOp) -> Result<Value<'a>> {
        let ir = self.ir;
        let address = self.value(op.ptr(ir))?;
        let value = self.value(op.val(ir))?;
        if let Some((_, true)) = value.ty().lanes() {
            bail!("cannot update a scalable vector");
        }
        let update = self.builder.atomic_update(
            op.bin_op(ir).to_llvm(),
            address,
            value,
            op.ordering(ir).to_llvm(),
        );
        if let Some(alignment) = self.alignment(*op)? {
            update.set_alignment(alignment)?;
        }
        Ok(self.finish_access(*op, update))
    }

    pub(super) fn cmpxchg(&mut self, op: CmpxchgOp) -> Result<Value<'a>> {
        let ir = self.ir;
        let address = self.value(op.ptr(ir))?;
        let expected = self.value(op.cmp(ir))?;
        let new = self.value(op.val(ir))?;
        let orderings = [op.success_ordering(ir), op.failure_ordering(ir)].map(ToLlvm::to_llvm);
        let exchange = self
            .builder
            .compare_exchange(address, expected, new, orderings);
        exchange.add_weak(op.weak(ir));
        if let Some(alignment) = self.alignment(*op)? {
            exchange.set_alignment(alignment)?;
        }
        Ok(self.finish_access(*op, exchange))
    }

    pub(super) fn fence(&mut self, op: FenceOp) -> Result<Value<'a>> {
        let fence = self.builder.fence(op.ordering(self.ir).to_llvm());
        op.syncscope(self.ir)
            .inspect(|scope| fence.set_sync_scope(scope.bytes(self.ir)));
        Ok(fence.value())
    }

    pub(super) fn va_arg(&mut self, op: VaArgOp) -> Result<Value<'a>> {
        let list = self.value(op.arg(self.ir))?;
        let ty = self.sized_type(op.res(self.ir).ty(self.ir))?;
        Ok(self.builder.next_argument(list, ty))
    }

    fn finish_plain_access(&mut self, op: Op, instruction: Instruction<'a>) -> Value<'a> {
        let ir = self.ir;
        let access = op
            .cast::<PlainAccess>(ir)
            .expect("the op is a load or a store");
        if access.ordering(ir) != AtomicOrdering::NotAtomic {
            instruction.set_ordering(access.ordering(ir).to_llvm());
        }
        if access.nontemporal(ir) {
            self.mark_nontemporal(instruction);
        }
        if access.invariant_group(ir) {
            self.attach_tuple(instruction, names::attachment::INVARIANT_GROUP, &[]);
        }
        self.finish_access(op, instruction)
    }

    fn finish_access(&mut self, op: Op, instruction: Instruction<'a>) -> Value<'a> {
        let ir = self.ir;
        let access = op.cast::<MemoryAccess>(ir).expect("the op accesses memory");
        instruction.add_volatile(access.volatile(ir));
        access
            .syncscope(ir)
            .inspect(|scope| instruction.set_sync_scope(scope.bytes(ir)));
        self.attach_aliasing(op, instruction);
        instruction.value()
    }
}

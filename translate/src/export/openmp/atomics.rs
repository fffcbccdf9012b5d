//! Atomic accesses: LLVM's own for scalars of a machine's sizes, and a lock for anything else.

use inkwell::{AtomicOrdering, AtomicRMWBinOp};
use opforge::dialects::llvm::AnyOp;
use opforge::dialects::omp::{
    AtomicCaptureOp, AtomicReadOp, AtomicUpdateOp, AtomicWriteOp, MemoryOrder,
};
use opforge::{Module, Result, bail};

use crate::export::Translator;
use crate::llvm::{Alignment, Instruction, Opcode, Shape, Type, Value};

fn ordering(order: Option<MemoryOrder>) -> AtomicOrdering {
    match order {
        Some(MemoryOrder::SeqCst) => AtomicOrdering::SequentiallyConsistent,
        Some(MemoryOrder::AcqRel) => AtomicOrdering::AcquireRelease,
        Some(MemoryOrder::Acquire) => AtomicOrdering::Acquire,
        Some(MemoryOrder::Release) => AtomicOrdering::Release,
        Some(MemoryOrder::Relaxed) | None => AtomicOrdering::Monotonic,
    }
}

/// The width of a type that LLVM's atomic instructions take.
fn atomic_width(ty: Type) -> Option<u32> {
    match ty.shape() {
        Shape::Integer(width @ (8 | 16 | 32 | 64)) | Shape::Float(width @ (16 | 32 | 64)) => {
            Some(width)
        }
        Shape::Pointer(0) => Some(64),
        _ => None,
    }
}

/// Gives an access its natural alignment, without which LLVM would call a library.
fn aligned<'a>(access: Instruction<'a>, width: u32) -> Result<Instruction<'a>> {
    if let Some(alignment) = Alignment::new(i64::from(width / 8))? {
        access.set_alignment(alignment)?;
    }
    Ok(access)
}

/// The `atomicrmw` that does all that an update's region does, and its operand.
fn as_one_instruction(ir: &Module, op: AtomicUpdateOp) -> Option<(AtomicRMWBinOp, opforge::Value)> {
    let (&[old], &[only, end]) = (
        op.body(ir).arguments(ir),
        &Vec::from_iter(op.body(ir).ops(ir))[..],
    ) else {
        return None;
    };
    let (operation, commutes) = match only.cast(ir)? {
        AnyOp::Add(_) => (AtomicRMWBinOp::Add, true),
        AnyOp::Sub(_) => (AtomicRMWBinOp::Sub, false),
        AnyOp::And(_) => (AtomicRMWBinOp::And, true),
        AnyOp::Or(_) => (AtomicRMWBinOp::Or, true),
        AnyOp::Xor(_) => (AtomicRMWBinOp::Xor, true),
        _ => return None,
    };
    let operand = match *only.operands(ir) {
        [left, right] if left == old => right,
        [left, right] if right == old && commutes => left,
        _ => return None,
    };
    (operand != old && only.results(ir).eq(end.operands(ir).iter().copied()))
        .then_some((operation, operand))
}

impl<'a> Translator<'a> {
    /// Builds an access while it holds the runtime's one lock for atomics.
    fn exclusively<T>(&mut self, access: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let void = Type::void(self.context);
        self.call_runtime("atomic_start", void, &[])?;
        let outcome = access(self)?;
        self.call_runtime("atomic_end", void, &[]).map(|_| outcome)
    }

    fn load_atomically(
        &mut self,
        ty: Type<'a>,
        address: Value<'a>,
        order: Option<MemoryOrder>,
    ) -> Result<Value<'a>> {
        let Some(width) = atomic_width(ty) else {
            return self.exclusively(|this| this.read(ty, address));
        };
        let load = aligned(self.builder.load(ty, address, None)?, width)?;
        load.set_ordering(ordering(order));
        Ok(load.value())
    }

    pub(super) fn atomic_read(&mut self, op: AtomicReadOp) -> Result<()> {
        let ir = self.ir;
        let source = self.address(op.x(ir))?;
        let target = self.address(op.v(ir))?;
        let ty = self.sized_type(op.element_type(ir))?;
        let value = self.load_atomically(ty, source, op.memory_order(ir))?;
        self.write(value, target)
    }

    fn written(&mut self, op: AtomicWriteOp) -> Result<(Value<'a>, Value<'a>)> {
        let ir = self.ir;
        self.sized_type(op.expr(ir).ty(ir))?;
        Ok((self.value(op.expr(ir))?, self.address(op.x(ir))?))
    }

    pub(super) fn atomic_write(&mut self, op: AtomicWriteOp) -> Result<()> {
        let (value, address) = self.written(op)?;
        let Some(width) = atomic_width(value.ty()) else {
            return self.exclusively(|this| this.write(value, address));
        };
        aligned(self.builder.store(value, address, None)?, width)?
            .set_ordering(ordering(op.memory_order(self.ir)));
        Ok(())
    }

    /// Builds an update, and gives the old value and the new.
    pub(super) fn atomic_update(
        &mut self,
        op: AtomicUpdateOp,
        order: Option<MemoryOrder>,
    ) -> Result<[Value<'a>; 2]> {
        let ir = self.ir;
        let body = op.body(self.ir);
        let address = self.address(op.x(ir))?;
        let ty = self.sized_type(body.arguments(ir)[0].ty(ir))?;
        let compute = |this: &mut Self, old| this.inline_for_value(body, &[old]);
        let Some(((operation, operand), width)) = as_one_instruction(ir, op).zip(atomic_width(ty))
        else {
            return self.replace_atomically(ty, address, order, compute);
        };
        let operand = self.value(operand)?;
        let old = aligned(
            self.builder
                .atomic_update(operation, address, operand, ordering(order)),
            width,
        )?
        .value();
        Ok([old, compute(self, old)?])
    }

    /// Stores what `compute` makes of the old value, again and again until no rival came between.
    fn replace_atomically(
        &mut self,
        ty: Type<'a>,
        address: Value<'a>,
        order: Option<MemoryOrder>,
        compute: impl FnOnce(&mut Self, Value<'a>) -> Result<Value<'a>>,
    ) -> Result<[Value<'a>; 2]> {
        let Some(width) = atomic_width(ty) else {
            return self.exclusively(|this| {
                let old = this.read(ty, address)?;
                let new = compute(this, old)?;
                this.write(new, address).map(|()| [old, new])
            });
        };
        let again = self.new_block()?;
        let after = self.new_block()?;
        self.builder.jump(again);
        self.builder.position_at_end(again);
        let old = self.load_atomically(ty, address, None)?;
        let new = compute(self, old)?;
        // `cmpxchg` takes no floats.
        let bits = match ty.shape() {
            Shape::Float(_) => Type::integer(self.context, width)?,
            _ => ty,
        };
        let [expected, desired] =
            [old, new].map(|value| self.builder.cast(Opcode::BitCast, value, bits));
        let exchange = self.builder.compare_exchange(
            address,
            expected,
            desired,
            [ordering(order), AtomicOrdering::Monotonic],
        );
        let succeeded = self
            .builder
            .extract_value(aligned(exchange, width)?.value(), &[1])?;
        self.builder.branch(succeeded, after, again);
        self.builder.position_at_end(after);
        Ok([old, new])
    }

    pub(super) fn atomic_capture(&mut self, op: AtomicCaptureOp) -> Result<()> {
        let ir = self.ir;
        let parts = op.body(ir).ops(ir);
        let order = op.memory_order(ir);
        let read = parts
            .clone()
            .zip(0..)
            .find_map(|(part, position)| Some((part.cast::<AtomicReadOp>(ir)?, position)));
        let update = parts
            .clone()
            .find_map(|part| part.cast::<AtomicUpdateOp>(ir));
        let write = parts
            .clone()
            .find_map(|part| part.cast::<AtomicWriteOp>(ir));
        let (read, captured) = match (read, update, write) {
            (Some((read, position)), Some(update), _) => {
                (read, self.atomic_update(update, order)?[position])
            }
            (Some((read, _)), _, Some(write)) => {
                let (value, address) = self.written(write)?;
                (
                    read,
                    self.replace_atomically(value.ty(), address, order, |_, _| Ok(value))?[0],
                )
            }
            _ => bail!("must hold a read and an update, or a read and then a write"),
        };
        let target = self.address(read.v(ir))?;
        self.write(captured, target)
    }
}

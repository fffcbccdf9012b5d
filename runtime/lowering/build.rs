//! Short ways to build common LLVM ops, each giving the op's value.

use smallvec::SmallVec;

use super::types::pointer;
use crate::dialects::llvm::*;
use crate::{
    Attribute, AttributeKind, Builder, DenseElements, DenseI32Array, DenseI64Array, Result, Scalar,
    Symbol, Type, Value,
};

/// An integer constant, in every lane if `ty` is a vector.
pub fn constant(builder: &mut Builder, ty: Type, number: i64) -> Value {
    let lane = ty.element(builder);
    let value = if lane == ty {
        Attribute::integer(builder, ty, number)
    } else {
        let mut bytes = Vec::new();
        Scalar::Integer(number.into()).write(builder, lane, &mut bytes);
        builder.intern(AttributeKind::DenseElements(DenseElements::new(
            builder, ty, bytes,
        )))
    };
    ConstantOp::create(builder, value, ty).res(builder)
}

pub fn extract(builder: &mut Builder, container: Value, position: &[i64]) -> Result<Value> {
    let position = DenseI64Array::new(builder, position.iter().copied());
    Ok(ExtractvalueOp::create(builder, container, position)?.res(builder))
}

/// An aggregate of type `ty` with each value at its position.
pub fn aggregate<Position: AsRef<[i64]>>(
    builder: &mut Builder,
    ty: Type,
    members: impl IntoIterator<Item = (Position, Value)>,
) -> Value {
    let blank = PoisonOp::create(builder, ty).res(builder);
    members
        .into_iter()
        .fold(blank, |container, (position, member)| {
            let position = DenseI64Array::new(builder, position.as_ref().iter().copied());
            InsertvalueOp::create(builder, container, member, position).res(builder)
        })
}

/// An aggregate of type `ty` with these members in order.
pub fn packed(builder: &mut Builder, ty: Type, members: &[Value]) -> Value {
    aggregate(
        builder,
        ty,
        (0..).map(|index| [index]).zip(members.iter().copied()),
    )
}

/// The address `count` elements after `base`.
pub fn advance(builder: &mut Builder, base: Value, element: Type, count: Value) -> GetelementptrOp {
    let indices = DenseI32Array::new(builder, [GepIndex::DYNAMIC]);
    let ty = base.ty(builder);
    GetelementptrOp::create(builder, base, &[count], indices, ty)
        .set_elem_type(builder, Some(element))
}

/// The bytes that `count` elements take, which only the data layout will tell.
pub fn size_of(builder: &mut Builder, element: Type, count: Value) -> Value {
    let address = pointer(builder, 0);
    let integer = count.ty(builder);
    let null = ZeroOp::create(builder, address).res(builder);
    let end = advance(builder, null, element, count).res(builder);
    PtrtointOp::create(builder, end, integer).res(builder)
}

/// Stack memory for `count` elements.
pub fn stack(builder: &mut Builder, element: Type, count: Value, address_space: u32) -> AllocaOp {
    let address = pointer(builder, address_space);
    AllocaOp::create(builder, count, address).set_elem_type(builder, Some(element))
}

/// The address of a copy of `value` on the stack.
pub fn spill(builder: &mut Builder, value: Value) -> Value {
    let one = constant(builder, Type::I32, 1);
    let ty = value.ty(builder);
    let address = stack(builder, ty, one, 0).res(builder);
    StoreOp::create(builder, value, address);
    address
}

pub fn copy_bytes(builder: &mut Builder, target: Value, source: Value, count: Value) {
    IntrMemcpyOp::create(builder, target, false, source, count);
}

pub fn in_address_space(builder: &mut Builder, address: Value, space: u32) -> Value {
    let wanted = pointer(builder, space);
    if address.ty(builder) == wanted {
        address
    } else {
        AddrspacecastOp::create(builder, address, wanted).res(builder)
    }
}

pub fn call(
    builder: &mut Builder,
    callee: Symbol,
    arguments: &[Value],
    result: Option<Type>,
) -> CallOp {
    CallOp::create(builder, arguments, &[], result).set_callee(builder, Some(callee))
}

/// Converts between integer types of any widths.
pub fn resize(builder: &mut Builder, value: Value, to: Type, is_signed: bool) -> Value {
    let width = |ty: Type| ty.element(builder).width(builder);
    match width(value.ty(builder)).cmp(&width(to)) {
        std::cmp::Ordering::Equal => value,
        std::cmp::Ordering::Greater => TruncOp::create(builder, value, to).res(builder),
        std::cmp::Ordering::Less if is_signed => SextOp::create(builder, value, to).res(builder),
        std::cmp::Ordering::Less => ZextOp::create(builder, value, to).res(builder),
    }
}

/// How a division that is not exact rounds, where LLVM has no instruction for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    UnsignedUp,
    SignedUp,
    SignedDown,
}

/// Divides towards zero, and then steps once if that went the wrong way.
pub fn rounded_quotient(
    builder: &mut Builder,
    dividend: Value,
    divisor: Value,
    rounding: Rounding,
) -> Value {
    let ty = dividend.ty(builder);
    let quotient = match rounding {
        Rounding::UnsignedUp => UdivOp::create(builder, dividend, divisor).res(builder),
        _ => SdivOp::create(builder, dividend, divisor).res(builder),
    };
    let product = MulOp::create(builder, quotient, divisor).res(builder);
    let mut must_step = IcmpOp::create(builder, ICmpPredicate::Ne, product, dividend).res(builder);
    if rounding != Rounding::UnsignedUp {
        // The exact quotient is negative when the signs differ.
        let signs = XorOp::create(builder, dividend, divisor).res(builder);
        let zero = constant(builder, ty, 0);
        let predicate = if rounding == Rounding::SignedDown {
            ICmpPredicate::Slt
        } else {
            ICmpPredicate::Sge
        };
        let is_on_that_side = IcmpOp::create(builder, predicate, signs, zero).res(builder);
        must_step = AndOp::create(builder, must_step, is_on_that_side).res(builder);
    }
    let step = resize(builder, must_step, ty, rounding == Rounding::SignedDown);
    AddOp::create(builder, quotient, step).res(builder)
}

pub type Values = SmallVec<[Value; 4]>;

//! `arith` to `llvm`.

use smallvec::smallvec;

use super::build::{self, Values};
use super::{Lowering, ToLlvm};
use crate::dialects::arith::{self, AnyOp};
use crate::dialects::llvm;
use crate::rewrite::Patterns;
use crate::{
    Attribute, AttributeKind, Builder, DenseElements, Enumeration, MAX_INTEGER_WIDTH, Op, Result,
    Scalar, Type, TypeKind, Value, bail,
};

/// How many vectors of one dimension an op on a larger vector may be split into.
const MAX_UNROLLED: i64 = 1 << 20;

pub(super) fn patterns() -> Patterns<ToLlvm> {
    Patterns::new().with(constant).with(lane_by_lane)
}

/// The number `scalar` as a constant of the LLVM type `ty` holds it. A float that LLVM lacks
/// becomes its bits.
fn converted_scalar(scalar: Scalar, is_float: bool) -> Scalar {
    match scalar {
        Scalar::Float(value) if !is_float => Scalar::Integer((value.bits() as u64).into()),
        same => same,
    }
}

/// A number or elements, with their scalar type converted.
pub(super) fn converted_value(lowering: &Lowering, value: Attribute) -> Result<Attribute> {
    let (old, scalars): (_, Vec<_>) = match value.kind(lowering) {
        AttributeKind::Integer(ty, number) => {
            return Ok(Attribute::integer(
                lowering,
                lowering.converted_type(*ty)?,
                number.clone(),
            ));
        }
        AttributeKind::Float(ty, number) => match lowering.converted_type(*ty)? {
            same if same == *ty => return Ok(value),
            bits => return Ok(Attribute::integer(lowering, bits, number.bits() as u64)),
        },
        AttributeKind::DenseElements(elements) => match elements.scalar_type(lowering) {
            scalar
                if lowering.converted_type(scalar)? == scalar
                    || scalar != elements.ty().element(lowering) =>
            {
                return Ok(value);
            }
            _ => (elements.ty(), elements.stored_scalars(lowering).collect()),
        },
        _ => return Ok(value),
    };
    let (new, mut bytes) = (lowering.converted_type(old.element(lowering))?, Vec::new());
    for scalar in scalars {
        converted_scalar(scalar, new.float_kind(lowering).is_some())
            .write(lowering, new, &mut bytes);
    }
    Ok(
        lowering.intern(AttributeKind::DenseElements(DenseElements::new(
            lowering,
            old.with_element(lowering, new),
            bytes,
        ))),
    )
}

fn constant(lowering: &mut Lowering, op: arith::ConstantOp) -> Result<()> {
    // A descriptor has no place for the elements.
    if matches!(
        op.result(lowering).ty(lowering).kind(lowering),
        TypeKind::MemRef { .. }
    ) {
        return Ok(());
    }
    let value = converted_value(lowering, op.value(lowering))?;
    let ty = lowering.converted_result_types(*op)?[0];
    let new = llvm::ConstantOp::create(lowering, value, ty);
    lowering.replace_with_op(*op, *new)
}

/// Whether LLVM can do the op's work. It has no arithmetic on the small floats, and a memref's
/// elements cannot be converted in place.
fn is_within_llvm(lowering: &Lowering, kind: AnyOp, op: Op) -> bool {
    let mut types = op
        .operands(lowering)
        .iter()
        .copied()
        .chain(op.results(lowering))
        .map(|value| value.ty(lowering));
    match kind {
        AnyOp::Select(_) | AnyOp::Bitcast(_) => true,
        AnyOp::Constant(_) | AnyOp::ScalingExtf(_) | AnyOp::ScalingTruncf(_) => false,
        _ => !types.any(|ty| {
            matches!(ty.kind(lowering), TypeKind::MemRef { .. })
                || ty
                    .element(lowering)
                    .float_kind(lowering)
                    .is_some_and(|kind| kind.width() <= 8)
        }),
    }
}

fn lane_by_lane(lowering: &mut Lowering, kind: AnyOp) -> Result<()> {
    let op = *kind;
    if !is_within_llvm(lowering, kind, op) {
        return Ok(());
    }
    let operands = lowering.all_converted(|ir| op.operands(ir))?;
    let types = lowering.converted_result_types(op)?;
    // A vector of several dimensions has become nested arrays, unless one condition picks all of it.
    let first_type = op.operands(lowering)[0].ty(lowering);
    let outer_shape = match first_type.kind(lowering) {
        TypeKind::Vector { shape, .. } => &shape[..shape.len().saturating_sub(1)],
        _ => &[],
    };
    if outer_shape
        .iter()
        .fold(1, |count: i64, &size| count.saturating_mul(size))
        > MAX_UNROLLED
    {
        bail!(
            "on {} would become more than {MAX_UNROLLED} ops",
            first_type.display(lowering)
        );
    }
    let depth = outer_shape.len();
    let first_new = lowering.value_capacity();
    let results = unrolled(lowering, kind, &operands, &types, depth)?;
    if let Some(new) = results[0]
        .defining_op(lowering)
        .filter(|_| results[0].index() >= first_new)
    {
        lowering.copy_discardable_attributes(op, new)?;
    }
    lowering.replace(op, &results)
}

/// Lowers the op once for each vector in `depth` levels of arrays.
fn unrolled(
    builder: &mut Builder,
    op: AnyOp,
    operands: &[Value],
    types: &[Type],
    depth: usize,
) -> Result<Values> {
    let arrays = types
        .iter()
        .filter_map(|ty| ty.cast::<llvm::FixedArrayType>(builder));
    let Some(length) = arrays
        .clone()
        .next()
        .filter(|_| depth > 0)
        .map(|array| array.length(builder))
    else {
        return instructions(builder, op, operands, types[0]);
    };
    let inner_types: Vec<_> = arrays.map(|array| array.element(builder)).collect();
    let mut rows = Vec::new();
    for index in 0..length as i64 {
        let inner: Values = operands
            .iter()
            .map(|&operand| build::extract(builder, operand, &[index]))
            .collect::<Result<_>>()?;
        rows.push(crate::with_stack(|| {
            unrolled(builder, op, &inner, &inner_types, depth - 1)
        })?);
    }
    let column = |(result, &ty): (usize, &Type)| {
        build::packed(
            builder,
            ty,
            &rows.iter().map(|row| row[result]).collect::<Vec<_>>(),
        )
    };
    Ok(types.iter().enumerate().map(column).collect())
}

/// Builds what one op does to scalars or to vectors of one dimension. `ty` is its first result's.
fn instructions(builder: &mut Builder, op: AnyOp, operands: &[Value], ty: Type) -> Result<Values> {
    use arith::AnyOp;
    use llvm::*;

    let lhs = operands[0];
    let rhs = operands[operands.len() - 1];
    let overflow = op
        .cast::<arith::WithOverflow>(builder)
        .map(|op| same_flags(op.overflow_flags(builder)))
        .unwrap_or_default();
    let fastmath = op
        .cast::<arith::WithFastMath>(builder)
        .map(|op| same_flags(op.fastmath(builder)))
        .unwrap_or_default();
    let is_exact = op
        .cast::<arith::ExactBinary>(builder)
        .is_some_and(|op| op.is_exact(builder));
    macro_rules! new {
        ($handle:ident($($argument:expr),*) $(.$setter:ident($value:expr))?) => {
            $handle::create(builder, $($argument),*)$(.$setter(builder, $value))?.res(builder)
        };
    }
    let result = match op {
        AnyOp::Addi(_) => new!(AddOp(lhs, rhs).set_overflow_flags(overflow)),
        AnyOp::Subi(_) => new!(SubOp(lhs, rhs).set_overflow_flags(overflow)),
        AnyOp::Muli(_) => new!(MulOp(lhs, rhs).set_overflow_flags(overflow)),
        AnyOp::Shli(_) => new!(ShlOp(lhs, rhs).set_overflow_flags(overflow)),
        AnyOp::Divsi(_) => new!(SdivOp(lhs, rhs).set_is_exact(is_exact)),
        AnyOp::Divui(_) => new!(UdivOp(lhs, rhs).set_is_exact(is_exact)),
        AnyOp::Shrsi(_) => new!(AshrOp(lhs, rhs).set_is_exact(is_exact)),
        AnyOp::Shrui(_) => new!(LshrOp(lhs, rhs).set_is_exact(is_exact)),
        AnyOp::Remsi(_) => new!(SremOp(lhs, rhs)),
        AnyOp::Remui(_) => new!(UremOp(lhs, rhs)),
        AnyOp::Andi(_) => new!(AndOp(lhs, rhs)),
        AnyOp::Ori(_) => new!(OrOp(lhs, rhs)),
        AnyOp::Xori(_) => new!(XorOp(lhs, rhs)),
        AnyOp::Maxsi(_) => new!(IntrSmaxOp(lhs, rhs)),
        AnyOp::Maxui(_) => new!(IntrUmaxOp(lhs, rhs)),
        AnyOp::Minsi(_) => new!(IntrSminOp(lhs, rhs)),
        AnyOp::Minui(_) => new!(IntrUminOp(lhs, rhs)),
        AnyOp::Ceildivsi(_) => {
            build::rounded_quotient(builder, lhs, rhs, build::Rounding::SignedUp)
        }
        AnyOp::Ceildivui(_) => {
            build::rounded_quotient(builder, lhs, rhs, build::Rounding::UnsignedUp)
        }
        AnyOp::Floordivsi(_) => {
            build::rounded_quotient(builder, lhs, rhs, build::Rounding::SignedDown)
        }
        AnyOp::AdduiExtended(_) => {
            let sum = new!(AddOp(lhs, rhs));
            return Ok(smallvec![sum, new!(IcmpOp(ICmpPredicate::Ult, sum, lhs))]);
        }
        AnyOp::MulsiExtended(_) => return extended_product(builder, lhs, rhs, true),
        AnyOp::MuluiExtended(_) => return extended_product(builder, lhs, rhs, false),
        AnyOp::Cmpi(op) => {
            let predicate = same_case(op.predicate(builder));
            new!(IcmpOp(predicate, lhs, rhs))
        }
        AnyOp::Select(_) => {
            let chosen = operands[1];
            new!(SelectOp(lhs, chosen, rhs))
        }

        AnyOp::Addf(_) => new!(FaddOp(lhs, rhs).set_fastmath_flags(fastmath)),
        AnyOp::Subf(_) => new!(FsubOp(lhs, rhs).set_fastmath_flags(fastmath)),
        AnyOp::Mulf(_) => new!(FmulOp(lhs, rhs).set_fastmath_flags(fastmath)),
        AnyOp::Divf(_) => new!(FdivOp(lhs, rhs).set_fastmath_flags(fastmath)),
        AnyOp::Remf(_) => new!(FremOp(lhs, rhs).set_fastmath_flags(fastmath)),
        AnyOp::Negf(_) => new!(FnegOp(lhs).set_fastmath_flags(fastmath)),
        AnyOp::Maximumf(_) => new!(IntrMaximumOp(lhs, rhs).set_fastmath_flags(fastmath)),
        AnyOp::Minimumf(_) => new!(IntrMinimumOp(lhs, rhs).set_fastmath_flags(fastmath)),
        AnyOp::Maxnumf(_) => new!(IntrMaxnumOp(lhs, rhs).set_fastmath_flags(fastmath)),
        AnyOp::Minnumf(_) => new!(IntrMinnumOp(lhs, rhs).set_fastmath_flags(fastmath)),
        AnyOp::Cmpf(op) => {
            let predicate = same_case(op.predicate(builder));
            new!(FcmpOp(predicate, lhs, rhs).set_fastmath_flags(fastmath))
        }

        AnyOp::Extsi(_) | AnyOp::IndexCast(_) => build::resize(builder, lhs, ty, true),
        AnyOp::Extui(_) | AnyOp::IndexCastui(_) => build::resize(builder, lhs, ty, false),
        AnyOp::Trunci(_) => new!(TruncOp(lhs, ty).set_overflow_flags(overflow)),
        AnyOp::Sitofp(_) => new!(SitofpOp(lhs, ty)),
        AnyOp::Uitofp(_) => new!(UitofpOp(lhs, ty)),
        AnyOp::Fptosi(_) => new!(FptosiOp(lhs, ty)),
        AnyOp::Fptoui(_) => new!(FptouiOp(lhs, ty)),
        AnyOp::Extf(_) => new!(FpextOp(lhs, ty)),
        AnyOp::Truncf(op) => match op.roundingmode(builder).map(rounding_mode) {
            Some(mode) => new!(IntrExperimentalConstrainedFptruncOp(
                lhs,
                FPExceptionBehavior::Ignore,
                mode,
                ty
            )),
            None => new!(FptruncOp(lhs, ty)),
        },
        AnyOp::Bitcast(_) if lhs.ty(builder) == ty => lhs,
        AnyOp::Bitcast(_) => new!(BitcastOp(lhs, ty)),
        AnyOp::Constant(_) | AnyOp::ScalingExtf(_) | AnyOp::ScalingTruncf(_) => {
            unreachable!("these are not done lane by lane")
        }
    };
    Ok(smallvec![result])
}

fn extended_product(
    builder: &mut Builder,
    lhs: Value,
    rhs: Value,
    is_signed: bool,
) -> Result<Values> {
    let ty = lhs.ty(builder);
    let width = ty.element(builder).width(builder).unwrap_or(0);
    if 2 * width > MAX_INTEGER_WIDTH {
        bail!("needs an integer of {} bits, which is too wide", 2 * width);
    }
    let wide = ty.with_element(builder, Type::integer(builder, 2 * width));
    let [lhs, rhs] = [lhs, rhs].map(|factor| build::resize(builder, factor, wide, is_signed));
    let product = llvm::MulOp::create(builder, lhs, rhs).res(builder);
    let shift = build::constant(builder, wide, width.into());
    let high = llvm::LshrOp::create(builder, product, shift).res(builder);
    Ok([product, high]
        .into_iter()
        .map(|half| build::resize(builder, half, ty, false))
        .collect())
}

/// The case with the same number. The predicates of `arith`, `index` and `llvm` are numbered alike.
pub(super) fn same_case<To: Enumeration>(case: impl Enumeration) -> To {
    To::from_bits(case.bits()).expect("the two enums have the same numbers")
}

/// The flags with the same spellings.
fn same_flags<From: Enumeration, To: Enumeration>(flags: From) -> To {
    let bits = From::INFO
        .spellings(flags.bits())
        .map(|spelling| To::INFO.case(spelling.as_bytes()))
        .sum::<Option<u64>>();
    bits.and_then(To::from_bits)
        .expect("the two sets have the same flags")
}

fn rounding_mode(mode: arith::RoundingMode) -> llvm::RoundingMode {
    match mode {
        arith::RoundingMode::ToNearestEven => llvm::RoundingMode::Tonearest,
        arith::RoundingMode::Downward => llvm::RoundingMode::Downward,
        arith::RoundingMode::Upward => llvm::RoundingMode::Upward,
        arith::RoundingMode::TowardZero => llvm::RoundingMode::Towardzero,
        arith::RoundingMode::ToNearestAway => llvm::RoundingMode::Tonearestaway,
    }
}

//! Which types LLVM has, and how large they are.

use foldhash::HashSet;

use super::VoidType;
use super::{
    FixedArrayType, Hooks, PointerType, PpcFp128Type, SignatureType, StructType,
    TargetExtensionType, hooks,
};
use crate::{Context, FloatKind, Result, Signedness, Type, TypeKind, bail};

/// Whether a type, and every type in it, has a counterpart in LLVM IR.
pub fn is_compatible(context: &Context, ty: Type) -> bool {
    let (mut pending, mut seen) = (
        smallvec::SmallVec::<[Type; 8]>::from_slice(&[ty]),
        HashSet::default(),
    );
    while let Some(ty) = pending.pop() {
        match ty.kind(context) {
            TypeKind::Integer(_, Signedness::Signless) => {}
            TypeKind::Float(_) if is_float(context, ty) => {}
            TypeKind::Vector { shape, element, .. }
                if shape.len() == 1 && is_lane(context, *element) =>
            {
                pending.push(*element)
            }
            TypeKind::Defined(defined) if defined.info().split_name().0 == super::DIALECT.name => {
                if ty.is::<PointerType>(context) || !seen.insert(ty) {
                    continue;
                }
                for &parameter in defined.parameters().iter().flatten() {
                    pending.extend(parameter.cast::<Type>(context));
                    parameter
                        .cast::<crate::ArrayOf<Type>>(context)
                        .inspect(|types| pending.extend(types.iter(context)));
                }
            }
            _ => return false,
        }
    }
    true
}

/// Of this dialect's own types, a vector can hold only two.
fn is_lane(context: &Context, ty: Type) -> bool {
    ty.attribute().defined(context).is_none()
        || ty.is::<PointerType>(context)
        || ty.is::<PpcFp128Type>(context)
}

pub(super) fn is_float(context: &Context, ty: Type) -> bool {
    use FloatKind::{BF16, F16, F32, F64, F80, F128};
    matches!(
        ty.float_kind(context),
        Some(BF16 | F16 | F32 | F64 | F80 | F128)
    ) || ty.is::<PpcFp128Type>(context)
}

/// The address space of a pointer, or of the pointers in a vector.
pub(super) fn address_space(context: &Context, ty: Type) -> Option<u32> {
    Some(
        ty.element(context)
            .cast::<PointerType>(context)?
            .address_space(context),
    )
}

/// Checks the numbers that a data layout gives for one of this dialect's types.
pub(crate) fn verify_layout(context: &Context, ty: Type, numbers: &[i64]) -> Result<()> {
    let alignments = match (ty.cast::<StructType>(context), numbers) {
        _ if ty.is::<FixedArrayType>(context) => return Ok(()),
        (None, [_, required, preferred] | [_, required, preferred, _])
            if ty.is::<PointerType>(context) =>
        {
            (required, preferred)
        }
        (Some(record), _) if !record.fields(context).is_empty() => bail!(
            "the layout of all structs is given for !llvm.struct<()>, not {}",
            ty.display(context)
        ),
        (Some(_), [only]) => (only, only),
        (Some(_), [required, preferred]) => (required, preferred),
        _ => bail!(
            "a data layout has 3 or 4 numbers for a pointer and 1 or 2 for structs, not {} for {}",
            numbers.len(),
            ty.display(context)
        ),
    };
    if alignments.0 > alignments.1 {
        bail!(
            "the preferred alignment of {} is below its required one",
            ty.display(context)
        );
    }
    Ok(())
}

impl TargetExtensionType {
    /// Whether LLVM lets the type be zero, and be the type of a global.
    pub fn has_zero_value(self, context: &Context) -> bool {
        self.name(context).bytes(context).starts_with(b"spirv.")
    }

    /// Whether LLVM lets the type be loaded, stored and put on the stack.
    pub fn lives_in_memory(self, context: &Context) -> bool {
        self.has_zero_value(context) || self.name(context).bytes(context) == b"aarch64.svcount"
    }
}

impl hooks::Compatible for Hooks {
    fn accepts(context: &Context, ty: Type) -> bool {
        is_compatible(context, ty)
    }
}

/// What an aggregate holds is checked where the aggregate is made, so that one which holds a
/// foreign type can still be named by ops that never look inside.
impl hooks::OuterCompatible for Hooks {
    fn accepts(context: &Context, ty: Type) -> bool {
        match ty.kind(context) {
            TypeKind::Vector { shape, element, .. } => {
                shape.len() == 1 && is_lane(context, *element)
            }
            _ => {
                ty.is::<FixedArrayType>(context)
                    || ty.is::<StructType>(context)
                    || ty.is::<SignatureType>(context)
                    || is_compatible(context, ty)
            }
        }
    }
}

impl hooks::Loadable for Hooks {
    fn accepts(context: &Context, ty: Type) -> bool {
        let has_no_size = ty.is::<VoidType>(context)
            || ty.is::<SignatureType>(context)
            || ty
                .cast::<StructType>(context)
                .is_some_and(|record| record.opaque(context))
            || ty
                .cast::<TargetExtensionType>(context)
                .is_some_and(|extension| !extension.lives_in_memory(context));
        !has_no_size && <Self as hooks::OuterCompatible>::accepts(context, ty)
    }
}

impl hooks::AtomicValue for Hooks {
    fn accepts(context: &Context, ty: Type) -> bool {
        let has_atomic_size = ty
            .width(context)
            .is_some_and(|width| width >= 8 && width.is_power_of_two());
        ty.is::<PointerType>(context)
            || ty.is::<PpcFp128Type>(context)
            || (has_atomic_size && is_compatible(context, ty))
    }
}

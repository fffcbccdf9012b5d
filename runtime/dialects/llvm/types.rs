//! Which types LLVM has, and how large they are.

use std::sync::{PoisonError, RwLock};

use foldhash::HashMap;

use super::{
    FixedArrayType, Hooks, PointerType, PpcFp128Type, SignatureType, StructType,
    TargetExtensionType, VoidType, hooks,
};
use crate::{ArrayOf, Context, FloatKind, Result, Signedness, Type, TypeKind, bail};

/// Whether a type, and every type in it, has a counterpart in LLVM IR.
pub fn is_compatible(context: &Context, ty: Type) -> bool {
    is_compatible_alone(context, ty)
        .unwrap_or_else(|| context.cache::<Containers>().is_compatible(context, ty))
}

/// `None` for a container, whose members decide.
fn is_compatible_alone(context: &Context, ty: Type) -> Option<bool> {
    Some(match ty.kind(context) {
        TypeKind::Integer(_, Signedness::Signless) => true,
        TypeKind::Float(_) => is_float(context, ty),
        TypeKind::Vector { shape, element, .. } => {
            shape.len() == 1
                && is_lane(context, *element)
                && is_compatible_alone(context, *element) != Some(false)
        }
        TypeKind::Defined(_) if ty.is::<PointerType>(context) => true,
        TypeKind::Defined(defined) if defined.info().split_name().0 == super::DIALECT.name => {
            return None;
        }
        _ => false,
    })
}

/// Which containers are compatible. A large one is asked about by each op and type that uses it.
#[derive(Default)]
struct Containers(RwLock<HashMap<Type, bool>>);

impl Containers {
    fn is_compatible(&self, context: &Context, root: Type) -> bool {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(&answer) = known.get(&root) {
            return answer;
        }
        // Each container that is met, with the one that it was first met in.
        let mut holders = HashMap::from_iter([(root, None)]);
        let mut pending = vec![root];
        let mut spoilt = None;
        let mut is_final = true;
        while spoilt.is_none()
            && let Some(holder) = pending.pop()
        {
            // A struct that is still being read may yet get a body of any kind.
            let defined = holder.attribute().defined(context);
            is_final &=
                defined.is_none_or(|defined| defined.has_body() || !defined.is_identified());
            for member in members(context, holder) {
                match is_compatible_alone(context, member).or_else(|| known.get(&member).copied()) {
                    Some(true) => {}
                    Some(false) => spoilt = Some(holder),
                    None => {
                        holders.entry(member).or_insert_with(|| {
                            pending.push(member);
                            Some(holder)
                        });
                    }
                }
            }
        }
        drop(known);
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let outwards = std::iter::successors(spoilt, |inner| holders[inner]);
        known.extend(outwards.map(|ty| (ty, false)));
        if spoilt.is_none() && is_final {
            known.extend(holders.keys().map(|&ty| (ty, true)));
        }
        spoilt.is_none()
    }
}

/// The types among the parameters of one of this dialect's types.
pub(crate) fn members(context: &Context, ty: Type) -> impl Iterator<Item = Type> {
    let defined = ty.attribute().defined(context);
    let parameters = defined.into_iter().flat_map(|defined| defined.parameters());
    parameters.flatten().flat_map(|parameter| {
        let list = parameter.cast::<ArrayOf<Type>>(context);
        let listed = list.into_iter().flat_map(|list| list.iter(context));
        listed.chain(parameter.cast(context))
    })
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

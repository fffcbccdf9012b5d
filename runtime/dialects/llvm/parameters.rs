//! Attributes such as `llvm.noundef` on the arguments and results of functions.

use super::{ConstantRangeAttr, PointerType, is_compatible};
use crate::text::Signature;
use crate::{Attribute, Context, Result, Type, TypeKind, bail};

/// What an attribute's value is.
#[derive(Clone, Copy)]
enum Holds {
    Unit,
    Type,
    Integer,
    Range,
}

/// What it can describe.
#[derive(Clone, Copy)]
enum Describes {
    Anything,
    Pointer,
    Integer,
}

/// The attributes that have rules, each with whether a result may have it.
const RULES: &[(&str, Holds, Describes, bool)] = &[
    ("llvm.align", Holds::Integer, Describes::Pointer, true),
    (
        "llvm.alignstack",
        Holds::Integer,
        Describes::Anything,
        false,
    ),
    ("llvm.allocalign", Holds::Unit, Describes::Integer, false),
    ("llvm.allocptr", Holds::Unit, Describes::Pointer, false),
    ("llvm.byref", Holds::Type, Describes::Pointer, false),
    ("llvm.byval", Holds::Type, Describes::Pointer, false),
    (
        "llvm.dereferenceable",
        Holds::Integer,
        Describes::Pointer,
        true,
    ),
    (
        "llvm.dereferenceable_or_null",
        Holds::Integer,
        Describes::Pointer,
        true,
    ),
    ("llvm.elementtype", Holds::Type, Describes::Pointer, true),
    ("llvm.inalloca", Holds::Type, Describes::Pointer, false),
    ("llvm.inreg", Holds::Unit, Describes::Anything, true),
    ("llvm.nest", Holds::Unit, Describes::Pointer, false),
    ("llvm.noalias", Holds::Unit, Describes::Pointer, true),
    ("llvm.nocapture", Holds::Unit, Describes::Pointer, false),
    ("llvm.nofree", Holds::Unit, Describes::Pointer, false),
    ("llvm.nonnull", Holds::Unit, Describes::Pointer, true),
    ("llvm.noundef", Holds::Unit, Describes::Anything, true),
    ("llvm.preallocated", Holds::Type, Describes::Pointer, false),
    ("llvm.range", Holds::Range, Describes::Anything, true),
    ("llvm.readnone", Holds::Unit, Describes::Pointer, false),
    ("llvm.readonly", Holds::Unit, Describes::Pointer, false),
    ("llvm.returned", Holds::Unit, Describes::Anything, false),
    ("llvm.signext", Holds::Unit, Describes::Integer, true),
    ("llvm.sret", Holds::Type, Describes::Pointer, false),
    ("llvm.writeonly", Holds::Unit, Describes::Pointer, false),
    ("llvm.zeroext", Holds::Unit, Describes::Integer, true),
];

/// Checks each `llvm.*` attribute of a function's arguments and results.
pub(crate) fn verify(context: &Context, signature: &Signature) -> Result<()> {
    for (list, is_result) in [(&signature.inputs, false), (&signature.results, true)] {
        let Some(dictionaries) = list.attributes else {
            continue;
        };
        for (&ty, dictionary) in list.types.iter().zip(dictionaries.iter(context)) {
            for &(name, value) in dictionary.entries(context) {
                verify_one(context, name.bytes(context), value, ty, is_result)?;
            }
        }
    }
    Ok(())
}

fn verify_one(
    context: &Context,
    name: &[u8],
    value: Attribute,
    ty: Type,
    is_result: bool,
) -> Result<()> {
    let Ok(rule) = RULES.binary_search_by_key(&name, |(name, ..)| name.as_bytes()) else {
        return Ok(());
    };
    let (name, holds, describes, fits_result) = RULES[rule];
    if is_result && !fits_result {
        bail!("'{name}' cannot describe a result");
    }
    let wanted = match holds {
        Holds::Unit if value != Attribute::UNIT => Some("a unit attribute"),
        Holds::Type if value.cast::<Type>(context).is_none() => Some("a type"),
        Holds::Integer if value.as_integer(context).is_none() => Some("an integer"),
        Holds::Range if value.cast::<ConstantRangeAttr>(context).is_none() => {
            Some("a #llvm.constant_range")
        }
        _ => None,
    };
    if let Some(wanted) = wanted {
        bail!(
            "'{name}' must be {wanted}, but is {}",
            value.display(context)
        );
    }
    // A type that is not lowered yet may still become the right one.
    match describes {
        _ if !is_compatible(context, ty) => Ok(()),
        Describes::Pointer if !ty.is::<PointerType>(context) => {
            bail!("'{name}' describes a pointer, not {}", ty.display(context))
        }
        Describes::Integer if !matches!(ty.kind(context), TypeKind::Integer(..)) => {
            bail!("'{name}' describes an integer, not {}", ty.display(context))
        }
        _ => Ok(()),
    }
}

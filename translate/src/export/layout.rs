//! From a `dlti` layout to LLVM's layout string.

use opforge::dialects::dlti::{FunctionPointerAlignmentAttr, LayoutSpecAttr};
use opforge::dialects::llvm::PointerType;
use opforge::{
    Attribute, AttributeKind, Context, DenseI32Array, Error, FloatKind, Name, Result, Scalar,
    Signedness, Type, TypeKind, bail,
};

/// Spells a layout: first its named entries and then those about types, each in their order.
pub(super) fn layout_string(context: &Context, spec: LayoutSpecAttr) -> Result<String> {
    let (mut named, mut typed) = (Vec::new(), Vec::new());
    for entry in spec.entries(context).iter(context) {
        let (key, value) = (entry.key(context), entry.value(context));
        if let Some(name) = key.cast::<Name>(context) {
            named.extend(named_part(context, &name.text(context), value)?);
        } else if let Some(ty) = key.cast::<Type>(context) {
            typed.extend(type_part(context, ty, value)?);
        }
    }
    Ok([named, typed].concat().join("-"))
}

/// The part for a named entry, unless it says what LLVM assumes anyway.
fn named_part(context: &Context, key: &str, value: Attribute) -> Result<Option<String>> {
    let malformed = || {
        Error::new(format!(
            "has the unexpected value {} for \"{key}\"",
            value.display(context)
        ))
    };
    let text = || {
        value
            .cast::<Name>(context)
            .map(|text| text.text(context))
            .ok_or_else(malformed)
    };
    let number = || {
        value
            .as_integer(context)
            .and_then(|number| number.to_u64())
            .ok_or_else(malformed)
    };
    let unless_zero =
        |prefix: &str, number: u64| (number != 0).then(|| format!("{prefix}{number}"));
    Ok(match key {
        "dlti.endianness" => match &*text()? {
            "little" => Some("e".into()),
            "big" => Some("E".into()),
            _ => return Err(malformed()),
        },
        "dlti.mangling_mode" if text()?.len() == 1 => Some(format!("m:{}", text()?)),
        "dlti.mangling_mode" => return Err(malformed()),
        "dlti.program_memory_space" => unless_zero("P", number()?),
        "dlti.global_memory_space" => unless_zero("G", number()?),
        "dlti.alloca_memory_space" => unless_zero("A", number()?),
        "dlti.default_memory_space" if number()? == 0 => None,
        "dlti.stack_alignment" => unless_zero("S", number()?),
        "dlti.function_pointer_alignment" => {
            let rule = value
                .cast::<FunctionPointerAlignmentAttr>(context)
                .ok_or_else(malformed)?;
            unless_zero(
                if rule.function_dependent(context) {
                    "Fn"
                } else {
                    "Fi"
                },
                rule.alignment(context),
            )
        }
        "dlti.legal_int_widths" => {
            let widths = value
                .cast::<DenseI32Array>(context)
                .ok_or_else(malformed)?
                .values(context);
            (!widths.is_empty()).then(|| {
                format!(
                    "n{}",
                    Vec::from_iter(widths.iter().map(i64::to_string)).join(":")
                )
            })
        }
        _ => bail!("has the layout entry \"{key}\", which LLVM's data layout cannot express"),
    })
}

/// The part for a type. LLVM has no `index`, so that needs none.
fn type_part(context: &Context, ty: Type, value: Attribute) -> Result<Option<String>> {
    if ty == Type::INDEX {
        return Ok(None);
    }
    let malformed = || {
        Error::new(format!(
            "has the unexpected layout {} for '{}'",
            value.display(context),
            ty.display(context)
        ))
    };
    let AttributeKind::DenseElements(elements) = value.kind(context) else {
        return Err(malformed());
    };
    let numbers = elements
        .scalars(context)
        .take(5)
        .map(|scalar| match scalar {
            Scalar::Integer(number) => number.to_u64(),
            Scalar::Float(_) => None,
        });
    let numbers = numbers.collect::<Option<Vec<_>>>().ok_or_else(malformed)?;

    if let Some(pointer) = ty.cast::<PointerType>(context) {
        let ([size, abi, preferred, index] | [size @ index, abi, preferred]) = numbers[..] else {
            return Err(malformed());
        };
        return Ok(Some(format!(
            "p{}:{size}:{abi}:{preferred}:{index}",
            pointer.address_space(context)
        )));
    }
    let name = match ty.kind(context) {
        TypeKind::Integer(width, Signedness::Signless) => format!("i{width}"),
        TypeKind::Float(
            kind @ (FloatKind::F16
            | FloatKind::F32
            | FloatKind::F64
            | FloatKind::F80
            | FloatKind::F128),
        ) => {
            format!("f{}", kind.width())
        }
        _ => bail!(
            "has a layout for '{}', which LLVM's data layout cannot express",
            ty.display(context)
        ),
    };
    match numbers[..] {
        [abi, preferred] if abi != preferred => Ok(Some(format!("{name}:{abi}:{preferred}"))),
        [abi] | [abi, _] => Ok(Some(format!("{name}:{abi}"))),
        _ => Err(malformed()),
    }
}

//! From a `dlti` layout to LLVM's layout string.

use opforge::dialects::dlti::{FunctionPointerAlignmentAttr, LayoutSpecAttr};
use opforge::dialects::llvm::PointerType;
use opforge::{
    Attribute, AttributeKind, Context, DenseI32Array, Error, FloatKind, Name, Result, Scalar,
    Signedness, Type, TypeKind, bail,
};

use crate::correspondence::layout::{Form, NAMED_PARTS};

/// Spells a layout: first its named entries and then those about types, each in their order.
pub(super) fn layout_string(context: &Context, spec: LayoutSpecAttr) -> Result<String> {
    let mut named = Vec::new();
    let mut typed = Vec::new();
    for entry in spec.entries(context).iter(context) {
        let key = entry.key(context);
        let value = entry.value(context);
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
    if key == "dlti.default_memory_space" && number(context, value) == Some(0) {
        return Ok(None);
    }
    let mut parts = NAMED_PARTS.iter().filter(|part| part.1 == key).peekable();
    if parts.peek().is_none() {
        bail!("has the layout entry \"{key}\", which LLVM's data layout cannot express");
    }
    match parts.find_map(|&(prefix, _, form)| Some((prefix, form, suffix(context, form, value)?))) {
        Some((prefix, Form::Word(_), _)) => Ok(Some(prefix.to_owned())),
        Some((_, _, suffix)) if suffix.is_empty() || suffix == "0" => Ok(None),
        Some((prefix, _, suffix)) => Ok(Some(format!("{prefix}{suffix}"))),
        None => bail!(
            "has the unexpected value {} for \"{key}\"",
            value.display(context)
        ),
    }
}

/// What follows the prefix of a part, if `value` is of its form.
fn suffix(context: &Context, form: Form, value: Attribute) -> Option<String> {
    let text = || Some(value.cast::<Name>(context)?.text(context));
    match form {
        Form::Word(word) => (text()? == word).then(String::new),
        Form::Letter => text()
            .filter(|text| text.len() == 1)
            .map(|letter| format!(":{letter}")),
        Form::AddressSpace | Form::Bits => Some(number(context, value)?.to_string()),
        Form::FunctionAlignment { function_dependent } => {
            let rule = value.cast::<FunctionPointerAlignmentAttr>(context)?;
            (rule.function_dependent(context) == function_dependent)
                .then(|| rule.alignment(context).to_string())
        }
        Form::Widths => {
            let widths = value.cast::<DenseI32Array>(context)?.values(context);
            Some(Vec::from_iter(widths.iter().map(i64::to_string)).join(":"))
        }
    }
}

fn number(context: &Context, value: Attribute) -> Option<u64> {
    value.as_integer(context)?.to_u64()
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

//! Which attributes can be constants of which types, and the addresses of symbols.

use super::globals::string_type;
use super::types::address_space;
use super::{
    AddressOfOp, AliasOp, ConstantOp, DsoLocalEquivalentOp, FixedArrayType, FuncOp, GlobalOp,
    GlobalValue, Linkage, PoisonAttr, ReturnOp, StructType, TargetExtensionType, UndefAttr,
    ZeroAttr, ZeroOp,
};
use crate::{
    Attribute, AttributeKind, Context, Module, Result, Type, TypeKind, Value, Verifier, Verify,
    bail,
};

impl Verify for ConstantOp {
    #[inline]
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let value = self.value(ir);
        let ty = self.res(ir).ty(ir);
        let fault = match value.kind(ir) {
            AttributeKind::Integer(..) if !matches!(ty.kind(ir), TypeKind::Integer(..)) => {
                "an integer needs an integer type"
            }
            AttributeKind::Integer(..) => return Ok(()),
            _ if ty.is::<TargetExtensionType>(ir) => {
                "a target extension type has no such constants"
            }
            AttributeKind::String(_) if string_type(ir, value) != Some(ty) => {
                "a string needs an array of as many i8"
            }
            AttributeKind::String(_) => return Ok(()),
            AttributeKind::Float(written, _) if !can_hold_float(ir, ty, *written) => {
                "a float needs its own type, or an integer type as wide"
            }
            AttributeKind::Float(..) => return Ok(()),
            AttributeKind::DenseElements(_) | AttributeKind::DenseResource(..) => {
                return verify_elements(ir, value, ty);
            }
            AttributeKind::Array(elements) if ty.is::<StructType>(ir) => {
                return verify_fields(ir, elements, ty);
            }
            AttributeKind::Array(_) if ty.is::<FixedArrayType>(ir) => {
                return verify_nested_array(ir, value, ty);
            }
            AttributeKind::Array(_) => "an array attribute needs an array or struct type",
            _ => "only integers, floats, strings, elements and arrays can be constants",
        };
        bail!(
            "{fault}, but {} is given the type {}",
            value.display(ir),
            ty.display(ir)
        )
    }
}

/// A float whose format LLVM lacks is carried in an integer.
fn can_hold_float(context: &Context, holder: Type, float: Type) -> bool {
    holder == float
        || (holder.integer_layout(context).is_some()
            && holder.width(context) == float.width(context))
}

fn verify_elements(context: &Context, value: Attribute, ty: Type) -> Result<()> {
    let written = value.ty(context).unwrap_or(ty);
    let mut element = ty;
    let mut count = 1u64;
    let mut is_scalable = false;
    loop {
        let (inner, length) = match element.cast::<FixedArrayType>(context) {
            Some(array) => (array.element(context), array.length(context)),
            None => match element.element_count(context) {
                Some(length) => (element.element(context), length),
                None => break,
            },
        };
        is_scalable |= element.is_scalable(context);
        element = inner;
        count = count.saturating_mul(length);
    }
    let is_splat = match value.kind(context) {
        AttributeKind::DenseElements(elements) => elements.is_splat(),
        _ => false,
    };
    let fault = match written.element(context).kind(context) {
        _ if element == ty => "elements need a vector or array type",
        _ if is_scalable && !is_splat => "a scalable vector needs one value for all lanes",
        _ if !is_scalable && written.element_count(context) != Some(count) => {
            "the numbers of elements differ"
        }
        TypeKind::Float(_) if !can_hold_float(context, element, written.element(context)) => {
            "floats need their own type, or an integer type as wide"
        }
        TypeKind::Integer(..) | TypeKind::Index if element.integer_layout(context).is_none() => {
            "integers need an integer type"
        }
        _ => return Ok(()),
    };
    bail!(
        "{fault}: the value is a {}, and the result a {}",
        written.display(context),
        ty.display(context)
    )
}

fn verify_fields(context: &Context, values: &[Attribute], ty: Type) -> Result<()> {
    let Some(fields) = ty
        .cast::<StructType>(context)
        .map(|record| record.fields(context))
    else {
        return Ok(());
    };
    if values.len() != fields.len(context) {
        bail!(
            "has {} value(s) for the {} field(s) of {}",
            values.len(),
            fields.len(context),
            ty.display(context)
        );
    }
    for (index, (value, field)) in values.iter().zip(fields.iter(context)).enumerate() {
        let is_number = matches!(
            value.kind(context),
            AttributeKind::Integer(..) | AttributeKind::Float(..)
        );
        if !is_number || value.ty(context) != Some(field) {
            bail!(
                "field #{index} must be a number of type {}, but is {}",
                field.display(context),
                value.display(context)
            );
        }
    }
    Ok(())
}

/// Array attributes spell arrays of structs, with any part left zero, undefined or poison.
fn verify_nested_array(context: &Context, value: Attribute, ty: Type) -> Result<()> {
    let is_blank = |value: Attribute| {
        value.cast::<ZeroAttr>(context).is_some()
            || value.cast::<UndefAttr>(context).is_some()
            || value.cast::<PoisonAttr>(context).is_some()
    };
    let mut pending = vec![(value, ty)];
    let mut seen = foldhash::HashSet::default();
    while let Some((value, ty)) = pending.pop() {
        if is_blank(value) || !seen.insert((value, ty)) {
            continue;
        }
        let array = ty.cast::<FixedArrayType>(context);
        let record = ty.cast::<StructType>(context);
        match (value.kind(context), array, record) {
            (AttributeKind::Array(elements), Some(array), _)
                if elements.len() as u64 == array.length(context) =>
            {
                pending.extend(
                    elements
                        .iter()
                        .map(|&element| (element, array.element(context))),
                );
            }
            (AttributeKind::Array(elements), _, Some(record))
                if elements.len() == record.fields(context).len(context) => {}
            (_, None, None) => bail!(
                "an array attribute spells an array of structs; for an array of {}, use 'dense'",
                ty.display(context)
            ),
            _ => bail!(
                "{} does not have one element for each of {}",
                value.display(context),
                ty.display(context)
            ),
        }
    }
    Ok(())
}

impl Verify for ZeroOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        match self.res(ir).ty(ir).cast::<TargetExtensionType>(ir) {
            Some(extension) if !extension.has_zero_value(ir) => {
                bail!("{} has no zero value", extension.display(ir))
            }
            _ => Ok(()),
        }
    }
}

/// The value that an alias's initializer returns.
fn aliasee(ir: &Module, alias: AliasOp) -> Option<Value> {
    alias
        .initializer(ir)
        .entry(ir)?
        .last_op(ir)?
        .cast::<ReturnOp>(ir)?
        .arg(ir)
}

impl Verify for AddressOfOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let target: GlobalValue = verifier.referenced(self.global_name(ir));
        let space = target
            .cast::<GlobalOp>(ir)
            .map(|global| global.addr_space(ir) as u32)
            .or_else(|| address_space(ir, aliasee(ir, target.cast(ir)?)?.ty(ir)));
        match (space, address_space(ir, self.res(ir).ty(ir))) {
            (Some(space), Some(own)) if space != own => {
                bail!("gives a pointer into address space {own}, but the global is in {space}")
            }
            _ => Ok(()),
        }
    }
}

impl Verify for DsoLocalEquivalentOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let target: GlobalValue = verifier.referenced(self.function_name(ir));
        if let Some(alias) = target.cast::<AliasOp>(ir) {
            let mut addresses = alias
                .initializer(ir)
                .ops(ir)
                .filter_map(|op| op.cast::<AddressOfOp>(ir));
            if addresses.any(|address| {
                verifier
                    .lookup(address.global_name(ir))
                    .is_some_and(|op| !op.is::<FuncOp>(ir) && !op.is::<AliasOp>(ir))
            }) {
                bail!("must name a function, or an alias of one");
            }
        }
        if target.linkage(ir) == Linkage::ExternWeak {
            bail!("cannot name a function with 'extern_weak' linkage");
        }
        Ok(())
    }
}

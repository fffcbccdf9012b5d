//! The types that the specs of intrinsics derive and test.

use super::{Hooks, PointerType, StructType, TokenType, hooks};
use crate::{Context, Result, Type, bail};

impl hooks::TokenType for Hooks {
    fn call(context: &Context) -> Result<Type> {
        Ok(TokenType::new(context).into())
    }
}

impl hooks::DefaultPointer for Hooks {
    fn call(context: &Context) -> Result<Type> {
        Ok(PointerType::new(context, None, 0).into())
    }
}

impl hooks::IsPairOf for Hooks {
    fn call(context: &Context, record: Type, member: Type) -> Result<bool> {
        let record = record.cast::<StructType>(context);
        Ok(record.is_some_and(|record| record.fields(context).iter(context).eq([member; 2])))
    }
}

impl hooks::ScalableVector for Hooks {
    fn accepts(context: &Context, ty: Type) -> bool {
        ty.is_scalable(context)
    }
}

impl hooks::VectorBits for Hooks {
    fn call(context: &Context, vector: Type) -> Result<u64> {
        let lanes = vector.element_count(context).unwrap_or(0);
        let width = vector.element(context).width(context).unwrap_or(0);
        Ok(lanes.saturating_mul(width.into()))
    }
}

impl hooks::DoubledVector for Hooks {
    fn call(context: &Context, vector: Type) -> Result<Type> {
        let Some(lanes) = vector
            .shape(context)
            .and_then(|shape| shape.first()?.checked_mul(2))
        else {
            bail!("{} cannot be made twice as long", vector.display(context));
        };
        let scalable = vector.is_scalable(context);
        let element = vector.element(context);
        Ok(Type::vector(context, lanes, scalable, element))
    }
}

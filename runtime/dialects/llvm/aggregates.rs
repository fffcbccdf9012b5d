//! The types of members of structs, arrays and vectors.

use super::{FixedArrayType, Hooks, ShufflevectorOp, StructType, hooks};
use crate::{Context, DenseI32Array, DenseI64Array, Result, Type, Verifier, Verify, bail};

impl hooks::MemberType for Hooks {
    fn call(context: &Context, container: Type, position: DenseI64Array) -> Result<Type> {
        position
            .values(context)
            .iter()
            .try_fold(container, |outer, &index| {
                let member = if let Some(array) = outer.cast::<FixedArrayType>(context) {
                    u64::try_from(index)
                        .is_ok_and(|index| index < array.length(context))
                        .then(|| array.element(context))
                } else if let Some(record) = outer.cast::<StructType>(context) {
                    usize::try_from(index)
                        .ok()
                        .and_then(|index| record.fields(context).get(context, index))
                } else {
                    bail!(
                        "position {index} leads into {}, which is neither a struct nor an array",
                        outer.display(context)
                    );
                };
                member.ok_or_else(|| {
                    crate::Error::new(format!(
                        "position {index} is out of bounds for {}",
                        outer.display(context)
                    ))
                })
            })
    }
}

impl hooks::ShuffledType for Hooks {
    fn call(context: &Context, vector: Type, mask: DenseI32Array) -> Result<Type> {
        if vector.shape(context).is_none() || mask.len(context) == 0 {
            bail!(
                "a shuffle needs a vector and a mask that is not empty, but has {}",
                vector.display(context)
            );
        }
        Ok(Type::vector(
            context,
            mask.len(context) as i64,
            vector.is_scalable(context),
            vector.element(context),
        ))
    }
}

impl Verify for ShufflevectorOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        if self.v1(ir).ty(ir).is_scalable(ir)
            && self.mask(ir).values(ir).iter().any(|&lane| lane != 0)
        {
            bail!("can only repeat the first lane of a scalable vector, with a mask of zeros");
        }
        Ok(())
    }
}

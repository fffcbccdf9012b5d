//! How arguments and results cross a call.

use crate::dialects::llvm::SignatureType;
use crate::dialects::memref::Layout;
use crate::lowering::build::{self, Values};
use crate::lowering::memref::data_pointer;
use crate::lowering::types::is_well_formed;
use crate::lowering::{Descriptor, Lowering, TypeConverter};
use crate::rewrite::ConvertType;
use crate::{Attribute, DYNAMIC, Op, Result, Type, TypeKind, Value, bail};

/// The convention of one function. By default a memref argument is passed as the scalars of its
/// descriptor, and a memref result as the descriptor.
#[derive(Clone, Copy)]
pub(super) struct Convention {
    /// Whether a memref is instead passed and returned as its aligned pointer alone.
    pub bare_pointers: bool,
    pub is_variadic: bool,
}

pub(super) fn is_memref(lowering: &Lowering, ty: Type) -> bool {
    matches!(ty.kind(lowering), TypeKind::MemRef { .. })
}

fn is_unranked(lowering: &Lowering, ty: Type) -> bool {
    matches!(ty.kind(lowering), TypeKind::MemRef { shape: None, .. })
}

impl Convention {
    /// The convention of a function, or with `None` that of a call through a value.
    pub fn of(lowering: &Lowering, function: Option<Op>) -> Self {
        let attribute = |name| function.and_then(|function| function.attribute(lowering, name));
        Self {
            bare_pointers: lowering.state.bare_pointers || attribute("llvm.bareptr").is_some(),
            is_variadic: attribute("func.varargs") == Some(Attribute::TRUE),
        }
    }

    /// The LLVM signature for a builtin function type, if it has one.
    pub fn signature(
        self,
        lowering: &Lowering,
        function_type: Type,
    ) -> Result<Option<SignatureType>> {
        let (inputs, results) = function_type.signature(lowering).unwrap_or_default();
        for &ty in inputs.iter().chain(results) {
            if lowering.state.convert_type(lowering, ty)?.is_none() {
                return Ok(None);
            }
        }
        let parameters: Vec<_> = inputs
            .iter()
            .map(|&ty| self.passed_types(lowering, ty))
            .collect::<Result<_>>()?;
        let result = self.returned_type(lowering, results)?;
        let signature = SignatureType::of(lowering, result, parameters.concat(), self.is_variadic);
        let packed = result.filter(|_| results.len() > 1);
        let exists = is_well_formed(lowering, signature)
            && packed.is_none_or(|packed| is_well_formed(lowering, packed));
        Ok(exists.then_some(signature))
    }

    fn whole_type(self, lowering: &Lowering, ty: Type) -> Result<Type> {
        if !(self.bare_pointers && is_memref(lowering, ty)) {
            return lowering.converted_type(ty);
        }
        let is_static =
            |layout: Layout| layout.offset != DYNAMIC && !layout.strides.contains(&DYNAMIC);
        if ty.element_count(lowering).is_none() || !Layout::of(lowering, ty).is_some_and(is_static)
        {
            bail!(
                "cannot pass {} as a bare pointer, since its shape or layout is not static",
                ty.display(lowering)
            );
        }
        Ok(data_pointer(lowering, ty))
    }

    /// The LLVM parameters for one argument.
    pub fn passed_types(self, lowering: &Lowering, ty: Type) -> Result<Vec<Type>> {
        if is_memref(lowering, ty) && !self.bare_pointers {
            Ok(Descriptor::scalar_types(lowering, ty))
        } else {
            Ok(vec![self.whole_type(lowering, ty)?])
        }
    }

    pub fn returned_type(self, lowering: &Lowering, results: &[Type]) -> Result<Option<Type>> {
        let types: Vec<_> = results
            .iter()
            .map(|&ty| self.whole_type(lowering, ty))
            .collect::<Result<_>>()?;
        Ok(TypeConverter::pack_results(lowering, &types))
    }

    /// What a caller passes for `value`, which stands for one of type `ty`.
    pub fn pass(self, lowering: &mut Lowering, value: Value, ty: Type) -> Result<Values> {
        let descriptor = Descriptor { value, memref: ty };
        match (is_memref(lowering, ty), self.bare_pointers) {
            (true, false) => descriptor.scalars(lowering),
            (true, true) => self
                .whole_type(lowering, ty)
                .and_then(|_| descriptor.aligned(lowering))
                .map(|aligned| Values::from_slice(&[aligned])),
            (false, _) => Ok(Values::from_slice(&[value])),
        }
    }

    /// The value that a callee makes of what was passed for an argument of type `ty`.
    pub fn receive(self, lowering: &mut Lowering, passed: &[Value], ty: Type) -> Result<Value> {
        match (is_memref(lowering, ty), self.bare_pointers) {
            (true, false) => Ok(Descriptor::from_scalars(lowering, ty, passed)?.value),
            (true, true) => Ok(Descriptor::from_static(lowering, ty, passed[0], passed[0])?.value),
            (false, _) => Ok(passed[0]),
        }
    }

    /// The one value that a function returns for the operands of `op`.
    pub fn give_results(self, lowering: &mut Lowering, op: Op) -> Result<Option<Value>> {
        let mut values = Values::new();
        for operand in op.operands(lowering).to_vec() {
            let ty = operand.ty(lowering);
            let value = lowering.converted(operand)?;
            values.push(match (Descriptor { value, memref: ty }) {
                _ if self.bare_pointers => self.pass(lowering, value, ty)?[0],
                descriptor if is_unranked(lowering, ty) => descriptor.moved(lowering, op, true)?,
                _ => value,
            });
        }
        let types: Vec<_> = values.iter().map(|value| value.ty(lowering)).collect();
        let packed = TypeConverter::pack_results(lowering, &types).filter(|_| values.len() > 1);
        Ok(packed
            .map(|ty| build::packed(lowering, ty, &values))
            .or(values.first().copied()))
    }

    /// The values that a caller makes of what was returned, for the results of the call `op`.
    pub fn take_results(
        self,
        lowering: &mut Lowering,
        op: Op,
        returned: Option<Value>,
    ) -> Result<Values> {
        let Some(returned) = returned else {
            return Ok(Values::new());
        };
        let count = op.results(lowering).len();
        let results = (0..).zip(op.results(lowering)).map(|(position, result)| {
            let ty = result.ty(lowering);
            let value = if count > 1 {
                build::extract(lowering, returned, &[position])?
            } else {
                returned
            };
            match (Descriptor { value, memref: ty }) {
                _ if self.bare_pointers => self.receive(lowering, &[value], ty),
                descriptor if is_unranked(lowering, ty) => descriptor.moved(lowering, op, false),
                _ => Ok(value),
            }
        });
        results.collect()
    }
}

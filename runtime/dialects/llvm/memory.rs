//! Element types, address computations and atomics.

use super::types::is_float;
use super::{
    AllocaOp, AtomicBinOp, AtomicrmwOp, ConstantOp, FixedArrayType, GetelementptrOp, Hooks,
    PointerType, StructType, TargetExtensionType, hooks,
};
use crate::definition::{Group, Operands, Slot};
use crate::{
    ArrayOf, Context, DenseI32Array, Error, Fields, Module, Parser, Printer, Result, Type,
    TypeKind, Value, Verifier, Verify, bail,
};

/// An index of a `getelementptr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GepIndex {
    /// One that is written in the op.
    Constant(i32),
    /// An operand.
    Dynamic(Value),
}

/// What a typed pointer, or each one in a vector, points to.
fn pointee(context: &Context, pointers: Type) -> Option<Type> {
    pointers
        .element(context)
        .cast::<PointerType>(context)?
        .pointee(context)
}

/// Decides the element type of an `alloca` or a `getelementptr`. Exactly one of `attribute` and
/// the type `pointer` must give it; `fallback` is a pointer type to ask if neither does.
fn decide_element_type(
    context: &Context,
    attribute: Option<Type>,
    pointer: Type,
    fallback: Option<Type>,
) -> Result<Type> {
    match (attribute, pointee(context, pointer)) {
        (Some(_), Some(_)) => {
            bail!("unexpected 'elem_type' attribute when non-opaque pointer type is used")
        }
        (Some(element), None) | (None, Some(element)) => Ok(element),
        (None, None) => fallback
            .and_then(|pointer| pointee(context, pointer))
            .ok_or_else(|| {
                Error::new("expected 'elem_type' attribute if opaque pointer type is used")
            }),
    }
}

impl AllocaOp {
    fn try_element_type(self, ir: &Module) -> Result<Type> {
        decide_element_type(ir, self.elem_type(ir), self.res(ir).ty(ir), None)
    }

    /// The type of each element: from `elem_type`, or from a typed result.
    ///
    /// # Panics
    /// If the op does not verify.
    pub fn element_type(self, ir: &Module) -> Type {
        self.try_element_type(ir).expect("the op was verified")
    }
}

impl GetelementptrOp {
    fn try_element_type(self, ir: &Module) -> Result<Type> {
        // With one index, the result points to the same type as the base.
        let result = (self.raw_constant_indices(ir).len(ir) == 1).then(|| self.res(ir).ty(ir));
        decide_element_type(ir, self.elem_type(ir), self.base(ir).ty(ir), result)
    }

    /// What the base points to: from `elem_type`, a typed base, or with one index a typed result.
    ///
    /// # Panics
    /// If the op does not verify.
    pub fn element_type(self, ir: &Module) -> Type {
        self.try_element_type(ir).expect("the op was verified")
    }

    /// Every index, in order.
    pub fn indices(self, ir: &Module) -> impl Iterator<Item = GepIndex> {
        let mut dynamic = self.dynamic_indices(ir).iter();
        self.raw_constant_indices(ir)
            .values(ir)
            .iter()
            .map_while(move |&raw| match raw as i32 {
                GepIndex::DYNAMIC => dynamic.next().map(|&value| GepIndex::Dynamic(value)),
                constant => Some(GepIndex::Constant(constant)),
            })
    }
}

impl GepIndex {
    /// In `rawConstantIndices`, stands for the next dynamic index.
    pub const DYNAMIC: i32 = i32::MIN;

    /// The index as a number, if it is written in the op or is an `llvm.mlir.constant`.
    pub fn constant(self, ir: &Module) -> Option<i64> {
        match self {
            Self::Constant(index) => Some(index.into()),
            Self::Dynamic(value) => value
                .defining_op(ir)?
                .cast::<ConstantOp>(ir)?
                .value(ir)
                .as_integer(ir)?
                .to_i64(),
        }
    }
}

impl hooks::Pointee for Hooks {
    fn call(context: &Context, pointer: Type) -> Result<Type> {
        pointee(context, pointer).ok_or_else(|| {
            Error::new(format!(
                "{} does not say what it points to",
                pointer.display(context)
            ))
        })
    }
}

impl hooks::WithSuccessFlag for Hooks {
    fn call(context: &Context, value: Type) -> Result<Type> {
        Ok(StructType::new(
            context,
            None,
            false,
            false,
            ArrayOf::new(context, [value, Type::I1]),
        )
        .into())
    }
}

impl hooks::AllocatedType for Hooks {
    fn parse(parser: &mut Parser, element: Slot<Type>, _: Group) -> Result<()> {
        parser.value(element)
    }

    fn print(printer: &mut Printer, element: Slot<Type>, result: Group) {
        let written = printer
            .get(element)
            .or_else(|| pointee(printer.context(), printer.type_of(result)?));
        printer.type_list(written);
    }
}

impl hooks::AllocationSignature for Hooks {
    /// The type after `x` is always written. It is an attribute only if the result does not repeat it.
    fn parse(parser: &mut Parser, size: Group, result: Group, element: Slot<Type>) -> Result<()> {
        parser.functional_type(size, result)?;
        // MLIR keeps an alignment of zero only if the generic form gives it.
        if parser.get(AllocaOp::ALIGNMENT) == Some(0) {
            parser.set_optional(AllocaOp::ALIGNMENT, None);
        }
        if parser
            .type_of(result)
            .and_then(|pointer| pointee(parser.context(), pointer))
            == parser.get(element)
        {
            parser.set_optional(element, None);
        }
        Ok(())
    }

    fn print(printer: &mut Printer, size: Group, result: Group, _: Slot<Type>) {
        printer.functional_type(size, result);
    }
}

impl hooks::GepIndices for Hooks {
    fn parse(parser: &mut Parser, dynamic: Operands, slot: Slot<DenseI32Array>) -> Result<()> {
        let mut raw = smallvec::SmallVec::<[i32; 8]>::new();
        if !parser.at("]") {
            parser.separated(|parser| {
                let start = parser.position();
                raw.push(if parser.at("%") {
                    parser.operand(dynamic).map(|()| GepIndex::DYNAMIC)?
                } else {
                    Some(parser.integer()?)
                        .filter(|&index| index != GepIndex::DYNAMIC)
                        .ok_or_else(|| {
                            Error::new("an index this low must be an operand").at(start)
                        })?
                });
                Ok(())
            })?;
        }
        parser.set(slot, DenseI32Array::new(parser.context(), raw));
        Ok(())
    }

    fn print(printer: &mut Printer, _: Operands, _: Slot<DenseI32Array>) {
        let ir = printer.ir();
        let Some(op) = printer.op().cast::<GetelementptrOp>(ir) else {
            return;
        };
        printer.separated(op.indices(ir), |printer, index| match index {
            GepIndex::Constant(index) => printer.number(index),
            GepIndex::Dynamic(value) => printer.operand(value),
        });
    }
}

impl Verify for AllocaOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        match self.try_element_type(ir)?.cast::<TargetExtensionType>(ir) {
            Some(extension) if !extension.lives_in_memory(ir) => {
                bail!("{} cannot be put on the stack", extension.display(ir))
            }
            _ => Ok(()),
        }
    }
}

impl Verify for GetelementptrOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let marked = self
            .raw_constant_indices(ir)
            .values(ir)
            .iter()
            .filter(|&&raw| raw == i64::from(GepIndex::DYNAMIC))
            .count();
        if marked != self.dynamic_indices(ir).len() {
            bail!(
                "'rawConstantIndices' has places for {marked} operand(s), but there are {}",
                self.dynamic_indices(ir).len()
            );
        }
        // The first index steps over whole elements, and each later one goes a level down.
        let mut outer = self.try_element_type(ir)?;
        for (position, index) in self.indices(ir).enumerate().skip(1) {
            outer = if let Some(record) = outer.cast::<StructType>(ir) {
                let Some(field) = index.constant(ir) else {
                    bail!("index {position} picks a field of a struct, and so must be constant")
                };
                let Some(field) = usize::try_from(field)
                    .ok()
                    .and_then(|field| record.fields(ir).get(ir, field))
                else {
                    bail!(
                        "index {position} is {field}, which is out of bounds for {}",
                        outer.display(ir)
                    );
                };
                field
            } else if let Some(array) = outer.cast::<FixedArrayType>(ir) {
                array.element(ir)
            } else if let TypeKind::Vector { element, .. } = outer.kind(ir) {
                *element
            } else {
                bail!(
                    "index {position} leads into {}, which has no elements",
                    outer.display(ir)
                );
            };
        }
        Ok(())
    }
}

impl Verify for AtomicrmwOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        use AtomicBinOp::{Fadd, Fmax, Fmaximum, Fmin, Fminimum, Fsub, Xchg};
        let ir = verifier.ir();
        let ty = self.val(ir).ty(ir);
        let (fits, wanted) = match self.bin_op(ir) {
            Fadd | Fsub | Fmin | Fmax | Fminimum | Fmaximum => (
                is_float(ir, ty.element(ir)) && !ty.is_scalable(ir),
                "a float or a fixed vector of them",
            ),
            Xchg => (
                <Hooks as hooks::AtomicValue>::accepts(ir, ty),
                "a pointer, or a number whose size is a power of two of at least 8 bits",
            ),
            _ => (
                matches!(ty, Type::I8 | Type::I16 | Type::I32 | Type::I64),
                "an integer of 8, 16, 32 or 64 bits",
            ),
        };
        if fits {
            Ok(())
        } else {
            Err(verifier.mismatch(
                Self::VAL.into(),
                0,
                &format!("{wanted} for '{}'", self.bin_op(ir)),
            ))
        }
    }
}

//! Buffers with a shape and a layout.

use crate::definition::Slot;
use crate::{
    Attribute, AttributeKind, Context, DYNAMIC, Fields, Parser, Printer, Result, Type, TypeKind,
    Verifier, Verify, bail,
};

crate::include_dialect!("memref");

/// Where the elements of a ranked memref lie, counted in elements. [`DYNAMIC`] stands for a
/// number that only the running program knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The position of the first element.
    pub offset: i64,
    /// The distance between neighbours in each dimension.
    pub strides: Vec<i64>,
}

impl Layout {
    /// The layout of a memref type of known rank.
    pub fn of(context: &Context, memref: Type) -> Option<Self> {
        let TypeKind::MemRef {
            shape: Some(shape),
            layout,
            ..
        } = memref.kind(context)
        else {
            return None;
        };
        Some(match layout.map(|layout| layout.kind(context)) {
            Some(AttributeKind::Strided { strides, offset }) => Self {
                offset: *offset,
                strides: strides.to_vec(),
            },
            _ => Self::row_major(shape),
        })
    }

    /// The layout with no gaps, in which the last dimension varies fastest.
    pub fn row_major(shape: &[i64]) -> Self {
        let mut strides = vec![1i64; shape.len()];
        for inner in (1..shape.len()).rev() {
            let is_known = shape[inner] != DYNAMIC && strides[inner] != DYNAMIC;
            strides[inner - 1] = strides[inner]
                .checked_mul(shape[inner])
                .filter(|_| is_known)
                .unwrap_or(DYNAMIC);
        }
        Self { offset: 0, strides }
    }

    fn numbers(&self) -> impl Iterator<Item = i64> {
        self.strides.iter().copied().chain([self.offset])
    }
}

/// Whether two lists could be equal once their dynamic entries are known.
fn could_match(left: impl IntoIterator<Item = i64>, right: impl IntoIterator<Item = i64>) -> bool {
    let [left, right] = [Vec::from_iter(left), Vec::from_iter(right)];
    left.len() == right.len()
        && left
            .iter()
            .zip(&right)
            .all(|(&left, &right)| left == right || left == DYNAMIC || right == DYNAMIC)
}

fn shapes_could_match(context: &Context, left: Type, right: Type) -> bool {
    left.shape(context)
        .zip(right.shape(context))
        .is_none_or(|(left, right)| could_match(left.iter().copied(), right.iter().copied()))
}

fn memory_space(context: &Context, memref: Type) -> Option<Attribute> {
    if let TypeKind::MemRef { memory_space, .. } = memref.kind(context) {
        *memory_space
    } else {
        None
    }
}

/// The type of the elements that initialise a global.
fn tensor_like(context: &Context, memref: Type) -> Type {
    Type::new(
        context,
        TypeKind::Tensor {
            shape: memref.shape(context).map(Into::into),
            element: memref.element(context),
            encoding: None,
        },
    )
}

impl hooks::Ranked for Hooks {
    fn accepts(context: &Context, memref: Type) -> bool {
        memref.shape(context).is_some()
    }
}

impl hooks::Static for Hooks {
    fn accepts(context: &Context, memref: Type) -> bool {
        memref.element_count(context).is_some()
    }
}

impl hooks::Alignment for Hooks {
    fn accepts(_: &Context, bytes: i64) -> bool {
        u64::try_from(bytes).is_ok_and(u64::is_power_of_two)
    }
}

impl hooks::Rank for Hooks {
    fn call(context: &Context, memref: Type) -> Result<i64> {
        Ok(memref.shape(context).map_or(-1, |shape| shape.len() as i64))
    }
}

impl hooks::InitialValue for Hooks {
    fn parse(parser: &mut Parser, memref: Slot<Type>, slot: Slot<Attribute>) -> Result<()> {
        let Some(memref) = parser.get(memref).filter(|_| parser.eat("=")) else {
            return Ok(());
        };
        let value = if parser.eat_keyword("uninitialized") {
            Attribute::UNIT
        } else {
            parser.elements_of(tensor_like(parser.context(), memref))?
        };
        parser.set(slot, value);
        Ok(())
    }

    fn print(printer: &mut Printer, _: Slot<Type>, slot: Slot<Attribute>) {
        match printer.get(slot) {
            None => {}
            Some(Attribute::UNIT) => printer.text(" = uninitialized"),
            Some(value) => {
                printer.text(" = ");
                printer.attribute_without_type(value);
            }
        }
    }
}

impl Verify for Allocation {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let Some(ty) = self.results(ir).next().map(|memref| memref.ty(ir)) else {
            return Ok(());
        };
        let dynamic_sizes = ty
            .shape(ir)
            .unwrap_or_default()
            .iter()
            .filter(|&&size| size == DYNAMIC)
            .count();
        let has_layout = matches!(
            ty.kind(ir),
            TypeKind::MemRef {
                layout: Some(_),
                ..
            }
        );
        let symbols = Layout::of(ir, ty)
            .filter(|_| has_layout)
            .map_or(0, |layout| {
                layout.numbers().filter(|&number| number == DYNAMIC).count()
            });
        for (part, wanted, given) in [
            ("shape", dynamic_sizes, self.dynamic_sizes(ir)),
            ("layout", symbols, self.symbol_operands(ir)),
        ] {
            if given.len() != wanted {
                bail!(
                    "has {} operand(s) for the {wanted} '?' in the {part} of {}",
                    given.len(),
                    ty.display(ir)
                );
            }
        }
        Ok(())
    }
}

impl Verify for CastOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let from = self.source(ir).ty(ir);
        let to = self.dest(ir).ty(ir);
        let fault = match (Layout::of(ir, from), Layout::of(ir, to)) {
            _ if from.element(ir) != to.element(ir) => "their element types differ",
            _ if memory_space(ir, from) != memory_space(ir, to) => "their memory spaces differ",
            _ if !shapes_could_match(ir, from, to) => "their shapes differ",
            (None, None) => "neither has a rank",
            (Some(from), Some(to)) if !could_match(from.numbers(), to.numbers()) => {
                "their layouts differ"
            }
            _ => return Ok(()),
        };
        bail!(
            "cannot cast {} to {}: {fault}",
            from.display(ir),
            to.display(ir)
        )
    }
}

impl Verify for CopyOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let from = self.source(ir).ty(ir);
        let to = self.target(ir).ty(ir);
        if !shapes_could_match(ir, from, to) {
            bail!(
                "cannot copy {} to {}: their shapes differ",
                from.display(ir),
                to.display(ir)
            );
        }
        Ok(())
    }
}

impl Verify for GlobalOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let Some(value) = self
            .initial_value(ir)
            .filter(|&value| value != Attribute::UNIT)
        else {
            return Ok(());
        };
        let wanted = tensor_like(ir, self.r#type(ir));
        // The custom form implies the type, so any other would be lost.
        if value.ty(ir) != Some(wanted) {
            bail!(
                "its initial value must be elements of type {}, but is {}",
                wanted.display(ir),
                value.display(ir)
            );
        }
        Ok(())
    }
}

impl Verify for GetGlobalOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let global: GlobalOp = verifier.referenced(self.name(ir));
        verifier.has_type(Self::RESULT, global.r#type(ir), "the type of the global")
    }
}

//! The structs that stand for memrefs.

use smallvec::{SmallVec, smallvec};

use crate::dialects::llvm::{AddOp, GEPNoWrapFlags, LoadOp, MulOp};
use crate::dialects::memref::Layout;
use crate::lowering::build::{self, Values};
use crate::lowering::{Lowering, symbols, types};
use crate::{DYNAMIC, Op, Result, Type, Value};

/// The positions in a ranked descriptor.
const ALLOCATED: i64 = 0;
const ALIGNED: i64 = 1;
const OFFSET: i64 = 2;
pub(super) const SIZES: i64 = 3;
const STRIDES: i64 = 4;

/// The positions in an unranked descriptor.
const RANK: i64 = 0;
const RANKED: i64 = 1;

/// A lowered memref.
///
/// One of known rank is a struct of the pointer to free, the aligned pointer to use, an offset,
/// and arrays of the sizes and the strides. Any other is its rank and a pointer to such a struct.
#[derive(Clone, Copy, Debug)]
pub struct Descriptor {
    /// The struct.
    pub value: Value,
    /// The memref type that it stands for.
    pub memref: Type,
}

/// The position of each scalar in the descriptor of a memref of some rank, or of unknown rank.
fn positions(rank: Option<usize>) -> impl Iterator<Item = SmallVec<[i64; 2]>> {
    let arrays = [SIZES, STRIDES].into_iter().flat_map(move |array| {
        (0..rank.unwrap_or(0) as i64).map(move |dimension| smallvec![array, dimension])
    });
    (0..if rank.is_some() { SIZES } else { 2 })
        .map(|field| smallvec![field])
        .chain(arrays)
}

fn rank_of(lowering: &Lowering, memref: Type) -> Option<usize> {
    memref.shape(lowering).map(<[_]>::len)
}

impl Descriptor {
    /// The descriptor for a value of memref type.
    pub fn of(lowering: &mut Lowering, memref: Value) -> Result<Self> {
        Ok(Self {
            value: lowering.converted(memref)?,
            memref: memref.ty(lowering),
        })
    }

    /// The types of the scalars in a memref's descriptor, in the order in which they are passed.
    pub fn scalar_types(lowering: &Lowering, memref: Type) -> Vec<Type> {
        let index = lowering.state.types.index_type();
        match rank_of(lowering, memref) {
            Some(rank) => [data_pointer(lowering, memref); 2]
                .into_iter()
                .chain(std::iter::repeat_n(index, 1 + 2 * rank))
                .collect(),
            None => vec![index, types::pointer(lowering, 0)],
        }
    }

    /// Builds a descriptor from its scalars.
    pub fn from_scalars(lowering: &mut Lowering, memref: Type, scalars: &[Value]) -> Result<Self> {
        let ty = lowering.converted_type(memref)?;
        let rank = rank_of(lowering, memref);
        Ok(Self {
            value: build::aggregate(lowering, ty, positions(rank).zip(scalars.iter().copied())),
            memref,
        })
    }

    /// Builds the descriptor of a memref whose type has no `?` in its shape or its layout.
    pub fn from_static(
        lowering: &mut Lowering,
        memref: Type,
        allocated: Value,
        aligned: Value,
    ) -> Result<Self> {
        let layout = Layout::of(lowering, memref).unwrap_or_else(|| Layout::row_major(&[]));
        let numbers = [
            &[layout.offset],
            memref.shape(lowering).unwrap_or_default(),
            &layout.strides,
        ]
        .concat();
        let scalars: Vec<_> = [allocated, aligned]
            .into_iter()
            .chain(numbers.into_iter().map(|number| index(lowering, number)))
            .collect();
        Self::from_scalars(lowering, memref, &scalars)
    }

    /// Takes the descriptor apart.
    pub fn scalars(self, lowering: &mut Lowering) -> Result<Values> {
        positions(rank_of(lowering, self.memref))
            .map(|position| build::extract(lowering, self.value, &position))
            .collect()
    }

    /// The pointer that the allocation gave.
    pub fn allocated(self, lowering: &mut Lowering) -> Result<Value> {
        if rank_of(lowering, self.memref).is_some() {
            return build::extract(lowering, self.value, &[ALLOCATED]);
        }
        let ranked = self.ranked_address(lowering)?;
        let data = data_pointer(lowering, self.memref);
        Ok(LoadOp::create(lowering, ranked, data).res(lowering))
    }

    /// The pointer from which a ranked memref's elements are found.
    pub fn aligned(self, lowering: &mut Lowering) -> Result<Value> {
        build::extract(lowering, self.value, &[ALIGNED])
    }

    /// The number of dimensions.
    pub fn rank(self, lowering: &mut Lowering) -> Result<Value> {
        match rank_of(lowering, self.memref) {
            Some(rank) => Ok(index(lowering, rank as i64)),
            None => build::extract(lowering, self.value, &[RANK]),
        }
    }

    /// The size of one dimension of a ranked memref.
    pub fn size(self, lowering: &mut Lowering, dimension: usize) -> Result<Value> {
        let known = self
            .memref
            .shape(lowering)
            .and_then(|shape| shape.get(dimension).copied());
        self.known_or_stored(
            lowering,
            known.unwrap_or(DYNAMIC),
            &[SIZES, dimension as i64],
        )
    }

    fn known_or_stored(
        self,
        lowering: &mut Lowering,
        known: i64,
        position: &[i64],
    ) -> Result<Value> {
        if known == DYNAMIC {
            build::extract(lowering, self.value, position)
        } else {
            Ok(index(lowering, known))
        }
    }

    /// The address of an element of a ranked memref. With no indices, that of the first.
    pub fn element_address(self, lowering: &mut Lowering, indices: &[Value]) -> Result<Value> {
        let layout = Layout::of(lowering, self.memref).unwrap_or_else(|| Layout::row_major(&[]));
        let mut distance = (layout.offset != 0)
            .then(|| self.known_or_stored(lowering, layout.offset, &[OFFSET]))
            .transpose()?;
        for (dimension, (&position, &stride)) in (0..).zip(indices.iter().zip(&layout.strides)) {
            let mut term = position;
            if stride != 1 {
                let stride = self.known_or_stored(lowering, stride, &[STRIDES, dimension])?;
                term = MulOp::create(lowering, position, stride).res(lowering);
            }
            distance =
                Some(distance.map_or(term, |sum| AddOp::create(lowering, sum, term).res(lowering)));
        }
        let aligned = self.aligned(lowering)?;
        let element = lowering.converted_type(self.memref.element(lowering))?;
        // With a stride that is negative or unknown, the address may lie below the aligned pointer.
        let goes_up = layout
            .strides
            .iter()
            .chain([&layout.offset])
            .all(|&number| number >= 0);
        let flags = if goes_up {
            GEPNoWrapFlags::INBOUNDS | GEPNoWrapFlags::NUW
        } else {
            GEPNoWrapFlags::INBOUNDS
        };
        Ok(distance.map_or(aligned, |distance| {
            build::advance(lowering, aligned, element, distance)
                .set_no_wrap_flags(lowering, flags)
                .res(lowering)
        }))
    }

    /// The address of the ranked descriptor behind an unranked one.
    pub(super) fn ranked_address(self, lowering: &mut Lowering) -> Result<Value> {
        build::extract(lowering, self.value, &[RANKED])
    }

    /// The struct of an unranked descriptor for this memref, which is put on the stack if it is ranked.
    pub(super) fn unranked(self, lowering: &mut Lowering) -> Result<Value> {
        if rank_of(lowering, self.memref).is_none() {
            return Ok(self.value);
        }
        let rank = self.rank(lowering)?;
        let ranked = build::spill(lowering, self.value);
        let ty = types::literal_struct(lowering, &[rank.ty(lowering), ranked.ty(lowering)]);
        Ok(build::packed(lowering, ty, &[rank, ranked]))
    }

    /// Moves the ranked descriptor behind an unranked one. A function returns it on the heap,
    /// since its own stack ends, and the caller moves it back to its stack.
    pub(in crate::lowering) fn moved(
        self,
        lowering: &mut Lowering,
        user: Op,
        to_heap: bool,
    ) -> Result<Value> {
        let rank = self.rank(lowering)?;
        let source = self.ranked_address(lowering)?;
        let one = index(lowering, 1);
        let header = self.header_type(lowering);
        let pair = types::literal_struct(lowering, &[rank.ty(lowering); 2]);
        let arrays = build::size_of(lowering, pair, rank);
        let header = build::size_of(lowering, header, one);
        let bytes = AddOp::create(lowering, header, arrays).res(lowering);
        let target = if to_heap {
            symbols::allocate(lowering, user, bytes)?
        } else {
            build::stack(lowering, Type::I8, bytes, 0)
                .set_alignment(lowering, 16)
                .res(lowering)
        };
        build::copy_bytes(lowering, target, source, bytes);
        if !to_heap {
            symbols::free(lowering, user, source)?;
        }
        let ty = self.value.ty(lowering);
        Ok(build::packed(lowering, ty, &[rank, target]))
    }

    /// The two pointers and the offset, with no padding after them.
    pub(super) fn header_type(self, lowering: &Lowering) -> Type {
        let data = data_pointer(lowering, self.memref);
        let fields = crate::ArrayOf::new(lowering, [data, data, lowering.state.types.index_type()]);
        crate::dialects::llvm::StructType::new(lowering, None, false, true, fields).into()
    }
}

/// A constant of the type that `index` becomes.
pub(super) fn index(lowering: &mut Lowering, number: i64) -> Value {
    let ty = lowering.state.types.index_type();
    build::constant(lowering, ty, number)
}

pub(in crate::lowering) fn data_pointer(lowering: &Lowering, memref: Type) -> Type {
    types::pointer(
        lowering,
        types::address_space(lowering, memref).unwrap_or(0),
    )
}

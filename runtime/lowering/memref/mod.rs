//! `memref` to `llvm`.

mod descriptor;

pub use descriptor::Descriptor;
pub(super) use descriptor::data_pointer;

use super::arith::converted_value;
use super::types::address_space;
use super::{Lowering, ToLlvm, build, symbols};
use crate::dialects::llvm;
use crate::dialects::memref::{self, Allocation, AnyOp, Layout};
use crate::rewrite::{ConvertType, Patterns};
use crate::{Attribute, AttributeKind, DYNAMIC, Result, Scalar, Type, TypeKind, Value};
use descriptor::index;

/// What a global has in place of a pointer to free, so that freeing it is noticed.
const NOT_ALLOCATED: i64 = 0xDEAD_BEEF;

pub(super) fn patterns() -> Patterns<ToLlvm> {
    Patterns::new()
        .with(allocation)
        .with(|lowering: &mut Lowering, op: AnyOp| {
            let result = match op {
                AnyOp::Alloc(_) | AnyOp::Alloca(_) => return Ok(()),
                AnyOp::Global(op) => return global(lowering, op),
                AnyOp::Load(op) => return load(lowering, op),
                AnyOp::Store(op) => return store(lowering, op),
                AnyOp::Dealloc(op) => {
                    let allocated =
                        Descriptor::of(lowering, op.memref(lowering))?.allocated(lowering)?;
                    symbols::free(lowering, *op, allocated).map(|()| None)?
                }
                AnyOp::Copy(op) => copy(lowering, op).map(|()| None)?,
                AnyOp::Rank(op) => {
                    Some(Descriptor::of(lowering, op.memref(lowering))?.rank(lowering)?)
                }
                AnyOp::Dim(op) => Some(dimension(lowering, op)?),
                AnyOp::Cast(op) => Some(cast(lowering, op)?),
                AnyOp::GetGlobal(op) => Some(get_global(lowering, op)?),
            };
            lowering.replace(*op, result.as_slice())
        })
}

fn has_layout(lowering: &Lowering, memref: Type) -> bool {
    let row_major = Layout::row_major(memref.shape(lowering).unwrap_or_default());
    matches!(
        memref.kind(lowering),
        TypeKind::MemRef {
            layout: Some(_),
            ..
        }
    ) && (Layout::of(lowering, memref) != Some(row_major.clone())
        || row_major.strides.contains(&DYNAMIC))
}

fn allocation(lowering: &mut Lowering, op: Allocation) -> Result<()> {
    let Some(ty) = op
        .results(lowering)
        .next()
        .map(|result| result.ty(lowering))
        .filter(|&ty| !has_layout(lowering, ty))
    else {
        return Ok(());
    };
    let element = lowering.converted_type(ty.element(lowering))?;
    let space = address_space(lowering, ty).unwrap_or(0);
    let mut dynamic = lowering
        .all_converted(|ir| op.dynamic_sizes(ir))?
        .into_iter();
    let shape = ty.shape(lowering).unwrap_or_default().to_vec();
    let sizes: Vec<_> = shape
        .iter()
        .filter_map(|&size| {
            if size == DYNAMIC {
                dynamic.next()
            } else {
                Some(index(lowering, size))
            }
        })
        .collect();
    let mut strides = sizes.clone();
    let mut count = index(lowering, 1);
    for (stride, &size) in strides.iter_mut().zip(&sizes).rev() {
        *stride = count;
        count = llvm::MulOp::create(lowering, count, size).res(lowering);
    }
    let alignment = op.alignment(lowering);
    let (allocated, aligned) = if op.is::<memref::AllocaOp>(lowering) {
        let address = build::stack(lowering, element, count, space)
            .set_alignment(lowering, alignment.unwrap_or(0))
            .res(lowering);
        (address, address)
    } else {
        let bytes = build::size_of(lowering, element, count);
        on_heap(
            lowering,
            op,
            bytes,
            alignment.max(vector_alignment(lowering, ty.element(lowering))?),
            space,
        )?
    };
    let scalars = [
        &[allocated, aligned, index(lowering, 0)],
        &sizes[..],
        &strides,
    ]
    .concat();
    let descriptor = Descriptor::from_scalars(lowering, ty, &scalars)?;
    lowering.replace(*op, &[descriptor.value])
}

/// `malloc` aligns enough for any scalar, but LLVM aligns a vector to its whole size.
fn vector_alignment(lowering: &Lowering, element: Type) -> Result<Option<i64>> {
    let TypeKind::Vector {
        shape,
        element: lane,
        ..
    } = element.kind(lowering)
    else {
        return Ok(None);
    };
    let lane_bits = lowering
        .converted_type(*lane)?
        .width(lowering)
        .unwrap_or(64);
    let bytes = (shape.last().copied().unwrap_or(1) as u64)
        .saturating_mul(lane_bits.into())
        .div_ceil(8);
    Ok(Some(bytes.next_power_of_two() as i64))
}

/// Returns the pointer to free and the first aligned address from there.
fn on_heap(
    lowering: &mut Lowering,
    op: Allocation,
    bytes: Value,
    alignment: Option<i64>,
    space: u32,
) -> Result<(Value, Value)> {
    let alignment = alignment.map(|alignment| index(lowering, alignment));
    let padded = alignment.map_or(bytes, |alignment| {
        llvm::AddOp::create(lowering, bytes, alignment).res(lowering)
    });
    let allocated = symbols::allocate(lowering, *op, padded)?;
    let allocated = build::in_address_space(lowering, allocated, space);
    let Some(alignment) = alignment else {
        return Ok((allocated, allocated));
    };
    let integer = bytes.ty(lowering);
    let address = llvm::PtrtointOp::create(lowering, allocated, integer).res(lowering);
    let excess = llvm::UremOp::create(lowering, address, alignment).res(lowering);
    let to_next = llvm::SubOp::create(lowering, alignment, excess).res(lowering);
    // An address that is aligned already is kept, so that it can be freed as a bare pointer.
    let gap = llvm::UremOp::create(lowering, to_next, alignment).res(lowering);
    Ok((
        allocated,
        build::advance(lowering, allocated, Type::I8, gap).res(lowering),
    ))
}

/// The address that a load or a store touches.
fn accessed(lowering: &mut Lowering, op: crate::Op) -> Result<Value> {
    let access: memref::Access = op.cast(lowering).expect("loads and stores are accesses");
    let indices = lowering.all_converted(|ir| access.indices(ir))?;
    Descriptor::of(lowering, access.memref(lowering))?.element_address(lowering, &indices)
}

fn load(lowering: &mut Lowering, op: memref::LoadOp) -> Result<()> {
    let address = accessed(lowering, *op)?;
    let ty = lowering.converted_result_types(*op)?[0];
    let alignment = op.alignment(lowering);
    let is_nontemporal = op.nontemporal(lowering);
    let new = llvm::LoadOp::create(lowering, address, ty)
        .set_alignment(lowering, alignment)
        .set_nontemporal(lowering, is_nontemporal);
    lowering.replace_with_op(*op, *new)
}

fn store(lowering: &mut Lowering, op: memref::StoreOp) -> Result<()> {
    let address = accessed(lowering, *op)?;
    let value = lowering.converted(op.value(lowering))?;
    let alignment = op.alignment(lowering);
    let is_nontemporal = op.nontemporal(lowering);
    let new = llvm::StoreOp::create(lowering, value, address)
        .set_alignment(lowering, alignment)
        .set_nontemporal(lowering, is_nontemporal);
    lowering.replace_with_op(*op, *new)
}

fn dimension(lowering: &mut Lowering, op: memref::DimOp) -> Result<Value> {
    let source = Descriptor::of(lowering, op.source(lowering))?;
    let wanted = lowering.converted(op.index(lowering))?;
    let Some(rank) = source.memref.shape(lowering).map(<[_]>::len) else {
        // The sizes follow the header of the ranked descriptor.
        let ranked = source.ranked_address(lowering)?;
        let header = source.header_type(lowering);
        let one = index(lowering, 1);
        let ty = wanted.ty(lowering);
        let sizes = build::advance(lowering, ranked, header, one).res(lowering);
        let address = build::advance(lowering, sizes, ty, wanted).res(lowering);
        return Ok(llvm::LoadOp::create(lowering, address, ty).res(lowering));
    };
    if let Some(known) = llvm::GepIndex::Dynamic(wanted)
        .constant(lowering)
        .filter(|known| (0..rank as i64).contains(known))
    {
        return source.size(lowering, known as usize);
    }
    let first = source.size(lowering, 0)?;
    (1..rank).try_fold(first, |otherwise, dimension| {
        let number = index(lowering, dimension as i64);
        let size = source.size(lowering, dimension)?;
        let is_wanted =
            llvm::IcmpOp::create(lowering, llvm::ICmpPredicate::Eq, wanted, number).res(lowering);
        Ok(llvm::SelectOp::create(lowering, is_wanted, size, otherwise).res(lowering))
    })
}

fn cast(lowering: &mut Lowering, op: memref::CastOp) -> Result<Value> {
    let source = Descriptor::of(lowering, op.source(lowering))?;
    let target = op.dest(lowering).ty(lowering);
    match (
        source.memref.shape(lowering).is_some(),
        target.shape(lowering).is_some(),
    ) {
        (true, true) => Ok(source.value),
        (_, false) => source.unranked(lowering),
        (false, true) => {
            let address = source.ranked_address(lowering)?;
            let ty = lowering.converted_type(target)?;
            Ok(llvm::LoadOp::create(lowering, address, ty).res(lowering))
        }
    }
}

/// Whether the elements lie one after another, in row-major order.
fn is_contiguous(lowering: &Lowering, memref: Type) -> bool {
    let (Some(layout), Some(shape)) = (Layout::of(lowering, memref), memref.shape(lowering)) else {
        return false;
    };
    !has_layout(lowering, memref)
        || (!layout.strides.contains(&DYNAMIC)
            && layout.strides == Layout::row_major(shape).strides)
}

/// Copies with `memcpy` where it can, and otherwise with `memrefCopy` of MLIR's runtime library.
fn copy(lowering: &mut Lowering, op: memref::CopyOp) -> Result<()> {
    let source = Descriptor::of(lowering, op.source(lowering))?;
    let target = Descriptor::of(lowering, op.target(lowering))?;
    let element = lowering.converted_type(source.memref.element(lowering))?;
    let mut count = index(lowering, 1);
    if is_contiguous(lowering, source.memref) && is_contiguous(lowering, target.memref) {
        for dimension in 0..source.memref.shape(lowering).map_or(0, <[_]>::len) {
            let size = source.size(lowering, dimension)?;
            count = llvm::MulOp::create(lowering, count, size).res(lowering);
        }
        let bytes = build::size_of(lowering, element, count);
        let to = target.element_address(lowering, &[])?;
        let from = source.element_address(lowering, &[])?;
        build::copy_bytes(lowering, to, from, bytes);
        return Ok(());
    }
    // The descriptors go on the stack, which a copy in a loop must not keep growing.
    let address = super::types::pointer(lowering, 0);
    let mark = llvm::IntrStacksaveOp::create(lowering, address).res(lowering);
    let mut arguments = vec![build::size_of(lowering, element, count)];
    for side in [source, target] {
        let unranked = side.unranked(lowering)?;
        arguments.push(build::spill(lowering, unranked));
    }
    symbols::call_library(lowering, *op, "memrefCopy", &arguments, None)?;
    llvm::IntrStackrestoreOp::create(lowering, mark);
    Ok(())
}

fn global(lowering: &mut Lowering, op: memref::GlobalOp) -> Result<()> {
    let memref = op.r#type(lowering);
    // An LLVM global cannot stand in an unknown op, as this one can.
    let is_in_module = op
        .parent(lowering)
        .is_some_and(|parent| parent.is_registered(lowering));
    if !is_in_module || lowering.state.convert_type(lowering, memref)?.is_none() {
        return Ok(());
    }
    let shape = memref.shape(lowering).unwrap_or_default();
    let element = lowering.converted_type(memref.element(lowering))?;
    let ty = shape.iter().rfold(element, |inner, &length| {
        llvm::FixedArrayType::new(lowering, length as u64, inner).into()
    });
    let is_uninitialized = op.initial_value(lowering) == Some(Attribute::UNIT);
    let mut value = op
        .initial_value(lowering)
        .filter(|_| !is_uninitialized)
        .map(|value| converted_value(lowering, value))
        .transpose()?;
    if let (Some(AttributeKind::DenseElements(elements)), [], Some(_)) = (
        value.map(|value| value.kind(lowering)),
        shape,
        element.width(lowering),
    ) {
        value = elements
            .stored_scalars(lowering)
            .next()
            .map(|only| match only {
                Scalar::Integer(number) => Attribute::integer(lowering, element, number),
                Scalar::Float(number) => lowering.intern(AttributeKind::Float(element, number)),
            });
    }
    let is_private = op.initial_value(lowering).is_some()
        && op
            .sym_visibility(lowering)
            .is_some_and(|visibility| visibility.bytes(lowering) != b"public");
    let name = op.sym_name(lowering);
    let is_constant = op.constant(lowering);
    let alignment = op.alignment(lowering);
    let space = address_space(lowering, memref).unwrap_or(0) as i32;
    let new = llvm::GlobalOp::create(lowering, name, ty)
        .set_linkage(
            lowering,
            if is_private {
                llvm::Linkage::Private
            } else {
                llvm::Linkage::External
            },
        )
        .set_constant(lowering, is_constant)
        .set_alignment(lowering, alignment)
        .set_addr_space(lowering, space)
        .set_value(lowering, value);
    if is_uninitialized {
        let region = new.initializer(lowering);
        let block = lowering.create_block();
        lowering.append_block(region, block);
        lowering.move_to_end(block);
        let undefined = llvm::UndefOp::create(lowering, ty).res(lowering);
        llvm::ReturnOp::create(lowering).set_arg(lowering, Some(undefined));
    }
    lowering.replace_with_op(*op, *new)
}

fn get_global(lowering: &mut Lowering, op: memref::GetGlobalOp) -> Result<Value> {
    let symbol = op.name(lowering);
    let memref = op.result(lowering).ty(lowering);
    let pointer = data_pointer(lowering, memref);
    let marker = index(lowering, NOT_ALLOCATED);
    let aligned = llvm::AddressOfOp::create(lowering, symbol, pointer).res(lowering);
    let allocated = llvm::InttoptrOp::create(lowering, marker, pointer).res(lowering);
    Ok(Descriptor::from_static(lowering, memref, allocated, aligned)?.value)
}

//! From attributes to LLVM constants.

use foldhash::HashMap;
use opforge::dialects::llvm::{DsoLocalEquivalentAttr, PoisonAttr, UndefAttr, ZeroAttr};
use opforge::{
    Attribute, AttributeKind, DenseElements, Error, Integer, Name, Result, Symbol, Type, TypeKind,
    bail, with_stack,
};

use super::Translator;
use crate::llvm::{self, MAX_MEMBERS, Shape};

/// The aggregates that have been made for the arrays in one attribute, which may share them.
type Listed<'a> = HashMap<(Attribute, llvm::Type<'a>), llvm::Value<'a>>;

/// The numbers of a dense or resource attribute.
#[derive(Clone, Copy)]
struct Elements<'a> {
    /// The type of one element: a number, or a complex number.
    ty: Type,
    /// The size of one element.
    size: usize,
    bytes: &'a [u8],
}

impl<'a> Translator<'a> {
    /// The constant of type `ty` that an attribute spells out.
    pub fn constant(
        &mut self,
        attribute: Attribute,
        ty: llvm::Type<'a>,
    ) -> Result<llvm::Value<'a>> {
        self.constant_among(attribute, ty, &mut Listed::default())
    }

    fn constant_among(
        &mut self,
        attribute: Attribute,
        ty: llvm::Type<'a>,
        listed: &mut Listed<'a>,
    ) -> Result<llvm::Value<'a>> {
        let ir = self.ir;
        let constant = match attribute.kind(ir) {
            AttributeKind::Integer(_, value) => return ty.integer_constant(value),
            AttributeKind::Float(from, value) => {
                return self.number(*from, &value.bits().to_le_bytes(), ty);
            }
            AttributeKind::String(bytes) => llvm::Type::i8(self.context).packed_array(bytes),
            AttributeKind::TypedString(text, _) => {
                llvm::Type::i8(self.context).packed_array(text.bytes(ir))
            }
            AttributeKind::Array(_) if let Some(&known) = listed.get(&(attribute, ty)) => known,
            AttributeKind::Array(members) => {
                let aggregate = with_stack(|| self.listed_aggregate(members, ty, listed))?;
                self.constant_sizes.check(aggregate)?;
                *listed.entry((attribute, ty)).or_insert(aggregate)
            }
            AttributeKind::DenseElements(dense) => {
                self.dense(dense.ty(), dense.bytes(), dense.is_splat(), ty)?
            }
            AttributeKind::DenseResource(shaped, key) => self.resource(*shaped, *key, ty)?,
            _ if let Some(symbol) = attribute.cast::<Symbol>(ir) => self.global(symbol)?.address(),
            _ if let Some(local) = attribute.cast::<DsoLocalEquivalentAttr>(ir) => {
                self.local_equivalent(local.sym(ir))?
            }
            _ if attribute.cast::<ZeroAttr>(ir).is_some() => ty.zero()?,
            _ if attribute.cast::<UndefAttr>(ir).is_some() => ty.undef(),
            _ if attribute.cast::<PoisonAttr>(ir).is_some() => ty.poison(),
            _ => bail!("cannot make an LLVM constant of {}", attribute.display(ir)),
        };
        if constant.ty() != ty {
            bail!(
                "needs a constant of type '{ty}', but {} has type '{}'",
                attribute.display(ir),
                constant.ty()
            );
        }
        Ok(constant)
    }

    /// `dso_local_equivalent` of a function or an alias.
    pub(super) fn local_equivalent(&mut self, symbol: Symbol) -> Result<llvm::Value<'a>> {
        if let Some(&known) = self.local_equivalents.get(&symbol) {
            return Ok(known);
        }
        let global = self.global(symbol)?;
        if global.content_type().shape() != Shape::Function {
            bail!(
                "needs the local equivalent of '@{}', which is no function",
                symbol.name(self.ir).text(self.ir)
            );
        }
        let equivalent = global.local_equivalent(self.context)?;
        self.local_equivalents.insert(symbol, equivalent);
        Ok(equivalent)
    }

    fn listed_aggregate(
        &mut self,
        members: &[Attribute],
        ty: llvm::Type<'a>,
        listed: &mut Listed<'a>,
    ) -> Result<llvm::Value<'a>> {
        let count = ty.listed_member_count()?;
        if members.len() != count as usize {
            bail!(
                "lists {} members for '{ty}', which has {count}",
                members.len()
            );
        }
        let types = (0..count).map_while(|index| ty.member(index));
        let members = members
            .iter()
            .zip(types)
            .map(|(&member, ty)| self.constant_among(member, ty, listed));
        Ok(ty.aggregate(&members.collect::<Result<Vec<_>>>()?))
    }

    /// Converts a number of type `from`, stored as in [`DenseElements`]. An integer is widened or
    /// cut short. A float keeps its format, or becomes an integer with the same bits.
    fn number(&mut self, from: Type, bytes: &[u8], to: llvm::Type<'a>) -> Result<llvm::Value<'a>> {
        if let Some((width, signedness)) = from.integer_layout(self.ir) {
            return to.integer_constant(&Integer::from_le_bytes(bytes).wrap(width, signedness));
        }
        if from.width(self.ir).map(Shape::Integer) != Some(to.shape())
            && !self.is_counterpart(from, to)
        {
            bail!(
                "cannot make a constant of type '{to}' from one of type '{}'",
                from.display(self.ir)
            );
        }
        Ok(to.number_with_bits(bytes))
    }

    fn is_counterpart(&mut self, number: Type, to: llvm::Type<'a>) -> bool {
        self.ty(number).is_ok_and(|converted| converted == to)
    }

    fn resource(&mut self, shaped: Type, key: Name, ty: llvm::Type<'a>) -> Result<llvm::Value<'a>> {
        let Some(resource) = self.ir.resource(key) else {
            bail!(
                "uses the resource '{}', which does not exist",
                key.text(self.ir)
            );
        };
        if matches!(shaped.kind(self.ir), TypeKind::MemRef { .. }) {
            bail!(
                "needs a tensor or vector type for a resource, not '{}'",
                shaped.display(self.ir)
            );
        }
        self.dense(shaped, &resource.bytes, false, ty)
    }

    fn dense(
        &mut self,
        shaped: Type,
        bytes: &'a [u8],
        is_splat: bool,
        ty: llvm::Type<'a>,
    ) -> Result<llvm::Value<'a>> {
        let ir = self.ir;
        let element = shaped.element(self.ir);
        let mismatch = || {
            Error::new(format!(
                "cannot make a constant of type '{ty}' from '{}'",
                shaped.display(ir)
            ))
        };
        let size = DenseElements::element_size(ir, element).ok_or_else(mismatch)?;
        let elements = Elements {
            ty: element,
            size,
            bytes,
        };
        if !matches!(ty.shape(), Shape::Array(..) | Shape::Vector { .. })
            && !matches!(element.kind(ir), TypeKind::Complex(_))
        {
            return Err(mismatch());
        }
        if is_splat {
            let is_zero = bytes.iter().all(|&byte| byte == 0);
            if !is_zero && least_leaf_count(ty) > MAX_MEMBERS {
                return Err(ty.too_large());
            }
            return self.splat(elements, ty);
        }
        let count = shaped.element_count(ir).ok_or_else(mismatch)?;
        if count.checked_mul(size as u64) != Some(bytes.len() as u64) {
            bail!(
                "has {} bytes of data for the {count} elements of '{}'",
                bytes.len(),
                shaped.display(ir)
            );
        }
        if leaf_count(ty) != Some(count) {
            return Err(mismatch());
        }
        if count == 0 {
            ty.zero()
        } else {
            self.sequence(elements, ty)
        }
    }

    /// Fills nested arrays and vectors, which have room for just these elements.
    fn sequence(&mut self, elements: Elements<'a>, ty: llvm::Type<'a>) -> Result<llvm::Value<'a>> {
        let (Shape::Array(member, _)
        | Shape::Vector {
            element: member, ..
        }) = ty.shape()
        else {
            return self.leaf(elements, ty);
        };
        if self.is_packed_array(elements, ty) {
            return Ok(member.packed_array(elements.bytes));
        }
        let parts = elements
            .bytes
            .chunks_exact(elements.bytes.len() / ty.listed_member_count()? as usize);
        let members = parts.map(|bytes| self.sequence(Elements { bytes, ..elements }, member));
        Ok(ty.aggregate(&members.collect::<Result<Vec<_>>>()?))
    }

    /// Fills nested arrays and vectors with one element.
    fn splat(&mut self, element: Elements<'a>, ty: llvm::Type<'a>) -> Result<llvm::Value<'a>> {
        let (Shape::Array(member_type, _)
        | Shape::Vector {
            element: member_type,
            ..
        }) = ty.shape()
        else {
            return self.leaf(element, ty);
        };
        let is_zero = element.bytes.iter().all(|&byte| byte == 0);
        // `dense<0>` clears an array of anything.
        if is_zero && element.ty.integer_layout(self.ir).is_some() {
            return ty.zero();
        }
        let member = self.splat(element, member_type)?;
        if is_zero {
            return ty.zero();
        }
        if let Some((lanes, true)) = ty.lanes() {
            return member.scalable_splat(self.context, lanes);
        }
        let count = ty.listed_member_count()? as usize;
        if self.is_packed_array(element, ty) {
            return Ok(member_type.packed_array(&element.bytes.repeat(count)));
        }
        Ok(ty.aggregate(&vec![member; count]))
    }

    /// Whether `ty` is an array that LLVM stores just as `elements` are stored.
    fn is_packed_array(&mut self, elements: Elements, ty: llvm::Type<'a>) -> bool {
        let Shape::Array(member, _) = ty.shape() else {
            return false;
        };
        member.packed_size() == Some(elements.size) && self.is_counterpart(elements.ty, member)
    }

    /// Converts one element. A complex number becomes a struct of its two parts.
    fn leaf(&mut self, element: Elements<'a>, ty: llvm::Type<'a>) -> Result<llvm::Value<'a>> {
        let TypeKind::Complex(part) = *element.ty.kind(self.ir) else {
            return self.number(element.ty, element.bytes, ty);
        };
        let (Shape::Struct(2), Some(first), Some(second)) =
            (ty.shape(), ty.member(0), ty.member(1))
        else {
            bail!("needs a struct of two fields for a complex number, not '{ty}'");
        };
        let (real, imaginary) = element.bytes.split_at(element.size / 2);
        Ok(ty.aggregate(&[
            self.number(part, real, first)?,
            self.number(part, imaginary, second)?,
        ]))
    }
}

/// How many elements nested arrays and vectors spell out at least. A level that is empty or
/// scalable counts as one, since the levels inside it are made all the same.
fn least_leaf_count(ty: llvm::Type) -> u64 {
    let lengths = levels(ty).map(|level| level.member_count().unwrap_or(1).max(1));
    lengths.fold(1, u64::saturating_mul)
}

/// An array or a vector, and those that are nested in it.
fn levels(ty: llvm::Type) -> impl Iterator<Item = llvm::Type> {
    let is_sequence =
        |ty: &llvm::Type| matches!(ty.shape(), Shape::Array(..) | Shape::Vector { .. });
    std::iter::successors(Some(ty), |ty| ty.member(0)).take_while(is_sequence)
}

/// How many elements nested arrays and vectors hold, if that is fixed.
fn leaf_count(ty: llvm::Type) -> Option<u64> {
    levels(ty).try_fold(1u64, |count, level| {
        count.checked_mul(level.member_count()?)
    })
}

//! From the IR's types to LLVM's.

use opforge::definition::Parameters;
use opforge::dialects::llvm::{
    FixedArrayType, LabelType, MetadataType, PointerType, PpcFp128Type, SignatureType, StructType,
    TargetExtensionType, TokenType, VoidType, X86AmxType,
};
use opforge::{ArrayOf, FloatKind, Result, Type, TypeKind, Value, bail, with_stack};

use super::Translator;
use crate::llvm::{self, Shape};

/// LLVM walks types by recursion, on a stack that does not grow.
const MAX_DEPTH: u32 = 2000;

/// The most types that one may spell out. Aliases can double that number on each line.
const MAX_SIZE: u64 = 1 << 22;

/// How large a type is, or several together.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    /// How deeply types nest in it.
    depth: u32,
    /// How many types LLVM prints for it. A named struct is printed as its name.
    size: u64,
    /// Whether that text has a struct whose name is empty, which LLVM prints as a number.
    has_numbered: bool,
}

/// What is known about one of the IR's types.
#[derive(Clone, Copy)]
pub(super) enum Conversion<'a> {
    /// Its members are being converted.
    Started,
    /// Its counterpart.
    Done(llvm::Type<'a>, Extent),
}

impl<'a> Translator<'a> {
    /// LLVM's counterpart of a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> Result<llvm::Type<'a>> {
        match self.types.get(ty.index()) {
            Some(Conversion::Done(known, _)) => Ok(known),
            _ => self.member_type(ty, &mut Extent::default()),
        }
    }

    /// LLVM's counterpart of a value's type.
    #[inline]
    pub fn type_of(&mut self, value: Value) -> Result<llvm::Type<'a>> {
        self.ty(value.ty(self.ir))
    }

    /// The counterpart of a type that constants and instructions can have.
    pub fn value_type(&mut self, ty: Type) -> Result<llvm::Type<'a>> {
        match self.ty(ty)? {
            converted if converted.has_values() => Ok(converted),
            _ => bail!(
                "needs a value of type '{}', and LLVM has none",
                ty.display(self.ir)
            ),
        }
    }

    /// The counterpart of a type that must be able to lie in memory.
    #[inline]
    pub(super) fn sized_type(&mut self, ty: Type) -> Result<llvm::Type<'a>> {
        match self.ty(ty)? {
            converted if converted.is_sized() => Ok(converted),
            _ => bail!(
                "needs the size of '{}', which has none",
                ty.display(self.ir)
            ),
        }
    }

    /// Refuses a type that a variable on the stack or in the module cannot have.
    pub(super) fn check_variable_type(ty: llvm::Type) -> Result<()> {
        if ty.shape() == Shape::Tile {
            bail!("cannot make a variable of type '{ty}', which lives only in registers");
        }
        Ok(())
    }

    /// Converts a type, and adds its extent to that of its `siblings`.
    fn member_type(&mut self, ty: Type, siblings: &mut Extent) -> Result<llvm::Type<'a>> {
        let (converted, extent) = match self.types.get(ty.index()) {
            Some(Conversion::Done(converted, extent)) => (converted, extent),
            Some(Conversion::Started) => bail!(
                "uses the type '{}', which contains itself",
                ty.display(self.ir)
            ),
            None => {
                self.types.set(ty.index(), Conversion::Started);
                let mut inner = Extent::default();
                let converted = with_stack(|| self.convert_type(ty, &mut inner));
                // An outside builder may go on after a failure.
                self.types.remove(ty.index());
                let converted = converted?;
                if inner.size >= MAX_SIZE {
                    bail!("uses a type that spells out more than {MAX_SIZE} others");
                } else if inner.depth == MAX_DEPTH {
                    bail!("uses a type that is nested more than {MAX_DEPTH} deep");
                }
                let record = ty.cast::<StructType>(self.ir);
                let name = record.and_then(|record| record.name(self.ir));
                let extent = Extent {
                    depth: inner.depth + 1,
                    size: name.map_or(inner.size + 1, |_| 1),
                    has_numbered: name
                        .map_or(inner.has_numbered, |name| name.bytes(self.ir).is_empty()),
                };
                self.types
                    .set(ty.index(), Conversion::Done(converted, extent));
                (converted, extent)
            }
        };
        siblings.depth = siblings.depth.max(extent.depth);
        siblings.size += extent.size;
        siblings.has_numbered |= extent.has_numbered;
        Ok(converted)
    }

    fn member_types(
        &mut self,
        types: ArrayOf<Type>,
        siblings: &mut Extent,
    ) -> Result<Vec<llvm::Type<'a>>> {
        types
            .iter(self.ir)
            .map(|ty| self.member_type(ty, siblings))
            .collect()
    }

    fn convert_type(&mut self, ty: Type, members: &mut Extent) -> Result<llvm::Type<'a>> {
        let ir = self.ir;
        let context = self.context;
        // The parser has checked the parameters, unless the type was built by hand.
        if ty.attribute().defined(ir).is_some() {
            Parameters::of(ir, ty).check()?;
        }
        if let Some(pointer) = ty.cast::<PointerType>(ir) {
            return llvm::Type::pointer(context, pointer.address_space(ir));
        }
        if let Some(array) = ty.cast::<FixedArrayType>(ir) {
            let element = self.member_type(array.element(ir), members)?;
            if element.shape() == Shape::Tile {
                bail!("uses an array of '{element}', which LLVM does not have");
            }
            return Ok(element.array(array.length(ir)));
        }
        if let Some(record) = ty.cast::<StructType>(ir) {
            let fields = self.member_types(record.fields(ir), members)?;
            let packed = record.packed(ir);
            // LLVM crashes on taking apart a zero of such a struct.
            if let Some(tile) = fields.iter().find(|field| field.shape() == Shape::Tile) {
                bail!("uses a struct with a field of '{tile}', which lives only in registers");
            }
            let body = (!record.opaque(ir)).then_some(&fields[..]);
            return match record.name(ir) {
                Some(name) => llvm::Type::named_struct(context, name.bytes(ir), body, packed),
                None => Ok(llvm::Type::literal_struct(context, &fields, packed)),
            };
        }
        if let Some(signature) = ty.cast::<SignatureType>(ir) {
            let parameters = self.member_types(signature.parameters(ir), members)?;
            let result = self.member_type(signature.result(ir), members)?;
            let is_unpassable = |ty: &llvm::Type| match ty.shape() {
                Shape::Struct(0) => ty.fields().is_none(),
                shape => shape == Shape::Label,
            };
            if parameters.iter().any(is_unpassable)
                || matches!(result.shape(), Shape::Label | Shape::Metadata)
            {
                bail!(
                    "uses the type '{}', which no LLVM function can have",
                    ty.display(ir)
                );
            }
            return Ok(result.function(&parameters, signature.variadic(ir)));
        }
        if let Some(target) = ty.cast::<TargetExtensionType>(ir) {
            let types = self.member_types(target.types(ir), members)?;
            if members.has_numbered {
                bail!("uses a struct with an empty name in a target type, which LLVM cannot print");
            }
            let integers = Vec::from_iter(target.integers(ir).iter(ir));
            return llvm::Type::target(context, target.name(ir).bytes(ir), &types, &integers);
        }
        Ok(match ty.kind(ir) {
            &TypeKind::Integer(width, _) => {
                self.has_wide_integers |= width > llvm::MAX_SIGNIFICANT_BITS;
                llvm::Type::integer(context, width)?
            }
            TypeKind::Float(FloatKind::F16) => llvm::Type::half(context),
            TypeKind::Float(FloatKind::BF16) => llvm::Type::bfloat(context),
            TypeKind::Float(FloatKind::F32) => llvm::Type::float(context),
            TypeKind::Float(FloatKind::F64) => llvm::Type::double(context),
            TypeKind::Float(FloatKind::F80) => llvm::Type::x86_fp80(context),
            TypeKind::Float(FloatKind::F128) => llvm::Type::fp128(context),
            TypeKind::Vector {
                shape,
                scalable,
                element,
            } if shape.len() == 1 => self
                .member_type(*element, members)?
                .vector(shape[0], scalable[0])?,
            _ if ty.is::<VoidType>(ir) => llvm::Type::void(context),
            _ if ty.is::<TokenType>(ir) => llvm::Type::token(context),
            _ if ty.is::<LabelType>(ir) => llvm::Type::label(context),
            _ if ty.is::<MetadataType>(ir) => llvm::Type::metadata(context),
            _ if ty.is::<X86AmxType>(ir) => llvm::Type::x86_amx(context),
            _ if ty.is::<PpcFp128Type>(ir) => llvm::Type::ppc_fp128(context),
            _ => bail!(
                "uses the type '{}', which has no counterpart in LLVM IR",
                ty.display(ir)
            ),
        })
    }
}

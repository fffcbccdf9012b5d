//! From LLVM's types to the IR's.

use opforge::dialects::llvm::{
    FixedArrayType, LabelType, MetadataType, PointerType, PpcFp128Type, SignatureType, StructType,
    TargetExtensionType, TokenType, VoidType, X86AmxType,
};
use opforge::{ArrayOf, FloatKind, Type, TypeKind, with_stack};

use super::Importer;
use crate::llvm::{self, Shape};

impl<'c> Importer<'c> {
    pub(super) fn ty(&mut self, ty: llvm::Type<'c>) -> Type {
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let converted = with_stack(|| self.convert_type(ty));
        self.types.insert(ty, converted);
        converted
    }

    /// The type of a call's result, unless that is `void`.
    pub(super) fn result_type(&mut self, call: llvm::Value<'c>) -> Option<Type> {
        (call.ty().shape() != Shape::Void).then(|| self.ty(call.ty()))
    }

    pub(super) fn signature(&mut self, ty: llvm::Type<'c>) -> SignatureType {
        self.ty(ty)
            .cast(self.context)
            .expect("the type is a function type")
    }

    fn type_list(&mut self, types: Vec<llvm::Type<'c>>) -> ArrayOf<Type> {
        ArrayOf::new(self.context, types.into_iter().map(|ty| self.ty(ty)))
    }

    fn convert_type(&mut self, ty: llvm::Type<'c>) -> Type {
        let context = self.context;
        let float = |kind| Type::new(context, TypeKind::Float(kind));
        match ty.shape() {
            Shape::Integer(width) => Type::integer(context, width),
            Shape::Float(_) if ty == llvm::Type::bfloat(self.llvm) => float(FloatKind::BF16),
            Shape::Float(_) if ty == llvm::Type::ppc_fp128(self.llvm) => {
                PpcFp128Type::new(context).into()
            }
            Shape::Float(16) => float(FloatKind::F16),
            Shape::Float(32) => Type::F32,
            Shape::Float(64) => Type::F64,
            Shape::Float(80) => float(FloatKind::F80),
            Shape::Float(_) => float(FloatKind::F128),
            Shape::Pointer(space) => PointerType::new(context, None, space).into(),
            Shape::Vector {
                element,
                lanes,
                scalable,
            } => Type::vector(context, lanes.into(), scalable, self.ty(element)),
            Shape::Array(element, length) => {
                FixedArrayType::new(context, length, self.ty(element)).into()
            }
            Shape::Struct(_) => self.struct_type(ty).into(),
            Shape::Function => {
                let (result, parameters, variadic) =
                    ty.signature().expect("the type is a function type");
                SignatureType::new(
                    context,
                    self.ty(result),
                    self.type_list(parameters),
                    variadic,
                )
                .into()
            }
            Shape::Target => {
                let (name, types, integers) = ty.target_parts();
                TargetExtensionType::new(
                    context,
                    context.name(name),
                    self.type_list(types),
                    ArrayOf::new(context, integers),
                )
                .into()
            }
            Shape::Void => VoidType::new(context).into(),
            Shape::Label => LabelType::new(context).into(),
            Shape::Metadata => MetadataType::new(context).into(),
            Shape::Token => TokenType::new(context).into(),
            Shape::Tile => X86AmxType::new(context).into(),
        }
    }

    /// Numbered structs have no names, so a struct whose name is taken by another body gets a suffix.
    fn struct_type(&mut self, ty: llvm::Type<'c>) -> StructType {
        let context = self.context;
        let fields = ty.fields();
        let opaque = fields.is_none();
        let packed = ty.is_packed();
        let fields = self.type_list(fields.unwrap_or_default());
        let Some(stem) = ty.struct_name() else {
            return StructType::new(context, None, opaque, packed, fields);
        };
        let mut name = stem.to_vec();
        loop {
            let made = StructType::new(context, Some(context.name(&name)), opaque, packed, fields);
            if (
                made.opaque(context),
                made.packed(context),
                made.fields(context),
            ) == (opaque, packed, fields)
            {
                return made;
            }
            self.invented_struct_names += 1;
            name = [stem, format!(".{}", self.invented_struct_names).as_bytes()].concat();
        }
    }
}

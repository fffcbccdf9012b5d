//! Making and inspecting types.

use std::fmt;

use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMContextRef;
use inkwell::llvm_sys::{LLVMType, LLVMTypeKind};

use opforge::{Result, bail};

use super::{Context, c_string, handle, raw_array, take_message};

handle! {
    /// Any LLVM type.
    Type(LLVMType)
}

/// What a [`Type`] is, one level deep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape<'c> {
    /// An integer of so many bits.
    Integer(u32),
    /// A float of so many bits.
    Float(u32),
    /// A pointer into this address space.
    Pointer(u32),
    /// A vector.
    Vector {
        /// The type of each lane.
        element: Type<'c>,
        /// The number of lanes, or their least number if it is scalable.
        lanes: u32,
        /// Whether the hardware multiplies the number of lanes.
        scalable: bool,
    },
    /// An array of so many elements.
    Array(Type<'c>, u64),
    /// A struct of so many fields.
    Struct(u32),
    /// `void`.
    Void,
    /// A function's signature.
    Function,
    /// `label`.
    Label,
    /// `metadata`.
    Metadata,
    /// `token`.
    Token,
    /// `x86_amx`.
    Tile,
    /// A target extension type.
    Target,
}

macro_rules! plain_types {
    ($($name:ident $text:literal $function:ident;)*) => {$(
        #[doc = concat!("`", $text, "`.")]
        pub fn $name(context: &'c Context) -> Self {
            Self::new(unsafe { $function(context.raw()) })
        }
    )*};
}

impl<'c> Type<'c> {
    const MAX_INTEGER_WIDTH: u32 = 1 << 23;
    const MAX_ADDRESS_SPACE: u32 = (1 << 24) - 1;
    /// LLVM allows more, but folding a constant takes memory for each lane.
    const MAX_LANES: u32 = 1 << 20;

    plain_types! {
        i1 "i1" LLVMInt1TypeInContext;
        i8 "i8" LLVMInt8TypeInContext;
        i32 "i32" LLVMInt32TypeInContext;
        i64 "i64" LLVMInt64TypeInContext;
        half "half" LLVMHalfTypeInContext;
        bfloat "bfloat" LLVMBFloatTypeInContext;
        float "float" LLVMFloatTypeInContext;
        double "double" LLVMDoubleTypeInContext;
        x86_fp80 "x86_fp80" LLVMX86FP80TypeInContext;
        fp128 "fp128" LLVMFP128TypeInContext;
        ppc_fp128 "ppc_fp128" LLVMPPCFP128TypeInContext;
        void "void" LLVMVoidTypeInContext;
        label "label" LLVMLabelTypeInContext;
        metadata "metadata" LLVMMetadataTypeInContext;
        token "token" LLVMTokenTypeInContext;
        x86_amx "x86_amx" LLVMX86AMXTypeInContext;
    }

    /// The integer type of `width` bits, if LLVM has one.
    pub fn integer(context: &'c Context, width: u32) -> Result<Self> {
        if !(1..=Self::MAX_INTEGER_WIDTH).contains(&width) {
            bail!(
                "LLVM's integers have 1 to {} bits, not {width}",
                Self::MAX_INTEGER_WIDTH
            );
        }
        Ok(Self::new(unsafe {
            LLVMIntTypeInContext(context.raw(), width)
        }))
    }

    /// The pointer type of an address space, if LLVM has one.
    pub fn pointer(context: &'c Context, address_space: u32) -> Result<Self> {
        if address_space > Self::MAX_ADDRESS_SPACE {
            bail!(
                "LLVM's address spaces end at {}, before {address_space}",
                Self::MAX_ADDRESS_SPACE
            );
        }
        Ok(Self::new(unsafe {
            LLVMPointerTypeInContext(context.raw(), address_space)
        }))
    }

    /// A vector of this type, if LLVM has one.
    pub fn vector(self, lanes: i64, scalable: bool) -> Result<Self> {
        if !matches!(
            self.shape(),
            Shape::Integer(_) | Shape::Float(_) | Shape::Pointer(_)
        ) {
            bail!("LLVM has no vectors of '{self}'");
        }
        let Ok(lanes @ 1..=Self::MAX_LANES) = u32::try_from(lanes) else {
            bail!(
                "a vector can have 1 to {} lanes, not {lanes}",
                Self::MAX_LANES
            );
        };
        let make = if scalable {
            LLVMScalableVectorType
        } else {
            LLVMVectorType
        };
        Ok(Self::new(unsafe { make(self.raw(), lanes) }))
    }

    /// An array of this type.
    pub fn array(self, length: u64) -> Self {
        Self::new(unsafe { LLVMArrayType2(self.raw(), length) })
    }

    /// The signature of a function that returns this type.
    pub fn function(self, parameters: &[Self], variadic: bool) -> Self {
        let count = parameters.len() as u32;
        Self::new(unsafe {
            LLVMFunctionType(self.raw(), raw_array(parameters), count, variadic.into())
        })
    }

    /// A struct that is identified by its fields.
    pub fn literal_struct(context: &'c Context, fields: &[Self], packed: bool) -> Self {
        let count = fields.len() as u32;
        Self::new(unsafe {
            LLVMStructTypeInContext(context.raw(), raw_array(fields), count, packed.into())
        })
    }

    /// A new struct that is identified by its name, and is opaque if it has no fields.
    pub fn named_struct(
        context: &'c Context,
        name: &[u8],
        fields: Option<&[Self]>,
        packed: bool,
    ) -> Result<Self> {
        let name = c_string(name)?;
        let ty = Self::new(unsafe { LLVMStructCreateNamed(context.raw(), name.as_ptr()) });
        if let Some(fields) = fields {
            unsafe {
                LLVMStructSetBody(
                    ty.raw(),
                    raw_array(fields),
                    fields.len() as u32,
                    packed.into(),
                );
            };
        }
        Ok(ty)
    }

    /// A target extension type. LLVM reads the parameters of those it knows without checking.
    pub fn target(
        context: &'c Context,
        name: &[u8],
        types: &[Self],
        integers: &[u32],
    ) -> Result<Self> {
        let is_scalable = |ty: &Self| matches!(ty.shape(), Shape::Vector { scalable: true, .. });
        let expected = match (name, types, integers) {
            (b"aarch64.svcount", [], []) | (b"amdgcn.named.barrier", [], [_]) => None,
            (b"riscv.vector.tuple", [vector], [1..=u32::MAX]) if is_scalable(vector) => None,
            (b"aarch64.svcount", ..) => Some("no parameters"),
            (b"amdgcn.named.barrier", ..) | (b"spirv.Padding" | b"dx.Padding", _, []) => {
                Some("one integer")
            }
            (b"riscv.vector.tuple", ..) => Some("a scalable vector type and a number of fields"),
            (b"spirv.Type", _, [] | [_] | [_, _]) => Some("an opcode, a size and an alignment"),
            _ => None,
        };
        if let Some(expected) = expected {
            bail!(
                "the target type \"{}\" takes {expected}",
                name.escape_ascii()
            );
        }
        let name = c_string(name)?;
        Ok(Self::new(unsafe {
            LLVMTargetExtTypeInContext(
                context.raw(),
                name.as_ptr(),
                raw_array(types),
                types.len() as u32,
                integers.as_ptr().cast_mut(),
                integers.len() as u32,
            )
        }))
    }

    /// What the type is.
    #[inline]
    pub fn shape(self) -> Shape<'c> {
        use LLVMTypeKind::*;
        let raw = self.raw();
        unsafe {
            match LLVMGetTypeKind(raw) {
                LLVMIntegerTypeKind => Shape::Integer(LLVMGetIntTypeWidth(raw)),
                LLVMHalfTypeKind | LLVMBFloatTypeKind => Shape::Float(16),
                LLVMFloatTypeKind => Shape::Float(32),
                LLVMDoubleTypeKind => Shape::Float(64),
                LLVMX86_FP80TypeKind => Shape::Float(80),
                LLVMFP128TypeKind | LLVMPPC_FP128TypeKind => Shape::Float(128),
                LLVMPointerTypeKind => Shape::Pointer(LLVMGetPointerAddressSpace(raw)),
                kind @ (LLVMVectorTypeKind | LLVMScalableVectorTypeKind) => Shape::Vector {
                    element: Self::new(LLVMGetElementType(raw)),
                    lanes: LLVMGetVectorSize(raw),
                    scalable: kind == LLVMScalableVectorTypeKind,
                },
                LLVMArrayTypeKind => {
                    Shape::Array(Self::new(LLVMGetElementType(raw)), LLVMGetArrayLength2(raw))
                }
                LLVMStructTypeKind => Shape::Struct(LLVMCountStructElementTypes(raw)),
                LLVMVoidTypeKind => Shape::Void,
                LLVMFunctionTypeKind => Shape::Function,
                LLVMLabelTypeKind => Shape::Label,
                LLVMMetadataTypeKind => Shape::Metadata,
                LLVMTokenTypeKind => Shape::Token,
                LLVMX86_AMXTypeKind => Shape::Tile,
                LLVMTargetExtTypeKind => Shape::Target,
            }
        }
    }

    /// For a vector, its number of lanes and whether that scales.
    pub fn lanes(self) -> Option<(u32, bool)> {
        match self.shape() {
            Shape::Vector {
                lanes, scalable, ..
            } => Some((lanes, scalable)),
            _ => None,
        }
    }

    /// The address space of a pointer. Any other type gives the default one.
    pub fn address_space(self) -> u32 {
        match self.shape() {
            Shape::Pointer(space) => space,
            _ => 0,
        }
    }

    /// The type of a vector's lanes. Any other type is its own scalar.
    pub fn scalar(self) -> Self {
        match self.shape() {
            Shape::Vector { element, .. } => element,
            _ => self,
        }
    }

    /// The number of members of a struct, an array or a vector of fixed length.
    pub fn member_count(self) -> Option<u64> {
        match self.shape() {
            Shape::Struct(count)
            | Shape::Vector {
                lanes: count,
                scalable: false,
                ..
            } => Some(count.into()),
            Shape::Array(_, length) => Some(length),
            _ => None,
        }
    }

    /// The type of a struct's field, or of any element of an array or vector.
    pub fn member(self, index: u32) -> Option<Self> {
        match self.shape() {
            Shape::Struct(count) if index < count => Some(Self::new(unsafe {
                LLVMStructGetTypeAtIndex(self.raw(), index)
            })),
            Shape::Array(element, _) | Shape::Vector { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The fields of a struct that is not opaque.
    pub fn fields(self) -> Option<Vec<Self>> {
        let has_body = matches!(self.shape(), Shape::Struct(_))
            && unsafe { LLVMIsOpaqueStruct(self.raw()) } == 0;
        has_body.then(|| (0..).map_while(|index| self.member(index)).collect())
    }

    /// Replaces the fields of a named struct.
    pub(super) fn set_fields(self, fields: &[Self]) {
        unsafe {
            LLVMStructSetBody(
                self.raw(),
                raw_array(fields),
                fields.len() as u32,
                LLVMIsPackedStruct(self.raw()),
            );
        }
    }

    /// Whether values of the type can lie in memory.
    #[inline]
    pub fn is_sized(self) -> bool {
        unsafe { LLVMTypeIsSized(self.raw()) != 0 }
    }

    /// Whether an instruction or a constant can have the type.
    pub fn has_values(self) -> bool {
        !matches!(
            self.shape(),
            Shape::Void | Shape::Function | Shape::Label | Shape::Metadata
        )
    }

    /// The result, the parameters and the variadic flag of a function type.
    pub fn signature(self) -> Option<(Self, Vec<Self>, bool)> {
        (self.shape() == Shape::Function).then(|| unsafe {
            let mut parameters = vec![self; LLVMCountParamTypes(self.raw()) as usize];
            LLVMGetParamTypes(self.raw(), parameters.as_mut_ptr().cast());
            (
                Self::new(LLVMGetReturnType(self.raw())),
                parameters,
                LLVMIsFunctionVarArg(self.raw()) != 0,
            )
        })
    }

    pub(super) fn context(self) -> LLVMContextRef {
        unsafe { LLVMGetTypeContext(self.raw()) }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = unsafe { take_message(LLVMPrintTypeToString(self.raw())) };
        // A named struct prints with its definition.
        let name = text
            .rsplit_once(" = type ")
            .filter(|_| text.starts_with('%'));
        formatter.write_str(name.map_or(&text, |(name, _)| name))
    }
}

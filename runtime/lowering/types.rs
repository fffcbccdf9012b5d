//! The LLVM type converter.

use std::sync::{Mutex, RwLock};

use foldhash::HashMap;

use super::structs::Conversion;
use crate::definition::Parameters;
use crate::dialects::llvm::{DIALECT, FixedArrayType, PointerType, StructType, is_compatible};
use crate::{ArrayOf, AttributeValue, Context, Result, Type, TypeKind};

/// Gives a type to convert in place of one that it knows, and otherwise `None`.
type Rule = Box<dyn Fn(&Context, Type) -> Option<Type> + Send + Sync>;

/// Converts types to those of the LLVM dialect. It remembers its answers, and can be shared
/// between threads.
///
/// | type | becomes |
/// | --- | --- |
/// | `index`, `si32`, `ui32` | a signless integer |
/// | a float of at most 8 bits | an integer as wide |
/// | `complex<T>` | a struct of two `T` |
/// | `vector<2x4xT>` | an array of 2 `vector<4xT>` |
/// | `memref<2x?xT>` | a struct of two pointers, an offset, the sizes and the strides |
/// | `memref<*xT>` | a struct of the rank and a pointer to such a struct |
/// | a function type | a pointer |
/// | an LLVM array, struct, function type or typed pointer | the same, with its members converted |
///
/// An identified struct whose body changes is renamed to `_Converted.` and its name. If that
/// name is taken by a struct with another body, the conversion fails and changes nothing.
pub struct TypeConverter {
    index: Type,
    rules: Vec<Rule>,
    known: RwLock<HashMap<Type, Option<Type>>>,
    /// Held while a new type is converted, so that checking and giving bodies is one step.
    converting: Mutex<()>,
}

impl TypeConverter {
    /// Makes a converter for the types of `context`, in which `index` has `index_width` bits.
    pub fn new(context: &Context, index_width: u32) -> Self {
        Self {
            index: Type::integer(context, index_width),
            rules: Vec::new(),
            known: RwLock::default(),
            converting: Mutex::default(),
        }
    }

    /// Adds a rule, which wins over earlier ones and the built-in ones. What it gives is
    /// converted in turn, so it may hold `index`, memrefs or types of other rules, but must not
    /// lead back to the type that it was given.
    pub fn add_rule(
        &mut self,
        rule: impl Fn(&Context, Type) -> Option<Type> + Send + Sync + 'static,
    ) {
        self.rules.push(Box::new(rule));
        self.known = RwLock::default();
    }

    /// What `index` becomes.
    pub fn index_type(&self) -> Type {
        self.index
    }

    /// The LLVM type for `ty`, or `None` if there is none.
    #[inline]
    pub fn convert(&self, context: &Context, ty: Type) -> Result<Option<Type>> {
        if let Some(known) = self.known(ty) {
            return Ok(known);
        }
        let _alone = self.converting.lock().expect("no rule has panicked");
        let converted = Conversion::new(self, context).run(ty)?;
        self.known
            .write()
            .expect("no rule has panicked")
            .extend(converted);
        Ok(self.known(ty).flatten())
    }

    /// The one LLVM type that a function with these results returns: nothing, the result
    /// itself, or a struct of them. The results are converted already.
    pub fn pack_results(context: &Context, results: &[Type]) -> Option<Type> {
        match results {
            [] => None,
            [only] => Some(*only),
            _ => Some(literal_struct(context, results)),
        }
    }

    #[inline]
    pub(super) fn known(&self, ty: Type) -> Option<Option<Type>> {
        self.known
            .read()
            .expect("no rule has panicked")
            .get(&ty)
            .copied()
    }

    /// One step of converting anything but an LLVM container.
    pub(super) fn step(&self, context: &Context, ty: Type) -> Step {
        if let Some(replacement) = self
            .rules
            .iter()
            .rev()
            .find_map(|rule| rule(context, ty))
            .filter(|&replacement| replacement != ty)
        {
            return Step::Again(replacement);
        }
        let array =
            |length: i64, element| Type::from(FixedArrayType::new(context, length as u64, element));
        match ty.kind(context) {
            TypeKind::Index => Step::Done(self.index),
            TypeKind::Integer(width, _) => Step::Done(Type::integer(context, *width)),
            TypeKind::Float(kind) if kind.width() <= 8 => {
                Step::Done(Type::integer(context, kind.width()))
            }
            TypeKind::Complex(part) => Step::Again(literal_struct(context, &[*part, *part])),
            TypeKind::Function { .. } => Step::Done(pointer(context, 0)),
            TypeKind::Vector {
                shape,
                scalable,
                element,
            } => match (&shape[..], &scalable[..]) {
                ([], _) => Step::Again(Type::vector(context, 1, false, *element)),
                ([_], _)
                    if is_in_llvm_dialect(context, *element) && !is_compatible(context, ty) =>
                {
                    Step::Impossible
                }
                ([_], _) => Step::Members,
                ([outer @ .., lanes], [fixed @ .., is_scalable]) if !fixed.contains(&true) => {
                    Step::Again(outer.iter().rfold(
                        Type::vector(context, *lanes, *is_scalable, *element),
                        |inner, &length| array(length, inner),
                    ))
                }
                _ => Step::Impossible,
            },
            TypeKind::MemRef { shape, element, .. } => {
                match (address_space(context, ty), shape.as_deref()) {
                    (None, _) => Step::Impossible,
                    _ if !is_well_formed(context, array(1, *element)) => Step::Impossible,
                    (Some(_), None) => Step::Holding(
                        *element,
                        literal_struct(context, &[self.index, pointer(context, 0)]),
                    ),
                    (Some(space), Some(shape)) => {
                        let data = pointer(context, space);
                        let numbers = array(shape.len() as i64, self.index);
                        Step::Holding(
                            *element,
                            literal_struct(
                                context,
                                &[data, data, self.index, numbers, numbers]
                                    [..if shape.is_empty() { 3 } else { 5 }],
                            ),
                        )
                    }
                }
            }
            _ if is_in_llvm_dialect(context, ty) => Step::Members,
            _ if is_compatible(context, ty) => Step::Done(ty),
            _ => Step::Impossible,
        }
    }
}

/// How far one step has brought a type.
pub(super) enum Step {
    Done(Type),
    /// It becomes whatever this becomes.
    Again(Type),
    /// It stays of its kind, with each type in it converted.
    Members,
    /// It becomes the second type, provided that the first can be converted.
    Holding(Type, Type),
    Impossible,
}

fn is_in_llvm_dialect(context: &Context, ty: Type) -> bool {
    let defined = ty.attribute().defined(context);
    defined.is_some_and(|defined| defined.info().split_name().0 == DIALECT.name)
}

/// Whether the spec allows the parameters of an LLVM type: there is no array of `void`, say.
pub(super) fn is_well_formed(context: &Context, ty: impl AttributeValue) -> bool {
    Parameters::of(context, ty).check().is_ok()
}

pub(super) fn literal_struct(context: &Context, fields: &[Type]) -> Type {
    StructType::new(
        context,
        None,
        false,
        false,
        ArrayOf::new(context, fields.iter().copied()),
    )
    .into()
}

pub(super) fn pointer(context: &Context, address_space: u32) -> Type {
    PointerType::new(context, None, address_space).into()
}

/// LLVM's number for the memory space of a memref.
pub(super) fn address_space(context: &Context, memref: Type) -> Option<u32> {
    match memref.kind(context) {
        TypeKind::MemRef {
            memory_space: Some(space),
            ..
        } => match space.cast::<crate::dialects::llvm::AddressSpaceAttr>(context) {
            Some(space) => Some(space.number(context)),
            None => space.as_integer(context)?.to_u64()?.try_into().ok(),
        },
        _ => Some(0),
    }
}

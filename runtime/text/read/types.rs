//! Builtin types.

use smallvec::SmallVec;

use super::Parser;
use crate::{
    Attribute, AttributeKind, DYNAMIC, Error, FloatKind, MAX_INTEGER_WIDTH, Result, Signedness,
    Type, TypeKind,
};

type Types = SmallVec<[Type; 8]>;

/// The signedness and the digits of the width in a name such as `si32`.
fn integer_name(keyword: &[u8]) -> Option<(Signedness, &[u8])> {
    let (signedness, digits) = match keyword {
        [b'i', digits @ ..] => (Signedness::Signless, digits),
        [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
        [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
        _ => return None,
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some((signedness, digits))
}

/// False for what neither a tensor nor a memref can hold.
fn is_element(kind: &TypeKind) -> bool {
    !matches!(
        kind,
        TypeKind::None | TypeKind::Tuple(_) | TypeKind::Function { .. } | TypeKind::Tensor { .. }
    )
}

impl Parser<'_> {
    /// Whether a type comes next.
    pub fn at_type(&self) -> bool {
        match self.peek_identifier() {
            [] => matches!(self.peek(), b'!' | b'('),
            b"index" | b"none" | b"vector" | b"tensor" | b"memref" | b"complex" | b"tuple" => true,
            keyword => {
                integer_name(keyword).is_some() || FloatKind::from_keyword(keyword).is_some()
            }
        }
    }

    /// Reads a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        if self.peek() == b'!' {
            return self.dialect_symbol().map(Type);
        }
        let keyword = self.peek_identifier();
        let common = match keyword {
            b"i1" => Type::I1,
            b"i8" => Type::I8,
            b"i16" => Type::I16,
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"f32" => Type::F32,
            b"f64" => Type::F64,
            b"index" => Type::INDEX,
            b"none" => Type::NONE,
            b"vector" | b"tensor" | b"memref" => {
                return self
                    .remembering(b'>', |parser| Ok(parser.other_type()?.0))
                    .map(Type);
            }
            _ => return self.other_type(),
        };
        self.advance(keyword.len());
        Ok(common)
    }

    fn other_type(&mut self) -> Result<Type> {
        if !self.at_type() {
            return Err(self.expected("a type"));
        }
        let start = self.position;
        let keyword = self.take(self.peek_identifier().len());
        let kind = if let Some((signedness, digits)) = integer_name(keyword) {
            let width = String::from_utf8_lossy(digits)
                .parse()
                .ok()
                .filter(|&width| width <= MAX_INTEGER_WIDTH);
            let too_wide = || {
                Error::new(format!(
                    "an integer type has at most {MAX_INTEGER_WIDTH} bits"
                ))
                .at(start)
            };
            TypeKind::Integer(width.ok_or_else(too_wide)?, signedness)
        } else if let Some(kind) = FloatKind::from_keyword(keyword) {
            TypeKind::Float(kind)
        } else {
            self.nested(|parser| parser.compound_type(keyword))
                .map_err(|error| error.at(start))?
        };
        Ok(Type::new(self.context, kind))
    }

    fn compound_type(&mut self, keyword: &[u8]) -> Result<TypeKind> {
        match keyword {
            b"tuple" => {
                return Ok(TypeKind::Tuple(
                    self.delimited("<", ">", Self::ty)?[..].into(),
                ));
            }
            b"" => {
                let (inputs, results) = self.function_type()?;
                return Ok(TypeKind::Function {
                    inputs: inputs[..].into(),
                    results: results[..].into(),
                });
            }
            _ => self.expect("<")?,
        }
        let kind = match keyword {
            b"complex" => TypeKind::Complex(self.element_type("complex", |kind| {
                matches!(kind, TypeKind::Integer(..) | TypeKind::Float(_))
            })?),
            b"vector" => self.vector_type()?,
            b"tensor" => self.tensor_type()?,
            _ => self.memref_type()?,
        };
        self.expect(">")?;
        Ok(kind)
    }

    /// Reads `(inputs) -> results`.
    pub fn function_type(&mut self) -> Result<(Types, Types)> {
        let inputs = self.delimited("(", ")", Self::ty)?;
        self.expect("->")?;
        Ok((inputs, self.result_types()?))
    }

    /// Reads what follows an arrow: one type, or any number in parentheses.
    pub fn result_types(&mut self) -> Result<Types> {
        if self.at("(") {
            self.delimited("(", ")", Self::ty)
        } else {
            Ok(Types::from_slice(&[self.ty()?]))
        }
    }

    fn element_type(&mut self, container: &str, is_allowed: fn(&TypeKind) -> bool) -> Result<Type> {
        let start = self.position;
        let element = self.ty()?;
        if !is_allowed(element.kind(self.context)) {
            return Err(Error::new(format!(
                "a {container} type cannot hold {}",
                element.display(self.context)
            ))
            .at(start));
        }
        Ok(element)
    }

    /// Reads the size of a dimension. It is always decimal: `0xf32` is a zero and a type.
    fn dimension(&mut self) -> Result<i64> {
        let start = self.position;
        let digits = self.take(self.run_end(0, |byte| byte.is_ascii_digit()));
        String::from_utf8_lossy(digits)
            .parse()
            .map_err(|_| Error::new("expected the size of a dimension, below 2^63").at(start))
    }

    /// Reads `2x?x`, or `*x` for an unknown rank.
    fn shape(&mut self) -> Result<Option<Box<[i64]>>> {
        if self.eat("*") {
            return self.expect("x").map(|()| None);
        }
        let mut shape = Vec::new();
        while matches!(self.peek(), b'0'..=b'9' | b'?') {
            shape.push(if self.eat("?") {
                DYNAMIC
            } else {
                self.dimension()?
            });
            self.expect("x")?;
        }
        Ok(Some(shape.into()))
    }

    fn vector_type(&mut self) -> Result<TypeKind> {
        let mut shape = Vec::new();
        let mut scalable = Vec::new();
        while matches!(self.peek(), b'0'..=b'9' | b'[') {
            let start = self.position;
            let is_scalable = self.eat("[");
            let size = self.dimension()?;
            if size == 0 {
                return Err(Error::new("a vector's dimensions must be above zero").at(start));
            } else if is_scalable {
                self.expect("]")?;
            }
            shape.push(size);
            scalable.push(is_scalable);
            self.expect("x")?;
        }
        let is_scalar = |kind: &TypeKind| {
            matches!(
                kind,
                TypeKind::Integer(..) | TypeKind::Index | TypeKind::Float(_) | TypeKind::Defined(_)
            )
        };
        Ok(TypeKind::Vector {
            shape: shape.into(),
            scalable: scalable.into(),
            element: self.element_type("vector", is_scalar)?,
        })
    }

    fn tensor_type(&mut self) -> Result<TypeKind> {
        let shape = self.shape()?;
        let element = self.element_type("tensor", |kind| {
            is_element(kind) && !matches!(kind, TypeKind::MemRef { .. })
        })?;
        let encoding = if shape.is_some() && self.eat(",") {
            Some(self.attribute()?)
        } else {
            None
        };
        Ok(TypeKind::Tensor {
            shape,
            element,
            encoding,
        })
    }

    fn memref_type(&mut self) -> Result<TypeKind> {
        let shape = self.shape()?;
        let element = self.element_type("memref", |kind| {
            is_element(kind) && !matches!(kind, TypeKind::Opaque(_))
        })?;
        let mut layout = None;
        let mut memory_space = None;
        while self.eat(",") {
            let start = self.position;
            let attribute = self.attribute()?;
            let mistake = match attribute.kind(self.context) {
                _ if memory_space.is_some() => "the memory space comes last in a memref type",
                AttributeKind::Strided { strides, .. }
                    if shape
                        .as_ref()
                        .is_some_and(|shape| shape.len() == strides.len()) =>
                {
                    layout = Some(attribute);
                    continue;
                }
                AttributeKind::Strided { .. } => {
                    "a strided layout needs one stride for each dimension"
                }
                AttributeKind::Integer(..)
                | AttributeKind::String(_)
                | AttributeKind::Dictionary(_)
                | AttributeKind::Defined(_) => {
                    memory_space = Some(attribute);
                    continue;
                }
                _ => "this attribute cannot be a memory space",
            };
            return Err(Error::new(mistake).at(start));
        }
        let is_default = |space: &Attribute| {
            space
                .as_integer(self.context)
                .is_some_and(|number| number.to_i64() == Some(0))
        };
        Ok(TypeKind::MemRef {
            shape,
            element,
            layout,
            memory_space: memory_space.filter(|space| !is_default(space)),
        })
    }
}

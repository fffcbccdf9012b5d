//! Attributes that hold many numbers: `dense`, `dense_resource` and `array`.

use super::Parser;
use crate::{Attribute, AttributeKind, DenseElements, Error, Result, Scalar, Type, TypeKind};

/// The bytes of the widest element that any number of may be listed.
const MAX_ORDINARY_ELEMENT: usize = 32;

impl Parser<'_> {
    /// The elements precede their type. To store each as it is read, this skips them, reads the
    /// type, and comes back.
    pub(super) fn dense_elements(
        &mut self,
        start: usize,
        implied: Option<Type>,
    ) -> Result<AttributeKind> {
        if !self.at("<") {
            return Err(self.expected("'<'"));
        }
        let literal = self.mark();
        self.balanced(true)?;
        let ty = self.shaped_type(implied)?;
        let end = self.mark();
        let context = self.context;
        let element = ty.element(self.context);
        self.rewind(literal);
        self.expect("<")?;
        let kind = match DenseElements::element_size(context, element) {
            Some(size) if self.at("\"") => {
                AttributeKind::DenseElements(self.hex_elements(ty, size)?)
            }
            Some(_) => {
                let mut bytes = Vec::new();
                self.shaped_literal(ty, start, &mut |parser| parser.element(element, &mut bytes))?;
                AttributeKind::DenseElements(DenseElements::new(context, ty, bytes))
            }
            None => {
                let mut strings = Vec::new();
                self.shaped_literal(ty, start, &mut |parser| {
                    parser.name().map(|string| strings.push(string))
                })?;
                if strings.iter().all(|string| *string == strings[0]) {
                    strings.truncate(1);
                }
                AttributeKind::DenseStrings(ty, strings.into())
            }
        };
        self.expect(">")?;
        self.rewind(end);
        Ok(kind)
    }

    /// Reads `dense<...>` or `dense_resource<...>` without the `: type` that the format implies.
    pub fn elements_of(&mut self, ty: Type) -> Result<Attribute> {
        let start = self.position;
        let kind = if self.eat_keyword("dense_resource") {
            self.dense_resource(Some(ty))?
        } else {
            self.expect_keyword("dense")?;
            self.dense_elements(start, Some(ty))?
        };
        Ok(self.context.intern(kind))
    }

    /// Reads `: type` unless it is implied. The type must have a known number of elements.
    fn shaped_type(&mut self, implied: Option<Type>) -> Result<Type> {
        if implied.is_none() {
            self.expect(":")?;
        }
        let start = self.position;
        let ty = implied.map_or_else(|| self.ty(), Ok)?;
        if ty.element_count(self.context).is_none() {
            let message = format!(
                "expected a vector or tensor type of static shape, found {}",
                ty.display(self.context)
            );
            return Err(Error::new(message).at(start));
        }
        Ok(ty)
    }

    /// Reads nothing, one element for a splat, or lists nested as `ty` is shaped.
    fn shaped_literal(
        &mut self,
        ty: Type,
        start: usize,
        element: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let fits = match self.peek() {
            b'>' => ty.element_count(self.context) == Some(0),
            b'[' => self.element_lists(ty.shape(self.context).unwrap_or_default(), element)?,
            _ => element(self).map(|()| true)?,
        };
        let mismatch = || {
            Error::new(format!(
                "the elements do not have the shape of {}",
                ty.display(self.context)
            ))
            .at(start)
        };
        fits.then_some(()).ok_or_else(mismatch)
    }

    /// Returns whether the lists have the given shape.
    fn element_lists(
        &mut self,
        shape: &[i64],
        element: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<bool> {
        let Some((&size, inner)) = shape.split_first() else {
            return if self.at("[") {
                Ok(false)
            } else {
                element(self).map(|()| true)
            };
        };
        if !self.eat("[") {
            return Ok(false);
        }
        for index in 0..size {
            if self.at("]")
                || (index > 0 && !self.eat(","))
                || !self.nested(|parser| parser.element_lists(inner, element))?
            {
                return Ok(false);
            }
        }
        Ok(self.eat("]"))
    }

    fn element(&mut self, ty: Type, bytes: &mut Vec<u8>) -> Result<()> {
        if let TypeKind::Complex(part) = ty.kind(self.context) {
            self.expect("(")?;
            self.element(*part, bytes)?;
            self.expect(",")?;
            self.element(*part, bytes)?;
            return self.expect(")");
        }
        let before = bytes.len();
        self.typed_scalar(ty)?.write(self.context, ty, bytes);
        self.count_stored(bytes.len() - before)
    }

    /// Counts the bytes of an element, if its type is so wide that it takes far more than its text.
    #[inline]
    fn count_stored(&self, bytes: usize) -> Result<()> {
        if bytes > MAX_ORDINARY_ELEMENT {
            let noun = format_args!("elements of more than {MAX_ORDINARY_ELEMENT} bytes");
            self.count_growth(bytes, noun)?;
        }
        Ok(())
    }

    fn typed_scalar(&mut self, ty: Type) -> Result<Scalar> {
        for (keyword, value) in [("false", 0), ("true", 1)] {
            if self.at_keyword(keyword) && ty.width(self.context) == Some(1) && self.eat(keyword) {
                return Ok(Scalar::Integer(value.into()));
            }
        }
        let number = self.number()?;
        self.scalar(number, ty)
    }

    fn hex_elements(&mut self, ty: Type, size: usize) -> Result<DenseElements> {
        let start = self.position;
        let mut bytes = self.hex_string()?;
        let count = ty.element_count(self.context).unwrap_or(0);
        let width = ty.element(self.context).width(self.context);
        // In this form alone, one-bit elements are packed eight to a byte.
        let expected = if width == Some(1) {
            count.div_ceil(8)
        } else {
            count.saturating_mul(size as u64)
        };
        let is_splat = bytes.len() == size && (width != Some(1) || matches!(bytes[0], 0 | 0xFF));
        if !is_splat && bytes.len() as u64 != expected {
            let message = format!(
                "{} needs {expected} bytes, but the string has {}",
                ty.display(self.context),
                bytes.len()
            );
            return Err(Error::new(message).at(start));
        }
        if width == Some(1) && !is_splat {
            bytes = (0..count as usize)
                .map(|index| bytes[index / 8] >> (index % 8) & 1)
                .collect();
        } else if let Some(used @ 1..) = width.map(|width| width % 8) {
            bytes
                .iter_mut()
                .skip(size - 1)
                .step_by(size)
                .for_each(|last| *last &= (1 << used) - 1);
        }
        Ok(DenseElements::new(self.context, ty, bytes))
    }

    pub(super) fn dense_resource(&mut self, implied: Option<Type>) -> Result<AttributeKind> {
        self.expect("<")?;
        let key = self.context.name(self.word("the key of a resource")?);
        self.expect(">")?;
        Ok(AttributeKind::DenseResource(
            self.shaped_type(implied)?,
            key,
        ))
    }

    pub(super) fn dense_array(&mut self) -> Result<AttributeKind> {
        self.expect("<")?;
        let start = self.position;
        let ty = self.ty()?;
        let fits = |&width: &u32| width == 1 || (width > 0 && width % 8 == 0);
        let Some(width) = ty.width(self.context).filter(fits) else {
            return Err(Error::new(
                "a dense array holds integers or floats of one bit or of whole bytes",
            )
            .at(start));
        };
        let mut elements = Vec::new();
        if self.eat(":") {
            self.separated(|parser| {
                if ty == Type::I1 && parser.at_integer() {
                    return Err(parser.expected("'true' or 'false'"));
                }
                match parser.typed_scalar(ty)? {
                    wide if width > 64 => {
                        let mut bytes = Vec::new();
                        wide.write(parser.context, ty, &mut bytes);
                        bytes.resize(bytes.len().next_multiple_of(8), 0);
                        elements
                            .extend(bytes.as_chunks().0.iter().copied().map(i64::from_le_bytes));
                    }
                    Scalar::Integer(value) => elements.push(
                        value
                            .to_i64()
                            .unwrap_or_else(|| value.to_u64().unwrap_or(0) as i64),
                    ),
                    Scalar::Float(value) => elements.push(value.bits() as i64),
                }
                parser.count_stored(width as usize / 8)
            })?;
        }
        self.expect(">")?;
        Ok(AttributeKind::DenseArray(ty, elements.into()))
    }
}

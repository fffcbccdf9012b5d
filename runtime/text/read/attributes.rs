//! Builtin attributes, apart from elements and locations.

use super::numbers::{Number, NumberForm};
use super::{Parser, shown};
use crate::{
    Attribute, AttributeKind, AttributeValue, DYNAMIC, Dictionary, Error, Float, FloatKind,
    Integer, Name, Result, Scalar, SymbolPath, Type,
};

impl Parser<'_> {
    /// Whether an attribute comes next.
    pub fn at_attribute(&self) -> bool {
        match self.peek_identifier() {
            b"true" | b"false" | b"unit" | b"dense" | b"dense_resource" | b"array" | b"loc"
            | b"distinct" | b"strided" => true,
            b"sparse" | b"affine_map" | b"affine_set" => true,
            _ => {
                matches!(self.peek(), b'#' | b'@' | b'"' | b'[' | b'{')
                    || self.at_integer()
                    || self.at_type()
            }
        }
    }

    /// Reads an attribute.
    pub fn attribute(&mut self) -> Result<Attribute> {
        let context = self.context;
        match self.peek() {
            b'#' => self.dialect_symbol(),
            b'0'..=b'9' | b'-' => self.number_attribute(),
            b'{' => Ok(self.dictionary()?.0),
            b'[' => {
                let elements = self.nested(|parser| parser.delimited("[", "]", Self::attribute))?;
                Ok(context.intern(AttributeKind::Array(elements[..].into())))
            }
            b'"' => match (self.name()?, self.optional_type()?) {
                (text, None | Some(Type::NONE)) => Ok(text.0),
                (text, Some(ty)) => Ok(context.intern(AttributeKind::TypedString(text, ty))),
            },
            b'@' => {
                let root = self.symbol_name()?;
                let mut nested = Vec::new();
                while self.eat("::") {
                    nested.push(self.symbol_name()?);
                }
                Ok(SymbolPath::new(context, root, &nested).0)
            }
            _ if self.at_type() => Ok(self.ty()?.attribute()),
            _ if self.at_attribute() => self.nested(Self::keyword_attribute),
            _ => Err(self.expected("an attribute")),
        }
    }

    /// Reads an attribute that must be a `T`, which `noun` describes.
    pub fn attribute_of<T: AttributeValue>(&mut self, noun: &str) -> Result<T> {
        let start = self.position;
        let attribute = self.attribute()?;
        let wrong = || {
            Error::new(format!(
                "expected {noun}, found {}",
                attribute.display(self.context)
            ))
            .at(start)
        };
        attribute.cast(self.context).ok_or_else(wrong)
    }

    /// Reads `: type`, if it comes next.
    pub(super) fn optional_type(&mut self) -> Result<Option<Type>> {
        if self.eat(":") {
            self.ty().map(Some)
        } else {
            Ok(None)
        }
    }

    fn keyword_attribute(&mut self) -> Result<Attribute> {
        let start = self.position;
        let keyword = self.take(self.peek_identifier().len());
        let kind = match keyword {
            b"true" => return Ok(Attribute::TRUE),
            b"false" => return Ok(Attribute::FALSE),
            b"unit" => return Ok(Attribute::UNIT),
            b"loc" => return Ok(self.parenthesized_location()?.attribute()),
            b"distinct" => return self.distinct_attribute(start),
            b"dense" => self.dense_elements(start, None)?,
            b"dense_resource" => self.dense_resource(None)?,
            b"array" => self.dense_array()?,
            b"strided" => self.strided_layout()?,
            _ => {
                return Err(
                    Error::new(format!("opforge has no '{}' attributes", shown(keyword))).at(start),
                );
            }
        };
        Ok(self.context.intern(kind))
    }

    #[inline]
    fn number_attribute(&mut self) -> Result<Attribute> {
        let number = self.number()?;
        let ty = self
            .optional_type()?
            .unwrap_or(if number.form == NumberForm::Float {
                Type::F64
            } else {
                Type::I64
            });
        Ok(match self.scalar(number, ty)? {
            Scalar::Integer(value) => Attribute::integer(self.context, ty, value),
            Scalar::Float(value) => self.context.intern(AttributeKind::Float(ty, value)),
        })
    }

    /// Gives a number its type.
    #[inline]
    pub(super) fn scalar(&self, number: Number, ty: Type) -> Result<Scalar> {
        match ty.float_kind(self.context) {
            Some(kind) => float(number, kind).map(Scalar::Float),
            None if number.is_negative && number.digits.iter().all(|&digit| digit == b'0') => {
                Err(Error::new("an integer has no negative zero").at(number.offset))
            }
            None => self
                .fit(number.to_integer()?, ty, number.offset)
                .map(Scalar::Integer),
        }
    }

    /// Reads an `f64` that has no type after it.
    pub fn double(&mut self) -> Result<f64> {
        let value = float(self.number()?, crate::FloatKind::F64)?;
        Ok(f64::from_bits(value.bits() as u64))
    }

    /// Reads an integer that must fit the integer type `ty`, and wraps it as that type stores it.
    pub fn integer_of(&mut self, ty: Type) -> Result<Integer> {
        let start = self.position;
        let value = self.big_integer()?;
        self.fit(value, ty, start)
    }

    #[inline]
    fn fit(&self, value: Integer, ty: Type, offset: usize) -> Result<Integer> {
        let mistake = match ty.integer_layout(self.context) {
            Some((width, signedness)) if value.fits(width, signedness) => {
                return Ok(value.wrap(width, signedness));
            }
            Some(_) => {
                let length = self.text[offset + 1..]
                    .iter()
                    .take_while(|byte| byte.is_ascii_alphanumeric())
                    .count();
                format!(
                    "{} is out of range for {}",
                    shown(&self.text[offset..][..=length]),
                    ty.display(self.context)
                )
            }
            None => format!("a number cannot have the type {}", ty.display(self.context)),
        };
        Err(Error::new(mistake).at(offset))
    }

    /// Reads `{name = value, flag}`.
    #[inline]
    pub fn dictionary(&mut self) -> Result<Dictionary> {
        self.remembering(b'}', |parser| parser.nested(Self::dictionary_entries))
            .map(Dictionary)
    }

    fn dictionary_entries(&mut self) -> Result<Attribute> {
        let context = self.context;
        let mut entries = self.delimited("{", "}", |parser| {
            let start = parser.position;
            let name = parser.word("the name of an attribute")?;
            if name.is_empty() {
                return Err(Error::new("the name of an attribute cannot be empty").at(start));
            }
            Ok((
                context.name(name),
                start,
                if parser.eat("=") {
                    parser.attribute()?
                } else {
                    Attribute::UNIT
                },
            ))
        })?;
        entries.sort_by_key(|&(name, ..): &(Name, _, _)| name.bytes(context));
        if let Some([_, (name, start, _)]) = entries
            .array_windows()
            .find(|[first, second]| first.0 == second.0)
        {
            return Err(Error::new(format!(
                "duplicate key '{}' in a dictionary",
                name.text(context)
            ))
            .at(*start));
        }
        Ok(context.intern(AttributeKind::Dictionary(
            entries
                .into_iter()
                .map(|(name, _, value)| (name, value))
                .collect(),
        )))
    }

    fn distinct_attribute(&mut self, start: usize) -> Result<Attribute> {
        self.expect("[")?;
        let number: u64 = self.integer()?;
        self.expect("]")?;
        self.expect("<")?;
        let payload = if self.at(">") {
            Attribute::UNIT
        } else {
            self.attribute()?
        };
        self.expect(">")?;
        let attribute = *self
            .shared
            .distinct_attributes
            .lock()
            .expect("reading does not panic")
            .entry(number)
            .or_insert_with(|| self.context.distinct(payload));
        match attribute.kind(self.context) {
            AttributeKind::Distinct { referenced, .. } if *referenced != payload => {
                Err(Error::new(format!(
                    "distinct[{number}] already refers to {}",
                    referenced.display(self.context)
                ))
                .at(start))
            }
            _ => Ok(attribute),
        }
    }

    fn strided_layout(&mut self) -> Result<AttributeKind> {
        let size = |parser: &mut Self| {
            if parser.eat("?") {
                Ok(DYNAMIC)
            } else {
                parser.integer()
            }
        };
        self.expect("<")?;
        let strides = self.delimited("[", "]", size)?[..].into();
        let mut offset = 0;
        if self.eat(",") {
            self.expect_keyword("offset")?;
            self.expect(":")?;
            offset = size(self)?;
        }
        self.expect(">")?;
        Ok(AttributeKind::Strided { strides, offset })
    }
}

/// A float is written with a point, or as its bits in hexadecimal.
fn float(number: Number, kind: FloatKind) -> Result<Float> {
    let digits = String::from_utf8_lossy(number.digits);
    let value = match number.form {
        NumberForm::Float if number.is_negative => {
            Float::parse(kind, &format!("-{digits}")).ok_or("this is not a valid float")
        }
        NumberForm::Float => Float::parse(kind, &digits).ok_or("this is not a valid float"),
        NumberForm::Decimal => Err("a float needs a decimal point"),
        NumberForm::Hexadecimal if number.is_negative => Err("the bits of a float have no sign"),
        NumberForm::Hexadecimal => u128::from_str_radix(&digits, 16)
            .ok()
            .filter(|bits| 128 - bits.leading_zeros() <= kind.width())
            .map(Float::from_bits)
            .ok_or("there are more bits here than the float type has"),
    };
    value.map_err(|mistake| Error::new(mistake).at(number.offset))
}

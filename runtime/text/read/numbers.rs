//! Number tokens.

use num_bigint::BigInt;

use super::{Parser, shown};
use crate::{Error, Integer, MAX_INTEGER_WIDTH, Result};

/// A number as it is written.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    pub offset: usize,
    pub is_negative: bool,
    pub form: NumberForm,
    /// Without the sign or `0x`.
    pub digits: &'a [u8],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NumberForm {
    Decimal,
    Hexadecimal,
    Float,
}

impl Number<'_> {
    #[inline]
    pub fn to_integer(self) -> Result<Integer> {
        let magnitude = match (self.form, self.digits.len()) {
            (NumberForm::Float, _) => {
                return Err(Error::new("expected an integer, not a float").at(self.offset));
            }
            (NumberForm::Decimal, ..=18) => self
                .digits
                .iter()
                .fold(0, |value, digit| value * 10 + i64::from(digit - b'0'))
                .into(),
            (form, length) => {
                let parsed = match form {
                    _ if length > MAX_INTEGER_WIDTH as usize / 3 => None,
                    NumberForm::Decimal => long_decimal(self.digits),
                    _ => BigInt::parse_bytes(self.digits, 16),
                };
                Integer::from(parsed.ok_or_else(|| {
                    Error::new("the integer is too large for any type").at(self.offset)
                })?)
            }
        };
        Ok(if self.is_negative {
            -magnitude
        } else {
            magnitude
        })
    }
}

/// Reads by halves, since `BigInt` alone takes time in the square of the length.
fn long_decimal(digits: &[u8]) -> Option<BigInt> {
    if digits.len() <= 4096 {
        return BigInt::parse_bytes(digits, 10);
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    Some(long_decimal(high)? * BigInt::from(10).pow(low.len() as u32) + long_decimal(low)?)
}

impl<'a> Parser<'a> {
    /// Whether a number comes next.
    #[inline]
    pub fn at_integer(&self) -> bool {
        self.peek().is_ascii_digit() || self.at("-")
    }

    #[inline]
    pub(super) fn number(&mut self) -> Result<Number<'a>> {
        let offset = self.position;
        let is_negative = self.eat("-");
        let digits_end = |parser: &Self, from| parser.run_end(from, |byte| byte.is_ascii_digit());
        if self.at("0x") && self.byte_at(2).is_ascii_hexdigit() {
            let digits = &self.take(self.run_end(2, |byte| byte.is_ascii_hexdigit()))[2..];
            return Ok(Number {
                offset,
                is_negative,
                form: NumberForm::Hexadecimal,
                digits,
            });
        }
        let mut end = digits_end(self, 0);
        let mut form = NumberForm::Decimal;
        if end == 0 {
            return Err(self.expected("a number"));
        }
        if self.byte_at(end) == b'.' {
            end = digits_end(self, end + 1);
            form = NumberForm::Float;
            let exponent = end + 1 + usize::from(matches!(self.byte_at(end + 1), b'+' | b'-'));
            if matches!(self.byte_at(end), b'e' | b'E') && self.byte_at(exponent).is_ascii_digit() {
                end = digits_end(self, exponent);
            }
        }
        Ok(Number {
            offset,
            is_negative,
            form,
            digits: self.take(end),
        })
    }

    /// Reads an integer of any size.
    #[inline]
    pub fn big_integer(&mut self) -> Result<Integer> {
        if !self.at_integer() {
            return Err(self.expected("an integer"));
        }
        self.number()?.to_integer()
    }

    /// Reads an integer that must fit `T`.
    #[inline]
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let offset = self.position;
        let value = self.big_integer()?;
        let wide = value
            .to_i64()
            .map(i128::from)
            .or_else(|| value.to_u64().map(i128::from));
        wide.and_then(|wide| T::try_from(wide).ok()).ok_or_else(|| {
            let text = shown(&self.text[offset..self.token_end]);
            Error::new(format!(
                "{text} does not fit in {}",
                std::any::type_name::<T>()
            ))
            .at(offset)
        })
    }
}

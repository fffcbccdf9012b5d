//! Integers of any size.

use std::fmt;

use num_bigint::{BigInt, Sign};

/// How the bits of an integer type are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides. Constants print as signed, apart from `i1`.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

impl Signedness {
    /// What precedes the width in a type's name.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Signless => "i",
            Self::Signed => "si",
            Self::Unsigned => "ui",
        }
    }
}

/// A mathematical integer. One that fits `i64` needs no allocation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Integer(Storage);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Storage {
    Small(i64),
    Large(Box<BigInt>),
}

impl Integer {
    /// The value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Storage::Small(value) => Some(value),
            Storage::Large(_) => None,
        }
    }

    /// The value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            Storage::Small(value) => u64::try_from(*value).ok(),
            Storage::Large(value) => u64::try_from(&**value).ok(),
        }
    }

    /// The value as a [`BigInt`].
    pub fn to_big(&self) -> BigInt {
        match &self.0 {
            Storage::Small(value) => (*value).into(),
            Storage::Large(value) => (**value).clone(),
        }
    }

    /// Whether the value is below zero.
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Storage::Small(value) => *value < 0,
            Storage::Large(value) => value.sign() == Sign::Minus,
        }
    }

    /// The number of bits that the value needs apart from a sign.
    fn magnitude_bits(&self) -> u64 {
        match &self.0 {
            Storage::Small(value) => u64::from(64 - (value ^ (value >> 63)).leading_zeros()),
            Storage::Large(value) if self.is_negative() => (!&**value).bits(),
            Storage::Large(value) => value.bits(),
        }
    }

    /// Whether a type can hold the value. A signless type holds both the signed and the
    /// unsigned range.
    #[inline]
    pub fn fits(&self, width: u32, signedness: Signedness) -> bool {
        let bits = self.magnitude_bits();
        let width = u64::from(width);
        match (signedness, self.is_negative()) {
            (Signedness::Unsigned, true) => false,
            (_, true) => bits < width,
            (Signedness::Signed, false) => bits < width || bits == 0,
            (_, false) => bits <= width,
        }
    }

    /// Reduces the value modulo 2 to the `width`, into the range that a type's constants are
    /// stored in: unsigned for unsigned types and `i1`, otherwise signed.
    #[inline]
    pub fn wrap(self, width: u32, signedness: Signedness) -> Self {
        let unsigned = signedness == Signedness::Unsigned
            || (signedness == Signedness::Signless && width <= 1);
        if self.fits(
            width,
            if unsigned {
                Signedness::Unsigned
            } else {
                Signedness::Signed
            },
        ) {
            return self;
        }
        if let (Storage::Small(value), 1..64) = (&self.0, width) {
            let spare = 64 - width;
            return if unsigned {
                ((*value as u64) << spare >> spare).into()
            } else {
                (value << spare >> spare).into()
            };
        }
        let modulus = BigInt::from(1) << width;
        let low: BigInt = self.to_big() & (&modulus - 1);
        if !unsigned && width > 0 && low.bit(u64::from(width - 1)) {
            (low - modulus).into()
        } else {
            low.into()
        }
    }

    /// Appends the low `count` bytes of the two's complement form, least significant first.
    pub fn write_le_bytes(&self, count: usize, bytes: &mut Vec<u8>) {
        let end = bytes.len() + count;
        match &self.0 {
            Storage::Small(value) => bytes.extend_from_slice(&value.to_le_bytes()),
            Storage::Large(value) => bytes.extend(value.to_signed_bytes_le()),
        }
        bytes.resize(end, if self.is_negative() { 0xFF } else { 0 });
    }

    /// Reads an unsigned value, least significant byte first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        match bytes.len() {
            0..=8 => bytes
                .iter()
                .rfold(0u64, |value, &byte| value << 8 | u64::from(byte))
                .into(),
            _ => BigInt::from_bytes_le(Sign::Plus, bytes).into(),
        }
    }
}

impl std::ops::Neg for Integer {
    type Output = Self;

    fn neg(self) -> Self {
        self.to_i64()
            .and_then(i64::checked_neg)
            .map_or_else(|| (-self.to_big()).into(), Self::from)
    }
}

macro_rules! from_small {
    ($($small:ty),*) => {$(
        impl From<$small> for Integer {
            #[inline]
            fn from(value: $small) -> Self {
                Self(Storage::Small(value.into()))
            }
        }
    )*};
}

from_small!(i8, i16, i32, i64, u32);

impl From<u64> for Integer {
    #[inline]
    fn from(value: u64) -> Self {
        i64::try_from(value).map_or_else(|_| BigInt::from(value).into(), Self::from)
    }
}

impl From<BigInt> for Integer {
    fn from(value: BigInt) -> Self {
        i64::try_from(&value).map_or_else(|_| Self(Storage::Large(Box::new(value))), Self::from)
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Storage::Small(value) => value.fmt(formatter),
            Storage::Large(value) => value.fmt(formatter),
        }
    }
}

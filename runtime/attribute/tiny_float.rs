//! The float formats of at most eight bits, most of which `rustc_apfloat` lacks.

use super::FloatKind;

/// A format with so few values that rounding can look at them all.
pub(super) struct TinyFormat {
    width: u32,
    fraction_bits: u32,
    bias: i32,
    special: Special,
}

/// Which bit patterns are not finite numbers.
#[derive(PartialEq, Eq)]
enum Special {
    None,
    /// The highest exponent holds infinities and NaNs.
    Ieee,
    /// All ones, with either sign, is NaN.
    AllOnes,
    /// What would be negative zero is NaN.
    NegativeZero,
    /// There is no sign and no zero, and all ones is NaN.
    PowersOfTwo,
}

impl TinyFormat {
    pub fn of(kind: FloatKind) -> Self {
        let (fraction_bits, bias, special) = match kind {
            FloatKind::F4E2M1FN => (1, 1, Special::None),
            FloatKind::F6E2M3FN => (3, 1, Special::None),
            FloatKind::F6E3M2FN => (2, 3, Special::None),
            FloatKind::F8E3M4 => (4, 3, Special::Ieee),
            FloatKind::F8E4M3 => (3, 7, Special::Ieee),
            FloatKind::F8E5M2 => (2, 15, Special::Ieee),
            FloatKind::F8E4M3FN => (3, 7, Special::AllOnes),
            FloatKind::F8E4M3FNUZ => (3, 8, Special::NegativeZero),
            FloatKind::F8E4M3B11FNUZ => (3, 11, Special::NegativeZero),
            FloatKind::F8E5M2FNUZ => (2, 16, Special::NegativeZero),
            _ => (0, 127, Special::PowersOfTwo),
        };
        Self {
            width: kind.width(),
            fraction_bits,
            bias,
            special,
        }
    }

    /// The bit of the sign, which is also the number of magnitudes.
    fn sign_bit(&self) -> u32 {
        1 << (self.width - u32::from(self.special != Special::PowersOfTwo))
    }

    /// The value of a magnitude, as if no pattern were special.
    fn magnitude(&self, bits: u32) -> f64 {
        let exponent = bits >> self.fraction_bits;
        let fraction = bits % (1 << self.fraction_bits);
        let is_normal = exponent > 0 || self.special == Special::PowersOfTwo;
        let significand = fraction + (u32::from(is_normal) << self.fraction_bits);
        f64::from(significand)
            * 2f64.powi(
                if is_normal { exponent as i32 } else { 1 } - self.bias - self.fraction_bits as i32,
            )
    }

    /// The first magnitude that is not a finite number.
    fn limit(&self) -> u32 {
        match self.special {
            Special::None | Special::NegativeZero => self.sign_bit(),
            Special::AllOnes | Special::PowersOfTwo => self.sign_bit() - 1,
            Special::Ieee => self.sign_bit() - (1 << self.fraction_bits),
        }
    }

    pub fn decode(&self, bits: u32) -> f64 {
        let magnitude = match bits % self.sign_bit() {
            _ if self.special == Special::NegativeZero && bits == self.sign_bit() => f64::NAN,
            finite if finite < self.limit() => self.magnitude(finite),
            first if first == self.limit() && self.special == Special::Ieee => f64::INFINITY,
            _ => f64::NAN,
        };
        if bits >= self.sign_bit() {
            -magnitude
        } else {
            magnitude
        }
    }

    pub fn encode(&self, value: f64) -> u128 {
        let rounds_to = |&bits: &u32| {
            let halfway = (self.magnitude(bits) + self.magnitude(bits + 1)) / 2.0;
            value.abs() < halfway
                || (value.abs() == halfway && bits % 2 == 0 && self.fraction_bits > 0)
        };
        let sign = if value.is_sign_negative() && self.special != Special::PowersOfTwo {
            self.sign_bit()
        } else {
            0
        };
        let bits = match ((0..self.limit()).find(rounds_to), &self.special) {
            (Some(0), Special::NegativeZero) => 0,
            (Some(bits), _) => sign | bits,
            (None, Special::None) => sign | (self.limit() - 1),
            (None, Special::Ieee) if value.is_nan() => sign | (self.sign_bit() - 1),
            (None, _) => sign | self.limit(),
        };
        bits.into()
    }
}

//! Floats of every format, read and printed exactly.

use rustc_apfloat::ieee::{
    BFloat, Double, Half, IeeeFloat, Quad, Semantics, Single, X87DoubleExtended,
};
use rustc_apfloat::{Float as Arithmetic, FloatConvert};

use super::tiny_float::TinyFormat;

macro_rules! formats {
    ($($name:ident $keyword:literal $width:literal,)*) => {
        /// The format of a float type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatKind {
            $(#[doc = concat!("`", $keyword, "`.")] $name,)*
        }

        impl FloatKind {
            /// The name of the type.
            pub fn keyword(self) -> &'static str {
                match self { $(Self::$name => $keyword,)* }
            }

            /// The number of bits.
            pub fn width(self) -> u32 {
                match self { $(Self::$name => $width,)* }
            }

            /// The format whose type is called `keyword`.
            pub fn from_keyword(keyword: &[u8]) -> Option<Self> {
                [$(Self::$name),*].into_iter().find(|kind| kind.keyword().as_bytes() == keyword)
            }
        }
    };
}

formats! {
    F32 "f32" 32,
    F64 "f64" 64,
    F16 "f16" 16,
    BF16 "bf16" 16,
    TF32 "tf32" 19,
    F80 "f80" 80,
    F128 "f128" 128,
    F4E2M1FN "f4E2M1FN" 4,
    F6E2M3FN "f6E2M3FN" 6,
    F6E3M2FN "f6E3M2FN" 6,
    F8E3M4 "f8E3M4" 8,
    F8E4M3 "f8E4M3" 8,
    F8E4M3FN "f8E4M3FN" 8,
    F8E4M3FNUZ "f8E4M3FNUZ" 8,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8,
    F8E5M2 "f8E5M2" 8,
    F8E5M2FNUZ "f8E5M2FNUZ" 8,
    F8E8M0FNU "f8E8M0FNU" 8,
}

struct TensorFloatSemantics;

impl Semantics for TensorFloatSemantics {
    const BITS: usize = 19;
    const EXP_BITS: usize = 8;
}

/// Evaluates `$wide` with `$format` naming the arithmetic of `$kind`, or `$tiny` with `$layout`
/// describing a format of at most 8 bits.
macro_rules! dispatch {
    ($kind:expr, $format:ident => $wide:expr, $layout:ident => $tiny:expr) => {
        match $kind {
            FloatKind::F16 => {
                type $format = Half;
                $wide
            }
            FloatKind::BF16 => {
                type $format = BFloat;
                $wide
            }
            FloatKind::TF32 => {
                type $format = IeeeFloat<TensorFloatSemantics>;
                $wide
            }
            FloatKind::F32 => {
                type $format = Single;
                $wide
            }
            FloatKind::F64 => {
                type $format = Double;
                $wide
            }
            FloatKind::F80 => {
                type $format = X87DoubleExtended;
                $wide
            }
            FloatKind::F128 => {
                type $format = Quad;
                $wide
            }
            tiny => {
                let $layout = TinyFormat::of(tiny);
                $tiny
            }
        }
    };
}

/// The bits of a float. Its type says which format they are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float([u64; 2]);

impl Float {
    /// Takes the bits as they lie in memory.
    pub fn from_bits(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    /// The bits as they lie in memory.
    pub fn bits(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    /// Rounds a decimal literal once, to the nearest value of `kind`.
    pub fn parse(kind: FloatKind, literal: &str) -> Option<Self> {
        let bits = match kind {
            FloatKind::F32 => literal.parse::<f32>().ok()?.to_bits().into(),
            FloatKind::F64 => literal.parse::<f64>().ok()?.to_bits().into(),
            _ => dispatch!(kind,
                F => literal.parse::<F>().ok()?.to_bits(),
                layout => layout.encode(literal.parse().ok()?)),
        };
        Some(Self::from_bits(bits))
    }

    /// Rounds to the nearest value of another format.
    pub fn convert(self, from: FloatKind, to: FloatKind) -> Self {
        if from == to {
            return self;
        }
        let exact: Quad = dispatch!(from,
            F => F::from_bits(self.bits()).convert(&mut false).value,
            layout => double(layout.decode(self.bits() as u32)).convert(&mut false).value);
        let as_double = || FloatConvert::<Double>::convert(exact, &mut false).value;
        Self::from_bits(dispatch!(to,
            F => FloatConvert::<F>::convert(exact, &mut false).value.to_bits(),
            layout => layout.encode(f64::from_bits(as_double().to_bits() as u64))))
    }

    /// The shortest of three spellings that reads back as the same bits: seven digits with an
    /// exponent, every digit, or hexadecimal.
    pub fn literal(self, kind: FloatKind) -> String {
        let decimal = dispatch!(kind,
            F => decimal(F::from_bits(self.bits()), |text| Self::parse(kind, text) == Some(self)),
            layout => decimal(double(layout.decode(self.bits() as u32)), |_| true));
        decimal.unwrap_or_else(|| format!("0x{:X}", self.bits()))
    }
}

fn double(value: f64) -> Double {
    Double::from_bits(value.to_bits().into())
}

fn decimal(value: impl Arithmetic, reads_back: impl Fn(&str) -> bool) -> Option<String> {
    if !value.is_finite() {
        return None;
    }
    let short = format!("{value:#padding$.6}", padding = 0);
    if reads_back(&short) {
        return Some(short);
    }
    Some(value.to_string()).filter(|full| full.contains('.') && reads_back(full))
}

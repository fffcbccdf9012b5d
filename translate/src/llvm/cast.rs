//! Which conversions LLVM has.

use super::{Opcode, Shape, Type};

impl Type<'_> {
    /// Why LLVM has no such cast, given that the two types are of the right kinds. LLVM
    /// would fold a bad cast of a constant into nonsense, which its verifier would never see.
    pub fn broken_cast_rule(self, opcode: Opcode, to: Self) -> Option<&'static str> {
        let from = self;
        let [from_width, to_width] = [from, to].map(|ty| match ty.scalar().shape() {
            Shape::Integer(width) | Shape::Float(width) => Some(u64::from(width)),
            Shape::Tile => Some(8192),
            _ => None,
        });
        let [from_lanes, to_lanes] = [from, to].map(|ty| ty.lanes().unwrap_or((1, false)));
        let size = |width: Option<u64>, (lanes, scalable): (u32, bool)| {
            Some((width? * u64::from(lanes), scalable))
        };
        match opcode {
            Opcode::BitCast if matches!(from.scalar().shape(), Shape::Pointer(_)) => {
                (from.scalar() != to.scalar() || from_lanes != to_lanes)
                    .then_some("both must be as many pointers of one address space")
            }
            Opcode::BitCast => {
                let from_size = size(from_width, from_lanes);
                (from_size.is_none() || from_size != size(to_width, to_lanes))
                    .then_some("both must have the same number of bits")
            }
            _ if from.lanes() != to.lanes() => Some("both must have the same number of lanes"),
            Opcode::Trunc | Opcode::FPTrunc if to_width >= from_width => {
                Some("the result must be narrower")
            }
            Opcode::ZExt | Opcode::SExt | Opcode::FPExt if to_width <= from_width => {
                Some("the result must be wider")
            }
            _ => None,
        }
    }
}

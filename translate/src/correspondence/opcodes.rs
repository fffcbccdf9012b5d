//! The ops that differ from their kin only in their opcode.

use opforge::dialects::llvm::*;
use opforge::{Builder, Op, Type, Value};

use crate::llvm::Opcode;

macro_rules! opcodes {
    (binary { $($binary:ident => $binary_code:ident),* $(,)? }
     casts { $($cast:ident => $cast_code:ident),* $(,)? }) => {
        /// The opcode of a binary op or a cast.
        ///
        /// # Panics
        /// If the op is neither.
        #[inline]
        pub fn opcode_of(ir: &opforge::Module, op: Op) -> Opcode {
            $(if op.is::<$binary>(ir) { return Opcode::$binary_code; })*
            $(if op.is::<$cast>(ir) { return Opcode::$cast_code; })*
            panic!("'{}' is neither a binary op nor a cast", op.name(ir))
        }

        /// Inserts the op for an opcode, if that is a binary operator's.
        pub fn create_binary(
            builder: &mut Builder,
            opcode: Opcode,
            left: Value,
            right: Value,
        ) -> Option<Op> {
            match opcode {
                $(Opcode::$binary_code => Some(*$binary::create(builder, left, right)),)*
                _ => None,
            }
        }

        /// Inserts the op for an opcode, if that is a cast's.
        pub fn create_cast(
            builder: &mut Builder,
            opcode: Opcode,
            operand: Value,
            to: Type,
        ) -> Option<Op> {
            match opcode {
                $(Opcode::$cast_code => Some(*$cast::create(builder, operand, to)),)*
                _ => None,
            }
        }
    };
}

opcodes! {
    binary {
        AddOp => Add, SubOp => Sub, MulOp => Mul, ShlOp => Shl,
        UdivOp => UDiv, SdivOp => SDiv, LshrOp => LShr, AshrOp => AShr,
        UremOp => URem, SremOp => SRem, AndOp => And, OrOp => Or, XorOp => Xor,
        FaddOp => FAdd, FsubOp => FSub, FmulOp => FMul, FdivOp => FDiv, FremOp => FRem,
    }
    casts {
        TruncOp => Trunc, ZextOp => ZExt, SextOp => SExt, FptruncOp => FPTrunc, FpextOp => FPExt,
        SitofpOp => SIToFP, UitofpOp => UIToFP, FptosiOp => FPToSI, FptouiOp => FPToUI,
        PtrtointOp => PtrToInt, InttoptrOp => IntToPtr,
        AddrspacecastOp => AddrSpaceCast, BitcastOp => BitCast,
    }
}

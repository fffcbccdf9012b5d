//! How the dialect's enums correspond to LLVM's.

use inkwell::comdat::ComdatSelectionKind;
use inkwell::values::UnnamedAddress;
use inkwell::{AtomicRMWBinOp, FloatPredicate, GlobalVisibility, InlineAsmDialect, IntPredicate};
use opforge::dialects::llvm::{
    AsmDialect, AtomicBinOp, AtomicOrdering, ComdatKind, FCmpPredicate, FastmathFlags,
    ICmpPredicate, Linkage, TailCallKind, UnnamedAddr, Visibility,
};

use crate::llvm;

/// One of the dialect's enums that LLVM has too.
pub trait ToLlvm: Sized {
    type Llvm;

    fn to_llvm(self) -> Self::Llvm;

    /// The reverse, unless only LLVM has the value.
    fn from_llvm(value: Self::Llvm) -> Option<Self>;
}

macro_rules! correspondences {
    ($($ours:ty => $theirs:ty { $($case:ident => $counterpart:ident),* $(,)? })*) => {$(
        impl ToLlvm for $ours {
            type Llvm = $theirs;

            fn to_llvm(self) -> $theirs {
                match self {
                    $(Self::$case => <$theirs>::$counterpart),*
                }
            }

            fn from_llvm(value: $theirs) -> Option<Self> {
                $(if value == <$theirs>::$counterpart { return Some(Self::$case); })*
                None
            }
        }
    )*};
}

correspondences! {
    ICmpPredicate => IntPredicate {
        Eq => EQ, Ne => NE, Slt => SLT, Sle => SLE, Sgt => SGT, Sge => SGE,
        Ult => ULT, Ule => ULE, Ugt => UGT, Uge => UGE,
    }
    FCmpPredicate => FloatPredicate {
        Never => PredicateFalse, Always => PredicateTrue,
        Oeq => OEQ, Ogt => OGT, Oge => OGE, Olt => OLT, Ole => OLE, One => ONE, Ord => ORD,
        Ueq => UEQ, Ugt => UGT, Uge => UGE, Ult => ULT, Ule => ULE, Une => UNE, Uno => UNO,
    }
    AtomicOrdering => inkwell::AtomicOrdering {
        NotAtomic => NotAtomic, Unordered => Unordered, Monotonic => Monotonic, Acquire => Acquire,
        Release => Release, AcqRel => AcquireRelease, SeqCst => SequentiallyConsistent,
    }
    AtomicBinOp => AtomicRMWBinOp {
        Xchg => Xchg, Add => Add, Sub => Sub, And => And, Nand => Nand, Or => Or, Xor => Xor,
        Max => Max, Min => Min, Umax => UMax, Umin => UMin,
        Fadd => FAdd, Fsub => FSub, Fmax => FMax, Fmin => FMin,
        Fmaximum => FMaximum, Fminimum => FMinimum,
        UincWrap => UIncWrap, UdecWrap => UDecWrap, UsubCond => USubCond, UsubSat => USubSat,
    }
    Linkage => inkwell::module::Linkage {
        External => External, AvailableExternally => AvailableExternally,
        ExternWeak => ExternalWeak, Common => Common,
        Linkonce => LinkOnceAny, LinkonceOdr => LinkOnceODR, Weak => WeakAny, WeakOdr => WeakODR,
        Appending => Appending, Internal => Internal, Private => Private,
    }
    Visibility => GlobalVisibility { Default => Default, Hidden => Hidden, Protected => Protected }
    UnnamedAddr => UnnamedAddress { None => None, Local => Local, Global => Global }
    ComdatKind => ComdatSelectionKind {
        Any => Any, Exactmatch => ExactMatch, Largest => Largest,
        Nodeduplicate => NoDuplicates, Samesize => SameSize,
    }
    TailCallKind => llvm::TailCallKind {
        None => LLVMTailCallKindNone, Tail => LLVMTailCallKindTail,
        Musttail => LLVMTailCallKindMustTail, Notail => LLVMTailCallKindNoTail,
    }
    AsmDialect => InlineAsmDialect { Att => ATT, Intel => Intel }
}

/// The fast-math flags, in the order of the C API's bits.
const FAST_MATH_BITS: [FastmathFlags; 7] = [
    FastmathFlags::REASSOC,
    FastmathFlags::NNAN,
    FastmathFlags::NINF,
    FastmathFlags::NSZ,
    FastmathFlags::ARCP,
    FastmathFlags::CONTRACT,
    FastmathFlags::AFN,
];

impl ToLlvm for FastmathFlags {
    type Llvm = u32;

    fn to_llvm(self) -> u32 {
        FAST_MATH_BITS
            .iter()
            .rfold(0, |bits, &flag| bits << 1 | u32::from(self.contains(flag)))
    }

    fn from_llvm(bits: u32) -> Option<Self> {
        let set = (0..)
            .zip(FAST_MATH_BITS)
            .filter(|(bit, _)| bits >> bit & 1 == 1);
        Some(set.fold(Self::NONE, |flags, (_, flag)| flags | flag))
    }
}

//! The names of LLVM's attributes, and the fields that hold them.

use opforge::dialects::llvm::{MemoryEffectsAttr, ModRefInfo};
use opforge::{Context, Enumeration};

/// The parameter attributes that the dialect spells as `llvm.` and LLVM's name. It also has
/// `llvm.nocapture`. Any other entry of a parameter's dictionary is not meant for LLVM.
pub const PARAMETER_ATTRIBUTES: &[&str] = &[
    "align",
    "alignstack",
    "allocalign",
    "allocptr",
    "byref",
    "byval",
    "dereferenceable",
    "dereferenceable_or_null",
    "elementtype",
    "inalloca",
    "inreg",
    "nest",
    "noalias",
    "nofree",
    "nonnull",
    "noundef",
    "preallocated",
    "range",
    "readnone",
    "readonly",
    "returned",
    "signext",
    "sret",
    "writeonly",
    "zeroext",
];

/// LLVM's name for each flag of the family `Behaviour`, and the flag's.
pub const BEHAVIOUR_FLAGS: &[(&str, &str)] = &[
    ("convergent", "convergent"),
    ("nounwind", "no_unwind"),
    ("willreturn", "will_return"),
    ("noinline", "no_inline"),
    ("alwaysinline", "always_inline"),
    ("inlinehint", "inline_hint"),
];

/// How a field holds the value of one of LLVM's string attributes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// As it is.
    Text,
    /// As a boolean, for `"true"` or `"false"`.
    Truth,
    /// As a unit: the string is empty.
    Presence,
}

/// The string attributes that steer code generation, each with its field of `llvm.func`.
pub const CODE_GENERATION: &[(&str, &str, Holds)] = &[
    ("target-cpu", "target_cpu", Holds::Text),
    ("tune-cpu", "tune_cpu", Holds::Text),
    ("prefer-vector-width", "prefer_vector_width", Holds::Text),
    ("reciprocal-estimates", "reciprocal_estimates", Holds::Text),
    (
        "instrument-function-entry",
        "instrument_function_entry",
        Holds::Text,
    ),
    (
        "instrument-function-exit",
        "instrument_function_exit",
        Holds::Text,
    ),
    ("denormal-fp-math", "denormal_fp_math", Holds::Text),
    ("denormal-fp-math-f32", "denormal_fp_math_f32", Holds::Text),
    ("fp-contract", "fp_contract", Holds::Text),
    ("no-infs-fp-math", "no_infs_fp_math", Holds::Truth),
    ("no-nans-fp-math", "no_nans_fp_math", Holds::Truth),
    (
        "no-signed-zeros-fp-math",
        "no_signed_zeros_fp_math",
        Holds::Truth,
    ),
    (
        "aarch64_pstate_sm_enabled",
        "arm_streaming",
        Holds::Presence,
    ),
    (
        "aarch64_pstate_sm_body",
        "arm_locally_streaming",
        Holds::Presence,
    ),
    (
        "aarch64_pstate_sm_compatible",
        "arm_streaming_compatible",
        Holds::Presence,
    ),
    ("aarch64_new_za", "arm_new_za", Holds::Presence),
    ("aarch64_in_za", "arm_in_za", Holds::Presence),
    ("aarch64_out_za", "arm_out_za", Holds::Presence),
    ("aarch64_inout_za", "arm_inout_za", Holds::Presence),
    ("aarch64_preserves_za", "arm_preserves_za", Holds::Presence),
];

/// The value of the `memory` attribute that promises nothing.
pub const ANY_MEMORY_EFFECT: u64 = 0xFFF;

/// The value of LLVM's `memory` attribute. Each kind of memory takes two bits, the lowest first.
pub fn pack_memory_effects(context: &Context, effects: MemoryEffectsAttr) -> u64 {
    let kinds = [
        effects.arg_mem(context),
        effects.inaccessible_mem(context),
        effects.errno_mem(context),
        effects.other(context),
        effects.target_mem0(context),
        effects.target_mem1(context),
    ];
    kinds.iter().rfold(0, |bits, kind| bits << 2 | kind.bits())
}

/// The reverse of [`pack_memory_effects`].
pub fn unpack_memory_effects(context: &Context, bits: u64) -> MemoryEffectsAttr {
    let [argument, inaccessible, errno, other, target0, target1] = std::array::from_fn(|kind| {
        ModRefInfo::from_bits(bits >> (2 * kind) & 3).expect("any two bits are a case")
    });
    MemoryEffectsAttr::new(
        context,
        other,
        argument,
        inaccessible,
        errno,
        target0,
        target1,
    )
}

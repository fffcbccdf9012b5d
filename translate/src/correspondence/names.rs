//! The names of what has a field or an op of its own, and so no row in a table.

/// Attributes of functions, calls and parameters.
pub mod attribute {
    pub const ALIGN: &str = "align";
    pub const CAPTURES: &str = "captures";
    pub const ELEMENT_TYPE: &str = "elementtype";
    pub const FRAME_POINTER: &str = "frame-pointer";
    pub const MEMORY: &str = "memory";
    /// The dialect's older name for `captures(none)`.
    pub const NO_CAPTURE: &str = "nocapture";
    pub const OPTIMIZE_NONE: &str = "optnone";
    pub const STRICT_FLOATS: &str = "strictfp";
    pub const TARGET_FEATURES: &str = "target-features";
    pub const UNWIND_TABLE: &str = "uwtable";
    pub const VSCALE_RANGE: &str = "vscale_range";
}

/// The kinds of metadata that are attached to instructions and symbols.
pub mod attachment {
    pub const ACCESS_GROUP: &str = "llvm.access.group";
    pub const ALIAS_SCOPE: &str = "alias.scope";
    pub const DEBUG: &str = "dbg";
    pub const DEREFERENCEABLE: &str = "dereferenceable";
    pub const DEREFERENCEABLE_OR_NULL: &str = "dereferenceable_or_null";
    pub const INVARIANT_GROUP: &str = "invariant.group";
    pub const INVARIANT_LOAD: &str = "invariant.load";
    pub const LOOP: &str = "llvm.loop";
    pub const MEMORY_MODEL: &str = "mmra";
    pub const NO_ALIAS: &str = "noalias";
    pub const NONTEMPORAL: &str = "nontemporal";
    pub const PROFILE: &str = "prof";
    pub const REQUIRED_SUB_GROUP_SIZE: &str = "intel_reqd_sub_group_size";
    pub const REQUIRED_WORK_GROUP_SIZE: &str = "reqd_work_group_size";
    pub const TBAA: &str = "tbaa";
    pub const VECTOR_TYPE_HINT: &str = "vec_type_hint";
    pub const WORK_GROUP_SIZE_HINT: &str = "work_group_size_hint";
}

/// A module's named lists of metadata.
pub mod list {
    pub const COMPILE_UNITS: &str = "llvm.dbg.cu";
    pub const LIBRARIES: &str = "llvm.dependent-libraries";
    pub const LINKER_OPTIONS: &str = "llvm.linker.options";
    pub const MODULE_FLAGS: &str = crate::llvm::MODULE_FLAGS;
    /// Those whose one string is the module's attribute of the same name.
    pub const NOTES: [&str; 2] = ["llvm.ident", "llvm.commandline"];
}

/// The dialect's names for attributes that no spec declares. All but the last are a module's.
pub mod discardable {
    pub const ASSEMBLY: &str = "llvm.module_asm";
    pub const DATA_LAYOUT: &str = "llvm.data_layout";
    pub const LAYOUT_SPEC: &str = "dlti.dl_spec";
    pub const LIBRARIES: &str = "llvm.dependent_libraries";
    pub const TRIPLE: &str = "llvm.target_triple";
    pub const MEMORY_MODEL: &str = "llvm.mmra";
}

/// The first operands of `!prof`.
pub mod profile {
    pub const BRANCH_WEIGHTS: &str = "branch_weights";
    pub const ENTRY_COUNT: &str = "function_entry_count";
}

/// The variables that list the functions to run at the start and at the end.
pub mod variable {
    pub const CONSTRUCTORS: &str = "llvm.global_ctors";
    pub const DESTRUCTORS: &str = "llvm.global_dtors";
}

/// Intrinsics, and the strings that the constrained ones take.
pub mod intrinsic {
    use opforge::definition::OpInfo;

    /// What precedes a case of `RoundingMode`.
    pub const ROUNDING: &str = "round.";
    /// What precedes a case of `FPExceptionBehavior`.
    pub const EXCEPTIONS: &str = "fpexcept.";

    /// What follows `llvm.` in the name of the intrinsic that an op calls. `callee` is its fact
    /// of that name, which is empty if the op is named after the intrinsic.
    pub fn of_op(info: &'static OpInfo, callee: &'static str) -> &'static str {
        match callee {
            "" => info.name.trim_start_matches("llvm.intr."),
            full => full.trim_start_matches("llvm."),
        }
    }
}

//! The fields of the module flag `ProfileSummary`, in the order in which LLVM reads them.

/// The key of the profile's format.
pub const FORMAT: &str = "ProfileFormat";

/// The key of each count, and its parameter of `#llvm.profile_summary`.
pub const COUNTS: &[(&str, &str)] = &[
    ("TotalCount", "total_count"),
    ("MaxCount", "max_count"),
    ("MaxInternalCount", "max_internal_count"),
    ("MaxFunctionCount", "max_function_count"),
    ("NumCounts", "num_counts"),
    ("NumFunctions", "num_functions"),
    ("IsPartialProfile", "is_partial_profile"),
];

/// The key of the share of the program that a partial profile covers.
pub const RATIO: &str = "PartialProfileRatio";

/// The key of the counts for each cut-off.
pub const DETAILS: &str = "DetailedSummary";

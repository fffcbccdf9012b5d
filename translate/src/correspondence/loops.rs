//! The hints of `!llvm.loop`, and where `#llvm.loop_annotation` holds each.

/// How a hint spells the value of a parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// It is there if the parameter is true.
    Present,
    /// It is there if the parameter is false.
    Denied,
    /// As an `i1`.
    Truth,
    /// As an `i1` that says the opposite.
    Negation,
    /// As an `i32`.
    Number,
    /// As an `i32` that is zero or one.
    NumberedTruth,
    /// As the node of a loop that a transformation will make.
    Followup,
}

/// The hints that one attribute holds.
pub struct Group {
    /// The attribute's name.
    pub attribute: &'static str,
    /// The annotation's parameter that holds the attribute. It is empty for the annotation itself.
    pub field: &'static str,
    /// LLVM's name for each hint, with its parameter.
    pub hints: &'static [(&'static str, &'static str, Form)],
}

/// The hint that lists access groups.
pub const PARALLEL_ACCESSES: &str = "llvm.loop.parallel_accesses";

/// All other hints, in the order in which they are exported. The annotation's own come first.
#[rustfmt::skip]
pub const GROUPS: &[Group] = &[
    Group { attribute: "llvm.loop_annotation", field: "", hints: &[
        ("llvm.loop.disable_nonforced", "disableNonforced", Form::Present),
        ("llvm.loop.mustprogress", "mustProgress", Form::Present),
        ("llvm.loop.isvectorized", "isVectorized", Form::NumberedTruth),
    ] },
    Group { attribute: "llvm.loop_vectorize", field: "vectorize", hints: &[
        ("llvm.loop.vectorize.enable", "disable", Form::Negation),
        ("llvm.loop.vectorize.predicate.enable", "predicateEnable", Form::Truth),
        ("llvm.loop.vectorize.scalable.enable", "scalableEnable", Form::Truth),
        ("llvm.loop.vectorize.width", "width", Form::Number),
        ("llvm.loop.vectorize.followup_vectorized", "followupVectorized", Form::Followup),
        ("llvm.loop.vectorize.followup_epilogue", "followupEpilogue", Form::Followup),
        ("llvm.loop.vectorize.followup_all", "followupAll", Form::Followup),
    ] },
    Group { attribute: "llvm.loop_interleave", field: "interleave", hints: &[
        ("llvm.loop.interleave.count", "count", Form::Number),
    ] },
    Group { attribute: "llvm.loop_unroll", field: "unroll", hints: &[
        ("llvm.loop.unroll.disable", "disable", Form::Present),
        ("llvm.loop.unroll.enable", "disable", Form::Denied),
        ("llvm.loop.unroll.count", "count", Form::Number),
        ("llvm.loop.unroll.runtime.disable", "runtimeDisable", Form::Truth),
        ("llvm.loop.unroll.full", "full", Form::Present),
        ("llvm.loop.unroll.followup_unrolled", "followupUnrolled", Form::Followup),
        ("llvm.loop.unroll.followup_remainder", "followupRemainder", Form::Followup),
        ("llvm.loop.unroll.followup_all", "followupAll", Form::Followup),
    ] },
    Group { attribute: "llvm.loop_unroll_and_jam", field: "unrollAndJam", hints: &[
        ("llvm.loop.unroll_and_jam.disable", "disable", Form::Present),
        ("llvm.loop.unroll_and_jam.enable", "disable", Form::Denied),
        ("llvm.loop.unroll_and_jam.count", "count", Form::Number),
        ("llvm.loop.unroll_and_jam.followup_outer", "followupOuter", Form::Followup),
        ("llvm.loop.unroll_and_jam.followup_inner", "followupInner", Form::Followup),
        ("llvm.loop.unroll_and_jam.followup_remainder_outer", "followupRemainderOuter", Form::Followup),
        ("llvm.loop.unroll_and_jam.followup_remainder_inner", "followupRemainderInner", Form::Followup),
        ("llvm.loop.unroll_and_jam.followup_all", "followupAll", Form::Followup),
    ] },
    Group { attribute: "llvm.loop_licm", field: "licm", hints: &[
        ("llvm.licm.disable", "disable", Form::Present),
        ("llvm.loop.licm_versioning.disable", "versioningDisable", Form::Present),
    ] },
    Group { attribute: "llvm.loop_distribute", field: "distribute", hints: &[
        ("llvm.loop.distribute.enable", "disable", Form::Negation),
        ("llvm.loop.distribute.followup_coincident", "followupCoincident", Form::Followup),
        ("llvm.loop.distribute.followup_sequential", "followupSequential", Form::Followup),
        ("llvm.loop.distribute.followup_fallback", "followupFallback", Form::Followup),
        ("llvm.loop.distribute.followup_all", "followupAll", Form::Followup),
    ] },
    Group { attribute: "llvm.loop_pipeline", field: "pipeline", hints: &[
        ("llvm.loop.pipeline.disable", "disable", Form::Truth),
        ("llvm.loop.pipeline.initiationinterval", "initiationinterval", Form::Number),
    ] },
    Group { attribute: "llvm.loop_peeled", field: "peeled", hints: &[
        ("llvm.loop.peeled.count", "count", Form::Number),
    ] },
    Group { attribute: "llvm.loop_unswitch", field: "unswitch", hints: &[
        ("llvm.loop.unswitch.partial.disable", "partialDisable", Form::Present),
    ] },
];

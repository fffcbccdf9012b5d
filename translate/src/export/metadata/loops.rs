//! Loop annotations, as `!llvm.loop`.

use opforge::dialects::llvm::{LoopAnnotationAttr, LoopLatch};
use opforge::{Attribute, Op};

use crate::export::Translator;
use crate::llvm::{self, Instruction, Metadata};

impl<'a> Translator<'a> {
    pub(in crate::export) fn attach_loop_annotation(
        &mut self,
        op: Op,
        terminator: Instruction<'a>,
    ) {
        if let Some(annotation) = op
            .cast::<LoopLatch>(self.ir)
            .and_then(|op| op.loop_annotation(self.ir))
        {
            let node = self.loop_node(annotation);
            self.attach(terminator, "llvm.loop", node);
        }
    }

    fn loop_node(&mut self, annotation: LoopAnnotationAttr) -> Metadata<'a> {
        self.node_for(annotation, |translator| {
            let mut hints = Hints {
                translator,
                nodes: Vec::new(),
            };
            hints.add_all(annotation);
            Metadata::self_referential(hints.translator.context, &hints.nodes)
        })
    }
}

/// The operands of a loop's node. Each is a tuple that starts with a name.
struct Hints<'t, 'a> {
    translator: &'t mut Translator<'a>,
    nodes: Vec<Metadata<'a>>,
}

impl<'a> Hints<'_, 'a> {
    fn add_all(&mut self, annotation: LoopAnnotationAttr) {
        let ir = self.translator.ir;
        let negated = |disable: Option<bool>| disable.map(|disable| !disable);
        self.unit(
            "llvm.loop.disable_nonforced",
            annotation.disable_nonforced(ir),
        );
        self.unit("llvm.loop.mustprogress", annotation.must_progress(ir));
        if let Some(is_vectorized) = annotation.is_vectorized(ir) {
            self.add(
                "llvm.loop.isvectorized",
                &[self.translator.metadata_i32(is_vectorized.into())],
            );
        }
        if let Some(vectorize) = annotation.vectorize(ir) {
            self.truth("llvm.loop.vectorize.enable", negated(vectorize.disable(ir)));
            self.truth(
                "llvm.loop.vectorize.predicate.enable",
                vectorize.predicate_enable(ir),
            );
            self.truth(
                "llvm.loop.vectorize.scalable.enable",
                vectorize.scalable_enable(ir),
            );
            self.number("llvm.loop.vectorize.width", vectorize.width(ir));
            self.followup(
                "llvm.loop.vectorize.followup_vectorized",
                vectorize.followup_vectorized(ir),
            );
            self.followup(
                "llvm.loop.vectorize.followup_epilogue",
                vectorize.followup_epilogue(ir),
            );
            self.followup(
                "llvm.loop.vectorize.followup_all",
                vectorize.followup_all(ir),
            );
        }
        self.number(
            "llvm.loop.interleave.count",
            annotation
                .interleave(ir)
                .map(|interleave| interleave.count(ir)),
        );
        if let Some(unroll) = annotation.unroll(ir) {
            self.unit("llvm.loop.unroll.disable", unroll.disable(ir));
            self.unit("llvm.loop.unroll.enable", negated(unroll.disable(ir)));
            self.number("llvm.loop.unroll.count", unroll.count(ir));
            self.truth(
                "llvm.loop.unroll.runtime.disable",
                unroll.runtime_disable(ir),
            );
            self.unit("llvm.loop.unroll.full", unroll.full(ir));
            self.followup(
                "llvm.loop.unroll.followup_unrolled",
                unroll.followup_unrolled(ir),
            );
            self.followup(
                "llvm.loop.unroll.followup_remainder",
                unroll.followup_remainder(ir),
            );
            self.followup("llvm.loop.unroll.followup_all", unroll.followup_all(ir));
        }
        if let Some(jam) = annotation.unroll_and_jam(ir) {
            self.unit("llvm.loop.unroll_and_jam.disable", jam.disable(ir));
            self.unit("llvm.loop.unroll_and_jam.enable", negated(jam.disable(ir)));
            self.number("llvm.loop.unroll_and_jam.count", jam.count(ir));
            self.followup(
                "llvm.loop.unroll_and_jam.followup_outer",
                jam.followup_outer(ir),
            );
            self.followup(
                "llvm.loop.unroll_and_jam.followup_inner",
                jam.followup_inner(ir),
            );
            self.followup(
                "llvm.loop.unroll_and_jam.followup_remainder_outer",
                jam.followup_remainder_outer(ir),
            );
            self.followup(
                "llvm.loop.unroll_and_jam.followup_remainder_inner",
                jam.followup_remainder_inner(ir),
            );
            self.followup(
                "llvm.loop.unroll_and_jam.followup_all",
                jam.followup_all(ir),
            );
        }
        if let Some(licm) = annotation.licm(ir) {
            self.unit("llvm.licm.disable", licm.disable(ir));
            self.unit(
                "llvm.loop.licm_versioning.disable",
                licm.versioning_disable(ir),
            );
        }
        if let Some(distribute) = annotation.distribute(ir) {
            self.truth(
                "llvm.loop.distribute.enable",
                negated(distribute.disable(ir)),
            );
            self.followup(
                "llvm.loop.distribute.followup_coincident",
                distribute.followup_coincident(ir),
            );
            self.followup(
                "llvm.loop.distribute.followup_sequential",
                distribute.followup_sequential(ir),
            );
            self.followup(
                "llvm.loop.distribute.followup_fallback",
                distribute.followup_fallback(ir),
            );
            self.followup(
                "llvm.loop.distribute.followup_all",
                distribute.followup_all(ir),
            );
        }
        if let Some(pipeline) = annotation.pipeline(ir) {
            self.truth("llvm.loop.pipeline.disable", pipeline.disable(ir));
            self.number(
                "llvm.loop.pipeline.initiationinterval",
                pipeline.initiationinterval(ir),
            );
        }
        self.number(
            "llvm.loop.peeled.count",
            annotation.peeled(ir).and_then(|peeled| peeled.count(ir)),
        );
        self.unit(
            "llvm.loop.unswitch.partial.disable",
            annotation
                .unswitch(ir)
                .and_then(|unswitch| unswitch.partial_disable(ir)),
        );
        let groups = Vec::from_iter(
            annotation
                .parallel_accesses(ir)
                .iter(ir)
                .map(|group| self.translator.access_group(group)),
        );
        if !groups.is_empty() {
            self.add("llvm.loop.parallel_accesses", &groups);
        }
    }

    fn add(&mut self, name: &str, values: &[Metadata<'a>]) {
        let context = self.translator.context;
        self.nodes.push(Metadata::tuple(
            context,
            &[&[Metadata::string(context, name)], values].concat(),
        ));
    }

    /// A hint that is true by being there.
    fn unit(&mut self, name: &str, value: Option<bool>) {
        if value == Some(true) {
            self.add(name, &[]);
        }
    }

    fn truth(&mut self, name: &str, value: Option<bool>) {
        if let Some(value) = value {
            self.add(
                name,
                &[Metadata::value(llvm::Value::bool(
                    self.translator.context,
                    value,
                ))],
            );
        }
    }

    fn number(&mut self, name: &str, value: Option<Attribute>) {
        if let Some(value) = value {
            self.add(
                name,
                &[self
                    .translator
                    .metadata_i32(self.translator.small_integer(value))],
            );
        }
    }

    /// The annotation of a loop that a transformation will make.
    fn followup(&mut self, name: &str, annotation: Option<LoopAnnotationAttr>) {
        if let Some(annotation) = annotation {
            let node = self.translator.loop_node(annotation);
            self.add(name, &[node]);
        }
    }
}

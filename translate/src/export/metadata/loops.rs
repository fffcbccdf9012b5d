//! Loop annotations, as `!llvm.loop`.

use opforge::dialects::llvm::{LoopAnnotationAttr, LoopLatch};
use opforge::{Attribute, Op};

use crate::correspondence::loops::{Form, GROUPS, PARALLEL_ACCESSES};
use crate::correspondence::{names, parameter};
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
            self.attach(terminator, names::attachment::LOOP, node);
        }
    }

    fn loop_node(&mut self, annotation: LoopAnnotationAttr) -> Metadata<'a> {
        self.node_for(annotation, |translator| {
            let mut hints = Hints {
                nodes: translator.loop_bounds(annotation),
                translator,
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
        for group in GROUPS {
            let holder = match group.field {
                "" => Some(*annotation),
                field => parameter(ir, *annotation, field),
            };
            for &(name, field, form) in group.hints {
                if let Some(value) = holder.and_then(|holder| parameter(ir, holder, field)) {
                    self.add_hint(name, form, value);
                }
            }
        }
        let groups = Vec::from_iter(
            annotation
                .parallel_accesses(ir)
                .iter(ir)
                .map(|group| self.translator.access_group(group)),
        );
        if !groups.is_empty() {
            self.add(PARALLEL_ACCESSES, &groups);
        }
    }

    fn add(&mut self, name: &str, values: &[Metadata<'a>]) {
        let context = self.translator.context;
        self.nodes.push(Metadata::tuple(
            context,
            &[&[Metadata::string(context, name)], values].concat(),
        ));
    }

    fn add_hint(&mut self, name: &str, form: Form, value: Attribute) {
        let translator = &mut *self.translator;
        let is_true = value == Attribute::TRUE;
        let context = translator.context;
        let truth = |value| Metadata::value(llvm::Value::bool(context, value));
        let operand = match form {
            Form::Present | Form::Denied if is_true != (form == Form::Present) => return,
            Form::Present | Form::Denied => None,
            Form::Truth => Some(truth(is_true)),
            Form::Negation => Some(truth(!is_true)),
            Form::Number | Form::NumberedTruth => {
                Some(translator.metadata_i32(translator.small_integer(value)))
            }
            Form::Followup => value
                .cast(translator.ir)
                .map(|followup| translator.loop_node(followup)),
        };
        self.add(name, operand.as_slice());
    }
}

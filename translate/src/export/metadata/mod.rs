//! From attributes to metadata.

mod aliasing;
mod loops;
mod module_flags;

use opforge::dialects::llvm::{MmraTagAttr, Weighted, WithDereferenceable};
use opforge::{ArrayOf, Attribute, AttributeValue, Name, Op, Result, bail, with_stack};

use super::{Translator, in_attribute};
use crate::correspondence::names;
use crate::llvm::{self, Instruction, Metadata, MetadataKind};

impl<'a> Translator<'a> {
    /// Attaches a tuple to an instruction as `!name`.
    pub(super) fn attach_tuple(
        &self,
        instruction: Instruction<'a>,
        name: &str,
        operands: &[Metadata<'a>],
    ) {
        self.attach(instruction, name, Metadata::tuple(self.context, operands));
    }

    fn attach(&self, instruction: Instruction<'a>, name: &str, node: Metadata<'a>) {
        instruction.set_metadata(MetadataKind::new(self.context, name), node);
    }

    /// The node for an attribute. It is made once, so that a distinct node keeps its identity.
    fn node_for<Key: AttributeValue>(
        &mut self,
        key: Key,
        make: impl FnOnce(&mut Self) -> Metadata<'a>,
    ) -> Metadata<'a> {
        let key = key.to_attribute(self.ir).index();
        if let Some(known) = self.metadata.get(key) {
            return known;
        }
        let node = with_stack(|| make(self));
        self.metadata.set(key, node);
        node
    }

    pub(super) fn metadata_string(&self, text: Name) -> Metadata<'a> {
        Metadata::string(self.context, text.bytes(self.ir))
    }

    /// Says that what an access touches is not worth caching.
    pub(super) fn mark_nontemporal(&self, access: Instruction<'a>) {
        self.attach_tuple(
            access,
            names::attachment::NONTEMPORAL,
            &[self.metadata_i32(1)],
        );
    }

    pub(super) fn metadata_i32(&self, value: i32) -> Metadata<'a> {
        Metadata::value(llvm::Value::i32(self.context, value))
    }

    pub(super) fn metadata_i64(&self, value: i64) -> Metadata<'a> {
        Metadata::value(llvm::Value::i64(self.context, value))
    }

    /// The low 32 bits of an integer attribute of any type.
    pub(super) fn small_integer(&self, attribute: Attribute) -> i32 {
        let wrapped = attribute
            .as_integer(self.ir)
            .map(|value| value.clone().wrap(32, opforge::Signedness::Signed));
        wrapped.and_then(|value| value.to_i64()).unwrap_or_default() as i32
    }

    pub(super) fn attach_branch_weights(&self, op: Op, terminator: Instruction<'a>) {
        let ir = self.ir;
        let weights = op
            .cast::<Weighted>(ir)
            .and_then(|op| op.branch_weights(ir))
            .map_or(&[][..], |weights| weights.values(ir));
        if !weights.is_empty() {
            let mut operands = vec![Metadata::string(
                self.context,
                names::profile::BRANCH_WEIGHTS,
            )];
            operands.extend(
                weights
                    .iter()
                    .map(|&weight| self.metadata_i32(weight as i32)),
            );
            self.attach_tuple(terminator, names::attachment::PROFILE, &operands);
        }
    }

    pub(super) fn attach_dereferenceable(&self, op: Op, instruction: Instruction<'a>) {
        let ir = self.ir;
        if let Some(promise) = op
            .cast::<WithDereferenceable>(ir)
            .and_then(|op| op.dereferenceable(ir))
        {
            let name = if promise.may_be_null(ir) {
                names::attachment::DEREFERENCEABLE_OR_NULL
            } else {
                names::attachment::DEREFERENCEABLE
            };
            self.attach_tuple(
                instruction,
                name,
                &[self.metadata_i64(promise.bytes(ir) as i64)],
            );
        }
    }

    /// Attaches the tags in `llvm.mmra`, which any op may carry.
    pub(super) fn attach_memory_model_tags(
        &self,
        op: Op,
        instruction: Instruction<'a>,
    ) -> Result<()> {
        let key = names::discardable::MEMORY_MODEL;
        let Some(value) = op.discardable_attributes(self.ir).get(self.ir, key) else {
            return Ok(());
        };
        match self
            .memory_model_tags(value)
            .map_err(in_attribute(op, key))?[..]
        {
            [] => {}
            [tag] => self.attach(instruction, names::attachment::MEMORY_MODEL, tag),
            ref tags => self.attach_tuple(instruction, names::attachment::MEMORY_MODEL, tags),
        }
        Ok(())
    }

    fn memory_model_tags(&self, value: Attribute) -> Result<Vec<Metadata<'a>>> {
        let ir = self.ir;
        let node = |tag: MmraTagAttr| {
            Metadata::tuple(
                self.context,
                &[tag.prefix(ir), tag.suffix(ir)].map(|part| self.metadata_string(part)),
            )
        };
        match (value.cast(ir), value.cast::<ArrayOf<MmraTagAttr>>(ir)) {
            (Some(tag), _) => Ok(vec![node(tag)]),
            (_, Some(tags)) => Ok(tags.iter(ir).map(node).collect()),
            _ => bail!(
                "needs a '#llvm.mmra_tag' or an array of them for 'llvm.mmra', not {}",
                value.display(ir)
            ),
        }
    }
}

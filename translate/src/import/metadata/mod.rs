//! From metadata to attributes. A node that has no counterpart, or an unexpected shape, gives nothing.

mod aliasing;
mod loops;
mod module_flags;

use std::rc::Rc;

use foldhash::HashMap;
use opforge::dialects::llvm::{DereferenceableAttr, MmraTagAttr, VecTypeHintAttr};
use opforge::{ArrayOf, Attribute, AttributeValue, DenseI32Array, Op, with_stack};

use super::Importer;
use crate::llvm::read::Operand;
use crate::llvm::{self, Metadata};

/// What a node is read as. One node may be read in several ways.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    AccessGroup,
    AliasDomain,
    AliasScope,
    AliasScopes,
    TbaaType,
    TbaaTag,
    Loop,
}

/// The nodes and the kinds of attachment that have been met.
#[derive(Default)]
pub(super) struct Known<'c> {
    nodes: HashMap<(Role, Metadata<'c>), Option<Attribute>>,
    kinds: HashMap<u32, Rc<str>>,
}

impl<'c> Importer<'c> {
    /// The attribute for a node. It is made once, so that a distinct node keeps its identity.
    fn attribute_for<T: AttributeValue>(
        &mut self,
        role: Role,
        node: Metadata<'c>,
        convert: impl FnOnce(&mut Self, &[Operand<'c>]) -> Option<T>,
    ) -> Option<T> {
        let context = self.context;
        if let Some(known) = self.metadata.nodes.get(&(role, node)) {
            return known.map(|known| T::from_checked(context, known));
        }
        // A node that leads back to itself finds this, and fails.
        self.metadata.nodes.insert((role, node), None);
        let converted = with_stack(|| convert(self, &node.read_operands(self.llvm)));
        self.metadata.nodes.insert(
            (role, node),
            converted.map(|value| value.to_attribute(context)),
        );
        converted
    }

    fn kind_name(&mut self, kind: u32) -> Rc<str> {
        self.metadata
            .kinds
            .entry(kind)
            .or_insert_with(|| format!("!{}", self.scratch.metadata_kind_name(kind)).into())
            .clone()
    }

    /// Imports what is attached to an instruction, which may have become no op.
    pub(super) fn import_attachments(&mut self, instruction: llvm::Value<'c>, op: Option<Op>) {
        for (kind, node) in instruction.attachments() {
            self.import_attachment(op, kind, node);
        }
    }

    pub(super) fn import_symbol_attachments(&mut self, symbol: llvm::Global<'c>, op: Op) {
        for (kind, node) in symbol.attachments() {
            if &*self.kind_name(kind) != "!dbg"
                || self.import_symbol_debug_info(symbol, op, node).is_none()
            {
                self.import_attachment(Some(op), kind, node);
            }
        }
    }

    fn import_attachment(&mut self, op: Option<Op>, kind: u32, node: Metadata<'c>) {
        let name = self.kind_name(kind);
        match op {
            Some(op)
                if &*name == "!mmra"
                    && let Some(tags) = self.memory_model_tags(node) =>
            {
                self.set_discardable(op, "llvm.mmra", tags)
            }
            Some(op)
                if let Some((field, value)) = self.attachment_field(op, &name, node)
                    && self.set(op, field, value) => {}
            _ => self.drop_hint(&name),
        }
    }

    /// The field that stands for an attachment, and its value.
    fn attachment_field<'n>(
        &mut self,
        op: Op,
        name: &'n str,
        node: Metadata<'c>,
    ) -> Option<(&'n str, Attribute)> {
        let (context, llvm) = (self.context, self.llvm);
        let first_integer = || node.read_operands(llvm).first()?.integer();
        Some(match name {
            "!tbaa" => (
                "tbaa",
                ArrayOf::new(context, [self.tbaa_tag(node)?]).to_attribute(context),
            ),
            "!alias.scope" => (
                "alias_scopes",
                self.alias_scopes(node)?.to_attribute(context),
            ),
            "!noalias" => (
                "noalias_scopes",
                self.alias_scopes(node)?.to_attribute(context),
            ),
            "!llvm.access.group" => (
                "access_groups",
                ArrayOf::new(context, self.access_groups(node)?).to_attribute(context),
            ),
            "!llvm.loop" => ("loop_annotation", self.loop_annotation(node)?),
            "!nontemporal" => ("nontemporal", Attribute::UNIT),
            "!invariant.load" => ("invariant", Attribute::UNIT),
            "!invariant.group" => ("invariantGroup", Attribute::UNIT),
            "!dereferenceable" | "!dereferenceable_or_null" => (
                "dereferenceable",
                DereferenceableAttr::new(context, first_integer()?, name.ends_with("null")).into(),
            ),
            "!prof" => self.profile(op, &node.read_operands(llvm))?,
            "!intel_reqd_sub_group_size" => {
                (&name[1..], (first_integer()? as i32).to_attribute(context))
            }
            "!work_group_size_hint" | "!reqd_work_group_size" => {
                (&name[1..], self.integers(&node.read_operands(llvm))?)
            }
            "!vec_type_hint" => {
                let [Operand::Constant(example), is_signed] = node.read_operands(llvm)[..] else {
                    return None;
                };
                (
                    &name[1..],
                    VecTypeHintAttr::new(context, self.ty(example.ty()), is_signed.integer()? != 0)
                        .into(),
                )
            }
            _ => return None,
        })
    }

    fn profile(&self, op: Op, operands: &[Operand<'c>]) -> Option<(&'static str, Attribute)> {
        match operands {
            [Operand::String(b"function_entry_count"), count] => Some((
                "function_entry_count",
                (count.integer()? as i64).to_attribute(self.context),
            )),
            [
                Operand::String(b"branch_weights"),
                Operand::String(b"expected"),
                weights @ ..,
            ]
            | [Operand::String(b"branch_weights"), weights @ ..]
                if weights.len() == op.successors(&self.ir).len() =>
            {
                Some(("branch_weights", self.integers(weights)?))
            }
            _ => None,
        }
    }

    fn integers(&self, operands: &[Operand<'c>]) -> Option<Attribute> {
        let numbers = operands
            .iter()
            .map(|operand| Some(operand.integer()? as i32))
            .collect::<Option<Vec<_>>>()?;
        Some(DenseI32Array::new(self.context, numbers).to_attribute(self.context))
    }

    /// One tag, or an array of them.
    fn memory_model_tags(&self, node: Metadata<'c>) -> Option<Attribute> {
        let tag = |node| match self.strings(node)?[..] {
            [prefix, suffix] => Some(Attribute::from(MmraTagAttr::new(
                self.context,
                prefix,
                suffix,
            ))),
            _ => None,
        };
        tag(node).or_else(|| {
            let tags = node
                .read_operands(self.llvm)
                .into_iter()
                .map(|operand| tag(operand.node()?));
            Some(
                ArrayOf::new(self.context, tags.collect::<Option<Vec<_>>>()?)
                    .to_attribute(self.context),
            )
        })
    }
}

//! From metadata to attributes. A node that has no counterpart, or an unexpected shape, gives nothing.

mod aliasing;
mod loops;
mod module_flags;

use std::rc::Rc;

use foldhash::HashMap;
use opforge::dialects::llvm::{DereferenceableAttr, MmraTagAttr, VecTypeHintAttr};
use opforge::{ArrayOf, Attribute, AttributeValue, DenseI32Array, Op, Result, with_stack};

use super::{Importer, inexpressible};
use crate::correspondence::names::{attachment::*, discardable, profile};
use crate::llvm::read::Operand;
use crate::llvm::{self, Metadata};

/// The attachments that are no hints: a checked call of the symbol would trap without the first,
/// and the linker would keep its section without the second.
const BINDING_ON_SYMBOLS: [&str; 2] = ["kcfi_type", "exclude"];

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

    pub(super) fn kind_name(&mut self, kind: u32) -> Rc<str> {
        self.metadata
            .kinds
            .entry(kind)
            .or_insert_with(|| self.scratch.metadata_kind_name(kind).into())
            .clone()
    }

    /// Imports what is attached to an instruction, which may have become no op.
    pub(super) fn import_attachments(&mut self, instruction: llvm::Value<'c>, op: Option<Op>) {
        for (kind, node) in instruction.attachments() {
            self.import_attachment(op, kind, node);
        }
    }

    pub(super) fn import_symbol_attachments(
        &mut self,
        symbol: llvm::Global<'c>,
        op: Op,
    ) -> Result<()> {
        for (kind, node) in symbol.attachments() {
            let name = self.kind_name(kind);
            if BINDING_ON_SYMBOLS.contains(&&*name) {
                return Err(inexpressible(format_args!("'!{name}'")));
            } else if &*name != DEBUG || self.import_symbol_debug_info(symbol, op, node).is_none() {
                self.import_attachment(Some(op), kind, node);
            }
        }
        Ok(())
    }

    fn import_attachment(&mut self, op: Option<Op>, kind: u32, node: Metadata<'c>) {
        let name = self.kind_name(kind);
        match op {
            Some(op)
                if &*name == MEMORY_MODEL
                    && let Some(tags) = self.memory_model_tags(node) =>
            {
                self.set_discardable(op, discardable::MEMORY_MODEL, tags);
            }
            Some(op)
                if let Some((field, value)) = self.attachment_field(op, &name, node)
                    && self.set(op, field, value) => {}
            _ => self.drop_hint(&format!("!{name}")),
        }
    }

    /// The field that stands for an attachment, and its value.
    fn attachment_field<'n>(
        &mut self,
        op: Op,
        name: &'n str,
        node: Metadata<'c>,
    ) -> Option<(&'n str, Attribute)> {
        let context = self.context;
        let llvm = self.llvm;
        let first_integer = || node.read_operands(llvm).first()?.integer();
        Some(match name {
            TBAA => ("tbaa", self.tbaa_tags(node)?.to_attribute(context)),
            ALIAS_SCOPE => (
                "alias_scopes",
                self.alias_scopes(node)?.to_attribute(context),
            ),
            NO_ALIAS => (
                "noalias_scopes",
                self.alias_scopes(node)?.to_attribute(context),
            ),
            ACCESS_GROUP => (
                "access_groups",
                ArrayOf::new(context, self.access_groups(node)?).to_attribute(context),
            ),
            LOOP => ("loop_annotation", self.loop_annotation(node)?),
            NONTEMPORAL => ("nontemporal", Attribute::UNIT),
            INVARIANT_LOAD => ("invariant", Attribute::UNIT),
            INVARIANT_GROUP => ("invariantGroup", Attribute::UNIT),
            DEREFERENCEABLE | DEREFERENCEABLE_OR_NULL => (
                "dereferenceable",
                DereferenceableAttr::new(context, first_integer()?, name != DEREFERENCEABLE).into(),
            ),
            PROFILE => self.profile(op, &node.read_operands(llvm))?,
            REQUIRED_SUB_GROUP_SIZE => (name, (first_integer()? as i32).to_attribute(context)),
            WORK_GROUP_SIZE_HINT | REQUIRED_WORK_GROUP_SIZE => {
                (name, self.integers(&node.read_operands(llvm))?)
            }
            VECTOR_TYPE_HINT => {
                let [Operand::Constant(example), is_signed] = node.read_operands(llvm)[..] else {
                    return None;
                };
                (
                    name,
                    VecTypeHintAttr::new(context, self.ty(example.ty()), is_signed.integer()? != 0)
                        .into(),
                )
            }
            _ => return None,
        })
    }

    fn profile(&self, op: Op, operands: &[Operand<'c>]) -> Option<(&'static str, Attribute)> {
        let (kind, operands) = operands.split_first()?;
        match (str::from_utf8(kind.string()?).ok()?, operands) {
            (profile::ENTRY_COUNT, [count]) => Some((
                "function_entry_count",
                (count.integer()? as i64).to_attribute(self.context),
            )),
            (profile::BRANCH_WEIGHTS, [Operand::String(b"expected"), weights @ ..] | weights)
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

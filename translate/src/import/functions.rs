//! Functions and their attributes.

use opforge::dialects::llvm::{
    FramePointerKind, FuncOp, TargetFeaturesAttr, UWTableKind, VscaleRangeAttr,
};
use opforge::{ArrayOf, Attribute, AttributeValue, Enumeration, Result};

use super::attributes::Content;
use super::calls::calling_convention;
use super::{Importer, inexpressible};
use crate::correspondence::attributes::{CODE_GENERATION, Holds, unpack_memory_effects};
use crate::correspondence::names::attribute::*;
use crate::llvm::read::Attributed;
use crate::llvm::{self, AttributeLoc, Shape};

/// The attributes that a declaration keeps in `passthrough`, as in MLIR, since export reads their
/// fields only for a definition.
const PASSED_THROUGH_IF_DECLARED: [&[u8]; 3] = [
    b"target-cpu",
    b"prefer-vector-width",
    b"reciprocal-estimates",
];

impl<'c> Importer<'c> {
    pub(super) fn import_function(&mut self, function: llvm::Global<'c>) -> Result<FuncOp> {
        if function.has_prefix() || function.has_prologue() {
            return Err(inexpressible("prefix or prologue data"));
        }
        if function.address().ty().shape() != Shape::Pointer(self.program_address_space()) {
            return Err(inexpressible(
                "a function outside the layout's address space for code",
            ));
        }
        let context = self.context;
        let name = self.symbol_name(function);
        let signature = self.signature(function.content_type());
        let personality = function
            .personality()
            .map(|routine| self.symbol(routine))
            .transpose()?;
        let op = FuncOp::create(&mut self.builder(), name, signature)
            .set_c_conv(
                &mut self.ir,
                calling_convention(function.calling_convention())?,
            )
            .set_personality(&mut self.ir, personality)
            .set_garbage_collector(
                &mut self.ir,
                function.garbage_collector().map(|name| context.name(name)),
            );
        self.describe_symbol(function, *op)?;

        let mut passthrough = Vec::new();
        for attribute in Attributed::Function(function).at(AttributeLoc::Function) {
            let (name, content) = &*self.read_attribute(attribute);
            let is_passed =
                function.is_declaration() && PASSED_THROUGH_IF_DECLARED.contains(&&name[..]);
            match self.function_field(name, content) {
                Some((field, value)) if !is_passed => _ = self.set(*op, field, value),
                _ if *content == Content::Nothing && self.set_behaviour_flag(*op, name) => {}
                _ => passthrough.extend(self.listed_attribute(name, content)?),
            }
        }
        op.set_passthrough(
            &mut self.ir,
            (!passthrough.is_empty()).then(|| ArrayOf::new(context, passthrough)),
        );
        self.import_parameter_attributes(
            Attributed::Function(function),
            *op,
            0..function.parameters().count() as u32,
        )?;
        self.import_symbol_attachments(function, *op)?;
        self.import_body(op.body(&self.ir), function)?;
        Ok(op)
    }

    /// The field of `llvm.func` that can hold an attribute, and its value there.
    fn function_field(&self, name: &[u8], content: &Content) -> Option<(&'static str, Attribute)> {
        let context = self.context;
        Some(match (str::from_utf8(name).ok()?, content) {
            (OPTIMIZE_NONE, Content::Nothing) => ("optimize_none", Attribute::UNIT),
            (MEMORY, &Content::Integer(bits)) => (
                "memory_effects",
                unpack_memory_effects(context, bits).into(),
            ),
            (UNWIND_TABLE, &Content::Integer(kind)) => (
                "uwtable_kind",
                UWTableKind::from_bits(kind)?.to_attribute(context),
            ),
            (VSCALE_RANGE, &Content::Integer(bounds)) => {
                let [least, most] =
                    [bounds >> 32, bounds].map(|bound| (bound as i32).to_attribute(context));
                (
                    "vscale_range",
                    VscaleRangeAttr::new(context, least, most).into(),
                )
            }
            (FRAME_POINTER, Content::String(kind)) => (
                "frame_pointer",
                FramePointerKind::INFO.write(context, FramePointerKind::INFO.case(kind)?),
            ),
            (TARGET_FEATURES, Content::String(list)) => {
                let features = list.split(|&byte| byte == b',');
                features
                    .clone()
                    .all(|feature| matches!(feature, [b'+' | b'-', ..]))
                    .then_some(())?;
                let features = ArrayOf::new(context, features.map(|feature| context.name(feature)));
                (
                    "target_features",
                    TargetFeaturesAttr::new(context, features).into(),
                )
            }
            (_, &Content::String(text)) => {
                let &(_, field, holds) = CODE_GENERATION
                    .iter()
                    .find(|(key, ..)| key.as_bytes() == name)?;
                let value = match (holds, text) {
                    (Holds::Text, _) => context.name(text).to_attribute(context),
                    (Holds::Truth, b"true") => Attribute::TRUE,
                    (Holds::Truth, b"false") => Attribute::FALSE,
                    (Holds::Presence, b"") => Attribute::UNIT,
                    _ => return None,
                };
                (field, value)
            }
            _ => return None,
        })
    }
}

//! Functions: their declarations, attributes and bodies.

use opforge::dialects::llvm::{FuncOp, Linkage, UWTableKind};
use opforge::{Attribute, Enumeration, Name, Result, bail};

use super::{Translator, in_attribute};
use crate::correspondence::attributes::{CODE_GENERATION, Holds};
use crate::correspondence::names;
use crate::llvm::{self, AttributeLoc, Metadata, MetadataKind};

/// The dialects whose attributes on a function MLIR translates, so that ignoring one would be wrong.
const GPU_PREFIXES: [&[u8]; 2] = [b"nvvm.", b"rocdl."];

impl<'a> Translator<'a> {
    pub(super) fn declare_function(&mut self, op: FuncOp) -> Result<()> {
        let ir = self.ir;
        let is_for_gpu = |(name, _): &&(Name, _)| {
            GPU_PREFIXES
                .iter()
                .any(|prefix| name.bytes(ir).starts_with(prefix))
        };
        if let Some((name, _)) = op
            .discardable_attributes(ir)
            .entries(ir)
            .iter()
            .find(is_for_gpu)
        {
            bail!(
                "has the attribute '{}', which changes the code for a GPU and is not translated",
                name.text(ir)
            );
        }
        let signature = self.ty(*op.function_type(ir))?;
        let function = self
            .module
            .declare_function(op.sym_name(ir).bytes(ir), signature)?;
        function.set_calling_convention(op.c_conv(ir).bits() as u32);
        if let Some(alignment) = self.alignment(*op)? {
            function.set_alignment(alignment)?;
        }
        if let Some(name) = op.garbage_collector(ir) {
            function.set_garbage_collector(name.bytes(ir))?;
        }

        let add = |place, attribute| function.add_attribute(place, attribute);
        self.add_behaviour(*op, add);
        self.add_parameter_attributes(*op, 0..function.parameters().count() as u32, add)?;
        let listed = self.listed_attributes(*op, "passthrough", op.passthrough(ir))?;
        let unoptimized = op
            .optimize_none(ir)
            .then(|| llvm::Attribute::flag(self.context, names::attribute::OPTIMIZE_NONE));
        for attribute in unoptimized
            .into_iter()
            .chain(self.target_attributes(op))
            .chain(listed)
        {
            add(AttributeLoc::Function, attribute);
        }
        self.add_function_metadata(op, function)?;
        self.register_symbol(*op, function)
    }

    pub(super) fn define_function(&mut self, op: FuncOp) -> Result<()> {
        let ir = self.ir;
        if op.body(ir).is_empty(ir) {
            return Ok(());
        }
        if op.linkage(ir) == Linkage::ExternWeak {
            bail!("has a body, but 'extern_weak' linkage is only for declarations");
        }
        let (_, function) = self.symbol(op.sym_name(ir))?;
        if let Some(routine) = op.personality(ir) {
            function.set_personality(
                self.global(routine)
                    .map_err(in_attribute(*op, "personality"))?
                    .address(),
            );
        }
        if let Some(section) = op.section(ir) {
            function.set_section(section.bytes(ir))?;
        }
        for attribute in self.definition_attributes(op) {
            function.add_attribute(AttributeLoc::Function, attribute);
        }
        self.build_body(op.body(ir), function)
    }

    /// The attributes that say what the machine has, how it is called and how the stack is walked.
    pub(super) fn target_attributes(&self, op: FuncOp) -> Vec<llvm::Attribute<'a>> {
        let ir = self.ir;
        let context = self.context;
        let features = op.target_features(ir).map(|target| {
            let features = Vec::from_iter(
                target
                    .features(ir)
                    .iter(ir)
                    .map(|feature| feature.bytes(ir)),
            );
            llvm::Attribute::string(
                context,
                names::attribute::TARGET_FEATURES,
                &features.join(&b','),
            )
        });
        let frame_pointer = op.frame_pointer(ir).map(|kind| kind.to_string());
        let unwind_table = op
            .uwtable_kind(ir)
            .filter(|&kind| kind != UWTableKind::None);
        let attributes = [
            features,
            frame_pointer.map(|kind| {
                llvm::Attribute::string(context, names::attribute::FRAME_POINTER, kind.as_bytes())
            }),
            unwind_table.map(|kind| {
                llvm::Attribute::integer(context, names::attribute::UNWIND_TABLE, kind.bits())
            }),
        ];
        // Arm's modes decide how a function is called, so a declaration needs them too.
        let modes = self.string_attributes(op, |holds| holds == Holds::Presence);
        attributes.into_iter().flatten().chain(modes).collect()
    }

    /// The attributes for those of a function's fields that hold their values in some ways.
    fn string_attributes(
        &self,
        op: FuncOp,
        is_wanted: fn(Holds) -> bool,
    ) -> impl Iterator<Item = llvm::Attribute<'a>> {
        let ir = self.ir;
        let context = self.context;
        let wanted = CODE_GENERATION
            .iter()
            .filter(move |&&(.., holds)| is_wanted(holds));
        wanted.filter_map(move |&(key, field, holds)| {
            let value = op.attribute(ir, field)?;
            let text: &[u8] = match holds {
                Holds::Text => value.cast::<Name>(ir)?.bytes(ir),
                Holds::Truth if value == Attribute::TRUE => b"true",
                Holds::Truth => b"false",
                Holds::Presence => b"",
            };
            Some(llvm::Attribute::string(context, key, text))
        })
    }

    /// The attributes that steer code generation, which a declaration goes without.
    pub(super) fn definition_attributes(&self, op: FuncOp) -> Vec<llvm::Attribute<'a>> {
        let ir = self.ir;
        let context = self.context;
        let strings = self.string_attributes(op, |holds| holds != Holds::Presence);
        let vscale_range = op.vscale_range(ir).map(|range| {
            let bound = |bound: Attribute| u64::from(self.small_integer(bound) as u32);
            llvm::Attribute::integer(
                context,
                names::attribute::VSCALE_RANGE,
                bound(range.min_range(ir)) << 32 | bound(range.max_range(ir)),
            )
        });
        strings.chain(vscale_range).collect()
    }

    /// The profile count, and what OpenCL says about a kernel.
    fn add_function_metadata(&mut self, op: FuncOp, function: llvm::Global<'a>) -> Result<()> {
        let ir = self.ir;
        let context = self.context;
        let attach = |name, operands: &[Metadata<'a>]| {
            function.add_metadata(
                MetadataKind::new(context, name),
                Metadata::tuple(context, operands),
            );
        };
        if let Some(count) = op.function_entry_count(ir) {
            attach(
                names::attachment::PROFILE,
                &[
                    Metadata::string(context, names::profile::ENTRY_COUNT),
                    self.metadata_i64(count),
                ],
            );
        }
        if let Some(hint) = op.vec_type_hint(ir) {
            let ty = self
                .value_type(hint.hint(ir))
                .map_err(in_attribute(*op, "vec_type_hint"))?;
            attach(
                names::attachment::VECTOR_TYPE_HINT,
                &[
                    Metadata::value(ty.undef()),
                    self.metadata_i32(hint.is_signed(ir).into()),
                ],
            );
        }
        for (name, sizes) in [
            (
                names::attachment::WORK_GROUP_SIZE_HINT,
                op.work_group_size_hint(ir),
            ),
            (
                names::attachment::REQUIRED_WORK_GROUP_SIZE,
                op.reqd_work_group_size(ir),
            ),
        ] {
            if let Some(sizes) = sizes {
                attach(
                    name,
                    &Vec::from_iter(
                        sizes
                            .values(ir)
                            .iter()
                            .map(|&size| self.metadata_i32(size as i32)),
                    ),
                );
            }
        }
        if let Some(size) = op.intel_reqd_sub_group_size(ir) {
            attach(
                names::attachment::REQUIRED_SUB_GROUP_SIZE,
                &[self.metadata_i32(size)],
            );
        }
        Ok(())
    }
}

//! The entries of `!llvm.module.flags`.

use opforge::dialects::llvm::{
    CgprofileEntryAttr, ModFlagBehavior, ModuleFlagsOp, ProfileSummaryAttr,
};
use opforge::{ArrayOf, Attribute, Enumeration, Name, Result, Symbol, bail};

use crate::correspondence::{names, parameter, profile};
use crate::export::Translator;
use crate::llvm::{self, Metadata};

impl<'a> Translator<'a> {
    pub(in crate::export) fn add_module_flags(&mut self, op: ModuleFlagsOp) -> Result<()> {
        let ir = self.ir;
        for flag in op.flags(ir).iter(ir) {
            let value = self.flag_value(flag.value(ir))?;
            self.add_module_flag(flag.behavior(ir), flag.key(ir).bytes(ir), value);
        }
        Ok(())
    }

    /// States the version of the debug info, unless the module has done so.
    pub(in crate::export) fn add_debug_info_version(&self) {
        let key = llvm::DEBUG_VERSION_FLAG;
        if !self.module.has_flag(key) {
            let version = self.metadata_i32(inkwell::debug_info::debug_metadata_version() as i32);
            self.add_module_flag(ModFlagBehavior::Warning, key.as_bytes(), version);
        }
    }

    /// The C API's own function for this lacks the behaviours `max` and `min`.
    pub(in crate::export) fn add_module_flag(
        &self,
        behavior: ModFlagBehavior,
        key: &[u8],
        value: Metadata<'a>,
    ) {
        let operands = [
            self.metadata_i32(behavior.bits() as i32),
            Metadata::string(self.context, key),
            value,
        ];
        self.module.append_metadata(
            names::list::MODULE_FLAGS,
            Metadata::tuple(self.context, &operands),
        );
    }

    fn flag_value(&mut self, value: Attribute) -> Result<Metadata<'a>> {
        let ir = self.ir;
        if let Some(number) = value.as_integer(ir) {
            // Flags are `i32` by convention, whatever type they are written with.
            let fits = number.fits(32, opforge::Signedness::Signless);
            let ty = value
                .ty(ir)
                .filter(|_| !fits)
                .map_or(Ok(llvm::Type::i32(self.context)), |ty| self.ty(ty))?;
            Ok(Metadata::value(ty.integer_constant(number)?))
        } else if let Some(text) = value.cast::<Name>(ir) {
            Ok(self.metadata_string(text))
        } else if let Some(entries) = value.cast::<ArrayOf<CgprofileEntryAttr>>(ir) {
            let entries =
                Vec::from_iter(entries.iter(ir).map(|entry| self.call_graph_entry(entry)));
            Ok(Metadata::distinct(self.context, &entries))
        } else if let Some(summary) = value.cast::<ProfileSummaryAttr>(ir) {
            self.profile_summary(summary)
        } else {
            bail!("cannot make a module flag of {}", value.display(ir))
        }
    }

    /// A profile outlives the functions that are optimised away, and LLVM writes those as `null`.
    fn call_graph_entry(&self, entry: CgprofileEntryAttr) -> Metadata<'a> {
        let ir = self.ir;
        let function =
            |symbol: Option<Symbol>| Some(Metadata::value(self.global(symbol?).ok()?.address()));
        let count = self.metadata_i64(entry.count(ir) as i64);
        Metadata::sparse_tuple(
            self.context,
            &[
                function(entry.from(ir)),
                function(entry.to(ir)),
                Some(count),
            ],
        )
    }

    fn profile_summary(&mut self, summary: ProfileSummaryAttr) -> Result<Metadata<'a>> {
        let ir = self.ir;
        let context = self.context;
        let ratio = summary
            .partial_profile_ratio(ir)
            .map(|ratio| self.constant(ratio, llvm::Type::double(context)))
            .transpose()?;
        let count = |count: u64| self.metadata_i64(count as i64);
        let details = Vec::from_iter(summary.detailed_summary(ir).iter(ir).map(|detail| {
            Metadata::tuple(
                context,
                &[
                    detail.cut_off(ir).into(),
                    detail.min_count(ir),
                    detail.num_counts(ir).into(),
                ]
                .map(count),
            )
        }));
        let format = Metadata::string(context, summary.format(ir).to_string());
        let mut fields = vec![(profile::FORMAT, Some(format))];
        fields.extend(profile::COUNTS.iter().map(|&(key, name)| {
            let value = parameter(ir, *summary, name).and_then(|value| value.cast(ir));
            (key, value.map(count))
        }));
        fields.push((profile::RATIO, ratio.map(Metadata::value)));
        fields.push((profile::DETAILS, Some(Metadata::tuple(context, &details))));
        let fields = fields.into_iter().filter_map(|(key, value)| {
            Some(Metadata::tuple(
                context,
                &[Metadata::string(context, key), value?],
            ))
        });
        Ok(Metadata::tuple(context, &Vec::from_iter(fields)))
    }
}

//! The entries of `!llvm.module.flags`.

use opforge::dialects::llvm::{
    CgprofileEntryAttr, ModFlagBehavior, ModuleFlagAttr, ModuleFlagsOp, ProfileFormat,
    ProfileSummaryDetailedAttr,
};
use opforge::{ArrayOf, Attribute, AttributeValue, Enumeration};

use crate::correspondence::profile;
use crate::import::Importer;
use crate::llvm::Metadata;
use crate::llvm::read::Operand;

impl<'c> Importer<'c> {
    pub(in crate::import) fn import_module_flags(&mut self, nodes: &[Metadata<'c>]) {
        let context = self.context;
        let mut flags = Vec::new();
        for node in nodes {
            // LLVM's verifier has checked this much.
            let [behavior, Operand::String(key), value] = node.read_operands(self.llvm)[..] else {
                continue;
            };
            match behavior
                .integer()
                .and_then(ModFlagBehavior::from_bits)
                .zip(self.flag_value(key, value))
            {
                Some((behavior, value)) => flags.push(ModuleFlagAttr::new(
                    context,
                    behavior,
                    context.name(key),
                    value,
                )),
                None => self.drop_hint(&format!("module flag \"{}\"", key.escape_ascii())),
            }
        }
        if !flags.is_empty() {
            ModuleFlagsOp::create(&mut self.builder(), ArrayOf::new(context, flags));
        }
    }

    fn flag_value(&mut self, key: &[u8], value: Operand<'c>) -> Option<Attribute> {
        let context = self.context;
        match (key, value) {
            (b"CG Profile", _) => {
                let entries = self
                    .tuples(value)?
                    .iter()
                    .map(|entry| self.call_graph_entry(entry))
                    .collect::<Option<Vec<_>>>()?;
                Some(ArrayOf::new(context, entries).to_attribute(context))
            }
            (b"ProfileSummary", _) => self.profile_summary(&self.tuples(value)?),
            (_, Operand::String(text)) => Some(context.name(text).to_attribute(context)),
            // Flags are `i32` by convention.
            (_, Operand::Constant(number)) => match u32::try_from(number.as_u64()?) {
                Ok(small) => Some(small.cast_signed().to_attribute(context)),
                Err(_) => self.constant_attribute(number),
            },
            _ => None,
        }
    }

    /// The operands of each tuple in a list.
    fn tuples(&self, list: Operand<'c>) -> Option<Vec<Vec<Operand<'c>>>> {
        let tuples = list.node()?.read_operands(self.llvm).into_iter();
        tuples
            .map(|tuple| Some(tuple.node()?.read_operands(self.llvm)))
            .collect()
    }

    fn call_graph_entry(&mut self, entry: &[Operand<'c>]) -> Option<CgprofileEntryAttr> {
        let &[from, to, count] = entry else {
            return None;
        };
        let [from, to] = [from, to].map(|function| match function {
            Operand::Constant(address) => self.symbol(address).ok(),
            _ => None,
        });
        Some(CgprofileEntryAttr::new(
            self.context,
            from,
            to,
            count.integer()?,
        ))
    }

    fn profile_summary(&mut self, fields: &[Vec<Operand<'c>>]) -> Option<Attribute> {
        let context = self.context;
        let field = |key: &'static str| {
            fields.iter().find_map(|field| {
                field
                    .strip_prefix(&[Operand::String(key.as_bytes())])?
                    .first()
                    .copied()
            })
        };

        let details = self
            .tuples(field(profile::DETAILS)?)?
            .into_iter()
            .map(|detail| {
                let number = |index: usize| detail.get(index)?.integer();
                Some(ProfileSummaryDetailedAttr::new(
                    context,
                    number(0)? as u32,
                    number(1)?,
                    number(2)? as u32,
                ))
            });
        let details = ArrayOf::new(context, details.collect::<Option<Vec<_>>>()?);
        let format = ProfileFormat::INFO.case(field(profile::FORMAT)?.string()?)?;
        let mut parameters = vec![
            ("format", ProfileFormat::INFO.write(context, format)),
            ("detailed_summary", details.to_attribute(context)),
        ];
        parameters.extend(
            profile::COUNTS.iter().filter_map(|&(key, name)| {
                Some((name, field(key)?.integer()?.to_attribute(context)))
            }),
        );
        if let Some(Operand::Constant(ratio)) = field(profile::RATIO) {
            let ratio = self.constant_attribute(ratio)?.cast::<f64>(context)?;
            parameters.push(("partial_profile_ratio", ratio.to_attribute(context)));
        }
        self.instantiate("llvm.profile_summary", &parameters)
    }
}

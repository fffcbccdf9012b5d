//! What applies to a whole module: its flags, its linker options and its `llvm.*` attributes.

use super::{CgprofileEntryAttr, Hooks, ModuleFlagAttr, ModuleLevel, ProfileSummaryAttr, hooks};
use crate::definition::Slot;
use crate::{
    ArrayOf, Attribute, Context, Fields, Name, Op, Parser, Printer, Result, Syntax, Trait,
    Verifier, Verify, VerifyParameters, bail,
};

const PROFILE_SUMMARY: &[u8] = b"ProfileSummary";

impl hooks::FlagValue for Hooks {
    /// The key of a profile summary implies its kind, so its name may be left out.
    fn parse(parser: &mut Parser, key: Slot<Name>, value: Slot<Attribute>) -> Result<()> {
        if parser
            .get(key)
            .is_some_and(|key| key.bytes(parser.context()) == PROFILE_SUMMARY)
            && parser.at("<")
        {
            let summary = ProfileSummaryAttr::parse(parser)?;
            parser.set(value, summary.into());
            return Ok(());
        }
        parser.value(value)
    }

    fn print(printer: &mut Printer, _: Slot<Name>, value: Slot<Attribute>) {
        printer.value(value);
    }
}

impl VerifyParameters for ModuleFlagAttr {
    fn verify(self, context: &Context) -> Result<()> {
        let key = self.key(context);
        let value = self.value(context);
        let (fits, wanted) = match key.bytes(context) {
            b"CG Profile" => (
                value.cast::<ArrayOf<CgprofileEntryAttr>>(context).is_some(),
                "an array of #llvm.cgprofile_entry",
            ),
            PROFILE_SUMMARY => (
                value.cast::<ProfileSummaryAttr>(context).is_some(),
                "a #llvm.profile_summary",
            ),
            _ => (
                value.as_integer(context).is_some() || value.cast::<Name>(context).is_some(),
                "an integer or a string",
            ),
        };
        if !fits {
            bail!(
                "the module flag \"{}\" must be {wanted}, but is {}",
                key.text(context),
                value.display(context)
            );
        }
        Ok(())
    }
}

impl Verify for ModuleLevel {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let is_module = |op: Op| {
            op.has_trait(ir, Trait::SymbolTable) && op.has_trait(ir, Trait::IsolatedFromAbove)
        };
        if !self.parent(ir).is_none_or(is_module) {
            bail!("must be directly inside a module");
        }
        Ok(())
    }
}

impl hooks::VerifyAttribute for Hooks {
    fn verify(verifier: &mut Verifier, name: Name, value: Attribute) -> Result<()> {
        let context = verifier.context();
        if name.bytes(context) != b"llvm.data_layout" {
            return Ok(());
        }
        let Some(text) = value.cast::<Name>(context) else {
            bail!(
                "'llvm.data_layout' must be a string, but is {}",
                value.display(context)
            );
        };
        super::layout::verify(&text.text(context))
    }
}

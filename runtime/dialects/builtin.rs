//! The ops that every module may use.

use crate::{Result, Verifier, Verify, bail};

crate::include_dialect!("builtin");

impl Verify for ModuleOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        if let Some((name, _)) = self
            .discardable_attributes(ir)
            .entries(ir)
            .iter()
            .find(|(name, _)| !name.bytes(ir).contains(&b'.'))
        {
            bail!("the attribute '{}' needs a dialect's prefix", name.text(ir));
        }
        if self.sym_name(ir).is_some() {
            verifier.symbol()
        } else {
            Ok(())
        }
    }
}

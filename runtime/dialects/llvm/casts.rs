//! What a `bitcast` may do with pointers.

use super::BitcastOp;
use super::types::address_space;
use crate::{Result, Verifier, Verify, bail};

impl Verify for BitcastOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let from = self.arg(ir).ty(ir);
        let to = self.res(ir).ty(ir);
        let fault = match (address_space(ir, from), address_space(ir, to)) {
            (None, None) => return Ok(()),
            (None, _) | (_, None) => "casts pointers only to pointers",
            _ if from.shape(ir).is_some() != to.shape(ir).is_some() => {
                "cannot cast between a pointer and a vector of pointers"
            }
            (source, target) if source != target => {
                "cannot change the address space, which 'llvm.addrspacecast' does"
            }
            _ => return Ok(()),
        };
        bail!("{fault} ({} to {})", from.display(ir), to.display(ir))
    }
}

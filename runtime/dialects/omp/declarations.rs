//! The checks of the regions that say how variables are made private and reduced.

use super::{DeclareReductionOp, PrivateOp, YieldOp, may_hold};
use crate::{Error, Module, Op, Region, Result, Type, Verifier, Verify, bail};

fn verify_arguments(ir: &Module, region: Region, name: &str, count: usize, ty: Type) -> Result<()> {
    let arguments = region.arguments(ir);
    if arguments.len() != count || arguments.iter().any(|argument| argument.ty(ir) != ty) {
        bail!(
            "needs {count} argument(s) of type '{}' in its '{name}' region",
            ty.display(ir)
        );
    }
    Ok(())
}

/// The ops by which control leaves a region.
fn exits(ir: &Module, region: Region) -> impl Iterator<Item = Op> {
    region
        .blocks(ir)
        .filter_map(|block| block.last_op(ir))
        .filter(|last| last.successors(ir).is_empty())
}

pub(super) fn yields(ir: &Module, op: Op, ty: Option<Type>) -> bool {
    op.is::<YieldOp>(ir) && op.operands(ir).iter().map(|value| value.ty(ir)).eq(ty)
}

impl PrivateOp {
    /// The type of the variables that its regions take, if any has arguments.
    pub(super) fn taken_type(self, ir: &Module) -> Option<Type> {
        let mut regions = self.regions(ir).iter();
        regions.find_map(|region| Some(region.arguments(ir).first()?.ty(ir)))
    }
}

impl Verify for PrivateOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let ty = self.taken_type(ir).unwrap_or(self.r#type(ir));
        for (name, region, count, result) in [
            ("init", self.init_region(ir), 2, Some(ty)),
            ("copy", self.copy_region(ir), 2, Some(ty)),
            ("dealloc", self.dealloc_region(ir), 1, None),
        ] {
            if region.is_empty(ir) {
                continue;
            }
            verify_arguments(ir, region, name, count, ty)?;
            if let Some(exit) = exits(ir, region).find(|&exit| !yields(ir, exit, result)) {
                let wanted = result.map_or("nothing".to_owned(), |ty| {
                    format!("one '{}'", ty.display(ir))
                });
                return Err(Error::new(format!(
                    "must end its '{name}' region with an 'omp.yield' of {wanted}"
                ))
                .at(exit));
            }
        }
        Ok(())
    }
}

impl Verify for DeclareReductionOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let ty = self.r#type(ir);
        let allocates = !self.alloc_region(ir).is_empty(ir);
        verify_arguments(
            ir,
            self.init_region(ir),
            "init",
            1 + usize::from(allocates),
            ty,
        )?;
        verify_arguments(ir, self.combiner_region(ir), "combiner", 2, ty)?;
        if !self.cleanup_region(ir).is_empty(ir) {
            verify_arguments(ir, self.cleanup_region(ir), "cleanup", 1, ty)?;
        }
        for (name, region) in [
            ("alloc", self.alloc_region(ir)),
            ("init", self.init_region(ir)),
            ("combiner", self.combiner_region(ir)),
        ] {
            if exits(ir, region).any(|exit| exit.is::<YieldOp>(ir) && !yields(ir, exit, Some(ty))) {
                bail!(
                    "must yield one '{}' from its '{name}' region",
                    ty.display(ir)
                );
            }
        }
        let is_atomic_sound = match self.atomic_region(ir).arguments(ir) {
            [first, second] => first.ty(ir) == second.ty(ir) && may_hold(ir, first.ty(ir), ty),
            _ => self.atomic_region(ir).is_empty(ir),
        };
        if !is_atomic_sound {
            bail!(
                "needs two addresses of '{}', of one type, as the arguments of its 'atomic' region",
                ty.display(ir)
            );
        }
        Ok(())
    }
}

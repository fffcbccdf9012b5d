//! The checks of each clause.

use super::{
    DeclareReductionOp, PrivateOp, TaskgroupOp, WithAligned, WithCopyprivate, WithInReduction,
    WithNontemporal, WithPrivate, WithReduction, bools,
};
use crate::dialects::llvm::SignatureType;
use crate::{
    ArrayOf, Attribute, AttributeValue, Module, Result, SymbolPath, Type, Value, Verifier, Verify,
    bail,
};

/// Pairs each variable of a clause with its element of a list that must be as long.
fn paired<T: AttributeValue>(
    ir: &Module,
    clause: &str,
    variables: &[Value],
    noun: &str,
    list: Option<ArrayOf<T>>,
) -> Result<Vec<(Value, T)>> {
    let count = variables.len();
    let listed = list.map_or(0, |list| list.len(ir));
    if count != listed {
        bail!("has {count} '{clause}' variable(s), but {listed} {noun}(s) for them");
    } else if count == 0 && list.is_some() {
        bail!("has a list of {noun}s, but no '{clause}' variable");
    }
    Ok(variables
        .iter()
        .copied()
        .zip(list.into_iter().flat_map(|list| list.iter(ir)))
        .collect())
}

fn verify_distinct(clause: &str, variables: &[Value]) -> Result<()> {
    let mut seen = foldhash::HashSet::default();
    if !variables.iter().all(|variable| seen.insert(variable)) {
        bail!("lists a variable twice in its '{clause}' clause");
    }
    Ok(())
}

fn shown(ir: &Module, symbol: SymbolPath) -> String {
    symbol.to_attribute(ir).display(ir)
}

impl Verify for WithPrivate {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        for (variable, symbol) in paired(
            ir,
            "private",
            self.private_vars(ir),
            "symbol",
            self.private_syms(ir),
        )? {
            let declaration: PrivateOp = verifier.referenced(symbol);
            let taken = declaration.taken_type(ir);
            if taken.is_some_and(|taken| taken != variable.ty(ir)) {
                bail!(
                    "has a private '{}', which '{}' does not take",
                    variable.ty(ir).display(ir),
                    shown(ir, symbol)
                );
            }
        }
        Ok(())
    }
}

fn verify_reductions(
    verifier: &Verifier,
    clause: &str,
    variables: &[Value],
    by_reference: Option<Attribute>,
    symbols: Option<ArrayOf<SymbolPath>>,
) -> Result<()> {
    let ir = verifier.ir();
    verify_distinct(clause, variables)?;
    if by_reference
        .and_then(|list| bools(ir, list))
        .is_some_and(|list| list.is_empty() || list.len() != variables.len())
    {
        bail!("must say once for each '{clause}' variable whether it is by reference");
    }
    for (variable, symbol) in paired(ir, clause, variables, "symbol", symbols)? {
        let declaration: DeclareReductionOp = verifier.referenced(symbol);
        let taken = declaration.atomic_region(ir).arguments(ir).first();
        if taken.is_some_and(|taken| taken.ty(ir) != variable.ty(ir)) {
            bail!(
                "reduces into a '{}', which the 'atomic' region of '{}' does not take",
                variable.ty(ir).display(ir),
                shown(ir, symbol)
            );
        }
    }
    Ok(())
}

impl Verify for WithReduction {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        verify_reductions(
            verifier,
            "reduction",
            self.reduction_vars(ir),
            self.reduction_byref(ir),
            self.reduction_syms(ir),
        )
    }
}

impl Verify for WithInReduction {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        verify_reductions(
            verifier,
            "in_reduction",
            self.in_reduction_vars(ir),
            self.in_reduction_byref(ir),
            self.in_reduction_syms(ir),
        )
    }
}

impl Verify for TaskgroupOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        verify_reductions(
            verifier,
            "task_reduction",
            self.task_reduction_vars(ir),
            self.task_reduction_byref(ir),
            self.task_reduction_syms(ir),
        )
    }
}

impl Verify for WithCopyprivate {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        for (variable, symbol) in paired(
            ir,
            "copyprivate",
            self.copyprivate_vars(ir),
            "function",
            self.copyprivate_syms(ir),
        )? {
            let ty = verifier
                .lookup(symbol)
                .and_then(|op| op.attribute(ir, "function_type")?.cast::<Type>(ir));
            let parameters = ty.and_then(|ty| match ty.cast::<SignatureType>(ir) {
                Some(function) => Some(function.parameters(ir).iter(ir).collect()),
                None => Some(ty.signature(ir)?.0.to_vec()),
            });
            if parameters != Some(vec![variable.ty(ir); 2]) {
                bail!(
                    "copies with '{}', which is no function of two '{}'",
                    shown(ir, symbol),
                    variable.ty(ir).display(ir)
                );
            }
        }
        Ok(())
    }
}

impl Verify for WithAligned {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let pairs = paired(
            ir,
            "aligned",
            self.aligned_vars(ir),
            "alignment",
            self.alignments(ir),
        )?;
        if pairs.iter().any(|&(_, bytes)| bytes <= 0) {
            bail!("needs positive alignments");
        }
        verify_distinct("aligned", self.aligned_vars(ir))
    }
}

impl Verify for WithNontemporal {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        verify_distinct("nontemporal", self.nontemporal_vars(verifier.ir()))
    }
}

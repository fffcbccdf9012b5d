//! Private copies of variables, and reductions.

use opforge::dialects::llvm::AllocaOp;
use opforge::dialects::omp::{
    DeclareReductionOp, PrivateOp, ReductionModifier, ThreadprivateOp, WithPrivate, WithReduction,
    is_by_reference,
};
use opforge::{ArrayOf, Error, Op, OpView, Region, Result, SymbolPath, bail};

use super::refuse;
use crate::export::Translator;
use crate::llvm::{Type, Value};

/// One thread's part of a reduction.
struct Partial<'a> {
    declaration: DeclareReductionOp,
    is_by_reference: bool,
    ty: Type<'a>,
    original: Value<'a>,
    /// What the construct's region gets: the address of the partial result.
    copy: Value<'a>,
}

/// The copies that one thread has for one construct.
pub(super) struct Copies<'a> {
    privates: Vec<(PrivateOp, Value<'a>)>,
    partials: Vec<Partial<'a>>,
    /// The top of the stack before the declarations' regions allocated on it.
    stack: Option<Value<'a>>,
}

impl<'a> Copies<'a> {
    /// The arguments of the construct's region.
    pub fn arguments(&self) -> Vec<Value<'a>> {
        let privates = self.privates.iter().map(|&(_, copy)| copy);
        privates
            .chain(self.partials.iter().map(|partial| partial.copy))
            .collect()
    }
}

impl<'a> Translator<'a> {
    pub(super) fn declarations<T: OpView>(
        &self,
        symbols: Option<ArrayOf<SymbolPath>>,
    ) -> Result<Vec<T>> {
        let ir = self.ir;
        let find = |symbol: SymbolPath| {
            let declaration = self.openmp.declarations.get(&symbol.parts(ir).0);
            declaration
                .and_then(|op| op.cast(ir))
                .ok_or_else(|| Error::new("refers to a declaration outside the module's own block"))
        };
        symbols
            .into_iter()
            .flat_map(|list| list.iter(ir))
            .map(find)
            .collect()
    }

    /// A region that takes a value rather than an address gets what the address holds.
    fn as_parameter(&mut self, address: Value<'a>, ty: Type<'a>) -> Result<Value<'a>> {
        if address.ty() == ty {
            Ok(address)
        } else {
            self.read(ty, address)
        }
    }

    /// Makes a private copy of `variable` in `storage`.
    pub(super) fn privatize(
        &mut self,
        declaration: PrivateOp,
        variable: opforge::Value,
        storage: Value<'a>,
    ) -> Result<Value<'a>> {
        let ir = self.ir;
        let original = self.value(variable)?;
        if original.ty() != storage.ty()
            && original.ty() != self.sized_type(declaration.r#type(ir))?
        {
            bail!(
                "has a private '{}', which is neither a pointer nor what its declaration allocates",
                original.ty()
            );
        }
        let blank = self.as_parameter(storage, original.ty())?;
        let copy = self
            .inline(declaration.init_region(ir), &[original, blank])?
            .unwrap_or(blank);
        let filled = self.inline(declaration.copy_region(ir), &[original, copy])?;
        // A copy that is a value cannot be changed in place.
        Ok(filled.filter(|_| copy.ty() != storage.ty()).unwrap_or(copy))
    }

    /// Makes the copies that the clauses of `op` ask for.
    pub(super) fn make_copies(&mut self, op: Op) -> Result<Copies<'a>> {
        let ir = self.ir;
        let private = op.cast::<WithPrivate>(ir);
        let reduction = op.cast::<WithReduction>(ir);
        let privatizers: Vec<PrivateOp> =
            self.declarations(private.and_then(|op| op.private_syms(ir)))?;
        let reducers: Vec<DeclareReductionOp> =
            self.declarations(reduction.and_then(|op| op.reduction_syms(ir)))?;
        let modifier = reduction.and_then(|op| op.reduction_mod(ir));
        refuse(
            "reduction(mod: ...)",
            modifier.is_some_and(|modifier| modifier != ReductionModifier::Defaultmod),
        )?;

        let declarations = privatizers.iter().map(|op| **op);
        let stack = self.save_stack(declarations.chain(reducers.iter().map(|op| **op)))?;
        let mut copies = Copies {
            privates: Vec::new(),
            partials: Vec::new(),
            stack,
        };

        for (declaration, &variable) in privatizers
            .into_iter()
            .zip(private.iter().flat_map(|op| op.private_vars(ir)))
        {
            let ty = self.sized_type(declaration.r#type(ir))?;
            let copy = self.privatize(declaration, variable, self.temporary(ty)?)?;
            copies.privates.push((declaration, copy));
        }
        if private.is_some_and(|op| op.private_needs_barrier(ir)) {
            self.barrier()?;
        }
        let variables = reduction.iter().flat_map(|op| op.reduction_vars(ir));
        for (index, (declaration, &variable)) in reducers.into_iter().zip(variables).enumerate() {
            let by_reference =
                is_by_reference(ir, reduction.and_then(|op| op.reduction_byref(ir)), index);
            copies
                .partials
                .push(self.start_reduction(declaration, variable, by_reference)?);
        }
        Ok(copies)
    }

    /// Defines the arguments of a region whose ops are not built one by one.
    pub(super) fn define_copies(&mut self, region: Region, copies: &Copies<'a>) -> Result<()> {
        let parameters = region.arguments(self.ir);
        let values = copies.arguments();
        self.check_arguments(region, &values)?;
        for (&parameter, value) in parameters.iter().zip(values) {
            self.define(parameter, value);
        }
        Ok(())
    }

    /// The top of the stack, if the regions of some declarations allocate on it. Their construct may
    /// stand in a loop, where the stack must not grow with each round.
    pub(super) fn save_stack(
        &mut self,
        declarations: impl Iterator<Item = Op>,
    ) -> Result<Option<Value<'a>>> {
        let ir = self.ir;
        let mut ops = declarations.flat_map(|op| op.walk(ir));
        ops.any(|op| op.is::<AllocaOp>(ir))
            .then(|| self.call_on_stack(b"stacksave", self.pointer_type()?, &[]))
            .transpose()
    }

    pub(super) fn restore_stack(&mut self, top: Option<Value<'a>>) -> Result<()> {
        if let Some(top) = top {
            self.call_on_stack(b"stackrestore", Type::void(self.context), &[top])?;
        }
        Ok(())
    }

    fn call_on_stack(
        &mut self,
        name: &'static [u8],
        result: Type<'a>,
        arguments: &[Value<'a>],
    ) -> Result<Value<'a>> {
        let callee = self.intrinsic_callee(name, result, arguments)?;
        Ok(self.builder.call(callee, arguments, &[]).value())
    }

    fn start_reduction(
        &mut self,
        declaration: DeclareReductionOp,
        variable: opforge::Value,
        is_by_reference: bool,
    ) -> Result<Partial<'a>> {
        let ir = self.ir;
        let original = self.address(variable)?;
        let ty = self.sized_type(declaration.r#type(ir))?;
        let mold = if is_by_reference {
            original
        } else {
            self.read(ty, original)?
        };
        let allocation: Region = declaration.alloc_region(ir);
        let allocated = self.inline(allocation, &vec![mold; allocation.arguments(ir).len()])?;
        let neutral = self.inline_for_value(
            declaration.init_region(ir),
            &Vec::from_iter([mold].into_iter().chain(allocated)),
        )?;
        let copy = if is_by_reference {
            allocated.unwrap_or(neutral)
        } else {
            self.spilled(neutral)?
        };
        Ok(Partial {
            declaration,
            is_by_reference,
            ty,
            original,
            copy,
        })
    }

    /// What a declaration's regions take for the variable at `address`.
    fn operand_of(&self, partial: &Partial<'a>, address: Value<'a>) -> Result<Value<'a>> {
        if partial.is_by_reference {
            Ok(address)
        } else {
            self.read(partial.ty, address)
        }
    }

    /// Combines this thread's partial results into the originals.
    pub(super) fn combine(&mut self, copies: &Copies<'a>) -> Result<()> {
        for partial in &copies.partials {
            let operands = [
                self.operand_of(partial, partial.original)?,
                self.operand_of(partial, partial.copy)?,
            ];
            let combined =
                self.inline_for_value(partial.declaration.combiner_region(self.ir), &operands)?;
            if !partial.is_by_reference {
                self.write(combined, partial.original)?;
            }
        }
        Ok(())
    }

    /// Like [`Self::combine`], for originals that a team shares.
    pub(super) fn combine_in_turn(&mut self, copies: &Copies<'a>) -> Result<()> {
        if copies.partials.is_empty() {
            return Ok(());
        }
        self.locked(b".reduction", 0, |this| this.combine(copies))
    }

    pub(super) fn destroy(&mut self, copies: Copies<'a>) -> Result<()> {
        let ir = self.ir;
        for partial in &copies.partials {
            let operand = self.operand_of(partial, partial.copy)?;
            self.inline(partial.declaration.cleanup_region(ir), &[operand])?;
        }
        for (declaration, copy) in copies.privates {
            self.inline(declaration.dealloc_region(ir), &[copy])?;
        }
        self.restore_stack(copies.stack)
    }

    pub(super) fn threadprivate(&mut self, op: ThreadprivateOp) -> Result<()> {
        let ir = self.ir;
        let pointer = self.pointer_type()?;
        let address = self.address(op.sym_addr(ir))?;
        let Some(global) = address
            .as_global()
            .filter(|global| global.content_type().is_sized())
        else {
            bail!("needs the address of a global variable");
        };
        let cache = match self.openmp.caches.get(&address) {
            Some(&known) => known,
            None => self
                .hidden_variable("omp.copies", pointer.zero()?)?
                .address(),
        };
        self.openmp.caches.insert(address, cache);
        let size = self.size_of(global.content_type())?;
        let copy = self.ask("threadprivate_cached", pointer, &[address, size, cache])?;
        self.define(op.tls_addr(ir), copy);
        Ok(())
    }
}

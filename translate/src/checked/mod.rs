//! What the builder of a dialect's own op works with.
//!
//! LLVM trusts its callers, and crashes on an operand of the wrong kind. Everything here is
//! checked before LLVM sees it, and no handle outlives the builder that it was given to, so a
//! mistake in a builder is an error at its op.

mod builder;
mod handles;

pub use builder::Builder;
pub use handles::{Block, Load, Terminator, Type, Value};

use opforge::{Attribute, Error, Module, Op, Region, Result, Symbol, bail};

use crate::{export, llvm};

/// The translation of one op: what its builder reads operands from, and builds into.
pub struct Translator<'t, 'a> {
    /// The IR that is being translated.
    pub ir: &'a Module,
    /// Positioned where the op's instructions go. Later ops follow wherever it is left.
    pub builder: Builder<'t, 'a>,
    op: Op,
    results: Vec<(opforge::Value, Value<'a>)>,
}

impl<'t, 'a> Translator<'t, 'a> {
    /// Has `build` translate `op`, and checks and records the results that it defines.
    pub(crate) fn run(
        inner: &'t mut export::Translator<'a>,
        op: Op,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let ir = inner.ir;
        let mut this = Self {
            ir,
            builder: Builder::new(inner, op),
            op,
            results: Vec::new(),
        };
        let outcome = build(&mut this);
        let inner = this.builder.finish(outcome)?;
        let mut results = this.results;
        results.sort_by_key(|(result, _)| result.index());
        if !op.results(ir).eq(results.iter().map(|&(result, _)| result)) {
            bail!("has a builder that does not define each of its results once, and nothing else");
        }
        for (result, value) in results {
            check_type(inner, result, value)?;
            inner.define(result, value.0);
        }
        Ok(())
    }

    /// What an operand has become.
    pub fn value(&mut self, value: opforge::Value) -> Result<Value<'a>> {
        self.builder.inner.value(value).map(Value)
    }

    /// What several operands have become.
    pub fn values(&mut self, values: &[opforge::Value]) -> Result<Vec<Value<'a>>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// Says what one of the op's results has become. If LLVM has the result's type, the value
    /// must be of it.
    pub fn define(&mut self, result: opforge::Value, translated: Value<'a>) {
        self.results.push((result, translated));
    }

    /// LLVM's counterpart of a type that values can have.
    pub fn ty(&mut self, ty: opforge::Type) -> Result<Type<'a>> {
        self.builder.inner.value_type(ty).map(Type)
    }

    /// LLVM's counterpart of a value's type.
    pub fn type_of(&mut self, value: opforge::Value) -> Result<Type<'a>> {
        self.ty(value.ty(self.ir))
    }

    /// The constant of type `ty` that an attribute spells out. A symbol stands for its address.
    pub fn constant(&mut self, attribute: Attribute, ty: Type<'a>) -> Result<Value<'a>> {
        self.builder.inner.constant(attribute, ty.0).map(Value)
    }

    /// Calls a function of the module. Gives its result, unless that is `void`.
    pub fn call(&mut self, function: Symbol, arguments: &[Value<'a>]) -> Result<Option<Value<'a>>> {
        let Some(function) = Some(self.builder.inner.global(function)?)
            .filter(|global| global.as_function().is_some())
        else {
            bail!(
                "calls '@{}', which is no function",
                function.name(self.ir).text(self.ir)
            );
        };
        self.builder
            .call(llvm::Callee::function(function), arguments)
    }

    /// Calls the intrinsic whose name is `llvm.` and then `name`, in the overload that takes
    /// `arguments` and gives a `result` or nothing.
    pub fn call_intrinsic(
        &mut self,
        name: &str,
        result: Option<Type<'a>>,
        arguments: &[Value<'a>],
    ) -> Result<Option<Value<'a>>> {
        let inner = &mut *self.builder.inner;
        let name = inner.ir.name(name).bytes(inner.ir);
        let result = result.map_or(llvm::Type::void(inner.context), |ty| ty.0);
        let callee = inner.intrinsic_callee(name, result, &handles::unwrapped(arguments))?;
        self.builder.call(callee, arguments)
    }

    /// Builds one of the op's regions into new blocks, with `arguments` for those of its entry
    /// block, and gives that block. The builder is left in one of the new blocks. A region may be
    /// built several times.
    pub fn build_region(&mut self, region: Region, arguments: &[Value<'a>]) -> Result<Block<'a>> {
        self.builder.function()?;
        let inner = &mut *self.builder.inner;
        let ir = inner.ir;
        let parameters = region
            .entry(ir)
            .map_or(&[][..], |entry| entry.arguments(ir));
        if region.parent_op(ir) != Some(self.op) || parameters.len() != arguments.len() {
            bail!(
                "has a builder that asks for another op's region, or passes it too few or too many arguments"
            );
        }
        for (&parameter, &argument) in parameters.iter().zip(arguments) {
            check_type(inner, parameter, argument)?;
        }
        let entry = inner.build_region(region, &handles::unwrapped(arguments))?;
        Ok(Block::closed(entry))
    }

    /// Builds the op, if it is a terminator that has successors.
    ///
    /// `build` gets a destination for each successor, and gives the instruction that goes to
    /// them. Block arguments are passed from wherever that instruction ends up.
    pub fn branch(
        &mut self,
        build: impl FnOnce(&Builder<'_, 'a>, &[Block<'a>]) -> Terminator<'a>,
    ) -> Result<()> {
        self.builder.function()?;
        let op = self.op;
        self.builder.inner.branch(op, |inner, destinations| {
            let destinations = Vec::from_iter(destinations.iter().copied().map(Block::closed));
            let builder = Builder::new(inner, op);
            let terminator = build(&builder, &destinations);
            builder.finish(Ok(())).map(|_| terminator.0)
        })?;
        Ok(())
    }
}

/// The builders of LLVM's own ops rely on each value having the type that the IR gives it.
fn check_type<'a>(
    inner: &mut export::Translator<'a>,
    value: opforge::Value,
    translated: Value<'a>,
) -> Result<()> {
    match inner.type_of(value) {
        Ok(wanted) if wanted != translated.0.ty() => Err(Error::new(format!(
            "has a builder that gives a '{}' for a value of type '{wanted}'",
            translated.ty()
        ))),
        _ => Ok(()),
    }
}

//! Building instructions from operands that are checked first.

use std::cell::OnceCell;

use opforge::dialects::builtin::ModuleOp;
use opforge::dialects::llvm::{AliasOp, GlobalOp};
use opforge::{Error, Op, Result, bail};

use super::handles::{Block, Load, Terminator, Type, Value, unwrapped};
use crate::export;
use crate::llvm::{self, Alignment, FloatPredicate, IntPredicate, Opcode, Shape};

/// Appends instructions to a block. Constants are folded where LLVM can.
///
/// A method that returns no [`Result`] takes note of operands that do not suit it and gives a
/// stand-in. The first such mistake becomes the op's error.
pub struct Builder<'t, 'a> {
    pub(super) inner: &'t mut export::Translator<'a>,
    /// Otherwise the op stands in the module or in an initializer, and must give constants.
    is_in_function: bool,
    mistake: OnceCell<Error>,
}

impl<'t, 'a> Builder<'t, 'a> {
    pub(super) fn new(inner: &'t mut export::Translator<'a>, op: Op) -> Self {
        let ir = inner.ir;
        let holds_constants =
            |op: Op| op.is::<ModuleOp>(ir) || op.is::<GlobalOp>(ir) || op.is::<AliasOp>(ir);
        Self {
            inner,
            is_in_function: !op.parent(ir).is_none_or(holds_constants),
            mistake: OnceCell::new(),
        }
    }

    /// Fails with the first mistake, since `outcome` may be its echo, and else with `outcome`.
    pub(super) fn finish(self, outcome: Result<()>) -> Result<&'t mut export::Translator<'a>> {
        self.mistake.into_inner().map_or(outcome, Err)?;
        if !self.is_in_function && self.inner.builder.last_instruction().is_some() {
            return Err(outside_function());
        }
        Ok(self.inner)
    }

    pub(super) fn function(&self) -> Result<llvm::Global<'a>> {
        let function = self
            .inner
            .builder
            .function()
            .filter(|_| self.is_in_function);
        function.ok_or_else(outside_function)
    }

    /// Notes a mistake unless `is_right`, and gives that back.
    fn check(&self, is_right: bool, instruction: &str, operands: &[Value<'a>]) -> bool {
        if !is_right {
            self.mistake
                .get_or_init(|| unsuitable(instruction, operands));
        }
        is_right
    }

    /// Has `build` make an instruction if its operands are right.
    fn value_if(
        &self,
        is_right: bool,
        instruction: &str,
        operands: &[Value<'a>],
        build: impl FnOnce(&llvm::Builder<'a>) -> llvm::Value<'a>,
    ) -> Value<'a> {
        Value(if self.check(is_right, instruction, operands) {
            build(&self.inner.builder)
        } else {
            llvm::Type::i1(self.inner.context).poison()
        })
    }

    /// Any arithmetic or bitwise instruction on two values of one type.
    pub fn binary(&self, opcode: Opcode, left: Value<'a>, right: Value<'a>) -> Value<'a> {
        use Opcode::*;
        let is_of_kind = match opcode {
            Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor => {
                matches!(lane(left), Shape::Integer(_))
            }
            FAdd | FSub | FMul | FDiv | FRem => matches!(lane(left), Shape::Float(_)),
            _ => false,
        };
        let is_right = is_of_kind && left.ty() == right.ty();
        self.value_if(is_right, &name(opcode), &[left, right], |builder| {
            builder.binary(opcode, left.0, right.0)
        })
    }

    /// Any conversion. A value that has the type already is given back.
    pub fn cast(&self, opcode: Opcode, value: Value<'a>, ty: Type<'a>) -> Value<'a> {
        use {Opcode::*, Shape::*};
        let is_of_kind = match (opcode, lane(value), ty.0.scalar().shape()) {
            (Trunc | ZExt | SExt, Integer(_), Integer(_))
            | (FPTrunc | FPExt, Float(_), Float(_))
            | (SIToFP | UIToFP, Integer(_), Float(_))
            | (FPToSI | FPToUI, Float(_), Integer(_))
            | (PtrToInt, Pointer(_), Integer(_))
            | (IntToPtr, Integer(_), Pointer(_))
            | (BitCast, Integer(_) | Float(_), Integer(_) | Float(_)) => true,
            (AddrSpaceCast, Pointer(from), Pointer(to)) => from != to,
            _ => false,
        };
        if value.ty() == ty {
            return value;
        }
        let is_right = is_of_kind && value.0.ty().broken_cast_rule(opcode, ty.0).is_none();
        let instruction = format!("{} to {ty}", name(opcode));
        self.value_if(is_right, &instruction, &[value], |builder| {
            builder.cast(opcode, value.0, ty.0)
        })
    }

    /// `icmp`.
    pub fn compare_integers(
        &self,
        predicate: IntPredicate,
        left: Value<'a>,
        right: Value<'a>,
    ) -> Value<'a> {
        let is_of_kind = matches!(lane(left), Shape::Integer(_) | Shape::Pointer(_));
        let is_right = is_of_kind && left.ty() == right.ty();
        self.value_if(is_right, "icmp", &[left, right], |builder| {
            builder.compare_integers(predicate, left.0, right.0)
        })
    }

    /// `fcmp`.
    pub fn compare_floats(
        &self,
        predicate: FloatPredicate,
        left: Value<'a>,
        right: Value<'a>,
    ) -> Value<'a> {
        let is_right = matches!(lane(left), Shape::Float(_)) && left.ty() == right.ty();
        self.value_if(is_right, "fcmp", &[left, right], |builder| {
            builder.compare_floats(predicate, left.0, right.0)
        })
    }

    /// `select`.
    pub fn select(
        &self,
        condition: Value<'a>,
        if_true: Value<'a>,
        if_false: Value<'a>,
    ) -> Value<'a> {
        let is_right = lane(condition) == Shape::Integer(1)
            && [None, if_true.ty().lanes()].contains(&condition.ty().lanes())
            && if_true.ty() == if_false.ty();
        self.value_if(
            is_right,
            "select",
            &[condition, if_true, if_false],
            |builder| builder.select(condition.0, if_true.0, if_false.0),
        )
    }

    /// `getelementptr`: the address that lies `count` elements after `base`.
    pub fn element_address(
        &self,
        element: Type<'a>,
        base: Value<'a>,
        count: Value<'a>,
    ) -> Value<'a> {
        let is_count = matches!(count.0.ty().shape(), Shape::Integer(_));
        let is_right = element.0.is_sized() && is_pointer(base) && is_count;
        self.value_if(is_right, "getelementptr", &[base, count], |builder| {
            builder.element_address(element.0, base.0, &[count.0], 0)
        })
    }

    /// `extractvalue`: a member of a struct or an array.
    pub fn extract_value(&self, aggregate: Value<'a>, index: u32) -> Result<Value<'a>> {
        member_type(aggregate, index)?;
        self.inner
            .builder
            .extract_value(aggregate.0, &[index])
            .map(Value)
    }

    /// `insertvalue`: a struct or an array with one member replaced.
    pub fn insert_value(
        &self,
        aggregate: Value<'a>,
        member: Value<'a>,
        index: u32,
    ) -> Result<Value<'a>> {
        if member_type(aggregate, index)? != member.0.ty() {
            return Err(unsuitable("insertvalue", &[aggregate, member]));
        }
        if aggregate.0.is_constant() && member.0.is_constant() {
            aggregate.0.ty().listed_member_count()?;
        }
        self.inner
            .builder
            .insert_value(aggregate.0, member.0, &[index])
            .map(Value)
    }

    /// `load`. The alignment is in bytes, and by default that of the type.
    pub fn load(
        &self,
        ty: Type<'a>,
        address: Value<'a>,
        alignment: Option<i64>,
    ) -> Result<Load<'a>> {
        let alignment = access("load", ty, address, alignment)?;
        self.inner
            .builder
            .load(ty.0, address.0, alignment)
            .map(Load)
    }

    /// `store`. The alignment is in bytes, and by default that of the type.
    pub fn store(
        &self,
        value: Value<'a>,
        address: Value<'a>,
        alignment: Option<i64>,
    ) -> Result<()> {
        let alignment = access("store", value.ty(), address, alignment)?;
        self.inner
            .builder
            .store(value.0, address.0, alignment)
            .map(drop)
    }

    pub(super) fn call(
        &self,
        callee: llvm::Callee<'a>,
        arguments: &[Value<'a>],
    ) -> Result<Option<Value<'a>>> {
        let types = Vec::from_iter(arguments.iter().map(|argument| argument.0.ty()));
        let is_right = callee
            .signature
            .signature()
            .is_some_and(|(_, parameters, variadic)| {
                types.starts_with(&parameters) && (variadic || types.len() == parameters.len())
            });
        if !is_right {
            return Err(unsuitable(&format!("call {}", callee.signature), arguments));
        }
        let call = self.inner.builder.call(callee, &unwrapped(arguments), &[]);
        if let Some(function) = callee
            .address
            .as_global()
            .and_then(llvm::Global::as_function)
        {
            call.set_calling_convention(function.get_call_conventions());
        }
        Ok(call
            .value()
            .ty()
            .has_values()
            .then_some(Value(call.value())))
    }

    /// The block that instructions are being added to.
    pub fn block(&self) -> Block<'a> {
        let block = self.inner.builder.get_insert_block();
        Block::open(block.expect("an op is built in a block"))
    }

    /// Adds an empty block after all others of the function.
    pub fn append_block(&self) -> Result<Block<'a>> {
        Ok(Block::open(
            self.inner.builder.append_block(self.function()?),
        ))
    }

    /// Goes on at the end of a block that came from [`Self::block`] or [`Self::append_block`].
    pub fn position_at_end(&self, block: Block<'a>) {
        if block.is_open {
            return self.inner.builder.position_at_end(block.inner);
        }
        let message = "has a builder that adds to a block which is not its own";
        self.mistake.get_or_init(|| Error::new(message));
    }

    /// `phi`, with the value that arrives from each block.
    pub fn phi(&self, incoming: &[(Value<'a>, Block<'a>)]) -> Value<'a> {
        let values = Vec::from_iter(incoming.iter().map(|&(value, _)| value));
        let is_right =
            !values.is_empty() && values.iter().all(|value| value.ty() == values[0].ty());
        self.value_if(is_right, "phi", &values, |builder| {
            let phi = builder.phi(values[0].0.ty());
            for (value, block) in incoming {
                phi.add_incoming(value.0, block.inner);
            }
            phi.value()
        })
    }

    /// `br` to one block.
    pub fn jump(&self, destination: Block<'a>) -> Terminator<'a> {
        Terminator(self.inner.builder.jump(destination.inner))
    }

    /// `br` to one of two blocks.
    pub fn branch(
        &self,
        condition: Value<'a>,
        if_true: Block<'a>,
        if_false: Block<'a>,
    ) -> Terminator<'a> {
        if self.check(
            condition.0.ty().shape() == Shape::Integer(1),
            "br",
            &[condition],
        ) {
            Terminator(
                self.inner
                    .builder
                    .branch(condition.0, if_true.inner, if_false.inner),
            )
        } else {
            self.unreachable()
        }
    }

    /// `ret`.
    pub fn ret(&self, value: Option<Value<'a>>) -> Terminator<'a> {
        Terminator(self.inner.builder.ret(value.map(|value| value.0)))
    }

    /// `unreachable`.
    pub fn unreachable(&self) -> Terminator<'a> {
        Terminator(self.inner.builder.unreachable())
    }
}

/// What a value is, or each of its lanes.
fn lane(value: Value<'_>) -> Shape<'_> {
    value.0.ty().scalar().shape()
}

fn is_pointer(value: Value) -> bool {
    matches!(value.0.ty().shape(), Shape::Pointer(_))
}

fn name(opcode: Opcode) -> String {
    format!("{opcode:?}").to_lowercase()
}

fn member_type(aggregate: Value<'_>, index: u32) -> Result<llvm::Type<'_>> {
    let ty = aggregate.0.ty();
    let exists = ty.lanes().is_none() && ty.member_count() > Some(index.into());
    match ty.member(index).filter(|_| exists) {
        Some(member) => Ok(member),
        None => bail!("has a builder that asks for member {index} of a '{ty}'"),
    }
}

fn access(
    instruction: &str,
    ty: Type,
    address: Value,
    alignment: Option<i64>,
) -> Result<Option<Alignment>> {
    if !ty.0.is_sized() {
        bail!("needs the size of '{ty}', which has none");
    } else if !is_pointer(address) {
        return Err(unsuitable(instruction, &[address]));
    }
    Alignment::new(alignment.unwrap_or(0))
}

fn unsuitable(instruction: &str, operands: &[Value]) -> Error {
    let types = Vec::from_iter(operands.iter().map(|operand| operand.ty().to_string()));
    Error::new(format!(
        "has a builder that applies '{instruction}' to ({})",
        types.join(", ")
    ))
}

fn outside_function() -> Error {
    Error::new("is outside any function, but does not give a constant that LLVM can express")
}

//! Calls of LLVM's intrinsics. The spec says which one an op calls, and with what.

use opforge::definition::{Field, Operands, Slot};
use opforge::dialects::llvm::{
    AliasScopeAttr, CallIntrinsicOp, Constrained, IntrCoroEndOp, IntrMaskedLoadOp,
    IntrMatrixColumnMajorLoadOp, Intrinsic, MaskedAccess, MatrixAccess, Rounding,
};
use opforge::{ArrayOf, Attribute, Error, Op, Result, bail};
use smallvec::SmallVec;

use super::dimensions::check_dimensions;
use crate::correspondence::names;
use crate::export::{Translator, Values, at_op, in_attribute};
use crate::llvm::{self, Alignment, AttributeLoc, Callee, Instruction, Metadata, Type, Value};

/// What decides which declaration a call goes to.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::export) struct IntrinsicKey<'a> {
    /// The name after `llvm.`.
    name: &'a [u8],
    result: Type<'a>,
    arguments: SmallVec<[Type<'a>; 4]>,
}

impl<'a> Translator<'a> {
    pub(super) fn intrinsic(&mut self, op: Intrinsic) -> Result<Value<'a>> {
        let ir = self.ir;
        let name = names::intrinsic::of_op(op.info(ir), op.callee());
        check_dimensions(ir, *op)?;
        let (mut arguments, operand_positions) = self.listed_arguments(op)?;
        arguments.extend(self.environment_arguments(*op));
        let result = self.intrinsic_result(*op)?;
        let call = self.build_intrinsic_call(*op, name.as_bytes(), result, &arguments)?;
        self.annotate_intrinsic(*op, call, &arguments)?;
        self.finish_call(*op, call, operand_positions.into_iter())
    }

    /// The arguments that the spec lists, and which of them are operands. Parameter attributes
    /// are given for those alone.
    fn listed_arguments(&mut self, op: Intrinsic) -> Result<(Values<'a>, SmallVec<[u32; 8]>)> {
        let ir = self.ir;
        if op.arguments().is_empty() {
            let arguments = self.values(op.operands(ir))?;
            let positions = (0..arguments.len() as u32).collect();
            return Ok((arguments, positions));
        }
        let mut arguments = Values::new();
        let mut operand_positions = SmallVec::new();
        for &field in op.arguments() {
            match field {
                Field::Operand(group) => {
                    let operands = op.operands_in(ir, Operands(group));
                    if operands.is_empty() {
                        arguments.push(self.result_type(*op)?.poison());
                    }
                    for &operand in operands {
                        operand_positions.push(arguments.len() as u32);
                        arguments.push(self.value(operand)?);
                    }
                }
                Field::Attribute(slot) => {
                    let info = &op.info(ir).attributes[usize::from(slot)];
                    let stored = op.get(ir, Slot::<Attribute>::new(slot));
                    if let Some(attribute) = stored.or_else(|| Some(info.default?(ir))) {
                        let argument = self.immediate(attribute);
                        arguments.push(argument.map_err(in_attribute(*op, info.name))?);
                    }
                }
                Field::Result(_) => bail!("is declared to pass a result as an argument"),
            }
        }
        Ok((arguments, operand_positions))
    }

    /// The strings that tell a constrained intrinsic about the floating-point environment.
    fn environment_arguments(&self, op: Op) -> impl Iterator<Item = Value<'a>> {
        let ir = self.ir;
        let rounding = op
            .cast::<Rounding>(ir)
            .map(|op| format!("{}{}", names::intrinsic::ROUNDING, op.roundingmode(ir)));
        let exceptions = op.cast::<Constrained>(ir).map(|op| {
            format!(
                "{}{}",
                names::intrinsic::EXCEPTIONS,
                op.fp_exception_behavior(ir)
            )
        });
        let strings = rounding.into_iter().chain(exceptions);
        strings.map(|text| Metadata::string(self.context, text).as_value(self.context))
    }

    /// The type that the intrinsic gives.
    fn intrinsic_result(&mut self, op: Op) -> Result<Type<'a>> {
        let ir = self.ir;
        if !op.is::<IntrCoroEndOp>(ir) {
            return self.result_type(op);
        }
        // The op has kept the result that the intrinsic had until LLVM 22. The first such op
        // looks for users on behalf of all.
        let is_first = self
            .intrinsics
            .keys()
            .all(|known| known.name != b"coro.end");
        let end_used_by = |user: Op| {
            let mut sources = user
                .operands(ir)
                .iter()
                .filter_map(|value| value.defining_op(ir));
            Some((sources.find(|source| source.is::<IntrCoroEndOp>(ir))?, user))
        };
        if is_first && let Some((end, user)) = ir.root().walk(ir).find_map(end_used_by) {
            let message = "has a result that is used, but LLVM's intrinsic gives nothing: \
                call \"llvm.coro.is_in_ramp\" to tell where the coroutine is";
            return Err(at_op(ir, end, Error::new(message)).note(user, "it is used here"));
        }
        Ok(Type::void(self.context))
    }

    /// Adds what an op says, or implies, other than through arguments.
    fn annotate_intrinsic(
        &mut self,
        op: Op,
        call: Instruction<'a>,
        arguments: &[Value<'a>],
    ) -> Result<()> {
        let ir = self.ir;
        let context = self.context;
        let align = |position, bytes| {
            let alignment = llvm::Attribute::integer(context, names::attribute::ALIGN, bytes);
            call.add_attribute(AttributeLoc::Param(position), alignment);
        };
        if let Some(access) = op.cast::<MaskedAccess>(ir) {
            let alignment = Alignment::new(access.alignment(ir).cast_unsigned().into());
            if let Some(alignment) = alignment.map_err(in_attribute(op, "alignment"))? {
                align(access.address_position() as u32, alignment.bytes());
            }
            if op
                .cast::<IntrMaskedLoadOp>(ir)
                .is_some_and(|load| load.nontemporal(ir))
            {
                self.mark_nontemporal(call);
            }
        } else if op.is::<MatrixAccess>(ir) {
            let (position, matrix) = if op.is::<IntrMatrixColumnMajorLoadOp>(ir) {
                (0, call.value())
            } else {
                (1, arguments[0])
            };
            align(
                position,
                self.module.abi_alignment(matrix.ty().scalar()).into(),
            );
        } else if op.is::<Constrained>(ir) {
            call.add_attribute(
                AttributeLoc::Function,
                llvm::Attribute::flag(context, names::attribute::STRICT_FLOATS),
            );
        }
        Ok(())
    }

    /// The argument that an attribute of an intrinsic's op stands for.
    fn immediate(&mut self, attribute: Attribute) -> Result<Value<'a>> {
        let ir = self.ir;
        if let Some(scope) = attribute.cast::<AliasScopeAttr>(ir) {
            return Ok(self
                .alias_scopes(ArrayOf::new(ir, [scope]))
                .as_value(self.context));
        }
        let Some(ty) = attribute.ty(ir) else {
            bail!("cannot pass {} to an intrinsic", attribute.display(ir));
        };
        let ty = self.value_type(ty)?;
        self.constant(attribute, ty)
    }

    pub(super) fn call_intrinsic(&mut self, op: CallIntrinsicOp) -> Result<Value<'a>> {
        let ir = self.ir;
        let name = match op.intrin(ir).bytes(ir).strip_prefix(b"llvm.") {
            Some(name) if name.starts_with(b"dbg.") => {
                bail!("cannot make a debug record: use the 'llvm.intr.dbg' ops")
            }
            Some(name) => name,
            None => bail!("needs the name of an intrinsic, which starts with \"llvm.\""),
        };
        let arguments = self.values(op.args(ir))?;
        let result = self.result_type(*op)?;
        let call = self.build_intrinsic_call(*op, name, result, &arguments)?;
        self.finish_call(*op, call, 0..arguments.len() as u32)
    }

    fn build_intrinsic_call(
        &mut self,
        op: Op,
        name: &'a [u8],
        result: Type<'a>,
        arguments: &[Value<'a>],
    ) -> Result<Instruction<'a>> {
        let callee = self.intrinsic_callee(name, result, arguments)?;
        let bundles = self.bundles(op)?;
        Ok(self.builder.call(callee, arguments, &bundles))
    }

    /// The intrinsic whose name is `llvm.` and then `name`, in the overload that takes
    /// `arguments` and gives a `result`.
    pub fn intrinsic_callee(
        &mut self,
        name: &'a [u8],
        result: Type<'a>,
        arguments: &[Value<'a>],
    ) -> Result<Callee<'a>> {
        let arguments = arguments.iter().map(|value| value.ty()).collect();
        let key = IntrinsicKey {
            name,
            result,
            arguments,
        };
        if let Some(&known) = self.intrinsics.get(&key) {
            return Ok(known);
        }
        let function = self
            .module
            .intrinsic(&[b"llvm.", name].concat(), result, &key.arguments)?;
        Ok(*self
            .intrinsics
            .entry(key)
            .or_insert(Callee::function(function)))
    }
}

//! Calls of LLVM's intrinsics. The spec says which one an op calls, and with what.

use opforge::definition::{Field, Operands, Slot};
use opforge::dialects::llvm::{AliasScopeAttr, CallIntrinsicOp, Intrinsic};
use opforge::{ArrayOf, Attribute, Op, Result, bail};
use smallvec::SmallVec;

use crate::export::{Translator, Values};
use crate::llvm::{Callee, Type, Value};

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
        let name = match op.callee() {
            "" => op.info(ir).name.trim_start_matches("llvm.intr."),
            full => full.trim_start_matches("llvm."),
        };
        if op.arguments().is_empty() {
            let arguments = self.values(op.operands(ir))?;
            return self.build_intrinsic_call(
                *op,
                name.as_bytes(),
                &arguments,
                0..arguments.len() as u32,
            );
        }
        // Parameter attributes are listed for the operands only.
        let (mut arguments, mut operand_positions) = (Values::new(), SmallVec::<[u32; 8]>::new());
        for &field in op.arguments() {
            match field {
                Field::Operand(group) => {
                    for &operand in op.operands_in(ir, Operands(group)) {
                        operand_positions.push(arguments.len() as u32);
                        arguments.push(self.value(operand)?);
                    }
                }
                Field::Attribute(slot) => {
                    let default = || Some(op.info(ir).attributes[usize::from(slot)].default?(ir));
                    if let Some(attribute) =
                        op.get(ir, Slot::<Attribute>::new(slot)).or_else(default)
                    {
                        arguments.push(self.immediate(attribute)?);
                    }
                }
                Field::Result(_) => bail!("is declared to pass a result as an argument"),
            }
        }
        self.build_intrinsic_call(
            *op,
            name.as_bytes(),
            &arguments,
            operand_positions.into_iter(),
        )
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
        self.build_intrinsic_call(*op, name, &arguments, 0..arguments.len() as u32)
    }

    fn build_intrinsic_call(
        &mut self,
        op: Op,
        name: &'a [u8],
        arguments: &[Value<'a>],
        operand_positions: impl Iterator<Item = u32>,
    ) -> Result<Value<'a>> {
        let result = self.result_type(op)?;
        let callee = self.intrinsic_callee(name, result, arguments)?;
        let bundles = self.bundles(op)?;
        let call = self.builder.call(callee, arguments, &bundles);
        self.finish_call(op, call, operand_positions)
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

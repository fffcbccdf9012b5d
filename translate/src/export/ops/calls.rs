//! Calls of functions and of inline assembly.

use opforge::dialects::llvm::{AsmDialect, Bundled, CallOp, FunctionCall, InlineAsmOp, InvokeOp};
use opforge::{ArrayOf, Dictionary, Enumeration, Op, Result, Type, bail};

use crate::correspondence::enums::ToLlvm;
use crate::correspondence::names;
use crate::export::{Translator, Values, in_attribute};
use crate::llvm::{self, AttributeLoc, Bundle, CallPattern, Callee, Instruction, Value};

/// A signature, the number of arguments, and the attributes of the arguments and of the result.
pub(in crate::export) type CallKey<'a> = (llvm::Type<'a>, usize, [Option<ArrayOf<Dictionary>>; 2]);

impl<'a> Translator<'a> {
    pub(super) fn call(&mut self, op: CallOp) -> Result<Value<'a>> {
        let (callee, arguments) = self.callee_and_arguments(*op)?;
        let bundles = self.bundles(*op)?;
        let call = self.attributed_call(op, callee, &arguments, &bundles)?;
        call.set_calling_convention(op.c_conv(self.ir).bits() as u32);
        call.set_tail_call_kind(op.tail_call_kind(self.ir).to_llvm());
        Ok(self.annotate_call(*op, call))
    }

    /// A call with the attributes of its arguments and its result, which most calls share.
    fn attributed_call(
        &mut self,
        op: CallOp,
        callee: Callee<'a>,
        arguments: &[Value<'a>],
        bundles: &[Bundle],
    ) -> Result<Instruction<'a>> {
        let attributes = [op.arg_attrs(self.ir), op.res_attrs(self.ir)];
        let key = (bundles.is_empty() && attributes != [None, None]).then_some((
            callee.signature,
            arguments.len(),
            attributes,
        ));
        if let Some(pattern) = key.and_then(|key| self.call_patterns.get(&key)) {
            return Ok(self.builder.call_like(pattern, callee.address, arguments));
        }
        let call = self.builder.call(callee, arguments, bundles);
        let add = |place, attribute| call.add_attribute(place, attribute);
        self.add_parameter_attributes(*op, 0..arguments.len() as u32, add)?;
        if let Some(key) = key {
            self.call_patterns.insert(key, CallPattern::of(call));
        }
        Ok(call)
    }

    pub(super) fn invoke(&mut self, op: InvokeOp) -> Result<Value<'a>> {
        let (callee, arguments) = self.callee_and_arguments(*op)?;
        let bundles = self.bundles(*op)?;
        self.annotated_branch(*op, |this, destinations| {
            let invoke = this.builder.invoke(
                callee,
                &arguments,
                &bundles,
                destinations[0],
                destinations[1],
            );
            invoke.set_calling_convention(op.c_conv(this.ir).bits() as u32);
            this.finish_call(*op, invoke, 0..arguments.len() as u32)?;
            Ok(invoke)
        })
    }

    pub(super) fn inline_asm(&mut self, op: InlineAsmOp) -> Result<Value<'a>> {
        let ir = self.ir;
        let arguments = self.values(op.arguments(ir))?;
        let signature = self.result_type(*op)?.function(
            &Vec::from_iter(arguments.iter().map(|value| value.ty())),
            false,
        );
        let callee = Callee::assembly(
            self.context,
            signature,
            [op.asm_string(ir), op.constraints(ir)].map(|text| text.bytes(ir)),
            [op.has_side_effects(ir), op.is_align_stack(ir)],
            op.asm_dialect(ir).unwrap_or(AsmDialect::Att).to_llvm(),
        )?;
        let call = self.builder.call(callee, &arguments, &[]);
        call.set_tail_call_kind(op.tail_call_kind(ir).to_llvm());
        self.add_element_types(op, call)
            .map_err(in_attribute(*op, "operand_attrs"))?;
        Ok(call.value())
    }

    /// Says what each pointer that the assembly reads or writes through points to.
    fn add_element_types(&mut self, op: InlineAsmOp, call: Instruction<'a>) -> Result<()> {
        let ir = self.ir;
        let entries = op
            .operand_attrs(ir)
            .map_or(&[][..], |list| list.attributes(ir));
        // With no result, MLIR 22 applies each entry to the argument before its own, and its users
        // make up for that with an empty first entry. The constraints show whether they have.
        let first_typed = entries
            .iter()
            .position(|entry| entry.cast(ir) != Some(Dictionary::EMPTY));
        let first_indirect = op
            .constraints(ir)
            .bytes(ir)
            .split(|&byte| byte == b',')
            .position(|constraint| constraint.contains(&b'*'));
        let is_padded = first_indirect.is_some_and(|indirect| first_typed == Some(indirect + 1))
            && op.res(ir).is_none();
        for (position, entry) in entries.iter().skip(is_padded.into()).enumerate() {
            let dictionary = entry.cast::<Dictionary>(ir);
            if dictionary == Some(Dictionary::EMPTY) {
                continue;
            }
            let element = dictionary
                .and_then(|dictionary| dictionary.get(ir, "elementtype")?.cast::<Type>(ir));
            let Some(element) = element.filter(|_| position < op.arguments(ir).len()) else {
                bail!(
                    "needs the 'elementtype' of an argument in 'operand_attrs', not {}",
                    entry.display(ir)
                );
            };
            call.add_attribute(
                AttributeLoc::Param(position as u32),
                llvm::Attribute::typed(names::attribute::ELEMENT_TYPE, self.ty(element)?)?,
            );
        }
        Ok(())
    }

    fn callee_and_arguments(&mut self, op: Op) -> Result<(Callee<'a>, Values<'a>)> {
        let ir = self.ir;
        let call = op
            .cast::<FunctionCall>(ir)
            .expect("the op is a call or an invoke");
        let callee = match call
            .callee(ir)
            .map(|symbol| self.global(symbol))
            .transpose()?
        {
            Some(function) if function.as_function().is_some() => Callee::function(function),
            named => Callee {
                signature: self.ty(*call.signature(ir))?,
                address: named.map_or_else(
                    || self.value(call.callee_operands(ir)[0]),
                    |global| Ok(global.address()),
                )?,
            },
        };
        Ok((callee, self.values(call.arguments(ir))?))
    }

    /// The type of a call's result, or `void`.
    pub(super) fn result_type(&mut self, op: Op) -> Result<llvm::Type<'a>> {
        match op.results(self.ir).next() {
            Some(result) => self.type_of(result),
            None => Ok(llvm::Type::void(self.context)),
        }
    }

    pub(super) fn bundles(&mut self, op: Op) -> Result<Vec<Bundle>> {
        let ir = self.ir;
        let Some(op) = op.cast::<Bundled>(ir) else {
            return Ok(Vec::new());
        };
        let tags = op.op_bundle_tags(ir);
        if tags.is_empty() {
            return Ok(Vec::new());
        }
        let bundles = tags.iter(ir).zip(op.op_bundle_operands(ir));
        bundles
            .map(|(tag, operands)| Ok(Bundle::new(tag.bytes(ir), &self.values(operands)?)))
            .collect()
    }

    /// Adds whichever attributes, flags and metadata the op's families give it. `positions` has
    /// LLVM's position for each of the op's arguments.
    pub(super) fn finish_call(
        &mut self,
        op: Op,
        call: Instruction<'a>,
        positions: impl Iterator<Item = u32>,
    ) -> Result<Value<'a>> {
        let add = |place, attribute| call.add_attribute(place, attribute);
        self.add_parameter_attributes(op, positions, add)?;
        Ok(self.annotate_call(op, call))
    }

    /// Adds all that an op says about its call, apart from the arguments and the result.
    fn annotate_call(&mut self, op: Op, call: Instruction<'a>) -> Value<'a> {
        self.add_behaviour(op, |place, attribute| call.add_attribute(place, attribute));
        self.attach_aliasing(op, call);
        self.with_fast_math(op, call.value())
    }
}

//! Calls of functions and of inline assembly.

use opforge::dialects::llvm::{BrOp, CConv, CallOp, InlineAsmOp, InvokeOp, TailCallKind};
use opforge::{ArrayOf, AttributeValue, Dictionary, Enumeration, Name, Op, Result, Symbol, Value};

use super::attributes::Content;
use super::body::Values;
use super::{Importer, counterpart, inexpressible};
use crate::correspondence::attributes::{ANY_MEMORY_EFFECT, unpack_memory_effects};
use crate::correspondence::names::attribute::ELEMENT_TYPE;
use crate::llvm::read::{Attributed, ValueKind};
use crate::llvm::{self, AttributeLoc};

/// The operand bundles of a call.
#[derive(Default)]
pub(super) struct Bundles {
    tags: Vec<Name>,
    operands: Vec<Values>,
}

impl Bundles {
    pub fn lists(&self) -> Vec<&[Value]> {
        self.operands.iter().map(|list| &list[..]).collect()
    }
}

pub(super) fn calling_convention(number: u64) -> Result<CConv> {
    CConv::from_bits(number)
        .ok_or_else(|| inexpressible(format_args!("the calling convention cc{number}")))
}

/// The type with which a call is made. As in MLIR, a variadic function is called with its own
/// type if the arguments suit it, since a call with any other is undefined.
fn called_type(call: llvm::Value<'_>) -> llvm::Type<'_> {
    if let ValueKind::Function(callee) = call.callee().kind()
        && callee.content_type() != call.called_type()
        && let Some((result, fixed, true)) = callee.content_type().signature()
        && result == call.ty()
        && call
            .arguments()
            .map(llvm::Value::ty)
            .take(fixed.len())
            .eq(fixed)
    {
        return callee.content_type();
    }
    call.called_type()
}

impl<'c> Importer<'c> {
    pub(super) fn call(&mut self, call: llvm::Value<'c>) -> Result<Op> {
        match call.callee().kind() {
            ValueKind::Assembly => return self.inline_assembly(call),
            // Only a plain call has a field for a calling convention.
            ValueKind::Function(callee)
                if let Some(name) = callee.intrinsic_name()
                    && call.call_convention() == CConv::C.bits() =>
            {
                return self.intrinsic(call, callee, name);
            }
            _ => {}
        }
        let (callee, operands) = self.callee_and_operands(call)?;
        let bundles = self.bundles(call)?;
        let result = self.result_type(call);
        let op = *CallOp::create(&mut self.builder(), &operands, &bundles.lists(), result)
            .set_callee(&mut self.ir, callee)
            .set_tail_call_kind(&mut self.ir, counterpart(call.tail_call_kind())?);
        self.finish_call(call, op, &bundles)?;
        let effects = self.memory_effects_of_call(call);
        if effects != ANY_MEMORY_EFFECT {
            self.set(
                op,
                "memory_effects",
                unpack_memory_effects(self.context, effects),
            );
        }
        Ok(op)
    }

    pub(super) fn invoke(&mut self, invoke: llvm::Value<'c>) -> Result<Op> {
        let (callee, operands) = self.callee_and_operands(invoke)?;
        let bundles = self.bundles(invoke)?;
        let [normal, unwind] = Vec::from_iter(invoke.successors())[..] else {
            unreachable!("an invoke has two successors");
        };
        // An op cannot pass its own result to a successor, so a block in between does.
        let region = self
            .block
            .region(&self.ir)
            .filter(|_| self.passed(invoke, normal).contains(&invoke));
        let between = region.map(|region| self.append_block(region));
        let (returned_to, returned) = match between {
            Some(between) => (between, Values::new()),
            None => self.edge(invoke, normal)?,
        };
        let (unwound_to, unwound) = self.edge(invoke, unwind)?;
        let result = self.result_type(invoke);
        let op = InvokeOp::create(
            &mut self.builder(),
            &operands,
            &returned,
            &unwound,
            returned_to,
            unwound_to,
            &bundles.lists(),
            result,
        )
        .set_callee(&mut self.ir, callee);
        self.finish_call(invoke, *op, &bundles)?;
        if let Some((between, result)) = between.zip(op.result(&self.ir)) {
            self.define(invoke, result);
            self.block = between;
            let (destination, passed) = self.edge(invoke, normal)?;
            BrOp::create(&mut self.builder(), &passed, destination);
        }
        Ok(*op)
    }

    /// A function that is called with another type than its own is called through its address.
    fn callee_and_operands(&mut self, call: llvm::Value<'c>) -> Result<(Option<Symbol>, Values)> {
        match call.callee().kind() {
            ValueKind::Function(callee) if callee.content_type() == called_type(call) => Ok((
                Some(self.symbol(call.callee())?),
                self.values(call.arguments())?,
            )),
            ValueKind::Assembly => Err(inexpressible("an invoke of inline assembly")),
            _ => Ok((
                None,
                self.values([call.callee()].into_iter().chain(call.arguments()))?,
            )),
        }
    }

    pub(super) fn bundles(&mut self, call: llvm::Value<'c>) -> Result<Bundles> {
        let mut bundles = Bundles::default();
        for (tag, operands) in call.bundles() {
            bundles.tags.push(self.context.name(tag));
            bundles.operands.push(self.values(operands)?);
        }
        Ok(bundles)
    }

    pub(super) fn set_bundle_tags(&mut self, op: Op, bundles: &Bundles) {
        if !bundles.tags.is_empty() {
            self.set(
                op,
                "op_bundle_tags",
                ArrayOf::new(self.context, bundles.tags.iter().copied()),
            );
        }
    }

    fn finish_call(&mut self, call: llvm::Value<'c>, op: Op, bundles: &Bundles) -> Result<()> {
        let signature = self.signature(called_type(call));
        if signature.variadic(self.context) {
            self.set(op, "var_callee_type", signature);
        }
        let convention = calling_convention(call.call_convention())?;
        if convention != CConv::C {
            self.set(op, "CConv", convention);
        }
        self.set_bundle_tags(op, bundles);
        self.import_call_attributes(call, op)?;
        self.import_parameter_attributes(
            Attributed::Call(call),
            op,
            0..call.arguments().len() as u32,
        )
    }

    /// What both the call and its callee allow. Bundles may do more than the callee does.
    fn memory_effects_of_call(&mut self, call: llvm::Value<'c>) -> u64 {
        let callee = match call.callee().kind() {
            ValueKind::Function(callee) if call.bundles().len() == 0 => {
                Some(Attributed::Function(callee))
            }
            _ => None,
        };
        let holders = callee.into_iter().chain([Attributed::Call(call)]);
        holders.fold(ANY_MEMORY_EFFECT, |effects, holder| {
            effects & self.memory_effects(holder)
        })
    }

    fn inline_assembly(&mut self, call: llvm::Value<'c>) -> Result<Op> {
        let context = self.context;
        let assembly = call.callee();
        let tail_call_kind = counterpart(call.tail_call_kind())?;
        if assembly.assembly_can_unwind()
            || call.bundles().len() > 0
            || tail_call_kind == TailCallKind::Musttail
        {
            return Err(inexpressible(
                "inline assembly with 'unwind', 'musttail' or operand bundles",
            ));
        }
        if call.call_convention() != CConv::C.bits() {
            self.drop_hint("calling convention of inline assembly");
        }
        for attribute in Attributed::Call(call).at(AttributeLoc::Return) {
            let (name, _) = &*self.read_attribute(attribute);
            self.drop_attribute(name, "the result of inline assembly");
        }
        let mut dictionaries = Vec::new();
        for position in 0..call.arguments().len() as u32 {
            let mut entries = Vec::new();
            for attribute in Attributed::Call(call).at(AttributeLoc::Param(position)) {
                match &*self.read_attribute(attribute) {
                    (name, Content::Type(ty)) if name == ELEMENT_TYPE.as_bytes() => {
                        entries.push((context.name(name), self.ty(*ty).attribute()));
                    }
                    (name, _) => self.drop_attribute(name, "an argument of inline assembly"),
                }
            }
            dictionaries.push(Dictionary::new(context, entries));
        }
        let has_types = dictionaries
            .iter()
            .any(|&dictionary| dictionary != Dictionary::EMPTY);
        let element_types = has_types.then(|| {
            ArrayOf::new(
                context,
                dictionaries
                    .iter()
                    .map(|dictionary| dictionary.to_attribute(context)),
            )
        });
        // MLIR 22 puts the element types in the right places only if there is a result, be it `void`.
        let result = self
            .result_type(call)
            .or_else(|| has_types.then(|| self.ty(call.ty())));
        let arguments = self.values(call.arguments())?;
        let [text, constraints] = assembly.assembly_strings().map(|text| context.name(text));
        let op = *InlineAsmOp::create(&mut self.builder(), &arguments, text, constraints, result)
            .set_has_side_effects(&mut self.ir, assembly.assembly_has_side_effects())
            .set_is_align_stack(&mut self.ir, assembly.assembly_aligns_stack())
            .set_asm_dialect(
                &mut self.ir,
                Some(counterpart(assembly.assembly_dialect())?),
            )
            .set_tail_call_kind(&mut self.ir, tail_call_kind)
            .set_operand_attrs(&mut self.ir, element_types);
        self.import_call_attributes(call, op)?;
        Ok(op)
    }
}

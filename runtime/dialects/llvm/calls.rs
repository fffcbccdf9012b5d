//! The syntax and the checks of calls.

use super::{
    AliasOp, CallIntrinsicOp, FuncOp, FunctionCall, Hooks, IfuncOp, InvokeOp, LandingpadOp,
    ParameterAttributes, PointerType, SignatureType, VoidType, hooks,
};
use crate::definition::{Group, Operands, Slot};
use crate::text::{AttributedTypes, Signature};
use crate::{
    ArrayOf, Attribute, Context, Dictionary, Error, Fields, Module, Name, Op, Parser, Place,
    Printer, Result, Symbol, Type, Value, Verifier, Verify, bail,
};

pub(super) type Attributes = Slot<ArrayOf<Dictionary>>;

impl SignatureType {
    /// The signature that takes `parameters` and gives `result`, or nothing.
    pub fn of(
        context: &Context,
        result: Option<Type>,
        parameters: impl IntoIterator<Item = Type>,
        variadic: bool,
    ) -> Self {
        let result = result.unwrap_or_else(|| VoidType::new(context).into());
        Self::new(context, result, ArrayOf::new(context, parameters), variadic)
    }

    /// The result, unless it is `void`.
    pub fn returned(self, context: &Context) -> Option<Type> {
        Some(self.result(context)).filter(|result| !result.is::<VoidType>(context))
    }
}

impl FunctionCall {
    /// The arguments, without the address that an indirect call starts with.
    pub fn arguments(self, ir: &Module) -> &[Value] {
        self.callee_operands(ir)
            .get(usize::from(self.callee(ir).is_none())..)
            .unwrap_or_default()
    }

    /// The signature of the callee, as the call sees it.
    pub fn signature(self, ir: &Module) -> SignatureType {
        self.var_callee_type(ir).unwrap_or_else(|| {
            let arguments = self.arguments(ir).iter().map(|argument| argument.ty(ir));
            SignatureType::of(
                ir,
                self.result(ir).map(|result| result.ty(ir)),
                arguments,
                false,
            )
        })
    }

    /// Checks the arguments and the result against a signature, which `source` describes.
    fn agrees_with(self, ir: &Module, signature: SignatureType, source: &str) -> Result<()> {
        let arguments = self.arguments(ir);
        let parameters = signature.parameters(ir);
        if arguments.len() < parameters.len(ir)
            || (arguments.len() > parameters.len(ir) && !signature.variadic(ir))
        {
            bail!(
                "has {} argument(s), but {source} takes {}",
                arguments.len(),
                parameters.len(ir)
            );
        }
        if let Some((index, (argument, parameter))) = arguments
            .iter()
            .zip(parameters.iter(ir))
            .enumerate()
            .find(|(_, (argument, ty))| argument.ty(ir) != *ty)
        {
            let message = format!(
                "argument #{index} is {}, but {source} takes {}",
                argument.ty(ir).display(ir),
                parameter.display(ir)
            );
            return Err(Error::new(message).at(Place::Operand(
                *self,
                index + usize::from(self.callee(ir).is_none()),
            )));
        }
        let result = self.result(ir).map(|result| result.ty(ir));
        if result != signature.returned(ir) {
            let describe =
                |ty: Option<Type>| ty.map_or_else(|| "nothing".to_owned(), |ty| ty.display(ir));
            bail!(
                "gives {}, but {source} returns {}",
                describe(result),
                describe(signature.returned(ir))
            );
        }
        Ok(())
    }
}

/// The signature of a function, or of an alias or ifunc that stands for one.
pub(super) fn signature_of(ir: &Module, callee: Op) -> Option<SignatureType> {
    callee
        .cast::<FuncOp>(ir)
        .map(|function| function.function_type(ir))
        .or_else(|| callee.cast::<IfuncOp>(ir)?.i_func_type(ir).cast(ir))
        .or_else(|| callee.cast::<AliasOp>(ir)?.alias_type(ir).cast(ir))
}

/// A call's syntax has no place for the attributes of an argument or a result that it lacks.
fn verify_attributes(ir: &Module, call: Op, argument_count: usize) -> Result<()> {
    let Some(call) = call.cast::<ParameterAttributes>(ir) else {
        return Ok(());
    };
    for (noun, count, list) in [
        ("argument", argument_count, call.arg_attrs(ir)),
        ("result", call.results(ir).len(), call.res_attrs(ir)),
    ] {
        let mut surplus = list.iter().flat_map(|list| list.iter(ir)).skip(count);
        if surplus.any(|dictionary| dictionary != Dictionary::EMPTY) {
            bail!("has {count} {noun}(s), but attributes for more");
        }
    }
    Ok(())
}

impl Verify for FunctionCall {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        verify_attributes(ir, *self, self.arguments(ir).len())?;
        if let Some(signature) = self.var_callee_type(ir) {
            if !signature.variadic(ir) {
                bail!(
                    "'var_callee_type' must be variadic, but is {}",
                    signature.display(ir)
                );
            }
            self.agrees_with(ir, signature, "'var_callee_type'")?;
        }
        let Some(symbol) = self.callee(ir) else {
            return match self
                .callee_operands(ir)
                .first()
                .map(|address| address.ty(ir))
            {
                Some(ty) if ty.is::<PointerType>(ir) => Ok(()),
                Some(ty) => bail!(
                    "an indirect call needs a pointer to call, but has {}",
                    ty.display(ir)
                ),
                None => bail!("needs a 'callee', or a pointer to call"),
            };
        };
        // MLIR lets an `invoke` disagree with its callee, as LLVM does.
        if self.is::<InvokeOp>(ir) {
            return Ok(());
        }
        let Some((callee, signature)) = verifier
            .lookup(symbol)
            .and_then(|callee| Some((callee, signature_of(ir, callee)?)))
        else {
            bail!(
                "'{}' does not reference a valid LLVM function",
                symbol.name(ir).text(ir)
            );
        };
        if signature.variadic(ir) && self.var_callee_type(ir).is_none() {
            bail!(
                "calls a variadic function, and so needs 'vararg({})'",
                signature.display(ir)
            );
        }
        super::debug_info::verify_call_location(ir, *self, callee)?;
        self.agrees_with(ir, signature, "the callee")
            .map_err(|error| error.note(callee, "this is the callee"))
    }
}

impl Verify for InvokeOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        if !self
            .unwind_dest(ir)
            .first_op(ir)
            .is_some_and(|first| first.is::<LandingpadOp>(ir))
        {
            bail!("the block that it unwinds to must start with 'llvm.landingpad'");
        }
        Ok(())
    }
}

impl Verify for CallIntrinsicOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        if !self.intrin(ir).bytes(ir).starts_with(b"llvm.") {
            bail!(
                "the name of an intrinsic starts with 'llvm.', unlike '{}'",
                self.intrin(ir).text(ir)
            );
        }
        verify_attributes(ir, *self, self.args(ir).len())
    }
}

impl hooks::Callee for Hooks {
    fn parse(parser: &mut Parser, callee: Slot<Symbol>, operands: Operands) -> Result<()> {
        if parser.at("%") {
            parser.operand(operands)?;
        } else {
            parser.value(callee)?;
        }
        parser.expect("(")?;
        parser.operand_list(operands)?;
        parser.expect(")")
    }

    fn print(printer: &mut Printer, callee: Slot<Symbol>, operands: Operands) {
        let mut values = printer.op().operands_in(printer.ir(), operands);
        if printer.has(callee) {
            printer.value(callee);
        } else {
            printer.operand_list(values.split_off(..1).unwrap_or_default());
        }
        printer.text("(");
        printer.operand_list(values);
        printer.text(")");
    }
}

impl hooks::CalleeType for Hooks {
    fn parse(parser: &mut Parser, callee: Slot<Symbol>, types: Group) -> Result<()> {
        if parser.has(callee) {
            return Ok(());
        }
        parser.member_type(types)?;
        parser.expect(",")
    }

    fn print(printer: &mut Printer, callee: Slot<Symbol>, types: Group) {
        if !printer.has(callee) {
            printer.text(" ");
            printer.type_list(printer.type_of(types));
            printer.text(",");
        }
    }
}

impl hooks::CallSignature for Hooks {
    fn parse(
        parser: &mut Parser,
        inputs: Group,
        result: Group,
        input_attributes: Attributes,
        result_attributes: Attributes,
    ) -> Result<()> {
        let signature = parser.call_signature()?;
        parser.push_types(inputs, &signature.inputs.types);
        parser.push_types(result, &signature.results.types);
        parser.set_optional(input_attributes, signature.inputs.attributes);
        parser.set_optional(result_attributes, signature.results.attributes);
        Ok(())
    }

    fn print(
        printer: &mut Printer,
        inputs: Group,
        result: Group,
        input_attributes: Attributes,
        result_attributes: Attributes,
    ) {
        let ir = printer.ir();
        let is_indirect = printer
            .op()
            .cast::<FunctionCall>(ir)
            .is_some_and(|call| call.callee(ir).is_none());
        printer.call_signature(&Signature {
            inputs: AttributedTypes::new(
                printer
                    .types_of(inputs)
                    .into_iter()
                    .skip(is_indirect.into()),
                printer.get(input_attributes),
            ),
            is_variadic: false,
            results: AttributedTypes::new(printer.type_of(result), printer.get(result_attributes)),
        });
    }
}

impl hooks::Bundles for Hooks {
    fn parse(
        parser: &mut Parser,
        operands: Operands,
        _: Group,
        slot: Slot<ArrayOf<Name>>,
    ) -> Result<()> {
        let mut tags = Vec::new();
        if !parser.at("]") {
            parser.separated(|parser| {
                tags.push(parser.name()?);
                if parser.at("(") {
                    parser.typed_operand_list(operands)
                } else {
                    Err(parser.expected("'('"))
                }
            })?;
            parser.set(slot, ArrayOf::new(parser.context(), tags));
        }
        Ok(())
    }

    fn print(printer: &mut Printer, operands: Operands, _: Group, tags: Slot<ArrayOf<Name>>) {
        let ir = printer.ir();
        let bundles = printer
            .get(tags)
            .unwrap_or(ArrayOf::EMPTY)
            .iter(ir)
            .zip(printer.op().operand_lists_in(ir, operands));
        printer.separated(bundles, |printer, (tag, values)| {
            printer.string(tag.bytes(ir));
            if values.is_empty() {
                printer.text("()");
            } else {
                printer.typed_operand_list(values);
            }
        });
    }
}

impl hooks::RangeBounds for Hooks {
    fn parse(parser: &mut Parser, lower: Slot<Attribute>, upper: Slot<Attribute>) -> Result<()> {
        let ty = parser.ty()?;
        for bound in [lower, upper] {
            parser.expect(",")?;
            let value = parser.integer_of(ty)?;
            parser.set(bound, Attribute::integer(parser.context(), ty, value));
        }
        Ok(())
    }

    fn print(printer: &mut Printer, lower: Slot<Attribute>, upper: Slot<Attribute>) {
        let context = printer.context();
        let ty = printer.get(lower).and_then(|bound| bound.ty(context));
        printer.type_list(ty);
        for bound in [lower, upper]
            .map(|bound| printer.get(bound)?.as_integer(context).cloned())
            .into_iter()
            .flatten()
        {
            printer.text(", ");
            printer.integer(&if ty == Some(Type::I1) { -bound } else { bound });
        }
    }
}

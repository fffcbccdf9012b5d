//! The syntax and the checks of functions.

use foldhash::HashSet;

use super::calls::Attributes;
use super::{
    BlocktagOp, FuncOp, Hooks, LandingpadOp, ResumeOp, SignatureType, TargetFeaturesAttr,
    VscaleRangeAttr, hooks, is_compatible, parameters,
};
use crate::definition::{Regions, Slot};
use crate::text::{AttributedTypes, Signature};
use crate::{
    Attribute, Context, Error, Fields, Module, Parser, Printer, Result, Type, Verifier, Verify,
    VerifyParameters, bail,
};

impl FuncOp {
    /// The types and attributes of the arguments and the result.
    pub fn signature(self, ir: &Module) -> Signature {
        let function_type = self.function_type(ir);
        Signature {
            inputs: AttributedTypes::new(function_type.parameters(ir).iter(ir), self.arg_attrs(ir)),
            is_variadic: function_type.variadic(ir),
            results: AttributedTypes::new(function_type.returned(ir), self.res_attrs(ir)),
        }
    }
}

impl hooks::FunctionSignature for Hooks {
    fn parse(
        parser: &mut Parser,
        slot: Slot<SignatureType>,
        arguments: Attributes,
        result: Attributes,
        _: Regions,
    ) -> Result<()> {
        let context = parser.context();
        let start = parser.position();
        let Signature {
            inputs,
            is_variadic,
            results,
        } = parser.function_signature()?;
        if results.types.len() > 1 {
            return Err(Error::new("an LLVM function has at most one result").at(start));
        } else if let Some(foreign) = inputs
            .types
            .iter()
            .chain(&results.types)
            .find(|&&ty| !is_compatible(context, ty))
        {
            return Err(Error::new(format!(
                "an LLVM function cannot take or return {}",
                foreign.display(context)
            ))
            .at(start));
        }
        let signature = SignatureType::of(
            context,
            results.types.first().copied(),
            inputs.types,
            is_variadic,
        );
        crate::definition::Parameters::of(context, signature)
            .check()
            .map_err(|error| error.at(start))?;
        parser.set(slot, signature);
        parser.set_optional(arguments, inputs.attributes);
        parser.set_optional(result, results.attributes);
        Ok(())
    }

    fn print(
        printer: &mut Printer,
        _: Slot<SignatureType>,
        _: Attributes,
        _: Attributes,
        _: Regions,
    ) {
        let ir = printer.ir();
        if let Some(function) = printer.op().cast::<FuncOp>(ir) {
            printer.function_signature(&function.signature(ir), function.body(ir));
        }
    }
}

impl hooks::VscaleBounds for Hooks {
    fn parse(parser: &mut Parser, slot: Slot<VscaleRangeAttr>) -> Result<()> {
        let context = parser.context();
        let least = parser.integer_of(Type::I32)?;
        parser.expect(",")?;
        let [least, most] = [least, parser.integer_of(Type::I32)?]
            .map(|bound| Attribute::integer(context, Type::I32, bound));
        parser.set(slot, VscaleRangeAttr::new(context, least, most));
        Ok(())
    }

    fn print(printer: &mut Printer, slot: Slot<VscaleRangeAttr>) {
        let context = printer.context();
        let bounds = printer
            .get(slot)
            .into_iter()
            .flat_map(|range| [range.min_range(context), range.max_range(context)]);
        printer.separated(
            bounds.filter_map(|bound| bound.as_integer(context)),
            Printer::integer,
        );
    }
}

impl Verify for FuncOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let signature = self.signature(verifier.ir());
        verifier.function(&signature, self.body(ir))?;
        parameters::verify(ir, &signature)?;
        for (verb, list) in [("take", &signature.inputs), ("return", &signature.results)] {
            if let Some(foreign) = list.types.iter().find(|&&ty| !is_compatible(ir, ty)) {
                bail!(
                    "cannot {verb} {}, which is not an LLVM-compatible type",
                    foreign.display(ir)
                );
            }
        }
        let mut exception = None;
        let mut tags = HashSet::default();
        for op in self.body(ir).ops(ir) {
            let caught = op
                .cast::<LandingpadOp>(ir)
                .map(|pad| pad.res(ir))
                .or_else(|| Some(op.cast::<ResumeOp>(ir)?.value(ir)));
            if let Some(ty) = caught.map(|value| value.ty(ir))
                && *exception.get_or_insert(ty) != ty
            {
                return Err(Error::new(
                    "needs one type in all its 'llvm.landingpad' and 'llvm.resume' ops",
                )
                .note(op, "this one differs"));
            }
            if let Some(tagged) = op
                .cast::<BlocktagOp>(ir)
                .filter(|tagged| !tags.insert(tagged.tag(ir)))
            {
                return Err(Error::new(format!(
                    "has two blocks with the tag {}",
                    tagged.tag(ir).id(ir)
                ))
                .at(op));
            }
        }
        Ok(())
    }
}

impl VerifyParameters for TargetFeaturesAttr {
    fn verify(self, context: &Context) -> Result<()> {
        for feature in self.features(context).iter(context) {
            let name = feature.bytes(context);
            if !matches!(name, [b'+' | b'-', ..]) || name.contains(&b',') {
                bail!(
                    "a target feature starts with '+' or '-' and has no comma, unlike \"{}\"",
                    feature.text(context)
                );
            }
        }
        Ok(())
    }
}

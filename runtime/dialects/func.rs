//! Functions over any types, and calls to them.

use crate::definition::{Regions, Slot};
use crate::text::{AttributedTypes, Signature};
use crate::{
    ArrayOf, Dictionary, Error, Fields, Module, Name, Parser, Printer, Result, Type, Verifier,
    Verify, bail,
};

crate::include_dialect!("func");

type Attributes = Slot<ArrayOf<Dictionary>>;

impl FuncOp {
    /// The types and attributes of the arguments and results.
    pub fn signature(self, ir: &Module) -> Signature {
        let (inputs, results) = self.function_type(ir).signature(ir).unwrap_or_default();
        Signature {
            inputs: AttributedTypes::new(inputs.iter().copied(), self.arg_attrs(ir)),
            is_variadic: false,
            results: AttributedTypes::new(results.iter().copied(), self.res_attrs(ir)),
        }
    }
}

impl hooks::Visibility for Hooks {
    fn parse(parser: &mut Parser, visibility: Slot<Name>) -> Result<()> {
        let keyword = ["public", "private", "nested"]
            .into_iter()
            .find(|keyword| parser.eat_keyword(keyword));
        parser.set_optional(
            visibility,
            keyword.map(|keyword| parser.context().name(keyword)),
        );
        Ok(())
    }

    fn print(printer: &mut Printer, visibility: Slot<Name>) {
        if let Some(keyword) = printer.get(visibility) {
            printer.text(" ");
            printer.text(&keyword.text(printer.context()));
        }
    }
}

impl hooks::Signature for Hooks {
    fn parse(
        parser: &mut Parser,
        function_type: Slot<Type>,
        arguments: Attributes,
        results: Attributes,
        _: Regions,
    ) -> Result<()> {
        let start = parser.position();
        let signature = parser.function_signature()?;
        if signature.is_variadic {
            return Err(Error::new("a 'func.func' cannot be variadic").at(start));
        }
        parser.set(
            function_type,
            Type::function(
                parser.context(),
                &signature.inputs.types,
                &signature.results.types,
            ),
        );
        parser.set_optional(arguments, signature.inputs.attributes);
        parser.set_optional(results, signature.results.attributes);
        parser.look_ahead(refuse_what_only_llvm_func_allows)
    }

    fn print(printer: &mut Printer, _: Slot<Type>, _: Attributes, _: Attributes, _: Regions) {
        let ir = printer.ir();
        if let Some(function) = printer.op().cast::<FuncOp>(ir) {
            printer.function_signature(&function.signature(ir), function.body(ir));
        }
    }
}

/// Checks the text after a signature.
fn refuse_what_only_llvm_func_allows(parser: &mut Parser) -> Result<()> {
    let start = parser.position();
    if parser.eat_keyword("attributes")
        && parser
            .dictionary()?
            .get(parser.context(), "sym_visibility")
            .is_some()
    {
        return Err(
            Error::new("the visibility is a keyword before the name, not an attribute").at(start),
        );
    }
    let body = parser.position();
    if parser.eat("{") && parser.at("}") {
        return Err(Error::new("the body of a function cannot be empty").at(body));
    }
    Ok(())
}

impl Verify for FuncOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        if self.body(ir).is_empty(ir)
            && self
                .sym_visibility(ir)
                .is_none_or(|visibility| visibility.bytes(ir) == b"public")
        {
            bail!("a declaration cannot be public: mark it 'private'");
        }
        let signature = self.signature(ir);
        verifier.function(&signature, self.body(ir))?;
        #[cfg(feature = "llvm")]
        super::llvm::verify_parameters(ir, &signature)?;
        Ok(())
    }
}

impl Verify for ReturnOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let Some(function) = self.parent(ir).and_then(|parent| parent.cast::<FuncOp>(ir)) else {
            return Ok(());
        };
        verifier.has_types(
            Self::VALUES,
            &function.signature(ir).results.types,
            "what the function returns",
        )
    }
}

impl Verify for CallOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let callee: FuncOp = verifier.referenced(self.callee(ir));
        let Signature {
            inputs, results, ..
        } = callee.signature(ir);
        verifier.has_types(Self::ARGUMENTS, &inputs.types, "what the callee takes")?;
        verifier.has_types(Self::VALUES, &results.types, "what the callee returns")
    }
}

impl Verify for ConstantOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let function: FuncOp = verifier.referenced(self.value(ir));
        let ty = function.function_type(ir);
        verifier.has_type(Self::FUNCTION, ty, "the type of the function")
    }
}

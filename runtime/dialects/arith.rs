//! Arithmetic on integers and floats, and lane by lane on vectors and tensors of them.

use crate::definition::Group;
use crate::{
    AttributeKind, Fields, Module, NameResult, Parser, Printer, Result, Signedness, Type, TypeKind,
    Verifier, Verify, bail,
};

crate::include_dialect!("arith");

impl NameResult for ConstantOp {
    fn name(self, ir: &Module) -> String {
        match self.value(ir).kind(ir) {
            AttributeKind::Integer(Type::I1, value) => (value.to_i64() == Some(1)).to_string(),
            AttributeKind::Integer(Type::INDEX, value) => format!("c{value}"),
            AttributeKind::Integer(ty, value) => format!("c{value}_{}", ty.display(ir)),
            _ => "cst".to_owned(),
        }
    }
}

impl Verify for ConstantOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let value = self.value(ir);
        let ty = self.result(ir).ty(ir);
        let fault = match value.kind(ir) {
            AttributeKind::Integer(..)
                if matches!(
                    ty.kind(ir),
                    TypeKind::Integer(_, Signedness::Signed | Signedness::Unsigned)
                ) =>
            {
                "an integer must be signless"
            }
            AttributeKind::DenseElements(elements)
                if ty.is_scalable(ir) && !elements.is_splat() =>
            {
                "a scalable vector needs one value for all lanes"
            }
            AttributeKind::Integer(..) | AttributeKind::Float(..) => return Ok(()),
            AttributeKind::DenseElements(_)
            | AttributeKind::DenseStrings(..)
            | AttributeKind::DenseResource(..) => return Ok(()),
            _ => "the value must be an integer, a float or elements",
        };
        bail!("{fault}, unlike {}", value.display(ir))
    }
}

impl hooks::SelectTypes for Hooks {
    /// The condition's type is written only if it is not `i1`.
    fn parse(parser: &mut Parser, condition: Group, result: Group) -> Result<()> {
        let first = parser.ty()?;
        let (condition_type, result_type) = if parser.eat(",") {
            (first, parser.ty()?)
        } else {
            (Type::I1, first)
        };
        parser.push_type(condition, condition_type);
        parser.push_type(result, result_type);
        Ok(())
    }

    fn print(printer: &mut Printer, condition: Group, result: Group) {
        let condition = printer.type_of(condition).filter(|&ty| ty != Type::I1);
        printer.type_list(condition.into_iter().chain(printer.type_of(result)));
    }
}

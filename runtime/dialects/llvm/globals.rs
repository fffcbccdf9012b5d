//! The syntax and the checks of variables, aliases, ifuncs and comdats.

use foldhash::HashSet;

use super::calls::signature_of;
use super::types::address_space;
use super::{
    AliasOp, ComdatOp, ComdatSelectorOp, FixedArrayType, FuncOp, GlobalOp, GlobalValue, Hooks,
    IfuncOp, Linkage, PointerType, ReturnOp, TargetExtensionType, hooks,
};
use crate::definition::Slot;
use crate::{
    Attribute, AttributeKind, Context, Error, Fields, Module, Name, Parser, Printer, Region,
    Result, Trait, Type, Value, Verifier, Verify, bail,
};

/// The type of the bytes of a string.
pub(super) fn string_type(context: &Context, value: Attribute) -> Option<Type> {
    let length = value.cast::<Name>(context)?.bytes(context).len();
    Some(FixedArrayType::new(context, length as u64, Type::I8).into())
}

impl hooks::GlobalType for Hooks {
    fn parse(parser: &mut Parser, slot: Slot<Type>, value: Slot<Attribute>) -> Result<()> {
        if parser.eat(":") {
            return parser.value(slot);
        }
        let implied = parser
            .get(value)
            .and_then(|value| string_type(parser.context(), value));
        parser.set(
            slot,
            implied
                .ok_or_else(|| parser.expected("':' and a type, which only a string implies"))?,
        );
        Ok(())
    }

    fn print(printer: &mut Printer, slot: Slot<Type>, value: Slot<Attribute>) {
        if printer
            .get(value)
            .and_then(|value| string_type(printer.context(), value))
            .is_none()
        {
            printer.text(" : ");
            printer.value(slot);
        }
    }
}

/// Checks that an initializer has no side effects, and returns the value that it gives.
fn verify_initializer(ir: &Module, initializer: Region) -> Result<Value> {
    if let Some(op) = initializer
        .ops(ir)
        .find(|op| !op.has_trait(ir, Trait::Pure) && op.next(ir).is_some())
    {
        return Err(Error::new(format!(
            "cannot have '{}' in its initializer, since that has side effects",
            op.name(ir)
        ))
        .at(op));
    }
    let returned = initializer
        .entry(ir)
        .and_then(|block| block.last_op(ir)?.cast::<ReturnOp>(ir)?.arg(ir));
    returned.ok_or_else(|| Error::new("its initializer must end in an 'llvm.return' of a value"))
}

/// `seen` holds the arrays that have been looked into, since aliases may share them many times.
fn is_zero(context: &Context, value: Attribute, seen: &mut HashSet<Attribute>) -> bool {
    match value.kind(context) {
        AttributeKind::Integer(_, number) => number.to_i64() == Some(0),
        AttributeKind::Float(ty, number) => {
            number.bits() << (129 - ty.width(context).unwrap_or(128)) == 0
        }
        AttributeKind::DenseElements(elements) => elements.bytes().iter().all(|&byte| byte == 0),
        AttributeKind::Array(elements) => {
            !seen.insert(value)
                || crate::with_stack(|| {
                    elements
                        .iter()
                        .all(|&element| is_zero(context, element, seen))
                })
        }
        _ => false,
    }
}

impl Verify for GlobalOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let ty = self.global_type(ir);
        let value = self.value(ir);
        if let Some(implied) = value
            .and_then(|value| string_type(ir, value))
            .filter(|&implied| implied != ty)
        {
            bail!(
                "holds a string of type {}, but its type is {}",
                implied.display(ir),
                ty.display(ir)
            );
        }
        match ty.cast::<TargetExtensionType>(ir) {
            Some(extension) if !extension.has_zero_value(ir) => {
                bail!("a global cannot hold {}", ty.display(ir))
            }
            Some(_) if value.is_some() => bail!(
                "a target extension type can only be initialised by 'llvm.mlir.zero' in a region"
            ),
            _ => {}
        }
        if self.linkage(ir) == Linkage::Common
            && value.is_some_and(|value| !is_zero(ir, value, &mut HashSet::default()))
        {
            bail!("with 'common' linkage, the value must be zero");
        }
        if let Some(alignment) = self
            .alignment(ir)
            .filter(|&alignment| !(alignment as u64).is_power_of_two())
        {
            return Err(
                Error::new(format!("the alignment {alignment} is not a power of two"))
                    .at(verifier.attribute_place("alignment")),
            );
        }
        if !self.initializer(ir).is_empty(ir) {
            let given = verify_initializer(ir, self.initializer(ir))?.ty(ir);
            if given != ty {
                bail!(
                    "its initializer gives {}, but its type is {}",
                    given.display(ir),
                    ty.display(ir)
                );
            }
        }
        Ok(())
    }
}

impl Verify for AliasOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let given = verify_initializer(ir, self.initializer(ir))?.ty(ir);
        if !given.is::<PointerType>(ir) {
            bail!(
                "its initializer must give a pointer, but gives {}",
                given.display(ir)
            );
        }
        Ok(())
    }
}

impl Verify for IfuncOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        let resolver: GlobalValue = verifier.referenced(self.resolver(ir));
        let function = resolver.cast::<FuncOp>(ir);
        if function.is_some_and(|function| function.linkage(ir) == Linkage::AvailableExternally) {
            bail!("its resolver must be defined here, but is 'available_externally'");
        }
        if function.is_some() && address_space(ir, self.resolver_type(ir)) != Some(0) {
            bail!(
                "the address of its resolver is a !llvm.ptr, not a {}",
                self.resolver_type(ir).display(ir)
            );
        }
        match signature_of(ir, *resolver).map(|signature| signature.result(ir)) {
            Some(result) if !result.is::<PointerType>(ir) => bail!(
                "its resolver must return a pointer, but returns {}",
                result.display(ir)
            ),
            _ => Ok(()),
        }
    }
}

impl Verify for ComdatOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        let ir = verifier.ir();
        match self
            .body(ir)
            .ops(ir)
            .find(|op| !op.is::<ComdatSelectorOp>(ir))
        {
            Some(op) => Err(Error::new(format!(
                "can hold only 'llvm.comdat_selector', not '{}'",
                op.name(ir)
            ))
            .at(op)),
            None => Ok(()),
        }
    }
}

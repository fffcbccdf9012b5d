//! `llvm.emit_c_interface`: a function `_mlir_ciface_NAME` that C can call or define.
//!
//! It takes each memref as a pointer to its descriptor. If the result is a struct, it returns
//! nothing and writes the result through a pointer that comes first.

use super::convention::{Convention, is_memref};
use crate::dialects::{func, llvm};
use crate::lowering::build::{self, Values};
use crate::lowering::{Lowering, types};
use crate::{ArrayOf, Dictionary, Location, Result, Symbol, Type, Value, bail};

const PREFIX: &[u8] = b"_mlir_ciface_";

/// The two functions, one of which calls the other.
struct Pair {
    convention: Convention,
    inputs: Vec<Type>,
    lowered: llvm::FuncOp,
    for_c: llvm::FuncOp,
    /// The result, if it is written through a pointer.
    indirect_result: Option<Type>,
}

pub(super) fn add(
    lowering: &mut Lowering,
    original: func::FuncOp,
    lowered: llvm::FuncOp,
    convention: Convention,
) -> Result<()> {
    if convention.is_variadic {
        bail!("is variadic, and so cannot have a C interface");
    }
    let written = original.signature(lowering).inputs;
    let address = types::pointer(lowering, 0);
    let result = lowered.function_type(lowering).returned(lowering);
    let indirect_result = result.filter(|result| result.is::<llvm::StructType>(lowering));
    let parameters = written.types.iter().map(|&ty| {
        if is_memref(lowering, ty) {
            Ok(address)
        } else {
            lowering.converted_type(ty)
        }
    });
    let parameters: Vec<_> = indirect_result
        .map(|_| Ok(address))
        .into_iter()
        .chain(parameters)
        .collect::<Result<_>>()?;
    let signature = llvm::SignatureType::of(
        lowering,
        result.filter(|_| indirect_result.is_none()),
        parameters,
        false,
    );
    let argument_attributes =
        super::parameter_attributes(lowering, written.attributes, &vec![1; written.types.len()])?
            .map(|attributes| {
                ArrayOf::new(
                    lowering,
                    indirect_result
                        .map(|_| Dictionary::EMPTY)
                        .into_iter()
                        .chain(attributes.iter(lowering)),
                )
            });
    let result_attributes = lowered
        .res_attrs(lowering)
        .filter(|_| indirect_result.is_none());
    let name = lowering.name([PREFIX, original.sym_name(lowering).bytes(lowering)].concat());

    lowering.move_before(*original);
    let for_c = llvm::FuncOp::create(lowering, name, signature)
        .set_arg_attrs(lowering, argument_attributes)
        .set_res_attrs(lowering, result_attributes);
    let pair = Pair {
        convention,
        inputs: written.types.to_vec(),
        lowered,
        for_c,
        indirect_result,
    };
    if lowered.body(lowering).is_empty(lowering) {
        pair.call_c(lowering)
    } else {
        pair.call_from_c(lowering)
    }
}

/// Gives a declaration a body, moves there, and returns its arguments.
fn begin_body(lowering: &mut Lowering, function: llvm::FuncOp) -> Vec<Value> {
    let body = function.body(lowering);
    let entry = lowering.create_block();
    lowering.append_block(body, entry);
    lowering.move_to_end(entry);
    let parameters: Vec<_> = function
        .function_type(lowering)
        .parameters(lowering)
        .iter(lowering)
        .collect();
    parameters
        .into_iter()
        .map(|ty| lowering.append_argument(entry, ty, Location::UNKNOWN))
        .collect()
}

fn call(lowering: &mut Lowering, function: llvm::FuncOp, arguments: &[Value]) -> Option<Value> {
    let callee = Symbol::new(lowering, function.sym_name(lowering));
    let result = function.function_type(lowering).returned(lowering);
    build::call(lowering, callee, arguments, result).result(lowering)
}

impl Pair {
    /// The function is defined here, so the C interface calls it.
    fn call_from_c(&self, lowering: &mut Lowering) -> Result<()> {
        let received = begin_body(lowering, self.for_c);
        let (destination, received) = received.split_at(self.indirect_result.iter().len());
        let mut arguments = Values::new();
        for (&argument, &ty) in received.iter().zip(&self.inputs) {
            let converted = lowering.converted_type(ty)?;
            let value = if is_memref(lowering, ty) {
                llvm::LoadOp::create(lowering, argument, converted).res(lowering)
            } else {
                argument
            };
            arguments.extend(self.convention.pass(lowering, value, ty)?);
        }
        let mut result = call(lowering, self.lowered, &arguments);
        if let Some((&destination, value)) = destination
            .first()
            .and_then(|destination| Some((destination, result.take()?)))
        {
            llvm::StoreOp::create(lowering, value, destination);
        }
        llvm::ReturnOp::create(lowering).set_arg(lowering, result);
        Ok(())
    }

    /// The function is only declared, so it gets a body that calls the C interface.
    fn call_c(&self, lowering: &mut Lowering) -> Result<()> {
        self.lowered.set_linkage(lowering, llvm::Linkage::Private);
        let received = begin_body(lowering, self.lowered);
        let destination = self.indirect_result.map(|ty| {
            let one = build::constant(lowering, Type::I32, 1);
            (build::stack(lowering, ty, one, 0).res(lowering), ty)
        });
        let mut arguments = Values::from_iter(destination.map(|(address, _)| address));
        let mut rest = &received[..];
        for &ty in &self.inputs {
            let passed = rest
                .split_off(..self.convention.passed_types(lowering, ty)?.len())
                .unwrap_or_default();
            let value = self.convention.receive(lowering, passed, ty)?;
            arguments.push(if is_memref(lowering, ty) {
                build::spill(lowering, value)
            } else {
                value
            });
        }
        let returned = call(lowering, self.for_c, &arguments);
        let result = destination
            .map(|(address, ty)| llvm::LoadOp::create(lowering, address, ty).res(lowering))
            .or(returned);
        llvm::ReturnOp::create(lowering).set_arg(lowering, result);
        Ok(())
    }
}

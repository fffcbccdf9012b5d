//! What the C start-up code and the linker would add to a program, written as LLVM IR.
//!
//! Destructors and the program's own exit handlers all go on the C library's list, marked with
//! the program's `__dso_handle`. They therefore run in the usual order, and only once, whether
//! `main` returns or the program calls `exit`.

use std::ffi::CString;

use inkwell::module::Linkage;
use opforge::dialects::llvm::FuncOp;
use opforge::{Error, Result};

use super::blame::{at_module, symbol_op};
use super::structors;
use crate::correspondence::names::variable::{CONSTRUCTORS, DESTRUCTORS};
use crate::export::at_op;
use crate::llvm::{self, Builder, Callee, Module, Opcode, Shape, Type, Value};

/// Checks that there is a `main` that can be called as C's is, and keeps it from the optimiser.
pub(super) fn prepare_main(ir: &opforge::Module, module: &Module) -> Result<()> {
    let definition = symbol_op(ir, "main")
        .and_then(|op| op.cast::<FuncOp>(ir))
        .filter(|op| !op.body(ir).is_empty(ir));
    let Some((op, main)) = definition.zip(module.function(b"main")) else {
        let message = "cannot be run: it defines no function '@main'";
        return Err(at_module(ir)(Error::new(message)));
    };
    let signature = main.content_type();
    let is_callable = signature
        .signature()
        .is_some_and(|(result, parameters, _)| {
            matches!(result.shape(), Shape::Void | Shape::Integer(_))
                && main_parameters(module).is_ok_and(|full| full.starts_with(&parameters))
        });
    if !is_callable {
        let message = format!(
            "cannot be run with the type '{signature}': it must give an integer or nothing, \
             and take nothing or the start of (i32, ptr, ptr)"
        );
        return Err(at_op(ir, *op, Error::new(message)));
    }
    main.set_linkage(Linkage::External);
    Ok(())
}

/// Adds a function that runs the whole program, with the full signature of C's `main`, and
/// gives its name. The optimiser must have run, since it may change the list of constructors.
pub(super) fn add_entry(module: &Module) -> Result<CString> {
    let context = module.context();
    let builder = Builder::new(context);
    let void = Type::void(context);
    let status = Type::i32(context);
    let exit = ExitHandlers::new(module, &builder)?;

    let name = module.unused_name("opforge.start");
    let signature = status.function(&main_parameters(module)?, false);
    let entry = module.declare_function(name.as_bytes(), signature)?;
    let arguments = Vec::from_iter(entry.parameters());
    builder.position_at_end(builder.append_block(entry));
    for destructor in structors::take(module, DESTRUCTORS) {
        exit.register(&builder, destructor.function)?;
    }
    for constructor in structors::take(module, CONSTRUCTORS) {
        // The GNU C library passes them `main`'s arguments too.
        let signature = void.function(&main_parameters(module)?, false);
        let address = constructor.function;
        builder.call(Callee { signature, address }, &arguments, &[]);
    }
    let main = module
        .function(b"main")
        .ok_or_else(|| Error::new("has lost its '@main'"))?;
    let call = builder.call(
        Callee::function(main),
        &arguments[..main.parameters().count()],
        &[],
    );
    if let Some(main) = main.as_function() {
        call.set_calling_convention(main.get_call_conventions());
    }
    builder.call(exit.finalize, &[exit.owner], &[]);
    builder.ret(Some(match call.value().ty().shape() {
        Shape::Integer(..32) => builder.cast(Opcode::ZExt, call.value(), status),
        Shape::Integer(_) => builder.cast(Opcode::Trunc, call.value(), status),
        _ => status.zero()?,
    }));
    CString::new(name).map_err(|cause| Error::new(cause.to_string()))
}

fn main_parameters<'c>(module: &Module<'c>) -> Result<[Type<'c>; 3]> {
    let pointer = Type::pointer(module.context(), 0)?;
    Ok([Type::i32(module.context()), pointer, pointer])
}

/// The C library's list of what to run at exit.
struct ExitHandlers<'c> {
    add: Callee<'c>,
    /// Runs and removes the handlers of one owner, latest first.
    finalize: Callee<'c>,
    /// The address that marks this program's handlers.
    owner: Value<'c>,
}

impl<'c> ExitHandlers<'c> {
    /// Also defines those of `__dso_handle`, `atexit` and `__cxa_atexit` that the module declares.
    fn new(module: &Module<'c>, builder: &Builder<'c>) -> Result<Self> {
        let context = module.context();
        let pointer = Type::pointer(context, 0)?;
        let status = Type::i32(context);

        let owner = module.add_variable(b"", pointer, None)?;
        owner.set_initializer(Some(pointer.zero()?));
        owner.set_linkage(Linkage::Private);
        let [add, finalize] = llvm::exit_handler_functions().map(|address| {
            builder.cast(
                Opcode::IntToPtr,
                Value::i64(context, address as i64),
                pointer,
            )
        });
        let handlers = Self {
            add: Callee {
                signature: status.function(&[pointer; 3], false),
                address: add,
            },
            finalize: Callee {
                signature: Type::void(context).function(&[pointer], false),
                address: finalize,
            },
            owner: owner.address(),
        };

        let at_exit = module.declare_function(b"", status.function(&[pointer], false))?;
        at_exit.set_linkage(Linkage::Private);
        builder.position_at_end(builder.append_block(at_exit));
        let handler = at_exit.parameters().next().expect("it has one parameter");
        builder.ret(Some(handlers.register(builder, handler)?));

        for (declared, definition) in [
            (module.variable(b"__dso_handle"), handlers.owner),
            (module.function(b"atexit"), at_exit.address()),
            (module.function(b"__cxa_atexit"), add),
        ] {
            match declared {
                // The JIT has symbols of these names, with which the program's own would clash.
                Some(own) if own.is_defined_here() => own.set_linkage(Linkage::Internal),
                Some(declared) => declared.replace_uses(definition)?,
                None => {}
            }
        }
        Ok(handlers)
    }

    /// Builds a call that puts a function on the list.
    fn register(&self, builder: &Builder<'c>, handler: Value<'c>) -> Result<Value<'c>> {
        let arguments = [handler, self.owner.ty().zero()?, self.owner];
        Ok(builder.call(self.add, &arguments, &[]).value())
    }
}

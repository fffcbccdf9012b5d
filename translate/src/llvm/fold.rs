//! Folding constants with the data layout, which the C API's builder does not know.

use inkwell::llvm_sys::core::{LLVMDeleteFunction, LLVMGetOperand};
use inkwell::llvm_sys::transforms::pass_builder::*;
use opforge::Result;

use super::{Builder, Callee, Context, Global, Instruction, Module, Type, Value};

/// A scratch function in which constants are computed. Dropping it removes it from its module.
pub struct Evaluator<'c> {
    context: &'c Context,
    function: Global<'c>,
}

impl<'c> Evaluator<'c> {
    /// Adds the function to `module`, and moves `builder` into it.
    pub fn new(module: &Module<'c>, builder: &Builder<'c>) -> Result<Self> {
        let context = module.context;
        let signature = Type::void(context).function(&[Type::pointer(context, 0)?], false);
        let function = module.declare_function(b"", signature)?;
        builder.position_at_end(builder.append_block(function));
        Ok(Self { context, function })
    }

    /// The constant that `value` comes to, if any. `builder` is in the function, and is left
    /// with no position.
    pub fn evaluate(self, builder: &Builder<'c>, value: Value<'c>) -> Option<Value<'c>> {
        // An unknown function takes the value, so the optimiser must keep it as it is.
        let signature = Type::void(self.context).function(&[value.ty()], false);
        let address = self.function.parameters().next()?;
        builder.call(Callee { signature, address }, &[value], &[]);
        builder.ret(None);
        let block = builder.get_insert_block()?;
        builder.clear_insertion_position();
        super::deferred::construct();
        unsafe {
            let options = LLVMCreatePassBuilderOptions();
            let passes = c"instcombine<no-verify-fixpoint>".as_ptr();
            let error = LLVMRunPassesOnFunction(
                self.function.address().raw(),
                passes,
                std::ptr::null_mut(),
                options,
            );
            LLVMDisposePassBuilderOptions(options);
            assert!(error.is_null(), "LLVM knows the pass");
        }
        // Only the call and the `ret` are left if all else has folded.
        let [call, _] = Vec::from_iter(Instruction::all_in(block))[..] else {
            return None;
        };
        Some(Value::new(unsafe { LLVMGetOperand(call.value().raw(), 0) }))
            .filter(|value| value.is_constant())
    }
}

impl Drop for Evaluator<'_> {
    fn drop(&mut self) {
        unsafe { LLVMDeleteFunction(self.function.address().raw()) }
    }
}

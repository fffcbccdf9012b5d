//! Declaring an intrinsic from its name and the types of a call.
//!
//! The C API wants the types that an intrinsic is overloaded on, and crashes on a wrong list.
//! So LLVM is made to work them out: it checks a signature when a function is created, and it
//! adds the type suffixes to the name when a call is parsed.

use inkwell::llvm_sys::core::*;
use opforge::{Result, bail};

use super::carrier::{Carrier, quoted};
use super::{AttributeLoc, Global, Module, Shape, Type, attribute};

impl<'c> Module<'c> {
    /// Finds or declares the intrinsic that is called `name`, with or without type suffixes, and
    /// that takes `arguments` and gives `result`.
    pub fn intrinsic(
        &self,
        name: &[u8],
        result: Type<'c>,
        arguments: &[Type<'c>],
    ) -> Result<Global<'c>> {
        // LLVM's search assumes the prefix.
        let id = name
            .starts_with(b"llvm.")
            .then(|| unsafe { LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()) });
        let Some(id @ 1..) = id else {
            bail!("LLVM has no intrinsic called \"{}\"", name.escape_ascii());
        };
        let mut length = 0;
        let base = unsafe { LLVMIntrinsicGetName(id, &mut length) };
        let base = unsafe { std::slice::from_raw_parts(base.cast::<u8>(), length) };

        let called = result.function(arguments, false);
        let variadic =
            (0..=arguments.len()).map(|fixed| result.function(&arguments[..fixed], true));
        let mut signatures = std::iter::once(called).chain(variadic);
        let (full_name, signature) = if unsafe { LLVMIntrinsicIsOverloaded(id) } == 0 {
            let signature = Type::new(unsafe {
                LLVMIntrinsicGetType(self.context.raw(), id, std::ptr::null_mut(), 0)
            });
            if !signatures.any(|candidate| candidate == signature) {
                bail!(
                    "the intrinsic \"{}\" has type '{signature}', not '{called}'",
                    base.escape_ascii()
                );
            }
            (base.to_vec(), signature)
        } else {
            let Some(signature) = signatures.find(|&candidate| self.is_overload(base, candidate))
            else {
                bail!(
                    "the intrinsic \"{}\" has no overload of type '{called}'",
                    base.escape_ascii()
                );
            };
            if self.is_overloaded_on_token(base, signature) {
                bail!(
                    "the intrinsic \"{}\" has no overload for a token",
                    base.escape_ascii()
                );
            }
            (self.overload_name(base, signature)?, signature)
        };

        match self.function(&full_name) {
            Some(declared) if declared.content_type() == signature => Ok(declared),
            None if !self.has_symbol(&full_name) => self.declare_function(&full_name, signature),
            _ => bail!(
                "'@{}' is already declared, but not with type '{signature}'",
                full_name.escape_ascii()
            ),
        }
    }

    /// A new function gets an intrinsic's attributes only if its signature suits the intrinsic.
    fn is_overload(&self, base: &[u8], signature: Type<'c>) -> bool {
        let scratch = Self::new(self.context, "");
        scratch
            .declare_function(base, signature)
            .is_ok_and(|function| {
                let parameters = (0..function.parameters().count() as u32).map(AttributeLoc::Param);
                let mut places = parameters
                    .chain([AttributeLoc::Function])
                    .map(attribute::index);
                let function = function.address().raw();
                places.any(|place| unsafe { LLVMGetAttributeCountAtIndex(function, place) } > 0)
            })
    }

    /// LLVM lets a token stand for any type, and then crashes for want of a suffix for it. That is
    /// so if another type would do in the place of one token, or of all.
    fn is_overloaded_on_token(&self, base: &[u8], signature: Type<'c>) -> bool {
        let (result, mut types, variadic) =
            signature.signature().expect("the type is a function type");
        types.insert(0, result);
        let tokens =
            Vec::from_iter((0..types.len()).filter(|&index| types[index].shape() == Shape::Token));
        !tokens.is_empty()
            && tokens.chunks(1).chain([&tokens[..]]).any(|places| {
                let mut types = types.clone();
                for &index in places.iter() {
                    types[index] = Type::i8(self.context);
                }
                self.is_overload(base, types[0].function(&types[1..], variadic))
            })
    }

    fn overload_name(&self, base: &[u8], signature: Type<'c>) -> Result<Vec<u8>> {
        let (_module, call) =
            Carrier::new(self.context).parse_call(signature, &format!("@{}", quoted(base)))?;
        let mut length = 0;
        let name =
            unsafe { LLVMGetValueName2(LLVMGetCalledValue(call.value().raw()), &mut length) };
        Ok(unsafe { std::slice::from_raw_parts(name.cast(), length) }.to_vec())
    }
}

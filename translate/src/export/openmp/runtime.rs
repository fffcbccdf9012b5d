//! Calls of libomp's `__kmpc_` functions, and the values that they take.

use inkwell::module::Linkage;
use opforge::{Region, Result, bail};

use crate::export::Translator;
use crate::llvm::{Alignment, Callee, Global, Opcode, Shape, Type, Value};

impl<'a> Translator<'a> {
    pub(super) fn int(&self, value: i32) -> Value<'a> {
        Value::i32(self.context, value)
    }

    pub(super) fn long(&self, value: i64) -> Value<'a> {
        Value::i64(self.context, value)
    }

    pub(super) fn pointer_type(&self) -> Result<Type<'a>> {
        Type::pointer(self.context, 0)
    }

    /// An integer operand, sign-extended or cut to `ty`.
    pub(super) fn integer_as(
        &mut self,
        operand: opforge::Value,
        ty: Type<'a>,
    ) -> Result<Value<'a>> {
        let value = self.value(operand)?;
        self.resized(value, ty)
    }

    pub(super) fn resized(&self, value: Value<'a>, ty: Type<'a>) -> Result<Value<'a>> {
        let (Shape::Integer(from), Shape::Integer(to)) = (value.ty().shape(), ty.shape()) else {
            bail!("needs integers, not '{}' and '{ty}'", value.ty());
        };
        Ok(self.builder.cast(
            if from < to {
                Opcode::SExt
            } else {
                Opcode::Trunc
            },
            value,
            ty,
        ))
    }

    /// An operand that is loaded from or stored to.
    pub(super) fn address(&mut self, operand: opforge::Value) -> Result<Value<'a>> {
        let address = self.value(operand)?;
        match address.ty().shape() {
            Shape::Pointer(_) => Ok(address),
            _ => bail!("needs a pointer, not a '{}'", address.ty()),
        }
    }

    pub(super) fn read(&self, ty: Type<'a>, address: Value<'a>) -> Result<Value<'a>> {
        Ok(self.builder.load(ty, address, None)?.value())
    }

    pub(super) fn write(&self, value: Value<'a>, address: Value<'a>) -> Result<()> {
        self.builder.store(value, address, None).map(drop)
    }

    pub(super) fn field(&self, record: Type<'a>, address: Value<'a>, index: usize) -> Value<'a> {
        self.builder
            .element_address(record, address, &[self.int(0), self.int(index as i32)], 0)
    }

    /// A size as a formula, since a module with no layout gets one only when it is compiled.
    pub(super) fn size_of(&self, ty: Type<'a>) -> Result<Value<'a>> {
        let end = self
            .builder
            .element_address(ty, self.pointer_type()?.zero()?, &[self.int(1)], 0);
        Ok(self
            .builder
            .cast(Opcode::PtrToInt, end, Type::i64(self.context)))
    }

    /// Adds a variable that only this module sees.
    pub(super) fn hidden_variable(&self, name: &str, value: Value<'a>) -> Result<Global<'a>> {
        let variable = self
            .module
            .add_variable(name.as_bytes(), value.ty(), Some(0))?;
        variable.set_linkage(Linkage::Private);
        variable.set_initializer(Some(value));
        Ok(variable)
    }

    /// An `ident_t` for an unknown place in the source.
    pub(super) fn identity(&mut self) -> Result<Value<'a>> {
        const PLACE: &[u8] = b";unknown;unknown;0;0;;\0";
        const KMPC_STYLE: i32 = 2;
        if let Some(known) = self.openmp.identity {
            return Ok(known);
        }
        if self.module.pointer_size_and_byte_order().0 != 8 {
            bail!("can be translated only for a target with 64-bit pointers");
        }
        let place =
            self.hidden_variable("omp.place", self.context.const_string(PLACE, false).into())?;
        let fields = [
            self.int(0),
            self.int(KMPC_STYLE),
            self.int(0),
            self.int(PLACE.len() as i32 - 1),
            place.address(),
        ];
        let ty = Type::literal_struct(self.context, &fields.map(Value::ty), false);
        let identity = self.hidden_variable("omp.identity", ty.aggregate(&fields))?;
        place.set_constant(true);
        identity.set_constant(true);
        Ok(*self.openmp.identity.insert(identity.address()))
    }

    /// The runtime's function `__kmpc_<name>`, declared if the module has not done so itself.
    pub(super) fn runtime_function(&self, name: &str, signature: Type<'a>) -> Result<Callee<'a>> {
        let name = format!("__kmpc_{name}");
        let function = match self.module.function(name.as_bytes()) {
            Some(declared) => declared,
            None if self.module.has_symbol(name.as_bytes()) => {
                bail!("needs the runtime's '@{name}', but that is no function here")
            }
            None => self.module.declare_function(name.as_bytes(), signature)?,
        };
        Ok(Callee {
            signature,
            address: function.address(),
        })
    }

    pub(super) fn call_runtime(
        &self,
        name: &str,
        result: Type<'a>,
        arguments: &[Value<'a>],
    ) -> Result<Value<'a>> {
        let parameters = Vec::from_iter(arguments.iter().map(|argument| argument.ty()));
        let callee = self.runtime_function(name, result.function(&parameters, false))?;
        Ok(self.builder.call(callee, arguments, &[]).value())
    }

    /// The runtime's number for the current thread.
    pub(super) fn thread(&mut self) -> Result<Value<'a>> {
        let identity = self.identity()?;
        self.call_runtime("global_thread_num", Type::i32(self.context), &[identity])
    }

    /// Calls a function that takes the place and the thread before `arguments`, as most do.
    pub(super) fn ask(
        &mut self,
        name: &str,
        result: Type<'a>,
        arguments: &[Value<'a>],
    ) -> Result<Value<'a>> {
        let all = [&[self.identity()?, self.thread()?], arguments].concat();
        self.call_runtime(name, result, &all)
    }

    /// Like [`Self::ask`], for a function whose `int` is true or false.
    pub(super) fn ask_whether(&mut self, name: &str, arguments: &[Value<'a>]) -> Result<Value<'a>> {
        let answer = self.ask(name, Type::i32(self.context), arguments)?;
        Ok(self
            .builder
            .compare_integers(inkwell::IntPredicate::NE, answer, self.int(0)))
    }

    /// Like [`Self::ask`], for a function whose result, if any, means nothing to us.
    pub(super) fn tell(&mut self, name: &str, arguments: &[Value<'a>]) -> Result<()> {
        let result = match name {
            "omp_task" | "omp_task_with_deps" | "omp_taskwait" | "omp_taskyield" => {
                Type::i32(self.context)
            }
            _ => Type::void(self.context),
        };
        self.ask(name, result, arguments).map(drop)
    }

    pub(super) fn barrier(&mut self) -> Result<()> {
        self.tell("barrier", &[])
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        let identity = self.identity()?;
        self.call_runtime("flush", Type::void(self.context), &[identity])
            .map(drop)
    }

    /// Builds a region between calls of `name` and `end_<name>`.
    pub(super) fn bracketed(&mut self, name: &str, body: Region) -> Result<()> {
        self.tell(name, &[])?;
        self.inline(body, &[])?;
        self.tell(&format!("end_{name}"), &[])
    }

    /// Builds code that holds a lock. The lock has the symbol that clang and flang give it, so
    /// that it is one lock throughout a program.
    pub(super) fn locked(
        &mut self,
        name: &[u8],
        hint: i32,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let symbol = [b".gomp_critical_user_", name, b".var"].concat();
        let lock = match self.module.variable(&symbol) {
            Some(known) => known,
            None => {
                let ty = Type::i32(self.context).array(8);
                let lock = self.module.add_variable(&symbol, ty, Some(0))?;
                lock.set_linkage(Linkage::Common);
                lock.set_initializer(Some(ty.zero()?));
                if let Some(alignment) = Alignment::new(8)? {
                    lock.set_alignment(alignment)?;
                }
                lock
            }
        };
        self.tell("critical_with_hint", &[lock.address(), self.int(hint)])?;
        body(self)?;
        self.tell("end_critical", &[lock.address()])
    }
}

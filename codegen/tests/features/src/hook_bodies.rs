//! The hand-written code that `opdefs/hooks.ops` names.

use opforge::definition::Slot;
use opforge::{Context, Fields, Parser, Printer, Result, Type, Verifier, Verify, bail};

use crate::hooks::{Hooks, WidenOp, hooks};

impl hooks::Even for Hooks {
    fn accepts(_: &Context, value: i32) -> bool {
        value % 2 == 0
    }
}

impl hooks::Doubled for Hooks {
    fn call(_: &Context, narrow: Type) -> Result<Type> {
        match narrow {
            Type::I32 => Ok(Type::I64),
            _ => bail!("only i32 can be doubled"),
        }
    }
}

impl hooks::Half for Hooks {
    fn call(_: &Context) -> Result<f64> {
        Ok(0.5)
    }
}

impl hooks::IsOdd for Hooks {
    fn call(_: &Context, number: i8) -> Result<bool> {
        Ok(number % 2 != 0)
    }
}

/// A count in unary.
impl hooks::Stars for Hooks {
    fn parse(parser: &mut Parser, step: Slot<i32>) -> Result<()> {
        let count = (0..).take_while(|_| parser.eat("*")).count();
        parser.set(step, count as i32);
        Ok(())
    }

    fn print(printer: &mut Printer, step: Slot<i32>) {
        printer.text(&"*".repeat(printer.get(step).unwrap_or(0) as usize));
    }
}

impl Verify for WidenOp {
    fn verify(self, verifier: &mut Verifier) -> Result<()> {
        if !(1..=8).contains(&self.step(verifier.ir())) {
            bail!("the step must be from 1 to 8");
        }
        Ok(())
    }
}

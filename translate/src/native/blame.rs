//! Finding the op behind a failure of LLVM's back end, which gives only text.

use inkwell::module::Linkage;
use opforge::dialects::llvm::{FuncOp, InlineAsmOp};
use opforge::{Error, Module, Op};

use super::Target;
use crate::export::{self, at_op};
use crate::{Builders, llvm};

const MOST_SYMBOLS_SHOWN: usize = 5;

/// Gives an error the place of the whole module.
pub(super) fn at_module(ir: &Module) -> impl Fn(Error) -> Error {
    move |error| at_op(ir, *ir.root(), error)
}

/// The op that defines or declares a symbol.
pub(super) fn symbol_op(ir: &Module, name: &str) -> Option<Op> {
    let name = ir.name(name);
    ir.body()
        .ops(ir)
        .find(|op| op.symbol_name(ir) == Some(name))
}

/// The first function on which the back end dies, found by compiling ever fewer of them. There is
/// none if it dies without any, or does not die again.
pub(super) fn fatal_function(target: &Target, ir: &Module, builders: &Builders) -> Option<Op> {
    let functions = ir.body().ops(ir).filter_map(|op| op.cast::<FuncOp>(ir));
    let defined = Vec::from_iter(functions.filter(|function| !function.body(ir).is_empty(ir)));
    let compile_first = |count: usize| {
        let context = llvm::Context::create();
        let Ok(module) = export::build(ir, &context, builders) else {
            return;
        };
        for op in &defined[count..] {
            if let Some(function) = module.function(op.sym_name(ir).bytes(ir)) {
                // No code is generated for a function with this linkage.
                function.set_linkage(Linkage::AvailableExternally);
            }
        }
        drop(target.object(ir, module));
    };
    let counts = Vec::from_iter(0..=defined.len());
    let least_fatal = counts.partition_point(|&count| !llvm::is_fatal(|| compile_first(count)));
    defined.get(least_fatal.checked_sub(1)?).map(|op| **op)
}

/// Rewords and locates an error of the optimiser, the code generator or the JIT's linker.
pub(super) fn back_end_error(ir: &Module) -> impl Fn(Error) -> Error {
    move |error| {
        let report = error.message();
        let (op, message) = unresolved_symbols(ir, report)
            .or_else(|| faulty_assembly(ir, report))
            .unwrap_or_else(|| {
                let op = faulty_constraint(ir, report).unwrap_or(*ir.root());
                (op, format!("cannot be compiled by LLVM: {report}"))
            });
        at_op(ir, op, Error::new(message))
    }
}

fn unresolved_symbols(ir: &Module, report: &str) -> Option<(Op, String)> {
    let list = report
        .strip_prefix("Symbols not found: [ ")?
        .strip_suffix(" ]")?;
    let mut names = Vec::from_iter(list.split(", "));
    names.sort_unstable();
    // A symbol that has no op is one that the code generator has brought in.
    let op = names.iter().find_map(|name| symbol_op(ir, name));
    let (shown, rest) = names.split_at(names.len().min(MOST_SYMBOLS_SHOWN));
    let mut message = format!(
        "cannot be run: neither the module nor the C library defines '@{}'",
        shown.join("', '@")
    );
    if !rest.is_empty() {
        message += &format!(" and {} more", rest.len());
    }
    Some((op.unwrap_or(*ir.root()), message))
}

/// The assembler's report is a position and a complaint, and then the line at fault.
fn faulty_assembly(ir: &Module, report: &str) -> Option<(Op, String)> {
    let mut lines = report.strip_prefix("<inline asm>:")?.lines();
    let (_position, complaint) = lines.next()?.split_once(' ')?;
    let line = lines.next().unwrap_or_default().trim();
    // The line has had its operands filled in, so only its first word is sure to be as written.
    let candidates = [line, line.split_whitespace().next().unwrap_or_default()];
    let op = candidates
        .iter()
        .find_map(|text| find_assembly(ir, |op| op.asm_string(ir).text(ir).contains(text)));
    let message = format!("has assembly that LLVM refuses: {complaint}, in `{line}`");
    Some((op.unwrap_or(*ir.root()), message))
}

fn faulty_constraint(ir: &Module, report: &str) -> Option<Op> {
    let constraint = report.split_once("constraint '")?.1.split('\'').next()?;
    find_assembly(ir, |op| op.constraints(ir).text(ir).contains(constraint))
}

fn find_assembly(ir: &Module, is_culprit: impl Fn(InlineAsmOp) -> bool) -> Option<Op> {
    ir.root()
        .walk(ir)
        .find(|op| op.cast(ir).is_some_and(&is_culprit))
}

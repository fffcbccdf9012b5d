//! One builder for each op of the LLVM dialect.
//!
//! A builder gives the value that its op stands for, or else the instruction that it became.

mod aggregates;
mod arithmetic;
mod calls;
mod casts;
mod control_flow;
mod dimensions;
mod intrinsics;
mod memory;

pub(super) use calls::CallKey;
pub(super) use intrinsics::IntrinsicKey;

use opforge::dialects::llvm::AnyOp;
use opforge::{Dictionary, Op, Result, bail};

use super::Translator;
use crate::correspondence::opcodes::opcode_of;
use crate::llvm::{self, DebugRecord};

/// The ops that stand for a part of the module rather than for an instruction.
macro_rules! module_level {
    () => {
        AnyOp::Func(_)
            | AnyOp::Global(_)
            | AnyOp::Alias(_)
            | AnyOp::Ifunc(_)
            | AnyOp::Comdat(_)
            | AnyOp::GlobalCtors(_)
            | AnyOp::GlobalDtors(_)
            | AnyOp::ModuleFlags(_)
            | AnyOp::LinkerOptions(_)
    };
}

/// Whether one of the steps of [`Translator::build_module`] translates the op.
pub(super) fn is_module_level(op: AnyOp) -> bool {
    matches!(op, module_level!())
}

impl<'a> Translator<'a> {
    /// Builds an op of any dialect where the builder stands.
    pub fn build_op(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        self.about(op, |this| {
            let is_annotated = op.discardable_attributes(ir) != Dictionary::EMPTY;
            let previous =
                (is_annotated || this.origins.is_some()).then(|| this.builder.last_instruction());
            this.located(op, |this| match op.cast::<AnyOp>(ir) {
                Some(known) => this.build_llvm_op(op, known),
                None => match op.cast(ir) {
                    Some(construct) => this.build_openmp_op(op, construct),
                    None => this.builders.build(this, op),
                },
            })?;
            if let Some(previous) = previous
                && let Some(instruction) = this
                    .builder
                    .last_instruction()
                    .filter(|&last| Some(last) != previous)
            {
                for origins in this.origins.iter_mut() {
                    _ = origins.entry(instruction).or_insert(op);
                }
                this.attach_memory_model_tags(op, instruction)?;
            }
            Ok(())
        })
    }

    /// The match has no wildcard, so an op that is added to the spec needs a line here.
    fn build_llvm_op(&mut self, any: Op, op: AnyOp) -> Result<()> {
        let ir = self.ir;
        let opcode = || opcode_of(ir, any);
        let built: llvm::Value = match op {
            AnyOp::Add(_) | AnyOp::Sub(_) | AnyOp::Mul(_) | AnyOp::Shl(_) => {
                self.wrapping_binary(any, opcode())
            }
            AnyOp::Udiv(op) => self.exact_binary(any, opcode(), op.is_exact(ir)),
            AnyOp::Sdiv(op) => self.exact_binary(any, opcode(), op.is_exact(ir)),
            AnyOp::Lshr(op) => self.exact_binary(any, opcode(), op.is_exact(ir)),
            AnyOp::Ashr(op) => self.exact_binary(any, opcode(), op.is_exact(ir)),
            AnyOp::Urem(_) | AnyOp::Srem(_) | AnyOp::And(_) | AnyOp::Xor(_) => {
                self.binary(any, opcode())
            }
            AnyOp::Or(op) => self.or(op),
            AnyOp::Fadd(_) | AnyOp::Fsub(_) | AnyOp::Fmul(_) | AnyOp::Fdiv(_) | AnyOp::Frem(_) => {
                self.float_binary(any, opcode())
            }
            AnyOp::Fneg(op) => self.fneg(op),
            AnyOp::Icmp(op) => self.icmp(op),
            AnyOp::Fcmp(op) => self.fcmp(op),
            AnyOp::Select(op) => self.select(op),
            AnyOp::Freeze(op) => self.freeze(op),

            AnyOp::Trunc(_)
            | AnyOp::Zext(_)
            | AnyOp::Sext(_)
            | AnyOp::Fptrunc(_)
            | AnyOp::Fpext(_)
            | AnyOp::Sitofp(_)
            | AnyOp::Uitofp(_)
            | AnyOp::Fptosi(_)
            | AnyOp::Fptoui(_)
            | AnyOp::Ptrtoint(_)
            | AnyOp::Inttoptr(_)
            | AnyOp::Addrspacecast(_)
            | AnyOp::Bitcast(_) => self.cast(any, opcode()),

            AnyOp::Extractvalue(op) => self.extractvalue(op),
            AnyOp::Insertvalue(op) => return self.insertvalue(op),
            AnyOp::Extractelement(op) => self.extractelement(op),
            AnyOp::Insertelement(op) => self.insertelement(op),
            AnyOp::Shufflevector(op) => self.shufflevector(op),

            AnyOp::Alloca(op) => self.alloca(op),
            AnyOp::Getelementptr(op) => self.getelementptr(op),
            AnyOp::Load(op) => self.load(op),
            AnyOp::Store(op) => self.store(op),
            AnyOp::Atomicrmw(op) => self.atomicrmw(op),
            AnyOp::Cmpxchg(op) => self.cmpxchg(op),
            AnyOp::Fence(op) => self.fence(op),
            AnyOp::VaArg(op) => self.va_arg(op),

            AnyOp::Call(op) => self.call(op),
            AnyOp::Invoke(op) => self.invoke(op),
            AnyOp::InlineAsm(op) => self.inline_asm(op),
            AnyOp::CallIntrinsic(op) => self.call_intrinsic(op),
            AnyOp::Intrinsic(op) => self.intrinsic(op),

            AnyOp::DbgDeclare(op) => {
                return self.variable_record(any, op.addr(ir), DebugRecord::Declare);
            }
            AnyOp::DbgValue(op) => {
                return self.variable_record(any, op.value(ir), DebugRecord::Value);
            }
            AnyOp::DbgLabel(_) => {
                self.debug_record(any, DebugRecord::Label);
                return Ok(());
            }

            AnyOp::Br(op) => self.br(op),
            AnyOp::CondBr(op) => self.cond_br(op),
            AnyOp::Switch(op) => self.switch(op),
            AnyOp::Indirectbr(op) => self.indirectbr(op),
            AnyOp::Return(op) => self.ret(op),
            AnyOp::Unreachable(_) => Ok(self.builder.unreachable().value()),
            AnyOp::Landingpad(op) => self.landingpad(op),
            AnyOp::Resume(op) => self.resume(op),
            // A tag is looked for when its block's address is taken.
            AnyOp::Blocktag(_) => return Ok(()),

            AnyOp::Constant(op) => self
                .value_type(op.res(ir).ty(ir))
                .and_then(|ty| self.constant(op.value(ir), ty)),
            AnyOp::Undef(op) => self.value_type(op.res(ir).ty(ir)).map(llvm::Type::undef),
            AnyOp::Poison(op) => self.value_type(op.res(ir).ty(ir)).map(llvm::Type::poison),
            AnyOp::Zero(op) => self.type_of(op.res(ir)).and_then(llvm::Type::zero),
            AnyOp::NoneToken(_) => llvm::Type::token(self.context).zero(),
            AnyOp::AddressOf(op) => self.global(op.global_name(ir)).map(llvm::Global::address),
            AnyOp::DsoLocalEquivalent(op) => self.local_equivalent(op.function_name(ir)),
            AnyOp::Blockaddress(op) => self.block_address(
                op.block_addr(ir).function(ir),
                op.block_addr(ir).tag(ir).id(ir),
            ),

            module_level!() => bail!("must stand directly in the module"),
            AnyOp::ComdatSelector(_) => bail!("must stand in an 'llvm.comdat'"),
        }?;
        if let Some(result) = any.results(ir).next() {
            if built.is_constant_expression() || self.has_wide_integers {
                self.constant_sizes.check(built)?;
            }
            self.define(result, built);
        }
        Ok(())
    }
}

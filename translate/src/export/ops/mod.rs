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

pub(super) use intrinsics::IntrinsicKey;

use opforge::dialects::llvm::AnyOp;
use opforge::{Dictionary, Op, Result, bail};

use super::Translator;
use crate::llvm::{self, Opcode};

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
            match op.cast::<AnyOp>(ir) {
                Some(known) => this.build_llvm_op(op, known)?,
                None => this.builders.build(this, op)?,
            }
            if let Some(previous) = previous
                && let Some(instruction) = this
                    .builder
                    .last_instruction()
                    .filter(|&last| Some(last) != previous)
            {
                this.origins
                    .iter_mut()
                    .for_each(|origins| _ = origins.entry(instruction).or_insert(op));
                this.attach_memory_model_tags(op, instruction)?;
            }
            Ok(())
        })
    }

    /// The match has no wildcard, so an op that is added to the spec needs a line here.
    fn build_llvm_op(&mut self, any: Op, op: AnyOp) -> Result<()> {
        let ir = self.ir;
        let built: llvm::Value = match op {
            AnyOp::Add(_) => self.wrapping_binary(any, Opcode::Add),
            AnyOp::Sub(_) => self.wrapping_binary(any, Opcode::Sub),
            AnyOp::Mul(_) => self.wrapping_binary(any, Opcode::Mul),
            AnyOp::Shl(_) => self.wrapping_binary(any, Opcode::Shl),
            AnyOp::Udiv(op) => self.exact_binary(any, Opcode::UDiv, op.is_exact(ir)),
            AnyOp::Sdiv(op) => self.exact_binary(any, Opcode::SDiv, op.is_exact(ir)),
            AnyOp::Lshr(op) => self.exact_binary(any, Opcode::LShr, op.is_exact(ir)),
            AnyOp::Ashr(op) => self.exact_binary(any, Opcode::AShr, op.is_exact(ir)),
            AnyOp::Urem(_) => self.binary(any, Opcode::URem),
            AnyOp::Srem(_) => self.binary(any, Opcode::SRem),
            AnyOp::And(_) => self.binary(any, Opcode::And),
            AnyOp::Xor(_) => self.binary(any, Opcode::Xor),
            AnyOp::Or(op) => self.or(op),
            AnyOp::Fadd(_) => self.float_binary(any, Opcode::FAdd),
            AnyOp::Fsub(_) => self.float_binary(any, Opcode::FSub),
            AnyOp::Fmul(_) => self.float_binary(any, Opcode::FMul),
            AnyOp::Fdiv(_) => self.float_binary(any, Opcode::FDiv),
            AnyOp::Frem(_) => self.float_binary(any, Opcode::FRem),
            AnyOp::Fneg(op) => self.fneg(op),
            AnyOp::Icmp(op) => self.icmp(op),
            AnyOp::Fcmp(op) => self.fcmp(op),
            AnyOp::Select(op) => self.select(op),
            AnyOp::Freeze(op) => self.freeze(op),

            AnyOp::Trunc(_) => self.cast(any, Opcode::Trunc),
            AnyOp::Zext(_) => self.cast(any, Opcode::ZExt),
            AnyOp::Sext(_) => self.cast(any, Opcode::SExt),
            AnyOp::Fptrunc(_) => self.cast(any, Opcode::FPTrunc),
            AnyOp::Fpext(_) => self.cast(any, Opcode::FPExt),
            AnyOp::Sitofp(_) => self.cast(any, Opcode::SIToFP),
            AnyOp::Uitofp(_) => self.cast(any, Opcode::UIToFP),
            AnyOp::Fptosi(_) => self.cast(any, Opcode::FPToSI),
            AnyOp::Fptoui(_) => self.cast(any, Opcode::FPToUI),
            AnyOp::Ptrtoint(_) => self.cast(any, Opcode::PtrToInt),
            AnyOp::Inttoptr(_) => self.cast(any, Opcode::IntToPtr),
            AnyOp::Addrspacecast(_) => self.cast(any, Opcode::AddrSpaceCast),
            AnyOp::Bitcast(_) => self.cast(any, Opcode::BitCast),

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
            AnyOp::Zero(op) => self.type_of(op.res(ir)).and_then(|ty| self.module.zero(ty)),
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
            self.define(result, built);
        }
        Ok(())
    }
}

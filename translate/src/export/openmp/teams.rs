//! Starting a team, and the constructs that pick among its threads.

use opforge::dialects::omp::{
    CriticalDeclareOp, CriticalOp, ParallelOp, ProcBind, SectionOp, SectionsOp, SingleOp,
    copied_variables,
};
use opforge::{Enumeration, Region, Result};

use super::sharing::Dealing;
use crate::export::Translator;
use crate::llvm::{Opcode, Type};

impl<'a> Translator<'a> {
    pub(super) fn parallel(&mut self, op: ParallelOp) -> Result<()> {
        let ir = self.ir;
        let pointer = self.pointer_type()?;
        let int = Type::i32(self.context);
        let void = Type::void(self.context);
        let captures =
            self.captures(*op, &Vec::from_iter(copied_variables(ir, *op)), Vec::new())?;
        let function = self.outline(
            *op,
            void.function(&[pointer; 3], false),
            &captures,
            |this| {
                let copies = this.make_copies(*op)?;
                this.inline(op.body(ir), &copies.arguments())?;
                this.combine_in_turn(&copies)?;
                this.destroy(copies)?;
                this.builder.ret(None);
                Ok(())
            },
        )?;
        let record = self.temporary(captures.record)?;
        self.pack(&captures, record)?;

        if let Some(count) = op.num_threads(ir) {
            let count = self.integer_as(count, int)?;
            self.tell("push_num_threads", &[count])?;
        }
        if let Some(binding) = op.proc_bind_kind(ir) {
            // The values of `omp_proc_bind_t`.
            let binding = match binding {
                ProcBind::Primary | ProcBind::Master => 2,
                ProcBind::Close => 3,
                ProcBind::Spread => 4,
            };
            self.tell("push_proc_bind", &[self.int(binding)])?;
        }
        let condition = match op.if_expr(ir) {
            Some(condition) => self
                .value(condition)
                .map(|condition| self.builder.cast(Opcode::ZExt, condition, int))?,
            None => self.int(1),
        };
        let arguments = [
            self.identity()?,
            self.int(1),
            function.address(),
            condition,
            record,
        ];
        self.call_runtime("fork_call_if", void, &arguments)
            .map(drop)
    }

    pub(super) fn masked(&mut self, body: Region, filter: Option<opforge::Value>) -> Result<()> {
        let filter = match filter {
            Some(thread) => self.integer_as(thread, Type::i32(self.context))?,
            None => self.int(0),
        };
        let is_chosen = self.ask_whether("masked", &[filter])?;
        self.when(is_chosen, |this| {
            this.inline(body, &[])?;
            this.tell("end_masked", &[])
        })
    }

    pub(super) fn single(&mut self, op: SingleOp) -> Result<()> {
        let ir = self.ir;
        super::refuse("private_barrier", op.private_needs_barrier(ir))?;
        let is_chosen = self.ask_whether("single", &[])?;
        self.when(is_chosen, |this| {
            let copies = this.make_copies(*op)?;
            this.inline(op.body(ir), &copies.arguments())?;
            this.destroy(copies)?;
            this.tell("end_single", &[])
        })?;
        let variables = op.copyprivate_vars(ir);
        for (&variable, copier) in variables.iter().zip(
            op.copyprivate_syms(ir)
                .iter()
                .flat_map(|list| list.iter(ir)),
        ) {
            let is_source = self
                .builder
                .cast(Opcode::ZExt, is_chosen, Type::i32(self.context));
            let copier = self.symbol(copier.parts(ir).0)?.1.address();
            let arguments = [self.long(0), self.address(variable)?, copier, is_source];
            self.tell("copyprivate", &arguments)?;
        }
        // Copying has barriers of its own.
        if variables.is_empty() && !op.nowait(ir) {
            self.barrier()?;
        }
        Ok(())
    }

    /// Sections are the iterations of a shared loop.
    pub(super) fn sections(&mut self, op: SectionsOp) -> Result<()> {
        let ir = self.ir;
        let sections = Vec::from_iter(
            op.body(ir)
                .ops(ir)
                .filter_map(|op| op.cast::<SectionOp>(ir)),
        );
        let copies = self.make_copies(*op)?;
        self.define_copies(op.body(ir), &copies)?;
        self.share_out(
            self.long(sections.len() as i64),
            Dealing::Blocks,
            |this, range| {
                let run = |this: &mut Self, index| {
                    for (section, number) in sections.iter().zip(0..) {
                        let is_due = this.builder.compare_integers(
                            inkwell::IntPredicate::EQ,
                            index,
                            this.long(number),
                        );
                        this.when(is_due, |this| {
                            this.about(**section, |this| {
                                this.inline(section.body(ir), &copies.arguments()).map(drop)
                            })
                        })?;
                    }
                    Ok(())
                };
                this.counted(range, run).map(drop)
            },
        )?;
        self.finish_shared_work(copies, op.nowait(ir))
    }

    pub(super) fn critical(&mut self, op: CriticalOp) -> Result<()> {
        let ir = self.ir;
        let name = op.name(ir).map(|symbol| symbol.name(ir));
        let declaration = name.and_then(|name| {
            self.openmp
                .declarations
                .get(&name)?
                .cast::<CriticalDeclareOp>(ir)
        });
        let hint = declaration.map_or(0, |declaration| declaration.hint(ir).bits() as i32);
        self.locked(name.map_or(&[], |name| name.bytes(ir)), hint, |this| {
            this.inline(op.body(ir), &[]).map(drop)
        })
    }
}

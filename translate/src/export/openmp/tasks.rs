//! Tasks, and the dependences between them.

use opforge::dialects::omp::{Dependence, PrivateOp, TaskOp, TaskwaitOp, WithDepend};
use opforge::{Op, Result, bail};

use super::refuse;
use crate::export::Translator;
use crate::llvm::{Callee, Opcode, Type, Value};

// The bits of libomp's `kmp_tasking_flags_t`.
const TIED: i32 = 1;
const FINAL: i32 = 2;
const HAS_PRIORITY: i32 = 0x20;
const DETACHABLE: i32 = 0x40;

/// The fields of `kmp_task_t`, each of which has the room of a pointer, and the one for a priority.
const HEADER_FIELDS: usize = 5;
const PRIORITY_FIELD: usize = 4;

impl<'a> Translator<'a> {
    /// The runtime allocates one record for its own header, the private copies and the captures.
    pub(super) fn task(&mut self, op: TaskOp) -> Result<()> {
        let ir = self.ir;
        let pointer = self.pointer_type()?;
        let int = Type::i32(self.context);
        refuse("in_reduction", !op.in_reduction_vars(ir).is_empty())?;
        refuse("private_barrier", op.private_needs_barrier(ir))?;
        let privatizers: Vec<PrivateOp> = self.declarations(op.private_syms(ir))?;
        let mut fields = vec![pointer; HEADER_FIELDS];
        let copies = op.body(ir).arguments(ir);
        for declaration in &privatizers {
            fields.push(self.sized_type(declaration.r#type(ir))?);
        }
        let originals = self.values(op.private_vars(ir))?;
        self.check_arguments(op.body(ir), &originals)?;
        let captures = self.captures(*op, copies, fields)?;
        let function = self.outline(
            *op,
            int.function(&[int, pointer], false),
            &captures,
            |this| {
                let copies = this.values(copies)?;
                this.inline(op.body(ir), &copies)?;
                for (declaration, copy) in privatizers.iter().zip(copies) {
                    this.inline(declaration.dealloc_region(ir), &[copy])?;
                }
                this.builder.ret(Some(this.int(0)));
                Ok(())
            },
        )?;

        let request = [
            self.task_flags(op)?,
            self.size_of(captures.record)?,
            self.long(0),
            function.address(),
        ];
        let task = self.ask("omp_task_alloc", pointer, &request)?;
        if let Some(priority) = op.priority(ir) {
            let priority = self.integer_as(priority, int)?;
            self.write(priority, self.field(captures.record, task, PRIORITY_FIELD))?;
        }
        // The task may have a copy of its own event, so the event comes first.
        if let Some(handle) = op.event_handle(ir) {
            let handle = self.address(handle)?;
            let event = self.ask("task_allow_completion_event", pointer, &[task])?;
            self.write(event, handle)?;
        }
        // A task may outlive this frame, so its copies can keep nothing on this stack.
        let stack = self.save_stack(privatizers.iter().map(|op| **op))?;
        for (index, (&declaration, &variable)) in
            privatizers.iter().zip(op.private_vars(ir)).enumerate()
        {
            let storage = self.field(captures.record, task, HEADER_FIELDS + index);
            let copy = self.privatize(declaration, variable, storage)?;
            self.define(copies[index], copy);
        }
        self.restore_stack(stack)?;
        self.pack(&captures, task)?;
        self.launch(op, task, Callee::function(function))
    }

    fn task_flags(&mut self, op: TaskOp) -> Result<Value<'a>> {
        let ir = self.ir;
        // Any task may be tied, and libomp crashes if one that is not waits after a false `if`.
        let known = [
            (!op.untied(ir) || op.if_expr(ir).is_some(), TIED),
            (op.priority(ir).is_some(), HAS_PRIORITY),
            (op.event_handle(ir).is_some(), DETACHABLE),
        ];
        let flags = known
            .iter()
            .filter(|(is_set, _)| *is_set)
            .map(|(_, flag)| flag)
            .sum();
        let Some(is_final) = op.r#final(ir) else {
            return Ok(self.int(flags));
        };
        let is_final = self.value(is_final)?;
        Ok(self
            .builder
            .select(is_final, self.int(flags | FINAL), self.int(flags)))
    }

    /// Queues a task, or runs it here if its `if` clause is false.
    fn launch(&mut self, op: TaskOp, task: Value<'a>, entry: Callee<'a>) -> Result<()> {
        let dependences = self.dependences(*op)?;
        let queue = |this: &mut Self| match &dependences {
            Some(list) => this.tell("omp_task_with_deps", &[&[task], &list[..]].concat()),
            None => this.tell("omp_task", &[task]),
        };
        let Some(condition) = op.if_expr(self.ir) else {
            return queue(self);
        };
        let may_defer = self.value(condition)?;
        self.when(may_defer, queue)?;
        let must_run = self
            .builder
            .binary(Opcode::Xor, may_defer, Value::bool(self.context, true));
        self.when(must_run, |this| {
            if let Some(list) = dependences {
                this.wait_for(list)?;
            }
            this.tell("omp_task_begin_if0", &[task])?;
            let thread = this.thread()?;
            this.builder.call(entry, &[thread, task], &[]);
            this.tell("omp_task_complete_if0", &[task])
        })
    }

    pub(super) fn taskwait(&mut self, op: TaskwaitOp) -> Result<()> {
        refuse("nowait", op.nowait(self.ir))?;
        match self.dependences(*op)? {
            Some(list) => self.wait_for(list),
            None => self.tell("omp_taskwait", &[]),
        }
    }

    fn wait_for(&mut self, dependences: [Value<'a>; 4]) -> Result<()> {
        self.tell(
            "omp_taskwait_deps_51",
            &[&dependences[..], &[self.int(0)]].concat(),
        )
    }

    /// The arguments for a `depend` clause: an array of `kmp_depend_info` after its length, and
    /// likewise an empty second one.
    fn dependences(&mut self, op: Op) -> Result<Option<[Value<'a>; 4]>> {
        let ir = self.ir;
        let pointer = self.pointer_type()?;
        let Some(clause) = op
            .cast::<WithDepend>(ir)
            .filter(|clause| !clause.depend_vars(ir).is_empty())
        else {
            return Ok(None);
        };
        let variables = clause.depend_vars(ir);
        let byte = Type::i8(self.context);
        let entry = Type::literal_struct(
            self.context,
            &[pointer, Type::i64(self.context), byte],
            false,
        );
        let array = entry.array(variables.len() as u64);
        let list = self.temporary(array)?;
        let kinds = clause
            .depend_kinds(ir)
            .into_iter()
            .flat_map(|kinds| kinds.iter(ir));
        for (index, (&variable, kind)) in variables.iter().zip(kinds).enumerate() {
            let flags = match kind {
                Dependence::Reads => 1,
                Dependence::Writes | Dependence::Updates => 3,
                Dependence::ExclusiveSet => 4,
                Dependence::ConcurrentSet => 8,
            };
            let address = self.address(variable)?;
            if address.ty() != pointer {
                bail!("can depend only on variables in the default address space");
            }
            // The runtime tells variables apart by their addresses alone, so any length does.
            let fields = [address, self.long(1), self.resized(self.int(flags), byte)?];
            let place = self.field(array, list, index);
            for (position, value) in fields.into_iter().enumerate() {
                self.write(value, self.field(entry, place, position))?;
            }
        }
        Ok(Some([
            self.int(variables.len() as i32),
            list,
            self.int(0),
            pointer.zero()?,
        ]))
    }
}

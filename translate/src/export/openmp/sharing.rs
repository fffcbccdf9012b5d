//! Sharing out numbered pieces of work among a team, by one of the runtime's schedules.

use inkwell::IntPredicate;
use opforge::dialects::omp::{Schedule, ScheduleModifier, WsloopOp};
use opforge::{Result, bail};

use super::data::Copies;
use crate::export::Translator;
use crate::llvm::{Opcode, Type, Value};

// The values of libomp's `sched_type`.
const STATIC_CHUNKED: i32 = 33;
const STATIC: i32 = 34;
const DYNAMIC: i32 = 35;
const GUIDED: i32 = 36;
const RUNTIME: i32 = 37;
const AUTO: i32 = 38;
const GUIDED_SIMD: i32 = 46;
const RUNTIME_SIMD: i32 = 47;
/// What is added to a schedule for its ordered variant.
const ORDERED: i32 = 32;
const MONOTONIC: i32 = 1 << 29;
const NONMONOTONIC: i32 = 1 << 30;

/// How iterations get to threads.
#[derive(Clone, Copy)]
pub(super) enum Dealing<'a> {
    /// Each thread gets one range.
    Blocks,
    /// Ranges of this size go round the team.
    Chunks(Value<'a>),
    /// Each thread asks for ranges until none is left.
    OnDemand { schedule: i32, chunk: Value<'a> },
}

impl<'a> Translator<'a> {
    /// Ends a construct whose work the team has shared. Tasks may use the copies until the barrier.
    pub(super) fn finish_shared_work(&mut self, copies: Copies<'a>, nowait: bool) -> Result<()> {
        self.combine_in_turn(&copies)?;
        if !nowait {
            self.barrier()?;
        }
        self.destroy(copies)
    }

    /// What the `schedule` and `ordered` clauses ask for.
    pub(super) fn dealing(&mut self, op: WsloopOp) -> Result<Dealing<'a>> {
        let ir = self.ir;
        let long = Type::i64(self.context);
        let chunk = op
            .schedule_chunk(ir)
            .map(|chunk| self.integer_as(chunk, long))
            .transpose()?;
        let kind = op.schedule_kind(ir).unwrap_or(Schedule::Static);
        let is_ordered = op.ordered(ir).is_some();
        let is_simd = op.schedule_simd(ir) && !is_ordered;
        let base = match kind {
            Schedule::Static if !is_ordered => {
                return Ok(chunk.map_or(Dealing::Blocks, Dealing::Chunks));
            }
            Schedule::Static => chunk.map_or(STATIC, |_| STATIC_CHUNKED),
            Schedule::Dynamic => DYNAMIC,
            Schedule::Guided if is_simd => GUIDED_SIMD,
            Schedule::Guided => GUIDED,
            Schedule::Runtime if is_simd => RUNTIME_SIMD,
            Schedule::Runtime => RUNTIME,
            Schedule::Auto => AUTO,
            Schedule::Distribute => {
                bail!("has the schedule 'distribute', which cannot be translated")
            }
        };
        let schedule = match op.schedule_mod(ir) {
            _ if is_ordered => base + ORDERED,
            Some(ScheduleModifier::Monotonic) => base | MONOTONIC,
            _ => base | NONMONOTONIC,
        };
        Ok(Dealing::OnDemand {
            schedule,
            chunk: chunk.unwrap_or(self.long(1)),
        })
    }

    /// Builds `run` once, in such a way that it runs for each of this thread's ranges of `0..count`.
    pub(super) fn share_out(
        &mut self,
        count: Value<'a>,
        dealing: Dealing<'a>,
        run: impl FnOnce(&mut Self, [Value<'a>; 3]) -> Result<()>,
    ) -> Result<()> {
        // The runtime's bounds are inclusive, so only counting from one can express an empty loop.
        let long = Type::i64(self.context);
        let one = self.long(1);
        let cells = [
            self.spilled(self.int(0))?,
            self.spilled(one)?,
            self.spilled(count)?,
            self.spilled(one)?,
        ];
        let [_, lower, upper, stride] = cells;
        let given = |this: &Self| -> Result<_> {
            Ok((
                this.builder
                    .binary(Opcode::Sub, this.read(long, lower)?, one),
                this.read(long, upper)?,
            ))
        };
        let (schedule, chunk) = match dealing {
            Dealing::Blocks => (STATIC, one),
            Dealing::Chunks(chunk) => (STATIC_CHUNKED, chunk),
            Dealing::OnDemand { schedule, chunk } => {
                self.tell(
                    "dispatch_init_8u",
                    &[self.int(schedule), one, count, one, chunk],
                )?;
                let again = self.new_block()?;
                self.builder.jump(again);
                self.builder.position_at_end(again);
                let has_more = self.ask_whether("dispatch_next_8u", &cells)?;
                let inside = self.new_block()?;
                let after = self.new_block()?;
                self.builder.branch(has_more, inside, after);
                self.builder.position_at_end(inside);
                let (start, end) = given(self)?;
                run(self, [start, end, one])?;
                self.builder.jump(again);
                self.builder.position_at_end(after);
                return Ok(());
            }
        };
        self.tell(
            "for_static_init_8u",
            &[&[self.int(schedule)], &cells[..], &[one, chunk]].concat(),
        )?;
        let (start, end) = given(self)?;
        if schedule == STATIC {
            run(self, [start, end, one])?;
        } else {
            let size = self.builder.binary(Opcode::Sub, end, start);
            self.counted([start, count, self.read(long, stride)?], |this, start| {
                let end = this.builder.binary(Opcode::Add, start, size);
                let fits = this.builder.compare_integers(IntPredicate::ULT, end, count);
                run(this, [start, this.builder.select(fits, end, count), one])
            })?;
        }
        self.tell("for_static_fini", &[])
    }
}

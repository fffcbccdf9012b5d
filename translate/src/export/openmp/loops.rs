//! Shared and vectorised loops.
//!
//! The iterations of a nest are numbered from zero, in 64 bits. The runtime deals out ranges of
//! those numbers, and each iteration works out its counters from its own.

use inkwell::IntPredicate;
use opforge::dialects::omp::{
    LoopNestOp, Schedule, ScheduleModifier, SimdOp, WithLinear, WsloopOp,
};
use opforge::{Op, Region, Result, bail};

use super::data::Copies;
use super::refuse;
use crate::correspondence::names::attachment;
use crate::export::Translator;
use crate::llvm::{Instruction, Metadata, MetadataKind, Opcode, Shape, Type, Value};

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

/// One loop of a nest.
struct Level<'a> {
    start: Value<'a>,
    step: Value<'a>,
    count: Value<'a>,
}

/// A variable of a `linear` clause.
struct Linear<'a> {
    variable: opforge::Value,
    original: Value<'a>,
    copy: Value<'a>,
    start: Value<'a>,
    step: Value<'a>,
}

impl<'a> Translator<'a> {
    /// Builds a `wsloop`, a `simd`, or the one around the other, with the nest inside.
    pub(super) fn wrapped_loop(&mut self, outer: Op) -> Result<()> {
        let ir = self.ir;
        let chain = Vec::from_iter(std::iter::successors(Some(outer), |&op| {
            op.regions(ir)[0]
                .ops(ir)
                .next()
                .filter(|_| !op.is::<LoopNestOp>(ir))
        }));
        let Some((nest, wrappers)) = chain
            .split_last()
            .and_then(|(last, rest)| Some((last.cast::<LoopNestOp>(ir)?, rest)))
        else {
            bail!("must wrap an 'omp.loop_nest'");
        };
        let (shared, simd) = (
            outer.cast::<WsloopOp>(ir),
            wrappers.iter().find_map(|op| op.cast::<SimdOp>(ir)),
        );
        let (mut all_copies, mut linears) = (Vec::new(), Vec::new());
        for &wrapper in wrappers {
            self.about(wrapper, |this| {
                let copies = this.make_copies(wrapper)?;
                this.define_copies(wrapper.regions(ir)[0], &copies)?;
                all_copies.push(copies);
                wrapper
                    .cast(ir)
                    .map_or(Ok(()), |clause| this.start_linears(clause, &mut linears))
            })?;
        }
        // The last iteration overwrites the values from which every thread starts.
        if shared.is_some() && !linears.is_empty() {
            self.barrier()?;
        }

        let levels = self.about(*nest, |this| this.levels(nest))?;
        let collapsed = levels[..nest.collapse_num_loops(ir) as usize].iter();
        let count = collapsed.fold(self.long(1), |count, level| {
            self.builder.binary(Opcode::Mul, count, level.count)
        });
        let run = |this: &mut Self, range| {
            let back_edge = this.counted(range, |this, number| {
                this.with_linears(&linears, number, count, |this| {
                    this.about(*nest, |this| this.iteration(nest, &levels, number))
                })?;
                match shared.and_then(|op| op.ordered(ir)) {
                    Some(_) => this.tell("dispatch_fini_8u", &[]),
                    None => Ok(()),
                }
            })?;
            simd.into_iter()
                .for_each(|simd| this.ask_for_vectors(simd, back_edge));
            Ok(())
        };
        match shared {
            Some(op) => self
                .dealing(op)
                .and_then(|dealing| self.share_out(count, dealing, run))?,
            None => {
                let range = self.whole_range(count);
                run(self, range)?;
            }
        }

        for linear in linears.iter().rev() {
            self.define(linear.variable, linear.original);
        }
        for (wrapper, copies) in wrappers.iter().zip(all_copies).rev() {
            match wrapper.cast::<WsloopOp>(ir) {
                Some(op) => self.finish_shared_work(copies, op.nowait(ir))?,
                None if shared.is_some() => self
                    .combine_in_turn(&copies)
                    .and_then(|()| self.destroy(copies))?,
                None => self.combine(&copies).and_then(|()| self.destroy(copies))?,
            }
        }
        Ok(())
    }

    fn whole_range(&self, count: Value<'a>) -> [Value<'a>; 3] {
        [self.long(0), count, self.long(1)]
    }

    /// Defines the arguments of a region whose ops are not built one by one.
    pub(super) fn define_copies(&mut self, region: Region, copies: &Copies<'a>) -> Result<()> {
        let (parameters, values) = (region.arguments(self.ir), copies.arguments());
        self.check_arguments(region, &values)?;
        for (&parameter, value) in parameters.iter().zip(values) {
            self.define(parameter, value);
        }
        Ok(())
    }

    /// Ends a construct whose work the team has shared. Tasks may use the copies until the barrier.
    pub(super) fn finish_shared_work(&mut self, copies: Copies<'a>, nowait: bool) -> Result<()> {
        self.combine_in_turn(&copies)?;
        if !nowait {
            self.barrier()?;
        }
        self.destroy(copies)
    }

    fn dealing(&mut self, op: WsloopOp) -> Result<Dealing<'a>> {
        let (ir, long) = (self.ir, Type::i64(self.context));
        let chunk = op
            .schedule_chunk(ir)
            .map(|chunk| self.integer_as(chunk, long))
            .transpose()?;
        let (kind, is_ordered) = (
            op.schedule_kind(ir).unwrap_or(Schedule::Static),
            op.ordered(ir).is_some(),
        );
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
        let (long, one) = (Type::i64(self.context), self.long(1));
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
                let (has_more, inside, after) = (
                    self.ask_whether("dispatch_next_8u", &cells)?,
                    self.new_block()?,
                    self.new_block()?,
                );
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

    fn levels(&mut self, nest: LoopNestOp) -> Result<Vec<Level<'a>>> {
        let (ir, long) = (self.ir, Type::i64(self.context));
        refuse("tiles", nest.tile_sizes(ir).is_some())?;
        let ([starts, ends, steps], mut levels) = (nest.bounds(ir), Vec::new());
        for ((&start, &end), &step) in starts.iter().zip(ends).zip(steps) {
            if !matches!(self.type_of(start)?.shape(), Shape::Integer(..=64)) {
                bail!("needs counters of at most 64 bits");
            }
            let wide = [
                self.integer_as(start, long)?,
                self.integer_as(end, long)?,
                self.integer_as(step, long)?,
            ];
            let count = self.trip_count(wide, nest.loop_inclusive(ir));
            levels.push(Level {
                start: self.value(start)?,
                step: self.value(step)?,
                count,
            });
        }
        Ok(levels)
    }

    fn trip_count(&self, [start, end, step]: [Value<'a>; 3], is_inclusive: bool) -> Value<'a> {
        let (builder, zero, one) = (&self.builder, self.long(0), self.long(1));
        let descends = builder.compare_integers(IntPredicate::SLT, step, zero);
        let (low, high) = (
            builder.select(descends, end, start),
            builder.select(descends, start, end),
        );
        let stride = builder.select(descends, builder.binary(Opcode::Sub, zero, step), step);
        let span = builder.binary(Opcode::Sub, high, low);
        let (reach, when_empty) = match is_inclusive {
            true => (span, IntPredicate::SLT),
            false => (builder.binary(Opcode::Sub, span, one), IntPredicate::SLE),
        };
        let count = builder.binary(
            Opcode::Add,
            builder.binary(Opcode::UDiv, reach, stride),
            one,
        );
        builder.select(builder.compare_integers(when_empty, high, low), zero, count)
    }

    /// `start + number * step`, in the type of `start`.
    fn advanced(&self, start: Value<'a>, step: Value<'a>, number: Value<'a>) -> Result<Value<'a>> {
        let distance = self
            .builder
            .binary(Opcode::Mul, self.resized(number, start.ty())?, step);
        Ok(self.builder.binary(Opcode::Add, start, distance))
    }

    /// Builds the iteration of the collapsed loops that has this number.
    fn iteration(
        &mut self,
        nest: LoopNestOp,
        levels: &[Level<'a>],
        mut number: Value<'a>,
    ) -> Result<()> {
        let (collapsed, inner) = levels.split_at(nest.collapse_num_loops(self.ir) as usize);
        let mut counters = Vec::new();
        for level in collapsed[1..].iter().rev() {
            let own = self.builder.binary(Opcode::URem, number, level.count);
            counters.push(self.advanced(level.start, level.step, own)?);
            number = self.builder.binary(Opcode::UDiv, number, level.count);
        }
        counters.push(self.advanced(collapsed[0].start, collapsed[0].step, number)?);
        counters.reverse();
        self.inner_loops(nest, inner, counters)
    }

    /// The loops that are not collapsed run in full in each iteration.
    fn inner_loops(
        &mut self,
        nest: LoopNestOp,
        levels: &[Level<'a>],
        mut counters: Vec<Value<'a>>,
    ) -> Result<()> {
        let Some((level, rest)) = levels.split_first() else {
            return self.inline(nest.body(self.ir), &counters).map(drop);
        };
        let body = |this: &mut Self, number| {
            counters.push(this.advanced(level.start, level.step, number)?);
            opforge::with_stack(|| this.inner_loops(nest, rest, counters))
        };
        self.counted(self.whole_range(level.count), body).map(drop)
    }

    /// Makes each variable of the clause stand for a copy.
    fn start_linears(&mut self, clause: WithLinear, linears: &mut Vec<Linear<'a>>) -> Result<()> {
        let ir = self.ir;
        if clause.linear_vars(ir).len() != clause.linear_step_vars(ir).len() {
            bail!("needs one step for each 'linear' variable");
        }
        let types = clause
            .linear_var_types(ir)
            .into_iter()
            .flat_map(|types| types.iter(ir));
        for ((&variable, &step), ty) in clause
            .linear_vars(ir)
            .iter()
            .zip(clause.linear_step_vars(ir))
            .zip(types)
        {
            let Some(ty) = ty.cast(ir) else {
                bail!("needs types in 'linear_var_types'");
            };
            let (ty, original) = (self.sized_type(ty)?, self.address(variable)?);
            let (step, start, copy) = (
                self.integer_as(step, ty)?,
                self.read(ty, original)?,
                self.temporary(ty)?,
            );
            self.define(variable, copy);
            linears.push(Linear {
                variable,
                original,
                copy,
                start,
                step,
            });
        }
        Ok(())
    }

    /// Sets the copies for an iteration, builds it, and keeps what the last one leaves in them.
    fn with_linears(
        &mut self,
        linears: &[Linear<'a>],
        number: Value<'a>,
        count: Value<'a>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        for linear in linears {
            self.write(
                self.advanced(linear.start, linear.step, number)?,
                linear.copy,
            )?;
        }
        body(self)?;
        for linear in linears.iter().rev() {
            let next = self.builder.binary(Opcode::Add, number, self.long(1));
            let is_last = self.builder.compare_integers(IntPredicate::EQ, next, count);
            self.when(is_last, |this| {
                this.write(this.read(linear.start.ty(), linear.copy)?, linear.original)
            })?;
        }
        Ok(())
    }

    /// LLVM still proves for itself that vectors are safe, so every `safelen` is respected.
    fn ask_for_vectors(&self, op: SimdOp, back_edge: Instruction<'a>) {
        let (ir, context) = (self.ir, self.context);
        // The request lets LLVM reorder float arithmetic, which a false condition forbids.
        if op.if_expr(ir).is_some() {
            return;
        }
        let hint = |name, value| {
            Metadata::tuple(
                context,
                &[Metadata::string(context, name), Metadata::value(value)],
            )
        };
        let mut hints = vec![hint(
            "llvm.loop.vectorize.enable",
            Value::bool(context, true),
        )];
        let width = op
            .simdlen(ir)
            .or(op.safelen(ir))
            .and_then(|width| i32::try_from(width).ok());
        hints.extend(width.map(|width| hint("llvm.loop.vectorize.width", self.int(width))));
        back_edge.set_metadata(
            MetadataKind::new(context, attachment::LOOP),
            Metadata::self_referential(context, &hints),
        );
    }
}

//! Shared and vectorised loops.
//!
//! The iterations of a nest are numbered from zero, in 64 bits. The runtime deals out ranges of
//! those numbers, and each iteration works out its counters from its own.

use inkwell::IntPredicate;
use opforge::dialects::omp::{LoopNestOp, SimdOp, WsloopOp};
use opforge::{Op, Result, bail};

use super::refuse;
use crate::correspondence::names::attachment;
use crate::export::Translator;
use crate::llvm::{Instruction, Metadata, MetadataKind, Opcode, Shape, Type, Value};

/// One loop of a nest.
struct Level<'a> {
    start: Value<'a>,
    step: Value<'a>,
    count: Value<'a>,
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
        let shared = outer.cast::<WsloopOp>(ir);
        let simd = wrappers.iter().find_map(|op| op.cast::<SimdOp>(ir));
        let mut all_copies = Vec::new();
        let mut linears = Vec::new();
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
            if let Some(simd) = simd {
                this.ask_for_vectors(simd, back_edge);
            }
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

        self.end_linears(&linears);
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

    fn levels(&mut self, nest: LoopNestOp) -> Result<Vec<Level<'a>>> {
        let ir = self.ir;
        let long = Type::i64(self.context);
        refuse("tiles", nest.tile_sizes(ir).is_some())?;
        let [starts, ends, steps] = nest.bounds(ir);
        let mut levels = Vec::new();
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
        let builder = &self.builder;
        let zero = self.long(0);
        let one = self.long(1);
        let descends = builder.compare_integers(IntPredicate::SLT, step, zero);
        let low = builder.select(descends, end, start);
        let high = builder.select(descends, start, end);
        let stride = builder.select(descends, builder.binary(Opcode::Sub, zero, step), step);
        let span = builder.binary(Opcode::Sub, high, low);
        let (reach, when_empty) = if is_inclusive {
            (span, IntPredicate::SLT)
        } else {
            (builder.binary(Opcode::Sub, span, one), IntPredicate::SLE)
        };
        let count = builder.binary(
            Opcode::Add,
            builder.binary(Opcode::UDiv, reach, stride),
            one,
        );
        builder.select(builder.compare_integers(when_empty, high, low), zero, count)
    }

    /// `start + number * step`, in the type of `start`.
    pub(super) fn advanced(
        &self,
        start: Value<'a>,
        step: Value<'a>,
        number: Value<'a>,
    ) -> Result<Value<'a>> {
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

    /// LLVM still proves for itself that vectors are safe, so every `safelen` is respected.
    fn ask_for_vectors(&self, op: SimdOp, back_edge: Instruction<'a>) {
        let ir = self.ir;
        let context = self.context;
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

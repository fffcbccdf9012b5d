//! Random types and attributes that satisfy a constraint.

use std::sync::Arc;

use crate::definition::{AttributeInfo, Constraint, DefinitionInfo, Parameters};
use crate::{ArrayOf, Attribute, AttributeValue, Context, Source};

/// Builtin types and attributes to draw from, with one for each way in which their text can start.
const BUILTINS: &str = r#"module attributes {test.samples = [
    i1, i8, i16, i32, i64, i128, si32, ui32, ui64, index, bf16, f16, f32, f64, f80, f128,
    vector<4xi1>, vector<4xi32>, vector<4xi64>, vector<4xf32>, vector<[4]xi32>, complex<f32>,
    tensor<4xi32>, memref<f32>, memref<?xi32>, () -> (), (i32) -> i32,
    true, false, 1 : i8, 1 : i16, 0 : i32, 1 : i32, 2 : i32, -3 : i32, 0, 1, 8, -5, 1 : ui32,
    4 : ui32, 2 : ui64, 3 : index, 1.5 : f32, -2.0 : f64, unit, "", "name", "two\22 words",
    @name, @outer::@inner, {}, {key = 1}, [], [1, "two"], loc("file":1:2), distinct[0]<>,
    array<i32>, array<i32: 0>, array<i32: 1, 2>, array<i64>, array<i64: 0>, array<i64: 1, 2>,
    dense<1> : vector<4xi32>, dense<[1, 2]> : vector<2xi64>
]} {}"#;

/// How deep arrays and parameters nest before only builtin values are drawn.
const MAX_DEPTH: usize = 4;

pub(super) struct Sampler<'c> {
    pub random: fastrand::Rng,
    context: &'c Context,
    builtins: Vec<Attribute>,
}

impl<'c> Sampler<'c> {
    pub fn new(context: &'c Arc<Context>) -> Self {
        let holder = crate::parse(context, Source::new("samples", BUILTINS))
            .expect("the builtin samples are valid IR");
        let samples = holder
            .root()
            .attribute(&holder, "test.samples")
            .and_then(|samples| samples.cast::<ArrayOf<Attribute>>(context))
            .expect("the samples are an array");
        Self {
            random: fastrand::Rng::with_seed(0),
            context,
            builtins: samples.attributes(context).to_vec(),
        }
    }

    /// A value that `constraint` accepts, if a few tries find one.
    pub fn value(&mut self, constraint: &Constraint, depth: usize) -> Option<Attribute> {
        let context = self.context;
        let tries = if depth == 0 { 12 } else { 2 };
        (0..tries).find_map(|_| {
            let candidate = self.candidate(constraint, depth)?;
            constraint.accepts(context, candidate).then_some(candidate)
        })
    }

    /// The contents of some slots. Each that may be empty is filled one time in `rarity`.
    pub fn slots(
        &mut self,
        infos: &[AttributeInfo],
        rarity: usize,
        depth: usize,
    ) -> Option<Vec<Option<Attribute>>> {
        let slot = |info: &AttributeInfo| match info.required && info.default.is_none() {
            true => self.value(info.constraint, depth).map(Some),
            false if self.random.usize(..rarity) == 0 => Some(self.value(info.constraint, depth)),
            false => Some(None),
        };
        infos.iter().map(slot).collect()
    }

    fn candidate(&mut self, constraint: &Constraint, depth: usize) -> Option<Attribute> {
        let context = self.context;
        match *constraint {
            Constraint::AnyOf(parts) | Constraint::AllOf(parts) => {
                let part = self.random.choice(parts)?;
                self.candidate(part, depth)
            }
            Constraint::Described(_, inner) | Constraint::Hook(_, inner, _) => {
                self.candidate(inner, depth)
            }
            Constraint::Enum(info) => {
                let count = if info.flags.is_some() {
                    self.random.usize(1..3)
                } else {
                    1
                };
                let cases = (0..count).filter_map(|_| self.random.choice(info.cases));
                Some(info.write(context, cases.fold(0, |bits, case| bits | case.1)))
            }
            Constraint::Defined(info) => self.instance(info, depth),
            Constraint::Array(element) if depth < MAX_DEPTH => {
                let elements = (0..self.random.usize(..3)).map(|_| self.value(element, depth + 1));
                let elements: Vec<_> = elements.collect::<Option<_>>()?;
                Some(ArrayOf::new(context, elements).to_attribute(context))
            }
            Constraint::Any | Constraint::AnyType if self.random.usize(..3) == 0 => {
                let types = context.dialects().iter().flat_map(|dialect| dialect.types);
                let info = *self.random.choice(types.collect::<Vec<_>>())?;
                self.instance(info, depth)
            }
            _ => {
                let fitting = self
                    .builtins
                    .iter()
                    .copied()
                    .filter(|&builtin| constraint.accepts(context, builtin));
                self.random.choice(fitting.collect::<Vec<_>>())
            }
        }
    }

    fn instance(&mut self, info: &'static DefinitionInfo, depth: usize) -> Option<Attribute> {
        if depth == MAX_DEPTH {
            return None;
        }
        let mut parameters = self.slots(info.parameters, 2 + depth, depth + 1)?;
        if let Some(name) = info.identity.and_then(|slot| parameters[slot].as_mut()) {
            // A name keeps its first body, so each instance needs its own.
            let fresh = self.context.name(format!("t{}", self.random.u64(..)));
            *name = fresh.to_attribute(self.context);
        }
        let instance = info.instantiate(self.context, &parameters);
        Parameters::of(self.context, instance).check().ok()?;
        Some(instance)
    }
}

//! Converting types that hold other types, which through identified structs may form cycles.

use foldhash::{HashMap, HashSet};

use super::types::{Step, TypeConverter};
use crate::dialects::llvm;
use crate::{ArrayOf, Attribute, AttributeValue, Context, Name, Result, Type, bail};

/// The names that start with this are reserved for converted structs.
const PREFIX: &[u8] = b"_Converted.";

type Parameters = Vec<Option<Attribute>>;

/// The conversion of one type and of all that it holds.
pub(super) struct Conversion<'a> {
    converter: &'a TypeConverter,
    context: &'a Context,
    /// The types that will differ, and those that have no LLVM type at all.
    changing: HashSet<Type>,
    impossible: HashSet<Type>,
    converted: HashMap<Type, Option<Type>>,
    /// Each renamed struct with the body that it needs.
    bodies: Vec<(Type, Parameters)>,
}

/// The types directly inside a vector or a type of the LLVM dialect.
fn members(context: &Context, ty: Type) -> Vec<Type> {
    match ty.attribute().defined(context) {
        Some(_) => llvm::members(context, ty).collect(),
        None => vec![ty.element(context)],
    }
}

impl<'a> Conversion<'a> {
    pub fn new(converter: &'a TypeConverter, context: &'a Context) -> Self {
        Self {
            converter,
            context,
            changing: HashSet::default(),
            impossible: HashSet::default(),
            converted: HashMap::default(),
            bodies: Vec::new(),
        }
    }

    /// Returns what `root`, and each type that was met on the way, becomes.
    pub fn run(mut self, root: Type) -> Result<HashMap<Type, Option<Type>>> {
        self.classify(root);
        self.convert(root);
        self.give_bodies()?;
        Ok(self.converted)
    }

    /// Finds what changes and what is impossible. Both spread from a member to its holders, which
    /// in a cycle cannot be decided by looking down alone.
    fn classify(&mut self, root: Type) {
        let mut holders = HashMap::<Type, Vec<Type>>::default();
        let mut pending = vec![root];
        holders.entry(root).or_default();
        while let Some(ty) = pending.pop() {
            let step = self.converter.known(ty).map_or_else(
                || self.converter.step(self.context, ty),
                |known| known.map_or(Step::Impossible, Step::Done),
            );
            let (changes, inner) = match step {
                Step::Done(new) => (new != ty, Vec::new()),
                Step::Again(inner) | Step::Holding(inner, _) => (true, vec![inner]),
                Step::Members => (false, members(self.context, ty)),
                Step::Impossible => (self.impossible.insert(ty), Vec::new()),
            };
            self.changing.extend(changes.then_some(ty));
            for member in inner {
                pending.extend((!holders.contains_key(&member)).then_some(member));
                holders.entry(member).or_default().push(ty);
            }
        }
        for marked in [&mut self.changing, &mut self.impossible] {
            let mut pending: Vec<_> = marked.iter().copied().collect();
            while let Some(ty) = pending.pop() {
                pending.extend(holders[&ty].iter().filter(|&&holder| marked.insert(holder)));
            }
        }
    }

    fn convert(&mut self, ty: Type) -> Option<Type> {
        if let Some(known) = self
            .converted
            .get(&ty)
            .copied()
            .or_else(|| self.converter.known(ty))
        {
            return known;
        }
        // Until it is known, a type that a rule leads back to counts as having no conversion.
        self.converted.insert(ty, None);
        let new = crate::with_stack(|| match self.converter.step(self.context, ty) {
            _ if self.impossible.contains(&ty) => None,
            _ if !self.changing.contains(&ty) => Some(ty),
            Step::Done(new) | Step::Holding(_, new) => Some(new),
            Step::Again(next) => self.convert(next),
            Step::Members => self.rebuild(ty),
            Step::Impossible => None,
        });
        self.converted.insert(ty, new);
        new
    }

    fn rebuild(&mut self, ty: Type) -> Option<Type> {
        let context = self.context;
        let Some(defined) = ty.attribute().defined(context) else {
            let lane = self.convert(ty.element(context))?;
            return Some(ty.with_element(context, lane));
        };
        let info = defined.info();
        let mut parameters = defined.parameters().to_vec();
        let Some(name) = info.identity.and_then(|slot| parameters[slot].as_mut()) else {
            self.convert_parameters(&mut parameters)?;
            return info.instantiate(context, &parameters).cast(context);
        };
        let new_name = context.name([PREFIX, name.cast::<Name>(context)?.bytes(context)].concat());
        *name = new_name.to_attribute(context);
        // The new struct can be referred to before it has a body, which keeps recursion intact.
        let renamed = info.identified(context, new_name).cast(context)?;
        self.converted.insert(ty, Some(renamed));
        self.bodies.push((renamed, parameters));
        Some(renamed)
    }

    fn convert_parameters(&mut self, parameters: &mut Parameters) -> Option<()> {
        let context = self.context;
        for parameter in parameters.iter_mut().flatten() {
            if let Some(member) = parameter.cast(context) {
                *parameter = self.convert(member)?.attribute();
            } else if let Some(list) = parameter.cast::<ArrayOf<Type>>(context) {
                let converted: Vec<_> = list
                    .iter(context)
                    .map(|member| self.convert(member))
                    .collect::<Option<_>>()?;
                *parameter = ArrayOf::new(context, converted).to_attribute(context);
            }
        }
        Some(())
    }

    /// Converts the bodies of the renamed structs, and sets them only if none clashes.
    fn give_bodies(&mut self) -> Result<()> {
        let context = self.context;
        let mut ready = Vec::new();
        while let Some((renamed, mut body)) = self.bodies.pop() {
            let Some((defined, ())) = renamed
                .attribute()
                .defined(context)
                .zip(self.convert_parameters(&mut body))
            else {
                bail!(
                    "a rule for a type in {} leads back to that type",
                    renamed.display(context)
                );
            };
            if defined.has_body() && defined.parameters() != body {
                let name = defined
                    .info()
                    .identity
                    .and_then(|slot| body[slot].take())
                    .map(|name| name.display(context))
                    .unwrap_or_default();
                let needed = defined.info().instantiate(context, &body);
                bail!(
                    "cannot make the struct {name}: it needs the body {}, but exists as {}",
                    needed.display(context),
                    renamed.display(context)
                );
            }
            ready.push((defined.info(), body));
        }
        for (info, body) in ready {
            info.instantiate(context, &body);
        }
        Ok(())
    }
}

//! A row of passes, as flags or `--pass-pipeline` give it.

use super::{Options, Pass};
use crate::{Error, Module, Op, Trait};

/// Passes to run, in order.
#[derive(Debug, Default)]
pub struct Pipeline {
    steps: Vec<Step>,
}

#[derive(Debug)]
struct Step {
    pass: &'static Pass,
    options: Options,
    /// The names of the ops to go down through, from the module to those that the pass runs on.
    path: Vec<String>,
}

/// In a path, any op that is isolated from above.
const ANY: &str = "any";

impl Step {
    /// The ops that the path leads to.
    fn roots(&self, ir: &Module) -> Vec<Op> {
        let mut roots = vec![*ir.root()];
        for name in &self.path {
            let is_meant = |op: &Op| {
                op.name(ir) == **name || (name == ANY && op.has_trait(ir, Trait::IsolatedFromAbove))
            };
            roots = roots
                .iter()
                .flat_map(|root| root.regions(ir))
                .flat_map(|region| region.ops(ir))
                .filter(is_meant)
                .collect();
        }
        roots
    }
}

impl Pipeline {
    /// Adds a pass over the whole module, with options such as `index-bitwidth=32`.
    pub fn push(&mut self, pass: &'static Pass, options: &str) -> Result<(), String> {
        self.push_under(&[], pass, options)
    }

    fn push_under(
        &mut self,
        path: &[&str],
        pass: &'static Pass,
        options: &str,
    ) -> Result<(), String> {
        let options = Options::parse(
            pass,
            options.trim().trim_start_matches('{').trim_end_matches('}'),
        )?;
        self.steps.push(Step {
            pass,
            options,
            path: path.iter().map(|&name| name.to_owned()).collect(),
        });
        Ok(())
    }

    /// Reads `builtin.module(first{option=1}, func.func(second))`, with passes out of `known`.
    pub fn parse(text: &str, known: &[&'static Pass]) -> Result<Self, String> {
        let mut pipeline = Self::default();
        let mut path = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let (name, after) =
                rest.split_at(rest.find(['(', ')', '{', ',']).unwrap_or(rest.len()));
            let name = name.trim();
            let (options, after) = match after.strip_prefix('{') {
                Some(inside) => inside
                    .split_once('}')
                    .ok_or("a '{' in the pipeline is never closed")?,
                None => ("", after),
            };
            let mut after = after.trim_start().chars();
            let punctuation = after.next();
            if path.is_empty()
                && (punctuation != Some('(') || !matches!(name, "builtin.module" | ANY))
            {
                return Err("a pipeline has the form 'builtin.module(pass, ...)'".to_owned());
            } else if punctuation == Some('(') {
                path.push(name);
            } else if !name.is_empty() {
                let pass = known
                    .iter()
                    .find(|pass| pass.name == name)
                    .ok_or_else(|| format!("there is no pass '{name}'"))?;
                pipeline.push_under(&path[1..], pass, options)?;
            }
            match punctuation {
                Some(')') => path.truncate(path.len() - 1),
                Some('(' | ',') | None => {}
                Some(other) => {
                    return Err(format!(
                        "unexpected '{other}' after the options of '{name}'"
                    ));
                }
            }
            rest = after.as_str().trim_start();
        }
        if path.is_empty() {
            Ok(pipeline)
        } else {
            Err("a '(' in the pipeline is never closed".to_owned())
        }
    }

    /// Runs each pass on a verified module, and verifies the module after it.
    pub fn run(&self, ir: &mut Module) -> crate::Result<()> {
        for step in &self.steps {
            let pass = step.pass;
            let roots = step.roots(ir);
            if let Some(&open) = roots
                .iter()
                .find(|root| !root.has_trait(ir, Trait::IsolatedFromAbove))
            {
                return Err(Error::new(format!(
                    "'{}' cannot run on an op that is not isolated from above",
                    pass.name
                ))
                .at(open));
            }
            (pass.run)(ir, &roots, &step.options)?;
            let root = *ir.root();
            crate::verify::first_fault(ir).map_err(|fault| {
                fault.note(root, format!("this is so after the pass '{}'", pass.name))
            })?;
        }
        Ok(())
    }
}

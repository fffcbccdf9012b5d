//! A set of checked specs, and each thing that can be made of it.

use std::path::Path;

use crate::diagnostics::{Error, suggestion};
use crate::load::Files;
use crate::output::Output;
use crate::summary::Summary;
use crate::{check, dependencies, examples, model, rust};
#[cfg(feature = "cli")]
use crate::{
    output::{write_files, write_if_changed},
    reference,
};

/// Specs that have been checked.
pub struct Specs {
    files: Files,
    dialects: Vec<model::Dialect>,
}

impl Specs {
    /// Reads and checks spec files, folders of them, and all that they import. With the `cli`
    /// feature, `import NAME;` also looks in the dependencies of the crate that holds the specs.
    pub fn load(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let paths: Vec<_> = paths.iter().map(AsRef::as_ref).collect();
        let mut files = Files::default();
        files.load(&paths, &|_| true, &|| dependencies::of_crate_around(&paths))?;
        Self::check(files)
    }

    pub(crate) fn check(files: Files) -> Result<Self, Error> {
        let dialects = check::check(&files)?;
        Ok(Self { files, dialects })
    }

    /// The formatted Rust of each dialect.
    pub fn rust(&self) -> Vec<Output> {
        self.each_dialect(|dialect| rust::dialect(dialect, &self.files.crates))
    }

    /// The formatted Rust of the op called `name`, which needs its dialect's prefix only if
    /// several dialects have such an op.
    pub fn rust_of_op(&self, name: &str) -> Result<String, Error> {
        let ops = || {
            self.dialects
                .iter()
                .flat_map(|dialect| dialect.ops.iter().map(move |op| (dialect, op)))
        };
        let mut found: Vec<_> = ops().filter(|(_, op)| op.full_name() == name).collect();
        if found.is_empty() {
            found.extend(ops().filter(|(_, op)| op.mnemonic == name));
        }
        match found[..] {
            [(dialect, op)] => Ok(rust::single_op(dialect, op, &self.files.crates)),
            [] => {
                let names = ops().flat_map(|(_, op)| [op.full_name(), op.mnemonic.clone()]);
                let help = suggestion(name, names).map(|help| format!("\nhelp: {help}"));
                Err(Error::new(format!(
                    "there is no op `{name}`{}",
                    help.unwrap_or_default()
                )))
            }
            _ => {
                let names: Vec<_> = found.iter().map(|(_, op)| op.full_name()).collect();
                Err(Error::new(format!(
                    "`{name}` could be {}",
                    names.join(" or ")
                )))
            }
        }
    }

    /// What each dialect declares, with families and fragments expanded, a fact to a line. This
    /// is the text to keep in a snapshot.
    pub fn outline(&self) -> Vec<Output> {
        self.each_dialect(|dialect| self.summary(dialect).to_string())
    }

    /// The IR in each dialect's doc comments.
    pub(crate) fn examples(&self) -> Vec<Output> {
        self.each_dialect(|dialect| examples::of(&dialect.name, &self.files))
    }

    pub(crate) fn dialect_names(&self) -> impl Iterator<Item = &str> {
        self.dialects.iter().map(|dialect| &*dialect.name)
    }

    /// The facts of [`Self::outline`] and the doc comments, as a JSON array of dialects.
    #[cfg(feature = "cli")]
    pub fn json(&self) -> String {
        serde_json::to_string_pretty(&self.summaries()).expect("a summary is plain data") + "\n"
    }

    /// The Markdown reference of each dialect.
    #[cfg(feature = "cli")]
    pub fn markdown(&self) -> Vec<Output> {
        reference::markdown(&self.summaries())
    }

    /// Writes the reference into `folder`: Markdown and HTML for each dialect, and `index.html`.
    #[cfg(feature = "cli")]
    pub fn write_reference(&self, folder: &Path) -> Result<(), Error> {
        let summaries = self.summaries();
        write_files(folder, "md", reference::markdown(&summaries))?;
        let pages = reference::html(&summaries);
        pages
            .iter()
            .try_for_each(|(name, text)| write_if_changed(&folder.join(name), text))
    }

    fn summary(&self, dialect: &model::Dialect) -> Summary {
        Summary::new(dialect, &self.files)
    }

    #[cfg(feature = "cli")]
    fn summaries(&self) -> Vec<Summary> {
        self.dialects
            .iter()
            .map(|dialect| self.summary(dialect))
            .collect()
    }

    fn each_dialect(&self, generate: impl Fn(&model::Dialect) -> String) -> Vec<Output> {
        self.dialects
            .iter()
            .map(|dialect| Output {
                dialect: dialect.name.clone(),
                text: generate(dialect),
            })
            .collect()
    }
}

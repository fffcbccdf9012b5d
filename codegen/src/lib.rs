//! Generates Rust and reference pages from `.ops` specs.
//!
//! A build script needs one call, after which `opforge::include_dialect!("toy")` brings in the
//! code of the dialect `toy`:
//!
//! ```no_run
//! opforge_codegen::build("opdefs");
//! ```

mod check;
mod diagnostics;
mod load;
mod model;
mod names;
#[cfg(feature = "cli")]
mod reference;
mod rust;
mod syntax;

use std::path::{Path, PathBuf};

pub use diagnostics::Error;

/// Generates the dialects of a spec file or a folder of them into `OUT_DIR`, and tells Cargo to
/// do so again when a spec changes. On a mistake it shows them all and exits.
pub fn build(path: impl AsRef<Path>) {
    let mut files = load::Files::default();
    let loaded = files.load(&[path.as_ref()]);
    for path in &files.watched {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let folder =
        PathBuf::from(std::env::var_os("OUT_DIR").expect("`build` is called from a build script"));
    if let Err(error) = loaded
        .and_then(|()| Specs::check(&files))
        .and_then(|specs| write_files(&folder, "rs", specs.rust()))
    {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

/// Specs that have been checked.
pub struct Specs {
    dialects: Vec<model::Dialect>,
}

/// What was generated for one dialect.
#[derive(Clone, Debug)]
pub struct Output {
    /// The dialect's name.
    pub dialect: String,
    /// The content of its file.
    pub text: String,
}

impl Specs {
    /// Reads and checks spec files, folders of them, and all that they import.
    pub fn load(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let mut files = load::Files::default();
        files.load(&paths.iter().map(AsRef::as_ref).collect::<Vec<_>>())?;
        Self::check(&files)
    }

    fn check(files: &load::Files) -> Result<Self, Error> {
        Ok(Self {
            dialects: check::check(files)?,
        })
    }

    /// The formatted Rust of each dialect.
    pub fn rust(&self) -> Vec<Output> {
        self.each_dialect(rust::dialect)
    }

    /// The Markdown reference of each dialect.
    #[cfg(feature = "cli")]
    pub fn markdown(&self) -> Vec<Output> {
        self.each_dialect(reference::markdown)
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

/// Writes `folder/DIALECT.extension` for each output. A file that would not change is left
/// alone, so that nothing downstream rebuilds.
pub fn write_files(folder: &Path, extension: &str, outputs: Vec<Output>) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, &cause))?;
    for Output { dialect, text } in outputs {
        let path = folder.join(dialect).with_extension(extension);
        if std::fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            std::fs::write(&path, text).map_err(|cause| Error::io("write", &path, &cause))?;
        }
    }
    Ok(())
}

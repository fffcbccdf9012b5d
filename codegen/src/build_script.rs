//! What a crate's `build.rs` calls.

use std::path::Path;

use crate::load::Files;
use crate::{Error, Specs, dependencies, write_files};

/// Generates the dialects of a spec file or a folder of them into `OUT_DIR`, and tells Cargo to
/// do so again when a spec changes. On a mistake it shows them all and exits.
///
/// A spec may `import` the dialects of the crate's direct dependencies. A crate offers its own by
/// having a `links` key in its manifest, and a public module of each dialect's name at its root.
pub fn build(path: impl AsRef<Path>) {
    build_selected(path, |_| true);
}

/// Like [`build`], but does not even parse the dialects whose names `is_wanted` turns down. This
/// is how a dialect becomes a Cargo feature.
pub fn build_selected(path: impl AsRef<Path>, is_wanted: impl Fn(&str) -> bool) {
    if let Err(error) = generate(path.as_ref(), &is_wanted) {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn generate(path: &Path, is_wanted: &dyn Fn(&str) -> bool) -> Result<(), Error> {
    let folder = std::env::var_os("OUT_DIR")
        .ok_or_else(|| Error::new("OUT_DIR is not set: call `build` from a build script"))?;
    let mut files = Files::default();
    let loaded = files.load(&[path], is_wanted, &dependencies::of_this_build);
    for path in &files.watched {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    loaded?;
    let specs = Specs::check(files)?;
    dependencies::offer(path, specs.dialect_names())?;

    let folder = Path::new(&folder);
    write_files(folder, "rs", specs.rust())?;
    // `opforge::testing` reads these two, so that a dialect's tests need no generator.
    write_files(folder, "outline", specs.outline())?;
    write_files(folder, "examples", specs.examples())
}

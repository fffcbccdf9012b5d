//! Finding the specs of the crates that a crate depends on.
//!
//! Cargo passes what a build script prints as metadata to the build scripts of direct dependents,
//! provided that the package has a `links` key.

use std::env;
use std::path::{Path, PathBuf};

use crate::Error;

const METADATA_KEY: &str = "OPFORGE_SPECS";

/// A crate whose dialects can be imported.
pub struct Dependency {
    /// Its name in Rust paths.
    pub name: String,
    /// The file or folder of its specs.
    pub specs: PathBuf,
    /// The dialects that it is built with, if that is known.
    pub dialects: Option<Vec<String>>,
}

/// Tells the build scripts of dependent crates about this crate's dialects.
pub fn offer<'a>(specs: &Path, dialects: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let specs = std::path::absolute(specs).map_err(|cause| Error::io("find", specs, &cause))?;
    println!(
        "cargo::metadata={METADATA_KEY}={};{};{}",
        env::var("CARGO_PKG_NAME")
            .unwrap_or_default()
            .replace('-', "_"),
        dialects.collect::<Vec<_>>().join(","),
        specs.display(),
    );
    Ok(())
}

/// What dependencies [`offer`] to the running build script.
pub fn of_this_build() -> Vec<Dependency> {
    let offers = env::vars_os().filter_map(|(key, value)| {
        key.to_str()?
            .strip_prefix("DEP_")?
            .strip_suffix(METADATA_KEY)?;
        let (name, rest) = value.to_str()?.split_once(';')?;
        let (dialects, specs) = rest.split_once(';')?;
        Some(Dependency {
            name: name.to_owned(),
            specs: specs.into(),
            dialects: Some(dialects.split(',').map(str::to_owned).collect()),
        })
    });
    offers.collect()
}

/// Asks Cargo about the crate that holds the first of `paths`. No build script has run, so a
/// dependency's specs are taken to be in its `opdefs` folder.
#[cfg(feature = "cli")]
pub fn of_crate_around(paths: &[&Path]) -> Vec<Dependency> {
    use serde_json::Value;
    use std::process::{Command, Stdio};

    fn with<'a>(list: &'a Value, key: &str, value: &Value) -> Option<&'a Value> {
        list.as_array()?.iter().find(|item| item[key] == *value)
    }

    let ask = || {
        let start = paths.first()?.canonicalize().ok()?;
        let root = start
            .ancestors()
            .find(|folder| folder.join("Cargo.toml").is_file())?;
        let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args([
                "metadata",
                "--quiet",
                "--format-version=1",
                "--filter-platform=host-tuple",
            ])
            .current_dir(root)
            .stderr(Stdio::inherit())
            .output();
        let metadata: Value = serde_json::from_slice(&output.ok()?.stdout).ok()?;
        let node = with(
            &metadata["resolve"]["nodes"],
            "id",
            &metadata["resolve"]["root"],
        )?;
        let dependencies = node["deps"].as_array()?.iter().filter_map(|dependency| {
            let package = with(&metadata["packages"], "id", &dependency["pkg"])?;
            let specs = Path::new(package["manifest_path"].as_str()?).with_file_name("opdefs");
            (package["links"].is_string() && specs.is_dir()).then_some(Dependency {
                name: dependency["name"].as_str()?.to_owned(),
                specs,
                dialects: None,
            })
        });
        Some(dependencies.collect())
    };
    ask().unwrap_or_default()
}

/// Without the means to read Cargo's answer, only a build script has dependencies.
#[cfg(not(feature = "cli"))]
pub fn of_crate_around(_: &[&Path]) -> Vec<Dependency> {
    of_this_build()
}

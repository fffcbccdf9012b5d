//! `new`: a crate with one small dialect, its `opt` program and its tests.

use std::fs;
use std::path::Path;

use crate::{Error, Specs, names};

/// Each file's path and text, in which `{{name}}` and the like are replaced.
const FILES: &[(&str, &str)] = &[
    (".gitignore", include_str!("../templates/new/gitignore")),
    ("Cargo.toml", include_str!("../templates/new/manifest.toml")),
    ("README.md", include_str!("../templates/new/README.md")),
    ("build.rs", include_str!("../templates/new/build.rs.in")),
    (
        "opdefs/{{name}}.ops",
        include_str!("../templates/new/dialect.ops.in"),
    ),
    ("src/lib.rs", include_str!("../templates/new/lib.rs.in")),
    (
        "src/bin/{{name}}-opt.rs",
        include_str!("../templates/new/opt.rs.in"),
    ),
    (
        "tests/files.rs",
        include_str!("../templates/new/files.rs.in"),
    ),
    (
        "tests/files/ops.mlir",
        include_str!("../templates/new/ops.mlir.in"),
    ),
    ("tests/spec.rs", include_str!("../templates/new/spec.rs.in")),
];

/// Names that the new crate's own code or its dependencies already use.
const TAKEN: &[&str] = &[
    "alloc",
    "builtin",
    "core",
    "dlti",
    "func",
    "hooks",
    "insta",
    "llvm",
    "opforge",
    "opforge_codegen",
    "proc_macro",
    "std",
    "test",
];

/// Writes a crate into `folder`, which must be missing or empty. Its dialect is called `name`, or
/// else after the folder. It depends on the opforge in `checkout`, or else on the published one.
pub fn new_crate(folder: &Path, name: Option<&str>, checkout: Option<&Path>) -> Result<(), Error> {
    let absolute =
        std::path::absolute(folder).map_err(|cause| Error::io("create", folder, &cause))?;
    let folder_name = absolute.file_name().unwrap_or_default().to_string_lossy();
    let name = name.map_or_else(|| folder_name.replace('-', "_"), str::to_owned);
    check_name(&name)?;
    let runtime = source(checkout, "")?;
    let generator = source(checkout, "codegen")?;
    let fill = |text: &str| {
        text.replace("{{name}}", &name)
            .replace("{{runtime}}", &runtime)
            .replace("{{generator}}", &generator)
    };

    // A repository may be there already, but nothing else.
    if fs::read_dir(folder).is_ok_and(|mut entries| {
        entries.any(|entry| entry.is_ok_and(|entry| entry.file_name() != ".git"))
    }) {
        return Err(Error::new(format!("{} is not empty", folder.display())));
    }
    for (path, text) in FILES {
        create(&folder.join(fill(path)), &fill(text))?;
    }
    for outline in Specs::load(&[folder.join("opdefs")])?.outline() {
        let snapshot = format!(
            "---\nsource: tests/spec.rs\nexpression: outline\n---\n{}",
            outline.text
        );
        create(
            &folder.join("tests/snapshots/spec__outline.snap"),
            &snapshot,
        )?;
    }
    Ok(())
}

fn check_name(name: &str) -> Result<(), Error> {
    let is_plain = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.is_ascii()
        && names::snake(name) == name;
    let problem = match () {
        () if !is_plain => "is not in snake_case",
        () if names::ident(name) != name => "is a keyword of Rust",
        () if TAKEN.contains(&name) => "is taken",
        () => return Ok(()),
    };
    Err(Error::new(format!(
        "the dialect's name `{name}` {problem}\nhelp: choose another with `--name`"
    )))
}

/// The key of a Cargo dependency that says where the package in `subfolder` comes from.
fn source(checkout: Option<&Path>, subfolder: &str) -> Result<String, Error> {
    let Some(checkout) = checkout else {
        return Ok(format!("version = \"{}\"", env!("CARGO_PKG_VERSION")));
    };
    let path = checkout
        .join(subfolder)
        .canonicalize()
        .ok()
        .filter(|path| path.join("Cargo.toml").is_file())
        .ok_or_else(|| {
            Error::new(format!(
                "{} is not a checkout of opforge",
                checkout.display()
            ))
        })?;
    // A JSON string is a TOML string too.
    Ok(format!(
        "path = {}",
        serde_json::Value::from(path.to_string_lossy())
    ))
}

/// Writes a file that must not exist yet.
fn create(path: &Path, text: &str) -> Result<(), Error> {
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::File::create_new(path))
        .and_then(|mut file| std::io::Write::write_all(&mut file, text.as_bytes()))
        .map_err(|cause| Error::io("create", path, &cause))
}

//! Finding LLVM 22, and linking its static libraries.

use std::path::{Path, PathBuf};
use std::process::Command;

/// The variable by which llvm-sys, too, finds LLVM.
pub const PREFIX_VARIABLE: &str = "LLVM_SYS_221_PREFIX";

/// Tells Cargo what to link, or says what is missing.
pub fn link() -> Result<(), String> {
    println!("cargo::rerun-if-env-changed={PREFIX_VARIABLE}");
    let config = find_config()?;
    let ask = |question| ask(&config, &["--link-static", question]);
    println!("cargo::rustc-link-search=native={}", ask("--libdir")?);
    let libraries = [ask("--libs")?, ask("--system-libs")?].join(" ");
    let cxx = match std::env::var("CARGO_CFG_TARGET_VENDOR").as_deref() {
        Ok("apple") => "-lc++",
        _ => "-lstdc++",
    };
    // LLVM's have no shared form, so this is static. Calling them so would copy all into our rlib.
    for library in libraries.split_whitespace().chain([cxx, "-lffi"]) {
        let name = Path::new(library)
            .file_stem()
            .and_then(|stem| stem.to_str()?.strip_prefix("lib"));
        println!(
            "cargo::rustc-link-lib={}",
            library.strip_prefix("-l").or(name).unwrap_or(library)
        );
    }
    Ok(())
}

fn find_config() -> Result<PathBuf, String> {
    let folder = std::env::var_os(PREFIX_VARIABLE).map(|prefix| Path::new(&prefix).join("bin"));
    let mut lack = "LLVM 22 is needed, but there is no llvm-config-22 or llvm-config.".to_owned();
    for name in ["llvm-config-22", "llvm-config"] {
        let config = folder.clone().unwrap_or_default().join(name);
        match ask(&config, &["--version"]) {
            Ok(version) if version.starts_with("22.") => return Ok(config),
            Ok(version) => {
                lack = format!(
                    "LLVM 22 is needed, but {} is of LLVM {version}.",
                    config.display()
                );
            }
            Err(_) => {}
        }
    }
    Err(lack)
}

fn ask(config: &Path, arguments: &[&str]) -> Result<String, String> {
    let answer = Command::new(config)
        .args(arguments)
        .output()
        .map_err(|cause| cause.to_string())?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().replace('\n', " ");
    if answer.status.success() {
        Ok(text(&answer.stdout))
    } else {
        Err(format!("LLVM 22 is not complete: {}", text(&answer.stderr)))
    }
}

//! Linking the program so that it starts quickly.
//!
//! LLVM's optimiser and back end have hundreds of static constructors, spread over most of the
//! program. Running them and paging them in takes longer than translating a small file. They are
//! therefore set aside for `llvm/deferred.rs` to run, and their code is kept out of the way.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The libraries of LLVM that translating and importing use. Their constructors run at start-up.
const CORE: &[&str] = &[
    "AsmParser",
    "BinaryFormat",
    "BitReader",
    "BitstreamReader",
    "Core",
    "Demangle",
    "IRReader",
    "Linker",
    "Remarks",
    "Support",
    "TargetParser",
];

/// Gives the program the linker arguments, if the toolchain takes them. It works without them.
pub fn shorten() {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let is_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux");
    let arguments = is_linux.then(|| arguments(&folder)).flatten();
    for argument in arguments
        .filter(|arguments| can_link(&folder, arguments))
        .unwrap_or_default()
    {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}

fn arguments(folder: &Path) -> Option<Vec<String>> {
    let core: String = CORE
        .iter()
        .map(|name| format!(" *libLLVM{name}.a:*"))
        .collect();
    let others = |sections| format!("*libLLVM*.a:*(EXCLUDE_FILE({core}) {sections})");
    let script = format!(
        "SECTIONS {{ deferred_constructors : {{ KEEP(*(deferred_constructors)) KEEP({}) }} }} INSERT AFTER .data;
         SECTIONS {{ .text.deferred : {{ {} {} }} }} INSERT AFTER .text;
         SECTIONS {{ .rodata.deferred : {{ {} {} }} }} INSERT AFTER .rodata;",
        others(".init_array"),
        others(".text"),
        others(".text.*"),
        others(".rodata"),
        others(".rodata.*"),
    );
    let script_path = folder.join("startup.ld");
    fs::write(&script_path, script).ok()?;
    // The linker takes this for the C++ library, and so that needs no loading either.
    fs::write(folder.join("libstdc++.so"), "INPUT(-l:libstdc++.a)").ok()?;
    let script_path = script_path.to_str()?;
    let folder = folder.to_str()?;
    // At a fixed address, LLVM's 75,000 pointers need no relocating.
    Some(vec![
        "-no-pie".into(),
        format!("-T{script_path}"),
        format!("-L{folder}"),
    ])
}

/// Links an empty program as Cargo would, with `arguments`. Some linkers read no scripts, and some
/// systems have no static C++ library.
fn can_link(folder: &Path, arguments: &[String]) -> bool {
    let variable = |name| env::var(name).unwrap_or_default();
    let mut rustc = Command::new(variable("RUSTC"));
    rustc
        .current_dir(folder)
        .args(["probe.rs", "-lstdc++", "--target", &variable("TARGET")]);
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(
        arguments
            .iter()
            .map(|argument| format!("-Clink-arg={argument}")),
    );
    fs::write(folder.join("probe.rs"), "fn main() {}").is_ok()
        && rustc.output().is_ok_and(|done| done.status.success())
}

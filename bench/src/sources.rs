//! Real programs as MLIR: C sources from two crates, through clang and MLIR's importer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::measure::run;

/// The name of each input, and clang's arguments for it.
const PROGRAMS: &[(&str, &str)] = &[
    ("lua-O0", "lua.c -O0"),
    ("lua-O2", "lua.c -O2"),
    ("lua-O2-g", "lua.c -O2 -g"),
    ("sqlite-O0", "vendor/libsqlite3-sys/sqlite3/sqlite3.c -O0"),
    ("sqlite-O2", "vendor/libsqlite3-sys/sqlite3/sqlite3.c -O2"),
];

/// Makes `NAME.ll`, `NAME.bc` and `NAME.mlir` unless they are there, and returns the names.
pub fn prepare() -> Result<Vec<&'static str>> {
    if !Path::new("lua.c").exists() {
        for file in ["Cargo.toml", "Cargo.lock"] {
            fs::copy(crate::project().join("bench/sources").join(file), file)?;
        }
        run(env!("CARGO"), "vendor --locked vendor")?;
        fs::write("lua.c", whole_of_lua()?)?;
    }
    for (name, arguments) in PROGRAMS {
        if !Path::new(&format!("{name}.bc")).exists() {
            eprintln!("Making {name}.mlir");
            let locations = if name.ends_with("-g") {
                "--mlir-print-debuginfo"
            } else {
                ""
            };
            run(
                "clang-22",
                &format!("-w -S -emit-llvm {arguments} -o {name}.ll"),
            )?;
            run(
                "mlir-translate-22",
                &format!("--import-llvm {locations} {name}.ll -o {name}.mlir"),
            )?;
            run("llvm-as-22", &format!("{name}.ll"))?;
        }
    }
    fs::copy(
        crate::project().join("bench/lowering/kernel.mlir"),
        "kernel.mlir",
    )?;
    run(
        "mlir-opt-22",
        "--convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts kernel.mlir -o small.mlir",
    )?;
    run(
        "mlir-translate-22",
        "--mlir-to-llvmir small.mlir -o small.ll",
    )?;
    run("llvm-as-22", "small.ll")?;
    Ok(PROGRAMS
        .iter()
        .map(|&(name, _)| name)
        .chain(["small"])
        .collect())
}

/// One file that includes all of Lua 5.4.
fn whole_of_lua() -> Result<String> {
    let list = |folder: &Path| -> Result<Vec<PathBuf>> {
        let mut paths = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<Vec<_>>>()?;
        paths.sort();
        Ok(paths)
    };
    let versions = list(Path::new("vendor/lua-src"))?;
    let folder = versions
        .iter()
        .find(|path| path.to_string_lossy().contains("lua-5.4"));
    let files = list(folder.context("lua-src has no Lua 5.4")?)?.into_iter();
    let includes = files
        .filter(|path| path.extension().is_some_and(|kind| kind == "c"))
        .map(|path| format!("#include \"{}\"\n", path.display()));
    Ok("#define LUA_CORE\n#define LUA_LIB\n".to_owned() + &String::from_iter(includes))
}

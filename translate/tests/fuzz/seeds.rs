//! The texts that mutation starts from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::targets::{generic, read};
use super::tokens::list_items;

/// A longer case would slow the run down. Its ops still become seeds one by one.
const MAX_BYTES: usize = 6000;

/// Seeds of several sorts, each of which is to be drawn from equally often.
pub type Seeds = Vec<Vec<String>>;

/// The cases of the project's `.mlir` files, and of those under `OPFORGE_FUZZ_CORPUS`.
pub fn load() -> Seeds {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let own = ["tests", "translate/tests", "bench"].map(|folder| project.join(folder));
    let extra = std::env::var_os("OPFORGE_FUZZ_CORPUS").map(PathBuf::from);
    let [mut valid, mut invalid, mut generics, mut single_ops] = [const { BTreeSet::new() }; 4];
    for case in own.into_iter().chain(extra).flat_map(cases_under) {
        let Ok(ir) = read(&case) else {
            invalid.insert(case);
            continue;
        };
        let generic = generic(&ir);
        single_ops.extend(generic.lines().filter_map(alone_in_a_function));
        generics.insert(generic);
        valid.insert(case);
    }
    let short = |sort: &BTreeSet<String>| {
        Vec::from_iter(sort.iter().filter(|text| text.len() <= MAX_BYTES).cloned())
    };
    [&valid, &valid, &invalid, &generics, &single_ops]
        .map(short)
        .into()
}

fn cases_under(folder: PathBuf) -> Vec<String> {
    let mut cases = Vec::new();
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry.unwrap().into_path();
        if path
            .extension()
            .is_some_and(|extension| extension == "mlir")
        {
            let text = std::fs::read(path).unwrap();
            cases.extend(
                String::from_utf8_lossy(&text)
                    .split("\n// -----\n")
                    .map(|case| {
                        let code = case.lines().map(str::trim);
                        Vec::from_iter(
                            code.filter(|line| !line.is_empty() && !line.starts_with("//")),
                        )
                        .join("\n")
                    }),
            );
        }
    }
    cases
}

/// A function that passes its arguments to the op on a line of the generic form.
fn alone_in_a_function(line: &str) -> Option<String> {
    let (results, op) = line.trim().split_once('"')?;
    let (name, rest) = op.split_once("\"(")?;
    let (attributes, signature) = rest.split_once(')')?.1.rsplit_once(" : (")?;
    let types = list_items(signature.split_once(") -> ")?.0);
    let names = Vec::from_iter((0..types.len()).map(|index| format!("%in{index}")));
    let arguments = names
        .iter()
        .zip(types)
        .map(|(name, ty)| format!("{name}: {ty}"));
    let dialect = if name.starts_with("llvm.") {
        "llvm"
    } else {
        "func"
    };
    let results = results.find([':', ' ']).map_or("", |end| &results[end..]);
    let function = format!(
        "{dialect}.func @alone({}) {{\n{}{results}\"{name}\"({}){attributes} : ({signature}\n\
         {dialect}.return\n}}",
        Vec::from_iter(arguments).join(", "),
        if results.is_empty() { "" } else { "%out" },
        names.join(", "),
    );
    read(&function).is_ok().then_some(function)
}

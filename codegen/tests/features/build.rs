//! Generates the specs in `opdefs/`, and a dialect of random ops.

mod random_specs;

use std::path::PathBuf;

use opforge_codegen::Specs;

const RANDOM_OPS: usize = 120;

fn main() {
    opforge_codegen::build("opdefs");

    let folder = PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    let check = |ops: &str| {
        let path = folder.join("random.ops");
        std::fs::write(&path, format!("{}{ops}", random_specs::HEADER)).unwrap();
        Specs::load(&[path])
    };
    // Most are refused as ambiguous. The promise is about the rest.
    let ops = (0..100 * RANDOM_OPS as u64).map(random_specs::op);
    let accepted: Vec<_> = ops
        .filter(|op| check(op).is_ok())
        .take(RANDOM_OPS)
        .collect();
    assert_eq!(
        accepted.len(),
        RANDOM_OPS,
        "too few random ops pass the checks"
    );
    let outputs = check(&accepted.concat()).unwrap().rust();
    opforge_codegen::write_files(&folder, "rs", outputs).unwrap();
}

//! Generates Rust and reference pages from `.ops` specs.
//!
//! A build script needs one call, after which `opforge::include_dialect!("toy")` brings in the
//! code of the dialect `toy`:
//!
//! ```no_run
//! opforge_codegen::build("opdefs");
//! ```

mod build_script;
mod check;
mod dependencies;
mod diagnostics;
mod examples;
#[cfg(feature = "cli")]
mod formatter;
mod load;
mod model;
mod names;
mod output;
#[cfg(feature = "cli")]
mod reference;
mod rust;
#[cfg(feature = "cli")]
mod scaffold;
mod specs;
mod summary;
mod syntax;

pub use build_script::{build, build_selected};

// The rest is for `opforge-gen` and the tests, and may change in any release.
#[doc(hidden)]
pub use {
    diagnostics::Error,
    output::{Output, write_files},
    specs::Specs,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use {
    formatter::{Reformatted, reformat},
    scaffold::new_crate,
};

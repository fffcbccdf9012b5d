//! The specs in `opdefs/`, built as a user's crate builds its own. `../expansion.rs` keeps a
//! snapshot of the Rust of each.

mod hook_bodies;

macro_rules! dialects {
    ($($module:ident $name:literal),*) => {
        $(pub mod $module {
            opforge::include_dialect!($name);
        })*

        pub static DIALECTS: &[&opforge::definition::DialectInfo] = &[$(&$module::DIALECT),*];
    };
}

dialects! {
    defaults "defaults", definitions "definitions", endings "endings", enums "enums",
    families "families", formats "formats", groups "groups", hooks "hooks", lists "lists",
    names "names", random "random", sharing "sharing", spacing "spacing"
}

//! Generated text, and writing it to files.

use std::path::Path;

use crate::Error;

/// What was generated for one dialect.
#[derive(Clone, Debug)]
pub struct Output {
    /// The dialect's name.
    pub dialect: String,
    /// The content of its file.
    pub text: String,
}

/// Writes `folder/DIALECT.extension` for each output. A file that would not change is left
/// alone, so that nothing downstream rebuilds.
pub fn write_files(folder: &Path, extension: &str, outputs: Vec<Output>) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, &cause))?;
    outputs.iter().try_for_each(|Output { dialect, text }| {
        write_if_changed(&folder.join(dialect).with_extension(extension), text)
    })
}

pub fn write_if_changed(path: &Path, text: &str) -> Result<(), Error> {
    if std::fs::read(path).is_ok_and(|present| present == text.as_bytes()) {
        return Ok(());
    }
    std::fs::write(path, text).map_err(|cause| Error::io("write", path, &cause))
}

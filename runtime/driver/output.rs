//! An output file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub(super) enum Output {
    Stream(Box<dyn Write>),
    /// A file beside the destination, which takes its place on success.
    Staged(NamedTempFile, PathBuf),
}

impl Output {
    pub fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stream(Box::new(io::stdout())));
        }
        let existing = fs::metadata(path).ok();
        // A device or a pipe cannot be replaced, and has no content to protect.
        if existing
            .as_ref()
            .is_some_and(|metadata| !metadata.is_file())
        {
            return Ok(Self::Stream(Box::new(
                File::options().write(true).open(path)?,
            )));
        }
        // Writing through a symbolic link keeps the link.
        let destination = if existing.is_some() {
            path.canonicalize()?
        } else {
            std::path::absolute(path)?
        };
        let folder = destination.parent().unwrap_or(&destination);
        let staged = tempfile::Builder::new()
            .prefix(".opforge-")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(metadata) = existing {
            staged.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self::Staged(staged, destination))
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Stream(mut stream) => stream.flush(),
            Self::Staged(staged, destination) => staged
                .persist(destination)
                .map(drop)
                .map_err(|failure| failure.error),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::Staged(staged, _) => staged.as_file_mut().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.flush(),
            Self::Staged(..) => Ok(()),
        }
    }
}

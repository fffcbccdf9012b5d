//! An output file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub(super) enum Output {
    Stream(Box<dyn Write>),
    /// A file beside the destination, which takes its place on success. It is made at the first
    /// write, so that a process which dies before then leaves nothing behind.
    Staged(Option<NamedTempFile>, PathBuf),
}

impl Output {
    pub fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stream(Box::new(io::stdout())));
        }
        match fs::metadata(path) {
            // A device or a pipe cannot be replaced, and has no content to protect.
            Ok(metadata) if !metadata.is_file() => {
                return Ok(Self::Stream(Box::new(
                    File::options().write(true).open(path)?,
                )));
            }
            // This also refuses links that form a loop.
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
        // Writing through a symbolic link keeps the link, even one whose target is yet to be made.
        let mut destination = std::path::absolute(path)?;
        while let Ok(target) = fs::read_link(&destination) {
            // `/dev/stdout` leads here. Whoever holds the descriptor would not see a new file.
            if destination.starts_with("/proc") || destination.starts_with("/dev/fd") {
                return Ok(Self::Stream(Box::new(
                    File::options().append(true).open(path)?,
                )));
            }
            destination = destination.with_file_name("").join(target);
        }
        Ok(Self::Staged(None, destination))
    }

    fn sink(&mut self) -> io::Result<&mut dyn Write> {
        Ok(match self {
            Self::Stream(stream) => stream,
            Self::Staged(Some(staged), _) => staged.as_file_mut(),
            Self::Staged(staged, destination) => staged.insert(stage(destination)?).as_file_mut(),
        })
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Stream(mut stream) => stream.flush(),
            Self::Staged(staged, destination) => staged
                .map_or_else(|| stage(&destination), Ok)?
                .persist(destination)
                .map(drop)
                .map_err(|failure| failure.error),
        }
    }
}

/// An empty file beside `destination`, with its permissions if it exists.
fn stage(destination: &Path) -> io::Result<NamedTempFile> {
    let folder = destination.parent().unwrap_or(destination);
    let staged = tempfile::Builder::new()
        .prefix(".opforge-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(metadata) = fs::metadata(destination) {
        staged.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(staged)
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.flush(),
            Self::Staged(..) => Ok(()),
        }
    }
}

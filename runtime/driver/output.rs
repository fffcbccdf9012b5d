//! An output file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

pub(super) enum Output {
    Stream(Box<dyn Write>),
    /// A file in the destination's folder, which takes its place on success. Until then it has no
    /// name, so a process that is killed leaves nothing behind.
    Staged(File, PathBuf),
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
        let staged = tempfile::tempfile_in(folder_of(&destination))?;
        Ok(Self::Staged(staged, destination))
    }

    fn sink(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::Staged(staged, _) => staged,
        }
    }

    pub fn commit(mut self) -> io::Result<()> {
        let Self::Staged(staged, destination) = &mut self else {
            return self.flush();
        };
        // Only renaming replaces a file in one step, and for that it needs a name.
        let named = tempfile::Builder::new()
            .prefix(".opforge-")
            .make_in(folder_of(destination), |path| give_name(staged, path))?;
        if let Ok(metadata) = fs::metadata(&destination) {
            fs::set_permissions(named.path(), metadata.permissions())?;
        }
        named.persist(destination).map_err(|failure| failure.error)
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Makes the content of an unnamed file appear at `path`. Only Linux can do so without a copy, and
/// not on every file system.
fn give_name(unnamed: &mut File, path: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, linkat};
        use std::os::fd::AsRawFd;

        let source = format!("/proc/self/fd/{}", unnamed.as_raw_fd());
        if linkat(CWD, source, CWD, path, AtFlags::SYMLINK_FOLLOW).is_ok() {
            return Ok(());
        }
    }
    unnamed.rewind()?;
    let mut copy = File::create_new(path)?;
    io::copy(unnamed, &mut copy)
        .map(drop)
        .inspect_err(|_| drop(fs::remove_file(path)))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink().flush()
    }
}

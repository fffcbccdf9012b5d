//! An input file, whole or in parts.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Source;

/// From this size on, a file is mapped rather than copied. The files of `/proc` and pipes, which
/// cannot be mapped, have no size.
const MIN_MAPPED_SIZE: u64 = 1 << 18;

/// Reads a file, or standard input for `-`.
pub(super) fn read(path: &Path) -> io::Result<Source> {
    let mut text = Vec::new();
    if path == Path::new("-") {
        io::stdin().read_to_end(&mut text)?;
        return Ok(Source::new("<stdin>", text));
    }
    let name = path.to_string_lossy().into_owned();
    let mut file = File::open(path)?;
    if file.metadata()?.len() >= MIN_MAPPED_SIZE
        // SAFETY: as for any compiler, the input must not be edited during the run. Our own
        // output takes the place of a file, and never writes into one.
        && let Ok(mapped) = unsafe { memmap2::Mmap::map(&file) }
    {
        return Ok(Source::mapped(name, mapped));
    }
    file.read_to_end(&mut text)?;
    Ok(Source::new(name, text))
}

/// The parts between the lines that start with `marker`.
pub(super) fn split(source: &Source, marker: &str) -> Vec<Source> {
    let mut parts = vec![(1, Vec::new())];
    for (index, line) in source
        .text()
        .split_inclusive(|&byte| byte == b'\n')
        .enumerate()
    {
        let is_marker = line
            .trim_ascii_start()
            .strip_prefix(marker.as_bytes())
            .is_some_and(|rest| !rest.starts_with(b"-"));
        match parts.last_mut() {
            Some((_, part)) if !is_marker => part.extend_from_slice(line),
            _ => parts.push((index + 2, Vec::new())),
        }
    }
    parts
        .into_iter()
        .map(|(line, part)| Source::new(source.name(), part).starting_at_line(line))
        .collect()
}

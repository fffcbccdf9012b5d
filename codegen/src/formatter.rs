//! `fmt`: puts spec files in the standard layout, and never loses what is in one.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::diagnostics::{Diagnostics, SourceFile};
use crate::{Error, load, syntax};

/// Finding the shortest diff takes quadratic time. After this long, a longer one will do.
const DIFF_TIME: Duration = Duration::from_secs(1);

/// A spec file whose layout is not the standard one.
#[derive(Debug)]
pub struct Reformatted {
    path: PathBuf,
    before: String,
    after: String,
}

/// Finds the files under `paths` that formatting would change, and writes nothing. The specs must
/// be free of syntax errors, but need not pass the checks.
pub fn reformat(paths: &[impl AsRef<Path>]) -> Result<Vec<Reformatted>, Error> {
    let mut sources = Vec::new();
    let mut changes = Vec::new();
    let mut diagnostics = Diagnostics::default();
    let mut seen = HashSet::new();
    for root in paths {
        let found = load::spec_paths(root.as_ref());
        for path in found.map_err(|(path, cause)| Error::io("read", &path, &cause))? {
            // Two paths may lead to one file.
            if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                continue;
            }
            let before =
                fs::read_to_string(&path).map_err(|cause| Error::io("read", &path, &cause))?;
            let text = before.trim_start_matches('\u{feff}').to_owned();
            match syntax::lay_out(sources.len(), &text) {
                Ok(after) if !is_faithful(&text, &after) => {
                    return Err(Error::new(format!(
                        "formatting {} would change more than its layout, \
                         which is a bug in opforge-gen",
                        path.display()
                    )));
                }
                Ok(after) => {
                    let has_crlf = text
                        .split_once('\n')
                        .is_some_and(|(line, _)| line.ends_with('\r'));
                    let after = if has_crlf {
                        after.replace('\n', "\r\n")
                    } else {
                        after
                    };
                    changes.extend((after != before).then(|| Reformatted {
                        path: path.clone(),
                        before,
                        after,
                    }));
                }
                Err(mistakes) => diagnostics.extend(mistakes),
            }
            sources.push(SourceFile { path, text });
        }
    }
    diagnostics.into_result(&sources).map(|()| changes)
}

/// Whether `after` differs from `before` in white space alone, still parses, and is settled.
fn is_faithful(before: &str, after: &str) -> bool {
    let visible = |text: &str| text.split_whitespace().collect::<String>();
    visible(before) == visible(after) && syntax::lay_out(0, after).is_ok_and(|again| again == after)
}

impl Reformatted {
    /// The change as a unified diff.
    pub fn diff(&self) -> String {
        let name = self.path.to_string_lossy();
        let diff = similar::TextDiff::configure()
            .timeout(DIFF_TIME)
            .diff_lines(&self.before, &self.after);
        diff.unified_diff().header(&name, &name).to_string()
    }

    /// Replaces the file in one step, so that a failure leaves it as it was. A symbolic link
    /// stays a link, and the file keeps its permissions.
    pub fn write(&self) -> Result<(), Error> {
        let replace = || {
            let path = self.path.canonicalize()?;
            let permissions = fs::metadata(&path)?.permissions();
            if permissions.readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            let mut staged = tempfile::NamedTempFile::new_in(path.with_file_name(""))?;
            staged.write_all(self.after.as_bytes())?;
            staged.as_file().set_permissions(permissions)?;
            staged.as_file().sync_all()?;
            if fs::read_to_string(&path)? != self.before {
                return Err(io::Error::other("it changed while it was being formatted"));
            }
            staged.persist(path)?;
            Ok(())
        };
        replace().map_err(|cause| Error::io("write", &self.path, &cause))
    }
}

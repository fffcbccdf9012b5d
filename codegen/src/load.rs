//! Finding, reading and parsing spec files, and those that they import.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::dependencies::Dependency;
use crate::diagnostics::{Diagnostics, Error, FileId, SourceFile};
use crate::syntax::tree::{Item, ItemKind, Word};

/// The file of constraints that every spec sees.
pub const PRELUDE: FileId = 0;

/// For each dialect that comes from a dependency, that crate's name.
pub type Crates = HashMap<String, String>;

/// A path that could not be read, and why.
pub type Unreadable = (PathBuf, io::Error);

/// Parsed files, by [`FileId`].
#[derive(Default)]
pub struct Files {
    pub sources: Vec<SourceFile>,
    pub items: Vec<Vec<Item>>,
    /// For each file, those that it imports by path.
    pub imports: Vec<Vec<FileId>>,
    /// How many of the first files were asked for rather than imported.
    pub requested: usize,
    /// Every path whose change could change the result.
    pub watched: Vec<PathBuf>,
    pub crates: Crates,
    ids: HashMap<PathBuf, FileId>,
    diagnostics: Diagnostics,
}

impl Files {
    /// Loads the wanted dialects from each of `paths`, and then all that they import.
    /// `dependencies` is called only if an imported dialect is not among those.
    pub fn load(
        &mut self,
        paths: &[&Path],
        is_wanted: &dyn Fn(&str) -> bool,
        dependencies: &dyn Fn() -> Vec<Dependency>,
    ) -> Result<(), Error> {
        self.add("<prelude>".into(), include_str!("prelude.ops"));
        for path in paths {
            self.watched.push(path.into());
            self.read_all(path, &|dialect| dialect.is_none_or(is_wanted))
                .map_err(|(path, cause)| Error::io("read", &path, &cause))?;
        }
        self.requested = self.sources.len();

        // Paths come first, since one may supply a dialect that is also imported by name.
        let dependencies = LazyCell::new(dependencies);
        let mut by_path = 0;
        let mut by_name = 0;
        while by_name < self.sources.len() {
            while by_path < self.sources.len() {
                self.import_paths(by_path);
                by_path += 1;
            }
            for name in self.imported_names(by_name) {
                if self.of_dialect(&name.text).next().is_none() {
                    self.import_from_crate(&name, &dependencies);
                }
            }
            by_name += 1;
        }
        std::mem::take(&mut self.diagnostics).into_result(&self.sources)
    }

    /// The files that belong to a dialect.
    pub fn of_dialect(&self, dialect: &str) -> impl Iterator<Item = FileId> {
        let names_it = move |item: &Item| match &item.kind {
            ItemKind::Dialect(name) => name.text == dialect,
            _ => false,
        };
        (0..self.items.len()).filter(move |&file| self.items[file].iter().any(names_it))
    }

    /// The dialects that a file imports by name.
    pub fn imported_names(&self, file: FileId) -> Vec<Word> {
        let names = self.items[file].iter().filter_map(|item| match &item.kind {
            ItemKind::ImportDialect(name) => Some(name.clone()),
            _ => None,
        });
        names.collect()
    }

    fn import_paths(&mut self, file: FileId) {
        let folder = self.sources[file].path.with_file_name("");
        let paths = self.items[file].iter().filter_map(|item| match &item.kind {
            ItemKind::ImportPath(path) => Some(path.clone()),
            _ => None,
        });
        for written in paths.collect::<Vec<_>>() {
            let path = folder.join(&written.text);
            let imported = self.import(&written, &path, &|_| true);
            self.imports[file].extend(imported);
            self.watched.push(path);
        }
    }

    /// Leaves a name that no crate has to the checker, which can suggest another. Nothing is
    /// watched, since Cargo reruns a build script after that of a dependency with `links`.
    fn import_from_crate(&mut self, name: &Word, dependencies: &[Dependency]) {
        for dependency in dependencies {
            let files = self.import(name, &dependency.specs, &|dialect| {
                dialect == Some(&name.text)
            });
            if files.is_empty() {
                continue;
            }
            let dialect = &name.text;
            let owner = &dependency.name;
            if dependency
                .dialects
                .as_ref()
                .is_some_and(|built| !built.contains(dialect))
            {
                self.diagnostics
                    .error(
                        name.span,
                        format!("`{owner}` is built without the dialect `{dialect}`"),
                    )
                    .help(format!(
                        "turn on its feature in Cargo.toml: `features = [\"{dialect}\"]`"
                    ));
            }
            if let Some(first) = self.crates.insert(dialect.clone(), owner.clone()) {
                let message = format!("both `{first}` and `{owner}` have a dialect `{dialect}`");
                self.diagnostics.error(name.span, message);
            }
        }
    }

    fn import(&mut self, written: &Word, path: &Path, accepts: &Filter) -> Vec<FileId> {
        self.read_all(path, accepts)
            .unwrap_or_else(|(failed, cause)| {
                let message = format!("cannot import {}: {cause}", failed.display());
                self.diagnostics.error(written.span, message);
                Vec::new()
            })
    }

    fn read_all(&mut self, root: &Path, accepts: &Filter) -> Result<Vec<FileId>, Unreadable> {
        let mut files = Vec::new();
        for path in spec_paths(root)? {
            files.extend(self.read(&path, accepts).map_err(|cause| (path, cause))?);
        }
        Ok(files)
    }

    fn read(&mut self, path: &Path, accepts: &Filter) -> io::Result<Option<FileId>> {
        let canonical = path.canonicalize()?;
        let text = std::fs::read_to_string(path)?;
        let text = text.trim_start_matches('\u{feff}');
        if !accepts(declared_dialect(text)) {
            return Ok(None);
        }
        if !self.ids.contains_key(&canonical) {
            self.ids.insert(canonical.clone(), self.sources.len());
            self.add(path.to_owned(), text);
        }
        Ok(Some(self.ids[&canonical]))
    }

    fn add(&mut self, path: PathBuf, text: &str) {
        let items = crate::syntax::parse(self.sources.len(), text).unwrap_or_else(|mistakes| {
            self.diagnostics.extend(mistakes);
            Vec::new()
        });
        self.items.push(items);
        self.sources.push(SourceFile {
            path,
            text: text.to_owned(),
        });
        self.imports.push(Vec::new());
    }
}

/// Decides from a file's dialect, if it has one, whether to parse it.
type Filter<'a> = dyn Fn(Option<&str>) -> bool + 'a;

/// The name in a file's `dialect` line, found at far less cost than by parsing the file.
fn declared_dialect(text: &str) -> Option<&str> {
    text.lines().find_map(|line| {
        let (statement, _) = line.trim_start().strip_prefix("dialect")?.split_once(';')?;
        let name = statement.strip_prefix([' ', '\t'])?.trim();
        (!name.contains(' ')).then_some(name)
    })
}

/// `root` if it is a file, and otherwise the `.ops` files under it, in order of name.
pub fn spec_paths(root: &Path) -> Result<Vec<PathBuf>, Unreadable> {
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(root)
        .follow_links(true)
        .sort_by_file_name()
    {
        let entry = match entry {
            Ok(entry) => entry,
            // Emacs marks a file that is being edited with a dangling link beside it.
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_hidden) => continue,
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                let cause = error.into_io_error();
                return Err((
                    path,
                    cause.unwrap_or_else(|| io::Error::other("its links form a loop")),
                ));
            }
        };
        let is_spec = entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "ops")
            && !is_hidden(entry.path());
        if (is_spec || entry.depth() == 0) && !entry.file_type().is_dir() {
            paths.push(entry.into_path());
        }
    }
    if paths.is_empty() {
        Err((
            root.to_owned(),
            io::Error::other("the folder has no .ops files"),
        ))
    } else {
        Ok(paths)
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

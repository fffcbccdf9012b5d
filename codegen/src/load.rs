//! Finding, reading and parsing spec files, and those that they import.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostics::{Diagnostics, Error, FileId, SourceFile};
use crate::syntax::tree::{Item, ItemKind};

/// The file of constraints that every spec sees.
pub const PRELUDE: FileId = 0;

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
    ids: HashMap<PathBuf, FileId>,
}

impl Files {
    /// Loads each of `paths`: a file, or a folder with the `.ops` files in it at any depth.
    pub fn load(&mut self, paths: &[&Path]) -> Result<(), Error> {
        let mut diagnostics = Diagnostics::default();
        self.add(
            "<prelude>".into(),
            include_str!("prelude.ops"),
            &mut diagnostics,
        );
        for path in paths {
            self.read_all(path, &mut diagnostics)
                .map_err(|(path, cause)| Error::io("read", &path, &cause))?;
        }
        self.requested = self.sources.len();
        let mut file = 0;
        while file < self.sources.len() {
            self.follow_imports(file, &mut diagnostics);
            file += 1;
        }
        diagnostics.into_result(&self.sources)
    }

    fn follow_imports(&mut self, file: FileId, diagnostics: &mut Diagnostics) {
        let folder = self.sources[file]
            .path
            .parent()
            .unwrap_or(Path::new(""))
            .to_owned();
        let paths = self.items[file].iter().filter_map(|item| match &item.kind {
            ItemKind::ImportPath(path) => Some(path.clone()),
            _ => None,
        });
        for path in paths.collect::<Vec<_>>() {
            match self.read_all(&folder.join(&path.text), diagnostics) {
                Ok(imported) => self.imports[file].extend(imported),
                Err((failed, cause)) => {
                    diagnostics.error(
                        path.span,
                        format!("cannot import {}: {cause}", failed.display()),
                    );
                }
            }
        }
    }

    fn read_all(
        &mut self,
        root: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Result<Vec<FileId>, (PathBuf, io::Error)> {
        self.watched.push(root.to_owned());
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
        {
            let entry = entry.map_err(|error| {
                let path = error.path().unwrap_or(root).to_owned();
                (
                    path,
                    error
                        .into_io_error()
                        .unwrap_or_else(|| io::Error::other("its links form a loop")),
                )
            })?;
            let is_spec = entry.depth() == 0
                || entry
                    .path()
                    .extension()
                    .is_some_and(|extension| extension == "ops");
            if is_spec && !entry.file_type().is_dir() {
                files.push(
                    self.read(entry.path(), diagnostics)
                        .map_err(|cause| (entry.into_path(), cause))?,
                );
            }
        }
        if files.is_empty() {
            return Err((
                root.to_owned(),
                io::Error::other("the folder has no .ops files"),
            ));
        }
        Ok(files)
    }

    fn read(&mut self, path: &Path, diagnostics: &mut Diagnostics) -> io::Result<FileId> {
        let canonical = path.canonicalize()?;
        if let Some(&known) = self.ids.get(&canonical) {
            return Ok(known);
        }
        let file = self.add(
            path.to_owned(),
            &std::fs::read_to_string(path)?,
            diagnostics,
        );
        self.ids.insert(canonical, file);
        Ok(file)
    }

    fn add(&mut self, path: PathBuf, text: &str, diagnostics: &mut Diagnostics) -> FileId {
        let (file, text) = (
            self.sources.len(),
            text.trim_start_matches('\u{feff}').to_owned(),
        );
        self.items
            .push(crate::syntax::parse(file, &text).unwrap_or_else(|mistake| {
                diagnostics.push(mistake);
                Vec::new()
            }));
        self.sources.push(SourceFile { path, text });
        self.imports.push(Vec::new());
        file
    }
}

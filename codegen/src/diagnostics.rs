//! Mistakes in specs, and how they are shown.

use std::fmt;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many mistakes one run shows.
const MAX_SHOWN: usize = 200;

/// The longest word that a message quotes whole, and for which it looks for another.
const MAX_WORD: usize = 100;

/// A position in the list of loaded files.
pub type FileId = usize;

/// A loaded file.
#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
}

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    span: Span,
    message: String,
    related: Vec<(Span, String)>,
    help: Option<String>,
}

impl Diagnostic {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self {
            span,
            message: abridged(&message.into()),
            related: Vec::new(),
            help: None,
        }
    }

    /// Marks another place that explains the mistake.
    pub fn related(&mut self, span: Span, label: impl Into<String>) -> &mut Self {
        self.related.push((span, abridged(&label.into())));
        self
    }

    /// Says how to mend the mistake.
    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(abridged(&help.into()));
        self
    }

    /// Offers the candidate that `written` is most likely a misspelling of.
    pub fn suggest<S: AsRef<str>>(
        &mut self,
        written: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> &mut Self {
        match suggestion(written, candidates) {
            Some(help) => self.help(help),
            None => self,
        }
    }

    fn report<'a>(&'a self, files: &'a [SourceFile]) -> Group<'a> {
        let marked =
            |kind: AnnotationKind, span: Span| (span.file, kind.span(span.start..span.end));
        let mut marks = vec![marked(AnnotationKind::Primary, self.span)];
        for (span, label) in &self.related {
            let (file, mark) = marked(AnnotationKind::Context, *span);
            marks.push((file, mark.label(label)));
        }
        // A snippet for each file, starting with that of the mistake.
        marks.sort_by_key(|&(file, _)| (file != self.span.file, file));
        let snippets = marks
            .chunk_by(|left, right| left.0 == right.0)
            .map(|marks| {
                let SourceFile { path, text } = &files[marks[0].0];
                Snippet::source(text)
                    .path(path.to_string_lossy())
                    .annotations(marks.iter().map(|(_, mark)| mark.clone()))
            });
        Level::ERROR
            .primary_title(&self.message)
            .elements(snippets)
            .elements(self.help.iter().map(|help| Level::HELP.message(help)))
    }
}

/// `message` with its overlong words cut short.
fn abridged(message: &str) -> String {
    let words = message.split(' ').map(|word| {
        if word.len() > MAX_WORD {
            let start = word.floor_char_boundary(MAX_WORD / 2);
            let end = word.ceil_char_boundary(word.len() - MAX_WORD / 4);
            format!("{}...{}", &word[..start], &word[end..])
        } else {
            word.to_owned()
        }
    });
    let mut message = words.collect::<Vec<_>>().join(" ");
    if message.len() > 10 * MAX_WORD {
        message.replace_range(message.floor_char_boundary(10 * MAX_WORD).., "...");
    }
    message
}

/// Asks whether `written` was meant to be the closest of `candidates`, if one is close.
pub fn suggestion<S: AsRef<str>>(
    written: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    let distance = |candidate: &S| {
        strsim::damerau_levenshtein(&written.to_lowercase(), &candidate.as_ref().to_lowercase())
    };
    let scored = candidates
        .into_iter()
        .filter(|candidate| written.len().max(candidate.as_ref().len()) <= MAX_WORD)
        .map(|candidate| (distance(&candidate), candidate.as_ref().to_owned()));
    let (distance, closest) = scored.min()?;
    (distance <= written.len().div_ceil(3)).then(|| format!("did you mean `{closest}`?"))
}

/// The mistakes found so far. Checking goes on after each.
#[derive(Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.0.push_mut(diagnostic)
    }

    pub fn extend(&mut self, diagnostics: Vec<Diagnostic>) {
        self.0.extend(diagnostics);
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::new(span, message))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether there are more mistakes than will be shown.
    pub fn is_flooded(&self) -> bool {
        self.count() > MAX_SHOWN
    }

    /// Fails if there are mistakes. One in a family is found for each member, and shown once.
    pub fn into_result(mut self, files: &[SourceFile]) -> Result<(), Error> {
        self.0.sort();
        self.0
            .dedup_by(|later, first| (later.span, &later.message) == (first.span, &first.message));
        if self.0.is_empty() {
            return Ok(());
        }
        let shown = self.0.iter().take(MAX_SHOWN);
        let mut reports: Vec<_> = shown.map(|mistake| mistake.report(files)).collect();
        if let Some(more @ 1..) = self.0.len().checked_sub(MAX_SHOWN) {
            let title = Level::ERROR.primary_title(format!("there are {more} more mistakes"));
            reports.push(Group::with_title(title));
        }
        Err(Error::of(&reports))
    }
}

/// Why specs could not be used: every mistake in them, laid out as rustc would. The alternate
/// form, `{:#}`, has colour for a terminal.
pub struct Error {
    plain: String,
    styled: String,
}

impl Error {
    fn of(reports: &[Group]) -> Self {
        let render = |renderer: Renderer| {
            let texts = reports.chunks(1).map(|report| renderer.render(report));
            texts.collect::<Vec<_>>().join("\n\n")
        };
        Self {
            plain: render(Renderer::plain()),
            styled: render(Renderer::styled()),
        }
    }

    pub(crate) fn new(message: impl fmt::Display) -> Self {
        let plain = format!("error: {message}");
        Self {
            styled: plain.clone(),
            plain,
        }
    }

    pub(crate) fn io(verb: &str, path: &std::path::Path, cause: &std::io::Error) -> Self {
        Self::new(format!("cannot {verb} {}: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if formatter.alternate() {
            &self.styled
        } else {
            &self.plain
        })
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` stay readable.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.plain)
    }
}

impl std::error::Error for Error {}

//! Text to IR. There is no token stream: the parser looks at bytes, and always rests on the first
//! byte of the next token.

mod aliases;
mod attributes;
mod definitions;
mod dictionaries;
mod elements;
mod enums;
mod fields;
mod file;
mod generic;
mod groups;
mod lexer;
mod locations;
mod numbers;
mod ops;
mod regions;
mod scope;
mod threads;
mod types;

use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use crate::context::Spelling;
use crate::definition::AttributeInfo;
use crate::verify::Accepted;
use crate::{Attribute, Context, Diagnostic, Error, Module, Result, Source};
use aliases::Aliases;
use locations::DeferredLocation;
use ops::OpState;
use scope::Scope;

/// How deeply regions, types, attributes and locations may be written inside one another.
pub const MAX_NESTING: usize = 5_000;

/// How many bytes more than the text may go to things that take far more room than their spelling.
const MAX_GROWTH: usize = 64 << 20;

/// Reads a module. Ops outside a single `module` are wrapped in one. The result is not
/// [verified](crate::verify), but every op has the fields that its spec declares.
pub fn parse(context: &Arc<Context>, source: Source) -> std::result::Result<Module, Diagnostic> {
    let source = Arc::new(source);
    let module = parse_in_any_context(context, &source)?;
    if Arc::ptr_eq(module.shared_context(), context) {
        Ok(module)
    } else {
        Parser::of_source(context, &source, false).module()
    }
}

/// Like [`parse`], but the module may have a new context with the same settings.
pub(crate) fn parse_in_any_context(
    context: &Arc<Context>,
    source: &Arc<Source>,
) -> std::result::Result<Module, Diagnostic> {
    let may_use_threads = context.allow_threads && source.text().len() >= threads::MIN_TEXT;
    let outcome = Parser::of_source(context, source, may_use_threads).module();
    if outcome.is_ok() || !may_use_threads {
        return outcome;
    }
    // Threads give named types their bodies out of order, and so may blame the wrong place.
    let mut fresh = Context::new(context.dialects());
    fresh.allow_unregistered_dialects = context.allow_unregistered_dialects;
    Parser::of_source(&Arc::new(fresh), source, false).module()
}

/// What all threads that read a text share.
#[derive(Default)]
struct Shared {
    /// By their numbers.
    distinct_attributes: Mutex<HashMap<u64, Attribute>>,
    /// The sum of what [`Parser::count_growth`] was given.
    growth: AtomicUsize,
}

/// Reads the op, type or attribute at hand into its fields.
pub struct Parser<'a> {
    context: &'a Arc<Context>,
    ir: Module,
    text: &'a [u8],
    position: usize,
    /// Where the last token ended, which is where something that is missing belongs.
    token_end: usize,
    depth: usize,

    /// The attribute slots of everything that is being read, innermost last.
    slots: Vec<Option<Attribute>>,
    frame: Frame,
    op: OpState<'a>,
    scope: Scope<'a>,
    default_dialect: &'static str,

    aliases: Aliases<'a>,
    /// The last type that was only a name. In LLVM's dialect, most types are `!llvm.ptr`.
    last_named_type: Option<(Spelling<'a>, Attribute)>,
    shared: Arc<Shared>,
    deferred_locations: Vec<DeferredLocation<'a>>,
    /// The identified types whose bodies are being read.
    open_types: Vec<Attribute>,
    /// Types and dictionaries that were read before, each under a prefix of its text.
    seen: HashMap<Spelling<'a>, (Spelling<'a>, Attribute)>,
    accepted: Accepted,
    /// Whether threads are allowed, and have not had their one turn.
    may_use_threads: bool,
}

/// The part of [`Parser::slots`] that belongs to the op, type or attribute at hand.
#[derive(Clone, Copy, Default)]
struct Frame {
    start: usize,
    /// The full name of the op, type or attribute.
    owner: &'static str,
    infos: &'static [AttributeInfo],
}

impl<'a> Parser<'a> {
    fn of_source(
        context: &'a Arc<Context>,
        source: &'a Arc<Source>,
        may_use_threads: bool,
    ) -> Self {
        let mut parser = Self::new(context, source.text());
        parser.ir.source = Some(source.clone());
        parser.ir.reserve_for_text(source.text().len());
        Self {
            may_use_threads,
            ..parser
        }
    }

    fn module(mut self) -> std::result::Result<Module, Diagnostic> {
        self.file().map_err(|error| error.locate(&self.ir))?;
        self.ir.source().into_iter().for_each(Source::release);
        Ok(self.ir)
    }

    fn new(context: &'a Arc<Context>, text: &'a [u8]) -> Self {
        Self {
            context,
            ir: Module::without_root(context.clone()),
            text,
            position: 0,
            token_end: 0,
            depth: 0,
            slots: Vec::new(),
            frame: Frame::default(),
            op: OpState::default(),
            scope: Scope::default(),
            default_dialect: "builtin",
            aliases: Aliases::default(),
            last_named_type: None,
            shared: Arc::default(),
            deferred_locations: Vec::new(),
            open_types: Vec::new(),
            seen: HashMap::default(),
            accepted: Accepted::default(),
            may_use_threads: false,
        }
    }

    /// Reads something that may hold its own kind.
    #[inline]
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_NESTING {
            return Err(self.error(format!(
                "the text is nested more than {MAX_NESTING} levels deep"
            )));
        }
        self.depth += 1;
        let outcome = if self.depth < 8 {
            read(self)
        } else {
            crate::with_stack(|| read(self))
        };
        self.depth -= 1;
        outcome
    }

    /// Counts `bytes` that a little text has asked for, on behalf of the things that `noun` names.
    fn count_growth(&self, bytes: usize, noun: impl Display) -> Result<()> {
        if self.shared.growth.fetch_add(bytes, Ordering::Relaxed) > MAX_GROWTH + self.position {
            return Err(self.error(format!(
                "{noun} take over {} MiB more than their text",
                MAX_GROWTH >> 20
            )));
        }
        Ok(())
    }

    /// Runs `read` with a fresh, empty slot for each of `infos`.
    #[inline]
    fn in_frame<T>(
        &mut self,
        owner: &'static str,
        infos: &'static [AttributeInfo],
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let start = self.slots.len();
        let outer = std::mem::replace(
            &mut self.frame,
            Frame {
                start,
                owner,
                infos,
            },
        );
        self.slots.resize(start + infos.len(), None);
        let outcome = read(self);
        self.slots.truncate(start);
        self.frame = outer;
        outcome
    }

    /// Tries each format in turn, calling `reset` between them. If all fail, the error is that of
    /// the one that read the most. `reset` may refuse, when there is no way back.
    #[inline]
    fn first_that_reads(
        &mut self,
        formats: &[crate::definition::ParseFn],
        reset: impl Fn(&mut Self) -> bool,
    ) -> Result<()> {
        let start = self.mark();
        let mut furthest: Option<(usize, Error)> = None;
        for format in formats {
            let Err(error) = format(self) else {
                return Ok(());
            };
            let reach = match error.place() {
                Some(crate::Place::Offset(offset)) => offset,
                // It read to its end and then failed to infer a type: less telling than any syntax error.
                _ => 0,
            };
            if furthest.as_ref().is_none_or(|(best, _)| reach > *best) {
                furthest = Some((reach, error));
            }
            if !reset(self) {
                break;
            }
            self.slots[self.frame.start..].fill(None);
            self.rewind(start);
        }
        furthest.map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Reads a type or a dictionary that ends with `closer`, unless the same text was read
    /// before. Real modules repeat long ones thousands of times.
    #[inline]
    fn remembering(
        &mut self,
        closer: u8,
        read: impl FnOnce(&mut Self) -> Result<Attribute>,
    ) -> Result<Attribute> {
        let rest = self.rest();
        // Inside an identified type, the same text can mean a reference to that type.
        let is_worthwhile =
            self.open_types.is_empty() && self.depth < self.scope.region_depth() + 3;
        let Some(key) = is_worthwhile
            .then(|| memchr::memchr(closer, rest))
            .flatten()
            .map(|end| Spelling(&rest[..end]))
        else {
            return read(self);
        };
        if let Some(&(text, known)) = self.seen.get(&key).filter(|(text, _)| text.starts(rest)) {
            self.advance(text.0.len());
            return Ok(known);
        }
        let start = self.position;
        let attribute = read(self)?;
        self.seen.insert(
            key,
            (Spelling(&self.text[start..self.token_end]), attribute),
        );
        Ok(attribute)
    }
}

/// Offers the candidate that `written` is most likely a misspelling of, as the end of a message.
fn suggestion<'c>(written: &[u8], candidates: impl Iterator<Item = &'c str>) -> String {
    let written = String::from_utf8_lossy(&written[..written.len().min(100)]);
    match candidates
        .map(|candidate| (strsim::damerau_levenshtein(&written, candidate), candidate))
        .min()
    {
        Some((..=2, closest)) => format!("; did you mean '{closest}'?"),
        _ => String::new(),
    }
}

/// Source bytes for a message, cut short if they are long.
fn shown(bytes: &[u8]) -> String {
    let ellipsis = if bytes.len() > 100 { "..." } else { "" };
    format!(
        "{}{ellipsis}",
        String::from_utf8_lossy(&bytes[..bytes.len().min(100)])
    )
}

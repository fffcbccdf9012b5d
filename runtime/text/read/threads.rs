//! Reading a module's top-level ops on several threads, to the same IR as on one.
//!
//! Where an op ends is known only once it is read, so the text is cut where indentation suggests
//! that one starts. Each piece is read into a module of its own. That is merged only if the ops
//! before it really end at the cut, and it shares no value or block with them. Whatever is not
//! merged is read again in the ordinary way.

use std::ops::{ControlFlow, Range};

use super::Parser;
use super::locations::DeferredLocation;
use crate::parallel::Runs;
use crate::text::is_identifier_start;
use crate::{Block, Module, Result};

/// The least text in a piece, in bytes.
const PIECE_SIZE: usize = 64 << 10;

/// The least text for which threads pay.
pub(super) const MIN_TEXT: usize = 4 * PIECE_SIZE;

/// Text that a thread takes to be a row of whole ops.
struct Piece {
    text: Range<usize>,
    /// How far it may look ahead. This bounds the work that a wrong cut wastes.
    horizon: usize,
}

/// The ops that were read from the start of a [`Piece`].
struct Parsed<'a> {
    ir: Module,
    block: Block,
    /// Where the last of them ends.
    end: usize,
    deferred_locations: Vec<DeferredLocation<'a>>,
}

impl<'a> Parser<'a> {
    /// Reads many of the ops that come next onto `block`, if threads may be used.
    pub(super) fn operations_in_parallel(&mut self, block: Block) -> Result<()> {
        if !std::mem::take(&mut self.may_use_threads) {
            return Ok(());
        }
        let Some(runs) = Runs::new(self.context, self.pieces()) else {
            return Ok(());
        };
        let context = self.context;
        let text = self.text;
        let depth = self.depth;
        let aliases = self.aliases.clone();
        let shared = self.shared.clone();
        let start = || Parser {
            depth,
            aliases: aliases.clone(),
            shared: shared.clone(),
            ..Parser::new(context, text)
        };
        let work = |parser: &mut Self, piece: &Piece| parser.piece(text, piece);
        let stop = runs.for_each(start, work, |piece, parsed| {
            match self.adopt(block, piece, parsed) {
                Ok(true) => ControlFlow::Continue(()),
                outcome => ControlFlow::Break(outcome.map(drop)),
            }
        });
        stop.break_value().unwrap_or(Ok(()))
    }

    /// Cuts the rest of the text at lines that are indented like this one and start like an op.
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        let text = self.text;
        let before = &self.text[..self.position];
        let indentation = &before[before.trim_ascii_end().len()..];
        let indentation = indentation.rsplit(|&byte| byte == b'\n').next();
        let line_start = [b"\n", indentation.unwrap_or_default()].concat();
        let starts_an_op = |&byte: &u8| byte == b'"' || is_identifier_start(byte);
        let next_cut = move |&cut: &usize| {
            let from = text.len().min(cut + PIECE_SIZE);
            let found = memchr::memmem::find_iter(&text[from..], &line_start)
                .map(|newline| from + newline + line_start.len())
                .find(|&at| text.get(at).is_some_and(starts_an_op));
            (cut < text.len()).then(|| found.unwrap_or(text.len()))
        };
        let cuts: Vec<_> = std::iter::successors(Some(self.position), next_cut).collect();
        (1..cuts.len()).map(move |index| Piece {
            text: cuts[index - 1]..cuts[index],
            horizon: *cuts.get(index + 1).unwrap_or(&cuts[index]),
        })
    }

    /// Reads a piece of `text` on its own. `None` if it has a fault, or needs what is around it.
    fn piece(&mut self, text: &'a [u8], piece: &Piece) -> Option<Parsed<'a>> {
        (self.text, self.position) = (&text[..piece.horizon], piece.text.start);
        self.ir.reserve_for_text(piece.text.len());
        let block = self.ir.create_block();
        self.scope.enter_region();
        let is_whole = self.operations_before(block, piece.text.end).is_ok()
            && (self.position < piece.horizon || piece.horizon == text.len())
            && self.scope.is_empty()
            && self.resolve_forward_references().is_ok();
        self.scope.clear();
        let parsed = Parsed {
            ir: std::mem::replace(&mut self.ir, Module::without_root(self.context.clone())),
            block,
            end: self.token_end,
            deferred_locations: std::mem::take(&mut self.deferred_locations),
        };
        (is_whole && block.first_op(&parsed.ir).is_some()).then_some(parsed)
    }

    /// Gets to the end of a piece, by merging or by reading it. Says whether more ops follow.
    fn adopt(&mut self, block: Block, piece: &Piece, parsed: Option<Parsed<'a>>) -> Result<bool> {
        if let Some(parsed) = parsed
            && self.position == piece.text.start
            && self.scope.is_empty()
        {
            let shift = self.ir.merge(block, &parsed.ir, parsed.block);
            let locations = parsed.deferred_locations.into_iter();
            self.deferred_locations
                .extend(locations.map(|location| location.shifted(shift)));
            self.advance(parsed.end - self.position);
        }
        self.operations_before(block, piece.text.end)?;
        Ok(self.position >= piece.text.end)
    }

    /// Reads ops until `end`, or until something else comes.
    fn operations_before(&mut self, block: Block, end: usize) -> Result<()> {
        while self.position < end && !matches!(self.peek(), b'^' | b'}' | b'{' | b'#' | b'!') {
            self.operation(block)?;
        }
        Ok(())
    }
}

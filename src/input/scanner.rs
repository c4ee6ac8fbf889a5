//! A buffered window on the text of an input, which tracks positions and collects errors.
//!
//! Lines and columns are counted only for text that leaves the buffer or for an error, never for each token.

use std::io::{self, Read};

use super::position::Cursor;
use super::{Layout, MAX_ERRORS, ParseError, ParseErrorKind, Position, RandomAccess, Stop};
use crate::bits::InstructionSet;
use crate::model::Problem;

/// Fits in the L2 cache, and is not a multiple of the page size: Zen 3 copies four times slower to an address just
/// past the source's page offset, and with a multiple every read of a file would go to such an address.
const CAPACITY: usize = 130_000;
/// The number of zeros after the text, so that vectors can be loaded from any offset in it.
const PADDING: usize = 128;
/// A repeated layout error must not crowd out the other errors.
const MAX_ERRORS_PER_LAYOUT: usize = 3;

/// How a scanner treats its source.
#[derive(Clone, Copy)]
pub(super) enum Mode<'a> {
    Stream,
    /// A stream that must have the judge's exact layout. Parsing continues after an error where it can.
    Strict,
    /// A stream that is being typed. A case is complete at the end of its last line, without lookahead.
    Interactive,
    /// A file that is parsed in parallel. The positions in its errors are invalid.
    File(&'a dyn RandomAccess),
    /// Whole lines from within one case of such a file.
    Fragment,
}

/// A position that a later error may need, after its text has left the buffer.
#[derive(Clone, Copy)]
enum Mark {
    InBuffer(usize),
    Resolved(Position),
}

pub struct Scanner<'a> {
    pub(crate) problem: &'static Problem,
    pub(crate) instructions: InstructionSet,
    pub(super) allows_commas: bool,
    pub(super) mode: Mode<'a>,
    /// Set while an interactive scanner has not skipped the gap after a case.
    pub(super) is_paused: bool,
    pub(super) errors: Vec<ParseError>,
    /// Errors that are reported only if the case turns out to have the right number of cells.
    pub(super) deferred_errors: Vec<ParseError>,
    source: Box<dyn Read + Send + 'a>,
    /// Set once `source` has ended or failed.
    source_result: Option<io::Result<()>>,
    buffer: Vec<u8>,
    /// The unread text is `buffer[start..end]`.
    start: usize,
    end: usize,
    /// The offset and the position of `buffer[0]` in the input.
    origin_offset: u64,
    origin: Cursor,
    token_mark: Mark,
    header_mark: Mark,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(
        problem: &'static Problem,
        allows_commas: bool,
        mode: Mode<'a>,
        source: impl Read + Send + 'a,
    ) -> Self {
        Self {
            problem,
            instructions: InstructionSet::current(),
            allows_commas,
            mode,
            is_paused: false,
            errors: Vec::new(),
            deferred_errors: Vec::new(),
            source: Box::new(source),
            source_result: None,
            buffer: vec![0; CAPACITY + PADDING],
            start: 0,
            end: 0,
            origin_offset: 0,
            origin: Cursor::START,
            token_mark: Mark::InBuffer(0),
            header_mark: Mark::InBuffer(0),
        }
    }

    /// Drops the buffered text, and continues with `source`, whose first byte is at `offset` in the input.
    pub(super) fn restart_at(&mut self, offset: u64, source: impl Read + Send + 'a) {
        (self.source, self.source_result) = (Box::new(source), None);
        (self.origin_offset, self.start, self.end) = (offset, 0, 0);
        (self.token_mark, self.header_mark) = (Mark::InBuffer(0), Mark::InBuffer(0));
        self.buffer[..PADDING].fill(0);
    }

    #[inline(always)]
    pub(crate) fn is_strict(&self) -> bool {
        matches!(self.mode, Mode::Strict)
    }

    /// The offset of the next byte in the input.
    #[inline(always)]
    pub(super) fn offset(&self) -> u64 {
        self.origin_offset + self.start as u64
    }

    /// Returns the next byte, or `None` at the end of the input.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> Option<u8> {
        (self.start < self.end || self.refill()).then(|| self.buffer[self.start])
    }

    /// Returns the byte `distance` ahead, or `None` if it is past the end of the input or the capacity of the buffer.
    #[inline(always)]
    pub(super) fn peek_at(&mut self, distance: usize) -> Option<u8> {
        while self.start + distance >= self.end {
            if !self.refill() {
                return None;
            }
        }
        Some(self.buffer[self.start + distance])
    }

    /// Returns the character that starts `distance` bytes ahead, or the byte there if it is invalid UTF-8.
    pub(super) fn peek_char_at(&mut self, distance: usize) -> Option<Result<char, u8>> {
        let first = self.peek_at(distance)?;
        let len = (first.leading_ones() as usize).clamp(1, 4);
        self.peek_at(distance + len - 1);
        let text = str::from_utf8(&self.padded_text()[distance..distance + len]);
        Some(text.ok().and_then(|text| text.chars().next()).ok_or(first))
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self, byte_count: usize) {
        self.start += byte_count;
    }

    /// The unread text in the buffer.
    #[inline(always)]
    pub(crate) fn buffered_text(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The same text, followed by at least [`PADDING`] zeros.
    #[inline(always)]
    pub(crate) fn padded_text(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Reads more text into the buffer. Returns `false` if the source has ended or the buffer is full of unread text.
    #[cold]
    fn refill(&mut self) -> bool {
        if self.end == CAPACITY {
            self.discard_consumed_text();
        }
        let old_end = self.end;
        while self.source_result.is_none() && self.end == old_end && self.end < CAPACITY {
            match self.source.read(&mut self.buffer[self.end..CAPACITY]) {
                Ok(byte_count @ 1..) => self.end += byte_count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => self.source_result = Some(result.map(drop)),
            }
        }
        self.buffer[self.end..self.end + PADDING].fill(0);
        self.end > old_end
    }

    fn discard_consumed_text(&mut self) {
        if !matches!(self.mode, Mode::File(_) | Mode::Fragment) {
            let mut marks = [&mut self.token_mark, &mut self.header_mark];
            marks.sort_by_key(|mark| if let Mark::InBuffer(index) = mark { *index } else { 0 });
            let mut counted_len = 0;
            for mark in marks {
                if let Mark::InBuffer(index) = *mark {
                    self.origin = self.origin.advanced_by(&self.buffer[counted_len..index]);
                    (*mark, counted_len) = (Mark::Resolved(self.origin.position), index);
                }
            }
            self.origin = self.origin.advanced_by(&self.buffer[counted_len..self.start]);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.origin_offset, self.start, self.end) = (self.offset(), 0, self.end - self.start);
    }

    /// Returns the error that ended the source early, if there was one.
    pub(super) fn take_io_error(&mut self) -> io::Result<()> {
        self.source_result.as_mut().map_or(Ok(()), |result| std::mem::replace(result, Ok(())))
    }

    /// Remembers the current position for [`get_mark_position`](Self::get_mark_position).
    #[inline(always)]
    pub(crate) fn mark(&mut self) {
        self.token_mark = Mark::InBuffer(self.start);
    }

    #[inline(always)]
    pub(super) fn mark_header(&mut self) {
        self.header_mark = Mark::InBuffer(self.start);
    }

    pub(crate) fn get_mark_position(&self) -> Position {
        self.resolve_mark(self.token_mark)
    }

    /// Returns the position at which the current case starts.
    pub(crate) fn get_header_position(&self) -> Position {
        self.resolve_mark(self.header_mark)
    }

    /// Returns the position `distance` bytes ahead in the buffer.
    pub(crate) fn get_position_at(&self, distance: usize) -> Position {
        self.resolve_mark(Mark::InBuffer(self.start + distance))
    }

    fn resolve_mark(&self, mark: Mark) -> Position {
        match mark {
            Mark::InBuffer(index) => self.origin.advanced_by(&self.buffer[..index]).position,
            Mark::Resolved(position) => position,
        }
    }

    /// Records a recoverable error. Only a strict scanner continues after it.
    #[cold]
    pub(crate) fn report_error_at(&mut self, at: Position, cause: impl Into<ParseErrorKind>) -> Result<(), Stop> {
        let stop = self.stop_at(at, cause);
        if self.is_strict() && self.errors.len() < MAX_ERRORS { Ok(()) } else { Err(stop) }
    }

    /// Records a layout error at the current position, if the scanner is strict.
    #[inline(always)]
    pub(super) fn report_layout(&mut self, layout: Layout) -> Result<(), Stop> {
        let cause = ParseErrorKind::Layout(layout);
        if self.is_strict() && self.errors.iter().filter(|error| error.cause == cause).count() < MAX_ERRORS_PER_LAYOUT {
            self.report_error_at(self.get_position_at(0), cause)?;
        }
        Ok(())
    }

    /// Records an error that ends parsing.
    #[cold]
    pub(crate) fn stop_at(&mut self, at: Position, cause: impl Into<ParseErrorKind>) -> Stop {
        self.errors.push(ParseError { at, cause: cause.into() });
        Stop
    }

    /// Records an error at the current position that ends parsing.
    #[cold]
    pub(crate) fn stop(&mut self, cause: impl Into<ParseErrorKind>) -> Stop {
        self.stop_at(self.get_position_at(0), cause)
    }

    /// Records an error that a wrong number of cells would explain, and would then replace.
    pub(crate) fn defer_error(&mut self, at: Position, cause: impl Into<ParseErrorKind>) {
        self.deferred_errors.push(ParseError { at, cause: cause.into() });
    }

    /// Runs `parse` without layout checks and discards its errors. Returns whether it succeeded.
    pub(crate) fn parse_speculatively(&mut self, parse: impl FnOnce(&mut Self) -> Result<(), Stop>) -> bool {
        let (error_count, mode) = (self.errors.len(), self.mode);
        if self.is_strict() {
            self.mode = Mode::Stream;
        }
        let result = parse(self);
        self.errors.truncate(error_count);
        self.mode = mode;
        result.is_ok()
    }
}

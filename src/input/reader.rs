//! An input as a stream of cases.

use std::io::Read;
use std::marker::PhantomData;

use super::scanner::Mode;
use super::{CellFormat, InputError, MAX_ERRORS, ParseError, ParseErrorKind, Scanner, Separator, Stop, decode};
use crate::bits::InstructionSet;
use crate::model::{Header, MAX_SIDE, Problem, Size};

/// Reads the cases of one input, in memory that does not grow with their number. It ends after the first error.
pub struct Reader<'a, P> {
    pub(super) scanner: Scanner<'a>,
    pub(super) state: State,
    puzzle: PhantomData<P>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    BeforeFirstCase,
    BetweenCases,
    /// An interactive reader has returned a case of this size, and has not looked at the text after it.
    Paused(Size),
    /// After the problem's terminator.
    Terminated,
    /// At the end of the input, or after an error.
    Ended,
}

impl<'a, P: CellFormat> Reader<'a, P> {
    /// The count at which [`unread_bytes`](Self::unread_bytes) stops, so that endless input ends.
    pub const MAX_UNREAD_BYTES: u64 = 64 << 20;

    /// Reads `source` in the format of `problem`. It does its own buffering.
    pub fn new(problem: &'static Problem, source: impl Read + Send + 'a) -> Self {
        Self::with_mode(problem, Mode::Stream, decode(source))
    }

    /// Like [`new`](Self::new), but returns each case at the end of its last line, without waiting for more text.
    pub(crate) fn new_interactive(problem: &'static Problem, source: impl Read + Send + 'a) -> Self {
        Self::with_mode(problem, Mode::Interactive, decode(source))
    }

    pub(super) fn with_mode(problem: &'static Problem, mode: Mode<'a>, source: impl Read + Send + 'a) -> Self {
        let scanner = Scanner::new(problem, P::ALLOWS_COMMAS, mode, source);
        Self { scanner, state: State::BeforeFirstCase, puzzle: PhantomData }
    }

    /// Uses `instructions` instead of [`InstructionSet::current`].
    pub fn with_instructions(mut self, instructions: InstructionSet) -> Self {
        self.scanner.instructions = instructions;
        self
    }

    /// Whether reading the next case would wait for the user to type it.
    pub(crate) fn is_paused(&self) -> bool {
        matches!(self.state, State::Paused(_))
    }

    /// Whether the last case has been read, or an error has been returned.
    pub(crate) fn is_finished(&self) -> bool {
        matches!(self.state, State::Terminated | State::Ended)
    }

    /// Reads the next case into `grid`, reusing its memory. Returns `false` at the end of the input.
    pub fn read_into(&mut self, grid: &mut P) -> Result<bool, InputError> {
        if self.is_finished() {
            return Ok(false);
        }
        if let Ok(true) = self.read_case(grid) {
            return Ok(true);
        }
        *grid = P::default();
        if self.state != State::Terminated {
            self.state = State::Ended;
        }
        self.scanner.take_io_error()?;
        self.scanner.errors.pop().map_or(Ok(false), |error| Err(error.into()))
    }

    /// After the last case, counts the bytes that follow the closing `0 0` and its whitespace, up to
    /// [`MAX_UNREAD_BYTES`](Self::MAX_UNREAD_BYTES). A judge reads none of them.
    pub fn unread_bytes(&mut self) -> Result<u64, InputError> {
        let scanner = &mut self.scanner;
        if self.state != State::Terminated || matches!(scanner.mode, Mode::Interactive) {
            return Ok(0);
        }
        scanner.parse_speculatively(|scanner| scanner.skip_gap(Separator::LineFeed).map(drop));
        let start = scanner.offset();
        while scanner.offset() - start < Self::MAX_UNREAD_BYTES && scanner.peek().is_some() {
            scanner.advance(scanner.buffered_text().len());
        }
        scanner.take_io_error()?;
        Ok((scanner.offset() - start).min(Self::MAX_UNREAD_BYTES))
    }

    #[inline(always)]
    fn read_case(&mut self, grid: &mut P) -> Result<bool, Stop> {
        let Some(size) = self.read_header()? else { return Ok(false) };
        let scanner = &mut self.scanner;
        let (problem, is_strict) = (scanner.problem, scanner.is_strict());
        if is_strict && size.longer_side() > problem.max_side {
            let cause = ParseErrorKind::JudgeLimitExceeded { size, limit: problem.max_side };
            scanner.report_error_at(scanner.get_header_position(), cause)?;
        }

        let previous_error_count = scanner.errors.len();
        grid.read_cells(size, scanner)?;
        self.state = if scanner.is_paused { State::Paused(size) } else { State::BetweenCases };
        if !scanner.is_paused {
            P::reject_extra_cells(size, scanner)?;
        }
        while !scanner.deferred_errors.is_empty() {
            let ParseError { at, cause } = scanner.deferred_errors.remove(0);
            scanner.report_error_at(at, cause)?;
        }
        // The rules apply only to a valid grid.
        if scanner.errors[previous_error_count..].iter().all(|error| matches!(error.cause, ParseErrorKind::Layout(_)))
            && let Some(cause) = grid.check_rules(problem, is_strict)
        {
            scanner.report_error_at(scanner.get_header_position(), cause)?;
        }
        Ok(true)
    }

    /// Returns `None` at the terminator or the end of the input.
    #[inline(always)]
    fn read_header(&mut self) -> Result<Option<Size>, Stop> {
        let scanner = &mut self.scanner;
        let Some((sides, len)) = scanner.match_plain_header() else { return self.read_any_header() };
        scanner.mark_header();
        scanner.advance(len);
        let (width, height) = scanner.problem.header.order(sides);
        Ok(Size::new(width, height).ok())
    }

    #[inline(never)]
    fn read_any_header(&mut self) -> Result<Option<Size>, Stop> {
        let scanner = &mut self.scanner;
        let problem = scanner.problem;
        if self.state == State::BeforeFirstCase {
            scanner.skip_titles()?;
            scanner.peek().ok_or_else(|| scanner.stop(ParseErrorKind::Empty))?;
        } else if let State::Paused(size) = self.state {
            scanner.skip_gap(Separator::LineFeed)?;
            P::reject_extra_cells(size, scanner)?;
        }
        if scanner.peek().is_none() {
            return Ok(None);
        }

        scanner.mark_header();
        let first = read_side(scanner)?;
        let is_one_line = problem.header == Header::WidthHeight
            || problem.allows_one_line_header
                && scanner.peek_at(1).is_some_and(|byte| byte.is_ascii_digit())
                && scanner.peek() == Some(b' ');
        scanner.skip_gap(if is_one_line { Separator::Space } else { Separator::LineFeed })?;
        scanner.peek().ok_or_else(|| scanner.stop(ParseErrorKind::IncompleteHeader))?;
        let second = read_side(scanner)?;
        if (first, second) == (0, 0) && problem.accepts_multiple_cases() {
            self.state = State::Terminated;
            return Ok(None);
        }
        let (width, height) = problem.header.order((first, second));
        let size = Size::new(width, height)
            .map_err(|_| scanner.stop_at(scanner.get_header_position(), ParseErrorKind::SideOutOfRange(0)))?;
        scanner.skip_gap(Separator::LineFeed)?;
        Ok(Some(size))
    }
}

fn read_side(scanner: &mut Scanner) -> Result<usize, Stop> {
    scanner.mark();
    let side = scanner.read_number("a header of two numbers")?.ok_or(Stop)?;
    if side > MAX_SIDE as u64 {
        return Err(scanner.stop_at(scanner.get_mark_position(), ParseErrorKind::SideOutOfRange(side)));
    }
    Ok(side as usize)
}

impl<P: CellFormat> Iterator for Reader<'_, P> {
    type Item = Result<P, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut grid = P::default();
        self.read_into(&mut grid).map(|has_case| has_case.then_some(grid)).transpose()
    }
}

/// The result of [`validate`].
#[derive(Clone, Debug, Default)]
pub struct Validation {
    /// The number of cases that were read to their end.
    pub case_count: u64,
    /// In the order of the text. At most [`MAX_ERRORS`], and at most three of each layout error.
    pub errors: Vec<ParseError>,
}

/// Checks `source` against the judge's limits, the puzzle's rules and the judge's layout.
pub fn validate<P: CellFormat>(problem: &'static Problem, source: impl Read + Send) -> Result<Validation, InputError> {
    let (mut reader, mut case_count) = (Reader::<P>::with_mode(problem, Mode::Strict, source), 0);
    // `Stop` only signals that the scanner has recorded its last error.
    let _ = validate_cases(&mut reader, &mut case_count);
    reader.scanner.take_io_error()?;
    let mut errors = reader.scanner.errors;
    errors.sort_by_key(|error| error.at);
    errors.truncate(MAX_ERRORS);
    Ok(Validation { case_count, errors })
}

fn validate_cases<P: CellFormat>(reader: &mut Reader<P>, case_count: &mut u64) -> Result<(), Stop> {
    let mut grid = P::default();
    while reader.read_case(&mut grid)? {
        *case_count += 1;
    }
    let scanner = &mut reader.scanner;
    if reader.state == State::Terminated {
        if *case_count == 0 {
            scanner.report_error_at(scanner.get_header_position(), ParseErrorKind::Empty)?;
        }
        scanner.skip_gap(Separator::LineFeed)?;
        if scanner.peek().is_some() {
            return Err(scanner.stop(ParseErrorKind::TextAfterTerminator));
        }
    } else if scanner.problem.accepts_multiple_cases() {
        return Err(scanner.stop(ParseErrorKind::MissingTerminator));
    }
    Ok(())
}

//! Parsing of a castle's modules.

use fearless_simd::{Simd, dispatch};
use memchr::memchr2;
use rayon::prelude::*;

use super::error::CastleError;
use super::numbers::parse_fast_path;
use super::walls::{WallError, WallPlanes};
use crate::input::{MAX_ERRORS, MIN_FRAGMENTED_CELL_COUNT, Position, Scanner, Separator, Stop};
use crate::model::{Side, Size};

/// Modules are converted and checked in blocks of this size, while their text is still buffered for an error.
const BLOCK_LEN: usize = 4096;

const EXPECTED: &str = "only numbers from 0 to 15";

pub(super) struct CastleParser {
    pub walls: WallPlanes,
    numbers: [u8; BLOCK_LEN + 128],
}

impl Default for CastleParser {
    fn default() -> Self {
        Self { walls: WallPlanes::default(), numbers: [0; _] }
    }
}

/// The modules that one step has appended.
struct Block {
    /// The length of their text, which has not been consumed. 0 for a single token, which has been.
    text_len: usize,
    /// `false` after a token that is not a module. Only a strict scanner continues then.
    is_valid: bool,
}

impl CastleParser {
    /// Replaces `walls` with those of a castle of `size`, and checks them.
    #[inline(always)]
    pub fn parse_castle<S: Simd>(&mut self, simd: S, size: Size, scanner: &mut Scanner) -> Result<(), Stop> {
        self.walls.clear();
        let (width, module_count) = (size.width(), size.cells());
        let mut lines = SwappedLineDetector::new(size);
        let mut wall_errors: Vec<(Position, CastleError)> = Vec::new();
        let (mut has_valid_tokens, mut may_use_threads) = (true, module_count >= MIN_FRAGMENTED_CELL_COUNT);

        while self.walls.len() < module_count {
            if may_use_threads && !lines.are_swapped {
                may_use_threads = false;
                self.parse_fragments(size, scanner)?;
            }
            let start = self.walls.len();
            if scanner.peek().is_none() {
                let wall_error_line = wall_errors.first().map(|(at, _)| at.line);
                return Err(scanner.stop(CastleError::TooFewNumbers { count: start, size, wall_error_line }));
            }
            // A strict scanner has to see the end of every row.
            let requested_count = if scanner.is_strict() { width - start % width } else { module_count - start };
            let Block { text_len, is_valid } = self.parse_block(simd, requested_count, size, scanner)?;
            lines.scan_block(&scanner.padded_text()[..text_len]);

            has_valid_tokens &= is_valid;
            if has_valid_tokens && wall_errors.len() < MAX_ERRORS {
                self.walls.find_errors(size, start..self.walls.len(), |error| {
                    let at = find_number_position(scanner, text_len, error.module - start);
                    wall_errors.push((at, describe_wall_error(error, size)));
                    wall_errors.len() < MAX_ERRORS
                });
            }
            scanner.advance(text_len);

            let gap = match self.walls.len() {
                len if len == module_count => scanner.skip_final_gap()?,
                len if scanner.is_strict() && len.is_multiple_of(width) => scanner.skip_gap(Separator::LineFeed)?,
                _ => scanner.skip_gap(Separator::Space)?,
            };
            if gap.ends_line {
                lines.end_line();
            } else if self.walls.len() == module_count {
                return Err(scanner.stop_at_token(CastleError::TooManyNumbers { size }, EXPECTED));
            }
        }

        if lines.are_swapped || !wall_errors.is_empty() {
            self.defer_wall_errors(size, has_valid_tokens, wall_errors, scanner);
        }
        Ok(())
    }

    /// Appends at least one module and at most `requested_count`. The scanner must be at a token.
    #[inline(always)]
    fn parse_block<S: Simd>(
        &mut self,
        simd: S,
        requested_count: usize,
        size: Size,
        scanner: &mut Scanner,
    ) -> Result<Block, Stop> {
        let (count, text_len) = parse_fast_path(simd, scanner, requested_count.min(BLOCK_LEN), &mut self.numbers);
        let mut is_valid = true;
        if count == 0 {
            let number = read_module(scanner, self.walls.len(), size)?;
            (self.numbers[0], is_valid) = (number.unwrap_or(0), number.is_some());
        }
        self.walls.extend(simd, &self.numbers, count.max(1));
        Ok(Block { text_len, is_valid })
    }

    /// Parses and checks most of the remaining modules on all threads, where the scanner can.
    #[inline(never)]
    fn parse_fragments(&mut self, size: Size, scanner: &mut Scanner) -> Result<(), Stop> {
        const CHECKED_BLOCK_LEN: usize = 1 << 18;
        let parse = |parser: &mut Self, scanner: &mut Scanner| {
            parser.walls.clear();
            while scanner.peek().is_some() {
                let block =
                    dispatch!(scanner.instructions.0, simd => parser.parse_block(simd, BLOCK_LEN, size, scanner))?;
                scanner.advance(block.text_len);
                scanner.skip_gap(Separator::Space)?;
            }
            Ok(parser.walls.len())
        };
        let (start, walls) = (self.walls.len(), &mut self.walls);
        scanner.parse_fragments(size.cells() - walls.len(), 2, parse, |fragments| {
            walls.extend_in_parallel(&fragments.iter().map(|parser| &parser.walls).collect::<Vec<_>>(), size.cells());
        })?;

        let (walls, instructions) = (&*walls, scanner.instructions);
        let find_error = |first: usize| {
            let modules = first..walls.len().min(first + CHECKED_BLOCK_LEN);
            dispatch!(instructions.0, _ => walls.find_first_error(size, modules))
        };
        match (start..walls.len()).into_par_iter().step_by(CHECKED_BLOCK_LEN).find_map_any(find_error) {
            Some(error) => Err(scanner.stop(describe_wall_error(error, size))),
            None => Ok(()),
        }
    }

    /// Defers `wall_errors`, or instead one error about the header if the walls fit the transposed size.
    #[cold]
    fn defer_wall_errors(
        &self,
        size: Size,
        has_valid_tokens: bool,
        wall_errors: Vec<(Position, CastleError)>,
        scanner: &mut Scanner,
    ) {
        if has_valid_tokens
            && size != size.transposed()
            && self.walls.find_first_error(size.transposed(), 0..size.cells()).is_none()
        {
            let (problem, is_ambiguous) = (scanner.problem, wall_errors.is_empty());
            scanner
                .defer_error(scanner.get_header_position(), CastleError::SwappedHeader { size, problem, is_ambiguous });
        } else {
            wall_errors.into_iter().for_each(|(at, error)| scanner.defer_error(at, error));
        }
    }
}

/// Reads one token as the module at `index`. Returns `None` if it is invalid and the scanner continues after errors.
#[inline(never)]
fn read_module(scanner: &mut Scanner, index: usize, size: Size) -> Result<Option<u8>, Stop> {
    scanner.mark();
    match scanner.read_number(EXPECTED)? {
        Some(number @ 0..16) => Ok(Some(number as u8)),
        Some(number) => {
            let error = CastleError::ModuleTooLarge { number, index, size };
            scanner.report_error_at(scanner.get_mark_position(), error).map(|()| None)
        }
        None => Ok(None),
    }
}

/// Iterates over the offsets at which numbers start in `text`.
#[inline(always)]
fn find_number_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    let is_digit = |offset: usize| text.get(offset).is_some_and(u8::is_ascii_digit);
    (0..text.len()).filter(move |&offset| is_digit(offset) & !is_digit(offset.wrapping_sub(1)))
}

/// Returns the position of the number at `index` in a [`Block`] of `text_len` bytes.
#[cold]
fn find_number_position(scanner: &Scanner, text_len: usize, index: usize) -> Position {
    match find_number_starts(&scanner.padded_text()[..text_len]).nth(index) {
        Some(offset) => scanner.get_position_at(offset),
        None => scanner.get_mark_position(),
    }
}

#[cold]
fn describe_wall_error(WallError { module, side, has_wall }: WallError, size: Size) -> CastleError {
    let (row, column) = (module / size.width() + 1, module % size.width() + 1);
    match side {
        Side::West if column > 1 => CastleError::OneSidedWall { row, column, side, has_wall },
        Side::North if row > 1 => CastleError::OneSidedWall { row, column, side, has_wall },
        _ => CastleError::OuterGap { row, column, side },
    }
}

/// Detects a non-square castle in which every line has as many numbers as the header has rows.
struct SwappedLineDetector {
    /// The first line of an ordinary file clears it.
    are_swapped: bool,
    height: usize,
    /// The count of numbers on the current line.
    number_count: usize,
}

impl SwappedLineDetector {
    #[inline(always)]
    fn new(size: Size) -> Self {
        Self { are_swapped: size.width() != size.height(), height: size.height(), number_count: 0 }
    }

    /// Takes the text of a [`Block`], which is empty for a single token.
    #[inline(always)]
    fn scan_block(&mut self, mut text: &[u8]) {
        while self.are_swapped {
            let line_len = memchr2(b'\n', b'\r', text);
            let line = &text[..line_len.unwrap_or(text.len())];
            let ends_number = |[byte, next]: &[u8; 2]| usize::from(byte.is_ascii_digit() & !next.is_ascii_digit());
            let ends_with_number = text.is_empty() || line.last().is_some_and(u8::is_ascii_digit);
            self.number_count += line.array_windows().map(ends_number).sum::<usize>() + usize::from(ends_with_number);
            self.are_swapped = self.number_count <= self.height;
            let Some(line_len) = line_len else { break };
            self.end_line();
            text = &text[line_len + 1..];
        }
    }

    #[inline(always)]
    fn end_line(&mut self) {
        self.are_swapped &= self.number_count == 0 || self.number_count == self.height;
        self.number_count = 0;
    }
}

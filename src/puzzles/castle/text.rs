//! A castle's modules as text.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::Castle;
use super::error::CastleError;
use super::parser::CastleParser;
use super::walls::WallPlanes;
use crate::bits::{InstructionSet, ScratchSlot, with_scratch};
use crate::input::{CellFormat, ParseErrorKind, Scanner, Stop};
use crate::model::{Goal, Problem, Side, Size};
use crate::puzzles::Puzzle;

/// Each number with a space after it, and the length of that.
const TOKENS: [([u8; 4], usize); 16] = {
    let mut tokens = [([0; 4], 0); 16];
    let mut number = 0;
    while number < 16 {
        let ones = b'0' + number % 10;
        tokens[number as usize] = if number < 10 { ([ones, b' ', 0, 0], 2) } else { ([b'1', ones, b' ', 0], 3) };
        number += 1;
    }
    tokens
};

impl CellFormat for Castle {
    const ALLOWS_COMMAS: bool = true;

    fn write_cells(&self, out: &mut Vec<u8>) {
        let (width, cells) = (self.size().width(), self.size().cells());
        let mut end = out.len();
        out.resize(end + 3 * cells + 4, 0);
        let mut remaining_in_row = width;
        dispatch!(InstructionSet::current().0, simd => {
            for at in (0..cells).step_by(64) {
                let mut numbers = u8x64::splat(simd, 0);
                for (walls, side) in self.walls_from(at).into_iter().zip(Side::ALL) {
                    numbers = mask8x64::from_bitmask(simd, walls).select(numbers | side as u8, numbers);
                }
                for &number in &numbers.as_slice()[..(cells - at).min(64)] {
                    let (token, length) = TOKENS[usize::from(number & 15)];
                    out[end..end + 4].copy_from_slice(&token);
                    end += length;
                    remaining_in_row -= 1;
                    if remaining_in_row == 0 {
                        (out[end - 1], remaining_in_row) = (b'\n', width);
                    }
                }
            }
        });
        out.truncate(end);
    }

    #[inline]
    fn read_cells(&mut self, size: Size, scanner: &mut Scanner) -> Result<(), Stop> {
        const MAX_RETAINED_MODULE_COUNT: usize = 1 << 20;
        thread_local!(static PARSER: ScratchSlot<CastleParser> = const { ScratchSlot::new(None) });
        with_scratch(&PARSER, |parser| {
            let result = dispatch!(scanner.instructions.0, simd => parser.parse_castle(simd, size, scanner));
            let [_, _, east, south] = &mut parser.walls.0;
            (self.east.size, self.south.size) = (size, size);
            std::mem::swap(&mut self.east.bits, east);
            std::mem::swap(&mut self.south.bits, south);
            if size.cells() > MAX_RETAINED_MODULE_COUNT {
                parser.walls = WallPlanes::default();
            }
            result
        })
    }

    #[inline]
    fn reject_extra_cells(size: Size, scanner: &mut Scanner) -> Result<(), Stop> {
        if scanner.is_header_ahead() { Ok(()) } else { Err(scanner.stop(CastleError::TooManyNumbers { size })) }
    }

    #[inline]
    fn check_rules(&self, problem: &Problem, is_strict: bool) -> Option<ParseErrorKind> {
        ((is_strict || problem.goal() == Goal::BestWall) && !self.is_legal()).then(|| CastleError::OneRoom.into())
    }
}

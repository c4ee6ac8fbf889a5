//! A maze's rows as text.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::Maze;
use super::parser::{parse_maze, reject_extra_row};
use crate::bits::{InstructionSet, store};
use crate::input::{CellFormat, Scanner, Stop};
use crate::model::Size;
use crate::puzzles::Puzzle;

impl CellFormat for Maze {
    const ALLOWS_COMMAS: bool = false;

    fn write_cells(&self, out: &mut Vec<u8>) {
        let (width, height) = self.size().sides();
        let (start, length) = (out.len(), (width + 1) * height);
        out.resize(start + length + 64, 0);
        let text = &mut out[start..];
        dispatch!(InstructionSet::current().0, simd => {
            for y in 0..height {
                for x in (0..width).step_by(64) {
                    let slashes = mask8x64::from_bitmask(simd, self.slashes.piece(x, y));
                    let cells = slashes.select(u8x64::splat(simd, b'/'), u8x64::splat(simd, b'\\'));
                    store(cells, text, y * (width + 1) + x);
                }
                text[y * (width + 1) + width] = b'\n';
            }
        });
        out.truncate(start + length);
    }

    #[inline]
    fn read_cells(&mut self, size: Size, scanner: &mut Scanner) -> Result<(), Stop> {
        self.slashes.size = size;
        self.slashes.bits.clear();
        parse_maze(size, &mut self.slashes.bits, scanner)
    }

    #[inline]
    fn reject_extra_cells(size: Size, scanner: &mut Scanner) -> Result<(), Stop> {
        reject_extra_row(size, scanner)
    }
}

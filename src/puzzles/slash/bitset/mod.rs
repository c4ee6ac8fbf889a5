//! The fast solver: corridors never fork, so a sweep down the rows need only keep each open path by its two ends.
//!
//! ```text
//! for each row y, and each pair of neighbouring cells:
//!     \\ or //   a path slides down, one column over
//!     /\         a path is born, with two ends and a weight of -y
//!     \/         two ends meet: add y to the weight, and
//!                if they are the ends of one path, count a loop of length 4 * weight
//!                else join their paths, and add the weights
//! ```
//!
//! Optimizations, each with its precondition:
//!
//! 1. **A lane for each column** ([`sweep`]). Slides and births are shifts and blends, by the masks of [`tile`].
//!    Requires that a slide changes no weight, and that a birth is numbered by its position.
//! 2. **Diamonds by mask** ([`tile`]). `\/` directly under `/\` is counted, not joined. Requires that both
//!    ends of a birth are still side by side.
//! 3. **Deferred joins in bands** ([`joins`]). Meetings are listed, and up to four lists are applied in an interleaved loop
//!    without branches. Requires that the lists share no vertex.
//! 4. **Tiles and slabs** ([`seams`]). Vertices and weights are 16 bits, and threads take ranges of rows. Requires
//!    that paths which cross a tile's border are linked in 32 bits.
//! 5. **No sweep** for a maze that fits in one [`word`], or in which every `\/` closes a diamond.

mod joins;
mod seams;
mod sweep;
#[cfg(test)]
mod tests;
mod tile;
mod word;

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::Maze;
use crate::bits::{InstructionSet, RowEndMask, ScratchSlot, Word, low_bits, with_scratch};
use crate::model::Answer;
use crate::puzzles::{Puzzle, split_into_slabs};
use seams::Seams;
use sweep::Sweep;
use tile::{TILE_HEIGHT, TILE_WIDTH, Tile};

thread_local!(static SWEEP: ScratchSlot<Sweep> = const { ScratchSlot::new(None) });

pub(super) fn solve(maze: &Maze, instructions: InstructionSet) -> Answer {
    let (width, height) = maze.size().sides();
    let shortcut = dispatch!(instructions.0, _ => match maze.size().cells() {
        _ if width == 1 || height == 1 => Some(Answer::default()),
        cells if cells <= u64::MAX_CELLS => word::solve::<u64>(maze),
        cells if cells <= u128::MAX_CELLS => word::solve::<u128>(maze),
        _ => solve_if_only_diamonds(maze),
    });
    if let Some(loops) = shortcut {
        return loops;
    }
    if maze.size().is_narrow() {
        return solve(&maze.transposed(), instructions);
    }
    if width <= TILE_WIDTH && height <= TILE_HEIGHT {
        let tile = Tile { left: 0, top: 0, width, height };
        return with_scratch(
            &SWEEP,
            |sweep| dispatch!(instructions.0, simd => sweep_tile::<_, false>(simd, sweep, maze, tile)),
        );
    }
    let solve_rows = |rows| {
        solve_slab(
            maze,
            rows,
            |sweep, tile| dispatch!(instructions.0, simd => sweep_tile::<_, true>(simd, sweep, maze, tile)),
        )
    };
    match split_into_slabs(maze.size()).as_slice() {
        [all] => solve_rows(all.clone()).loops,
        slabs => seams::merge_slabs(&slabs.par_iter().cloned().map(solve_rows).collect::<Vec<_>>()),
    }
}

/// The loops of a maze in which each `\/` below the first row is right under `/\`. Any larger loop has one that is not.
#[inline(always)]
fn solve_if_only_diamonds(maze: &Maze) -> Option<Answer> {
    let (cells, width) = (&maze.slashes.bits, maze.size().width());
    let (mut row_ends, mut count, mut at) = (RowEndMask::new(width, 0), 0, 0);
    while at + width < cells.len() {
        let has_neighbour = !row_ends.next_word() & low_bits(cells.len() - width - at);
        let valleys = !cells.window(at + width) & cells.window(at + width + 1) & has_neighbour;
        if valleys & (!cells.window(at) | cells.window(at + 1)) != 0 {
            return None;
        }
        (count, at) = (count + valleys.count_ones(), at + 64);
    }
    Some(summarize_diamonds(count))
}

#[inline(always)]
fn summarize_diamonds(count: u32) -> Answer {
    Answer::new(count, 4 * count.min(1))
}

#[inline(always)]
fn sweep_tile<S: Simd, const SIDES: bool>(simd: S, sweep: &mut Sweep, maze: &Maze, tile: Tile) -> Answer {
    sweep.run::<S, S::u16s, SIDES>(simd, maze, tile)
}

/// Sweeps `rows` tile by tile. `sweep_tile` must record the sides.
fn solve_slab(maze: &Maze, rows: Range<usize>, sweep_tile: impl Fn(&mut Sweep, Tile) -> Answer) -> Seams {
    let width = maze.size().width();
    let mut seams = Seams::new(maze.size(), rows.len());
    with_scratch(&SWEEP, |sweep| {
        for top in rows.clone().step_by(TILE_HEIGHT) {
            for left in (0..width).step_by(TILE_WIDTH) {
                let tile =
                    Tile { left, top, width: TILE_WIDTH.min(width - left), height: TILE_HEIGHT.min(rows.end - top) };
                seams.loops.add(sweep_tile(sweep, tile));
                seams.add_tile(tile, sweep);
            }
            seams.advance_tile_row();
        }
    });
    seams
}

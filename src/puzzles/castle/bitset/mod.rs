//! The fast solver: each module passes its area on through one door, so most rooms never need a label.
//!
//! ```text
//! for each module, in reading order:
//!     area  = 1 + west.area + north.area                 the flows that enter it
//!     label = west.label or north.label
//!     if both have labels, unite them
//!     if both exits are open and label is none: label = a new one           a fork
//!     if no exit is open: add area to label, or else count a room           a dead end
//!     pass label through each open exit, and area through the first of east and south
//! count each set of labels as a room
//! ```
//!
//! Optimizations, each with its precondition:
//!
//! 1. **Wavefront** ([`schedule`], [`flows`]). Each lane takes a row and runs one step behind the row above, so a step
//!    is one lane shift and some arithmetic. Requires that a module depends only on its west and north neighbours.
//! 2. **Door sliding** ([`doors`]). Doors move south and east by bit arithmetic, which halves the unions and deposits.
//!    Requires that a move changes no module's room.
//! 3. **Deferred events** ([`events`], [`labels`]). The vector loop only marks unions and deposits, and scalar loops
//!    apply them later. Requires that no flow depends on the result of a union.
//! 4. **16-bit lanes** ([`wavefront`]). Requires that, between batches of steps, large areas are spilled to 32-bit
//!    counters, and labels are renumbered before they run out.
//! 5. **Slabs** ([`slab`]). Threads sweep ranges of rows apart. Requires a label for each door between two slabs.
//! 6. **The best wall from the same sweep** ([`best_wall`]). Requires a 16-bit index for every module.
//! 7. **Folding** ([`fold`]). The parts of a long castle of few rows are stacked to fill the lanes. Requires columns
//!    whose east side no door crosses.
//! 8. **No sweep** for a castle that fits in one [`word`], or that is a single row or column ([`line`](mod@line)).

mod best_wall;
mod doors;
mod events;
mod flows;
mod fold;
mod labels;
mod line;
mod schedule;
mod slab;
#[cfg(test)]
mod tests;
mod wavefront;
mod word;

use std::ops::Range;

use fearless_simd::{Simd, dispatch, u16x8};
use rayon::prelude::*;

use super::{Castle, union_find};
use crate::bits::{InstructionSet, ScratchSlot, Word, with_scratch};
use crate::model::{Answer, Goal};
use crate::puzzles::{PARALLEL_CELLS, Puzzle, split_into_slabs};
use slab::Slab;
use wavefront::Wavefront;

pub(super) fn solve(castle: &Castle, goal: Goal, instructions: InstructionSet) -> Answer {
    let size = castle.size();
    match goal {
        Goal::BestWall if best_wall::supports_size(size) => {
            sweep_rows(castle, 0..size.height(), goal, instructions).closed
        }
        Goal::BestWall => union_find::solve(castle, goal, instructions),
        _ if size.height() == 1 => dispatch!(instructions.0, _ => line::solve(&castle.east.bits)),
        _ if size.width() == 1 => dispatch!(instructions.0, _ => line::solve(&castle.south.bits)),
        _ if size.cells() <= u64::MAX_CELLS => dispatch!(instructions.0, _ => word::solve::<u64>(castle)),
        _ if size.cells() <= u128::MAX_CELLS => dispatch!(instructions.0, _ => word::solve::<u128>(castle)),
        _ if size.is_narrow() => solve(&castle.transposed(), goal, instructions),
        _ if let Some(folded) = fold::fold_castle(castle) => {
            let rooms = solve(&folded, goal, instructions);
            Answer::new(rooms.count - (folded.size().cells() - size.cells()) as u32, rooms.largest)
        }
        _ if size.cells() < PARALLEL_CELLS => sweep_rows(castle, 0..size.height(), goal, instructions).closed,
        _ => {
            let slabs = split_into_slabs(size).into_par_iter().map(|rows| sweep_rows(castle, rows, goal, instructions));
            slab::merge_slabs(&slabs.collect::<Vec<_>>())
        }
    }
}

fn sweep_rows(castle: &Castle, rows: Range<usize>, goal: Goal, instructions: InstructionSet) -> Slab {
    thread_local!(static WAVEFRONT: ScratchSlot<Wavefront> = const { ScratchSlot::new(None) });
    let mut slab = Slab { rows, ..Slab::default() };
    with_scratch(&WAVEFRONT, |wavefront| {
        // A wavefront fills no more lanes than the shorter side has modules, and a short vector shifts faster.
        if castle.size().width().min(castle.size().height()) <= 8 {
            dispatch!(instructions.0, simd => wavefront.sweep::<_, u16x8<_>>(simd, castle, goal, &mut slab));
        } else {
            dispatch!(instructions.0, simd => sweep_native_width(simd, wavefront, castle, goal, &mut slab));
        }
    });
    slab
}

#[inline(always)]
fn sweep_native_width<S: Simd>(simd: S, wavefront: &mut Wavefront, castle: &Castle, goal: Goal, slab: &mut Slab) {
    wavefront.sweep::<S, S::u16s>(simd, castle, goal, slab);
}

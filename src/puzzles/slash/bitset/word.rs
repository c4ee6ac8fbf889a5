//! A maze that fits in one [`Word`]: a flood fill of the corners of its cells, which the slashes connect.
//!
//! Each component that does not reach the border has one loop around it. The loop's length is 4 for each corner, less
//! 4 for each diamond that the component encloses, provided that it encloses nothing else.

use crate::bits::{Word, fill_components};
use crate::model::Answer;
use crate::puzzles::{Maze, Puzzle};

/// Requires at least two rows and columns, and at most `W::MAX_CELLS` cells. Returns `None` if a loop lies within
/// another and is no diamond.
#[inline(always)]
pub(super) fn solve<W: Word>(maze: &Maze) -> Option<Answer> {
    let (width, height) = maze.size().sides();
    let cells = W::low_bits(width * height);
    // A corner has the index of the cell to its lower right. The remainders only show that the shifts are short.
    let (right_shift, left_shift) = ((width + 1) % 64, (width - 1) % 64);
    let inner_row = W::low_bits(width) - W::one();
    let inner = (1..height).fold(W::zero(), |corners, _| (corners | inner_row) << (width % 64));

    // The corners with an edge to the lower right and to the lower left.
    let slashes = W::from_bits(&maze.slashes.bits);
    let (right_edges, left_edges) = (!slashes & cells, slashes << 1);
    let grow = |mut corners: W| {
        corners = corners | (corners & right_edges) << right_shift | (corners & left_edges) << left_shift;
        corners | corners >> right_shift & right_edges | corners >> left_shift & left_edges
    };

    // The last row of corners may not fit in the word, so its neighbours are added by hand.
    let last_row = !(cells >> (width % 64)) & (right_edges | left_edges);
    let mut outside = !inner | last_row;
    while let grown = grow(outside)
        && grown != outside
    {
        outside = grown;
    }

    let (right_edges, left_edges) = (right_edges & !outside, left_edges & !outside);
    let connected = right_edges | left_edges | right_edges << right_shift | left_edges << left_shift;
    let diamond_tops = right_edges & left_edges & right_edges >> left_shift & left_edges >> right_shift;
    let (count, max_weight) = fill_components(connected, !diamond_tops, grow);

    // By Euler's formula, this many faces are enclosed.
    let face_count = right_edges.count_ones() + left_edges.count_ones() + count - connected.count_ones();
    let mut loops = super::summarize_diamonds((!outside & !connected).count_ones());
    loops.add(Answer::new(count, 4 * max_weight));
    (face_count == diamond_tops.count_ones()).then_some(loops)
}

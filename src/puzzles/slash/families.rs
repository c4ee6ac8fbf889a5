//! The maze families. Their output never changes between releases: a changed family needs a new name.
//!
//! Slashes join the corners of cells, and only corners of the same parity `x + y`. Every cluster of joined corners that
//! does not reach the border has one loop around it, and a tree of `n` corners has a loop of length `4n`.

use super::Maze;
use crate::bits::low_bits;
use crate::generate::{Density, Family, Random};
use crate::model::{Plane, Size};
use crate::puzzles::build_oriented;

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

pub(super) const ALL: &[Family<Maze>] = &[
    Family::uniform("each cell is / with the density as its probability", build_uniform),
    Family::shaped("diamonds", "packed diamonds: the most loops", build_diamonds),
    Family::shaped("giant-loop", "one loop of the maximum length", build_giant_loop),
    Family::shaped("rings", "nested rings", build_rings),
    Family::shaped("loop-free", "winding corridors, and no loop", build_loop_free),
    Family::shaped("near-miss", "the giant loop, opened by one flip", build_near_miss),
    Family::shaped("border-loops", "loops that touch the border, among open paths", build_border_loops),
    Family::every(Size::cells, decode_pattern),
];

fn build_uniform(size: Size, density: Density, random: &mut Random) -> Maze {
    Maze { slashes: Plane::from_words(size, |_| random.next_bits(density)) }
}

/// Bit `i` of the pattern is cell `i`.
fn decode_pattern(size: Size, pattern: u64) -> Maze {
    Maze { slashes: Plane::from_words(size, |_| pattern) }
}

/// Returns the cells of row `y` whose slash would join corners of this parity as `\`; the others would as `/`.
fn get_backslash_mask(y: usize, parity: usize) -> u64 {
    EVEN_COLUMNS << ((y + parity) % 2)
}

/// Builds a maze from `edges(x, y)`: which of the 64 cells from `(x, y)` on join corners of this parity.
fn from_edges(size: Size, parity: usize, mut edges: impl FnMut(usize, usize) -> u64) -> Maze {
    Maze { slashes: Plane::from_rows(size, |x, y| edges(x, y) ^ get_backslash_mask(y, parity)) }
}

/// Returns a parity that at least half of the inner corners have.
fn choose_majority_parity(size: Size, random: &mut Random) -> usize {
    if size.width().is_multiple_of(2) && size.height().is_multiple_of(2) { 0 } else { random.next_below(2) }
}

fn build_diamonds(size: Size, random: &mut Random) -> Maze {
    from_edges(size, choose_majority_parity(size, random), |_, _| 0)
}

/// Joins each corner below a row of cells to a random one of the two corners above it.
struct ParentEdgeSelector<'a> {
    random: &'a mut Random,
    parity: usize,
    /// Only the cells in `first..=last` may hold an edge.
    first: usize,
    last: usize,
    carry: u64,
}

impl ParentEdgeSelector<'_> {
    fn get_column_mask(&self, x: usize) -> u64 {
        low_bits((self.last + 1).saturating_sub(x)) & !low_bits(self.first.saturating_sub(x))
    }

    /// Returns the edges among the 64 cells from `(x, y)`. Must be called from left to right within a row.
    fn select_edges(&mut self, x: usize, y: usize) -> u64 {
        let column_bit = |column: usize| column.checked_sub(x).map_or(0, |bit| 1u64.unbounded_shl(bit as u32));
        // A corner lies between a cell of `backslashes` and the next cell, and takes exactly one of the two.
        let backslashes = get_backslash_mask(y, self.parity);
        let by_left = (self.random.next_word() | column_bit(self.last)) & self.get_column_mask(x) & backslashes;
        let taken = by_left << 1 | if x == 0 { 0 } else { self.carry };
        self.carry = by_left >> 63;
        (by_left | !taken & !backslashes) & self.get_column_mask(x)
    }
}

fn build_loop_free(size: Size, random: &mut Random) -> Maze {
    build_oriented(size, random, |size, random| {
        let parity = random.next_below(2);
        let mut selector = ParentEdgeSelector { random, parity, first: 0, last: size.width() - 1, carry: 0 };
        from_edges(size, parity, |x, y| selector.select_edges(x, y))
    })
}

/// Builds a tree of all inner corners of `parity`: a zigzag along the top, with the other corners as descendants.
fn build_spanning_tree(size: Size, parity: usize, random: &mut Random) -> Maze {
    let mut selector = ParentEdgeSelector { random, parity, first: 1, last: size.width() - 2, carry: 0 };
    from_edges(size, parity, |x, y| match y {
        1 => selector.get_column_mask(x),
        _ if y == 0 || y == size.height() - 1 => 0,
        _ => selector.select_edges(x, y),
    })
}

/// Returns a maze with the longest loop, and a cell whose flip connects its tree to the border.
fn build_longest_loop(size: Size, random: &mut Random) -> (Maze, (usize, usize)) {
    let (width, height) = size.sides();
    if width > 2 && height > 2 {
        let parity = choose_majority_parity(size, random);
        let x = 1 + random.next_below(width - 2);
        return (build_spanning_tree(size, parity, random), (x, 0));
    }
    // In a strip no two inner corners can be joined, so one of them is the whole tree.
    let mut maze = Maze { slashes: Plane::filled(size, true) };
    let (x, y) = (random.next_below(width - 1), random.next_below(height - 1));
    if width > 1 && height > 1 {
        maze.set_diamond(x + 1, y + 1);
    }
    (maze, (x, y))
}

fn build_giant_loop(size: Size, random: &mut Random) -> Maze {
    build_oriented(size, random, |size, random| build_longest_loop(size, random).0)
}

fn build_near_miss(size: Size, random: &mut Random) -> Maze {
    build_oriented(size, random, |size, random| {
        let (mut maze, (x, y)) = build_longest_loop(size, random);
        maze.slashes.set(x, y, !maze.is_slash(x, y));
        maze
    })
}

fn build_rings(size: Size, random: &mut Random) -> Maze {
    let (width, height) = size.sides();
    let radius = width.min(height) / 2;
    let mut centre = |side: usize| radius + random.next_below(side - 2 * radius + 1);
    let (centre_x, centre_y) = (centre(width), centre(height));
    let slashes = Plane::from_rows(size, |x, y| {
        let left_of_centre = low_bits(centre_x.saturating_sub(x));
        if y < centre_y { left_of_centre } else { !left_of_centre }
    });
    Maze { slashes }
}

fn build_border_loops(size: Size, random: &mut Random) -> Maze {
    let (width, height) = size.sides();
    let mut maze = build_loop_free(size, random);
    if width > 1 && height > 1 {
        for (side, length) in [width, width, height, height].into_iter().enumerate() {
            let mut along = 1 + random.next_below((length - 1).min(3));
            while along < length {
                let (x, y) = [(along, 1), (along, height - 1), (1, along), (width - 1, along)][side];
                maze.set_diamond(x, y);
                along += 2 + random.next_below(6);
            }
        }
    }
    maze
}

impl Maze {
    /// Creates a loop of length 4 around the inner corner `(x, y)`.
    fn set_diamond(&mut self, x: usize, y: usize) {
        for (x, y, is_slash) in [(x - 1, y - 1, true), (x, y - 1, false), (x - 1, y, false), (x, y, true)] {
            self.slashes.set(x, y, is_slash);
        }
    }
}

//! The reference: the textbook flood fill. It shares no logic with the other solvers.
//!
//! Each cell becomes 2 x 2 squares, and its two open squares stand for its two triangles:
//!
//! ```text
//! . /     \ .
//! / .     . \
//! ```
//!
//! The squares are one flat array with a filled border, so a neighbour is a fixed index offset and needs no range check.

use super::Maze;
use crate::model::Answer;
use crate::puzzles::Puzzle;

#[derive(Clone, Copy, PartialEq)]
enum Square {
    Open,
    Filled,
    Slash,
    Backslash,
}

struct Image {
    squares: Vec<Square>,
    /// The index offset between vertical neighbours.
    stride: usize,
    /// The indices of filled squares whose neighbours have not been visited.
    stack: Vec<u32>,
}

pub(super) fn solve(maze: &Maze) -> Answer {
    let (width, height) = (2 * maze.size().width(), 2 * maze.size().height());
    let mut image = upscale_maze(maze);

    // A region that touches the edge of the maze is not a loop.
    for x in 1..=width {
        image.fill_region(image.stride + x);
        image.fill_region(height * image.stride + x);
    }
    for y in 1..=height {
        image.fill_region(y * image.stride + 1);
        image.fill_region(y * image.stride + width);
    }

    let (mut loop_count, mut max_length) = (0, 0);
    for index in 0..image.squares.len() {
        if image.squares[index] == Square::Open {
            loop_count += 1;
            max_length = max_length.max(image.fill_region(index));
        }
    }
    Answer::new(loop_count, max_length)
}

fn upscale_maze(maze: &Maze) -> Image {
    use Square::{Backslash, Filled, Open, Slash};
    const BLOCKS: [[Square; 4]; 2] = [[Backslash, Open, Open, Backslash], [Open, Slash, Slash, Open]];
    let (width, height) = maze.size().sides();
    let stride = 2 * width + 2;
    let mut squares = vec![Filled; stride * (2 * height + 2)];
    for y in 0..height {
        for x in 0..width {
            let block = BLOCKS[usize::from(maze.is_slash(x, y))];
            let top_left = (2 * y + 1) * stride + 2 * x + 1;
            squares[top_left..][..2].copy_from_slice(&block[..2]);
            squares[top_left + stride..][..2].copy_from_slice(&block[2..]);
        }
    }
    Image { squares, stride, stack: Vec::new() }
}

impl Image {
    /// Fills the open region that contains `start`, and returns its number of squares.
    fn fill_region(&mut self, start: usize) -> u32 {
        let Self { squares, stride, stack } = self;
        if squares[start] != Square::Open {
            return 0;
        }
        squares[start] = Square::Filled;
        stack.push(start as u32);
        let mut square_count = 0;
        while let Some(index) = stack.pop() {
            square_count += 1;
            let index = index as usize;
            let (left, right, up, down) = (index - 1, index + 1, index - *stride, index + *stride);
            // A diagonal step passes between two squares. A slash that lies across the step occupies both.
            let is_blocked = |a: usize, b: usize, slash| (squares[a] == slash) & (squares[b] == slash);
            let steps = [
                (left, false),
                (right, false),
                (up, false),
                (down, false),
                (up - 1, is_blocked(up, left, Square::Slash)),
                (up + 1, is_blocked(up, right, Square::Backslash)),
                (down - 1, is_blocked(down, left, Square::Backslash)),
                (down + 1, is_blocked(down, right, Square::Slash)),
            ];
            for (neighbour, is_blocked) in steps {
                if (squares[neighbour] == Square::Open) & !is_blocked {
                    squares[neighbour] = Square::Filled;
                    stack.push(neighbour as u32);
                }
            }
        }
        square_count
    }
}

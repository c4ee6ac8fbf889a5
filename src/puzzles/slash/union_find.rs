//! Disjoint sets over the points where corridors cross the lines between rows. It also labels loops for pictures.
//!
//! Each point stands for the two triangles that touch it, one above and one below.

use super::Maze;
use crate::bits::{Forest, Region, Sets};
use crate::model::Answer;
use crate::puzzles::Puzzle;

/// Stands for all corridors that reach the border. As the lowest member, it is their root.
const OUTSIDE: usize = 0;

/// Which corridor each point is on. Point `(x, line)` is the middle of the top edge of cell `(x, line)`.
pub(super) struct Corridors {
    sets: Sets,
    width: usize,
}

fn index_point(width: usize, x: usize, line: usize) -> usize {
    1 + line * width + x
}

impl Corridors {
    pub fn new(maze: &Maze) -> Self {
        let (width, height) = maze.size().sides();
        let point_count = index_point(width, width, height);
        let mut forest = Forest::singletons(point_count);
        for x in 0..width {
            forest.attach(index_point(width, x, 0), OUTSIDE);
            forest.attach(index_point(width, x, height), OUTSIDE);
        }
        for y in 0..height {
            // Each vertical edge joins the point that the cell on its left leads to with that of the cell on its right.
            let mut from_left = OUTSIDE;
            for x in 0..width {
                let (top, bottom) = (index_point(width, x, y), index_point(width, x, y + 1));
                let (left, right) = if maze.is_slash(x, y) { (top, bottom) } else { (bottom, top) };
                forest.unite(from_left, left);
                from_left = right;
            }
            forest.unite(from_left, OUTSIDE);
        }
        Self { sets: forest.into_sets(std::iter::repeat_n(2, point_count)), width }
    }

    /// The loop through a point, unless its corridor reaches the border.
    pub fn find_loop(&self, x: usize, line: usize) -> Option<Region> {
        Some(self.sets.get_set(index_point(self.width, x, line))).filter(|corridor| corridor.id as usize != OUTSIDE)
    }

    pub fn summarize_loops(&self) -> Answer {
        Answer::from_sets(self.sets.summarize_sets(OUTSIDE + 1))
    }
}

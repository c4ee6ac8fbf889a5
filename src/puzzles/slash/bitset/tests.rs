//! Runs the sweep with 32 lanes, whatever the CPU's vector width.

use fearless_simd::{Level, dispatch, u16x32};

use super::seams::merge_slabs;
use super::{Maze, solve_slab};
use crate::model::{Goal, Size};
use crate::puzzles::Puzzle;

#[test]
fn thirty_two_lanes_agree_at_vector_tile_and_slab_boundaries() {
    for width in [2, 31, 32, 33, 63, 64, 65, 96, 127, 128, 129, 257] {
        for height in [2, 7, 8, 9, 40, 255, 256, 257] {
            let is_slash =
                |x: usize, y: usize| xxhash_rust::xxh3::xxh3_64(&(y * width + x).to_le_bytes()).is_multiple_of(2);
            let maze = Maze::from_fn(Size::new(width, height).unwrap(), is_slash);
            let solve_rows = |rows| {
                solve_slab(
                    &maze,
                    rows,
                    |sweep, tile| dispatch!(Level::baseline(), simd => sweep.run::<_, u16x32<_>, true>(simd, &maze, tile)),
                )
            };
            let expected = maze.union_find(Goal::Regions);
            assert_eq!(solve_rows(0..height).loops, expected, "{width}x{height}");
            let slabs = [0..height / 2, height / 2..height].map(solve_rows);
            assert_eq!(merge_slabs(&slabs), expected, "{width}x{height} in two slabs");
        }
    }
}

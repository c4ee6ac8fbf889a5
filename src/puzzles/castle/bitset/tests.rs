//! Runs the wavefront with every lane count, whatever the CPU's vector width.

use fearless_simd::{Level, dispatch, u16x8, u16x16, u16x32};

use super::slab::{Slab, merge_slabs};
use super::wavefront::Wavefront;
use super::{Castle, best_wall};
use crate::bits::MAX_LANES;
use crate::model::{Goal, Side, Size};
use crate::puzzles::Puzzle;

/// Returns pseudorandom bits that depend on all arguments.
fn hash_wall(x: usize, y: usize, side: Side) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&[side as u8], (x as u64) << 32 | y as u64)
}

fn build_random_castle(width: usize, height: usize, wall_percent: u64) -> Castle {
    Castle::from_fn(Size::new(width, height).unwrap(), |x, y, side| hash_wall(x, y, side) % 100 < wall_percent)
}

/// Asserts that slabs of `slab_height` rows give the answer of `union-find` with 8, 16 and 32 lanes.
#[track_caller]
fn assert_lane_counts_agree(wavefront: &mut Wavefront, castle: &Castle, goal: Goal, slab_height: usize) {
    let (size, expected) = (castle.size(), castle.union_find(goal));
    for lane_count in [8, 16, 32] {
        let sweep_slab = |top: usize| {
            let mut slab = Slab { rows: top..size.height().min(top + slab_height), ..Slab::default() };
            dispatch!(Level::baseline(), simd => match lane_count {
                8 => wavefront.sweep::<_, u16x8<_>>(simd, castle, goal, &mut slab),
                16 => wavefront.sweep::<_, u16x16<_>>(simd, castle, goal, &mut slab),
                _ => wavefront.sweep::<_, u16x32<_>>(simd, castle, goal, &mut slab),
            });
            slab
        };
        let slabs: Vec<_> = (0..size.height()).step_by(slab_height).map(sweep_slab).collect();
        let actual = if let [slab] = &slabs[..] { slab.closed } else { merge_slabs(&slabs) };
        assert_eq!(actual, expected, "{size} with {lane_count} lanes and slab_height {slab_height}");
    }
}

#[test]
fn lane_counts_agree_at_band_batch_and_slab_boundaries() {
    let mut wavefront = Wavefront::default();
    for width in [1, 2, 9, 10, 11, 17, 18, 19, 31, 32, 33, 34, 35, 55, 56, 57, 63, 64, 65, 113] {
        for height in [1, 3, 31, 32, 33, 63, 64, 65, 97] {
            let castle = build_random_castle(width, height, [50, 30, 10][(width + height) % 3]);
            let goal = if best_wall::supports_size(castle.size()) { Goal::BestWall } else { Goal::Regions };
            assert_lane_counts_agree(&mut wavefront, &castle, goal, height);
            assert_lane_counts_agree(&mut wavefront, &castle, Goal::Regions, MAX_LANES);
        }
    }
}

#[test]
fn lane_counts_agree_when_areas_spill_and_labels_are_renumbered() {
    let mut wavefront = Wavefront::default();
    for (width, height, wall_percent) in [(300, 300, 0), (300, 300, 1), (20_000, 70, 45), (3, 20_000, 20)] {
        let castle = build_random_castle(width, height, wall_percent);
        assert_lane_counts_agree(&mut wavefront, &castle, Goal::Regions, height);
        assert_lane_counts_agree(&mut wavefront, &castle, Goal::Regions, 2 * MAX_LANES);
    }
}

/// The first rows use up a varying share of the labels, and then each column of the slab's last row needs a new one.
#[test]
fn bottom_doors_get_labels_when_few_are_left() {
    let mut wavefront = Wavefront::default();
    for random_width in [10_000, 14_000, 18_000] {
        let castle = Castle::from_fn(Size::new(20_000, MAX_LANES + 1).unwrap(), |x, y, side| match y {
            ..30 => x >= random_width || hash_wall(x, y, side).is_multiple_of(2),
            30 => true,
            _ => side == Side::East,
        });
        assert_lane_counts_agree(&mut wavefront, &castle, Goal::Regions, MAX_LANES);
    }
}

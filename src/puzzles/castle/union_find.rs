//! Disjoint sets over runs, the stretches of a row between walls. It also labels rooms for pictures.

use fearless_simd::{dispatch, prelude::*};

use super::Castle;
use crate::bits::{Forest, InstructionSet, Region, Sets, iterate_set_bits, load, low_bits, store};
use crate::model::{Answer, Goal, Merge, Side, Wall};
use crate::puzzles::Puzzle;

pub(super) fn solve(castle: &Castle, goal: Goal, instructions: InstructionSet) -> Answer {
    dispatch!(instructions.0, simd => {
        let rooms = Rooms::new(castle);
        Answer { merge: if goal == Goal::BestWall { rooms.find_best_wall(simd) } else { None }, ..Answer::from_sets(rooms.sets.summarize_sets(0)) }
    })
}

/// Numbers a castle's runs in reading order.
struct Runs<'a> {
    ends: &'a [u64],
    /// The number of runs that end before each word of 64 modules, followed by the total.
    run_counts: Vec<u32>,
}

impl<'a> Runs<'a> {
    #[inline(always)]
    fn new(castle: &'a Castle) -> Self {
        let ends = castle.east.bits.words();
        let mut runs = 0;
        let before = ends.iter().chain(&[0]).map(|word| {
            runs += word.count_ones();
            runs - word.count_ones()
        });
        Self { ends, run_counts: before.collect() }
    }

    #[inline(always)]
    fn find_run(&self, module: usize) -> usize {
        (self.run_counts[module / 64] + (self.ends[module / 64] & low_bits(module % 64)).count_ones()) as usize
    }

    #[inline(always)]
    fn iterate_lengths(&self) -> impl Iterator<Item = u32> {
        let ends = self
            .ends
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| iterate_set_bits(word).map(move |bit| 64 * index + bit));
        ends.scan(0, |start, end| Some((end + 1 - std::mem::replace(start, end + 1)) as u32))
    }
}

/// Which room each module is in.
pub(super) struct Rooms<'a> {
    castle: &'a Castle,
    runs: Runs<'a>,
    sets: Sets,
}

impl<'a> Rooms<'a> {
    #[inline(always)]
    pub fn new(castle: &'a Castle) -> Self {
        let (east, south) = (&castle.east.bits, &castle.south.bits);
        let (width, cells) = (castle.size().width(), castle.size().cells());
        let runs = Runs::new(castle);
        let mut forest = Forest::singletons(runs.run_counts[runs.ends.len()] as usize);
        for at in (0..cells - width).step_by(64) {
            let (upper, lower) = (east.window(at), east.window(at + width));
            let (first_upper, first_lower) = (runs.find_run(at), runs.find_run(at + width));
            let find_runs = |bit: usize| {
                let count_ends = |ends: u64| (ends & !(u64::MAX << bit)).count_ones() as usize;
                (first_upper + count_ends(upper), first_lower + count_ends(lower))
            };
            let doors = !south.window(at) & low_bits(cells - width - at);
            // A lower run's first door needs no search, and a door right beside another is redundant.
            let first = doors & !(doors | lower).wrapping_sub(east.window(at + width - 1));
            let repeated = (doors & !upper & !lower) << 1;
            for (upper, lower) in iterate_set_bits(first).map(find_runs) {
                forest.attach(lower, upper);
            }
            for (upper, lower) in iterate_set_bits(doors & !first & !repeated).map(find_runs) {
                forest.unite(upper, lower);
            }
        }
        Self { castle, sets: forest.into_sets(runs.iterate_lengths()), runs }
    }

    pub fn get_room(&self, x: usize, y: usize) -> Region {
        self.sets.get_set(self.runs.find_run(y * self.castle.size().width() + x))
    }

    /// USACO's order: the larger room, then further west, further south, and north before east.
    #[inline(always)]
    fn find_best_wall<S: Simd>(&self, simd: S) -> Option<Merge> {
        let (width, height) = self.castle.size().sides();
        let padded = width + S::u32s::LEN;
        let mut buffer = vec![0; 6 * padded];
        let (rows, best) = buffer.split_at_mut(4 * padded);
        let (above, row) = rows.split_at_mut(2 * padded);
        let (mut above, mut row) = (Row::new(above), Row::new(row));
        // Each column's best wall: the area, and twice the row plus 1 for north. A later wall wins a tie.
        let (best_areas, best_ranks) = best.split_at_mut(padded);

        let mut run = 0;
        for y in 0..height {
            let segments = row.labels[..width].chunks_mut(64).zip(row.areas.chunks_mut(64));
            for (x, (labels, areas)) in (0..).step_by(64).zip(segments) {
                let mut ends = self.castle.east.piece(x, y);
                for (id, area) in labels.iter_mut().zip(areas) {
                    Region { id: *id, size: *area } = self.sets.get_set(run);
                    (run, ends) = (run + (ends & 1) as usize, ends >> 1);
                }
            }
            // Behind the outer wall is the same room, so removing it gains nothing.
            row.labels[width] = row.labels[width - 1];
            let north = if y > 0 { &above } else { &row };
            for x in (0..width).step_by(S::u32s::LEN) {
                let (mut areas, mut ranks): (S::u32s, S::u32s) = (load(simd, best_areas, x), load(simd, best_ranks, x));
                for (merged, rank) in
                    [(row.sum_areas(simd, x, &row, x + 1), 2 * y), (row.sum_areas(simd, x, north, x), 2 * y + 1)]
                {
                    ranks = merged.simd_ge(areas).select(S::u32s::splat(simd, rank as u32), ranks);
                    areas = areas.max(merged);
                }
                store(areas, best_areas, x);
                store(ranks, best_ranks, x);
            }
            std::mem::swap(&mut above, &mut row);
        }

        let x = (0..width).rev().max_by_key(|&x| best_areas[x]).filter(|&x| best_areas[x] > 0)?;
        let side = if best_ranks[x] % 2 == 1 { Side::North } else { Side::East };
        Some(Merge { area: best_areas[x], wall: Wall::at(x, best_ranks[x] as usize / 2, side) })
    }
}

/// The room of each module of a row, and a vector of slack.
struct Row<'a> {
    labels: &'a mut [u32],
    areas: &'a mut [u32],
}

impl<'a> Row<'a> {
    #[inline(always)]
    fn new(buffer: &'a mut [u32]) -> Self {
        let (labels, areas) = buffer.split_at_mut(buffer.len() / 2);
        Self { labels, areas }
    }

    /// The areas from `x` on together with those of `other` from `other_x` on, or 0 for one and the same room.
    #[inline(always)]
    fn sum_areas<S: Simd>(&self, simd: S, x: usize, other: &Self, other_x: usize) -> S::u32s {
        let is_same = load::<S, S::u32s>(simd, self.labels, x).simd_eq(load::<S, S::u32s>(simd, other.labels, other_x));
        let sum = load::<S, S::u32s>(simd, self.areas, x) + load::<S, S::u32s>(simd, other.areas, other_x);
        is_same.select(S::u32s::splat(simd, 0), sum)
    }
}

impl Castle {
    /// The area of the room that removing this wall makes. `None` unless it stands between two rooms.
    pub fn merged_area(&self, wall: Wall) -> Option<u32> {
        let (width, height) = self.size().sides();
        let (x, y) = ((wall.column as usize).checked_sub(1)?, (wall.row as usize).checked_sub(1)?);
        let (other_x, other_y) = match wall.side {
            Side::West => (x.checked_sub(1)?, y),
            Side::North => (x, y.checked_sub(1)?),
            Side::East => (x + 1, y),
            Side::South => (x, y + 1),
        };
        if x.max(other_x) >= width || y.max(other_y) >= height {
            return None;
        }
        let rooms = Rooms::new(self);
        let (room, other) = (rooms.get_room(x, y), rooms.get_room(other_x, other_y));
        (room.id != other.id).then_some(room.size + other.size)
    }
}

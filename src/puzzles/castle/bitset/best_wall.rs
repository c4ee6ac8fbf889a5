//! The best wall, from a trace of the sweep.
//!
//! An unlabelled module is in the room that its flow ends in, so a second wavefront runs backwards and copies each
//! room's key against the flows. A table then turns keys into rooms, and a scan compares all pairs of neighbours.

use fearless_simd::prelude::*;

use super::doors::{BatchDoors, GROUP_STEPS};
use super::events::Events;
use super::labels::{Labels, NO_LABEL};
use super::schedule::Schedule;
use crate::bits::{Lanes, MAX_LANES, Table, load, store};
use crate::model::{Merge, Side, Size, Wall};

/// A key below this is a label. The key of an unlabelled room is this plus the slot of its dead end.
const FIRST_SLOT_KEY: usize = 1 << 15;
/// Stand for the key of the module to the east or south, until the backward pass.
const COPY_EAST: u16 = u16::MAX;
const COPY_SOUTH: u16 = u16::MAX - 1;
/// With fewer slots than this, keys, areas and wall ranks fit in 16 bits, and labels are never renumbered.
const SLOT_LIMIT: usize = FIRST_SLOT_KEY - MAX_LANES;
/// The high half of a room or of a wall's score, which holds its area.
const AREA_MASK: u32 = 0xffff_0000;

/// Whether a [`Trace`] can hold a castle of this `size` with every lane count, and enough lanes are filled to pay.
pub(super) fn supports_size(size: Size) -> bool {
    size.width().min(size.height()) > 2
        && [8, 16, MAX_LANES]
            .into_iter()
            .all(|lanes| Schedule::new(size, size.height(), lanes).slot_count() < SLOT_LIMIT)
}

#[derive(Default)]
pub(super) struct Trace {
    /// A key for the room of each slot.
    keys: Table<u16>,
    /// The room of each key: its area in the high half, and in the low half a key that is the same for all its modules.
    rooms_by_key: Table<u32>,
    /// The room of each module, in reading order.
    rooms_by_module: Table<u32>,
}

impl Trace {
    /// Records the keys of the batch that starts at `first_step`, and the unlabelled rooms that end in it.
    #[inline(always)]
    pub fn record_batch<S: Simd, V: Lanes<S>>(
        &mut self,
        simd: S,
        doors: &BatchDoors<V>,
        events: &Events,
        first_step: usize,
        step_count: usize,
    ) {
        let first_slot = first_step * V::LEN % FIRST_SLOT_KEY;
        let (keys, rooms) = (&mut *self.keys, &mut *self.rooms_by_key);
        let mut slot_keys = V::lane_indices(simd) + (FIRST_SLOT_KEY + first_slot) as u16;
        for (group, &(mut east_doors)) in doors.east.iter().enumerate() {
            for step in group * GROUP_STEPS..step_count.min((group + 1) * GROUP_STEPS) {
                let slot = step * V::LEN;
                let (labels, areas): (V, V) =
                    (load(simd, &events.slots.label, slot), load(simd, &events.slots.area, slot));
                let unlabelled_keys = areas.simd_eq(0).select((east_doors & 1) + COPY_SOUTH, slot_keys);
                store(labels.simd_eq(NO_LABEL).select(unlabelled_keys, labels), keys, first_slot + slot);

                let (low, high) =
                    if cfg!(target_endian = "big") { areas.interleave(slot_keys) } else { slot_keys.interleave(areas) };
                let halves = bytemuck::cast_slice_mut(&mut rooms[FIRST_SLOT_KEY + first_slot + slot..][..V::LEN]);
                store(low, halves, 0);
                store(high, halves, V::LEN);
                (east_doors, slot_keys) = (east_doors >> 1, slot_keys + V::LEN as u16);
            }
        }
    }

    /// Requires that all batches have been recorded, and all unions applied to `labels`.
    #[inline(always)]
    pub fn find_best_wall<S: Simd, V: Lanes<S>>(
        &mut self,
        simd: S,
        size: Size,
        schedule: Schedule,
        labels: &mut Labels,
    ) -> Option<Merge> {
        for (room, (root, area)) in self.rooms_by_key.iter_mut().zip(labels.resolve_roots()) {
            *room = area << 16 | u32::from(root);
        }
        self.propagate_keys::<S, V>(simd, schedule);
        self.gather_rooms(size, schedule);
        self.scan_walls::<S, V>(simd, size)
    }

    /// Replaces [`COPY_EAST`] and [`COPY_SOUTH`], from the last step to the first.
    #[inline(always)]
    fn propagate_keys<S: Simd, V: Lanes<S>>(&mut self, simd: S, schedule: Schedule) {
        let table = &mut *self.keys;
        let mut east = V::splat(simd, 0);
        for step in (0..schedule.step_count).rev() {
            let slot = step * V::LEN % FIRST_SLOT_KEY;
            let south = east.slide_from(load(simd, table, (step + schedule.delay()) * V::LEN % FIRST_SLOT_KEY));
            let keys: V = load(simd, table, slot);
            east = keys.simd_eq(COPY_SOUTH).select(south, keys.simd_eq(COPY_EAST).select(east, keys));
            store(east, table, slot);
        }
    }

    #[inline(always)]
    fn gather_rooms(&mut self, size: Size, schedule: Schedule) {
        let (keys, rooms_by_key) = (&*self.keys, &*self.rooms_by_key);
        for (y, row) in self.rooms_by_module[..size.cells()].chunks_exact_mut(size.width()).enumerate() {
            let (step, lane) = schedule.locate_row(y);
            let steps = keys[step * schedule.lane_count + lane..].chunks_exact(schedule.lane_count);
            for (room, keys) in row.iter_mut().zip(steps) {
                *room = rooms_by_key[usize::from(keys[0])];
            }
        }
    }

    /// Returns the wall with the maximum score: the merged area in the high half, and in the low half a rank that is
    /// greater further west, then further south, then for north than for east.
    #[inline(always)]
    fn scan_walls<S: Simd, V: Lanes<S>>(&self, simd: S, size: Size) -> Option<Merge> {
        let ((width, height), table) = (size.sides(), &*self.rooms_by_module);
        let zero = V::U32::splat(simd, 0);
        let mut best_scores = zero;
        for x in (0..width).step_by(V::U32::LEN) {
            let columns = V::U32::from_fn(simd, |lane| lane as u32) + x as u32;
            let mut ranks = (V::U32::splat(simd, width as u32 - 1) - columns) * (2 * height as u32);
            let (mut east_scores, mut north_scores) = (zero, zero);
            // The first row is its own north neighbour, so its outer wall merges nothing.
            let mut north: V::U32 = load(simd, table, x);
            for y in 0..height {
                let module = (y * width + x) % FIRST_SLOT_KEY;
                let (rooms, east) = (load(simd, table, module), load(simd, table, module + 1));
                east_scores = east_scores.max(score_walls::<S, V>(rooms, east, ranks));
                north_scores = north_scores.max(score_walls::<S, V>(rooms, north, ranks));
                (north, ranks) = (rooms, ranks + 2);
            }
            best_scores = best_scores.max(columns.simd_lt(width as u32 - 1).select(east_scores, zero));
            best_scores = best_scores.max(columns.simd_lt(width as u32).select(north_scores + 1, zero));
        }
        let score = best_scores.reduce_max();
        let (area, rank) = (score >> 16, (score & !AREA_MASK) as usize);
        let side = if rank % 2 == 1 { Side::North } else { Side::East };
        (area > 0).then(|| Merge { area, wall: Wall::at(width - 1 - rank / 2 / height, rank / 2 % height, side) })
    }
}

/// Returns the scores of the walls between `rooms` and `neighbours`, or 0 where they are the same room.
#[inline(always)]
fn score_walls<S: Simd, V: Lanes<S>>(rooms: V::U32, neighbours: V::U32, ranks: V::U32) -> V::U32 {
    let scores = ((rooms & AREA_MASK) | ranks) + (neighbours & AREA_MASK);
    rooms.simd_eq(neighbours).select(V::U32::splat(rooms.token(), 0), scores)
}

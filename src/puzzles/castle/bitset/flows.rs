//! The vector loop, and the flows that are in flight between its steps.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::doors::{BatchDoors, GROUP_STEPS};
use super::events::{Event, Events};
use super::labels::{Labels, NO_LABEL};
use super::schedule::{BATCH_STEPS, Schedule};
use crate::bits::{Lanes, Table, load, store};
use crate::model::Answer;

/// The delay line moves back to the start of its tables after this many steps.
const REWIND_STEPS: usize = 1 << 14;
/// Exceeds every delay. Both are powers of two, so that a mask removes the bounds checks.
const DELAY_LIMIT: usize = 1 << 15;

/// What passes through a door. A wall passes [`NO_LABEL`] and an area of 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Flow<T> {
    pub label: T,
    pub area: T,
}

/// All flows that have left a module and not yet entered the next, in one range of two tables:
///
/// ```text
/// | the delay line, oldest first | south flows of the lanes after lane 0 | east flows of all lanes |
/// ```
///
/// Each step stores its south flows one index further on, so only lane 0 is not overwritten, and extends the line.
#[derive(Default)]
pub(super) struct Flows {
    tables: Flow<Table<u16>>,
    range: Range<usize>,
}

impl Flows {
    #[inline(always)]
    pub fn reset<S: Simd, V: Lanes<S>>(&mut self, simd: S, schedule: Schedule) {
        self.range = 0..schedule.delay() + 2 * V::LEN - 1;
        for index in self.range.clone().step_by(V::LEN) {
            store(V::splat(simd, NO_LABEL), &mut *self.tables.label, index);
            store(V::splat(simd, 0), &mut *self.tables.area, index);
        }
    }

    #[inline(always)]
    pub fn as_mut_slices(&mut self) -> Flow<&mut [u16]> {
        Flow { label: &mut self.tables.label[self.range.clone()], area: &mut self.tables.area[self.range.clone()] }
    }

    /// Advances by `step_count` steps, at most a batch. Takes new labels from `labels`, and records in `events` what
    /// happens to labelled flows. Returns the number of unlabelled rooms, padding included, and the largest flow.
    #[inline(always)]
    pub fn advance<S: Simd, V: Lanes<S>>(
        &mut self,
        simd: S,
        doors: &BatchDoors<V>,
        step_count: usize,
        labels: &mut Labels,
        events: &mut Events,
    ) -> Answer {
        if self.range.start == REWIND_STEPS {
            self.rewind();
        }
        let step_count = step_count.min(BATCH_STEPS);
        let mut line = Flow { label: &mut *self.tables.label, area: &mut *self.tables.area };
        let read_index = self.range.start % REWIND_STEPS;
        // The last step's south flows start at the newest entry of the delay line.
        let south_index = read_index + (self.range.len() - 2 * V::LEN) % DELAY_LIMIT;
        let (mut south, mut east) =
            (line.load::<S, V>(simd, south_index), line.load::<S, V>(simd, south_index + V::LEN));

        let (mut room_counts, mut max_areas) = (V::splat(simd, 0), V::splat(simd, 0));
        // Each lane takes every `V::LEN`th label, so no lane waits for another.
        let mut next_labels = V::lane_indices(simd) + labels.count as u16;
        for group in 0..BATCH_STEPS / GROUP_STEPS {
            let (east_doors, south_doors) = (doors.east[group], doors.south[group]);
            let mut step_bit = V::splat(simd, 1);
            for step in group * GROUP_STEPS..step_count.min((group + 1) * GROUP_STEPS) {
                let (east_wall, south_wall) =
                    ((east_doors & step_bit).compare_equal(0), (south_doors & step_bit).compare_equal(0));
                let (is_dead_end, is_fork) = (east_wall & south_wall, !(east_wall | south_wall));
                step_bit += step_bit;

                let west = east;
                let north = Flow {
                    label: south.label.slide::<1>(V::splat(simd, line.label[read_index + step])),
                    area: south.area.slide::<1>(V::splat(simd, line.area[read_index + step])),
                };
                let (label, area) = (west.label.min(north.label), west.area + north.area + 1);
                let other_label = west.label.max(north.label) | west.label.compare_equal(north.label);
                let is_unlabelled = label.compare_equal(NO_LABEL);

                let event = Event { label, other_label, area: area & is_dead_end };
                events.record_step(step, event, is_dead_end & !is_unlabelled);
                room_counts -= is_dead_end & is_unlabelled;
                max_areas = max_areas.max(area);

                let takes_label = is_fork & is_unlabelled;
                let label = label & (next_labels | !takes_label);
                next_labels += takes_label & V::LEN as u16;
                east = Flow { label: label | east_wall, area: area & !east_wall };
                south = Flow { label: label | south_wall, area: area & east_wall & !south_wall };
                line.store(south, south_index + step + 1);
            }
        }

        line.store(east, south_index + step_count + V::LEN);
        self.range = self.range.start + step_count..self.range.end + step_count;
        labels.count = usize::from(next_labels.reduce_max()) + 1 - V::LEN;
        Answer::new(room_counts.reduce_sum().into(), max_areas.reduce_max().into())
    }

    #[cold]
    fn rewind(&mut self) {
        self.tables.label.copy_within(self.range.clone(), 0);
        self.tables.area.copy_within(self.range.clone(), 0);
        self.range = 0..self.range.len();
    }
}

impl<const LEN: usize> Flow<&mut [u16; LEN]> {
    #[inline(always)]
    fn load<S: Simd, V: Lanes<S>>(&self, simd: S, index: usize) -> Flow<V> {
        Flow { label: load(simd, self.label, index), area: load(simd, self.area, index) }
    }

    #[inline(always)]
    fn store<S: Simd, V: Lanes<S>>(&mut self, flow: Flow<V>, index: usize) {
        store(flow.label, self.label, index);
        store(flow.area, self.area, index);
    }
}

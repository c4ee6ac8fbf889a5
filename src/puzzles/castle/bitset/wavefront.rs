//! The sweep of one slab, batch by batch.

use fearless_simd::prelude::*;

use super::best_wall::Trace;
use super::doors::DoorQueue;
use super::events::Events;
use super::flows::{Flow, Flows};
use super::labels::Labels;
use super::schedule::{BATCH_SLOTS, BATCH_STEPS, Schedule};
use super::slab::Slab;
use crate::bits::{Lanes, MAX_LANES};
use crate::model::Goal;
use crate::puzzles::{Castle, Puzzle};

/// The maximum number of flows that enter or leave a batch: one for each step, and two for each lane.
const BATCH_FLOWS: usize = BATCH_STEPS + 2 * MAX_LANES;
/// If no flow enters a batch with a larger area, no sum within it overflows 16 bits.
const MAX_FLOW_AREA: u16 = ((u16::MAX as usize - BATCH_SLOTS) / BATCH_FLOWS) as u16;

/// The working memory of a sweep.
#[derive(Default)]
pub(super) struct Wavefront {
    doors: DoorQueue,
    flows: Flows,
    events: Events,
    labels: Labels,
    trace: Trace,
}

impl Wavefront {
    /// Sweeps `slab.rows` and fills in the rest of `slab`. Unless they are the castle's last rows, their number must be
    /// a multiple of `V::LEN`. [`Goal::BestWall`] requires all rows, and [`supports_size`](super::best_wall::supports_size).
    #[inline(always)]
    pub fn sweep<S: Simd, V: Lanes<S>>(&mut self, simd: S, castle: &Castle, goal: Goal, slab: &mut Slab) {
        let (size, rows) = (castle.size(), slab.rows.clone());
        let schedule = Schedule::new(size, rows.len(), V::LEN);
        self.flows.reset::<S, V>(simd, schedule);
        if rows.start > 0 {
            self.label_top_doors(castle, slab);
        }

        let (mut band_row, mut band_step) = (rows.start, 0);
        for first_step in (0..schedule.step_count).step_by(BATCH_STEPS) {
            let step_count = BATCH_STEPS.min(schedule.step_count - first_step);
            while band_step < first_step + step_count && band_row < rows.end {
                self.doors.push_band(castle, schedule, band_row..rows.end, band_step);
                (band_row, band_step) = (band_row + V::LEN, band_step + schedule.stride);
            }
            let doors = self.doors.pop_batch::<S, V>(simd, first_step);
            slab.closed.add(self.flows.advance(simd, &doors, step_count, &mut self.labels, &mut self.events));
            self.labels.add_events(self.events.drain(simd, step_count * V::LEN));

            if goal == Goal::BestWall {
                self.trace.record_batch(simd, &doors, &self.events, first_step, step_count);
            }
            if size.cells() > u16::MAX.into() {
                self.spill_large_flows();
            }
            if self.labels.is_nearly_full() {
                self.renumber_labels::<S, V>(simd, slab);
            }
        }

        if rows.end < size.height() {
            // Frees a label for each column.
            self.renumber_labels::<S, V>(simd, slab);
            self.label_bottom_doors(castle, slab);
        }
        self.labels.apply_unions::<S, V>(simd);
        if goal == Goal::BestWall {
            slab.closed.merge = self.trace.find_best_wall::<S, V>(simd, size, schedule, &mut self.labels);
        }
        if rows.len() < size.height() {
            slab.open_areas = self.labels.take_open_rooms([&mut slab.top_labels, &mut slab.bottom_labels]);
        }
        slab.closed.add(self.labels.take_closed_rooms::<S, V>(simd));
        // Each padding slot was counted as a room.
        slab.closed.count -= (schedule.slot_count() - rows.len() * size.width()) as u32;
    }

    /// Starts a flow with its own label and no area at each door from the slab above.
    fn label_top_doors(&mut self, castle: &Castle, slab: &mut Slab) {
        let labels = &mut self.flows.as_mut_slices().label[..castle.size().width()];
        for x in (0..labels.len()).filter(|&x| !castle.south.get(x, slab.rows.start - 1)) {
            labels[x] = x as u16;
        }
        self.labels.count = labels.len();
        slab.top_labels = labels.to_vec();
    }

    /// Ends the flows through the doors to the slab below, which are all that the delay line holds after the last step.
    fn label_bottom_doors(&mut self, castle: &Castle, slab: &mut Slab) {
        let (Flow { label, area }, width) = (self.flows.as_mut_slices(), castle.size().width());
        self.labels.spill_areas(&mut label[..width], &mut area[..width], 0);
        slab.bottom_labels = label[..width].to_vec();
    }

    /// Limits the flows that left the last batch to [`MAX_FLOW_AREA`]. Older flows have been limited already.
    #[inline(always)]
    fn spill_large_flows(&mut self) {
        let Flow { label, area } = self.flows.as_mut_slices();
        let first = label.len().saturating_sub(BATCH_FLOWS);
        self.labels.spill_areas(&mut label[first..], &mut area[first..], MAX_FLOW_AREA);
    }

    /// Counts the rooms that are complete, and frees their labels.
    #[inline(always)]
    fn renumber_labels<S: Simd, V: Lanes<S>>(&mut self, simd: S, slab: &mut Slab) {
        self.labels.apply_unions::<S, V>(simd);
        let open_areas = self.labels.take_open_rooms([&mut slab.top_labels, self.flows.as_mut_slices().label]);
        slab.closed.add(self.labels.take_closed_rooms::<S, V>(simd));
        self.labels.restore_open_rooms(&open_areas);
    }
}

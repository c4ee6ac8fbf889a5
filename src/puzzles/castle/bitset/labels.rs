//! The labels of forked rooms: the area deposited under each, and which of them are the same room.

use std::mem;

use fearless_simd::prelude::*;

use super::events::Event;
use super::schedule::BATCH_SLOTS;
use crate::bits::{Lanes, MAX_LANES, Table, find_grandparents, load, store, unite};
use crate::model::{Answer, MAX_SIDE};

/// Greater than every label, so the minimum of two flows' labels is a label if either has one.
pub(super) const NO_LABEL: u16 = u16::MAX;
/// Up to this many labels and pending unions, those of another batch still fit in 16 bits.
const MAX_COUNT: usize = NO_LABEL as usize - 2 * BATCH_SLOTS;

const _: () = assert!(2 * (MAX_SIDE + MAX_LANES) < MAX_COUNT, "renumbering keeps a slab's top row and all flows");

#[derive(Default)]
pub(super) struct Labels {
    /// Exceeds every label in use. Some labels below it are unused, and have an area of 0.
    pub count: usize,
    /// Zero from `count` on.
    areas: Table<u32>,
    /// Valid only after [`apply_unions`](Self::apply_unions).
    parents: Table<u16>,
    pending_unions: Table<[u16; 2]>,
    pending_count: u16,
}

impl Labels {
    #[inline(always)]
    pub fn is_nearly_full(&self) -> bool {
        self.count.max(self.pending_count.into()) > MAX_COUNT
    }

    /// Applies the deposits, and appends the unions to those pending. Neither takes a branch.
    #[inline(always)]
    pub fn add_events(&mut self, events: impl Iterator<Item = Event<u16>>) {
        let (areas, unions, mut count) = (&mut *self.areas, &mut *self.pending_unions, self.pending_count);
        for Event { label, other_label, area } in events {
            areas[usize::from(label)] += u32::from(area);
            unions[usize::from(count)] = [label, other_label];
            count += u16::from(other_label != NO_LABEL);
        }
        self.pending_count = count;
    }

    /// Deposits each of `areas` that exceeds `max_area` under the flow's label, which is assigned if it has none.
    #[inline(always)]
    pub fn spill_areas(&mut self, labels: &mut [u16], areas: &mut [u16], max_area: u16) {
        if areas.iter().fold(0, |max, &area| area.max(max)) <= max_area {
            return;
        }
        for (label, area) in labels.iter_mut().zip(areas).filter(|(_, area)| **area > max_area) {
            if *label == NO_LABEL {
                *label = self.count as u16;
                self.count += 1;
            }
            self.areas[usize::from(*label)] += u32::from(mem::take(area));
        }
    }

    /// Applies the pending unions, which moves each room's area to its lowest label.
    #[inline(always)]
    pub fn apply_unions<S: Simd, V: Lanes<S>>(&mut self, simd: S) {
        let (parents, areas) = (&mut *self.parents, &mut *self.areas);
        for label in (0..self.count).step_by(V::LEN) {
            store(V::lane_indices(simd) + label as u16, parents, label);
        }
        // The search for each union starts before the previous union is stored, so that it need not wait for it.
        let unions = &*self.pending_unions;
        let mut ancestors = unions[0];
        for index in 0..usize::from(mem::take(&mut self.pending_count)) {
            let current_ancestors = ancestors.map(|label| parents[usize::from(label)]);
            ancestors = find_grandparents(parents, unions[index + 1]);
            let [root, child] = unite(parents, unions[index], current_ancestors).map(usize::from);
            areas[root] += mem::take(&mut areas[child]);
        }
    }

    /// Returns each label's root with the root's area, in the order of the labels. The unions must have been applied.
    #[inline(always)]
    pub fn resolve_roots(&mut self) -> impl Iterator<Item = (u16, u32)> {
        let (parents, areas) = (&mut *self.parents, &*self.areas);
        (0..self.count).map(|label| {
            // A parent is lower than its child, so it has been resolved already.
            let root = parents[usize::from(parents[label])];
            parents[label] = root;
            (root, areas[usize::from(root)])
        })
    }

    /// Removes the rooms that `live_labels` refer to, renumbers those labels from 0, and returns the area of each new
    /// label. The unions must have been applied.
    pub fn take_open_rooms(&mut self, live_labels: [&mut [u16]; 2]) -> Vec<u32> {
        let roots: Vec<_> = self.resolve_roots().map(|(root, _)| root).collect();
        let (mut new_labels, mut areas) = (vec![NO_LABEL; self.count], Vec::new());
        for label in live_labels.into_iter().flatten().filter(|label| **label != NO_LABEL) {
            let root = usize::from(roots[usize::from(*label)]);
            if new_labels[root] == NO_LABEL {
                new_labels[root] = areas.len() as u16;
                areas.push(mem::take(&mut self.areas[root]));
            }
            *label = new_labels[root];
        }
        areas
    }

    /// Removes all labels, and counts those with an area as rooms. The unions must have been applied.
    #[inline(always)]
    pub fn take_closed_rooms<S: Simd, V: Lanes<S>>(&mut self, simd: S) -> Answer {
        let zero = V::U32::splat(simd, 0);
        let (table, mut room_counts, mut max_areas) = (&mut *self.areas, zero, zero);
        for label in (0..mem::take(&mut self.count)).step_by(V::U32::LEN) {
            let areas: V::U32 = load(simd, table, label);
            (room_counts, max_areas) = (room_counts + areas.min(1), max_areas.max(areas));
            store(zero, table, label);
        }
        Answer::new(room_counts.reduce_sum(), max_areas.reduce_max())
    }

    /// Fills the empty table with the result of [`take_open_rooms`](Self::take_open_rooms).
    pub fn restore_open_rooms(&mut self, areas: &[u32]) {
        self.areas[..areas.len()].copy_from_slice(areas);
        self.count = areas.len();
    }
}

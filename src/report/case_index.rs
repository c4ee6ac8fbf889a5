//! The first answer and the times of every case, in 32 bytes per case and 12 per time.

use std::collections::HashMap;

use hashbrown::HashTable;

use crate::record::RecordedAnswer;

/// The end of a list of times.
const NO_TIME: u32 = u32::MAX;

/// The series and the file of a row, as indices.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(2))]
pub(super) struct Origin {
    pub series: u16,
    pub file: u32,
}

#[derive(Default)]
pub(super) struct CaseIndex {
    /// Indices into `entries`, by the key of the entry.
    table: HashTable<u32>,
    pub entries: Vec<CaseEntry>,
    /// By entry index, the first answer that has a merged area. Most problems ask for none.
    merges: HashMap<u32, (RecordedAnswer, Origin)>,
    times: Vec<Time>,
}

pub(super) struct CaseEntry {
    /// A hash that identifies the case.
    key: u64,
    pub cell_count: u32,
    pub family: u16,
    /// The `count` and `largest` of the first answer.
    regions: [u32; 2],
    origin: Origin,
    last_time: u32,
}

/// A node in the linked list of one case's times.
struct Time {
    series: u16,
    nanos: f32,
    previous: u32,
}

impl CaseIndex {
    /// Probes the table for `keys` without comparing entries.
    pub fn prefetch(&self, keys: &[u64]) {
        std::hint::black_box(keys.iter().filter(|&&key| self.table.find(key, |_| true).is_some()).count());
    }

    /// Returns the index of the entry with `key`, which is created from the other arguments if there is none.
    pub fn get_or_insert(
        &mut self,
        key: u64,
        (family, cell_count): (u16, u32),
        (answer, origin): (RecordedAnswer, Origin),
    ) -> u32 {
        let get_key = |&index: &u32| self.entries[index as usize].key;
        let new_index = self.entries.len() as u32;
        let index = *self.table.entry(key, |index| get_key(index) == key, get_key).or_insert(new_index).get();
        if index == new_index {
            let regions = [answer.count, answer.largest];
            self.entries.push(CaseEntry { key, cell_count, family, regions, origin, last_time: NO_TIME });
        }
        index
    }

    /// Returns the first answer for the regions of entry `index`, and the first for the merged area, which may be `answer`.
    pub fn get_or_insert_answers(
        &mut self,
        index: u32,
        (answer, origin): (RecordedAnswer, Origin),
    ) -> [(RecordedAnswer, Origin); 2] {
        let CaseEntry { regions: [count, largest], origin: first_origin, .. } = self.entries[index as usize];
        let regions = (RecordedAnswer { count, largest, merged: None, wall: None }, first_origin);
        if answer.merged.is_none() {
            return [regions; 2];
        }
        let merge = self.merges.entry(index).or_insert((answer, origin));
        // Not every problem with a merged area asks for the wall.
        if merge.0 == (RecordedAnswer { wall: None, ..answer }) && answer.wall.is_some() {
            *merge = (answer, origin);
        }
        [regions, *merge]
    }

    /// Stores the time of `series` for entry `index`. Returns `false` if it has one already.
    pub fn insert_time(&mut self, index: u32, series: u16, nanos: u64) -> bool {
        let is_new = self.get_time(self.get_entry(index), series).is_none();
        if is_new {
            let previous = std::mem::replace(&mut self.entries[index as usize].last_time, self.times.len() as u32);
            self.times.push(Time { series, nanos: nanos as f32, previous });
        }
        is_new
    }

    pub fn get_entry(&self, index: u32) -> &CaseEntry {
        &self.entries[index as usize]
    }

    /// Yields those entries of `indices` that `series` has timed, with their nanoseconds.
    pub fn iterate_cases(&self, indices: &[u32], series: u16) -> impl Iterator<Item = (&CaseEntry, u64)> {
        let entries = indices.iter().map(|&index| self.get_entry(index));
        entries.filter_map(move |entry| Some((entry, self.get_time(entry, series)?)))
    }

    fn get_time(&self, entry: &CaseEntry, series: u16) -> Option<u64> {
        self.iterate_times(entry).find(|&(other, _)| other == series).map(|(_, nanos)| nanos)
    }

    /// Yields each series that has timed `entry`, with its nanoseconds.
    pub fn iterate_times(&self, entry: &CaseEntry) -> impl Iterator<Item = (u16, u64)> {
        let get_node = |index: u32| self.times.get(index as usize);
        std::iter::successors(get_node(entry.last_time), move |time| get_node(time.previous))
            .map(|time| (time.series, time.nanos as u64))
    }
}

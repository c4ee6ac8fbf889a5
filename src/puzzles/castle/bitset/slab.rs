//! The result of sweeping a range of rows, and the merge of such results.

use std::ops::Range;

use super::labels::NO_LABEL;
use crate::bits::Forest;
use crate::model::Answer;

#[derive(Default)]
pub(super) struct Slab {
    pub rows: Range<usize>,
    /// The rooms that have no door into another slab.
    pub closed: Answer,
    /// The area of each other room within these rows.
    pub open_areas: Vec<u32>,
    /// For each column, the index in `open_areas` of the room behind the door to the slab above, or [`NO_LABEL`].
    pub top_labels: Vec<u16>,
    /// The same for the doors to the slab below.
    pub bottom_labels: Vec<u16>,
}

/// Returns the rooms of a whole castle, from its slabs in order.
pub(super) fn merge_slabs(slabs: &[Slab]) -> Answer {
    let iterate_areas = || slabs.iter().flat_map(|slab| slab.open_areas.iter().copied());
    let mut open_rooms = Forest::singletons(iterate_areas().count());
    let mut first_above = 0;
    for [above, below] in slabs.array_windows() {
        let first_below = first_above + above.open_areas.len();
        for (&upper, &lower) in above.bottom_labels.iter().zip(&below.top_labels) {
            if upper != NO_LABEL {
                open_rooms.unite(first_above + usize::from(upper), first_below + usize::from(lower));
            }
        }
        first_above = first_below;
    }
    let (count, largest) = open_rooms.into_sets(iterate_areas()).summarize_sets(0);
    let mut rooms = Answer::new(count, largest);
    slabs.iter().for_each(|slab| rooms.add(slab.closed));
    rooms
}

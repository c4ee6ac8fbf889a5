//! Steps that remove cases, rows, columns or marks.

use std::ops::Range;

use super::Shrinker;
use crate::model::Size;
use crate::puzzles::{Puzzle, Trim};

/// The maximum number of ranges that a sequence is divided into.
pub(super) const MAX_RANGE_COUNT: usize = 512;

/// The number of ranges in a first pass, which even a slow solver finishes.
pub(super) const COARSE_RANGE_COUNT: usize = 16;

impl<P: Puzzle> Shrinker<'_, P> {
    pub(super) fn drop_cases(&mut self) -> Option<()> {
        self.remove_ranges(MAX_RANGE_COUNT, <[P]>::len, |shrinker, range| {
            let rest = [&shrinker.best[..range.start], &shrinker.best[range.end..]].concat();
            Some(!rest.is_empty() && shrinker.try_input(rest)?)
        })
    }

    pub(super) fn crop_cases(&mut self, targets: Range<usize>) -> Option<()> {
        let get_min_side = |cases: &[P], side: fn(Size) -> usize| {
            cases[targets.clone()].iter().map(|case| side(case.size())).min().unwrap_or(0)
        };
        let trim = |shrinker: &mut Self, trim: Trim| {
            shrinker.try_transform(&targets, |case| {
                let (width, height) = case.size().sides();
                Some(case.trimmed(Size::new(width - trim.columns.len(), height - trim.rows.len()).ok()?, &trim))
            })
        };
        let (height, width) =
            (|cases: &[P]| get_min_side(cases, Size::height), |cases: &[P]| get_min_side(cases, Size::width));
        self.remove_ranges(MAX_RANGE_COUNT, height, |shrinker, rows| trim(shrinker, Trim { columns: 0..0, rows }))?;
        self.remove_ranges(MAX_RANGE_COUNT, width, |shrinker, columns| trim(shrinker, Trim { columns, rows: 0..0 }))
    }

    pub(super) fn remove_marks(&mut self, targets: Range<usize>, max_range_count: usize) -> Option<()> {
        self.remove_ranges(
            max_range_count,
            |cases| cases[targets.clone()].iter().map(P::mark_count).max().unwrap_or(0),
            |shrinker, marks| shrinker.try_transform(&targets, |case| Some(case.without_marks(marks.clone()))),
        )
    }

    /// Calls `remove` on a whole sequence, then on its halves, its quarters and so on, each time from the end.
    fn remove_ranges(
        &mut self,
        max_range_count: usize,
        get_length: impl Fn(&[P]) -> usize,
        remove: impl Fn(&mut Self, Range<usize>) -> Option<bool>,
    ) -> Option<()> {
        let mut range_length = get_length(self.best);
        while range_length > 0 && range_length * max_range_count >= get_length(self.best) {
            let mut end = get_length(self.best);
            while end > 0 {
                let start = end.saturating_sub(range_length);
                remove(self, start..end)?;
                end = start.min(get_length(self.best));
            }
            range_length = if range_length == 1 { 0 } else { range_length.min(get_length(self.best)).div_ceil(2) };
        }
        Some(())
    }
}

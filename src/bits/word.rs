//! Masks and bit tricks on one 64-bit word.

/// A mask of the lowest `count` bits; all of them from 64 up.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

/// Iterates over the indices of the set bits, in ascending order.
#[inline(always)]
pub(crate) fn iterate_set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = word.lowest_one()?;
        word &= word - 1;
        Some(index as usize)
    })
}

/// Bit 0 and every `width`th after it.
#[inline(always)]
pub(crate) fn build_periodic_mask(width: usize) -> u64 {
    let (mut pattern, mut span) = (1, width);
    while span < 64 {
        pattern |= pattern << span;
        span *= 2;
    }
    pattern
}

/// Marks the last cell of each row in a grid's bits, a word at a time.
pub(crate) struct RowEndMask {
    pattern: u64,
    width: usize,
    next_row_end: usize,
    /// How far the pattern moves from one word to the next.
    phase_shift: usize,
}

impl RowEndMask {
    /// Starts at bit `at` of a grid of this width.
    #[inline]
    pub fn new(width: usize, at: usize) -> Self {
        Self {
            pattern: build_periodic_mask(width),
            width,
            next_row_end: width - 1 - at % width,
            phase_shift: 64 % width,
        }
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u64 {
        let word = self.pattern.unbounded_shl(self.next_row_end as u32);
        let wrap = if self.next_row_end < self.phase_shift { self.width } else { 0 };
        self.next_row_end = self.next_row_end + wrap - self.phase_shift;
        word
    }
}

//! A growable string of bits.

use std::hint::select_unpredictable;
use std::ops::Range;

use rayon::prelude::*;

use super::low_bits;

/// A string of bits, lowest first.
///
/// Bits past the end are zero and a spare word follows them, so 64 bits can be read from any position in it. While it is
/// being appended to there may be more spare words; once it fills its reserved length, equal strings compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Default for Bits {
    fn default() -> Self {
        Self::zeros(0)
    }
}

impl Bits {
    pub fn zeros(len: usize) -> Self {
        Self { words: vec![0; len / 64 + 2], len }
    }

    /// Takes `word(at)` as the 64 bits from each multiple `at` of 64, in order.
    #[inline(always)]
    pub fn from_words(len: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        let mut words = Vec::with_capacity(len / 64 + 2);
        words.extend((0..len.div_ceil(64)).map(|index| word(index * 64)));
        words.resize(len / 64 + 2, 0);
        words[len / 64] &= low_bits(len % 64);
        Self { words, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn words(&self) -> &[u64] {
        &self.words[..self.len.div_ceil(64)]
    }

    /// Empties the string and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.words.truncate(2);
        self.words[..2].fill(0);
        self.len = 0;
    }

    /// Starts appending at most `max_count` bits.
    #[inline(always)]
    pub fn appender(&mut self, max_count: usize) -> Appender<'_> {
        let needed = (self.len + max_count) / 64 + 2;
        if self.words.len() < needed {
            self.words.resize(needed, 0);
        }
        Appender { last_word: self.words[self.len / 64], end: self.len, words: &mut self.words, len: &mut self.len }
    }

    /// Appends `parts` on all threads. `final_len` is the length that the string will reach.
    pub fn extend_in_parallel(&mut self, parts: &[&Self], final_len: usize) {
        const WORDS_PER_TASK: usize = 1 << 13;
        if self.words.len() < final_len / 64 + 2 {
            // Zeroed memory is mapped on first use, so the page faults are spread over the threads too.
            let mut words = vec![0; final_len / 64 + 2];
            words[..self.words.len()].copy_from_slice(&self.words);
            self.words = words;
        }
        let (old_len, first_word) = (self.len, self.len / 64);
        self.len += parts.iter().map(|part| part.len).sum::<usize>();

        let tasks = self.words[first_word..self.len.div_ceil(64)].par_chunks_mut(WORDS_PER_TASK);
        tasks.enumerate().for_each(|(task, words)| {
            let task_start = first_word + task * WORDS_PER_TASK;
            let mut start = old_len;
            for part in parts {
                // The word in which a part starts is shared with the bits before it.
                if let Some(word) = words.get_mut((start / 64).wrapping_sub(task_start)).filter(|_| start % 64 != 0) {
                    *word |= part.words[0] << (start % 64);
                }
                let first = start.div_ceil(64).max(task_start);
                let count = (start + part.len).div_ceil(64).saturating_sub(first);
                let (offset, shift) = ((64 * first - start) / 64, (64 * first - start) % 64);
                if let (Some(targets), Some(sources)) = (words.get_mut(first - task_start..), part.words.get(offset..))
                {
                    for (word, [low, high]) in targets.iter_mut().zip(sources.array_windows()).take(count) {
                        *word = low >> shift | high << 1 << (63 - shift);
                    }
                }
                start += part.len;
            }
        });
    }

    /// The 64 bits from `at` on.
    #[inline(always)]
    pub fn window(&self, at: usize) -> u64 {
        let pair = &self.words[at / 64..at / 64 + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (at % 64)) as u64
    }

    /// At least 57 bits from `at` on, by one load where bytes lie in the order of their bits.
    #[inline(always)]
    pub fn short_window(&self, at: usize) -> u64 {
        if cfg!(target_endian = "big") {
            return self.window(at);
        }
        bytemuck::pod_read_unaligned::<u64>(&bytemuck::cast_slice(&self.words)[at / 8..at / 8 + 8]) >> (at % 8)
    }

    /// The window `distance` positions before `at`, with ones for the positions before the start.
    #[inline(always)]
    pub fn window_before(&self, at: usize, distance: usize) -> u64 {
        match at.checked_sub(distance) {
            Some(start) => self.window(start),
            None => self.words[0].unbounded_shl((distance - at) as u32) | low_bits(distance - at),
        }
    }

    #[inline]
    pub fn get(&self, at: usize) -> bool {
        self.words[at / 64] >> (at % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, at: usize, value: bool) {
        let word = &mut self.words[at / 64];
        *word = *word & !(1 << (at % 64)) | u64::from(value) << (at % 64);
    }

    /// Overwrites `count` bits, at most 64, from `at` on.
    #[inline]
    pub fn write(&mut self, at: usize, bits: u64, count: usize) {
        let mask = u128::from(low_bits(count)) << (at % 64);
        let bits = u128::from(bits) << (at % 64) & mask;
        let pair = &mut self.words[at / 64..at / 64 + 2];
        pair[0] = pair[0] & !(mask as u64) | bits as u64;
        pair[1] = pair[1] & !((mask >> 64) as u64) | (bits >> 64) as u64;
    }

    /// Sets the bits of `word()` in each word, in order.
    #[inline]
    pub fn or_words(&mut self, mut word: impl FnMut() -> u64) {
        self.words[..=self.len / 64].iter_mut().for_each(|bits| *bits |= word());
        self.words[self.len / 64] &= low_bits(self.len % 64);
    }

    pub fn fill(&mut self, range: Range<usize>, value: bool) {
        for at in range.clone().step_by(64) {
            self.write(at, if value { u64::MAX } else { 0 }, (range.end - at).min(64));
        }
    }
}

/// Appends to [`Bits`], with the unfinished word kept in a register.
pub(crate) struct Appender<'a> {
    words: &'a mut [u64],
    len: &'a mut usize,
    end: usize,
    last_word: u64,
}

impl Appender<'_> {
    /// Appends `count` bits, at most 64. The higher ones of `bits` must be zero.
    #[inline(always)]
    pub fn push(&mut self, bits: u64, count: usize) {
        let offset = self.end % 64;
        let word = self.last_word | bits << offset;
        self.words[self.end / 64] = word;
        self.last_word = select_unpredictable(offset + count < 64, word, bits >> 1 >> (63 - offset));
        self.end += count;
    }

    #[inline(always)]
    pub fn finish(self) {
        self.words[self.end / 64] = self.last_word;
        *self.len = self.end;
    }
}

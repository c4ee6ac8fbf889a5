//! The unions and deposits of one batch: recorded for every slot by vector code, and selected by a bitmap.

use fearless_simd::{prelude::*, u16x8};

use super::labels::NO_LABEL;
use super::schedule::BATCH_SLOTS;
use crate::bits::{Lanes, SET_BIT_INDICES, store};

/// The bitmap is scanned in blocks of this many bytes, and empty blocks are skipped.
const BLOCK_LEN: usize = 16;

/// What one module, or a vector of modules, adds to the label table.
#[derive(Clone, Copy)]
pub(super) struct Event<T> {
    /// The label that enters the module, or [`NO_LABEL`].
    pub label: T,
    /// A second label to unite it with, or [`NO_LABEL`].
    pub other_label: T,
    /// The area that ends in the module: 0 unless it is a dead end.
    pub area: T,
}

#[repr(C, align(64))]
pub(super) struct Events {
    pub slots: Event<[u16; BATCH_SLOTS]>,
    /// A bit for each slot with a union or a deposit. Zero between batches.
    bitmap: [u8; BATCH_SLOTS / 8],
    /// The indices of the bitmap's set bits, and slack for a vector store.
    indices: [u16; BATCH_SLOTS + 8],
}

impl Default for Events {
    fn default() -> Self {
        Self { slots: Event { label: [0; _], other_label: [0; _], area: [0; _] }, bitmap: [0; _], indices: [0; _] }
    }
}

impl Events {
    #[inline(always)]
    pub fn record_step<S: Simd, V: Lanes<S>>(&mut self, step: usize, event: Event<V>, is_deposit: V) {
        store(event.label, &mut self.slots.label, step * V::LEN);
        store(event.other_label, &mut self.slots.other_label, step * V::LEN);
        store(event.area, &mut self.slots.area, step * V::LEN);
        let bits = !(event.other_label & !is_deposit).simd_eq(NO_LABEL).to_bitmask();
        self.bitmap[step * V::LEN / 8..][..V::LEN / 8].copy_from_slice(&bits.to_le_bytes()[..V::LEN / 8]);
    }

    /// Returns the unions and deposits among the first `slot_count` slots, and clears the bitmap.
    ///
    /// Listing their indices first leaves one loop exit to mispredict, where iterating over bits has one for each word.
    #[inline(always)]
    pub fn drain<S: Simd>(&mut self, simd: S, slot_count: usize) -> impl Iterator<Item = Event<u16>> {
        let blocks = &mut self.bitmap.as_chunks_mut::<BLOCK_LEN>().0[..slot_count.div_ceil(8 * BLOCK_LEN)];
        let mut count = 0;
        for (block_index, block) in blocks.iter_mut().enumerate() {
            if *block == [0; _] {
                continue;
            }
            let mut first_slot = u16x8::splat(simd, (8 * BLOCK_LEN * block_index) as u16);
            let (indices, mut block_count) = (&mut self.indices[count..][..8 * BLOCK_LEN], 0);
            for &byte in &*block {
                store(u16x8::from_slice(simd, &SET_BIT_INDICES[usize::from(byte)]) + first_slot, indices, block_count);
                block_count += byte.count_ones() as usize;
                first_slot += 8;
            }
            (*block, count) = ([0; _], count + block_count);
        }
        let Event { label, other_label, area } = &self.slots;
        self.indices[..count].iter().map(|&index| {
            let slot = usize::from(index) % BATCH_SLOTS;
            Event { label: label[slot], other_label: other_label[slot], area: area[slot] }
        })
    }
}

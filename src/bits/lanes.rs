//! The vector operations that both puzzles use.

use fearless_simd::{prelude::*, u16x8};

/// The maximum lane count of any [`Lanes`]. Buffers keep this much slack for stores of whole vectors.
pub(crate) const MAX_LANES: usize = 32;

/// For each byte, the indices of its set bits in ascending order, followed by zeros.
pub(crate) static SET_BIT_INDICES: [[u16; 8]; 256] = build_index_table(1, 0);

/// For each mask of eight lanes, the byte shuffle that moves the selected lanes to the front.
static COMPRESS_SHUFFLES: [[u16; 8]; 256] = build_index_table(0x0202, u16::from_ne_bytes([0, 1]));

/// For each byte, `scale * index + offset` for the index of each set bit.
const fn build_index_table(scale: u16, offset: u16) -> [[u16; 8]; 256] {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut remaining, mut count) = (byte as u8, 0);
        while let Some(index) = remaining.lowest_one() {
            table[byte][count] = scale * index as u16 + offset;
            (remaining, count) = (remaining & (remaining - 1), count + 1);
        }
        byte += 1;
    }
    table
}

/// A vector of 8, 16 or 32 lanes of 16 bits.
pub(crate) trait Lanes<S: Simd>: SimdInt<S, Element = u16> {
    /// The vectors of the same size with 32-bit and 64-bit lanes.
    type U32: SimdInt<S, Element = u32>;
    type U64: SimdInt<S, Element = u64>;

    /// Selects the lanes whose bits are set.
    #[inline(always)]
    fn mask(simd: S, bits: impl Into<u64>) -> Self::Mask {
        Self::Mask::from_bitmask(simd, bits.into())
    }

    /// Returns all ones in the selected lanes, and 0 elsewhere. Bitwise operations on it are cheaper than blends.
    #[inline(always)]
    fn from_mask(mask: Self::Mask) -> Self {
        mask.select(Self::splat(mask.token(), u16::MAX), Self::splat(mask.token(), 0))
    }

    /// Returns all ones in the lanes that equal `other`, and 0 elsewhere.
    #[inline(always)]
    fn compare_equal(self, other: impl SimdInto<Self, S>) -> Self {
        Self::from_mask(self.simd_eq(other))
    }

    /// Returns 0, 1, 2 and so on.
    #[inline(always)]
    fn lane_indices(simd: S) -> Self {
        Self::from_fn(simd, |lane| lane as u16)
    }

    /// Stores the lanes whose `bits` are set from `index` on, and returns their number. Overwrites up to a whole vector.
    #[inline(always)]
    fn compress_store(self, bits: u64, output: &mut [u16], index: usize) -> usize {
        let (simd, output) = (self.token(), &mut output[index..index + Self::LEN]);
        if Self::LEN == MAX_LANES {
            store(self.compress(Self::mask(simd, bits)), output, 0);
            return bits.count_ones() as usize;
        }
        // Without a compress instruction, two stores join the halves more cheaply than shuffles do.
        let mut count = 0;
        for half in 0..Self::LEN / 8 {
            let (lanes, bits): (u16x8<S>, _) = (load(simd, self.as_slice(), 8 * half), (bits >> (8 * half)) as u8);
            let shuffle = u16x8::from_slice(simd, &COMPRESS_SHUFFLES[usize::from(bits)]);
            store(lanes.swizzle_dyn(shuffle.to_bytes()), output, count);
            count += bits.count_ones() as usize;
        }
        count
    }

    /// Shifts the lanes up by one, and fills lane 0 with the last lane of `before`.
    #[inline(always)]
    fn slide_from(self, before: Self) -> Self {
        match Self::LEN {
            8 => before.slide::<7>(self),
            16 => before.slide::<15>(self),
            _ => before.slide::<31>(self),
        }
    }
}

impl<S: Simd, V> Lanes<S> for V
where
    V: SimdIntWiden<S, Element = u16, Widened: SimdIntWiden<S, Element = u32, Widened: SimdInt<S, Element = u64>>>,
{
    type U32 = V::Widened;
    type U64 = <V::Widened as SimdWiden<S>>::Widened;
}

#[inline(always)]
pub(crate) fn load<S: Simd, V: SimdBase<S>>(simd: S, from: &[V::Element], at: usize) -> V {
    V::from_slice(simd, &from[at..at + V::LEN])
}

#[inline(always)]
pub(crate) fn store<S: Simd, V: SimdBase<S>>(vector: V, to: &mut [V::Element], at: usize) {
    vector.store_slice(&mut to[at..at + V::LEN]);
}

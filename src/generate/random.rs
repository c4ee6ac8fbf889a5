//! The random number generator. Case ids depend on its output, so it uses only the raw words of a fixed algorithm.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Density;

pub(crate) struct Random(Xoshiro256PlusPlus);

/// Selects one of the independent random streams of a seed and case number.
pub(crate) enum Stream {
    Cells = 0,
    Size = 1,
    Mix = 2,
}

impl Random {
    pub(crate) fn new(seed: u64, number: u64, stream: Stream) -> Self {
        let key = [seed.to_le_bytes(), number.to_le_bytes()];
        Self(Xoshiro256PlusPlus::seed_from_u64(xxh3_64_with_seed(key.as_flattened(), stream as u64)))
    }

    #[inline]
    pub fn next_word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a number in `0..bound`, or 0 if `bound` is 0.
    #[inline]
    pub fn next_below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_word()) * bound as u128) >> 64) as usize
    }

    /// Returns 64 bits, each set with probability `density`.
    ///
    /// Each bit compares a random binary fraction with the density, one digit per word, until all 64 are decided.
    #[inline]
    pub fn next_bits(&mut self, density: Density) -> u64 {
        let Ok(mut digits) = u32::try_from(density.to_fixed_point()) else { return u64::MAX };
        let (mut below, mut undecided) = (0, u64::MAX);
        while digits != 0 && undecided != 0 {
            let decided = undecided & self.next_word();
            below |= if digits >> 31 == 1 { decided } else { 0 };
            (undecided, digits) = (undecided ^ decided, digits << 1);
        }
        below
    }
}

//! Named generators of cases.

use std::fmt;

use super::{Density, Random};
use crate::model::Size;

/// The maximum number of free cells or inner walls that the family `every` enumerates.
pub(crate) const MAX_PATTERN_BITS: usize = 20;

/// A named generator of cases with a common shape.
pub struct Family<P> {
    /// The name on the command line and in case ids.
    pub name: &'static str,
    /// A one-line description of the shape.
    pub about: &'static str,
    pub(crate) generator: Generator<P>,
}

pub(crate) enum Generator<P> {
    Shaped(fn(Size, &mut Random) -> P),
    ByDensity(fn(Size, Density, &mut Random) -> P),
    /// One grid for each pattern of `bit_count(size)` bits.
    Exhaustive {
        bit_count: fn(Size) -> usize,
        decode: fn(Size, u64) -> P,
    },
}

impl<P> Family<P> {
    pub(crate) const fn shaped(name: &'static str, about: &'static str, generate: fn(Size, &mut Random) -> P) -> Self {
        Self { name, about, generator: Generator::Shaped(generate) }
    }

    pub(crate) const fn uniform(about: &'static str, generate: fn(Size, Density, &mut Random) -> P) -> Self {
        Self { name: "uniform", about, generator: Generator::ByDensity(generate) }
    }

    pub(crate) const fn every(bit_count: fn(Size) -> usize, decode: fn(Size, u64) -> P) -> Self {
        let generator = Generator::Exhaustive { bit_count, decode };
        Self { name: "every", about: "every legal case of one tiny size", generator }
    }

    /// Whether the density affects its cases.
    pub fn takes_density(&self) -> bool {
        matches!(self.generator, Generator::ByDensity(_))
    }

    /// Whether it generates random cases of any size, which all families but `every` do.
    pub fn is_seeded(&self) -> bool {
        !matches!(self.generator, Generator::Exhaustive { .. })
    }

    /// Returns the number of patterns of `size`, legal or not, or `None` if this family cannot enumerate them.
    pub(crate) fn count_patterns(&self, size: Size) -> Option<u32> {
        let Generator::Exhaustive { bit_count, .. } = self.generator else { return None };
        (bit_count(size) <= MAX_PATTERN_BITS).then(|| 1 << bit_count(size))
    }
}

impl<P> PartialEq for Family<P> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<P> fmt::Debug for Family<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

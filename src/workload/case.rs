//! Generated cases and their ids.

use std::fmt;
use std::str::FromStr;

use super::{Density, Family, WorkloadError};
use crate::generate::{Generator, Random, Stream};
use crate::model::{Kind, Size};
use crate::puzzles::Puzzle;
use crate::with_puzzle;

/// The parameters that determine one generated case. `Display` and `FromStr` convert to and from its id.
///
/// An id is `PUZZLE-FAMILY-WxH[-pDENSITY]-[sSEED]nNUMBER`, such as `slash-uniform-75x75-p0.5-s1n42`.
#[derive(Debug, PartialEq)]
pub struct Case<P: 'static> {
    family: &'static Family<P>,
    size: Size,
    density: Option<Density>,
    seed: Option<u64>,
    /// The index of the case in its plan, or its pattern in the family `every`.
    number: u64,
}

impl<P> Clone for Case<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Case<P> {}

impl<P: Puzzle> Case<P> {
    /// Validates the parameters. `density` is ignored unless `family` takes one.
    pub fn new(
        family: &'static Family<P>,
        size: Size,
        density: Density,
        seed: u64,
        number: u64,
    ) -> Result<Self, WorkloadError> {
        if size.cells() < P::MIN_CELLS {
            return Err(WorkloadError::TooSmall { size, puzzle: P::KIND.name(), min_cell_count: P::MIN_CELLS });
        }
        let case = Self::unchecked(family, size, density, seed, number);
        let pattern_count = || family.count_patterns(size).ok_or(WorkloadError::TooManyPatterns(size.into()));
        if !family.is_seeded() && (number >= pattern_count()?.into() || !case.make().is_legal()) {
            return Err(WorkloadError::Id { id: case.to_string(), puzzle: P::KIND.name() });
        }
        Ok(case)
    }

    pub(super) fn unchecked(family: &'static Family<P>, size: Size, density: Density, seed: u64, number: u64) -> Self {
        let (density, seed) = (family.takes_density().then_some(density), family.is_seeded().then_some(seed));
        Self { family, size, density, seed, number }
    }

    /// Returns a case of the family `uniform` at density 0.5, with seed 1 and number 0.
    pub(crate) fn uniform_square(side: usize) -> Self {
        let family = Family::named("uniform").expect("every puzzle has the family `uniform`");
        Self::unchecked(family, Size::new(side, side).expect("`side` is a constant in range"), Density::HALF, 1, 0)
    }

    pub(crate) fn id(&self) -> GeneratedId {
        let Self { family, size, density, seed, number } = *self;
        GeneratedId { kind: P::KIND, family: family.name, size, density, seed, number }
    }

    /// The family.
    pub fn family(&self) -> &'static Family<P> {
        self.family
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The density, if the family takes one.
    pub fn density(&self) -> Option<Density> {
        self.density
    }

    /// Generates the grid, which is always legal.
    pub fn make(&self) -> P {
        let mut random = Random::new(self.seed.unwrap_or(0), self.number, Stream::Cells);
        match self.family.generator {
            Generator::Shaped(generate) => generate(self.size, &mut random),
            Generator::ByDensity(generate) => generate(self.size, self.density.unwrap_or(Density::HALF), &mut random),
            Generator::Exhaustive { decode, .. } => decode(self.size, self.number),
        }
    }
}

impl<P: Puzzle> fmt::Display for Case<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.id().fmt(f)
    }
}

impl<P: Puzzle> FromStr for Case<P> {
    type Err = WorkloadError;

    fn from_str(id: &str) -> Result<Self, WorkloadError> {
        let invalid_id = || WorkloadError::Id { id: id.into(), puzzle: P::KIND.name() };
        let split_fields = || {
            let (rest, suffix) = id.strip_prefix(P::KIND.name())?.strip_prefix('-')?.rsplit_once('-')?;
            let (seed, number) = suffix.split_once('n')?;
            let seed = seed.strip_prefix('s').map_or(Ok(0), str::parse).ok()?;
            let (rest, density) = match rest.rsplit_once('-')? {
                (rest, last) if last.starts_with('p') => (rest, last[1..].parse().ok()?),
                _ => (rest, Density::HALF),
            };
            Some((rest.rsplit_once('-')?, density, seed, number.parse().ok()?))
        };
        let ((family, size), density, seed, number) = split_fields().ok_or_else(invalid_id)?;
        let case = Self::new(Family::named(family)?, size.parse()?, density, seed, number)?;
        // Only the canonical id is accepted, which rejects missing and redundant fields.
        if case.to_string() == id { Ok(case) } else { Err(invalid_id()) }
    }
}

/// The id of a [`Case`] of any puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GeneratedId {
    pub kind: Kind,
    pub family: &'static str,
    pub size: Size,
    pub density: Option<Density>,
    pub seed: Option<u64>,
    pub number: u64,
}

impl GeneratedId {
    /// Returns the case, or `None` if the id belongs to another puzzle.
    pub fn to_case<P: Puzzle>(self) -> Option<Case<P>> {
        let family = Family::named(self.family).ok().filter(|_| self.kind == P::KIND)?;
        Some(Case { family, size: self.size, density: self.density, seed: self.seed, number: self.number })
    }

    pub fn parse(text: &str) -> Option<Self> {
        with_puzzle!(Kind::of_id(text)?, P => Some(text.parse::<Case<P>>().ok()?.id()))
    }
}

impl fmt::Display for GeneratedId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}-{}-", self.kind.name(), self.family, self.size)?;
        self.density.map_or(Ok(()), |density| write!(f, "p{density}-"))?;
        self.seed.map_or(Ok(()), |seed| write!(f, "s{seed}"))?;
        write!(f, "n{}", self.number)
    }
}

impl<P: Puzzle> Family<P> {
    /// Looks up a family of the puzzle `P`.
    pub fn named(name: &str) -> Result<&'static Self, WorkloadError> {
        P::FAMILIES.iter().find(|family| family.name == name).ok_or_else(|| WorkloadError::Unknown {
            what: format!("{} family", P::KIND.name()),
            name: name.into(),
            known: P::FAMILIES.iter().map(|family| family.name).collect(),
        })
    }
}

//! The parts of case generation that do not depend on a puzzle: families, densities and the random stream.

mod density;
mod family;
mod random;

pub use density::{Density, DensityError};
pub use family::Family;
pub(crate) use family::{Generator, MAX_PATTERN_BITS};
pub(crate) use random::{Random, Stream};

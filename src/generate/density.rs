//! The density parameter of a family.

use std::fmt;
use std::str::FromStr;

const MILLION: u32 = 1_000_000;

/// The probability of `/`, or of an inner wall. It is stored in millionths, so that a case id represents it exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(try_from = "f64")]
pub struct Density(u32);

/// A value that is not a valid [`Density`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid density {0}: expected a number from 0 to 1 with at most six decimals, such as 0.5")]
pub struct DensityError(String);

impl Density {
    /// One half.
    pub const HALF: Self = Self(MILLION / 2);

    /// Returns the probability times 2³², rounded down.
    pub(crate) fn to_fixed_point(self) -> u64 {
        (u64::from(self.0) << 32) / u64::from(MILLION)
    }
}

impl TryFrom<f64> for Density {
    type Error = DensityError;

    fn try_from(probability: f64) -> Result<Self, DensityError> {
        let millionths = probability * f64::from(MILLION);
        let is_exact = (0.0..=1.0).contains(&probability) && (millionths - millionths.round()).abs() < 1e-6;
        is_exact.then_some(Self(millionths.round() as u32)).ok_or_else(|| DensityError(probability.to_string()))
    }
}

impl FromStr for Density {
    type Err = DensityError;

    fn from_str(text: &str) -> Result<Self, DensityError> {
        text.parse::<f64>().map_err(|_| DensityError(format!("{text:?}")))?.try_into()
    }
}

impl fmt::Display for Density {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", f64::from(self.0) / f64::from(MILLION))
    }
}

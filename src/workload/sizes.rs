//! Ranges of grid sizes.

use std::fmt;
use std::str::FromStr;

use super::WorkloadError;
use crate::generate::Random;
use crate::model::{Size, SizeError};

/// One size, or a range of them: `75x75`, `1-75x1-75`, `1x2-50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Sizes {
    min: Size,
    max: Size,
}

impl Sizes {
    /// The maximum width and the maximum height.
    pub fn max(self) -> Size {
        self.max
    }

    /// The size, if there is only one.
    pub fn exact(self) -> Option<Size> {
        (self.min == self.max).then_some(self.max)
    }

    /// The mean number of cells.
    pub fn mean_cells(self) -> f64 {
        ((self.min.width() + self.max.width()) * (self.min.height() + self.max.height())) as f64 / 4.0
    }

    /// Samples a size with at least `min_cells` cells. `self.max` must have that many.
    pub(super) fn sample(self, min_cells: usize, random: &mut Random) -> Size {
        let mut sample_side = |min: usize, max: usize| min + random.next_below(max - min + 1);
        loop {
            let width = sample_side(self.min.width(), self.max.width());
            match Size::new(width, sample_side(self.min.height(), self.max.height())) {
                Ok(size) if size.cells() >= min_cells => return size,
                _ => {}
            }
        }
    }
}

impl From<Size> for Sizes {
    fn from(size: Size) -> Self {
        Self { min: size, max: size }
    }
}

impl FromStr for Sizes {
    type Err = WorkloadError;

    fn from_str(text: &str) -> Result<Self, WorkloadError> {
        let parse_range = |text: &str| -> Result<(usize, usize), WorkloadError> {
            let side = |text: &str| text.trim().parse().map_err(|_| SizeError::Malformed);
            let (min, max) = text.split_once('-').unwrap_or((text, text));
            let (min, max) = (side(min)?, side(max)?);
            if min <= max { Ok((min, max)) } else { Err(WorkloadError::BackwardRange { min, max }) }
        };
        let (widths, heights) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Malformed)?;
        let (widths, heights) = (parse_range(widths)?, parse_range(heights)?);
        Ok(Self { min: Size::new(widths.0, heights.0)?, max: Size::new(widths.1, heights.1)? })
    }
}

impl TryFrom<String> for Sizes {
    type Error = WorkloadError;

    fn try_from(text: String) -> Result<Self, WorkloadError> {
        text.parse()
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let range = |get: fn(Size) -> usize| match (get(self.min), get(self.max)) {
            (min, max) if min == max => max.to_string(),
            (min, max) => format!("{min}-{max}"),
        };
        write!(f, "{}x{}", range(Size::width), range(Size::height))
    }
}

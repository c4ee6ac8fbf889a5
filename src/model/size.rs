//! Grid dimensions.

use std::fmt;
use std::str::FromStr;

/// The longest side of any grid. Every count, area and length then fits in 32 bits.
pub const MAX_SIDE: usize = 20_000;

/// A width and a height, each from 1 to [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    width: u16,
    height: u16,
}

/// An invalid [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is zero or too long.
    #[error("width and height must be from 1 to {MAX_SIDE}")]
    OutOfRange,
    /// The text is not two numbers around an `x`.
    #[error("a size is WIDTHxHEIGHT, such as 75x75")]
    Malformed,
}

impl Size {
    /// A single cell.
    pub const ONE: Self = Self { width: 1, height: 1 };

    /// Fails unless `width` and `height` are in `1..=MAX_SIDE`.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        if (1..=MAX_SIDE).contains(&width) && (1..=MAX_SIDE).contains(&height) {
            Ok(Self { width: width as u16, height: height as u16 })
        } else {
            Err(SizeError::OutOfRange)
        }
    }

    /// Cells in a row.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// Cells in a column.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// Width and height.
    pub const fn sides(self) -> (usize, usize) {
        (self.width(), self.height())
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The greater of width and height.
    pub fn longer_side(self) -> usize {
        self.width().max(self.height())
    }

    /// Whether a row sweep would leave most lanes idle, so that the grid should be transposed first.
    pub(crate) const fn is_narrow(self) -> bool {
        self.width < 8 && self.height > 24
    }

    /// Width and height swapped.
    pub const fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once('x').ok_or(SizeError::Malformed)?;
        let side = |text: &str| text.parse().map_err(|_| SizeError::Malformed);
        Self::new(side(width)?, side(height)?)
    }
}

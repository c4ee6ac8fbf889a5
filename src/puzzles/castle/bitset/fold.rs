//! A long castle of few rows leaves most lanes idle. It is cut where no door crosses, and the parts are stacked.

use std::ops::Range;

use crate::bits::{MAX_LANES, low_bits};
use crate::model::{Plane, Size};
use crate::puzzles::{Castle, Puzzle};

/// Below this width, the copy costs more than it saves.
const MIN_WIDTH: usize = 512;
/// The folded castle has more bands and padding, so it must be narrower by this factor to be faster.
const MIN_WIDTH_RATIO: usize = 4;

/// Returns a narrower castle with the same rooms, plus one for each added module: short parts are
/// padded with closed modules. Returns `None` unless folding into [`MAX_LANES`] rows pays.
#[inline]
pub(super) fn fold_castle(castle: &Castle) -> Option<Castle> {
    let (width, height) = castle.size().sides();
    if width < MIN_WIDTH || MAX_LANES / height <= MIN_WIDTH_RATIO {
        return None;
    }
    let parts = split_columns(castle, width.div_ceil(MAX_LANES / height));
    let folded_width =
        parts.iter().map(Range::len).max().filter(|&folded_width| folded_width <= width / MIN_WIDTH_RATIO)?;
    let size = Size::new(folded_width, parts.len() * height).ok()?;
    let fold_plane = |walls: &Plane| {
        Plane::from_rows(size, |x, y| {
            let part = &parts[y / height];
            let start = (part.start + x).min(part.end);
            walls.piece(start, y % height) | !low_bits(part.end - start)
        })
    };
    Some(Castle { east: fold_plane(&castle.east), south: fold_plane(&castle.south) })
}

/// Splits the columns into parts that end at a wall in every row. All but the last have at least `min_width` columns.
fn split_columns(castle: &Castle, min_width: usize) -> Vec<Range<usize>> {
    let (width, height) = castle.size().sides();
    let (mut parts, mut start) = (Vec::with_capacity(MAX_LANES), 0);
    while start < width {
        let end = (start + min_width - 1..width).step_by(64).find_map(|x| {
            let full_walls = (0..height).fold(u64::MAX, |walls, y| walls & castle.east.piece(x, y));
            Some(x + full_walls.lowest_one()? as usize + 1)
        });
        let end = end.unwrap_or(width);
        parts.push(start..end);
        start = end;
    }
    parts
}

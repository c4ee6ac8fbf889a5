//! The description of a picture, independent of colours and output format.

use std::collections::HashMap;
use std::ops::Range;

use crate::bits::Region;
use crate::model::Answer;

/// The puzzle-specific part of drawing. `answer` must be the answer of this grid.
pub trait Draw {
    const NOUNS: Nouns;

    /// The picture as rows of characters.
    fn glyphs(&self, answer: &Answer) -> Vec<Vec<Glyph>>;

    /// The picture as geometry, with a cell as the unit.
    fn shapes(&self, answer: &Answer) -> Shapes;
}

/// The puzzle's terms in captions.
pub struct Nouns {
    pub grid: &'static str,
    pub region: &'static str,
    pub largest: &'static str,
    pub measure: &'static str,
}

/// The role of a part of the picture, which determines its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellStyle {
    /// A wall, or a corridor that is not a loop.
    Plain,
    /// A loop or room, in one of [`CellStyle::HUE_COUNT`] colours.
    Hue(usize),
    Largest,
    BestWall,
}

impl CellStyle {
    pub const HUE_COUNT: usize = 6;
}

/// Assigns styles to regions in order of first appearance. Only the first of several largest regions is marked.
pub(crate) struct StyleAssigner {
    unmarked_largest: Option<u32>,
    assigned: HashMap<u32, CellStyle>,
}

impl StyleAssigner {
    pub fn new(answer: &Answer) -> Self {
        Self { unmarked_largest: Some(answer.largest), assigned: HashMap::new() }
    }

    pub fn get_style(&mut self, region: Region) -> CellStyle {
        let next = CellStyle::Hue(self.assigned.len() % CellStyle::HUE_COUNT);
        let choose = || self.unmarked_largest.take_if(|size| *size == region.size).map_or(next, |_| CellStyle::Largest);
        *self.assigned.entry(region.id).or_insert_with(choose)
    }
}

/// One character of a terminal picture.
#[derive(Clone, Copy)]
pub struct Glyph(pub char, pub CellStyle);

impl Glyph {
    pub const LARGEST: Self = Self('#', CellStyle::Largest);
    pub const BEST_WALL: Self = Self('X', CellStyle::BestWall);
}

#[derive(Default)]
pub struct Shapes {
    pub patches: Vec<Patch>,
    pub walls: Vec<Stroke>,
    pub best_wall: Option<Stroke>,
}

/// The area between two walls of one row: a trapezoid.
pub struct Patch {
    pub style: CellStyle,
    pub y: usize,
    pub top: Range<usize>,
    pub bottom: Range<usize>,
}

/// A wall from one corner of a cell to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stroke {
    pub from: (i32, i32),
    pub step: (i32, i32),
}

impl Stroke {
    pub fn new(x: usize, y: usize, step: (i32, i32)) -> Self {
        Self { from: (x as i32, y as i32), step }
    }

    /// Returns the stroke translated by `steps` times its own length.
    pub fn shifted(self, steps: i32) -> Self {
        Self { from: (self.from.0 + steps * self.step.0, self.from.1 + steps * self.step.1), ..self }
    }
}

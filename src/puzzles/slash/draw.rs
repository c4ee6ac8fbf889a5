//! Pictures of mazes. In a terminal a cell is two characters by two: its slash on one diagonal, and its two
//! triangles on the other. So a loop has as many marks as its length.
//!
//! ```text
//!  /\
//! /##\
//! \##/
//!  \/
//! ```

use super::Maze;
use super::union_find::Corridors;
use crate::model::Answer;
use crate::puzzles::{CellStyle, Draw, Glyph, Nouns, Patch, Puzzle, Shapes, Stroke, StyleAssigner};

impl Draw for Maze {
    const NOUNS: Nouns = Nouns { grid: "maze", region: "loop", largest: "longest", measure: "length" };

    fn glyphs(&self, answer: &Answer) -> Vec<Vec<Glyph>> {
        let (width, height) = self.size().sides();
        let mut style_at = create_style_lookup(self, answer);
        let mut half_row = |y: usize, is_lower: bool| {
            let half_cell = |x| {
                let slash = Glyph(if self.is_slash(x, y) { '/' } else { '\\' }, CellStyle::Plain);
                let triangle = match style_at(x, y + usize::from(is_lower)) {
                    CellStyle::Largest => Glyph::LARGEST,
                    CellStyle::Plain => Glyph(' ', CellStyle::Plain),
                    style => Glyph('o', style),
                };
                if self.is_slash(x, y) == is_lower { [slash, triangle] } else { [triangle, slash] }
            };
            (0..width).flat_map(half_cell).collect()
        };
        (0..height).flat_map(|y| [half_row(y, false), half_row(y, true)]).collect()
    }

    fn shapes(&self, answer: &Answer) -> Shapes {
        let (width, height) = self.size().sides();
        let mut style_at = create_style_lookup(self, answer);
        let mut shapes = Shapes::default();
        for y in 0..height {
            // Where a cell's slash meets the top and the bottom of its row.
            let ends = |x| if self.is_slash(x, y) { (x + 1, x) } else { (x, x + 1) };
            for (top, bottom) in (0..width).map(ends) {
                shapes.walls.push(Stroke::new(top, y, (bottom as i32 - top as i32, 1)));
            }
            for x in 1..width {
                let (left, right) = (ends(x - 1), ends(x));
                let style = style_at(x, y + usize::from(!self.is_slash(x, y)));
                shapes.patches.push(Patch { style, y, top: left.0..right.0, bottom: left.1..right.1 });
            }
        }
        shapes
    }
}

/// Returns a function that gives the style of the corridor through the middle of the top edge of cell `(x, line)`.
fn create_style_lookup(maze: &Maze, answer: &Answer) -> impl FnMut(usize, usize) -> CellStyle {
    let (corridors, mut styles) = (Corridors::new(maze), StyleAssigner::new(answer));
    move |x, line| corridors.find_loop(x, line).map_or(CellStyle::Plain, |region| styles.get_style(region))
}

//! Pictures of castles. In a terminal a module is three characters wide, inside box-drawing lines.
//!
//! ```text
//! ┌───────┬───┐
//! │ #   # X   │
//! └───────┴───┘
//! ```

use super::Castle;
use super::union_find::Rooms;
use crate::model::{Answer, Side, Wall};
use crate::puzzles::{CellStyle, Draw, Glyph, Nouns, Patch, Puzzle, Shapes, Stroke, StyleAssigner};

const HORIZONTAL: (i32, i32) = (1, 0);
const VERTICAL: (i32, i32) = (0, 1);

/// Box-drawing characters, indexed by the mask of the walls that meet at a corner.
const CORNERS: [char; 16] = [' ', '╴', '╵', '┘', '╶', '─', '└', '┴', '╷', '┐', '│', '┤', '┌', '┬', '├', '┼'];

impl Draw for Castle {
    const NOUNS: Nouns = Nouns { grid: "castle", region: "room", largest: "largest", measure: "area" };

    fn glyphs(&self, answer: &Answer) -> Vec<Vec<Glyph>> {
        let (width, height) = self.size().sides();
        let best_wall = answer.merge.map(|merge| to_stroke(merge.wall));
        let mut style_at = create_style_lookup(self, answer);
        let mut rows = Vec::new();
        for y in 0..=height {
            let (mut edges, mut modules) = (Vec::new(), Vec::new());
            for x in 0..=width {
                let style = style_at(x.min(width - 1), y.min(height - 1));
                let floor = Glyph(' ', style);
                let edge = |step, line| match Stroke::new(x, y, step) {
                    stroke if Some(stroke) == best_wall => Glyph::BEST_WALL,
                    stroke if self.is_wall(stroke) => Glyph(line, CellStyle::Plain),
                    _ => floor,
                };
                edges.push(self.get_corner_glyph(x, y).unwrap_or(floor));
                modules.push(edge(VERTICAL, '│'));
                if x < width {
                    edges.extend([edge(HORIZONTAL, '─'); 3]);
                    modules.extend([floor, if style == CellStyle::Largest { Glyph::LARGEST } else { floor }, floor]);
                }
            }
            rows.push(edges);
            rows.extend((y < height).then_some(modules));
        }
        rows
    }

    fn shapes(&self, answer: &Answer) -> Shapes {
        let (width, height) = self.size().sides();
        let mut style_at = create_style_lookup(self, answer);
        let mut patches = Vec::new();
        for y in 0..height {
            let mut start = 0;
            for end in (1..=width).filter(|end| self.has_wall(end - 1, y, Side::East)) {
                patches.push(Patch { style: style_at(start, y), y, top: start..end, bottom: start..end });
                start = end;
            }
        }
        let corners = (0..=height).flat_map(|y| (0..=width).map(move |x| (x, y)));
        let edges = corners.flat_map(|(x, y)| [HORIZONTAL, VERTICAL].map(|step| Stroke::new(x, y, step)));
        let walls = edges.filter(|&edge| self.is_wall(edge)).collect();
        Shapes { patches, walls, best_wall: answer.merge.map(|merge| to_stroke(merge.wall)) }
    }
}

impl Castle {
    /// Whether this edge has a wall, for any edge inside or outside the castle.
    fn is_wall(&self, Stroke { from: (x, y), step }: Stroke) -> bool {
        let (width, height) = self.size().sides();
        let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y)) else { return false };
        match step {
            HORIZONTAL => x < width && (y == height || self.has_wall(x, y, Side::North)),
            _ => y < height && (x == width || self.has_wall(x, y, Side::West)),
        }
    }

    /// Returns the glyph at the north-west corner of module `(x, y)`, if any wall meets there.
    fn get_corner_glyph(&self, x: usize, y: usize) -> Option<Glyph> {
        let (east, south) = (Stroke::new(x, y, HORIZONTAL), Stroke::new(x, y, VERTICAL));
        let arms = Side::ALL.into_iter().zip([east.shifted(-1), south.shifted(-1), east, south]);
        let walls: usize = arms.filter(|&(_, arm)| self.is_wall(arm)).map(|(side, _)| side as usize).sum();
        (walls > 0).then_some(Glyph(CORNERS[walls], CellStyle::Plain))
    }
}

fn to_stroke(Wall { row, column, side }: Wall) -> Stroke {
    let (x, y) = (column as usize - 1, row as usize - 1);
    match side {
        Side::West => Stroke::new(x, y, VERTICAL),
        Side::North => Stroke::new(x, y, HORIZONTAL),
        Side::East => Stroke::new(x + 1, y, VERTICAL),
        Side::South => Stroke::new(x, y + 1, HORIZONTAL),
    }
}

fn create_style_lookup(castle: &Castle, answer: &Answer) -> impl FnMut(usize, usize) -> CellStyle {
    let (rooms, mut styles) = (Rooms::new(castle), StyleAssigner::new(answer));
    move |x, y| styles.get_style(rooms.get_room(x, y))
}

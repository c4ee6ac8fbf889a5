//! The SVG renderer. One path of relative coordinates for each colour keeps the file small.

use std::collections::HashSet;
use std::fmt::Write;

use maud::html;

use crate::model::Size;
use crate::puzzles::{CellStyle, Patch, Shapes, Stroke};

const HUES: [&str; CellStyle::HUE_COUNT] = ["#9cc9f0", "#a8dcb0", "#cdb8ee", "#8fd8d4", "#f3b9cf", "#b3bdf2"];
const LARGEST: &str = "#ffc233";
const BEST_WALL: &str = "#e0162b";
const WALL: &str = "#252b37";
const BACKGROUND: &str = "#fbfaf6";

pub(super) fn render_image(size: Size, shapes: &Shapes, caption: &str) -> String {
    const MARGIN: f64 = 0.5;
    let (width, height) = (size.width() as f64 + 2.0 * MARGIN, size.height() as f64 + 2.0 * MARGIN);
    let pixels_per_cell = (900 / size.longer_side()).clamp(6, 48) as f64;
    let styles = HUES.into_iter().enumerate().map(|(hue, colour)| (CellStyle::Hue(hue), colour));
    let fills = styles
        .chain([(CellStyle::Largest, LARGEST)])
        .map(|(style, colour)| (trace_patches(&shapes.patches, style), colour));
    let image = html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox={ (-MARGIN) " " (-MARGIN) " " (width) " " (height) }
            width=(width * pixels_per_cell) height=(height * pixels_per_cell) stroke-linecap="round" {
            title { (caption) }
            rect x=(-MARGIN) y=(-MARGIN) width=(width) height=(height) rx="0.3" fill=(BACKGROUND) {}
            @for (path, colour) in fills.filter(|(path, _)| !path.is_empty()) {
                path fill=(colour) d=(path) {}
            }
            path stroke=(WALL) stroke-width="0.12" d=(trace_strokes(&shapes.walls)) {}
            @if let Some(wall) = shapes.best_wall {
                path stroke=(BACKGROUND) stroke-width="0.5" d=(trace_strokes(&[wall])) {}
                path stroke=(BEST_WALL) stroke-width="0.3" d=(trace_strokes(&[wall])) {}
            }
        }
    };
    image.into_string() + "\n"
}

fn trace_patches(patches: &[Patch], style: CellStyle) -> String {
    let mut path = PathData::default();
    for Patch { y, top, bottom, .. } in patches.iter().filter(|patch| patch.style == style) {
        let corners = [(top.start, *y), (top.end, *y), (bottom.end, y + 1), (bottom.start, y + 1)];
        let corners = corners.map(|(x, y)| (x as i32, y as i32));
        path.push_polyline(&corners);
        path.text.push('z');
        path.position = corners[0];
    }
    path.text
}

/// Merges consecutive collinear strokes into one line each.
fn trace_strokes(strokes: &[Stroke]) -> String {
    let stroke_set: HashSet<_> = strokes.iter().collect();
    let mut path = PathData::default();
    for first in strokes.iter().filter(|stroke| !stroke_set.contains(&stroke.shifted(-1))) {
        let length = (0..).take_while(|&steps| stroke_set.contains(&first.shifted(steps))).count();
        path.push_polyline(&[first.from, first.shifted(length as i32).from]);
    }
    path.text
}

/// The `d` attribute of a path.
#[derive(Default)]
struct PathData {
    text: String,
    position: (i32, i32),
}

impl PathData {
    /// Moves to the first of `points`, and draws lines through the others.
    fn push_polyline(&mut self, points: &[(i32, i32)]) {
        for (index, &(x, y)) in points.iter().enumerate() {
            let _ = match (x - self.position.0, y - self.position.1) {
                (dx, dy) if index == 0 => write!(self.text, "m{dx} {dy}"),
                (0, 0) => Ok(()),
                (dx, 0) => write!(self.text, "h{dx}"),
                (0, dy) => write!(self.text, "v{dy}"),
                (dx, dy) => write!(self.text, "l{dx} {dy}"),
            };
            self.position = (x, y);
        }
    }
}

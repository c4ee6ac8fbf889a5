//! The terminal renderer.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};

use crate::model::Answer;
use crate::puzzles::{CellStyle, Glyph, Nouns};

/// Black on pale colours, which is legible in both light and dark terminals.
fn to_ansi_style(style: CellStyle) -> Style {
    const HUES: [u8; CellStyle::HUE_COUNT] = [153, 151, 183, 116, 218, 147];
    let black_on = |colour| Ansi256Color(16).on(Ansi256Color(colour));
    match style {
        CellStyle::Plain => Style::new(),
        CellStyle::Hue(hue) => black_on(HUES[hue]),
        CellStyle::Largest => black_on(220),
        CellStyle::BestWall => Ansi256Color(231).on(Ansi256Color(160)).bold(),
    }
}

pub(super) fn render_glyphs(rows: &[Vec<Glyph>]) -> String {
    let mut text = String::new();
    for row in rows {
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            let (style, characters) = (to_ansi_style(run[0].1), run.iter().map(|glyph| glyph.0).collect::<String>());
            let _ = write!(text, "{style}{characters}{style:#}");
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// Returns a line that explains the marks, or nothing if the picture has none.
pub(super) fn format_legend(nouns: &Nouns, answer: &Answer) -> String {
    let entry = |Glyph(mark, style), meaning: &str| format!("{0}{mark}{0:#} {meaning}", to_ansi_style(style));
    let largest = entry(Glyph::LARGEST, &format!("the {} {}", nouns.largest, nouns.region));
    match answer {
        Answer { count: 0, .. } => String::new(),
        Answer { merge: None, .. } => format!("{largest}\n"),
        _ => format!("{largest}   {}\n", entry(Glyph::BEST_WALL, "the wall to remove")),
    }
}

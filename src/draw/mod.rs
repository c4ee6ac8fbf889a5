//! Pictures of cases: loops or rooms in colour, the largest marked, and the best wall where the problem asks for one.
//!
//! ```
//! use mazebench::{Case, Maze, Problem, draw};
//!
//! let maze = "slash-every-2x2-n9".parse::<Case<Maze>>()?.make();
//! assert_eq!(draw::caption(Problem::SLASH, &maze), "2x2 maze: 1 loop, of length 4");
//! assert!(draw::svg(Problem::SLASH, &maze)?.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod svg;
mod terminal;

use crate::model::{Answer, Problem, Size};
use crate::puzzles::{Nouns, Puzzle, Solver};

/// The longest side that [`terminal()`] draws.
pub const MAX_TERMINAL_SIDE: usize = 200;
/// The maximum cell count that [`svg()`] draws. This bounds the file to a few megabytes.
pub const MAX_SVG_CELLS: usize = 250_000;

/// A case that exceeds the size limit of a renderer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// A side exceeds [`MAX_TERMINAL_SIDE`].
    #[error("a {0} case is too large to draw in a terminal, where the maximum side is {MAX_TERMINAL_SIDE}")]
    ForTerminal(Size),
    /// The cell count exceeds [`MAX_SVG_CELLS`].
    #[error("a {0} case is too large to draw as SVG, where the maximum is {MAX_SVG_CELLS} cells")]
    ForSvg(Size),
}

/// Renders `grid` as lines of text, followed by its [`caption`] and a legend.
///
/// The colours are ANSI codes, which `anstream` strips if unsupported. The characters carry the same information.
pub fn terminal<P: Puzzle>(problem: &Problem, grid: &P) -> Result<String, TooLarge> {
    if grid.size().longer_side() > MAX_TERMINAL_SIDE {
        return Err(TooLarge::ForTerminal(grid.size()));
    }
    let answer = Solver::Bitset.solve(grid, problem.goal());
    let picture = terminal::render_glyphs(&grid.glyphs(&answer));
    Ok(format!("{picture}{}\n{}", format_caption(grid, &answer), terminal::format_legend(&P::NOUNS, &answer)))
}

/// Renders `grid` as an SVG image with an opaque background.
pub fn svg<P: Puzzle>(problem: &Problem, grid: &P) -> Result<String, TooLarge> {
    if grid.size().cells() > MAX_SVG_CELLS {
        return Err(TooLarge::ForSvg(grid.size()));
    }
    let answer = Solver::Bitset.solve(grid, problem.goal());
    Ok(svg::render_image(grid.size(), &grid.shapes(&answer), &format_caption(grid, &answer)))
}

/// Returns the size and the answer of `grid` in one line.
pub fn caption<P: Puzzle>(problem: &Problem, grid: &P) -> String {
    format_caption(grid, &Solver::Bitset.solve(grid, problem.goal()))
}

fn format_caption<P: Puzzle>(grid: &P, answer: &Answer) -> String {
    let Nouns { grid: name, region, largest, measure } = P::NOUNS;
    let regions = match answer.count {
        0 => format!("no {region}s"),
        1 => format!("1 {region}, of {measure} {}", answer.largest),
        count => format!("{count} {region}s, the {largest} of {measure} {}", answer.largest),
    };
    let merge = answer.merge.map(|merge| format!("; removing the wall {} makes a room of {}", merge.wall, merge.area));
    format!("{} {name}: {regions}{}", grid.size(), merge.unwrap_or_default())
}

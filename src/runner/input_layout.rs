//! The variations in whitespace that a judge's own inputs have.

use crate::model::{Header, Problem};
use crate::puzzles::Puzzle;

/// The differences between an input and the plain layout of [`Problem::input`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct InputLayout {
    /// Each row ends with a space.
    pub has_trailing_spaces: bool,
    /// Each number of a row is right-aligned in two columns.
    has_aligned_columns: bool,
    /// A [`Header::RowsColumns`] is on one line.
    has_one_line_header: bool,
}

impl InputLayout {
    /// Chooses the layout of a generated input. Where the judge's rows end with a space, half of all cases get that
    /// layout. The choice depends only on `first_grid`, so a case id reproduces the exact input.
    pub fn choose(problem: &Problem, first_grid: &impl Puzzle) -> Self {
        Self {
            has_trailing_spaces: problem.has_trailing_spaces && first_grid.fingerprint() % 2 == 1,
            ..Self::default()
        }
    }

    /// Detects in the start of a valid input the variations that the judge of `problem` has, and ignores all others.
    pub fn detect(problem: &Problem, input: &[u8]) -> Self {
        let text = String::from_utf8_lossy(input);
        let lines = || text.lines().filter(|line| line.trim_start().starts_with(|c: char| c.is_ascii_digit()));
        let is_padded = |line: &str| line.starts_with(' ') || line.trim_end().contains("  ");
        Self {
            has_trailing_spaces: problem.has_trailing_spaces && lines().skip(1).any(|line| line.ends_with(' ')),
            has_aligned_columns: problem.has_aligned_columns && lines().any(is_padded),
            has_one_line_header: problem.allows_one_line_header
                && lines().next().is_some_and(|line| line.split_whitespace().count() > 1),
        }
    }

    /// Names the differences from the plain layout.
    pub fn describe(self) -> String {
        let differences = [
            (self.has_trailing_spaces, "a space at the end of each row"),
            (self.has_aligned_columns, "aligned columns"),
            (self.has_one_line_header, "both sides on its first line"),
        ];
        let names: Vec<_> = differences.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect();
        names.join(" and ")
    }

    /// Formats a whole input of `grids`.
    pub fn format_input<P: Puzzle>(self, problem: &Problem, grids: &[P]) -> Vec<u8> {
        if self == Self::default() {
            return problem.input(grids);
        }
        let header_line_count = if problem.header == Header::RowsColumns { 2 } else { 1 };
        let (mut input, mut case_text) = (String::new(), Vec::new());
        for grid in grids {
            case_text.clear();
            problem.write_case(grid, &mut case_text);
            for (index, line) in String::from_utf8_lossy(&case_text).lines().enumerate() {
                let is_row = index >= header_line_count;
                if is_row && self.has_aligned_columns {
                    input += &line.split(' ').map(|token| format!("{token:>2}")).collect::<Vec<_>>().join(" ");
                } else {
                    input += line;
                }
                input += match index {
                    0 if self.has_one_line_header => " ",
                    _ if is_row && self.has_trailing_spaces => " \n",
                    _ => "\n",
                };
            }
        }
        (input + problem.terminator).into_bytes()
    }
}

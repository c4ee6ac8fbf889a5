//! Expected output beside actual, with the first difference marked.

use std::io::{self, Write};

use super::console::FAILURE_STYLE;
use crate::runner::{Test, truncate_line};

/// The number of lines shown on each side of the first difference.
const CONTEXT_LINE_COUNT: usize = 4;
const COLUMN_WIDTH: usize = 60;
const END_MARKER: &str = "(end)";

/// Writes the lines of `output` around its first difference from the expected output of `test`.
pub fn write_comparison(out: &mut dyn Write, test: &Test, output: &[u8]) -> io::Result<()> {
    let difference_index = test.find_first_difference(output);
    let first_index = difference_index.saturating_sub(CONTEXT_LINE_COUNT);
    let format_column = |text: &[u8]| -> Vec<String> {
        let lines = test.iterate_lines(text).map(format_line).chain([END_MARKER.into()]);
        lines.take(difference_index + 1 + CONTEXT_LINE_COUNT).skip(first_index).collect()
    };
    let (expected, actual) = (format_column(&test.find_closest_expected(output)), format_column(output));
    let width = expected.iter().map(String::len).fold("expected".len(), usize::max);
    writeln!(out, "  line  {:width$} | actual", "expected")?;
    for (row_index, line_index) in (0..expected.len().max(actual.len())).zip(first_index..) {
        let [left, right] = [&expected, &actual].map(|column| column.get(row_index).map_or("", String::as_str));
        if left == right && left == END_MARKER {
            break;
        }
        let text = format!("{:>4}  {left:width$} | {right}", line_index + 1);
        if line_index == difference_index {
            let prefix_length = left.chars().zip(right.chars()).take_while(|(left, right)| left == right).count();
            writeln!(out, "{FAILURE_STYLE}> {}{FAILURE_STYLE:#}", text.trim_end())?;
            writeln!(out, "{:1$} | {2:prefix_length$}{FAILURE_STYLE}^{FAILURE_STYLE:#}", "", width + 8, "")?;
        } else {
            writeln!(out, "  {}", text.trim_end())?;
        }
    }
    Ok(())
}

/// Formats `line` for a terminal, with its trailing spaces made visible.
fn format_line(line: &[u8]) -> String {
    let text = truncate_line(line, COLUMN_WIDTH);
    let trimmed = text.trim_end_matches(' ');
    format!("{trimmed}{}", "·".repeat(text.len() - trimmed.len()))
}

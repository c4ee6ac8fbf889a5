//! The location and description of the first difference between an output and the expected one.

use super::Test;
use crate::format::escape_control_characters;
use crate::model::Verdict;

/// The maximum number of characters that are quoted from a line.
const MAX_QUOTE_WIDTH: usize = 60;

impl Test {
    /// Returns the lines of `output` as the checker compares them, without the empty one after its last line feed.
    pub(crate) fn iterate_lines<'a>(&self, output: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let mut lines = self.split_lines(output).peekable();
        std::iter::from_fn(move || lines.next().filter(|line| !line.is_empty() || lines.peek().is_some()))
    }

    /// Returns the index of the first differing line. Surrounding whitespace counts only in a presentation error.
    pub(crate) fn find_first_difference(&self, output: &[u8]) -> usize {
        let expected = self.find_closest_expected(output);
        let is_exact = self.check_output(output) == Verdict::PresentationError;
        let is_equal =
            |(left, right): &(&[u8], &[u8])| left == right || !is_exact && left.trim_ascii() == right.trim_ascii();
        self.iterate_lines(&expected).zip(self.iterate_lines(output)).take_while(is_equal).count()
    }

    /// Returns the index of the case whose answer has the first difference.
    pub(crate) fn find_first_wrong_case(&self, output: &[u8]) -> usize {
        let case_count = (self.case_count() as usize).max(1);
        let lines_per_case = (self.iterate_lines(self.expected()).count() / case_count).max(1);
        (self.find_first_difference(output) / lines_per_case).min(case_count - 1)
    }

    /// Returns the reason why the checker rejects `output`, as one line that is safe for a terminal.
    pub(crate) fn describe_mismatch(&self, output: &[u8]) -> Option<String> {
        let verdict = Some(self.check_output(output)).filter(|verdict| verdict.is_failure())?;
        let index = self.find_first_difference(output);
        let quote_line = |text: &[u8]| {
            self.iterate_lines(text).nth(index).map(|line| format!("\"{}\"", truncate_line(line, MAX_QUOTE_WIDTH)))
        };
        let (expected, actual) = (quote_line(&self.find_closest_expected(output)), quote_line(output));
        if expected.is_none() && actual.is_none() {
            return Some("the output does not end with a newline, which this judge requires".into());
        }
        let [expected, actual] = [expected, actual].map(|quote| quote.unwrap_or("the end of the output".into()));
        let remark = match verdict {
            Verdict::PresentationError => "; only the whitespace differs",
            _ if self.violates_only_tie_rule(output) => ", an equally good wall that the tie rule excludes",
            _ => "",
        };
        Some(format!("line {}: expected {expected}, found {actual}{remark}", index + 1))
    }
}

/// Returns the first `width` characters of `line`, escaped for a terminal.
pub(crate) fn truncate_line(line: &[u8], width: usize) -> String {
    let start = String::from_utf8_lossy(&line[..line.len().min(4 * width + 4)]).replace('\t', "    ");
    let text = escape_control_characters(&start);
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}

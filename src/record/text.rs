//! Columns of text and hashes, written so that no spreadsheet evaluates or converts them.

use std::borrow::Cow;
use std::fmt;

use super::field::Field;
use crate::format::{escape_control_characters, escape_formula, strip_formula_prefix};

/// One line of users' text. It is safe to print when parsed.
impl<'a> Field<'a> for Cow<'a, str> {
    #[inline]
    fn parse(bytes: &'a [u8]) -> Result<Self, &'static str> {
        Ok(str::from_utf8(bytes).ok().filter(|text| is_plain(text)).map_or_else(|| unescape(bytes).into(), Cow::from))
    }

    fn write(&self, out: &mut Vec<u8>) {
        if is_plain(self) {
            return out.extend_from_slice(self.as_bytes());
        }
        let mut field = escape_formula(self).into_owned();
        if is_convertible(&field) {
            field.insert(0, '\'');
        }
        if field.contains([',', '"']) {
            field = format!("\"{}\"", field.replace('"', "\"\""));
        }
        out.extend_from_slice(field.as_bytes());
    }
}

#[cold]
fn unescape(bytes: &[u8]) -> String {
    // Text that was pasted from a web page has no-break spaces.
    let field = String::from_utf8_lossy(bytes).replace('\u{a0}', " ");
    let field = field.trim();
    let text = field.strip_prefix('\'').filter(|text| is_convertible(text)).unwrap_or(strip_formula_prefix(field));
    escape_control_characters(text).into_owned()
}

/// Whether `text` needs no escape, prefix or quotes.
#[inline]
fn is_plain(text: &str) -> bool {
    /// Fields are too short for vector instructions, and one lookup is faster than four comparisons.
    static IS_PLAIN_BYTE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], b' ');
        while byte <= b'~' {
            table[byte as usize] = byte != b',' && byte != b'"';
            byte += 1;
        }
        table
    };
    text.as_bytes().first().is_some_and(u8::is_ascii_alphabetic)
        && text.bytes().all(|byte| IS_PLAIN_BYTE[usize::from(byte)])
        && !is_boolean(text)
}

/// Whether a spreadsheet could change `text`, as it does `1.10`, `3/4`, `1e5`, `true` and leading spaces.
fn is_convertible(text: &str) -> bool {
    let is_numeric =
        text.contains(|c: char| c.is_ascii_digit()) && text.chars().all(|c| "0123456789eE.,:/%$()+- ".contains(c));
    is_numeric || is_boolean(text) || text.starts_with(' ')
}

fn is_boolean(text: &str) -> bool {
    text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false")
}

/// A few lines of a program's output. In a file `\n` stands for a line feed, so that a row stays on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt(String);

impl Excerpt {
    const MAX_LINE_COUNT: usize = 20;
    const MAX_LINE_BYTES: usize = 200;

    /// Takes the first lines of `text`, with control characters escaped.
    pub fn new(text: &[u8]) -> Self {
        let mut lines = text.split(|&byte| byte == b'\n');
        let format_line = |line: &[u8]| {
            let (kept, rest) = line.split_at(line.len().min(Self::MAX_LINE_BYTES));
            let kept = String::from_utf8_lossy(kept);
            format!(
                "{}{}",
                escape_control_characters(kept.trim_end_matches('\r')),
                if rest.is_empty() { "" } else { "…" }
            )
        };
        let mut kept: Vec<_> = lines.by_ref().take(Self::MAX_LINE_COUNT).map(format_line).collect();
        kept.extend(lines.any(|line| !line.is_empty()).then(|| "…".into()));
        Self(kept.join("\n"))
    }

    /// Takes the same lines of both outputs, from shortly before the first line that differs.
    pub fn around_difference(outputs: [&[u8]; 2]) -> [Self; 2] {
        const CONTEXT_LINE_COUNT: usize = 4;
        let [expected, actual] = outputs.map(|output| output.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end));
        let skipped_count = expected.zip(actual).take_while(|(a, b)| a == b).count().saturating_sub(CONTEXT_LINE_COUNT);
        outputs.map(|output| match skipped_count {
            0 => Self::new(output),
            _ => {
                let rest = output.splitn(skipped_count + 1, |&byte| byte == b'\n').last().unwrap_or_default();
                Self(format!("… (from line {})\n{}", skipped_count + 1, Self::new(rest)))
            }
        })
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Field<'_> for Excerpt {
    fn parse(bytes: &[u8]) -> Result<Self, &'static str> {
        let parts: Vec<_> = Cow::parse(bytes)?.split("\\\\").map(|part| part.replace("\\n", "\n")).collect();
        Ok(Self(parts.join("\\")))
    }

    fn write(&self, out: &mut Vec<u8>) {
        Cow::from(self.0.replace('\\', "\\\\").replace('\n', "\\n")).write(out);
    }
}

/// 40 bits of a hash. It is written as `h` and ten hexadecimal digits, which is neither a number nor a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ShortHash([u8; 10]);

impl From<u64> for ShortHash {
    fn from(hash: u64) -> Self {
        Self(std::array::from_fn(|index| b"0123456789abcdef"[(hash >> (60 - 4 * index)) as usize % 16]))
    }
}

impl fmt::Display for ShortHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "h{}", self.0.escape_ascii())
    }
}

impl Field<'_> for ShortHash {
    #[inline]
    fn parse(bytes: &[u8]) -> Result<Self, &'static str> {
        let digits = bytes.strip_prefix(b"h").and_then(|digits| <[u8; 10]>::try_from(digits).ok());
        let is_hexadecimal = |digits: &[u8; 10]| digits.iter().fold(true, |all, digit| all & digit.is_ascii_hexdigit());
        digits.filter(is_hexadecimal).map(Self).ok_or("the letter h and ten hexadecimal digits")
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.push(b'h');
        out.extend_from_slice(&self.0);
    }
}

#[cfg(test)]
#[path = "../../tests/unit/record_text.rs"]
mod tests;

//! Tokens and the gaps between them.

use memchr::memchr2;

use super::scanner::Mode;
use super::{Layout, MAX_RUN_LEN, ParseErrorKind, Scanner, Stop};

/// Ctrl-Z, which ends a file that a DOS program wrote.
const END_OF_FILE: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The separators between two tokens.
pub(crate) struct Gap {
    pub is_empty: bool,
    /// Whether it contains a line break or reaches the end of the input.
    pub ends_line: bool,
}

/// What the judge's layout has in a gap.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Separator {
    None = 0,
    Space = b' ' as isize,
    LineFeed = b'\n' as isize,
}

#[inline(always)]
fn starts_token(byte: u8) -> bool {
    // `/` and the ten digits are consecutive.
    const TOKEN_STARTS: u64 = 0x7ff | 1 << (b'\\' - b'/');
    TOKEN_STARTS.unbounded_shr(byte.wrapping_sub(b'/').into()) & 1 == 1
}

/// Returns the gap at the start of `padded_text` and its length, if it is ASCII whitespace before a digit or a slash,
/// and under `is_strict` exactly `expected`.
#[inline(always)]
pub(crate) fn match_plain_gap(padded_text: &[u8], is_strict: bool, expected: Separator) -> Option<(usize, Gap)> {
    if let [first, second, ..] = *padded_text
        && expected != Separator::None
        && first == expected as u8
        && starts_token(second)
    {
        return Some((1, Gap { is_empty: false, ends_line: expected == Separator::LineFeed }));
    }
    let (mut len, mut ends_line) = (0, false);
    while let byte @ (b' ' | b'\n' | b'\r') = padded_text[len] {
        ends_line |= byte != b' ';
        len += 1;
    }
    (starts_token(padded_text[len]) && !is_strict).then_some((len, Gap { is_empty: len == 0, ends_line }))
}

/// Returns the side at the start of `text` and its length, if it is from 1 to 99 and `separator` follows.
#[inline(always)]
fn match_short_side(text: &[u8], separator: u8) -> Option<(usize, usize)> {
    match *text.first_chunk()? {
        [ones @ b'1'..=b'9', next, _] if next == separator => Some(((ones - b'0').into(), 1)),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', next] if next == separator => {
            Some(((10 * (tens - b'0') + (ones - b'0')).into(), 2))
        }
        _ => None,
    }
}

impl Scanner<'_> {
    #[inline(always)]
    fn is_separator(&self, c: char) -> bool {
        c.is_whitespace() || c == BYTE_ORDER_MARK || c == END_OF_FILE || self.allows_commas && matches!(c, ',' | ';')
    }

    /// Skips to the next token. A strict scanner reports any gap other than `expected`.
    #[inline(always)]
    pub(crate) fn skip_gap(&mut self, expected: Separator) -> Result<Gap, Stop> {
        let Some((len, gap)) = match_plain_gap(self.padded_text(), self.is_strict(), expected) else {
            return self.skip_any_gap(expected);
        };
        self.advance(len);
        Ok(gap)
    }

    /// Skips the gap after the last cell of a case. An interactive scanner pauses there, so as not to wait for more.
    #[inline(always)]
    pub(crate) fn skip_final_gap(&mut self) -> Result<Gap, Stop> {
        let is_line_end = |text: &[u8]| text.ends_with(b"\n") && text.trim_ascii().is_empty();
        self.is_paused = matches!(self.mode, Mode::Interactive) && is_line_end(self.buffered_text());
        if self.is_paused { Ok(Gap { is_empty: false, ends_line: true }) } else { self.skip_gap(Separator::LineFeed) }
    }

    #[inline(never)]
    fn skip_any_gap(&mut self, expected: Separator) -> Result<Gap, Stop> {
        let (start, mut gap) = (self.offset(), Gap { is_empty: true, ends_line: false });
        let (mut previous, mut end_of_file) = (None, None);
        while let Some(Ok(c)) = self.peek_char_at(0)
            && self.is_separator(c)
        {
            self.check_run_len(start, "whitespace")?;
            if self.is_strict()
                && let Some(layout) = self.classify_separator(c, previous, expected)
            {
                self.report_layout(layout)?;
            }
            if c == END_OF_FILE && end_of_file.is_none() {
                end_of_file = Some(self.get_position_at(0));
            }
            gap = Gap { is_empty: false, ends_line: gap.ends_line || matches!(c, '\n' | '\r') };
            if previous != Some('\n') {
                previous = Some(c);
            }
            self.advance(c.len_utf8());
        }
        if self.peek().is_none() && !matches!(self.mode, Mode::Fragment) {
            if !gap.ends_line && expected != Separator::None {
                self.report_layout(Layout::MissingFinalNewline)?;
            }
            gap.ends_line = true;
        } else if let Some(at) = end_of_file {
            let expected = "it only at the end of the input";
            self.report_error_at(at, ParseErrorKind::UnexpectedCharacter { found: END_OF_FILE, expected })?;
        }
        Ok(gap)
    }

    /// Returns the layout rule that the separator `c` violates, if any. `previous` is the preceding separator of this
    /// gap, or its line feed if it has had one.
    fn classify_separator(&mut self, c: char, previous: Option<char>, expected: Separator) -> Option<Layout> {
        let next = self.peek_char_at(1).and_then(Result::ok);
        let precedes_token = next.is_some_and(|next| !self.is_separator(next));
        match (c, expected) {
            ('\r', _) => Some(Layout::CarriageReturn),
            (BYTE_ORDER_MARK, _) => Some(Layout::ByteOrderMark),
            ('\n', _) if previous == Some('\n') || expected == Separator::None => Some(Layout::BlankLine),
            ('\n', Separator::Space) => Some(Layout::EarlyLineBreak),
            ('\n', _) => None,
            (' ', Separator::Space) if previous.is_none() => None,
            (' ', Separator::LineFeed) if previous != Some('\n') && precedes_token && self.allows_commas => {
                Some(Layout::MissingLineBreak)
            }
            (' ', _) if self.problem.has_aligned_columns && (precedes_token || next == Some(' ')) => None,
            (' ', _) if self.problem.has_trailing_spaces && previous.is_none() && next == Some('\n') => None,
            (' ', _) => Some(Layout::ExtraSpace),
            _ => Some(Layout::Separator(c)),
        }
    }

    /// Fails once [`MAX_RUN_LEN`] bytes have been consumed since the offset `start`, so that endless input ends.
    #[inline(always)]
    fn check_run_len(&mut self, start: u64, subject: &'static str) -> Result<(), Stop> {
        if self.offset() - start < MAX_RUN_LEN as u64 {
            Ok(())
        } else {
            Err(self.stop(ParseErrorKind::TooLong(subject)))
        }
    }

    /// Reads a non-negative integer, saturating at `u64::MAX`. Returns `None` if the token is something else and the
    /// scanner continues after errors.
    pub(crate) fn read_number(&mut self, expected: &'static str) -> Result<Option<u64>, Stop> {
        if self.is_strict() && self.peek() == Some(b'0') && self.peek_at(1).is_some_and(|next| next.is_ascii_digit()) {
            self.report_layout(Layout::LeadingZero)?;
        }
        let (start, mut number) = (self.offset(), None);
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            self.check_run_len(start, "a number")?;
            number = Some(number.unwrap_or(0u64).saturating_mul(10).saturating_add((digit - b'0').into()));
            self.advance(1);
        }
        if number.is_some() && (matches!(self.peek(), Some(b' ' | b'\n' | b'\r')) || self.is_token_end()) {
            return Ok(number);
        }
        self.skip_unexpected(expected)?;
        while !self.is_token_end() {
            self.check_run_len(start, "a token")?;
            self.advance(1);
        }
        Ok(None)
    }

    fn is_token_end(&mut self) -> bool {
        self.peek_char_at(0).is_none_or(|next| next.is_ok_and(|c| self.is_separator(c)))
    }

    /// Reports the next character as unexpected, and skips it.
    #[cold]
    pub(crate) fn skip_unexpected(&mut self, expected: &'static str) -> Result<(), Stop> {
        let Some(next) = self.peek_char_at(0) else { return Ok(()) };
        let cause = next
            .map_or_else(ParseErrorKind::InvalidUtf8, |found| ParseErrorKind::UnexpectedCharacter { found, expected });
        self.report_error_at(self.get_position_at(0), cause)?;
        self.advance(next.map_or(1, char::len_utf8));
        Ok(())
    }

    /// Ends parsing: with `cause` if the next token is a number, and otherwise for an unexpected character.
    #[cold]
    pub(crate) fn stop_at_token(&mut self, cause: impl Into<ParseErrorKind>, expected: &'static str) -> Stop {
        if self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
            return self.stop(cause);
        }
        let _ = self.skip_unexpected(expected);
        Stop
    }

    /// Advances to the next line break, to the end of the input or to `end_offset`, whichever comes first.
    pub(super) fn skip_line(&mut self, end_offset: u64) {
        while self.offset() < end_offset && self.peek().is_some_and(|byte| !matches!(byte, b'\n' | b'\r')) {
            let text = self.buffered_text();
            let len = memchr2(b'\n', b'\r', text).unwrap_or(text.len());
            self.advance((len as u64).min(end_offset - self.offset()) as usize);
        }
    }

    /// Skips lines that start with a letter.
    pub(super) fn skip_titles(&mut self) -> Result<(), Stop> {
        self.skip_gap(Separator::None)?;
        let start = self.offset();
        while matches!(self.peek_char_at(0), Some(Ok(c)) if c.is_alphabetic()) {
            self.report_layout(Layout::Title)?;
            self.skip_line(start + MAX_RUN_LEN as u64);
            self.check_run_len(start, "the title text above the first header")?;
            self.skip_gap(Separator::LineFeed)?;
        }
        Ok(())
    }

    /// Looks ahead for a header in the judge's layout, with sides below 100 and a token after it.
    /// Returns its two numbers, and its length up to that token.
    #[inline(always)]
    pub(super) fn match_plain_header(&self) -> Option<((usize, usize), usize)> {
        let text: &[u8; 8] = self.padded_text().first_chunk()?;
        let (first, first_len) = match_short_side(text, self.problem.header.separator())?;
        let (second, second_len) = match_short_side(&text[first_len + 1..], b'\n')?;
        let len = first_len + second_len + 2;
        starts_token(text[len]).then_some(((first, second), len))
    }

    /// Looks ahead. Returns `false` if numbers follow that are not exactly two and then a line break.
    #[inline(always)]
    pub(crate) fn is_header_ahead(&mut self) -> bool {
        self.match_plain_header().is_some() || self.is_any_header_ahead()
    }

    #[inline(never)]
    fn is_any_header_ahead(&mut self) -> bool {
        let (mut distance, mut number_count, mut is_in_number) = (0, 0, false);
        while let Some(byte) = self.peek_at(distance) {
            match byte {
                b'0'..=b'9' if !is_in_number && number_count == 2 => return false,
                b'0'..=b'9' => number_count += usize::from(!is_in_number),
                b'\n' | b'\r' if number_count == 2 => return true,
                b' ' | b'\n' => {}
                _ => match self.peek_char_at(distance) {
                    Some(Ok(c)) if self.is_separator(c) => distance += c.len_utf8() - 1,
                    // Reading the header reports the unexpected character.
                    _ => return true,
                },
            }
            (distance, is_in_number) = (distance + 1, byte.is_ascii_digit());
        }
        number_count != 1
    }
}

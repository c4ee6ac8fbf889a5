//! Parsing of a maze's rows.

use fearless_simd::{dispatch, prelude::*, u8x32, u8x64};

use super::error::MazeError;
use crate::bits::{Appender, Bits, build_periodic_mask, load, low_bits};
use crate::input::{MAX_RUN_LEN, ParseErrorKind, Scanner, Separator, Stop, match_plain_gap};
use crate::model::{MAX_SIDE, Size};

/// Rows of up to this many bytes, line break included, are parsed several to a vector.
const MAX_GROUPED_STRIDE: usize = 16;

/// Appends a bit for each cell of a maze of `size` to the empty `slashes`.
#[inline]
pub(super) fn parse_maze(size: Size, slashes: &mut Bits, scanner: &mut Scanner) -> Result<(), Stop> {
    let (width, height) = size.sides();
    let mut parser = RowParser { width, height, row: 0, column: 0, detects_swap: true };
    scanner.parse_fragments(
        size.cells(),
        1,
        |fragment: &mut Bits, scanner| {
            fragment.clear();
            Ok(width * RowParser::new(width, MAX_SIDE).parse_rows(fragment, scanner)?)
        },
        |fragments| {
            slashes.extend_in_parallel(&fragments.iter().collect::<Vec<_>>(), size.cells());
            parser.row = slashes.len() / width;
        },
    )?;
    match parser.parse_rows(slashes, scanner)? {
        row_count if row_count < height => Err(scanner.stop(MazeError::TooFewRows { row_count, height })),
        _ => Ok(()),
    }
}

#[inline(always)]
pub(super) fn reject_extra_row(size: Size, scanner: &mut Scanner) -> Result<(), Stop> {
    match scanner.peek() {
        Some(b'/' | b'\\') => Err(scanner.stop(MazeError::TooManyRows { height: size.height() })),
        _ => Ok(()),
    }
}

struct RowParser {
    width: usize,
    height: usize,
    row: usize,
    /// The number of cells on the current line, which may exceed `width`.
    column: usize,
    /// Whether a first row of length `height` is checked for a swapped header.
    detects_swap: bool,
}

impl RowParser {
    fn new(width: usize, height: usize) -> Self {
        Self { width, height, row: 0, column: 0, detects_swap: false }
    }

    /// Parses rows up to `height`, a line that starts with a digit, or the end of the input. Returns the row reached.
    #[inline(always)]
    fn parse_rows(&mut self, slashes: &mut Bits, scanner: &mut Scanner) -> Result<usize, Stop> {
        while self.row < self.height {
            match scanner.peek() {
                Some(b'/' | b'\\') if self.column < self.width => {
                    dispatch!(scanner.instructions.0, simd => self.parse_fast_path(simd, slashes, scanner));
                }
                _ if self.column >= MAX_RUN_LEN => return Err(scanner.stop(ParseErrorKind::TooLong("a row"))),
                Some(b'/' | b'\\') => {
                    scanner.advance(1);
                    self.column += 1;
                }
                None | Some(b'0'..=b'9') if self.column == 0 => break,
                _ => self.parse_gap(scanner)?,
            }
        }
        Ok(self.row)
    }

    /// Consumes the buffered cells of the current row, and of further rows that follow the same line break as the first.
    /// Stops after a cell.
    ///
    /// Each load address follows from `width` and the length of that line break, so no load waits for another.
    #[inline(always)]
    fn parse_fast_path<S: Simd>(&mut self, simd: S, slashes: &mut Bits, scanner: &mut Scanner) {
        let Self { width, height, mut row, mut column, .. } = *self;
        let text = scanner.padded_text();
        let mut slashes = slashes.appender(scanner.buffered_text().len().min((height - row) * width - column));
        let mut offset = append_cells(simd, text, width - column, &mut slashes);
        column += offset;

        if let Some((gap_len @ ..=8, gap)) = match_plain_gap(&text[offset..], scanner.is_strict(), Separator::LineFeed)
            && gap.ends_line
        {
            let read_gap =
                |text: &[u8]| text.first_chunk().map(|&bytes| u64::from_le_bytes(bytes) << (64 - 8 * gap_len));
            let line_break = read_gap(&text[offset..]);
            while column == width && row + 1 < height && read_gap(&text[offset..]) == line_break {
                let row_text = &text[offset + gap_len..];
                let count = match width {
                    ..=32 => append_vector(load::<S, u8x32<S>>(simd, row_text, 0), width, &mut slashes),
                    _ => append_cells(simd, row_text, width, &mut slashes),
                };
                if count == 0 {
                    break;
                }
                (offset, row, column) = (offset + gap_len + count, row + 1, count);

                let stride = gap_len + width;
                if stride <= MAX_GROUPED_STRIDE && column == width && (height - 1 - row) * stride >= 128 {
                    let (text, max_row_count) = (&text[offset - stride..], height - 1 - row);
                    let row_count = append_row_groups(simd, text, gap_len, width, max_row_count, &mut slashes);
                    (offset, row) = (offset + row_count * stride, row + row_count);
                }
            }
        }
        slashes.finish();
        (self.row, self.column) = (row, column);
        scanner.advance(offset);
    }

    /// Consumes a line break, spaces within a row, or an unexpected character.
    #[inline(always)]
    fn parse_gap(&mut self, scanner: &mut Scanner) -> Result<(), Stop> {
        scanner.mark();
        let is_last_row = self.row + 1 == self.height;
        let gap = if is_last_row { scanner.skip_final_gap()? } else { scanner.skip_gap(Separator::LineFeed)? };
        if gap.ends_line {
            if self.column != self.width {
                self.report_row_length(scanner)?;
            }
            (self.row, self.column) = (self.row + 1, 0);
        } else if gap.is_empty {
            scanner.skip_unexpected("'/' or '\\'")?;
            self.column += 1;
        }
        Ok(())
    }

    /// Reports the line that has just ended. A first row of length `height` may mean that the header is swapped.
    #[cold]
    fn report_row_length(&self, scanner: &mut Scanner) -> Result<(), Stop> {
        let Self { width, height, row, column, detects_swap } = *self;
        let (at, error) = (scanner.get_mark_position(), MazeError::RowLength { length: column, width });
        if !detects_swap || row > 0 || column != height {
            return scanner.report_error_at(at, error);
        }
        let is_swapped = scanner.parse_speculatively(|scanner| {
            let row_count = Self::new(height, width - 1).parse_rows(&mut Bits::default(), scanner)?;
            if row_count == width - 1 && !matches!(scanner.peek(), Some(b'/' | b'\\')) { Ok(()) } else { Err(Stop) }
        });
        Err(scanner.stop_at(at, if is_swapped { MazeError::SwappedHeader { width, height } } else { error }))
    }
}

/// Appends up to `max_count` consecutive cells from the start of the padded `text`, and returns their number.
#[inline(always)]
fn append_cells<S: Simd>(simd: S, text: &[u8], max_count: usize, slashes: &mut Appender) -> usize {
    let mut offset = 0;
    while max_count - offset > 64 {
        match append_vector(load::<S, u8x64<S>>(simd, text, offset), 64, slashes) {
            64 => offset += 64,
            count => return offset + count,
        }
    }
    offset
        + match max_count - offset {
            count @ ..=32 => append_vector(load::<S, u8x32<S>>(simd, text, offset), count, slashes),
            count => append_vector(load::<S, u8x64<S>>(simd, text, offset), count, slashes),
        }
}

/// The same for at most one vector of `bytes`. The usual result is `max_count`, and is predicted instead of computed.
#[inline(always)]
fn append_vector<S: Simd>(bytes: impl SimdInt<S, Element = u8>, max_count: usize, slashes: &mut Appender) -> usize {
    let is_slash = bytes.simd_eq(b'/');
    let is_cell = (is_slash | bytes.simd_eq(b'\\')).to_bitmask();
    let mask = u64::MAX >> (64 - max_count);
    if !is_cell & mask == 0 {
        slashes.push(is_slash.to_bitmask() & mask, max_count);
        return max_count;
    }
    std::hint::cold_path();
    let count = is_cell.trailing_ones() as usize;
    slashes.push(is_slash.to_bitmask() & low_bits(count), count);
    count
}

/// `text` starts with a line break of `gap_len` bytes and a complete row, both already parsed. Appends up to
/// `max_row_count` further rows with the same layout, as many at a time as fit in a vector, and returns their number.
#[inline(always)]
fn append_row_groups<S: Simd>(
    simd: S,
    text: &[u8],
    gap_len: usize,
    width: usize,
    max_row_count: usize,
    slashes: &mut Appender,
) -> usize {
    let stride = gap_len + width;
    let (group_len, mut row_count) = (64 / stride, 0);
    let (in_group, row_mask) = (low_bits(group_len * stride), low_bits(width));
    let in_row = build_periodic_mask(stride).wrapping_mul(row_mask << gap_len);
    while row_count + group_len <= max_row_count {
        let previous = load::<S, u8x64<S>>(simd, text, row_count * stride);
        let bytes = load::<S, u8x64<S>>(simd, text, (row_count + 1) * stride);
        let is_slash = bytes.simd_eq(b'/').to_bitmask();
        let is_cell = is_slash | bytes.simd_eq(b'\\').to_bitmask();
        if (in_row & !is_cell | !in_row & !bytes.simd_eq(previous).to_bitmask()) & in_group != 0 {
            break;
        }
        let (mut rows, mut packed) = (is_slash >> gap_len, 0);
        for index in 0..group_len {
            packed |= (rows & row_mask) << (index * width);
            rows >>= stride;
        }
        slashes.push(packed, group_len * width);
        row_count += group_len;
    }
    row_count
}

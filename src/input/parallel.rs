//! Entry points into the middle of a file, so that threads can parse parts of it with the one grammar.
//!
//! - Between cases, a thread guesses where a case starts. The caller uses its cases only if the text before them ends
//!   at exactly that offset.
//! - Within one large case, threads parse fragments of whole lines, which need no context but the size.
//!
//! No thread counts lines, so an error is only a signal. Its exact position comes from parsing the file as a stream.

use std::io::Read;
use std::ops::Range;

use memchr::memchr2;
use rayon::prelude::*;

use super::reader::State;
use super::scanner::Mode;
use super::{CellFormat, RandomAccess, RangeReader, Reader, Scanner, Separator, Stop};
use crate::model::Problem;

/// The minimum cell count of a case whose text is parsed in fragments.
pub(crate) const MIN_FRAGMENTED_CELL_COUNT: usize = 1 << 20;
const MIN_FRAGMENT_LEN: usize = 128 << 10;
const MAX_FRAGMENT_LEN: usize = 512 << 10;
const FRAGMENTS_PER_THREAD: usize = 16;
/// A longer line is not searched for its end. The longest row in a judge's layout has 60,000 bytes.
const MAX_LINE_LEN: u64 = 128 << 10;

impl<'a, P: CellFormat> Reader<'a, P> {
    /// Reads UTF-8 text that starts at `offset` in `file`. The positions in its errors are invalid.
    pub(crate) fn from_file(problem: &'static Problem, file: &'a dyn RandomAccess, offset: u64) -> Self {
        let mut reader = Self::with_mode(problem, Mode::File(file), std::io::empty());
        reader.scanner.restart_at(offset, RangeReader::starting_at(file, offset));
        reader
    }

    /// Returns a reader at the first line that looks like a header, after a line break within `offsets`.
    pub(crate) fn guess_case_start(
        problem: &'static Problem,
        file: &'a dyn RandomAccess,
        offsets: Range<u64>,
    ) -> Option<Self> {
        // The last case ends a little past the range, so a read stops there instead of filling the buffer.
        let likely_end = offsets.end + (offsets.end - offsets.start) / 32;
        let source = RangeReader { file, offsets: offsets.start..likely_end };
        let mut reader = Self::with_mode(problem, Mode::File(file), std::io::empty());
        reader.state = State::BetweenCases;
        let scanner = &mut reader.scanner;
        scanner.restart_at(offsets.start, source.chain(RangeReader::starting_at(file, likely_end)));
        loop {
            scanner.skip_line(offsets.end);
            let gap = scanner.skip_gap(Separator::LineFeed).ok();
            gap.filter(|gap| gap.ends_line && scanner.offset() <= offsets.end)?;
            if scanner.peek()?.is_ascii_digit() && scanner.is_header_ahead() {
                return Some(reader);
            }
        }
    }

    /// The offset at which the next case starts.
    pub(crate) fn offset(&self) -> u64 {
        self.scanner.offset()
    }

    /// Continues at `offset`, where a case must start. It has no effect on a reader of a stream.
    pub(crate) fn seek(&mut self, offset: u64) {
        if let Mode::File(file) = self.scanner.mode {
            self.scanner.restart_at(offset, RangeReader::starting_at(file, offset));
        }
    }
}

impl Scanner<'_> {
    /// Parses most of the next `cell_count` cells on all threads, if the source is a file and they are many.
    /// The scanner must be at a token, and ends at the first token of a line, with at least one cell left.
    ///
    /// `parse` overwrites a fragment with the whole lines of its scanner, and returns their number of cells. `append` takes
    /// the fragments in order. From the first fragment that fails, the text is left to the caller.
    #[inline]
    pub(crate) fn parse_fragments<T: Default + Send>(
        &mut self,
        mut cell_count: usize,
        min_bytes_per_cell: usize,
        parse: impl Fn(&mut T, &mut Scanner) -> Result<usize, Stop> + Sync,
        mut append: impl FnMut(&[T]),
    ) -> Result<(), Stop> {
        let Mode::File(file) = self.mode else { return Ok(()) };
        if cell_count < MIN_FRAGMENTED_CELL_COUNT || rayon::current_num_threads() == 1 {
            return Ok(());
        }
        let (problem, allows_commas) = (self.problem, self.allows_commas);
        let parse_range = |(fragment, &[start, end]): (&mut T, &[u64; 2])| {
            let source = RangeReader { file, offsets: start..end };
            let mut scanner = Scanner::new(problem, allows_commas, Mode::Fragment, source);
            let cell_count = scanner.skip_gap(Separator::None).and_then(|_| parse(fragment, &mut scanner)).ok()?;
            (scanner.offset() == end - start).then_some(cell_count)
        };

        // Every round reuses these, which spares it the page faults of new memory.
        let mut fragments = Vec::new();
        loop {
            let boundaries = find_boundaries(file, self.offset(), cell_count * min_bytes_per_cell);
            let ranges: Vec<_> = boundaries.array_windows().collect();
            fragments.resize_with(ranges.len(), T::default);
            let cell_counts: Vec<_> = fragments.par_iter_mut().zip(ranges).with_max_len(1).map(parse_range).collect();
            let mut valid_count = 0;
            while let Some(&Some(count)) = cell_counts.get(valid_count)
                && count < cell_count
            {
                (cell_count, valid_count) = (cell_count - count, valid_count + 1);
            }
            if valid_count == 0 {
                return Ok(());
            }
            append(&fragments[..valid_count]);
            let end = boundaries[valid_count];
            self.restart_at(end, RangeReader::starting_at(file, end));
            self.skip_gap(Separator::None)?;
            if valid_count < fragments.len() {
                return Ok(());
            }
        }
    }
}

/// Returns `start`, and line starts that divide a prefix of the next `len` bytes into fragments for one round.
fn find_boundaries(file: &dyn RandomAccess, start: u64, len: usize) -> Vec<u64> {
    let len = len.saturating_sub(MAX_LINE_LEN as usize);
    let max_count = FRAGMENTS_PER_THREAD * rayon::current_num_threads();
    let fragment_len = (len / max_count).clamp(MIN_FRAGMENT_LEN, MAX_FRAGMENT_LEN);
    let find_line_start = |index: usize| {
        let first = start + ((index + 1) * fragment_len) as u64;
        let mut block = [0; 4096];
        (first..first + MAX_LINE_LEN).step_by(block.len()).find_map(|offset| {
            let len = file.read_at(&mut block, offset).ok()?;
            Some(offset + memchr2(b'\n', b'\r', &block[..len])? as u64 + 1)
        })
    };
    let line_starts: Vec<_> = (0..(len / fragment_len).min(max_count)).into_par_iter().map(find_line_start).collect();
    std::iter::once(start).chain(line_starts.into_iter().map_while(|offset| offset)).collect()
}

//! The cases of an input as a source of chunks.
//!
//! A stream is parsed in order. In a file, threads parse the next byte ranges speculatively, each from a guessed case
//! start. A speculation is used only if the cases before it end at exactly its start; other text is parsed in order.
//!
//! ```text
//! ranges        |              |              |              |
//! speculations  [--------------][---------------]  ?  [---------]
//! chunks        [--------------][---------------][--][---------]
//!                                                 in order, after a wrong guess
//! ```

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Chunk, Source};
use crate::input::{InputError, MIN_FRAGMENTED_CELL_COUNT, RandomAccess, RangeReader, Reader};
use crate::model::Problem;
use crate::puzzles::Puzzle;

/// Enough that threads rarely wait for the last range of a round.
const RANGES_PER_THREAD: usize = 8;

/// The cases of an input, up to its first error.
pub struct FileSource<'a, P: 'static> {
    reader: Reader<'a, P>,
    name: Arc<str>,
    case_count: u64,
    error: Option<InputError>,
    /// `None` for a stream.
    speculator: Option<Speculator<'a, P>>,
}

struct Speculator<'a, P: 'static> {
    problem: &'static Problem,
    file: &'a dyn RandomAccess,
    /// The part of `file` that is the input.
    offsets: Range<u64>,
    /// The expected text length of a full chunk. `None` before the first chunk, and while cases are large enough to be
    /// parsed in fragments.
    range_len: Option<u64>,
    /// Parsed cases with the offsets of their text, in ascending order.
    speculations: VecDeque<(Chunk<P>, Range<u64>)>,
    spare_chunks: Vec<Chunk<P>>,
}

impl<'a, P: Puzzle> FileSource<'a, P> {
    /// Parses in order. `name` goes into the ids of the cases.
    pub fn from_stream(name: &str, reader: Reader<'a, P>) -> Self {
        Self { reader, name: name.into(), case_count: 0, error: None, speculator: None }
    }

    /// Parses the UTF-8 text at `offsets` in `file` on all threads.
    pub fn from_file(name: &str, problem: &'static Problem, file: &'a dyn RandomAccess, offsets: Range<u64>) -> Self {
        let reader = Reader::from_file(problem, file, offsets.start);
        let (speculations, spare_chunks) = Default::default();
        let speculator = Speculator { problem, file, offsets, range_len: None, speculations, spare_chunks };
        Self { speculator: Some(speculator), ..Self::from_stream(name, reader) }
    }

    /// Returns the error that ended the cases, or else [`Reader::unread_bytes`].
    pub fn finish(mut self) -> Result<u64, InputError> {
        match (self.error, self.speculator) {
            (None, _) => self.reader.unread_bytes(),
            (Some(error @ InputError::Fault(_)), Some(speculator)) => Err(speculator.locate_error().unwrap_or(error)),
            (Some(error), _) => Err(error),
        }
    }

    /// Parses cases until `chunk` is full, a case starts at or after `end_offset`, or the user has yet to type one.
    fn parse_in_order(&mut self, chunk: &mut Chunk<P>, end_offset: u64) {
        let capacity = Chunk::<P>::get_capacity();
        while let Ok(true) = chunk.read_case(&mut self.reader).map_err(|error| self.error = Some(error))
            && chunk.cost() < capacity
            && self.reader.offset() < end_offset
            && !self.reader.is_paused()
        {}
    }
}

impl<P: Puzzle> Source<P> for &mut FileSource<'_, P> {
    fn fill(&mut self, chunk: &mut Chunk<P>) {
        let start = self.reader.offset();
        let speculator = self.speculator.as_mut().filter(|_| !self.reader.is_finished());
        match speculator.map_or(Err(u64::MAX), |speculator| speculator.take_chunk(start, chunk)) {
            Ok(end) => self.reader.seek(end),
            Err(next_start) => self.parse_in_order(chunk, next_start),
        }
        if let Some(speculator) = &mut self.speculator {
            speculator.update_range_len(chunk, self.reader.offset() - start);
        }
        chunk.assign_file_ids(&self.name, self.case_count);
        self.case_count += chunk.grids().len() as u64;
    }
}

impl<P: Puzzle> Speculator<'_, P> {
    /// Moves the speculation that starts at `offset` into `chunk`, and returns its end.
    /// If there is none, returns the start of the next one as the error.
    fn take_chunk(&mut self, offset: u64, chunk: &mut Chunk<P>) -> Result<u64, u64> {
        if self.speculations.is_empty() {
            self.speculate(offset);
        }
        while let Some((mut parsed, offsets)) = self.speculations.pop_front_if(|(_, offsets)| offsets.start <= offset) {
            if offsets.start == offset {
                self.spare_chunks.push(std::mem::replace(chunk, parsed));
                return Ok(offsets.end);
            }
            parsed.clear();
            self.spare_chunks.push(parsed);
        }
        Err(self.speculations.front().map_or(u64::MAX, |(_, offsets)| offsets.start))
    }

    /// Parses one round of ranges, from the case at `offset` on.
    fn speculate(&mut self, offset: u64) {
        let thread_count = rayon::current_num_threads();
        let Some(range_len) = self.range_len.filter(|_| thread_count > 1) else { return };
        // The first range starts at the line break before the case.
        let starts = (offset - 1..self.offsets.end).step_by(range_len as usize).take(RANGES_PER_THREAD * thread_count);
        let tasks: Vec<_> = starts.map(|start| (start, self.spare_chunks.pop().unwrap_or_default())).collect();
        let max_cost = 2 * Chunk::<P>::get_capacity();
        let parse_range = |(range_start, mut chunk): (u64, Chunk<P>)| {
            let range_end = range_start + range_len;
            let mut reader = Reader::guess_case_start(self.problem, self.file, range_start..range_end)?;
            let mut offsets = reader.offset()..reader.offset();
            // An error only ends the speculation. If it is real, parsing in order meets it too.
            while offsets.end <= range_end && chunk.cost() < max_cost && chunk.read_case(&mut reader).ok() == Some(true)
            {
                offsets.end = reader.offset();
            }
            (!chunk.is_empty()).then_some((chunk, offsets))
        };
        self.speculations = tasks.into_par_iter().with_max_len(1).filter_map(parse_range).collect();
    }

    /// Estimates `range_len` from `chunk`, whose text had `text_len` bytes.
    fn update_range_len(&mut self, chunk: &Chunk<P>, text_len: u64) {
        let (capacity, case_count) = (Chunk::<P>::get_capacity(), chunk.grids().len());
        if 4 * chunk.cost() >= capacity {
            let full_len = text_len * capacity as u64 / chunk.cost() as u64;
            let has_small_cases = chunk.cell_count() / case_count < MIN_FRAGMENTED_CELL_COUNT;
            self.range_len = has_small_cases.then(|| full_len.max(text_len / case_count as u64));
        }
    }

    /// Parses the file again as a stream, which counts lines, and returns its first error.
    fn locate_error(self) -> Option<InputError> {
        let mut reader = Reader::new(self.problem, RangeReader::starting_at(self.file, self.offsets.start));
        let mut grid = P::default();
        std::iter::repeat_with(|| reader.read_into(&mut grid)).find(|result| !matches!(result, Ok(true)))?.err()
    }
}

#[cfg(test)]
#[path = "../../tests/unit/file_source.rs"]
mod tests;

//! Parsing a file in parallel gives the same cases and the same error as parsing it as a stream.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::generate::{Density, Family};
use crate::model::Size;
use crate::puzzles::{Castle, Maze};
use crate::workload::Case;

struct MemoryFile<'a>(&'a [u8]);

impl RandomAccess for MemoryFile<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        io::Read::read(&mut self.0.get(offset as usize..).unwrap_or_default(), buffer)
    }
}

/// The cases, and the number of unread bytes or the error.
type Parsed<P> = (Vec<P>, Result<u64, String>);

fn parse_as_stream<P: Puzzle>(problem: &'static Problem, text: &[u8]) -> Parsed<P> {
    let (mut reader, mut error) = (Reader::<P>::new(problem, text), None);
    let grids = reader.by_ref().filter_map(|case| case.map_err(|cause| error = Some(cause)).ok()).collect();
    (grids, error.map_or_else(|| reader.unread_bytes(), Err).map_err(|error| error.to_string()))
}

/// Forces ranges of `range_len` bytes. Adds the number of cases that came from speculations to `speculated_count`.
fn parse_as_file<P: Puzzle>(
    problem: &'static Problem,
    text: &[u8],
    range_len: u64,
    speculated_count: &AtomicU64,
) -> Parsed<P> {
    static POOL: std::sync::LazyLock<rayon::ThreadPool> =
        std::sync::LazyLock::new(|| rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    POOL.install(|| {
        let file = MemoryFile(text);
        let mut source = FileSource::<P>::from_file("file", problem, &file, 0..text.len() as u64);
        let (mut chunk, mut grids) = (Chunk::default(), Vec::new());
        source.parse_in_order(&mut chunk, 0);
        while !chunk.is_empty() {
            grids.extend_from_slice(chunk.grids());
            chunk.clear();
            let (offset, speculator) = (source.reader.offset(), source.speculator.as_mut().unwrap());
            speculator.range_len = Some(range_len);
            if speculator.speculations.is_empty() {
                speculator.speculate(offset);
            }
            let is_speculated = speculator.speculations.iter().any(|(_, offsets)| offsets.start == offset);
            (&mut source).fill(&mut chunk);
            if is_speculated {
                speculated_count.fetch_add(chunk.grids().len() as u64, Ordering::Relaxed);
            }
        }
        (grids, source.finish().map_err(|error| error.to_string()))
    })
}

fn generate_text<P: Puzzle>(problem: &Problem, sides: &[(usize, usize)]) -> String {
    let generate = |(&(width, height), number): (&(usize, usize), u64)| {
        let size = Size::new(width, height.max(P::MIN_CELLS)).unwrap();
        Case::<P>::new(Family::named("uniform").unwrap(), size, Density::HALF, 1, number).unwrap().make()
    };
    String::from_utf8(problem.input(&sides.iter().zip(0..).map(generate).collect::<Vec<_>>())).unwrap()
}

/// Replacements that turn the judge's layout into another accepted one.
const FORMATS: [(&str, &str); 10] = [
    ("\n", "\n"),
    ("\n", "\r\n"),
    ("\n", "\r"),
    ("\n", " \n"),
    ("\n", "\n\n\t"),
    ("\n", "\u{a0}\n\u{feff}"),
    (" ", "\n"),
    (" ", "\u{a0}"),
    (" ", " \t "),
    (" 1", "\n1"),
];
const INSERTIONS: [&str; 10] = ["", "x", "/", "\n", " 15 ", "\n2 2\n", "\n0 0\n", "\x1a\n", "16", "\nTitle\n"];

fn insert_at(mut text: Vec<u8>, index: Index, insertion: &str) -> Vec<u8> {
    let offset = index.index(text.len() + 1);
    text.splice(offset..offset, insertion.bytes());
    text
}

fn assert_same_result<P: Puzzle>(problem: &'static Problem, text: &[u8], range_len: u64) {
    let (actual, expected) =
        (parse_as_file::<P>(problem, text, range_len, &0.into()), parse_as_stream::<P>(problem, text));
    assert_eq!((actual.0.len(), &actual.1), (expected.0.len(), &expected.1));
    assert!(actual == expected);
}

fn create_config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(705),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(create_config(300))]

    /// The rows of castles one or two modules wide look like headers.
    #[test]
    fn any_split_points_give_the_result_of_a_stream(
        sides in prop::collection::vec((prop_oneof![1..3usize, 1..20usize], 1..17usize), 1..12),
        (from, to) in select(&FORMATS), insertion in select(&INSERTIONS), index: Index, range_len in 7..300u64,
    ) {
        let edit = |text: String| insert_at(text.replace(from, to).into(), index, insertion);
        assert_same_result::<Maze>(Problem::SLASH, &edit(generate_text::<Maze>(Problem::SLASH, &sides)), range_len);
        for problem in [Problem::CASTLE, Problem::CASTLE_USACO] {
            assert_same_result::<Castle>(problem, &edit(generate_text::<Castle>(problem, &sides)), range_len);
        }
    }
}

proptest! {
    #![proptest_config(create_config(16))]

    #[test]
    fn fragments_give_the_result_of_a_stream(
        width in 60..3000usize, (from, to) in select(&FORMATS), insertion in select(&INSERTIONS), index: Index,
    ) {
        let sides = [(3, 3), (width, 1_100_000 / width), (4, 4)];
        let edit = |text: String| insert_at(text.replace(from, to).into(), index, insertion);
        assert_same_result::<Maze>(Problem::SLASH, &edit(generate_text::<Maze>(Problem::SLASH, &sides)), 1 << 16);
        assert_same_result::<Castle>(Problem::CASTLE, &edit(generate_text::<Castle>(Problem::CASTLE, &sides)), 1 << 16);
    }
}

#[test]
fn large_cases_round_trip_in_every_format() {
    let sides = [(1031, 1033), (20_000, 61), (2, 2)];
    let (mazes, castles) =
        (generate_text::<Maze>(Problem::SLASH, &sides), generate_text::<Castle>(Problem::CASTLE, &sides));
    for (from, to) in &FORMATS[..5] {
        assert_same_result::<Maze>(Problem::SLASH, mazes.replace(from, to).as_bytes(), 1 << 20);
        assert_same_result::<Castle>(Problem::CASTLE, castles.replace(from, to).as_bytes(), 1 << 20);
    }
}

#[test]
fn every_guess_is_right_in_the_judges_layout() {
    let (sides, speculated_count) = ([(9, 7); 200], AtomicU64::new(0));
    let (mazes, castles) =
        (generate_text::<Maze>(Problem::SLASH, &sides), generate_text::<Castle>(Problem::CASTLE, &sides));
    assert_eq!(parse_as_file::<Maze>(Problem::SLASH, mazes.as_bytes(), 333, &speculated_count).1, Ok(0));
    assert_eq!(parse_as_file::<Castle>(Problem::CASTLE, castles.as_bytes(), 333, &speculated_count).1, Ok(0));
    assert_eq!(speculated_count.into_inner(), 2 * 199);
}

/// Returns one line from each read, as a terminal does, and counts them.
struct Terminal<'a> {
    lines: std::str::SplitInclusive<'a, char>,
    unread: &'a [u8],
    line_count: &'a AtomicU64,
}

impl io::Read for Terminal<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.line_count.fetch_add(1, Ordering::Relaxed);
            self.unread = self.lines.next().unwrap_or_default().as_bytes();
        }
        self.unread.read(buffer)
    }
}

/// Returns how many lines had been requested when each chunk was complete, and the result of the input.
fn type_lines<P: Puzzle>(problem: &'static Problem, text: &str) -> (Vec<u64>, Result<u64, String>) {
    let line_count = AtomicU64::new(0);
    let reader = Reader::<P>::new_interactive(
        problem,
        Terminal { lines: text.split_inclusive('\n'), unread: &[], line_count: &line_count },
    );
    let mut source = FileSource::from_stream("-", reader);
    let read_chunk = || {
        let mut chunk = Chunk::default();
        (&mut source).fill(&mut chunk);
        (!chunk.is_empty()).then(|| line_count.load(Ordering::Relaxed))
    };
    (std::iter::from_fn(read_chunk).collect(), source.finish().map_err(|error| error.to_string()))
}

#[test]
fn typed_case_is_complete_after_its_last_line() {
    assert_eq!(type_lines::<Maze>(Problem::SLASH, "1 2\n/\n/ \n\n1 1\n/\n0 0\nunread\n"), (vec![3, 6], Ok(0)));
    assert_eq!(type_lines::<Castle>(Problem::CASTLE, "1\n2\n15 15\n2 1\n15\n15\n"), (vec![3, 6], Ok(0)));
    let (line_counts, result) = type_lines::<Maze>(Problem::SLASH, "1 1\n/\n/\n");
    assert_eq!(line_counts, [2]);
    assert!(result.unwrap_err().starts_with("3:1: too many rows"));
}

//! Files as people save them give the clean file's cases, wherever the buffer ends.

use std::io::Read;

use mazebench::input::validate;
use mazebench::{Castle, InstructionSet, Maze, Problem, Puzzle, Reader};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{read_all, seeded, seeded_families, shaped, size, uniform};

/// Returns at max_len `self.1` bytes from each read.
struct ShortReader<'a>(&'a [u8], usize);

impl Read for ShortReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let max_len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..max_len])
    }
}

/// Reads the text with several read lengths with every instruction set, and asserts that all ways agree.
fn read_with_all_settings<P: Puzzle>(
    problem: &'static Problem,
    text: &[u8],
    read_len: usize,
) -> Vec<Result<P, String>> {
    let read = |read_len, instructions| {
        let reader = Reader::<P>::new(problem, ShortReader(text, read_len)).with_instructions(instructions);
        reader.map(|case| case.map_err(|error| error.to_string())).collect::<Vec<_>>()
    };
    let whole = read(usize::MAX, InstructionSet::current());
    assert_eq!(read(1, InstructionSet::current()), whole);
    for instructions in InstructionSet::available() {
        assert_eq!(read(read_len, instructions), whole, "{instructions}");
    }
    whole
}

#[derive(Clone, Debug)]
struct Format {
    title: &'static str,
    indent: &'static str,
    space: &'static str,
    trailing: &'static str,
    newline: &'static str,
    ending: &'static str,
    encoding: &'static str,
    has_terminator: bool,
    one_line_header: bool,
    /// Castle numbers on a line, in place of a row.
    wrap: Option<usize>,
}

prop_compose! {
    fn generate_formats()(
        title in select(&["", "Sample Input\n", "样例输入：\n\n"]),
        indent in select(&["", " ", "\t", "\u{a0}\u{a0}"]),
        space in select(&[" ", "   ", "\t", "\u{a0}", ",", "; "]),
        trailing in select(&["", " ", "\t\u{a0}", "\n", " \n \n"]),
        newline in select(&["\n", "\r\n", "\r"]),
        ending in select(&["", "\n", "\n\n\n", "\x1a", "\n\x1a"]),
        encoding in select(&["utf-8", "utf-8", "bom", "utf-16le", "utf-16be"]),
        (has_terminator, one_line_header) in any::<(bool, bool)>(),
        wrap in proptest::option::of(100..300usize),
    ) -> Format {
        Format { title, indent, space, trailing, newline, ending, encoding, has_terminator, one_line_header, wrap }
    }
}

impl Format {
    fn encode<P: Puzzle>(&self, problem: &Problem, grids: &[P]) -> Vec<u8> {
        let is_castle = P::END.is_empty();
        let space = if is_castle || !self.space.contains([',', ';']) { self.space } else { " " };
        let mut lines = Vec::new();
        for grid in grids {
            let mut text = Vec::new();
            problem.write_case(grid, &mut text);
            let tokens: Vec<_> = str::from_utf8(&text).unwrap().split_whitespace().collect();
            // One column wrapped into one line would be the swapped grid.
            let width = grid.size().width();
            let tokens_per_line = if is_castle { self.wrap.filter(|_| width > 1).unwrap_or(width) } else { 1 };
            let header = tokens[..2].chunks(if self.one_line_header { 2 } else { 1 });
            lines.extend(header.chain(tokens[2..].chunks(tokens_per_line)).map(|line| line.join(space)));
        }
        lines.extend((self.has_terminator && !is_castle).then(|| format!("0{space}0")));
        let lines: Vec<_> = lines.iter().map(|line| format!("{}{line}{}", self.indent, self.trailing)).collect();
        let text = format!("{}{}{}", self.title, lines.join("\n"), self.ending).replace('\n', self.newline);
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            "bom" => marked.into(),
            "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }
}

fn generate_grids<P: Puzzle>(sides: &[(usize, usize)], number: u64) -> Vec<P> {
    sides.iter().map(|&(width, height)| uniform(size(width, height.max(P::MIN_CELLS)), 0.5, number)).collect()
}

fn assert_format_is_accepted<P: Puzzle>(problem: &'static Problem, grids: Vec<P>, format: &Format, read_len: usize) {
    let text = format.encode(problem, &grids);
    let is_clean = normalize_layout(problem, &text) == normalize_layout(problem, &problem.input(&grids));
    assert_eq!(validate::<P>(problem, &text[..]).unwrap().errors.is_empty(), is_clean);
    assert_eq!(read_with_all_settings(problem, &text, read_len), grids.into_iter().map(Ok).collect::<Vec<_>>());
}

/// Removes the differences between the layouts that the judge itself uses.
fn normalize_layout(problem: &Problem, text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let is_side = |token: &str| token.parse::<u8>().is_ok();
    match problem.name {
        "castle-usaco" => text.replace(" \n", "\n"),
        // The generated texts put all headers on one line, or all on two.
        "castle" if text.lines().next().is_some_and(is_side) => {
            let mut lines = text.split_inclusive('\n');
            let mut joined = String::new();
            while let Some(line) = lines.next() {
                let row_count = line.trim_end().parse().map_or(0, |height: usize| height + 1);
                joined += &line.replace('\n', " ");
                joined.extend(lines.by_ref().take(row_count));
            }
            joined
        }
        _ => text.into(),
    }
}

/// Whatever is read is a valid grid, and `validate` accepts just the text that the generator would write.
fn assert_reader_and_validator_agree<P: Puzzle>(problem: &'static Problem, text: &[u8], read_len: usize) {
    let cases = read_with_all_settings::<P>(problem, text, read_len);
    for grid in cases.iter().flatten() {
        assert_eq!(grid.solve(), grid.flood(mazebench::Goal::Regions));
    }
    let grids: Vec<_> =
        cases.iter().flatten().filter(|grid| grid.size().longer_side() <= P::JUDGE_SIDE && grid.is_legal()).collect();
    let is_clean = !grids.is_empty() && problem.input(grids) == text;
    assert_eq!(validate::<P>(problem, ShortReader(text, read_len)).unwrap().errors.is_empty(), is_clean);
}

fn generate_fragments() -> impl Strategy<Value = Vec<u8>> {
    let tokens = [
        "/", "\\", "\n", "\r", " ", ",", "0", "1", "2", "15", "16", "007", "20000", "\x1a", "\u{a0}", "\u{feff}", "x",
        "",
    ];
    prop_oneof![9 => select(tokens.to_vec()).prop_map(Vec::from), 1 => prop::collection::vec(any::<u8>(), 1..4)]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn accepts_any_combination_of_formats(
        sides in prop::collection::vec(prop_oneof![(1..=50usize, 1..12usize), (1..12usize, 1..=50usize)], 1..4), number: u64, format in generate_formats(), read_len in 2..200usize,
    ) {
        assert_format_is_accepted::<Maze>(Problem::SLASH, generate_grids(&sides, number), &format, read_len);
        assert_format_is_accepted::<Castle>(Problem::CASTLE, generate_grids(&sides, number), &format, read_len);
        assert_format_is_accepted::<Castle>(Problem::CASTLE_USACO, generate_grids(&sides, number), &format, read_len);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn arbitrary_bytes_yield_cases_or_error(text in prop::collection::vec(generate_fragments(), 0..30), read_len in 2..9usize) {
        assert_reader_and_validator_agree::<Maze>(Problem::SLASH, &text.concat(), read_len);
        assert_reader_and_validator_agree::<Castle>(Problem::CASTLE_BOJ, &text.concat(), read_len);
    }

    #[test]
    fn mutated_input_yields_cases_or_error(
        sides in prop::collection::vec(prop_oneof![3 => (1..30usize, 1..5usize), 1 => (1..6usize, 30..=50usize)], 1..3),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, generate_fragments()), 1..3),
        read_len in 2..90usize,
    ) {
        let damage = |mut text: Vec<u8>| {
            for (at, removed, added) in &edits {
                let at = at.index(text.len());
                text.splice(at..(at + removed).min(text.len()), added.iter().copied());
            }
            text
        };
        assert_reader_and_validator_agree::<Maze>(Problem::SLASH, &damage(Problem::SLASH.input(&generate_grids::<Maze>(&sides, 0))), read_len);
        assert_reader_and_validator_agree::<Castle>(Problem::CASTLE_BOJ, &damage(Problem::CASTLE_BOJ.input(&generate_grids::<Castle>(&sides, 0))), read_len);
    }
}

#[test]
fn text_round_trips_across_many_buffers() {
    let sides = [(63, 2), (64, 3), (65, 1), (1, 300), (20_000, 9), (700, 700), (5, 5)];
    let (mazes, castles) = (generate_grids::<Maze>(&sides, 0), generate_grids::<Castle>(&sides, 0));
    assert_eq!(read_all::<Maze>(Problem::SLASH, Problem::SLASH.input(&mazes)).unwrap(), mazes);
    assert_eq!(read_all::<Castle>(Problem::CASTLE, Problem::CASTLE.input(&castles)).unwrap(), castles);
}

#[test]
fn validate_accepts_every_judge_size_case_of_every_family() {
    fn check<P: Puzzle>(problem: &'static Problem) {
        let limit = P::JUDGE_SIDE;
        for family in seeded_families::<P>() {
            for (width, height) in [(P::MIN_CELLS, 1), (1, 2), (2, 2), (3, 2), (1, limit), (limit, 1), (limit, limit)] {
                let text = problem.input([&shaped::<P>(family, size(width, height), 0)]);
                assert_eq!(
                    validate::<P>(problem, &text[..]).unwrap().errors,
                    [],
                    "{problem} {family} {width}x{height}"
                );
            }
        }
    }
    for problem in Problem::ALL {
        mazebench::with_puzzle!(problem.kind, P => check::<P>(problem));
    }
}

#[test]
fn accepts_first_header_on_data_line_and_spaced_slashes() {
    let castle = read_all::<Castle>(Problem::CASTLE, "1 3 11 014 15").unwrap();
    assert_eq!(castle, read_all::<Castle>(Problem::CASTLE, "1\n3\n11 14 15\n").unwrap());
    assert_eq!(read_all::<Maze>(Problem::SLASH, "2 2\n/ \\\n\\ /").unwrap()[0].solve().count, 1);
}

#[test]
fn counts_text_after_terminator_without_parsing_it() {
    let mut reader = Reader::<Maze>::new(Problem::SLASH, &b"1 1\n/\n0 0\n\n9 9\n?\n"[..]);
    assert_eq!(reader.by_ref().map(Result::unwrap).count(), 1);
    assert_eq!(reader.unread_bytes().unwrap(), 6);
}

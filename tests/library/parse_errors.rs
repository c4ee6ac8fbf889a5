//! Every parse error has its line, column and cause.

use std::io::Read;

use mazebench::input::{MAX_ERRORS, validate};
use mazebench::{Castle, InputError, Maze, Problem, Puzzle, Reader, with_puzzle};

use crate::{read_all, shaped, size};

/// Asserts that `case_count` cases come before an error that starts with `message`.
#[track_caller]
fn assert_parse_error(problem: &'static Problem, text: impl AsRef<[u8]>, case_count: usize, message: &str) {
    let results: Vec<_> =
        with_puzzle!(problem.kind, P => Reader::<P>::new(problem, text.as_ref()).map(|case| case.map(drop)).collect());
    let error = results.last().unwrap().as_ref().unwrap_err().to_string();
    assert!(error.starts_with(message), "{error}");
    assert_eq!(results.len() - 1, case_count);
}

fn list_errors<P: Puzzle>(problem: &'static Problem, text: impl AsRef<[u8]>) -> Vec<String> {
    validate::<P>(problem, text.as_ref()).unwrap().errors.iter().map(ToString::to_string).collect()
}

#[test]
fn reports_maze_errors() {
    let slash = |text: &str, case_count, message| assert_parse_error(Problem::SLASH, text, case_count, message);
    slash("", 0, "1:1: the input is empty");
    slash(" \nSample Input\n", 0, "3:1: the input is empty");
    slash("3", 0, "1:2: the header needs two numbers");
    slash("1 1\n/\n3 2\n///\n//\n0 0\n", 1, "5:3: this row is too short: its length is 2, and the header says 3");
    slash("3 2\r\n///\r\n////\r\n", 0, "3:5: this row is too long: its length is 4");
    slash("3 2\r///\r/|/\r", 0, "3:2: unexpected character '|'");
    slash("3 1\n\u{a0}/／/", 0, "2:3: unexpected character '／'");
    slash("2 1\n\x1b[", 0, "2:1: unexpected character '\\u{1b}'");
    slash("2 3\n//\n//\n0 0\n", 0, "4:1: too few rows: the header says 3, and the maze ends after 2");
    slash("2 1\n//\n//\n0 0\n", 0, "3:1: too many rows");
    slash("2 3\n///\n///\n0 0\n", 0, "2:4: width and height are swapped");
    slash("2 3\n///\n//\n//\n", 0, "2:4: this row is too long");
    slash("1 1\n/\n0 5\n", 1, "3:1: invalid side 0");
    slash("1 1\n/\n5 -1\n", 1, "3:3: unexpected character '-'");
    slash("1 1\n/\n5 20001\n", 1, "3:3: invalid side 20001: width and height must be from 1 to 20000");
    slash("99999999999999999999999 1\n", 0, "1:1: invalid side");
    slash("20000 20000\n/\n", 0, "2:2: this row is too short");
    slash("1 1\n/\n\x1a\n1 1\n/\n", 0, "3:1: unexpected character '\\u{1a}'");
    assert_parse_error(Problem::SLASH, b"1 1\n\xff", 0, "2:1: invalid UTF-8 byte 0xff");
}

#[test]
fn reports_castle_errors() {
    let castle = |text: &str, case_count, message| assert_parse_error(Problem::CASTLE, text, case_count, message);
    castle("1\n2\n15 16\n", 0, "3:4: 16 is above 15");
    castle("1\n2\n15 150\n", 0, "3:4: 150 is above 15");
    castle("1\n2\n15 1.5\n", 0, "3:5: unexpected character '.'");
    castle("1\n2\n15 15 x\n", 0, "3:7: unexpected character 'x'");
    castle("1\n2\n15 14\n", 0, "3:4: one-sided wall: the module in row 1, column 2 has no west wall");
    castle("2\n2\n15 15\n15 13\n", 0, "4:4: one-sided wall: the module in row 2, column 2 has no north wall");
    castle("2\n2\n15 11\n15 15\n", 0, "3:4: gap in the outer wall: the module in row 1, column 2 has no east wall");
    castle("2\n2\n15 13\n15 15\n", 0, "3:4: gap in the outer wall: the module in row 1, column 2 has no north wall");
    castle("2\n2\n15 15\n14 15\n", 0, "4:1: gap in the outer wall: the module in row 2, column 1 has no west wall");
    castle("2\n2\n15 15\n15 7\n", 0, "4:4: gap in the outer wall: the module in row 2, column 2 has no south wall");
    castle("1 2\n15 15\n2 2\n15 15\n15\n", 1, "6:1: too few numbers: the input ends after 3 of the 4");
    castle("20000 20000\n3 2\n", 0, "3:1: too few numbers");
    castle("1 2\n15 15 15\n", 0, "2:7: too many numbers");
    castle("1 3\n7 7 7\n13 13 13\n", 0, "3:1: too many numbers");
    castle("2 1\n15\n15\n15\n", 0, "4:1: too many numbers");
    castle("1 2\n15 15\n1 2 15 15\n", 0, "3:1: too many numbers");
}

#[test]
fn rejects_one_room_only_if_problem_asks_for_wall() {
    assert_eq!(read_all::<Castle>(Problem::CASTLE, "1 1\n15\n").unwrap()[0].solve().count, 1);
    for problem in [Problem::CASTLE_USACO, Problem::CASTLE_IOI, Problem::CASTLE_BOJ] {
        assert_parse_error(problem, "2 2\n15 15\n15 15\n2 2\n3 6\n9 12\n", 1, "4:1: the castle has only one room");
    }
}

#[test]
fn swapped_header_error_names_matching_problems() {
    let error = |problem, text: &str| read_all::<Castle>(problem, text).unwrap_err().to_string();
    let message = error(Problem::CASTLE, Problem::CASTLE_USACO.sample);
    assert!(
        message.starts_with("1:1: width and height are swapped") && message.ends_with("castle-usaco or castle-boj")
    );
    assert!(error(Problem::CASTLE_BOJ, &Problem::CASTLE.sample.replace('\n', " ")).ends_with("castle or castle-ioi"));
    assert!(error(Problem::CASTLE, "3 2\n15 15 15\n15 15 15\n").starts_with("1:1: width and height may be swapped"));
    // Lines of the other length are only wrapping where the walls fit just the header's way.
    assert_eq!(read_all::<Castle>(Problem::CASTLE, "3 2\n7 7 5\n5 13 13\n").unwrap()[0].solve().count, 2);
}

#[test]
fn reports_line_and_column_after_buffer_refill() {
    let castles = vec![shaped::<Castle>("all-walls", size(300, 300), 0); 3];
    let mut text = String::from_utf8(Problem::CASTLE.input(&castles)).unwrap().replace('\n', "\r\n");
    let row = text.len() - 901 * 150;
    text.replace_range(row + 30..row + 32, "14");
    assert_parse_error(Problem::CASTLE, &text, 2, "757:31: one-sided wall: the module in row 151, column 11");

    let mazes = Problem::SLASH.input(&vec![shaped::<Maze>("rings", size(75, 75), 0); 100]);
    assert_parse_error(
        Problem::SLASH,
        [&mazes[..mazes.len() - 10], b"?"].concat(),
        99,
        "7600:71: unexpected character '?'",
    );
}

#[test]
fn distinguishes_read_error_from_end_of_input() {
    struct FailingReader;
    impl Read for FailingReader {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("unplugged"))
        }
    }
    let reader = Reader::<Maze>::new(Problem::SLASH, b"1 1\n/\n".chain(FailingReader));
    std::assert_matches!(reader.last(), Some(Err(InputError::Io(_))));
}

#[test]
fn validate_lists_multiple_errors() {
    assert_eq!(
        list_errors::<Maze>(Problem::SLASH, "Input\n3  3\n// \n/x/\n\n///\r\n76 1\n//\n0 0\nmore\n"),
        [
            "1:1: title line above the header",
            "2:3: extra space",
            "3:3: extra space",
            "3:3: this row is too short: its length is 2, and the header says 3",
            "4:2: unexpected character 'x'; expected '/' or '\\'",
            "5:1: blank line",
            "6:4: carriage return; lines must end with LF alone",
            "7:1: size 76x1 exceeds the judge's maximum side of 75",
            "8:3: this row is too short: its length is 2, and the header says 76",
            "10:1: text follows the closing `0 0`",
        ]
    );
    assert_eq!(
        list_errors::<Castle>(Problem::CASTLE, "2\n3\n15 15x 15\n15  15 15\n"),
        ["3:6: unexpected character 'x'; expected only numbers from 0 to 15", "4:4: extra space"]
    );
    assert_eq!(list_errors::<Maze>(Problem::SLASH, "1 1\n/\n"), ["3:1: the closing `0 0` is missing"]);
    assert_eq!(
        list_errors::<Castle>(Problem::CASTLE, "1 2\n11 014"),
        [
            "1:1: the castle has only one room, and needs at least two rooms",
            "2:4: leading zero",
            "2:7: no final newline"
        ]
    );
    assert_eq!(list_errors::<Castle>(Problem::CASTLE_USACO, format!("50 1\n{}0\n", "0 ".repeat(49))).len(), MAX_ERRORS);
}

#[test]
fn validate_accepts_each_judges_real_layout() {
    for (problem, text) in [
        (Problem::CASTLE, "1 2\n15 15\n"),
        (Problem::CASTLE_USACO, "2 2 \n7 7 \n13 13 \n"),
        (Problem::CASTLE_IOI, "2\n2\n 7  7\n13 13\n"),
    ] {
        assert_eq!(list_errors::<Castle>(problem, text), [""; 0], "{problem}");
        assert!(!list_errors::<Castle>(Problem::CASTLE_BOJ, text).is_empty(), "{problem}");
    }
    assert_eq!(
        list_errors::<Castle>(Problem::CASTLE_USACO, "2 1\n15 15  \n"),
        ["2:6: extra space", "2:7: extra space"]
    );
    assert_eq!(list_errors::<Castle>(Problem::CASTLE_IOI, "1 2\n15 15\n"), ["1:2: the line should end here"]);
}

#[test]
fn refuses_endless_input() {
    struct Cycle(std::iter::Cycle<std::str::Bytes<'static>>);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            buffer.fill_with(|| self.0.next().unwrap());
            Ok(buffer.len())
        }
    }
    let create_source = |prefix: &'static str, unit: &'static str| prefix.as_bytes().chain(Cycle(unit.bytes().cycle()));

    for (problem, prefix, unit, subject) in [
        (Problem::SLASH, "", "y\n", "the title text"),
        (Problem::SLASH, "", "y", "the title text"),
        (Problem::SLASH, "", "\n", "whitespace"),
        (Problem::SLASH, "", "0", "a number"),
        (Problem::SLASH, "2 2\n", "/", "a row"),
        (Problem::SLASH, "2 2\n", "/ ", "a row"),
        (Problem::SLASH, "1 1\n/", " ", "whitespace"),
        (Problem::CASTLE, "2\n2\n15 ", "1", "a number"),
        (Problem::CASTLE, "2\n2\n15", ",", "whitespace"),
    ] {
        with_puzzle!(problem.kind, P => {
            let error = Reader::<P>::new(problem, create_source(prefix, unit)).find_map(Result::err).unwrap().to_string();
            assert!(error.contains(subject) && error.ends_with("limit of 1048576 bytes"), "{error}");
            assert_ne!(validate::<P>(problem, create_source(prefix, unit)).unwrap().errors, []);
        });
    }

    let errors = validate::<Castle>(Problem::CASTLE, create_source("", "\0")).unwrap().errors;
    assert!(errors[1].to_string().contains("a token is longer"), "{errors:?}");
    let mut reader = Reader::<Maze>::new(Problem::SLASH, b"0 0\n".chain(std::io::repeat(b'y')));
    assert!(reader.next().is_none());
    assert_eq!(reader.unread_bytes().unwrap(), Reader::<Maze>::MAX_UNREAD_BYTES);
}

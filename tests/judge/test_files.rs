//! How `judge` finds and checks the tests.

use std::fs;

use mazebench::Problem;

use crate::common::TestDirectory;
use crate::{find_row, judge};

fn create_tests(files: &[(&str, &[u8])]) -> TestDirectory {
    let directory = TestDirectory::new();
    for (name, content) in files {
        let path = directory.path("tests").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    directory
}

const SAMPLE: &[u8] = Problem::CASTLE.sample.as_bytes();
const TWO_ROOMS: &[u8] = b"1\n2\n15 15\n";

#[test]
fn runs_nested_tests_in_natural_order_and_names_duplicates() {
    let directory = create_tests(&[
        ("10.in", SAMPLE),
        ("2.in", TWO_ROOMS),
        ("group 10/1.IN", b"1 2\n15 15\n"),
        ("group 9/1.in", b"2\n1\n15\n15\n"),
        ("._2.in", b"metadata"),
        ("notes.txt", b""),
    ]);
    let output = judge(&directory, "castle tests bitset --csv rows.csv").assert_exit_code(0);
    assert_eq!(find_row(&output, "bitset"), "4/4 ok ....");
    output.assert_stdout_contains("Duplicate tests: 2.in, group 10/1.IN\n");
    let names: Vec<_> = directory.read_rows("rows.csv").iter().map(|row| row["workload"].clone()).collect();
    assert_eq!(names, ["2.in", "10.in", "group 9/1.in", "group 10/1.IN"]);
}

#[test]
fn accepts_answer_files_in_any_encoding_and_layout() {
    let utf16: Vec<_> = "\u{feff}5\r\n9\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let directory = create_tests(&[("1.in", SAMPLE), ("1.out", &utf16), ("1.ans", b"5 9")]);
    assert_eq!(judge(&directory, "castle tests bitset").assert_exit_code(0).stderr, "");
}

#[test]
fn names_each_invalid_file_and_runs_no_solver() {
    let directory = create_tests(&[
        ("1.in", SAMPLE),
        ("1.out", b"5\n9\n"),
        ("1.ans", b"5\n8\n"),
        ("2.in", b"1\n2\n15 x\n"),
        ("3.in", b""),
        ("4.in", SAMPLE),
        ("4.out", b""),
    ]);
    let output = judge(&directory, "castle tests bitset --csv rows.csv --out-dir feedback").assert_exit_code(2);
    for expected in ["1.ans disagrees with the reference", "2.in:3:4", "3.in:1:1", "4.out disagrees", "4 invalid tests"]
    {
        assert!(output.stderr.contains(expected), "{expected}: {output:#?}");
    }
    assert_eq!(directory.list_files("."), ["tests"]);
}

#[test]
fn refuses_a_directory_without_tests() {
    let directory = create_tests(&[("1.txt", SAMPLE)]);
    judge(&directory, "castle tests bitset").assert_exit_code(2).assert_stderr_contains("tests contains no .in file");
    judge(&directory, "castle missing bitset").assert_exit_code(2).assert_stderr_contains("missing is not a directory");
}

#[test]
#[cfg(unix)]
fn passes_an_irregular_input_unchanged_with_a_note() {
    let directory = create_tests(&[("1.in", b"1\r\n2\r\n15  15")]);
    directory.write("solver.sh", "[ \"$(cat)\" = \"$(printf '1\\r\\n2\\r\\n15  15')\" ] && printf '2\\n1\\n'");
    judge(&directory, "castle tests 'sh solver.sh'").assert_exit_code(0).assert_stderr_contains("note: tests/1.in:1:2");
}

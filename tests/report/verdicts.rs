//! The verdicts of `stress` and `judge`, from real runs.

use mazebench::Problem;

use crate::{TestDirectory, parse_table};

/// Prints the answer for one maze without a loop.
const NO_CYCLES: &str = r#"#include <stdio.h>
int main(void) { printf("Maze #1:\nThere are no cycles.\n\n"); }"#;

fn create_solver_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("wrong.c", NO_CYCLES);
    directory.write("broken.c", "int main(void) { return undeclared_name; }");
    directory
}

#[test]
fn page_shows_every_submission_with_its_output_or_message() {
    let directory = create_solver_directory();
    directory.run("stress slash bitset wrong.c broken.c missing.c --cases 20 --csv a.csv").assert_exit_code(2);
    let report = directory.run("report a.csv --html a.html").assert_exit_code(1).stdout;
    let verdicts: Vec<_> = parse_table(&report, "Stress tests").iter().map(|row| row[1..3].join(" ")).collect();
    assert_eq!(verdicts, ["bitset ok", "broken.c compile-error", "missing.c not-run", "wrong.c wrong-answer"]);
    let page = directory.read("a.html");
    assert!(page.split("<h2>").nth(1).unwrap().starts_with("Stress tests"));
    for text in ["missing.c could not be run", "undeclared_name", "expected output", "There are no cycles."] {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn shows_judge_rows_as_a_matrix_in_any_row_order() {
    let directory = create_solver_directory();
    std::fs::create_dir(directory.path("tests")).unwrap();
    directory.write("tests/2.in", "1 1\n/\n0 0\n");
    directory.write("tests/10.in", Problem::SLASH.sample);
    directory.run("judge slash tests bitset wrong.c broken.c --no-sandbox --csv a.csv").assert_exit_code(1);
    let text = directory.read("a.csv");
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    lines[1..].reverse();
    directory.write("reversed.csv", lines.concat());
    for file in ["a.csv", "reversed.csv"] {
        let report = directory.run(&format!("report {file}")).assert_exit_code(1).stdout;
        assert_eq!(parse_table(&report, "Scores on slash")[2], ["wrong.c", "wrong-answer", "10.in", "1 of 2"]);
        assert!(report.contains("2.in  10.in"), "{report}");
        let matrix = parse_table(&report, "Verdicts by test on slash");
        assert_eq!(matrix, [["bitset", "ok", "ok"], ["broken.c", "CE", "CE"], ["wrong.c", "ok", "WA"]]);
    }
}

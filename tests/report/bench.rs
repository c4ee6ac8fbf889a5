//! `bench`. How times become ranks is tested with `report`, on times that the tests choose.

use crate::common::{BINARY, CommandOutput, TestDirectory};
use crate::parse_table;

/// Runs `bench` with a cache of its own. `SELF` stands for this command.
fn run_bench(directory: &TestDirectory, arguments: &str) -> CommandOutput {
    let arguments = format!("bench {}", arguments.replace("SELF", &format!("'{BINARY}'")));
    let output = directory.command(&arguments).env("MAZEBENCH_CACHE", directory.path("cache")).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    CommandOutput { code: output.status.code().unwrap(), stdout, stderr }
}

fn read_column(directory: &TestDirectory, workload: &str, name: &str) -> Vec<String> {
    directory
        .read_rows("b.csv")
        .into_iter()
        .filter(|row| row["workload"] == workload)
        .map(|row| row[name].clone())
        .collect()
}

#[test]
fn ranks_the_right_solvers_and_rejects_the_others() {
    let directory = TestDirectory::new();
    let right_only_on_one_diamond = r#"fn main() { print!("Maze #1:\n1 Cycles; the longest has length 4.\n\n") }"#;
    directory.write("wrong.rs", right_only_on_one_diamond);
    directory.write("broken.rs", "fn main() { nonsense }");
    let solvers = r#"bitset flood "SELF solve slash" wrong.rs broken.rs"#;
    let output =
        run_bench(&directory, &format!("slash {solvers} --family rings --size 9x9 --cases 5 --repeats 3 --csv b.csv"));
    let output = output
        .assert_exit_code(1)
        .assert_stdout_contains("cannot find value `nonsense`")
        .assert_stdout_contains("wrong-answer: wrong.rs on rings 9x9");
    let table = output.assert_stdout_contains("mazebench stress slash wrong.rs --family rings --size 9x9").stdout;
    let table = table.split("\n\n").next().unwrap();
    assert_eq!(table.lines().filter(|row| row.ends_with(" ok")).count(), 3);
    assert!(table.lines().filter(|row| row.contains(".rs")).all(|row| row.contains(" - ") && !row.ends_with("ok")));

    let failed: Vec<_> = directory.read_rows("b.csv").into_iter().filter(|row| row["verdict"] != "ok").collect();
    let failed: Vec<_> = failed.iter().map(|row| [&row["solver"], &row["verdict"]]).collect();
    assert_eq!(failed, [["broken.rs", "compile-error"], ["wrong.rs", "wrong-answer"]]);
    directory
        .run("report b.csv")
        .assert_exit_code(1)
        .assert_stdout_contains(table)
        .assert_stdout_contains("2 failures")
        .assert_stdout_contains("compiler output:\n    error")
        .assert_stdout_contains("actual output:\n    Maze #1:\n    1 Cycles; the longest has length 4.");
}

#[test]
fn runs_are_interleaved_and_each_round_starts_with_another_solver() {
    let directory = TestDirectory::new();
    run_bench(&directory, "slash bitset flood bitset --family rings --size 9x9 --cases 5 --repeats 3 --csv b.csv")
        .assert_exit_code(0);
    assert_eq!(
        read_column(&directory, "rings 9x9", "solver"),
        ["flood", "bitset", "bitset", "flood", "flood", "bitset"]
    );
    assert_eq!(read_column(&directory, "rings 9x9", "repeat"), ["1", "1", "2", "2", "3", "3"]);
    assert_eq!(read_column(&directory, "rings 9x9", "cells"), ["405"; 6]);
    assert_eq!(read_column(&directory, "start-up", "cases"), ["1"; 6]);
}

#[test]
fn a_castle_program_gets_one_case_a_run_unless_it_reads_more() {
    let directory = TestDirectory::new();
    let flags = "--family hall --size 4x4 --cases 2 --repeats 3 --csv b.csv";
    run_bench(&directory, &format!(r#"castle-ioi "SELF solve castle-ioi" {flags}"#))
        .assert_exit_code(0)
        .assert_stderr_contains("--multi");
    assert_eq!(read_column(&directory, "hall 4x4", "cases"), ["1"; 6]);
    for solver in [r#""SELF solve castle-ioi" --multi"#, "bitset"] {
        run_bench(&directory, &format!("castle-ioi {solver} {flags}")).assert_exit_code(0);
        assert_eq!(read_column(&directory, "hall 4x4", "cases"), ["2"; 3]);
    }
}

#[test]
fn repeats_and_writes_a_new_file_by_default() {
    let directory = TestDirectory::new();
    run_bench(&directory, "slash bitset --cases 8").assert_exit_code(0).assert_stdout_contains("rows in results");
    let [name] = &directory.list_files("results")[..] else { panic!("not one file") };
    let repeats =
        directory.read_rows(&format!("results/{name}")).into_iter().map(|row| row["repeat"].parse::<u32>().unwrap());
    assert!((5..=21).contains(&repeats.max().unwrap()));
}

#[test]
fn usage_error_writes_no_file() {
    let directory = TestDirectory::new();
    directory.write("mine.rs", "fn main() {}");
    run_bench(&directory, "slash bitset missing.rs").assert_exit_code(2).assert_stderr_contains("missing.rs");
    run_bench(&directory, "slash bitset --family hall").assert_exit_code(2).assert_stderr_contains("hall");
    run_bench(&directory, "slash mine.rs --csv mine.rs").assert_exit_code(2).assert_stderr_contains("is an input");
    assert_eq!((directory.list_files("."), directory.read("mine.rs")), (vec!["mine.rs".into()], "fn main() {}".into()));
}

#[test]
fn baseline_gate_fails_a_slower_solver_and_passes_a_faster_one() {
    let directory = TestDirectory::new();
    let flags = "--family uniform --size 75x75 --density 0.5 --cases 300 --repeats 10 --max-regression 5% --csv b.csv";
    let output = run_bench(&directory, &format!("slash --baseline bitset flood {flags}")).assert_exit_code(1);
    let output = output.assert_stdout_contains("flood is slower than bitset (baseline) on slash");
    let ratios = parse_table(&output.stdout, "flood against bitset (baseline) on slash");
    // `report` computes the same ratios from the rows.
    let report = directory.run("report b.csv --max-regression 5%").assert_exit_code(1).stdout;
    assert_eq!((ratios.len(), parse_table(&report, "flood against bitset (baseline) on slash")), (2, ratios));
    run_bench(&directory, &format!("slash --baseline flood bitset {flags}"))
        .assert_exit_code(0)
        .assert_stdout_contains("No regression beyond 5%");
}

#[test]
fn a_solver_can_be_its_own_baseline() {
    let directory = TestDirectory::new();
    run_bench(&directory, "slash --baseline bitset bitset --case slash-every-2x2-n9 --csv b.csv")
        .assert_exit_code(0)
        .assert_stdout_contains("bitset against bitset (baseline)");
    let roles = read_column(&directory, "every 2x2", "role");
    assert!(roles.len() >= 2 * 12 && roles.iter().filter(|role| role.is_empty()).count() == roles.len() / 2);
}

#[test]
fn max_regression_needs_a_baseline_and_a_percent_sign() {
    let directory = TestDirectory::new();
    run_bench(&directory, "slash bitset --max-regression 5%").assert_exit_code(2).assert_stderr_contains("--baseline");
    run_bench(&directory, "slash --baseline flood bitset --max-regression 0.05")
        .assert_exit_code(2)
        .assert_stderr_contains("such as 5%");
}

#[test]
fn times_the_cases_of_an_input_file() {
    let directory = TestDirectory::new();
    directory.write("a.in", mazebench::Problem::SLASH.sample);
    run_bench(&directory, "slash bitset --input a.in --repeats 3 --csv b.csv").assert_exit_code(0);
    assert_eq!(read_column(&directory, "a.in", "cells"), ["33"; 3]);
    run_bench(&directory, "slash bitset --input a.in --csv a.in").assert_exit_code(2);

    // Only the second maze changes, so the id of the first case and the sizes are as before.
    directory.write("a.in", mazebench::Problem::SLASH.sample.replace("3 3\n///", "3 3\n//\\"));
    run_bench(&directory, "slash bitset --input a.in --repeats 3 --csv new.csv").assert_exit_code(0);
    directory.run("report --baseline b.csv new.csv --max-regression 5%").assert_exit_code(2);
}

#[test]
fn identifies_a_solver_by_content_and_options() {
    let directory = TestDirectory::new();
    let source = r#"#include <stdio.h>
        int main(void) { printf("Maze #1:\n1 Cycles; the longest has length 4.\n\n"); }"#;
    let flags = "--case slash-every-2x2-n9 --repeats 3";
    directory.write("mine.c", source);
    run_bench(&directory, &format!("slash mine.c 'O3: mine.c -O3' {flags} --csv b.csv")).assert_exit_code(0);
    let hashes = read_column(&directory, "every 2x2", "solver_hash");
    assert_ne!(hashes[0], hashes[1]);
    directory.write("mine.c", format!("int unused = 1;\n{source}"));
    run_bench(&directory, &format!("slash mine.c {flags} --csv edited.csv")).assert_exit_code(0);
    let report = directory.run("report b.csv edited.csv").assert_exit_code(0).stdout;
    let cells = parse_table(&report, "Ranking on slash")[..3].concat();
    assert_eq!(cells.iter().filter(|cell| cell.starts_with("mine.c (h")).count(), 2, "{report}");
}

#[test]
#[cfg(unix)]
fn runs_520_solvers_within_256_file_descriptors() {
    let directory = TestDirectory::new();
    // Each solver fails its warm-up, so there are only 520 runs.
    let solvers = (0..520).map(|number| format!("true {number}"));
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -n 256 && exec "$0" "$@""#, BINARY, "bench", "slash", "--csv", "b.csv"]).args(solvers);
    let output = shell.current_dir(directory.path("")).output().unwrap();
    assert_eq!((output.status.code(), directory.read_rows("b.csv").len()), (Some(1), 520), "{output:?}");
}

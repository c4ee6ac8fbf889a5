//! The rows of `stress` and `bench`, with times that the tests choose.

use mazebench::record::PROGRAM_COLUMNS;

use crate::{TestDirectory, parse_table};

const MAZES: &str = "slash,uniform 9x9 p0.25,slash-uniform-9x9-p0.25-s7n0";

/// A row for each time, in milliseconds.
fn format_runs(input: &str, solver: &str, times: &[u64], verdict: &str) -> String {
    let row =
        |(repeat, ms)| format!("{input},{solver},10,810,{repeat},{ms}000000,500000,2048,0,{verdict},bench,v1,avx2,1\n");
    (1..).zip(times).map(row).collect()
}

fn create_csv_directory(rows: &[String]) -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("a.csv", PROGRAM_COLUMNS.join(",") + "\n" + &rows.concat());
    directory
}

#[test]
fn ranks_by_median_and_shares_a_rank_that_the_runs_cannot_split() {
    let directory = create_csv_directory(&[
        format_runs(MAZES, "slow", &[40, 40, 40, 40, 900], "ok"),
        format_runs(MAZES, "close", &[9, 10, 11, 12, 13], "ok"),
        format_runs(MAZES, "fast", &[8, 9, 10, 11, 12], "ok"),
    ]);
    let report = directory.run("report a.csv a.csv").assert_exit_code(0).assert_stdout_contains("in 15 program runs");
    let rows = parse_table(
        &report.assert_stdout_contains("close and fast cannot be told apart on uniform 9x9").stdout,
        "Ranking on slash",
    );
    assert_eq!(rows[0][1..], ["fast", "1", "10", "10.0 ms", "±10.0%", "500 µs", "2.00 MiB", "1.00x", "ok"]);
    assert_eq!(rows[1][..2], ["close", "1"]);
    assert_eq!(rows[2], ["slow", "3", "10", "40.0 ms", "±0.0%", "500 µs", "2.00 MiB", "4.00x", "ok"]);
}

#[test]
fn excludes_solver_with_one_failing_run() {
    let directory = create_csv_directory(&[
        format_runs(MAZES, "my cheat.c", &[1, 1, 1], "ok"),
        format_runs(MAZES, "my cheat.c", &[1], "wrong-answer"),
        format_runs(MAZES, "honest", &[5, 5, 5], "ok"),
    ]);
    let replay = "mazebench stress slash 'my cheat.c' --family uniform --size 9x9 --density 0.25 --seed 7\n";
    let rows = parse_table(
        &directory.run("report a.csv").assert_exit_code(1).assert_stdout_contains(replay).stdout,
        "Ranking on slash",
    );
    assert_eq!((rows.len(), &*rows[0][1], &*rows[0][8]), (2, "honest", "1.00x"));
    assert_eq!(rows[1][..3], ["not ranked", "my cheat.c", "-"]);
}

#[test]
fn notes_times_dominated_by_start_up() {
    let start_up = "slash,start-up,slash-uniform-2x2-p0.5-s1n0";
    let timed = [(start_up, "java", 60), (start_up, "c", 1), (MAZES, "java", 100), (MAZES, "c", 10)];
    let directory = create_csv_directory(&timed.map(|(input, solver, ms)| format_runs(input, solver, &[ms; 3], "ok")));
    let report = directory
        .run("report a.csv")
        .assert_exit_code(0)
        .assert_stdout_contains("start-up is most of what was measured for java on uniform");
    assert_eq!(parse_table(&report.stdout, "Ranking on slash").len(), 2);
}

#[test]
fn only_runs_on_the_same_inputs_and_setup_are_compared() {
    let (second, third) = (MAZES.replace("n0", "n10"), MAZES.replace("n0", "n20"));
    let timed = [(MAZES, "a", 10), (MAZES, "b", 20), (&second, "a", 30), (&second, "b", 100), (&third, "c", 1)];
    let mut rows = timed.map(|(input, solver, ms)| format_runs(input, solver, &[ms; 3], "ok")).to_vec();
    rows.push(format_runs(MAZES, "a", &[999; 3], "ok").replace("avx2", "neon"));
    let report = create_csv_directory(&rows).run("report a.csv").assert_exit_code(0).stdout;
    let rows = parse_table(&report, "Ranking on slash (avx2)");
    assert_eq!(rows[1][..4], ["b", "2", "20", "120 ms"]);
    assert_eq!(rows[2][1..5], ["c", "1", "10", "1.00 ms"]);
    assert_eq!(parse_table(&report, "Ranking on slash (neon)")[0][4], "999 ms");
}

#[test]
fn summarizes_stress_rows_with_the_smallest_failure() {
    let row = |case, cases, verdict| {
        format!("slash,tiny,{case},a.c,{cases},{cases}0,1,5,5,1024,0,{verdict},stress,v1,avx2,2\n")
    };
    let directory = create_csv_directory(&[
        row("slash-every-1x1-n0", 3, "ok"),
        row("slash-every-1x2-n0", 9, "wrong-answer"),
        row("slash-every-2x2-n9", 1, "wrong-answer"),
    ]);
    let report = directory
        .run("report a.csv")
        .assert_exit_code(1)
        .assert_stdout_contains("mazebench stress slash a.c --case slash-every-2x2-n9");
    assert_eq!(
        parse_table(&report.stdout, "Stress tests"),
        [["slash", "a.c", "wrong-answer", "3", "2", "13", "1.00 MiB"]]
    );

    let cut_short =
        create_csv_directory(&[row("slash-every-1x1-n0", 3, "ok"), row("slash-every-1x2-n0", 9, "unchecked")]);
    assert_eq!(parse_table(&cut_short.run("report a.csv").assert_exit_code(0).stdout, "Stress tests")[0][2], "ok");
}

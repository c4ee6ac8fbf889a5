//! Shards, copies and the cross-check.

use mazebench::Problem;

use crate::{TestDirectory, create_run_directory, edit_row, parse_table};

#[test]
fn merges_overlapping_shards_into_the_whole_run() {
    let directory = create_run_directory();
    for (name, shard) in [("a", "1/2"), ("b", "2/2"), ("c", "2/3")] {
        directory.run(&format!("run --cases 40 --size 1-12x1-12 --shard {shard} --csv {name}.csv")).assert_exit_code(0);
    }
    let whole = parse_table(&directory.run("report run.csv").assert_exit_code(0).stdout, "Cases");
    assert_eq!(whole[0][..3], ["slash", "40", "40"]);
    for files in ["a.csv b.csv", "c.csv b.csv a.csv"] {
        let merged = directory
            .run(&format!("report {files}"))
            .assert_exit_code(0)
            .assert_stdout_contains("No failures in 80 cases.")
            .stdout;
        assert_eq!(parse_table(&merged, "Cases"), whole);
        assert!(parse_table(&merged, "Time for a case").iter().all(|row| row[row.len() - 5] == "40"), "{merged}");
    }
}

#[test]
fn counts_duplicate_rows_once() {
    let directory = create_run_directory();
    let rows = directory.read("run.csv");
    directory.write("copy.csv", &rows);
    directory.write("joined.csv", rows.repeat(2));
    let once = directory.run("report run.csv").assert_exit_code(0).stdout;
    for files in ["run.csv run.csv", "run.csv copy.csv", "joined.csv"] {
        assert_eq!(
            directory
                .run(&format!("report {files}"))
                .assert_exit_code(0)
                .assert_stderr_contains("80 repeated rows")
                .stdout,
            once
        );
    }
}

#[test]
fn computes_statistics_from_csv_rows() {
    let directory = TestDirectory::new();
    let row =
        |n: u64| format!("slash-rings-5x2-s1n{n},slash,rings,5,2,,bitset,1,{n},,,1,{n},,,{n}0,{n}00,ok,v1,avx2,1\n");
    directory.write("a.csv", mazebench::record::CASE_COLUMNS.join(",") + "\n" + &[4, 9, 5].map(row).concat());
    let report = directory.run("report a.csv").assert_exit_code(0).stdout;
    assert_eq!(parse_table(&report, "Cases"), [["slash", "3", "3", "30", "9"]]);
    assert_eq!(
        parse_table(&report, "Time for a case")[0],
        ["slash", "bitset", "3", "50.0 ns", "90.0 ns", "6.00", "10.0x"]
    );
    assert_eq!(parse_table(&report, "Slowest cases")[0], ["slash", "slash-rings-5x2-s1n9", "bitset", "90.0 ns"]);
}

#[test]
fn detects_modified_copy_in_either_order() {
    let directory = create_run_directory();
    let unchecked = [("count", "77"), ("expected_count", ""), ("verdict", "unchecked")];
    for changes in [&[("count", "77")][..], &[("count", "77"), ("expected_count", "77")], &unchecked] {
        directory.write("copy.csv", edit_row(&directory.read("run.csv"), 5, changes));
        for files in ["run.csv copy.csv", "copy.csv run.csv"] {
            let report = directory
                .run(&format!("report {files} --html page.html"))
                .assert_exit_code(1)
                .assert_stdout_contains("1 failure in 80 cases");
            let report = report
                .assert_stdout_contains("disagreement: ")
                .assert_stdout_contains(".csv:5: ")
                .assert_stdout_contains("returned 77, ")
                .stdout;
            assert!(directory.read("page.html").contains("disagreement"));
            let replay = report.lines().find_map(|line| line.strip_prefix("  replay: mazebench ")).unwrap();
            assert!(replay.contains(&directory.read_rows("run.csv")[3]["case"]));
            directory.run(replay).assert_exit_code(0);
        }
    }
}

#[test]
fn checks_both_verdict_and_answer() {
    let directory = create_run_directory();
    directory.write("answer.csv", edit_row(&directory.read("run.csv"), 2, &[("largest", "999")]));
    directory.run("report answer.csv").assert_exit_code(1).assert_stdout_contains("disagreement: answer.csv:2");
    directory.write("verdict.csv", edit_row(&directory.read("run.csv"), 2, &[("verdict", "wrong-answer")]));
    directory
        .run("report run.csv verdict.csv verdict.csv")
        .assert_exit_code(1)
        .assert_stdout_contains("wrong-answer: verdict.csv:2")
        .assert_stdout_contains("1 failure");
}

#[test]
fn counts_all_failures_and_lists_the_first_20() {
    let directory = create_run_directory();
    directory.write("bad.csv", directory.read("run.csv").replace(",ok,", ",wrong-answer,"));
    let report = directory
        .run("report bad.csv")
        .assert_exit_code(1)
        .assert_stdout_contains("80 failures")
        .assert_stdout_contains("And 60 more failures.");
    assert_eq!(report.stdout.matches("replay:").count(), 20);
}

#[test]
fn cross_checks_a_castle_across_problems() {
    let directory = TestDirectory::new();
    for problem in ["castle", "castle-boj", "castle-usaco", "castle-ioi"] {
        directory
            .run(&format!("run {problem} --case castle-all-walls-3x3-s1n0 --csv {problem}.csv"))
            .assert_exit_code(0);
    }
    let all = "report castle.csv castle-boj.csv castle-usaco.csv";
    directory
        .run(&format!("{all} castle-ioi.csv"))
        .assert_exit_code(0)
        .assert_stdout_contains("No failures in 4 cases");
    let change = |problem: &str, column: &str, value| {
        let changes = [(column, value), (&format!("expected_{column}"), value)];
        directory.write("changed.csv", edit_row(&directory.read(&format!("{problem}.csv")), 2, &changes));
        directory.run(&format!("{all} changed.csv"))
    };
    change("castle-ioi", "count", "8")
        .assert_exit_code(1)
        .assert_stdout_contains("reference in castle.csv returned 9, 1");
    change("castle-ioi", "merged", "3").assert_exit_code(1);
    change("castle-usaco", "wall", "1 1 E")
        .assert_exit_code(1)
        .assert_stdout_contains("castle-usaco.csv returned 9, 1, 2, 3 1 N");
    // Here every inner wall is a best one, and IOI takes any.
    change("castle-ioi", "wall", "1 1 S").assert_exit_code(0);
    change("castle-ioi", "wall", "1 1 W").assert_exit_code(1);
}

#[test]
fn counts_file_cases_by_id_and_checks_them_by_hash() {
    let directory = TestDirectory::new();
    directory.write("twice.in", "2 2\n/\\\n\\/\n".repeat(2));
    directory.write("my $maze.in", "2 2\n/\\\n\\/\n");
    directory.run("solve slash twice.in --csv a.csv").assert_exit_code(0);
    directory.run("solve slash 'my $maze.in' --csv b.csv").assert_exit_code(0);
    directory
        .run("report a.csv b.csv")
        .assert_exit_code(0)
        .assert_stdout_contains("No failures in 3 cases; 3 unchecked.");
    directory.write("b.csv", edit_row(&directory.read("b.csv"), 2, &[("count", "2")]));
    directory
        .run("report a.csv b.csv")
        .assert_exit_code(1)
        .assert_stdout_contains("replay: mazebench solve slash 'my $maze.in' --check");

    // The same index in a file that has changed is another case.
    directory.write("twice.in", Problem::SLASH.sample);
    directory.run("solve slash twice.in --csv b.csv").assert_exit_code(0);
    directory.run("report a.csv b.csv").assert_exit_code(0).assert_stdout_contains("No failures in 4 cases");
}

#[test]
fn separates_times_by_provenance() {
    let directory = create_run_directory();
    let (rows, first) = (directory.read("run.csv"), &directory.read_rows("run.csv")[0]);
    directory.write("simd.csv", rows.replace(&format!(",{},", first["simd"]), ",other,"));
    directory.write("version.csv", rows.replace(&first["version"], "v99"));
    let report = directory
        .run("report run.csv simd.csv version.csv")
        .assert_exit_code(0)
        .assert_stdout_contains("in 80 cases")
        .stdout;
    let times = parse_table(&report, "Time for a case");
    assert_eq!(times.len(), 2 * 3 * 2);
    assert!(times.iter().all(|row| row[row.len() - 5] == "40"), "{report}");
}

#[test]
fn separates_times_by_cpu_and_solver_hash() {
    let directory = create_run_directory();
    let (rows, first) = (directory.read("run.csv"), &directory.read_rows("run.csv")[0]);
    assert!(!first["cpu"].is_empty());
    directory.write("cpu.csv", rows.replace(&first["cpu"], "Other CPU"));
    directory.write("hash.csv", rows.replace(&first["solver_hash"], "h0123456789"));
    for (file, label) in [("cpu.csv", "Other CPU"), ("hash.csv", "bitset (h0123456789)")] {
        let report = directory.run(&format!("report run.csv {file}")).assert_exit_code(0).stdout;
        let times = parse_table(&report, "Time for a case");
        assert_eq!(times.len(), 2 * 2 * 2, "{report}");
        assert!(times.concat().contains(&label.into()), "{report}");
    }
}

#[test]
fn compares_solvers_on_common_cases_only() {
    let format_row = |(number, solver, nanos): (u32, &str, u32)| {
        format!("slash-rings-5x2-s1n{number},slash,rings,5,2,,{solver},1,4,,,,,,,{nanos},,unchecked,v1,avx2,1\n")
    };
    // `fast` is faster on the common case, but its median over all of its cases is higher.
    let rows = [(0, "fast", 10), (0, "slow", 20), (1, "fast", 900), (2, "fast", 900)].map(format_row);
    let directory = TestDirectory::new();
    directory.write("a.csv", mazebench::record::CASE_COLUMNS.join(",") + "\n" + &rows.concat());
    let report = directory.run("report a.csv").assert_exit_code(0).assert_stdout_contains("not comparable").stdout;
    let times = parse_table(&report, "Time for a case");
    assert_eq!(times[0][..4], ["slash", "fast", "1", "10.0 ns"]);
    assert_eq!(times[1][..3], ["slow", "1", "20.0 ns"]);
    assert_eq!(times[2][..4], ["slash", "fast", "2", "900 ns"]);
}

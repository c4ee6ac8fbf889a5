//! What `stress` reports about coverage, layouts, the sandbox and solvers that could not be run.
#![cfg(all(unix, feature = "cli"))]

use crate::common::TestDirectory;

#[test]
fn names_untested_cases_only_when_a_required_stage_is_incomplete() {
    let directory = TestDirectory::new();
    let partial = directory.run("stress castle flood bitset --cases 1").assert_exit_code(0);
    partial.assert_stdout_contains("not tested: ").assert_stdout_contains(", 335 cases of tiny, ");
    let complete = directory.run("stress slash flood --cases 9000").assert_exit_code(0);
    assert!(!complete.stdout.contains("not tested"), "{complete:?}");
    complete.assert_stdout_contains("slowest (all 20)").assert_stdout_contains("slowest case: slash-");
}

#[test]
fn sends_both_usaco_layouts_and_only_plain_layout_elsewhere() {
    let count_trailing_spaces = |problem: &str| {
        let directory = TestDirectory::new();
        let script = r#"tee -a "$0/inputs" | "$1" solve "$2""#;
        let mut command = directory.command(&format!("stress {problem} --no-sandbox --size 9x1 --cases 20 -j 1"));
        command.args(["--", "sh", "-c", script]).arg(directory.path("")).args([crate::common::BINARY, problem]);
        assert!(command.output().unwrap().status.success());
        directory.read("inputs").matches(" \n").count()
    };
    assert!((1..20).contains(&count_trailing_spaces("castle-usaco")));
    assert_eq!(count_trailing_spaces("castle-boj"), 0);
}

#[test]
fn keeps_judge_layout_of_input_file_through_shrinking() {
    for (problem, input, original, minimal) in [
        ("castle-usaco", "3 1\r\n15 15 15 \r\n", "3 1\n15 15 15 \n", "2 1\n15 15 \n"),
        ("castle-usaco", "3 1\n15 15 15\n", "3 1\n15 15 15\n", "2 1\n15 15\n"),
        ("castle-boj", "3 1\n15 15 15 \n", "3 1\n15 15 15\n", "2 1\n15 15\n"),
        ("castle", "1 3\n15 15 15\n", "1 3\n15 15 15\n", "1 2\n15 15\n"),
        ("castle-ioi", "2\n2\n 7  7\n13 13\n", "2\n2\n 7  7\n13 13\n", "1\n2\n15 15\n"),
    ] {
        let directory = TestDirectory::new();
        directory.write("my.in", input);
        directory.run(&format!("stress {problem} true --input my.in --out-dir out")).assert_exit_code(1);
        assert_eq!([directory.read("out/original.in"), directory.read("out/minimal.in")], [original, minimal]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn hides_answer_file_and_names_sandbox_flags() {
    let directory = TestDirectory::new();
    directory.write("my.in", "1\n2\n15 15\n");
    directory.write("my.ans", "2\n1\n");
    let arguments = format!("--input my.in -- sh -c 'cat {}.ans'", directory.path("my").display());
    directory.run(&format!("stress castle --no-sandbox {arguments}")).assert_exit_code(0);
    let confined = directory.run(&format!("stress castle {arguments}"));
    if !confined.stderr.contains("has no sandbox") {
        confined.assert_exit_code(1).assert_stdout_contains("--allow-read").assert_stdout_contains("--no-sandbox");
    }
}

#[test]
fn writes_csv_rows_for_missing_solver_and_failure_details() {
    let directory = TestDirectory::new();
    directory.run("stress castle missing.cpp --csv only.csv").assert_exit_code(2);
    let rows = directory.read_rows("only.csv");
    assert_eq!((rows.len(), rows[0]["verdict"].as_str()), (1, "not-run"));
    assert!(rows[0]["message"].contains("missing.cpp"), "{rows:?}");

    directory.run("stress castle 'echo seven' --csv runs.csv").assert_exit_code(1);
    let minimal = directory.read_rows("runs.csv").pop().unwrap();
    assert!(minimal["actual_output"].contains("seven") && minimal["expected_output"].contains('2'), "{minimal:?}");
}

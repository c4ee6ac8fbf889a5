//! The `stress` command, with shell scripts around the built-in solver as failing solvers.
//!
//! The scripts run with `--no-sandbox`, because they call the `mazebench` binary and write marker files.
#![cfg(all(unix, feature = "cli"))]

use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::common::{BINARY, TestDirectory};
use mazebench::Problem;
use rustix::process::{Pid, Signal, kill_process};

/// A directory with the program `solver`. Its script has the input in the file `in`, and can call `solve`.
fn create_solver_directory(problem: &str, script: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    let start = format!("HERE='{}'; solve() {{ '{BINARY}' solve {problem} -j 1 in; }}", directory.path("").display());
    directory.write("script", format!("#!/bin/sh\n{start}\ncat >in\n{script}\n"));
    // Copied by another process, because a file cannot be run while any thread's child has it open for writing.
    assert!(
        std::process::Command::new("cp").args(["script", "solver"].map(|name| directory.path(name))).status().is_ok()
    );
    std::fs::set_permissions(directory.path("solver"), PermissionsExt::from_mode(0o755)).unwrap();
    directory
}

fn count_cases(directory: &TestDirectory, verdict: &str) -> u64 {
    let rows = directory.read_rows("runs.csv");
    rows.iter().filter(|row| row["verdict"] == verdict).map(|row| row["cases"].parse::<u64>().unwrap()).sum()
}

fn wait_until(condition: impl Fn() -> bool) {
    let attempt_count =
        (0..12_000).take_while(|_| !condition()).map(|_| std::thread::sleep(Duration::from_millis(5))).count();
    assert!(condition(), "condition is false after {attempt_count} attempts");
}

fn start_until_ready(directory: &TestDirectory, arguments: &str) -> Child {
    let child = directory
        .create_interruptible_command(arguments)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| directory.path("ready").exists());
    child
}

#[test]
fn limits_total_case_count_and_sends_valid_inputs() {
    for (problem, cases) in [("slash", 2000), ("castle-ioi", 30)] {
        let directory = create_solver_directory(problem, &format!("'{BINARY}' validate {problem} in >&2 && solve"));
        directory
            .run(&format!("stress {problem} --no-sandbox ./solver --cases {cases} --time-limit 1min --csv runs.csv"))
            .assert_exit_code(0);
        let mut stages: Vec<_> =
            directory.read_rows("runs.csv").into_iter().map(|row| row["workload"].clone()).collect();
        stages.dedup();
        stages.retain(|stage| stage != "slowest");
        assert_eq!(stages, ["sample", "core", "tiny", "limits", "mixed"]);
        assert_eq!(count_cases(&directory, "ok"), cases);
        assert!(!directory.path("results").exists());
    }
}

#[test]
fn starts_every_stage_under_minimal_duration() {
    TestDirectory::new()
        .run("stress castle bitset --duration 1ms")
        .assert_exit_code(0)
        .assert_stdout_contains("tiny (")
        .assert_stdout_contains("limits (")
        .assert_stdout_contains("mixed (")
        .assert_stdout_contains("not tested: ")
        .assert_stdout_contains(" cases of tiny, ");
}

#[test]
fn sends_batches_only_to_multi_case_solvers() {
    let get_batch_lengths = |arguments: &str| -> Vec<u64> {
        let directory = TestDirectory::new();
        directory.run(&format!("stress {arguments} --time-limit 1min -j 1 --csv runs.csv")).assert_exit_code(0);
        directory.read_rows("runs.csv").iter().map(|row| row["cases"].parse().unwrap()).collect()
    };
    assert_eq!(get_batch_lengths("castle flood --cases 5"), [1; 5]);
    assert!(get_batch_lengths("castle flood --cases 50 --multi").iter().any(|&cases| cases > 1));
    let mazes = get_batch_lengths("slash flood --suite tiny");
    assert!(mazes.contains(&1) && mazes.iter().any(|&cases| cases > 256), "{mazes:?}");
}

#[test]
fn prints_and_saves_failure() {
    let directory = create_solver_directory("castle", r"printf 'why\033[2J\n' >&2; solve | sed '1s/^3$/4/'");
    let output = directory.run("stress castle --no-sandbox ./solver --out-dir out --csv runs.csv").assert_exit_code(1);
    output
        .assert_stdout_contains("./solver: wrong-answer")
        .assert_stdout_contains("3x1 castle: 3 rooms")
        .assert_stdout_contains(">    1  3        | 4")
        .assert_stdout_contains(r"why\u{1b}[2J");
    let files = ["actual.out", "expected.out", "minimal.in", "minimal.svg", "original.in", "stderr.txt"];
    assert_eq!(directory.list_files("out"), files);
    let texts = ["out/minimal.in", "out/expected.out", "out/actual.out"].map(|name| directory.read(name));
    assert_eq!(texts, ["1\n3\n15 15 15\n", "3\n1\n", "4\n1\n"]);
    assert!(directory.read_rows("runs.csv").last().unwrap()["case"].starts_with("out/minimal.in#1@"));

    directory
        .run("stress castle --no-sandbox ./solver --out-dir out")
        .assert_exit_code(2)
        .assert_stderr_contains("--force");
    directory
        .run("stress castle --no-sandbox ./solver --out-dir out --force --input out/original.in")
        .assert_exit_code(2)
        .assert_stderr_contains("is an input");
    directory
        .run("stress castle --no-sandbox ./solver --csv solver")
        .assert_exit_code(2)
        .assert_stderr_contains("is an input");
    directory.run("stress castle --no-sandbox ./solver --out-dir out --force").assert_exit_code(1);
}

#[test]
fn normalizes_tests_and_shrinks_input_file() {
    let directory = create_solver_directory("slash", "solve | sed 's/2 Cycles/3 Cycles/'");
    directory.write("mine.in", format!("\u{feff}{}", Problem::SLASH.sample.replace('\n', "\r\n")));
    directory
        .run("stress slash --no-sandbox ./solver --input mine.in --out-dir out")
        .assert_exit_code(1)
        .assert_stdout_contains("shrunk to 4x2");
    assert_eq!(directory.read("out/original.in"), Problem::SLASH.sample);
    directory
        .run_with_stdin("stress slash flood --input -", "2 1\n/\n")
        .assert_exit_code(2)
        .assert_stderr_contains("<stdin>:2:");
}

#[test]
fn continues_search_after_presentation_error() {
    let directory = create_solver_directory("slash", "solve | sed '/^$/d; s/^2738 /2737 /'");
    directory
        .run("stress slash --no-sandbox ./solver --suite tiny")
        .assert_exit_code(1)
        .assert_stdout_contains("presentation-error")
        .assert_stdout_contains("shrunk to 1x1");
    directory
        .run("stress slash --no-sandbox ./solver --shrink-time 1ms")
        .assert_exit_code(1)
        .assert_stdout_contains("wrong-answer");
}

#[test]
fn reports_unrepeatable_failure_as_flaky() {
    let directory = create_solver_directory("castle", r#"mkdir "$HERE/once" || solve"#);
    directory
        .run("stress castle --no-sandbox ./solver --out-dir out --shrink-time 500ms")
        .assert_exit_code(1)
        .assert_stdout_contains("wrong-answer (flaky)");
    assert_eq!(directory.read("out/minimal.in"), Problem::CASTLE.sample);
}

#[test]
fn runs_serially_with_one_job() {
    let directory = create_solver_directory("castle", r#"mkdir "$HERE/busy" && solve && rmdir "$HERE/busy""#);
    directory.run("stress castle --no-sandbox ./solver --cases 40 -j 1").assert_exit_code(0);
}

#[test]
fn gives_each_solver_a_verdict_and_a_directory() {
    let directory = create_solver_directory("castle", "exit 3");
    directory.write("=bad name.rs", "fn main() { oops }");
    let mut command =
        directory.command("stress castle --no-sandbox ./solver '=bad name.rs' flood solver --cases 5 --out-dir out");
    let output = command.args(["--csv", "runs.csv"]).env("MAZEBENCH_CACHE", directory.path("cache")).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(report.contains("cannot find value `oops`") && report.contains("exit code 3"), "{report}");
    let table: Vec<_> =
        report.lines().rev().take(4).map(|row| row.split("  ").filter(|c| !c.is_empty()).nth(1)).collect();
    let verdicts: Vec<_> = table.into_iter().flatten().map(str::trim).collect();
    assert_eq!(verdicts, ["runtime-error", "ok", "compile-error", "runtime-error"]);
    assert_eq!(directory.list_files("out"), ["solver", "solver-2"]);
    assert!(directory.read("runs.csv").contains(",'=bad name.rs,0,0,1,,,,,compile-error,stress,"));
}

#[test]
fn reports_missing_solver_and_tests_the_others() {
    let directory = TestDirectory::new();
    directory.write("notes.txt", "");
    directory.write("my.go", "");
    directory
        .run("stress castle nothing.cpp flood --cases 1")
        .assert_exit_code(2)
        .assert_stderr_contains("\"nothing.cpp\" is no file")
        .assert_stdout_contains("flood: ok");
    directory
        .run("stress castle notes.txt")
        .assert_exit_code(2)
        .assert_stderr_contains("neither executable nor a source file");
    directory
        .run("stress castle flood --memory-limit 64")
        .assert_exit_code(2)
        .assert_stderr_contains("a size has a unit");
    let output = directory.command("stress castle my.go").env("PATH", directory.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("install Go"));
}

#[test]
fn resolves_relative_paths_and_keeps_other_arguments() {
    let directory = create_solver_directory("castle", r#"test "$1" = solver -a -f "$2/script" && solve"#);
    directory.write("castle.out", "mine");
    directory.run("stress castle --no-sandbox --cases 2 -- sh script solver .").assert_exit_code(0);
    directory
        .run("stress castle --no-sandbox --cases 2 -- sh -c 'cat | ./solver solver \"$0\"' ./")
        .assert_exit_code(0);
    directory.run("stress castle-usaco --no-sandbox --cases 1 -- sh -c 'echo 0 >castle.out'").assert_exit_code(1);
    assert_eq!(directory.read("castle.out"), "mine");
}

/// Records its working directory and a child's process id, then blocks.
const HANG_SCRIPT: &str = r#"sleep 600 & echo $! >"$HERE/pid"; pwd >"$HERE/directory"; touch "$HERE/ready"; wait"#;

fn is_cleaned_up(directory: &TestDirectory) -> bool {
    let pid = Pid::from_raw(directory.read("pid").trim().parse().unwrap()).unwrap();
    rustix::process::test_kill_process(pid).is_err()
        && !std::path::Path::new(directory.read("directory").trim()).exists()
}

#[test]
fn saves_partial_shrink_and_cleans_up_after_sigint() {
    // It fails from four rows up, and hangs once shrinking reaches the columns.
    let script =
        format!("set -- $(cat in); test $1 = 4 -a $2 -lt 9 && {{ {HANG_SCRIPT}; }}; test $1 -lt 4 && solve || :");
    let directory = create_solver_directory("castle", &script);
    let arguments = "stress castle --no-sandbox ./solver --case castle-rooms-9x9-s1n0 --time-limit 1min --shrink-time 10min --out-dir out";
    let child = start_until_ready(&directory, &format!("{arguments} --csv runs.csv"));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&output.status), Some(Signal::INT.as_raw()));
    assert!(directory.read("out/minimal.in").starts_with("4\n9\n"));
    assert!(
        String::from_utf8(output.stderr).unwrap().contains("the rows so far") && !directory.path("runs.csv").exists()
    );
    wait_until(|| is_cleaned_up(&directory));
}

#[test]
fn cleans_up_processes_and_directory_after_sigkill() {
    let directory = create_solver_directory("castle", HANG_SCRIPT);
    let mut child = start_until_ready(&directory, "stress castle --no-sandbox ./solver --time-limit 10min");
    child.kill().unwrap();
    child.wait().unwrap();
    wait_until(|| is_cleaned_up(&directory));
}

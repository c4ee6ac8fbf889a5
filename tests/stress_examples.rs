//! Checks `stress` against the header comment of each solver under `examples/solvers` and `tests/stress/solvers`.
//!
//! A header has the arguments (`stress:`), the `verdict:`, and optionally the `smallest:` input and text that the
//! report `prints:`.
#![cfg(feature = "cli")]

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::TestDirectory;

const SOLVER_DIRECTORIES: [&str; 3] = ["examples/solvers/castle", "examples/solvers/slash", "tests/stress/solvers"];

/// Runs the command with its caches in `directory`, asserts exit code `code`, and returns both output streams.
fn run_stress(directory: &TestDirectory, arguments: &str, code: i32) -> String {
    let caches = [("MAZEBENCH_CACHE", directory.path("cache")), ("GOCACHE", directory.path("go"))];
    let output = directory.command(arguments).envs(caches).output().unwrap();
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{report}");
    report
}

fn assert_matches_header(solver: &Path) {
    let source = fs::read_to_string(solver).unwrap();
    let read_header = |key: &str| -> Vec<&str> {
        source.lines().take(8).filter_map(|line| Some(line.split_once(&format!(" {key}: "))?.1)).collect()
    };
    let (arguments, verdict, smallest) = (read_header("stress")[0], read_header("verdict")[0], read_header("smallest"));
    let directory = TestDirectory::new();
    let assert_verdict = |arguments: &str| {
        let report = run_stress(&directory, arguments, i32::from(verdict != "ok"));
        assert!(report.starts_with(&format!("{}: {verdict}\n", solver.display())), "{report}");
        report
    };
    let options = match (verdict, arguments.starts_with("slash")) {
        ("ok", true) => "--cases 400",
        ("ok", false) => "--cases 90",
        _ if smallest.is_empty() => "--shrink-time 500ms",
        // On a loaded machine, shrinking might not finish within its default budget.
        _ => "--shrink-time 10min",
    };
    let path = shlex::try_quote(solver.to_str().unwrap()).unwrap();
    let report = assert_verdict(&format!("stress {arguments} {path} {options}"));
    assert!(read_header("prints").iter().all(|text| report.contains(text)), "{report}");
    if verdict == "ok" {
        return assert!(report.contains("limits (") && report.contains("mixed (all"), "{report}");
    }
    let origin = report.lines().find(|line| line.starts_with("  found in")).unwrap();
    assert!(smallest.iter().all(|sizes| origin.ends_with(&format!(" {sizes}"))), "{report}");
    let replay = report.lines().find_map(|line| line.strip_prefix("Replay   mazebench ")).unwrap();
    if !verdict.ends_with("(flaky)") {
        assert_verdict(&format!("{replay} --shrink-time 1ms"));
    }
}

/// Checks the solvers whose file names `is_selected` accepts, of which there must be at least `min_count`.
fn assert_solvers_match_headers(min_count: usize, is_selected: impl Fn(&str) -> bool) {
    let list_entries = |directory| fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(directory)).unwrap();
    let entries = SOLVER_DIRECTORIES.into_iter().flat_map(list_entries).map(Result::unwrap);
    let entries = entries.filter(|entry| is_selected(&entry.file_name().to_string_lossy()));
    let solvers: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    assert!(solvers.len() >= min_count, "{solvers:?}");
    solvers.iter().for_each(|solver| assert_matches_header(solver));
}

#[test]
fn accepts_correct_rust_solvers() {
    assert_solvers_match_headers(2, |name| name == "right.rs");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the memory and stack limits")]
fn detects_shrinks_and_replays_wrong_rust_solvers() {
    assert_solvers_match_headers(12, |name| name.ends_with(".rs") && name != "right.rs");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn judges_c_solvers() {
    assert_solvers_match_headers(4, |name| name.ends_with(".c"));
}

#[test]
#[ignore = "needs g++"]
fn judges_cpp_solvers() {
    assert_solvers_match_headers(6, |name| name.ends_with(".cpp"));
}

#[test]
#[ignore = "needs Go"]
fn judges_go_solvers() {
    assert_solvers_match_headers(1, |name| name.ends_with(".go"));
}

#[test]
#[ignore = "needs a Java development kit"]
fn judges_java_solvers() {
    assert_solvers_match_headers(1, |name| name.ends_with(".java"));
}

#[test]
#[ignore = "needs Python 3"]
fn judges_python_solvers() {
    assert_solvers_match_headers(7, |name| name.ends_with(".py"));
}

#[test]
#[ignore = "needs every compiler"]
fn names_source_file_in_compile_error() {
    let directory = TestDirectory::new();
    for name in ["c", "cpp", "go", "java", "py"].map(|extension| format!("my solver.{extension}")) {
        directory.write(&name, "package main\n)(\n");
        let report = run_stress(&directory, &format!("stress slash '{name}'"), 1);
        assert!(
            report.starts_with(&format!("{name}: compile-error")) && report.contains(&format!("/{name}")),
            "{report}"
        );
    }
}

//! Files and ids that a release wrote must open whole. The fixtures are never regenerated.
//!
//! | directory | written by |
//! |---|---|
//! | `fixtures/format-1` | commit 753460d, version 0.1.0 |
//! | `fixtures/format-2` | version 0.2.0 |

use std::fs;
use std::path::{Path, PathBuf};

use mazebench::report::Report;
use mazebench::{Case, Kind, Puzzle, Suite, with_puzzle};

fn get_fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn read_fixture(name: &str) -> String {
    fs::read_to_string(get_fixture_path(name)).unwrap()
}

fn read_report(names: &[&str]) -> Report {
    let mut report = Report::default();
    for name in names {
        report.read(name, read_fixture(name).as_bytes()).unwrap();
    }
    report
}

#[test]
fn reads_every_row_of_each_csv() {
    for (name, failure_count, total) in [
        ("format-1/run.csv", 0, "17 cases"),
        ("format-1/solve.csv", 0, "3 cases"),
        ("format-1/stress.csv", 2, "9 program runs"),
        ("format-1/bench.csv", 1, "28 program runs"),
        ("format-2/run-1.csv", 0, "6 cases"),
        ("format-2/solve.csv", 0, "2 cases"),
        ("format-2/stress.csv", 3, "4 program runs"),
        ("format-2/bench.csv", 0, "12 program runs"),
        ("format-2/judge.csv", 2, "4 program runs"),
    ] {
        let report = read_report(&[name]);
        assert_eq!(report.faults(), failure_count, "{name}");
        assert!(report.markdown().contains(total), "{name}: {}", report.markdown());

        // A second copy repeats exactly the rows that were read.
        let row_count = read_fixture(name).lines().count() as u64 - 1;
        assert_eq!(read_report(&[name, name]).repeated_rows(), row_count, "{name}");
    }
}

#[test]
fn merges_version_1_csvs_of_all_commands() {
    let report = read_report(&["format-1/run.csv", "format-1/solve.csv", "format-1/stress.csv", "format-1/bench.csv"]);
    assert!(report.markdown().contains("20 cases"), "{}", report.markdown());
    assert!(report.markdown().contains("mazebench stress slash open_path.rs --input failure/open_path.rs/minimal.in"));
}

#[test]
fn version_1_suite_yields_the_cases_of_its_csv() {
    let suite: Suite = read_fixture("format-1/suite.toml").parse().unwrap();
    let list_ids = |kind| with_puzzle!(kind, P => suite.plan::<P>(1).unwrap().cases().map(|(_, case)| case.to_string()).collect::<Vec<_>>());
    let csv = read_fixture("format-1/run.csv");
    let mut expected: Vec<_> = csv.lines().skip(1).map(|row| row.split(',').next().unwrap()).collect();
    expected.dedup();
    assert_eq!(Kind::ALL.map(list_ids).concat(), expected);
}

#[test]
fn version_1_ids_yield_the_same_cells() {
    for line in read_fixture("format-1/case_ids.txt").lines() {
        let (id, expected) = line.split_once(' ').unwrap();
        let actual = with_puzzle!(Kind::of_id(id).unwrap(), P => id.parse::<Case<P>>().unwrap().make().fingerprint());
        assert_eq!(format!("{actual:016x}"), expected, "{id}");
    }
}

#[test]
fn version_1_file_ids_resolve() {
    for row in read_fixture("format-1/solve.csv").lines().skip(1) {
        let id = row.split(',').next().unwrap();
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_mazebench"));
        command
            .current_dir(get_fixture_path("format-1"))
            .args(["show", "castle-usaco", "--case", id])
            .assert()
            .success();
    }
}

#[test]
fn version_2_shards_complete_each_other() {
    assert!(!read_report(&["format-2/run-1.csv"]).is_complete());
    assert!(read_report(&["format-2/run-1.csv", "format-2/run-2.csv"]).is_complete());
}

#[test]
fn merges_csvs_of_both_versions() {
    let names = [
        "format-1/stress.csv",
        "format-2/stress.csv",
        "format-2/judge.csv",
        "format-1/bench.csv",
        "format-2/bench.csv",
    ];
    let report = read_report(&names);
    assert!(report.is_complete());
    let markdown = report.markdown();
    for expected in ["unknown CPU", "not-run", "*expected output*", "bitset against old (baseline)", "| 1 of 2 |"] {
        assert!(markdown.contains(expected), "{expected}: {markdown}");
    }

    // One stream may hold both versions and both row kinds.
    let mut joined = Report::default();
    let text = ["format-1/run.csv", "format-2/bench.csv", "format-2/solve.csv"].map(read_fixture).concat();
    joined.read("joined.csv", text.as_bytes()).unwrap();
    assert!(joined.markdown().contains("19 cases and 12 program runs"), "{}", joined.markdown());
}

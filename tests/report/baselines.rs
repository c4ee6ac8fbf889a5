//! `report --baseline`, on times that the tests choose.

use mazebench::record::{CASE_COLUMNS, PROGRAM_COLUMNS};

use crate::common::CommandOutput;
use crate::{TestDirectory, parse_table};

const GATE: &str = "--max-regression 5%";

/// Returns rows of `bench`: nine runs of `solver` on a workload for each of `times`, in microseconds, within 1% of it.
fn format_bench_csv(solver: &str, times: &[u64]) -> String {
    let mut csv = PROGRAM_COLUMNS.join(",") + ",cpu\n";
    for (side, time) in (2..).zip(times) {
        for repeat in 1..=9 {
            let input = format!("rings {side}x{side},slash-rings-{side}x{side}-s1n0,{solver},1,{}", side * side);
            csv += &format!("slash,{input},{repeat},{},1,1,0,ok,bench,v1,avx2,1,Z80\n", time * (990 + 2 * repeat));
        }
    }
    csv
}

/// Returns rows of `run`: 90 small cases and 10 large ones, with these nanoseconds per cell.
fn format_run_csv([small, large]: [u64; 2]) -> String {
    let format_row = |number: u64| {
        let (side, nanos) = if number < 90 { (5, 25 * small) } else { (50, 2500 * large) };
        let case = format!("slash-rings-{side}x{side}-s1n{number},slash,rings,{side},{side},");
        format!("{case},bitset,1,4,,,,,,,{},,unchecked,v1,avx2,1,Z80\n", nanos + number % 3)
    };
    CASE_COLUMNS.join(",") + ",cpu\n" + &(0..100).map(format_row).collect::<String>()
}

fn compare(old: &str, new: &str, flags: &str) -> CommandOutput {
    let directory = TestDirectory::new();
    directory.write("old.csv", old);
    directory.write("new.csv", new);
    directory.run(&format!("report --baseline old.csv new.csv {flags}"))
}

#[test]
fn prints_the_ratio_of_each_workload_and_their_geometric_mean() {
    let (old, new) = (format_bench_csv("a.c", &[100, 100, 100]), format_bench_csv("a.c", &[50, 100, 1600]));
    let output =
        compare(&old, &new, "").assert_exit_code(0).assert_stdout_contains("a.c is slower than a.c (baseline)");
    let rows = parse_table(&output.stdout, "a.c against a.c (baseline) on slash");
    let ratios: Vec<_> = rows.iter().map(|row| [&row[0], &row[2], &row[4]]).collect();
    assert_eq!(ratios[0], ["overall", "2.000x", "slower"]);
    assert_eq!(ratios[1], ["rings 2x2", "0.500x", "faster"]);
    assert_eq!(ratios[2], ["rings 3x3", "1.000x", "unresolved"]);
    // Almost all of this interval is the allowance for drift: 1.96 standard deviations of 2.5%.
    assert_eq!(rows[2][3], "0.952 to 1.051");
}

#[test]
fn gate_fails_only_when_an_interval_is_beyond_the_limit() {
    let old = format_bench_csv("a.c", &[100, 100]);
    for (times, exit_code) in [([100, 100], 0), ([107, 107], 0), ([120, 120], 1), ([50, 120], 1)] {
        let new = format_bench_csv("a.c", &times);
        compare(&old, &new, GATE).assert_exit_code(exit_code);
        compare(&old, &new, "--max-regression 25%").assert_exit_code(0);
    }
}

#[test]
fn gate_allows_for_the_number_of_workloads() {
    for (workload_count, exit_code) in [(1, 1), (40, 0)] {
        let mut times = vec![100; workload_count];
        let old = format_bench_csv("a.c", &times);
        times[0] = 112;
        compare(&old, &format_bench_csv("a.c", &times), GATE).assert_exit_code(exit_code);
    }
}

#[test]
fn refuses_to_gate_across_machines_or_inputs() {
    let old = format_bench_csv("a.c", &[100, 100]);
    for (new, reason) in [
        (old.replace("Z80", "6502"), "the machines differ"),
        (old.replace("avx2", "sse2"), "the machines differ"),
        (old.replace(",Z80", ","), "unknown CPU"),
        (old.replace("3x3-s1", "3x3-s2"), "the inputs differ"),
        (format_bench_csv("a.c", &[100]), "the inputs differ"),
        (old.replace("-s1", "-s2"), "has no counterpart"),
    ] {
        compare(&old, &new, GATE).assert_exit_code(2).assert_stderr_contains(reason);
        compare(&old, &new, "").assert_exit_code(0).assert_stdout_contains(reason);
    }
    compare(&old, &old.replace(",v1,", ",v2,"), GATE).assert_exit_code(0);
}

#[test]
fn refuses_to_gate_without_a_baseline() {
    let directory = TestDirectory::new();
    directory.write("a.csv", format_bench_csv("a.c", &[100]));
    directory.run(&format!("report a.csv {GATE}")).assert_exit_code(2).assert_stderr_contains("--baseline");
}

#[test]
fn matches_solvers_by_name_and_then_the_remaining_pair() {
    let format_csv = |name, time| format_bench_csv("peer", &[900]) + &format_bench_csv(name, &[time]);
    let output = compare(&format_csv("old.c", 100), &format_csv("new.c", 50), GATE).assert_exit_code(0).stdout;
    let titles: Vec<_> = output.lines().filter(|line| line.contains(" against ")).collect();
    assert_eq!(titles, ["new.c against old.c (baseline) on slash", "peer against peer (baseline) on slash"]);
}

#[test]
fn compares_run_results_case_by_case() {
    let old = format_run_csv([10, 10]);
    compare(&old, &old, GATE).assert_exit_code(0).assert_stdout_contains("No regression beyond 5%");
    // The large cases are only a tenth of their family.
    compare(&old, &format_run_csv([10, 12]), GATE)
        .assert_exit_code(1)
        .assert_stdout_contains("bitset takes 1.200x the time on slash (rings, 100-9,999 cells)");
    compare(&old, &old.replace("s1n99", "s1n100"), GATE).assert_exit_code(2).assert_stderr_contains("inputs differ");
}

#[test]
fn scatter_among_the_other_workloads_widens_an_interval() {
    let format_csv = |times: [u64; 8]| {
        let format_row = |number: usize| {
            let (family, nanos) = (number % 8, times[number % 8]);
            format!(
                "slash-f{family}-2x2-s1n{number},slash,f{family},2,2,,a,1,4,,,,,,,{nanos},,unchecked,v1,avx2,1,Z80\n"
            )
        };
        CASE_COLUMNS.join(",") + ",cpu\n" + &(0..80).map(format_row).collect::<String>()
    };
    let old = format_csv([100; 8]);
    compare(&old, &format_csv([130, 100, 100, 100, 100, 100, 100, 100]), GATE).assert_exit_code(1);
    compare(&old, &format_csv([130, 80, 110, 100, 90, 120, 85, 100]), GATE)
        .assert_exit_code(0)
        .assert_stdout_contains("too wide to exclude one");
}

#[test]
fn a_faster_solver_with_other_answers_fails() {
    let new = format_run_csv([1, 1]).replacen("bitset,1,4", "bitset,2,4", 1);
    compare(&format_run_csv([10, 10]), &new, GATE).assert_exit_code(1).assert_stdout_contains("disagreement");
}

#[test]
fn the_page_leads_with_the_comparison() {
    let page = compare(&format_run_csv([10, 10]), &format_run_csv([5, 5]), "--html -").assert_exit_code(0).stdout;
    assert!(page.contains("<title>mazebench: bitset is faster than bitset (baseline) on slash"));
    assert!(page.split("<h2>").nth(1).unwrap().contains("id=\"ratio-slash\""));
}

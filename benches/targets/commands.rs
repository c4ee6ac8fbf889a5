//! The commands that have no target of their own.

use crate::harness::format_significant;
use mazebench::Puzzle;

use crate::harness::{BenchmarkHarness, Target, Workload, measure_min_times, print_ratio_row, print_row, time_command};

pub fn measure_against_solve<P: Puzzle>(harness: &BenchmarkHarness) {
    let (problem, workload) = (P::KIND.name(), Workload::large_file::<P>());
    harness.generate_input::<P>(workload);
    let solve = format!("$0 solve {problem} -j 1 input");
    for (work, script) in [
        ("`gen`", format!("$0 gen {problem} -j 1 {}", workload.flags())),
        ("`validate`", format!("$0 validate {problem} input")),
        ("`solve` from a pipe", format!("cat input | $0 solve {problem} -j 1")),
        ("`show` of the last case", format!("$0 show {problem} input --index {}", workload.cases)),
    ] {
        let times = measure_min_times(2.0, || {
            [&script, &solve].map(|script| time_command(&mut harness.create_shell_command(script)))
        });
        print_ratio_row::<P>(&format!("{work}, over `solve` on the 100 MB file"), times, workload, Target::None);
    }
}

pub fn measure_report<P: Puzzle>(harness: &BenchmarkHarness) {
    time_command(
        &mut harness.create_mazebench_command(&format!(
            "run {} --size 1-8x1-8 --cases 10000000 --csv many.csv",
            P::KIND.name()
        )),
    );
    let script = "$0 report many.csv --html many.html 2>/dev/null";
    let [seconds] = measure_min_times(0.0, || [time_command(&mut harness.create_shell_command(script))]);
    let detail = format!(
        "{:.0} MiB, a page of {} kB",
        harness.measure_peak_mib(script),
        format_significant(harness.read("many.html").len() as f64 / 1e3)
    );
    print_row::<P>("`report --html` on ten million rows, all cores", seconds, " s", Target::AtMost(8.0), &detail);
    std::fs::remove_file(harness.path("many.csv")).unwrap();
}

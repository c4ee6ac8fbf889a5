//! How often `bench --baseline` fails a solver that is no slower, and one that is 20% slower.

use std::fs;
use std::process::Command;

use mazebench::Maze;

use crate::harness::{BenchmarkHarness, Target, print_row, time_command};

const TRIAL_COUNT: u32 = 20;

/// At exit, spins until the process has used 1.2 times its CPU time so far. The process clock would not do: under a
/// CPU time limit it advances only at timer ticks.
const SLOWDOWN: &str = "
#include <time.h>
static long long get_cpu_ns() {
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}
__attribute__((destructor)) static void slow_down() {
    const long long end = get_cpu_ns() * 6 / 5;
    while (get_cpu_ns() < end) {}
}
";

/// Uses the default workloads and rounds. The statistics do not depend on the puzzle, so only mazes are timed.
pub fn count_failures(harness: &BenchmarkHarness) {
    fs::write(harness.path("slowdown.h"), SLOWDOWN).unwrap();
    let mut compiler = Command::new("c++");
    compiler.args(["-O3", "-march=native", concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.cpp")]);
    time_command(compiler.args(["-include", "slowdown.h", "-o", "slower"]).current_dir(harness.path("")));

    for (work, candidate, target) in [
        ("a solver against itself", "./baseline slash", Target::AtMost(1.0)),
        ("a solver that is 20% slower", "./slower slash", Target::AtLeast(19.0)),
    ] {
        let mut command = harness.create_mazebench_command("bench slash --max-regression 5% --csv gate.csv --baseline");
        command.args(["./baseline slash", candidate]).stdout(std::process::Stdio::piped());
        let is_regression = |_: &u32| {
            let output = command.output().unwrap();
            let is_regression = str::from_utf8(&output.stdout).unwrap().contains("Regression beyond 5%");
            assert_eq!(output.status.code(), Some(is_regression.into()), "{output:?}");
            is_regression
        };
        let count = (0..TRIAL_COUNT).filter(is_regression).count();
        let work = format!("`--max-regression 5%` fails {work}");
        print_row::<Maze>(&work, count as f64, "", target, &format!("{count} of {TRIAL_COUNT} jobs"));
    }
}

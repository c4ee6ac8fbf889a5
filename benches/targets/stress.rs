//! The overhead of `stress` over running the solver directly, on one thread.

use crate::harness::format_significant;
use mazebench::Puzzle;

use crate::harness::{BenchmarkHarness, Target, measure_min_times, print_row, select_by_puzzle, time_command};

const SOLVERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/solvers");

/// `stress` checks every answer, and a failing solver ends the benchmark.
pub fn measure_overhead<P: Puzzle>(harness: &BenchmarkHarness) {
    let problem = P::KIND.name();
    let (work, target, cases, prepare, bare) = select_by_puzzle::<P, _>(
        (
            "`stress` on 75x75, over the solver alone",
            1.3,
            "--family uniform --size 75x75 --cases 5000",
            r#"c++ -O2 -o solver "$SOLVERS/slash/right.cpp" && "$0" gen slash $CASES >input"#,
            "./solver <input",
        ),
        (
            "`stress`, a process a case, over a bare shell loop",
            1.5,
            "--suite mixed --cases 1000",
            r#"cc -O2 -o solver "$SOLVERS/castle/right.c" && "$0" gen castle $CASES --out-dir cases"#,
            r#"for case in cases/*.in; do ./solver <"$case"; done"#,
        ),
    );
    let seconds =
        |script: &str| time_command(harness.create_shell_command(script).env("SOLVERS", SOLVERS).env("CASES", cases));
    seconds(prepare);
    let [stress, bare] =
        measure_min_times(20.0, || [seconds(&format!(r#""$0" stress {problem} ./solver -j 1 $CASES"#)), seconds(bare)]);
    let detail = format!("{} / {} s", format_significant(stress), format_significant(bare));
    print_row::<P>(work, stress / bare, "x", Target::AtMost(target), &detail);
}

//! This code against release 0.1.0, which is built from the git history on first use.

use std::path::{Path, PathBuf};
use std::process::Command;

use mazebench::Puzzle;

use crate::harness::{
    BenchmarkHarness, Target, Workload, format_significant, measure_min_times, print_ratio_row, print_row, time_command,
};

const COMMIT: &str = "753460d";

fn build_release() -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(COMMIT);
    let program = root.join("bin/mazebench").with_extension(std::env::consts::EXE_EXTENSION);
    if !program.exists() {
        let repository = concat!("file://", env!("CARGO_MANIFEST_DIR"));
        let arguments = ["install", "--quiet", "--locked", "--git", repository, "--rev", COMMIT, "mazebench", "--root"];
        time_command(Command::new(env!("CARGO")).args(arguments).arg(&root));
    }
    program
}

pub fn compare_with_release<P: Puzzle>(harness: &BenchmarkHarness) {
    let (release, problem) = (build_release(), P::KIND.name());
    let time_both = |arguments: &str| {
        measure_min_times(8.0, || {
            [harness.create_mazebench_command(arguments), harness.create_command(&release, arguments)]
                .map(|mut command| time_command(&mut command))
        })
    };

    // `run` fails if the reference disagrees.
    let [current, previous] = time_both(&format!("run {problem} -j 1 --csv /dev/null"));
    let detail = format!("{} / {} s", format_significant(current), format_significant(previous));
    print_row::<P>(
        "a checked `run` of the default suite, over 0.1.0",
        current / previous,
        "x",
        Target::AtMost(0.5),
        &detail,
    );

    let workload = Workload::large_file::<P>();
    harness.generate_input::<P>(workload);
    let times = time_both(&format!("solve {problem} -j 1 input"));
    print_ratio_row::<P>("`solve`, a 100 MB file, over 0.1.0", times, workload, Target::AtMost(1.0));
}

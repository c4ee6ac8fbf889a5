//! `solve` against the baseline, as whole processes on one thread.

use std::fs;

use mazebench::{InstructionSet, Kind, Puzzle};

use crate::alone::list_shaped_families;
use crate::harness::{
    BenchmarkHarness, Target, Workload, measure_min_times, print_ratio_row, print_row, select_by_puzzle,
};

/// The baseline's best time and ours, with the outputs compared.
fn time_against_baseline<P: Puzzle>(harness: &BenchmarkHarness, workload: Workload, seconds: f64) -> [f64; 2] {
    let (input, solve) = (harness.generate_input::<P>(workload), format!("solve {} -j 1", P::KIND.name()));
    let times = measure_min_times(seconds, || {
        [
            harness.time_baseline::<P>(&input).0,
            harness.time_filter(harness.create_mazebench_command(&solve), &input, "actual"),
        ]
    });
    harness.assert_expected("actual");
    times
}

pub fn measure_whole_process<P: Puzzle>(harness: &BenchmarkHarness) {
    let workload = Workload::large_file::<P>();
    let times = time_against_baseline::<P>(harness, workload, 12.0);
    print_ratio_row::<P>(
        "`solve`, a 100 MB file",
        times,
        workload,
        Target::AtLeast(select_by_puzzle::<P, _>(7.0, 5.0)),
    );

    if InstructionSet::available().iter().any(|instructions| instructions.name() == "avx512") {
        let times = measure_min_times(8.0, || {
            let (input, mut command) =
                (harness.path("input"), harness.create_mazebench_command(&format!("solve {} -j 1", P::KIND.name())));
            command.env("MAZEBENCH_SIMD", "avx512");
            [harness.time_baseline::<P>(&input).0, harness.time_filter(command, &input, "actual")]
        });
        harness.assert_expected("actual");
        print_ratio_row::<P>(
            "the same with AVX-512",
            times,
            workload,
            Target::AtLeast(select_by_puzzle::<P, _>(12.0, 10.0)),
        );
    }

    let (clean, other) = (harness.path("input"), harness.path("other"));
    let solve = || harness.create_mazebench_command(&format!("solve {} -j 1", P::KIND.name()));
    for (form, line_end) in [("CRLF", "\r\n"), ("trailing spaces", " \n")] {
        fs::write(&other, harness.read("input").replace('\n', line_end)).unwrap();
        let times = measure_min_times(3.0, || {
            [harness.time_filter(solve(), &other, "actual"), harness.time_filter(solve(), &clean, "clean")]
        });
        harness.assert_expected("actual");
        print_ratio_row::<P>(
            &format!("the same with {form}, over the clean file"),
            times,
            workload,
            Target::AtMost(1.3),
        );
    }

    if P::KIND == Kind::Castle {
        // The castles are square, so both formats read the same file.
        let usaco =
            || harness.time_filter(harness.create_mazebench_command("solve castle-usaco -j 1"), &clean, "actual");
        let times = measure_min_times(5.0, || [harness.time_baseline::<P>(&clean).0, usaco()]);
        harness.time_filter(harness.create_mazebench_command("solve castle-usaco --solver flood"), &clean, "expected");
        harness.assert_expected("actual");
        print_ratio_row::<P>("`solve castle-usaco`, against plain `castle`", times, workload, Target::AtLeast(3.5));
    }

    for side in [5, 10] {
        let workload = Workload::uniform((side, side), 1_000_000 * side * side);
        let work = format!("`solve`, a million {side}x{side} cases");
        print_ratio_row::<P>(&work, time_against_baseline::<P>(harness, workload, 5.0), workload, Target::AtLeast(3.0));
    }
}

pub fn describe_workload(workload: Workload) -> String {
    let density = if workload.family == "uniform" { format!(" at {}", workload.density) } else { String::new() };
    format!("{} {}{density}", workload.family, workload.size)
}

pub fn measure_shapes<P: Puzzle>(harness: &BenchmarkHarness) {
    let workload = |sides| Workload::uniform(sides, 12_000_000);
    let worst = |work: &str, target, workloads: &mut dyn Iterator<Item = Workload>| {
        let (ratio, workload) = find_worst_ratio::<P>(harness, workloads);
        print_row::<P>(work, ratio, "x", target, &format!("worst: {}", describe_workload(workload)));
    };
    let sizes = [(19, 23), (P::JUDGE_SIDE, P::JUDGE_SIDE), (131, 67), (517, 389), (2000, 2000)].map(workload);
    let mut uniform = sizes
        .iter()
        .flat_map(|&workload| [0.0, 0.1, 0.3, 0.5, 0.8, 1.0].map(|density| Workload { density, ..workload }));
    worst(
        "`solve`, uniform at any density, 19x23 to 2000x2000",
        Target::AtLeast(select_by_puzzle::<P, _>(3.0, 2.5)),
        &mut uniform,
    );
    let mut shaped = sizes
        .iter()
        .flat_map(|&workload| list_shaped_families::<P>().map(move |family| Workload { family, ..workload }));
    worst(
        "`solve`, every other family, the same sizes",
        Target::AtLeast(select_by_puzzle::<P, _>(3.0, 2.5)),
        &mut shaped,
    );
    let mut thin =
        [(2000, 1), (1, 2000), (2000, 2), (2, 2000), (7, 2000), (20_000, 1), (1, 20_000)].map(workload).into_iter();
    worst("`solve`, uniform, thin strips", Target::None, &mut thin);
}

/// The minimum of many noisy ratios is biased low, so a workload counts as the worst only after a longer measurement.
fn find_worst_ratio<P: Puzzle>(
    harness: &BenchmarkHarness,
    workloads: impl Iterator<Item = Workload>,
) -> (f64, Workload) {
    let measure = |workload, seconds| {
        let [baseline, ours] = time_against_baseline::<P>(harness, workload, seconds);
        eprintln!("  {}: {:.1}x", describe_workload(workload), baseline / ours);
        baseline / ours
    };
    let mut results: Vec<_> = workloads.map(|workload| (measure(workload, 0.3), workload, false)).collect();
    loop {
        let (ratio, workload, is_confirmed) = results.iter_mut().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        if *is_confirmed {
            return (*ratio, *workload);
        }
        (*ratio, *is_confirmed) = (measure(*workload, 4.0), true);
    }
}

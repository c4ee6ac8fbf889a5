//! Threads, huge cases and memory.

use crate::harness::format_significant;
use mazebench::Puzzle;

use crate::harness::{
    BenchmarkHarness, Target, Workload, get_child_usage, measure_min_times, print_ratio_row, print_row, run_on_threads,
    time_call, time_command,
};

pub fn measure_threads<P: Puzzle>(harness: &BenchmarkHarness) {
    let problem = P::KIND.problem();
    compare_with_processes::<P>(harness, "`run`", &format!("run {problem} --csv /dev/null"));
    for (work, workload) in [
        ("`solve` from a file", Workload::large_file::<P>()),
        ("`solve` of one 10000x10000 case", Workload::uniform((10_000, 10_000), 1)),
    ] {
        let (input, arguments) = (harness.generate_input::<P>(workload), format!("solve {problem} input"));
        harness.time_baseline::<P>(&input);
        harness.time_filter(harness.create_mazebench_command(&format!("{arguments} -j 2")), &input, "actual");
        harness.assert_expected("actual");
        compare_with_processes::<P>(harness, work, &arguments);
        measure_serial_share::<P>(harness, work, &arguments);
    }
}

/// Processes share nothing, so their gain is all that the machine's second core can give.
fn compare_with_processes<P: Puzzle>(harness: &BenchmarkHarness, work: &str, arguments: &str) {
    let alone = format!("$0 {arguments} -j 1");
    let scripts = [&alone, &format!("$0 {arguments} -j 2"), &format!("{alone} & {alone}; wait")];
    let [one, threads, processes] =
        measure_min_times(10.0, || scripts.map(|script| time_command(&mut harness.create_shell_command(script))));
    let (thread_gain, process_gain) = (one / threads, 2.0 * one / processes);
    let detail = format!("{thread_gain:.2}x / {process_gain:.2}x");
    let work = format!("gain of two threads over that of two processes: {work}");
    print_row::<P>(&work, 100.0 * thread_gain / process_gain, "%", Target::AtLeast(90.0), &detail);
}

/// With two threads, twice the wall time less the CPU time is the time in which only one ran. It includes start-up.
fn measure_serial_share<P: Puzzle>(harness: &BenchmarkHarness, work: &str, arguments: &str) {
    let [one, serial] = measure_min_times(4.0, || {
        let one = time_command(&mut harness.create_mazebench_command(&format!("{arguments} -j 1")));
        let cpu_before = get_child_usage().cpu_seconds;
        let wall = time_command(&mut harness.create_mazebench_command(&format!("{arguments} -j 2")));
        [one, 2.0 * wall - (get_child_usage().cpu_seconds - cpu_before)]
    });
    let detail = format!("{} of {} ms", format_significant(serial * 1e3), format_significant(one * 1e3));
    print_row::<P>(&format!("serial share: {work}"), 100.0 * serial / one, "%", Target::AtMost(5.0), &detail);
}

pub fn measure_scaling<P: Puzzle>(harness: &BenchmarkHarness) {
    let workloads = [Workload::uniform((20_000, 20_000), 1), Workload::uniform((2000, 2000), 400_000_000)];
    let grids = workloads.map(|workload| workload.grids::<P>()());
    let solve = |grids: &Vec<P>| time_call(|| grids.iter().map(|grid| grid.solve().count).max()).1;
    let times = run_on_threads(1, || measure_min_times(3.0, || grids.each_ref().map(solve)));
    // `run` fails if the reference disagrees.
    time_command(&mut harness.create_mazebench_command(&format!(
        "run {} --csv /dev/null {}",
        P::KIND.name(),
        workloads[0].flags()
    )));
    print_ratio_row::<P>("a cell at 20000x20000 over one at 2000x2000", times, workloads[0], Target::AtMost(1.5));

    let per_case = |cases: u32| {
        let arguments = format!("run {} --no-check --csv /dev/null --cases {cases}", P::KIND.name());
        time_command(&mut harness.create_mazebench_command(&arguments)) * 1e6 / f64::from(cases)
    };
    let (many, [few]) = (per_case(10_000_000), measure_min_times(1.0, || [per_case(10_000)]));
    let detail = format!("{} / {} µs a case", format_significant(many), format_significant(few));
    print_row::<P>("a case among ten million over one among ten thousand", many / few, "x", Target::None, &detail);
}

pub fn measure_memory<P: Puzzle>(harness: &BenchmarkHarness) {
    let (problem, workload) = (P::KIND.problem(), Workload::large_file::<P>());
    let many = Workload::judge_size::<P>(2_000_000_000).flags();
    harness.generate_input::<P>(workload);
    let scripts = [
        ("file", format!("$0 solve {problem} input")),
        ("pipe", format!("$0 gen {problem} {many} | $0 solve {problem}")),
        ("run", format!("$0 run {problem} --no-check --csv /dev/null --cases 3000000")),
        ("64 threads", format!("$0 gen {problem} -j 64 {many} | $0 solve {problem} -j 64 --csv /dev/null")),
    ];
    let peaks = scripts.map(|(name, script)| (name, harness.measure_peak_mib(&script)));
    let detail = peaks.map(|(name, peak)| format!("{name} {peak:.0}")).join(", ");
    let max = peaks.into_iter().fold(0.0, |max, (_, peak)| peak.max(max));
    print_row::<P>("memory for any number of judge-size cases", max, " MiB", Target::AtMost(64.0), &detail);

    let workload = Workload::uniform((20_000, 20_000), 1);
    let peak = harness.measure_peak_mib(&format!("$0 run {problem} --no-check --csv /dev/null {}", workload.flags()));
    let per_cell = peak * f64::from(1 << 20) / workload.cells();
    print_row::<P>(
        "memory a cell at 20000x20000, grid included",
        per_cell,
        " B",
        Target::AtMost(1.0),
        &format!("{peak:.0} MiB"),
    );
}

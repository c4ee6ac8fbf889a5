//! Solving and making cases, without reading or writing them.

use mazebench::{Goal, InstructionSet, Puzzle};

use crate::harness::{
    BenchmarkHarness, Target, Workload, measure_min_times, print_ratio_row, print_row, select_by_puzzle, time_call,
    time_command,
};

pub fn measure_solving<P: Puzzle>(harness: &BenchmarkHarness) {
    let (problem, workload) = (P::KIND.problem(), Workload::judge_size::<P>(10_000_000));
    let (input, grids) = (harness.generate_input::<P>(workload), workload.grids::<P>()());
    for instructions in InstructionSet::available() {
        let times = measure_min_times(5.0, || {
            let solve = || grids.iter().map(|grid| grid.bitset(Goal::Regions, instructions)).collect::<Vec<_>>();
            let (baseline, (answers, ours)) = (harness.time_baseline::<P>(&input).1, time_call(solve));
            assert!(problem.output(answers) == harness.read("expected").as_bytes());
            [baseline, ours]
        });
        let target = match instructions.name() {
            "avx2" => Target::AtLeast(select_by_puzzle::<P, _>(10.0, 4.5)),
            "sse4.2" | "neon" => Target::AtLeast(select_by_puzzle::<P, _>(6.0, 3.0)),
            _ => Target::None,
        };
        print_ratio_row::<P>(&format!("`bitset` alone on a batch, {instructions}"), times, workload, target);
    }

    let times = measure_min_times(4.0, || {
        harness.time_filter(
            harness.create_mazebench_command(&format!("solve {problem} -j 1 --csv rows.csv")),
            &input,
            "actual",
        );
        [harness.time_baseline::<P>(&input).1, harness.sum_solve_seconds("rows.csv")]
    });
    harness.assert_expected("actual");
    print_ratio_row::<P>("one case at a time (`solve_ns`)", times, workload, Target::None);

    let workload = Workload::judge_size::<P>(200_000_000);
    let times = measure_min_times(3.0, || {
        let _ = std::fs::remove_file(harness.path("rows.csv"));
        let whole =
            time_command(&mut harness.create_mazebench_command(&format!(
                "run {problem} -j 1 --no-check --csv rows.csv {}",
                workload.flags()
            )));
        [whole, harness.sum_solve_seconds("rows.csv")]
    });
    print_ratio_row::<P>("`run --no-check` over the sum of its `solve_ns`", times, workload, Target::AtMost(2.5));
}

pub fn measure_generation<P: Puzzle>(harness: &BenchmarkHarness) {
    let uniform = Workload::judge_size::<P>(5_000_000);
    let make = uniform.grids::<P>();
    let times = measure_min_times(1.0, || {
        let (grids, making) = time_call(&make);
        [making, time_call(|| grids.iter().map(|grid| grid.solve().count).max()).1]
    });
    print_ratio_row::<P>("generating a uniform case over solving it", times, uniform, Target::AtMost(1.0));

    let densities = [0.0, 0.1, 0.3, 0.7, 1.0].map(|density| Workload { density, ..uniform });
    let workloads =
        densities.into_iter().chain(list_shaped_families::<P>().map(|family| Workload { family, ..uniform }));
    let ratios = workloads.map(|workload| {
        let (input, make) = (harness.generate_input::<P>(workload), workload.grids::<P>());
        let [making, baseline] = measure_min_times(0.2, || [time_call(&make).1, harness.time_baseline::<P>(&input).1]);
        (making / baseline, workload)
    });
    let (ratio, workload) = ratios.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let worst = format!("worst: {}", crate::process::describe_workload(workload));
    print_row::<P>("generating any other case over the baseline's solving", ratio, "x", Target::AtMost(2.0), &worst);
}

pub fn list_shaped_families<P: Puzzle>() -> impl Iterator<Item = &'static str> {
    P::FAMILIES.iter().filter(|family| family.is_seeded() && !family.takes_density()).map(|family| family.name)
}

//! Every speed target beside its measured figure: `cargo bench --bench targets [-- SECTION...]`.
//!
//! The sides of each ratio run in turn, and each keeps its best time, since noise only ever adds. Answers are checked
//! outside the clock. It needs a C++ compiler for the baseline, and a Unix for the memory figures.

mod alone;
mod commands;
mod gate;
mod harness;
mod previous;
mod process;
mod scale;
mod stress;

use harness::BenchmarkHarness;
use mazebench::{Castle, Maze};

type Section = (&'static str, [fn(&BenchmarkHarness); 2]);

const SECTIONS: [Section; 12] = [
    ("race", [process::measure_whole_process::<Maze>, process::measure_whole_process::<Castle>]),
    ("alone", [alone::measure_solving::<Maze>, alone::measure_solving::<Castle>]),
    ("shapes", [process::measure_shapes::<Maze>, process::measure_shapes::<Castle>]),
    ("making", [alone::measure_generation::<Maze>, alone::measure_generation::<Castle>]),
    ("previous", [previous::compare_with_release::<Maze>, previous::compare_with_release::<Castle>]),
    ("threads", [scale::measure_threads::<Maze>, scale::measure_threads::<Castle>]),
    ("size", [scale::measure_scaling::<Maze>, scale::measure_scaling::<Castle>]),
    ("memory", [scale::measure_memory::<Maze>, scale::measure_memory::<Castle>]),
    ("stress", [stress::measure_overhead::<Maze>, stress::measure_overhead::<Castle>]),
    ("commands", [commands::measure_against_solve::<Maze>, commands::measure_against_solve::<Castle>]),
    ("report", [commands::measure_report::<Maze>, commands::measure_report::<Castle>]),
    ("gate", [gate::count_failures, |_| {}]),
];

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, command @ ..] = &arguments[..]
        && flag == harness::PEAK_OF
    {
        return harness::print_peak_of(command);
    }
    let names = SECTIONS.map(|(name, _)| name);
    assert!(arguments.iter().all(|name| names.contains(&name.as_str())), "the sections are {names:?}");

    let harness = BenchmarkHarness::new();
    let (version, simd, threads) =
        (env!("CARGO_PKG_VERSION"), mazebench::InstructionSet::current(), rayon::current_num_threads());
    println!("mazebench {version}, {simd}, {threads} cores. Commands use at most AVX2, unless a row says otherwise.\n");
    println!("| puzzle | work | measured | target | | detail |\n|---|---|--:|--:|---|---|");
    for (name, parts) in SECTIONS {
        if arguments.is_empty() || arguments.iter().any(|argument| argument == name) {
            parts.iter().for_each(|part| part(&harness));
        }
    }
}

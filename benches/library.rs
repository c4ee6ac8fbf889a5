//! Criterion benchmarks of the library, with throughput in cells.
//!
//! Each iteration goes through at least 32 different cases, whose cells are far more than a branch predictor can learn.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use mazebench::workload::{Density, Family, Shard, Workload};
use mazebench::{Castle, Goal, InstructionSet, Kind, Maze, Plan, Problem, Puzzle, Reader, Size, Solver};

const CELL_COUNT: usize = 4_000_000;
const MIN_CASE_COUNT: usize = 32;

fn create_plan<P: Puzzle>(family: &'static Family<P>, side: usize) -> Plan<P> {
    let size = Size::new(side, side).unwrap();
    let cases = (CELL_COUNT / size.cells()).clamp(MIN_CASE_COUNT, 20_000) as u64;
    Plan::new(vec![Workload::new(family, size.into(), Density::HALF, cases).unwrap()], 1, Shard::WHOLE)
}

fn create_uniform_plan<P: Puzzle>(side: usize) -> Plan<P> {
    create_plan(Family::named("uniform").unwrap(), side)
}

fn generate_grids<P: Puzzle>(plan: &Plan<P>) -> Vec<P> {
    plan.cases().map(|(_, case)| case.make()).collect()
}

fn create_group<'a, P: Puzzle>(
    criterion: &'a mut Criterion,
    name: &str,
    plan: &Plan<P>,
) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(plan.cases().map(|(_, case)| case.size().cells() as u64).sum()));
    group
}

fn bench_generate<P: Puzzle>(criterion: &mut Criterion) {
    let mut group =
        create_group(criterion, &format!("generate/{}", P::KIND.name()), &create_uniform_plan::<P>(P::JUDGE_SIDE));
    for family in P::FAMILIES.iter().filter(|family| family.is_seeded()) {
        let plan = create_plan(family, P::JUDGE_SIDE);
        group.bench_function(family.name, |bench| {
            bench.iter(|| plan.cases().for_each(|(_, case)| drop(black_box(case.make()))))
        });
    }
}

fn bench_parse<P: Puzzle>(criterion: &mut Criterion) {
    let (problem, plan) = (P::KIND.problem(), create_uniform_plan::<P>(P::JUDGE_SIDE));
    let clean = String::from_utf8(problem.input(&generate_grids(&plan))).unwrap();
    let mut group = create_group(criterion, &format!("parse/{problem}"), &plan);
    for (name, line_end) in [("clean", "\n"), ("crlf", "\r\n"), ("trailing-space", " \n")] {
        let (text, mut grid) = (clean.replace('\n', line_end), P::default());
        group.bench_function(name, |bench| {
            bench.iter(|| {
                let mut reader = Reader::new(problem, text.as_bytes());
                while reader.read_into(black_box(&mut grid)).unwrap() {}
            });
        });
    }
}

fn bench_solve<P: Puzzle>(criterion: &mut Criterion) {
    for side in [5, P::JUDGE_SIDE, 1000] {
        let plan = create_uniform_plan::<P>(side);
        let grids = generate_grids(&plan);
        let mut group = create_group(criterion, &format!("solve/{}/{side}x{side}", P::KIND.name()), &plan);
        let mut time = |name: &str, solve: &dyn Fn(&P) -> mazebench::Answer| {
            group.bench_function(name, |bench| bench.iter(|| grids.iter().map(|grid| solve(grid).count).max()));
        };
        for instructions in InstructionSet::available() {
            time(&format!("bitset-{instructions}"), &|grid| grid.bitset(Goal::Regions, instructions));
        }
        if P::KIND == Kind::Castle {
            time("bitset-best-wall", &|grid| Solver::Bitset.solve(grid, Goal::BestWall));
        }
        for solver in [Solver::UnionFind, Solver::Flood] {
            time(solver.name(), &|grid| solver.solve(grid, Goal::Regions));
        }
    }
}

/// Generating, solving, timing and checking against the reference, on all cores.
fn bench_cross_check<P: Puzzle>(criterion: &mut Criterion) {
    let plan = create_uniform_plan::<P>(P::JUDGE_SIDE);
    let mut group = create_group(criterion, "cross-check", &plan);
    for problem in Problem::ALL.into_iter().filter(|problem| problem.kind == P::KIND).take(2) {
        let solve = |grid: &P| Solver::Bitset.solve(grid, problem.goal());
        group.bench_function(problem.name, |bench| bench.iter(|| mazebench::cross_check(problem, &plan, solve)));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
    targets = bench_generate::<Maze>, bench_generate::<Castle>, bench_parse::<Maze>, bench_parse::<Castle>, bench_solve::<Maze>, bench_solve::<Castle>, bench_cross_check::<Maze>, bench_cross_check::<Castle>
}
criterion_main!(benches);

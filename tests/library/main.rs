//! The library, through its public interface.

mod cross_check;
mod families;
mod input_formats;
mod known_values;
mod parse_errors;
mod shrink;
mod solvers;
mod workloads;

use mazebench::workload::Family;
use mazebench::{Case, InputError, Problem, Puzzle, Reader, Size};
use proptest::test_runner::{Config, RngSeed};

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

fn uniform<P: Puzzle>(size: Size, density: f64, number: u64) -> P {
    Case::new(Family::named("uniform").unwrap(), size, density.try_into().unwrap(), 1, number).unwrap().make()
}

fn shaped<P: Puzzle>(family: &str, size: Size, number: u64) -> P {
    Case::new(Family::named(family).unwrap(), size, 0.5.try_into().unwrap(), 1, number).unwrap().make()
}

/// The families that work at any size.
fn seeded_families<P: Puzzle>() -> impl Iterator<Item = &'static str> {
    P::FAMILIES.iter().filter(|family| family.is_seeded()).map(|family| family.name)
}

fn read_all<P: Puzzle>(problem: &'static Problem, text: impl AsRef<[u8]>) -> Result<Vec<P>, InputError> {
    Reader::new(problem, text.as_ref()).collect()
}

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(705), failure_persistence: None, ..Config::default() }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

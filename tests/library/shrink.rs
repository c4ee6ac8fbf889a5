//! Shrinking, with functions in place of solvers. Each expected input is known to be the smallest.

use mazebench::input::validate;
use mazebench::shrink::{Outcome, shrink};
use mazebench::{Case, Castle, Maze, Problem, Puzzle};

/// Also checks that `validate` accepts every input tried.
fn shrink_cases<P: Puzzle>(ids: &[&str], fails: impl Fn(&[P]) -> bool) -> Vec<P> {
    let mut cases: Vec<P> = ids.iter().map(|id| id.parse::<Case<P>>().unwrap().make()).collect();
    assert!(fails(&cases));
    let problem = P::KIND.problem();
    let is_finished = shrink(&mut cases, !P::END.is_empty(), |input| {
        assert!(validate::<P>(problem, &problem.input(input)[..]).unwrap().errors.is_empty(), "{input:?}");
        Some(if fails(input) { Outcome::Fails } else { Outcome::Passes })
    });
    assert!(is_finished && fails(&cases));
    cases
}

fn get_cell_counts<P: Puzzle>(cases: &[P]) -> Vec<usize> {
    cases.iter().map(|case| case.size().cells()).collect()
}

#[test]
fn shrinks_unconditional_failure_to_simplest_case() {
    let mazes = shrink_cases::<Maze>(&["slash-rings-75x75-s1n0", "slash-diamonds-9x9-s1n0"], |_| true);
    assert_eq!(Problem::SLASH.input(&mazes), b"1 1\n/\n0 0\n");
    assert_eq!(
        Problem::CASTLE.input(&shrink_cases::<Castle>(&["castle-spiral-50x50-s1n0"], |_| true)),
        b"1\n2\n15 15\n"
    );
}

#[test]
fn removes_marks_when_failure_depends_on_size() {
    let is_wide = |mazes: &[Maze]| mazes.iter().any(|maze| maze.size().width() > 64);
    let mazes = shrink_cases(&["slash-uniform-75x75-p0.5-s1n0"], is_wide);
    assert_eq!(Problem::SLASH.input(&mazes), format!("65 1\n{}\n0 0\n", "/".repeat(65)).as_bytes());
}

#[test]
fn keeps_two_cases_when_failure_needs_both() {
    let ids = ["slash-loop-free-9x9-s1n0", "slash-rings-30x30-s1n0", "slash-diamonds-8x8-s1n0", "slash-every-3x3-n0"];
    let loops_then_none =
        |mazes: &[Maze]| mazes.array_windows().any(|[a, b]| a.solve().count > 0 && b.solve().count == 0);
    assert_eq!(get_cell_counts(&shrink_cases(&ids, loops_then_none)), [4, 1]);
}

#[test]
fn shrinks_equal_sized_cases_together() {
    let same_size = |mazes: &[Maze]| mazes.array_windows().any(|[a, b]| a.size() == b.size() && a.size().cells() > 1);
    assert_eq!(
        get_cell_counts(&shrink_cases(&["slash-rings-20x20-s1n0", "slash-diamonds-20x20-s1n0"], same_size)),
        [2, 2]
    );
}

#[test]
fn substitutes_smaller_case_when_cropping_passes() {
    let has_long_loop = |mazes: &[Maze]| mazes.iter().any(|maze| maze.solve().largest > 4);
    assert_eq!(get_cell_counts(&shrink_cases(&["slash-giant-loop-75x75-s1n0"], has_long_loop)), [9]);
    // The longest loop in a maze is 2 (w - 1) (h - 1).
    let overflows_a_byte = |mazes: &[Maze]| mazes.iter().any(|maze| maze.solve().largest > 255);
    assert_eq!(get_cell_counts(&shrink_cases(&["slash-giant-loop-75x75-s1n0"], overflows_a_byte)), [9 * 17]);
}

#[test]
fn reaches_threshold_with_minimum_cell_count() {
    // A room of 256 and a second room need 257 modules, which is prime.
    let overflows_a_byte = |castles: &[Castle]| castles[0].solve().largest > 255;
    assert_eq!(get_cell_counts(&shrink_cases(&["castle-serpentine-50x50-s1n0"], overflows_a_byte)), [258]);
}

#[test]
fn finds_rare_small_case_when_greedy_steps_pass() {
    let five_of_five = |castles: &[Castle]| (castles[0].solve().count, castles[0].solve().largest) == (5, 5);
    assert_eq!(get_cell_counts(&shrink_cases(&["castle-vertical-stripes-5x5-s1n0"], five_of_five)), [9]);
}

#[test]
fn keeps_best_input_when_stopped() {
    let mut cases = vec!["slash-uniform-75x75-p0.5-s1n0".parse::<Case<Maze>>().unwrap().make()];
    let mut failing = Vec::new();
    let is_finished = shrink(&mut cases, false, |input| match input[0].size().cells() {
        _ if failing.len() == 2 => None,
        ..100 => Some(Outcome::Passes),
        _ => {
            failing.push(input.to_vec());
            Some(Outcome::Fails)
        }
    });
    assert_eq!((is_finished, cases), (false, failing.remove(1)));
}

//! The smallest subset of tests, against exhaustive search.

use super::find_smallest_subset;
use crate::generate::{Random, Stream};

fn parse_failures<const N: usize>(rows: [&str; N]) -> Vec<Vec<bool>> {
    rows.map(|row| row.bytes().map(|mark| mark == b'x').collect()).into()
}

#[test]
fn improves_on_the_greedy_choice() {
    let failures = parse_failures(["xx.xx..", "xxx....", "...xxx."]);
    assert_eq!(find_smallest_subset(&failures, |_| 0), [1, 2]);
}

#[test]
fn prefers_the_cheapest_of_equivalent_tests_and_orders_by_failure_count() {
    let failures = parse_failures(["x..", ".xx", ".xx", "..."]);
    assert_eq!(find_smallest_subset(&failures, |test| [1, 9, 5, 0][test]), [2, 0]);
    assert_eq!(find_smallest_subset(&parse_failures(["..", ".."]), |_| 0), [0; 0]);
}

#[test]
fn finds_the_minimum_on_random_matrices() {
    for seed in 0..300 {
        let mut random = Random::new(seed, 0, Stream::Cells);
        let failures: Vec<Vec<_>> = (0..9).map(|_| (0..12).map(|_| random.next_below(4) == 0).collect()).collect();
        let count_failing = |mask: u32| {
            (0..12).filter(|&solver| (0..9).any(|test| mask >> test & 1 == 1 && failures[test][solver])).count()
        };
        let is_cover = |mask: &u32| count_failing(*mask) == count_failing(u32::MAX);
        let subset = find_smallest_subset(&failures, |test| test);
        assert!(is_cover(&subset.iter().map(|test| 1 << test).sum()));
        assert_eq!(Some(subset.len() as u32), (0..1 << 9).filter(is_cover).map(u32::count_ones).min(), "seed {seed}");
    }
}

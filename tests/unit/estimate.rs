//! The ratio estimate on known samples and on simulated noise.

use super::*;

/// Returns a uniform number in `0..1` that depends only on `index`.
fn draw_uniform(index: u64) -> f64 {
    xxhash_rust::xxh3::xxh3_64(&index.to_le_bytes()) as f64 / u64::MAX as f64
}

/// Simulates 30 rounds. The machine's speed varies 2x between rounds, and one run in ten takes up to 6x as long.
fn simulate_rounds(seed: u64, ratio: f64) -> RatioEstimate {
    let mut indices = seed << 16..;
    let mut draw = || draw_uniform(indices.next().unwrap());
    let pairs = (0..30).map(|_| {
        let nanos = 1e7 * (1.0 + draw());
        [1.0, ratio].map(|factor| {
            let pause = if draw() < 0.1 { 5.0 * draw() } else { 0.0 };
            (nanos * factor * (1.0 + 0.1 * draw() + pause)) as u64
        })
    });
    RatioEstimate::from_pairs(pairs).unwrap()
}

#[test]
fn three_pairs_give_the_t_interval_of_their_logarithms() {
    // The logarithms are 0, ln 2 and 2 ln 2, and the 97.5% quantile of t with 2 degrees of freedom is 4.302653.
    let estimate = RatioEstimate::from_pairs([[10, 10], [30, 60], [5, 20]]).unwrap();
    let margin = 2f64.powf(4.302653 / 3f64.sqrt());
    let [low, high] = estimate.compute_interval(0.05);
    assert!((low - 2.0 / margin).abs() < 1e-4 && (high - 2.0 * margin).abs() < 1e-4, "{low} {high}");
}

#[test]
fn samples_without_spread_give_a_point_and_two_samples_give_nothing() {
    let [low, high] = RatioEstimate::from_groups(&[10; 5], &[20; 4]).unwrap().compute_interval(0.05);
    assert!((low - 2.0).abs() < 1e-9 && (high - 2.0).abs() < 1e-9);
    assert!(RatioEstimate::from_pairs([[1, 2]; 2]).is_none());
}

#[test]
fn interval_covers_the_true_ratio_95_times_in_100_despite_pauses() {
    let covers = |&seed: &u64| {
        let [low, high] = simulate_rounds(seed, 1.2).compute_interval(0.05);
        (low..high).contains(&1.2)
    };
    let count = (0..2000).filter(covers).count();
    assert!((1860..=1950).contains(&count), "{count}");
}

#[test]
fn separates_20_percent_from_0_at_a_threshold_of_5() {
    let count_failures =
        |ratio| (0..200).filter(|&seed| simulate_rounds(seed, ratio).compute_interval(0.01)[0] > 1.05).count();
    assert_eq!(count_failures(1.0), 0);
    assert!(count_failures(1.2) >= 190);
}

//! A robust estimate of the ratio of two times, with its confidence interval.
//!
//! All arithmetic is on logarithms. The estimator is the 20% trimmed mean, so pauses of the machine in up to a fifth of
//! the runs on either side do not move it. Its variance comes from the winsorized sample (Tukey and McLaughlin; Yuen
//! for two groups), and sums of estimates get their degrees of freedom from the Welch-Satterthwaite equation.

use statrs::distribution::{ContinuousCDF, StudentsT};

const MIN_SAMPLE_COUNT: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RatioEstimate {
    log_ratio: f64,
    variance: f64,
    /// The denominator of the Welch-Satterthwaite equation: the sum of each term's variance² / degrees of freedom.
    variance_uncertainty: f64,
}

impl RatioEstimate {
    /// Estimates `candidate / baseline` from pairs `[baseline, candidate]` that share their conditions.
    pub fn from_pairs(pairs: impl IntoIterator<Item = [u64; 2]>) -> Option<Self> {
        Self::from_logarithms(
            pairs.into_iter().map(|[baseline, candidate]| to_log(candidate) - to_log(baseline)).collect(),
        )
    }

    /// Estimates `candidate / baseline` from two independent samples.
    pub fn from_groups(baseline: &[u64], candidate: &[u64]) -> Option<Self> {
        let estimate = |times: &[u64]| Self::from_logarithms(times.iter().copied().map(to_log).collect());
        Some(Self::sum([(-1.0, estimate(baseline)?), (1.0, estimate(candidate)?)]))
    }

    /// Returns the weighted geometric mean of independent estimates, of which there is at least one.
    pub fn from_mean(terms: &[(f64, Self)]) -> Self {
        let total_weight: f64 = terms.iter().map(|(weight, _)| weight).sum();
        Self::sum(terms.iter().map(|&(weight, estimate)| (weight / total_weight, estimate)))
    }

    /// Widens the interval by an error that the samples cannot show, whose logarithm has `variance`.
    pub fn with_extra_error(self, variance: f64, degrees_of_freedom: f64) -> Self {
        let error = Self { log_ratio: 0.0, variance, variance_uncertainty: variance.powi(2) / degrees_of_freedom };
        Self::sum([(1.0, self), (1.0, error)])
    }

    pub fn ratio(self) -> f64 {
        self.log_ratio.exp()
    }

    /// Returns the two-sided interval that misses the true ratio with probability `error_rate`.
    pub fn compute_interval(self, error_rate: f64) -> [f64; 2] {
        // `min` also replaces the NaN of samples without any spread.
        let degrees_of_freedom = (self.variance.powi(2) / self.variance_uncertainty).min(1000.0);
        let distribution = StudentsT::new(0.0, 1.0, degrees_of_freedom).expect("the parameters are positive");
        let margin = distribution.inverse_cdf(1.0 - error_rate / 2.0) * self.variance.sqrt();
        [-margin, margin].map(|offset| (self.log_ratio + offset).exp())
    }

    fn from_logarithms(mut values: Vec<f64>) -> Option<Self> {
        if values.len() < MIN_SAMPLE_COUNT {
            return None;
        }
        values.sort_unstable_by(f64::total_cmp);
        let (count, trimmed_count) = (values.len() as f64, values.len() / 5);
        let kept = &values[trimmed_count..values.len() - trimmed_count];
        let kept_count = kept.len() as f64;
        let winsorized = values.iter().map(|value| value.clamp(kept[0], kept[kept.len() - 1]));
        let winsorized_mean = winsorized.clone().sum::<f64>() / count;
        let sum_of_squares: f64 = winsorized.map(|value| (value - winsorized_mean).powi(2)).sum();
        let variance = sum_of_squares / (kept_count * (kept_count - 1.0));
        let variance_uncertainty = variance.powi(2) / (kept_count - 1.0);
        Some(Self { log_ratio: kept.iter().sum::<f64>() / kept_count, variance, variance_uncertainty })
    }

    fn sum(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        terms.into_iter().fold(Self::default(), |sum, (factor, term)| Self {
            log_ratio: sum.log_ratio + factor * term.log_ratio,
            variance: sum.variance + factor.powi(2) * term.variance,
            variance_uncertainty: sum.variance_uncertainty + factor.powi(4) * term.variance_uncertainty,
        })
    }
}

fn to_log(nanos: u64) -> f64 {
    (nanos.max(1) as f64).ln()
}

#[cfg(test)]
#[path = "../../tests/unit/estimate.rs"]
mod tests;

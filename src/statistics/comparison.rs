//! The comparison of a solver with its baseline, and the regression gate.

use super::RatioEstimate;
use crate::format::{TextTable, format_count};
use crate::model::Problem;
use crate::record::SolverId;

/// The probability that a 95% interval misses the true ratio.
pub(crate) const ERROR_RATE: f64 = 0.05;
/// The assumed relative standard deviation of a machine's speed between two jobs. Interleaving cancels it.
const DRIFT: f64 = 0.025;

#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub problem: &'static Problem,
    pub candidate: String,
    pub baseline: String,
    /// The geometric mean over the workloads, then each workload.
    pub rows: Vec<WorkloadRatio>,
}

#[derive(Clone, Debug)]
pub(crate) struct WorkloadRatio {
    pub name: String,
    pub case_count: u64,
    /// The candidate's time over the baseline's.
    pub estimate: RatioEstimate,
}

impl Comparison {
    /// Returns `None` if `workloads` is empty.
    pub fn new(
        problem: &'static Problem,
        solvers @ [baseline, candidate]: [&SolverId; 2],
        mut workloads: Vec<WorkloadRatio>,
        is_interleaved: bool,
    ) -> Option<Self> {
        let terms: Vec<_> = workloads.iter().map(|workload| (1.0, workload.estimate)).collect();
        let case_count = workloads.iter().map(|workload| workload.case_count).reduce(u64::saturating_add)?;
        let estimate = RatioEstimate::from_mean(&terms);
        workloads.insert(0, WorkloadRatio { name: "overall".into(), case_count, estimate });
        for row in workloads.iter_mut().filter(|_| !is_interleaved) {
            row.estimate = row.estimate.with_extra_error(DRIFT.powi(2), f64::INFINITY);
        }
        let [baseline, candidate] = [baseline, candidate].map(|solver| solver.format_among(solvers));
        Some(Self { problem, candidate, baseline, rows: workloads })
    }

    pub fn format_title(&self) -> String {
        format!("{} against {} on {}", self.candidate, self.baseline, self.problem)
    }

    pub fn format_summary(&self) -> String {
        let (Self { problem, candidate, baseline, .. }, overall) = (self, &self.rows[0]);
        let claim = match overall.classify() {
            "unresolved" => format!("The difference between {candidate} and {baseline} on {problem} is unresolved"),
            result => format!("{candidate} is {result} than {baseline} on {problem}"),
        };
        format!("{claim}: {} the time ({}).", overall.format_ratio(), overall.format_interval())
    }

    pub fn to_table(&self) -> TextTable {
        let mut table = TextTable::new(1, ["workload", "cases", "time ratio", "95% interval", "result"]);
        for row in &self.rows {
            let (name, result) = (row.name.clone(), row.classify().into());
            table.rows.push(vec![
                name,
                format_count(row.case_count),
                row.format_ratio(),
                row.format_interval(),
                result,
            ]);
        }
        table
    }
}

impl WorkloadRatio {
    /// Widens each interval by the variance among the other workloads' ratios, if there are enough to estimate it.
    ///
    /// `run` times a workload within milliseconds, so a busy moment slows all of its cases alike, and their spread does
    /// not show it. The workload itself is left out, so that a real change to it still stands out.
    pub fn add_variance_between(workloads: &mut [Self]) {
        const MIN_WORKLOAD_COUNT: usize = 6;
        /// Busy moments are rare and large, so this error has much heavier tails than a normal one.
        const DEGREES_OF_FREEDOM: f64 = 3.0;
        if workloads.len() < MIN_WORKLOAD_COUNT {
            return;
        }
        let logarithms: Vec<_> = workloads.iter().map(|workload| workload.estimate.ratio().ln()).collect();
        let (sum, sum_of_squares) = (logarithms.iter().sum::<f64>(), logarithms.iter().map(|it| it * it).sum::<f64>());
        let other_count = (workloads.len() - 1) as f64;
        for (workload, own) in workloads.iter_mut().zip(logarithms) {
            let variance = (sum_of_squares - own * own - (sum - own).powi(2) / other_count) / (other_count - 1.0);
            workload.estimate = workload.estimate.with_extra_error(variance.max(0.0), DEGREES_OF_FREEDOM);
        }
    }

    pub fn format_ratio(&self) -> String {
        format!("{:.3}x", self.estimate.ratio())
    }

    fn format_interval(&self) -> String {
        let [low, high] = self.estimate.compute_interval(ERROR_RATE);
        format!("{low:.3} to {high:.3}")
    }

    fn classify(&self) -> &'static str {
        match self.estimate.compute_interval(ERROR_RATE) {
            [_, high] if high < 1.0 => "faster",
            [low, _] if low > 1.0 => "slower",
            _ => "unresolved",
        }
    }
}

/// The result of testing every row of some comparisons against `--max-regression`.
pub(crate) struct GateResult {
    pub has_regression: bool,
    /// A sentence that states the result.
    pub summary: String,
}

impl GateResult {
    /// Looks for rows that are slower by more than the fraction `max_regression`. The intervals are widened by
    /// Bonferroni's correction, so that they hold together with 95% confidence.
    pub fn new(comparisons: &[Comparison], max_regression: f64) -> Self {
        let rows: Vec<_> = comparisons.iter().flat_map(|it| it.rows.iter().map(move |row| (it, row))).collect();
        let get_interval = |row: &WorkloadRatio| row.estimate.compute_interval(ERROR_RATE / rows.len() as f64);
        let count_above =
            |end: usize| rows.iter().filter(|(_, row)| get_interval(row)[end] > 1.0 + max_regression).count();
        let (regression_count, undecided_count) = (count_above(0), count_above(1));
        let (limit, row_count) = (format!("{}%", (100.0 * max_regression) as f32), rows.len());
        let summary = match rows.iter().max_by(|a, b| get_interval(a.1)[0].total_cmp(&get_interval(b.1)[0])) {
            Some((comparison, row)) if regression_count > 0 => format!(
                "Regression beyond {limit} in {regression_count} of {row_count} ratios: {} takes {} the time on {} ({}).",
                comparison.candidate,
                row.format_ratio(),
                comparison.problem,
                row.name,
            ),
            _ if undecided_count == 0 => format!("No regression beyond {limit}."),
            _ => format!(
                "No regression beyond {limit} is shown; {undecided_count} of {row_count} intervals are too wide to exclude one."
            ),
        };
        Self { has_regression: regression_count > 0, summary }
    }
}

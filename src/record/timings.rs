//! The distribution of per-case times, and its cells in a table.

use hdrhistogram::Histogram;

use crate::format::{format_duration, format_significant};

/// Times to three significant digits, in memory that does not grow with their number.
#[derive(Clone, Debug)]
pub(crate) struct Timings {
    histogram: Histogram<u64>,
    total_ns: u128,
}

impl Default for Timings {
    fn default() -> Self {
        Self { histogram: Histogram::new(3).expect("3 is a valid number of significant digits"), total_ns: 0 }
    }
}

impl Timings {
    pub fn add(&mut self, nanos: u64) {
        self.total_ns += u128::from(nanos);
        // The histogram auto-resizes, so `record` fails only above its maximum value, which is over a century.
        let _ = self.histogram.record(nanos);
    }

    pub fn case_count(&self) -> u64 {
        self.histogram.len()
    }

    pub fn quantile_ns(&self, quantile: f64) -> u64 {
        self.histogram.value_at_quantile(quantile)
    }

    /// Formats the median, the 99th percentile, the time per cell, and the speed-up over `reference` on the same cases.
    pub fn format_cells(&self, cell_count: u64, reference: Option<&Self>) -> [String; 4] {
        let [median, p99] = [0.5, 0.99].map(|quantile| format_duration(self.quantile_ns(quantile) as f64));
        let speed_up = reference.map(|reference| reference.total_ns as f64 / self.total_ns.max(1) as f64);
        let speed_up = speed_up.map_or("-".into(), |ratio| format_significant(ratio) + "x");
        [median, p99, format_significant(self.total_ns as f64 / cell_count as f64), speed_up]
    }
}

//! The range, ticks and tick labels of a chart's axis.

const MAX_TICK_COUNT: usize = 6;

/// The suffixes of 1, 10³, 10⁶ and 10⁹.
pub(super) type Unit = [&'static str; 4];
pub(super) const COUNT: Unit = ["", "k", "M", "G"];
pub(super) const NANOSECONDS: Unit = [" ns", " µs", " ms", " s"];

/// An axis whose ends and ticks are round numbers.
pub(super) struct Axis {
    pub ticks: Vec<f64>,
    /// The tick to emphasize.
    pub centre: Option<f64>,
    unit: Unit,
    is_logarithmic: bool,
    ends: [f64; 2],
}

impl Axis {
    /// Creates an axis from zero to at least the maximum of `values`.
    pub fn linear(unit: Unit, values: impl IntoIterator<Item = f64>) -> Self {
        let max = values.into_iter().fold(1e-3, f64::max);
        let step = iterate_round_numbers().find(|step| step * (MAX_TICK_COUNT - 1) as f64 >= max).unwrap_or(max);
        let last = (max / step).ceil();
        let ticks = (0..=last as u32).map(|index| f64::from(index) * step).collect();
        Self { ticks, centre: None, unit, is_logarithmic: false, ends: [0.0, last * step] }
    }

    /// Creates a logarithmic axis that has 1 at its centre.
    pub fn for_ratios(values: impl IntoIterator<Item = f64>) -> Self {
        let max = values.into_iter().fold(1.0, |max, value| value.max(1.0 / value).max(max));
        let ends = [1.1, 1.25, 1.5, 2.0, 4.0, 9.0, 25.0, 100.0, 1e4];
        let end = ends.into_iter().find(|&end| end >= max).unwrap_or(1e6);
        let round = |tick: f64| format!("{tick:.0$}", if tick < 0.1 { 6 } else { 2 }).parse().unwrap_or(tick);
        let ticks = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|power| round(end.powf(power))).into();
        Self { ticks, centre: Some(1.0), unit: ["x", "kx", "Mx", "Gx"], is_logarithmic: true, ends: [1.0 / end, end] }
    }

    pub fn logarithmic(unit: Unit, values: impl IntoIterator<Item = f64>) -> Self {
        let (min, max) = values.into_iter().fold((f64::MAX, 1e-3), |(min, max), it| (it.min(min), it.max(max)));
        let start = iterate_round_numbers().take_while(|&tick| tick <= min.min(max)).last().unwrap_or(1e-4);
        let end = iterate_round_numbers().find(|&tick| tick > max).unwrap_or(max);
        // The candidates are 1, 2, 5, 10, then the powers of ten, then every second, third or sixth power.
        let list_ticks = |step| iterate_round_numbers().step_by(step).filter(|it| (start..=end).contains(it)).collect();
        let ticks = [1, 3, 6, 9, 18].into_iter().map(list_ticks).find(|ticks: &Vec<f64>| ticks.len() <= MAX_TICK_COUNT);
        Self { ticks: ticks.unwrap_or_default(), centre: None, unit, is_logarithmic: true, ends: [start, end] }
    }

    /// Maps `value` to a pixel between `from` and `to`.
    pub fn to_pixel(&self, value: f64, [from, to]: [i32; 2]) -> i32 {
        let scale = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let [start, end] = self.ends.map(scale);
        from + (((scale(value) - start) / (end - start)).clamp(0.0, 1.0) * f64::from(to - from)).round() as i32
    }

    pub fn format_tick(&self, value: f64) -> String {
        let thousands = [1e3, 1e6, 1e9].into_iter().take_while(|&bound| value >= bound).count();
        // `f32` drops the rounding error in the last digits of 3 × 0.1.
        format!("{}{}", (value / 1e3f64.powi(thousands as i32)) as f32, self.unit[thousands])
    }
}

/// Yields 1, 2 and 5 times each power of ten, up to more than any sum of times.
fn iterate_round_numbers() -> impl Iterator<Item = f64> {
    (-6..30).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)))
}

//! Which charts the rows can fill, and with what.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::Html;
use rayon::prelude::*;

use super::Report;
use super::axis::{Axis, COUNT, NANOSECONDS};
use super::case_groups::{CaseGroup, format_series};
use super::cases::{Cases, Totals};
use super::outline::qualify;
use super::plot::{Bar, COLOURS, draw_bars, draw_lines};
use super::programs::Programs;
use crate::format::format_significant;
use crate::model::Problem;
use crate::puzzles::Draw;
use crate::record::Timings;
use crate::statistics::{Comparison, ERROR_RATE, Ranking, WorkloadRatio};
use crate::with_puzzle;

/// Fewer points show no trend.
const MIN_POINTS: usize = 3;
/// The tables have the series and groups that a chart omits.
const MAX_SERIES: usize = COLOURS.len();
const MAX_GROUPS: usize = 16;

/// One chart of a [`Report`].
#[derive(Clone, Debug)]
pub struct Chart {
    /// Its topic and problem, such as `size-slash`.
    pub name: String,
    /// A standalone image, in colours that are legible on white and on black.
    pub svg: String,
    pub(super) topic: &'static Topic,
}

#[derive(Debug, PartialEq)]
pub(super) struct Topic {
    name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
}

const RATIO: Topic = Topic {
    name: "ratio",
    title: "Time over the baseline's",
    description: "A dot is the time over the baseline's, and its bar the 95% interval. Left of 1x is faster.",
};
const RANKING: Topic = Topic {
    name: "ranking",
    title: "Time by workload",
    description: "Whole processes, start-up included. A dot is the median, and its bar the middle half of the runs.",
};
const SIZE: Topic = Topic {
    name: "size",
    title: "Time against size",
    description: "The median among cases within a factor of two in size. All solvers in a chart ran the same cases.",
};
const FAMILY: Topic = Topic {
    name: "family",
    title: "Time per cell by family",
    description: "A dot is the median, and its bar the middle half of the cases, which all solvers in a chart ran.",
};
const DENSITY: Topic = Topic {
    name: "density",
    title: "Loops and rooms against density",
    description: "Over all uniform cases. Density is the probability of a / in a maze, or of an inner wall in a castle.",
};

impl Report {
    /// The charts that the rows can fill. One for each comparison with a baseline comes first.
    pub fn charts(&self) -> Vec<Chart> {
        let (outline, cases, mut charts) = (self.get_outline(), &self.cases, Vec::<Chart>::new());
        let mut add = |topic: &'static Topic, problem: &Problem, svg: Html| {
            let stem = format!("{}-{problem}", topic.name);
            let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
            let name = names.find(|name| charts.iter().all(|chart| chart.name != *name)).unwrap_or_default();
            charts.push(Chart { name, svg: svg.into_string() + "\n", topic });
        };
        outline.comparisons.all.iter().for_each(|it| add(&RATIO, it.problem, draw_ratio_chart(it)));
        draw_ranking_charts(&self.programs).for_each(|(problem, svg)| add(&RANKING, problem, svg));
        for (topic, draw) in [(&SIZE, draw_size_chart as fn(_, _) -> _), (&FAMILY, draw_family_chart)] {
            for groups in outline.groups.chunk_by(|a, b| a.problem == b.problem) {
                // The group with the most points is drawn. On a tie it is the first, which has the most series.
                let candidates = groups.iter().take(MAX_GROUPS).filter_map(|group| draw(cases, group));
                if let Some((_, svg)) = candidates.min_by_key(|(point_count, _)| Reverse(*point_count)) {
                    add(topic, groups[0].problem, svg);
                }
            }
        }
        for (problem, totals) in cases.iterate_problems() {
            draw_density_chart(problem, totals).into_iter().for_each(|svg| add(&DENSITY, problem, svg));
        }
        charts
    }
}

fn draw_ratio_chart(comparison: &Comparison) -> Html {
    let to_bar = |row: &WorkloadRatio| {
        let [low, high] = row.estimate.compute_interval(ERROR_RATE);
        Bar { group: row.name.clone(), series: 0, values: [low, row.estimate.ratio(), high], label: row.format_ratio() }
    };
    let bars: Vec<_> = comparison.rows.iter().map(to_bar).collect();
    // One very wide interval is clipped, so that it does not shrink all others.
    let values = bars.iter().flat_map(|bar| bar.values.map(|it| it.clamp(bar.values[1] / 2.0, bar.values[1] * 2.0)));
    draw_bars(&format!("{}: time over the baseline's", comparison.problem), &[], &Axis::for_ratios(values), &bars)
}

/// Returns the chart with the number of points of each line.
fn draw_size_chart(cases: &Cases, group: &CaseGroup) -> Option<(usize, Html)> {
    let list_points = |&series: &u16| {
        let mut classes = BTreeMap::<u32, (Timings, f64)>::new();
        for (case, nanos) in cases.index.iterate_cases(&group.cases, series) {
            let (timings, cell_count) = classes.entry(case.cell_count.ilog2()).or_default();
            timings.add(nanos);
            *cell_count += f64::from(case.cell_count);
        }
        classes.values().map(|(it, cells)| (cells / it.case_count() as f64, it.quantile_ns(0.5) as f64)).collect()
    };
    let lines: Vec<Vec<_>> = group.series.par_iter().take(MAX_SERIES).map(list_points).collect();
    let x = Axis::logarithmic(COUNT, lines.iter().flatten().map(|point| point.0));
    let y = Axis::logarithmic(NANOSECONDS, lines.iter().flatten().map(|point| point.1));
    let (title, point_count) = (format!("{}: median time against cells", group.problem), lines[0].len());
    (point_count >= MIN_POINTS).then(|| (point_count, draw_lines(&title, &create_legend(cases, group), [x, y], &lines)))
}

/// Returns the chart with the number of its families.
fn draw_family_chart(cases: &Cases, group: &CaseGroup) -> Option<(usize, Html)> {
    const PICOSECONDS_PER_NANOSECOND: u64 = 1000;
    let mut bars = Vec::new();
    for (index, &series) in group.series.iter().take(MAX_SERIES).enumerate() {
        let mut families = BTreeMap::<u16, Timings>::new();
        for (case, nanos) in cases.index.iterate_cases(&group.cases, series) {
            let picoseconds = nanos.saturating_mul(PICOSECONDS_PER_NANOSECOND) / u64::from(case.cell_count);
            families.entry(case.family).or_default().add(picoseconds);
        }
        for (family, timings) in families.into_iter().filter(|(_, it)| it.case_count() >= MIN_POINTS as u64) {
            let values = [0.25, 0.5, 0.75].map(|it| timings.quantile_ns(it) as f64 / PICOSECONDS_PER_NANOSECOND as f64);
            bars.push(Bar {
                group: cases.families[usize::from(family)].clone(),
                series: index,
                values,
                label: String::new(),
            });
        }
    }
    bars.sort_by(|a, b| a.group.cmp(&b.group));
    let family_count = bars.iter().filter(|bar| bar.series == 0).count();
    Some((
        family_count,
        draw_time_bars(&format!("{}: time per cell", group.problem), &create_legend(cases, group), bars)?,
    ))
}

fn create_legend(cases: &Cases, group: &CaseGroup) -> Vec<String> {
    group.series.iter().take(MAX_SERIES).map(|&series| format_series(cases, series)).collect()
}

fn draw_density_chart(problem: &Problem, totals: &Totals) -> Option<Html> {
    let to_point =
        |(&step, &[regions, cells]): (&u8, &[u64; 2])| (f64::from(step) / 200.0, regions as f64 / cells as f64);
    let points: Vec<_> = totals.by_density.iter().map(to_point).collect();
    let axes = [Axis::linear(COUNT, [1.0]), Axis::linear(COUNT, points.iter().map(|point| point.1))];
    let title = format!("{problem}: {}s per cell against density", with_puzzle!(problem.kind, P => P::NOUNS.region));
    (points.len() >= MIN_POINTS).then(|| draw_lines(&title, &[], axes, &[points]))
}

fn draw_ranking_charts(programs: &Programs) -> impl Iterator<Item = (&'static Problem, Html)> {
    let all = &programs.benchmarks;
    all.iter().filter_map(|((problem_index, provenance), runs)| {
        let (problem, workloads) = (Problem::ALL[*problem_index], Ranking::new(runs).workloads);
        let ranks = || workloads.iter().flat_map(|workload| workload.ranks.iter().map(move |rank| (workload, rank)));
        // Sorting by name keeps each solver's colour, whatever its rank.
        let names: BTreeSet<_> = ranks().map(|(_, rank)| rank.solver.clone()).collect();
        let legend: Vec<_> = names.into_iter().take(MAX_SERIES).collect();
        let bars = ranks().filter_map(|(workload, rank)| {
            let (series, label) = (legend.binary_search(&rank.solver).ok()?, format_significant(workload.ratio(rank)));
            Some(Bar { group: workload.name.to_string(), series, values: rank.wall_ns, label: label + "x" })
        });
        let title = qualify(&format!("{problem}: time for a workload"), provenance, all.keys().map(|(_, it)| it));
        Some((problem, draw_time_bars(&title, &legend, bars.collect())?))
    })
}

fn draw_time_bars(title: &str, legend: &[String], mut bars: Vec<Bar>) -> Option<Html> {
    bars.truncate(bars.chunk_by(|a, b| a.group == b.group).take(MAX_GROUPS).map(<[_]>::len).sum());
    let axis = Axis::logarithmic(NANOSECONDS, bars.iter().flat_map(|bar| bar.values));
    (!bars.is_empty()).then(|| draw_bars(title, legend, &axis, &bars))
}

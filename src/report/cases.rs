//! Merging the rows of `run` and `solve`: every row is cross-checked, and each case counts once for each series.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::case_index::{CaseIndex, Origin};
use super::failures::Mismatch;
use super::find_problem_index;
use crate::generate::Density;
use crate::model::Problem;
use crate::puzzles::Puzzle;
use crate::record::{CaseRow, CsvErrorKind, FileCaseId, ParsedRow, Provenance, RecordedAnswer, Row, SolverId};
use crate::with_puzzle;
use crate::workload::Case;

const MAX_GROUP_COUNT: usize = 4096;
const SLOWEST_CASE_COUNT: usize = 3;
/// The solver name of the series that holds the times in `reference_ns`.
const REFERENCE: &str = "reference";

#[derive(Default)]
pub(super) struct Cases {
    pub series: Vec<Series>,
    pub families: Vec<String>,
    /// The number of rows whose series had a time for their case already.
    pub repeated_row_count: u64,
    /// In the order of [`Problem::ALL`].
    totals: [Totals; Problem::ALL.len()],
    pub index: CaseIndex,
}

/// One solver on one problem with one provenance.
pub(super) struct Series {
    pub problem: &'static Problem,
    pub solver: SolverId,
    pub provenance: Provenance<'static>,
}

/// Sums over the distinct cases of one problem.
#[derive(Default)]
pub(super) struct Totals {
    pub case_count: u64,
    /// The number of cases that have the reference's answer in some row.
    pub checked_count: u64,
    pub cell_count: u64,
    pub largest: u32,
    /// The number of regions and of cells, by density in steps of 1/200.
    pub by_density: BTreeMap<u8, [u64; 2]>,
    /// The nanoseconds, id and series of the slowest cases, in descending order.
    pub slowest: Vec<(u64, String, u16)>,
}

impl Cases {
    /// Yields the problems that have cases.
    pub fn iterate_problems(&self) -> impl Iterator<Item = (&'static Problem, &Totals)> {
        Problem::ALL.into_iter().zip(&self.totals).filter(|(_, totals)| totals.case_count > 0)
    }

    pub fn get_series(&self, index: u16) -> &Series {
        &self.series[usize::from(index)]
    }

    /// Loads the index slots of `rows` into the cache, so that their misses overlap.
    pub fn prefetch(&self, rows: &[ParsedRow]) {
        let get_key =
            |parsed: &ParsedRow| if let Row::Case(row) = &parsed.row { Some(hash_case_id(row)) } else { None };
        self.index.prefetch(&rows.iter().filter_map(get_key).collect::<Vec<_>>());
    }

    /// Adds `row`, which is at `line` of the last of `files`.
    pub fn add_row(
        &mut self,
        row: &CaseRow,
        is_baseline: bool,
        files: &[String],
        line: u64,
    ) -> Result<Option<Mismatch>, CsvErrorKind> {
        let (answer, reference, file) = (row.get_answer()?, row.get_reference()?, files.len() as u32 - 1);
        let series = self.intern_series(row, &row.solver, is_baseline)?;
        let reference_series = reference.map(|_| self.intern_series(row, REFERENCE, is_baseline)).transpose()?;
        let family = intern(&mut self.families, |family| *family == row.family, || row.family.to_string())?;
        let shape = (family, row.get_cell_count()?);

        // Storing the reference's answer makes a wrong row disagree once, not with every correct row after it.
        let trusted = reference.map_or(answer, |(expected, _)| expected);
        let sourced = (trusted, Origin { series: reference_series.unwrap_or(series), file });
        let seed = row.problem.kind as u64;
        let case = self.index.get_or_insert(hash_case_id(row), shape, sourced);
        let grid = match parse_grid_hash(row)? {
            Some(hash) => self.index.get_or_insert(xxh3_64_with_seed(&hash.to_le_bytes(), seed), shape, sourced),
            None => case,
        };
        let earlier = self.index.get_or_insert_answers(grid, sourced);

        self.count_case(row, case, trusted, reference.is_some());
        if self.index.insert_time(case, series, row.solve_ns) {
            self.totals[find_problem_index(row.problem)].offer_slow_case(row, series);
        } else {
            self.repeated_row_count += 1;
        }
        if let Some((series, (_, nanos))) = reference_series.zip(reference) {
            self.index.insert_time(case, series, nanos);
        }

        let other = if row.verdict.is_failure() || !can_both_be_correct(row, row.problem, [answer, trusted]) {
            reference.map(|(expected, _)| (expected, "the reference".into()))
        } else {
            let get_series = |origin: Origin| self.get_series(origin.series);
            let disagrees =
                |&(other, origin): &_| !can_both_be_correct(row, get_series(origin).problem, [trusted, other]);
            let Some((other, origin)) = earlier.into_iter().find(disagrees) else { return Ok(None) };
            Some((other, format!("{} in {}", get_series(origin).solver.name, files[origin.file as usize])))
        };
        let (case, solver) = (row.case.to_string(), row.solver.to_string());
        let location = format!("{}:{line}", files[file as usize]);
        Ok(Some(Mismatch { problem: row.problem, case, solver, verdict: row.verdict, answer, other, location }))
    }

    fn intern_series(&mut self, row: &CaseRow, name: &str, is_baseline: bool) -> Result<u16, CsvErrorKind> {
        let (problem, hash, provenance) = (row.problem, row.solver_hash, row.get_provenance());
        let matches = |series @ Series { solver, .. }: &Series| {
            (&*solver.name, solver.hash, solver.is_baseline) == (name, hash, is_baseline)
                && (series.problem.name, &series.provenance) == (problem.name, &provenance)
        };
        intern(&mut self.series, matches, || {
            let solver = SolverId { name: name.into(), is_baseline, hash };
            Series { problem, solver, provenance: provenance.to_static() }
        })
    }

    /// Adds entry `case` to the totals, unless an earlier row of the same problem has.
    fn count_case(&mut self, row: &CaseRow, case: u32, answer: RecordedAnswer, is_checked: bool) {
        let (entry, totals) = (&self.index.entries[case as usize], &mut self.totals[find_problem_index(row.problem)]);
        let iterate_earlier = || {
            let all = self.index.iterate_times(entry).map(|(series, _)| &self.series[usize::from(series)]);
            all.filter(|series| series.problem.name == row.problem.name)
        };
        let to_step = |density: Density| ((density.to_fixed_point() * 200 + (1 << 31)) >> 32) as u8;
        totals.checked_count += u64::from(is_checked && !iterate_earlier().any(Series::is_reference));
        if iterate_earlier().next().is_none() {
            totals.case_count += 1;
            totals.cell_count += u64::from(entry.cell_count);
            totals.largest = totals.largest.max(answer.largest);
            if let Some(sums) = row.density.map(|density| totals.by_density.entry(to_step(density)).or_default()) {
                *sums = [sums[0] + u64::from(answer.count), sums[1] + u64::from(entry.cell_count)];
            }
        }
    }
}

impl Series {
    pub fn is_reference(&self) -> bool {
        self.solver.name == REFERENCE
    }

    /// Whether this is the reference that was timed together with `other`.
    pub fn is_reference_of(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|it| (it.solver.hash, it.solver.is_baseline, &it.provenance));
        self.is_reference() && own == other
    }
}

impl Totals {
    fn offer_slow_case(&mut self, row: &CaseRow, series: u16) {
        let is_too_fast = self.slowest.get(SLOWEST_CASE_COUNT - 1).is_some_and(|last| last.0 > row.solve_ns);
        if !is_too_fast && self.slowest.iter().all(|(nanos, id, _)| *id != row.case || *nanos < row.solve_ns) {
            self.slowest.retain(|(_, id, _)| *id != row.case);
            self.slowest.push((row.solve_ns, row.case.to_string(), series));
            self.slowest.sort_by(|a, b| (b.0, &a.1).cmp(&(a.0, &b.1)));
            self.slowest.truncate(SLOWEST_CASE_COUNT);
        }
    }
}

fn hash_case_id(row: &CaseRow) -> u64 {
    xxh3_64_with_seed(row.case.as_bytes(), row.problem.kind as u64)
}

/// Returns the index of the item that `matches`, which is created if there is none.
fn intern<T>(
    items: &mut Vec<T>,
    matches: impl Fn(&T) -> bool,
    create: impl FnOnce() -> T,
) -> Result<u16, CsvErrorKind> {
    // The items of the current file are usually the last.
    let index = items.iter().rposition(matches).unwrap_or_else(|| {
        items.push(create());
        items.len() - 1
    });
    if index < MAX_GROUP_COUNT { Ok(index as u16) } else { Err(CsvErrorKind::TooManyGroups(MAX_GROUP_COUNT)) }
}

/// Returns the hash of the cells for a case from a file, whose grid can have many ids. A generated grid has one.
fn parse_grid_hash(row: &CaseRow) -> Result<Option<u64>, CsvErrorKind> {
    let hash = if row.family.eq_ignore_ascii_case(CaseRow::FILE_FAMILY) {
        FileCaseId::parse(&row.case).map(|id| Some(id.hash))
    } else {
        // Parsing the id of a pattern would generate its grid, so only the syntax is checked.
        let is_plain =
            row.case.bytes().fold(true, |all, it| all & matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'));
        (is_plain && row.case.starts_with(row.problem.kind.name())).then_some(None)
    };
    hash.ok_or_else(|| CsvErrorKind::invalid_value("case", &row.case, "a case id of the row's problem and family"))
}

/// Compares the items that both answers have. The second is an answer to `other_problem`.
fn can_both_be_correct(row: &CaseRow, other_problem: &Problem, [a, b]: [RecordedAnswer; 2]) -> bool {
    let are_both_accepted = |problem: &Problem| {
        let (a, b) = (a.to_answer(), b.to_answer());
        // The cells of a case from a file are unavailable, so its walls are not compared.
        with_puzzle!(problem.kind, P => row.case.parse::<Case<P>>().ok().map(|case| case.make()).is_none_or(|grid| {
            grid.accepts_answer(problem, &a, &b) && grid.accepts_answer(problem, &b, &a)
        }))
    };
    let find_lenient_problem = || [row.problem, other_problem].into_iter().find(|it| it.allows_several_answers());
    (a.count, a.largest) == (b.count, b.largest)
        && a.merged.zip(b.merged).is_none_or(|(a, b)| a == b)
        && a.wall.zip(b.wall).is_none_or(|(a, b)| a == b || find_lenient_problem().is_some_and(are_both_accepted))
}

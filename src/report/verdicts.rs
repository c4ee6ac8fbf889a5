//! The verdict tables: totals for `stress`, and scores and a matrix for `judge`.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;

use super::outline::Section;
use super::programs::Programs;
use crate::format::{TextTable, format_count, format_memory};
use crate::model::{Problem, Verdict};
use crate::record::{InputSummary, ProgramRow, RunOutcome, SolverId};
use crate::statistics::InputId;

#[derive(Default)]
pub(super) struct StressTotals {
    run_count: u64,
    failed_run_count: u64,
    case_count: u64,
    peak_kib: u64,
    worst_failure: Option<RunOutcome>,
}

impl StressTotals {
    pub fn add(&mut self, row: &ProgramRow) {
        let (has_run, is_failure) = (row.wall_ns.is_some(), row.verdict.is_failure());
        self.run_count += u64::from(has_run);
        self.failed_run_count += u64::from(has_run && is_failure);
        self.case_count = self.case_count.saturating_add(row.cases);
        self.peak_kib = self.peak_kib.max(row.peak_kib.unwrap_or(0));
        self.worst_failure = self.worst_failure.max(is_failure.then_some(row.verdict));
    }
}

#[derive(Default)]
pub(super) struct JudgeMatrix {
    /// Each test with the lowest number of its rows, which gives the order in which `judge` listed the tests.
    tests: IndexMap<InputId, u64>,
    /// The worst outcome by test index. The index is `None` for a solver that could run no test.
    solvers: BTreeMap<SolverId, HashMap<Option<usize>, RunOutcome>>,
}

impl JudgeMatrix {
    pub fn add(&mut self, solver: SolverId, test: InputId, outcome: RunOutcome, row_number: Option<u64>) {
        // A row without a run has no input hash, and its outcome holds for every test.
        let is_test = test.0 != InputSummary::default() && outcome < RunOutcome::Verdict(Verdict::CompileError);
        let index = is_test.then(|| {
            let (entry, row_number) = (self.tests.entry(test), row_number.unwrap_or(0));
            let index = entry.index();
            entry.and_modify(|lowest| *lowest = row_number.min(*lowest)).or_insert(row_number);
            index
        });
        let worst = self.solvers.entry(solver).or_default().entry(index).or_insert(outcome);
        *worst = outcome.max(*worst);
    }

    fn to_sections(&self, problem: &Problem) -> [Section; 2] {
        let mut order: Vec<_> = (0..self.tests.len()).collect();
        order.sort_by_key(|&index| self.tests[index]);
        let names = self.tests.keys().map(|(input, _)| input.workload.to_string()).collect::<Vec<_>>();
        let mut scores = TextTable::new(3, ["solver", "verdict", "first failure", "passed"]);
        let mut matrix = TextTable::new(1, ["solver"]);
        matrix.header.extend(order.iter().map(|&index| names[index].clone()));
        let mut legend = BTreeMap::new();
        for (solver, outcomes) in &self.solvers {
            let (name, general) = (solver.format_among(self.solvers.keys()), outcomes.get(&None).copied());
            let cells: Vec<_> = order.iter().map(|&index| outcomes.get(&Some(index)).copied().or(general)).collect();
            let first_failure =
                order.iter().find(|&&index| outcomes.get(&Some(index)).is_some_and(|it| it.is_failure()));
            let passed_count = cells.iter().filter(|&&cell| cell == Some(RunOutcome::OK)).count();
            scores.rows.push(vec![
                name.clone(),
                outcomes.values().max().map(RunOutcome::to_string).unwrap_or_default(),
                first_failure.map_or("-".into(), |&index| names[index].clone()),
                format!("{passed_count} of {}", cells.iter().flatten().count()),
            ]);
            legend.extend(cells.iter().flatten().filter(|it| it.is_failure()).map(|&it| (it, abbreviate(it))));
            matrix
                .rows
                .push([name].into_iter().chain(cells.iter().map(|it| it.map_or("-", abbreviate).into())).collect());
        }
        let legend: Vec<_> = legend.into_iter().map(|(outcome, code)| format!("{code}: {outcome}.")).collect();
        let remarks = (!legend.is_empty()).then(|| legend.join(" ")).into_iter().collect();
        matrix.rows.retain(|_| !order.is_empty());
        let matrix =
            Section { remarks, is_matrix: true, ..Section::new(format!("Verdicts by test on {problem}"), matrix) };
        [Section::new(format!("Scores on {problem}"), scores), matrix]
    }
}

fn abbreviate(outcome: RunOutcome) -> &'static str {
    let RunOutcome::Verdict(verdict) = outcome else { return "NR" };
    match verdict {
        Verdict::Ok => "ok",
        Verdict::Unchecked => "?",
        Verdict::PresentationError => "PE",
        Verdict::WrongAnswer => "WA",
        Verdict::RuntimeError => "RE",
        Verdict::OutputLimit => "OL",
        Verdict::TimeLimit => "TL",
        Verdict::MemoryLimit => "ML",
        Verdict::CompileError => "CE",
    }
}

pub(super) fn list_verdict_sections(programs: &Programs) -> Vec<Section> {
    let mut table = TextTable::new(3, ["problem", "solver", "verdict", "runs", "failed", "cases", "peak"]);
    for ((problem, solver), totals) in &programs.stress_totals {
        let verdict = totals.worst_failure.unwrap_or(RunOutcome::OK);
        let labels = [Problem::ALL[*problem].to_string(), solver.format_among(&programs.solvers), verdict.to_string()];
        let counts = [totals.run_count, totals.failed_run_count, totals.case_count].map(format_count);
        let peak = if totals.peak_kib == 0 { "-".into() } else { format_memory(totals.peak_kib) };
        table.rows.push(labels.into_iter().chain(counts).chain([peak]).collect());
    }
    let judged = programs.matrices.iter().flat_map(|(&problem, matrix)| matrix.to_sections(Problem::ALL[problem]));
    judged.chain([Section::new("Stress tests", table)]).collect()
}

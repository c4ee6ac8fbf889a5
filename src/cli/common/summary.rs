//! The table that ends `run`, and the mismatches of `run` and `solve`.

use std::io::{self, Write};

use super::console::FAILURE_STYLE;
use crate::format::{TextTable, escape_control_characters, format_count};
use crate::model::Problem;
use crate::pipeline::{CrossCheckResult, SolverStatistics};
use crate::puzzles::Solver;
use crate::record::{RecordedAnswer, ReplayCommand};

pub fn write_table(out: &mut dyn Write, results: &[(&Problem, CrossCheckResult)]) -> io::Result<()> {
    let header = ["problem", "solver", "cases", "mismatches", "median", "p99", "ns/cell", "vs flood"];
    let mut table = TextTable::new(2, header);
    for (problem, result) in results.iter().filter(|(_, result)| result.cases > 0) {
        let reference = Some(&result.reference).filter(|reference| reference.timings.case_count() > 0);
        let format_row = |solver: &SolverStatistics, mismatches: String| {
            let times = solver.timings.format_cells(result.cells, reference.map(|reference| &reference.timings));
            [[problem.name.into(), solver.name.clone(), format_count(result.cases), mismatches], times].concat()
        };
        for solver in &result.solvers {
            let mismatches = reference.map_or("unchecked".into(), |_| format_count(solver.mismatches));
            table.rows.push(format_row(solver, mismatches));
        }
        table.rows.extend(reference.map(|reference| format_row(reference, "reference".into())));
    }
    writeln!(out, "{table}")
}

pub fn write_mismatches(out: &mut dyn Write, problem: &Problem, result: &CrossCheckResult) -> io::Result<()> {
    for mismatch in &result.mismatches {
        let (case, solver) = (escape_control_characters(&mismatch.case), &result.solvers[mismatch.solver].name);
        let [actual, expected] = [mismatch.answer, mismatch.expected].map(|it| RecordedAnswer::new(problem, it));
        let label = format!("{FAILURE_STYLE}mismatch:{FAILURE_STYLE:#}");
        writeln!(out, "{label} {case}: {solver} returned {actual}; flood returned {expected}")?;
        writeln!(out, "  replay: {}", ReplayCommand::for_case(problem, Solver::named(solver), &mismatch.id))?;
    }
    match result.solvers.iter().map(|solver| solver.mismatches).sum::<u64>() - result.mismatches.len() as u64 {
        0 => Ok(()),
        unlisted_count => writeln!(out, "and {} more mismatches", format_count(unlisted_count)),
    }
}

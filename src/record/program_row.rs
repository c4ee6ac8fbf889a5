//! The rows of `stress`, `bench` and `judge`.

use std::borrow::Cow;
use std::fmt;

use super::schema::define_row;
use super::{CaseId, CsvErrorKind, Excerpt, InputSummary, Provenance, ShortHash, WorkloadName};
use crate::model::{Problem, Verdict};

define_row! {
    /// One run of a program.
    struct ProgramRow<'a> {
        required {
            problem: &'static Problem,
            workload: Cow<'a, str>,
            case: Cow<'a, str>,
            solver: Cow<'a, str>,
            cases: u64,
            cells: u64,
            repeat: u64,
            wall_ns: Option<u64>,
            cpu_ns: Option<u64>,
            peak_kib: Option<u64>,
            exit_status: Option<i32>,
            verdict: RunOutcome,
            command: Cow<'a, str>,
            version: Cow<'a, str>,
            simd: Cow<'a, str>,
            threads: u32,
        }
        optional {
            solver_hash: ShortHash,
            cpu: Cow<'a, str>,
            solver_argument: Cow<'a, str>,
            role: Cow<'a, str>,
            input_hash: ShortHash,
            expected_output: Excerpt,
            actual_output: Excerpt,
            message: Excerpt,
        }
    }
}

/// One run of a program, without the columns that are constant in a job.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProgramRun<'a> {
    pub solver: &'a str,
    pub input: &'a InputSummary,
    /// The number of this run on `input`, from 1.
    pub repeat: u64,
    /// `None` for a solver that never ran.
    pub usage: Option<ResourceUsage>,
    pub verdict: Verdict,
}

/// The measured columns of a [`ProgramRow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ResourceUsage {
    pub wall_ns: u64,
    pub cpu_ns: u64,
    /// 0 where the platform does not report it.
    pub peak_kib: u64,
    pub exit_status: i32,
}

/// The `verdict` column of a [`ProgramRow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum RunOutcome {
    Verdict(Verdict),
    /// The submission could not be found, built or started, for a reason other than a compile error.
    NotRun,
}

impl RunOutcome {
    pub const OK: Self = Self::Verdict(Verdict::Ok);

    pub fn name(self) -> &'static str {
        if let Self::Verdict(verdict) = self { verdict.name() } else { "not-run" }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Verdict(verdict) if !verdict.is_failure())
    }
}

impl fmt::Display for RunOutcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl<'a> ProgramRow<'a> {
    /// The `role` of the solver that `bench --baseline` names.
    pub const BASELINE_ROLE: &'static str = "baseline";

    pub fn new(command: &'a str, problem: &'static Problem, provenance: Provenance<'a>, run: &ProgramRun<'a>) -> Self {
        let ProgramRun { solver, input, repeat, usage, verdict } = *run;
        Self {
            problem,
            workload: input.workload.to_string().into(),
            case: input.first_case.as_ref().map(CaseId::to_string).unwrap_or_default().into(),
            solver: solver.into(),
            cases: input.case_count,
            cells: input.cell_count,
            repeat,
            wall_ns: usage.map(|usage| usage.wall_ns),
            cpu_ns: usage.map(|usage| usage.cpu_ns),
            peak_kib: usage.map(|usage| usage.peak_kib).filter(|&kib| kib > 0),
            exit_status: usage.map(|usage| usage.exit_status),
            verdict: RunOutcome::Verdict(verdict),
            command: command.into(),
            version: provenance.version,
            simd: provenance.simd,
            threads: provenance.threads,
            cpu: Some(provenance.cpu),
            solver_hash: None,
            solver_argument: None,
            role: None,
            input_hash: None,
            expected_output: None,
            actual_output: None,
            message: None,
        }
    }

    pub fn get_provenance(&self) -> Provenance<'_> {
        Provenance::new(&self.version, self.cpu.as_deref(), &self.simd, self.threads)
    }

    pub fn get_input(&self) -> InputSummary {
        let (workload, first_case) = (WorkloadName::parse(&self.workload), CaseId::parse(&self.case));
        InputSummary { workload, first_case, case_count: self.cases, cell_count: self.cells }
    }

    /// Returns `None` for a solver that never ran.
    pub fn get_usage(&self) -> Result<Option<ResourceUsage>, CsvErrorKind> {
        if self.verdict != RunOutcome::OK && self.wall_ns.is_none() {
            return Ok(None);
        }
        Ok(Some(ResourceUsage {
            wall_ns: self.wall_ns.ok_or(CsvErrorKind::EmptyField("wall_ns"))?,
            cpu_ns: self.cpu_ns.ok_or(CsvErrorKind::EmptyField("cpu_ns"))?,
            peak_kib: self.peak_kib.unwrap_or(0),
            exit_status: self.exit_status.unwrap_or(0),
        }))
    }
}
